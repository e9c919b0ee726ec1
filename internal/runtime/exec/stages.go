package exec

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/flows/model"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/nodes"
)

// runNodes runs nodes stage by stage, up to the first failure. A stage is the
// nodes whose values others need, then one group that streams and commits
// together, and the containers, side by side.
func (p *pass) runNodes(ctx context.Context, list []*flowfile.Node) error {
	for _, members := range flowfile.Groups(list) {
		for _, node := range ahead(members) {
			if err := p.runGroup(ctx, p.waiting(flowfile.Needed(node))); err != nil {
				return err
			}
		}
		var streaming, containers []*flowfile.Node
		for _, node := range members {
			switch t := p.tasks[node]; {
			case t.group != nil:
			case t.draft.IsContainer():
				containers = append(containers, node)
			default:
				streaming = append(streaming, node)
			}
		}
		steps := []func() error{
			func() error { return p.runGroup(ctx, streaming) },
			func() error { return p.runContainers(ctx, containers) },
		}
		if len(containers) > 0 && p.goesFirst(containers[0], streaming) {
			slices.Reverse(steps)
		}
		for _, step := range steps {
			if err := step(); err != nil {
				return err
			}
		}
	}
	return nil
}

// ahead lists the nodes that must end before the rest of their stage can be resolved.
func ahead(members []*flowfile.Node) []*flowfile.Node {
	named := flowfile.Set{}
	for _, node := range members {
		for _, edge := range node.After {
			named[edge.From] = named[edge.From] || edge.Implied
		}
	}
	return slices.DeleteFunc(slices.Clone(members), func(node *flowfile.Node) bool {
		return !named[node] && node.Type.Role != nodes.Control && node.Type.Role != nodes.Configurator
	})
}

// goesFirst reports whether a container runs before a group: the cursor commits last, and otherwise the flow's order decides.
func (p *pass) goesFirst(container *flowfile.Node, group []*flowfile.Node) bool {
	return slices.Contains(group, p.plan.Target()) ||
		!slices.ContainsFunc(group, func(node *flowfile.Node) bool { return node.Type.Role == nodes.Sink && node.Order < container.Order })
}

func (p *pass) runGroup(ctx context.Context, list []*flowfile.Node) error {
	tasks, err := p.admit(ctx, list)
	if err != nil || len(tasks) == 0 {
		return err
	}
	return p.excuse(ctx, p.attempt(ctx, tasks))
}

// admit leaves out the nodes whose outcomes were not met, and resolves the others.
func (p *pass) admit(ctx context.Context, list []*flowfile.Node) (tasks []*task, err error) {
	var due, unbound []*flowfile.Node
	for _, node := range list {
		t := p.tasks[node]
		if !t.due() {
			p.forgo(node, model.Skipped)
			continue
		}
		due = append(due, node)
		if !t.bound {
			unbound = append(unbound, node)
		}
	}
	if len(unbound) > 0 {
		err = p.bindAndJudge(ctx, unbound)
	}
	return p.variantsOf(due), err
}

// forgo ends a node that will not run.
func (p *pass) forgo(node *flowfile.Node, status model.Status) {
	p.tally.forgo(status, node)
	for _, t := range p.variantsOf([]*flowfile.Node{node}) {
		t.group, t.status, t.forgone = &group{pass: p}, status, true
		close(t.done)
		t.closeLinks(plan.ErrSkipped)
		t.publishResult()
	}
}

// runContainers lets each end by itself, whatever becomes of the others.
func (p *pass) runContainers(ctx context.Context, list []*flowfile.Node) error {
	tasks, err := p.admit(ctx, list)
	if err != nil {
		return err
	}
	faults := make([]error, len(tasks))
	var running sync.WaitGroup
	for i := range tasks {
		running.Go(func() { faults[i] = p.attempt(ctx, tasks[i:i+1]) })
	}
	running.Wait()
	first := cmp.Or(faults...)
	for _, failure := range faults {
		if failure != nil && failure != first && ctx.Err() == nil { //nolint:errorlint // this very error is returned
			p.Warn(failure)
		}
	}
	return first
}

// due reports whether all that the node waits for has ended as it asks, or is about to run beside it.
func (t *task) due() bool {
	for _, edge := range t.node.Dependencies() {
		from := t.pass.tasks[edge.From]
		if from.status == "" || edge.Implied {
			continue
		}
		outcome := from.outcome()
		if edge.On != 0 && outcome&edge.On == 0 || edge.On == 0 && (from.forgone || from.fault != nil || from.status == model.Cancelled) {
			return false
		}
	}
	return true
}

// outcome is how a node that has ended counts for `after`.
func (t *task) outcome() flowfile.Outcome {
	switch {
	case t.fault != nil:
		return flowfile.Failed | flowfile.Completed
	case t.forgone || t.status == model.Skipped:
		return flowfile.Skipped
	case t.status == model.Stopped:
		return flowfile.Skipped | flowfile.Completed
	case t.status == model.Cancelled:
		return flowfile.Completed
	}
	return flowfile.Succeeded | flowfile.Completed
}
