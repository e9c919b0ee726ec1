package file

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/starflow-etl/starflow/internal/lang/tree"
)

const includeKey = "$include"

// expand returns a top-level list with its includes in place.
func (r *reader) expand(list *tree.Node, field string) []*tree.Node {
	var expanded []*tree.Node
	for _, item := range items(list) {
		switch path := item.Get(includeKey); {
		case path == nil || len(expanded) > maxNodes:
			expanded = append(expanded, item)
		case path.Kind != tree.Scalar || len(item.Entries) > 1:
			r.fail(item.Errorf("%s takes one path, and no other field beside it", includeKey))
		default:
			expanded = append(expanded, r.fragment(path, field)...)
		}
	}
	return expanded
}

// fragment reads an included file: a node, a list, or a mapping with the list under field.
func (r *reader) fragment(path *tree.Node, field string) []*tree.Node {
	file := path.Text
	if !filepath.IsAbs(file) {
		file = filepath.Join(path.Dir(), file)
	}
	root, err := r.read(file)
	if err != nil {
		r.fail(path.Wrap(fmt.Errorf("%s: %w", includeKey, err)))
		return nil
	}
	var included []*tree.Node
	for _, item := range items(cmp.Or(root.Get(field), root)) {
		if item.Get(includeKey) != nil {
			r.fail(item.Errorf("%s does not nest\ninclude both files from the flow itself", includeKey))
		} else {
			included = append(included, item)
		}
	}
	return included
}
