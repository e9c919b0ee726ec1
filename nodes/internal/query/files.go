package query

import (
	"context"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// Files is what a node needs to read and write files.
func Files(q *Query, task nodes.Task) formats.Env {
	run := task.Run()
	return formats.Env{
		Engine: q.Engine, Memory: run.Memory, Logger: task.Logger(), Node: task.ID(), Zone: run.Now.Location(), TempDir: run.TempDir,
		Stores: func(ctx context.Context, location string) (store.Store, error) {
			return builtin.Of(task).Store(ctx, nodes.Path(location))
		},
	}
}

// Types reads the types that a node declares for the columns of files.
func (q *Query) Types(declared nodes.Map[string]) (fields []arrow.Field, err error) {
	for _, column := range declared {
		kind, err := q.Engine.ParseType(q.ctx, column.Value)
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", column.Key, err)
		}
		field := kind.Field(column.Key)
		if field.Type.ID() == arrow.MAP {
			return nil, fmt.Errorf("column %q cannot be read as %s\nread it as json, and cast it", column.Key, column.Value)
		}
		fields = append(fields, field)
	}
	return fields, nil
}
