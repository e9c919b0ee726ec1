// Package postgres reads and writes PostgreSQL, in its binary forms.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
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
	pg           *pgconn.PgConn
	driverConfig *pgconn.Config
	config       connstr.Config
	host         connstr.Host
	session      db.Session
	link         *core.Link

	// own are the connection's settings. With Starflow's, setLocal and setConfig apply them for one transaction.
	own                 []setting
	setLocal, setConfig string
	// firstSchema is where the connection's own search path puts new tables, or "".
	firstSchema string
	// pooled is set behind a pooler, mayLeaveState once a user's statement has run
	// in a transaction there, and sessionSet once a session of our own has the settings.
	pooled, mayLeaveState, sessionSet bool
	// liftedTimeout is the statement_timeout that Begin turned off, or "".
	liftedTimeout string
	// identify is the statement of that name, or "" if the server refuses it.
	identify string
	// backend is the session of the last transaction, or nil if that is unknown.
	backend atomic.Pointer[backend]

	// charset is nil while clientEncoding is UTF8.
	clientEncoding string
	charset        *core.Charset

	types map[typeRef]*pgType
	// probed is the last query whose arrays were examined, and irregular the result.
	probed    string
	irregular []string
	// parsed is the query that the server has just described, and so can run without being sent it again.
	parsed string

	temporaries int
	copying     *copyIn
	buffer      []byte
}

// Connect opens a connection. No PG* variable and no file in the home folder has a say in it.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	session = core.Defaults(session)
	return core.EachHost(ctx, config, func(ctx context.Context, host connstr.Host) (db.Conn, error) {
		e := &engine{config: config, host: host, session: session, types: map[typeRef]*pgType{}}
		e.SQL = sqltext.Dialect{Engine: sqltext.Postgres}
		e.link = core.NewLink(config, session, e)
		if err := e.logIn(ctx); err != nil {
			return nil, err
		}
		if err := cmp.Or(e.followEncoding(), e.setUp(ctx)); err != nil {
			e.Close()
			return nil, err
		}
		return core.NewConn(e, session), nil
	})
}

func (e *engine) logIn(ctx context.Context) (err error) {
	e.driverConfig, err = configure(e.config, e.host)
	if err != nil {
		return err
	}
	own, startup := ownSettings(e.config)
	e.adopt(own)
	parameters := map[string]string{"client_encoding": "UTF8", "application_name": cmp.Or(e.config.Options["application_name"], "starflow")}
	for _, s := range baseSettings(e.session.Zone)[:3] { // PgBouncer keeps these for each client, so they hold outside a transaction too
		parameters[s.name] = s.value
	}
	if startup != "" {
		parameters["options"] = startup
	}
	e.driverConfig.RuntimeParams = parameters
	e.driverConfig.DialFunc = dialer(e.link, e.host)
	e.pg, err = pgconn.ConnectConfig(ctx, e.driverConfig)
	if err == nil && e.config.Options["encoding"] != "" && e.pg.ParameterStatus("server_encoding") == sqlASCII {
		e.Close()
		parameters["client_encoding"] = sqlASCII
		e.pg, err = pgconn.ConnectConfig(ctx, e.driverConfig)
	}
	if err != nil {
		return cmp.Or(core.DialError(err, e.config.TLS), connectError(err))
	}
	return nil
}

// dialer ignores the address that the driver asks for. To cancel a query that is the socket's own, which a tunnel has not.
func dialer(link *core.Link, host connstr.Host) pgconn.DialFunc {
	network, address := pgconn.NetworkAddress(host.Name, uint16(host.Port))
	return func(ctx context.Context, _, _ string) (net.Conn, error) { return link.Dial(ctx, network, address) }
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
	parsed.LookupFunc = func(_ context.Context, name string) ([]string, error) { return []string{name}, nil } // only a bastion may know it
	if config.TLS.Legacy {
		for _, attempt := range append(parsed.Fallbacks, &pgconn.FallbackConfig{TLSConfig: parsed.TLSConfig}) {
			if attempt.TLSConfig != nil {
				core.AllowLegacy(attempt.TLSConfig)
			}
		}
	}
	return parsed, nil
}

// watch stops the server's work, and breaks the connection, if ctx ends before stop is called.
func (e *engine) watch(ctx context.Context) (stop func()) {
	return e.link.Watch(ctx, func() {
		e.cancel()
		e.pg.Conn().Close()
	})
}

func (e *engine) cancel() {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = e.pg.CancelRequest(ctx) // the server also stops once it finds the connection closed
}

// exec sends statements as they are, and counts the rows changed. It gives last, if set, the last row of their results.
func (e *engine) exec(ctx context.Context, sql string, last func(row [][]byte)) (changed int64, err error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	sql, err = e.encoded(sql)
	if err != nil {
		return 0, err
	}
	defer e.watch(ctx)()
	e.parsed = ""
	var row [][]byte
	results := e.pg.Exec(context.Background(), sql)
	for results.NextResult() {
		if last != nil {
			if rows := results.ResultReader().Read().Rows; len(rows) > 0 {
				row = rows[len(rows)-1]
			}
		}
		if tag, _ := results.ResultReader().Close(); !tag.Select() { // Close below has the error
			changed += tag.RowsAffected()
		}
	}
	if err := results.Close(); err != nil {
		return changed, e.explain(ctx, err, "")
	}
	if row != nil {
		last(row)
	}
	return changed, e.followEncoding()
}

// catalog returns a small result as text.
func (e *engine) catalog(ctx context.Context, sql string, arguments ...string) ([][]string, error) {
	var texts [][]byte
	for _, text := range append([]string{e.setConfig, sql}, arguments...) {
		encoded, err := e.encoded(text)
		if err != nil {
			return nil, err
		}
		texts = append(texts, []byte(encoded))
	}
	var batch pgconn.Batch // it is one transaction
	if e.idle() {
		batch.ExecParams(string(texts[0]), nil, nil, nil, nil)
	}
	batch.ExecParams(string(texts[1]), texts[2:], nil, nil, nil)
	defer e.watch(ctx)()
	e.parsed = ""
	results, err := e.pg.ExecBatch(context.Background(), &batch).ReadAll()
	if err != nil {
		return nil, e.explain(ctx, err, "")
	}
	result := results[len(results)-1]
	rows := make([][]string, len(result.Rows))
	for i, row := range result.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], e.charset.Show(string(cell)))
		}
	}
	return rows, nil
}

// Close implements core.Source.
func (e *engine) Close() error {
	e.abandonCopy()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = e.pg.Close(ctx) // nothing is lost with a connection that was already broken
	return nil
}
