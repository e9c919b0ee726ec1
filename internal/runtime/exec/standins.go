package exec

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/values"
)

// errEnough ends a run whose preview is full.
var errEnough = errors.New("enough rows were read")

// chooseStandIns applies the options' Until, Preview, Inputs and Outputs.
func (r *Run) chooseStandIns() {
	o := r.options
	r.standIns.Until = o.Until
	if r.Reconciling != nil {
		r.standIns.Sinks = r.Reconciling.take
	} else if o.Forget != "" {
		r.standIns.Sinks = r.forgetting.take
	}
	r.standIns.Inputs = map[string]func() (array.RecordReader, error){}
	r.standIns.Outputs = map[string]func(array.RecordReader) error{}
	for name, rows := range o.Inputs {
		r.standIns.Inputs[name] = r.givenRows(name, rows)
	}
	maps.Copy(r.standIns.Outputs, o.Outputs)
	if o.Preview > 0 && o.Until != "" {
		r.standIns.Outputs[o.Until] = r.preview
	}
}

type givenKey string

// keptRows are given rows that a node within another reads once for each item.
type keptRows []arrow.Record

func (k keptRows) Close() error {
	for _, record := range k {
		record.Release()
	}
	return nil
}

func (r *Run) givenRows(name string, rows array.RecordReader) func() (array.RecordReader, error) {
	if _, err := r.Flow.File.Node(name); err == nil {
		var used atomic.Bool
		return func() (array.RecordReader, error) {
			if used.Swap(true) {
				return nil, errors.New("given rows can be read once, and this run needs them again")
			}
			rows.Retain()
			return rows, nil
		}
	}
	return func() (array.RecordReader, error) {
		kept, err := r.resources.get(givenKey(name), func() (io.Closer, error) {
			var kept keptRows
			for rows.Next() {
				rows.Record().Retain()
				kept = append(kept, rows.Record())
			}
			return kept, nil
		})
		if err := cmp.Or(err, rows.Err()); err != nil {
			return nil, err
		}
		return array.NewRecordReader(rows.Schema(), kept.(keptRows))
	}
}

func (r *Run) preview(rows array.RecordReader) error {
	sample := &model.Sample{Rows: []*values.Dict{}}
	r.tally.result.Preview = sample
	for _, field := range rows.Schema().Fields() {
		sample.Columns = append(sample.Columns, model.Column{Name: field.Name, Type: records.TypeName(field)})
	}
	masked := r.maskedBelow(r.options.Until)
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			sample.More = len(sample.Rows) == r.options.Preview
			if sample.More {
				return errEnough
			}
			cells := r.Masker.MaskValue(records.Row(rows.Record(), row)).(*values.Dict)
			for _, name := range masked {
				if at := builtin.ColumnIndex(rows.Schema(), name); at >= 0 {
					cells.Set(rows.Schema().Field(at).Name, "***")
				}
			}
			sample.Rows = append(sample.Rows, cells)
		}
	}
	return rows.Err()
}
