package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/journal"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/nodes"
)

// ErrNothingToRetry means that all of a run's work has been done.
var ErrNothingToRetry = errors.New("there is nothing to retry")

// Retry starts another attempt at the job of a run. The result is nil if none was started.
func Retry(ctx context.Context, flow *bind.Flow, id string, options model.Options) (*model.Result, error) {
	var first *history.Run
	err := history.Read(flow.Project.Dir, func(store *history.Store) error {
		runs, err := store.Runs(history.Filter{ID: cmp.Or(id, "-"), Path: flow.Path(), Depth: history.Results})
		if len(runs) > 0 {
			first = runs[0]
		}
		return err
	})
	if err == nil && first == nil {
		return nil, journal.NoRun(id)
	}
	if err == nil {
		err = restore(flow, first, &options)
	}
	if err != nil {
		return nil, fault.Publish(err, nil)
	}
	if len(first.Tenants) == 0 {
		return attempt{links: journal.Links{Origin: first.Origin}}.retry(ctx, flow, first, options)
	}
	owed := lists.Filter(first.Tenants, func(tenant string) bool {
		_, err := readPast(flow, first, tenant)
		return !errors.Is(err, ErrNothingToRetry)
	})
	if len(owed) == 0 {
		return nil, fault.Publish(fmt.Errorf("%w: every tenant of run %s has been loaded", ErrNothingToRetry, id), nil)
	}
	links := journal.Links{Origin: first.Origin, RetryOf: id, Tenants: owed}
	return runTenants(ctx, flow, options, links, func(a attempt, options model.Options) (*model.Result, error) {
		result, err := a.retry(ctx, flow, first, options)
		if errors.Is(err, ErrNothingToRetry) {
			return result, nil
		}
		if result == nil {
			a.parent.Warn(fmt.Errorf("tenant %q: %w", options.Tenant, err))
		}
		return result, err
	})
}

// restore puts into options what a run was asked to do.
func restore(flow *bind.Flow, run *history.Run, options *model.Options) error {
	if model.Status(run.Status) == model.Running {
		return stillRunning(run)
	}
	if model.Trigger(run.Trigger) == model.FromReconcile {
		return fault.Invalidf("run %s only compared the tables\nrun `starflow reconcile` again, with --repair to mend them", run.ID)
	}
	var asked journal.Request
	if err := stored.Unmarshal(run.Ledger, &asked); err != nil {
		return err
	}
	params := map[string]any{}
	if schedule := flow.Schedule; schedule != nil && run.Ledger == nil { // it never started
		params, run.Tenants = maps.Clone(schedule.Params), schedule.Tenants
	} else if schedule != nil && model.Trigger(run.Trigger) == model.FromSchedule {
		for _, name := range asked.Withheld {
			if value, ok := schedule.Params[name]; ok {
				params[name] = value
			}
		}
	}
	var faults fault.Invalid
	for name, kept := range asked.Params {
		var err error
		params[name], err = kept.Get()
		faults = append(faults, err)
	}
	for _, name := range slices.Sorted(maps.Keys(options.Params)) {
		params[name] = options.Params[name]
		if !slices.Contains(asked.Withheld, name) {
			faults = append(faults, fmt.Errorf("a retry has the parameters of its run, so %s cannot be set\nstart a new run to change it", name))
		}
	}
	for _, name := range asked.Withheld {
		if _, ok := params[name]; !ok {
			faults = append(faults, fmt.Errorf("parameter %s held a secret, so the history does not have it\npass -p %[1]s=VALUE", name))
		}
	}
	options.Trigger, options.Tenant, options.Now, options.Params = model.FromRetry, run.Tenant, run.Now, params
	options.Start, options.End, options.Sources = asked.Start, asked.End, asked.Sources
	options.Since, options.FullRefresh = asked.Since, asked.FullRefresh
	return faults.OrNil()
}

func stillRunning(run *history.Run) error {
	return fault.Invalid{fmt.Errorf("run %s is still running\nretry it once it has ended", run.ID)}
}

// retry holds the flow's lock from before it reads the history until its run
// has ended, so that no other run can do the same work in between.
func (a attempt) retry(ctx context.Context, flow *bind.Flow, first *history.Run, options model.Options) (*model.Result, error) {
	locker := exec.New(flow, options, exec.Config{})
	unlock, err := locker.Lock(ctx)
	if err != nil {
		return nil, fault.Publish(err, nil)
	}
	defer unlock()
	before, err := readPast(flow, first, options.Tenant)
	if err == nil {
		err = before.configure(ctx, flow, options, &a.config)
	}
	if err != nil {
		return nil, fault.Publish(err, nil)
	}
	a.links.RetryOf = before.last.ID
	return a.run(ctx, flow, options)
}

// past is what the history has of one tenant's attempts at a run.
type past struct {
	// first is the earliest of them, and last the latest. attempts has them all, newest first.
	first, last *history.Run
	attempts    []*history.Run
	// others are the flow's other runs that have been at work since the first began.
	others []*history.Run
}

func readPast(flow *bind.Flow, run *history.Run, tenant string) (*past, error) {
	p := &past{first: run, last: run}
	err := history.Read(flow.Project.Dir, func(store *history.Store) (err error) {
		filter := history.Filter{Path: run.Path, Tenant: &tenant, Origin: run.Origin, Depth: history.Results}
		p.attempts, err = store.Runs(filter)
		if err != nil {
			return err
		}
		if len(p.attempts) > 0 {
			p.first, p.last = p.attempts[len(p.attempts)-1], p.attempts[0]
		}
		filter.Origin, filter.Depth, filter.EndedAfter = "", history.Ledgers, p.first.Started
		p.others, err = store.Runs(filter)
		return err
	})
	if err != nil {
		return nil, err
	}
	p.others = slices.DeleteFunc(p.others, func(other *history.Run) bool {
		return other.Origin == run.Origin || model.Trigger(other.Trigger) == model.FromReconcile
	})
	switch model.Status(p.last.Status) {
	case model.Succeeded, model.Stopped:
		return nil, fmt.Errorf("%w: run %s %s", ErrNothingToRetry, p.last.ID, p.last.Status)
	case model.Running:
		return nil, stillRunning(p.last)
	}
	return p, nil
}

// configure has a run go on with the job.
func (p *past) configure(ctx context.Context, flow *bind.Flow, options model.Options, config *exec.Config) error {
	var last record
	if err := stored.Unmarshal(p.last.Ledger, &last); err != nil {
		return err
	}
	config.Locked, config.Resumed = true, true
	config.Job = ledger.Job{Run: p.first.ID, Started: p.first.Started}
	if last.Job != "" {
		config.Job = ledger.ParseJob(last.Job)
	}
	for _, other := range p.others {
		var theirs record
		if err := stored.Unmarshal(other.Ledger, &theirs); err != nil {
			return err
		}
		if len(theirs.Params)+len(last.Params) > 0 && !reflect.DeepEqual(theirs.Params, last.Params) {
			continue
		}
		committed := model.Status(other.Status) == model.Succeeded || model.Status(other.Status) == model.Partial
		config.Superseded = config.Superseded || committed && other.Now.After(options.Now)
		if theirs.Wrote && !theirs.apartFrom(last) {
			config.Unproven = fmt.Sprintf("run %s has committed since, under a release that kept no ledger", other.ID)
		}
	}
	switch {
	case last.Unheard && options.Cluster == nil:
		config.Unproven = fmt.Sprintf("only the cluster knows what run %s committed, so it must be retried with --cluster", p.last.ID)
	case len(p.others) > 0 && time.Since(config.Job.Started) > nodes.ReceiptsKept:
		config.Unproven = "the run is older than the ledger's receipts, which are kept for " + units.Duration(nodes.ReceiptsKept)
	}
	if last.Job != "" {
		return nil
	}
	return p.migrate(ctx, flow, options.Tenant, last, config)
}
