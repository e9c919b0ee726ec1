package delta

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/nodes"
)

// Tx makes one new version of a table. Nothing shows before Commit, and Abort
// must be called in the end. It is not safe for concurrent use.
type Tx struct {
	// Base is the version that it began from, or nil if there was no table.
	Base *Snapshot

	table *Table
	id    string
	// definition is the one that the new version will have.
	definition
	added   []*File
	removed map[int]bool
	// checked is the newest version that is known not to conflict.
	checked int64
	// dependent means that any change of the rows by another writer is a conflict.
	dependent bool
	// ignoresAppends excepts plain appends, which count as having come afterwards.
	ignoresAppends bool
	// rearranges means that the rows stay as they are, in other files.
	rearranges bool
	parameters map[string]any
	// recorded are its changes to the ledger. ledger is the file that other writers have named
	// since Base, written is its own, and expired the one that no reader needs after it.
	recorded                 []nodes.LedgerChange
	ledger, written, expired int64
	// mayShow means that the commit was, or may have been, written.
	mayShow bool
}

// Begin starts a transaction, and refuses a table that cannot be written to.
func (t *Table) Begin(ctx context.Context) (*Tx, error) {
	tx := &Tx{table: t, id: newUUID(), removed: map[int]bool{}, checked: -1, parameters: map[string]any{}}
	base, err := t.Snapshot(ctx)
	if errors.Is(err, ErrNoTable) {
		tx.protocol = protocol{Reader: 1, Writer: 2}
		tx.metadata = metadata{ID: newUUID(), CreatedTime: t.env.Clock().UnixMilli()}
		tx.metadata.Format.Provider = "parquet"
		return tx, t.checkVacant(ctx)
	} else if err != nil {
		return nil, err
	}
	tx.Base, tx.definition, tx.checked = base, base.definition, base.Version
	return tx, t.unwritable(base.checkWritable())
}

func (t *Table) unwritable(err error) error {
	if err != nil {
		return fmt.Errorf("the table %s cannot be written to: %w", t.Location(), err)
	}
	return nil
}

// checkVacant refuses to begin a table among other Parquet files, which vacuum would delete.
func (t *Table) checkVacant(ctx context.Context) error {
	if err := t.finishDrop(ctx); err != nil {
		return err
	}
	files, err := t.dataFiles(ctx)
	for _, file := range files {
		// Those of a writer that is at work, or was killed, are in nobody's way.
		if name := path.Base(file.Key); !strings.HasPrefix(name, "part-") || len(name) != len("part-"+newUUID()+fileSuffix) {
			if log, err := t.list(ctx); err != nil || log.newest >= 0 {
				return err
			}
			return fmt.Errorf("%s is not a Delta table, and holds other data, such as %s\nwrite the table to a folder of its own", t.Location(), file.Key)
		}
	}
	return err
}

// Define creates the table or replaces it, rows and all. A column that is not Nullable becomes NOT NULL.
func (tx *Tx) Define(schema *arrow.Schema, partitionBy []string) error {
	columns, err := fieldsOf(schema.Fields())
	if err != nil {
		return err
	}
	for i := range columns {
		columns[i].Nullable = schema.Field(i).Nullable
		for key, value := range schema.Field(i).Metadata.ToMap() {
			if strings.HasPrefix(key, declaredPrefix) {
				columns[i] = columns[i].with(key, value)
			}
		}
	}
	return tx.replace(columns, partitionBy)
}

func (tx *Tx) replace(columns []field, partitionBy []string) error {
	partitionBy, err := partitionNames(columns, partitionBy)
	if err != nil {
		return err
	}
	tx.definition, tx.dependent = tx.withColumns(columns, partitionBy), true
	if tx.Base == nil {
		return nil
	}
	return tx.Remove(tx.Base.chosen(Scan{})...)
}

// Depend says that the change was worked out from the rows of Base, so that it
// conflicts with any other change of them. Without it, Add is a plain append.
func (tx *Tx) Depend() { tx.dependent = true }

// Remove takes files, by their places in Base.Files, out of the table. It implies Depend.
func (tx *Tx) Remove(files ...int) error {
	if len(files) > 0 && !tx.rearranges {
		if err := tx.Base.checkRemovable(); err != nil {
			return tx.table.unwritable(err)
		}
	}
	tx.dependent = tx.dependent || !tx.rearranges
	for _, i := range files {
		tx.removed[i] = true
	}
	return nil
}

// view returns files as a snapshot with the columns that the new version will have.
func (tx *Tx) view(files []*File) *Snapshot {
	return &Snapshot{Version: tx.checked, Files: files, table: tx.table, definition: tx.definition}
}

// redefines reports whether the columns or the partitioning change.
func (tx *Tx) redefines() bool {
	return tx.Base == nil || !slices.Equal(tx.metadata.PartitionColumns, tx.Base.metadata.PartitionColumns) || !sameFields(tx.columns, tx.Base.columns)
}

func sameFields(a, b []field) bool {
	return slices.EqualFunc(a, b, func(a, b field) bool {
		return a.Name == b.Name && a.Nullable == b.Nullable && a.Type.kind == b.Type.kind && sameFields(a.Type.children, b.Type.children) &&
			a.id() == b.id() && a.untyped() == b.untyped() && a.text(logicalKey) == b.text(logicalKey) && maps.Equal(a.declared(), b.declared())
	})
}

func (tx *Tx) changesNothing() bool {
	return len(tx.added) == 0 && len(tx.removed) == 0 && !tx.redefines() && tx.recordsNothing()
}

// Abort deletes the files that were written, unless they were committed.
func (tx *Tx) Abort() {
	if tx == nil || tx.mayShow {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	// What is left is vacuum's to delete.
	_ = inParallel(ctx, tx.added, func(ctx context.Context, _ int, f *File) error { return tx.table.store.Delete(ctx, decoded(f.Path)) })
	tx.added = nil
	tx.table.deleteLedger(ctx, tx.written)
}
