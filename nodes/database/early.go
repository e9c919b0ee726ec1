package database

import (
	"context"
	"errors"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/util"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

const (
	// earlyBytes bounds the rows that a fan-out holds before it knows all its columns.
	earlyBytes = 32 << 20
	// earlyWaves is how many times `parallel` a fleet must exceed. In a smaller
	// one, waiting for a slow trial would cost more than the connections saved.
	earlyWaves = 4
)

// earlyReads decides which sources give their rows on the connection that asks
// for their columns, which halves the cost of a small one. One source is tried
// first. If a whole fleet like it would fit, the rest follow until the room is used.
type earlyReads struct {
	sources int

	mu sync.Mutex
	// trying is set during the trial, proven after it, and closed once the room has run out.
	trying, proven, closed bool
	held                   int64
}

// enter reports whether one more source may be read early. If so, leave must follow.
func (e *earlyReads) enter() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed || e.trying {
		return false
	}
	e.trying = !e.proven
	return true
}

func (e *earlyReads) leave(whole bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.trying, e.proven = false, e.proven || whole
}

// hold reports whether there is room for a record.
func (e *earlyReads) hold(record arrow.Record) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.held += util.TotalRecordSize(record)
	fits := e.held <= earlyBytes && (e.proven || e.held <= earlyBytes/int64(e.sources))
	e.closed = e.closed || !fits
	return fits
}

// earlyRows is the whole result of a source.
type earlyRows struct {
	records heldRows
	notices []db.Notice
}

func (r *earlyRows) release() {
	if r != nil {
		r.records.release()
	}
}

// survey finds a source's columns, and keeps its rows too if they are few.
func (f *fanOut) survey(ctx context.Context, s *source) error {
	if len(f.sources) <= earlyWaves*f.Parallel && !f.followsOn() || !f.early.enter() {
		return f.describe(ctx, s)
	}
	defer func() { f.early.leave(s.early != nil) }()
	return f.onConnection(ctx, s, func(ctx context.Context, conn db.Conn, query db.Query) (err error) {
		s.early, err = f.readEarly(ctx, s, conn, query)
		return err
	})
}

var errNoRoom = errors.New("there is no room for the rows")

// readEarly returns nil for a result that there is no room for.
func (f *fanOut) readEarly(ctx context.Context, s *source, conn db.Conn, query db.Query) (*earlyRows, error) {
	f.task.SourceProgress(s.Name, builtin.SourceState{})
	kept := &earlyRows{}
	open := func() (db.Rows, error) { return conn.Query(ctx, query) }
	var err error
	kept.notices, err = f.fetch(ctx, s, conn, open, func() error { return nil }, func(record arrow.Record) error {
		if !f.early.hold(record) {
			return errNoRoom
		}
		return kept.records.Send(ctx, record)
	})
	if err == nil {
		return kept, nil
	}
	kept.release()
	if errors.Is(err, errNoRoom) {
		return nil, nil
	}
	return nil, err
}

// deliver sends on a source's rows, whether or not they were read early.
func (f *fanOut) deliver(ctx context.Context, s *source) error {
	if s.early == nil {
		return f.read(ctx, s)
	}
	defer s.early.release()
	// All are converted first, so that one that fails leaves none of the source's rows.
	var ready heldRows
	defer ready.release()
	d := f.begin(ctx, s, &ready)
	for _, record := range s.early.records {
		if err := d.add(record); err != nil {
			return err
		}
	}
	if err := d.finish(); err != nil {
		return err
	}
	for _, record := range ready {
		if err := f.out.Send(ctx, record); err != nil {
			return sentError{err}
		}
	}
	f.addNotices(s.early.notices)
	f.task.SourceProgress(s.Name, builtin.SourceState{Rows: s.rows, Done: true})
	return nil
}

// followsOn reports whether the sources give only what has changed since an earlier run, which is mostly little.
func (f *fanOut) followsOn() bool { return f.incremental != nil && f.incremental.FollowsOn }
