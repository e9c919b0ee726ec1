// Package pandas is the module pandas, over Arrow arrays. docs/pandas.md lists where it departs from the original.
package pandas

import (
	"github.com/starflow-etl/starflow/internal/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
)

// Module is pandas.
func Module(m *py.Module) { frame.Declare(m) }
