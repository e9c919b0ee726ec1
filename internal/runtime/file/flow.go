// Package file reads a flow file, in either of its forms, into one graph.
// It checks the graph's shape; the nodes' own fields are decoded later, when
// their variables are known.
package file

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/nodes"
)

// Flow is a flow file as it was read.
type Flow struct {
	Path, Name, Description string
	Params, Variables       []Param
	// Settings holds timezone, incremental and window, which may use variables.
	Settings *tree.Node
	// Upkeep holds schedule and stale_after, which may not.
	Upkeep *tree.Node
	// Nodes are in the order of the file, except that each follows all that it depends on.
	Nodes []*Node
}

// Node is one node of the graph.
type Node struct {
	ID   string
	Type nodes.Type
	Pos  diag.Pos
	// Source is the mapping that the node was read from.
	Source *tree.Node
	// Order is the node's place in Flow.Nodes.
	Order         int
	Inputs, After []Edge
	// Skips are skip_if_false conditions: that of the node whose `with` it is, and its own.
	Skips []*tree.Node
	// Control holds retry and timeout, and Fields what the type declares.
	Control, Fields *tree.Node
	// Bodies are the lists of nodes within it, by field. Each is a graph of its own.
	Bodies map[string][]*Node
	// Named means that an expression reads the node's result.
	Named bool
}

// Edge names another node.
type Edge struct {
	// Name is as it was written: `node` or `node.output`.
	Name   string
	Pos    diag.Pos
	From   *Node
	Output string
	// On is what an entry of `after` waits for. With none, a node that skip_if_false skipped will do too.
	On Outcome
	// Implied means that the edge is not written: the node names what From gives.
	Implied bool
}

// Dependencies are the node's inputs and the nodes that it comes after.
func (n *Node) Dependencies() []Edge { return slices.Concat(n.Inputs, n.After) }

// Fault blames the node for err, at the node's line unless err has its own.
func (n *Node) Fault(err error) error {
	if err == nil {
		return nil
	}
	return n.Pos.Wrap(&diag.NodeError{Node: n.ID, Err: err})
}

// At is the place of one of the node's fields, or else of the node.
func (n *Node) At(field string) diag.Pos {
	for _, entry := range n.Fields.Entries {
		if entry.Key == field || entry.Key == field+"_file" {
			return entry.Pos
		}
	}
	return n.Pos
}

// Node returns the node with an id, or an error that suggests the nearest.
func (f *Flow) Node(id string) (*Node, error) {
	ids := make([]string, len(f.Nodes))
	for i, node := range f.Nodes {
		if ids[i] = node.ID; node.ID == id {
			return node, nil
		}
	}
	return nil, unknownNode(id, ids)
}

// FileFields declares the top-level fields, but for those of [Flow.Settings].
type FileFields struct {
	Schema          string     `field:"$schema" doc:"For editors."`
	Name            string     `field:"name" doc:"By default, the file's name."`
	Description     string     `field:"description" doc:"A note for readers."`
	Dialect         string     `field:"dialect" options:"duckdb|spark" doc:"Whose meaning the SQL of transforms has, where the two differ. The default is DuckDB's, unless the flow mixes them."`
	Params          *tree.Node `field:"params" doc:"The flow's parameters, by name."`
	Variables       *tree.Node `field:"variables" doc:"The types and first values of what set_variable sets, written as parameters are."`
	Nodes           *tree.Node `field:"nodes" doc:"The graph."`
	Input           *tree.Node `field:"input" doc:"The source of a straight pipeline."`
	Transformations *tree.Node `field:"transformations" doc:"The steps of a straight pipeline."`
	Output          *tree.Node `field:"output" doc:"The sink of a straight pipeline."`
	Outputs         *tree.Node `field:"outputs" doc:"The sinks of a straight pipeline."`
}

// reader gathers a flow's nodes, and every fault on the way.
type reader struct {
	*sharedState
	nodes  []*Node
	faults []error
}

// sharedState is what the readers of one flow's lists share.
type sharedState struct {
	types    []nodes.Type
	readText func(path string) (string, error)
	count    int
	dialect  string
}

func (f *sharedState) read(path string) (*tree.Node, error) {
	text, err := f.readText(path)
	if err != nil {
		return nil, err
	}
	return tree.Parse(path, text)
}

// Read reads the flow at path, whose nodes are of the given types.
func Read(path string, types []nodes.Type, readText func(path string) (string, error)) (*Flow, []error) {
	shared := &sharedState{types: types, readText: readText}
	root, err := shared.read(path)
	if err != nil {
		return nil, []error{err}
	}
	if root.Kind != tree.Map {
		return nil, []error{root.Errorf("a flow is a mapping with `nodes`, or with `input` and `output`; this file holds %s", root.Kind)}
	}
	decoder := decode.Decoder{Beside: []string{"timezone", "incremental", "window", "schedule", "stale_after"}}
	settings, rest := root.Split(decoder.Beside...)
	upkeep, settings := settings.Split("schedule", "stale_after")
	fields := FileFields{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	decoder.Decode(rest, &fields)
	shared.dialect = fields.Dialect

	r := &reader{sharedState: shared, faults: decoder.Errors}
	flow := &Flow{Path: path, Name: fields.Name, Description: fields.Description, Settings: settings, Upkeep: upkeep}
	flow.Params, flow.Variables = r.params("parameter", fields.Params), r.params("variable", fields.Variables)
	straight := fields.Input != nil || fields.Transformations != nil || fields.Output != nil || fields.Outputs != nil
	switch {
	case straight && fields.Nodes != nil:
		r.fail(fields.Nodes.Errorf("a flow has either `nodes` or `input`, `transformations` and `output`, not both"))
	case straight:
		r.straight(root, fields)
	default:
		for _, source := range r.expand(fields.Nodes, "nodes") {
			r.node(source, defaults{})
		}
	}
	if len(r.nodes) == 0 && len(r.faults) == 0 {
		r.fail(root.Errorf("the flow has no nodes\nlist them under `nodes`, or give `input` and `output`"))
	}
	r.checkIDs(r.nodes)
	flow.Nodes = r.link()
	if fields.Dialect == "" {
		r.checkDialect(flow.Nodes)
	}
	return flow, r.faults
}

func (r *reader) fail(errs ...error) { r.faults = append(r.faults, errs...) }
