package flows

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/textfile"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Flow is a loaded flow, with its project. It may be run many times, and from
// several goroutines. It keeps the text that its files had when first read.
type Flow struct {
	file    *flowfile.Flow
	project *project.Project
	library *library

	schedule   *Schedule
	staleAfter time.Duration
}

// Load reads a flow and the project file above it. The flow may use the given
// node types beside the built-in ones.
func Load(path string, types ...nodes.Type) (*Flow, error) {
	flow, faults := load(path, types, textfile.Read)
	if len(faults) > 0 {
		return nil, publish(faults, &secrets.Masker{})
	}
	return flow, nil
}

// load reads files with read. It returns a flow beside its faults, unless the file is beyond reading.
func load(path string, extra []nodes.Type, read func(path string) (string, error)) (*Flow, invalid) {
	types := Types()
	for _, kind := range extra {
		if kind.New == nil || slices.ContainsFunc(types, func(t nodes.Type) bool { return t.Name == kind.Name }) {
			return nil, invalid{fmt.Errorf("node type %q needs a New function, and a name that no other type has", kind.Name)}
		}
		types = append(types, kind)
	}
	return (&library{types: types, read: read}).load(path)
}

func (l *library) load(path string) (*Flow, invalid) {
	found, projectFaults := l.projectOf(path)
	file, faults := flowfile.Read(path, l.types, l.text)
	flow := &Flow{file: file, project: found, library: l}
	if faults = append(faults, projectFaults...); file == nil {
		return nil, faults
	}
	_, settingFaults := decodeSettings(file, later)
	faults = slices.Concat(faults, settingFaults, flow.readUpkeep())
	for _, node := range flowfile.Flatten(file.Nodes) {
		if node.Type.New != nil {
			faults = append(faults, flow.draft(node, later).faults...)
		}
	}
	if len(faults) > 0 {
		return flow, faults
	}
	declared := map[string]bool{}
	for _, variable := range file.Variables {
		declared[variable.Name] = true
	}
	file.Nodes, faults = flow.imply(file.Nodes, surroundings{nodes: map[string]*flowfile.Node{}, variables: declared})
	return flow, slices.DeleteFunc(faults, func(err error) bool { return err == nil })
}

// Name is the flow's `name`, or else that of its file.
func (f *Flow) Name() string { return f.file.Name }

// Tenants lists the project's tenants.
func (f *Flow) Tenants() []string { return f.project.Tenants() }

// NodeInfo describes one node of a flow.
type NodeInfo struct {
	ID, Type string
	Role     nodes.Role
	// Inputs are as the flow gives them: `node` or `node.output`.
	Inputs []string
	// Within are the nodes of a foreach or an if.
	Within []NodeInfo
}

// Nodes lists the nodes, each after all that it depends on.
func (f *Flow) Nodes() []NodeInfo { return infoOf(f.file.Nodes) }

func infoOf(from []*flowfile.Node) []NodeInfo {
	list := make([]NodeInfo, len(from))
	for i, node := range from {
		list[i] = NodeInfo{ID: node.ID, Type: node.Type.Name, Role: node.Type.Role}
		for _, field := range node.BodyFields() {
			list[i].Within = append(list[i].Within, infoOf(node.Bodies[field])...)
		}
		for _, edge := range node.Inputs {
			list[i].Inputs = append(list[i].Inputs, edge.Name)
		}
	}
	return list
}

// ParseParam reads a parameter's value from text, as `-p name=text` does: by its
// declared type or, where it is not declared, as JSON if it is that and
// otherwise as text.
func (f *Flow) ParseParam(name, text string) (any, error) {
	declared, _ := f.param(name)
	value, err := declared.Parse(text)
	if err != nil && looksSecret(name) {
		err = errors.New("parameter " + name + " is not of type " + declared.Type)
	}
	return value, publish(invalid{err}.orNil(), &secrets.Masker{})
}

func (f *Flow) param(name string) (flowfile.Param, bool) {
	for _, param := range f.file.Params {
		if param.Name == name {
			return param, true
		}
	}
	return flowfile.Param{What: "parameter", Name: name}, false
}

// ReadParams reads parameters from a JSON or YAML file that holds one object.
func ReadParams(path string) (map[string]any, error) {
	root, err := tree.Read(path)
	if err == nil && root.Kind != tree.Map {
		err = root.Errorf("parameters are an object such as {\"region\": \"south\"}, not %s", root.Kind)
	}
	if err != nil {
		return nil, publish(invalid{err}, &secrets.Masker{})
	}
	return maps.Collect(root.Value().(*values.Dict).All()), nil
}

// ProjectDir returns the nearest folder, from dir upward, that holds starflow.yaml, or else dir.
func ProjectDir(dir string) string {
	root, _ := project.Root(dir)
	return root
}
