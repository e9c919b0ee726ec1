// Package mysql reads and writes MySQL and MariaDB.
package mysql

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/db/tunnel"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// patience bounds the requests that stop or undo work.
const patience = 10 * time.Second

type driverConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
}

type engine struct {
	core.Standard
	conn    driverConn
	socket  net.Conn
	tap     *tap
	config  connstr.Config
	host    connstr.Host
	session db.Session
	link    *core.Link

	id, database string
	modes        []string
	mariaDB      bool
	// version is as 80017 for 8.0.17.
	version, maxPacket int
	// server tells this one from others that the same address may lead to.
	server string
	// needsKeys is set where the server refuses a table with no primary key.
	needsKeys bool
	// longKeys has, by table, the columns of the keys that noteLongKey has found.
	longKeys map[string][]string

	// charsets has those of the collations met so far. Converting is set while the server converts results to UTF-8.
	charsets   map[int]charset
	converting bool

	// home is the offset in which Starflow's own statements run, and zone the session's time_zone now.
	home, zone *time.Location
	// zoneUnknown is set once the server has refused the name of the flow's zone.
	zoneUnknown bool
	access      access

	locks, temporaries []string
	buffer             []byte
}

// Connect opens a connection.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	return core.EachHost(ctx, config, func(ctx context.Context, host connstr.Host) (db.Conn, error) {
		e := &engine{config: config, host: host, session: core.Defaults(session), longKeys: map[string][]string{}}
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

// dial logs in. The driver is left to refuse a server's request for a local file, as it does unless told otherwise.
func (e *engine) dial(ctx context.Context) (err error) {
	network, address := "tcp", e.host.String()
	if core.IsSocket(e.host) {
		network, address = "unix", e.host.Name
	}
	e.socket, err = e.link.Dial(ctx, network, address)
	if err != nil {
		return e.explain(ctx, err)
	}
	defer context.AfterFunc(ctx, func() { e.socket.Close() })()
	if err := e.logIn(ctx, network); err != nil {
		e.socket.Close()
		return cmp.Or(core.DialError(err, e.config.TLS), e.explain(ctx, err))
	}
	return nil
}

func (e *engine) logIn(ctx context.Context, network string) error {
	login, err := startLogin(e.socket, e.config, e.host, e.compresses())
	if err != nil {
		return err
	}
	e.tap = newTap(login)
	settings := mysql.NewConfig()
	settings.User, settings.Passwd, settings.DBName = e.config.User, e.config.Password, e.config.Database
	settings.Net, settings.Addr = network, e.host.String()
	if login.tls != nil {
		settings.Net = "unix" // so that it trusts the way with a password, as the server expects
	}
	settings.Logger, settings.ClientFoundRows, settings.MaxAllowedPacket = &mysql.NopLogger{}, true, 1<<30
	settings.DialFunc = func(context.Context, string, string) (net.Conn, error) { return e.tap, nil }
	if err := settings.Apply(mysql.TinyInt1IsBool(false)); err != nil { // it would make true of a 2
		return err
	}
	connector, err := mysql.NewConnector(settings)
	if err != nil {
		return err
	}
	conn, err := connector.Connect(ctx)
	if err != nil {
		return cmp.Or(login.err, err)
	}
	login.finish()
	e.conn = conn.(driverConn)
	return nil
}

// compresses reports whether to spend the server's time on saving bytes: by default, where the link seems thin.
func (e *engine) compresses() bool {
	if chosen := e.config.Options["compress"]; chosen != "" {
		return chosen == "true"
	}
	return e.session.Bandwidth > 0 || e.config.SSH.Host.Name != ""
}

// another opens a second connection to the same server.
func (e *engine) another(ctx context.Context) (*engine, error) {
	other := &engine{config: e.config, host: e.host, session: e.session, link: core.NewLink(e.config, e.session, nil)}
	other.SQL.Engine = sqltext.MySQL
	return other, other.dial(ctx)
}

// serverName is the same on two connections only if they are to one server.
const serverName = "CONCAT_WS(' ', @@hostname, @@port, @@server_id)"

// Working implements core.Prober.
func (e *engine) Working(ctx context.Context) bool {
	other, err := e.another(ctx)
	if err != nil {
		_, refused := errors.AsType[serverError](err)
		return refused
	}
	defer other.Close()
	rows, err := other.catalog(ctx, "SELECT "+serverName+", (SELECT COUNT(*) FROM information_schema.processlist WHERE id = "+cmp.Or(e.id, "0")+
		" AND command <> 'Sleep' AND COALESCE(state, '') NOT IN ('Writing to net', 'Sending to client', 'Reading from net', 'Receiving from client'))")
	if err != nil {
		_, refused := errors.AsType[serverError](err)
		return refused
	}
	return rows[0][0] != e.server || rows[0][1] != "0"
}

// Abandon implements core.Prober.
func (e *engine) Abandon(context.Context) { e.kill("CONNECTION") }

const noLimit = "18446744073709551615"

// setUp lifts the limits that would cut a result short, or drop a connection that waits on the rest of the flow.
func (e *engine) setUp(ctx context.Context) error {
	e.home = fixedZone(time.Now().In(e.session.Zone))
	e.zone = e.home
	if _, err := e.exec(ctx, "SET NAMES utf8mb4, character_set_results = NULL, autocommit = 1, sql_select_limit = "+noLimit+", group_concat_max_len = 16777216, "+
		"net_write_timeout = 86400, wait_timeout = 86400, time_zone = '"+e.home.String()+"'"); err != nil {
		return err
	}
	rows, err := e.catalog(ctx, "SELECT CONNECTION_ID(), DATABASE(), @@sql_mode, VERSION(), @@max_allowed_packet, "+serverName)
	if err != nil {
		return err
	}
	row := rows[0]
	e.id, e.database, e.modes, e.mariaDB, e.maxPacket = row[0], row[1], strings.Split(row[2], ","), strings.Contains(row[3], "MariaDB"), number(row[4])
	var major, minor, patch int
	_, _ = fmt.Sscanf(row[3], "%d.%d.%d", &major, &minor, &patch) // a server that does not say is taken for an old one
	e.version, e.server, e.charsets = major*10000+minor*100+patch, row[5], knownCharsets()
	e.SQL = sqltext.Dialect{Engine: sqltext.MySQL,
		NoBackslashEscapes: slices.Contains(e.modes, "NO_BACKSLASH_ESCAPES"), ANSIQuotes: slices.Contains(e.modes, "ANSI_QUOTES")}
	return nil
}

func number(text string) int {
	n, _ := strconv.Atoi(text) // the server's own numbers, or NULL
	return n
}

// watch stops the server's work, and breaks the connection, if ctx ends before stop is called.
func (e *engine) watch(ctx context.Context) (stop func()) {
	return e.link.Watch(ctx, func() {
		e.socket.Close()
		e.kill("CONNECTION")
	})
}

// kill does its best: the server also stops once it finds the connection closed.
func (e *engine) kill(what string) {
	if e.id == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if other, err := e.another(ctx); err == nil {
		if rows, _ := other.catalog(ctx, "SELECT "+serverName); len(rows) > 0 && rows[0][0] == e.server {
			_, _ = other.exec(ctx, "KILL "+what+" "+e.id)
		}
		other.Close()
	}
}

func (e *engine) exec(ctx context.Context, sql string) (int64, error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	defer e.watch(ctx)()
	result, err := e.conn.ExecContext(context.Background(), sql, nil)
	if err != nil {
		return 0, e.explain(ctx, err)
	}
	return result.RowsAffected()
}

// catalog returns a small result as text.
func (e *engine) catalog(ctx context.Context, sql string) (result [][]string, err error) {
	defer e.watch(ctx)()
	rows, err := e.conn.QueryContext(context.Background(), sql, nil)
	if err != nil {
		return nil, e.explain(ctx, err)
	}
	defer rows.Close()
	for row := make([]driver.Value, len(rows.Columns())); ; {
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return result, nil
		} else if err != nil {
			return nil, e.explain(ctx, err)
		}
		texts := make([]string, len(row))
		for i, value := range row {
			if bytes, ok := value.([]byte); ok {
				texts[i] = string(bytes)
			} else if value != nil {
				texts[i] = fmt.Sprint(value)
			}
		}
		result = append(result, texts)
	}
}

// warnings lists those of the last statement.
func (e *engine) warnings(ctx context.Context) ([][]string, error) {
	if e.tap.quiet {
		return nil, nil
	}
	return e.catalog(ctx, "SHOW WARNINGS")
}

// Statement implements core.Source.
func (e *engine) Statement(ctx context.Context, sql string) (int64, error) {
	if err := e.setAccess(ctx, readWrite); err != nil {
		return 0, err
	}
	if _, err := e.enterZone(ctx, sql); err != nil {
		return 0, err
	}
	changed, err := e.exec(ctx, sql)
	if err != nil {
		return 0, err
	}
	e.zone = nil // the statement may have set another
	return changed, e.setZone(ctx, e.home)
}

// Close implements core.Source.
func (e *engine) Close() error {
	_ = e.conn.Close() // nothing is lost with a connection that was already broken
	return nil
}

// serverError is the server's own message.
type serverError struct{ *mysql.MySQLError }

func (e serverError) Error() string { return fmt.Sprintf("%s (error %d)", e.Message, e.Number) }

// explain turns an error of the driver into one for the user.
func (e *engine) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if cause := e.link.Err(ctx); cause != nil {
		return cause
	}
	if cause, ok := errors.AsType[*tunnel.Error](err); ok {
		return cause
	}
	if cause, ok := errors.AsType[*mysql.MySQLError](err); ok {
		switch cause.Number {
		// Too many connections; shutdown; network errors; lock timeout, deadlock; a connection that was killed or idle.
		case 1040, 1203, 1226, 1053, 1158, 1159, 1160, 1161, 1205, 1213, 1927, 4031:
			return db.Transient(serverError{cause})
		}
		return serverError{cause}
	}
	if errors.Is(err, mysql.ErrInvalidConn) || errors.Is(err, driver.ErrBadConn) {
		return db.Transient(fmt.Errorf("lost the connection to %s", e.config))
	}
	if core.IsNetworkError(err) {
		return db.Transient(err)
	}
	return err
}
