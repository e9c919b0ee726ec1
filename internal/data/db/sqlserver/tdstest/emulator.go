package tdstest

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/sqlc-dev/teesql/parser"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

//go:embed emulator.sql
var emulatorSetup string

// Emulated starts a server with an empty database that really runs statements.
// Each batch must pass a T-SQL parser, and is then translated for PostgreSQL (see
// package testdb). It knows the T-SQL that Starflow writes, and CREATE TABLE,
// INSERT and SELECT where the two languages agree; statements need semicolons.
// Collations, code page 1252, identity columns, application locks and XACT_ABORT
// are imitated. Row locks, trailing spaces and the seventh digit of a second are not.
func Emulated(t testing.TB) *Server {
	t.Helper()
	address := testdb.Postgres(t)
	pool := testdb.Open(t, address)
	if _, err := pool.Exec(emulatorSetup); err != nil {
		t.Fatal(err)
	}
	return Start(t, Options{Open: func() (Session, *Error) {
		conn, err := pgconn.Connect(context.Background(), address+"?search_path=dbo,tsql&timezone=UTC&datestyle=ISO&jit=off&synchronous_commit=off")
		if err != nil {
			return nil, &Error{50000, err.Error()}
		}
		return &emulator{pg: conn, pool: pool}, nil
	}})
}

type emulator struct {
	pg *pgconn.PgConn
	// pool works outside the session's transaction.
	pool *sql.DB

	// depth is @@TRANCOUNT, and changed @@ROWCOUNT.
	depth       int
	changed     int64
	columnsOnly bool
	// identityInsert is the table whose IDENTITY_INSERT is on, and bulkTable that of the last INSERT BULK.
	identityInsert, bulkTable string
}

func (e *emulator) Close() { e.pg.Close(context.Background()) }

func (e *emulator) Batch(ctx context.Context, sql string) (results []Result) {
	statements := splitBatch(sql)
	if err := checkSyntax(ctx, sql, len(statements)); err != nil {
		return []Result{{Err: &Error{102, "Incorrect syntax: " + err.Error()}}}
	}
	if batch := describedBatch(sql); batch != "" {
		e.columnsOnly = true
		defer func() { e.columnsOnly = false }()
		return []Result{description(e.Batch(ctx, batch))}
	}
	for _, s := range statements {
		result, err := e.statement(ctx, s)
		if err != nil {
			return append(results, e.abort(err))
		}
		results = append(results, result)
	}
	return results
}

// checkSyntax also counts the statements, since the parser may take stray words for another.
func checkSyntax(ctx context.Context, sql string, statements int) error {
	if strings.HasPrefix(sql, "INSERT BULK") { // the driver's own, whose time columns the parser does not know
		return nil
	}
	script, err := parser.Parse(ctx, strings.NewReader(sql))
	if err == nil && statements > 0 && (len(script.Batches) != 1 || len(script.Batches[0].Statements) != statements) {
		return fmt.Errorf("this is not %d statements: %s", statements, sql)
	}
	return err
}

// abort ends the batch and the transaction, as SET XACT_ABORT ON does.
func (e *emulator) abort(err error) Result {
	reported, ok := errors.AsType[*Error](err)
	if !ok {
		reported = &Error{50000, err.Error()}
	}
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		number, known := map[string]int32{"42P01": 208, "42703": 207, "23502": 515, "23505": 2627, "23503": 547, "23514": 547, "22001": 8152, "40P01": 1205}[cause.Code]
		if reported.Message = cause.Message; known {
			reported.Number = number
		}
	}
	_, _ = e.run(context.Background(), "ROLLBACK")
	e.depth = 0
	return Result{Err: reported, RolledBack: true}
}

func (e *emulator) run(ctx context.Context, sql string) (*pgconn.Result, error) {
	finished := make(chan struct{})
	defer close(finished)
	defer context.AfterFunc(ctx, func() {
		for { // a cancel that comes ahead of its statement is lost
			select {
			case <-finished:
				return
			case <-time.After(20 * time.Millisecond):
				_ = e.pg.CancelRequest(context.Background())
			}
		}
	})()
	reader := e.pg.ExecParams(context.WithoutCancel(ctx), sql, nil, nil, nil, nil)
	fields := append([]pgconn.FieldDescription(nil), reader.FieldDescriptions()...)
	result := reader.Read()
	result.FieldDescriptions = fields
	return result, result.Err
}

func (e *emulator) statement(ctx context.Context, s statement) (Result, error) {
	switch {
	case s.starts("SET", "FMTONLY"): // the driver's bulk copy uses it
		e.columnsOnly = s[2].Is("ON")
	case s.starts("SET", "IDENTITY_INSERT"):
		if e.identityInsert = ""; s[len(s)-1].Is("ON") {
			e.identityInsert = e.translate(s[2 : len(s)-1])
		}
	case s.starts("SET"), s.starts("USE"), s.starts("DECLARE"):
	case s.starts("BEGIN"), s.starts("COMMIT"), s.starts("ROLLBACK"):
		return e.transact(ctx, s)
	case s.starts("INSERT", "BULK"):
		e.bulkTable = e.translate(s[2:s.index("(")])
	case s.starts("EXEC", "@status"):
		_, err := e.run(ctx, "SELECT pg_advisory_xact_lock(hashtext("+e.translate(s[s.index("@Resource")+2:][:1])+"))")
		return Result{}, err
	default:
		return e.execute(ctx, s)
	}
	e.changed = 0
	return Result{}, nil
}

func (e *emulator) transact(ctx context.Context, s statement) (Result, error) {
	before := e.depth
	switch {
	case s.starts("BEGIN"):
		e.depth++
	case before == 0:
		return Result{}, &Error{3902, "The request has no corresponding BEGIN TRANSACTION."}
	case s.starts("COMMIT"):
		e.depth--
	default:
		e.depth = 0
	}
	if before > 0 && e.depth > 0 {
		return Result{}, nil
	}
	_, err := e.run(ctx, s[0].Text)
	return Result{RolledBack: e.depth == 0}, err
}

func (e *emulator) execute(ctx context.Context, s statement) (Result, error) {
	if err := e.createTypes(ctx, s); err != nil {
		return Result{}, err
	}
	sql := e.rewrite(s)
	if at := s.index("COLUMN"); at < len(s) && s[at-1].Is("ALTER") {
		allowed, err := e.run(ctx, fmt.Sprintf("SELECT tsql.may_alter(%s, %s, %s), tsql.has_ticks(%[1]s, %[2]s)",
			postgres.QuoteText(e.translate(s[2:at-1])), postgres.QuoteText(s[at+1].Name()), postgres.QuoteText(s[at+2].Text)))
		if err != nil || string(allowed.Rows[0][0]) != "t" {
			return Result{}, cmp.Or[error](err, &Error{5074, "An object is dependent on column '" + s[at+1].Name() + "'."})
		}
		if string(allowed.Rows[0][1]) == "t" {
			sql = strings.Replace(sql, ", ALTER ", " USING tsql.exact_tick("+postgres.QuoteName(s[at+1].Name())+"), ALTER ", 1)
		}
	}
	if e.columnsOnly {
		if !s.starts("SELECT") && !s.starts("WITH") {
			return Result{}, nil
		}
		sql = "SELECT * FROM (" + sql + ") AS described LIMIT 0"
	}
	answer, err := e.run(ctx, sql)
	if err != nil {
		return Result{}, err
	}
	if e.changed = answer.CommandTag.RowsAffected(); len(answer.FieldDescriptions) == 0 {
		return Result{Changed: e.changed}, nil
	}
	return e.resultOf(ctx, answer)
}

// createTypes makes the domains that stand for a statement's types, outside its transaction.
func (e *emulator) createTypes(ctx context.Context, s statement) error {
	for _, t := range s.declaredTypes() {
		if _, err := e.pool.ExecContext(ctx, "CALL tsql.ensure_type($1, $2)", t.declaration(), t.postgres()); err != nil {
			return err
		}
	}
	return nil
}

func (e *emulator) resultOf(ctx context.Context, answer *pgconn.Result) (Result, error) {
	var asked []string
	for _, field := range answer.FieldDescriptions {
		asked = append(asked, fmt.Sprintf("tsql.result_type(%d, %d, %d, %d)", field.TableOID, field.TableAttributeNumber, field.DataTypeOID, field.TypeModifier))
	}
	types, err := e.run(ctx, "SELECT "+strings.Join(asked, ", "))
	if err != nil {
		return Result{}, err
	}
	result := Result{Rows: make([][]any, len(answer.Rows))}
	for i, field := range answer.FieldDescriptions {
		column := Column{strings.TrimPrefix(field.Name, "?column?"), string(types.Rows[0][i])}
		scale, kind := 0, parseType(column.Type)
		for n, row := range answer.Rows {
			_, fraction, _ := strings.Cut(string(row[i]), ".")
			scale = max(scale, len(fraction))
			result.Rows[n] = append(result.Rows[n], cellOf(kind, row[i]))
		}
		if column.Type == "decimal" { // PostgreSQL declares no scale for an expression
			column.Type = "decimal(38," + strconv.Itoa(scale) + ")"
		}
		result.Columns = append(result.Columns, column)
	}
	return result, nil
}

func cellOf(kind wireType, text []byte) any {
	switch {
	case text == nil:
		return nil
	case kind.isBinary():
		return must(hex.DecodeString(string(text[len(`\x`):])))
	case kind.code == dateTimeOffsetType:
		return string(text) + ":00"
	case kind.code == bitType:
		return strings.NewReplacer("t", "1", "f", "0").Replace(string(text))
	case kind.code == variantType:
		return Variant{"nvarchar(4000)", string(text)}
	}
	return strings.ReplaceAll(string(text), storedNUL, "\x00")
}

// storedNUL stands for the NUL character, which PostgreSQL's text cannot hold.
const storedNUL = "\U0010FFFD"

func (e *emulator) Bulk(ctx context.Context, columns []Column, rows [][]any) Result {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = postgres.QuoteName(column.Name)
	}
	var data strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			switch cell := cell.(type) {
			case []byte:
				cells[i] = fmt.Sprintf(`\x%x`, cell)
			case string:
				cells[i] = `"` + strings.ReplaceAll(strings.ReplaceAll(cell, "\x00", storedNUL), `"`, `""`) + `"`
			}
		}
		data.WriteString(strings.Join(cells, ",") + "\n")
	}
	sql := "COPY " + e.bulkTable + " (" + strings.Join(names, ", ") + ") FROM STDIN (FORMAT csv)"
	tag, err := e.pg.CopyFrom(context.WithoutCancel(ctx), strings.NewReader(data.String()), sql)
	if err != nil {
		return e.abort(err)
	}
	return Result{Changed: tag.RowsAffected()}
}
