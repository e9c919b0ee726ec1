package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/journal"
)

// tenantsRun is the run that covers those of several tenants.
type tenantsRun struct {
	*exec.Run
	journal *journal.Journal
}

// runner does one tenant's run. A nil result means that it never started.
type runner func(attempt, model.Options) (*model.Result, error)

// RunTenants runs a flow for some tenants in turn, all with one clock.
func RunTenants(ctx context.Context, flow *bind.Flow, tenants []string, options model.Options) (*model.Result, error) {
	return runTenants(ctx, flow, options, journal.Links{Tenants: tenants}, func(a attempt, options model.Options) (*model.Result, error) {
		return a.run(ctx, flow, options)
	})
}

func runTenants(ctx context.Context, flow *bind.Flow, options model.Options, links journal.Links, runOne runner) (*model.Result, error) {
	started := time.Now()
	options = exec.WithDefaults(options)
	options.Tenant, links.Tenants = "", append([]string{}, links.Tenants...)
	parent := &tenantsRun{Run: exec.New(flow, options, exec.Config{})}
	parent.journal = journal.New(parent.Run, options, links)
	result := parent.Result()
	clear(result.Nodes)
	result.Status, result.Tenants = model.Succeeded, map[string]*model.Result{}
	parent.learnSecrets(links.Tenants)
	parent.Ready = begin(parent.Run, options, parent.journal)
	parent.Ready()

	each := attempt{
		config: exec.Config{Targets: parent.Targets}, parent: parent,
		links: journal.Links{Parent: parent.RunID, Origin: cmp.Or(links.Origin, parent.RunID)},
	}
	var err error
	if options.Cluster == nil {
		err = exec.CheckTenants(ctx, flow, links.Tenants, options, parent.Targets)
	}
	if err == nil {
		err = each.runAll(ctx, links.Tenants, options, runOne)
	}
	err = fault.Publish(err, parent.Masker)
	if err != nil {
		result.Status, result.Error = model.Failed, err.Error()
	}
	if err != nil && ctx.Err() != nil {
		result.Status = model.Cancelled
	}
	result.Seconds = time.Since(started).Seconds()
	end(ctx, parent.Run, options, parent.journal, nil)
	return result, err
}

// runAll fails if every tenant's run does.
func (a attempt) runAll(ctx context.Context, tenants []string, options model.Options, runOne runner) error {
	if len(tenants) == 0 {
		return fault.Invalidf("there are no tenants to run for\nlist them under `tenants` in starflow.yaml")
	}
	if options.Cluster != nil {
		var allEnded func()
		runOne, allEnded = a.atOnce(tenants, options, runOne)
		defer allEnded()
	}
	result := a.parent.Result()
	var failed []string
	allInvalid := true
	for _, tenant := range tenants {
		if ctx.Err() != nil {
			break
		}
		options.Tenant = tenant
		own, err := runOne(a, options)
		if own != nil {
			result.Tenants[tenant] = own
		}
		if failure, ok := errors.AsType[*model.Error](err); ok {
			failed, allInvalid = append(failed, tenant), allInvalid && failure.Invalid
		}
		if err != nil || own != nil && own.Status == model.Partial {
			result.Status = model.Partial
		}
	}
	everyTenant := errors.New("the run failed for every tenant: " + units.Names(failed))
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("the run was interrupted (%w)", context.Cause(ctx))
	case len(failed) < len(tenants):
		return nil
	case allInvalid:
		return fault.Invalid{everyTenant}
	}
	return everyTenant
}

// atOnce starts the run of every tenant, so that all are on the cluster whatever
// becomes of this process. The runner that it returns waits for one of them.
func (a attempt) atOnce(tenants []string, options model.Options, runOne runner) (await runner, all func()) {
	var callbacks sync.Mutex
	started, ended := options.Started, options.Ended
	options.Progress, options.Ended = nil, nil
	options.Started = func(id, tenant string) {
		callbacks.Lock()
		defer callbacks.Unlock()
		if started != nil {
			started(id, tenant)
		}
	}
	var running sync.WaitGroup
	results := map[string]func() (*model.Result, error){}
	for _, tenant := range tenants {
		own := options
		own.Tenant = tenant
		result := sync.OnceValues(func() (*model.Result, error) { return runOne(a, own) })
		results[tenant] = result
		running.Go(func() { _, _ = result() })
	}
	return func(_ attempt, options model.Options) (*model.Result, error) {
		result, err := results[options.Tenant]()
		callbacks.Lock()
		defer callbacks.Unlock()
		if ended != nil && result != nil {
			ended(result)
		}
		return result, err
	}, running.Wait
}

// learnSecrets lets the run mask what any of its tenants' would.
func (p *tenantsRun) learnSecrets(tenants []string) {
	_ = p.SetVariables() // each tenant's run reports the same faults
	for _, tenant := range tenants {
		if view, err := p.Flow.Project.View(tenant, p.Environ); err == nil {
			for _, secret := range view.Env {
				p.Masker.Add(secret)
			}
		}
	}
}

// adopt takes the secrets and the rows of a tenant's run.
func (p *tenantsRun) adopt(tenant *exec.Run, own *journal.Journal) {
	for _, secret := range tenant.Masker.Secrets() {
		p.Masker.Add(secret)
	}
	if p.journal != nil {
		p.journal.Observe(exec.Event{Rows: own.Rows()})
	}
}
