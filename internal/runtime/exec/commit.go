package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// commitGrace is how long a commit that has begun may go on once its run is interrupted.
const commitGrace = 5 * time.Second

// commit prepares every transaction with its changes to the ledger, and then commits them, the cursor's last.
func (g *group) commit(ctx context.Context) error {
	p := g.pass
	sinks := lists.Filter(g.sinks(), (*task).writes)
	for _, sink := range sinks {
		if err := cmp.Or(sink.refusePartial(), sink.refuseKeyClash()); err != nil {
			return sink.node.Fault(err)
		}
		if err := sink.claimNames(ctx); err != nil {
			return sink.node.Fault(err)
		}
		sink.draftEntries()
	}
	if p.options.DryRun {
		return nil
	}
	var ordered []*transaction
	g.transactions.each(func(tx *transaction) { ordered = append(ordered, tx) })
	slices.SortStableFunc(ordered, func(a, b *transaction) int { return g.rank(a) - g.rank(b) })
	for _, tx := range ordered {
		if err := tx.prepare(ctx); err != nil {
			return tx.sinks[0].blame(err)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if len(sinks) > 0 {
		if err := p.begin(ctx); err != nil {
			return err
		}
	}
	// From the first commit on, an interrupt would only split the group.
	ctx, cancel := lingering(ctx)
	defer cancel()
	var committed []string
	for _, tx := range ordered {
		g.committing = true
		p.wrote.Store(true)
		if err := tx.commit(ctx); err != nil {
			if committed != nil {
				err = fmt.Errorf("%w\nthese had already committed: %s", err, strings.Join(committed, ", "))
			}
			return tx.sinks[0].blame(err)
		}
		for _, sink := range tx.sinks {
			committed = append(committed, sink.node.ID)
		}
	}
	for _, sink := range sinks {
		if !sink.committed { // it joined no transaction
			if err := sink.noteCommitted(ctx); err != nil {
				return sink.node.Fault(err)
			}
		}
	}
	return g.noteStopped(ctx)
}

// begin is called before each group that has something to commit.
func (p *pass) begin(ctx context.Context) error {
	if p.beforeCommit != nil {
		if err := p.beforeCommit(ctx); err != nil {
			return err
		}
	}
	return p.pin(ctx)
}

// lingering returns a context that ends some time after another.
func lingering(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		time.AfterFunc(commitGrace, func() { cancel(context.Cause(ctx)) })
	})
	return later, func() {
		stop()
		cancel(nil)
	}
}

func (g *group) rank(tx *transaction) int {
	if slices.ContainsFunc(tx.sinks, (*task).isTarget) {
		return len(g.pass.plan.Graph.All)
	}
	return slices.MinFunc(tx.sinks, func(a, b *task) int { return a.node.Order - b.node.Order }).node.Order
}

func (tx *transaction) prepare(ctx context.Context) error {
	for _, sink := range tx.sinks {
		if len(sink.changes.target) == 0 {
			continue
		}
		recorder, ok := tx.Transaction.(nodes.Recorder)
		if !ok {
			return sink.node.Fault(errors.New("the node declares KeepsLedger, and its transaction is no nodes.Recorder"))
		}
		recorder.Record(sink.node.ID, sink.changes.target)
	}
	return explainRace(tx.Prepare(ctx))
}

func (tx *transaction) commit(ctx context.Context) error {
	if tx.sinks[0].distributes() { // it keeps its own record
		return tx.Commit(ctx)
	}
	evidence := ""
	if witness, ok := tx.Transaction.(builtin.Witness); ok {
		evidence = witness.Evidence()
	}
	for _, sink := range tx.sinks {
		if err := sink.noteCommitting(ctx, evidence); err != nil {
			return err
		}
	}
	err := tx.Commit(ctx)
	raced := errors.Is(err, nodes.ErrLedgerChanged)
	if err != nil && (raced || !tx.arrived(ctx)) {
		for _, sink := range tx.sinks {
			sink.pass.tally.node(sink.node.ID, func(node *model.NodeResult) { node.InDoubt = !raced })
		}
		return explainRace(err)
	}
	for _, sink := range tx.sinks {
		if err := sink.noteCommitted(ctx); err != nil {
			return err
		}
	}
	return nil
}

// arrived asks the ledger about a commit whose answer was lost.
func (tx *transaction) arrived(ctx context.Context) bool {
	tx.Abort()
	for _, sink := range tx.sinks {
		at := slices.IndexFunc(sink.changes.target, func(change nodes.LedgerChange) bool { return change.Body != "" })
		if at < 0 || !sink.targetHas(ctx, sink.changes.target[at].LedgerEntry) {
			return false
		}
	}
	return true
}

func explainRace(err error) error {
	if errors.Is(err, nodes.ErrLedgerChanged) {
		return fmt.Errorf("%w, so nothing was written here\nrun again to load what is left", err)
	}
	return err
}
