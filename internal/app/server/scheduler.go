package server

import (
	"errors"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/starflow-etl/starflow/internal/runtime/history"
)

// forgetAfter is how long a schedule must be gone before it owes nothing. An
// editor or a checkout may take a file away for a moment.
const forgetAfter = time.Minute

// scheduler starts the runs that are due. Only one on a project is at work at a
// time; any other stands by. All of its methods belong to one goroutine.
type scheduler struct {
	server *Server
	log    *slog.Logger
	lock   *flock.Flock
	// since is when it took the lock, or zero while it stands by.
	since   time.Time
	waiting bool
	plans   map[string]*plan
	// faults are those that have been logged, by flow.
	faults map[string]string
}

func newScheduler(s *Server) *scheduler {
	return &scheduler{
		server: s, log: s.log, plans: map[string]*plan{}, faults: map[string]string{},
		lock: flock.New(filepath.Join(s.Dir, ".starflow", "scheduler.lock")),
	}
}

// lead reports whether this is the project's scheduler, which it becomes if it can.
func (s *scheduler) lead(now time.Time) (bool, error) {
	if !s.since.IsZero() {
		held, heldErr := s.lock.Stat()
		if named, err := os.Stat(s.lock.Path()); err == nil && heldErr == nil && os.SameFile(held, named) {
			return true, nil
		}
		s.resign() // someone deleted the folder, so that another could take a new lock
	}
	if err := os.MkdirAll(filepath.Dir(s.lock.Path()), 0o755); err != nil {
		return false, err
	}
	locked, err := s.lock.TryLock()
	if locked {
		s.since = now
		s.log.Info("following the project's schedules")
	} else if err == nil && !s.waiting {
		s.log.Info("another server follows this project's schedules; this one takes over if it stops")
	}
	s.waiting = !locked
	return locked, err
}

func (s *scheduler) resign() {
	_ = s.lock.Close()
	s.since = time.Time{}
	clear(s.plans)
}

// tick does all that is due by now. After an error it has still done what it could.
func (s *scheduler) tick(now time.Time) error {
	if leading, err := s.lead(now); !leading {
		return err
	}
	files, err := s.server.catalog.list()
	if err != nil {
		return err
	}
	// With no history the schedules go on from memory: a load matters more than its record.
	store, err := history.Open(s.server.Dir)
	var stored map[string]history.Schedule
	if err == nil {
		defer store.Close()
		stored, err = store.Schedules()
		err = errors.Join(err, store.MarkDead())
	}
	t := &turn{scheduler: s, store: store, now: now, err: err}
	for path, was := range stored {
		t.recall(path, was)
	}
	present := map[string]FlowState{}
	for _, file := range files {
		s.logFault(file)
		if present[file.Path] = file; file.Schedule != nil && s.plans[file.Path] == nil {
			s.plans[file.Path] = &plan{path: file.Path, seen: now}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.plans)) {
		t.follow(s.plans[path], present[path])
	}
	return t.err
}

func (s *scheduler) logFault(file FlowState) {
	if file.Error != "" && file.Error != s.faults[file.Path] {
		s.log.Error("a flow cannot be loaded", "flow", file.Name, "error", file.Error)
	}
	s.faults[file.Path] = file.Error
}
