package exec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// arrivals follows the rows that reach a sink. It notes their greatest values, and
// takes the positions that could not be taken where the rows were read.
type arrivals struct {
	*follower
	schema *arrow.Schema
	// at and source are the columns of the cursor and of the source's name, or -1.
	at, source int
	future     func(cursor.Point) bool
	// positions has each position that this run reads, by the name that its rows have.
	positions map[string][]position

	greatest map[string]cursor.Point
	filled   map[string]bool
	trackers map[startKey]*ledger.Tracker
	after    map[startKey]ledger.Progress
	// ended means that the sink has taken all its rows.
	ended bool
}

// position is one that a run moves. Its track is nil if it is taken at the sink.
type position struct {
	key    startKey
	reader *task
	source string
	track  *track
}

func (f *follower) receive(schema *arrow.Schema) (*arrivals, error) {
	a := &arrivals{
		follower: f, schema: schema, at: builtin.ColumnIndex(schema, f.Scale.Column), source: -1,
		future: f.Scale.Ceiling(f.sink.pass.clock()), positions: map[string][]position{},
		greatest: map[string]cursor.Point{}, filled: map[string]bool{},
		trackers: map[startKey]*ledger.Tracker{}, after: map[startKey]ledger.Progress{},
	}
	if name := builtin.SourceField(schema, f.sourceColumn); name != "" {
		a.source = builtin.ColumnIndex(schema, name)
	}
	for _, each := range f.positions() {
		name := ""
		if a.source >= 0 {
			name = each.source
		}
		a.positions[name] = append(a.positions[name], each)
		if f.starts[each.key] == nil {
			return nil, fmt.Errorf("source %q was not known when the cursors were read", each.source)
		}
	}
	f.arrivals = a
	if f.sharesCursor() && f.sink.isTarget() {
		for _, column := range []string{f.Scale.By, f.sourceColumn} {
			if column != "" && builtin.SourceField(schema, column) == "" {
				return nil, fmt.Errorf("each %s has its own cursor, but the rows that reach this node have no such column\nkeep it, under that name", column)
			}
		}
	}
	return a, nil
}

// positions lists those that this run reads for the sink.
func (f *follower) positions() (all []position) {
	seen := map[startKey]bool{}
	for _, t := range f.sink.leaves() {
		for _, source := range t.sourceNames() {
			each := position{reader: t, source: source}
			switch {
			case !t.Selected(source):
				continue
			case slices.Contains(f.readers, t.node):
				each.key, each.track = startKey{t.node, t.ledgerName(source)}, t.tracks[source]
			case f.readers == nil && f.sourceColumn == "":
				each.source = ""
			case f.readers == nil && t.draft.Traits().Reads.SourceColumn == f.sourceColumn:
				each.key.source = source
			default:
				continue
			}
			if !seen[each.key] {
				seen[each.key] = true
				all = append(all, each)
			}
		}
	}
	return all
}

func (p position) atSink() bool {
	return p.key.reader == nil || p.track != nil && p.track.unplaced.Load()
}

func (a *arrivals) Add(record arrow.Record, send func(arrow.Record) error) error {
	if a.source < 0 {
		return a.addRows("", record, send)
	}
	// The rows of one source mostly come together.
	field, column := a.schema.Field(a.source), record.Column(a.source)
	same := records.HashOf(field, column, 0)
	for from := 0; from < column.Len(); {
		to, hash := from+1, same(from)
		for to < column.Len() && same(to) == hash {
			to++
		}
		part := record.NewSlice(int64(from), int64(to))
		err := a.addRows(strings.Clone(values.Text(records.Cell(field, column, from))), part, send)
		part.Release()
		if err != nil {
			return err
		}
		from = to
	}
	return nil
}

func (a *arrivals) addRows(source string, record arrow.Record, send func(arrow.Record) error) error {
	note := func(record arrow.Record) error {
		a.note(source, record)
		return send(record)
	}
	tracker, err := a.trackerOf(source)
	if err != nil {
		return err
	}
	if tracker == nil {
		return note(record)
	}
	return tracker.Add(record, note)
}

func (a *arrivals) note(source string, record arrow.Record) {
	a.filled[source] = true
	if a.at >= 0 {
		a.greatest[source] = a.Scale.Greater(a.greatest[source], ledger.Greatest(a.Scale, a.future, a.schema.Field(a.at), record.Column(a.at)))
	}
}

// trackerOf is nil for rows whose position has been taken already.
func (a *arrivals) trackerOf(source string) (*ledger.Tracker, error) {
	positions := a.positions[source]
	if a.unrecorded || !slices.ContainsFunc(positions, position.atSink) {
		return nil, nil
	}
	if len(positions) > 1 {
		if !a.fed {
			return nil, nil
		}
		return nil, fmt.Errorf("the sources' rows have no column %q, so it cannot be told how far each was read\n"+
			"name the column that they have in incremental.source_cursor, or give the extract a source_column and keep it", cmp.Or(a.Scale.SourceCursor, a.Scale.Column))
	}
	each := positions[0]
	if a.trackers[each.key] != nil {
		return a.trackers[each.key], nil
	}
	s := a.starts[each.key]
	rules := a.rules(s, a.Scale.Column)
	rules.Updates = !a.Appends
	for _, t := range a.sink.upstream() {
		if own := t.tracks[each.source]; own != nil && own.table != nil {
			a.measure(&rules, s, t, own.table)
		} else if t != a.sink {
			a.measure(&rules, s, t, t.vars)
		}
	}
	tracker, err := ledger.Track(rules, s.Progress)
	a.trackers[each.key] = tracker
	return tracker, err
}

func (a *arrivals) Finish(send func(arrow.Record) error) error {
	for source, positions := range a.positions {
		key := positions[0].key
		tracker := a.trackers[key]
		if tracker == nil {
			continue
		}
		after, err := tracker.Finish(func(record arrow.Record) error {
			a.note(source, record)
			return send(record)
		})
		if err != nil {
			return err
		}
		after.AtSink, after.Blind = true, tracker.Unplaced()
		a.after[key] = after
		a.sink.warnOfFuture(tracker, source)
		if after.Blind {
			if err := a.refuseBlind(); err != nil {
				return err
			}
		}
	}
	a.ended = true
	return nil
}

var inclusive = regexp.MustCompile(`(?i)>=|\}'?\s*<=|\bbetween\b`)

// refuseBlind covers rows that have no cursor at all. The target may fill the column in itself, and another sink goes by the target's.
func (a *arrivals) refuseBlind() error {
	var names []string
	for _, field := range a.schema.Fields() {
		names = append(names, field.Name)
	}
	missing := missingColumn(a.Scale.Column, names)
	if a.sink.isTarget() && !lists.ContainsFold(a.book.info.Columns, a.Scale.Column) {
		return missing
	}
	repeats := a.Scale.Lookback != ""
	for _, t := range a.sink.leaves() {
		repeats = repeats || t.usesCursor() && slices.ContainsFunc(t.draft.Queries, func(query nodes.SQL) bool { return inclusive.MatchString(query.Text) })
	}
	if a.Appends && a.fed && repeats {
		return fmt.Errorf("the query reads some rows again, and mode: append cannot tell them from new ones\n%w\nselect that column, or use keys", missing)
	}
	return nil
}

func missingColumn(name string, names []string) error {
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return fmt.Errorf("incremental.column is %q, and the rows have no such column\ndid you mean %q?", name, nearest)
	}
	return fmt.Errorf("incremental.column is %q, and the rows have no such column\nthey have %s", name, units.Names(names))
}

func (a *arrivals) release() {
	for _, tracker := range a.trackers {
		if tracker != nil {
			tracker.Release()
		}
	}
}
