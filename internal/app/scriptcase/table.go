package scriptcase

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// table is one input of a case.
type table struct {
	Columns []struct{ Name, Type string }
	Rows    rows
}

func (t table) records() (array.RecordReader, error) {
	if i := slices.IndexFunc(t.Rows, func(row []json.RawMessage) bool { return len(row) != len(t.Columns) }); i >= 0 {
		return nil, fmt.Errorf("row %d has %d values, but there are %d columns", i+1, len(t.Rows[i]), len(t.Columns))
	}
	var fields []arrow.Field
	var columns []arrow.Array
	for i, column := range t.Columns {
		field, cells, err := t.column(i)
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", column.Name, err)
		}
		fields, columns = append(fields, field), append(columns, cells)
	}
	schema := arrow.NewSchema(fields, nil)
	return array.NewRecordReader(schema, []arrow.Record{array.NewRecord(schema, columns, int64(len(t.Rows)))})
}

func (t table) column(i int) (field arrow.Field, column arrow.Array, err error) {
	kind := t.Columns[i].Type
	field = arrow.Field{Name: t.Columns[i].Name, Nullable: true, Type: map[string]arrow.DataType{
		"int": arrow.PrimitiveTypes.Int64, "float": arrow.PrimitiveTypes.Float64, "bool": arrow.FixedWidthTypes.Boolean,
		"text": arrow.BinaryTypes.String, "decimal": arrow.BinaryTypes.String,
		"date": arrow.FixedWidthTypes.Date32, "timestamp": records.Zoneless,
	}[kind]}
	if field.Type == nil {
		return field, nil, unknownType(kind)
	}
	if kind == "decimal" { // as text, each number keeps its own scale
		field = records.WithLogical(field, records.Numeric)
	}
	if kind == "text" {
		return field, t.texts(i), nil
	}
	cells := make([]any, len(t.Rows))
	for row := range cells {
		if cells[row], err = typed(kind, t.Rows[row][i]); err != nil {
			return field, nil, fmt.Errorf("row %d: %w", row+1, err)
		}
		if _, zoned := cells[row].(time.Time); zoned {
			field.Type = records.Instant
		}
	}
	builder := array.NewBuilder(memory.DefaultAllocator, field.Type)
	for row, cell := range cells {
		if err := appendCell(builder, cell); err != nil {
			return field, nil, fmt.Errorf("row %d: %w", row+1, err)
		}
	}
	return field, builder.NewArray(), nil
}

// texts reads a column of text, in which any cell is valid.
func (t table) texts(i int) arrow.Array {
	builder, size := array.NewStringBuilder(memory.DefaultAllocator), 0
	for _, row := range t.Rows {
		size += len(row[i])
	}
	builder.Reserve(len(t.Rows))
	builder.ReserveData(size)
	for _, row := range t.Rows {
		if text, ok := verbatim(row[i]); ok {
			builder.BinaryBuilder.Append(text)
		} else if cell, _ := typed("text", row[i]); cell != nil {
			builder.Append(values.Text(cell))
		} else {
			builder.AppendNull()
		}
	}
	return builder.NewArray()
}

func appendCell(builder array.Builder, cell any) error {
	stamps, isTimestamp := builder.(*array.TimestampBuilder)
	texts, isText := builder.(*array.StringBuilder)
	switch _, zoneless := cell.(values.DateTime); {
	case cell == nil:
		builder.AppendNull()
	case isTimestamp && zoneless != (stamps.Type() == arrow.DataType(records.Zoneless)):
		return errors.New("either all the timestamps of a column have an offset, or none")
	case isTimestamp:
		stamps.Append(arrow.Timestamp(instant(cell, time.UTC).UnixMicro()))
	case isText:
		texts.Append(values.Text(cell))
	default:
		return builder.AppendValueFromString(values.Text(cell))
	}
	return nil
}
