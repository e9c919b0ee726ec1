package flows

import (
	"errors"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// errEnough ends a run whose preview is full.
var errEnough = errors.New("enough rows were read")

// Sample is the first rows of a node.
type Sample struct {
	Columns []Column `json:"columns"`
	// Rows map the columns' names to values (see package values).
	Rows []*values.Dict `json:"rows"`
	// More means that further rows follow.
	More bool `json:"more"`
}

// Column is a name, and a type as SQL would spell it.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

func (r *run) preview(rows array.RecordReader) error {
	sample := &Sample{Rows: []*values.Dict{}}
	r.tally.result.Preview = sample
	for _, field := range rows.Schema().Fields() {
		sample.Columns = append(sample.Columns, Column{field.Name, records.TypeName(field)})
	}
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			if sample.More = len(sample.Rows) == r.options.Preview; sample.More {
				return errEnough
			}
			sample.Rows = append(sample.Rows, r.masker.MaskValue(records.Row(rows.Record(), row)).(*values.Dict))
		}
	}
	return rows.Err()
}
