package database

import (
	"context"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/util"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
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
	records []arrow.Record
	notices []db.Notice
}

func (r *earlyRows) release() {
	if r != nil {
		for _, record := range r.records {
			record.Release()
		}
		r.records = nil
	}
}

// survey finds a source's columns, and keeps its rows too if they are few.
func (f *fanOut) survey(ctx context.Context, s *source) error {
	if len(f.sources) <= earlyWaves*f.Parallel || !f.early.enter() {
		return f.describe(ctx, s)
	}
	defer func() { f.early.leave(s.early != nil) }()
	return f.onConnection(ctx, s, func(ctx context.Context, conn db.Conn, template nodes.SQL, query db.Query) (err error) {
		if s.early, err = f.readEarly(ctx, s, conn, query); s.early != nil {
			f.probeNulls(ctx, s, conn, template)
		}
		return err
	})
}

// readEarly returns nil for a result that there is no room for.
func (f *fanOut) readEarly(ctx context.Context, s *source, conn db.Conn, query db.Query) (*earlyRows, error) {
	f.task.SourceProgress(s.Name, builtin.SourceState{})
	rows, err := conn.Query(ctx, query)
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	s.schema = rows.Schema()
	kept := &earlyRows{}
	fits := true
	for fits && rows.Next() {
		rows.Record().Retain()
		kept.records, fits = append(kept.records, rows.Record()), f.early.hold(rows.Record())
	}
	if err := rows.Err(); err != nil || !fits {
		kept.release()
		return nil, err
	}
	kept.notices = rows.Notices()
	return kept, nil
}

// deliver sends on a source's rows, whether or not they were read early.
func (f *fanOut) deliver(ctx context.Context, s *source) error {
	if s.early == nil {
		return f.read(ctx, s)
	}
	defer s.early.release()
	// All are converted first, so that one that fails leaves none of the source's rows.
	for i, record := range s.early.records {
		conformed, err := f.conform(s, record)
		if err != nil {
			return err
		}
		record.Release()
		s.early.records[i], s.rows = conformed, s.rows+conformed.NumRows()
	}
	for _, record := range s.early.records {
		if err := f.out.Send(ctx, record); err != nil {
			return finalError{err}
		}
	}
	f.addNotices(s.early.notices)
	f.task.SourceProgress(s.Name, builtin.SourceState{Rows: s.rows, Done: true})
	return nil
}
