package exec

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/nodes"
)

// group is the nodes that run at one time, and whose sinks commit together.
type group struct {
	pass         *pass
	tasks        []*task
	transactions resources[*transaction]
	fail         context.CancelCauseFunc
	// committing means that a commit has begun.
	committing bool
}

// transaction is one that sinks have joined.
type transaction struct {
	nodes.Transaction
	mu    sync.Mutex
	sinks []*task
}

func (t *task) Join(key any, begin func() (nodes.Transaction, error)) (nodes.Transaction, error) {
	if t.node.Type.Role != nodes.Sink {
		return nil, errors.New("only a node whose role is Sink may join a transaction")
	}
	joined, err := t.group.transactions.get(key, func() (*transaction, error) {
		begun, err := begin()
		return &transaction{Transaction: begun}, err
	})
	if err != nil {
		return nil, err
	}
	joined.mu.Lock()
	defer joined.mu.Unlock()
	joined.sinks = lists.AppendNew(joined.sinks, t)
	return joined.Transaction, nil
}

// sinks are those that have ended well, and wait for the commit.
func (g *group) sinks() []*task {
	return slices.DeleteFunc(slices.Clone(g.tasks), func(t *task) bool { return t.node.Type.Role != nodes.Sink || t.status != model.Running })
}

func (t *task) Alone() bool {
	return !slices.ContainsFunc(t.group.tasks, func(other *task) bool {
		return other != t && !other.skipped && !other.spared && other.node.Type.Role == nodes.Sink
	})
}

func (g *group) run(ctx context.Context, mayRepeat bool) (err error) {
	defer g.dropDepots(ctx)
	ctx, g.fail = context.WithCancelCause(ctx)
	defer g.fail(nil)
	defer func() { g.end(ctx, err) }()
	if err := diag.Guard(func() error { return g.ready(ctx, mayRepeat) }); err != nil {
		g.fail(err) // and so each task ends at once
	}
	var running sync.WaitGroup
	for _, t := range g.tasks {
		running.Go(func() { t.execute(ctx) })
	}
	running.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return diag.Guard(func() error { return g.commit(ctx) })
}

// ready does what must precede the first lock that a sink takes.
func (g *group) ready(ctx context.Context, mayRepeat bool) error {
	if mayRepeat {
		if err := g.keepInputs(ctx); err != nil {
			return err
		}
	}
	for _, t := range g.tasks {
		if t.writes() && !t.spared && !g.pass.options.DryRun {
			if err := t.openLedger(ctx); err != nil {
				return t.node.Fault(err)
			}
		}
	}
	if g.pass.Remote != nil {
		return g.spreadSources(ctx)
	}
	return nil
}

// end aborts what is left, and gives the sinks and the node at fault their status.
func (g *group) end(ctx context.Context, err error) {
	p, blamed := g.pass, fault.Blamed(err)
	g.abort()
	for _, sink := range g.sinks() {
		sink.status = model.Cancelled
		switch {
		case err == nil || sink.committed:
			sink.status = model.Succeeded
		case blamed == sink.node.ID:
			sink.status = model.Failed
		}
		if sink.status == model.Succeeded && (sink.standIn() != nil || p.options.DryRun) {
			p.wrote.Store(true)
		}
		shown := sink.status
		if sink.partial && shown == model.Succeeded {
			shown = model.Partial
		}
		p.tally.end(sink.node.ID, shown, time.Since(sink.started))
	}
	culprit := func(t *task) bool { return t.node.ID == blamed }
	for _, t := range g.tasks {
		starved := t.status == model.Cancelled && (t.node.Type.Role == nodes.Sink || slices.ContainsFunc(t.upstream(), culprit))
		if err != nil && (culprit(t) || starved) {
			t.fault = err
		}
		if t.draft.IsContainer() {
			t.endContainer(ctx)
		}
	}
	if blamed != "" && !errors.Is(err, errEnough) {
		p.tally.end(blamed, model.Failed, 0)
	}
}

func (g *group) abort() {
	g.transactions.each(func(tx *transaction) {
		_ = diag.Guard(func() error { tx.Abort(); return nil }) // one that panics must not keep the others open
	})
}
