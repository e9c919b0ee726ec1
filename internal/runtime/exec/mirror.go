package exec

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/nodes"
)

func (t *task) isMirror() bool {
	_, ok := t.draft.Impl.(builtin.Mirror)
	return ok
}

// AllowsDeletes is for builtin.Task.
func (t *task) AllowsDeletes() bool { return t.pass.options.AllowDeletes }

// Following is for builtin.Task.
func (t *task) Following() <-chan struct{} {
	if t.pass.options.DryRun || t.pass.Reconciling != nil {
		return nil
	}
	return t.pass.options.Follow
}

// runMirror runs a sink that commits as it goes. On a cluster each of its stores is a unit.
func (t *task) runMirror(ctx context.Context, mirror builtin.Mirror) error {
	p := t.pass
	if err := p.begin(ctx); err != nil {
		return err
	}
	p.wrote.Store(true)
	if p.Remote == nil || p.Remote.InUnit && len(t.fanOut().queues) == 0 {
		return t.draft.Impl.Run(ctx, t)
	}
	f, err := t.frame(t.draft.Uses)
	if err != nil {
		return err
	}
	frame := marshal(f)
	return mirror.Spread(ctx, t, func(ctx context.Context, store string) (json.RawMessage, error) {
		unit := spread.Unit{Queue: p.View.Queue(store), Input: marshal(unitInput{Store: store})}
		batch := spread.Batch{ID: ledger.Digest(p.place, t.node.ID, t.attempts), Frame: frame, Units: []spread.Unit{unit}, Limit: 1}
		var done storeAccount
		err := t.dispatch(ctx, batch, func(outcome spread.Outcome, output *unitOutput) error {
			if output != nil {
				done = *output.Store
			}
			return outcome.Err
		})
		if err == nil && done.Report == nil {
			err = errors.New(cmp.Or(done.Error, "it was cancelled"))
		}
		return done.Report, err
	})
}

// storeAccount is what became of one store of a mirror.
type storeAccount struct {
	Report json.RawMessage `json:",omitempty"`
	Error  string          `json:",omitempty"`
}

// performStore is a unit's work on a mirror. Done twice, it finds nothing left to write.
func (t *task) performStore(ctx context.Context, store string) (*storeAccount, error) {
	report, err := t.draft.Impl.(builtin.Mirror).RunStore(ctx, t, store)
	if err != nil { // a store that was cancelled has not failed
		return &storeAccount{Error: t.pass.Masker.MaskMessage(err.Error())}, context.Cause(ctx)
	}
	return &storeAccount{Report: report}, nil
}

// forgetting has each mirror of a run remove one store's rows. No other sink runs.
type forgetting struct {
	mu sync.Mutex
	// found means that some mirror had the store, and unknown is the answer of one that had not.
	found   bool
	unknown error
}

func (f *forgetting) take(ctx context.Context, public nodes.Task) error {
	t := public.(*task)
	mirror, ok := t.draft.Impl.(builtin.Mirror)
	if !ok {
		return plan.ErrSkipped
	}
	err := mirror.Forget(ctx, t, t.pass.options.Forget)
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, unknown := errors.AsType[builtin.UnknownStoreError](err); unknown {
		f.unknown = err
		return plan.ErrSkipped
	}
	f.found = true
	return err
}

func (f *forgetting) outcome() error {
	if f.found {
		return nil
	}
	return fault.Invalid{fmt.Errorf("--forget: %w", cmp.Or(f.unknown, errors.New("the flow has no mirror")))}
}
