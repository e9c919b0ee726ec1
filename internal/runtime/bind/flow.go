// Package bind puts variables into fields. It loads a flow, works out the variables
// that a run starts with, and decodes each node as far as they allow.
package bind

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
)

// Flow is a loaded flow, with its project.
type Flow struct {
	File    *flowfile.Flow
	Project *project.Project
	Library *Library
	// Schedule is nil for a flow that has none.
	Schedule   *Schedule
	StaleAfter time.Duration
}

// Blank is a flow with no nodes, for work on the project in or above a folder.
func Blank(dir string) (*Flow, error) {
	found, faults := project.Find(dir)
	return &Flow{Project: found, File: &flowfile.Flow{Path: dir, Settings: &tree.Node{}}}, fault.Invalid(faults).OrNil()
}

// Load returns a flow beside its faults, unless the file is beyond reading.
func (l *Library) Load(path string) (*Flow, error) {
	found, projectFaults := l.projectOf(path)
	file, faults := flowfile.Read(path, l.Types, l.Text)
	faults = append(faults, projectFaults...)
	if file == nil {
		return nil, fault.Invalid(faults)
	}
	flow := &Flow{File: file, Project: found, Library: l}
	_, settingFaults := flow.decodeSettings(Later)
	faults = slices.Concat(faults, settingFaults, flow.readUpkeep())
	for _, node := range flowfile.Flatten(file.Nodes) {
		if node.Type.New != nil {
			faults = append(faults, flow.Draft(node, Later).Faults...)
		}
	}
	if len(faults) > 0 {
		return flow, fault.Invalid(faults)
	}
	declared := map[string]bool{}
	for _, variable := range file.Variables {
		declared[variable.Name] = true
	}
	file.Nodes, faults = flow.imply(file.Nodes, surroundings{nodes: map[string]*flowfile.Node{}, variables: declared})
	return flow, fault.Invalid(faults).OrNil()
}

// Name is the flow's `name`, or else that of its file.
func (f *Flow) Name() string { return f.File.Name }

// Path is that of the flow within its project, with slashes.
func (f *Flow) Path() string {
	dir, _ := filepath.Abs(f.Project.Dir)
	path, _ := filepath.Abs(f.File.Path)
	within, _ := filepath.Rel(dir, path)
	return filepath.ToSlash(within)
}

// Param returns a parameter, and reports whether the flow declares it.
func (f *Flow) Param(name string) (flowfile.Param, bool) {
	for _, param := range f.File.Params {
		if param.Name == name {
			return param, true
		}
	}
	return flowfile.Param{What: "parameter", Name: name}, false
}

// Called loads the flow that a node runs. The callers are the paths of the flows that ran this one.
func (f *Flow) Called(d *Draft, callers []string) (*Flow, error) {
	called, err := f.Library.Flow(string(d.Control().Calls))
	if err != nil {
		return nil, err
	}
	chain := append(slices.Clip(callers), f.File.Path)
	for _, path := range chain {
		if absolute, _ := filepath.Abs(path); absolute == called.File.Path {
			return nil, fmt.Errorf("these flows run each other: %s → %s", strings.Join(chain, " → "), called.File.Path)
		}
	}
	return called, nil
}
