package control

import (
	"cmp"
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

func filterItemsType() nodes.Type {
	return nodes.Type{
		Name: "filter_items",
		Doc:  "Keeps the items of a list that meet a condition, as `activity('id').output.value` and `.count`.",
		Example: `- {id: orders, type: lookup, connection: shop, query: SELECT * FROM orders}
- id: paid
  type: filter_items
  items: "@activity('orders').output.value"
  condition: "@equals(item().status, 'paid')"
`,
		Role: nodes.Control,
		New:  func() nodes.Node { return &filterItems{} },
	}
}

type filterItems struct {
	Items     *tree.Node `field:"items,required" kind:"expression" doc:"A list."`
	Condition *tree.Node `field:"condition,required" kind:"expression" doc:"True for each item() to keep."`
}

func (f *filterItems) Control() builtin.Control { return builtin.Control{PerItem: f.Condition} }

func (f *filterItems) Run(ctx context.Context, public nodes.Task) error {
	t := steering(public)
	items, err := evaluate[[]any]("items", f.Items, t.Table())
	if err != nil {
		return err
	}
	kept, table := []any{}, t.Table().Clone()
	for i, item := range items {
		table.Put(vars.Item(""), vars.Entry{Value: item})
		keep, err := evaluate[bool]("condition", f.Condition, table)
		if err != nil || ctx.Err() != nil {
			return fmt.Errorf("item %d: %w", i+1, cmp.Or(err, ctx.Err()))
		}
		if keep {
			kept = append(kept, item)
		}
	}
	t.Count(int64(len(kept)))
	t.Yield(builtin.Object("value", kept, "count", int64(len(kept))))
	return nil
}
