package resume

import (
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Windows is what the ledger says of the ranges that were appended to one target.
type Windows struct {
	Subject, Target string
	Entries         []ledger.Entry[ledger.Windows]
	// Empty means that the target has no rows, so that what it was given has lapsed.
	Empty bool
	// Gone reports whether the project no longer has the flow at a path.
	Gone func(flow string) bool
}

// Covers reports whether a reading has appended a range before. Its error says that it appended only a part.
func (w Windows) Covers(reading ledger.Reading, span ledger.Span, job string) (bool, error) {
	for _, old := range w.entry(reading).Value.Spans {
		switch {
		case !old.From.Before(span.To) || !span.From.Before(old.To):
		case old.Open != "" && old.Open != job:
			return false, fmt.Errorf("the window from %s was appended before it had ended, so its later rows cannot be told from those that are there\n"+
				"use mode: replace_window, with window_column", values.DateTimeOf(old.From))
		case old.From.After(span.From) || old.To.Before(span.To):
			return false, fmt.Errorf("the rows from %s to %s have been appended before, and the window from %s to %s would repeat some\n"+
				"use mode: replace_window, or a window.step so that each step is appended once",
				values.DateTimeOf(old.From), values.DateTimeOf(old.To), values.DateTimeOf(span.From), values.DateTimeOf(span.To))
		default:
			return true, nil
		}
	}
	return false, w.refuseRenamed(reading, span)
}

// refuseRenamed covers a flow that was renamed and edited at once.
func (w Windows) refuseRenamed(reading ledger.Reading, span ledger.Span) error {
	if w.Empty || w.entry(reading).Revision != "" {
		return nil
	}
	for _, entry := range w.Entries {
		old := entry.Value
		overlaps := slices.ContainsFunc(old.Spans, func(s ledger.Span) bool { return s.From.Before(span.To) && span.From.Before(s.To) })
		if overlaps && old.Node == reading.Node && old.Source == reading.Source && maps.Equal(old.Params, reading.Params) && w.Gone(old.Flow) {
			return fmt.Errorf("%s has appended this window, and may be this flow under its old name\n"+
				"if it is, run it once with only its name changed; if it is not, give this node another id", old.Flow)
		}
	}
	return nil
}

func (w Windows) entry(reading ledger.Reading) ledger.Entry[ledger.Windows] {
	known := make([]ledger.Reading, len(w.Entries))
	for i, entry := range w.Entries {
		known[i] = entry.Value.Reading
	}
	at := match(known, reading, nil)
	if at < 0 {
		return ledger.Entry[ledger.Windows]{Subject: w.Subject, ID: newID(reading, ledger.KindWindows), Kind: ledger.KindWindows}
	}
	entry := w.Entries[at]
	if w.Empty && entry.Value.Filled {
		entry.Value = ledger.Windows{}
	}
	return entry
}

// Append returns the changes that record a range for some readings. Filled means that it had rows.
func (w Windows) Append(readings []ledger.Reading, span ledger.Span, filled bool) (changes []nodes.LedgerChange) {
	written := map[string]bool{}
	for _, reading := range readings {
		entry := w.entry(reading)
		written[entry.ID] = true
		spans := joinSpans(append(slices.Clone(entry.Value.Spans), span))
		changes = append(changes, entry.Put(ledger.Windows{Reading: reading, Target: w.Target, Spans: spans, Filled: filled || entry.Value.Filled}))
	}
	for _, entry := range w.Entries {
		if w.Empty && entry.Value.Filled && !written[entry.ID] {
			changes = append(changes, entry.Delete())
		}
	}
	return changes
}

func joinSpans(spans []ledger.Span) (joined []ledger.Span) {
	slices.SortFunc(spans, func(a, b ledger.Span) int { return a.From.Compare(b.From) })
	for _, span := range spans {
		last := len(joined) - 1
		if last >= 0 && joined[last].To.Equal(span.From) && joined[last].Open+span.Open == "" {
			joined[last].To = span.To
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}
