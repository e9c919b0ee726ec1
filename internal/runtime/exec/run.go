// Package exec runs a plan. It binds each node to the variables of the moment, streams
// rows between the nodes of a group, and commits them with the ledger's entries.
package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/compare"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/state"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Config is what a run needs beside its flow and its options. The zero value is for one that writes nothing.
type Config struct {
	RunID string
	// Job is the run with its retries, and Resumed means that there may have been an earlier attempt.
	Job     ledger.Job
	Resumed bool
	// Unproven is as in resume.Attempt, and Superseded means that a run with a later clock has committed.
	Unproven   string
	Superseded bool
	// Receipts holds what the job has committed, and Local the entries of the sinks that keep no ledger.
	Receipts, Local ledger.Store
	// Locked means that the caller holds the flow's lock.
	Locked   bool
	Observer Observer
	// Ready is called once the run knows its secrets, and before it does anything.
	Ready   func()
	Remote  *Remote
	Targets *Targets
	// Reconciling, if set, takes the place of every sink.
	Reconciling *Reconciling
}

// Run is one flow at work for one tenant. It makes a pass over the graph for each
// window step, or just one. A list within a node, and a called flow, have a copy of it.
type Run struct {
	*bind.Env
	*whole
	options model.Options
	info    nodes.Run
	tally   *tally
	log     *slog.Logger

	// standIns, plan and steps are set by setUp.
	standIns plan.StandIns
	plan     *plan.Plan
	steps    []window.Step
	// look, if set, is shown each pass once it is prepared, and no sink runs.
	look func(p *pass, stoppedAt string) error
	// quiet means that the observer hears nothing of it.
	quiet bool

	nesting
}

// whole is what all the lists and called flows of a run share.
type whole struct {
	Config
	resources resources[io.Closer]
	// wrote means that some sink has committed, or begun to.
	wrote atomic.Bool
	// receipted holds the receipts that this process has written, sources the names that
	// --source can take, and shown the nodes within others whose SQL has been observed.
	receipted, sources, shown sync.Map
	dryRun                    compare.DryRun
	forgetting                forgetting
	// claiming is held while a sink claims the names of its sources.
	claiming sync.Mutex
}

// nesting is what a list of nodes inherits from the node around it.
type nesting struct {
	job   ledger.Job
	place ledger.Place
	// resumed means that it may have receipts, and again that those of earlier runs do not count.
	resumed, again bool
	// covered, if set, stands for each receipt that is missing.
	covered *ledger.Receipt
	// beforeCommit, if set, is called before anything within the node commits.
	beforeCommit func(context.Context) error
	// postponed are the sources that lack an earlier step of the window.
	postponed []string
	// callers are the paths of the flows that ran this one, and items the keys of this flow's enclosing items.
	callers, items []string
	inLoop         bool
}

// New returns a run that has not begun.
func New(flow *bind.Flow, options model.Options, config Config) *Run {
	options = WithDefaults(options)
	if config.RunID == "" {
		config.RunID = ledger.NewRunID(options.Now)
	}
	if config.Receipts == nil {
		config.Receipts = ledger.Nowhere{}
	}
	if config.Local == nil {
		config.Local = ledger.Nowhere{}
	}
	config.Targets = cmp.Or(config.Targets, &Targets{})
	r := &Run{options: options, whole: &whole{Config: config}}
	r.Env = &bind.Env{
		Flow: flow, RunID: config.RunID, Tenant: options.Tenant, Now: options.Now,
		Params: options.Params, Environ: options.Environ, Masker: &secrets.Masker{},
	}
	r.nesting = nesting{job: config.Job, place: ledger.PlaceOf(flow.Path(), options.Tenant), resumed: config.Resumed || config.Remote != nil}
	r.info = nodes.Run{
		ID: config.RunID, Tenant: options.Tenant, Now: options.Now,
		Memory: options.Allocator, MemoryLimit: options.MemoryLimit, ProjectDir: flow.Project.Dir,
	}
	result := &model.Result{RunID: config.RunID, Flow: flow.Name(), Tenant: options.Tenant, Variables: &values.Dict{}, DryRun: options.DryRun}
	result.Nodes = resultsFor(flowfile.Flatten(flow.File.Nodes))
	if config.Job.Run != "" {
		result.Job = config.Job.String()
	}
	r.tally = &tally{result: result, masker: r.Masker, progress: options.Progress}
	r.log = r.logger(nil)
	return r
}

// WithDefaults fills in what the options leave out.
func WithDefaults(options model.Options) model.Options {
	if options.Environ == nil {
		options.Environ = os.Environ()
	}
	if options.Now.IsZero() {
		options.Now = time.Now().Truncate(time.Microsecond)
	}
	if options.Progress == nil {
		options.Progress = func(model.Event) {}
	}
	if options.Allocator == nil {
		options.Allocator = memory.DefaultAllocator
	}
	options.MemoryLimit = cmp.Or(options.MemoryLimit, 1<<30)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	return options
}

// Result is complete once the run has ended.
func (r *Run) Result() *model.Result { return r.tally.result }

// Info is what the run's nodes know of it.
func (r *Run) Info() nodes.Run { return r.info }

// Logger masks secrets, and keeps warnings for the result.
func (r *Run) Logger() *slog.Logger { return r.log }

// Conduct does the run in this process. Its error is a *model.Error.
func (r *Run) Conduct(ctx context.Context) error {
	started := time.Now()
	err := r.Do(ctx, func() error {
		if r.Ready != nil {
			r.Ready()
		}
		if !r.Locked && (r.commits() || r.options.Repair || r.options.Forget != "") {
			unlock, err := r.Lock(ctx)
			if err != nil {
				return err
			}
			defer unlock()
		}
		return r.work(ctx)
	})
	r.tally.settle(r.wrote.Load(), err)
	judge(r.tally.result)
	if err != nil && ctx.Err() != nil {
		r.tally.result.Status = model.Cancelled
	}
	r.tally.result.Seconds = time.Since(started).Seconds()
	return err
}

func (r *Run) work(ctx context.Context) error {
	if r.Reconciling != nil {
		return r.reconcile(ctx)
	}
	if err := r.passes(ctx); err != nil {
		return err
	}
	if r.options.Forget != "" {
		return r.forgetting.outcome()
	}
	return cmp.Or(r.unknownSource(), r.finishDryRun(ctx))
}

// commits reports whether some sink is to do its own writing.
func (r *Run) commits() bool { return r.plan.Graph.Writes() && !r.options.DryRun }

func (r *Run) passes(ctx context.Context) error {
	if r.steps != nil {
		return r.runWindows(ctx)
	}
	return r.newPass(nil).complete(ctx)
}

// Do sets the run up, calls work, cleans up, and returns a *model.Error or nil.
func (r *Run) Do(ctx context.Context, work func() error) error {
	return r.guard(ctx, func() error {
		if err := r.setUp(); err != nil {
			return err
		}
		return r.hintAtTenant(work())
	})
}

// guard is Do with no setting up.
func (r *Run) guard(ctx context.Context, work func() error) error {
	err := diag.Guard(func() (err error) {
		r.info.TempDir, err = os.MkdirTemp("", "starflow-")
		if err != nil {
			return fmt.Errorf("cannot make a temporary folder: %w\npoint TMPDIR at a writable one", err)
		}
		defer os.RemoveAll(r.info.TempDir)
		defer r.resources.each(func(resource io.Closer) { _ = resource.Close() })
		return work()
	})
	if err != nil && ctx.Err() != nil {
		undone := "nothing was written"
		if r.wrote.Load() {
			undone = "what had not been committed was rolled back"
		}
		err = fmt.Errorf("the run was interrupted, and %s (%w)", undone, context.Cause(ctx))
	}
	return fault.Publish(err, r.Masker)
}

// setUp does all that needs no database, and returns every fault that it finds.
func (r *Run) setUp() error {
	if err := r.Resolve(); err != nil {
		return err
	}
	r.info.Now = r.Now
	if len(r.callers) == 0 {
		r.chooseStandIns()
	}
	if err := cmp.Or(r.planWindows(), r.checkRewind()); err != nil {
		return fault.Invalid{err}
	}
	var err error
	r.plan, err = plan.New(r.request(), r.Base)
	if err != nil {
		return err
	}
	if err := r.plan.Faults().OrNil(); err != nil {
		return err
	}
	return r.sharedTargets().OrNil()
}

func (r *Run) request() plan.Request {
	return plan.Request{
		Env: r.Env, List: r.Flow.File.Nodes, Windowed: r.windowed(), InSteps: r.inSteps(),
		Remote: r.options.Cluster != nil, Callers: r.callers, StandIns: r.standIns,
	}
}

// inner reports whether the run is of a list within a node, or of a flow that another runs.
func (r *Run) inner() bool { return r.plan.Nested || len(r.callers) > 0 }

// Lock keeps two runs of one flow and tenant apart.
func (r *Run) Lock(ctx context.Context) (unlock func(), err error) {
	who := fmt.Sprintf("another run of flow %q", r.Flow.Name())
	if r.info.Tenant != "" {
		who += fmt.Sprintf(" for tenant %q", r.info.Tenant)
	}
	unlock, err = r.stateFile("locks").Lock(ctx, cmp.Or(r.options.Wait, 30*time.Second), func() { r.log.Info("waiting for " + who + " to end") })
	if errors.Is(err, state.ErrLocked) {
		err = errors.New(who + " is still running, so this one did nothing\nrun again once it has ended, or allow a longer --wait")
	}
	return unlock, err
}

// stateFile is the file of one kind that belongs to this flow and tenant.
func (r *Run) stateFile(kind string, key ...string) state.File {
	return state.In(r.Flow.Project.Dir).File(kind, append([]string{r.Flow.Path(), r.info.Tenant}, key...)...)
}
