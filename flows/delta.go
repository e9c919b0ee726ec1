package flows

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// isDelta reports whether a node's format is delta, as far as the variables tell.
func isDelta(node *flowfile.Node, lookup template.Lookup) bool {
	format := node.Fields.Get("format")
	if format.IsNull() {
		return false
	}
	text := format.Text
	if lookup != nil {
		text, _ = template.Text(text, lookup) // decoding reports the error
	}
	return strings.EqualFold(text, "delta")
}

// keyedMode is, for advice, the mode in which a sink matches rows by their keys.
func keyedMode(sink *flowfile.Node) string {
	switch {
	case isDelta(sink, nil):
		return "merge"
	case sink.Type.Name == "write":
		return "merge into a Delta table"
	}
	return "upsert"
}

// Lake is for builtin.Task.
func (t *task) Lake() (nodes.Path, error) {
	location, err := t.pass.flow.project.Lake(t.pass.vars.Lookup)
	return nodes.Path(location), err
}
