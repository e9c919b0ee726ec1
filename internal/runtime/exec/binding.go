package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// bind resolves every field of some nodes, and judges them, before the first of
// them runs. So no database sees a run that has an unknown name or a refusal ahead.
func (p *pass) bind(ctx context.Context, list []*flowfile.Node) error {
	var faults fault.Invalid
	var tasks []*task
	for _, node := range list {
		faults = append(faults, p.tasks[node].bind(ctx)...)
		tasks = append(tasks, p.tasks[node])
	}
	o := p.outlook()
	for _, t := range tasks {
		if !t.skipped && len(t.draft.Faults) == 0 {
			faults = append(faults, o.EdgeFaults(t.draft)...)
		}
	}
	if faults.OrNil() == nil {
		faults = p.plan.Refusals(o)
	}
	if err := faults.OrNil(); err != nil {
		return err
	}
	if err := p.consultLedger(ctx, tasks); err != nil {
		return err
	}
	for _, t := range p.variantsOf(list) {
		if err := cmp.Or(t.refuseDiffering(), t.node.Fault(t.rehearse())); err != nil {
			return fault.Invalid{err}
		}
	}
	return nil
}

// consultLedger finds what the sinks have already, and has their readers give only the rest.
func (p *pass) consultLedger(ctx context.Context, bound []*task) error {
	p.skipUnselected(bound)
	for _, t := range bound {
		if !t.writes() {
			continue
		}
		if err := t.node.Fault(t.consult(ctx)); err != nil {
			return err
		}
	}
	if err := p.decide(); err != nil {
		return err
	}
	if !p.arranged && slices.ContainsFunc(bound, (*task).feedsSink) {
		if err := p.arrange(ctx); err != nil {
			return err
		}
	}
	p.spareUnread()
	return p.instructReaders(ctx)
}

// bindAndJudge is bind, with the checks that take in the whole pass.
func (p *pass) bindAndJudge(ctx context.Context, list []*flowfile.Node) error {
	if err := p.bind(ctx, list); err != nil {
		return err
	}
	for _, warning := range p.plan.Cautions(p.outlook()) {
		p.Warn(warning)
	}
	return p.refuseGap()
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
	t.bound = true
	for _, condition := range t.node.Skips {
		holds, err := t.holds(ctx, condition)
		if err != nil {
			return []error{t.node.Fault(condition.Wrap(fmt.Errorf("skip_if_false: %w", err)))}
		}
		t.skipped = !holds
		if t.skipped {
			return nil
		}
	}
	t.skipped = t.starved()
	if t.skipped {
		return nil
	}
	t.decode()
	readsStores := t.isMirror() && t.pass.standIns.Sinks != nil
	offline := t.standIn() != nil && t.pass.tasks[t.node] == t && !readsStores
	for _, mention := range t.draft.Uses {
		if mention.Kind == bind.InScript || mention.Kind == bind.InItem || mention.Kind == bind.InBody || offline {
			continue
		}
		t.pass.noteRead(t.node, mention.Name)
		if _, err := t.vars.Lookup(mention.Name); err != nil && !mention.Computed && mention.Kind != bind.InField && mention.Kind != bind.InSkip {
			t.draft.Fail(mention.Pos.Wrap(err))
		}
	}
	if planner, ok := t.draft.Impl.(builtin.Planner); ok && len(t.draft.Faults) == 0 && !offline {
		databases, err := planner.Databases(t)
		if err != nil {
			t.draft.Fail(err)
		}
		t.databases = databases
		t.selectSources()
	}
	return t.draft.Faults
}

// decode gives the task a new draft, from the variables that it sees.
func (t *task) decode() {
	t.draft = t.pass.Flow.Draft(t.node, t.vars.Lookup)
	if planner, ok := t.draft.Impl.(builtin.Planner); ok && t.databases != nil {
		_, _ = planner.Databases(t) // its traits may depend on them, and they have been resolved once
	}
	if t.node == t.pass.plan.TableSource {
		t.draft.Note(bind.InSQL, t.node.Pos, vars.LastDataPoint)
	}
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
	planner, ok := t.draft.Impl.(builtin.Planner)
	if !ok || t.skipped || t.spared {
		return nil
	}
	for _, database := range t.databases {
		if !t.Selected(database.Name) {
			continue
		}
		_, err := planner.Statement(t, database)
		// A fault of one source's own variables is that source's failure.
		if _, unknown := errors.AsType[*vars.UnknownError](err); unknown || err != nil && !t.draft.Traits().Reads.Continues {
			return err
		}
	}
	return nil
}
