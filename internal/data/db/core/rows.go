package core

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// A record ends at whichever comes first.
const (
	batchRows  = 8192
	batchBytes = 4 << 20
)

// RowSource is a running query.
type RowSource interface {
	// Scan appends one row, and returns about how many bytes it had. It returns
	// [ErrEnd] once the server has confirmed that there are no more.
	Scan(columns []*records.Appender) (size int, err error)
	Notices() []db.Notice
	// Close stops the query if it still runs, and frees the connection. It is called once.
	Close()
}

// ErrEnd is the good end of a [RowSource]. It is not io.EOF, which a broken connection gives too.
var ErrEnd = errors.New("end of rows")

// CellError is a value that a [RowSource] cannot deliver. The rows add its place.
type CellError struct {
	Column int
	// Err says what is wrong, as in "the value … is …".
	Err error
}

func (e *CellError) Error() string { return e.Err.Error() }

// NewSchema returns the schema of a result, unless two of its columns have one name.
func NewSchema(fields []arrow.Field) (*arrow.Schema, error) {
	if len(fields) == 0 {
		return nil, ErrNoRows
	}
	seen := make(map[string]int, len(fields))
	for i, field := range fields {
		if first, ok := seen[field.Name]; ok {
			return nil, fmt.Errorf("columns %d and %d of the result are both named %q: give one another name with AS", first+1, i+1, field.Name)
		}
		seen[field.Name] = i
		fields[i].Nullable = true
	}
	return arrow.NewSchema(fields, nil), nil
}

// ErrNoRows is the error for a query that is some other kind of statement.
var ErrNoRows = errors.New("the statement gives no rows: a query must be a SELECT or the like, and an execute node runs the others")

// SplitQuery separates a query from the SET statements that may come before it.
func SplitQuery(dialect sqltext.Dialect, sql string) (settings []string, query string, err error) {
	statements := dialect.Statements(sql)
	if len(statements) == 0 {
		return nil, "", errors.New("the query is empty")
	}
	last := len(statements) - 1
	for _, statement := range statements[:last] {
		if !StartsWith(dialect, statement, "SET") {
			return nil, "", fmt.Errorf("the query has %d statements, and only SET may come before the one that gives rows: "+
				"join results with UNION ALL, and run other statements in an execute node", len(statements))
		}
	}
	return statements[:last], statements[last], nil
}

// StartsWith reports whether a statement starts with one of the keywords or symbols.
func StartsWith(dialect sqltext.Dialect, statement string, words ...string) bool {
	token, found := dialect.First(statement)
	return found && isAny(token, words...)
}

func isAny(token sqltext.Token, words ...string) bool {
	for _, word := range words {
		if token.Is(word) {
			return true
		}
	}
	return false
}

type rows struct {
	references atomic.Int64
	memory     memory.Allocator
	schema     *arrow.Schema
	source     RowSource
	columns    []*records.Appender
	record     arrow.Record
	count      int64
	closed     bool
	err        error
}

// NewRows gathers the rows of a source into records.
func NewRows(mem memory.Allocator, schema *arrow.Schema, source RowSource) db.Rows {
	r := &rows{memory: mem, schema: schema, source: source, columns: mapEach(schema.Fields(), records.NewAppender)}
	r.references.Store(1)
	return r
}

func (r *rows) Schema() *arrow.Schema { return r.schema }
func (r *rows) Record() arrow.Record  { return r.record }
func (r *rows) Err() error            { return r.err }
func (r *rows) Notices() []db.Notice  { return r.source.Notices() }
func (r *rows) Retain()               { r.references.Add(1) }

func (r *rows) Release() {
	if r.references.Add(-1) == 0 {
		r.dropRecord()
		r.close()
	}
}

func (r *rows) dropRecord() {
	if r.record != nil {
		r.record.Release()
		r.record = nil
	}
}

func (r *rows) close() {
	if !r.closed {
		r.closed = true
		r.source.Close()
	}
}

func (r *rows) Next() bool {
	r.dropRecord()
	var count int64
	for total := 0; !r.closed && count < batchRows && total < batchBytes; count++ {
		size, err := r.source.Scan(r.columns)
		if err == nil && size > records.MaxValueBytes {
			err = r.checkSizes()
		}
		if err != nil {
			r.close()
			if cell, ok := errors.AsType[*CellError](err); ok {
				err = fmt.Errorf("column %q, row %d: %w", r.schema.Field(cell.Column).Name, r.count+count+1, cell.Err)
			}
			if !errors.Is(err, ErrEnd) {
				r.err = err
				return false
			}
			break
		}
		total += size
	}
	if count == 0 {
		return false
	}
	r.count += count
	columns := mapEach(r.columns, func(column *records.Appender) arrow.Array { return column.Take(r.memory) })
	defer releaseAll(columns)
	r.record = array.NewRecord(r.schema, columns, count)
	return true
}

// checkSizes finds a value that is too large. Those before it in its batch are small beside the limit.
func (r *rows) checkSizes() error {
	for i, column := range r.columns {
		if column.Size() > records.MaxValueBytes+batchBytes {
			return &CellError{Column: i, Err: fmt.Errorf("the value is larger than %d MiB\nleave the column out, or cut it in the query", records.MaxValueBytes>>20)}
		}
	}
	return nil
}

func releaseAll(columns []arrow.Array) {
	for _, column := range columns {
		if column != nil {
			column.Release()
		}
	}
}

// build makes a record of the columns that next returns. It may change fields until it has returned the last.
func build(fields []arrow.Field, rows int64, next func(i int) (arrow.Array, error)) (arrow.Record, error) {
	columns := make([]arrow.Array, len(fields))
	defer releaseAll(columns)
	for i := range columns {
		var err error
		if columns[i], err = next(i); err != nil {
			return nil, err
		}
		fields[i].Type = columns[i].DataType()
	}
	return array.NewRecord(arrow.NewSchema(fields, nil), columns, rows), nil
}
