package exec

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func (t *task) RunFlow(ctx context.Context, params *values.Dict) (*values.Dict, error) {
	p := t.pass
	flow, err := p.Flow.Called(t.draft, p.callers)
	if err != nil {
		return nil, fault.Flatten(err, p.Masker)
	}
	t.warnOfMisspelling(flow, params.Keys())
	child := t.child(flow, maps.Collect(params.All()))
	err = child.setUp()
	if err == nil {
		err = child.shareLock(ctx)
	}
	if err == nil {
		err = child.passes(ctx)
	}
	err = t.flatten(err)
	child.tally.settle(true, err)
	result, rows := child.tally.result, &values.Dict{}
	for _, node := range flow.File.Nodes {
		rows.Set(node.ID, builtin.Object("rows", result.Nodes[node.ID].Rows))
		if node.Type.Role == nodes.Sink {
			t.Count(result.Nodes[node.ID].Rows)
		}
	}
	t.partial = result.Status == model.Partial
	p.tally.node(t.node.ID, func(node *model.NodeResult) { node.Nodes = result.Nodes })
	return builtin.Object("status", string(result.Status), "variables", child.tally.variables, "nodes", rows), err
}

// warnOfMisspelling warns of a name that is near that of a parameter which is left at its default.
func (t *task) warnOfMisspelling(flow *bind.Flow, given []string) {
	var left []string
	for _, param := range flow.File.Params {
		if !slices.Contains(given, param.Name) {
			left = append(left, param.Name)
		}
	}
	for _, name := range given {
		if _, declared := flow.Param(name); !declared {
			if nearest := suggest.Nearest(name, left); nearest != "" {
				t.pass.Warn(t.node.Fault(fmt.Errorf("flow %q declares no parameter %s\ndid you mean %s?", flow.Name(), name, nearest)))
			}
		}
	}
}

// child is a run of another flow, as a part of this one.
func (t *task) child(flow *bind.Flow, params map[string]any) *Run {
	outer := t.pass.Run
	child := t.within()
	child.Env = &bind.Env{Flow: flow, RunID: outer.info.ID, Tenant: outer.Tenant, Now: outer.Now, Params: params, Environ: outer.Environ, Masker: outer.Masker}
	child.callers, child.items = append(slices.Clip(outer.callers), outer.Flow.File.Path), nil
	child.options.LastDataPoint, child.options.Start, child.options.End, child.steps = nil, "", "", nil
	child.standIns.Prefix += t.node.ID + "/"
	child.tally = outer.tally.forNodes(flowfile.Flatten(flow.File.Nodes))
	child.tally.progress = func(model.Event) {}
	return child
}

// shareLock takes the flow's lock once for the whole run, whose items may run that flow side by side.
func (r *Run) shareLock(ctx context.Context) error {
	if r.look != nil || !r.commits() || r.Remote != nil && r.Remote.InUnit {
		return nil
	}
	type lockOf struct{ path string }
	_, err := r.resources.get(lockOf{r.Flow.File.Path}, func() (io.Closer, error) {
		unlock, err := r.Lock(ctx)
		return closer(unlock), err
	})
	return err
}
