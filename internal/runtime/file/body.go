package file

import (
	"fmt"

	"github.com/starflow-etl/starflow/nodes"
)

// bodies reads the lists of nodes within a node, each as a graph of its own.
func (r *reader) bodies(node *Node) {
	if node.Type.New == nil {
		return
	}
	for _, field := range node.Type.Fields() {
		list := node.Fields.Get(field.Name)
		if field.Kind != nodes.KindNodes || list.IsNull() {
			continue
		}
		inner := &reader{sharedState: r.sharedState}
		for _, source := range items(list) {
			inner.node(source, defaults{})
		}
		if node.Bodies == nil {
			node.Bodies = map[string][]*Node{}
		}
		node.Bodies[field.Name] = inner.link()
		r.fail(inner.faults...)
	}
}

// BodyFields names the node's bodies, in the order of its file.
func (n *Node) BodyFields() (fields []string) {
	for _, entry := range n.Fields.Entries {
		if n.Bodies[entry.Key] != nil {
			fields = append(fields, entry.Key)
		}
	}
	return fields
}

// Within lists the nodes in the node's bodies, at any depth.
func (n *Node) Within() (within []*Node) {
	for _, field := range n.BodyFields() {
		within = append(within, Flatten(n.Bodies[field])...)
	}
	return within
}

// Flatten lists nodes, each followed by those within it.
func Flatten(list []*Node) (all []*Node) {
	for _, node := range list {
		all = append(append(all, node), node.Within()...)
	}
	return all
}

// checkIDs refuses an id that two nodes have, whatever lists they are in.
func (r *reader) checkIDs(list []*Node) {
	first := map[string]*Node{}
	for _, node := range Flatten(list) {
		if other := first[node.ID]; other != nil && node.ID != "" {
			r.fail(node.Fault(fmt.Errorf("the node at %s has this id too\ngive each node its own", other.Pos)))
		} else {
			first[node.ID] = node
		}
	}
}
