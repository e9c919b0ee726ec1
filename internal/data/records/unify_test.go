package records

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
)

func TestWiden(t *testing.T) {
	for _, c := range [][3]string{
		{"int16", "int64", "int64"}, {"uint8", "int8", "int16"}, {"uint32", "uint8", "uint32"}, {"uint64", "int8", "decimal(20,0)"},
		{"int32", "decimal(5,2)", "decimal(12,2)"}, {"decimal(38,0)", "decimal(5,2)", "decimal(40,2)"}, {"decimal", "int8", "decimal"},
		{"boolean", "int8", "int8"}, {"float32", "float64", "float64"}, {"int32", "float32", "float64"},
		{"int64", "float64", "decimal"}, {"decimal(5,2)", "float64", "decimal"}, {"null", "uuid", "uuid"},
		{"date", "timestamp", "timestamp"}, {"timestamp(0)", "timestamp", "timestamp"}, {"timestamp(9)", "timestamp", "timestamp(9)"},
		{"time", "interval", "interval"}, {"varchar(3)", "varchar(40)", "varchar(40)"}, {"varchar(3)", "text", "text"},
		{"uuid", "varchar(3)", "text"}, {"json", "text", "text"}, {"list of int8", "list of int32", "list of int32"},
		{"timestamp", "timestamp with time zone", ""}, {"date", "timestamp with time zone", ""}, {"int32", "text", ""},
		{"decimal", "text", ""}, {"binary", "text", ""}, {"list of int8", "list of text", ""},
	} {
		for _, pair := range [][2]string{{c[0], c[1]}, {c[1], c[0]}} {
			got := ""
			if wide, ok := Widen(fieldNamed(t, pair[0]), fieldNamed(t, pair[1])); ok {
				got = TypeName(wide)
			}
			if got != c[2] {
				t.Errorf("%q widen to %q, want %q", pair, got, c[2])
			}
		}
	}
}

func schemaNamed(t *testing.T, columns ...string) *arrow.Schema {
	var fields []arrow.Field
	for _, column := range columns {
		name, kind, _ := strings.Cut(column, " ")
		field := fieldNamed(t, kind)
		field.Name = name
		fields = append(fields, field)
	}
	return arrow.NewSchema(fields, nil)
}

func TestUnifyAndConform(t *testing.T) {
	mem := checkedMemory(t)
	second := schemaNamed(t, "note text", "ID int32", "a int8", "A int8")
	schema, err := Unify([]*arrow.Schema{schemaNamed(t, "Id int64", "tags list of text", "A int16"), second})
	if want := schemaNamed(t, "Id int64", "tags list of text", "A int16", "note text", "a int8"); err != nil || !schema.Equal(want) {
		t.Fatalf("got %v, %v", schema, err)
	}
	record, _, err := array.RecordFromJSON(mem, second, strings.NewReader(`[{"note": "x", "ID": 7, "a": 1, "A": 2}]`))
	if err != nil {
		t.Fatal(err)
	}
	defer record.Release()
	stacked, err := Conform(mem, record, schema)
	if err != nil {
		t.Fatal(err)
	}
	defer stacked.Release()
	if got := fmt.Sprint(stacked.Columns()); got != `[[7] [(null)] [2] ["x"] [1]]` || stacked.Column(3) != record.Column(0) {
		t.Errorf("got %s", got)
	}
	if _, err := Conform(mem, record, schemaNamed(t, "id int64")); err == nil {
		t.Error("columns were dropped in silence")
	}
}

func TestUnifyNamesTheSources(t *testing.T) {
	_, err := Unify([]*arrow.Schema{schemaNamed(t, "n null"), schemaNamed(t, "n int8"), schemaNamed(t, "n int64"), schemaNamed(t, "N text")})
	want := UnifyError{Column: "n", First: 1, Second: 3, FirstType: "int8", SecondType: "text"}
	if got, ok := errors.AsType[*UnifyError](err); !ok || *got != want {
		t.Errorf("got %#v", err)
	}
}
