package server

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/diag"
	"github.com/starflow-etl/starflow/internal/history"
)

// FlowState is one flow file of the project.
type FlowState struct {
	// Path is relative to the project's folder, with slashes.
	Path string `json:"path"`
	Name string `json:"name"`
	// Error says why the file cannot be loaded.
	Error    string          `json:"error,omitempty"`
	Schedule *flows.Schedule `json:"schedule,omitempty"`
	Paused   bool            `json:"paused,omitempty"`
	// Next are the next few scheduled times.
	Next []time.Time `json:"next,omitempty"`
}

// catalog knows the project's flows, and loads again those that change.
type catalog struct {
	dir string

	mu    sync.Mutex
	known map[string]entry
}

type entry struct {
	FlowState
	// digest is of the flow's file and the project's.
	digest [2][sha256.Size]byte
}

// list reads the files as they are now.
func (c *catalog) list() ([]FlowState, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	folder := filepath.Join(c.dir, "flows")
	project, err := os.ReadFile(filepath.Join(c.dir, "starflow.yaml"))
	if absolute, _ := filepath.Abs(c.dir); err != nil && filepath.Base(absolute) == "flows" {
		folder = c.dir // with no project file, the flows' own folder is the project
	}
	files, err := flows.Find(folder)
	if err != nil {
		return nil, err
	}
	list, known := []FlowState{}, map[string]entry{}
	for _, file := range files {
		within, _ := filepath.Rel(c.dir, file)
		within = filepath.ToSlash(within)
		text, _ := os.ReadFile(file) // loading it gives the error
		digest := [2][sha256.Size]byte{sha256.Sum256(text), sha256.Sum256(project)}
		found, ok := c.known[within]
		if !ok || found.digest != digest || found.Error != "" { // its fault may have been in a file that it names
			found = entry{FlowState{Path: within, Name: strings.TrimSuffix(path.Base(within), path.Ext(within))}, digest}
			if flow, err := c.load(within); err != nil {
				found.Error = err.Error()
			} else {
				found.Name, found.Schedule = flow.Name(), flow.Schedule()
			}
		}
		list, known[within] = append(list, found.FlowState), found
	}
	c.known = known
	return list, nil
}

func (c *catalog) load(within string) (flow *flows.Flow, err error) {
	file := filepath.Join(c.dir, within)
	err = diag.Guard(func() (err error) {
		flow, err = flows.Load(file)
		return err
	})
	if err != nil {
		return nil, err
	}
	own, _ := filepath.Abs(flows.ProjectDir(filepath.Dir(file)))
	if served, _ := filepath.Abs(c.dir); own != served && flow.Schedule() != nil {
		return nil, fmt.Errorf("%s: its schedule is not followed, as its project is the folder %s\nput one starflow.yaml beside the flows folder, and none within it", file, own)
	}
	return flow, nil
}

// Flows lists the project's flows, in the order of their paths.
func (s *Server) Flows() ([]FlowState, error) {
	list, err := s.catalog.list()
	if err != nil {
		return nil, err
	}
	var followed map[string]history.Schedule
	err = history.Read(s.Dir, func(store *history.Store) (err error) {
		followed, err = store.Schedules()
		return err
	})
	for i := range list {
		flow := &list[i]
		flow.Paused = flow.Schedule != nil && followed[flow.Path].Paused
		for at := s.now(); flow.Schedule != nil && !flow.Paused && len(flow.Next) < 5; {
			at = flow.Schedule.Next(at)
			flow.Next = append(flow.Next, at)
		}
	}
	return list, err
}

// Pause pauses or resumes a flow's schedule, for every server of the project and
// across restarts. The runs that fall in a pause are not made up for.
func (s *Server) Pause(path string, paused bool) error {
	list, err := s.catalog.list()
	if err != nil {
		return err
	}
	for _, flow := range list {
		if flow.Path == path && (flow.Schedule != nil || flow.Error != "") {
			return history.With(s.Dir, func(store *history.Store) error { return store.Pause(path, paused, s.now()) })
		}
	}
	return fmt.Errorf("there is no flow %q with a schedule", path)
}
