package plan

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/expr"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

func (p *Plan) expectSystemNames() {
	expect := func(lineage vars.Lineage, names ...string) {
		for _, name := range names {
			p.Expected.Put(name, vars.Entry{Origin: template.System, Lineage: lineage})
		}
	}
	if incremental := p.Settings.Incremental; incremental != nil {
		expect(vars.FromCursor, vars.LastDataPoint)
		if incremental.By != "" {
			expect(vars.FromCursor, vars.LastDataPoints)
		}
	}
	if p.Windowed || p.Checking {
		expect(vars.FromWindow, vars.StartDate, vars.EndDate)
	}
	for _, param := range p.Flow.File.Params {
		if _, given := p.Expected.Get(param.Name); !given {
			p.Expected.Put(param.Name, vars.Entry{Origin: template.Parameter})
		}
	}
}

func (p *Plan) expectVariablesOf(configurator *bind.Draft) {
	if configurator.Script == nil {
		p.Open = true
		return
	}
	p.Open = p.Open || configurator.Script.SetsOthers
	for _, name := range configurator.Script.Sets {
		err := p.Expected.CheckSet(name, configurator.ID)
		// Of two that set one name, one may yet be skipped.
		if old, _ := p.Expected.Get(name); err != nil && (old.Setter == "" || !p.maySkip(configurator.ID, old.Setter)) {
			p.problems = append(p.problems, configurator.Fault(configurator.At("script").Wrap(err)))
			continue
		}
		p.Expected.Put(name, vars.Entry{Origin: template.Variable, Setter: configurator.ID})
	}
}

// expectAssignments adds what set_variable sets. A loop can only change what is there already.
func (p *Plan) expectAssignments(d *bind.Draft) {
	if assigner, ok := d.Impl.(builtin.Assigner); ok {
		if err := assigner.Refuse(p.Expected); err != nil {
			p.problems = append(p.problems, d.Fault(d.At("name").Wrap(err)))
			return
		}
	}
	loops := d.Control().Loop
	for _, name := range d.Assigns {
		if entry, known := p.Expected.Get(name); !known && !loops || known && !entry.IsParameter() && entry.Setter == "" {
			p.Expected.Put(name, vars.Entry{Origin: template.Computed, Setter: d.ID, Assigned: true, Type: entry.Type})
		}
	}
}

func (p *Plan) maySkip(ids ...string) bool {
	return slices.ContainsFunc(p.Graph.All, func(node *flowfile.Node) bool {
		return len(node.Skips) > 0 && slices.Contains(ids, node.ID)
	})
}

// draft decodes a node with the variables that no configurator will change.
func (p *Plan) draft(node *flowfile.Node) *bind.Draft {
	if len(node.Skips) > 0 && node.Type.Role != nodes.Configurator {
		return p.Flow.Draft(node, bind.Later)
	}
	return p.Flow.Draft(node, func(name string) (template.Value, error) {
		if p.changes(name) {
			return template.Value{}, decode.ErrLater
		}
		value, err := p.Base.Lookup(name)
		if err != nil {
			err = decode.ErrLater
		}
		return value, err
	})
}

// changes reports whether some node sets a variable or, for an expression, one that it may read.
func (p *Plan) changes(name string) bool {
	if source, ok := template.Expression(name); ok {
		references, _ := vars.References(source) // loading has reported its error
		return slices.ContainsFunc(references, func(reference expr.Reference) bool {
			return reference.Kind == expr.Variable && (reference.Name == "" || p.changes(reference.Name))
		})
	}
	entry, _ := p.Expected.Get(name)
	return entry.Setter != ""
}

// traceLineage marks the variables that derive from the cursor or the window.
func (p *Plan) traceLineage() {
	for changed := true; changed; {
		changed = false
		for _, configurator := range p.Configurators {
			if configurator.Script == nil {
				continue
			}
			lineage := p.Feeding(configurator.Node)
			for _, literal := range configurator.Script.Literals {
				lineage |= p.LineageOf(template.Names(literal.Text)...)
			}
			for _, name := range configurator.Script.Sets {
				if entry, _ := p.Expected.Get(name); entry.Setter != "" && entry.Lineage|lineage != entry.Lineage {
					entry.Lineage |= lineage
					p.Expected.Put(name, entry)
					changed = true
				}
			}
		}
	}
}
