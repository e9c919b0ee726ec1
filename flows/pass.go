package flows

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/flows/internal/flowfile"
	"github.com/starflow-etl/starflow/flows/internal/vars"
	"github.com/starflow-etl/starflow/flows/internal/window"
	"github.com/starflow-etl/starflow/internal/template"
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
	// planning stops the pass at the first node that would write.
	planning bool
	// beforeCommit, if set, is called before each group that has something to commit.
	beforeCommit func() error

	mu sync.Mutex
	// configured are the configurators that have run, in order.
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
	rest, err := p.prepare(ctx)
	if err != nil {
		return err
	}
	return p.runGroups(ctx, rest)
}

// prepare runs the first phase, and returns the rest with all of its fields resolved.
func (p *pass) prepare(ctx context.Context) ([]*flowfile.Node, error) {
	if err := p.configure(ctx); err != nil {
		return nil, err
	}
	rest := p.waiting(p.graph.active)
	if err := p.bind(ctx, rest); err != nil {
		return nil, err
	}
	for _, warning := range p.cautions(p.outlook()) {
		p.warn(warning)
	}
	return rest, cmp.Or(p.checkSelection(), p.refuseGap())
}

// configure reads the cursor and runs the configurators, each with what it needs.
func (p *pass) configure(ctx context.Context) error {
	for agenda := p.survey.agenda(); !agenda.empty(); {
		configurator, err := agenda.next(p.vars)
		switch {
		case err != nil:
			err = invalid{err}
		case configurator == nil:
			err = p.readCursors(ctx)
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
	if err := p.bind(ctx, list); err != nil {
		return err
	}
	for _, node := range list {
		if p.planning && node.Type.Role == nodes.Sink && !p.tasks[node].skipped {
			return wouldWrite{node.ID}
		}
	}
	return p.runGroups(ctx, list)
}

// waiting lists the nodes of a set that have not run.
func (p *pass) waiting(set flowfile.Set) []*flowfile.Node {
	return slices.DeleteFunc(set.Sorted(), func(node *flowfile.Node) bool { return p.tasks[node].group != nil })
}

func (p *pass) runGroups(ctx context.Context, list []*flowfile.Node) error {
	for _, members := range flowfile.Groups(list) {
		g := &group{pass: p}
		for _, node := range members {
			p.tasks[node].group = g
			g.tasks = append(g.tasks, p.tasks[node])
		}
		if err := g.run(ctx); errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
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
			in.pipe.Discard()
		}
		if t.session != nil {
			t.session.Close()
		}
	}
	p.tally.setVariables(p.vars.Shown())
}
