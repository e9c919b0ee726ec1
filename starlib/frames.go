package starlib

import (
	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
)

// Frame makes the DataFrame that a script sees as input_N. The records outlive the run, and
// later runs share them, so it must not change them.
func Frame(t *py.Thread, schema *arrow.Schema, batches []arrow.Record) py.Value {
	return frame.FromRecords(t, schema, batches)
}

// Records converts the `output` of a script, raising TypeError if it is not a DataFrame.
func Records(t *py.Thread, output py.Value) (*arrow.Schema, []arrow.Record) {
	return frame.ToRecords(t, output)
}
