package studio

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/app/studio/layout"
	"github.com/starflow-etl/starflow/internal/blueprint"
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

// overlay reads a draft's files, and remembers which were read.
type overlay struct {
	project *project
	unsaved map[string]string
	// restored holds, for each file, the secrets whose stand-ins came with it.
	restored map[string][]string
	mutex    sync.Mutex
	read     map[string]string
}

func (s *studio) newOverlay() *overlay {
	return &overlay{project: s.project, unsaved: map[string]string{}, restored: map[string][]string{}, read: map[string]string{}}
}

func (o *overlay) text(name string) (string, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if text, ok := o.read[name]; ok {
		return text, nil
	}
	text, ok := o.unsaved[name]
	if !ok {
		file, err := o.project.read(name)
		if err != nil {
			return "", err
		}
		text = file.text
	}
	o.read[name] = text
	return text, nil
}

func (o *overlay) names() []string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return slices.Sorted(maps.Keys(o.read))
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
		if files.unsaved[name], files.restored[name], err = s.vault.unveil(text); err != nil {
			return "", nil, err
		}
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
	states, err := s.server.Flows()
	for _, state := range states {
		if state.Name == flow {
			return state.Path, nil
		}
	}
	return "", errors.Join(err, refuse(http.StatusNotFound, "the project has no flow %q\ngive a flow's name, or its path such as flows/orders.yaml", flow))
}

func (s *studio) environ() []string { return s.server.Runner.Options().Environ }

func (s *studio) draw(name string, files *overlay) *blueprint.Flow {
	drawn := blueprint.Draw(s.project.path(name), func(file string) (string, error) { return files.text(s.project.name(file)) }, s.environ())
	for _, node := range drawn.Nodes {
		node.File = s.project.name(node.File)
	}
	for i, problem := range drawn.Problems {
		drawn.Problems[i].File = s.project.name(problem.File)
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
		var restored []string
		if err == nil {
			restored, err = s.vault.unveilValue(change.Value)
		}
		for _, secret := range restored {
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
	}
	v.Layout, v.Positions = layout.Place(v.Nodes), s.positions(name)
	if len(v.Problems) > 0 {
		m := s.masker(files)
		for i, problem := range v.Problems {
			v.Problems[i] = m.problem(problem)
		}
	}
	for _, name := range files.names() {
		file := s.vault.veil(name, files.read[name], files.restored[name]...)
		_, version, _ := s.current(name)
		v.Files = append(v.Files, fileView{name, file.text, file.value, version})
	}
	return v, nil
}

// current reads a file that need not exist. Its version changes with any password
// in it, but tells nothing about one.
func (s *studio) current(name string) (file stored, version string, err error) {
	if file, err = s.project.read(name); errors.Is(err, fs.ErrNotExist) {
		return file, "", nil
	}
	return file, s.version(name, file.text), err
}

func (s *studio) version(name, text string) string {
	sum := sha256.Sum256([]byte(s.vault.veil(name, text).text))
	return fmt.Sprintf("%x", sum[:12])
}
