// Package firebird reads and writes Firebird.
package firebird

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nakagami/firebirdsql"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

// patience bounds the requests that stop or undo work.
const patience = 10 * time.Second

type driverConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
	driver.Pinger
}

type engine struct {
	core.Standard
	conn    driverConn
	socket  net.Conn
	config  connstr.Config
	host    connstr.Host
	session db.Session
	link    *core.Link

	// charset is the connection's own, which text of the character set NONE is taken to be in.
	charset charset
	// id is that of the attachment, and version the server's major one.
	id      string
	version int
	// pageSize is zero until learnDatabase has run.
	pageSize int
	dialect1 bool

	// transaction is that of a snapshot or a write, or nil. Without one, each request has its own.
	transaction driver.Tx
	// locks are the transactions that hold names in the lock table, and locked those names.
	locks  []driver.Tx
	locked []string
	// temporaries are the staging tables, and inserts the statements that fill the current one, by their rows.
	temporaries []string
	inserts     map[int]driver.Stmt
}

// Connect opens a connection.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	return core.EachHost(ctx, config, func(ctx context.Context, host connstr.Host) (db.Conn, error) {
		e := &engine{config: config, host: host, session: core.Defaults(session)}
		e.link = core.NewLink(config, session, e)
		if err := e.dial(ctx); err != nil {
			return nil, err
		}
		if err := e.setUp(ctx); err != nil {
			e.Close()
			return nil, err
		}
		return core.NewConn(e, session), nil
	})
}

func (e *engine) setUp(ctx context.Context) error {
	rows, err := e.catalog(ctx, "SELECT CURRENT_CONNECTION, rdb$get_context('SYSTEM', 'ENGINE_VERSION') FROM rdb$database")
	if err != nil {
		return err
	}
	major, _, _ := strings.Cut(rows[0][1], ".")
	e.id, e.version = rows[0][0], number(major)
	if e.version >= 4 {
		_, err = e.exec(ctx, "SET TIME ZONE "+e.SQL.QuoteText(e.session.Zone.String()))
	}
	return err
}

func number(text string) int {
	n, _ := strconv.Atoi(text) // the server's own numbers, or NULL
	return n
}

// another opens a second connection to the same database.
func (e *engine) another(ctx context.Context) (*engine, error) {
	other := &engine{config: e.config, host: e.host, session: e.session, link: core.NewLink(e.config, e.session, nil)}
	return other, other.dial(ctx)
}

// Working implements core.Prober.
func (e *engine) Working(ctx context.Context) bool {
	other, err := e.another(ctx)
	if err != nil {
		_, refused := errors.AsType[serverError](err)
		return refused
	}
	defer other.Close()
	rows, err := other.catalog(ctx, "SELECT 1 FROM mon$attachments WHERE mon$state = 1 AND mon$attachment_id = "+cmp.Or(e.id, "0"))
	_, refused := errors.AsType[serverError](err)
	return refused || len(rows) > 0
}

// Abandon implements core.Prober.
func (e *engine) Abandon(ctx context.Context) {
	if e.id == "" {
		return
	}
	if other, err := e.another(ctx); err == nil {
		_, _ = other.exec(ctx, "DELETE FROM mon$attachments WHERE mon$attachment_id = "+e.id) // it also ends once it finds its socket closed
		other.Close()
	}
}

// request runs calls of the driver. If ctx ends meanwhile, it ends the session.
func (e *engine) request(ctx context.Context, calls func() error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	stop := e.link.Watch(ctx, func() {
		e.socket.Close()
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		e.Abandon(ctx)
	})
	err := calls()
	stop()
	return e.explain(ctx, err)
}

// Close implements core.Source. The server rolls back what is open.
func (e *engine) Close() error {
	e.socket.Close()
	return nil
}

// serverError is the server's own message.
type serverError struct{ *firebirdsql.FbError }

func (e serverError) Error() string {
	lines := strings.Split(strings.TrimSpace(e.Message), "\n")
	return fmt.Sprintf("%s (SQLSTATE %s)", strings.Join(lines, ": "), e.SQLState)
}

func hasCode(err error, codes ...int) bool {
	cause, ok := errors.AsType[serverError](err)
	return ok && slices.ContainsFunc(cause.GDSCodes, func(code int) bool { return slices.Contains(codes, code) })
}

// explain turns an error of the driver into one for the user.
func (e *engine) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if cause := e.link.Err(ctx); cause != nil {
		return cause
	}
	if cause, ok := errors.AsType[*firebirdsql.FbError](err); ok {
		cause.Message = e.charset.Show(cause.Message)
		err = serverError{cause}
		if hasCode(err, firebirdsql.ISCDeadlock, firebirdsql.ISCLockConflict, firebirdsql.ISCLockTimeout, firebirdsql.ISCShutdown, firebirdsql.ISCAttShutdown) {
			return db.Transient(err)
		}
		return err
	}
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" && core.IsNetworkError(err) {
		return db.Transient(err)
	}
	// The driver tells a reply that was cut short by the operation that it then seems to hold.
	_, unexpected := errors.AsType[*firebirdsql.ErrOpResponse](err)
	if core.IsNetworkError(err) || errors.Is(err, driver.ErrBadConn) || unexpected || strings.HasPrefix(err.Error(), "opFetchResponse") {
		e.socket.Close()
		return db.Transient(fmt.Errorf("lost the connection to %s", e.config))
	}
	return err
}
