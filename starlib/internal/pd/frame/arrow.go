package frame

import (
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// FromRecords makes a DataFrame that reads the records in place.
func FromRecords(t *py.Thread, schema *arrow.Schema, batches []arrow.Record) py.Value {
	rows, fields := 0, schema.Fields()
	for _, batch := range batches {
		rows += int(batch.NumRows())
	}
	return &Frame{
		index:   rangeIndex(rows),
		columns: indexOf(texts(each(fields, func(field arrow.Field) string { return field.Name })...), py.None),
		cols: column.Collect(len(fields), func(j int) *column.Column {
			return column.FromArrow(t, fields[j], each(batches, func(batch arrow.Record) arrow.Array { return batch.Column(j) }))
		}),
	}
}

// ToRecords converts a DataFrame. The named levels of its index, such as the keys of a groupby,
// become its first columns; unnamed row numbers are left out.
func ToRecords(t *py.Thread, v py.Value) (*arrow.Schema, []arrow.Record) {
	f, ok := v.(*Frame)
	if !ok {
		panic(py.TypeError.Errorf("output must be a DataFrame, not %s", py.TypeName(v)))
	}
	var names []py.Value
	var cols []*column.Column
	for level, name := range f.index.names {
		c := f.index.levels[level]
		switch same := f.columns.find(t, name); {
		case py.IsNone(name) && (c.Type.Kind == column.Int || c.Len() == 0), len(same) == 1 && sameCells(t, c, f.cols[same[0]]):
		case py.IsNone(name):
			panic(py.ValueError.Errorf("output has an index with no name: keep it with reset_index(), or drop it with reset_index(drop=True)"))
		default:
			names, cols = append(names, name), append(cols, c)
		}
	}
	names, cols = append(names, f.columns.flat.Cells()...), append(cols, f.cols...)
	fields, arrays := make([]arrow.Field, len(cols)), make([]arrow.Array, len(cols))
	for j, c := range cols {
		name, ok := py.As[py.Str](names[j])
		if !ok {
			panic(py.TypeError.Errorf("output has a column named %s: names must be text, so set output.columns", t.Repr(names[j])))
		}
		if slices.ContainsFunc(fields[:j], func(field arrow.Field) bool { return field.Name == string(name) }) {
			panic(py.ValueError.Errorf("output has two columns named %s: rename or drop one", t.Repr(name)))
		}
		fields[j], arrays[j] = c.Arrow(t, string(name))
	}
	schema := arrow.NewSchema(fields, nil)
	if f.index.len() == 0 {
		return schema, nil
	}
	return schema, []arrow.Record{array.NewRecord(schema, arrays, int64(f.index.len()))}
}
