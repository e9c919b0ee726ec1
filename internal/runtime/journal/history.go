// Package journal keeps the history. It hears of a run as an observer of its
// events, and reports trouble to the project's webhook. No load depends on it.
package journal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
)

// ErrNoRun means that the history has no run with an id.
var ErrNoRun = errors.New("there is no such run")

// History reads the record of the project in a folder. Its errors are a *model.Error.
type History struct{ Dir string }

// Open returns the history of the project that a folder lies in. With no
// project file, that of a `flows` folder is found from the folder above it too.
func Open(dir string) *History {
	root, found := project.Root(dir)
	if inner := filepath.Join(dir, "flows"); !found && exists(inner) && !exists(filepath.Join(dir, ".starflow")) {
		root = inner
	}
	return &History{root}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Runs lists runs, the newest first, with no Params, SQL or Log.
func (h *History) Runs(filter model.RunFilter) ([]*model.RunRecord, error) {
	query := history.Filter{
		Flow: filter.Flow, Status: string(filter.Status), Trigger: string(filter.Trigger),
		Parent: filter.Parent, Before: filter.Before, Limit: cmp.Or(filter.Limit, 50),
	}
	if filter.Tenant != "" {
		query.Tenant = &filter.Tenant
	}
	if filter.Results {
		query.Depth = history.Results
	}
	return h.records(query)
}

// Run returns the whole record of a run.
func (h *History) Run(id string) (*model.RunRecord, error) {
	records, err := h.records(history.Filter{ID: cmp.Or(id, "-"), Depth: history.Whole})
	if err != nil {
		return nil, err
	} else if len(records) == 0 {
		return nil, NoRun(id)
	}
	return records[0], nil
}

// NoRun is the error for an id that the history lacks.
func NoRun(id string) error {
	return fault.Publish(fault.Invalid{fmt.Errorf("%w: %q\n`starflow history` lists those of this project", ErrNoRun, id)}, nil)
}

func (h *History) records(filter history.Filter) ([]*model.RunRecord, error) {
	records := []*model.RunRecord{}
	err := history.Read(h.Dir, func(store *history.Store) error {
		runs, err := store.Runs(filter)
		for i := 0; i < len(runs) && err == nil; i++ {
			var record *model.RunRecord
			record, err = recordOf(runs[i])
			records = append(records, record)
		}
		return err
	})
	return records, fault.Publish(err, nil)
}

// detail is the stored form of what only a run's own page shows.
type detail struct {
	Params stored.Dict         `json:"params"`
	SQL    []model.PlannedNode `json:"sql,omitempty"`
	Log    []model.LogLine     `json:"log,omitempty"`
}

func recordOf(run *history.Run) (*model.RunRecord, error) {
	var kept Request
	var more detail
	result, err := stored.Result(run.Result)
	if err = errors.Join(err, stored.Unmarshal(run.Ledger, &kept), stored.Unmarshal(run.Detail, &more)); err != nil {
		return nil, fmt.Errorf("the record of run %s is damaged: %w", run.ID, err)
	}
	return &model.RunRecord{
		RunID: run.ID, Flow: run.Flow, Path: run.Path, Tenant: run.Tenant, Tenants: run.Tenants, Parent: run.Parent, RetryOf: run.RetryOf,
		Trigger: model.Trigger(run.Trigger), Status: model.Status(run.Status), Error: run.Error, Now: run.Now, Started: run.Started, Seconds: run.Seconds, Rows: run.Rows,
		Start: kept.Start, End: kept.End, Sources: kept.Sources, Params: more.Params.Dict, Result: result, SQL: more.SQL, Log: more.Log,
	}, nil
}
