package resume

import (
	"maps"
	"slices"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// Narrowing is how a sink that cannot be repeated is given only the rows of some sources.
type Narrowing struct {
	// Muted are the readers that must give no rows, since the sink has them already.
	Muted flowfile.Set
	// Verify means that the nodes promise too little, so each row must show that its source is one of them.
	Verify bool
}

// NarrowTo works it out from the readers that are to read only some sources.
func NarrowTo(sink *flowfile.Node, chosen flowfile.Set, traits func(*flowfile.Node) nodes.Traits) Narrowing {
	n := Narrowing{Muted: flowfile.Set{}}
	whole := flowfile.Set{}
	var visit func(node *flowfile.Node)
	visit = func(node *flowfile.Node) {
		var driving []int
		for i, edge := range node.Inputs {
			from := flowfile.Upstream(edge.From)
			switch {
			case slices.ContainsFunc(chosen.Sorted(), func(reader *flowfile.Node) bool { return from[reader] }):
				driving = append(driving, i)
				visit(edge.From)
			case node.Type.Inputs.Stacked:
				maps.Copy(n.Muted, from)
			default:
				maps.Copy(whole, from)
			}
		}
		own := traits(node)
		promised := node == sink || len(node.Inputs) == 0 || own.RowByRow || len(driving) == 1 && slices.Contains(own.DrivenBy, driving[0])
		n.Verify = n.Verify || !promised
	}
	visit(sink)
	for node := range n.Muted {
		// Only a node that keeps to its rows gives none when it is given none.
		n.Verify = n.Verify || whole[node] || len(node.Inputs) > 0 && !traits(node).RowByRow
		if whole[node] || len(node.Inputs) > 0 {
			delete(n.Muted, node)
		}
	}
	return n
}
