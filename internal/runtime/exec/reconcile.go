package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/totals"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// comparing gathers what the loads into one table would be given. Within a loop there may be many.
type comparing struct {
	model.Comparison
	sink     *task
	layout   totals.Layout
	inSource totals.Totals
	// read are the sources that were read, and partial means that there are others.
	read    []string
	partial bool
}

// Reconcile reads the sources from incremental.initial, or within the window, and
// compares counts and sums by source and day with each load's table. It writes nothing.
func (r *Run) Reconcile(ctx context.Context, dayColumn string) ([]model.Comparison, error) {
	var mu sync.Mutex
	tables := map[[2]string]*comparing{}
	r.standIns.Sinks = func(_ context.Context, public nodes.Task) error {
		t := public.(*task)
		if _, ok := t.draft.Impl.(builtin.Comparable); !ok || !t.draft.Traits().Writes.HoldsCursor {
			return plan.ErrSkipped
		}
		own, address, err := t.gather(dayColumn)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		key := [2]string{own.Node, address}
		tables[key] = own.add(tables[key])
		return nil
	}
	var comparisons []model.Comparison
	err := r.Do(ctx, func() error {
		var whole *window.Step
		if r.steps != nil {
			whole = &r.steps[0]
			whole.End = r.steps[len(r.steps)-1].End
			r.startCursorAt(whole.Start.Add(-units.Day))
		}
		if err := cmp.Or(r.newPass(whole).complete(ctx), r.unknownSource()); err != nil {
			return err
		}
		if len(tables) == 0 {
			return fault.Invalidf("the flow has no load, and no write to a Delta table, whose rows could be compared")
		}
		for _, key := range slices.SortedFunc(maps.Keys(tables), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
			if err := tables[key].compare(ctx); err != nil {
				return tables[key].sink.node.Fault(err)
			}
			comparisons = append(comparisons, tables[key].Comparison)
		}
		return nil
	})
	return comparisons, err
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

func (t *task) gather(dayColumn string) (own *comparing, address string, err error) {
	own = &comparing{sink: t, inSource: totals.Totals{}}
	own.Node, own.Differences = t.pass.standIns.Prefix+t.node.ID, []model.Difference{}
	own.layout, err = t.layout(dayColumn)
	if err != nil {
		return nil, "", err
	}
	if err := own.inSource.Add(own.layout, t.inputs[0]); err != nil {
		return nil, "", err
	}
	coverage := t.Coverage()
	own.read, own.partial = coverage.Sources, coverage.Partial || t.pass.inLoop && len(t.pass.options.Sources) > 0
	for _, source := range t.upstream() {
		for _, name := range source.failedSources() {
			own.Unread = append(own.Unread, t.pass.Masker.MaskMessage(name))
		}
	}
	address, err = t.address()
	return own, address, err
}

// add returns the sum of these rows and earlier ones, which may be nil.
func (c *comparing) add(earlier *comparing) *comparing {
	if earlier != nil {
		c.inSource.Merge(c.layout, earlier.inSource)
		c.read, c.Unread = append(c.read, earlier.read...), append(c.Unread, earlier.Unread...)
		c.partial = c.partial || earlier.partial
	}
	return c
}

func (c *comparing) compare(ctx context.Context) error {
	t, inTarget := c.sink, totals.Totals{}
	t.inputs = nil
	err := t.draft.Impl.(builtin.Comparable).ReadBack(ctx, t, func(rows array.RecordReader) error { return inTarget.Add(c.layout, rows) })
	if c.partial && c.layout.SourceColumn != "" {
		maps.DeleteFunc(inTarget, func(group totals.Group, _ *totals.Total) bool { return !slices.Contains(c.read, group.Source) })
	}
	c.SourceRows, c.TargetRows = c.inSource.Rows(), inTarget.Rows()
	for _, found := range totals.Compare(c.layout, c.inSource, inTarget) {
		difference := model.Difference{Source: t.pass.Masker.MaskMessage(found.Source), Day: found.Day, Measure: "rows", InSource: found.Left, InTarget: found.Right}
		if found.Column != "" {
			difference.Measure = "sum(" + found.Column + ")"
		}
		c.Differences = append(c.Differences, difference)
	}
	return err
}

func (t *task) layout(dayColumn string) (totals.Layout, error) {
	p, schema := t.pass, t.inputSchema()
	layout := totals.Layout{
		SourceColumn: builtin.SourceField(schema, t.SourceColumn()), DayColumn: cmp.Or(dayColumn, t.draft.Traits().Writes.DayColumn),
		Sums: totals.Summable(schema), Zone: p.Settings.Zone,
	}
	if incremental := p.Settings.Incremental; incremental != nil {
		if builtin.ColumnIndex(schema, incremental.Column) >= 0 && !slices.Contains(layout.Sums, incremental.Column) {
			layout.DayColumn = cmp.Or(layout.DayColumn, incremental.Column)
		}
		layout.SourceColumn = cmp.Or(layout.SourceColumn, builtin.SourceField(schema, incremental.By))
	}
	if p.step != nil {
		layout.From, layout.To = p.step.Start, p.step.End
	}
	switch {
	case dayColumn != "" && builtin.ColumnIndex(schema, dayColumn) < 0:
		return layout, fmt.Errorf("the rows have no column %q to take the day from", dayColumn)
	case p.step != nil && layout.DayColumn == "":
		return layout, errors.New("the table cannot be narrowed to the window\nname the column that the window applies to with --day")
	}
	return layout, nil
}
