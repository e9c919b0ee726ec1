package exec

import (
	"cmp"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// filtered passes rows through a builtin.Follower, whose error ends them.
type filtered struct {
	array.RecordReader
	through builtin.Follower
	// queue starts with the current record, if there is one.
	queue   []arrow.Record
	current bool
	ended   bool
	err     error
}

func (t *task) filter(input *nodes.Input, through builtin.Follower) {
	rows := &filtered{RecordReader: input.RecordReader, through: through}
	input.RecordReader, t.filters = rows, append(t.filters, rows)
}

func (f *filtered) Next() bool {
	if f.current {
		f.queue[0].Release()
		f.queue = f.queue[1:]
	}
	for len(f.queue) == 0 && !f.ended && f.err == nil {
		f.ended = !f.RecordReader.Next()
		if !f.ended {
			f.err = f.through.Add(f.RecordReader.Record(), f.keep)
		} else if f.RecordReader.Err() == nil {
			f.err = f.through.Finish(f.keep)
		}
	}
	f.current = len(f.queue) > 0 && f.err == nil
	return f.current
}

func (f *filtered) keep(record arrow.Record) error {
	record.Retain()
	f.queue = append(f.queue, record)
	return nil
}

func (f *filtered) Record() arrow.Record {
	if !f.current {
		return nil
	}
	return f.queue[0]
}

func (f *filtered) Err() error { return cmp.Or(f.err, f.RecordReader.Err()) }

func (f *filtered) discard() {
	for _, record := range f.queue {
		record.Release()
	}
	f.queue, f.current = nil, false
}

// watcher is a builtin.Follower that passes every row on.
type watcher func(arrow.Record) error

func (w watcher) Add(record arrow.Record, send func(arrow.Record) error) error {
	if err := w(record); err != nil {
		return err
	}
	return send(record)
}

func (watcher) Finish(func(arrow.Record) error) error { return nil }

// watchesInput reports whether the runtime must see the rows that a sink takes.
func (t *task) watchesInput() bool {
	return t.follower != nil || t.need != nil && (t.need.verify != nil || t.need.keys != nil)
}

func (t *task) watchInput(input *nodes.Input) error {
	if t.need != nil && t.need.verify != nil {
		t.filter(input, t.verifySources(input.Schema()))
	}
	if t.need != nil && t.need.keys != nil {
		t.filter(input, t.need.keys.atSink())
	}
	if t.follower == nil {
		return nil
	}
	arrivals, err := t.follower.receive(input.Schema())
	if err == nil {
		t.filter(input, arrivals)
	}
	return err
}
