package cluster

import (
	"context"
	"crypto/rand"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"
)

// These bound what one unit adds to its batch's history. With spread.MaxUnits of
// them and the batch's input, that stays under 20 MB. Temporal ends a workflow at 50.
const (
	maxInline  = 32 << 10
	maxMessage = 4 << 10
)

// parcelWorkflow does nothing: its input is an output that is too large for its batch.
func parcelWorkflow(workflow.Context, []byte) error { return nil }

// wrap puts a large output in a parcel. It tries once even after ctx has ended, since the unit's work is done.
func (c *crew) wrap(ctx context.Context, sealed []byte) (unitOutput, error) {
	if len(sealed) <= maxInline {
		return unitOutput{Output: sealed}, nil
	}
	options := client.StartWorkflowOptions{ID: c.header.Queue + "/parcel/" + rand.Text(), TaskQueue: c.header.Queue}
	return unitOutput{Parcel: options.ID}, persist(ctx, func() error {
		_, err := c.temporal.ExecuteWorkflow(context.WithoutCancel(ctx), options, parcelWorkflowName, sealed)
		return err
	})
}

// unwrap undoes wrap.
func (c *crew) unwrap(ctx context.Context, output unitOutput) (sealed []byte, err error) {
	if output.Parcel == "" {
		return output.Output, nil
	}
	err = persist(ctx, func() error {
		history := c.temporal.GetWorkflowHistory(context.WithoutCancel(ctx), output.Parcel, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
		history.HasNext() // a history has a first event, and Next gives any error
		first, err := history.Next()
		if err != nil {
			return err
		}
		return converter.GetDefaultDataConverter().FromPayloads(first.GetWorkflowExecutionStartedEventAttributes().GetInput(), &sealed)
	})
	return sealed, err
}
