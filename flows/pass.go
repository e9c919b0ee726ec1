package flows

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/template"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
)

// pass is one trip through the graph: the cursor, the configurators, then the rest.
type pass struct {
	*run
	step  *window.Step
	vars  *vars.Table
	tasks map[*flowfile.Node]*task
	cursors
	selection
	prior *prior
	// place is the run's, with the step.
	place string
	// fillsIn means that the step was committed before, but for the selected sources.
	fillsIn bool
	// planning stops the pass at the first node that would write.
	planning bool
	// beforeCommit, if set, is called before each group that has something to commit.
	beforeCommit func() error

	mu sync.Mutex
	// configured are the nodes that have set variables or given results, in order.
	configured []*task
	// readers holds, for a project's variable, the first-phase nodes that have used it.
	readers map[string][]*flowfile.Node
}

// wouldWrite ends a plan at a sink that a configurator comes after.
type wouldWrite struct{ node string }

func (w wouldWrite) Error() string { return w.node + " would write" }

func (r *run) newPass(step *window.Step) *pass {
	p := &pass{run: r, step: step, vars: r.base.Clone(), tasks: map[*flowfile.Node]*task{}, readers: map[string][]*flowfile.Node{}}
	p.only = r.options.Sources
	if p.place = r.place; step != nil && !r.nested {
		p.place += "/" + step.String()
	}
	if !r.nested {
		p.prior = r.earlierPass(p)
	}
	if step != nil {
		start, end := step.Values()
		p.vars.Put(vars.StartDate, vars.Entry{Value: start, Origin: template.System, Lineage: vars.FromWindow})
		p.vars.Put(vars.EndDate, vars.Entry{Value: end, Origin: template.System, Lineage: vars.FromWindow})
	}
	for _, node := range r.graph.active.Sorted() {
		p.tasks[node] = p.newTask(node)
	}
	return p
}

// complete makes the whole pass.
func (p *pass) complete(ctx context.Context) error {
	defer p.close()
	p.planRedo()
	err := asFailure(p.prepare(ctx), false)
	if _, refused := errors.AsType[invalid](err); refused && !p.nested && !p.wrote.Load() {
		return err
	} else if err == nil {
		err = p.runNodes(ctx, p.waiting(p.graph.active))
		err = asFailure(err, p.wrote.Load())
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	p.afterFailure(ctx, err)
	return err
}

// prepare runs the first phase, and resolves the fields of every node that does not wait for a later result.
func (p *pass) prepare(ctx context.Context) error {
	if err := p.configure(ctx); err != nil {
		return err
	}
	for _, node := range p.waiting(p.graph.active) {
		if node.Type.Role == nodes.Control {
			if err := p.runIfHarmless(ctx, node); err != nil {
				return err
			}
		}
	}
	return p.bindAndJudge(ctx, p.bindable(p.waiting(p.graph.active)))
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
	for agenda := p.survey.agenda(); !agenda.empty(); {
		configurator, err := agenda.next(p.vars)
		switch {
		case err != nil:
			err = invalid{err}
		case configurator == nil:
			for _, edge := range p.survey.target().After {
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
		if p.planning && node.Type.Role == nodes.Sink && !p.tasks[node].skipped {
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
func (p *pass) outlook() outlook {
	o := outlook{drafts: map[*flowfile.Node]*draft{}, expected: p.vars, tableSource: p.survey.tableSource}
	for node, t := range p.tasks {
		if t.bound && !t.skipped {
			o.drafts[node] = t.draft
		}
	}
	return o
}

func (p *pass) close() {
	p.journal.passEnded(p)
	for _, t := range p.tasks {
		for _, in := range t.in {
			if in.pipe.Discard(); in.kept != nil {
				in.kept.Discard()
			}
		}
		if t.session != nil {
			t.session.Close()
		}
	}
	if !p.nested {
		p.tally.setVariables(p.vars.Shown())
	}
}
