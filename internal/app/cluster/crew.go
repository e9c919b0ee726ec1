package cluster

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/starflow-etl/starflow/internal/runtime/spread"
)

// crew implements spread.Crew for one activity.
type crew struct {
	*Client
	header header
	key    *key

	mu      sync.Mutex
	latest  func() []byte
	batches map[string]bool
}

func (c *crew) Queue() string { return c.queue }

func (c *crew) Report(latest func() []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = latest
}

// keepBeating sends a heartbeat every second until ctx ends, and calls stop once the work is no longer wanted.
// The SDK's own heartbeats give the work up after one slow reply.
func (c *crew) keepBeating(ctx context.Context, token []byte, stop context.CancelCauseFunc) {
	for heard := time.Now(); pause(ctx, time.Second) == nil; {
		c.mu.Lock()
		beat, latest := heartbeat{Batches: slices.Collect(maps.Keys(c.batches))}, c.latest
		c.mu.Unlock()
		if latest != nil {
			beat.Report, _ = c.key.seal(latest()) // one too large is left out
		}
		brief, cancel := context.WithTimeout(ctx, deadAfter/2)
		err := c.temporal.RecordActivityHeartbeat(brief, token, beat)
		cancel()
		switch _, replaced := errors.AsType[*serviceerror.NotFound](err); {
		case err == nil:
			heard = time.Now()
		case temporal.IsCanceledError(err): // the heartbeats go on while it rolls back
			stop(errors.New("it was cancelled"))
		case replaced || time.Since(heard) > deadAfter:
			stop(spread.ErrAbandoned)
		}
	}
}

func (c *crew) track(batch string) (done func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.batches == nil {
		c.batches = map[string]bool{}
	}
	c.batches[batch] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.batches, batch)
	}
}

func (c *crew) Dispatch(ctx context.Context, batch spread.Batch, each func(spread.Outcome) error) error {
	input, err := c.inputOf(batch)
	if err != nil {
		return err
	}
	options := client.StartWorkflowOptions{
		ID: c.header.Queue + "/batch/" + batch.ID, TaskQueue: c.header.Queue,
		WorkflowIDReusePolicy: enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}
	if batch.Fresh {
		options.WorkflowIDReusePolicy, options.WorkflowIDConflictPolicy = enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE, enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
	}
	defer c.track(options.ID)()
	var run client.WorkflowRun
	if err := persist(ctx, func() (err error) {
		run, err = c.temporal.ExecuteWorkflow(context.WithoutCancel(ctx), options, batchWorkflowName, input)
		return err
	}); err != nil {
		return err
	}

	outer := ctx
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	seen := 0
	take := func(from int, page []outcome) {
		for _, ended := range page[min(seen-from, len(page)):] {
			if err := each(c.opened(outer, ended)); err != nil {
				fail(err)
			}
			seen++
		}
	}
	more := func(ctx context.Context) error {
		var page []outcome
		err := c.query(ctx, run.GetID(), run.GetRunID(), &page, outcomesQuery, seen)
		take(seen, page)
		return err
	}
	var first []outcome
	err = c.await(ctx, run, &first, func() {
		brief, cancel := context.WithTimeout(outer, 3*time.Second)
		defer cancel()
		_ = more(brief) // only progress is at stake
	})
	take(0, first)
	for err == nil && seen < len(batch.Units) {
		err = more(outer)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return explain(err)
}

func (c *crew) inputOf(batch spread.Batch) (input batchInput, err error) {
	input = batchInput{Header: c.header, Limit: batch.Limit}
	if input.Frame, err = c.key.seal(batch.Frame); err != nil {
		return input, err
	}
	size := len(input.Frame)
	for _, unit := range batch.Units {
		sealed, err := c.key.seal(unit.Input)
		if size += len(sealed); err != nil || size > maxSealed {
			return input, spread.ErrTooLarge
		}
		input.Queues, input.Inputs = append(input.Queues, unit.Queue), append(input.Inputs, sealed)
	}
	return input, nil
}

func (c *crew) opened(ctx context.Context, ended outcome) spread.Outcome {
	result := spread.Outcome{Index: ended.Index, Unstarted: ended.Unstarted}
	if ended.Error != "" {
		result.Err = errors.New(ended.Error)
		return result
	}
	result.Output, result.Err = c.unwrap(ctx, ended.unitOutput)
	if result.Err == nil {
		result.Output, result.Err = c.key.open(result.Output)
	}
	return result
}

func (c *Client) query(ctx context.Context, id, runID string, result any, name string, args ...any) error {
	return persist(ctx, func() error {
		reply, err := c.temporal.QueryWorkflow(ctx, id, runID, name, args...)
		if err != nil {
			return err
		}
		return reply.Get(result)
	})
}

// persist repeats a call for as long as the server cannot be reached, or throttles it.
func persist(ctx context.Context, call func() error) error {
	for {
		err := call()
		_, unavailable := errors.AsType[*serviceerror.Unavailable](err)
		_, late := errors.AsType[*serviceerror.DeadlineExceeded](err)
		_, unready := errors.AsType[*serviceerror.WorkflowNotReady](err)
		_, throttled := errors.AsType[*serviceerror.ResourceExhausted](err)
		if !unavailable && !throttled && !late && !unready && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if err := pause(ctx, time.Second); err != nil {
			return err
		}
	}
}

func (c *crew) markID(key string) string { return c.header.Queue + "/mark/" + key }

func (c *crew) Mark(ctx context.Context, key string, note []byte) error {
	sealed, err := c.key.seal(note)
	if err != nil {
		return err
	}
	options := client.StartWorkflowOptions{
		ID: c.markID(key), TaskQueue: c.header.Queue, Memo: map[string]any{"note": sealed},
		WorkflowIDReusePolicy: enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE, WorkflowExecutionErrorWhenAlreadyStarted: true,
	}
	return persist(ctx, func() error {
		_, err := c.temporal.ExecuteWorkflow(ctx, options, markWorkflowName)
		return err
	})
}

func (c *crew) Marked(ctx context.Context, key string) (note []byte, found bool, err error) {
	err = persist(ctx, func() error { return c.memo(ctx, c.markID(key), "", "note", &note) })
	if _, absent := errors.AsType[*serviceerror.NotFound](err); absent {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	note, err = c.key.open(note)
	return note, true, err
}
