package studio

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/app/blueprint"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/app/studio/layout"
	"github.com/starflow-etl/starflow/internal/base/units"
)

// maxEdits bounds the edits of one request, each of which reads its file anew.
const maxEdits = 1000

// draft is a flow, or the project file, as it stands in a browser. The server keeps none.
type draft struct {
	// Flow is a path within the project, or a flow's name.
	Flow string `json:"flow"`
	// Files hold texts that take the place of those on disk.
	Files map[string]string `json:"files"`
}

func isDocument(name string) bool {
	return edit.IsJSON(name) || slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// open returns the path of a draft's flow, and its files.
func (s *studio) open(d draft) (name string, files *overlay, err error) {
	files = s.newOverlay()
	for name, text := range d.Files {
		if _, err := s.project.locate(name); err != nil {
			return "", nil, err
		}
		name = path.Clean(name)
		files.unsaved[name], files.restored[name] = files.unveil(name, text)
	}
	if name, err = s.flowPath(d.Flow); err != nil {
		return "", nil, err
	}
	if _, err = files.text(name); name == projectFile && errors.Is(err, fs.ErrNotExist) {
		files.read[name], err = "", nil
	}
	return name, files, err
}

func (s *studio) flowPath(flow string) (string, error) {
	if name := path.Clean(flow); name == projectFile || strings.HasPrefix(name, "flows/") && isDocument(name) {
		return strings.Replace(name, "flows/", s.project.flowsFolder(), 1), nil
	} else if isDocument(name) && s.project.flowsFolder() == "" {
		return name, nil
	}
	states, err := s.server.Files()
	if paths := pathsNamed(states, flow); len(paths) == 1 {
		return paths[0], nil
	} else if len(paths) > 1 {
		return "", refuse(http.StatusConflict, "several flows are called %q: %s\ngive the path of one", flow, units.Names(paths))
	}
	return "", errors.Join(err, refuse(http.StatusNotFound, "the project has no flow %q\ngive a flow's name, or its path such as flows/orders.yaml", flow))
}

func (s *studio) environ() []string { return s.server.Runner.Options().Environ }

var misspeltVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`unknown variable \{(\S+)\}\ndid you mean`) })

func (s *studio) draw(name string, files *overlay) *blueprint.Flow {
	drawn := blueprint.Draw(s.project.path(name), func(file string) (string, error) { return files.text(s.project.name(file)) }, s.environ(), s.server.Types()...)
	for _, node := range drawn.Nodes {
		node.File = s.project.name(node.File)
	}
	for i, problem := range drawn.Problems {
		drawn.Problems[i].File = s.project.name(problem.File)
		// A name that resembles another may still be a new parameter.
		if name := misspeltVariable().FindStringSubmatch(problem.Message); name != nil {
			drawn.Problems[i].Undeclared = name[1]
		}
	}
	return drawn
}

// view is all that the editor shows of a draft.
type view struct {
	Path string `json:"path"`
	*blueprint.Flow
	Files []fileView `json:"files"`
	// Layout is automatic, and Positions are where someone has dragged the nodes.
	Layout    map[string]layout.Point `json:"layout"`
	Positions map[string]layout.Point `json:"positions"`
}

type fileView struct {
	Path  string      `json:"path"`
	Text  string      `json:"text"`
	Value *edit.Value `json:"value"`
	// Version stands for what is on disk now. It is "" for a file that is not there.
	Version string `json:"version"`
}

type draftRequest struct {
	draft
	Edits []struct {
		File string `json:"file"`
		edit.Edit
	} `json:"edits"`
}

func (s *studio) openFlow(r *http.Request) (any, error) {
	return s.draft(r, draftRequest{draft: draft{Flow: r.PathValue("flow")}})
}

// draft makes edits, and describes the outcome. It writes nothing.
func (s *studio) draft(_ *http.Request, request draftRequest) (any, error) {
	if len(request.Edits) > maxEdits {
		return nil, refuse(http.StatusRequestEntityTooLarge, "a request may hold up to %d edits", maxEdits)
	}
	name, files, err := s.open(request.draft)
	if err != nil {
		return nil, err
	}
	for _, change := range request.Edits {
		text, err := files.text(change.File)
		for _, secret := range s.vault.unveilValue(change.Value) {
			if !slices.Contains(files.restored[change.File], secret) {
				files.restored[change.File] = append(files.restored[change.File], secret)
			}
		}
		if err == nil {
			files.read[change.File], err = edit.Apply(change.File, text, change.Edit)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", change.File, err)
		}
	}
	v := &view{Path: name, Flow: &blueprint.Flow{Nodes: []*blueprint.Node{}, Variables: []*blueprint.Variable{}, Problems: []blueprint.Problem{}}}
	if name != projectFile {
		v.Flow = s.draw(name, files)
		states, _ := s.server.Files() // the list of flows reports the error
		if clash := nameClash(states, v.Name, name); clash != "" {
			v.Problems = append(v.Problems, blueprint.Problem{File: name, Line: 1, Message: clash, Warning: true})
		}
	}
	v.Layout, v.Positions = layout.Place(v.Nodes), s.positions(name)
	if len(v.Problems) > 0 {
		m := s.masker(files)
		for i, problem := range v.Problems {
			v.Problems[i] = m.problem(problem)
		}
	}
	for _, name := range files.names() {
		file := files.veil(name, files.read[name])
		_, version, _ := s.current(name)
		v.Files = append(v.Files, fileView{name, file.text, file.value, version})
	}
	return v, nil
}

// showFile gives a file as it is on disk.
func (s *studio) showFile(r *http.Request) (any, error) {
	name := r.PathValue("path")
	if err := checkEditable(name); err != nil {
		return nil, err
	}
	file, version, err := s.current(name)
	shown := s.newOverlay().veil(name, file.text)
	return fileView{name, shown.text, shown.value, version}, err
}

// current reads a file that need not exist. Its version changes with any password
// in it, but tells nothing about one.
func (s *studio) current(name string) (file stored, version string, err error) {
	if file, err = s.project.read(name); errors.Is(err, fs.ErrNotExist) {
		return file, "", nil
	}
	return file, s.version(file.text), err
}

func (s *studio) version(text string) string { return fmt.Sprintf("%x", s.vault.digest(text)[:12]) }
