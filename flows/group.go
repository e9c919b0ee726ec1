package flows

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/runtime/state"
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

// Join is for nodes.Task.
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
	joined.sinks = appendNew(joined.sinks, t)
	return joined.Transaction, nil
}

// Alone is for builtin.Task.
func (t *task) Alone() bool {
	return (t.stamp.key == "" || t.stamp.marked) && !slices.ContainsFunc(t.group.tasks, func(other *task) bool {
		return other != t && !other.skipped && !other.doneBefore && other.node.Type.Role == nodes.Sink
	})
}

func (g *group) run(ctx context.Context) (err error) {
	defer g.dropDepots(ctx)
	ctx, g.fail = context.WithCancelCause(ctx)
	defer g.fail(nil)
	defer func() { g.end(err) }()
	claims, err := g.claims()
	if err == nil && g.pass.remote != nil {
		if err = g.recall(ctx); err == nil {
			err = g.spreadSources(ctx)
		}
	}
	if err != nil {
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
	for _, sink := range g.sinks() {
		if err := g.pass.refusePartial(sink); err != nil {
			return sink.node.Fault(err)
		}
	}
	if err := diag.Guard(func() error { return g.commit(ctx) }); err != nil {
		return err
	}
	for _, claim := range claims {
		if err := claim.Save(g.pass.info.Tenant); err != nil {
			g.pass.warn(err)
		}
	}
	return nil
}

// sinks are those that have ended well, and wait for the commit.
func (g *group) sinks() []*task {
	return slices.DeleteFunc(slices.Clone(g.tasks), func(t *task) bool { return t.node.Type.Role != nodes.Sink || t.status != Running })
}

func (g *group) claims() (claims []state.File, err error) {
	for _, t := range g.tasks {
		if t.skipped || t.doneBefore || g.pass.graph.instead[t.node] != nil {
			continue
		}
		claim, err := g.pass.claim(t)
		if err != nil {
			return nil, err
		} else if claim != "" {
			claims = append(claims, claim)
		}
	}
	return claims, nil
}

// commit prepares every transaction, and then commits them, the cursor's last.
func (g *group) commit(ctx context.Context) error {
	var ordered []*transaction
	g.transactions.each(func(tx *transaction) { ordered = append(ordered, tx) })
	slices.SortStableFunc(ordered, func(a, b *transaction) int { return g.rank(a) - g.rank(b) })
	for _, tx := range ordered {
		g.stamp(tx)
		if err := tx.Prepare(ctx); err != nil {
			return tx.sinks[0].blame(err)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if g.pass.beforeCommit != nil && len(ordered) > 0 {
		if err := g.pass.beforeCommit(); err != nil {
			return err
		}
	}
	// From the first commit on, an interrupt would only split the group.
	ctx = context.WithoutCancel(ctx)
	var committed []string
	for _, tx := range ordered {
		g.committing = true
		g.pass.wrote.Store(true)
		g.pass.journal.committing(tx.sinks)
		if err := g.commitMarked(ctx, tx); err != nil {
			for _, sink := range tx.sinks {
				g.pass.tally.node(sink.node.ID, func(node *NodeResult) { node.InDoubt = true })
			}
			if committed != nil {
				err = fmt.Errorf("%w\nthese had already committed: %s", err, strings.Join(committed, ", "))
			}
			return tx.sinks[0].blame(err)
		}
		for _, sink := range tx.sinks {
			sink.committed, committed = true, append(committed, sink.node.ID)
		}
	}
	return nil
}

func (g *group) rank(tx *transaction) int {
	if slices.ContainsFunc(tx.sinks, func(t *task) bool { return g.pass.isTarget(t.node) }) {
		return len(g.pass.graph.all)
	}
	return slices.MinFunc(tx.sinks, func(a, b *task) int { return a.node.Order - b.node.Order }).node.Order
}

// end aborts what is left, and gives the sinks and the node at fault their status.
func (g *group) end(err error) {
	defer g.pass.journal.groupEnded(g)
	g.transactions.each(func(tx *transaction) {
		_ = diag.Guard(func() error { tx.Abort(); return nil }) // one that panics must not keep the others open
	})
	for _, sink := range g.sinks() {
		if sink.status = Cancelled; err == nil || sink.committed {
			sink.status = Succeeded
			if g.pass.graph.instead[sink.node] != nil {
				g.pass.wrote.Store(true)
			}
		}
		if blamed(err) == sink.node.ID {
			sink.status = Failed
		}
		shown := sink.status
		if sink.partial && shown == Succeeded {
			shown = Partial
		}
		g.pass.tally.end(sink.node.ID, shown, time.Since(sink.started))
	}
	for _, t := range g.tasks {
		culprit := func(other *task) bool { return other.node.ID == blamed(err) }
		if err != nil && (culprit(t) || t.status == Cancelled && (t.node.Type.Role == nodes.Sink || slices.ContainsFunc(t.upstream(), culprit))) {
			t.fault = err
		}
	}
	if id := blamed(err); id != "" && !errors.Is(err, errEnough) {
		g.pass.tally.end(id, Failed, 0)
	}
}
