package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// onConnection calls use with a connection to a source and its query, within the
// limits on connections and time, and again after a transient error.
func (f *fanOut) onConnection(ctx context.Context, s *source, use func(context.Context, db.Conn, nodes.SQL, db.Query) error) error {
	limit := cmp.Or(f.task.Timeout(), f.task.Limits().QueryTimeout)
	late := fmt.Errorf("timed out after %s\nset a longer `timeout` on the node if that is too short", units.Duration(limit))
	return retry(ctx, f.task, s.Name, func() error {
		leave, err := gateOf(f.task).enter(ctx, s.Config)
		if err != nil {
			return err
		}
		defer leave()
		ctx := ctx
		if limit > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, limit, late)
			defer cancel()
		}
		if err = f.connected(ctx, s, use); err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	})
}

func (f *fanOut) connected(ctx context.Context, s *source, use func(context.Context, db.Conn, nodes.SQL, db.Query) error) error {
	conn, err := drivers.Connect(ctx, s.Config, session(f.task, false))
	if err != nil {
		return err
	}
	defer conn.Close()
	query, err := f.queryOn(ctx, f.task, s.Source, conn)
	if err != nil {
		return err
	}
	sql, err := render(f.task, s.Source, query, conn.Dialect())
	if err != nil {
		return err
	}
	return use(ctx, conn, query, db.Query{SQL: sql, ZeroDates: f.ZeroDates})
}

func (f *fanOut) describe(ctx context.Context, s *source) error {
	return f.onConnection(ctx, s, func(ctx context.Context, conn db.Conn, _ nodes.SQL, query db.Query) (err error) {
		s.schema, err = conn.Describe(ctx, query)
		return err
	})
}

// read sends a source's rows on. Where the others would outlive its failure, it
// first sets them aside, so that a source that breaks halfway leaves no row.
func (f *fanOut) read(ctx context.Context, s *source) error {
	var aside *pipe.Pipe
	discard := func() {
		if aside != nil {
			aside.Discard()
		}
	}
	defer discard()
	err := f.onConnection(ctx, s, func(ctx context.Context, conn db.Conn, template nodes.SQL, query db.Query) error {
		if discard(); f.tolerant() {
			aside = pipe.New(f.task.Run().Memory, f.task.Run().TempDir)
			aside.Open(f.schema)
		}
		if err := f.copyRows(ctx, s, conn, query, aside); err != nil && aside == nil && s.rows > 0 {
			return finalError{err}
		} else if err != nil {
			return err
		}
		f.probeNulls(ctx, s, conn, template)
		return nil
	})
	if err == nil && aside != nil {
		if err = f.release(ctx, aside); err != nil {
			err = finalError{err}
		}
	}
	if err == nil {
		f.task.SourceProgress(s.Name, builtin.SourceState{Rows: s.rows, Done: true})
	}
	return err
}

func (f *fanOut) copyRows(ctx context.Context, s *source, conn db.Conn, query db.Query, aside *pipe.Pipe) error {
	s.rows = 0
	f.task.SourceProgress(s.Name, builtin.SourceState{})
	rows, err := conn.Query(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Release()
	s.schema = rows.Schema()
	if f.out == nil { // the one source
		err = f.open(s.schema)
	} else if !holds(f.stacked, s.schema) {
		err = errors.New("its columns changed while the run was under way\nrun again")
	}
	out := f.out
	if aside != nil {
		out = aside
	}
	for err == nil && rows.Next() {
		s.rows += rows.Record().NumRows()
		err = f.send(ctx, s, rows.Record(), out)
		f.task.SourceProgress(s.Name, builtin.SourceState{Rows: s.rows})
	}
	if err = cmp.Or(err, rows.Err()); err == nil {
		f.addNotices(rows.Notices())
	}
	return err
}

func (f *fanOut) addNotices(notices []db.Notice) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.notices = append(f.notices, notices...)
}

func (f *fanOut) send(ctx context.Context, s *source, record arrow.Record, out nodes.Output) error {
	record, err := f.conform(s, record)
	if err != nil {
		return err
	}
	defer record.Release()
	return out.Send(ctx, record)
}

// conform gives a source's record the stream's schema. The caller releases it.
func (f *fanOut) conform(s *source, record arrow.Record) (arrow.Record, error) {
	record, err := records.Conform(f.task.Run().Memory, record, f.stacked)
	if err != nil || f.SourceColumn == "" {
		return record, err
	}
	defer record.Release()
	return labelled(record, f.schema, s.Name), nil
}

func (f *fanOut) release(ctx context.Context, aside *pipe.Pipe) error {
	aside.End(nil)
	rows, err := aside.Reader(ctx)
	if err != nil {
		return err
	}
	defer rows.Release()
	for rows.Next() {
		if err := f.out.Send(ctx, rows.Record()); err != nil {
			return err
		}
	}
	return rows.Err()
}
