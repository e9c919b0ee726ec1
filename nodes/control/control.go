// Package control has the nodes that steer a run: loops, conditions, variables and calls of other flows.
package control

import (
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Types lists the package's node types.
func Types() []nodes.Type {
	return []nodes.Type{filterItemsType(), foreachType(), ifType(), setVariableType(), runFlowType(), recordsType()}
}

func steering(task nodes.Task) builtin.Steering { return task.(builtin.Steering) }

// decide is [evaluate] for the field that decides what a node runs.
func decide[T any](ctx context.Context, task builtin.Steering, field string, source *tree.Node) (T, error) {
	value, err := task.Decide(ctx, field, func() (any, error) { return evaluate[T](field, source, task.Table()) })
	typed, _ := value.(T)
	return typed, err
}

// evaluate gives a field's value, which must be of one type.
func evaluate[T any](field string, source *tree.Node, table *vars.Table) (typed T, err error) {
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
