package flows

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/control"
	"github.com/starflow-etl/starflow/nodes/database"
	"github.com/starflow-etl/starflow/nodes/file"
	"github.com/starflow-etl/starflow/nodes/lake"
	"github.com/starflow-etl/starflow/nodes/route"
	"github.com/starflow-etl/starflow/nodes/script"
	"github.com/starflow-etl/starflow/nodes/transform"
	"github.com/starflow-etl/starflow/nodes/web"
)

// Types lists the built-in node types.
func Types() []nodes.Type {
	return slices.Concat(
		script.Types(),
		database.Types(),
		file.Types(),
		lake.Types(),
		web.Types(),
		transform.Types(),
		route.Types(),
		[]nodes.Type{database.Lookup()},
		control.Types(),
	)
}

// Schema returns the JSON Schema of a flow file, for editors. It covers the
// built-in node types and the given ones.
func Schema(types ...nodes.Type) []byte { return bind.Language(slices.Concat(Types(), types)).Schema() }
