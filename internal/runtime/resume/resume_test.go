package resume

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

func TestSinks(t *testing.T) {
	started := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	attempt := Attempt{Job: ledger.Job{Run: "first", Started: started}, Run: "retry", Clock: started}
	rows := &flowfile.Node{ID: "rows"}
	stage := &flowfile.Node{ID: "stage", Inputs: []flowfile.Edge{{From: rows}}}
	publish := &flowfile.Node{ID: "publish", After: []flowfile.Edge{{From: stage}}}
	alert := &flowfile.Node{ID: "alert", After: []flowfile.Edge{{From: stage, On: flowfile.Failed}}}
	done, doubt := &ledger.Receipt{Run: "first"}, &ledger.Receipt{Run: "first", Doubt: true}
	partial := &ledger.Receipt{Run: "first", Lacks: map[string][]string{"rows": {"south"}}}
	later := func(clock time.Time, only ...string) []ledger.Receipt {
		return []ledger.Receipt{{Job: "other", Run: "later", Clock: clock, Time: started.Add(time.Hour), Only: only}}
	}
	for name, c := range map[string]struct {
		sinks []Sink
		want  string
	}{
		"nothing committed":           {[]Sink{{Node: stage}, {Node: publish}}, "run run"},
		"the first committed":         {[]Sink{{Node: stage, Receipt: done}, {Node: publish}}, "skip run"},
		"a source failed":             {[]Sink{{Node: stage, Receipt: partial}}, "narrow"},
		"a statement read the part":   {[]Sink{{Node: stage, Receipt: partial}, {Node: publish, Receipt: done}}, "would have to run again"},
		"a repeatable one read it":    {[]Sink{{Node: stage, Receipt: partial}, {Node: publish, Receipt: done, Repeatable: true}}, "narrow again"},
		"a commit in doubt":           {[]Sink{{Node: stage, Receipt: doubt}}, "may or may not be there"},
		"in doubt, and repeatable":    {[]Sink{{Node: stage, Receipt: doubt, Repeatable: true}}, "run"},
		"a handler of failures":       {[]Sink{{Node: stage}, {Node: alert, Receipt: done}}, "run again"},
		"a later run, with the clock": {[]Sink{{Node: stage, Others: later(started)}}, "skip"},
		"a later run, with another":   {[]Sink{{Node: stage, Others: later(started.Add(time.Hour))}}, "has committed since"},
		"a later run of other stores": {[]Sink{{Node: stage, Receipt: partial, Others: later(started, "north")}}, "narrow"},
	} {
		decisions, err := Sinks(attempt, c.sinks)
		var actions []string
		for _, sink := range c.sinks {
			actions = append(actions, []string{Run: "run", Skip: "skip", Narrow: "narrow", Again: "again"}[decisions[sink.Node].Action])
		}
		expect(t, name, strings.Join(actions, " "), err, c.want)
	}
}

// expect takes want to be the whole answer, or a piece of the error.
func expect(t *testing.T, name string, got any, err error, want string) {
	t.Helper()
	if err == nil && fmt.Sprint(got) != want || err != nil && (len(want) < 15 || !strings.Contains(err.Error(), want)) {
		t.Errorf("%s: got %v, %v; want %s", name, got, err, want)
	}
}

func TestItems(t *testing.T) {
	before := &ledger.Items{Done: []string{"a"}, Left: []string{"b"}}
	for _, c := range []struct {
		keys       string
		repeatable bool
		want       string
	}{
		{"a b", false, "[true false] false"},
		{"b c a", false, "[false false true] false"},
		{"a", false, "[true] false"},
		{"x b", false, "[true false] true"},
		{"x b", true, "[false false] false"},
		{"x y", false, "the items have changed"},
	} {
		done, guessed, err := Items(before, strings.Fields(c.keys), c.repeatable)
		expect(t, c.keys, fmt.Sprint(done, guessed), err, c.want)
	}
}

func TestWindows(t *testing.T) {
	span := func(from, to int) ledger.Span {
		return ledger.Span{From: time.Date(2026, 3, from, 0, 0, 0, 0, time.UTC), To: time.Date(2026, 3, to, 0, 0, 0, 0, time.UTC)}
	}
	reading := ledger.Reading{Flow: "f", Node: "n", Shape: "s", Source: "north"}
	open := span(8, 9)
	open.Open = "earlier"
	entry := ledger.Entry[ledger.Windows]{Revision: "1", Value: ledger.Windows{Reading: reading, Filled: true, Spans: []ledger.Span{span(2, 5), open}}}
	for name, c := range map[string]struct {
		span   ledger.Span
		source string
		empty  bool
		want   string
	}{
		"within":        {span(3, 4), "north", false, "true"},
		"adjoining":     {span(5, 6), "north", false, "false"},
		"overlapping":   {span(4, 6), "north", false, "would repeat some"},
		"not yet ended": {span(8, 9), "north", false, "before it had ended"},
		"another store": {span(3, 4), "south", false, "false"},
		"emptied since": {span(3, 4), "north", true, "false"},
	} {
		w := Windows{Entries: []ledger.Entry[ledger.Windows]{entry}, Empty: c.empty, Gone: func(string) bool { return false }}
		reading.Source = c.source
		covers, err := w.Covers(reading, c.span, "job")
		expect(t, name, covers, err, c.want)
	}
}

func TestCursors(t *testing.T) {
	scale := cursor.NewScale(&cursor.Settings{Column: "id"}, time.UTC)
	at := func(n int64) ledger.Progress {
		return ledger.Progress{Remembers: true, Groups: map[string]ledger.Position{"": {At: ledger.Value{Any: n}}}}
	}
	holds := func(n int64) map[string]cursor.Point { return map[string]cursor.Point{"": scale.Point(n)} }
	for name, c := range map[string]struct {
		change func(*Cursors, *ledger.Reading)
		want   string
	}{
		"as recorded":          {func(*Cursors, *ledger.Reading) {}, "10"},
		"others wrote further": {func(c *Cursors, _ *ledger.Reading) { c.Greatest = holds(99) }, "10"},
		"a new store":          {func(_ *Cursors, r *ledger.Reading) { r.Source = "south" }, "<nil>"},
		"the query edited":     {func(_ *Cursors, r *ledger.Reading) { r.Shape = "edited" }, "10"},
		"the node renamed":     {func(_ *Cursors, r *ledger.Reading) { r.Node, r.Flow = "renamed", "moved" }, "10"},
		"another parameter":    {func(_ *Cursors, r *ledger.Reading) { r.Params = map[string]string{"region": "x"} }, "<nil>"},
		"emptied":              {func(c *Cursors, _ *ledger.Reading) { c.Empty = true }, "<nil>"},
		"emptied by its user":  {func(c *Cursors, _ *ledger.Reading) { c.Empty, c.Consumed = true, true }, "10"},
		"an upsert cut back":   {func(c *Cursors, _ *ledger.Reading) { c.Greatest = holds(4) }, "<nil>"},
		"an append cut back":   {func(c *Cursors, _ *ledger.Reading) { c.Greatest, c.Appends = holds(4), true }, "have been removed from"},
		"a refresh":            {func(c *Cursors, _ *ledger.Reading) { c.FullRefresh = true }, "<nil>"},
		"an append refreshed":  {func(c *Cursors, _ *ledger.Reading) { c.FullRefresh, c.Appends = true, true }, "would add them twice"},
		"no ledger yet": {func(c *Cursors, _ *ledger.Reading) {
			c.Entries, c.Baseline.Value.Held = nil, map[string]ledger.Progress{"": at(7)}
		}, "7"},
	} {
		reading := ledger.Reading{Flow: "f", Node: "n", Shape: "s", Source: "north"}
		known := &Cursors{Scale: scale, Greatest: holds(10), Future: scale.Ceiling(time.Now())}
		recorded := ledger.Cursor{Reading: reading, Column: known.Column(), Progress: at(10), Greatest: ledger.Value{Any: int64(10)}, Filled: true}
		known.Entries = []ledger.Entry[ledger.Cursor]{{Revision: "1", Value: recorded}}
		c.change(known, &reading)
		known.Readings = []ledger.Reading{reading}
		start, err := known.Of(reading, func() []string { return []string{"north", "south"} })
		expect(t, name, start.Progress.Least(scale).Value, err, c.want)
	}
}
