package exec

import (
	"cmp"
	"context"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/nodes"
)

// need is what one sink asks of the nodes that feed it.
type need struct {
	sink *task
	// reads, if set, tells the sources that it lacks, and muted are the readers whose rows it has.
	reads func(reader *flowfile.Node, source string) bool
	muted flowfile.Set
	// verify, if set, must accept the source of each row.
	verify func(source string) bool
	keys   *keyCheck
}

func (t *task) feedsSink() bool {
	return slices.ContainsFunc(t.out, func(l *link) bool { return l.to.node.Type.Role == nodes.Sink || l.to.feedsSink() })
}

// arrange has each sink fed with just what it lacks. Sinks that lack the same rows share
// the nodes above them. One that lacks others gets copies of those, and so catches up by itself.
func (p *pass) arrange(ctx context.Context) error {
	p.arranged = true
	sinks := lists.Filter(p.all, func(t *task) bool { return t.writes() && len(t.in) > 0 })
	slices.SortStableFunc(sinks, func(a, b *task) int { return cmp.Compare(b.rank(), a.rank()) })
	if err := p.findFollowers(ctx, sinks); err != nil {
		return err
	}
	for _, t := range sinks {
		if t.spared {
			continue
		}
		t.need = &need{sink: t, keys: t.newKeyCheck()}
		if err := t.readSpans(ctx); err != nil {
			return t.node.Fault(err)
		}
		if err := t.narrow(); err != nil {
			return fault.Invalid{t.node.Fault(err)}
		}
	}
	sinks = lists.Filter(sinks, func(t *task) bool { return !t.spared })
	for _, t := range sinks {
		if err := p.serveInputs(t, t.need); err != nil {
			return err
		}
	}
	for _, t := range sinks {
		for _, above := range t.upstream() {
			above.needs = append(above.needs, t.need)
		}
	}
	slices.SortStableFunc(p.all, func(a, b *task) int { return a.node.Order - b.node.Order })
	return nil
}

// rank puts the incremental target first, so that it has the nodes themselves and not their copies.
func (t *task) rank() int {
	if t.isTarget() {
		return 1
	}
	return 0
}

// narrow limits the sink's need to the sources that an earlier attempt, or an earlier run of its window, did not give it.
func (t *task) narrow() error {
	if t.distributes() { // a target that failed lacks every source
		return nil
	}
	n, lacks := t.need, t.decision.Lacks
	chosen := flowfile.Set{}
	covered := t.spans.coveredSources()
	for _, leaf := range t.leaves() {
		reading := leaf.draft.Traits().Reads
		if len(lacks[leaf.node.ID]) > 0 || len(lacks[ledger.AnyNode]) > 0 && reading.Continues || len(covered) > 0 && leaf.isFleet() {
			chosen[leaf.node] = true
		}
	}
	switch {
	case t.spared || len(lacks)+len(covered) == 0:
		return nil
	case len(chosen) == 0 && len(lacks[ledger.AnyNode]) > 0:
		t.spare(resume.DoneBefore)
		return nil
	case len(chosen) == 0 && !t.repeatable():
		return resume.Refusal("%q has the rows of some sources, and the nodes that read them have changed", t.node.ID)
	}
	n.reads = func(reader *flowfile.Node, source string) bool {
		lacking := len(lacks) == 0 || slices.Contains(lacks[reader.ID], source) || slices.Contains(lacks[ledger.AnyNode], source)
		return !chosen[reader] || lacking && !covered[source]
	}
	if t.draft.Repeatable() || t.follower != nil && t.follower.drops {
		return nil
	}
	narrowing := resume.NarrowTo(t.node, chosen, func(node *flowfile.Node) nodes.Traits { return t.pass.draftOf(node).Traits() })
	n.muted = narrowing.Muted
	if narrowing.Verify {
		listed := t.fleetSources()
		n.verify = func(source string) bool {
			return slices.Contains(listed, source) && slices.ContainsFunc(chosen.Sorted(), func(reader *flowfile.Node) bool { return n.reads(reader, source) })
		}
	}
	return nil
}

func (t *task) spare(why string) {
	t.spared, t.decided, t.decision = true, true, resume.Decision{Action: resume.Skip, Why: why}
}

// isFleet reports whether the node reads stores, each of which stands alone.
func (t *task) isFleet() bool {
	reading := t.draft.Traits().Reads
	return reading.Many || reading.SourceColumn != ""
}

// fleetSources names the stores that feed the task.
func (t *task) fleetSources() (names []string) {
	for _, leaf := range t.leaves() {
		for _, database := range leaf.databases {
			if leaf.isFleet() {
				names = append(names, database.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// serveInputs links each input of a task to a node that meets a need.
func (p *pass) serveInputs(t *task, n *need) error {
	for _, l := range t.in {
		from, err := p.serve(p.tasks[l.edge.From], n)
		if err != nil {
			return err
		}
		if from != l.from {
			l.from.out = slices.DeleteFunc(l.from.out, func(other *link) bool { return other == l })
			l.from, from.out = from, append(from.out, l)
		}
	}
	return nil
}

// serve returns the task itself, or a copy of it, whichever gives the rows that a sink needs.
func (p *pass) serve(t *task, n *need) (*task, error) {
	demand, err := p.demandOn(t.node, n)
	if err != nil {
		return nil, err
	}
	for _, variant := range append([]*task{t}, t.copies...) {
		if variant.demand == demand {
			return variant, nil
		}
	}
	if t.demand != "" {
		t = p.copyOf(t)
	}
	t.demand = demand
	return t, p.serveInputs(t, n)
}

// demandOn is the same for two needs that a node can meet with the same rows.
func (p *pass) demandOn(node *flowfile.Node, n *need) (string, error) {
	var parts []any
	for _, above := range flowfile.Upstream(node).Sorted() {
		t := p.tasks[above]
		parts = append(parts, n.muted[above])
		if !t.bound && (n.reads != nil || t.usesCursor()) {
			parts = append(parts, n.sink.node.ID)
			continue
		}
		for _, source := range t.sourceNames() {
			wanted := n.reads == nil || n.reads(above, source)
			parts = append(parts, wanted)
			if wanted && t.Selected(source) && t.usesCursor() && n.sink.follower != nil {
				start, err := n.sink.follower.startOf(t, source)
				if err != nil {
					return "", err
				}
				parts = append(parts, start.key)
			}
		}
	}
	return ledger.Digest(parts...), nil
}

func (p *pass) copyOf(original *task) *task {
	t := p.newTask(original.draft)
	for _, edge := range original.node.Inputs {
		p.link(p.tasks[edge.From], edge, t)
	}
	original.copies, p.all = append(original.copies, t), append(p.all, t)
	return t
}

// variantsOf lists the tasks of some nodes, with their copies.
func (p *pass) variantsOf(list []*flowfile.Node) (tasks []*task) {
	for _, node := range list {
		tasks = append(append(tasks, p.tasks[node]), p.tasks[node].copies...)
	}
	return tasks
}

// sourceNames has one empty name for a node that reads no database.
func (t *task) sourceNames() []string {
	if len(t.databases) == 0 || t.node.Type.Role != nodes.Rows {
		return []string{""}
	}
	names := make([]string, len(t.databases))
	for i, database := range t.databases {
		names[i] = database.Name
	}
	return names
}

// instructReaders tells each node that has been bound which sources to read, and from where.
func (p *pass) instructReaders(ctx context.Context) error {
	for _, t := range p.all {
		original := p.tasks[t.node]
		if original.bound && !t.bound {
			if err := fault.Invalid(t.bind(ctx)).OrNil(); err != nil {
				return err
			}
		}
		if !t.bound || t.instructed || t.skipped || t.spared || t.node.Type.Role != nodes.Rows {
			continue
		}
		t.instructed = true
		for _, source := range t.sourceNames() {
			t.instruct(source)
		}
		if err := t.placeCursors(ctx); err != nil {
			return err
		}
	}
	for _, f := range p.followers {
		if _, err := f.selectedStarts(); err != nil && !f.sink.spared {
			return err
		}
	}
	p.agreeOnVariables()
	return nil
}

func (t *task) instruct(source string) {
	if len(t.needs) > 0 {
		n := t.needs[0]
		t.muted = n.muted[t.node]
		if source != "" && (t.muted || n.reads != nil && !n.reads(t.node, source)) {
			t.leaveOut(source)
		}
	}
	if t.Selected(source) && slices.Contains(t.pass.postponed, source) && t.selectable() {
		t.leaveOut(source)
		t.postponed = append(t.postponed, source)
	}
}
