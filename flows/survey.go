package flows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/expr"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// survey is what can be told of a run's graph before any node has run.
type survey struct {
	run *run
	outlook
	configurators []*draft
	// open means that some configurator may set names that its text does not show.
	open     bool
	problems invalid
}

// outlook is the nodes that are to run and the variables that they will see, as
// far as they are known at some moment.
type outlook struct {
	drafts map[*flowfile.Node]*draft
	// expected has an entry, perhaps with no value yet, for each known name.
	expected *vars.Table
	// tableSource is the extract, if any, that follows the cursor without naming it.
	tableSource *flowfile.Node
}

// newSurvey starts from the names that are known or expected around the run's nodes.
func (r *run) newSurvey(around *vars.Table) *survey {
	s := &survey{run: r, outlook: outlook{drafts: map[*flowfile.Node]*draft{}, expected: around.Clone()}}
	if !r.nested {
		s.expectSystemNames()
	}
	active := r.graph.active.Sorted()
	for _, node := range active {
		if node.Type.Role == nodes.Configurator {
			s.expectVariablesOf(s.draft(node))
		}
	}
	for _, node := range active {
		if node.Type.Role == nodes.Control || node.Bodies != nil {
			s.expectAssignments(s.draft(node))
		}
	}
	for _, node := range active {
		s.drafts[node] = s.draft(node)
		if node.Type.Role == nodes.Configurator {
			s.configurators = append(s.configurators, s.drafts[node])
		}
	}
	if sources := s.leaves(s.target()); len(sources) == 1 && readingOf(sources[0]).WholeTable {
		s.tableSource = sources[0].Node
		sources[0].note(inSQL, sources[0].Pos, vars.LastDataPoint)
	}
	s.traceLineage()
	return s
}

func (s *survey) expectSystemNames() {
	expect := func(lineage vars.Lineage, names ...string) {
		for _, name := range names {
			s.expected.Put(name, vars.Entry{Origin: template.System, Lineage: lineage})
		}
	}
	if incremental := s.run.settings.Incremental; incremental != nil {
		if expect(vars.FromCursor, vars.LastDataPoint); incremental.By != "" {
			expect(vars.FromCursor, vars.LastDataPoints)
		}
	}
	if s.run.windowed() || s.run.checking {
		expect(vars.FromWindow, vars.StartDate, vars.EndDate)
	}
	for _, param := range s.run.flow.file.Params {
		if _, given := s.expected.Get(param.Name); !given {
			s.expected.Put(param.Name, vars.Entry{Origin: template.Parameter})
		}
	}
}

func (s *survey) expectVariablesOf(configurator *draft) {
	if configurator.script == nil {
		s.open = true
		return
	}
	s.open = s.open || configurator.script.SetsOthers
	for _, name := range configurator.script.Sets {
		err := s.expected.CheckSet(name, configurator.ID)
		// Of two that set one name, one may yet be skipped.
		if old, _ := s.expected.Get(name); err != nil && (old.Setter == "" || !s.maySkip(configurator.ID, old.Setter)) {
			s.problems = append(s.problems, configurator.Fault(configurator.At("script").Wrap(err)))
			continue
		}
		s.expected.Put(name, vars.Entry{Origin: template.Variable, Setter: configurator.ID})
	}
}

// expectAssignments adds what set_variable sets. A loop can only change what is there already.
func (s *survey) expectAssignments(d *draft) {
	if assigns, ok := d.impl.(*assignment); ok {
		if err := assigns.refuse(s.expected); err != nil {
			s.problems = append(s.problems, d.Fault(d.At("name").Wrap(err)))
			return
		}
	}
	_, loops := d.impl.(*foreach)
	for _, name := range d.assigns {
		if entry, known := s.expected.Get(name); !known && !loops || known && !entry.IsParameter() && entry.Setter == "" {
			s.expected.Put(name, vars.Entry{Origin: template.Computed, Setter: d.ID, Assigned: true, Type: entry.Type})
		}
	}
}

func (s *survey) maySkip(ids ...string) bool {
	return slices.ContainsFunc(s.run.graph.all, func(node *flowfile.Node) bool {
		return len(node.Skips) > 0 && slices.Contains(ids, node.ID)
	})
}

// draft decodes a node with the variables that no configurator will change.
func (s *survey) draft(node *flowfile.Node) *draft {
	if len(node.Skips) > 0 && node.Type.Role != nodes.Configurator {
		return s.run.flow.draft(node, later)
	}
	return s.run.flow.draft(node, func(name string) (template.Value, error) {
		if s.changes(name) {
			return template.Value{}, decode.ErrLater
		}
		value, err := s.run.base.Lookup(name)
		if err != nil {
			err = decode.ErrLater
		}
		return value, err
	})
}

// changes reports whether some node sets a variable or, for an expression, one that it may read.
func (s *survey) changes(name string) bool {
	if source, ok := template.Expression(name); ok {
		references, _ := vars.References(source) // loading has reported its error
		return slices.ContainsFunc(references, func(reference expr.Reference) bool {
			return reference.Kind == expr.Variable && (reference.Name == "" || s.changes(reference.Name))
		})
	}
	entry, _ := s.expected.Get(name)
	return entry.Setter != ""
}

// traceLineage marks the variables that derive from the cursor or the window.
func (s *survey) traceLineage() {
	for changed := true; changed; {
		changed = false
		for _, configurator := range s.configurators {
			if configurator.script == nil {
				continue
			}
			lineage := s.feeding(configurator.Node)
			for _, literal := range configurator.script.Literals {
				lineage |= s.lineageOf(template.Names(literal.Text)...)
			}
			for _, name := range configurator.script.Sets {
				if entry, _ := s.expected.Get(name); entry.Setter != "" && entry.Lineage|lineage != entry.Lineage {
					entry.Lineage |= lineage
					s.expected.Put(name, entry)
					changed = true
				}
			}
		}
	}
}

// target is the incremental target in the run's graph, or nil.
func (s *survey) target() *flowfile.Node {
	if s.run.settings.target == nil {
		return nil
	}
	return s.run.graph.all[s.run.settings.target.Order]
}

// faults are all that is wrong with the run so far.
func (s *survey) faults() (faults invalid) {
	for _, each := range s.all() {
		faults = append(faults, each.ownFaults()...)
	}
	return faults
}

func (s *survey) ownFaults() invalid {
	faults := s.problems
	for _, d := range s.inOrder() {
		faults = append(append(faults, d.faults...), s.edgeFaults(d)...)
		switch node := d.impl.(type) {
		case *foreach:
			faults = append(append(faults, d.Fault(node.refuseOuter(d, s.expected))), node.refuseSharedOverwrite(s, d)...)
		case *subflow:
			faults = append(faults, d.Fault(node.faults(s.run, d)))
		}
		for _, mention := range d.uses {
			if unknown := s.unknown(d, mention); unknown != nil && (unknown.Mistaken || !s.run.checking) {
				faults = append(faults, d.Fault(mention.Pos.Wrap(unknown)))
			}
		}
	}
	faults = append(faults, s.rehearse())
	if _, err := s.sourceColumn(); err != nil {
		faults = append(faults, err)
	}
	if faults.orNil() != nil {
		return faults
	}
	return slices.Concat(s.run.refusals(s.certain()), s.run.sharedTargets())
}

// unknown is the error for a name that nothing can set, or nil. Scripts answer
// for their own names, and a run does not resolve a node that it may skip.
func (s *survey) unknown(d *draft, mention use) *vars.UnknownError {
	_, known := s.expected.Get(mention.Name)
	known = known || mention.kind == inItem && slices.Contains(d.assigns, mention.Name) || mention.computed && s.run.hasParameter(mention.Name)
	maySkip := mention.kind != inSkip && !s.run.checking && len(d.Skips) > 0
	if known || maySkip || mention.kind == inScript || mention.kind == inBody || mention.optional || !vars.IsVariable(mention.Name) || s.open && !vars.IsSystem(mention.Name) ||
		project.IsEnv(mention.Name) && (s.run.graph.instead[d.Node] != nil || s.run.options.Cluster != nil) {
		return nil
	}
	return s.expected.Unknown(mention.Name)
}

func (o outlook) edgeFaults(d *draft) (faults []error) {
	for _, edge := range d.Node.Inputs {
		if from := o.drafts[edge.From]; from != nil && len(from.pending) == 0 && len(from.faults) == 0 {
			if _, err := from.output(edge.Output); err != nil {
				faults = append(faults, d.Fault(edge.Pos.Wrap(err)))
			}
		}
	}
	return faults
}

// certain leaves out the nodes that may be skipped, and the sinks whose fields
// wait for a variable. They are judged once the configurators have run.
func (s *survey) certain() outlook {
	certain := s.outlook
	certain.drafts = map[*flowfile.Node]*draft{}
	for node, d := range s.drafts {
		if len(node.Skips) == 0 && (len(d.pending) == 0 || node.Type.Role != nodes.Sink) {
			certain.drafts[node] = d
		}
	}
	return certain
}

// sourceColumn is the column by which each source has its own cursor, or "".
func (s *survey) sourceColumn() (string, error) {
	var following, others []*draft
	for _, d := range s.leaves(s.target()) {
		switch {
		case d.pending["source_column"] && len(d.Skips) == 0:
			return "", d.Fault(d.At("source_column").Wrap(errors.New(
				"source_column is needed to read the cursors, before any configurator has run\ngive it as plain text or a parameter")))
		case readingOf(d).SourceColumn == "":
		case s.lineageIn(d)&vars.FromCursor != 0:
			following = append(following, d)
		case s.open || s.feeding(s.target())&vars.FromCursor == 0:
			others = append(others, d)
		}
	}
	column := ""
	for _, d := range following {
		if column = cmp.Or(column, readingOf(d).SourceColumn); readingOf(d).SourceColumn != column {
			return "", d.Fault(d.At("source_column").Wrap(fmt.Errorf(
				"the extracts that follow the cursor must have one source_column, and %q has %q", following[0].ID, column)))
		}
	}
	if column == "" && len(others) > 0 {
		column = readingOf(others[0]).SourceColumn
	}
	return column, nil
}

func readingOf(d *draft) builtin.Reading {
	if source, ok := d.impl.(builtin.Source); ok {
		return source.Reading()
	}
	return builtin.Reading{}
}

func (o outlook) inOrder() []*draft {
	set := flowfile.Set{}
	for node := range o.drafts {
		set[node] = true
	}
	return o.of(set)
}

// of returns the drafts that the outlook has of a set, in the order of the flow.
func (o outlook) of(set flowfile.Set) (drafts []*draft) {
	for _, node := range set.Sorted() {
		if d := o.drafts[node]; d != nil {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// leaves are the nodes with no inputs whose rows reach a node, which may be nil.
func (o outlook) leaves(node *flowfile.Node) []*draft {
	if node == nil {
		return nil
	}
	return slices.DeleteFunc(o.of(flowfile.Upstream(node)), func(d *draft) bool { return len(d.Node.Inputs) > 0 })
}

// lineageOf joins the lineage of variables, and of those that generated SQL in them names.
func (o outlook) lineageOf(names ...string) (lineage vars.Lineage) {
	for _, name := range names {
		entry, _ := o.expected.Get(name)
		lineage |= entry.Lineage
		if text, ok := entry.Value.(string); ok && entry.Origin != template.Parameter && entry.Origin != template.Secret {
			for _, inner := range template.Names(text) {
				nested, _ := o.expected.Get(inner)
				lineage |= nested.Lineage
			}
		}
	}
	return lineage
}

// lineageIn is that of the variables that shape a node's rows.
func (o outlook) lineageIn(d *draft) (lineage vars.Lineage) {
	for _, mention := range d.uses {
		if mention.kind != inConnection && mention.kind != inSkip && mention.kind != inBody {
			lineage |= o.lineageOf(mention.Name)
		}
	}
	return lineage
}

// feeding is the lineage of a node and of all whose rows reach it.
func (o outlook) feeding(node *flowfile.Node) (lineage vars.Lineage) {
	for _, d := range o.of(flowfile.Upstream(node)) {
		lineage |= o.lineageIn(d)
	}
	return lineage
}
