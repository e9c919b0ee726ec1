package file

import (
	"cmp"
	"fmt"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/nodes"
)

// straight reads the form with input, transformations and output.
func (r *reader) straight(root *tree.Node, fields FileFields) {
	if fields.Input == nil {
		r.fail(root.Errorf("the flow needs an `input`"))
		return
	}
	if fields.Output != nil && fields.Outputs != nil {
		r.fail(fields.Outputs.Errorf("give `output` or `outputs`, not both"))
	}
	last := r.chain("input", "", fields.Input, r.expand(fields.Transformations, "transformations"), nil)
	outputs := items(cmp.Or(fields.Output, fields.Outputs))
	for i, source := range outputs {
		id := "output"
		if len(outputs) > 1 {
			id = fmt.Sprintf("output_%d", i+1)
		}
		r.node(source, defaults{id: fixed(id), fileType: "write", databaseType: "load", previous: last})
	}
}

// with reads a node's `with` and `with_transformations` as nodes of their own.
func (r *reader) with(node *Node) {
	var inline *tree.Node
	inline, node.Fields = node.Fields.Split("with", "with_transformations")
	source, steps := inline.Get("with"), inline.Get("with_transformations")
	if source.IsNull() {
		if !steps.IsNull() {
			r.fail(node.Fault(steps.Errorf("with_transformations needs `with`")))
		}
		return
	}
	id := node.ID + "_with"
	if last := r.chain(id, id+"_", source, items(steps), node.Skips); last != nil {
		node.Inputs = append(node.Inputs, edges([]string{last.ID}, source)...)
	}
}

// chain reads a source and the steps that follow it, and returns the last that gives rows.
func (r *reader) chain(id, prefix string, source *tree.Node, steps, skips []*tree.Node) *Node {
	last := r.node(source, defaults{id: fixed(id), fileType: "read", databaseType: "extract", skips: skips})
	for i, step := range steps {
		numbered := func(kind string) string { return fmt.Sprintf("%s%s_%d", prefix, cmp.Or(kind, "step"), i+1) }
		if node := r.node(step, defaults{id: numbered, previous: last, skips: skips}); node != nil && node.Type.Role == nodes.Rows {
			last = node
		}
	}
	return last
}

func fixed(id string) func(string) string { return func(string) string { return id } }

// items are those of a list; anything else is a list of one.
func items(list *tree.Node) []*tree.Node {
	switch {
	case list.IsNull():
		return nil
	case list.Kind == tree.List:
		return list.Items
	}
	return []*tree.Node{list}
}
