package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/nodes"
)

// ErrStopping means that no run is started any more.
var ErrStopping = errors.New("the server is stopping")

var errCancelled = errors.New("it was cancelled")

// Runner starts the runs of one server, whoever asks for them.
type Runner struct {
	base    flows.Options
	types   []nodes.Type
	history *flows.History
	log     *slog.Logger

	mu       sync.Mutex
	stopping bool
	// active holds the runs that are going on, under their tenants' run ids too.
	active  map[string]*Run
	running sync.WaitGroup
	ctx     context.Context
	cancel  context.CancelCauseFunc
}

func newRunner(config Config, history *flows.History, log *slog.Logger) *Runner {
	r := &Runner{base: config.Options, types: config.Types, history: history, log: log, active: map[string]*Run{}}
	r.ctx, r.cancel = context.WithCancelCause(context.Background())
	return r
}

// Options returns the options that every run starts from.
func (r *Runner) Options() flows.Options { return r.base }

// Start starts a run, for each of some tenants if any are given, and returns once
// it has its id. It replaces the options' Logger and callbacks.
func (r *Runner) Start(flow *flows.Flow, options flows.Options, tenants ...string) (*Run, error) {
	options.Trigger = cmp.Or(options.Trigger, flows.FromStudio)
	return r.start(flow, options, func(ctx context.Context, options flows.Options) (*flows.Result, error) {
		if len(tenants) > 0 {
			return flows.RunTenants(ctx, flow, tenants, options)
		}
		return flows.Run(ctx, flow, options)
	})
}

// Reconcile is Start for [flows.Reconcile].
func (r *Runner) Reconcile(flow *flows.Flow, options flows.Options) (*Run, error) {
	options.Trigger = flows.FromReconcile
	return r.start(flow, options, func(ctx context.Context, options flows.Options) (result *flows.Result, err error) {
		logEnd := options.Ended
		options.Ended = func(ended *flows.Result) {
			result = ended
			logEnd(ended)
		}
		_, err = flows.Reconcile(ctx, flow, "", options)
		return result, err
	})
}

// Retry starts a retry of a run, as [flows.Retry] does. Params are those that were secret, as -p takes them.
func (r *Runner) Retry(id string, params map[string]string) (*Run, error) {
	record, err := r.history.Run(id)
	if err != nil {
		return nil, err
	}
	flow, err := flows.Load(filepath.Join(r.history.Dir(), record.Path), r.types...)
	if err != nil {
		return nil, err
	}
	options := r.base
	options.Params = map[string]any{}
	for name, text := range params {
		if options.Params[name], err = flow.ParseParam(name, text); err != nil {
			return nil, err
		}
	}
	return r.start(flow, options, func(ctx context.Context, options flows.Options) (*flows.Result, error) {
		return flows.Retry(ctx, flow, id, options)
	})
}

// Find returns the run with an id, or the one that covers it, if it is going on in this process.
func (r *Runner) Find(id string) *Run {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.active[id]
}

func (r *Runner) start(flow *flows.Flow, options flows.Options, work func(context.Context, flows.Options) (*flows.Result, error)) (*Run, error) {
	r.mu.Lock()
	if r.stopping {
		r.mu.Unlock()
		return nil, ErrStopping
	}
	r.running.Add(1)
	r.mu.Unlock()

	ctx, cancel := context.WithCancelCause(r.ctx)
	run, started := newRun(cancel), make(chan struct{})
	log := r.log.With("flow", flow.Name())
	var ids []string
	options.Logger, options.Progress = slog.New(runHandler{run: run, server: log}), run.progress
	options.Started = func(id, tenant string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		run.setTenant(tenant)
		if ids, r.active[id] = append(ids, id), run; run.ID == "" {
			run.ID = id
			close(started)
		}
		log.Info("run started", "run", id, "tenant", tenant)
	}
	options.Ended = func(result *flows.Result) { logEnd(log, result) }
	go func() {
		defer r.running.Done()
		defer cancel(nil)
		var result *flows.Result
		err := diag.Guard(func() (err error) {
			result, err = work(ctx, options)
			return err
		})
		r.mu.Lock()
		defer r.mu.Unlock()
		for _, id := range ids {
			delete(r.active, id)
		}
		run.finish(result, err)
	}()
	select {
	case <-started:
	case <-run.done:
	}
	if run.ID == "" {
		return nil, run.err
	}
	return run, nil
}

func logEnd(log *slog.Logger, result *flows.Result) {
	log = log.With("run", result.RunID, "tenant", result.Tenant, "seconds", float64(int64(result.Seconds*1000))/1000)
	switch result.Status {
	case flows.Failed:
		log.Error("run failed", "error", result.Error)
	case flows.Partial:
		log.Warn("run partly succeeded")
	default:
		log.Info("run " + string(result.Status))
	}
}

// count is the number of runs that are going on.
func (r *Runner) count() (runs int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, run := range r.active {
		if run.ID == id {
			runs++
		}
	}
	return runs
}

func (r *Runner) isStopping() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stopping
}

// stop refuses new runs and waits for the others. Once grace ends, it rolls them back.
func (r *Runner) stop(grace context.Context) {
	r.mu.Lock()
	r.stopping = true
	r.mu.Unlock()
	defer context.AfterFunc(grace, func() { r.cancel(ErrStopping) })()
	r.running.Wait()
}
