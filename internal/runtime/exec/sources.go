package exec

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// reader is the part of a task that knows which of its sources are read, and from where.
type reader struct {
	databases []connstr.Source
	// leftOut are not read. Those in postponed are still owed, and those in rejected fail.
	leftOut   map[string]bool
	postponed []string
	rejected  map[string]error
	// muted means that its sinks have all of its rows, and unselected that --source leaves a sink nothing.
	muted, unselected bool
	sources           map[string]builtin.SourceState

	// needs are those of the sinks that it feeds. It is the copy of its node that serves the key demand.
	needs       []*need
	demand      string
	copies      []*task
	instructed  bool
	tracks      map[string]*track
	naming      sync.Once
	ledgerNames map[string]string

	// opened is the output of a node that does not report its sources itself, and following guards its one track.
	opened    *output
	following sync.Mutex
	followed  builtin.Follower
	parking   *parking
}

// selectable reports whether --source applies to the node's databases. It does not to
// a single database that is no store, nor to a configurator's own input.
func (t *task) selectable() bool {
	reading := t.draft.Traits().Reads
	named := func(database connstr.Source) bool {
		return slices.Contains(t.pass.options.Sources, database.Name) || slices.Contains(t.pass.postponed, database.Name)
	}
	if t.node.Type.Role == nodes.Sink && !reading.Source {
		return len(t.databases) > 1 || t.distributes()
	}
	isStore := reading.SourceColumn != "" || reading.Many && slices.ContainsFunc(t.databases, named) || reading.Source && t.connectsByItem()
	return isStore && !t.onlyConfigures()
}

// connectsByItem reports whether each item of a loop may give the node another database.
func (t *task) connectsByItem() bool {
	return t.pass.inLoop && slices.ContainsFunc(t.draft.Uses, func(mention bind.Use) bool {
		entry, _ := t.vars.Get(mention.Name)
		varies := !vars.IsVariable(mention.Name) || entry.Assigned || entry.IsParameter() && len(t.pass.callers) > 0
		return mention.Kind == bind.InConnection && varies
	})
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

// selectSources leaves out the databases that --source does not name.
func (t *task) selectSources() {
	only := t.pass.options.Sources
	if len(only) == 0 {
		return
	}
	selectable := t.selectable()
	for _, database := range t.databases {
		if t.node.Type.Role == nodes.Rows || len(t.databases) > 1 || t.distributes() || t.draft.Traits().Reads.Source {
			t.pass.sources.Store(database.Name, true)
		}
		if selectable && !slices.Contains(only, database.Name) {
			t.leaveOut(database.Name)
		}
	}
}

// skipUnselected skips the sinks that read only sources which are left out, and an item's statements on such a source.
func (p *pass) skipUnselected(tasks []*task) {
	leftOut := map[string]bool{}
	for _, t := range p.all {
		maps.Copy(leftOut, t.leftOut)
	}
	for _, t := range tasks {
		if len(leftOut) == 0 || !t.draft.Writes() || t.skipped {
			continue
		}
		leaves := t.leaves()
		t.unselected = len(leaves) > 0 && !slices.ContainsFunc(leaves, (*task).readsAny)
		if len(t.in) == 0 && len(t.databases) == 1 && t.connectsByItem() {
			t.unselected = leftOut[t.databases[0].Name]
		}
		t.unselected = t.unselected || t.distributes() && !t.readsAny()
		t.skipped = t.unselected
	}
}

func (t *task) readsAny() bool { return len(t.leftOut) == 0 || len(t.leftOut) < len(t.databases) }

func (t *task) leaveOut(source string) {
	if t.leftOut == nil {
		t.leftOut = map[string]bool{}
	}
	t.leftOut[source] = true
}

func (t *task) Selected(source string) bool { return !t.leftOut[source] }

func (t *task) reject(source string, err error) {
	if t.rejected == nil {
		t.rejected = map[string]error{}
	}
	t.rejected[source] = err
}

// checkSelection refuses a --source that no node has, as far as that can be told before any has run.
func (p *pass) checkSelection(ctx context.Context) error {
	if p.inner() || p.look != nil || p.unknownSource() == nil {
		return nil
	}
	complete := true
	if slices.ContainsFunc(p.all, func(t *task) bool { return t.draft.IsContainer() }) {
		err := p.lookAhead(ctx, func(inner *pass, stoppedAt string) error {
			complete = complete && stoppedAt == "" && inner.allBound()
			return nil
		})
		complete = complete && err == nil // the run itself reports that
	}
	if !complete || !p.allBound() {
		return nil
	}
	return p.unknownSource()
}

func (p *pass) allBound() bool {
	return !slices.ContainsFunc(p.all, func(t *task) bool { return !t.bound && (t.node.Type.Role == nodes.Rows || t.draft.IsContainer()) })
}

// unknownSource is the error for a --source that no node has had so far.
func (r *Run) unknownSource() error {
	var names []string
	for name := range r.sources.Range {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	for _, name := range r.options.Sources {
		if slices.Contains(names, name) || r.Resumed {
			continue
		}
		if nearest := suggest.Nearest(name, names); nearest != "" {
			return fault.Invalidf("there is no source %q\ndid you mean %q?", name, nearest)
		}
		return fault.Invalidf("there is no source %q\nthe sources are %s", name, units.Names(names))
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
	return t.node.Type.Role == nodes.Rows && !t.muted && (len(t.failedSources()) > 0 || len(t.leftOut) > 0)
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

// lacking lists the sources whose rows the node owes its sinks.
func (t *task) lacking() []string { return append(t.failedSources(), t.postponed...) }

func (t *task) SourceColumn() string {
	column, preferred := "", ""
	if t.follower != nil {
		preferred = t.follower.sourceColumn
	}
	for _, source := range t.upstream() {
		if own := source.draft.Traits().Reads.SourceColumn; own != "" && (column == "" || own == preferred) {
			column = own
		}
	}
	return column
}

func (t *task) Coverage() (coverage db.Coverage) {
	column, read := t.SourceColumn(), map[string]bool{}
	for _, source := range t.upstream() {
		if len(source.databases) == 0 || source == t {
			continue
		}
		<-source.done // a node in between may have ended without reading all of it
		coverage.Partial = coverage.Partial || source.incomplete()
		for name, state := range source.sources {
			if state.Done && state.Err == nil && source.draft.Traits().Reads.SourceColumn == column {
				read[name] = true
			}
		}
	}
	coverage.Sources = slices.Sorted(maps.Keys(read))
	return coverage
}
