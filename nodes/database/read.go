package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// onConnection calls use with a connection to a source and its query, as onSource does.
func (f *fanOut) onConnection(ctx context.Context, s *source, use func(context.Context, db.Conn, db.Query) error) error {
	wanted := seatUse{&s.Config, sourceSession(f.task)}
	return persist(ctx, f.task, s.Name, func() error {
		seat, err := gateOf(f.task).take(ctx, s.Config, wanted, len(f.all) > 1 && !s.Config.IsFile())
		if err != nil {
			return err
		}
		keep := false
		defer func() { seat.leave(keep) }()
		return inTime(ctx, f.task, func(ctx context.Context) error {
			query, err := f.connect(ctx, s, seat)
			if err != nil {
				return err
			}
			err = use(ctx, seat.conn, query)
			keep = err == nil && ctx.Err() == nil && !s.Config.IsFile() && leavesNoState(seat.conn.Dialect(), query.SQL)
			return err
		})
	})
}

// leavesNoState reports whether a query surely sets nothing for its session, such as a variable or a temporary table.
func leavesNoState(dialect sqltext.Dialect, sql string) bool {
	return len(dialect.Statements(sql)) == 1 && core.StartsWith(dialect, sql, "SELECT", "WITH") && !sessionState.MatchString(sql)
}

var sessionState = regexp.MustCompile(`(?i)[@#]|_lock|set_context`)

// onSource does some work on a source within the limits on connections and time, and again after a transient error.
func onSource(ctx context.Context, task builtin.Task, s connstr.Source, work func(context.Context) error) error {
	return persist(ctx, task, s.Name, func() error {
		leave, err := gateOf(task).enter(ctx, s.Config)
		if err != nil {
			return err
		}
		defer leave()
		return inTime(ctx, task, work)
	})
}

// inTime ends work at the node's timeout, or else the project's.
func inTime(ctx context.Context, task builtin.Task, work func(context.Context) error) error {
	if limit := cmp.Or(task.Timeout(), task.Limits().QueryTimeout); limit > 0 {
		late := fmt.Errorf("timed out after %s\nset a longer `timeout` on the node if that is too short", units.Duration(limit))
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, late)
		defer cancel()
	}
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// connect gives a seat its connection, if it has none, and returns the source's query.
func (f *fanOut) connect(ctx context.Context, s *source, seat *seat) (db.Query, error) {
	if seat.conn == nil {
		conn, err := drivers.Connect(ctx, s.Config, seat.use.session)
		if err != nil {
			return db.Query{}, err
		}
		seat.conn = conn
	}
	sql, err := f.queryOn(ctx, f.task, s.Source, seat.conn)
	return db.Query{SQL: sql, ZeroDates: f.ZeroDates}, err
}

func (f *fanOut) describe(ctx context.Context, s *source) error {
	return f.onConnection(ctx, s, func(ctx context.Context, conn db.Conn, query db.Query) (err error) {
		s.schema, err = conn.Describe(ctx, query)
		return err
	})
}

// fetch passes on all that a source has to give. It calls described once the source's schema is set.
func (f *fanOut) fetch(ctx context.Context, s *source, conn db.Conn, open func() (db.Rows, error), described func() error, take func(arrow.Record) error) ([]db.Notice, error) {
	s.sawNull = false
	rows, err := open()
	if err != nil {
		return nil, err
	}
	release := sync.OnceFunc(rows.Release)
	defer release()
	s.schema = rows.Schema()
	cursor := f.cursorColumn(s)
	err = described()
	for err == nil && rows.Next() {
		s.sawNull = s.sawNull || cursor >= 0 && rows.Record().Column(cursor).NullN() > 0
		err = take(rows.Record())
	}
	notices := rows.Notices()
	if err := cmp.Or(err, rows.Err()); err != nil {
		return notices, err
	}
	release()
	return notices, f.readNulls(ctx, s, conn, take)
}

// accept takes the columns of a source that is about to give its rows.
func (f *fanOut) accept(s *source) error {
	if f.out == nil { // the one source
		return f.open(s.schema)
	}
	if !holds(f.stacked, s.schema) {
		return errors.New("its columns changed while the run was under way\nrun again")
	}
	return nil
}

func (f *fanOut) addNotices(notices []db.Notice) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.notices = append(f.notices, notices...)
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
