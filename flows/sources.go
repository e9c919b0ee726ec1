package flows

import (
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// selection is the sources that a pass reads: only these, if any are named, and never those.
type selection struct{ only, except []string }

// selectable reports whether a selection applies to the node's databases. It
// does not to a single database with no source_column, nor to a configurator's own input.
func (t *task) selectable() bool {
	p, reading := t.pass, readingOf(t.draft)
	named := func(database connstr.Source) bool {
		return slices.Contains(p.only, database.Name) || slices.Contains(p.except, database.Name)
	}
	if t.node.Type.Role == nodes.Sink {
		return len(t.databases) > 1
	}
	return (reading.SourceColumn != "" || reading.Many && slices.ContainsFunc(t.databases, named)) && !t.onlyConfigures()
}

// onlyConfigures reports whether the node's rows reach configurators and nothing else.
func (t *task) onlyConfigures() bool {
	for node, other := range t.pass.tasks {
		if node.Type.Role != nodes.Configurator && len(other.out) == 0 && flowfile.Upstream(node)[t.node] {
			return false
		}
	}
	return true
}

// selectSources finds which of the node's databases the pass leaves out.
func (t *task) selectSources() {
	s := t.pass.selection
	if t.selectRetried() || len(s.only)+len(s.except) == 0 || !t.selectable() {
		return
	}
	for _, database := range t.databases {
		if slices.Contains(s.except, database.Name) || len(s.only) > 0 && !slices.Contains(s.only, database.Name) {
			t.leaveOut(database.Name)
		}
	}
}

func (t *task) leaveOut(source string) {
	if t.leftOut == nil {
		t.leftOut = map[string]bool{}
	}
	t.leftOut[source] = true
}

func (t *task) Selected(source string) bool { return !t.leftOut[source] }

// checkSelection refuses a --source that no node has.
func (p *pass) checkSelection() error {
	known := map[string]bool{}
	for _, t := range p.tasks {
		if p.nested || !t.bound || t.isContainer() { // it may have the source
			return nil
		}
		for _, database := range t.databases {
			known[database.Name] = known[database.Name] || t.node.Type.Role == nodes.Rows || len(t.databases) > 1
		}
	}
	maps.DeleteFunc(known, func(_ string, isSource bool) bool { return !isSource })
	names := slices.Sorted(maps.Keys(known))
	for _, name := range p.options.Sources {
		if known[name] {
			continue
		}
		if nearest := suggest.Nearest(name, names); nearest != "" {
			return invalid{fmt.Errorf("there is no source %q\ndid you mean %q?", name, nearest)}
		}
		return invalid{fmt.Errorf("there is no source %q\nthe sources are %s", name, units.Names(names))}
	}
	return nil
}

func (t *task) SourceProgress(source string, state builtin.SourceState) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if state.Err != nil {
		state.Rows = 0
	}
	t.pass.tally.source(t.node.ID, source, len(t.databases)-len(t.leftOut), state.Rows-t.sources[source].Rows, state)
	t.sources[source] = state
}

// incomplete reports whether some of the node's sources were left out or failed.
func (t *task) incomplete() bool {
	return t.node.Type.Role == nodes.Rows && (len(t.failedSources()) > 0 || len(t.leftOut) > 0)
}

func (t *task) failedSources() (names []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, state := range t.sources {
		if state.Err != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (t *task) SourceColumn() string {
	column := ""
	for _, source := range t.upstream() {
		if own := readingOf(source.draft).SourceColumn; own != "" && (column == "" || own == t.pass.sourceColumn) {
			column = own
		}
	}
	return column
}

func (t *task) Coverage() (coverage db.Coverage) {
	column, read := t.SourceColumn(), map[string]bool{}
	for _, source := range t.upstream() {
		if _, ok := source.draft.impl.(builtin.Source); !ok {
			continue
		}
		<-source.done // a node in between may have ended without reading all of it
		coverage.Partial = coverage.Partial || source.incomplete()
		for name, state := range source.sources {
			if state.Done && state.Err == nil && readingOf(source.draft).SourceColumn == column {
				read[name] = true
			}
		}
	}
	coverage.Sources = slices.Sorted(maps.Keys(read))
	return coverage
}
