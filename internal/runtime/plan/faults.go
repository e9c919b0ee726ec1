package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// Faults are all that is wrong with the nodes, and with those within them.
func (p *Plan) Faults() (faults fault.Invalid) {
	for _, each := range p.All() {
		faults = append(faults, each.ownFaults()...)
	}
	return faults
}

func (p *Plan) ownFaults() fault.Invalid {
	faults := p.problems
	for _, d := range p.InOrder() {
		faults = slices.Concat(faults, d.Faults, p.EdgeFaults(d))
		if d.Control().Loop {
			faults = append(faults, d.Fault(RefuseOuter(d, p.Expected)))
			faults = append(faults, p.refuseSharedOverwrite(d)...)
		}
		if d.Control().RunsFlow {
			faults = append(faults, d.Fault(p.callFault(d)))
		}
		for _, mention := range d.Uses {
			if unknown := p.unknown(d, mention); unknown != nil && (unknown.Mistaken || !p.Checking) {
				faults = append(faults, d.Fault(mention.Pos.Wrap(unknown)))
			}
		}
	}
	_, err := p.SourceColumn(p.Target())
	faults = append(faults, p.rehearse(), err)
	if faults.OrNil() != nil {
		return faults
	}
	return p.Refusals(p.Certain())
}

// unknown is the error for a name that nothing can set, or nil. Scripts answer
// for their own names, and a run does not resolve a node that it may skip.
func (p *Plan) unknown(d *bind.Draft, mention bind.Use) *vars.UnknownError {
	_, known := p.Expected.Get(mention.Name)
	known = known || mention.Kind == bind.InItem && slices.Contains(d.Assigns, mention.Name) || mention.Computed && p.HasParameter(mention.Name)
	maySkip := mention.Kind != bind.InSkip && !p.Checking && len(d.Skips) > 0
	if known || maySkip || mention.Kind == bind.InScript || mention.Kind == bind.InBody || mention.Optional || !vars.IsVariable(mention.Name) || p.Open && !vars.IsSystem(mention.Name) ||
		project.IsEnv(mention.Name) && (p.Graph.Instead[d.Node] != nil || p.Remote) {
		return nil
	}
	return p.Expected.Unknown(mention.Name)
}

// EdgeFaults are the inputs of a node that name no output.
func (o Outlook) EdgeFaults(d *bind.Draft) (faults []error) {
	for _, edge := range d.Node.Inputs {
		if from := o.Drafts[edge.From]; from != nil && len(from.Pending) == 0 && len(from.Faults) == 0 {
			if _, err := from.Output(edge.Output); err != nil {
				faults = append(faults, d.Fault(edge.Pos.Wrap(err)))
			}
		}
	}
	return faults
}

// callFault is what can be found before the run in a called flow's file, and in the names of its parameters.
func (p *Plan) callFault(d *bind.Draft) error {
	if !d.Known("flow") {
		return nil
	}
	params := d.Control().Params
	called, err := p.Flow.Called(d, p.Callers)
	if err != nil || !params.IsNull() && params.Kind != tree.Map {
		return d.At("flow").Wrap(fault.Flatten(err, p.Masker))
	}
	for _, param := range called.File.Params {
		if param.Required && params.Get(param.Name) == nil {
			return d.At("params").Errorf("flow %q needs the parameter %s\nadd it under `params`", called.Name(), param.Name)
		}
	}
	return nil
}

// SourceColumn is the column that tells apart the sources of a sink that follows the cursor, or "". The sink may be nil.
func (p *Plan) SourceColumn(sink *flowfile.Node) (string, error) {
	var following, others []*bind.Draft
	for _, d := range p.Leaves(sink) {
		switch {
		case d.Pending["source_column"] && len(d.Skips) == 0:
			return "", d.Fault(d.At("source_column").Wrap(errors.New(
				"source_column is needed to read the cursors, before any configurator has run\ngive it as plain text or a parameter")))
		case d.Traits().Reads.SourceColumn == "":
		case p.LineageIn(d)&vars.FromCursor != 0:
			following = append(following, d)
		case p.Open || p.Feeding(sink)&vars.FromCursor == 0:
			others = append(others, d)
		}
	}
	column := ""
	for _, d := range following {
		column = cmp.Or(column, d.Traits().Reads.SourceColumn)
		if d.Traits().Reads.SourceColumn != column {
			return "", d.Fault(d.At("source_column").Wrap(fmt.Errorf(
				"the extracts that follow the cursor must have one source_column, and %q has %q", following[0].ID, column)))
		}
	}
	if column == "" && len(others) > 0 {
		column = others[0].Traits().Reads.SourceColumn
	}
	return column, nil
}
