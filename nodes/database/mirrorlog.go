package database

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/mirror"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// FollowsLogs is for builtin.Mirror.
func (m *mirroring) FollowsLogs() bool { return m.Changes == "log" }

func (m *mirroring) log(task builtin.Task) (mirror.Log, error) {
	log := mirror.Log{Follow: m.FollowsLogs(), MaxHeld: int64(m.MaxLog), TempDir: task.Run().TempDir}
	if m.isIntoLake() {
		location, err := task.Lake()
		log.Target = string(location)
		return log, err
	}
	target, err := task.Connection(m.To, "")
	log.Target = target.Config.Identity()
	return log, err
}

// openOrRelieve is open for a run that writes. If it fails, as when the target is down, it still keeps the logs of the stores,
// or of the one that is named, within max_log.
func (m *mirroring) openOrRelieve(ctx context.Context, task builtin.Task, only string, work func(*mirrorRun) error) error {
	opened := false
	failure := m.open(ctx, task, only, func(r *mirrorRun) error {
		opened = true
		return work(r)
	})
	if opened || !m.FollowsLogs() {
		return failure
	}
	r, err := m.newRun(task)
	if err != nil {
		return failure
	}
	log := mirror.Log{MaxHeld: int64(m.MaxLog), OnHeld: r.onHeld}
	var group errgroup.Group
	group.SetLimit(m.Parallel)
	for _, s := range r.selected() {
		if only != "" && s.Name != only {
			continue
		}
		group.Go(func() error {
			return diag.Guard(func() error {
				return onSource(ctx, task, s.Source, func(ctx context.Context) error {
					if log.Relieve(ctx, s.source) {
						task.Logger().Warn(s.Name + ": " + mirror.Dropped)
					} else {
						r.heldLog(s)
					}
					return nil
				})
			})
		})
	}
	_ = group.Wait() // the run has its failure already
	return failure
}

func (r *mirrorRun) onHeld(source string, bytes int64) { r.byName[source].held.Store(&bytes) }

// heldLog warns of a store that holds back much of its log. It is nil for one that keeps none for the mirror.
func (r *mirrorRun) heldLog(s *mirroredStore) *model.HeldLog {
	bytes := s.held.Load()
	if bytes == nil {
		return nil
	}
	held := &model.HeldLog{Bytes: *bytes, High: *bytes > int64(r.MaxLog)/2}
	if held.High {
		r.task.Logger().Warn(fmt.Sprintf("%s: a replication slot holds back %s of log, which is over half of max_log\n"+
			"the cause is a run that keeps failing, a mirror that runs no more, or a transaction that is left open on the server", s.Name, units.Size(held.Bytes)))
	}
	return held
}

// dropLog drops what the mirror has made at a store, and reports whether it found any.
// A store that cannot be reached may be gone for good, so that is only a warning.
func (m *mirroring) dropLog(ctx context.Context, task builtin.Task, target mirror.Target, spec mirror.Spec, name string) (bool, error) {
	names, err := mirror.FollowedAs(ctx, target, spec, name)
	if err != nil || len(names) == 0 && !m.FollowsLogs() {
		return false, err
	}
	why := "it is not among the mirror's stores"
	stores, _ := m.Databases(task) // the store can be forgotten without them
	for _, store := range stores {
		if store.Name != name {
			continue
		}
		found, err := mirror.ForgetLog(ctx, target, spec, sourceOf(task, store))
		if err == nil && (found || len(names) == 0) {
			return found, nil
		}
		why = "it has none now"
		if err != nil {
			why = err.Error()
		}
	}
	var statements []string
	for _, name := range names {
		statements = append(statements, fmt.Sprintf("SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name ~ '^%s'; DROP PUBLICATION IF EXISTS %[1]s;", name))
	}
	if len(names) > 0 {
		task.Logger().Warn(fmt.Sprintf("the replication slot of %s was not dropped: %s\nif its server still has it, it will fill the disk, so run there: %s", name, why, strings.Join(statements, " ")))
	}
	return false, context.Cause(ctx)
}
