package nodes

import (
	"context"
	"io"
	"log/slog"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// Task is one node's view of a run. Its methods are safe for concurrent use.
// Only the runtime implements it, and it may gain methods.
type Task interface {
	Scope
	// ID is the node's id.
	ID() string
	Run() Run
	// Inputs follow the order of the node's `inputs`. The runtime releases them.
	Inputs() []Input
	// Output opens one of the node's outputs. A node that gives rows opens each
	// of them once, as early as it can, even if no row follows.
	Output(name string, schema *arrow.Schema) Output
	// IsRead reports whether anything reads an output.
	IsRead(output string) bool
	// Logger masks secrets. Its warnings also go into the run's result.
	Logger() *slog.Logger
	// Detail adds a value (see package values) to the node's part of the result.
	Detail(name string, value any)
	// Join returns the transaction that this sink's group has for a key, which
	// the first sink to ask begins. The runtime commits or aborts it.
	Join(key any, begin func() (Transaction, error)) (Transaction, error)
	// Shared returns the run's one resource for a key, which the first node to
	// ask opens. The runtime closes it when the run ends.
	Shared(key any, open func() (io.Closer, error)) (io.Closer, error)
	// Resolve gives the text of a connection field: the project's connection of that
	// name, or else the field itself, with its variables placed and its password masked.
	Resolve(connection Connection) (string, error)
	// SetVariable is for a [Configurator].
	SetVariable(name string, value any) error
}

// Scope gives the variables that a node can see.
type Scope interface {
	// Variable returns a value (see package values). Its error suggests the nearest name.
	Variable(name string) (any, error)
	// SQL places the variables in a query, escaped for a dialect.
	SQL(query SQL, dialect Dialect) (string, error)
}

// Dialect is how a database reads SQL.
type Dialect struct {
	// Engine is "postgres", "mysql", "sqlserver", "sqlite" or "duckdb".
	Engine string
	// NoBackslashEscapes and ANSIQuotes are the MySQL modes of those names.
	NoBackslashEscapes, ANSIQuotes bool
}

// Run holds what is the same for every node of a run.
type Run struct {
	ID, Tenant string
	// Now is the run's one clock reading, in the flow's time zone.
	Now time.Time
	// Memory allocates every record.
	Memory memory.Allocator
	// MemoryLimit is the number of bytes above which work should spill to TempDir.
	MemoryLimit int64
	// TempDir is private to the run, and removed with it.
	TempDir string
	// ProjectDir holds starflow.yaml or, where there is none, the flow.
	ProjectDir string
}

// Input is the rows of one edge. A record is valid until the next call of Next
// unless it is retained, and Err must be checked once Next returns false.
type Input struct {
	// Name is as in the flow: `node` or `node.output`.
	Name string
	array.RecordReader
}

// Output takes a node's rows.
type Output interface {
	// Send retains the record for as long as it needs it. It waits while the
	// readers are behind, and is safe for concurrent use.
	Send(ctx context.Context, record arrow.Record) error
}

// Forward sends all the rows of a stream to one of a task's outputs.
func Forward(ctx context.Context, task Task, output string, rows array.RecordReader) error {
	out := task.Output(output, rows.Schema())
	for rows.Next() {
		if err := out.Send(ctx, rows.Record()); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Transaction is a write that does not show yet.
type Transaction interface {
	// Prepare does all that can fail. Every transaction of a group is prepared
	// before the first one commits.
	Prepare(ctx context.Context) error
	Commit(ctx context.Context) error
	// Abort undoes what was not committed, and frees what is held. It is always
	// called in the end, also after Commit.
	Abort()
}
