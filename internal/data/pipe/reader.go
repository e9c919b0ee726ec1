package pipe

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
)

var errDiscarded = errors.New("the rows were discarded before they were read")

// Reader is the receiving side of a pipe, as an array.RecordReader.
type Reader struct {
	ctx     context.Context
	pipe    *Pipe
	schema  *arrow.Schema
	current arrow.Record
	err     error
	refs    atomic.Int64
}

// Reader waits for the schema. If the pipe ends without one, it returns the
// error that it ended with.
func (p *Pipe) Reader(ctx context.Context) (*Reader, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.schema == nil {
		if p.ended {
			if p.err == nil {
				return nil, errors.New("the node ended without opening its output")
			}
			return nil, p.err
		}
		if !p.wait(ctx, nil) {
			return nil, context.Cause(ctx)
		}
	}
	p.draining = true
	reader := &Reader{ctx: ctx, pipe: p, schema: p.schema}
	reader.refs.Store(1)
	return reader, nil
}

// Schema returns the schema of every record.
func (r *Reader) Schema() *arrow.Schema { return r.schema }

// Record returns the record that Next found.
func (r *Reader) Record() arrow.Record { return r.current }

// Err says why Next returned false, or is nil at the end of the rows.
func (r *Reader) Err() error { return r.err }

// Next waits for a record.
func (r *Reader) Next() bool {
	r.dropCurrent()
	if r.err == nil {
		r.current, r.err = r.pipe.receive(r.ctx)
	}
	return r.current != nil
}

// Retain adds a reference.
func (r *Reader) Retain() { r.refs.Add(1) }

// Release removes a reference. The last one discards the pipe.
func (r *Reader) Release() {
	if r.refs.Add(-1) == 0 {
		r.dropCurrent()
		r.pipe.Discard()
	}
}

func (r *Reader) dropCurrent() {
	if r.current != nil {
		r.current.Release()
		r.current = nil
	}
}

func (p *Pipe) receive(ctx context.Context) (arrow.Record, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 && !p.ended && !p.discarded && ctx.Err() == nil {
		p.wait(ctx, nil)
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case p.discarded:
		return nil, errDiscarded
	case len(p.queue) == 0:
		return nil, p.err
	}
	next := p.queue[0]
	p.queue[0] = entry{}
	p.queue, p.draining = p.queue[1:], true
	p.announce()
	if next.record == nil {
		return p.spill.read(next)
	}
	p.heldBytes -= next.size
	p.heldRecords--
	return next.record, nil
}
