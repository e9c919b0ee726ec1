package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
)

// Work says what a worker takes on.
type Work struct {
	Performer spread.Performer
	// Dir, if set, is the project's folder on this machine.
	Dir string
	// Runs and Units are how many of each it does at once.
	Runs, Units int
	// Grace is how long they may go on once the worker is told to stop. Other workers then take them over.
	Grace time.Duration
	// Ready is called once it is taking work.
	Ready func()
}

// Serve takes work until ctx ends.
func (c *Client) Serve(ctx context.Context, work Work) error {
	err := persist(ctx, func() error {
		_, err := c.temporal.DescribeTaskQueue(ctx, c.queue, 0)
		return err
	})
	if err != nil {
		return explain(err)
	}
	h := &hands{Client: c, Work: work}
	fatal := make(chan error, 2)
	options := func(slots int) worker.Options {
		return worker.Options{
			MaxConcurrentActivityExecutionSize: slots, WorkerStopTimeout: work.Grace,
			StickyScheduleToStartTimeout: 2 * time.Second, DeadlockDetectionTimeout: deadAfter, OnFatalError: func(err error) { fatal <- err },
		}
	}
	runs := worker.New(c.temporal, c.queue, options(work.Runs))
	runs.RegisterWorkflowWithOptions(runWorkflow, workflow.RegisterOptions{Name: runWorkflowName})
	runs.RegisterWorkflowWithOptions(batchWorkflow, workflow.RegisterOptions{Name: batchWorkflowName})
	runs.RegisterWorkflowWithOptions(markWorkflow, workflow.RegisterOptions{Name: markWorkflowName})
	runs.RegisterWorkflowWithOptions(parcelWorkflow, workflow.RegisterOptions{Name: parcelWorkflowName})
	runs.RegisterActivityWithOptions(h.drive, activity.RegisterOptions{Name: driveActivityName})
	unitOptions := options(work.Units)
	unitOptions.DisableWorkflowWorker = true
	unitWorker := worker.New(c.temporal, unitQueue(c.queue), unitOptions)
	unitWorker.RegisterActivityWithOptions(h.perform, activity.RegisterOptions{Name: unitActivityName})

	defer h.busy.Wait() // until what was cut short has rolled back
	var stopping sync.WaitGroup
	defer stopping.Wait()
	for _, each := range []worker.Worker{runs, unitWorker} {
		if err := each.Start(); err != nil {
			return explain(err)
		}
		defer stopping.Go(each.Stop)
	}
	work.Ready()
	select {
	case <-ctx.Done():
		return nil
	case err := <-fatal:
		return explain(err)
	}
}

// hands are a worker's activities.
type hands struct {
	*Client
	Work
	busy   sync.WaitGroup
	frames frames
}

func (h *hands) drive(ctx context.Context, input runInput) (sealed []byte, err error) {
	err = h.act(ctx, input.Header, input.Order, func(ctx context.Context, order []byte, crew *crew) (err error) {
		sealed, err = crew.sealResult(h.Performer.Drive(ctx, order, crew))
		return err
	})
	return sealed, err
}

func (h *hands) perform(ctx context.Context, input unitInput) (result unitOutput, err error) {
	batch := activity.GetInfo(ctx).WorkflowExecution
	err = h.act(ctx, input.Header, input.Input, func(ctx context.Context, own []byte, crew *crew) error {
		frame, err := h.frames.get(batch.RunID, func() ([]byte, error) {
			var sealed []byte
			if err := h.query(ctx, batch.ID, batch.RunID, &sealed, frameQuery); err != nil {
				return nil, err
			}
			return crew.key.open(sealed)
		})
		if err != nil {
			return err
		}
		output, err := h.Performer.Perform(ctx, frame, own, crew)
		if err != nil {
			return final(err)
		}
		sealed, err := crew.sealResult(output)
		if err != nil {
			return err
		}
		result, err = crew.wrap(ctx, sealed)
		return err
	})
	return result, err
}

func (c *crew) sealResult(output []byte) ([]byte, error) {
	sealed, err := c.key.seal(output)
	if err != nil {
		return nil, final(fmt.Errorf("its result: %w", err))
	}
	return sealed, nil
}

// act opens an activity's input, and keeps its heartbeat going.
func (h *hands) act(ctx context.Context, from header, sealed []byte, do func(context.Context, []byte, *crew) error) error {
	h.busy.Add(1)
	defer h.busy.Done()
	if from.Version != version {
		return final(errors.New("the client and the worker are of releases that cannot work together\nupgrade them to one release"))
	}
	key, err := h.keys.find(cmp.Or(h.Dir, from.Dir))
	if err != nil {
		return final(errWrongKey)
	}
	input, err := key.open(sealed)
	if err != nil {
		return final(err)
	}
	crew := &crew{Client: h.Client, header: from, key: key}
	working, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	defer context.AfterFunc(ctx, func() { stop(spread.ErrAbandoned) })()
	alive, done := context.WithCancel(context.Background())
	defer done()
	go crew.keepBeating(alive, activity.GetInfo(ctx).TaskToken, stop)
	err = do(working, input, crew)
	if errors.Is(context.Cause(working), spread.ErrAbandoned) {
		return spread.ErrAbandoned
	}
	return err
}

// final marks an error that another attempt would meet again.
func final(err error) error {
	if err == nil {
		return nil
	}
	return temporal.NewNonRetryableApplicationError(units.Clip(err.Error(), maxMessage), "starflow", nil)
}

// frames keeps the frames of the latest batches, which many units share.
type frames struct {
	mu   sync.Mutex
	kept map[string][]byte
}

func (f *frames) get(batch string, fetch func() ([]byte, error)) ([]byte, error) {
	const most = 32
	f.mu.Lock()
	frame, ok := f.kept[batch]
	f.mu.Unlock()
	if ok {
		return frame, nil
	}
	frame, err := fetch()
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.kept == nil || len(f.kept) == most {
		f.kept = map[string][]byte{}
	}
	f.kept[batch] = frame
	return frame, nil
}
