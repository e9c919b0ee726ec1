package file

import (
	"context"
	"errors"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/delta"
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

func (w *write) ReadBack(ctx context.Context, task builtin.Task, read func(array.RecordReader) error) error {
	return w.inspect(ctx, task, func(snapshot *delta.Snapshot) error {
		rows, err := snapshot.ReadScope(ctx, w.scope(task))
		if err != nil {
			return err
		}
		defer rows.Release()
		return read(rows)
	})
}
