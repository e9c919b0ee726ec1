package flows

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/database"
	"github.com/starflow-etl/starflow/values"
)

// controlTypes are the nodes that steer a run. They live here, and not below
// package nodes, because they are part of its schedule.
func controlTypes() []nodes.Type {
	return []nodes.Type{database.Lookup(), filterItemsType(), foreachType(), ifType(), setVariableType(), runFlowType()}
}

// container is a sink that runs other nodes, each of which commits by itself.
type container interface{ runsNodes() }

func (t *task) isContainer() bool {
	_, ok := t.draft.impl.(container)
	return ok
}

// taskOf gives a control node the whole of its task.
func taskOf(public nodes.Task) *task { return public.(*task) }

func object(pairs ...any) *values.Dict {
	dict := &values.Dict{}
	for i := 0; i < len(pairs); i += 2 {
		dict.Set(pairs[i].(string), pairs[i+1])
	}
	return dict
}

// evaluateAs gives a field's value, which must be of one type.
func evaluateAs[T any](field string, source *tree.Node, table *vars.Table) (typed T, err error) {
	value, err := decode.Evaluate(source, table.Lookup)
	if err != nil {
		return typed, fmt.Errorf("%s: %w", field, err)
	}
	typed, ok := value.(T)
	if ok {
		return typed, nil
	}
	want := values.Kind(typed)
	return typed, source.Errorf("%s must be of type %s, and is of type %s%s", field, want, values.Kind(value), conversionHint(want, value))
}

// conversionHint says, on a new line, how to make a value into another type.
func conversionHint(want string, value any) string {
	switch kind := values.Kind(value); {
	case kind == "text" && want == "bool":
		return "\ntext is never a boolean, not even 'true': start the field with @ and no brace, or convert with bool()"
	case kind == "number" && want == "bool":
		return "\na number is never a boolean, not even 1: compare it, as in equals(…, 1), or convert with bool()"
	case kind == "text" && (want == "list" || want == "object"):
		return "\nJSON text is only text until json() reads it, and @{…} always gives text"
	case kind == "object" && want == "list":
		return "\nthe rows of a lookup are in activity('id').output.value"
	case want == "text":
		return "\nconvert it with string(), or write @{…}"
	case kind == "text" && want == "number":
		return "\nconvert it with int() or float()"
	}
	return ""
}

// warnOfBareExpressions warns of an @expression in a field that takes it for plain text, as Data Factory would not.
func (d *draft) warnOfBareExpressions() {
	_, chooses := d.impl.(*choice)
	_, filters := d.impl.(*filterItems)
	fields := slices.Clip(d.Fields.Entries)
	for _, skip := range d.Skips {
		fields = append(fields, tree.Entry{Key: "skip_if_false", Value: skip})
	}
	for _, field := range fields {
		source, bare := strings.CutPrefix(field.Value.Text, "@")
		if !bare || !strings.Contains(source, "(") || slices.Contains([]string{"items", "value", "params"}, field.Key) || field.Key == "condition" && (chooses || filters) {
			continue
		}
		if _, err := vars.References(source); err == nil {
			d.warnings = append(d.warnings, d.Fault(field.Value.Errorf("%s takes this for plain text, not for an expression\nwrite @{%s}", field.Key, source)))
		}
	}
}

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

func (f *filterItems) Run(ctx context.Context, public nodes.Task) error {
	t := taskOf(public)
	items, err := evaluateAs[[]any]("items", f.Items, t.pass.vars)
	if err != nil {
		return err
	}
	kept, table := []any{}, t.pass.vars.Clone()
	for i, item := range items {
		table.Put(vars.Item(""), vars.Entry{Value: item})
		if keep, err := evaluateAs[bool]("condition", f.Condition, table); err != nil || ctx.Err() != nil {
			return fmt.Errorf("item %d: %w", i+1, cmp.Or(err, ctx.Err()))
		} else if keep {
			kept = append(kept, item)
		}
	}
	t.Count(int64(len(kept)))
	t.Yield(object("value", kept, "count", int64(len(kept))))
	return nil
}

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

func (*choice) runsNodes() {}

func (c *choice) Check(report nodes.Report) {
	if !report.Has("then") && !report.Has("else") {
		report.Errorf("", "needs then or else, each a list of nodes")
	}
}

func (c *choice) Run(ctx context.Context, public nodes.Task) error {
	t := taskOf(public)
	holds, err := evaluateOnce[bool](ctx, t, "condition", c.Condition)
	if err != nil {
		return err
	}
	t.Yield(object("value", holds))
	taken, other := "then", "else"
	if !holds {
		taken, other = other, taken
	}
	t.pass.tally.forgo(t.prior, Skipped, t.node.Bodies[other]...)
	body, err := t.runBody(ctx, taken, "", t.pass.vars, t.pass.tally, t.prior)
	for name, entry := range body.sets() {
		t.adoptVariable(name, entry)
	}
	t.partial = t.pass.tally.anyPartial(t.node.Within())
	return flatten(err, t.pass.masker)
}
