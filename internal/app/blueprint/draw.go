package blueprint

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// drawing gathers a blueprint.
type drawing struct {
	*Flow
	flow *bind.Flow
	read func(path string) (string, error)
	// mappings holds, for each file that has nodes, the mappings that start on each line.
	mappings  map[string]map[int][]*mapping
	variables map[string]*Variable
}

// mapping is a part of a file that may be a node.
type mapping struct {
	source *tree.Node
	path   []string
	taken  bool
}

// Draw reads the flow at a path, and every file that it names, through read.
func Draw(path string, read func(path string) (string, error), environ []string, types ...nodes.Type) *Flow {
	d := &drawing{
		Flow: &Flow{Nodes: []*Node{}, Variables: []*Variable{}, Problems: []Problem{}},
		read: read, mappings: map[string]map[int][]*mapping{}, variables: map[string]*Variable{},
	}
	var problems []flows.Problem
	err := diag.Guard(func() error {
		var err error
		d.flow, err = (&bind.Library{Types: slices.Concat(flows.Types(), types), Read: read}).Load(path)
		if d.flow != nil {
			d.Name = d.flow.Name()
			d.addNodes(d.flow.File.Nodes, "", "")
			d.addVariables(environ)
		}
		if err != nil {
			return err
		}
		problems = exec.Check(d.flow, flows.Options{Environ: environ})
		d.Loaded, err = flows.LoadWith(path, d.flow.Library.Text, types...)
		return err
	})
	if failure, ok := errors.AsType[*flows.Error](fault.Publish(err, nil)); ok {
		problems = failure.Problems
	}
	fixable := regexp.MustCompile(`\{(\S+)\} is used but not declared|the script reads (\S+), which nothing sets\ndeclare|parameter (\S+) is declared but not used`)
	for _, p := range problems {
		problem := Problem{File: p.File, Line: p.Line, Node: p.Node, Message: p.Message, Warning: p.Warning}
		if names := fixable.FindStringSubmatch(p.Message); names != nil {
			problem.Undeclared, problem.Unused = names[1]+names[2], names[3]
		}
		d.Problems = append(d.Problems, problem)
	}
	return d.Flow
}

func (d *drawing) addNodes(list []*flowfile.Node, parent, body string) {
	early := flowfile.Set{}
	for _, node := range list {
		if node.Type.Role == nodes.Configurator && parent == "" {
			markNeeded(node, early)
		}
	}
	drafts := map[*flowfile.Node]*bind.Draft{}
	for _, node := range list {
		if node.Type.New != nil {
			drafts[node] = d.flow.Draft(node, bind.Later)
		}
	}
	for _, node := range list {
		drawn := &Node{
			ID: node.ID, Type: node.Type.Name, File: node.Pos.File, Lines: map[string]int{}, Path: d.pathOf(node.Source),
			Parent: parent, Body: body, Early: early[node], Outputs: []string{},
			Inputs: drawLinks(node.Inputs, drafts), After: drawLinks(ownAfter(node), nil),
		}
		for _, entry := range node.Source.Entries {
			drawn.Lines[entry.Key] = cmp.Or(entry.Value.TextLine, entry.Value.Line)
		}
		if draft := drafts[node]; draft != nil {
			d.noteVariables(draft)
			if node.Type.Role == nodes.Rows {
				drawn.Outputs, _ = draft.Outputs()
			}
		} else {
			drawn.Outputs = []string{""}
		}
		d.Nodes = append(d.Nodes, drawn)
		for _, field := range slices.Sorted(maps.Keys(node.Bodies)) {
			d.addNodes(node.Bodies[field], node.ID, field)
		}
	}
}

// markNeeded is flowfile.Needed for a graph that may name nodes which it lacks.
func markNeeded(node *flowfile.Node, needed flowfile.Set) {
	if node != nil && !needed[node] {
		needed[node] = true
		for _, edge := range node.Dependencies() {
			markNeeded(edge.From, needed)
		}
	}
}

// ownAfter leaves out what a node waits for only because the node that it feeds does.
func ownAfter(node *flowfile.Node) []flowfile.Edge {
	written := values.Text(node.Source.Get("after").Value())
	return slices.DeleteFunc(slices.Clone(node.After), func(edge flowfile.Edge) bool {
		return !edge.Implied && !strings.Contains(written, edge.Name)
	})
}

func drawLinks(edges []flowfile.Edge, drafts map[*flowfile.Node]*bind.Draft) []Link {
	links := make([]Link, len(edges))
	for i, edge := range edges {
		links[i] = Link{Name: edge.Name, Output: edge.Output, Implied: edge.Implied}
		if edge.From != nil {
			links[i].From = edge.From.ID
		}
		if from := drafts[edge.From]; from != nil {
			if names, isDefault := from.Outputs(); edge.Output == "" && isDefault {
				links[i].Output = names[0]
			}
		}
		for bit, outcome := range flowfile.OutcomeNames {
			if edge.On&(1<<bit) != 0 {
				links[i].On = append(links[i].On, outcome)
			}
		}
	}
	return links
}

// pathOf finds a node in its file. Of twins on one line, each is given out once.
func (d *drawing) pathOf(source *tree.Node) []string {
	if d.mappings[source.File] == nil {
		d.mappings[source.File] = map[int][]*mapping{}
		text, _ := d.read(source.File) // the flow was read from it just now
		if root, err := tree.Parse(source.File, text); err == nil {
			indexMappings(root, []string{}, d.mappings[source.File])
		}
	}
	path := []string{}
	for _, candidate := range d.mappings[source.File][source.Line] {
		if !reflect.DeepEqual(candidate.source, source) {
			continue
		}
		if path = candidate.path; !candidate.taken {
			candidate.taken = true
			break
		}
	}
	return path
}

func indexMappings(source *tree.Node, path []string, byLine map[int][]*mapping) {
	if source.Kind == tree.Map {
		byLine[source.Line] = append(byLine[source.Line], &mapping{source: source, path: path})
	}
	for i, item := range source.Items {
		indexMappings(item, append(slices.Clip(path), strconv.Itoa(i)), byLine)
	}
	for _, entry := range source.Entries {
		indexMappings(entry.Value, append(slices.Clip(path), entry.Key), byLine)
	}
}

func (d *drawing) variable(name string) *Variable {
	if d.variables[name] == nil {
		d.variables[name] = &Variable{Name: name, SetBy: []string{}, UsedBy: []string{}}
	}
	return d.variables[name]
}

func (d *drawing) noteVariables(node *bind.Draft) {
	sets := node.Assigns
	if node.Script != nil && node.Type.Role == nodes.Configurator {
		sets = node.Script.Sets
	}
	for _, name := range sets {
		d.variable(name).SetBy = lists.AppendNew(d.variable(name).SetBy, node.ID)
	}
	for _, mention := range node.Uses {
		_, isExpression := template.Expression(mention.Name)
		isOwn := mention.Kind == bind.InScript && (slices.Contains(node.Script.Assigns, mention.Name) || strings.HasPrefix(mention.Name, "input_"))
		if !isExpression && !isOwn && mention.Name != "" && vars.IsVariable(mention.Name) {
			d.variable(mention.Name).UsedBy = lists.AppendNew(d.variable(mention.Name).UsedBy, node.ID)
		}
	}
}

func (d *drawing) addVariables(environ []string) {
	for _, param := range d.flow.File.Params {
		d.variable(param.Name).Origin = "parameter"
	}
	var shared map[string]*tree.Node
	if view, err := d.flow.Project.View("", environ); err == nil {
		shared = view.Variables
	}
	for _, name := range slices.Sorted(maps.Keys(d.variables)) {
		variable := d.variables[name]
		d.Variables = append(d.Variables, variable)
		switch {
		case variable.Origin != "":
		case len(variable.SetBy) > 0 || slices.ContainsFunc(d.flow.File.Variables, func(v flowfile.Param) bool { return v.Name == name }):
			variable.Origin = "node"
		case project.IsEnv(name):
			variable.Origin = "secret"
		case vars.IsSystem(name):
			variable.Origin = "system"
		case shared[name] != nil || len(d.flow.Project.TenantsWith(name)) > 0:
			variable.Origin = "project"
		default:
			variable.Origin = "unknown"
		}
	}
}
