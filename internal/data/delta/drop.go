package delta

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// dropOperation is that of a commit after which a table counts as gone. It is the
// last of the table's files to be deleted, so a drop that is cut short is still whole.
const dropOperation = "STARFLOW DROP"

// Drop deletes the table and its history. Its error wraps [ErrNoTable] if there is none.
func (t *Table) Drop(ctx context.Context) error {
	base, err := t.Snapshot(ctx)
	if err != nil {
		return err
	} else if err := base.protocol.checkWritable(); err != nil {
		return t.unwritable(err)
	}
	tx := &Tx{Base: base, table: t, id: newUUID(), definition: base.definition, checked: base.Version, parameters: map[string]any{}}
	if _, err := tx.commit(ctx, dropOperation); err != nil {
		return err
	}
	return t.finishDrop(ctx)
}

func (t *Table) dropped(ctx context.Context, log *listing) bool {
	if log.newest < 0 {
		return false
	}
	actions, _, err := t.readCommit(ctx, log.newest)
	return err == nil && infoOf(actions).Operation == dropOperation
}

// finishDrop deletes what is left of a table that has been dropped.
func (t *Table) finishDrop(ctx context.Context) error {
	log, err := t.list(ctx)
	if err != nil || !t.dropped(ctx, log) {
		return err
	}
	data, err := t.dataFiles(ctx)
	if err != nil {
		return err
	}
	ledgers, err := t.store.List(ctx, ledgerFolder)
	if err != nil {
		return err
	}
	history, err := t.store.List(ctx, logFolder)
	// Someone else may have finished the drop since, and begun a new table.
	if err != nil || !t.dropped(ctx, log) {
		return err
	}
	last := log.commits[log.newest]
	if err := t.delete(ctx, slices.DeleteFunc(slices.Concat(data, ledgers, history), func(o store.Object) bool { return o.Key == last.Key })); err != nil {
		return err
	}
	return t.delete(ctx, []store.Object{last})
}

// delete removes files, and the local folders that are then empty.
func (t *Table) delete(ctx context.Context, files []store.Object) error {
	err := inParallel(ctx, files, func(ctx context.Context, _ int, file store.Object) error { return t.store.Delete(ctx, file.Key) })
	if store.IsURL(t.Location()) {
		return err
	}
	for _, file := range files {
		for folder := file.Key; folder != "."; {
			if folder = path.Dir(folder); os.Remove(t.store.Location(folder)) != nil {
				break
			}
		}
	}
	return err
}

// dataFiles lists the Parquet files and deletion vectors in the table's folder,
// whether or not the log has them. It leaves out what is hidden, and other tables.
func (t *Table) dataFiles(ctx context.Context) ([]store.Object, error) {
	files, err := t.store.List(ctx, "")
	tables := map[string]bool{}
	for _, file := range files {
		if folder, _, ok := strings.Cut(file.Key, "/"+logFolder+"/"); ok {
			tables[folder] = true
		}
	}
	return slices.DeleteFunc(files, func(file store.Object) bool {
		for key := file.Key; key != "."; key = path.Dir(key) {
			if name := path.Base(key); tables[key] || name[0] == '.' || name[0] == '_' && !strings.Contains(name, "=") {
				return true
			}
		}
		name := path.Base(file.Key)
		return !strings.HasSuffix(name, ".parquet") && (!strings.HasPrefix(name, "deletion_vector_") || !strings.HasSuffix(name, ".bin"))
	}), err
}
