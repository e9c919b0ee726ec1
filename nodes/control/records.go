package control

import (
	"context"
	"errors"

	"github.com/starflow-etl/starflow/nodes"
)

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
