// Package job starts runs: one, one for each tenant, or the retry of an earlier one.
// It attaches the history, the project's ledger and a cluster to each.
package job

import (
	"context"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/journal"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/remote"
	"github.com/starflow-etl/starflow/nodes"
)

// attempt is what one run is given beside its options.
type attempt struct {
	config exec.Config
	links  journal.Links
	// parent is the run that covers the tenants, or nil.
	parent *tenantsRun
}

// Run runs a flow. The result is never nil, and the error is a *model.Error.
func Run(ctx context.Context, flow *bind.Flow, options model.Options) (*model.Result, error) {
	return attempt{}.run(ctx, flow, options)
}

// Reconcile is a run that compares the sinks' tables with their sources.
func Reconcile(ctx context.Context, flow *bind.Flow, dayColumn string, options model.Options) (*model.Result, error) {
	if options.Trigger != "" {
		options.Trigger = model.FromReconcile
	}
	options.Cluster, options.DryRun, options.Forget = nil, false, ""
	return attempt{config: exec.Config{Reconciling: &exec.Reconciling{DayColumn: dayColumn}}}.run(ctx, flow, options)
}

func (a attempt) run(ctx context.Context, flow *bind.Flow, options model.Options) (*model.Result, error) {
	options = exec.WithDefaults(options)
	config := a.config
	config.RunID = ledger.NewRunID(options.Now)
	if options.Redo != nil {
		config.Job, config.Resumed = ledger.ParseJob(options.Redo.Job), true
	}
	if options.Redo != nil && options.Redo.Job == "" {
		config.Unproven = "the result that was given names no job"
	}
	if config.Job.Run == "" {
		config.Job = ledger.Job{Run: config.RunID, Started: time.Now()}
	}
	project := ledger.InProject(flow.Project.Dir, config.Job.String())
	defer project.Close()
	config.Receipts, config.Local = project, project
	writes := !options.DryRun && config.Reconciling == nil
	if !writes {
		config.Receipts, config.Local = ledger.ReadOnly{Store: project}, ledger.ReadOnly{Store: project}
	}
	r := exec.New(flow, options, config)
	j := journal.New(r, options, a.links)
	r.Ready = begin(r, options, j)

	var err error
	if options.Cluster != nil {
		err = remote.Entrust(ctx, r, options, project, j)
	} else {
		err = r.Conduct(ctx)
	}
	if writes && err == nil && r.Result().Status != model.Partial {
		if err := project.Finish(max(flow.Project.Keep, nodes.ReceiptsKept)); err != nil {
			r.Warn(err)
		}
	}
	end(ctx, r, options, j, a.parent)
	return r.Result(), err
}

// begin returns a function that puts the run in the history, and tells the caller its id.
func begin(r *exec.Run, options model.Options, j *journal.Journal) func() {
	return sync.OnceFunc(func() {
		j.Open()
		if options.Started != nil {
			options.Started(r.RunID, r.Tenant)
		}
	})
}

// end completes the run's record, and reports it.
func end(ctx context.Context, r *exec.Run, options model.Options, j *journal.Journal, parent *tenantsRun) {
	r.Ready()
	j.Close(context.WithoutCancel(ctx))
	if parent != nil {
		parent.adopt(r, j)
	}
	if options.Ended != nil {
		options.Ended(r.Result())
	}
}
