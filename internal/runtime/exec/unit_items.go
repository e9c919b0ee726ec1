package exec

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/nodes"
)

// itemOrder is one item of a loop.
type itemOrder struct {
	Key      string
	Value    ledger.Value
	Finished bool
}

// itemAccount is what became of an item. Result is that of its nodes.
type itemAccount struct {
	Result json.RawMessage
	Value  ledger.Value
	Wrote  bool
	// Receipts are those of an item that has work left.
	Receipts []nodes.LedgerChange `json:",omitempty"`
}

// whyNotSpread says why a loop's items are not units, or is "".
func (t *task) whyNotSpread() string {
	for _, name := range t.draft.Assigns {
		if _, outer := t.pass.vars.Get(name); outer {
			return "its items set the outer variable " + name
		}
	}
	return ""
}

// spreads reports whether other workers are to run the items.
func (l *loop) spreads() bool {
	p := l.task.pass
	return p.Remote != nil && !p.Remote.InUnit && p.look == nil && l.task.whyNotSpread() == ""
}

// spread runs items as units.
func (l *loop) spread(ctx context.Context, due []pendingItem) error {
	t, p := l.task, l.task.pass
	f, err := t.frame(lists.Filter(t.draft.Uses, func(mention bind.Use) bool { return mention.Kind == bind.InBody || mention.Kind == bind.InItem }))
	if err := cmp.Or(err, t.beginContainer(ctx)); err != nil {
		return err
	}
	batch := spread.Batch{ID: ledger.Digest(p.place, t.node.ID, t.attempts), Frame: marshal(f), Limit: l.atOnce}
	for _, item := range due {
		sent := &itemOrder{item.key, ledger.Value{Any: item.value}, item.finished || t.decision.Action == resume.Skip}
		batch.Units = append(batch.Units, spread.Unit{Input: marshal(unitInput{Item: sent})})
	}
	return t.dispatch(ctx, batch, func(outcome spread.Outcome, output *unitOutput) error {
		item := due[outcome.Index]
		result := model.ItemResult{Index: item.index, Key: item.key, Status: model.Cancelled, Nodes: resultsFor(t.node.Within())}
		var err error
		if output != nil {
			err = l.adopt(ctx, output.Item, &result)
		} else if !outcome.Unstarted && ctx.Err() == nil {
			result.Status, result.Error = model.Failed, outcome.Err.Error()
		}
		l.settle(result)
		return err
	})
}

// adopt adds what another worker did of an item to the run.
func (l *loop) adopt(ctx context.Context, account *itemAccount, result *model.ItemResult) error {
	p := l.task.pass
	ended, err := stored.Result(account.Result)
	if err != nil {
		return err
	}
	result.Status, result.Error, result.Nodes = ended.Status, ended.Error, ended.Nodes
	l.results[result.Index].Value = account.Value.Any
	for id, own := range ended.Nodes {
		p.tally.node(id, func(node *model.NodeResult) { node.Rows += own.Rows })
	}
	p.tally.absorb(ended.Nodes)
	if account.Wrote {
		p.wrote.Store(true)
	}
	return p.Receipts.Write(ctx, account.Receipts, false)
}

// performItem is a unit's work on a loop.
func (t *task) performItem(ctx context.Context, sent *itemOrder) *itemAccount {
	p := t.pass
	written := &ledger.Recording{Store: p.Receipts}
	p.Receipts, t.begun = written, true
	l := &loop{task: t, lineage: t.feeding(), results: make([]builtin.Item, 1)}
	result := l.runItem(ctx, pendingItem{key: sent.Key, value: sent.Value.Any, finished: sent.Finished})
	account := &itemAccount{
		Result: marshal(model.Result{Status: result.Status, Error: result.Error, Nodes: result.Nodes}),
		Value:  ledger.Value{Any: l.results[0].Value}, Wrote: p.wrote.Load(),
	}
	if result.Status != model.Succeeded {
		account.Receipts = written.Changes()
	}
	return account
}
