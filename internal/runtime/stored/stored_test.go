package stored

import (
	"encoding/json"
	"math/big"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/values"
)

func drawValue(t *rapid.T, depth int) any {
	at := time.Unix(rapid.Int64Range(-2e9, 9e9).Draw(t, "second"), rapid.Int64Range(0, 1e9-1).Draw(t, "nano")).UTC()
	raw := rapid.SliceOfN(rapid.Byte(), 1, 8).Draw(t, "bytes")
	choices := []any{
		nil, true, rapid.Int64().Draw(t, "int"), new(big.Int).Lsh(big.NewInt(-3), 90), rapid.Float64().Draw(t, "float"), values.Decimal("-12.50"),
		rapid.String().Draw(t, "text"), "2026-03-01", string(raw), raw, values.DateOf(at), values.DateTimeOf(at), at.In(time.FixedZone("", -3*3600)),
	}
	if depth > 0 {
		dict := &values.Dict{}
		dict.Set("z", drawValue(t, depth-1))
		dict.Set("a", []any{})
		choices = append(choices, dict, []any{drawValue(t, depth-1), dict})
	}
	return rapid.SampledFrom(choices).Draw(t, "value")
}

func TestValuesKeepTheirTypes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawValue(t, 2)
		text, _ := json.Marshal(Of(want))
		var read Value
		if err := json.Unmarshal(text, &read); err != nil {
			t.Fatal(err)
		}
		got, err := read.Get()
		if err != nil || reflect.TypeOf(got) != reflect.TypeOf(want) || values.Text(got) != values.Text(want) || !reflect.DeepEqual(Of(got), Of(want)) {
			t.Fatalf("got %#v, %v; want %#v", got, err, want)
		}
	})
}

func TestDictKeepsOrderAndDigits(t *testing.T) {
	const text = `{"z":[1,{"b":null,"a":12345678901234567890.25}],"a":"x","e":[],"t":true}`
	var dict Dict
	if err := json.Unmarshal([]byte(text), &dict); err != nil || string(values.JSON(dict.Dict)) != text {
		t.Errorf("got %s, %v", values.JSON(dict.Dict), err)
	}
}
