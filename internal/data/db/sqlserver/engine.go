// Package sqlserver reads and writes Microsoft SQL Server and Azure SQL through go-mssqldb.
//
// Rows are bulk-copied into a temporary table and applied with plain INSERT,
// UPDATE and DELETE statements, in T-SQL that SQL Server 2008 already had.
package sqlserver

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"time"

	mssql "github.com/microsoft/go-mssqldb"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// patience is how long the server has to confirm a cancel or a rollback before its socket is closed.
const patience = 3 * time.Second

// engine is one session. Where the driver cannot say what state that is in, the
// session is dropped, and the next statement outside a write starts another.
type engine struct {
	core.Standard
	config  connstr.Config
	session db.Session
	dial    dialFunc
	link    *core.Link

	// driver and socket are nil after a drop.
	driver *mssql.Conn
	socket net.Conn

	// write is nil outside Begin and its Commit or Rollback.
	write *write
	// storable holds, for each collation, the characters that its code page is known to have.
	storable map[string]map[rune]bool
}

// Connect opens a connection.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	return open(ctx, config, session, nil)
}

// open dials by the link, unless dial is set.
func open(ctx context.Context, config connstr.Config, session db.Session, dial dialFunc) (db.Conn, error) {
	e := &engine{
		Standard: core.Standard{SQL: sqltext.Dialect{Engine: sqltext.SQLServer}},
		config:   config, session: core.Defaults(session), dial: dial, storable: map[string]map[rune]bool{},
	}
	e.link = core.NewLink(config, session, e)
	if dial == nil {
		e.dial = e.link.Dial
	}
	if err := e.connect(ctx); err != nil {
		return nil, err
	}
	return core.NewConn(e, session), nil
}

// Close implements core.Source.
func (e *engine) Close() error {
	e.drop()
	return nil
}

// drop ends the session. The server then rolls back, and drops the temporary tables.
func (e *engine) drop() {
	if e.socket != nil {
		e.socket.Close() // not the driver's Close, which recycles a buffer that its reader may still use
	}
	e.driver, e.socket = nil, nil
}

var errWriteLost = db.Transient(errors.New("the connection to SQL Server was lost during the write"))

// watch closes the socket if the driver has not got free of it soon after ctx ends.
func (e *engine) watch(ctx context.Context) (stop func()) {
	socket, finished := e.socket, make(chan struct{})
	wait := e.link.Watch(ctx, func() {
		select {
		case <-finished:
		case <-time.After(patience):
			socket.Close()
		}
	})
	return func() {
		close(finished)
		wait()
	}
}

// hurry closes the socket unless stop is called soon.
func (e *engine) hurry() (stop func() bool) {
	socket := e.socket
	if socket == nil { // the connection was closed under its rows
		return func() bool { return true }
	}
	return time.AfterFunc(patience, func() { socket.Close() }).Stop
}

// failed explains an error of the driver, and drops the session unless the server has answered in full.
func (e *engine) failed(ctx context.Context, err error, answered bool) error {
	if err == nil {
		return nil
	}
	if _, reported := errors.AsType[mssql.Error](err); !reported || !answered || ctx.Err() != nil {
		e.drop()
	}
	return e.explain(ctx, err)
}

func (e *engine) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	return cmp.Or(e.link.Err(ctx), classify(err))
}

func (e *engine) prepare(ctx context.Context, sql string) (*mssql.Stmt, error) {
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case e.driver != nil:
	case e.write != nil:
		return nil, errWriteLost
	default:
		if err := e.connect(ctx); err != nil {
			return nil, err
		}
	}
	// Without the line break, the driver takes a lone word for a procedure to call.
	statement, err := e.driver.PrepareContext(ctx, sql+"\n")
	if err != nil {
		return nil, e.failed(ctx, err, false)
	}
	batch, ok := statement.(*mssql.Stmt)
	if !ok {
		return nil, errors.New("INSERTBULK is not T-SQL")
	}
	return batch, nil
}

// exec runs a batch, and adds up the counts of rows that the server reports.
func (e *engine) exec(ctx context.Context, sql string) (int64, error) {
	batch, err := e.prepare(ctx, sql)
	if err != nil {
		return 0, err
	}
	defer e.watch(ctx)()
	result, err := batch.ExecContext(ctx, nil)
	if err != nil {
		return 0, e.failed(ctx, err, true)
	}
	return result.RowsAffected()
}

// result is a running batch.
type result struct {
	*mssql.Rows
	engine *engine
	ctx    context.Context
	stop   func()
	cells  []driver.Value
	// ended means that the whole reply has been read.
	ended bool
	// endsSession means that the session is dropped even then.
	endsSession bool
}

func (e *engine) start(ctx context.Context, sql string) (*result, error) {
	batch, err := e.prepare(ctx, sql)
	if err != nil {
		return nil, err
	}
	stop := e.watch(ctx)
	rows, err := batch.QueryContext(ctx, nil)
	if err != nil {
		stop()
		return nil, e.failed(ctx, err, false)
	}
	r := &result{Rows: rows.(*mssql.Rows), engine: e, ctx: ctx, stop: stop}
	r.cells = make([]driver.Value, len(r.Columns()))
	return r, nil
}

// next reads a row into cells. It reports false at the end of one result set.
func (r *result) next() (bool, error) {
	err := r.ctx.Err() // the driver looks only when it has to wait
	if err == nil {
		err = r.Next(r.cells)
	}
	if err == io.EOF { //nolint:errorlint // a cut connection's error wraps io.EOF
		r.ended = !r.HasNextResultSet()
		return false, nil
	}
	return err == nil, r.engine.explain(r.ctx, err)
}

// Close implements core.RowSource.
func (r *result) Close() {
	r.stop()
	stop := r.engine.hurry()
	_ = r.Rows.Close() // it cancels a batch that still runs, whose outcome no longer matters
	stop()
	if !r.ended || r.endsSession {
		r.engine.drop()
	}
}

// lastRows runs a batch of Starflow's own, and returns its last result, which must be small.
func (e *engine) lastRows(ctx context.Context, sql string) ([][]any, error) {
	r, err := e.start(ctx, sql)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var rows [][]any
	for {
		switch more, err := r.next(); {
		case err != nil:
			return nil, err
		case more:
			row := make([]any, len(r.cells))
			for i, cell := range r.cells {
				row[i] = cell
			}
			rows = append(rows, row)
		case r.ended:
			return rows, nil
		default: // a trigger's result
			_ = r.NextResultSet() // there is one
			rows, r.cells = nil, make([]driver.Value, len(r.Columns()))
		}
	}
}

// value is lastRows for a result of one cell.
func (e *engine) value(ctx context.Context, sql string) (any, error) {
	rows, err := e.lastRows(ctx, sql)
	if err != nil {
		return nil, err
	}
	if len(rows) != 1 {
		return nil, errors.New("SQL Server did not give the one row that was asked for")
	}
	return rows[0][0], nil
}

// textOf and numberOf read a cell of lastRows. NULL gives the zero value.
func textOf(cell any) string {
	text, _ := cell.(string)
	return text
}

func numberOf(cell any) int64 {
	if cell == true {
		return 1
	}
	number, _ := cell.(int64)
	return number
}

// unicode writes an N'…' literal.
func (e *engine) unicode(text string) string {
	literal := e.SQL.QuoteText(text)
	if literal[0] != 'N' {
		return "N" + literal
	}
	return literal
}
