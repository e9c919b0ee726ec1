package builtin

import (
	"context"
	"fmt"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/nodes"
)

// Fleet is what sources and sinks learn of the run's sources, cursor and window.
type Fleet interface {
	// Selected reports whether this run reads a source of this node.
	Selected(source string) bool
	// ScopeOf gives the variables as one source sees them, with its own cursor.
	ScopeOf(source string) (nodes.Scope, error)
	// SourceProgress shows how far a source is.
	SourceProgress(source string, state SourceState)
	// Incremental is nil in a flow that has no cursor.
	Incremental() *Incremental
	// From says which rows of a source's table are read.
	From(source string) (db.Bound, error)
	// Follow begins one reading of a source, in place of any earlier one.
	Follow(source string) Follower

	// SourceColumn is the `source_column` of the sources that feed this sink, or "".
	SourceColumn() string
	// Coverage says which sources fed this sink. It is valid once its input has ended.
	Coverage() db.Coverage
	// Window is the current step, or nil.
	Window() *Window
	// Arrived reports the least cursor value among the new and changed rows of each group.
	Arrived(oldest map[string]any)
	// Wrote reports how many of the sink's rows were new or changed, and which sources
	// they came from. With nil for those, any may have given some.
	Wrote(rows int64, sources []string)
}

// Follower is shown all the rows of one source, as they were read. It notes how
// far they reach, and passes to send those that the sinks still need.
type Follower interface {
	Add(record arrow.Record, send func(arrow.Record) error) error
	// Finish is called once the source has been read to its end.
	Finish(send func(arrow.Record) error) error
}

// SourceError is a sink's refusal of a row. If its source may fail alone, the group runs again without it.
type SourceError struct {
	Source string
	Err    error
}

func (e *SourceError) Error() string { return fmt.Sprintf("source %q: %v", e.Source, e.Err) }

// Unwrap returns the cause.
func (e *SourceError) Unwrap() error { return e.Err }

// SourceState is how far the reading of one source is.
type SourceState struct {
	Rows int64
	// Table is the one that a mirror is reading.
	Table string
	Done  bool
	// Err is why the source failed, with Done.
	Err error
	// Log is what a mirror's store holds back, with Done.
	Log *model.HeldLog
}

// Incremental describes the flow's cursor to a node.
type Incremental struct {
	// Column is the cursor's column in the target, and SourceCursor in the sources.
	Column, SourceCursor string
	// By is the column that tells the target's cursors apart, or "".
	By string
	// IsTarget means that this node holds the cursor.
	IsTarget bool
	// FiltersTable means that this node names a table and alone feeds the target,
	// so that it reads only the rows from [Fleet.From] on.
	FiltersTable bool
	// Nulls says what a source does about its rows that have no cursor value: "load", "report" or "ignore".
	Nulls string
	// Variables are the names whose values derive from the cursor.
	Variables []string
	// Followed means that later runs will ask this sink for its cursors.
	Followed bool
	// FollowsOn means that each of its sources is read from where an earlier run left it.
	FollowsOn bool
}

// Window is a half-open range of time.
type Window struct{ Start, End time.Time }

// Planner is a node that can say which databases it will use.
type Planner interface {
	// Databases names them, without connecting.
	Databases(task Task) ([]connstr.Source, error)
	// Statement is the SQL that one of them will be sent, or "".
	Statement(task Task, database connstr.Source) (string, error)
}

// VariableUser is a node that names variables without braces.
type VariableUser interface {
	Variables() []string
}

// Witness is a transaction that keeps no ledger, but whose target shows afterwards whether it committed.
type Witness interface {
	// Evidence is called after Prepare, and is for [Verifier.Committed].
	Evidence() string
}

// Verifier is the sink of a [Witness].
type Verifier interface {
	// Committed fails where the target shows neither that it did nor that it did not.
	Committed(ctx context.Context, task Task, evidence string) (bool, error)
}
