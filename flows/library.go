package flows

import (
	"path/filepath"
	"sync"

	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/nodes"
)

// library holds the files that a flow has read, so that a run sees one version of each.
type library struct {
	types []nodes.Type
	read  func(path string) (string, error)
	// On a cluster's worker, project and helpers are those that the client sent.
	project *project.Project
	helpers map[string]string

	texts sync.Map // path → string
	flows sync.Map // path → *Flow
}

func (l *library) text(path string) (string, error) {
	if text, ok := l.texts.Load(path); ok {
		return text.(string), nil
	}
	text, err := l.read(path)
	if err != nil {
		return "", err
	}
	kept, _ := l.texts.LoadOrStore(path, text)
	return kept.(string), nil
}

// projectOf finds the project of the flow at a path.
func (l *library) projectOf(path string) (*project.Project, []error) {
	if l.project != nil {
		if within, err := filepath.Rel(l.project.Dir, path); err == nil && filepath.IsLocal(within) {
			return l.project, nil
		}
	}
	return project.Find(filepath.Dir(path))
}

// flow loads the flow at an absolute path, whose extension may be left out.
func (l *library) flow(path string) (*Flow, error) {
	if filepath.Ext(path) == "" {
		for _, extension := range []string{".json", ".yml", ".yaml"} {
			if _, err := l.text(path + extension); err == nil || extension == ".yaml" {
				path += extension
				break
			}
		}
	}
	if flow, ok := l.flows.Load(path); ok {
		return flow.(*Flow), nil
	}
	flow, faults := l.load(path)
	if len(faults) > 0 {
		return nil, faults
	}
	l.flows.Store(path, flow)
	return flow, nil
}
