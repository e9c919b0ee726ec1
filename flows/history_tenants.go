package flows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
)

// RunTenants runs a flow for some tenants in turn, each with its own variables
// and secrets and all with one clock. One's failure does not stop the others.
//
// The result has an id of its own, and each tenant's result in Tenants. It is
// [Failed], with an error, if all of them failed or ctx ended, and [Partial] if
// some did. Options.Tenant is not used.
func RunTenants(ctx context.Context, flow *Flow, tenants []string, options Options) (*Result, error) {
	return runTenants(ctx, flow, tenants, options, func(options Options) (*Result, error) { return Run(ctx, flow, options) })
}

// runTenants takes a nil result to mean that a tenant's run never started.
func runTenants(ctx context.Context, flow *Flow, tenants []string, options Options, runOne func(Options) (*Result, error)) (*Result, error) {
	started := time.Now()
	options.Tenant = ""
	r := newRun(flow, options)
	result := r.tally.result
	clear(result.Nodes)
	result.Status, result.Tenants = Succeeded, map[string]*Result{}
	if r.record(); r.journal != nil {
		r.journal.row.Tenants = append([]string{}, tenants...)
	}
	r.learnSecrets(tenants)
	r.begin()

	options.Now, options.kin = r.options.Now, kin{parent: r, origin: cmp.Or(options.kin.origin, r.info.ID)}
	allEnded := func() {}
	if options.Cluster != nil {
		runOne, allEnded = atOnce(tenants, options, runOne)
	}
	var failed []string
	allInvalid := true
	for _, options.Tenant = range tenants {
		if ctx.Err() != nil {
			break
		}
		own, err := runOne(options)
		if own != nil {
			result.Tenants[options.Tenant] = own
		}
		if failure, ok := errors.AsType[*Error](err); ok {
			failed, allInvalid = append(failed, options.Tenant), allInvalid && failure.Invalid
		}
		if err != nil || own != nil && own.Status == Partial {
			result.Status = Partial
		}
	}
	allEnded()
	var err error
	switch {
	case len(tenants) == 0:
		err = invalid{errors.New("there are no tenants to run for\nlist them under `tenants` in starflow.yaml")}
	case ctx.Err() != nil:
		err = fmt.Errorf("the run was interrupted (%w)", context.Cause(ctx))
	case len(failed) == len(tenants):
		if err = errors.New("the run failed for every tenant: " + units.Names(failed)); allInvalid {
			err = invalid{err}
		}
	}
	if err = publish(err, r.masker); err != nil {
		result.Status, result.Error = Failed, err.Error()
	}
	result.Seconds = time.Since(started).Seconds()
	r.end(ctx)
	return result, err
}

// learnSecrets lets a run that covers tenants mask what any of them would.
func (r *run) learnSecrets(tenants []string) {
	_ = r.setVariables() // each tenant's run reports the same faults
	for _, tenant := range tenants {
		if view, err := r.flow.project.View(tenant, r.options.Environ); err == nil {
			for _, secret := range view.Env {
				r.masker.Add(secret)
			}
		}
	}
}

// adopt gives a run that covers tenants the secrets and the rows of one of theirs.
func (r *run) adopt(tenant *run) {
	for _, secret := range tenant.masker.Secrets() {
		r.masker.Add(secret)
	}
	if j := r.journal; j != nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.row.Rows += tenant.journal.row.Rows
	}
}
