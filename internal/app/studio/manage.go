package studio

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/base/units"
)

// usersOf lists the flows that include, call or otherwise read any of some files.
func (s *studio) usersOf(names ...string) ([]string, error) {
	states, err := s.server.Files()
	users := []string{}
	for _, state := range states {
		files := s.newOverlay()
		s.draw(state.Path, files)
		if slices.ContainsFunc(files.names(), func(name string) bool { return slices.Contains(names, name) }) {
			users = append(users, state.Path)
		}
	}
	return users, err
}

func (s *studio) listUsers(r *http.Request) (any, error) { return s.usersOf(r.URL.Query()["file"]...) }

// removable returns the path of a flow whose file nothing needs at present.
func (s *studio) removable(flow string) (string, error) {
	name, _, err := s.open(draft{Flow: flow})
	if err != nil {
		return "", err
	}
	if name == projectFile {
		return "", refuse(http.StatusNotFound, "%s is no flow", name)
	}
	users, err := s.usersOf(name)
	users = slices.DeleteFunc(users, func(user string) bool { return user == name })
	if len(users) > 0 {
		return "", refuse(http.StatusConflict, "%s is used by %s\ntake it out of there first", name, units.Names(users))
	}
	running, historyErr := s.server.History.Runs(flows.RunFilter{Flow: name, Status: flows.Running, Limit: 1})
	if len(running) > 0 {
		return "", refuse(http.StatusConflict, "%s is running\nwait for the run to end, or cancel it", name)
	}
	return name, errors.Join(err, historyErr)
}

type placed struct {
	Path string `json:"path"`
}

// deleteFlow moves a flow's file among the project's state, from where it can be fetched back.
func (s *studio) deleteFlow(r *http.Request) (any, error) {
	s.project.saving.Lock()
	defer s.project.saving.Unlock()
	name, err := s.removable(r.PathValue("flow"))
	if err != nil {
		return nil, err
	}
	kept := path.Join(".starflow", "deleted", s.Now().UTC().Format("20060102T150405.000000"), name)
	return placed{kept}, s.project.move(name, kept)
}

type namingRequest struct {
	Flow string `json:"flow"`
	Name string `json:"name"`
}

var flowName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_][\pL\pN_-]*$`) })

// vacancy returns the path that a flow gets under a new name. It is in the same
// folder, so that the paths written in the flow stay right.
func (s *studio) vacancy(old, name string) (string, error) {
	if !flowName().MatchString(name) {
		return "", errors.New("a flow's name is made of letters, digits, _ and -")
	}
	wanted := path.Join(path.Dir(old), name+path.Ext(old))
	if _, err := os.Lstat(s.project.path(wanted)); err == nil {
		return "", refuse(http.StatusConflict, "%s exists already", wanted)
	}
	states, err := s.server.Files()
	if others := slices.DeleteFunc(pathsNamed(states, name), func(other string) bool { return other == old }); len(others) > 0 {
		return "", refuse(http.StatusConflict, "%s is called %q already", others[0], name)
	}
	return wanted, err
}

// renamed reads a flow, and puts a new name in the place of any that it states.
func (s *studio) renamed(old, name string) (stored, error) {
	file, err := s.project.read(old)
	if root, _ := edit.Parse(old, file.text); err == nil && root.Get("name") != nil {
		file.text, err = edit.Apply(old, file.text, edit.Edit{Op: "set", Path: []string{"name"}, Value: edit.NewText(name)})
	}
	return file, err
}

func (s *studio) renameFlow(_ *http.Request, request namingRequest) (any, error) {
	s.project.saving.Lock()
	defer s.project.saving.Unlock()
	old, err := s.removable(request.Flow)
	if err != nil {
		return nil, err
	}
	file, err := s.renamed(old, request.Name)
	if err != nil {
		return nil, err
	}
	if strings.TrimSuffix(path.Base(old), path.Ext(old)) == request.Name { // only the name that it states changes
		return placed{old}, s.project.write(old, file)
	}
	name, err := s.vacancy(old, request.Name)
	if err != nil {
		return nil, err
	}
	if err := s.server.CopyPause(old, name); err != nil {
		return nil, err
	}
	if err := s.project.move(old, name); err != nil {
		return nil, err
	}
	_ = s.project.move(positionsFile(old), positionsFile(name)) // there may be none
	return placed{name}, s.project.write(name, file)
}

// duplicateFlow leaves the schedule out, or the copy would start to load the same targets.
func (s *studio) duplicateFlow(_ *http.Request, request namingRequest) (any, error) {
	s.project.saving.Lock()
	defer s.project.saving.Unlock()
	old, err := s.flowPath(request.Flow)
	if err != nil {
		return nil, err
	}
	name, err := s.vacancy(old, request.Name)
	if err != nil {
		return nil, err
	}
	file, err := s.renamed(old, request.Name)
	if err == nil {
		file.text, err = edit.Apply(old, file.text, edit.Edit{Op: "delete", Path: []string{"schedule"}})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", old, err)
	}
	return placed{name}, s.project.write(name, file)
}

// move gives a file of the project another name.
func (p *project) move(from, to string) error {
	root, err := os.OpenRoot(p.real)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return root.Rename(from, to)
}
