package control

import (
	"context"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

func ifType() nodes.Type {
	return nodes.Type{
		Name: "if",
		Doc:  "Runs one of two lists of nodes. The variables that they set are seen after it, and `output.value` is the condition.",
		Example: `- {id: orders, type: lookup, connection: shop, query: SELECT id FROM orders}
- id: any_orders
  type: if
  condition: "@greater(activity('orders').output.count, 0)"
  then:
    - {id: mark, type: execute, connection: warehouse, sql: CREATE TABLE seen (id integer)}
`,
		Role: nodes.Sink,
		New:  func() nodes.Node { return &choice{} },
	}
}

type choice struct {
	Condition *tree.Node `field:"condition,required" kind:"expression" doc:"True or false."`
	Then      *tree.Node `field:"then" kind:"nodes" doc:"What runs if it is true."`
	Else      *tree.Node `field:"else" kind:"nodes" doc:"What runs if it is false."`
}

func (*choice) Control() builtin.Control { return builtin.Control{} }

func (c *choice) Check(report nodes.Report) {
	if !report.Has("then") && !report.Has("else") {
		report.Errorf("", "needs then or else, each a list of nodes")
	}
}

func (c *choice) Run(ctx context.Context, public nodes.Task) error {
	task := steering(public)
	holds, err := decide[bool](ctx, task, "condition", c.Condition)
	if err != nil {
		return err
	}
	task.Yield(builtin.Object("value", holds))
	if holds {
		return task.RunBody(ctx, "then")
	}
	return task.RunBody(ctx, "else")
}
