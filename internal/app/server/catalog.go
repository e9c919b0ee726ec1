package server

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/nodes"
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
	// LastCron and LastZone are the schedule that is still followed while the file cannot be loaded.
	LastCron string `json:"last_cron,omitempty"`
	LastZone string `json:"last_zone,omitempty"`
	// Next are the next few scheduled times.
	Next []time.Time `json:"next,omitempty"`
}

// catalog knows the project's flows, and loads them again when one changes.
type catalog struct {
	dir   string
	types []nodes.Type

	mu    sync.Mutex
	known []FlowState
	// stamps are those that the files had when known was read.
	stamps []stamp
}

type stamp struct {
	path          string
	size, changed int64
}

// list gives the flows as they are now.
func (c *catalog) list() ([]FlowState, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	folder, project := filepath.Join(c.dir, "flows"), filepath.Join(c.dir, "starflow.yaml")
	_, err := os.Stat(project)
	if absolute, _ := filepath.Abs(c.dir); err != nil && filepath.Base(absolute) == "flows" {
		folder = c.dir // with no project file, the flows' own folder is the project
	}
	if stamps := stampsOf(folder, project); c.known == nil || !slices.Equal(stamps, c.stamps) {
		files, err := flows.Find(folder)
		if err != nil {
			return nil, err
		}
		c.known, c.stamps = []FlowState{}, stamps
		for _, file := range files {
			within, _ := filepath.Rel(c.dir, file)
			c.known = append(c.known, c.read(filepath.ToSlash(within)))
		}
		return slices.Clone(c.known), nil
	}
	for i, flow := range c.known {
		if flow.Error != "" { // its fault may be in another file that it names
			c.known[i] = c.read(flow.Path)
		}
	}
	return slices.Clone(c.known), nil
}

// stampsOf describes the project file, and each file in a folder that could be a flow.
func stampsOf(folder, project string) (stamps []stamp) {
	add := func(file string) {
		if info, err := os.Stat(file); err == nil {
			// A file system's clock is coarse, so a file just written may change again unseen.
			changed := info.ModTime()
			if time.Since(changed).Abs() < 2*time.Second {
				changed = time.Now()
			}
			stamps = append(stamps, stamp{file, info.Size(), changed.UnixNano()})
		}
	}
	add(project)
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, _ error) error { // flows.Find reports the errors
		if entry != nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		} else if slices.Contains([]string{".yaml", ".yml", ".json", ".jsonc"}, strings.ToLower(path.Ext(name))) {
			add(filepath.Join(folder, name))
		}
		return nil
	})
	return stamps
}

func (c *catalog) read(within string) FlowState {
	flow, err := c.load(within)
	if err != nil {
		return FlowState{Path: within, Name: strings.TrimSuffix(path.Base(within), path.Ext(within)), Error: err.Error()}
	}
	return FlowState{Path: within, Name: flow.Name(), Schedule: flow.Schedule()}
}

func (c *catalog) load(within string) (flow *flows.Flow, err error) {
	file := filepath.Join(c.dir, within)
	err = diag.Guard(func() (err error) {
		flow, err = flows.Load(file, c.types...)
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

// Files is Flows without what only the history knows: pauses and next times.
func (s *Server) Files() ([]FlowState, error) { return s.catalog.list() }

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
		last := followed[flow.Path]
		if flow.Error != "" {
			flow.LastCron, flow.LastZone = last.Cron, last.Zone
		}
		flow.Paused = last.Paused && (flow.Schedule != nil || flow.LastCron != "")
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

// CopyPause gives a path, which need not hold a flow yet, the pause of another.
func (s *Server) CopyPause(from, to string) error {
	return history.Read(s.Dir, func(store *history.Store) error {
		followed, err := store.Schedules()
		if err != nil {
			return err
		}
		return store.Pause(to, followed[from].Paused, s.now())
	})
}
