package flows

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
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
			case t.isContainer():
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
	return slices.ContainsFunc(group, p.isTarget) ||
		!slices.ContainsFunc(group, func(node *flowfile.Node) bool { return node.Type.Role == nodes.Sink && node.Order < container.Order })
}

func (p *pass) runGroup(ctx context.Context, list []*flowfile.Node) error {
	tasks, err := p.admit(ctx, list)
	if err != nil || len(tasks) == 0 {
		return err
	}
	return p.attempt(ctx, tasks)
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
	for _, fault := range faults {
		if fault != nil && fault != first && ctx.Err() == nil { //nolint:errorlint // this very error is returned
			p.warn(fault)
		}
	}
	return first
}

// admit leaves out the nodes whose outcomes were not met, and resolves the others.
func (p *pass) admit(ctx context.Context, list []*flowfile.Node) (tasks []*task, err error) {
	var unbound []*flowfile.Node
	for _, node := range list {
		t := p.tasks[node]
		if !t.due() {
			t.forgo(Skipped)
			continue
		}
		if tasks = append(tasks, t); !t.bound {
			unbound = append(unbound, node)
		}
	}
	if len(unbound) > 0 {
		err = p.bindAndJudge(ctx, unbound)
	}
	return tasks, err
}

// due reports whether all that the node waits for has ended as it asks, or is about to run beside it.
func (t *task) due() bool {
	for _, edge := range t.node.Dependencies() {
		from := t.pass.tasks[edge.From]
		if from.status == "" || edge.Implied {
			continue
		}
		if outcome := from.outcome(); edge.On != 0 && outcome&edge.On == 0 || edge.On == 0 && (from.forgone || from.fault != nil || from.status == Cancelled) {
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
	case t.forgone || t.status == Skipped:
		return flowfile.Skipped
	case t.status == Stopped:
		return flowfile.Skipped | flowfile.Completed
	case t.status == Cancelled:
		return flowfile.Completed
	}
	return flowfile.Succeeded | flowfile.Completed
}

// forgo ends a node that will not run.
func (t *task) forgo(status Status) {
	t.group, t.status, t.forgone = &group{pass: t.pass}, status, true
	close(t.done)
	t.closeLinks(errSkipped)
	t.pass.tally.forgo(t.pass.prior, status, t.node)
	t.publishResult()
}

// asFailure turns a refusal into the failure of a node, where the run has written or an expression has failed on what a node gave.
func asFailure(err error, wrote bool) error {
	faults, _ := errors.AsType[invalid](err)
	for _, fault := range faults {
		if _, onData := errors.AsType[*vars.ResultError](fault); onData || wrote {
			return fault
		}
	}
	return err
}

// afterFailure runs the failure paths. Nothing else starts once a node has failed.
func (p *pass) afterFailure(ctx context.Context, err error) {
	paths := flowfile.FailurePaths(p.graph.active.Sorted())
	for first := true; err != nil && ctx.Err() == nil; first = false {
		if !first {
			p.warn(err)
		}
		if !p.markFailed(err) && !first {
			return
		}
		for _, node := range p.waiting(p.graph.active) {
			if t := p.tasks[node]; !paths[node] {
				t.forgo(t.unreachedStatus())
			}
		}
		err = p.runNodes(ctx, p.waiting(paths))
	}
}

// markFailed ends the node that an error blames, if it failed before it could start. It reports whether there is one.
func (p *pass) markFailed(err error) bool {
	if faults, ok := errors.AsType[invalid](err); ok {
		err = faults[0]
	}
	for _, t := range p.tasks {
		if t.node.ID == blamed(err) {
			if t.group == nil {
				t.fault = err
				t.forgo(Failed)
			}
			return true
		}
	}
	return false
}

// unreachedStatus tells a node that waited for one which failed from a node that merely had not started.
func (t *task) unreachedStatus() Status {
	for _, in := range t.in {
		if in.from.fault != nil {
			t.fault = in.from.fault
			return Cancelled
		}
	}
	if !t.due() {
		return Skipped
	}
	return Cancelled
}
