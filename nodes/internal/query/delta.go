package query

import (
	"context"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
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

// DeltaTarget is the rows of a table that are in a scope, as a nodes.Target.
type DeltaTarget struct {
	*delta.Table
	Scope []db.Match
}

// Describe implements nodes.Target.
func (t DeltaTarget) Describe(ctx context.Context) (nodes.TargetInfo, error) {
	return t.Survey(ctx, t.Scope)
}

// Cursors implements nodes.Target.
func (t DeltaTarget) Cursors(ctx context.Context, query nodes.CursorQuery) ([]nodes.Cursor, error) {
	snapshot, err := t.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	return snapshot.Cursors(ctx, db.CursorsOf(query, "", t.Scope))
}

// CreateLedger implements nodes.Target. The first commit that has entries makes it.
func (DeltaTarget) CreateLedger(context.Context) error { return nil }

// Close implements nodes.Target.
func (DeltaTarget) Close() error { return nil }
