package builtin

import (
	"context"
	"errors"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// MaxLookupRows bounds what a lookup holds.
const MaxLookupRows = 1_000_000

// Looker is a node that turns rows into a value. Rows that a caller gives in its place go to Look.
type Looker interface {
	Look(ctx context.Context, task Task, rows array.RecordReader) error
}

// Collector is a nodes.Output that keeps rows as values.
type Collector struct {
	FirstOnly bool
	rows      []any
}

var errFull = errors.New("the first row was read")

// Send is for one goroutine at a time.
func (c *Collector) Send(_ context.Context, record arrow.Record) error {
	if !c.FirstOnly && int64(len(c.rows))+record.NumRows() > MaxLookupRows {
		return errors.New("a lookup holds at most 1,000,000 rows, and there are more\nnarrow the query, or use extract, which streams any number")
	}
	for row := range int(record.NumRows()) {
		if c.rows = append(c.rows, records.Row(record, row)); c.FirstOnly {
			return errFull
		}
	}
	return nil
}

// Yield gives the rows to expressions, unless their reading ended in a fault.
func (c *Collector) Yield(task Task, err error) error {
	if err != nil && !errors.Is(err, errFull) {
		return err
	}
	output := &values.Dict{}
	switch {
	case !c.FirstOnly:
		output.Set("value", append([]any{}, c.rows...))
	case len(c.rows) == 0:
		output.Set("firstRow", nil)
	default:
		output.Set("firstRow", c.rows[0])
	}
	output.Set("count", int64(len(c.rows)))
	task.Count(int64(len(c.rows)))
	task.Yield(output)
	return nil
}
