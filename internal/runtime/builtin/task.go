// Package builtin is what the runtime and the built-in nodes know of each other
// beyond the public contract of package nodes. It may change in any release.
package builtin

import (
	"context"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Task is the whole of the runtime's task.
type Task interface {
	nodes.Task
	Fusing
	Connecting
	Fleet
	Scripting
	// Store opens the folder or file at a local path or a URL, with the mounts
	// and the tenant's credentials. It lasts as long as the run.
	Store(ctx context.Context, path nodes.Path) (store.Store, error)
	// Lake is the location of the project's lake, for the run's tenant.
	Lake() (nodes.Path, error)
	// Claim fails if a table of the lake is another tenant's. Otherwise it returns
	// the changes to the table's ledger that make it this one's.
	Claim(ctx context.Context, address string, table nodes.Target) ([]nodes.LedgerChange, error)
	// Order is the node's place in the flow, from 0.
	Order() int
	// Alone reports whether nothing else joins the node's transaction.
	Alone() bool
	// Distribute takes the place of Join for a sink whose effect has Many.
	Distribute(ctx context.Context, work Distribution) error
	// Retry is the node's `retry`, and Timeout its `timeout` or 0.
	Retry() retry.Policy
	Timeout() time.Duration
	// Yield adds to what expressions see as the node's output.
	Yield(output *values.Dict)
	// Count adds to the rows shown for the node. Without it they are the rows
	// that it sent or, for a sink, those that it read.
	Count(rows int64)
	// Tables adds to the node's result what has become of some tables.
	Tables(tables ...model.TableResult)
	// AllowsDeletes reports whether the run may remove any share of a table.
	AllowsDeletes() bool
	// Following is nil, or else is closed when a mirror should stop.
	Following() <-chan struct{}
}

// Of returns the whole of a task.
func Of(task nodes.Task) Task { return task.(Task) }

// Fusing lets neighbouring nodes run as one query.
type Fusing interface {
	// HandOver offers a description of the node's rows in place of the rows. It
	// returns false at once unless the node's one reader is a [Fuser] that is
	// about to run. Otherwise that reader gets the plan from Handed, and may read
	// this node's inputs; HandOver returns true when the reader has ended.
	// A diag.NodeError lets the reader blame the node that a fault came from.
	HandOver(ctx context.Context, plan any) bool
	// Handed returns the plan behind an input, whose RecordReader is then nil.
	// It returns nil for an input that brings rows.
	Handed(input int) any
}

// Fuser is a node that accepts plans in place of rows.
type Fuser interface {
	AcceptsPlans()
}

// Connecting resolves connections, and registers their passwords as secrets.
type Connecting interface {
	// Connection resolves a `connection` field. The source is named after the database.
	Connection(field nodes.Connection, engine sqltext.Engine) (connstr.Source, error)
	// Connections resolves a `connection_variable` field.
	Connections(variable string, engine sqltext.Engine) ([]connstr.Source, error)
	Limits() project.Limits
}

// Speaker is a node whose SQL is in a dialect that its own fields give.
type Speaker interface {
	SQLDialect() sqltext.Dialect
}

// Scripting is what a node needs to run a script.
type Scripting interface {
	// ScriptOptions has the run's modules, worker, log and secrets.
	ScriptOptions() host.Options
	// Helpers are the files that the script imports, as they were when it was checked.
	Helpers() map[string]string
	// ScriptRequest has the inputs, the variables, the environment and the clock.
	ScriptRequest() host.Request
	// Configure runs a configurator's script and sets its variables. The runtime
	// owns the session, and evaluates it again for each source that has its own cursor.
	Configure(ctx context.Context, session *host.Session) error
	// ExplainScriptError adds what the run knows of a name that a script lacks.
	ExplainScriptError(err error) error
}

// Scripted is a node that runs a script.
type Scripted interface {
	Script(projectDir string) host.Script
}
