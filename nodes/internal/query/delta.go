package query

import (
	"time"

	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/nodes"
)

// Delta is what a node needs to read and write Delta tables.
func Delta(q *Query, task nodes.Task) delta.Env {
	run := task.Run()
	// Commits bear the real time even under --now, or vacuum would take a backfill's changes for old.
	return delta.Env{
		Engine: q.Engine, Memory: run.Memory, TempDir: run.TempDir, Node: task.ID(), Zone: run.Now.Location(), Clock: time.Now, Logger: task.Logger(),
	}
}
