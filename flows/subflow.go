package flows

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func runFlowType() nodes.Type {
	return nodes.Type{
		Name: "run_flow",
		Doc: "Runs another flow, with this run's id, tenant and clock, and waits for it. " +
			"Its `output` has that flow's `status`, `variables` and, under `nodes`, each node's `rows`.",
		Example: `- id: orders
  type: run_flow
  flow: orders.yaml
  params: {status: "@toLower('PAID')"}
`,
		Role: nodes.Sink,
		New:  func() nodes.Node { return &subflow{} },
	}
}

type subflow struct {
	Flow   nodes.Path `field:"flow,required" doc:"The flow's file. Its extension may be left out."`
	Params *tree.Node `field:"params" kind:"expression" doc:"Its parameters, by name."`
}

func (*subflow) runsNodes() {}

// load reads the flow, and refuses one that is already running.
func (s *subflow) load(r *run) (*Flow, error) {
	flow, err := r.flow.library.flow(string(s.Flow))
	if err != nil {
		return nil, err
	}
	chain := append(slices.Clip(r.callers), r.flow.file.Path)
	if slices.ContainsFunc(chain, func(path string) bool { path, _ = filepath.Abs(path); return path == flow.file.Path }) {
		return nil, fmt.Errorf("these flows run each other: %s → %s", strings.Join(chain, " → "), flow.file.Path)
	}
	return flow, nil
}

// faults are those that can be found before the run: in the flow's file, and in the names of its parameters.
func (s *subflow) faults(r *run, d *draft) error {
	if !d.Known("flow") {
		return nil
	}
	flow, err := s.load(r)
	if err != nil || !s.Params.IsNull() && s.Params.Kind != tree.Map {
		return d.At("flow").Wrap(flatten(err, r.masker))
	}
	for _, param := range flow.file.Params {
		if param.Required && s.Params.Get(param.Name) == nil {
			return d.At("params").Errorf("flow %q needs the parameter %s\nadd it under `params`", flow.Name(), param.Name)
		}
	}
	return nil
}

func (s *subflow) Run(ctx context.Context, public nodes.Task) error {
	t := taskOf(public)
	flow, err := s.load(t.pass.run)
	if err != nil {
		return flatten(err, t.pass.masker)
	}
	var params *values.Dict
	if !s.Params.IsNull() {
		if params, err = evaluateAs[*values.Dict]("params", s.Params, t.pass.vars); err != nil {
			return err
		}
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
	err = flatten(err, t.pass.masker)
	child.tally.settle(true, err)
	result, rows := child.tally.result, &values.Dict{}
	for _, node := range flow.file.Nodes {
		if rows.Set(node.ID, object("rows", result.Nodes[node.ID].Rows)); node.Type.Role == nodes.Sink {
			t.Count(result.Nodes[node.ID].Rows)
		}
	}
	t.partial = result.Status == Partial
	t.pass.tally.node(t.node.ID, func(node *NodeResult) { node.Nodes = result.Nodes })
	t.Yield(object("status", string(result.Status), "variables", child.tally.variables, "nodes", rows))
	return err
}

// warnOfMisspelling warns of a name that is near that of a parameter which is left at its default.
func (t *task) warnOfMisspelling(flow *Flow, given []string) {
	var left []string
	for _, param := range flow.file.Params {
		if !slices.Contains(given, param.Name) {
			left = append(left, param.Name)
		}
	}
	for _, name := range given {
		if _, declared := flow.param(name); !declared {
			if nearest := suggest.Nearest(name, left); nearest != "" {
				t.pass.warn(t.node.Fault(fmt.Errorf("flow %q declares no parameter %s\ndid you mean %s?", flow.Name(), name, nearest)))
			}
		}
	}
}

// child is a run of another flow, as a part of this one.
func (t *task) child(flow *Flow, params map[string]any) *run {
	outer := t.pass.run
	child := *outer
	child.flow, child.callers, child.nested = flow, append(slices.Clip(outer.callers), outer.flow.file.Path), false
	child.options.Params, child.options.Sources, child.options.LastDataPoint = params, nil, nil
	child.options.Inputs, child.options.Outputs, child.options.Until, child.options.Start, child.options.End = nil, nil, "", "", ""
	child.options.kin, child.place = kin{}, t.pass.place+"/"+t.node.ID
	child.steps, child.earlier = nil, t.prior.within(t.node.ID)
	child.tally = outer.tally.forNodes(flowfile.Flatten(flow.file.Nodes), child.earlier)
	child.tally.progress = func(Event) {}
	return &child
}

// shareLock takes the flow's lock once for the whole run, whose items may run that flow side by side.
func (r *run) shareLock(ctx context.Context) error {
	type lockOf struct{ path string }
	_, err := r.shared.get(lockOf{r.flow.file.Path}, func() (io.Closer, error) {
		unlock, err := r.lock(ctx)
		return closer(unlock), err
	})
	return err
}

type closer func()

func (c closer) Close() error { c(); return nil }
