package flows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/history"
)

// ErrNothingToRetry means that all of a run's work has been done.
var ErrNothingToRetry = errors.New("there is nothing to retry")

// Retry does what a run of the flow, and its retries so far, left undone: the
// sinks, sources, items, windows or tenants that failed. It has the run's clock,
// parameters, window and sources; Options.Params gives only the parameters that
// were secret, which the history does not keep.
//
// The result is nil if no run was started: the error is then
// [ErrNothingToRetry], or says how a retry could write rows twice.
func Retry(ctx context.Context, flow *Flow, id string, options Options) (*Result, error) {
	var first *history.Run
	err := history.Read(flow.project.Dir, func(store *history.Store) error {
		runs, err := store.Runs(history.Filter{ID: cmp.Or(id, "-"), Path: flow.within(), Depth: history.Results})
		if len(runs) > 0 {
			first = runs[0]
		}
		return err
	})
	if err == nil && first == nil {
		return nil, noRun(id)
	} else if err == nil {
		err = restore(flow, first, &options)
	}
	if err != nil {
		return nil, publish(err, &secrets.Masker{})
	}
	if len(first.Tenants) == 0 {
		return retryOne(ctx, flow, first, options)
	}
	var owed []string
	for _, options.Tenant = range first.Tenants {
		if _, err := newRun(flow, options).planRetry(first); !errors.Is(err, ErrNothingToRetry) {
			owed = append(owed, options.Tenant)
		}
	}
	if len(owed) == 0 {
		return nil, publish(fmt.Errorf("%w: every tenant of run %s has been loaded", ErrNothingToRetry, id), &secrets.Masker{})
	}
	options.kin.retryOf = id
	return runTenants(ctx, flow, owed, options, func(options Options) (*Result, error) {
		result, err := retryOne(ctx, flow, first, options)
		if errors.Is(err, ErrNothingToRetry) {
			return result, nil
		} else if result == nil {
			parent := options.kin.parent
			parent.warn(fmt.Errorf("tenant %q: %w", options.Tenant, err))
		}
		return result, err
	})
}

// restore puts into options what a run was asked to do.
func restore(flow *Flow, run *history.Run, options *Options) error {
	if Status(run.Status) == Running {
		return stillRunning(run)
	}
	var asked ledger
	if err := unmarshal(run.Ledger, &asked); err != nil {
		return err
	}
	params := map[string]any{}
	if schedule := flow.schedule; schedule != nil && run.Ledger == nil { // it never started
		params, run.Tenants = maps.Clone(schedule.Params), schedule.Tenants
	} else if schedule != nil && Trigger(run.Trigger) == FromSchedule {
		for _, name := range asked.Withheld {
			if value, ok := schedule.Params[name]; ok {
				params[name] = value
			}
		}
	}
	var faults invalid
	for name, kept := range asked.Params {
		var err error
		params[name], err = kept.Get()
		faults = append(faults, err)
	}
	for _, name := range slices.Sorted(maps.Keys(options.Params)) {
		if params[name] = options.Params[name]; !slices.Contains(asked.Withheld, name) {
			faults = append(faults, fmt.Errorf("a retry has the parameters of its run, so %s cannot be set\nstart a new run to change it", name))
		}
	}
	for _, name := range asked.Withheld {
		if _, ok := params[name]; !ok {
			faults = append(faults, fmt.Errorf("parameter %s held a secret, so the history does not have it\npass -p %[1]s=VALUE", name))
		}
	}
	options.Trigger, options.Tenant, options.Now, options.Params = FromRetry, run.Tenant, run.Now, params
	options.Start, options.End, options.Sources, options.kin = asked.Start, asked.End, asked.Sources, kin{origin: run.Origin}
	return faults.orNil()
}

func stillRunning(run *history.Run) error {
	return invalid{fmt.Errorf("run %s is still running\nretry it once it has ended", run.ID)}
}

// retryOne holds the flow's lock from before it reads the history until its
// run has ended, so that no other run can do the same work in between.
func retryOne(ctx context.Context, flow *Flow, first *history.Run, options Options) (*Result, error) {
	probe := newRun(flow, options)
	unlock, err := probe.lockFlow(ctx)
	if err == nil {
		defer unlock()
		options.kin.redo, err = probe.planRetry(first)
	}
	if err != nil {
		return nil, publish(err, probe.masker)
	}
	options.kin.retryOf, options.Redo = options.kin.redo.last.ID, options.kin.redo.within
	return Run(ctx, flow, options)
}

// planRetry finds what is left to do for the run's tenant. The run only looks at the flow.
func (r *run) planRetry(first *history.Run) (plan *redo, err error) {
	var attempts, others []*history.Run
	if err := history.Read(r.flow.project.Dir, func(store *history.Store) (err error) {
		attempts, others, err = r.relatives(store, first)
		return err
	}); err != nil {
		return nil, err
	}
	plan = &redo{last: first, scheduled: Trigger(first.Trigger) == FromSchedule}
	if len(attempts) > 0 {
		plan.last = attempts[0]
	}
	switch Status(plan.last.Status) {
	case Succeeded, Stopped:
		return nil, fmt.Errorf("%w: run %s %s", ErrNothingToRetry, plan.last.ID, plan.last.Status)
	case Running:
		return nil, stillRunning(plan.last)
	}
	return plan, diag.Guard(func() error {
		if err := cmp.Or(unmarshal(plan.last.Ledger, &plan.before), r.setUp()); err != nil {
			return err
		}
		if err := plan.recall(r, attempts); err != nil {
			return err
		}
		// A later run that did the work settles any doubt about this one.
		unsafe := plan.choose(r)
		return cmp.Or(plan.compare(r, others), unsafe)
	})
}

// relatives returns a tenant's attempts at a run, newest first, and the other
// runs of the flow that have been at work since it started.
func (r *run) relatives(store *history.Store, first *history.Run) (attempts, others []*history.Run, err error) {
	filter := history.Filter{Path: first.Path, Tenant: &r.options.Tenant, Origin: first.Origin, Depth: history.Whole}
	if attempts, err = store.Runs(filter); err != nil {
		return nil, nil, err
	}
	if len(attempts) > 0 && attempts[len(attempts)-1].Seq < first.Seq {
		first = attempts[len(attempts)-1]
	}
	filter.Origin, filter.Depth, filter.EndedAfter = "", history.Ledgers, first.Started
	if others, err = store.Runs(filter); err != nil {
		return nil, nil, err
	}
	return attempts, slices.DeleteFunc(others, func(run *history.Run) bool { return run.Origin == first.Origin }), nil
}
