package plan

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// Outlook is the nodes that are to run and the variables that they will see, as
// far as they are known at some moment.
type Outlook struct {
	Drafts map[*flowfile.Node]*bind.Draft
	// Expected has an entry, perhaps with no value yet, for each known name.
	Expected *vars.Table
	// TableSource is the reader, if any, that follows the cursor without naming it.
	TableSource *flowfile.Node
}

// InOrder lists the drafts in the order of the flow.
func (o Outlook) InOrder() []*bind.Draft {
	set := flowfile.Set{}
	for node := range o.Drafts {
		set[node] = true
	}
	return o.Of(set)
}

// Of returns the drafts that the outlook has of a set, in the order of the flow.
func (o Outlook) Of(set flowfile.Set) (drafts []*bind.Draft) {
	for _, node := range set.Sorted() {
		if d := o.Drafts[node]; d != nil {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// Leaves are the nodes with no inputs whose rows reach a node, which may be nil.
func (o Outlook) Leaves(node *flowfile.Node) []*bind.Draft {
	if node == nil {
		return nil
	}
	return slices.DeleteFunc(o.Of(flowfile.Upstream(node)), func(d *bind.Draft) bool { return len(d.Node.Inputs) > 0 })
}

// LineageOf joins the lineage of variables, and of those that generated SQL in them names.
func (o Outlook) LineageOf(names ...string) (lineage vars.Lineage) {
	for _, name := range names {
		entry, _ := o.Expected.Get(name)
		lineage |= entry.Lineage
		if text, ok := entry.Value.(string); ok && entry.Origin != template.Parameter && entry.Origin != template.Secret {
			for _, inner := range template.Names(text) {
				nested, _ := o.Expected.Get(inner)
				lineage |= nested.Lineage
			}
		}
	}
	return lineage
}

// LineageIn is that of the variables that shape a node's rows.
func (o Outlook) LineageIn(d *bind.Draft) (lineage vars.Lineage) {
	for _, mention := range d.Uses {
		if mention.Kind != bind.InConnection && mention.Kind != bind.InSkip && mention.Kind != bind.InBody {
			lineage |= o.LineageOf(mention.Name)
		}
	}
	return lineage
}

// Feeding is the lineage of a node and of all whose rows reach it.
func (o Outlook) Feeding(node *flowfile.Node) (lineage vars.Lineage) {
	for _, d := range o.Of(flowfile.Upstream(node)) {
		lineage |= o.LineageIn(d)
	}
	return lineage
}

// Certain leaves out the nodes that may be skipped, and the sinks whose fields
// wait for a variable. They are judged once the configurators have run.
func (p *Plan) Certain() Outlook {
	certain := p.Outlook
	certain.Drafts = map[*flowfile.Node]*bind.Draft{}
	for node, d := range p.Drafts {
		if len(node.Skips) == 0 && (len(d.Pending) == 0 || node.Type.Role != nodes.Sink) {
			certain.Drafts[node] = d
		}
	}
	return certain
}
