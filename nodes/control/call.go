package control

import (
	"context"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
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
		New:  func() nodes.Node { return &call{} },
	}
}

type call struct {
	Flow   nodes.Path `field:"flow,required" doc:"The flow's file. Its extension may be left out."`
	Params *tree.Node `field:"params" kind:"expression" doc:"Its parameters, by name."`
}

func (c *call) Control() builtin.Control {
	return builtin.Control{RunsFlow: true, Calls: c.Flow, Params: c.Params}
}

func (c *call) Run(ctx context.Context, public nodes.Task) (err error) {
	task := steering(public)
	var params *values.Dict
	if !c.Params.IsNull() {
		params, err = evaluate[*values.Dict]("params", c.Params, task.Table())
	}
	if err != nil {
		return err
	}
	output, err := task.RunFlow(ctx, params)
	task.Yield(output)
	return err
}
