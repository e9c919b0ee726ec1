package database

import (
	"context"
	"errors"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// transaction is the one that a group's sinks share on one database.
type transaction struct {
	conn db.Conn
	tx   db.Tx

	mu    sync.Mutex
	steps map[int]step
}

// step is one sink's part in a transaction.
type step struct {
	// table is "" for statements.
	node, table string
	// committed reports what the step did.
	committed func()
}

// identity is the key by which sinks join a transaction.
type identity string

func join(ctx context.Context, task builtin.Task, database connstr.Source) (*transaction, error) {
	joined, err := task.Join(identity(database.Config.Identity()), func() (nodes.Transaction, error) { return begin(ctx, task, database) })
	if err != nil {
		return nil, err
	}
	return joined.(*transaction), nil
}

func begin(ctx context.Context, task builtin.Task, database connstr.Source) (*transaction, error) {
	conn, err := connect(ctx, task, database, true)
	if err != nil {
		return nil, err
	}
	tx, err := conn.Begin(ctx)
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return &transaction{conn: conn, tx: tx, steps: map[int]step{}}, nil
}

func (t *transaction) add(task builtin.Task, table string, committed func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps[task.Order()] = step{task.ID(), table, committed}
}

func (t *transaction) Record(sink string, changes []nodes.LedgerChange) {
	for _, step := range t.steps {
		if step.node == sink {
			t.tx.Record(step.table, changes)
		}
	}
}

func (t *transaction) Prepare(ctx context.Context) error {
	err := t.tx.Prepare(ctx)
	if failed, ok := errors.AsType[*db.StepError](err); ok {
		return &diag.NodeError{Node: t.steps[failed.Order].node, Err: err}
	}
	return err
}

func (t *transaction) Commit(ctx context.Context) error {
	if err := t.tx.Commit(ctx); err != nil {
		return err
	}
	for _, step := range t.steps {
		step.committed()
	}
	return nil
}

func (t *transaction) Abort() {
	t.tx.Abort()
	_ = t.conn.Close()
}
