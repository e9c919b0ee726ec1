package exec

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// read looks at the target's rows: to see that none were removed, or to adopt them.
func (f *follower) read(ctx context.Context, b *book, target nodes.Target) error {
	p := f.sink.pass
	if err := f.decode(b); err != nil || b.local && !f.sink.isTarget() {
		return err
	}
	if err := f.readOverrides(ctx, b); err != nil {
		return err
	}
	has := func(column string) bool {
		return lists.ContainsFold(b.info.Columns, column)
	}
	f.BySource = has(f.sourceColumn)
	if f.Empty || !has(f.Scale.Column) {
		return f.refuseMissingColumn(b)
	}
	ours := lists.Filter(f.Entries, func(entry ledger.Entry[ledger.Cursor]) bool { return entry.Value.Column == f.Column() })
	blind := f.sink.isTarget() && slices.ContainsFunc(ours, func(entry ledger.Entry[ledger.Cursor]) bool { return entry.Value.Progress.Blind })
	if p.plan.Nested || len(ours) > 0 && !blind || f.Baseline.Revision != "" && !blind {
		if slices.ContainsFunc(ours, func(entry ledger.Entry[ledger.Cursor]) bool { return !entry.Value.Progress.Remembers }) {
			if err := f.refuseFuture(ctx, b, target, p.clock()); err != nil {
				return err
			}
		}
		return f.readGreatest(ctx, target)
	}
	if err := f.refuseFuture(ctx, b, target, p.clock().Add(units.Day)); err != nil {
		return err
	}
	if err := f.adopt(ctx, target, has(f.Scale.By)); err != nil {
		return err
	}
	for i, entry := range f.Entries {
		if held := f.heldFor(entry.Value.Source); entry.Value.Progress.Blind {
			held.Blind = true
			f.Entries[i].Value.Progress, f.Entries[i].Value.Greatest = held, ledger.Value{}
		}
	}
	if b.local || f.unrecorded {
		return nil
	}
	// The rows that were adopted may be those of a run that has just begun the ledger.
	again, err := f.sink.entriesIn(ctx, target, b.subject)
	if err != nil || len(again) == len(b.entries) {
		return err
	}
	b.entries = again
	return f.read(ctx, b, target)
}

func (f *follower) refuseMissingColumn(b *book) error {
	if f.Empty || !f.sink.isTarget() || len(f.Entries) > 0 {
		return nil
	}
	return fmt.Errorf("%s has rows, but no ledger and no column %q to tell how far they reach; it has %s\n"+
		"correct incremental.column or, if another flow made the table, drop it or load into another", b.name, f.Scale.Column, units.Names(b.info.Columns))
}

func (f *follower) heldFor(source string) ledger.Progress {
	if f.BySource {
		return f.Baseline.Value.Held[cursor.Key(source)]
	}
	return f.Baseline.Value.Held[""]
}

func (f *follower) readGreatest(ctx context.Context, target nodes.Target) error {
	p := f.sink.pass
	ceiling := slices.MaxFunc([]time.Time{p.clock(), time.Now()}, time.Time.Compare).In(p.Settings.Zone)
	query := nodes.CursorQuery{Column: f.Scale.Column, Ceiling: ceiling}
	if f.BySource {
		query.By = f.sourceColumn
	}
	found, err := target.Cursors(ctx, query)
	f.Greatest, f.Future = map[string]cursor.Point{}, f.Scale.Ceiling(ceiling)
	for _, group := range found {
		f.Greatest[cursor.Key(values.Text(group.Group))] = f.Scale.Point(group.Value)
	}
	return err
}

// adopt takes the target's greatest values for its positions. An append has every
// row up to them, also those of a clock that was a little ahead.
func (f *follower) adopt(ctx context.Context, target nodes.Target, hasBy bool) error {
	query := nodes.CursorQuery{Column: f.Scale.Column, Ceiling: f.sink.pass.clock()}
	if f.sink.draft.Appends() {
		query.Ceiling = query.Ceiling.Add(units.Day)
	}
	f.Greatest, f.Future = map[string]cursor.Point{}, f.Scale.Ceiling(query.Ceiling)
	f.Baseline.Value = ledger.Baseline{BySource: f.BySource, Held: map[string]ledger.Progress{}}
	if hasBy {
		query.By = f.Scale.By
	}
	if !f.BySource {
		return f.adoptGroups(ctx, target, query, func(string) string { return "" })
	}
	bySource := query
	bySource.By = f.sourceColumn
	if !hasBy || strings.EqualFold(query.By, f.sourceColumn) {
		return f.adoptGroups(ctx, target, bySource, func(group string) string { return group })
	}
	sources, err := target.Cursors(ctx, bySource)
	for i := 0; i < len(sources) && err == nil; i++ {
		query.SourceColumn, query.Source = f.sourceColumn, values.Text(sources[i].Group)
		err = f.adoptGroups(ctx, target, query, func(string) string { return cursor.Key(query.Source) })
	}
	return err
}

func (f *follower) adoptGroups(ctx context.Context, target nodes.Target, query nodes.CursorQuery, sourceOf func(group string) string) error {
	found, err := target.Cursors(ctx, query)
	for _, group := range found {
		name := cursor.Key(values.Text(group.Group))
		source, point := sourceOf(name), f.Scale.Point(group.Value)
		if f.Scale.By == "" {
			name = ""
		}
		held := f.Baseline.Value.Held[source]
		if held.Groups == nil {
			held.Groups = map[string]ledger.Position{}
		}
		at := ledger.Value{Any: point.Value}
		held.Groups[name] = ledger.Position{At: at, Floor: at, FloorLoaded: true, Nulls: group.Nulls}
		f.Baseline.Value.Held[source] = held
		f.Greatest[source] = f.Scale.Greater(f.Greatest[source], point)
	}
	return err
}

// readOverrides applies the positions that the sink reached while it had no rows to commit.
func (f *follower) readOverrides(ctx context.Context, b *book) error {
	if b.local || f.sink.isTarget() {
		return nil
	}
	stored, err := f.sink.pass.Local.Entries(ctx, b.localSubject)
	overrides, damaged := ledger.Decode[ledger.Cursor](stored, ledger.KindCursor)
	f.overrides = nil
	for _, override := range overrides {
		f.overrides = append(f.overrides, override.Delete())
		at := slices.IndexFunc(f.Entries, func(entry ledger.Entry[ledger.Cursor]) bool { return entry.ID == override.ID })
		if at >= 0 && f.Entries[at].Revision == override.Value.Over {
			f.Entries[at].Value = override.Value
		} else if at < 0 && override.Value.Over == "" {
			f.Entries = append(f.Entries, ledger.Entry[ledger.Cursor]{Subject: b.subject, ID: override.ID, Kind: override.Kind, Value: override.Value})
		}
	}
	return cmp.Or(err, damaged)
}

// refuseFuture covers an append that has no record of the target's rows beyond a time, which the source will give again.
func (f *follower) refuseFuture(ctx context.Context, b *book, target nodes.Target, ceiling time.Time) error {
	if !f.Appends {
		return nil
	}
	found, err := target.Cursors(ctx, nodes.CursorQuery{Column: f.Scale.Column, Ceiling: time.Date(9999, 12, 30, 0, 0, 0, 0, time.UTC)})
	if err != nil || len(found) == 0 || !f.Scale.Ceiling(ceiling)(f.Scale.Point(found[0].Value)) {
		return err
	}
	return fmt.Errorf("%s has a row whose %s is %s, in the future, and mode: append would add it again\n"+
		"delete the future rows from it, so that the next run loads and records them, or use mode: upsert", b.name, f.Scale.Column, values.Text(found[0].Value))
}
