// Package plan says what a run would do, before it does any of it: which nodes
// run and in what order, which variables each will see, and what is refused.
// It reaches no database and reads no clock.
package plan

import (
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// Request is a list of nodes, with what a run asks of it.
type Request struct {
	*bind.Env
	// List is the flow's nodes or, if Nested, a list within one of them.
	List   []*flowfile.Node
	Nested bool
	// Windowed means that the run has StartDate and EndDate, and InSteps that it may have several pairs.
	Windowed, InSteps bool
	// Remote means that the secrets are on a cluster's workers.
	Remote bool
	// Callers are the paths of the flows that ran this one.
	Callers  []string
	StandIns StandIns
}

// Plan is what can be told of a list of nodes before any has run.
type Plan struct {
	Request
	Graph *Graph
	Outlook
	Configurators []*bind.Draft
	// Open means that some configurator may set names that its text does not show.
	Open     bool
	problems fault.Invalid
}

// New starts from the names that are known or expected around the nodes.
func New(request Request, around *vars.Table) (*Plan, error) {
	graph, err := newGraph(request)
	if err != nil {
		return nil, fault.Invalid{err}
	}
	p := &Plan{Request: request, Graph: graph, Outlook: Outlook{Drafts: map[*flowfile.Node]*bind.Draft{}, Expected: around.Clone()}}
	if !p.Nested {
		p.expectSystemNames()
	}
	active := graph.Active.Sorted()
	for _, node := range active {
		if node.Type.Role == nodes.Configurator {
			p.expectVariablesOf(p.draft(node))
		}
	}
	for _, node := range active {
		if node.Type.Role == nodes.Control || node.Bodies != nil {
			p.expectAssignments(p.draft(node))
		}
	}
	for _, node := range active {
		p.Drafts[node] = p.draft(node)
		if node.Type.Role == nodes.Configurator {
			p.Configurators = append(p.Configurators, p.Drafts[node])
		}
	}
	if sources := p.Leaves(p.Target()); len(sources) == 1 && sources[0].Traits().Reads.WholeTable {
		p.TableSource = sources[0].Node
		sources[0].Note(bind.InSQL, sources[0].Pos, vars.LastDataPoint)
	}
	p.traceLineage()
	return p, nil
}

// Over plans a list within one of the nodes, whose fields are decoded with base.
func (r Request) Over(list []*flowfile.Node, base, around *vars.Table) (*Plan, error) {
	env := *r.Env
	env.Base = base
	r.Env, r.List, r.Nested = &env, list, true
	return New(r, around)
}

// Target is the incremental target in the graph, or nil.
func (p *Plan) Target() *flowfile.Node {
	if p.Nested || p.Settings.Target == nil {
		return nil
	}
	return p.Graph.All[p.Settings.Target.Order]
}

// DraftOf also has the nodes that are not to run.
func (p *Plan) DraftOf(node *flowfile.Node) *bind.Draft {
	if d := p.Drafts[node]; d != nil {
		return d
	}
	return p.draft(node)
}

// PutItem makes a loop's current item known to expressions.
func PutItem(table *vars.Table, loop string, item vars.Entry) {
	item.Origin = template.Computed
	table.Put(vars.Item(""), item)
	table.Put(vars.Item(loop), item)
}

// Bodies plans the lists within a node.
func (p *Plan) Bodies(d *bind.Draft) (inner []*Plan) {
	for _, field := range d.BodyFields() {
		expected := p.Expected.Clone()
		if d.Control().Loop {
			PutItem(expected, d.ID, vars.Entry{Lineage: p.LineageIn(d)})
		}
		body, err := p.Over(d.Bodies[field], p.Base, expected)
		if err != nil { // its run reports that
			continue
		}
		body.Open = body.Open || p.Open
		inner = append(inner, body)
	}
	return inner
}

// All lists the plan and those of every list within it.
func (p *Plan) All() []*Plan {
	all := []*Plan{p}
	for _, d := range p.InOrder() {
		for _, inner := range p.Bodies(d) {
			all = append(all, inner.All()...)
		}
	}
	return all
}
