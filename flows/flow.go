package flows

import (
	"errors"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/textfile"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Flow is a loaded flow, with its project. It may be run many times, and from
// several goroutines. It keeps the text that its files had when first read.
type Flow struct{ loaded *bind.Flow }

// Load reads a flow and the project file above it. The flow may use the given
// node types beside the built-in ones.
func Load(path string, types ...nodes.Type) (*Flow, error) {
	return LoadWith(path, textfile.Read, types...)
}

// LoadWith is [Load] for files that need not be on disk: it gets the flow's text,
// and that of each file which it names, from read.
func LoadWith(path string, read func(path string) (string, error), types ...nodes.Type) (*Flow, error) {
	all := Types()
	for _, kind := range types {
		if kind.New == nil || slices.ContainsFunc(all, func(t nodes.Type) bool { return t.Name == kind.Name }) {
			return nil, fault.Publish(fault.Invalidf("node type %q needs a New function, and a name that no other type has", kind.Name), nil)
		}
		all = append(all, kind)
	}
	loaded, err := (&bind.Library{Types: all, Read: read}).Load(path)
	if err != nil {
		return nil, fault.Publish(err, nil)
	}
	return &Flow{loaded}, nil
}

// Name is the flow's `name`, or else that of its file.
func (f *Flow) Name() string { return f.loaded.Name() }

// Tenants lists the project's tenants.
func (f *Flow) Tenants() []string { return f.loaded.Project.Tenants() }

// NodeInfo describes one node of a flow.
type NodeInfo struct {
	ID, Type string
	Role     nodes.Role
	// Inputs are as the flow gives them: `node` or `node.output`.
	Inputs []string
	// ReadsDatabase means that it queries one, and Container that it runs other nodes.
	ReadsDatabase, Container bool
	// Within are the nodes of a foreach or an if, and Called those of the flow that a run_flow names.
	Within, Called []NodeInfo
}

// Nodes lists the nodes, each after all that it depends on.
func (f *Flow) Nodes() []NodeInfo { return infoOf(f.loaded, f.loaded.File.Nodes, nil) }

func infoOf(flow *bind.Flow, from []*flowfile.Node, callers []string) []NodeInfo {
	list := make([]NodeInfo, len(from))
	for i, node := range from {
		d := flow.Draft(node, bind.Later)
		_, queries := d.Impl.(builtin.Planner)
		info := NodeInfo{ID: node.ID, Type: node.Type.Name, Role: node.Type.Role, Container: d.IsContainer()}
		info.ReadsDatabase = queries && node.Type.Role != nodes.Sink && len(node.Inputs) == 0
		for _, field := range node.BodyFields() {
			info.Within = append(info.Within, infoOf(flow, node.Bodies[field], callers)...)
		}
		if d.Control().RunsFlow && d.Known("flow") {
			if called, err := flow.Called(d, callers); err == nil {
				info.Called = infoOf(called, called.File.Nodes, append(slices.Clip(callers), flow.File.Path))
			}
		}
		for _, edge := range node.Inputs {
			info.Inputs = append(info.Inputs, edge.Name)
		}
		list[i] = info
	}
	return list
}

// ParseParam reads a parameter's value from text, as `-p name=text` does: by its
// declared type or, where it is not declared, as JSON if it is that and
// otherwise as text.
func (f *Flow) ParseParam(name, text string) (any, error) {
	declared, _ := f.loaded.Param(name)
	value, err := declared.Parse(text)
	if err != nil && bind.LooksSecret(name) {
		err = errors.New("parameter " + name + " is not of type " + declared.Type)
	}
	return value, fault.Publish(fault.Invalid{err}.OrNil(), nil)
}

// ReadParams reads parameters from a JSON or YAML file that holds one object.
func ReadParams(path string) (map[string]any, error) {
	root, err := tree.Read(path)
	if err == nil && root.Kind != tree.Map {
		err = root.Errorf("parameters are an object such as {\"region\": \"south\"}, not %s", root.Kind)
	}
	if err != nil {
		return nil, fault.Publish(fault.Invalid{err}, nil)
	}
	return maps.Collect(root.Value().(*values.Dict).All()), nil
}

// ProjectDir returns the nearest folder, from dir upward, that holds starflow.yaml, or else dir.
func ProjectDir(dir string) string {
	root, _ := project.Root(dir)
	return root
}
