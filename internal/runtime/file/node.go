package file

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/nodes"
)

// maxNodes bounds a flow, with its includes.
const maxNodes = 5000

// Common declares the fields that every node takes, but for retry and timeout.
type Common struct {
	ID          string     `field:"id" doc:"The node's name, unique in the flow."`
	Type        string     `field:"type" doc:"What the node does."`
	Description string     `field:"description" doc:"A note for readers."`
	Inputs      []string   `field:"inputs" doc:"Where its rows come from: a node's id, or node.output."`
	After       *tree.Node `field:"after" doc:"Nodes that must end first; a sink has committed by then. Add .succeeded, .failed, .skipped or .completed to wait for that outcome."`
	Skip        *tree.Node `field:"skip_if_false" doc:"A lone {Name}, or a condition. When false, the node passes its first input on."`
}

// CommonFields names the fields that every node takes.
func CommonFields() []string {
	return []string{"id", "type", "description", "inputs", "after", "skip_if_false", "retry", "timeout"}
}

// defaults are what a node's place in the file implies.
type defaults struct {
	// id gives the id of a node of some type.
	id func(kind string) string
	// fileType and databaseType are chosen between by the node's fields.
	fileType, databaseType string
	previous               *Node
	skips                  []*tree.Node
}

// invalidID looks for a fault, since a pattern for the whole id takes milliseconds to compile.
var invalidID = regexp.MustCompile(`[^\pL\pN_ -]|^[ -]`)

// node reads one node. It returns nil for one that is beyond checking.
func (r *reader) node(source *tree.Node, implied defaults) *Node {
	if source.Kind != tree.Map {
		r.fail(source.Errorf("a node is a mapping with `type` and its fields, not %s", source.Kind))
		return nil
	}
	if r.count++; r.count > maxNodes {
		r.faults = []error{source.Errorf("the flow has more than %d nodes", maxNodes)}
		return nil
	}
	shared, own := source.Split(CommonFields()...)
	own.Dialect = r.dialect
	control, shared := shared.Split("retry", "timeout")
	var common Common
	faults := decode.Literal(shared, &common)
	kind := cmp.Or(common.Type, implied.typeOf(source))
	node := &Node{ID: common.ID, Pos: source.Pos, Source: source, Control: control, Fields: own, Skips: slices.Clone(implied.skips)}
	if node.ID == "" && implied.id != nil {
		node.ID = implied.id(kind)
	}
	var err error
	if node.Type, err = r.typeNamed(kind); err != nil {
		faults = append(faults, cmp.Or(source.Get("type"), source).Wrap(err))
	}
	if node.ID == "" {
		faults = append(faults, source.Errorf("this node needs an `id`"))
	} else if invalidID.MatchString(node.ID) {
		faults = append(faults, source.Errorf("an id is made of letters, digits, spaces, _ and -"))
	}
	for _, fault := range faults {
		r.fail(node.Fault(fault))
	}

	if common.Skip != nil {
		node.Skips = append(node.Skips, common.Skip)
	}
	node.Inputs = edges(common.Inputs, source.Get("inputs"))
	r.after(node, common.After)
	r.bodies(node)
	if source.Get("inputs") == nil && implied.previous != nil && node.Type.Inputs.Max != 0 && (node.Type.Role != nodes.Control || !connects(source)) {
		node.Inputs = edges([]string{implied.previous.ID}, source)
	}
	if node.Type.Inputs.With {
		r.with(node)
	}
	r.nodes = append(r.nodes, node)
	return node
}

func (d defaults) typeOf(source *tree.Node) string {
	if connects(source) {
		return d.databaseType
	}
	return d.fileType
}

func connects(source *tree.Node) bool {
	return source.Get("connection") != nil || source.Get("connection_variable") != nil
}

func edges(names []string, source *tree.Node) []Edge {
	list := make([]Edge, len(names))
	for i, name := range names {
		list[i] = Edge{Name: name, Pos: source.Pos}
	}
	return list
}

func (r *reader) typeNamed(name string) (nodes.Type, error) {
	names := make([]string, len(r.types))
	for i, kind := range r.types {
		if names[i] = kind.Name; kind.Name == name {
			return kind, nil
		}
	}
	hint := "the types are " + strings.Join(names, ", ")
	if name == "" {
		return nodes.Type{}, fmt.Errorf("this node needs a `type`\n%s", hint)
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return nodes.Type{}, fmt.Errorf("unknown node type %q\n%s", name, hint)
}
