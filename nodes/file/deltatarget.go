package file

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

// inspect calls look with the table's newest version. A table that does not exist yet is no error.
func (w *write) inspect(ctx context.Context, task builtin.Task, look func(*delta.Snapshot) error) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		table, err := w.table(ctx, q, task)
		if err != nil {
			return err
		}
		snapshot, err := table.Snapshot(ctx)
		if errors.Is(err, delta.ErrNoTable) {
			return nil
		} else if err != nil {
			return err
		}
		return look(snapshot)
	})
}

func (w *write) ReadBack(ctx context.Context, task builtin.Task, _ *db.Window, read func(array.RecordReader) error) error {
	return w.inspect(ctx, task, func(snapshot *delta.Snapshot) error {
		rows, err := snapshot.ReadScope(ctx, w.scope(task))
		if err != nil {
			return err
		}
		defer rows.Release()
		return read(rows)
	})
}

func (w *write) Matching() builtin.Matching {
	folders := strings.Split(filepath.ToSlash(string(w.Path)), "/")
	return builtin.Matching{Table: strings.Join(folders[max(0, len(folders)-2):], "/"), Keys: w.Keys, NewestBy: w.NewestBy, MaxDeleteShare: 0.5}
}

func (w *write) Rehearse(ctx context.Context, task builtin.Task, rows array.RecordReader) (ddl []string, err error) {
	for rows.Next() { // the caller counts them
	}
	ddl = []string{"created"}
	err = w.inspect(ctx, task, func(snapshot *delta.Snapshot) error {
		ddl = nil
		for _, field := range rows.Schema().Fields() {
			if engine.Index(snapshot.Schema(), field.Name) < 0 {
				ddl = append(ddl, fmt.Sprintf("added column %q %s", field.Name, records.TypeName(field)))
			}
		}
		return nil
	})
	return ddl, errors.Join(err, rows.Err())
}

func (w *write) Repair(ctx context.Context, task builtin.Task, rows array.RecordReader, reach builtin.Repair) (result db.Result, err error) {
	if reach.Window != nil && (reach.Removes || len(w.Keys) == 0) {
		return result, errors.New("rows cannot be removed from a window of a Delta table\nleave out --start and --end")
	}
	err = query.Run(ctx, task, func(q *query.Query) error {
		q.Rows = rows
		table, err := w.table(ctx, q, task)
		if err := cmp.Or(err, w.addTenant(q, task)); err != nil {
			return err
		}
		spec, err := w.spec(q, task)
		if err != nil {
			return err
		}
		spec.Watch, spec.Coverage = nil, func() db.Coverage { return reach.Coverage }
		load, err := table.Load(ctx, spec, q.Rows)
		if err != nil {
			return err
		}
		defer load.Abort()
		result = load.Result
		if spec.Mode == delta.Merge && reach.Removes {
			scope := w.scope(task)
			if reach.SourceColumn != "" {
				scope = append(scope, db.Match{Column: reach.SourceColumn, Values: reach.Coverage.Sources})
			}
			result.Deleted, err = load.RemoveMissing(ctx, scope)
		}
		if err == nil {
			_, err = load.Tx().Commit(ctx, "MERGE")
		}
		return err
	})
	return result, err
}
