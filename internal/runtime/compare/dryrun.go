package compare

import (
	"context"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/proof"
)

// DryRun works out what sinks would change. The zero value is ready.
type DryRun struct{ tables tables[*rehearsal] }

type rehearsal struct {
	table
	ddl []string
}

// Take reads a sink's rows.
func (d *DryRun) Take(ctx context.Context, sink Sink) error {
	var window *db.Window
	key := sink.Label + " " + sink.Address
	if step := sink.Task.Window(); step != nil && sink.Effect.NeedsWindow {
		window = &db.Window{Column: sink.Effect.DayColumn, Start: step.Start, End: step.End}
		key += " " + step.Start.String()
	}
	r, err := d.tables.get(key, func() (*rehearsal, error) { return beginRehearsal(ctx, sink, window) })
	if err != nil {
		return err
	}
	ddl, err := sink.Rehearse(ctx, sink.Task, watched{sink.rows(), func(record arrow.Record) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.comparison.Add(record, nil)
	}})
	if err != nil {
		return err
	}
	r.cover(sink)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, change := range ddl {
		r.ddl = lists.AppendNew(r.ddl, change)
	}
	return nil
}

func (r *rehearsal) replaces() bool { return r.Effect.Overwrites || r.Effect.NeedsWindow }

func beginRehearsal(ctx context.Context, sink Sink, window *db.Window) (r *rehearsal, err error) {
	r = &rehearsal{}
	r.init(sink)
	spec := r.spec(window)
	spec.CountsOnly = true
	spec.Reach = func(record arrow.Record) func(int) bool {
		switch {
		case r.Effect.Removes == "":
			return proof.NoRows(record)
		case r.replaces() && !r.coverage.Partial:
			return func(int) bool { return true }
		}
		return r.ofSourcesRead(record)
	}
	if len(r.Effect.Keys) == 0 && r.Effect.Removes == "" { // an append adds its rows whatever is there
		spec.Read = func(context.Context, func(array.RecordReader) error) error { return nil }
	}
	r.comparison, err = proof.Begin(ctx, spec)
	return r, err
}

// Finish reports each table's changes, with the label of its sink.
func (d *DryRun) Finish(ctx context.Context, report func(label string, table model.TableResult)) error {
	for _, r := range d.tables.all() {
		found, err := r.comparison.Finish(ctx)
		if err != nil {
			return err
		}
		result := model.TableResult{Table: r.Matching.Table, Rows: found.SourceRows, RowChanges: r.changes(found.Counts), DDL: r.ddl}
		for name, counts := range found.BySource {
			if name == "" || r.changes(counts).Total() == 0 {
				continue
			}
			if result.Sources == nil {
				result.Sources = map[string]model.RowChanges{}
			}
			result.Sources[name] = r.changes(counts)
		}
		report(r.Label, result)
	}
	return nil
}

func (r *rehearsal) changes(counts proof.Counts) model.RowChanges {
	if len(r.Effect.Keys) == 0 {
		return model.RowChanges{Inserted: counts.SourceRows, Deleted: counts.TargetRows}
	}
	return model.RowChanges{Inserted: counts.Missing, Updated: counts.Changed, Deleted: counts.Extra}
}
