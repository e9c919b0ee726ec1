package builtin

import (
	"context"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Controller is a node that steers a run.
type Controller interface {
	// Control describes the node from its fields alone.
	Control() Control
}

// Control describes a [Controller]. The lists of nodes within it are those of its type's fields.
type Control struct {
	// Loop means that its list runs once for each item, and Parallel that items run side by side.
	Loop, Parallel bool
	// PerItem is a field that is worked out for each item.
	PerItem *tree.Node
	// Calls is the flow that it runs, if RunsFlow, with Params.
	RunsFlow bool
	Calls    nodes.Path
	Params   *tree.Node
}

// Assigner is a node that sets one variable.
type Assigner interface {
	// Assigns names the variable, and reports whether its earlier value is read.
	Assigns() (name string, reads bool)
	// Refuse says why it may not be set in a table, or returns nil.
	Refuse(table *vars.Table) error
	// Entry works out its value, origin and type from a table.
	Entry(table *vars.Table) (vars.Entry, error)
}

// Steering is the task of a [Controller] or an [Assigner].
type Steering interface {
	Task
	// Table holds the variables as they stand.
	Table() *vars.Table
	// Assign sets the variable of an [Assigner].
	Assign() (value any, err error)
	// Decide gives the value of the field that decides what the node runs. A worker
	// that takes over a run gets the value that the first one had.
	Decide(ctx context.Context, field string, evaluate func() (any, error)) (any, error)
	Runner
}

// Runner runs the nodes within a node. Each list commits by itself.
type Runner interface {
	// RunBody runs one of the node's lists, and skips the others.
	RunBody(ctx context.Context, field string) error
	// RunItems runs its list for each item, so many at a time. Its error is not that of an item.
	RunItems(ctx context.Context, items []any, atOnce int) ([]Item, error)
	// RunFlow runs the flow that it calls, and returns its status, variables and nodes.
	RunFlow(ctx context.Context, params *values.Dict) (*values.Dict, error)
}

// Item is what became of one item of a loop.
type Item struct {
	// Value is nil unless something reads the loop's result.
	Value any
	// Error is "" unless the item failed.
	Error string
}

// Object makes a dict of alternating names and values.
func Object(pairs ...any) *values.Dict {
	dict := &values.Dict{}
	for i := 0; i < len(pairs); i += 2 {
		dict.Set(pairs[i].(string), pairs[i+1])
	}
	return dict
}
