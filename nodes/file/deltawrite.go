package file

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

// deltaFields mean what they do on a load.
type deltaFields struct {
	NewestBy     string `field:"newest_by" doc:"For merge: of rows with one key, the one with the greatest value here wins. By default it is the cursor, or else the last row read."`
	TenantColumn string `field:"tenant_column" doc:"Delta: a column to add, which holds the tenant. It scopes keys, cursors and overwrites, so that tenants can share the table."`
	SchemaChange string `field:"schema_change" options:"evolve|fail" doc:"Delta: whether new columns are added to the table and types widened, as they are by default."`
	Consumed     bool   `field:"consumed" doc:"Delta: another program removes the rows that it has used, so rows that are gone are not loaded again."`
}

func refuseDeltaFields(report nodes.Report) {
	for _, field := range []string{"newest_by", "tenant_column", "schema_change", "consumed"} {
		if report.Has(field) && report.Known("format") {
			report.Errorf(field, "%s is only for format: delta", field)
		}
	}
}

func (w *write) checkDelta(report nodes.Report) {
	switch merges := delta.Mode(w.Mode) == delta.Merge; {
	case !report.Known("mode"):
	case merges && len(w.Keys) == 0 && report.Known("keys"):
		report.Errorf("mode", "mode: merge needs keys\nlist the columns that identify a row, as in keys: [store, id]")
	case !merges && report.Has("keys"):
		report.Errorf("keys", "keys are only for mode: merge, and the mode is %s", w.Mode)
	case !merges && report.Has("newest_by"):
		report.Errorf("newest_by", "newest_by is only for mode: merge, and the mode is %s", w.Mode)
	}
}

// scope is the rows of the table that are this tenant's.
func (w *write) scope(task nodes.Task) []db.Match {
	if w.TenantColumn == "" {
		return nil
	}
	return []db.Match{{Column: w.TenantColumn, Values: []string{task.Run().Tenant}}}
}

func (w *write) runDelta(ctx context.Context, public nodes.Task) error {
	task := builtin.Of(public)
	return query.Run(ctx, task, func(q *query.Query) error {
		table, err := w.table(ctx, q, task)
		if err != nil {
			return err
		}
		input := q.Rows
		if err := w.addTenant(q, task); err != nil {
			return err
		}
		spec, err := w.spec(q, task)
		if err != nil {
			return err
		}
		pending := &deltaWrite{node: w, task: task, spec: spec, table: table}
		if err := pending.join(); err != nil {
			return err
		}
		pending.load, err = table.Load(ctx, spec, q.Rows)
		if handed, ok := input.(*engine.Relation); ok { // the runtime counts the rows that come by an edge
			task.Count(handed.Rows())
		}
		return err
	})
}

func (w *write) addTenant(q *query.Query, task nodes.Task) error {
	switch {
	case w.TenantColumn == "":
		return nil
	case task.Run().Tenant == "":
		return errors.New("tenant_column needs a tenant\npass --tenant")
	case builtin.ColumnIndex(q.Schema(), w.TenantColumn) >= 0:
		return fmt.Errorf("tenant_column is %q, and the rows already have such a column\nchoose another name", w.TenantColumn)
	}
	sql := fmt.Sprintf("SELECT *, %s AS %s FROM %s", engine.Text(task.Run().Tenant), engine.Name(w.TenantColumn), query.Input)
	return q.Then(engine.Step{SQL: sql, Trusted: true, KeepsRows: true})
}

func (w *write) spec(q *query.Query, task builtin.Task) (delta.Spec, error) {
	spec := delta.Spec{
		Mode: delta.Mode(w.Mode), Keys: w.Keys, NewestBy: w.NewestBy, PartitionBy: w.PartitionBy, FixedColumns: w.SchemaChange == "fail",
		Scope: w.scope(task), Coverage: task.Coverage, SourceColumn: builtin.SourceField(q.Schema(), task.SourceColumn()),
	}
	if spec.Mode != delta.Merge {
		return spec, nil
	}
	if builtin.CheckKeys(w.Keys, w.TenantColumn) != nil {
		spec.Keys = slices.Concat([]string{w.TenantColumn}, w.Keys)
	}
	if cursor := task.Incremental(); cursor != nil && builtin.ColumnIndex(q.Schema(), cursor.Column) >= 0 {
		if spec.NewestBy == "" {
			spec.NewestBy = cursor.Column
		}
	}
	spec.Watch = builtin.WatchOf(task, q.Schema())
	return spec, builtin.CheckKeys(w.Keys, spec.SourceColumn)
}

// deltaWrite is one node's part in a transaction. Its load is nil until the rows have been written.
type deltaWrite struct {
	node  *write
	task  builtin.Task
	spec  delta.Spec
	table *delta.Table
	load  *delta.Load
}

// tableWrites is the transaction of a group's sinks on one table. Each makes a version of its own.
type tableWrites struct {
	mu     sync.Mutex
	writes []*deltaWrite
}

type tableKey nodes.Path

func (w *deltaWrite) join() error {
	joined, err := w.task.Join(tableKey(w.node.Path), func() (nodes.Transaction, error) { return &tableWrites{}, nil })
	if err != nil {
		return err
	}
	t := joined.(*tableWrites)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.writes = append(t.writes, w)
	if len(t.writes) > 1 && (w.spec.Mode == delta.Overwrite || t.writes[0].spec.Mode == delta.Overwrite) {
		return fmt.Errorf("another node writes to %s, and one would overwrite the other\njoin their rows with a union node, or order them with after", w.table.Location())
	}
	slices.SortFunc(t.writes, func(a, b *deltaWrite) int { return a.turn() - b.turn() })
	return nil
}

// turn is the node's order, and the greatest for the one that holds the cursor.
func (w *deltaWrite) turn() int {
	if cursor := w.task.Incremental(); cursor != nil && cursor.IsTarget {
		return math.MaxInt32
	}
	return w.task.Order()
}

func (t *tableWrites) Record(sink string, changes []nodes.LedgerChange) {
	for _, w := range t.writes {
		if w.task.ID() == sink && w.load != nil {
			w.load.Record(changes)
		}
	}
}

func (t *tableWrites) Prepare(ctx context.Context) error {
	for _, w := range t.writes {
		if w.load == nil { // its branch was stopped
			continue
		} else if err := w.load.Prepare(ctx); err != nil {
			return &diag.NodeError{Node: w.task.ID(), Err: err}
		}
	}
	return nil
}

func (t *tableWrites) Commit(ctx context.Context) error {
	for _, w := range t.writes {
		if w.load == nil {
			continue
		}
		version, err := w.load.Commit(ctx)
		if err != nil {
			return &diag.NodeError{Node: w.task.ID(), Err: err}
		}
		noteVersion(w.task, version)
		builtin.Loaded{
			Table: w.table.Location(), Effect: w.node.Traits().Writes, Result: w.load.Result,
			NewestBy: w.spec.NewestBy, NewestDeclared: w.node.NewestBy != "", Watch: w.spec.Watch,
		}.Report(w.task)
	}
	return nil
}

func (t *tableWrites) Abort() {
	for _, w := range t.writes {
		if w.load != nil {
			w.load.Abort()
		}
	}
}
