package flows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/state"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Run runs a flow. Cancelling ctx rolls back whatever has not been committed.
//
// The result is never nil. The error is an [*Error], and is nil unless the
// result's status is [Failed]: look at the status to tell a [Partial] run.
func Run(ctx context.Context, flow *Flow, options Options) (*Result, error) {
	r := newRun(flow, options)
	r.record()
	defer r.end(ctx)
	if options.Cluster != nil {
		return r.entrust(ctx)
	}
	return r.conduct(ctx)
}

// conduct does the run in this process.
func (r *run) conduct(ctx context.Context) (*Result, error) {
	started := time.Now()
	err := r.do(ctx, func() error {
		r.begin()
		unlock, err := r.lock(ctx)
		if err != nil {
			return err
		}
		defer unlock()
		if err := r.narrow(); err != nil {
			return err
		}
		return r.passes(ctx)
	})
	r.tally.settle(r.wrote.Load(), err)
	r.tally.result.Seconds = time.Since(started).Seconds()
	return r.tally.result, err
}

func (r *run) passes(ctx context.Context) error {
	if r.steps != nil {
		return r.runWindows(ctx)
	}
	return r.newPass(nil).complete(ctx)
}

// run is one flow at work for one tenant. It makes a pass over the graph for
// each window step, or just one.
type run struct {
	flow    *Flow
	options Options
	info    nodes.Run
	masker  *secrets.Masker
	tally   *tally
	log     *slog.Logger
	state   state.Store
	shared  *resources[io.Closer]
	// journal is nil in a run that the history does not keep.
	journal *journal
	begun   bool
	// checking means that no node will run, so a parameter may be missing.
	checking bool
	// inspect, if set, runs in place of every sink, and no cursor is read.
	inspect work

	// What setUp finds:
	view     *project.View
	base     *vars.Table
	settings *settings
	steps    []window.Step
	graph    *graph
	survey   *survey

	// wrote means that some sink has committed, or begun to.
	wrote *atomic.Bool
	// earlier is what an earlier attempt did.
	earlier *prior
	// nested means that the nodes are a list within a node, and callers are the paths of the flows that ran this one.
	nested  bool
	callers []string
	// remote is nil but on a cluster's worker. place tells this run from the other items and calls of the one that it is part of.
	remote *remote
	place  string
}

func newRun(flow *Flow, options Options) *run {
	if options.Environ == nil {
		options.Environ = os.Environ()
	}
	if options.Now.IsZero() {
		options.Now = time.Now().Truncate(time.Microsecond)
	}
	if options.Progress == nil {
		options.Progress = func(Event) {}
	}
	if options.Allocator == nil {
		options.Allocator = memory.DefaultAllocator
	}
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	r := &run{flow: flow, options: options, masker: &secrets.Masker{}, state: state.In(flow.project.Dir), shared: &resources[io.Closer]{}, wrote: &atomic.Bool{}}
	if options.Redo != nil {
		r.earlier = &prior{nodes: options.Redo.Nodes}
	}
	r.info = nodes.Run{
		ID: history.NewID(options.Now), Tenant: options.Tenant, Now: options.Now,
		Memory: options.Allocator, MemoryLimit: cmp.Or(options.MemoryLimit, 1<<30), ProjectDir: flow.project.Dir,
	}
	result := &Result{RunID: r.info.ID, Flow: flow.Name(), Tenant: options.Tenant, Variables: &values.Dict{}}
	result.Nodes = resultsFor(flowfile.Flatten(flow.file.Nodes), r.earlier)
	r.tally = &tally{result: result, masker: r.masker, progress: options.Progress}
	r.log = r.logger(nil)
	return r
}

// do sets the run up, calls work, cleans up, and returns an error fit to leave the package.
func (r *run) do(ctx context.Context, work func() error) error {
	return r.guard(ctx, func() error {
		if err := r.setUp(); err != nil {
			return err
		}
		return work()
	})
}

// guard is do with no setting up.
func (r *run) guard(ctx context.Context, work func() error) error {
	err := diag.Guard(func() (err error) {
		if r.info.TempDir, err = os.MkdirTemp("", "starflow-"); err != nil {
			return fmt.Errorf("cannot make a temporary folder: %w\npoint TMPDIR at a writable one", err)
		}
		defer os.RemoveAll(r.info.TempDir)
		defer r.shared.each(func(resource io.Closer) { _ = resource.Close() })
		return work()
	})
	if err != nil && ctx.Err() != nil {
		undone := "nothing was written"
		if r.wrote.Load() {
			undone = "what had not been committed was rolled back"
		}
		err = fmt.Errorf("the run was interrupted, and %s (%w)", undone, context.Cause(ctx))
	}
	return publish(err, r.masker)
}

// setUp does all that needs no database, and returns every fault that it finds.
func (r *run) setUp() (err error) {
	if err := r.setSettings(); err != nil {
		return err
	}
	if r.graph, err = r.newGraph(); err != nil {
		return invalid{err}
	}
	if err := r.planWindows(); err != nil {
		return invalid{err}
	}
	r.survey = r.newSurvey(r.base)
	return r.survey.faults().orNil()
}

func (r *run) setSettings() error {
	if err := r.setVariables(); err != nil {
		return err
	}
	var faults invalid
	if r.settings, faults = decodeSettings(r.flow.file, r.settingLookup); len(faults) > 0 {
		return faults
	}
	r.info.Now = r.info.Now.In(r.settings.zone)
	return nil
}

// lock keeps two runs of one flow and tenant apart.
func (r *run) lock(ctx context.Context) (unlock func(), err error) {
	if !r.graph.writes() || r.options.kin.redo != nil || r.remote != nil && r.remote.inUnit {
		return func() {}, nil
	}
	return r.lockFlow(ctx)
}

func (r *run) lockFlow(ctx context.Context) (unlock func(), err error) {
	who := fmt.Sprintf("another run of flow %q", r.flow.Name())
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
func (r *run) stateFile(kind string, key ...string) state.File {
	return r.state.File(kind, append([]string{r.flow.within(), r.info.Tenant}, key...)...)
}

// isTarget reports whether a node of the run's graph holds the cursor.
func (r *run) isTarget(node *flowfile.Node) bool {
	return r.settings.target != nil && r.settings.target.ID == node.ID
}
