package builtin

import (
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/nodes"
)

// Distribution is the work of a sink that writes to many databases. When its group
// commits, each of them is written as by a sink of its own, with its own receipt.
type Distribution struct {
	// Parallel is how many are written at once, and Continues means that one which fails does not stop the rest.
	Parallel  int
	Continues bool
	// Node returns the sink that writes to one of them.
	Node func(database connstr.Source) nodes.Node
	// Rows returns what that sink reads. It is nil for one that has no input.
	Rows func(database string) array.RecordReader
	// Release, if set, is called in the end, whatever has happened.
	Release func()
}
