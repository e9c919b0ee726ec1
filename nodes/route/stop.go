package route

import (
	"cmp"
	"context"

	"github.com/starflow-etl/starflow/nodes"
)

func stopType() nodes.Type {
	return nodes.Type{
		Name: "stop_if_empty", Inputs: oneInput(), New: func() nodes.Node { return &stopIfEmpty{Message: "there are no rows"} },
		Traits:  nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc:     "Passes its rows on. If there are none it ends its branch as a success, and nothing after it runs or is written.",
		Example: exampleOrders + "- {id: any, type: stop_if_empty, inputs: [orders], message: no orders today}\n",
	}
}

type stopIfEmpty struct {
	Message string `field:"message" doc:"What the run's result says when the branch stops."`
}

func (s *stopIfEmpty) Run(ctx context.Context, task nodes.Task) error {
	input := task.Inputs()[0]
	var out nodes.Output
	for input.Next() {
		if input.Record().NumRows() == 0 {
			continue
		}
		if out == nil {
			out = task.Output("", input.Schema())
		}
		if err := out.Send(ctx, input.Record()); err != nil {
			return err
		}
	}
	if out == nil {
		return cmp.Or(input.Err(), nodes.Stop(s.Message))
	}
	return input.Err()
}
