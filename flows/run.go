package flows

import (
	"context"

	"github.com/starflow-etl/starflow/internal/runtime/job"
)

// Run runs a flow. Cancelling ctx rolls back whatever has not been committed.
//
// The result is never nil. The error is an [*Error], and is nil unless the
// result's status is [Failed] or [Cancelled]: look at the status to tell a [Partial] run.
func Run(ctx context.Context, flow *Flow, options Options) (*Result, error) {
	return job.Run(ctx, flow.loaded, options)
}

// RunTenants runs a flow for some tenants in turn, each with its own variables
// and secrets and all with one clock. One's failure does not stop the others.
//
// The result has an id of its own, and each tenant's result in Tenants. It is
// [Failed], with an error, if all of them failed, and [Partial] if
// some did. Options.Tenant is not used.
func RunTenants(ctx context.Context, flow *Flow, tenants []string, options Options) (*Result, error) {
	return job.RunTenants(ctx, flow.loaded, tenants, options)
}

// ErrNothingToRetry means that all of a run's work has been done.
var ErrNothingToRetry = job.ErrNothingToRetry

// Retry does what a run of the flow, and its retries so far, left undone: the
// sinks, sources, items, windows or tenants that failed. It has the run's clock,
// parameters, window and sources; Options.Params gives only the parameters that
// were secret, which the history does not keep.
//
// The result is nil if no run was started, as with [ErrNothingToRetry]. A retry
// that could write rows twice fails with an [*Error] that is Invalid.
func Retry(ctx context.Context, flow *Flow, id string, options Options) (*Result, error) {
	return job.Retry(ctx, flow.loaded, id, options)
}
