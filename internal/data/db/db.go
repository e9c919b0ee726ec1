// Package db is the contract between the nodes and the databases, with the
// logic that all engines share. Each engine is a package below it.
package db

import (
	"context"
	"errors"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/nodes"
)

// Session is how a connection is set up.
type Session struct {
	// Zone is the flow's time zone. The server reads a literal with no offset
	// in it; the values that it sends are exact whatever the zone.
	Zone   *time.Location
	Memory memory.Allocator
	// Create allows a missing SQLite file to be made. A source never sets it.
	Create bool
	// StallTimeout is how long a link may be silent while its server is not at work. Zero means a minute.
	StallTimeout time.Duration
	// Bandwidth is the most bytes a second to take from the server. Zero means any number.
	Bandwidth int64
}

// Conn is one connection, for one goroutine at a time. Cancelling a context
// also stops the work on the server.
type Conn interface {
	// Dialect is how this session reads SQL.
	Dialect() sqltext.Dialect
	// Describe returns the schema that Query would give, reading no more than it must.
	Describe(ctx context.Context, query Query) (*arrow.Schema, error)
	// Query streams a result. The connection is busy until the rows are released.
	Query(ctx context.Context, query Query) (Rows, error)
	// Exec runs one or more statements outside a transaction, and counts the rows changed.
	Exec(ctx context.Context, sql string) (int64, error)
	// Resolve finds a table by the name that a user typed, and returns it quoted
	// for a query. Its error wraps ErrNoTable where there is none.
	Resolve(ctx context.Context, table string) (string, error)
	// Cursors reads how far a table has been loaded. Its error wraps ErrNoTable
	// where the table is missing.
	Cursors(ctx context.Context, query CursorQuery) ([]Cursor, error)
	// Since returns the query for the rows of a table from a bound on, with those whose column is NULL if nulls is set.
	Since(ctx context.Context, table, column string, from Bound, nulls bool) (string, error)
	Ledger
	// Begin starts the connection's one write transaction.
	Begin(ctx context.Context) (Tx, error)
	Close() error
}

// ErrNoTable means that a table does not exist.
var ErrNoTable = errors.New("no such table")

// Query is a statement that gives rows, and the policies for reading them.
type Query struct {
	SQL string
	// ZeroDates is what becomes of a date that is on no calendar, such as
	// MySQL's 0000-00-00: Fail (the default), Null, or Text for the whole column.
	ZeroDates Policy
	// Integers promises that every value is a whole number or NULL, which an engine may read more cheaply.
	Integers bool
}

// Rows is a query's result. Err is nil only if every row arrived.
type Rows interface {
	array.RecordReader
	// Notices is complete once Next has returned false.
	Notices() []Notice
}

// Policy says what becomes of a value that does not fit. "" means Fail.
type Policy string

// The policies. Each field that takes one lists those that it allows.
const (
	Fail     Policy = "fail"
	Null     Policy = "null"
	Text     Policy = "text"
	Strip    Policy = "strip"
	Replace  Policy = "replace"
	Truncate Policy = "truncate"
)

// Notice counts the values of one column that a policy changed.
type Notice struct {
	Column string
	// What completes "12 values …", as in "were zero dates and became NULL".
	What  string
	Count int64
}

// Match selects the rows whose Column holds one of Values.
type Match struct {
	Column string
	Values []string
}

// CursorQuery asks for the greatest value of a column.
type CursorQuery struct {
	Table, Column string
	// By gives one cursor for each value of this column; "" gives one in all.
	By    string
	Scope []Match
	// Ceiling is the latest date or timestamp that may be a cursor. A zoneless
	// column is compared with its reading in the session's zone.
	Ceiling time.Time
}

// Cursor is the answer for one group of rows.
type Cursor = nodes.Cursor

// Transient marks err as one that a later attempt may not meet: a refused or
// lost connection, a deadlock, a server that is starting or full.
func Transient(err error) error { return transientError{err} }

// IsTransient reports whether err was marked by [Transient].
func IsTransient(err error) bool { return errors.As(err, new(transientError)) }

type transientError struct{ error }

func (e transientError) Unwrap() error { return e.error }
