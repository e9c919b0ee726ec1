package mysql

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// enter makes the session ready for a user's query, until leave is called.
func (e *engine) enter(ctx context.Context, query db.Query) (sql string, zoneExact bool, err error) {
	settings, sql, err := core.SplitQuery(e.SQL, query.SQL)
	if err != nil {
		return "", false, err
	}
	for _, setting := range settings {
		for _, token := range e.SQL.Tokens(setting) {
			if word := strings.ToLower(token.Text); token.Kind == sqltext.Word && (strings.Contains(word, "time_zone") || word == "names" || strings.Contains(word, "character")) {
				return "", false, errors.New("a query may not set the time zone or the character set, by which its values are read: set the flow's timezone instead")
			}
		}
	}
	if zoneExact, err = e.enterZone(ctx, query.SQL); err != nil {
		return "", false, err
	}
	if err := e.applySettings(ctx, settings); err != nil {
		e.leave()
		return "", false, err
	}
	return sql, zoneExact, nil
}

// applySettings runs a query's own SET statements, and leaves the session read-only whatever they say.
func (e *engine) applySettings(ctx context.Context, settings []string) error {
	for _, statement := range settings {
		e.access = unknownAccess
		if _, err := e.exec(ctx, statement); err != nil {
			return err
		}
	}
	return e.setAccess(ctx, readOnly)
}

// access says whether the session may write. It is left as it is between two queries, which saves round trips.
type access string

const (
	// loginAccess is the server's own choice.
	loginAccess   access = ""
	unknownAccess access = "unknown"
	readOnly      access = "READ ONLY"
	readWrite     access = "READ WRITE"
)

func (e *engine) setAccess(ctx context.Context, wanted access) error {
	if e.access == wanted || e.access == loginAccess && wanted == readWrite {
		return nil
	}
	_, err := e.exec(ctx, "SET SESSION TRANSACTION "+string(wanted))
	if err == nil {
		e.access = wanted
	}
	return err
}

func (e *engine) leave() {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if e.setZone(ctx, e.home) != nil {
		e.socket.Close()
	}
}

// Describe implements core.Source.
func (e *engine) Describe(ctx context.Context, query db.Query) (*arrow.Schema, error) {
	sql, _, err := e.enter(ctx, query)
	if err != nil {
		return nil, err
	}
	defer e.leave()
	source, err := e.describe(ctx, sql, query.ZeroDates)
	if err != nil {
		return nil, err
	}
	return core.NewSchema(source.fields)
}

// describe runs a query for no rows, since the driver does not tell the columns of a prepared one.
func (e *engine) describe(ctx context.Context, sql string, zeroDates db.Policy) (*rowSource, error) {
	if _, err := e.exec(ctx, "SET sql_select_limit = 0"); err != nil {
		return nil, err
	}
	source, err := e.start(ctx, sql, zeroDates)
	if err == nil {
		_, _ = source.next() // it finds the end, unless the query has a LIMIT of its own
		source.Close()
	}
	_, resetErr := e.exec(ctx, "SET sql_select_limit = "+noLimit)
	if resetErr != nil {
		e.socket.Close() // or the next query would seem empty
	}
	return source, cmp.Or(err, resetErr)
}

// Query implements core.Source.
func (e *engine) Query(ctx context.Context, query db.Query) (db.Rows, error) {
	sql, zoneExact, err := e.enter(ctx, query)
	if err != nil {
		return nil, err
	}
	source, err := e.startExactly(ctx, sql, query.ZeroDates)
	if err != nil {
		e.leave()
		return nil, err
	}
	source.after, source.fromUser = e.leave, true
	if !zoneExact && slices.ContainsFunc(source.readers, func(r reader) bool { return r.instant }) {
		source.Close()
		return nil, fmt.Errorf("the query reads a TIMESTAMP and has dates on both sides of a clock change in %s, a zone that the server does not know: "+
			"fill its time zone tables (mysql_tzinfo_to_sql), or use timezone: UTC", e.session.Zone)
	}
	return source.rows()
}

// startExactly tells apart the two hours that a TIMESTAMP shows alike in a named
// zone. MariaDB can add each one's Unix time to the query. MySQL would compute
// that from the ambiguous reading, so it is given a fixed offset where one will do.
func (e *engine) startExactly(ctx context.Context, sql string, zeroDates db.Policy) (*rowSource, error) {
	if e.zone != e.session.Zone || !core.StartsWith(e.SQL, sql, "SELECT", "WITH", "(") {
		return e.start(ctx, sql, zeroDates)
	}
	plain, err := e.describe(ctx, sql, zeroDates)
	if err != nil {
		return nil, err
	}
	if _, err := core.NewSchema(plain.fields); err != nil {
		return nil, err
	}
	extras, count := "", len(plain.fields)
	for i, field := range plain.fields {
		if plain.readers[i].instant {
			extras += ", UNIX_TIMESTAMP(q." + e.SQL.QuoteName(field.Name) + ")"
			plain.readers[i].unixTime, count = count, count+1
		}
	}
	if offset, exact := e.offsetOf(sql); extras != "" && !e.mariaDB && exact {
		if err := e.setZone(ctx, offset); err != nil {
			return nil, err
		}
	}
	if extras == "" || !e.mariaDB {
		return e.start(ctx, sql, zeroDates)
	}
	if e.needsLimit(sql) {
		sql += "\nLIMIT " + noLimit
	}
	source, err := e.start(ctx, "SELECT q.*"+extras+" FROM ("+sql+"\n) AS q", zeroDates)
	if err == nil {
		source.fields, source.readers = plain.fields, plain.readers
	}
	return source, err
}

// needsLimit reports whether a query has an ORDER BY that the server would drop inside another.
func (e *engine) needsLimit(sql string) (needs bool) {
	depth := 0
	for _, token := range e.SQL.Tokens(sql) {
		switch {
		case token.Is("("):
			depth++
		case token.Is(")"):
			depth--
		case depth == 0 && (token.Is("ORDER") || token.Is("LIMIT") || token.Is("FETCH")):
			needs = token.Is("ORDER")
		}
	}
	return needs
}

// Select implements core.Store.
func (e *engine) Select(ctx context.Context, sql string) (db.Rows, error) {
	source, err := e.start(ctx, sql, db.Null)
	if err != nil {
		return nil, err
	}
	return source.rows()
}

// start runs a query as a prepared statement. Only that protocol sends every digit of a FLOAT.
func (e *engine) start(ctx context.Context, sql string, zeroDates db.Policy) (*rowSource, error) {
	s := &rowSource{engine: e, ctx: ctx, stop: e.watch(ctx), zeroDates: zeroDates, after: func() {}, split: splitRow}
	sent, err := s.execute(sql)
	if err != nil {
		s.stop()
		return nil, err
	}
	for i, name := range s.result.Columns() {
		charset := e.charsets[sent[i].collation]
		t := columnType(s.result, i, sent[i], charset.width)
		field := t.field()
		r := reader{verbatim: arrow.IsBinaryLike(field.Type.ID()) && !records.IsNumber(field), bits: t.name == "bit", instant: records.IsInstant(field)}
		if r.verbatim && field.Type.ID() == arrow.STRING {
			r.charset = charset.Charset
		}
		if records.IsCalendar(field) && zeroDates == db.Text {
			field = arrow.Field{Type: arrow.BinaryTypes.String}
		}
		field.Name = name
		s.fields, s.readers, s.wires = append(s.fields, field), append(s.readers, r), append(s.wires, t.wire())
	}
	s.cells = make([][]byte, len(s.fields))
	s.ended = len(s.fields) == 0
	return s, nil
}

// startNumbers is start for a query that gives only whole numbers. As text they are exact, which spares the round trip that prepares it.
func (e *engine) startNumbers(ctx context.Context, sql string) (s *rowSource, err error) {
	s = &rowSource{engine: e, ctx: ctx, stop: e.watch(ctx), after: func() {}, split: splitNumbers}
	s.result, err = e.conn.QueryContext(context.Background(), sql, nil)
	if err != nil {
		s.stop()
		return nil, e.explain(ctx, err)
	}
	for i, name := range s.result.Columns() {
		field := columnType(s.result, i, e.tap.columns[i], 1).field()
		field.Name = name
		s.fields = append(s.fields, field)
	}
	count := len(s.fields)
	s.readers, s.wires, s.cells = make([]reader, count), make([]wire, count), make([][]byte, count)
	return s, nil
}

// execute returns the definitions of the result's columns, whose character sets are then known.
func (s *rowSource) execute(sql string) (sent []definition, err error) {
	for _, converting := range []bool{false, true} {
		if err := s.setConverting(s.ctx, converting); err != nil {
			return nil, err
		}
		s.statement, err = s.conn.Prepare(sql)
		if err != nil {
			return nil, s.explain(s.ctx, err)
		}
		sent = s.tap.columns
		readable, err := s.learnCharsets(s.ctx, sent)
		if err == nil && (readable || converting) {
			break
		}
		s.statement.Close()
		if err != nil {
			return nil, err
		}
	}
	s.result, err = s.statement.(driver.StmtQueryContext).QueryContext(context.Background(), nil)
	if err != nil {
		s.statement.Close()
		return nil, s.explain(s.ctx, err)
	}
	if s.tap.columns != nil { // MariaDB does not repeat them
		sent = s.tap.columns
	}
	if len(sent) != len(s.result.Columns()) || slices.ContainsFunc(sent, func(d definition) bool { return s.charsets[d.collation].Charset == nil }) {
		s.socket.Close()
		return nil, db.Transient(errors.New("the columns of the query changed while it was started"))
	}
	return sent, nil
}
