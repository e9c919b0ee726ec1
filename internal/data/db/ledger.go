package db

import (
	"context"
	"slices"

	"github.com/starflow-etl/starflow/nodes"
)

// LedgerTable is the table, in the schema of each that a flow writes, that holds the ledger.
const LedgerTable = "starflow_ledger"

// Ledger is what nodes.Target needs of a connection. The table is as the user
// typed it, and need not exist. For "", the ledger is in the connection's own schema.
type Ledger interface {
	// Survey leaves Place empty where the engine cannot tell its servers apart.
	Survey(ctx context.Context, table string, scope []Match) (nodes.TargetInfo, error)
	Entries(ctx context.Context, table, subject string) ([]nodes.LedgerEntry, error)
	CreateLedger(ctx context.Context, table string) error
}

// Bound is the least value of a cursor that is read. With no Value, every row is.
type Bound struct {
	Value     any
	Exclusive bool
}

// RowError is a row that its table cannot take.
type RowError struct {
	// Row is its place in the record that was being written.
	Row int
	Err error
}

func (e *RowError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *RowError) Unwrap() error { return e.Err }

// CursorsOf is the query of a nodes.Target, for the rows of a table that are in a scope.
func CursorsOf(query nodes.CursorQuery, table string, scope []Match) CursorQuery {
	if query.SourceColumn != "" {
		scope = append(slices.Clip(scope), Match{Column: query.SourceColumn, Values: []string{query.Source}})
	}
	return CursorQuery{Table: table, Column: query.Column, By: query.By, Scope: scope, Ceiling: query.Ceiling}
}
