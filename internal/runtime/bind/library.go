package bind

import (
	"path/filepath"
	"sync"

	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/nodes"
)

// Library holds the files that a flow has read, so that a run sees one version of each.
type Library struct {
	Types []nodes.Type
	Read  func(path string) (string, error)
	// On a cluster's worker, Project and Helpers are those that the client sent.
	Project *project.Project
	Helpers map[string]string

	texts sync.Map // path → string
	flows sync.Map // path → *Flow
}

// Text reads a file once.
func (l *Library) Text(path string) (string, error) {
	if text, ok := l.texts.Load(path); ok {
		return text.(string), nil
	}
	text, err := l.Read(path)
	if err != nil {
		return "", err
	}
	kept, _ := l.texts.LoadOrStore(path, text)
	return kept.(string), nil
}

// projectOf finds the project of the flow at a path.
func (l *Library) projectOf(path string) (*project.Project, []error) {
	if l.Project != nil {
		if within, err := filepath.Rel(l.Project.Dir, path); err == nil && filepath.IsLocal(within) {
			return l.Project, nil
		}
	}
	return project.Find(filepath.Dir(path))
}

// Flow loads the flow at an absolute path, whose extension may be left out.
func (l *Library) Flow(path string) (*Flow, error) {
	if filepath.Ext(path) == "" {
		for _, extension := range []string{".json", ".yml", ".yaml"} {
			if _, err := l.Text(path + extension); err == nil || extension == ".yaml" {
				path += extension
				break
			}
		}
	}
	if flow, ok := l.flows.Load(path); ok {
		return flow.(*Flow), nil
	}
	flow, err := l.Load(path)
	if err != nil {
		return nil, err
	}
	l.flows.Store(path, flow)
	return flow, nil
}

// Pin gives the text of a file, in place of reading it.
func (l *Library) Pin(path, text string) { l.texts.Store(path, text) }

// Texts lists the files that have been read.
func (l *Library) Texts(yield func(path, text string) bool) {
	l.texts.Range(func(path, text any) bool { return yield(path.(string), text.(string)) })
}
