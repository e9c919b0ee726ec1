// Package pipe carries Arrow records from one goroutine to another in bounded
// memory, without ever blocking the sender for good.
//
// A sender waits for a reader that is making progress. Once the reader stalls,
// or if it has not started, records go to a temporary file instead. So no shape
// of graph can deadlock, and a source is never left waiting on a slow sink
// until its server hangs up.
package pipe

import (
	"context"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/arrow/util"
)

const (
	maxHeldBytes   = 8 << 20
	maxHeldRecords = 256
	// patience is how long a reader may take over one record before it counts as stalled.
	patience = time.Second
)

// Pipe is one edge. Its sending side is safe for concurrent use.
type Pipe struct {
	mu      sync.Mutex
	changed chan struct{} // closed and replaced at each change
	schema  *arrow.Schema
	queue   []entry
	spill   spillFile

	heldBytes   int64
	heldRecords int
	draining    bool // the reader has moved since a sender last gave up waiting
	ended       bool
	err         error
	discarded   bool
}

// entry is a record in memory or, if that is nil, in the spill file.
type entry struct {
	record       arrow.Record
	offset, size int64
}

// New returns a pipe that spills into a folder.
func New(mem memory.Allocator, dir string) *Pipe {
	return &Pipe{changed: make(chan struct{}), spill: spillFile{mem: mem, dir: dir}}
}

// Open gives the schema of the records to come.
func (p *Pipe) Open(schema *arrow.Schema) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.schema = schema
	p.announce()
}

// Send queues a record, which it retains or writes to disk.
func (p *Pipe) Send(ctx context.Context, record arrow.Record) error {
	size := util.TotalRecordSize(record)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.full() && p.draining {
		stalled := time.NewTimer(patience)
		defer stalled.Stop()
		for p.full() && p.draining && ctx.Err() == nil {
			if !p.wait(ctx, stalled.C) {
				p.draining = false
			}
			stalled.Reset(patience)
		}
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case p.discarded:
		return nil
	case p.full():
		spilled, err := p.spill.write(record)
		if err != nil {
			return err
		}
		p.queue = append(p.queue, spilled)
	default:
		record.Retain()
		p.queue = append(p.queue, entry{record: record, size: size})
		p.heldBytes += size
		p.heldRecords++
	}
	p.announce()
	return nil
}

// End says that no record follows. The reader gets err after the last one.
func (p *Pipe) End(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		p.ended, p.err = true, err
		p.announce()
	}
}

// Discard frees what is queued, and drops whatever is sent later.
func (p *Pipe) Discard() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, queued := range p.queue {
		if queued.record != nil {
			queued.record.Release()
		}
	}
	p.queue, p.heldBytes, p.heldRecords, p.discarded = nil, 0, 0, true
	p.spill.close()
	p.announce()
}

func (p *Pipe) full() bool { return p.heldBytes >= maxHeldBytes || p.heldRecords >= maxHeldRecords }

func (p *Pipe) announce() {
	close(p.changed)
	p.changed = make(chan struct{})
}

// wait lets go of the lock until something changes, and reports whether it did.
func (p *Pipe) wait(ctx context.Context, deadline <-chan time.Time) bool {
	changed := p.changed
	p.mu.Unlock()
	defer p.mu.Lock()
	select {
	case <-changed:
		return true
	case <-deadline:
	case <-ctx.Done():
	}
	return false
}
