package builtin

import (
	"context"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"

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
	// SourceColumn is the `source_column` of the sources that feed this sink, or "".
	SourceColumn() string
	// Coverage says which sources fed this sink. It is valid once its input has ended.
	Coverage() db.Coverage
	// Window is the current step, or nil.
	Window() *Window
	// Arrived reports the least cursor value among the new and changed rows of each group.
	Arrived(oldest map[string]any)
}

// SourceState is how far the reading of one source is.
type SourceState struct {
	Rows int64
	Done bool
	// Err is why the source failed, with Done.
	Err error
}

// Incremental describes the flow's cursor to a node.
type Incremental struct {
	// Column is the cursor's column, and By the one that tells cursors apart, or "".
	Column, By string
	// IsTarget means that this node holds the cursor.
	IsTarget bool
	// FiltersTable means that this node names a table and alone feeds the target,
	// so that it reads only the rows from the cursor on.
	FiltersTable bool
	// Appends means that the target would duplicate a row that is read twice.
	Appends bool
	// ReportNulls asks sources to look for rows that have no cursor value.
	ReportNulls bool
	// Variables are the names whose values derive from the cursor.
	Variables []string
}

// Window is a half-open range of time.
type Window struct{ Start, End time.Time }

// Source is a node that reads databases.
type Source interface {
	// Reading describes the node from its fields alone.
	Reading() Reading
	Planner
}

// Reading describes a source.
type Reading struct {
	SourceColumn string
	// Many means that the node may read several databases.
	Many bool
	// Continues means that the run goes on when one of them fails.
	Continues bool
	// WholeTable means that it names a table, and writes the query itself.
	WholeTable bool
}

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

// Writer is a sink that can say what it does to the rows that it is given, so
// that the runtime can refuse what would destroy some.
type Writer interface {
	// Effect describes the node from its fields alone.
	Effect() Effect
	// Destination says where it writes, without connecting. Sinks with one
	// transaction key commit together; one target is one table or path.
	Destination(task Task) (transaction, target string, err error)
}

// Effect describes a sink.
type Effect struct {
	// Appends means that a row written twice is there twice.
	Appends bool
	// Removes names the setting by which rows that the input lacks are removed,
	// such as "mode: overwrite". It is "" where none are.
	Removes string
	// Overwrites means that the removal is that of a plain overwrite.
	Overwrites bool
	// NeedsWindow means that it replaces the rows of the run's window.
	NeedsWindow bool
	// Keys are those by which it matches rows that are already there.
	Keys []string
	// TenantColumn scopes its keys, cursors and deletes.
	TenantColumn string
	// BySource means that it honours [Fleet.Coverage]. Any other sink that
	// Removes is refused when only some of the sources were read.
	BySource bool
	// DayColumn is the column of its window, or "".
	DayColumn string
}

// Target is a sink that can be read back, and so hold a flow's cursor.
type Target interface {
	Writer
	// Cursors fills in the query's Table, and the tenant's scope. A target that
	// does not exist yet has none.
	Cursors(ctx context.Context, task Task, query db.CursorQuery) ([]db.Cursor, error)
	// ReadBack passes the tenant's current rows to read. It does not call read
	// for a target that does not exist yet.
	ReadBack(ctx context.Context, task Task, read func(array.RecordReader) error) error
}
