package file

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/tree"
)

// Outcome is a set of the ways in which a node can end.
type Outcome uint8

// The outcomes.
const (
	Succeeded Outcome = 1 << iota
	Failed
	Skipped
	Completed
)

// OutcomeNames spell the outcomes, in the order of their bits.
var OutcomeNames = []string{"succeeded", "failed", "skipped", "completed"}

// after reads `after`. An entry is `id`, `id.outcome`, `{id: outcomes}` or `{node: id, on: outcomes}`.
func (r *reader) after(node *Node, source *tree.Node) {
	add := func(id *tree.Node, outcomes ...*tree.Node) {
		if id.IsNull() || id.Kind != tree.Scalar {
			r.fail(node.Fault(source.Errorf("`after` lists ids, each perhaps with an outcome, as in [save, check.failed]")))
			return
		}
		edge := Edge{Name: id.Text, Pos: id.Pos}
		for _, outcome := range outcomes {
			at := slices.Index(OutcomeNames, strings.ToLower(outcome.Text))
			if at < 0 {
				r.fail(node.Fault(outcome.Errorf("`after` waits for an outcome, and %q is none\nthe outcomes are %s", outcome.Text, strings.Join(OutcomeNames, ", "))))
				return
			}
			edge.On |= 1 << at
		}
		// Entries for one node are alternatives.
		if at := slices.IndexFunc(node.After, func(e Edge) bool { return e.Name == edge.Name }); at >= 0 {
			node.After[at].On = max(node.After[at].On, Succeeded) | max(edge.On, Succeeded)
		} else {
			node.After = append(node.After, edge)
		}
	}
	for _, item := range items(source) {
		id, outcome, dotted := strings.Cut(item.Text, ".")
		switch long, rest := item.Split("node", "on"); {
		case dotted:
			add(tree.Text(id, item.Pos), tree.Text(outcome, item.Pos))
		case item.Kind != tree.Map:
			add(item)
		case long.Get("node") != nil && len(rest.Entries) == 0:
			add(long.Get("node"), items(long.Get("on"))...)
		default:
			for _, entry := range item.Entries {
				add(tree.Text(entry.Key, entry.Pos), items(entry.Value)...)
			}
		}
	}
}

// Conditional reports whether the edge can be met by anything but a success.
func (e Edge) Conditional() bool { return e.On&^Succeeded != 0 }

// FailurePaths returns the listed nodes that a conditional edge leads to, directly or not.
func FailurePaths(list []*Node) Set {
	paths := Set{}
	for _, node := range list {
		if slices.ContainsFunc(node.Dependencies(), func(edge Edge) bool { return edge.Conditional() || paths[edge.From] && !edge.Implied }) {
			paths[node] = true
		}
	}
	return paths
}

// Imply makes the node wait for one whose result it names. It reports false where that would close a circle.
func (n *Node) Imply(from *Node) bool {
	if Needed(from)[n] {
		return false
	}
	if !slices.ContainsFunc(n.After, func(edge Edge) bool { return edge.From == from && edge.Implied }) {
		n.After = append(n.After, Edge{Name: from.ID, Pos: n.Pos, From: from, Implied: true})
	}
	return true
}

// Reorder sorts nodes again after [Node.Imply]. A node that only feeds a
// failure path is put on that path, so that it does not run in vain.
func Reorder(list []*Node) []*Node {
	r := &reader{nodes: list}
	r.nodes = r.sort()
	for _, node := range slices.Backward(r.nodes) {
		var dependents []*Node
		for _, other := range list {
			if slices.ContainsFunc(other.Dependencies(), func(edge Edge) bool { return edge.From == node }) {
				dependents = append(dependents, other)
			}
		}
		if len(dependents) != 1 || !Upstream(dependents[0])[node] {
			continue
		}
		for _, edge := range dependents[0].After {
			if edge.Conditional() && !Needed(edge.From)[node] {
				node.After = append(node.After, edge)
			}
		}
	}
	return r.sort()
}

// CircleError is the fault of a node that names the result of one which waits for it.
func CircleError(node, named *Node) error {
	if node == named {
		return fmt.Errorf("the node names its own result, activity('%s')", node.ID)
	}
	return fmt.Errorf("the node names activity('%s'), and that node waits for this one", named.ID)
}
