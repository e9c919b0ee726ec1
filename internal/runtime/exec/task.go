package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// errStopped ends a node that comes after a branch which has stopped.
var errStopped = errors.New("the branch has stopped")

// task is one node in one pass. It implements builtin.Steering.
type task struct {
	pass *pass
	node *flowfile.Node
	// draft is the plan's until the node is bound, and stays so if it is skipped.
	draft *bind.Draft
	// vars are the pass's, unless the sinks that it feeds stand at another cursor.
	vars           *vars.Table
	bound, skipped bool
	// spared means that earlier runs have left it nothing to do.
	spared  bool
	in, out []*link
	inputs  []nodes.Input
	filters []*filtered

	// group is set when the node's turn has come. status is valid once done is closed.
	group    *group
	done     chan struct{}
	status   model.Status
	started  time.Time
	attempts int
	// fault is why it failed, or why the rows that it needed did not come.
	fault error
	// forgone means that it will not run, and partial that some sources within it failed.
	forgone, partial bool
	rows             atomic.Int64
	// counts means that the node counts its own rows.
	counts atomic.Bool

	reader
	sink

	mu          sync.Mutex
	connections map[string][]connstr.Source
	// output is for expressions, and entries are what a control node has put among the variables.
	output  values.Dict
	entries map[string]vars.Entry
	// For a configurator: what it set, what that derives from, and its script.
	sets    values.Dict
	lineage vars.Lineage
	session *host.Session
	quiet   atomic.Bool
}

func (p *pass) newTask(d *bind.Draft) *task {
	t := &task{pass: p, node: d.Node, draft: d, vars: p.vars, done: make(chan struct{})}
	t.sources = map[string]builtin.SourceState{}
	return t
}

// standIn is what runs in place of a sink, or nil.
func (t *task) standIn() plan.Work { return t.pass.plan.Graph.Instead[t.node] }

// writes reports whether the node is a sink that is to do its own writing.
func (t *task) writes() bool { return t.draft.Writes() && !t.skipped && t.standIn() == nil }

// execute runs the node, and tells its readers and its group how it ended.
func (t *task) execute(ctx context.Context) {
	defer close(t.done)
	if t.spared {
		t.showSpared()
		t.closeLinks(nil)
		return
	}
	t.started = time.Now()
	err := diag.Guard(func() error { return t.work(ctx) })
	stop, stopping := errors.AsType[*nodes.Stopped](err)
	switch {
	case ctx.Err() != nil:
		t.status, err = model.Cancelled, context.Cause(ctx)
	case err == nil && t.skipped, errors.Is(err, plan.ErrSkipped):
		t.status = model.Skipped
	case stopping:
		t.Logger().Info(stop.Message)
		t.pass.tally.node(t.node.ID, func(node *model.NodeResult) { node.Message = t.pass.Masker.MaskMessage(stop.Message) })
		t.status, err = model.Stopped, errStopped
	case errors.Is(err, errStopped):
		t.status = model.Stopped
	case err != nil:
		t.status = model.Cancelled // the group marks the one that is to blame
		t.group.fail(t.blame(err))
	case t.node.Type.Role == nodes.Sink:
		t.status = model.Running // until its group commits
	default:
		t.status = model.Succeeded
	}
	t.closeLinks(err)
	t.releaseTrackers()
	if fault.Blamed(context.Cause(ctx)) == t.node.ID {
		t.pass.tally.node(t.node.ID, func(node *model.NodeResult) { node.Seconds += time.Since(t.started).Seconds() })
	} else if t.status != model.Running {
		t.pass.tally.end(t.node.ID, t.status, time.Since(t.started))
	}
}

func (t *task) work(ctx context.Context) error {
	if err := t.awaitTurn(ctx); err != nil {
		return err
	}
	if t.skipped {
		return t.passOn(ctx)
	}
	if t.Timeout() > 0 && t.draft.Traits().Retries != nodes.RetrySource {
		late := fmt.Errorf("the node took longer than its timeout of %s", units.Duration(t.Timeout()))
		g := t.group
		limit := time.AfterFunc(t.Timeout(), func() { g.fail(t.blame(late)) })
		if t.node.Type.Role == nodes.Sink { // whose time runs until it has committed
			context.AfterFunc(ctx, func() { limit.Stop() })
		} else {
			defer limit.Stop()
		}
	}
	if err := t.openInputs(ctx); err != nil {
		return err
	}
	t.started = time.Now()
	t.pass.tally.end(t.node.ID, model.Running, 0)
	if instead := t.standIn(); instead != nil {
		return instead(ctx, t)
	}
	if t.pass.options.DryRun && t.draft.Writes() {
		return t.tryOut(ctx)
	}
	if mirror, ok := t.draft.Impl.(builtin.Mirror); ok {
		return t.runMirror(ctx, mirror)
	}
	if t.parking != nil {
		return t.draft.Impl.(builtin.Spreader).Gather(ctx, t, t.parking.depot, t.parking.parked)
	}
	if err := t.draft.Impl.Run(ctx, t); err != nil {
		return err
	}
	if t.partial && t.pass.inSteps() {
		return errors.New("some sources failed within this node, so the window is not complete")
	}
	return cmp.Or(t.inputFault(), t.finishOutput(ctx))
}

// awaitTurn waits for the nodes of its own group that this one comes after.
func (t *task) awaitTurn(ctx context.Context) error {
	for _, edge := range t.node.After {
		for _, before := range t.pass.variantsOf([]*flowfile.Node{edge.From}) {
			if edge.On != 0 && before.group != t.group { // the pass has judged its outcome
				continue
			}
			select {
			case <-before.done:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
			if before.status == model.Stopped && before == t.pass.tasks[edge.From] {
				return errStopped
			}
		}
	}
	return context.Cause(ctx)
}

// blame places an error at this node, or at the one that it names.
func (t *task) blame(err error) error {
	if other := t.pass.taskNamed(fault.Blamed(err)); other != nil {
		return other.node.Pos.Wrap(err)
	}
	return t.node.Fault(err)
}

// upstream lists the tasks whose rows reach this one, and itself, but for those that are skipped.
func (t *task) upstream() []*task {
	tasks, seen := []*task{t}, map[*task]bool{t: true}
	for i := 0; i < len(tasks); i++ {
		for _, l := range tasks[i].in {
			if !seen[l.from] {
				seen[l.from] = true
				tasks = append(tasks, l.from)
			}
		}
	}
	slices.SortFunc(tasks, func(a, b *task) int { return a.node.Order - b.node.Order })
	return slices.DeleteFunc(tasks, func(other *task) bool { return other.skipped })
}

// leaves are those of upstream that have no inputs.
func (t *task) leaves() []*task {
	return lists.Filter(t.upstream(), func(other *task) bool { return len(other.in) == 0 && other != t })
}

func (t *task) ID() string { return t.node.ID }

func (t *task) Order() int { return t.node.Order }

func (t *task) Run() nodes.Run { return t.pass.info }

func (t *task) Inputs() []nodes.Input { return t.inputs }

func (t *task) Logger() *slog.Logger { return t.pass.logger(t.node) }

func (t *task) Retry() retry.Policy { return t.draft.Limits.Retry }

func (t *task) Timeout() time.Duration { return t.draft.Limits.Timeout }

func (t *task) Limits() project.Limits { return t.pass.Flow.Project.Limits }

func (t *task) Detail(name string, value any) {
	t.Yield(builtin.Object(name, value))
	t.pass.tally.detail(t.node.ID, name, value)
}

func (t *task) Shared(key any, open func() (io.Closer, error)) (io.Closer, error) {
	return t.pass.resources.get(key, open)
}

func (t *task) Count(rows int64) {
	t.counts.Store(true)
	if t.isPart { // its node adds them up
		t.rows.Add(rows)
		return
	}
	t.addRows(rows)
}

func (t *task) addRows(rows int64) {
	t.rows.Add(rows)
	t.pass.tally.node(t.node.ID, func(node *model.NodeResult) { node.Rows += rows })
}
