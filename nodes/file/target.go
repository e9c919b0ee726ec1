package file

import (
	"context"
	"encoding/json"

	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func (w *write) Address(nodes.Task) (string, error) { return string(w.Path), nil }

func (w *write) Open(ctx context.Context, task nodes.Task) (target nodes.Target, err error) {
	if w.format() != formats.Delta {
		return plainFiles{w, builtin.Of(task)}, nil
	}
	err = query.Run(ctx, task, func(q *query.Query) error {
		table, err := w.table(ctx, q, task)
		target = query.DeltaTarget{Table: table, Scope: w.scope(task)}
		return err
	})
	return target, err
}

// plainFiles is a nodes.Target that shows only whether it is there.
type plainFiles struct {
	node *write
	task builtin.Task
}

func (p plainFiles) Describe(ctx context.Context) (nodes.TargetInfo, error) {
	if p.node.namesFiles() {
		return nodes.TargetInfo{}, nil
	}
	files, err := p.task.Store(ctx, p.node.Path)
	if err != nil {
		return nodes.TargetInfo{}, err
	}
	if _, err := files.Stat(ctx, ""); err == nil {
		return nodes.TargetInfo{}, nil
	}
	children, err := files.Children(ctx, "")
	return nodes.TargetInfo{Empty: err == nil && len(children) == 0}, nil // a login that may only write is shown nothing
}

func (plainFiles) Cursors(context.Context, nodes.CursorQuery) ([]nodes.Cursor, error) {
	return nil, nil
}
func (plainFiles) Entries(context.Context, string) ([]nodes.LedgerEntry, error) { return nil, nil }
func (plainFiles) CreateLedger(context.Context) error                           { return nodes.ErrNoLedger }
func (plainFiles) Close() error                                                 { return nil }

func (w *writes) Evidence() string {
	var signs []formats.Sign
	for _, pending := range w.pending {
		signs = append(signs, pending.Signs()...)
	}
	text, _ := json.Marshal(signs) // of texts and numbers, so it cannot fail
	return string(text)
}

func (w *write) Committed(ctx context.Context, task builtin.Task, evidence string) (bool, error) {
	var signs []formats.Sign
	if err := json.Unmarshal([]byte(evidence), &signs); err != nil {
		return false, err
	}
	return formats.Arrived(ctx, signs, func(ctx context.Context, location string) (store.Store, error) {
		return task.Store(ctx, nodes.Path(location))
	})
}
