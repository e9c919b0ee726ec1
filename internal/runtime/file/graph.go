package file

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/nodes"
)

// link resolves every edge, and returns the nodes in an order that can run.
func (r *reader) link() []*Node {
	byID, ids := map[string]*Node{}, []string{}
	for _, node := range r.nodes {
		if byID[node.ID] == nil {
			byID[node.ID], ids = node, append(ids, node.ID)
		}
	}
	for _, node := range r.nodes {
		for _, list := range [][]Edge{node.Inputs, node.After} {
			for i := range list {
				edge := &list[i]
				var id string
				id, edge.Output, _ = strings.Cut(edge.Name, ".")
				if edge.From = byID[id]; edge.From == nil {
					r.fail(node.Fault(edge.Pos.Wrap(unknownNode(id, ids))))
				}
			}
		}
		r.checkEdges(node)
	}
	if len(r.faults) > 0 {
		return r.nodes
	}
	return r.sort()
}

func unknownNode(id string, ids []string) error {
	if nearest := suggest.Nearest(id, ids); nearest != "" {
		return fmt.Errorf("there is no node %q\ndid you mean %q?", id, nearest)
	}
	return fmt.Errorf("there is no node %q\nthe nodes are %s", id, units.Names(ids))
}

func (r *reader) checkEdges(node *Node) {
	for _, edge := range node.Inputs {
		if edge.From != nil && edge.From.Type.Role != nodes.Rows {
			r.fail(node.Fault(edge.Pos.Errorf("input %q is of type %s, which gives no rows\nto wait for it, use `after: [%[1]s]`",
				edge.From.ID, edge.From.Type.Name)))
		}
	}
	allowed, given := node.Type.Inputs, len(node.Inputs)
	switch {
	case node.Type.New == nil:
	case given < allowed.Min:
		r.fail(node.Fault(fmt.Errorf("%s needs %s, and has %d\nname the nodes that feed it in `inputs`",
			node.Type.Name, units.Count(allowed.Min, "input"), given)))
	case given > 0 && allowed.Max == 0:
		r.fail(node.Fault(fmt.Errorf("%s takes no inputs\nto wait for another node, use `after`", node.Type.Name)))
	case given > allowed.Max && allowed.Max != nodes.Many:
		r.fail(node.Fault(fmt.Errorf("%s takes %s, and has %d\nstack rows with a `union` node",
			node.Type.Name, units.Count(allowed.Max, "input"), given)))
	}
}

func (r *reader) sort() []*Node {
	var sorted, path []*Node
	placed := map[*Node]bool{}
	var place func(node *Node) bool
	place = func(node *Node) bool {
		if placed[node] {
			return true
		}
		if start := slices.Index(path, node); start >= 0 {
			var circle []string
			for _, member := range append(path[start:], node) {
				circle = append(circle, member.ID)
			}
			r.fail(node.Fault(fmt.Errorf("these nodes wait for each other: %s", strings.Join(circle, " → "))))
			return false
		}
		path = append(path, node)
		for _, edge := range node.Dependencies() {
			if !place(edge.From) {
				return false
			}
		}
		path = path[:len(path)-1]
		placed[node], node.Order = true, len(sorted)
		sorted = append(sorted, node)
		return true
	}
	for _, node := range r.nodes {
		if !place(node) {
			return r.nodes
		}
	}
	return sorted
}

// Set is a set of nodes.
type Set map[*Node]bool

// Upstream returns the nodes whose rows reach these, and these themselves.
func Upstream(from ...*Node) Set { return reach(from, func(n *Node) []Edge { return n.Inputs }) }

// Needed returns the nodes that must run before these, and these themselves.
func Needed(from ...*Node) Set { return reach(from, (*Node).Dependencies) }

func reach(from []*Node, edges func(*Node) []Edge) Set {
	reached := Set{}
	for waiting := slices.Clone(from); len(waiting) > 0; waiting = waiting[1:] {
		if node := waiting[0]; !reached[node] {
			reached[node] = true
			for _, edge := range edges(node) {
				waiting = append(waiting, edge.From)
			}
		}
	}
	return reached
}

// Sorted lists the set in the order of the flow.
func (s Set) Sorted() []*Node {
	return slices.SortedFunc(maps.Keys(s), func(a, b *Node) int { return a.Order - b.Order })
}

// Groups divides nodes, given in the order of the flow, into the groups that
// run and commit together. A node is in a later group than a sink that it comes after,
// and than any node whose failure it waits for.
func Groups(list []*Node) [][]*Node {
	var groups [][]*Node
	groupOf := map[*Node]int{}
	for _, node := range list {
		group := 0
		for _, edge := range node.Dependencies() {
			earlier, listed := groupOf[edge.From]
			if listed && (edge.From.Type.Role == nodes.Sink || edge.Conditional()) {
				earlier++
			}
			group = max(group, earlier)
		}
		if groupOf[node] = group; group == len(groups) {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], node)
	}
	return groups
}
