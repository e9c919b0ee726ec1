package flows

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// The ways in which a node ends with no rows and no fault.
var (
	errSkipped = errors.New("the node was skipped")
	errStopped = errors.New("the branch has stopped")
)

// task is one node in one pass. It implements builtin.Task.
type task struct {
	pass *pass
	node *flowfile.Node
	// draft is the survey's until the node is bound, and stays so if it is skipped.
	draft          *draft
	bound, skipped bool
	databases      []connstr.Source
	leftOut        map[string]bool
	in, out        []*link
	inputs         []nodes.Input

	// group is set when the node's turn has come. status is valid once done is closed.
	group     *group
	done      chan struct{}
	status    Status
	started   time.Time
	committed bool
	// fault is why it failed, or why the rows that it needed did not come.
	fault error
	// forgone means that it will not run, and partial that some sources within it failed.
	forgone, partial bool
	// prior is what an earlier attempt did, and doneBefore means that this leaves the node nothing to do.
	prior      *prior
	doneBefore bool
	attempts   int
	// On a cluster: recalled means that doneBefore comes from a stamp, which has the node's counts.
	recalled bool
	stamp    stamp
	parking  *parking
	rows     atomic.Int64
	// counts means that the node counts its own rows.
	counts atomic.Bool

	mu          sync.Mutex
	sources     map[string]builtin.SourceState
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

func (p *pass) newTask(node *flowfile.Node) *task {
	t := &task{pass: p, node: node, draft: p.survey.drafts[node], done: make(chan struct{}), sources: map[string]builtin.SourceState{}}
	for _, edge := range node.Inputs {
		p.link(p.tasks[edge.From], edge, t)
	}
	return t
}

// execute runs the node, and tells its readers and its group how it ended.
func (t *task) execute(ctx context.Context) {
	defer close(t.done)
	t.started = time.Now()
	err := diag.Guard(func() error { return t.work(ctx) })
	stop, stopping := errors.AsType[*nodes.Stopped](err)
	switch {
	case t.doneBefore && err == nil:
		t.status = Succeeded
	case ctx.Err() != nil:
		t.status, err = Cancelled, context.Cause(ctx)
	case err == nil && t.skipped, errors.Is(err, errSkipped):
		t.status = Skipped
	case stopping:
		t.Logger().Info(stop.Message)
		t.pass.tally.node(t.node.ID, func(node *NodeResult) { node.Message = t.pass.masker.MaskMessage(stop.Message) })
		t.status, err = Stopped, errStopped
	case errors.Is(err, errStopped):
		t.status = Stopped
	case err != nil:
		t.status = Cancelled // the group marks the one that is to blame
		t.group.fail(t.blame(err))
	case t.node.Type.Role == nodes.Sink:
		t.status = Running // until its group commits
	default:
		t.status = Succeeded
	}
	t.closeLinks(err)
	if blamed(context.Cause(ctx)) == t.node.ID {
		t.pass.tally.node(t.node.ID, func(node *NodeResult) { node.Seconds += time.Since(t.started).Seconds() })
	} else if t.status != Running {
		t.pass.tally.end(t.node.ID, t.status, time.Since(t.started))
	}
}

func (t *task) work(ctx context.Context) error {
	if t.doneBefore || ctx.Err() != nil {
		return nil
	}
	for _, edge := range t.node.After {
		before := t.pass.tasks[edge.From]
		if edge.On != 0 && before.group != t.group { // the pass has judged its outcome
			continue
		} else if !before.wait(ctx) {
			return context.Cause(ctx)
		} else if before.status == Stopped {
			return errStopped
		}
	}
	if err := t.refuseRepeat(); err != nil {
		return err
	}
	if t.skipped {
		return t.passOn(ctx)
	}
	if _, own := t.draft.impl.(builtin.Retrier); t.Timeout() > 0 && !own {
		late := fmt.Errorf("the node took longer than its timeout of %s", units.Duration(t.Timeout()))
		limit := time.AfterFunc(t.Timeout(), func() { t.group.fail(t.blame(late)) })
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
	t.pass.tally.end(t.node.ID, Running, 0)
	if instead := t.pass.graph.instead[t.node]; instead != nil {
		return instead(ctx, t)
	}
	if t.isContainer() && t.pass.beforeCommit != nil {
		if err := t.pass.beforeCommit(); err != nil {
			return err
		}
	}
	if t.parking != nil {
		return t.draft.impl.(builtin.Spreader).Gather(ctx, t, t.parking.depot, t.parking.parked)
	}
	if err := t.draft.impl.Run(ctx, t); err != nil {
		return err
	}
	if t.partial && t.pass.inSteps() {
		return errors.New("some sources failed within this node, so the window is not complete")
	}
	return t.inputFault()
}

// wait reports whether the task has ended, which is false if ctx ended first.
func (t *task) wait(ctx context.Context) bool {
	select {
	case <-t.done:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// blame places an error at this node, or at the one that it names.
func (t *task) blame(err error) error {
	if id := blamed(err); id != "" {
		if other, unknown := t.pass.flow.file.Node(id); unknown == nil {
			return other.Pos.Wrap(err)
		}
	}
	return t.node.Fault(err)
}

// upstream lists the tasks whose rows reach this one, and itself.
func (t *task) upstream() (tasks []*task) {
	for _, node := range flowfile.Upstream(t.node).Sorted() {
		if other := t.pass.tasks[node]; other != nil && !other.skipped {
			tasks = append(tasks, other)
		}
	}
	return tasks
}

func (t *task) ID() string             { return t.node.ID }
func (t *task) Order() int             { return t.node.Order }
func (t *task) Run() nodes.Run         { return t.pass.info }
func (t *task) Inputs() []nodes.Input  { return t.inputs }
func (t *task) Logger() *slog.Logger   { return t.pass.logger(t.node) }
func (t *task) Retry() builtin.Retry   { return t.draft.control.Retry }
func (t *task) Timeout() time.Duration { return t.draft.control.Timeout }
func (t *task) Limits() builtin.Limits { return t.pass.flow.project.Limits }

func (t *task) Detail(name string, value any) {
	t.Yield(object(name, value))
	t.pass.tally.detail(t.node.ID, name, value)
}

func (t *task) Shared(key any, open func() (io.Closer, error)) (io.Closer, error) {
	return t.pass.shared.get(key, open)
}

func (t *task) Count(rows int64) {
	t.counts.Store(true)
	t.addRows(rows)
}

func (t *task) addRows(rows int64) {
	t.rows.Add(rows)
	t.pass.tally.node(t.node.ID, func(node *NodeResult) { node.Rows += rows })
}
