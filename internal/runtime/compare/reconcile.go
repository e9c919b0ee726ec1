package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/data/proof"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/totals"
	"github.com/starflow-etl/starflow/values"
)

// Reconciliation compares sinks' tables with all the rows that they should hold.
type Reconciliation struct {
	// DayColumn, if set, is what the totals are grouped by and the window applies to.
	DayColumn string
	Repair    bool
	tables    tables[*audit]
}

// audit is the reconciliation of one table.
type audit struct {
	table
	layout             totals.Layout
	window             *db.Window
	inSource, inTarget totals.Totals
	// kept has the source's rows, if the table may be repaired, and shared says that two nodes gave some.
	kept   *pipe.Pipe
	shared bool
}

// Take reads a sink's rows.
func (r *Reconciliation) Take(ctx context.Context, sink Sink) error {
	a, err := r.tables.get(sink.Address, func() (*audit, error) { return r.begin(ctx, sink) })
	if err != nil {
		return err
	}
	rows := sink.rows()
	for rows.Next() {
		if err := a.add(ctx, sink, rows.Record()); err != nil {
			return err
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	a.cover(sink)
	return nil
}

func (r *Reconciliation) begin(ctx context.Context, sink Sink) (a *audit, err error) {
	a = &audit{inSource: totals.Totals{}, inTarget: totals.Totals{}}
	a.init(sink)
	if err := a.chooseLayout(r.DayColumn); err != nil {
		return nil, err
	}
	spec := a.spec(a.window)
	read := spec.Read
	spec.Read = func(ctx context.Context, visit func(array.RecordReader) error) error {
		clear(a.inTarget)
		return read(ctx, func(rows array.RecordReader) error {
			return visit(watched{rows, func(record arrow.Record) { a.inTarget.Add(a.layout, record) }})
		})
	}
	spec.Reach = func(record arrow.Record) func(int) bool {
		within, wasRead := a.layout.Within(record), a.ofSourcesRead(record)
		return func(row int) bool { return within(row) && (!a.coverage.Partial || wasRead(row)) }
	}
	a.comparison, err = proof.Begin(ctx, spec)
	if err == nil && r.Repair {
		a.kept = pipe.New(spec.Memory, sink.Task.Run().TempDir)
		a.kept.Open(spec.Schema)
	}
	return a, err
}

func (a *audit) chooseLayout(dayColumn string) error {
	schema, zone := a.schema, a.Task.Run().Now.Location()
	layout := totals.Layout{SourceColumn: a.sourceColumn, DayColumn: cmp.Or(dayColumn, a.Effect.DayColumn), Sums: totals.Summable(schema), Zone: zone}
	if incremental := a.Task.Incremental(); incremental != nil {
		if builtin.ColumnIndex(schema, incremental.Column) >= 0 && !slices.Contains(layout.Sums, incremental.Column) {
			layout.DayColumn = cmp.Or(layout.DayColumn, incremental.Column)
		}
		layout.SourceColumn = cmp.Or(layout.SourceColumn, builtin.SourceField(schema, incremental.By))
	}
	step := a.Task.Window()
	switch {
	case dayColumn != "" && builtin.ColumnIndex(schema, dayColumn) < 0:
		return fmt.Errorf("the rows have no column %q to take the day from", dayColumn)
	case step != nil && layout.DayColumn == "":
		return errors.New("the table cannot be narrowed to the window\nname the column that the window applies to with --day")
	case step != nil:
		reading := func(at time.Time) time.Time { return values.DateTimeOf(at.In(zone)).In(time.UTC) }
		layout.From, layout.To = reading(step.Start), reading(step.End)
		a.window = &db.Window{Column: layout.DayColumn, Start: step.Start, End: step.End}
	}
	a.layout = layout
	return nil
}

// add compares the rows in the window. A keyed row that has since left it is compared too, or its old self would seem extra.
func (a *audit) add(ctx context.Context, sink Sink, all arrow.Record) error {
	within := a.layout.Within(all)
	newer := func(arrow.Record) func(int) bool { return func(int) bool { return false } }
	if sink.IsNewer != nil {
		newer = sink.IsNewer
	}
	isNewer := newer(all)
	compared, err := a.pick(all, func(row int) bool { return within(row) || len(a.Effect.Keys) > 0 && isNewer(row) })
	if err != nil {
		return err
	}
	defer compared.Release()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.comparison.Add(compared, newer(compared))
	a.inSource.Add(a.layout, all)
	a.shared = a.shared || sink.Label != a.Label || !all.Schema().Equal(a.schema)
	if a.kept == nil || a.shared {
		return nil
	}
	kept, err := a.pick(all, within)
	if err != nil {
		return err
	}
	defer kept.Release()
	return a.kept.Send(ctx, kept)
}

func (a *audit) pick(record arrow.Record, keep func(row int) bool) (arrow.Record, error) {
	var chosen []int32
	for row := range int(record.NumRows()) {
		if keep(row) {
			chosen = append(chosen, int32(row))
		}
	}
	return records.Pick(a.Task.Run().Memory, record, chosen)
}

// Finish judges each table. Lost names the parts of the run that failed, whose rows must not be called extra.
func (r *Reconciliation) Finish(ctx context.Context, lost []string) (comparisons []model.Comparison, err error) {
	var failures []error
	for _, a := range r.tables.all() {
		if len(lost) > 0 { // another item may have given rows of the same source
			a.unread, a.coverage = append(a.unread, lost...), db.Coverage{Partial: true}
		}
		found, err := a.comparison.Finish(ctx)
		if err != nil {
			return comparisons, &diag.NodeError{Node: a.Task.ID(), Err: err}
		}
		c := model.Comparison{Node: a.Label, Table: a.Matching.Table, Unread: a.unread, Differences: a.differences()}
		builtin.AddProof(&c, found)
		if r.Repair && found.Wrong() > 0 {
			err = a.repair(ctx, found)
			c.Repaired = err == nil
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s was not repaired: %w", a.Matching.Table, err))
		}
		comparisons = append(comparisons, c)
	}
	return comparisons, errors.Join(failures...)
}

// Close frees the rows that were kept.
func (r *Reconciliation) Close() {
	for _, a := range r.tables.all() {
		if a.kept != nil {
			a.kept.Discard()
		}
	}
}

func (a *audit) differences() (differences []model.Difference) {
	if a.coverage.Partial && a.layout.SourceColumn != "" && len(a.coverage.Sources) > 0 {
		maps.DeleteFunc(a.inTarget, func(group totals.Group, _ *totals.Total) bool {
			return !slices.Contains(a.coverage.Sources, group.Source)
		})
	}
	for _, found := range totals.Compare(a.layout, a.inSource, a.inTarget) {
		measure := "rows"
		if found.Column != "" {
			measure = "sum(" + found.Column + ")"
		}
		differences = append(differences, model.Difference{Source: found.Source, Day: found.Day, Measure: measure, InSource: found.Left, InTarget: found.Right})
	}
	return differences
}
