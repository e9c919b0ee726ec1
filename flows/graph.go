package flows

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// graph is a run's own copy of the flow's nodes, with the options' Inputs,
// Outputs and Until applied.
type graph struct {
	// all is in the order of the flow, and active holds those that are to run.
	all    []*flowfile.Node
	active flowfile.Set
	// instead holds what runs in place of a sink. Such a sink touches no database.
	instead map[*flowfile.Node]work
}

// work is a node that is only a function.
type work func(ctx context.Context, task nodes.Task) error

type workNode struct{ work work }

func (n *workNode) Run(ctx context.Context, task nodes.Task) error { return n.work(ctx, task) }

func (r *run) newGraph() (*graph, error) {
	g := &graph{instead: map[*flowfile.Node]work{}}
	for _, original := range r.flow.file.Nodes {
		node := *original
		node.Inputs, node.After = g.relink(node.Inputs), g.relink(node.After)
		g.all = append(g.all, &node)
	}
	// A node that nothing depends on runs for its own sake; the others, when they are needed.
	wanted := flowfile.Set{}
	for _, node := range g.all {
		wanted[node] = true
		for _, edge := range node.Inputs {
			delete(wanted, edge.From)
		}
	}
	if r.options.Until != "" {
		until, err := g.find(r.flow, r.options.Until)
		if err != nil {
			return nil, fmt.Errorf("--until: %w", err)
		}
		maps.DeleteFunc(wanted, func(node *flowfile.Node, _ bool) bool { return node.Type.Role != nodes.Configurator })
		wanted[until] = true
		g.disarm(func(context.Context, nodes.Task) error { return errSkipped })
	}
	if r.inspect != nil {
		g.disarm(r.inspect)
	}
	for _, id := range slices.Sorted(maps.Keys(r.options.Inputs)) {
		if err := g.giveRows(r.flow, id, r.options.Inputs[id]); err != nil {
			return nil, fmt.Errorf("the rows given for %q: %w", id, err)
		}
	}
	outputs := map[string]func(array.RecordReader) error{}
	if maps.Copy(outputs, r.options.Outputs); r.options.Preview > 0 && r.options.Until != "" {
		outputs[r.options.Until] = r.preview
	}
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		reader, err := g.takeRows(r.flow, name, outputs[name])
		if err != nil {
			return nil, fmt.Errorf("the rows asked of %q: %w", name, err)
		}
		wanted[reader] = true
	}
	g.active = flowfile.Needed(wanted.Sorted()...)
	return g, nil
}

func (g *graph) relink(edges []flowfile.Edge) []flowfile.Edge {
	edges = slices.Clone(edges)
	for i := range edges {
		edges[i].From = g.all[edges[i].From.Order]
	}
	return edges
}

// find returns the copy of the node that `node` or `node.output` names.
func (g *graph) find(flow *Flow, name string) (*flowfile.Node, error) {
	id, _, _ := strings.Cut(name, ".")
	original, err := flow.file.Node(id)
	if err != nil {
		return nil, err
	}
	return g.all[original.Order], nil
}

// disarm puts something in the place of every sink.
func (g *graph) disarm(instead work) {
	for _, node := range g.all {
		if node.Type.Role == nodes.Sink {
			g.instead[node] = instead
		}
	}
}

// writes reports whether any sink is to run.
func (g *graph) writes() bool {
	for node := range g.active {
		if node.Type.Role == nodes.Sink && g.instead[node] == nil {
			return true
		}
	}
	return false
}

func become(node *flowfile.Node, do work) {
	empty := &tree.Node{Pos: node.Pos, Kind: tree.Map}
	node.Type = nodes.Type{Name: node.Type.Name, New: func() nodes.Node { return &workNode{do} }}
	node.Fields, node.Control = empty, empty
}

func (g *graph) giveRows(flow *Flow, id string, rows array.RecordReader) error {
	node, err := g.find(flow, id)
	if err != nil {
		return err
	}
	looker, looks := flow.draft(node, later).impl.(builtin.Looker)
	if _, routes := node.Type.New().(nodes.Router); routes || node.Type.Role != nodes.Rows && !looks || node.ID != id {
		return errors.New("rows can stand in only for a node with one output")
	}
	used := false
	become(node, func(ctx context.Context, task nodes.Task) error {
		if used {
			return errors.New("given rows can be read once, and the window has several steps")
		}
		if used = true; looks {
			return looker.Look(ctx, builtin.Of(task), rows)
		}
		return nodes.Forward(ctx, task, "", rows)
	})
	if node.Inputs, node.After = nil, nil; looks {
		node.Type.Role = nodes.Control
	}
	return nil
}

// takeRows returns the node that passes the rows to receive.
func (g *graph) takeRows(flow *Flow, name string, receive func(array.RecordReader) error) (*flowfile.Node, error) {
	node, err := g.find(flow, name)
	if err != nil {
		return nil, err
	}
	do := func(_ context.Context, task nodes.Task) error {
		if len(task.Inputs()) == 0 {
			return errSkipped
		}
		return receive(task.Inputs()[0])
	}
	switch node.Type.Role {
	case nodes.Configurator, nodes.Control:
		return nil, errors.New("this node gives no rows\n`starflow plan` shows its variables")
	case nodes.Sink:
		g.instead[node] = do
		return node, nil
	}
	_, output, _ := strings.Cut(name, ".")
	reader := &flowfile.Node{ID: "(reader of " + name + ")", Pos: node.Pos, Order: len(g.all)}
	reader.Inputs = []flowfile.Edge{{Name: name, Pos: node.Pos, From: node, Output: output}}
	become(reader, do)
	g.all = append(g.all, reader)
	return reader, nil
}
