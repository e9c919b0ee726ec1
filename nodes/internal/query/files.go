package query

import (
	"context"

	"github.com/starflow-etl/starflow/internal/builtin"
	"github.com/starflow-etl/starflow/internal/formats"
	"github.com/starflow-etl/starflow/internal/store"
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
