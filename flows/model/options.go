package model

import (
	"context"
	"log/slog"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/host"
)

// Options are the settings of one run. The zero value runs a flow as it stands.
type Options struct {
	Tenant string
	// Params are ordinary Go values; see [values.Of].
	Params map[string]any
	// Environ is the environment, as from [os.Environ], which is the default.
	// Only its ENV_ names are seen.
	Environ []string
	// Now is the run's clock. The default is the time at which the run starts.
	Now time.Time

	// Start and End bound the window, in ISO 8601. With no offset they are in
	// the flow's time zone.
	Start, End string
	// Sources limits the run to the sources with these names.
	Sources []string
	// Redo is the result of a run that failed in whole or in part. The sinks, items
	// and sources that it committed are left out.
	Redo *Result
	// LastDataPoint, if not nil, takes the place of every cursor that the target holds.
	LastDataPoint any
	// Since reads an incremental flow's rows again from this value of the cursor,
	// and FullRefresh from incremental.initial.
	Since       string
	FullRefresh bool
	// DryRun reads as a run would, reports what each sink would change, and writes nothing.
	DryRun bool
	// AllowDeletes lifts max_delete_share.
	AllowDeletes bool
	// Forget has the flow's mirrors remove the rows of the store with this name, and nothing else be written.
	Forget string
	// Follow, if set, has the flow's mirrors go on, committing every few seconds, until it is closed.
	Follow <-chan struct{}
	// Repair has Reconcile mend the rows that are wrong.
	Repair bool
	// Wait is how long to wait for another run of the same flow and tenant to
	// end. Zero means 30 s; a negative value, not at all.
	Wait time.Duration

	// Inputs gives rows in place of the nodes with these ids, which do not run.
	// The caller releases them. A node of a flow that a run_flow runs is `call/node`.
	Inputs map[string]array.RecordReader
	// Outputs receives the rows of `node` or `node.output`. For a sink it
	// receives the rows that would be written, and the sink does not run.
	Outputs map[string]func(rows array.RecordReader) error
	// Until runs no sink, and only what this `node` or `node.output` needs.
	Until string
	// Preview ends the run once Until has given this many rows, and puts them in the result.
	Preview int

	// Logger takes warnings, notes and what scripts print. The default discards them.
	Logger *slog.Logger
	// Progress is called, one call at a time, as nodes and sources advance. It must not block.
	Progress func(Event)

	// MemoryLimit is the number of bytes above which SQL nodes spill to disk. Zero means 1 GiB.
	MemoryLimit int64
	// Allocator allocates every record. The default is Arrow's.
	Allocator memory.Allocator
	// Modules are further modules for scripts, and Worker is as in [host.Options].
	Modules []host.Module
	Worker  string

	// Trigger, if set, puts the run in the project's history, and has its
	// trouble reported to the project's webhook. A run with Until, DryRun or Forget is never kept.
	Trigger Trigger
	// Started is called once the run has its id and its record, and Ended with
	// its result. RunTenants calls them for itself and, in between, for each tenant.
	Started func(runID, tenant string)
	Ended   func(*Result)

	// Cluster, if set, does the run in place of this process.
	Cluster Cluster
}

// Event says how far a node is or, if Source is set, one of its sources.
type Event struct {
	Node, Source string
	Status       Status
	Rows         int64
	// Sources is, in an event of a source, how many the node reads.
	Sources int
	// Table is, in an event of a mirror's store, the one that is being read.
	Table string
}

// Cluster carries runs to other processes, as `starflow run --cluster` does.
type Cluster interface {
	// Run returns the worker's report of the run. It passes on the driver's reports as
	// they come. Cancelling ctx cancels the run, whose output is still returned if it has one.
	Run(ctx context.Context, order Order, report func([]byte)) ([]byte, error)
}

// Order is one run of a flow, packed for a worker.
type Order struct {
	RunID string
	// Lock is shared by the runs that must not overlap. Run waits for it as long as Wait.
	Lock string
	Wait time.Duration
	// Dir is the project's folder on the client.
	Dir     string
	Payload []byte
	// Note takes a line for the log.
	Note func(line string)
}
