package flows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// bind resolves every field of some nodes, and judges them, before the first of
// them runs. So no database sees a run that has an unknown name or a refusal ahead.
func (p *pass) bind(ctx context.Context, list []*flowfile.Node) error {
	var faults invalid
	// Sources with their own cursors come first: they may change what the others see.
	for _, node := range list {
		if p.tasks[node].ownCursors() {
			faults = append(faults, p.tasks[node].bind(ctx)...)
		}
	}
	if faults.orNil() != nil {
		return faults.orNil()
	}
	differing, err := p.compareSources(ctx, list)
	if err != nil {
		return err
	}
	for _, node := range list {
		if t := p.tasks[node]; !t.ownCursors() {
			faults = append(faults, t.bind(ctx)...)
		}
	}
	o := p.outlook()
	for _, node := range list {
		if t := p.tasks[node]; !t.skipped && len(t.draft.faults) == 0 {
			faults = append(faults, o.edgeFaults(t.draft)...)
			faults = append(faults, t.refuseDiffering(differing))
		}
	}
	if faults.orNil() == nil {
		faults = p.refusals(o)
	}
	for _, node := range list {
		if faults.orNil() == nil {
			faults = append(faults, node.Fault(p.tasks[node].rehearse()))
		}
	}
	return faults.orNil()
}

// bindAndJudge is bind, with the checks that take in the whole pass.
func (p *pass) bindAndJudge(ctx context.Context, list []*flowfile.Node) error {
	if err := p.bind(ctx, list); err != nil {
		return err
	}
	for _, warning := range p.cautions(p.outlook()) {
		p.warn(warning)
	}
	return cmp.Or(p.checkSelection(), p.refuseGap())
}

// bindable lists the nodes that are not bound, and name no result or variable that is yet to come.
func (p *pass) bindable(list []*flowfile.Node) (ready []*flowfile.Node) {
	isReady := flowfile.Set{}
	for _, node := range list {
		waits := slices.ContainsFunc(node.After, func(edge flowfile.Edge) bool { return edge.Implied && p.tasks[edge.From].status == "" }) ||
			slices.ContainsFunc(node.Inputs, func(edge flowfile.Edge) bool { return !p.tasks[edge.From].bound && !isReady[edge.From] })
		if !waits && !p.tasks[node].bound {
			ready, isReady[node] = append(ready, node), true
		}
	}
	return ready
}

// bind decides whether the node is skipped and, if not, decodes it for good.
func (t *task) bind(ctx context.Context) []error {
	if t.bound = true; t.doneBefore {
		return nil
	}
	for _, condition := range t.node.Skips {
		holds, err := t.holds(ctx, condition)
		if err != nil {
			return []error{t.node.Fault(condition.Wrap(fmt.Errorf("skip_if_false: %w", err)))}
		}
		if t.skipped = !holds; t.skipped {
			return nil
		}
	}
	if t.skipped = t.starved(); t.skipped {
		return nil
	}
	t.draft = t.pass.flow.draft(t.node, t.pass.vars.Lookup)
	if t.node == t.pass.survey.tableSource {
		t.draft.note(inSQL, t.node.Pos, vars.LastDataPoint)
	}
	offline := t.pass.graph.instead[t.node] != nil && t != t.pass.holder
	for _, mention := range t.draft.uses {
		if mention.kind == inScript || mention.kind == inItem || mention.kind == inBody || offline {
			continue
		}
		t.pass.noteRead(t.node, mention.Name)
		if _, err := t.pass.vars.Lookup(mention.Name); err != nil && !mention.computed && mention.kind != inField && mention.kind != inSkip {
			t.draft.fail(mention.Pos.Wrap(err))
		}
	}
	if planner, ok := t.draft.impl.(builtin.Planner); ok && len(t.draft.faults) == 0 && !offline {
		var err error
		if t.databases, err = planner.Databases(t); err != nil {
			t.draft.fail(err)
		}
		t.selectSources()
		t.leaveOutCommitted()
	}
	return t.draft.faults
}

// starved reports whether the node lacks an input because a source was skipped.
func (t *task) starved() bool {
	absent := 0
	for _, in := range t.in {
		if in.from.absent() {
			absent++
		}
	}
	return absent > 0 && (absent == len(t.in) || !t.node.Type.Inputs.Stacked)
}

// absent reports whether the node is skipped and has no input to pass on.
func (t *task) absent() bool { return t.skipped && (len(t.in) == 0 || t.in[0].from.absent()) }

// rehearse builds each statement that the node will send.
func (t *task) rehearse() error {
	planner, ok := t.draft.impl.(builtin.Planner)
	if !ok || t.skipped || t.doneBefore {
		return nil
	}
	for _, database := range t.databases {
		if !t.Selected(database.Name) {
			continue
		}
		_, err := planner.Statement(t, database)
		// A fault of one source's own variables is that source's failure.
		if _, unknown := errors.AsType[*vars.UnknownError](err); unknown || err != nil && !readingOf(t.draft).Continues {
			return err
		}
	}
	return nil
}
