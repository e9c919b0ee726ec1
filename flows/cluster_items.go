package flows

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/nodes"
)

// itemOrder is one item of a foreach, with what an earlier attempt did of it.
type itemOrder struct {
	Key    string
	Value  stored.Value
	Redone bool
	Whole  bool
	Before map[string]*NodeResult
}

// itemAccount is what became of an item. Result is that of its nodes.
type itemAccount struct {
	Result json.RawMessage
	Value  stored.Value
	Rows   int64
	Wrote  bool
	SQL    []PlannedNode `json:",omitempty"`
}

// whyNotSpread says why a loop's items are not units, or is "".
func (f *foreach) whyNotSpread(t *task) string {
	for _, name := range t.draft.assigns {
		if _, outer := t.pass.vars.Get(name); outer {
			return "its items set the outer variable " + name
		}
	}
	return ""
}

// spreads reports whether other workers are to run the items.
func (l *loop) spreads() bool {
	remote := l.task.pass.remote
	return remote != nil && !remote.inUnit && l.whyNotSpread(l.task) == ""
}

// spread runs items as units.
func (l *loop) spread(ctx context.Context, due []pendingItem) error {
	t, p := l.task, l.task.pass
	f, err := t.frame(slices.DeleteFunc(slices.Clone(t.draft.uses), func(mention use) bool { return mention.kind != inBody && mention.kind != inItem }))
	if err != nil {
		return err
	}
	batch := spread.Batch{ID: p.place + "/" + t.node.ID + "#" + strconv.Itoa(t.attempts), Frame: marshal(f), Limit: l.BatchCount}
	for _, item := range due {
		sent := &itemOrder{item.key, stored.Of(item.value), item.before != nil, item.before.isWhole(), item.before.results()}
		batch.Units = append(batch.Units, spread.Unit{Input: marshal(unitInput{Item: sent})})
	}
	return t.dispatch(ctx, batch, func(outcome spread.Outcome, output *unitOutput) error {
		item := due[outcome.Index]
		result := ItemResult{Index: item.index, Key: item.key, Status: Cancelled, Nodes: resultsFor(t.node.Within(), item.before)}
		var err error
		if output != nil {
			err = l.adopt(output.Item, &result)
		} else if !outcome.Unstarted {
			for _, node := range t.node.Within() {
				result.Nodes[node.ID].InDoubt = node.Type.Role == nodes.Sink && result.Nodes[node.ID].Status != Succeeded
			}
			if ctx.Err() == nil {
				result.Status, result.Error = Failed, outcome.Err.Error()
			}
		}
		l.settle(result)
		return err
	})
}

// adopt adds what another worker did of an item to the run.
func (l *loop) adopt(account *itemAccount, result *ItemResult) error {
	p := l.task.pass
	ended, err := resultOf(account.Result)
	value, valueErr := account.Value.Get()
	if err = cmp.Or(err, valueErr); err != nil {
		return err
	}
	if result.Status, result.Error, result.Nodes = ended.Status, ended.Error, ended.Nodes; l.results != nil {
		l.results[result.Index] = value
	}
	for id, own := range ended.Nodes {
		p.tally.node(id, func(node *NodeResult) { node.Rows += own.Rows })
	}
	p.tally.absorb(&tally{result: ended})
	if account.Wrote {
		p.wrote.Store(true)
	}
	p.journal.adoptItem(account)
	return nil
}

func (j *journal) adoptItem(account *itemAccount) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.row.Rows += account.Rows
	j.ledger.Wrote, j.ledger.Within = j.ledger.Wrote || account.Wrote, j.ledger.Within || account.Wrote
	for _, node := range account.SQL {
		if !j.sent[node.ID] {
			j.sent[node.ID], j.innerSQL = true, append(j.innerSQL, node)
		}
	}
}

// performItem is a unit's work on a foreach.
func (t *task) performItem(ctx context.Context, sent *itemOrder) (*itemAccount, error) {
	p := t.pass
	value, err := sent.Value.Get()
	if err != nil {
		return nil, err
	}
	item := pendingItem{key: sent.Key, value: value}
	if sent.Redone {
		item.before = &prior{whole: sent.Whole, nodes: sent.Before}
	}
	p.journal = &journal{run: p.run, sent: map[string]bool{}}
	l := &loop{foreach: t.draft.impl.(*foreach), task: t, lineage: p.lineageOfTask(t), results: make([]any, 1)}
	result := l.runItem(ctx, item)
	account := &itemAccount{
		Result: marshal(Result{Status: result.Status, Error: result.Error, Nodes: result.Nodes}), Value: stored.Of(nil), Rows: p.journal.row.Rows, Wrote: p.wrote.Load(),
	}
	if t.node.Named {
		account.Value = stored.Of(l.results[0])
	}
	for _, node := range p.journal.innerSQL {
		if sql := p.keptSQL(node); len(marshal(sql)) < 2<<10 { // every unit carries it
			account.SQL = append(account.SQL, sql)
		}
	}
	return account, nil
}
