// Package gotaframe lets a gota DataFrame be the input of a script.
// It is apart from package host so that only the programs that use gota link it.
package gotaframe

import (
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
)

// Reader copies a frame into Arrow, for the Inputs of a host.Request. What gota counts as missing,
// which includes a float NaN and the text "NaN", becomes null.
func Reader(frame dataframe.DataFrame) (array.RecordReader, error) {
	if frame.Err != nil {
		return nil, fmt.Errorf("the gota frame holds an error: %w", frame.Err)
	}
	var fields []arrow.Field
	var columns []arrow.Array
	for _, name := range frame.Names() {
		column := convert(frame.Col(name))
		fields, columns = append(fields, arrow.Field{Name: name, Type: column.DataType(), Nullable: true}), append(columns, column)
	}
	schema := arrow.NewSchema(fields, nil)
	return array.NewRecordReader(schema, []arrow.Record{array.NewRecord(schema, columns, int64(frame.Nrow()))})
}

func convert(column series.Series) arrow.Array {
	switch heap := memory.DefaultAllocator; column.Type() {
	case series.Int:
		return fill(array.NewInt64Builder(heap), column, func(v any) int64 { return int64(v.(int)) })
	case series.Float:
		return fill(array.NewFloat64Builder(heap), column, func(v any) float64 { return v.(float64) })
	case series.Bool:
		return fill(array.NewBooleanBuilder(heap), column, func(v any) bool { return v.(bool) })
	default:
		return fill(array.NewStringBuilder(heap), column, func(v any) string { return v.(string) })
	}
}

type builderOf[T any] interface {
	array.Builder
	Append(T)
}

func fill[T any](builder builderOf[T], column series.Series, value func(any) T) arrow.Array {
	for i := range column.Len() {
		if element := column.Elem(i); element.IsNA() {
			builder.AppendNull()
		} else {
			builder.Append(value(element.Val()))
		}
	}
	return builder.NewArray()
}
