package db

import (
	"context"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/nodes"
)

// Tx is one write transaction, shared by the sinks that write to one database.
// Its writers may be used at the same time, each from its own goroutine.
// Nothing shows before Commit, and no staging table outlives the connection.
type Tx interface {
	// Load starts a load. What can be refused before any row is refused here.
	Load(ctx context.Context, load Load, schema *arrow.Schema) (Writer, error)
	// Exec adds statements to be run by Prepare, at their order. The count of
	// rows changed is valid after Prepare.
	Exec(sql string, order int) (changed *int64)
	// Record adds changes to the ledger of a table, as [Ledger] names it. Prepare makes them last.
	Record(table string, changes []nodes.LedgerChange)
	// Prepare applies every finished load and every statement, by their order.
	// It does all that can fail, so that several databases can be prepared
	// before the first commits. Its error is a *StepError where one step failed.
	Prepare(ctx context.Context) error
	Commit(ctx context.Context) error
	// Abort undoes everything. It may be called at any time, also after Commit
	// and after the context of the work was cancelled.
	Abort()
}

// StepError is the failure of the load or the statements at one order.
type StepError struct {
	Order int
	Err   error
}

func (e *StepError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *StepError) Unwrap() error { return e.Err }

// Writer takes the rows of one load.
type Writer interface {
	// Write does not keep the record unless it retains it.
	Write(ctx context.Context, record arrow.Record) error
	// Finish ends the rows, and says which sources they are the whole of.
	Finish(ctx context.Context, read Coverage) error
	// Result is valid after the transaction's Prepare.
	Result() Result
}

// Coverage is the part of a fleet that a load has read.
type Coverage struct {
	// Sources are the values of Load.SourceColumn that were read to their end,
	// including those that gave no row.
	Sources []string
	// Partial means that other sources were left out, so that even Overwrite
	// and ReplaceWindow touch the rows of Sources alone. Deleting and closing
	// missing rows always do, where there is a SourceColumn.
	Partial bool
}

// Mode is how a load changes its table.
type Mode string

// The modes.
const (
	Append        Mode = "append"
	Upsert        Mode = "upsert"
	Overwrite     Mode = "overwrite"
	ReplaceWindow Mode = "replace_window"
	SCD2          Mode = "scd2"
)

// Load describes a write to one table. Column names are as the user or the
// source spelled them, and match in any letter case where that is unambiguous.
type Load struct {
	// Order is the load's place among the transaction's steps.
	Order int
	// Only promises that the transaction has no other step. Rows may then go
	// straight into the table, which is about twice as fast as staging them.
	Only bool
	// Changed says that nearly all the rows of an upsert are new or differ, so that picking those out first would not pay.
	Changed bool
	// Updatable says that later loads will update the rows, so that a table which is created leaves room for that.
	Updatable bool
	// Table is as the user typed it: name, schema.name, or with quoted parts.
	Table string
	Mode  Mode
	// Keys identify a row, and are the primary key of a table that is created.
	Keys []string
	// NewestBy picks among rows with one key: the greatest wins, then the last written.
	NewestBy string
	// Scope limits every delete, overwrite and closing, as to one tenant's rows.
	Scope        []Match
	SourceColumn string
	Window       *Window
	Missing      *Missing
	History      History
	// FailOnSchemaChange refuses new columns and wider types, which are otherwise added.
	FailOnSchemaChange bool
	// Cursor and CursorBy are the Column and the By of the CursorQuery that a new table is indexed for.
	Cursor, CursorBy string
	// Watch asks for Result.Oldest.
	Watch *Watch
	// Now stamps soft deletes and history rows.
	Now time.Time

	// NULCharacters is Fail, Strip or Replace, for a database whose text cannot hold one.
	NULCharacters Policy
	// NonFinite is Fail or Null, for NaN and infinities that the column cannot hold.
	NonFinite Policy
	// ExcessDigits is Fail or Truncate, for a fraction finer than the column.
	// Nothing is ever rounded up.
	ExcessDigits Policy
}

// Window is the half-open range of Column that ReplaceWindow replaces. A row
// outside it is an error. A zoneless column is compared with the readings of
// Start and End in the session's zone.
type Window struct {
	Column     string
	Start, End time.Time
}

// Missing says to remove the rows that the load lacks: Upsert deletes them, and
// SCD2 closes them.
type Missing struct {
	// SoftColumn, if set, is stamped instead of deleting, and cleared when the row returns.
	SoftColumn string
	// MaxShare fails the load if more than this share of one source's rows would go.
	MaxShare float64
}

// History names the columns that SCD2 keeps.
type History struct {
	ValidFrom, ValidTo, Current string
}

// Watch names the cursor column, and the column that tells its groups apart ("" for one group).
type Watch struct {
	Column, By string
}

// Result is what a load did.
type Result struct {
	Inserted, Updated, Unchanged, Deleted int64
	// Superseded counts rows that lost to another with the same key.
	Superseded int64
	// NotInserted counts the new keys of a load that has keys alone, and only finds deleted rows.
	NotInserted int64
	Created     bool
	// Changes describes each change to the table's columns, such as `added column "note" text`.
	Changes []string
	Notices []Notice
	// Oldest is, for an Upsert or SCD2 with a Watch, the least cursor value among
	// the new and changed rows of each group. Its keys are values.Text of the group.
	Oldest map[string]any
}
