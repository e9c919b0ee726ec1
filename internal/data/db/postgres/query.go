package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// result is a query that has been described.
type result struct {
	sql    string
	types  []*pgType
	schema *arrow.Schema
	// nests means that the query can stand inside another statement.
	nests bool
}

func (e *engine) plan(ctx context.Context, first, sql string) (*result, error) {
	names, types, err := e.describe(ctx, first, sql)
	if err != nil {
		return nil, err
	}
	r := &result{sql: sql, types: types, nests: core.StartsWith(e.SQL, sql, "SELECT", "WITH", "VALUES", "TABLE", "(")}
	if err := e.findIrregularArrays(ctx, r); err != nil {
		return nil, err
	}
	fields := make([]arrow.Field, len(types))
	for i, t := range r.types {
		fields[i] = t.field
		fields[i].Name = names[i]
	}
	r.schema, err = core.NewSchema(fields)
	return r, err
}

// findIrregularArrays makes text of the array columns that a list cannot hold:
// those with a value of several dimensions, or one that does not start at 1.
// The type does not tell, so the server has to look through the result.
func (e *engine) findIrregularArrays(ctx context.Context, r *result) error {
	var places []int
	var aliases, tests []string
	for i, t := range r.types {
		aliases = append(aliases, fmt.Sprint("c", i))
		if t.wire == wireArray {
			places = append(places, i)
			tests = append(tests, fmt.Sprintf("bool_or(array_ndims(c%d) > 1 OR array_lower(c%[1]d, 1) <> 1)", i))
		}
	}
	if len(places) > 0 && r.nests {
		probe := fmt.Sprintf("SELECT %s FROM (%s\n) AS q(%s)", strings.Join(tests, ", "), r.sql, strings.Join(aliases, ", "))
		if e.probed != probe {
			rows, err := e.catalog(ctx, probe)
			if err != nil {
				return err
			}
			e.probed, e.irregular = probe, rows[0]
		}
	}
	for n, i := range places {
		if !r.nests || e.irregular[n] == "t" {
			r.types[i] = r.types[i].opaque()
		}
	}
	return nil
}

// open starts a read-only transaction, which also keeps the tables as they are described.
func (e *engine) open(ctx context.Context, query db.Query) (*result, error) {
	settings, sql, err := core.SplitQuery(e.SQL, query.SQL)
	if err != nil {
		return nil, err
	}
	e.mayLeaveState = e.pooled && strings.Contains(strings.ToLower(sql), "advisory_lock")
	return e.begin(ctx, beginReading, settings, sql)
}

const beginReading = "BEGIN READ ONLY"

// frugalPlans is for Starflow's own queries, and gives no row. A union over many small tables looks
// costly to the planner, which would then compile it and start workers, at several times the cost of the work.
const frugalPlans = `SELECT 1 WHERE concat(
  CASE WHEN current_setting('jit', true) = 'on' THEN set_config('jit', 'off', true) END,
  CASE WHEN current_setting('parallel_setup_cost', true) = '1000' THEN set_config('parallel_setup_cost', '20000', true) END) IS NULL`

func (e *engine) begin(ctx context.Context, begin string, settings []string, sql string) (r *result, err error) {
	first := strings.Join(append([]string{begin}, settings...), "\n;")
	if len(settings) == 0 && e.idle() {
		r, err = e.plan(ctx, e.beginning(first), sql)
	} else if _, err = e.Run(ctx, first); err == nil { // they may change the encoding in which the query is sent
		r, err = e.plan(ctx, "", sql)
	}
	if err != nil {
		e.Rollback(nil)
	}
	return r, err
}

// Describe implements core.Source.
func (e *engine) Describe(ctx context.Context, query db.Query) (*arrow.Schema, error) {
	r, err := e.open(ctx, query)
	if err != nil {
		return nil, err
	}
	e.Rollback(nil)
	return r.schema, nil
}

// Query implements core.Source.
func (e *engine) Query(ctx context.Context, query db.Query) (db.Rows, error) {
	r, err := e.open(ctx, query)
	if err != nil {
		return nil, err
	}
	return e.start(ctx, r, true), nil
}

// Select implements core.Store.
func (e *engine) Select(ctx context.Context, sql string) (db.Rows, error) {
	if e.idle() {
		r, err := e.begin(ctx, beginReading+"; "+frugalPlans, nil, sql)
		if err != nil {
			return nil, err
		}
		return e.start(ctx, r, true), nil
	}
	r, err := e.plan(ctx, "", sql)
	if err != nil {
		return nil, err
	}
	return e.start(ctx, r, false), nil
}

// start sends the query. Its opaque columns come as text, and the others in binary.
func (e *engine) start(ctx context.Context, r *result, ownTransaction bool) db.Rows {
	e.probed = ""
	source := &rowSource{engine: e, ctx: ctx, types: r.types, ownTransaction: ownTransaction, stop: e.watch(ctx)}
	source.decoder.charset = e.charset
	formats := make([]int16, len(r.types))
	for i, t := range r.types {
		if t.wire != wireOpaque {
			formats[i] = pgproto3.BinaryFormat
		}
	}
	var messages []pgproto3.FrontendMessage
	if e.parsed != r.sql {
		sql, _ := e.encoded(r.sql) // describe has done so
		messages = append(messages, &pgproto3.Parse{Query: sql})
	}
	messages = append(messages, &pgproto3.Bind{ResultFormatCodes: formats}, &pgproto3.Execute{}, &pgproto3.Sync{})
	if ownTransaction {
		messages = append(messages, &pgproto3.Query{String: e.rollback()})
	}
	e.parsed = ""
	e.request(messages...)
	return core.NewRows(e.session.Memory, r.schema, source)
}

type rowSource struct {
	*engine
	ctx            context.Context
	stop           func()
	types          []*pgType
	ownTransaction bool
	decoder        decoder
	// complete is set when the server has confirmed the last row, and idle when it has no more to say.
	complete, idle bool
}

var errMalformed = errors.New("the server sent a malformed value")

func (s *rowSource) Scan(columns []*records.Appender) (int, error) {
	var failure error
	for {
		message, err := s.receive()
		if err != nil {
			return 0, s.explain(s.ctx, err, "")
		}
		switch message := message.(type) {
		case *pgproto3.DataRow:
			return s.decoder.row(s.types, message.Values, columns)
		case *pgproto3.CommandComplete:
			s.complete = true
		case *pgproto3.ErrorResponse:
			failure = pgconn.ErrorResponseToPgError(message)
		case *pgproto3.ReadyForQuery:
			if failure == nil && s.pg.ParameterStatus("client_encoding") != s.clientEncoding {
				return 0, errors.New("the query changed client_encoding while it ran: " + encodingHint)
			}
			if failure == nil && s.complete {
				return 0, core.ErrEnd
			}
			return 0, s.explain(s.ctx, cmp.Or(failure, errMalformed), "")
		}
	}
}

func (s *rowSource) receive() (pgproto3.BackendMessage, error) {
	message, err := s.pg.ReceiveMessage(context.Background())
	if _, ready := message.(*pgproto3.ReadyForQuery); ready || err != nil {
		s.idle = true
	}
	return message, err
}

func (s *rowSource) Notices() []db.Notice { return nil }

func (s *rowSource) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	defer s.stop()
	defer s.watch(ctx)()
	if !s.idle {
		s.cancel()
		for !s.idle {
			_, _ = s.receive() // the rest of the result is not wanted
		}
	}
	if !s.ownTransaction {
		return
	}
	if s.answer(func(pgproto3.BackendMessage) {}) != nil || s.followEncoding() != nil { // a cancel may have hit the ROLLBACK
		s.Rollback(nil)
	}
	s.mayLeaveState = false
}
