// Package model holds the options and results of package flows, which offers
// each of them under the same name. The runtime shares them from here.
package model

import "github.com/starflow-etl/starflow/values"

// Status is the state of a run, a node or a source.
type Status string

// The states in which a run can end.
const (
	Succeeded Status = "succeeded"
	// Stopped means that a branch ended for want of rows, and nothing was written.
	Stopped Status = "stopped"
	// Partial means that some sources failed and the others were committed.
	Partial Status = "partial"
	Failed  Status = "failed"
	// Cancelled is a run that was interrupted. Of a node, it means that it never
	// ran, or was cut short or rolled back, because of something else.
	Cancelled Status = "cancelled"
)

// The further states of a node.
const (
	Running Status = "running"
	Skipped Status = "skipped"
)

// Result is what a run did.
type Result struct {
	RunID  string `json:"run_id"`
	Flow   string `json:"flow"`
	Tenant string `json:"tenant,omitempty"`
	Status Status `json:"status"`
	// Job names the work that this run shares with its retries.
	Job string `json:"job,omitempty"`
	// Error is the text of the error that Run returned.
	Error string `json:"error,omitempty"`
	// Variables are as the last window left them.
	Variables *values.Dict `json:"variables"`
	// Nodes holds every node, also those within a foreach (summed over its items) or an if.
	Nodes map[string]*NodeResult `json:"nodes"`
	// Windows are the steps that were run.
	Windows  []Window  `json:"windows,omitempty"`
	Lookback *Lookback `json:"lookback,omitempty"`
	Preview  *Sample   `json:"preview,omitempty"`
	Warnings []Problem `json:"warnings,omitempty"`
	Seconds  float64   `json:"seconds"`
	// DryRun means that nothing was written, and that the nodes' Tables say what would be.
	DryRun bool `json:"dry_run,omitempty"`
	// Comparisons are what Reconcile found.
	Comparisons []Comparison `json:"comparisons,omitempty"`
	// Tenants are the results that RunTenants gathered.
	Tenants map[string]*Result `json:"tenants,omitempty"`
}

// NodeResult is what one node did, summed over the run's windows.
type NodeResult struct {
	Type   string `json:"type"`
	Status Status `json:"status"`
	// Rows are those that the node gave or, for a sink, those that it took.
	Rows    int64   `json:"rows"`
	Seconds float64 `json:"seconds"`
	// Message says why a branch stopped, or why a sink had nothing to do.
	Message string                   `json:"message,omitempty"`
	Sources map[string]*SourceResult `json:"sources,omitempty"`
	// Changes is set on a sink whose sources are not those of its last run.
	Changes *SourceChanges `json:"source_changes,omitempty"`
	// Details depend on the type: a load's inserted and updated rows, a gate's rules.
	Details *values.Dict `json:"details,omitempty"`
	// Tables are those of a mirror and, in a dry run, of any sink.
	Tables []TableResult `json:"tables,omitempty"`
	// InDoubt means that a sink failed while committing, so that its changes may be there or not.
	InDoubt bool `json:"in_doubt,omitempty"`
	// Items are those of a foreach that did not succeed.
	Items          []ItemResult `json:"items,omitempty"`
	ItemsSucceeded int          `json:"items_succeeded,omitempty"`
	// Nodes are those of the flow that a run_flow ran.
	Nodes map[string]*NodeResult `json:"nodes,omitempty"`
}

// ItemResult is what became of one item of a foreach.
type ItemResult struct {
	// Index counts from 0. Key derives from the item's value.
	Index  int                    `json:"index"`
	Key    string                 `json:"key"`
	Status Status                 `json:"status"`
	Error  string                 `json:"error,omitempty"`
	Nodes  map[string]*NodeResult `json:"nodes,omitempty"`
}

// SourceResult is what was read from one database.
type SourceResult struct {
	Status Status `json:"status"`
	Rows   int64  `json:"rows"`
	Error  string `json:"error,omitempty"`
	// Seconds is the time spent reading it.
	Seconds float64 `json:"seconds"`
	// Log is set for a store that keeps its change log for a mirror.
	Log *HeldLog `json:"held_log,omitempty"`
}

// HeldLog is how much of its change log a store holds back. High means over half of max_log.
type HeldLog struct {
	Bytes int64 `json:"bytes"`
	High  bool  `json:"high,omitempty"`
}

// Window is one half-open step, with its bounds as {StartDate} and {EndDate} give them.
type Window struct {
	Start  string `json:"start"`
	End    string `json:"end"`
	Status Status `json:"status,omitempty"`
}

// Lookback says how far behind the cursor new and changed rows arrived. Its
// amounts are written as incremental.lookback takes them.
type Lookback struct {
	// Needed is the least lookback that would have caught this run's rows.
	Needed string `json:"needed"`
	// Source is where the latest of them came from, if sources have their own cursors.
	Source string `json:"source,omitempty"`
	// InUse is how far back that source was read, where that can be told.
	InUse string `json:"in_use,omitempty"`
	// Recent is the greatest Needed of the last 100 runs.
	Recent string `json:"recent"`
}

// SourceChanges names the sources of a sink that have come or gone.
type SourceChanges struct {
	New  []string `json:"new,omitempty"`
	Left []string `json:"left,omitempty"`
	// Emptied had rows in the target, and lost all of them to an overwrite.
	Emptied []string `json:"emptied,omitempty"`
}
