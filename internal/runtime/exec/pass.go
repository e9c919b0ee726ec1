package exec

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// pass is one trip through the graph: the cursor, the configurators, then the rest.
type pass struct {
	*Run
	step *window.Step
	// place is the run's, with the step.
	place ledger.Place
	vars  *vars.Table
	tasks map[*flowfile.Node]*task
	// all also has the copies that serve sinks which are behind. It is in the order of the flow.
	all []*task
	// receipts are those of earlier attempts, by node.
	receipts map[string]*ledger.Receipt
	covered  *ledger.Receipt
	// arranged means that each reader knows what its sinks need.
	arranged bool
	cursors

	mu sync.Mutex
	// configured are the nodes that have set variables or given results, in order.
	configured []*task
	// readers holds, for a project's variable, the first-phase nodes that have used it.
	readers map[string][]*flowfile.Node
}

// wouldWrite ends a plan at a sink that a configurator comes after.
type wouldWrite struct{ node string }

func (w wouldWrite) Error() string { return w.node + " would write" }

func (r *Run) newPass(step *window.Step) *pass {
	p := &pass{
		Run: r, step: step, place: r.place, covered: r.covered, vars: r.Base.Clone(),
		tasks: map[*flowfile.Node]*task{}, readers: map[string][]*flowfile.Node{},
	}
	if step != nil && !r.plan.Nested {
		start, end := step.Values()
		p.place = r.place.In(values.Text(start), values.Text(end))
		p.vars.Put(vars.StartDate, vars.Entry{Value: start, Origin: template.System, Lineage: vars.FromWindow})
		p.vars.Put(vars.EndDate, vars.Entry{Value: end, Origin: template.System, Lineage: vars.FromWindow})
	}
	for _, node := range r.plan.Graph.Active.Sorted() {
		t := p.newTask(r.plan.Drafts[node])
		for _, edge := range node.Inputs {
			p.link(p.tasks[edge.From], edge, t)
		}
		p.tasks[node], p.all = t, append(p.all, t)
	}
	return p
}

// complete makes the whole pass.
func (p *pass) complete(ctx context.Context) error {
	defer p.close()
	if p.look != nil {
		return p.survey(ctx)
	}
	err := asFailure(p.prepare(ctx), false)
	if _, refused := errors.AsType[fault.Invalid](err); refused && !p.plan.Nested && !p.wrote.Load() {
		return err
	}
	if err == nil {
		err = p.runNodes(ctx, p.waiting(p.plan.Graph.Active))
		err = asFailure(err, p.wrote.Load())
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	p.afterFailure(ctx, err)
	p.unpin(ctx)
	return err
}

// prepare runs the first phase, and resolves the fields of every node that does not wait for a later result.
func (p *pass) prepare(ctx context.Context) error {
	if err := cmp.Or(p.setScale(), p.readReceipts(ctx)); err != nil {
		return err
	}
	if err := p.configure(ctx); err != nil {
		return err
	}
	for _, node := range p.waiting(p.plan.Graph.Active) {
		if node.Type.Role != nodes.Control {
			continue
		}
		if err := p.runIfHarmless(ctx, node); err != nil {
			return err
		}
	}
	if err := p.bindAndJudge(ctx, p.bindable(p.waiting(p.plan.Graph.Active))); err != nil {
		return err
	}
	return p.checkSelection(ctx)
}

// runIfHarmless runs a node and what it needs, unless they write or wait for an outcome.
func (p *pass) runIfHarmless(ctx context.Context, node *flowfile.Node) error {
	list := p.waiting(flowfile.Needed(node))
	if len(flowfile.FailurePaths(list)) > 0 || slices.ContainsFunc(list, func(n *flowfile.Node) bool { return n.Type.Role == nodes.Sink }) {
		return nil
	}
	return p.runEarly(ctx, list)
}

// configure reads the cursor and runs the configurators, each with what it needs.
func (p *pass) configure(ctx context.Context) error {
	for agenda := p.plan.Agenda(); !agenda.Empty(); {
		configurator, err := agenda.Next(p.vars)
		switch {
		case err != nil:
			err = fault.Invalid{err}
		case configurator == nil:
			for _, edge := range p.plan.Target().After {
				if edge.Implied && err == nil {
					err = p.runIfHarmless(ctx, edge.From)
				}
			}
			if err == nil {
				err = p.readCursors(ctx)
			}
		default:
			err = p.runEarly(ctx, p.waiting(flowfile.Needed(configurator.Node)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) runEarly(ctx context.Context, list []*flowfile.Node) error {
	if err := p.bind(ctx, p.bindable(list)); err != nil {
		return err
	}
	for _, node := range list {
		if p.look != nil && node.Type.Role == nodes.Sink && !p.tasks[node].skipped {
			return wouldWrite{node.ID}
		}
	}
	return p.runNodes(ctx, list)
}

// waiting lists the nodes of a set that have not run.
func (p *pass) waiting(set flowfile.Set) []*flowfile.Node {
	return slices.DeleteFunc(set.Sorted(), func(node *flowfile.Node) bool { return p.tasks[node].group != nil })
}

// outlook holds the nodes that are resolved and not skipped, with the variables as they stand.
func (p *pass) outlook() plan.Outlook {
	o := plan.Outlook{Drafts: map[*flowfile.Node]*bind.Draft{}, Expected: p.vars, TableSource: p.plan.TableSource}
	for node, t := range p.tasks {
		if t.bound && !t.skipped {
			o.Drafts[node] = t.draft
		}
	}
	return o
}

// lineageIn is that of the variables which shape a node's rows.
func (p *pass) lineageIn(d *bind.Draft) vars.Lineage {
	return plan.Outlook{Expected: p.vars}.LineageIn(d)
}

// draftOf also has the nodes that are not to run.
func (p *pass) draftOf(node *flowfile.Node) *bind.Draft {
	if t := p.tasks[node]; t != nil {
		return t.draft
	}
	return p.plan.DraftOf(node)
}

func (p *pass) taskNamed(id string) *task {
	for node, t := range p.tasks {
		if node.ID == id {
			return t
		}
	}
	return nil
}

func (p *pass) close() {
	p.observeEnd()
	p.discard()
	if !p.plan.Nested {
		p.tally.setVariables(p.vars.Shown())
	}
}

func (p *pass) discard() {
	for _, t := range p.all {
		for _, in := range t.in {
			in.pipe.Discard()
			if in.kept != nil {
				in.kept.Discard()
			}
		}
		if t.session != nil {
			t.session.Close()
		}
	}
}
