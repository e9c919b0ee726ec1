package builtin

import (
	"context"
	"encoding/json"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/proof"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

// Comparable is a sink whose rows can be read back, for reconcile and for a dry run.
type Comparable interface {
	// Matching says how its rows are matched with the table's.
	Matching() Matching
	// ReadBack passes the tenant's current rows to read. It may leave out those
	// beyond a window, if one is given. It does not call read for a target that does not exist yet.
	ReadBack(ctx context.Context, task Task, window *db.Window, read func(array.RecordReader) error) error
	// Rehearse reads all the rows and writes none. It describes how the table's definition would change.
	Rehearse(ctx context.Context, task Task, rows array.RecordReader) (ddl []string, err error)
	// Repair commits the changes that make the table equal to all the rows that it should hold.
	Repair(ctx context.Context, task Task, rows array.RecordReader, reach Repair) (db.Result, error)
}

// Matching describes a [Comparable] beyond its traits.
type Matching struct {
	// Table is the target, as a user would name it.
	Table string
	// Keys identify a row, also in a sink that does not match rows by them. NewestBy picks among rows with one key.
	Keys     []string
	NewestBy string
	// MaxDeleteShare is the most of a source that it may remove.
	MaxDeleteShare float64
	Policies       proof.Policies
}

// Repair is the part of a table that is mended.
type Repair struct {
	Coverage     db.Coverage
	SourceColumn string
	Window       *db.Window
	// Removes means that the table has rows which must go.
	Removes bool
}

// Mirror is a sink that reads its own sources, and commits for each of them by itself.
type Mirror interface {
	// Target has the database that it writes to, unless that is the lake.
	Target(task Task) ([]connstr.Source, error)
	// Spread takes the place of Run on a cluster. Each call of runStore is one of RunStore on some worker.
	Spread(ctx context.Context, task Task, runStore func(ctx context.Context, store string) (json.RawMessage, error)) error
	RunStore(ctx context.Context, task Task, store string) (json.RawMessage, error)
	// Preview takes the place of Run in a dry run.
	Preview(ctx context.Context, task Task) error
	// Prove compares its tables with the sources and, if asked, mends them.
	Prove(ctx context.Context, task Task, repair bool) ([]model.Comparison, error)
	// FollowsLogs reports whether it reads its stores' change logs.
	FollowsLogs() bool
	// Forget removes all that it keeps of a source.
	Forget(ctx context.Context, task Task, source string) error
}

// UnknownStoreError is the error of Forget for a source that the mirror does not have.
type UnknownStoreError struct{ Err error }

func (e UnknownStoreError) Error() string { return e.Err.Error() }

// Concealer is a node that masks some columns. Their clear values must not be stored or shown on their way to it.
type Concealer interface {
	Conceals() (columns []string, key string)
}

// AddProof includes what a proof found in a comparison.
func AddProof(c *model.Comparison, found proof.Result) {
	c.SourceRows += found.SourceRows
	c.TargetRows += found.TargetRows
	c.Missing += found.Missing
	c.Extra += found.Extra
	c.Changed += found.Changed
	c.Newer += found.Newer
	for _, row := range found.Rows[:min(len(found.Rows), proof.MaxNamed-len(c.DifferentRows))] {
		c.DifferentRows = append(c.DifferentRows, model.DifferentRow{Source: row.Source, Key: row.Key, Kind: string(row.Kind), Columns: row.Columns})
	}
}
