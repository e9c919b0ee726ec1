package database

import (
	"context"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// reading is the attempts to read one source.
type reading struct {
	*fanOut
	source *source
	// bookmark is set for a table on a server.
	bookmark *core.Bookmark
	// delivery lasts from one attempt to the next for as long as the bookmark lets them go on.
	delivery *delivery
	// aside holds the rows until the last has come, where the other sources would outlive a failure.
	aside *pipe.Pipe
}

// read sends a source's rows on.
func (f *fanOut) read(ctx context.Context, s *source) error {
	r := &reading{fanOut: f, source: s}
	defer r.discard()
	if f.Table != "" && !s.Config.IsFile() {
		r.bookmark = &core.Bookmark{Table: f.Table, Clock: f.task.Run().Now}
		if f.incremental != nil && f.incremental.FiltersTable {
			r.bookmark.Cursor = f.incremental.SourceCursor
		}
		defer r.bookmark.Release()
	}
	err := f.onConnection(ctx, s, r.attempt)
	if err == nil && r.aside != nil {
		if err = f.release(ctx, r.aside); err != nil {
			err = sentError{err}
		}
	}
	if err == nil {
		f.task.SourceProgress(s.Name, builtin.SourceState{Rows: s.rows, Done: true})
	}
	return err
}

func (r *reading) discard() {
	if r.aside != nil {
		r.aside.Discard()
	}
}

func (r *reading) resumes() bool { return r.bookmark != nil && r.bookmark.Resumes() }

// start forgets what earlier attempts gave.
func (r *reading) start() {
	r.discard()
	r.delivery, r.source.rows = nil, 0
	if r.tolerant() {
		r.aside = pipe.New(r.task.Run().Memory, r.task.Run().TempDir)
		r.aside.Open(r.schema)
	}
	r.task.SourceProgress(r.source.Name, builtin.SourceState{})
}

func (r *reading) attempt(ctx context.Context, conn db.Conn, query db.Query) error {
	if !r.resumes() {
		r.start()
	}
	open := func() (db.Rows, error) {
		if r.bookmark == nil {
			return conn.Query(ctx, query)
		}
		return r.bookmark.Query(ctx, conn, query)
	}
	advanced := false
	notices, err := r.fetch(ctx, r.source, conn, open, func() error { return r.described(ctx) }, func(record arrow.Record) error {
		advanced = true
		return r.delivery.add(record)
	})
	if err == nil || r.resumes() {
		r.addNotices(notices)
	}
	switch {
	case err == nil:
		err = r.delivery.finish()
	case db.IsTransient(err) && r.resumes() && advanced:
		return advancedError{err}
	case db.IsTransient(err) && r.resumes():
		return err
	}
	if err == nil || r.aside != nil || r.source.rows == 0 {
		return err
	}
	if db.IsTransient(err) {
		err = retry.Again{Err: err}
	}
	return sentError{err}
}

// described is called once an attempt knows the source's columns.
func (r *reading) described(ctx context.Context) error {
	if r.delivery != nil {
		r.delivery.ctx = ctx
		return nil
	}
	err := r.accept(r.source)
	r.delivery = r.begin(ctx, r.source, r.out)
	if r.aside != nil {
		r.delivery.out = r.aside
	}
	return err
}
