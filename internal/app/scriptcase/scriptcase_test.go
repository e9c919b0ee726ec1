package scriptcase

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

func TestParse(t *testing.T) {
	request, err := new(file).parse([]byte(`{
		"now": "2024-03-15T01:30:00Z", "timezone": "America/Sao_Paulo", "env": {"A": "a", "ENV_B": "b"},
		"variables": {"V": {"z": [9007199254740993, 1.0, null], "a": {}}},
		"last_data_point": {"type": "decimal", "value": "1.50"},
		"inputs": [{
			"columns": [{"name": "i", "type": "int"}, {"name": "s", "type": "text"}, {"name": "d", "type": "date"},
				{"name": "t", "type": "timestamp"}, {"name": "n", "type": "decimal"}],
			"rows": [[9007199254740993, "(null)", "2024-02-29", "2024-02-29T10:00:00-03:00", "2.50"], [null, null, null, null, null]]}]}`))
	if err != nil || !request.Inputs[0].Next() {
		t.Fatal(err)
	}
	got := []any{request.Now, request.Variables["V"], request.Variables["LastDataPoint"], fmt.Sprint(request.Env)}
	record := request.Inputs[0].Record()
	for i, field := range record.Schema().Fields() {
		got = append(got, records.Cell(field, record.Column(i), 0), records.Cell(field, record.Column(i), 1))
	}
	const want = `["2024-03-14 22:30:00-03:00",{"z":[9007199254740993,1.0,null],"a":{}},1.50,"map[ENV_A:a ENV_B:b]",` +
		`9007199254740993,null,"(null)",null,"2024-02-29",null,"2024-02-29 13:00:00+00:00",null,2.50,null]`
	if values.Text(got) != want {
		t.Errorf("got %s", values.Text(got))
	}
}

func TestEveryKeyIsOptional(t *testing.T) {
	if request, err := new(file).parse([]byte("{}")); err != nil || !request.Now.IsZero() || len(request.Variables) > 0 {
		t.Errorf("got %+v, %v", request, err)
	}
}

func TestFaults(t *testing.T) {
	const column = `{"inputs": [{"columns": [{"name": "c", "type": "%s"}], "rows": %s}]}`
	for text, want := range map[string]string{
		`{"variabels": {}}`:  `unknown field "variabels"`,
		`{"now": "morning"}`: "now: ",
		`{"last_data_point": {"type": "int", "value": 1.5}}`:                           "1.5 is not a valid int",
		fmt.Sprintf(column, "string", "[]"):                                            `unknown type "string"`,
		fmt.Sprintf(column, "int", "[[1], [1, 2]]"):                                    "row 2 has 2 values",
		fmt.Sprintf(column, "int", "[[99999999999999999999]]"):                         `column "c": row 1`,
		fmt.Sprintf(column, "timestamp", `[["2024-01-01"], ["2024-01-01T00:00:00Z"]]`): "have an offset, or none",
		`{"pandas": 2}`: "pandas can only be 3",
	} {
		if _, err := new(file).parse([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}
