package database

import (
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// maxLabelLength bounds the names of sources and tenants, so that their column fits in any engine's key.
const maxLabelLength = 128

// withLabel returns a schema with one more column, for the name of a source or
// a tenant. The setting is the field that asked for it.
func withLabel(schema *arrow.Schema, column, setting string) (*arrow.Schema, error) {
	if builtin.ColumnIndex(schema, column) >= 0 {
		return nil, fmt.Errorf("%s is %q, and the rows already have such a column\nchoose another name", setting, column)
	}
	field := records.WithLength(arrow.Field{Name: column, Type: arrow.BinaryTypes.String, Nullable: true}, maxLabelLength)
	return arrow.NewSchema(append(schema.Fields(), builtin.MarkSource(field)), nil), nil
}

// labelled returns a record under a schema from withLabel. The caller releases it.
func labelled(record arrow.Record, schema *arrow.Schema, label string) arrow.Record {
	rows := int(record.NumRows())
	offsets := make([]int32, rows+1)
	for i := range offsets {
		offsets[i] = int32(i * len(label))
	}
	data := array.NewData(arrow.BinaryTypes.String, rows, []*memory.Buffer{
		nil, memory.NewBufferBytes(arrow.Int32Traits.CastToBytes(offsets)), memory.NewBufferBytes([]byte(strings.Repeat(label, rows))),
	}, nil, 0, 0)
	defer data.Release()
	column := array.NewStringData(data)
	defer column.Release()
	columns := record.Columns()
	return array.NewRecord(schema, append(columns[:len(columns):len(columns)], column), record.NumRows())
}
