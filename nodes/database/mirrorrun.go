package database

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/data/mirror"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// mirrorRun is one visit of a mirror to its stores.
type mirrorRun struct {
	*mirroring
	task   builtin.Task
	mirror *mirror.Mirror
	// stores are all that are listed, and byName has the same.
	stores []*mirroredStore
	byName map[string]*mirroredStore
}

type mirroredStore struct {
	connstr.Source
	source mirror.Source
	// fetched counts the rows that have been read from it.
	fetched atomic.Int64
	// held is the bytes of log that it keeps for the mirror, if that is known.
	held   atomic.Pointer[int64]
	report *mirror.Report
	err    error
}

func (m *mirroring) newRun(task builtin.Task) (*mirrorRun, error) {
	listed, err := m.Databases(task)
	if err != nil {
		return nil, err
	}
	target, err := m.Target(task)
	r := &mirrorRun{mirroring: m, task: task, byName: map[string]*mirroredStore{}}
	for _, database := range listed {
		store := &mirroredStore{Source: database, source: sourceOf(task, database)}
		store.source.Place, store.source.Named = placeOf(database.Config, target), database.Config.Name != ""
		r.stores, r.byName[store.Name] = append(r.stores, store), store
	}
	return r, err
}

// open calls work once the target has been read, and the names in the settings found. It looks for them in one store first, if that is named.
func (m *mirroring) open(ctx context.Context, task builtin.Task, first string, work func(*mirrorRun) error) error {
	r, err := m.newRun(task)
	if err != nil {
		return err
	}
	spec, err := m.spec(task)
	if err != nil {
		return err
	}
	var sources []mirror.Source
	for _, s := range r.stores {
		at := len(sources)
		if s.Name == first {
			at = 0
		}
		sources = slices.Insert(sources, at, s.source)
	}
	spec.Progress = func(source, table string, rows int64) {
		task.SourceProgress(source, builtin.SourceState{Rows: r.byName[source].fetched.Add(rows), Table: table})
	}
	spec.Log.OnHeld = r.onHeld
	return m.withTarget(ctx, task, func(target mirror.Target) error {
		err := persist(ctx, task, "the target", func() (err error) {
			r.mirror, err = mirror.Open(ctx, spec, target, sources)
			return err
		})
		if err != nil {
			return err
		}
		defer r.mirror.Close()
		return work(r)
	})
}

func sourceOf(task builtin.Task, database connstr.Source) mirror.Source {
	return mirror.Source{Name: database.Name, Connect: func(ctx context.Context) (db.Conn, error) {
		return drivers.Connect(ctx, database.Config, sourceSession(task))
	}}
}

// placeOf locates a file from a target that is a file too, so that they can move together.
func placeOf(store connstr.Config, target []connstr.Source) string {
	if store.IsFile() && len(target) == 1 && target[0].Config.IsFile() {
		if path, err := filepath.Rel(target[0].Config.Place(), store.Place()); err == nil {
			return path
		}
	}
	return store.Place()
}

func (r *mirrorRun) selected() []*mirroredStore {
	return slices.DeleteFunc(slices.Clone(r.stores), func(s *mirroredStore) bool { return !r.task.Selected(s.Name) })
}

// each works on the run's stores, several at a time. It fails if all do or, unless tolerant, if one does.
func (r *mirrorRun) each(ctx context.Context, tolerant bool, work func(context.Context, *mirroredStore) error) error {
	stores := r.selected()
	group, ctx := errgroup.WithContext(ctx)
	if r.task.Following() == nil { // followers take turns by themselves
		group.SetLimit(r.Parallel)
	}
	for _, s := range stores {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			r.task.SourceProgress(s.Name, builtin.SourceState{})
			err := diag.Guard(func() error { return work(ctx, s) })
			if err != nil && ctx.Err() != nil {
				return context.Cause(ctx)
			}
			s.err = err
			r.task.SourceProgress(s.Name, builtin.SourceState{Rows: s.fetched.Load(), Done: true, Err: err, Log: r.heldLog(s)})
			if err == nil {
				return nil
			}
			if !tolerant || len(stores) == 1 {
				return fmt.Errorf("store %q: %w", s.Name, err)
			}
			r.task.Logger().Warn(fmt.Sprintf("store %q failed, and keeps the rows that it had: %v", s.Name, err))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if len(stores) > 0 && !slices.ContainsFunc(stores, func(s *mirroredStore) bool { return s.err == nil }) {
		return fmt.Errorf("all %d stores failed; the first was %q: %w", len(stores), stores[0].Name, stores[0].err)
	}
	return nil
}

// storeMethod does something to one store.
type storeMethod func(context.Context, *mirroredStore) (*mirror.Report, error)

// within has a method of the mirror keep to the limits on a source.
func (r *mirrorRun) within(method func(context.Context, mirror.Source) (*mirror.Report, error)) storeMethod {
	return func(ctx context.Context, s *mirroredStore) (report *mirror.Report, err error) {
		err = onSource(ctx, r.task, s.Source, func(ctx context.Context) (err error) {
			report, err = method(ctx, s.source)
			return err
		})
		return report, err
	}
}

func (m *mirroring) Run(ctx context.Context, task nodes.Task) error {
	return m.openOrRelieve(ctx, builtin.Of(task), "", func(r *mirrorRun) error {
		if left := r.mirror.Abandoned(); len(left) > 0 {
			task.Logger().Warn(units.Names(left) + ": no longer mirrored, but a replication slot may still fill the disk there\nrun starflow mirror --forget for each")
		}
		if until := r.task.Following(); until != nil {
			return r.gather(ctx, r.follow(until))
		}
		return r.gather(ctx, r.within(r.mirror.Sync))
	})
}

// Preview is for builtin.Mirror.
func (m *mirroring) Preview(ctx context.Context, task builtin.Task) error {
	return m.open(ctx, task, "", func(r *mirrorRun) error { return r.gather(ctx, r.within(r.mirror.Preview)) })
}

// RunStore is for builtin.Mirror.
func (m *mirroring) RunStore(ctx context.Context, task builtin.Task, store string) (packed json.RawMessage, err error) {
	err = m.openOrRelieve(ctx, task, store, func(r *mirrorRun) error {
		if r.byName[store] == nil {
			return errors.New("this worker's list of stores does not have it")
		}
		report, err := r.within(r.mirror.Sync)(ctx, r.byName[store])
		if err == nil {
			packed, err = json.Marshal(report)
		}
		return err
	})
	return packed, err
}

// Spread is for builtin.Mirror. The limits on connections hold across the workers.
func (m *mirroring) Spread(ctx context.Context, task builtin.Task, runStore func(context.Context, string) (json.RawMessage, error)) error {
	r, err := m.newRun(task)
	if err != nil {
		return err
	}
	return r.gather(ctx, func(ctx context.Context, s *mirroredStore) (*mirror.Report, error) {
		leave, err := gateOf(task).enter(ctx, s.Config)
		if err != nil {
			return nil, err
		}
		defer leave()
		packed, err := runStore(ctx, s.Name)
		if err != nil {
			return nil, err
		}
		report := &mirror.Report{}
		err = json.Unmarshal(packed, report)
		s.held.Store(report.HeldLog)
		for _, table := range report.Tables {
			s.fetched.Add(table.Inserted + table.Updated)
		}
		return report, err
	})
}

// gather reports what a method has done to the stores, also if some of them failed.
func (r *mirrorRun) gather(ctx context.Context, method storeMethod) error {
	err := r.each(ctx, r.OnSourceError == "continue", func(ctx context.Context, s *mirroredStore) (err error) {
		s.report, err = method(ctx, s)
		return err
	})
	var summary mirrorSummary
	for _, s := range r.stores {
		if s.report != nil {
			summary.add(s.Name, s.report)
		}
	}
	summary.report(r.task)
	return err
}

// Forget is for builtin.Mirror.
func (m *mirroring) Forget(ctx context.Context, task builtin.Task, source string) error {
	spec, err := m.spec(task)
	if err != nil {
		return err
	}
	return m.withTarget(ctx, task, func(target mirror.Target) error {
		hadLog, err := m.dropLog(ctx, task, target, spec, source)
		if err != nil {
			return err
		}
		removed, err := mirror.Forget(ctx, target, spec, source)
		if errors.Is(err, mirror.ErrUnknownStore) && hadLog { // its first load never ended
			return nil
		}
		if errors.Is(err, mirror.ErrUnknownStore) {
			return builtin.UnknownStoreError{Err: err}
		}
		if err == nil {
			task.Count(removed)
			task.Detail("deleted", removed)
		}
		return err
	})
}
