// Package postgres reads and writes PostgreSQL, with binary COPY both ways.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// patience bounds the requests that stop or undo work.
const patience = 5 * time.Second

type engine struct {
	core.Standard
	pg      *pgconn.PgConn
	place   string
	session db.Session

	// firstSchema is where the connection's own search path puts new tables, or "".
	firstSchema string

	types map[typeRef]*pgType
	// probed is the last query whose arrays were examined, and irregular the result.
	probed    string
	irregular []string

	temporaries int
	copying     *copyIn
	buffer      []byte
}

// Connect opens a connection. No PG* variable and no file in the home folder has a say in it.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	session = core.Defaults(session)
	return core.EachHost(ctx, config, func(ctx context.Context, host connstr.Host) (db.Conn, error) {
		driverConfig, err := configure(config, host)
		if err != nil {
			return nil, err
		}
		pg, err := pgconn.ConnectConfig(ctx, driverConfig)
		if err != nil {
			return nil, connectError(err)
		}
		e := &engine{pg: pg, place: config.String(), session: session, types: map[typeRef]*pgType{}}
		e.SQL = sqltext.Dialect{Engine: sqltext.Postgres}
		if _, err := e.Run(ctx, e.sessionSettings(config)); err != nil {
			e.Close()
			return nil, err
		}
		return core.NewConn(e, session), nil
	})
}

// configure states every setting that the driver would otherwise take from the machine.
func configure(config connstr.Config, host connstr.Host) (*pgconn.Config, error) {
	option := func(name, otherwise string) [2]string {
		return [2]string{name, cmp.Or(config.Options[name], otherwise)}
	}
	user := config.User
	if user == "" {
		return nil, errors.New("the connection names no user")
	}
	settings := [][2]string{
		{"host", host.Name}, {"port", strconv.Itoa(host.Port)}, {"dbname", config.Database}, {"user", user}, {"password", config.Password},
		{"connect_timeout", "0"}, {"sslmode", cmp.Or(config.TLS.Mode, "prefer")}, {"sslrootcert", config.TLS.RootCert},
		{"sslcert", config.TLS.Cert}, {"sslkey", config.TLS.Key}, {"sslcertmode", "allow"}, {"sslsni", "1"},
		{"min_protocol_version", "3.0"}, {"max_protocol_version", "3.0"},
		option("passfile", ""), option("sslpassword", ""), option("sslnegotiation", "postgres"), option("channel_binding", "prefer"),
		option("require_auth", ""), option("target_session_attrs", "any"),
	}
	if os.Getenv("PGSERVICE") != "" { // it cannot be blanked, only replaced
		file, err := os.CreateTemp("", "starflow-service-")
		if err != nil {
			return nil, err
		}
		defer os.Remove(file.Name())
		if _, err := file.WriteString("[none]\n"); errors.Join(err, file.Close()) != nil {
			return nil, fmt.Errorf("writing %s failed", file.Name())
		}
		settings = append(settings, [2]string{"service", "none"}, [2]string{"servicefile", file.Name()})
	}
	var text strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `'`, `\'`)
	for _, setting := range settings {
		fmt.Fprintf(&text, "%s='%s' ", setting[0], escape.Replace(setting[1]))
	}
	parsed, err := pgconn.ParseConfig(text.String())
	if err != nil { // its message quotes the settings, password and all
		return nil, cmp.Or(errors.Unwrap(err), errors.New("a setting of the connection is not valid"))
	}
	parsed.RuntimeParams = map[string]string{"client_encoding": "UTF8", "application_name": option("application_name", "starflow")[1]}
	if options := config.Options["options"]; options != "" {
		parsed.RuntimeParams["options"] = options
	}
	parsed.DialFunc = core.Dial
	return parsed, nil
}

func (e *engine) sessionSettings(config connstr.Config) string {
	zone := e.SQL.QuoteText(e.session.Zone.String())
	now := time.Now().In(e.session.Zone)
	if start, end := now.ZoneBounds(); start.IsZero() && end.IsZero() || e.session.Zone == time.Local {
		zone = "INTERVAL '" + now.Format("-07:00") + "' HOUR TO MINUTE"
	}
	settings := "SET standard_conforming_strings = on; SET DateStyle = ISO; SET IntervalStyle = postgres; SET extra_float_digits = 3; SET TIME ZONE " + zone
	if path := config.Options["search_path"]; path != "" {
		settings += "; SELECT pg_catalog.set_config('search_path', " + e.SQL.QuoteText(path) + ", false)"
	}
	return settings
}

// watch stops the server's work, and breaks the connection, if ctx ends before stop is called.
func (e *engine) watch(ctx context.Context) (stop func()) {
	return core.Watch(ctx, func() {
		e.cancel()
		e.pg.Conn().Close()
	})
}

func (e *engine) cancel() {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = e.pg.CancelRequest(ctx) // the server also stops once it finds the connection closed
}

// Run implements core.Store. It takes several statements too.
func (e *engine) Run(ctx context.Context, sql string) (changed int64, err error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	defer e.watch(ctx)()
	results := e.pg.Exec(context.Background(), sql)
	for results.NextResult() {
		if tag, _ := results.ResultReader().Close(); !tag.Select() { // Close below has the error
			changed += tag.RowsAffected()
		}
	}
	return changed, e.explain(ctx, results.Close(), "")
}

// Statement implements core.Source.
func (e *engine) Statement(ctx context.Context, sql string) (int64, error) {
	if core.StartsWith(e.SQL, sql, "COPY") {
		for _, token := range e.SQL.Tokens(sql) {
			if token.Is("STDIN") {
				return 0, errors.New("COPY FROM STDIN has nothing to read here: use a load node")
			}
		}
	}
	changed, err := e.Run(ctx, sql)
	if server, ok := errors.AsType[*serverError](err); ok {
		server.sql = sql
	}
	return changed, err
}

// catalog returns a small result as text.
func (e *engine) catalog(ctx context.Context, sql string, arguments ...string) ([][]string, error) {
	defer e.watch(ctx)()
	parameters := make([][]byte, len(arguments))
	for i, argument := range arguments {
		parameters[i] = []byte(argument)
	}
	result := e.pg.ExecParams(context.Background(), sql, parameters, nil, nil, nil).Read()
	rows := make([][]string, len(result.Rows))
	for i, row := range result.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], string(cell))
		}
	}
	return rows, e.explain(ctx, result.Err, "")
}

// Close implements core.Source.
func (e *engine) Close() error {
	e.abandonCopy()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = e.pg.Close(ctx) // nothing is lost with a connection that was already broken
	return nil
}
