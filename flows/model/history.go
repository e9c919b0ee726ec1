package model

import (
	"time"

	"github.com/starflow-etl/starflow/values"
)

// Trigger is what started a run. A program may use a name of its own.
type Trigger string

// The triggers of Starflow's own runs.
const (
	FromCommand Trigger = "command"
	FromStudio  Trigger = "studio"
	FromRetry   Trigger = "retry"
	// FromReconcile is that of every Reconcile that is kept.
	FromReconcile Trigger = "reconcile"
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

// RunRecord is what the history knows of a run.
type RunRecord struct {
	RunID string `json:"run_id"`
	Flow  string `json:"flow"`
	// Path is that of the flow within the project, with slashes.
	Path   string `json:"path"`
	Tenant string `json:"tenant,omitempty"`
	// Tenants are set in a run of RunTenants, which is the Parent of each tenant's run.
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
	// Rows are those that its sinks committed, but for any that a keyed sink had already.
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
	Trigger      Trigger
	Parent       string
	// Before is the id of the last run of the previous page.
	Before string
	// Limit is 50 by default.
	Limit int
	// Results asks for each run's Result too.
	Results bool
}

// LogLine is one line of a run's log.
type LogLine struct {
	Time time.Time `json:"time"`
	// Level is "info" or "warn".
	Level   string `json:"level"`
	Node    string `json:"node,omitempty"`
	Message string `json:"message"`
}

// Freshness is how lately one source of one node was loaded.
type Freshness struct {
	Flow   string `json:"flow"`
	Path   string `json:"path"`
	Tenant string `json:"tenant,omitempty"`
	Node   string `json:"node"`
	Source string `json:"source"`
	// RunID, Status, Error and Rows are of the last run that tried it.
	RunID  string `json:"run_id"`
	Status Status `json:"status"`
	Error  string `json:"error,omitempty"`
	Rows   int64  `json:"rows"`
	// Loaded is the latest clock of a run that read it and committed, and
	// LastRows that of one to which it gave new or changed rows.
	Loaded   time.Time `json:"loaded,omitzero"`
	LastRows time.Time `json:"last_rows,omitzero"`
	// Stale means that it has gone unloaded for longer than the flow's stale_after.
	Stale bool `json:"stale"`
}
