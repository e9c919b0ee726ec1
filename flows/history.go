package flows

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/values"
)

// Trigger is what started a run. A program may use a name of its own.
type Trigger string

// The triggers of Starflow's own runs.
const (
	FromCommand Trigger = "command"
	FromStudio  Trigger = "studio"
	FromRetry   Trigger = "retry"
	// FromSchedule tells the scheduler that the flow's times up to the run's clock have been seen to.
	FromSchedule Trigger = "schedule"
)

// The further states of a run in the history, which may also be Running, or
// Skipped because the run before it had not ended.
const (
	// Died means that the run's process ended before the run did.
	Died Status = "died"
	// Missed is a scheduled run that no scheduler was there to start.
	Missed Status = "missed"
)

// ErrNoRun means that the history has no run with an id.
var ErrNoRun = errors.New("there is no such run")

// History is the record of a project's runs. It holds no secret, and nothing that needs closing.
type History struct{ dir string }

// OpenHistory returns the history of the project that a folder lies in. With no
// project file, that of a `flows` folder is found from the folder above it too.
func OpenHistory(dir string) *History {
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

// Dir is the project's folder.
func (h *History) Dir() string { return h.dir }

// RunRecord is what the history knows of a run.
type RunRecord struct {
	RunID string `json:"run_id"`
	Flow  string `json:"flow"`
	// Path is that of the flow within the project, with slashes.
	Path   string `json:"path"`
	Tenant string `json:"tenant,omitempty"`
	// Tenants are set in a run of [RunTenants], which is the Parent of each tenant's run.
	Tenants []string `json:"tenants,omitempty"`
	Parent  string   `json:"parent,omitempty"`
	RetryOf string   `json:"retry_of,omitempty"`
	Trigger Trigger  `json:"trigger"`
	Status  Status   `json:"status"`
	Error   string   `json:"error,omitempty"`
	// Now is the run's clock, and Started the real time.
	Now     time.Time `json:"now"`
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	// Rows are those that its sinks committed.
	Rows int64 `json:"rows"`

	// Start, End and Sources are as in the run's [Options].
	Start   string       `json:"start,omitempty"`
	End     string       `json:"end,omitempty"`
	Sources []string     `json:"sources,omitempty"`
	Params  *values.Dict `json:"params,omitempty"`
	// Result is nil unless the run has ended by itself.
	Result *Result `json:"result,omitempty"`
	// SQL is as the last window sent it.
	SQL []PlannedNode `json:"sql,omitempty"`
	Log []LogLine     `json:"log,omitempty"`
}

// RunFilter chooses runs. A field that is not set chooses all.
type RunFilter struct {
	// Flow is a flow's name, or its path within the project.
	Flow, Tenant string
	Status       Status
	Parent       string
	// Before is the id of the last run of the previous page.
	Before string
	// Limit is 50 by default.
	Limit int
	// Results asks for each run's Result too.
	Results bool
}

// Runs lists runs, the newest first, with no Params, SQL or Log.
func (h *History) Runs(filter RunFilter) ([]*RunRecord, error) {
	query := history.Filter{Flow: filter.Flow, Status: string(filter.Status), Parent: filter.Parent, Before: filter.Before, Limit: cmp.Or(filter.Limit, 50)}
	if filter.Tenant != "" {
		query.Tenant = &filter.Tenant
	}
	if filter.Results {
		query.Depth = history.Results
	}
	return h.records(query)
}

// Run returns the whole record of a run.
func (h *History) Run(id string) (*RunRecord, error) {
	records, err := h.records(history.Filter{ID: cmp.Or(id, "-"), Depth: history.Whole})
	if err != nil {
		return nil, err
	} else if len(records) == 0 {
		return nil, noRun(id)
	}
	return records[0], nil
}

func noRun(id string) error {
	return publish(invalid{fmt.Errorf("%w: %q\n`starflow history` lists those of this project", ErrNoRun, id)}, &secrets.Masker{})
}

func (h *History) records(filter history.Filter) ([]*RunRecord, error) {
	records := []*RunRecord{}
	err := history.Read(h.dir, func(store *history.Store) error {
		runs, err := store.Runs(filter)
		for i := 0; i < len(runs) && err == nil; i++ {
			var record *RunRecord
			record, err = recordOf(runs[i])
			records = append(records, record)
		}
		return err
	})
	return records, publish(err, &secrets.Masker{})
}

// detail is the stored form of what only a run's own page shows.
type detail struct {
	Params stored.Dict   `json:"params"`
	SQL    []PlannedNode `json:"sql,omitempty"`
	Log    []LogLine     `json:"log,omitempty"`
}

func recordOf(run *history.Run) (*RunRecord, error) {
	var kept ledger
	var more detail
	result, err := resultOf(run.Result)
	if err = errors.Join(err, unmarshal(run.Ledger, &kept), unmarshal(run.Detail, &more)); err != nil {
		return nil, fmt.Errorf("the record of run %s is damaged: %w", run.ID, err)
	}
	return &RunRecord{
		RunID: run.ID, Flow: run.Flow, Path: run.Path, Tenant: run.Tenant, Tenants: run.Tenants, Parent: run.Parent, RetryOf: run.RetryOf,
		Trigger: Trigger(run.Trigger), Status: Status(run.Status), Error: run.Error, Now: run.Now, Started: run.Started, Seconds: run.Seconds, Rows: run.Rows,
		Start: kept.Start, End: kept.End, Sources: kept.Sources, Params: more.Params.Dict, Result: result, SQL: more.SQL, Log: more.Log,
	}, nil
}

func unmarshal(text []byte, into any) error {
	if len(text) == 0 {
		return nil
	}
	return json.Unmarshal(text, into)
}

// resultOf reads a stored result: once for its structs, and once for its dicts.
func resultOf(text []byte) (result *Result, err error) {
	var dicts struct {
		Variables stored.Dict
		Nodes     nodeDicts
	}
	if err := errors.Join(unmarshal(text, &result), unmarshal(text, &dicts)); err != nil || result == nil {
		return nil, err
	}
	result.Variables = dicts.Variables.Dict
	dicts.Nodes.fill(result.Nodes)
	return result, nil
}

type nodeDicts map[string]struct {
	Details stored.Dict
	Nodes   nodeDicts
	Items   []struct{ Nodes nodeDicts }
}

func (d nodeDicts) fill(results map[string]*NodeResult) {
	for id, node := range results {
		node.Details = d[id].Details.Dict
		d[id].Nodes.fill(node.Nodes)
		for i, item := range node.Items {
			d[id].Items[i].Nodes.fill(item.Nodes)
		}
	}
}
