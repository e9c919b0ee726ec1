package flows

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

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/totals"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Comparison sets what a load would be given, were it to read everything, against what its table holds.
type Comparison struct {
	Node       string `json:"node"`
	SourceRows int64  `json:"source_rows"`
	TargetRows int64  `json:"target_rows"`
	// Unread names the sources that failed, and were left out.
	Unread      []string     `json:"unread,omitempty"`
	Differences []Difference `json:"differences"`
}

// Difference is one figure of one source's day on which the two sides disagree.
type Difference struct {
	Source string `json:"source,omitempty"`
	Day    string `json:"day,omitempty"`
	// Measure is "rows", or "sum(column)".
	Measure  string `json:"measure"`
	InSource string `json:"in_source"`
	InTarget string `json:"in_target"`
}

// Reconcile reads the sources from incremental.initial, or within Start and End,
// and compares counts and sums by source and day with each load's table. The day
// is that of dayColumn or, if that is "", of the window's or the cursor's column.
// It writes nothing.
func Reconcile(ctx context.Context, flow *Flow, dayColumn string, options Options) ([]Comparison, error) {
	r := newRun(flow, options)
	var mu sync.Mutex
	var comparisons []Comparison
	r.inspect = func(ctx context.Context, public nodes.Task) error {
		t := public.(*task)
		if !canReadBack(t.node) {
			return errSkipped
		}
		comparison, err := t.compare(ctx, dayColumn)
		mu.Lock()
		defer mu.Unlock()
		comparisons = append(comparisons, comparison)
		return err
	}
	err := r.do(ctx, func() error {
		var whole *window.Step
		if r.steps != nil {
			whole = &r.steps[0]
			whole.End = r.steps[len(r.steps)-1].End
			r.startCursorAt(whole.Start.Add(-units.Day))
		}
		if err := r.newPass(whole).complete(ctx); err != nil || len(comparisons) > 0 {
			return err
		}
		return invalid{errors.New("the flow has no load whose table could be compared")}
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(comparisons, func(a, b Comparison) int { return cmp.Compare(a.Node, b.Node) })
	return comparisons, nil
}

// startCursorAt spares the sources the rows before a reading, where the cursor is a time.
func (r *run) startCursorAt(reading time.Time) {
	incremental := r.settings.Incremental
	if incremental == nil {
		return
	}
	switch set, _ := cursor.NewSet(incremental, r.settings.zone, nil); values.Kind(set.Initial()) {
	case "date":
		incremental.Initial = values.DateOf(reading)
	case "timestamp":
		incremental.Initial = values.DateTimeOf(reading)
	}
}

func (t *task) compare(ctx context.Context, dayColumn string) (Comparison, error) {
	comparison := Comparison{Node: t.node.ID, Differences: []Difference{}}
	layout, err := t.layout(dayColumn)
	if err != nil {
		return comparison, err
	}
	inSource, inTarget := totals.Totals{}, totals.Totals{}
	if err := inSource.Add(layout, t.inputs[0]); err != nil {
		return comparison, err
	}
	err = t.draft.impl.(builtin.Target).ReadBack(ctx, t, func(rows array.RecordReader) error { return inTarget.Add(layout, rows) })
	if coverage := t.Coverage(); coverage.Partial && layout.SourceColumn != "" {
		maps.DeleteFunc(inTarget, func(group totals.Group, _ *totals.Total) bool {
			return !slices.Contains(coverage.Sources, group.Source)
		})
	}
	mask := t.pass.masker.MaskMessage
	for _, source := range t.upstream() {
		for _, name := range source.failedSources() {
			comparison.Unread = append(comparison.Unread, mask(name))
		}
	}
	comparison.SourceRows, comparison.TargetRows = inSource.Rows(), inTarget.Rows()
	for _, found := range totals.Compare(layout, inSource, inTarget) {
		measure := "rows"
		if found.Column != "" {
			measure = "sum(" + found.Column + ")"
		}
		comparison.Differences = append(comparison.Differences, Difference{mask(found.Source), found.Day, measure, found.Left, found.Right})
	}
	return comparison, err
}

func (t *task) layout(dayColumn string) (totals.Layout, error) {
	p, schema := t.pass, t.inputSchema()
	layout := totals.Layout{
		SourceColumn: builtin.SourceField(schema, t.SourceColumn()), DayColumn: cmp.Or(dayColumn, effectOf(t.draft).DayColumn),
		Sums: totals.Summable(schema), Zone: p.settings.zone,
	}
	if incremental := p.settings.Incremental; incremental != nil {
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
