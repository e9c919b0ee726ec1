package database

import (
	"context"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// delivery sends on one reading of a source, without the rows that the sinks have already.
type delivery struct {
	*fanOut
	ctx      context.Context
	source   *source
	out      nodes.Output
	follower builtin.Follower
}

func (f *fanOut) begin(ctx context.Context, s *source, out nodes.Output) *delivery {
	s.rows = 0
	return &delivery{fanOut: f, ctx: ctx, source: s, out: out, follower: f.task.Follow(s.Name)}
}

// add takes a record in the source's own schema.
func (d *delivery) add(record arrow.Record) error {
	record, err := records.Conform(d.task.Run().Memory, record, d.stacked)
	if err != nil {
		return err
	}
	defer record.Release()
	if d.SourceColumn == "" {
		return d.follower.Add(record, d.send)
	}
	named := labelled(record, d.schema, d.source.Name)
	defer named.Release()
	return d.follower.Add(named, d.send)
}

func (d *delivery) send(record arrow.Record) error {
	d.source.rows += record.NumRows()
	err := d.out.Send(d.ctx, record)
	d.task.SourceProgress(d.source.Name, builtin.SourceState{Rows: d.source.rows})
	return err
}

func (d *delivery) finish() error { return d.follower.Finish(d.send) }

// heldRows is an output that keeps its records.
type heldRows []arrow.Record

func (h *heldRows) Send(_ context.Context, record arrow.Record) error {
	record.Retain()
	*h = append(*h, record)
	return nil
}

func (h *heldRows) release() {
	for _, record := range *h {
		record.Release()
	}
	*h = nil
}
