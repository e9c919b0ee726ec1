package postgres

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Behind a pooler such as PgBouncer, each transaction may get another server
// session. So every transaction states its settings for itself, and none outlasts it.

type setting struct{ name, value string }

const searchPath = "search_path"

func baseSettings(zone *time.Location) []setting {
	name, now := zone.String(), time.Now().In(zone)
	if start, end := now.ZoneBounds(); zone != time.UTC && (start.IsZero() && end.IsZero() || zone == time.Local) {
		// POSIX counts hours westward.
		name = "<" + now.Format("-0700") + ">" + strings.NewReplacer("+", "-", "-", "+").Replace(now.Format("-07:00"))
	}
	return []setting{{"standard_conforming_strings", "on"}, {"DateStyle", "ISO"}, {"TimeZone", name}, {"IntervalStyle", "postgres"}, {"extra_float_digits", "3"}}
}

// ownSettings returns what a connection sets, and the part of its Options that only the start of a session takes.
func ownSettings(config connstr.Config) (settings []setting, startup string) {
	option := regexp.MustCompile(`(?:^|\s)(?:-c\s*|--)([\w.-]+)=((?:\\.|\S)*)`)
	escape := regexp.MustCompile(`\\(.)`)
	startup = option.ReplaceAllStringFunc(config.Options["options"], func(text string) string {
		parts := option.FindStringSubmatch(text)
		name := strings.ToLower(strings.ReplaceAll(parts[1], "-", "_"))
		if strings.HasPrefix(name, "default_transaction_") {
			return text
		}
		if name != "client_encoding" {
			settings = append(settings, setting{name, escape.ReplaceAllString(parts[2], "$1")})
		}
		return ""
	})
	if path := config.Options[searchPath]; path != "" {
		settings = append(settings, setting{searchPath, path})
	}
	return settings, strings.TrimSpace(startup)
}

// schemasOf reads a search path as the server does.
func schemasOf(path string) []string {
	schemas := regexp.MustCompile(`"(?:[^"]|"")*"|[^,\s]+`).FindAllString(path, -1)
	for i, name := range schemas {
		if len(name) > 1 && name[0] == '"' {
			schemas[i] = strings.ReplaceAll(name[1:len(name)-1], `""`, `"`)
		} else {
			schemas[i] = regexp.MustCompile(`[A-Z]+`).ReplaceAllStringFunc(name, strings.ToLower)
		}
	}
	return schemas
}

// escaped writes text that reads alike under any standard_conforming_strings.
func escaped(text string) string {
	return "E'" + strings.NewReplacer(`\`, `\\`, `'`, `''`).Replace(text) + "'"
}

// adopt writes the statements that apply the settings.
func (e *engine) adopt(own []setting) {
	e.own = own
	var statements, calls []string
	for _, s := range slices.Concat(own, baseSettings(e.session.Zone)) {
		values := []string{s.value}
		if s.name == searchPath && len(schemasOf(s.value)) > 0 {
			values = schemasOf(s.value)
			e.firstSchema = strings.TrimPrefix(values[0], "$user")
		}
		for i, value := range values {
			values[i] = escaped(value)
		}
		// SET, unlike a query, leaves the transaction free to choose its isolation and its snapshot.
		statements = append(statements, "SET LOCAL "+e.SQL.QuoteName(s.name)+" TO "+strings.Join(values, ", "))
		calls = append(calls, fmt.Sprintf("pg_catalog.set_config(%s, %s, true)", escaped(s.name), escaped(s.value)))
	}
	e.setLocal, e.setConfig = strings.Join(statements, "; "), "SELECT "+strings.Join(calls, ", ")
}

// idle reports whether no transaction is open.
func (e *engine) idle() bool { return e.pg.TxStatus() == 'I' }

// Run implements core.Store. It takes several statements too. Outside a
// transaction they make one of their own, unless they start with BEGIN.
func (e *engine) Run(ctx context.Context, sql string) (int64, error) {
	switch {
	case !e.idle():
		return e.exec(ctx, sql, nil)
	case core.StartsWith(e.SQL, sql, "BEGIN"):
		return e.exec(ctx, e.beginning(sql), e.identified)
	}
	return e.exec(ctx, e.setLocal+"; "+sql, nil)
}

// beginning adds the settings to statements that start with BEGIN, and ends them with identify.
func (e *engine) beginning(sql string) string {
	begin, rest, _ := strings.Cut(sql, ";")
	return begin + "; " + e.setLocal + "; " + rest + "\n; " + e.identify
}

// Statement implements core.Source.
func (e *engine) Statement(ctx context.Context, sql string) (changed int64, err error) {
	if core.StartsWith(e.SQL, sql, "COPY") && mentions(e.SQL.Tokens(sql), "STDIN") {
		return 0, errors.New("COPY FROM STDIN has nothing to read here: use a load node")
	}
	switch {
	case e.pooled && e.idle():
		changed, err = e.statementAlone(ctx, sql)
	case e.pooled:
		e.mayLeaveState = true
		changed, err = e.statementWithin(ctx, e.local(sql))
	case e.idle() && !e.sessionSet: // the session is this connection's own, and some statements allow no transaction
		if _, err := e.exec(ctx, strings.ReplaceAll(e.setConfig, "', true)", "', false)"), nil); err != nil {
			return 0, err
		}
		e.sessionSet = true
		fallthrough
	default:
		changed, err = e.statementWithin(ctx, sql)
	}
	if server, ok := errors.AsType[*serverError](err); ok {
		server.sql = sql
	}
	return changed, err
}

// statementWithin gives a user's statement back the time limit that Begin lifted.
func (e *engine) statementWithin(ctx context.Context, sql string) (int64, error) {
	if limit := e.liftedTimeout; limit != "" {
		e.liftedTimeout = ""
		if _, err := e.exec(ctx, "SET LOCAL statement_timeout TO "+escaped(limit), nil); err != nil {
			return 0, err
		}
	}
	if e.pooled && core.StartsWith(e.SQL, sql, "COMMIT", "END") { // of a script's own BEGIN
		return 0, e.Commit(ctx)
	}
	return e.exec(ctx, sql, nil)
}

// statementAlone runs a statement behind a pooler, in a transaction of its own if it allows one.
func (e *engine) statementAlone(ctx context.Context, sql string) (int64, error) {
	code := slices.DeleteFunc(e.SQL.Tokens(sql), sqltext.Token.Blank)
	if core.StartsWith(e.SQL, sql, "BEGIN", "START") {
		return e.exec(ctx, sql+"\n; "+e.setLocal+"; "+e.identify, e.identified)
	}
	if core.StartsWith(e.SQL, sql, "SET", "RESET", "PREPARE", "LISTEN") || mentions(code[:min(3, len(code))], "TEMP", "TEMPORARY") ||
		mentions(code, "set_config", "pg_advisory_lock", "pg_try_advisory_lock") {
		return 0, errors.New("the connection goes through a pooler, where a setting, a lock or a temporary table lasts for one transaction: " +
			"run the statements in one, or connect to the server itself")
	}
	if _, err := e.Run(ctx, "BEGIN"); err != nil {
		e.Rollback(nil)
		return 0, err
	}
	e.mayLeaveState = true
	changed, err := e.exec(ctx, sql, nil)
	if err == nil {
		return changed, e.Commit(ctx)
	}
	e.Rollback(nil)
	if refusal, ok := errors.AsType[*serverError](err); !ok || refusal.Code != "25001" && refusal.Code != "2D000" {
		return 0, err
	}
	if len(e.own) > 0 {
		return 0, fmt.Errorf("%w\nbehind a pooler, the connection's %s holds only in a transaction: "+
			"use a connection without it and write schema.table, or connect to the server itself", err, e.own[0].name)
	}
	e.backend.Store(nil) // any session of the pool may take it
	return e.exec(ctx, sql, nil)
}

func mentions(tokens []sqltext.Token, words ...string) bool {
	return slices.ContainsFunc(tokens, func(token sqltext.Token) bool { return slices.ContainsFunc(words, token.Is) })
}

// local makes what a statement sets end with its transaction.
func (e *engine) local(sql string) string {
	code := slices.DeleteFunc(e.SQL.Tokens(sql), sqltext.Token.Blank)
	switch {
	case len(code) < 2:
	case code[0].Is("SET") && code[1].Is("SESSION") && !mentions(code[2:min(3, len(code))], "AUTHORIZATION"):
		return "SET LOCAL" + sql[code[1].End():]
	case code[0].Is("SET") && !mentions(code[1:2], "LOCAL", "CONSTRAINTS", "TRANSACTION"):
		return "SET LOCAL" + sql[code[0].End():]
	case code[0].Is("RESET") && len(code) == 2 && !code[1].Is("ALL"):
		return "SET LOCAL " + code[1].Text + " TO DEFAULT"
	}
	// Whether each open parenthesis is that of set_config.
	var calls []bool
	text := []byte(sql)
	for i, token := range code {
		if token.Is("(") {
			calls = append(calls, i > 0 && code[i-1].Is("set_config"))
		} else if last := len(calls) - 1; token.Is(")") && last >= 0 {
			if calls[last] && code[i-1].Is("false") {
				copy(text[code[i-1].Offset:], "true ")
			}
			calls = calls[:last]
		}
	}
	return string(text)
}

// tidy clears what a user's statements may have left in a pooled session.
const tidy = "CLOSE ALL; UNLISTEN *; DEALLOCATE ALL; DISCARD TEMP; SELECT pg_catalog.pg_advisory_unlock_all()"

// identify asks which session of which server has the transaction.
const identify = "SELECT pg_catalog.pg_backend_pid(), extract(epoch FROM pg_catalog.pg_postmaster_start_time())"

// backend is a session of a server.
type backend struct{ pid, server string }

// identified takes the answer to identify.
func (e *engine) identified(row [][]byte) {
	if len(row) == 2 {
		e.backend.Store(&backend{pid: string(row[0]), server: string(row[1])})
	}
}

// setUp checks the settings, and finds out whether a pooler answered the login: it gives a process ID of its own.
func (e *engine) setUp(ctx context.Context) error {
	_, err := e.exec(ctx, e.setLocal+"; "+identify, e.identified)
	if _, refused := errors.AsType[*serverError](err); refused { // another kind of server may not tell, and is taken for a pooler
		e.pooled = true
		_, err = e.exec(ctx, e.setLocal, nil)
		return err
	}
	if err != nil {
		return err
	}
	e.identify = identify
	e.pooled = e.backend.Load().pid != strconv.FormatUint(uint64(e.pg.PID()), 10)
	return nil
}
