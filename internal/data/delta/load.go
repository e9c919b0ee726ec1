package delta

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/nodes"
)

// Mode is how a load changes its table.
type Mode string

// The modes.
const (
	Append    Mode = "append"
	Overwrite Mode = "overwrite"
	Merge     Mode = "merge"
)

// Spec describes a load.
type Spec struct {
	Mode Mode
	// Keys identify a row in a merge. Of rows with one key, the one with the
	// greatest NewestBy wins, and then the last.
	Keys     []string
	NewestBy string
	// PartitionBy may be left out for a table that exists.
	PartitionBy []string
	// FixedColumns refuses new columns and other types.
	FixedColumns bool
	// Scope limits an overwrite, as to one tenant's rows.
	Scope []db.Match
	// Coverage, if set, is asked once the rows have ended. Where it is partial, an
	// overwrite replaces only the rows whose SourceColumn names a source that was read.
	Coverage     func() db.Coverage
	SourceColumn string
	// Watch asks a merge for Result.Oldest.
	Watch *db.Watch
}

// Load is a write that does not show before Commit. Abort must be called in the end.
type Load struct {
	// Result is valid after Commit.
	Result db.Result

	table *Table
	spec  Spec
	given []field
	tx    *Tx
	// replay returns a query of the rows that the load was given.
	replay   func(context.Context) (string, error)
	scratch  []string
	recorded []nodes.LedgerChange
}

// Load writes all the rows.
func (t *Table) Load(ctx context.Context, spec Spec, rows array.RecordReader) (_ *Load, err error) {
	l := &Load{table: t, spec: spec}
	defer func() {
		if err != nil {
			l.Abort()
		}
	}()
	if l.given, err = fieldsOf(rows.Schema().Fields()); err != nil {
		return nil, err
	}
	if err := l.checkKeys(); err != nil {
		return nil, err
	}
	if err := l.attempt(ctx, rows); err != nil {
		return nil, err
	}
	if spec.Mode == Overwrite && spec.Coverage != nil && spec.Coverage().Partial {
		l.spec.Scope = append(slices.Clone(spec.Scope), db.Match{Column: spec.SourceColumn, Values: spec.Coverage().Sources})
		if err := l.checkScope(ctx); err != nil {
			return nil, err
		}
		return l, l.again(ctx)
	}
	return l, nil
}

// attempt works out the load's transaction from the table's newest version.
func (l *Load) attempt(ctx context.Context, rows array.RecordReader) (err error) {
	if l.tx, err = l.table.Begin(ctx); err != nil {
		return err
	}
	tx := l.tx
	tx.Record(l.recorded)
	l.Result = db.Result{Created: tx.Base == nil}
	tx.parameters["mode"] = strings.ToUpper(string(l.spec.Mode[:1])) + string(l.spec.Mode[1:])
	replaces := l.spec.Mode == Overwrite && l.spec.Scope == nil
	// stale lists the files that must be written anew, as a column's type has changed.
	var stale []int
	if tx.Base == nil || replaces && !l.spec.FixedColumns {
		err = l.define()
	} else {
		var spooled *engine.Relation
		if spooled, stale, err = l.evolve(ctx, rows); spooled != nil {
			defer spooled.Release()
			rows = spooled
		}
	}
	if err != nil {
		return err
	} else if l.spec.Mode == Merge {
		return l.merge(ctx, rows, stale)
	}
	if err := l.add(ctx, rows); err != nil || tx.Base == nil {
		return err
	}
	tx.ignoresAppends = l.spec.Mode == Overwrite
	switch {
	case replaces:
		tx.Depend()
		l.Result.Deleted, _ = tx.Base.Rows()
		return tx.Remove(tx.Base.chosen(Scan{})...)
	case l.spec.Mode == Overwrite:
		return l.removeScope(ctx, stale)
	case len(stale) == 0: // a blind append, with which no other writer's rows conflict
		return nil
	}
	return tx.rewrite(ctx, stale, "true")
}

// define gives the table the columns of the rows.
func (l *Load) define() error {
	partitionBy := l.spec.PartitionBy
	if partitionBy == nil {
		partitionBy = slices.DeleteFunc(slices.Clone(l.tx.metadata.PartitionColumns), func(name string) bool { return find(l.given, name) < 0 })
		partitionBy = partitionBy[:min(len(partitionBy), len(l.given)-1)] // a file needs a column
	}
	if err := l.tx.replace(carriedOver(l.tx.columns, l.given), partitionBy); err != nil {
		return err
	}
	if l.tx.Base != nil && l.tx.redefines() {
		l.Result.Changes = []string{"took the columns and the partitioning of the new rows"}
	}
	return nil
}

// evolve adds the new columns, and widens a type only where a value needs it. If
// it had to read the rows to tell, it returns them anew.
func (l *Load) evolve(ctx context.Context, rows array.RecordReader) (again *engine.Relation, stale []int, err error) {
	tx := l.tx
	partitionBy := tx.metadata.PartitionColumns
	if l.spec.PartitionBy != nil && !slices.EqualFunc(l.spec.PartitionBy, partitionBy, strings.EqualFold) {
		return nil, nil, fmt.Errorf("the table %s is partitioned by [%s], and partition_by is [%s]\nleave partition_by out, or overwrite the table to change it",
			l.table.Location(), strings.Join(partitionBy, ", "), strings.Join(l.spec.PartitionBy, ", "))
	}
	e := &evolution{}
	columns := e.fields(tx.columns, l.given, "")
	if e.narrow != nil && !l.spec.FixedColumns {
		kept, err := l.spoolRows(ctx, rows, l.given)
		if err != nil {
			return nil, nil, err
		}
		widen, err := kept.misfits(ctx, columns, e.narrow)
		if err != nil {
			return nil, nil, err
		}
		e = &evolution{widen: widen}
		columns = e.fields(tx.columns, l.given, "")
		if again, err = kept.env.query(ctx, kept.named(l.given)); err != nil {
			return nil, nil, err
		}
	}
	if e.changes != nil && l.spec.FixedColumns {
		return nil, nil, fmt.Errorf("schema_change is fail, and the write would have %s\nleave the column out, or set schema_change: evolve", e.changes[0])
	}
	tx.definition, l.Result.Changes = tx.withColumns(columns, partitionBy), e.changes
	if e.retypes {
		tx.Depend()
		stale = tx.Base.chosen(Scan{})
	}
	return again, stale, nil
}

// add writes the rows as they are, so that they can be read back from their files.
func (l *Load) add(ctx context.Context, rows array.RecordReader) (err error) {
	l.Result.Inserted, err = l.tx.Add(ctx, rows)
	written := l.tx.view(slices.Clone(l.tx.added))
	l.replay = func(ctx context.Context) (string, error) {
		sql, err := written.SQL(ctx, Scan{})
		return fmt.Sprintf("SELECT %s FROM (%s)", join(l.inTable(written.columns), ", ", func(f field) string { return engine.Name(f.Name) }), sql), err
	}
	return err
}

// inTable returns the table's columns that the rows have.
func (l *Load) inTable(columns []field) []field {
	return slices.DeleteFunc(slices.Clone(columns), func(f field) bool { return find(l.given, f.Name) < 0 })
}

// again gives up the transaction, and makes another with the same rows.
func (l *Load) again(ctx context.Context) error {
	defer discard(l.tx, l.scratch)
	l.scratch = nil
	sql, err := l.replay(ctx)
	if err != nil {
		return err
	}
	rows, err := l.table.env.query(ctx, sql)
	if err != nil {
		return err
	}
	defer rows.Release()
	return l.attempt(ctx, rows)
}

// Record is as [Tx.Record].
func (l *Load) Record(changes []nodes.LedgerChange) {
	l.recorded = changes
	l.tx.Record(changes)
}

// Prepare settles the conflicts that there are so far.
func (l *Load) Prepare(ctx context.Context) error {
	return untilSettled(ctx, l.again, func() error {
		if l.tx.changesNothing() {
			return nil
		}
		if err := l.tx.catchUp(ctx); err != nil || len(l.recorded) == 0 {
			return err
		}
		_, _, err := l.tx.nextLedger(ctx)
		return err
	})
}

// Commit makes the new version, unless nothing has changed, and returns the newest.
func (l *Load) Commit(ctx context.Context) (version int64, err error) {
	operation := map[Mode]string{Append: "WRITE", Overwrite: "WRITE", Merge: "MERGE"}[l.spec.Mode]
	err = untilSettled(ctx, l.again, func() (err error) {
		version, err = l.tx.Commit(ctx, operation)
		return err
	})
	return version, err
}

// untilSettled tries a step, and starts again while it meets a conflict. Each
// conflict is another writer's success, so the writers together always get on.
func untilSettled(ctx context.Context, again func(context.Context) error, step func() error) error {
	const attempts = 200
	for attempt := 1; ; attempt++ {
		if err := step(); !errors.Is(err, ErrConflict) || attempt == attempts {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(rand.N(time.Duration(min(attempt, 50)) * 20 * time.Millisecond)):
		}
		if err := again(ctx); err != nil {
			return err
		}
	}
}

// Abort removes what was not committed.
func (l *Load) Abort() { discard(l.tx, l.scratch) }

func discard(tx *Tx, scratch []string) {
	tx.Abort()
	for _, path := range scratch {
		_ = os.Remove(path)
	}
}
