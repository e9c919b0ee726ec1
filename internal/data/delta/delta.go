// Package delta reads and writes Delta Lake tables, as the Delta Transaction Log
// Protocol defines them. The log is read and written here; DuckDB reads and
// writes the Parquet files.
//
// A [Snapshot] is one version of a [Table], and a [Tx] makes the next. A [Load]
// is a whole append, overwrite or merge, which starts again by itself when
// another writer gets in its way.
package delta

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/data/store"
)

var (
	// ErrNoTable means that a folder holds no table.
	ErrNoTable = errors.New("there is no Delta table")
	// ErrConflict means that another writer changed what a transaction relied on.
	// The same work may succeed in a new transaction.
	ErrConflict = errors.New("another writer changed the table")
)

// Env is what tables need of a run.
type Env struct {
	Engine *engine.Engine
	Memory memory.Allocator
	// TempDir takes scratch files, and is the caller's to remove.
	TempDir string
	// Node is blamed for a failure within a query that several nodes share.
	Node string
	// Zone is that of zoneless values beside instants.
	Zone *time.Location
	// PartitionZone, if set, is that of partition values which are instants and give none.
	PartitionZone *time.Location
	// Clock stamps commits. It must tell the real time, since vacuum goes by it.
	Clock  func() time.Time
	Logger *slog.Logger
}

// Table is a folder that holds a table, or will. It is safe for concurrent use.
type Table struct {
	env   Env
	store store.Store
	// copies holds a localFile for the key of each data file that has been read.
	copies sync.Map
}

// Open returns the table in a store's folder, without reading anything.
func Open(env Env, folder store.Store) *Table { return &Table{env: env, store: folder} }

// Location is the table's path or URL.
func (t *Table) Location() string { return t.store.Location("") }

func (t *Table) missing() error { return fmt.Errorf("%w at %s", ErrNoTable, t.Location()) }

// scratch returns an unused path for a file or a folder.
func (env Env) scratch() string { return filepath.Join(env.TempDir, "delta-"+rand.Text()) }

func (env Env) query(ctx context.Context, sql string, inputs ...engine.Input) (*engine.Relation, error) {
	return env.Engine.Select(ctx, engine.Step{Node: env.Node, Trusted: true, SQL: sql}, inputs...)
}

// each runs a query, and visits its rows as values (see package values).
func (env Env) each(ctx context.Context, sql string, visit func(row []any) error, inputs ...engine.Input) error {
	rows, err := env.query(ctx, sql, inputs...)
	if err != nil {
		return err
	}
	defer rows.Release()
	fields := rows.Schema().Fields()
	for rows.Next() {
		for i := range int(rows.Record().NumRows()) {
			row := make([]any, len(fields))
			for j, column := range rows.Record().Columns() {
				row[j] = records.Cell(fields[j], column, i)
			}
			if err := visit(row); err != nil {
				return err
			}
		}
	}
	return rows.Err()
}

// one runs a query that gives one row.
func (env Env) one(ctx context.Context, sql string) (only []any, err error) {
	err = env.each(ctx, sql, func(row []any) error { only = row; return nil })
	return only, err
}

// integers runs a query that gives one BIGINT column. The result is never nil.
func (env Env) integers(ctx context.Context, sql string, inputs ...engine.Input) ([]int, error) {
	found := []int{}
	err := env.each(ctx, sql, func(row []any) error { found = append(found, int(row[0].(int64))); return nil }, inputs...)
	return found, err
}

// copy writes a query's rows as Parquet.
func (env Env) copy(ctx context.Context, sql, path, options string, inputs ...engine.Input) error {
	rows, err := env.query(ctx, sql, inputs...)
	if err != nil {
		return err
	}
	defer rows.Release()
	return rows.Copy(path, "FORMAT parquet"+options)
}
