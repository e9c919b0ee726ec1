package studio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/app/blueprint"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
)

func linksOf(node *blueprint.Node) []blueprint.Link { return slices.Concat(node.Inputs, node.After) }

// upstream returns the ids of some nodes, and of all that they need or are within.
func upstream(drawn *blueprint.Flow, ids ...string) map[string]bool {
	byID := map[string]*blueprint.Node{}
	for _, node := range drawn.Nodes {
		byID[node.ID] = node
	}
	found := map[string]bool{}
	for queue := slices.Clone(ids); len(queue) > 0; queue = queue[1:] {
		if node := byID[queue[0]]; node != nil && !found[node.ID] {
			found[node.ID] = true
			for _, link := range linksOf(node) {
				queue = append(queue, link.From)
			}
			queue = append(queue, node.Parent)
		}
	}
	return found
}

// unfinished lists the nodes with faults that the preview of a port does not need, and those that follow them.
func unfinished(drawn *blueprint.Flow, port string) (nodes []*blueprint.Node) {
	id, _, _ := strings.Cut(port, ".")
	needed := upstream(drawn, id)
	// around holds the nodes that the previewed one is within.
	around, broken := map[string]bool{}, map[string]bool{}
	for _, node := range slices.Backward(drawn.Nodes) {
		if node.ID == id || around[node.ID] {
			around[node.Parent] = true
		}
	}
	for _, problem := range drawn.Problems {
		broken[problem.Node] = broken[problem.Node] || !problem.Warning
	}
	delete(broken, "")
	for _, node := range slices.Backward(drawn.Nodes) { // a node comes before those within it
		if node.Parent != "" && broken[node.ID] && !around[node.Parent] {
			broken[node.Parent] = true
		}
	}
	for _, node := range drawn.Nodes { // and after those that it depends on
		follows := slices.ContainsFunc(linksOf(node), func(link blueprint.Link) bool { return broken[link.From] })
		if (node.Parent == "" || around[node.Parent]) && !needed[node.ID] && !node.Early && (broken[node.ID] || follows) {
			broken[node.ID] = true
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func hasFault(drawn *blueprint.Flow, id string) bool {
	return slices.ContainsFunc(drawn.Problems, func(p blueprint.Problem) bool { return p.Node == id && !p.Warning })
}

func usesCursor(drawn *blueprint.Flow) bool {
	return slices.ContainsFunc(drawn.Variables, func(v *blueprint.Variable) bool { return strings.HasPrefix(v.Name, "LastDataPoint") })
}

// dropUnfinished takes those nodes out of a draft, so that the rest can be previewed. It returns the files that it changed.
func (s *studio) dropUnfinished(name string, files *overlay, port string) map[string]bool {
	if port == "" {
		return nil
	}
	changed := map[string]bool{}
	apply := func(file string, change edit.Edit) {
		if text, err := edit.Apply(file, files.read[file], change); err == nil { // or else the node's fault is reported
			files.read[file], changed[file] = text, true
		}
	}
	drawn := s.draw(name, files)
	dropped := unfinished(drawn, port)
	if len(dropped) == 0 {
		return nil
	}
	// The steps of a straight pipeline would be numbered anew.
	for _, node := range drawn.Nodes {
		if _, hasID := node.Lines["id"]; !hasID {
			apply(node.File, edit.Edit{Op: "set", Path: append(slices.Clip(node.Path), "id"), Value: edit.NewText(node.ID)})
		}
	}
	// The cursor comes from the incremental target, which then stays, fed by the previewed rows.
	root, _ := edit.Parse(name, files.read[name])
	target := textOf(root.At([]string{"incremental", "target"}))
	if at := slices.IndexFunc(dropped, func(node *blueprint.Node) bool { return node.ID == target }); at >= 0 {
		if node := dropped[at]; hasFault(drawn, target) && !usesCursor(drawn) {
			apply(name, edit.Edit{Op: "delete", Path: []string{"incremental"}})
		} else {
			apply(node.File, edit.Edit{Op: "set", Path: append(slices.Clip(node.Path), "inputs"), Value: edit.NewText(port)})
			apply(node.File, edit.Edit{Op: "delete", Path: append(slices.Clip(node.Path), "after")})
			dropped = slices.Delete(dropped, at, at+1)
		}
	}
	// Later items of a list go first, which leaves the others where they are.
	slices.SortFunc(dropped, func(a, b *blueprint.Node) int {
		return slices.CompareFunc(b.Path, a.Path, func(x, y string) int { return cmp.Or(len(x)-len(y), strings.Compare(x, y)) })
	})
	for _, node := range dropped {
		if len(node.Path) == 0 { // it is the whole of an included file
			files.read[node.File] = "[]"
		} else {
			apply(node.File, edit.Edit{Op: "delete", Path: node.Path})
		}
	}
	return changed
}

// standInReaders read the outputs whose own readers a preview leaves out, or it would warn that their rows are lost.
func standInReaders(drawn *blueprint.Flow, port string) map[string]func(array.RecordReader) error {
	id, _, _ := strings.Cut(port, ".")
	needed := upstream(drawn, id)
	readers := map[string]func(array.RecordReader) error{}
	for _, node := range drawn.Nodes {
		for _, link := range node.Inputs {
			if name := link.From + "." + link.Output; !needed[node.ID] && needed[link.From] && link.Output != "" && name != port {
				readers[name] = discard
			}
		}
	}
	return readers
}

func discard(rows array.RecordReader) error {
	for rows.Next() {
	}
	return rows.Err()
}
