package resume

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Cursors is what the ledger and the target say of how far one sink has been loaded.
type Cursors struct {
	Scale           *cursor.Scale
	Subject, Target string
	// Readings are the sink's, with no source.
	Readings []ledger.Reading
	Entries  []ledger.Entry[ledger.Cursor]
	// Baseline holds nothing for a target that was empty when its ledger began.
	Baseline ledger.Entry[ledger.Baseline]

	// Empty means that the target has no rows. Greatest has its greatest value, for each source
	// if BySource and otherwise for "". It is nil where the target has no such column.
	Empty    bool
	Greatest map[string]cursor.Point
	BySource bool
	// Future tells the values that Greatest leaves out.
	Future func(cursor.Point) bool

	// Appends means that the sink must not be given a row twice, and Consumed that others remove its rows.
	Appends, Consumed bool
	// Since and FullRefresh are the run's options.
	Since       cursor.Point
	FullRefresh bool
}

// Start is where one reading of one source starts.
type Start struct {
	// Entry is the stored one, or a new one with no revision.
	Entry    ledger.Entry[ledger.Cursor]
	Reading  ledger.Reading
	Progress ledger.Progress
	Lead     ledger.Value
	// Known means that the position is the sink's own, and Filled that it has given the target rows.
	Known, Filled bool
	Rivals        []ledger.Rival
}

// Column tells the entries of one cursor from those of another.
func (c *Cursors) Column() string { return strings.ToLower(c.Scale.Column + "/" + c.Scale.By) }

// Sources lists those that have a position for a reading.
func (c *Cursors) Sources(reading ledger.Reading) (sources []string) {
	for _, entry := range c.Entries {
		if entry.Value.Column == c.Column() && rank(entry.Value.Reading, reading) > 0 {
			sources = append(sources, entry.Value.Source)
		}
	}
	return slices.AppendSeq(sources, maps.Keys(c.Baseline.Value.Held))
}

// Of finds the start of a reading. Listed gives all the sources that its node has now.
func (c *Cursors) Of(reading ledger.Reading, listed func() []string) (Start, error) {
	start := c.stored(reading)
	if !start.Known {
		start = c.adopted(start)
	}
	if c.lapsed(start.Entry.Value) {
		if c.Appends && !c.emptied(reading.Source) && !c.FullRefresh && c.Since.Class == cursor.None {
			return start, c.removed(start.Entry.Value)
		}
		if !c.Appends || c.emptied(reading.Source) {
			start.Progress, start.Lead, start.Filled = ledger.Progress{}, ledger.Value{}, false
		}
	}
	var err error
	if !start.Known && c.Appends && !c.Empty {
		start.Rivals, err = c.rivals(reading, listed)
	}
	if err != nil {
		return start, err
	}
	return c.rewind(start)
}

func (c *Cursors) stored(reading ledger.Reading) Start {
	var entries []ledger.Entry[ledger.Cursor]
	var known []ledger.Reading
	for _, entry := range c.Entries {
		if entry.Value.Source == reading.Source && entry.Value.Column == c.Column() {
			entries, known = append(entries, entry), append(known, entry.Value.Reading)
		}
	}
	at := match(known, reading, c.Readings)
	if at < 0 {
		return Start{Reading: reading, Entry: ledger.Entry[ledger.Cursor]{Subject: c.Subject, ID: newID(reading, c.Column()), Kind: ledger.KindCursor}}
	}
	was := entries[at].Value
	return Start{Entry: entries[at], Reading: reading, Progress: was.Progress, Lead: was.Lead, Filled: was.Filled, Known: true}
}

// adopted starts from what the target held before it had a ledger. Without a source column
// that is shared by the sources that the flow had then, and by any other flow that appends.
func (c *Cursors) adopted(start Start) Start {
	baseline, source := c.Baseline.Value, start.Reading.Source
	held, found := baseline.Held[cursor.Key(source)]
	if !baseline.BySource {
		held, found = baseline.Held[""]
		ours := c.Baseline.Revision == "" || baseline.Flow == start.Reading.Flow && maps.Equal(baseline.Params, start.Reading.Params)
		listed := c.Baseline.Revision == "" || slices.Contains(baseline.Sources, source)
		found = found && (ours && listed || !ours && c.Appends)
	}
	if !found {
		return start
	}
	var greatest cursor.Point
	for _, position := range held.Groups {
		greatest = c.Scale.Greater(greatest, c.Scale.Point(position.At.Any))
	}
	start.Progress, start.Known, start.Filled = held, true, true
	start.Entry.Value = ledger.Cursor{Reading: start.Reading, Greatest: ledger.Value{Any: greatest.Value}, Filled: true}
	return start
}

func (c *Cursors) greatest(source string) cursor.Point {
	if c.BySource {
		return c.Greatest[cursor.Key(source)]
	}
	return c.Greatest[""]
}

// emptied reports whether the target has no row of a source.
func (c *Cursors) emptied(source string) bool {
	_, held := c.Greatest[cursor.Key(source)]
	return c.Empty || c.BySource && c.Greatest != nil && !held
}

// lapsed reports whether rows that an entry stands for have been removed.
func (c *Cursors) lapsed(entry ledger.Cursor) bool {
	noted := c.Scale.Point(entry.Greatest.Any)
	switch {
	case c.Consumed:
		return false
	case c.Empty:
		return entry.Filled
	case c.Greatest == nil || noted.Class == cursor.None || c.Future(noted):
		return false
	}
	return c.emptied(entry.Source) || c.Scale.Below(c.greatest(entry.Source), noted)
}

func (c *Cursors) removed(entry ledger.Cursor) error {
	whose := ""
	if c.BySource {
		whose = " of " + entry.Source
	}
	return fmt.Errorf("rows%s have been removed from %s: its greatest %s was %s, and is now %s\n"+
		"to load them again, run once with --since and the first value that it lacks; if they are meant to go, set `consumed: true`",
		whose, c.Target, c.Scale.Column, values.Text(entry.Greatest.Any), values.Text(c.greatest(entry.Source).Value))
}

// rivals are the entries that may be a new reading's own under other names.
func (c *Cursors) rivals(reading ledger.Reading, listed func() []string) (rivals []ledger.Rival, err error) {
	for _, entry := range c.Entries {
		other := entry.Value
		claimed := slices.ContainsFunc(c.Readings, func(own ledger.Reading) bool { return rank(other.Reading, own) > 0 })
		sameParams := maps.Equal(other.Params, reading.Params)
		sameSource := other.Source == reading.Source || other.Source == "" || reading.Source == ""
		var hint string
		switch {
		case !other.Filled || c.lapsed(other):
			continue
		case other.Column != c.Column() && other.Flow == reading.Flow && sameSource:
			return nil, fmt.Errorf("%s was loaded by another cursor, so this one would append its rows again\nempty the table, or use mode: upsert", c.Target)
		case rank(other.Reading, reading) > 0 && sameSource && !sameParams:
			hint = "if a parameter does not choose the rows, list those that do in incremental.params"
		case rank(other.Reading, reading) > 0 && sameParams && !c.BySource && !slices.Contains(listed(), other.Source):
			hint = fmt.Sprintf("if this is source %q under a new name, give it its old one with a Name= key", other.Source)
		case !claimed && sameSource:
			hint = "if this is that node under a new name, run it once with only the name changed, or only the query"
		default:
			continue
		}
		refusal := fmt.Errorf("these rows have been appended to %s before, by node %q of %s\n%s", c.Target, other.Node, other.Flow, hint)
		rivals = append(rivals, ledger.Rival{Progress: other.Progress, ByLabel: !claimed && other.Flow == reading.Flow, Err: refusal})
	}
	return rivals, nil
}

// rewind applies --since and --full-refresh.
func (c *Cursors) rewind(start Start) (Start, error) {
	if !c.FullRefresh && c.Since.Class == cursor.None {
		return start, nil
	}
	source := start.Reading.Source
	if c.Appends && !c.emptied(source) {
		greatest := c.greatest(source)
		if c.FullRefresh || c.Greatest == nil || c.Scale.Compare(greatest, c.Since) >= 0 {
			return start, fmt.Errorf("%s has rows that this run would read again, and mode: append would add them twice\ndelete them first, or use mode: upsert", c.Target)
		}
	}
	if c.FullRefresh {
		start.Progress, start.Lead = ledger.Progress{}, ledger.Value{}
	}
	if !c.Appends {
		return start, nil
	}
	if !start.Progress.Remembers {
		start.Progress = start.Progress.Sealed()
	}
	start.Progress.Groups, start.Progress.Remembers = maps.Clone(start.Progress.Groups), true
	for name, position := range start.Progress.Groups {
		if c.Scale.Compare(c.Scale.Point(position.At.Any), c.Since) < 0 {
			continue
		}
		forgotten, err := position.Forget(c.Scale, c.Since, false)
		if err != nil {
			return start, err
		}
		start.Progress.Groups[name] = forgotten
	}
	return start, nil
}

// Outcome is what a reading gave the sink.
type Outcome struct {
	Start    Start
	Progress ledger.Progress
	Lead     ledger.Value
	// Greatest is that of the rows that reached the sink, and Filled means that there were any.
	Greatest cursor.Point
	Filled   bool
}

// Changes records what a run has given the sink. Sources are all that its readers have.
func (c *Cursors) Changes(run string, outcomes []Outcome, sources []string) (changes []nodes.LedgerChange) {
	written := map[string]bool{}
	for _, outcome := range outcomes {
		entry := outcome.Start.Entry
		written[entry.ID] = true
		next := ledger.Cursor{
			Reading: outcome.Start.Reading, Target: c.Target, Run: run, Column: c.Column(), Progress: outcome.Progress, Lead: outcome.Lead,
			Filled: outcome.Filled || outcome.Start.Filled,
		}
		next.Greatest.Any = c.Scale.Greater(c.greatest(next.Source), outcome.Greatest).Value
		same := ledger.Digest(next.Progress, next.Lead) == ledger.Digest(entry.Value.Progress, entry.Value.Lead) && next.Filled == entry.Value.Filled
		if !same || entry.Revision == "" || differs(next.Reading, entry.Value.Reading) || c.lapsed(entry.Value) || entry.Value.Over != "" {
			changes = append(changes, entry.Put(next))
		}
	}
	// The rows of this run would hide that the others' are gone.
	for _, entry := range c.Entries {
		old := entry.Value
		if !written[entry.ID] && c.lapsed(old) && (c.emptied(old.Source) || !c.Appends && old.Column == c.Column()) {
			changes = append(changes, entry.Put(ledger.Cursor{Reading: old.Reading, Target: old.Target, Run: run, Column: old.Column}))
		}
	}
	switch baseline := c.Baseline.Value; {
	case c.Baseline.Revision != "" && c.Empty && !c.Consumed:
		changes = append(changes, c.Baseline.Delete())
	case c.Baseline.Revision == "" && len(baseline.Held) > 0:
		baseline.Reading, baseline.Sources = c.Readings[0], sources
		changes = append(changes, c.Baseline.Put(baseline))
	}
	return changes
}
