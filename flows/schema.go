package flows

import (
	"slices"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/describe"
	"github.com/starflow-etl/starflow/nodes"
)

// Schema returns the JSON Schema of a flow file, for editors. It covers the
// built-in node types and the given ones.
func Schema(types ...nodes.Type) []byte { return language(types).Schema() }

func language(types []nodes.Type) describe.Language {
	return describe.Language{
		Flow:   slices.Concat(nodes.FieldsOf(&flowfile.FileFields{}), nodes.FieldsOf(&settings{Timezone: "UTC"}), nodes.FieldsOf(&upkeep{})),
		Param:  nodes.FieldsOf(&flowfile.ParamFields{}),
		Common: slices.Concat(nodes.FieldsOf(&flowfile.Common{}), nodes.FieldsOf(new(defaultControl()))),
		Types:  slices.Concat(Types(), types),
	}
}
