package control

import (
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

const maxBatchCount = 1000

func foreachType() nodes.Type {
	return nodes.Type{
		Name: "foreach",
		Doc: "Runs a list of nodes for each `item()`. Each item has its own variables and commits by itself; if one fails, the others " +
			"still run, and then the node fails. `output.value` has a result for each item, in their order.",
		Example: `- id: each_status
  type: foreach
  items: [paid, open]
  batch_count: 2
  nodes:
    - {id: orders, type: extract, connection: shop, query: "SELECT * FROM orders WHERE status = '@{item()}'"}
    - {id: save, type: load, inputs: [orders], connection: warehouse, table: "orders_@{item()}"}
`,
		Role: nodes.Sink,
		New:  func() nodes.Node { return &foreach{BatchCount: 20} },
	}
}

type foreach struct {
	Items      *tree.Node `field:"items,required" kind:"expression" doc:"A list."`
	BatchCount int        `field:"batch_count" doc:"How many items run at once, up to 1000. With 1 they run in order, and may set outer variables."`
	Nodes      *tree.Node `field:"nodes,required" kind:"nodes" doc:"What runs for each item."`
	Value      *tree.Node `field:"value" kind:"expression" doc:"An item's result, worked out after its nodes. By default, an object of the variables that it set."`
}

func (f *foreach) Check(report nodes.Report) {
	if f.BatchCount < 1 || f.BatchCount > maxBatchCount {
		report.Errorf("batch_count", "batch_count must be from 1 to %d", maxBatchCount)
	}
}

func (f *foreach) Control() builtin.Control {
	return builtin.Control{Loop: true, Parallel: f.BatchCount > 1, PerItem: f.Value}
}

func (f *foreach) Run(ctx context.Context, public nodes.Task) error {
	task := steering(public)
	items, err := decide[[]any](ctx, task, "items", f.Items)
	if err != nil {
		return err
	}
	results, err := task.RunItems(ctx, items, f.BatchCount)
	if results == nil {
		return err
	}
	all, failed := make([]any, len(results)), []any{}
	var first error
	for i, result := range results {
		all[i] = result.Value
		if result.Error == "" {
			continue
		}
		failed = append(failed, builtin.Object("index", int64(i), "item", items[i], "error", result.Error))
		if first == nil {
			first = fmt.Errorf("item %d%s: %s", i+1, shortly(items[i]), result.Error)
		}
	}
	task.Yield(builtin.Object("value", all, "count", int64(len(items)), "failed", failed))
	if first != nil {
		return fmt.Errorf("%d of %s failed\n%w", len(failed), units.Count(len(items), "item"), first)
	}
	return err
}

// shortly shows an item in a message, unless it is an object or a list, which may hold anything.
func shortly(item any) string {
	if kind := values.Kind(item); kind == "object" || kind == "list" || len(values.Text(item)) > 80 {
		return ""
	}
	return " (" + values.Text(item) + ")"
}
