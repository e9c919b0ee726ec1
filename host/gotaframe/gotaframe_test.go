package gotaframe_test

import (
	"context"
	"fmt"
	"log"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/host/gotaframe"
	"github.com/starflow-etl/starflow/values"
)

func ExampleReader() {
	stores, err := gotaframe.Reader(dataframe.New(
		series.New([]any{1, 9007199254740993, nil}, series.Int, "id"),
		series.New([]any{"north", "south", "west"}, series.String, "name"),
		series.New([]float64{0.5, 1.25, 2}, series.Float, "share"),
		series.New([]bool{false, true, true}, series.Bool, "open"),
	))
	if err != nil {
		log.Fatal(err)
	}
	script := host.Script{Path: "stores.py", Source: `variables = {"Open": input_0[input_0["open"]].to_dict("list")}`}
	result, err := host.Run(context.Background(), script, host.Options{}, host.Request{Inputs: []array.RecordReader{stores}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values.Text(result.Variables))
	// Output: {"Open":{"id":[9007199254740993,"NaN"],"name":["south","west"],"share":[1.25,2.0],"open":[true,true]}}
}
