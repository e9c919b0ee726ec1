package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Choice is what chooses the rows that a reader gives a sink.
type Choice struct {
	// Shape describes the nodes between them, and the scripts that set their variables, without their ids.
	Shape []string
	// Names are the variables that those use to choose rows, and Params those of them that are parameters.
	Names, Params []string
}

// ChoiceOf takes a nil reader to mean all that feeds the sink.
func (p *Plan) ChoiceOf(sink, reader *flowfile.Node) Choice {
	var choice Choice
	path := flowfile.Upstream(sink)
	for _, node := range path.Sorted() {
		if reader != nil && !flowfile.Upstream(node)[reader] {
			continue
		}
		for _, edge := range node.Inputs {
			choice.Shape = append(choice.Shape, edge.Output)
		}
		if node != sink {
			p.choose(&choice, p.DraftOf(node), flowfile.Set{})
		}
	}
	slices.Sort(choice.Names)
	slices.Sort(choice.Params)
	return choice
}

func (p *Plan) choose(choice *Choice, d *bind.Draft, seen flowfile.Set) {
	seen[d.Node] = true
	if d.Traits().KeepsRows {
		return
	}
	choice.Shape = append(choice.Shape, d.Type.Name, values.Text(d.Fields.Value()))
	for _, query := range d.Queries {
		choice.Shape = append(choice.Shape, query.Text)
	}
	if scripted, ok := d.Impl.(builtin.Scripted); ok {
		choice.Shape = append(choice.Shape, scripted.Script(p.Flow.Project.Dir).Source)
	}
	for _, name := range p.choosingNames(d) {
		choice.Names = lists.AppendNew(choice.Names, name)
		if entry, _ := p.Expected.Get(name); entry.IsParameter() {
			choice.Params = lists.AppendNew(choice.Params, name)
		}
		for _, setter := range p.setters(name) {
			for _, node := range flowfile.Upstream(setter).Sorted() {
				if !seen[node] {
					p.choose(choice, p.DraftOf(node), seen)
				}
			}
		}
	}
}

var selectList = regexp.MustCompile(`(?is)^\s*select\b.*?\bfrom\b`)

// choosingNames leaves out a variable that is only in a query's select list, where it labels rows.
func (p *Plan) choosingNames(d *bind.Draft) (names []string) {
	var selected, rest string
	for _, query := range d.Queries {
		selected += selectList.FindString(query.Text)
		rest += selectList.ReplaceAllString(query.Text, "")
	}
	for _, mention := range d.Uses {
		labels := mention.Kind == bind.InSQL && strings.Contains(selected, "{"+mention.Name+"}") && !strings.Contains(rest, mention.Name)
		if labels || mention.Kind == bind.InSkip || mention.Name == vars.RunID || project.IsEnv(mention.Name) {
			continue
		}
		names = append(names, mention.Name)
		if entry, _ := p.Expected.Get(mention.Name); entry.Origin == template.Variable {
			names = append(names, template.Names(values.Text(entry.Value))...)
		}
	}
	if d.Script != nil {
		for _, literal := range d.Script.Literals {
			names = append(names, template.Names(literal.Text)...)
		}
	}
	return names
}

// setters are the nodes of the list that may give a name its value.
func (p *Plan) setters(name string) []*flowfile.Node {
	entry, known := p.Expected.Get(name)
	id, isResult := vars.ActivityOf(name)
	return lists.Filter(p.Graph.All, func(node *flowfile.Node) bool {
		if node.Type.Role == nodes.Sink {
			return false
		}
		if !known && node.Type.Role == nodes.Configurator && vars.IsVariable(name) {
			return setsUnseen(p.DraftOf(node))
		}
		return node.ID == entry.Setter || isResult && node.ID == id
	})
}

// Readers returns the nodes whose positions a sink keeps. It returns none where
// two of them are joined, or where a later node applies the cursor: there the sink
// has one position, taken from its own rows.
func (o Outlook) Readers(sink *flowfile.Node, draftOf func(*flowfile.Node) *bind.Draft) (readers []*flowfile.Node) {
	upstream := flowfile.Upstream(sink).Sorted()
	follows := func(node *flowfile.Node) bool { return node != sink && o.LineageIn(draftOf(node))&vars.FromCursor != 0 }
	fed := slices.ContainsFunc(upstream, follows)
	for _, node := range upstream {
		if len(node.Inputs) == 0 && (follows(node) || !fed) {
			readers = append(readers, node)
		}
	}
	for _, node := range upstream {
		reached := lists.Filter(node.Inputs, func(edge flowfile.Edge) bool {
			from := flowfile.Upstream(edge.From)
			return slices.ContainsFunc(readers, func(reader *flowfile.Node) bool { return from[reader] })
		})
		from := flowfile.Upstream(node)
		joined := lists.Filter(readers, func(reader *flowfile.Node) bool { return from[reader] })
		if len(reached) > 1 && len(joined) > 1 && !node.Type.Inputs.Stacked {
			return nil
		}
	}
	return readers
}
