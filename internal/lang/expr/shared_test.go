package expr

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/values"
)

func TestDocumentedExamples(t *testing.T) {
	data, err := os.ReadFile("../../../../shared/expressions/cases.jsonl")
	if os.IsNotExist(err) {
		t.Skip("../shared/expressions is absent")
	} else if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var example struct {
			Function, Expression string
			Now                  time.Time
			Parameters           json.RawMessage
			Want                 any
		}
		if err := json.Unmarshal(line, &example); err != nil {
			t.Fatal(err)
		}
		if example.Function != "(interpolation)" {
			example.Expression = "@" + example.Expression
		}
		env := Env{Now: example.Now}
		if example.Parameters != nil {
			parameters, err := nextJSON(numberDecoder(example.Parameters), 0)
			if err != nil {
				t.Fatal(err)
			}
			env.Parameters = parameters.(*values.Dict)
		}
		value, err := Field(example.Expression, env)
		var got any
		if err != nil || json.Unmarshal(values.JSON(value), &got) != nil || !reflect.DeepEqual(got, example.Want) {
			t.Errorf("%s = %s, %v; want %v", example.Expression, values.JSON(value), err, example.Want)
		}
	}
}

func numberDecoder(data []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder
}
