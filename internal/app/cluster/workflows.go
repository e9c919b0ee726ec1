package cluster

import (
	"cmp"
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// version changes when a client and a worker of two releases could misread each other.
const version = 3

// The names under which Temporal knows the work.
const (
	runWorkflowName    = "starflow.run"
	batchWorkflowName  = "starflow.batch"
	markWorkflowName   = "starflow.mark"
	parcelWorkflowName = "starflow.parcel"
	driveActivityName  = "starflow.drive"
	unitActivityName   = "starflow.unit"
	frameQuery         = "frame"
	outcomesQuery      = "outcomes"
)

const (
	// deadAfter is the silence by which a worker is taken for dead. It sends a heartbeat every second.
	deadAfter = 10 * time.Second
	// tiedPatience is how long a unit waits for a worker on the queue that its source is tied to.
	tiedPatience = time.Minute
	// maxAttempts keeps work that kills its worker from killing them all for ever.
	maxAttempts = 10
	// pageSize bounds the outputs in one reply.
	pageSize = 1 << 20
)

// unitQueue is apart from the drivers' queue, so that drivers, which wait for units, cannot take every slot.
func unitQueue(queue string) string { return queue + ".units" }

// header is the part of a payload that is not sealed.
type header struct {
	Version int
	// Dir is the client's project folder, and Queue the run's.
	Dir, Queue string
}

type runInput struct {
	Header header
	Order  []byte
}

type heartbeat struct {
	Report []byte
	// Batches are the ids of the workflows under way.
	Batches []string
}

type batchInput struct {
	Header header
	Frame  []byte
	// Queues and Inputs have an entry for each unit.
	Queues []string
	Inputs [][]byte
	Limit  int
}

// unitInput leaves the frame in the batch's workflow, which would otherwise hold it once for each unit.
type unitInput struct {
	Header header
	Input  []byte
}

// unitOutput holds a small output, or else the id of the parcel that does.
type unitOutput struct {
	Output []byte `json:",omitempty"`
	Parcel string `json:",omitempty"`
}

type outcome struct {
	unitOutput
	Index     int
	Error     string `json:",omitempty"`
	Unstarted bool   `json:",omitempty"`
}

func activityOptions(queue string) workflow.ActivityOptions {
	return workflow.ActivityOptions{
		TaskQueue: queue, StartToCloseTimeout: 365 * 24 * time.Hour, HeartbeatTimeout: deadAfter, WaitForCancellation: true,
		DisableEagerExecution: true,
		RetryPolicy:           &temporal.RetryPolicy{InitialInterval: time.Second, BackoffCoefficient: 1, MaximumAttempts: maxAttempts},
	}
}

func runWorkflow(ctx workflow.Context, input runInput) (output []byte, err error) {
	err = workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, activityOptions(input.Header.Queue)), driveActivityName, input).Get(ctx, &output)
	if err == nil && ctx.Err() != nil {
		return nil, temporal.NewCanceledError(output)
	}
	return output, err
}

// batchWorkflow returns the first page of its outcomes. It ends well even if it is cancelled.
func batchWorkflow(ctx workflow.Context, input batchInput) ([]outcome, error) {
	var outcomes []outcome
	page := func(from int) ([]outcome, error) {
		to, size := min(from, len(outcomes)), 0
		for ; to < len(outcomes) && (to == from || size+len(outcomes[to].Output) < pageSize); to++ {
			size += len(outcomes[to].Output)
		}
		return outcomes[min(from, to):to], nil
	}
	if err := errors.Join(
		workflow.SetQueryHandler(ctx, frameQuery, func() ([]byte, error) { return input.Frame, nil }),
		workflow.SetQueryHandler(ctx, outcomesQuery, page),
	); err != nil {
		return nil, err
	}
	selector, running := workflow.NewSelector(ctx), 0
	for i, sealed := range input.Inputs {
		// A unit that waits for its own queue must not hold up the others.
		queue := cmp.Or(input.Queues[i], input.Header.Queue)
		counts := input.Queues[i] == ""
		for counts && running == input.Limit {
			selector.Select(ctx)
		}
		if ctx.Err() != nil {
			outcomes = append(outcomes, outcome{Index: i, Error: "it was cancelled", Unstarted: true})
			continue
		}
		options := activityOptions(unitQueue(queue))
		if counts {
			running++
		} else {
			options.ScheduleToStartTimeout = tiedPatience
		}
		unit := workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), unitActivityName, unitInput{input.Header, sealed})
		selector.AddFuture(unit, func(unit workflow.Future) {
			if outcomes = append(outcomes, outcomeOf(ctx, i, unit)); counts {
				running--
			}
		})
	}
	for len(outcomes) < len(input.Inputs) {
		selector.Select(ctx)
	}
	return page(0)
}

func outcomeOf(ctx workflow.Context, index int, unit workflow.Future) outcome {
	result := outcome{Index: index}
	if err := unit.Get(ctx, &result.unitOutput); err != nil {
		result.Error = explain(err).Error()
	}
	return result
}

// markWorkflow does nothing: that it was started is the mark.
func markWorkflow(workflow.Context) error { return nil }
