package bind

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// surroundings are what a list of nodes can name outside itself.
type surroundings struct {
	nodes map[string]*flowfile.Node
	// loops are the ids of the enclosing foreach nodes, and variables those declared or set outside.
	loops     []string
	variables map[string]bool
}

// imply adds the edges that names call for: from a node to those that read its
// result, and between those that set a variable and those that use it. It
// returns the list in its new order.
func (f *Flow) imply(list []*flowfile.Node, outer surroundings) (sorted []*flowfile.Node, faults []error) {
	here := surroundings{nodes: maps.Clone(outer.nodes), loops: outer.loops, variables: maps.Clone(outer.variables)}
	drafts := make([]*Draft, len(list))
	for i, node := range list {
		drafts[i], here.nodes[node.ID] = f.Draft(node, Later), node
		if !drafts[i].Control().Loop {
			for _, name := range drafts[i].Assigns {
				here.variables[name] = true
			}
		}
	}
	for _, d := range drafts {
		for _, mention := range d.Uses {
			faults = append(faults, d.Fault(mention.Pos.Wrap(here.resolve(d, mention, list))))
		}
		inner := here
		if d.Control().Loop {
			inner.loops = append(slices.Clip(here.loops), d.ID)
		}
		for field, body := range d.Bodies {
			body, bodyFaults := f.imply(body, inner)
			d.Bodies[field], faults = body, append(faults, bodyFaults...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(here.variables)) {
		orderUses(name, drafts)
	}
	return flowfile.Reorder(list), faults
}

// resolve checks a mention of a result or an item, and makes the node wait for a result of its own list.
func (s surroundings) resolve(d *Draft, mention Use, list []*flowfile.Node) error {
	id, isActivity := vars.ActivityOf(mention.Name)
	from := s.nodes[id]
	own := slices.IndexFunc(d.Bodies["nodes"], func(node *flowfile.Node) bool { return node.ID == id })
	switch {
	case isActivity && slices.Contains(list, from):
		if from.Named = true; !d.Imply(from) {
			return flowfile.CircleError(d.Node, from)
		}
	case mention.Kind == InBody || vars.IsVariable(mention.Name):
	case mention.Kind == InItem && (mention.Name == vars.Item("") || mention.Name == vars.Item(d.ID)):
	case mention.Kind == InItem && isActivity && own >= 0:
		d.Bodies["nodes"][own].Named = true
	case isActivity && from == nil:
		hint := "an expression can name the nodes of its own list, and of the lists around it"
		if nearest := suggest.Nearest(id, slices.Sorted(maps.Keys(s.nodes))); nearest != "" {
			hint = fmt.Sprintf("did you mean %q?", nearest)
		}
		return fmt.Errorf("there is no node %q for %s\n%s", id, mention.Name, hint)
	case isActivity:
	case len(s.loops) == 0:
		return errors.New(mention.Name + " exists only within a foreach, and in the condition of filter_items")
	case mention.Name != vars.Item("") && !slices.ContainsFunc(s.loops, func(loop string) bool { return vars.Item(loop) == mention.Name }):
		return errors.New(mention.Name + " names no foreach that this node is within")
	}
	return nil
}

// orderUses puts the nodes that set or use a variable in the order of the
// flow. Where just one sets it, all the others wait for that one.
func orderUses(name string, drafts []*Draft) {
	sets := func(d *Draft) bool { return slices.Contains(d.Assigns, name) }
	setters := slices.DeleteFunc(slices.Clone(drafts), func(d *Draft) bool { return !sets(d) })
	if len(setters) == 0 {
		return
	}
	var last *Draft
	if len(setters) == 1 {
		last = setters[0]
	}
	var readers []*Draft
	for _, d := range drafts {
		if !sets(d) && !slices.ContainsFunc(d.Uses, func(mention Use) bool { return mention.Name == name }) {
			continue
		}
		if last != nil {
			d.Imply(last.Node)
		}
		if !sets(d) {
			readers = append(readers, d)
			continue
		}
		for _, reader := range readers {
			d.Imply(reader.Node)
		}
		last, readers = d, nil
	}
}
