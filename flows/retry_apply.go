package flows

import (
	"context"
	"maps"
	"slices"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// narrow cuts the run down to what its retry plan chose, if it has one.
func (r *run) narrow() error {
	x := r.options.kin.redo
	if x == nil {
		return nil
	}
	wanted := maps.Clone(r.graph.active)
	for _, node := range r.graph.all {
		for _, input := range node.Inputs {
			delete(wanted, input.From)
		}
		if slices.Contains(x.spared, node.ID) {
			node.Inputs, r.graph.instead[node] = nil, func(context.Context, nodes.Task) error {
				r.tally.node(node.ID, func(node *NodeResult) { node.Message = "done before" })
				return nil
			}
		}
	}
	active := flowfile.Needed(wanted.Sorted()...)
	for node := range r.graph.active {
		if !active[node] {
			r.tally.end(node.ID, Skipped, 0)
		}
	}
	r.graph.active = active
	for _, warning := range x.warnings {
		r.warn(warning)
	}
	if x.backfill != nil {
		return r.backfillFile().Save(x.backfill)
	}
	return nil
}

// selectRetried leaves out the sources that a retry need not read, and reports whether it has any.
func (t *task) selectRetried() bool {
	x := t.pass.options.kin.redo
	if x == nil || len(x.sources[t.node.ID]) == 0 {
		return false
	}
	t.leftOut = map[string]bool{}
	for _, database := range t.databases {
		if !slices.Contains(x.sources[t.node.ID], database.Name) {
			t.leftOut[database.Name] = true
		}
	}
	return true
}
