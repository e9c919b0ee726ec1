package exec

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/compare"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Reconciling makes a run compare its sinks' tables with their sources, in place of writing them.
type Reconciling struct {
	// DayColumn is as in compare.Reconciliation.
	DayColumn string

	loads   compare.Reconciliation
	mu      sync.Mutex
	mirrors []model.Comparison
}

// take stands in for a sink.
func (c *Reconciling) take(ctx context.Context, public nodes.Task) error {
	t := public.(*task)
	if mirror, ok := t.draft.Impl.(builtin.Mirror); ok {
		found, err := mirror.Prove(ctx, t, t.pass.options.Repair)
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, comparison := range found {
			comparison.Node = t.label()
			c.mirrors = append(c.mirrors, comparison)
		}
		return err
	}
	sink, ok, err := t.comparable()
	if err != nil || !ok {
		return cmp.Or(err, plan.ErrSkipped)
	}
	sink.IsNewer, err = t.newerRows(ctx)
	if err != nil {
		return err
	}
	return c.loads.Take(ctx, sink)
}

// label is the node's id, after those of the nodes that called its flow.
func (t *task) label() string { return t.pass.standIns.Prefix + t.node.ID }

// comparable reports false for a sink whose rows cannot be read back.
func (t *task) comparable() (sink compare.Sink, ok bool, err error) {
	node, ok := t.draft.Impl.(builtin.Comparable)
	effect := t.draft.Traits().Writes
	if !ok || !effect.HoldsCursor {
		return sink, false, nil
	}
	if _, err := t.allDatabases(); err != nil { // which tell whether there are many
		return sink, false, err
	}
	if t.distributes() {
		t.Logger().Warn("a load into several databases is not compared with their tables")
		return sink, false, nil
	}
	sink = compare.Sink{Comparable: node, Task: t, Effect: effect, Label: t.label(), Partial: t.pass.inLoop && len(t.pass.options.Sources) > 0}
	sink.Unread = func() (names []string) {
		for _, source := range t.upstream() {
			names = append(names, source.failedSources()...)
		}
		return names
	}
	sink.Address, err = t.address()
	return sink, true, err
}

// newerRows tells the rows whose cursor is past all that the ledger says their source has given the sink. It is nil where that cannot be told.
func (t *task) newerRows(ctx context.Context) (func(arrow.Record) func(row int) bool, error) {
	scale := t.pass.scale
	if scale == nil || !t.keepsLedger() {
		return nil, nil
	}
	b, err := t.openBook(ctx, ledger.KindCursor, nil)
	if err != nil {
		return nil, err
	}
	entries, err := ledger.Decode[ledger.Cursor](b.entries, ledger.KindCursor)
	greatest := map[string]cursor.Point{}
	for _, entry := range entries {
		for _, source := range []string{"", entry.Value.Source} {
			greatest[source] = scale.Greater(greatest[source], scale.Point(entry.Value.Greatest.Any))
		}
	}
	return func(record arrow.Record) func(int) bool {
		schema := record.Schema()
		at, by := builtin.ColumnIndex(schema, scale.Column), builtin.ColumnIndex(schema, builtin.SourceField(schema, t.SourceColumn()))
		return func(row int) bool {
			loaded := greatest[""]
			if by >= 0 {
				loaded = greatest[values.Text(records.Cell(schema.Field(by), record.Column(by), row))]
			}
			return at >= 0 && loaded.Class != cursor.None && scale.Below(loaded, scale.Point(records.Cell(schema.Field(at), record.Column(at), row)))
		}
	}, err
}

// reconcile reads the sources from incremental.initial, or within the window, in one pass.
func (r *Run) reconcile(ctx context.Context) error {
	c := r.Reconciling
	c.loads.DayColumn, c.loads.Repair = c.DayColumn, r.options.Repair
	defer c.loads.Close()
	var whole *window.Step
	if r.steps != nil {
		whole = &r.steps[0]
		whole.End = r.steps[len(r.steps)-1].End
		r.startCursorAt(whole.Start.Add(-units.Day))
	}
	if err := cmp.Or(r.newPass(whole).complete(ctx), r.unknownSource()); err != nil {
		return err
	}
	found, err := c.loads.Finish(ctx, r.failedItems())
	found = append(found, c.mirrors...)
	if err == nil && len(found) == 0 {
		return fault.Invalidf("the flow has no mirror, no load and no write to a Delta table, whose rows could be compared")
	}
	slices.SortStableFunc(found, func(a, b model.Comparison) int { return cmp.Compare(a.Node, b.Node) })
	for i := range found {
		r.mask(&found[i])
	}
	r.tally.result.Comparisons = found
	return err
}

// failedItems names the items of loops whose rows may not have reached their sinks.
func (r *Run) failedItems() (names []string) {
	var visit func(map[string]*model.NodeResult)
	visit = func(results map[string]*model.NodeResult) {
		for id, node := range results {
			for _, item := range node.Items {
				if item.Status == model.Failed || item.Status == model.Cancelled {
					names = append(names, fmt.Sprintf("item %d of %s", item.Index+1, id))
				}
				visit(item.Nodes)
			}
			visit(node.Nodes)
		}
	}
	visit(r.tally.result.Nodes)
	slices.Sort(names)
	return slices.Compact(names)
}

// mask hides secrets, and leaves no list nil.
func (r *Run) mask(c *model.Comparison) {
	mask := r.Masker.MaskMessage
	c.Table, c.Unread = mask(c.Table), slices.Clone(c.Unread)
	c.DifferentRows, c.Differences = append([]model.DifferentRow{}, c.DifferentRows...), append([]model.Difference{}, c.Differences...)
	for i, name := range c.Unread {
		c.Unread[i] = mask(name)
	}
	for i, row := range c.DifferentRows {
		c.DifferentRows[i].Source, c.DifferentRows[i].Key = mask(row.Source), r.Masker.MaskValue(row.Key).(*values.Dict)
	}
	for i, difference := range c.Differences {
		c.Differences[i].Source = mask(difference.Source)
	}
}

// judge has a run whose tables have wrong rows count as failed.
func judge(result *model.Result) {
	var wrong int64
	for _, c := range result.Comparisons {
		if !c.Repaired {
			wrong += c.Wrong()
		}
	}
	if wrong > 0 && result.Error == "" {
		result.Status, result.Error = model.Failed, "reconcile found "+units.Count(wrong, "wrong row")
	}
}

// startCursorAt spares the sources the rows before a reading, where the cursor is a time.
func (r *Run) startCursorAt(reading time.Time) {
	incremental := r.Settings.Incremental
	if incremental == nil {
		return
	}
	switch set, _ := cursor.NewSet(incremental, r.Settings.Zone, nil); values.Kind(set.Initial()) {
	case "date":
		incremental.Initial = values.DateOf(reading)
	case "timestamp":
		incremental.Initial = values.DateTimeOf(reading)
	}
}
