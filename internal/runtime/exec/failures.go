package exec

import (
	"context"
	"errors"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// asFailure turns a refusal into the failure of a node, where the run has written or an expression has failed on what a node gave.
func asFailure(err error, wrote bool) error {
	faults, _ := errors.AsType[fault.Invalid](err)
	for _, failure := range faults {
		if _, onData := errors.AsType[*vars.ResultError](failure); onData || wrote {
			return failure
		}
	}
	return err
}

// afterFailure runs the failure paths. Nothing else starts once a node has failed.
func (p *pass) afterFailure(ctx context.Context, err error) {
	paths := flowfile.FailurePaths(p.plan.Graph.Active.Sorted())
	for first := true; err != nil && ctx.Err() == nil; first = false {
		if !first {
			p.Warn(err)
		}
		if !p.markFailed(err) && !first {
			return
		}
		for _, node := range p.waiting(p.plan.Graph.Active) {
			if !paths[node] {
				p.forgo(node, p.tasks[node].unreachedStatus())
			}
		}
		err = p.runNodes(ctx, p.waiting(paths))
	}
}

// markFailed ends the node that an error blames, if it failed before it could start. It reports whether there is one.
func (p *pass) markFailed(err error) bool {
	if faults, ok := errors.AsType[fault.Invalid](err); ok {
		err = faults[0]
	}
	for _, t := range p.tasks {
		if t.node.ID == fault.Blamed(err) {
			if t.group == nil {
				t.fault = err
				p.forgo(t.node, model.Failed)
			}
			return true
		}
	}
	return false
}

// unreachedStatus tells a node that waited for one which failed from a node that merely had not started.
func (t *task) unreachedStatus() model.Status {
	for _, in := range t.in {
		if in.from.fault != nil {
			t.fault = in.from.fault
			return model.Cancelled
		}
	}
	if !t.due() {
		return model.Skipped
	}
	return model.Cancelled
}
