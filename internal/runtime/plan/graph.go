package plan

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// ErrSkipped ends a node that does not run.
var ErrSkipped = errors.New("the node was skipped")

// Work is a node that is only a function.
type Work func(ctx context.Context, task nodes.Task) error

// Skip is the work of a sink that is not to run.
func Skip(context.Context, nodes.Task) error { return ErrSkipped }

// StandIns say what takes the place of some nodes. A node is named by its id,
// after Prefix, which is that of a flow that another runs.
type StandIns struct {
	Prefix string
	// Until leaves only what one node needs, and no sink.
	Until string
	// Sinks, if set, runs in place of every sink that is no container.
	Sinks   Work
	Inputs  map[string]func() (array.RecordReader, error)
	Outputs map[string]func(array.RecordReader) error
}

// Graph is a run's own copy of a list of nodes, with the stand-ins applied.
type Graph struct {
	// All is in the order of the flow, and Active holds those that are to run.
	All    []*flowfile.Node
	Active flowfile.Set
	// Instead holds what runs in place of a sink. Such a sink touches no database.
	Instead map[*flowfile.Node]Work

	request Request
}

func newGraph(request Request) (*Graph, error) {
	g := &Graph{Instead: map[*flowfile.Node]Work{}, request: request}
	for _, original := range request.List {
		node := *original
		node.Inputs, node.After = g.relink(node.Inputs), g.relink(node.After)
		g.All = append(g.All, &node)
	}
	wanted, err := g.wanted()
	if err != nil {
		return nil, fmt.Errorf("--until: %w", err)
	}
	standIns := request.StandIns
	for _, name := range slices.Sorted(maps.Keys(standIns.Inputs)) {
		if err := g.giveRows(name); err != nil {
			return nil, fmt.Errorf("the rows given for %q: %w", name, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(standIns.Outputs)) {
		if err := g.takeRows(name, wanted); err != nil {
			return nil, fmt.Errorf("the rows asked of %q: %w", name, err)
		}
	}
	g.Active = flowfile.Needed(wanted.Sorted()...)
	return g, nil
}

func (g *Graph) relink(edges []flowfile.Edge) []flowfile.Edge {
	edges = slices.Clone(edges)
	for i := range edges {
		edges[i].From = g.All[edges[i].From.Order]
	}
	return edges
}

// wanted returns the nodes that run for their own sake. The others run when they are needed.
func (g *Graph) wanted() (flowfile.Set, error) {
	wanted, standIns := flowfile.Set{}, g.request.StandIns
	for _, node := range g.All {
		wanted[node] = true
		for _, edge := range node.Inputs {
			delete(wanted, edge.From)
		}
		switch {
		case node.Type.Role != nodes.Sink:
		case standIns.Until != "":
			g.Instead[node] = Skip
		case standIns.Sinks != nil && !isContainer(node):
			g.Instead[node] = standIns.Sinks
		}
	}
	if standIns.Until == "" {
		return wanted, nil
	}
	maps.DeleteFunc(wanted, func(node *flowfile.Node, _ bool) bool { return node.Type.Role != nodes.Configurator })
	until, within, err := g.find(standIns.Until)
	if until != nil {
		wanted[until] = true
	}
	if within {
		delete(g.Instead, until)
	}
	return wanted, err
}

func isContainer(node *flowfile.Node) bool {
	return (&bind.Draft{Node: node, Impl: node.Type.New()}).IsContainer()
}

// find returns the node that `node` or `node.output` names or, with within, the one
// that holds it. It returns nil for a name that belongs to another list of the run.
func (g *Graph) find(name string) (node *flowfile.Node, within bool, err error) {
	name, ours := strings.CutPrefix(name, g.request.StandIns.Prefix)
	if !ours {
		return nil, false, nil
	}
	id, _, _ := strings.Cut(name, ".")
	id, _, called := strings.Cut(id, "/")
	named := func(node *flowfile.Node) bool { return node.ID == id }
	for _, node := range g.All {
		if named(node) {
			return node, called, nil
		}
		if slices.ContainsFunc(node.Within(), named) {
			return node, true, nil
		}
	}
	if !g.request.Nested {
		_, err = g.request.Flow.File.Node(id)
	}
	return nil, false, err
}

// Writes reports whether any sink is to run.
func (g *Graph) Writes() bool {
	if g.request.StandIns.Until != "" || g.request.StandIns.Sinks != nil {
		return false
	}
	return slices.ContainsFunc(g.Active.Sorted(), func(node *flowfile.Node) bool { return node.Type.Role == nodes.Sink && g.Instead[node] == nil })
}

type workNode struct{ work Work }

func (n *workNode) Run(ctx context.Context, task nodes.Task) error { return n.work(ctx, task) }

func become(node *flowfile.Node, do Work) {
	empty := &tree.Node{Pos: node.Pos, Kind: tree.Map}
	node.Type = nodes.Type{Name: node.Type.Name, New: func() nodes.Node { return &workNode{do} }}
	node.Fields, node.Control = empty, empty
}

func (g *Graph) giveRows(name string) error {
	node, within, err := g.find(name)
	if node == nil || within {
		return err
	}
	looker, looks := g.request.Flow.Draft(node, bind.Later).Impl.(builtin.Looker)
	_, routes := node.Type.New().(nodes.Router)
	if routes || node.Type.Role != nodes.Rows && !looks || strings.Contains(name, ".") {
		return errors.New("rows can stand in only for a node with one output")
	}
	become(node, func(ctx context.Context, task nodes.Task) error {
		rows, err := g.request.StandIns.Inputs[name]()
		if err != nil {
			return err
		}
		defer rows.Release()
		if looks {
			return looker.Look(ctx, builtin.Of(task), rows)
		}
		return nodes.Forward(ctx, task, "", rows)
	})
	node.Inputs, node.After = nil, nil
	if looks {
		node.Type.Role = nodes.Control
	}
	return nil
}

func (g *Graph) takeRows(name string, wanted flowfile.Set) error {
	node, within, err := g.find(name)
	if node == nil || within {
		return err
	}
	do := func(_ context.Context, task nodes.Task) error {
		if len(task.Inputs()) == 0 {
			return ErrSkipped
		}
		return g.request.StandIns.Outputs[name](task.Inputs()[0])
	}
	switch node.Type.Role {
	case nodes.Configurator, nodes.Control:
		return errors.New("this node gives no rows\n`starflow plan` shows its variables")
	case nodes.Sink:
		g.Instead[node] = do
		wanted[node] = true
		return nil
	}
	_, output, _ := strings.Cut(name, ".")
	reader := &flowfile.Node{ID: "(reader of " + name + ")", Pos: node.Pos, Order: len(g.All)}
	reader.Inputs = []flowfile.Edge{{Name: name, Pos: node.Pos, From: node, Output: output}}
	become(reader, do)
	g.All = append(g.All, reader)
	wanted[reader] = true
	return nil
}
