// Package script is the contract between a dialect of lake scripts and the runner
// of their statements. Every query and expression in it is trusted DuckDB SQL.
package script

import (
	"errors"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// Script is a script that has been parsed whole.
type Script interface {
	Run(Runner) error
	// Query returns the script's SELECT, and false if it is anything but one SELECT.
	Query() (Plan, bool)
}

// Runner carries out statements.
type Runner interface {
	// Run plans a statement and carries it out. If another writer gets in
	// between, it does both again.
	Run(line int, plan Plan) error
	Warn(line int, message string)
}

// Plan turns a statement into DuckDB's SQL, over the tables as they are now.
type Plan func(Catalog) (Statement, error)

// Catalog holds the tables of one statement, each at one version.
type Catalog interface {
	Engine() *engine.Engine
	Table(Name) (Table, error)
	// Target is Table for the one that the statement changes. Its relation has
	// columns beyond the schema, which tell the runner where each row is.
	Target(Name) (Table, error)
	// Columns are those of the table that the statement adds to, without reading it.
	Columns(Name) (*arrow.Schema, error)
	// Listing returns a SELECT of table_schema, table_name and table_type, for a
	// dataset or, given "", for all.
	Listing(dataset string) (string, error)
}

// Name names a table. One with no dataset is temporary, or at the top of the lake.
type Name struct{ Dataset, Table string }

func (n Name) String() string {
	if n.Dataset == "" {
		return n.Table
	}
	return n.Dataset + "." + n.Table
}

// Table is a table as SQL can read it.
type Table struct {
	// Relation is what to write after FROM.
	Relation string
	Schema   *arrow.Schema
	// Inferred means that the types are those found in plain files.
	Inferred bool
}

// Error is a fault at a line of the script, counted from 1.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Fail abandons a parser's or a translator's work, up to its deferred [Recover].
func Fail(line int, format string, args ...any) {
	panic(&Error{line, fmt.Errorf(format, args...)})
}

// Must is Fail for an error that may be nil, or have a line already.
func Must(line int, err error) {
	if placed, ok := errors.AsType[*Error](err); ok {
		panic(placed)
	} else if err != nil {
		panic(&Error{line, err})
	}
}

// Recover turns a [Fail] into an error.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}
