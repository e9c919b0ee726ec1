package flows

import (
	"context"
	"errors"
	"slices"

	"github.com/starflow-etl/starflow/nodes"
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
		controlTypes(),
		[]nodes.Type{recordsType()},
	)
}

func recordsType() nodes.Type {
	return nodes.Type{
		Name: "records",
		Doc:  "Stands for rows that a Go program passes in `flows.Options.Inputs`, or that a test case gives.",
		New:  func() nodes.Node { return &givenRows{} },
	}
}

// givenRows runs only where no rows were given in its place.
type givenRows struct{}

func (*givenRows) Run(context.Context, nodes.Task) error {
	return errors.New("no rows were given for this node\npass them in flows.Options.Inputs, under its id")
}
