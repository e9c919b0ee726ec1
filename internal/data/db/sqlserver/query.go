package sqlserver

import (
	"context"
	"errors"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Statement implements core.Source.
func (e *engine) Statement(ctx context.Context, sql string) (int64, error) {
	if e.write != nil {
		e.write.settingsChanged = true
	}
	return e.exec(ctx, sql)
}

// lastBatch runs the SET batches that come before a query, and returns that.
func (e *engine) lastBatch(ctx context.Context, query db.Query) (string, error) {
	settings, sql, err := core.SplitQuery(e.SQL, query.SQL)
	for _, setting := range settings {
		if _, err := e.exec(ctx, setting); err != nil {
			return "", err
		}
	}
	return sql, err
}

// Query implements core.Source.
func (e *engine) Query(ctx context.Context, query db.Query) (db.Rows, error) {
	sql, err := e.lastBatch(ctx, query)
	if err != nil {
		return nil, err
	}
	if e.write == nil && slices.ContainsFunc(e.SQL.Tokens(sql), mayWrite) {
		return e.undoneRows(ctx, sql)
	}
	return e.rows(ctx, sql, false)
}

func mayWrite(token sqltext.Token) bool {
	return slices.ContainsFunc([]string{"INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE", "INTO", "CREATE", "ALTER", "DROP"}, token.Is)
}

// undoneRows runs a batch in a transaction that is dropped with its session, so
// that it can fill temporary tables, again and again, but change nothing.
func (e *engine) undoneRows(ctx context.Context, sql string) (db.Rows, error) {
	if _, err := e.exec(ctx, "BEGIN TRANSACTION"); err != nil {
		return nil, err
	}
	return e.rows(ctx, sql, true)
}

func (e *engine) rows(ctx context.Context, sql string, endsSession bool) (db.Rows, error) {
	r, err := e.start(ctx, sql)
	if err != nil {
		return nil, err
	}
	r.endsSession = endsSession
	source := &rowSource{result: r}
	var fields []arrow.Field
	for i, name := range r.Columns() {
		kind := resultType(r.Rows, i)
		fields = append(fields, kind.field(columnName(name, i)))
		source.decoders = append(source.decoders, &decoder{field: fields[i], kind: kind})
	}
	schema, err := core.NewSchema(fields)
	if err != nil {
		r.ended = len(fields) == 0
		r.Close()
		return nil, err
	}
	return core.NewRows(e.session.Memory, schema, source), nil
}

type rowSource struct {
	*result
	decoders []*decoder
}

// Scan implements core.RowSource.
func (s *rowSource) Scan(columns []*records.Appender) (size int, err error) {
	switch more, err := s.next(); {
	case err != nil:
		return 0, err
	case s.ended:
		return 0, core.ErrEnd
	case !more:
		return 0, errors.New("the query gives more than one result: join them with UNION ALL, or keep only one SELECT")
	}
	for i, cell := range s.cells {
		before := columns[i].Size()
		if err := s.decoders[i].append(columns[i], cell); err != nil {
			return 0, &core.CellError{Column: i, Err: err}
		}
		size += columns[i].Size() - before
	}
	return size, nil
}

// Notices implements core.RowSource.
func (s *rowSource) Notices() []db.Notice {
	var notices []db.Notice
	for _, d := range s.decoders {
		if d.changed > 0 {
			notices = append(notices, d.notice())
		}
	}
	return notices
}
