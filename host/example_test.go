package host_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/values"
)

func ExampleRun() {
	script := host.Script{Path: "setup.py", Source: `
from datetime import date, timedelta

variables = {
    "Since": date.today() - timedelta(days=LOOKBACK),
    "Stores": [name.strip() for name in DB_LIST.split(",")],
}`}
	result, err := host.Run(context.Background(), script, host.Options{}, host.Request{
		Variables: map[string]any{"DB_LIST": "north, south", "LOOKBACK": 3},
		Now:       time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values.Text(result.Variables))
	// Output: {"Since":"2026-02-26","Stores":["north","south"]}
}

func ExampleModule() {
	catalog := host.Module{
		Name:      "catalog",
		Constants: map[string]any{"SCHEMA": "sales"},
		Functions: map[string]func(context.Context, []any, *values.Dict) (any, error){
			"tables": func(_ context.Context, args []any, _ *values.Dict) (any, error) {
				if len(args) != 1 {
					return nil, errors.New("give one table name")
				}
				return strings.Fields(fmt.Sprintf("%[1]s_2025 %[1]s_2026", args[0])), nil
			},
		},
	}
	script := host.Script{Path: "setup.py", Source: `
import catalog
variables = {"Tables": [f"{catalog.SCHEMA}.{name}" for name in catalog.tables("orders")]}`}
	result, err := host.Run(context.Background(), script, host.Options{Modules: []host.Module{catalog}}, host.Request{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values.Text(result.Variables))
	// Output: {"Tables":["sales.orders_2025","sales.orders_2026"]}
}

func ExampleError() {
	script := host.Script{Path: "flows/orders.yaml", FirstLine: 10, Source: `def cutoff(days):
    return LastDatapoint - days

variables = {"Cutoff": cutoff(3)}`}
	_, err := host.Run(context.Background(), script, host.Options{}, host.Request{Variables: map[string]any{"LastDataPoint": 100}})
	fmt.Println(err)
	// Output:
	// flows/orders.yaml:11: NameError: name 'LastDatapoint' is not defined
	//   did you mean LastDataPoint?
	// Traceback (most recent call last):
	//   File "flows/orders.yaml", line 13, in <module>
	//     variables = {"Cutoff": cutoff(3)}
	//   File "flows/orders.yaml", line 11, in cutoff
	//     return LastDatapoint - days
}
