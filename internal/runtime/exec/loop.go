package exec

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

// loop is one run of a container that has items.
type loop struct {
	task    *task
	atOnce  int
	lineage vars.Lineage
	results []builtin.Item

	mu        sync.Mutex
	unsettled []model.ItemResult
	done      []string
	// statuses hold the gravest status that an item has left each node with.
	statuses map[string]model.Status
}

// pendingItem is an item that is to run. One that is finished runs only for its values.
type pendingItem struct {
	index    int
	key      string
	value    any
	finished bool
}

func (t *task) RunItems(ctx context.Context, items []any, atOnce int) ([]builtin.Item, error) {
	p := t.pass
	if err := plan.RefuseOuter(t.draft, p.vars); err != nil {
		return nil, err
	}
	if p.standIns.Until != "" {
		items = items[:min(len(items), 1)]
	}
	l := &loop{task: t, atOnce: atOnce, lineage: t.feeding(), results: make([]builtin.Item, len(items)), statuses: map[string]model.Status{}}
	t.Count(0)
	due, err := l.findDue(items)
	if err != nil {
		return nil, err
	}
	p.tally.forgo(model.Running, t.node.Within()...)
	if l.spreads() {
		err = l.spread(ctx, due)
	} else {
		l.runHere(ctx, due)
	}
	l.finish()
	// On a cluster items can be cancelled while the run is not.
	if err == nil && slices.ContainsFunc(l.unsettled, func(item model.ItemResult) bool { return item.Status == model.Cancelled }) {
		err = errors.New("some of its items were cancelled")
	}
	return l.results, err
}

// findDue settles the items that an earlier attempt has finished, and returns the others.
func (l *loop) findDue(items []any) (due []pendingItem, err error) {
	t, keys := l.task, itemKeys(items)
	var before *ledger.Items
	if t.receipt != nil && (t.decision.Action != resume.Again || t.attempts > 0) {
		before = t.receipt.Items
	}
	finished, guessed, err := resume.Items(before, keys, before == nil || t.pass.plan.Repeatable(t.draft))
	if err != nil {
		return nil, err
	}
	if guessed {
		t.Logger().Warn("the items have changed since the earlier attempt, and only those that failed then are run\nrun the flow again for any new ones")
	}
	t.items = &ledger.Items{}
	for i, item := range items {
		if finished[i] {
			t.items.Done = append(t.items.Done, keys[i])
		} else {
			t.items.Begun = append(t.items.Begun, keys[i])
		}
		if finished[i] && !t.givesValues() {
			l.settle(model.ItemResult{Index: i, Key: keys[i], Status: model.Succeeded})
		} else {
			due = append(due, pendingItem{i, keys[i], item, finished[i]})
		}
	}
	return due, nil
}

// itemKeys tell each item from the others, also in a later run whose list has changed.
func itemKeys(items []any) []string {
	keys, seen := make([]string, len(items)), map[[8]byte]int{}
	for i, item := range items {
		sum := sha256.Sum256(values.JSON(item))
		digest := [8]byte(sum[:])
		seen[digest]++
		keys[i] = fmt.Sprintf("%x-%d", digest, seen[digest])
	}
	return keys
}

func (l *loop) runHere(ctx context.Context, due []pendingItem) {
	var running errgroup.Group
	running.SetLimit(l.atOnce)
	if l.task.pass.look != nil {
		running.SetLimit(1)
	}
	for _, item := range due {
		if ctx.Err() != nil {
			l.settle(model.ItemResult{Index: item.index, Key: item.key, Status: model.Cancelled, Nodes: resultsFor(l.task.node.Within())})
			continue
		}
		running.Go(func() error {
			l.settle(l.runItem(ctx, item))
			return nil
		})
	}
	_ = running.Wait() // an item's error is in its result
}

func (l *loop) runItem(ctx context.Context, item pendingItem) model.ItemResult {
	p := l.task.pass
	counts := p.tally.forNodes(l.task.node.Within())
	err := diag.Guard(func() error {
		value, err := l.perform(ctx, item, counts)
		if l.task.node.Named {
			l.results[item.index].Value = value
		}
		return err
	})
	counts.settle(true, fault.Flatten(err, p.Masker))
	p.tally.absorb(counts.result.Nodes)
	result := model.ItemResult{Index: item.index, Key: item.key, Status: counts.result.Status, Error: counts.result.Error, Nodes: counts.result.Nodes}
	if err != nil && ctx.Err() != nil {
		result.Status, result.Error = model.Cancelled, ""
	}
	return result
}

// perform runs the nodes for one item, and returns its result.
func (l *loop) perform(ctx context.Context, item pendingItem, counts *tally) (any, error) {
	t, p := l.task, l.task.pass
	table := p.vars.Clone()
	plan.PutItem(table, t.node.ID, vars.Entry{Value: item.value, Lineage: l.lineage})
	inner := t.within(item.key)
	inner.tally, inner.items, inner.inLoop = counts, append(slices.Clip(p.items), item.key), true
	if item.finished {
		inner.covered, inner.resumed, inner.again = &ledger.Receipt{}, true, false
	}
	body, err := inner.runList(ctx, t.node.Bodies[t.node.BodyFields()[0]], table, p.step)
	own, sets := &values.Dict{}, body.sets()
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		own.Set(name, sets[name].Value)
		if _, outer := p.vars.Get(name); outer && l.atOnce == 1 && sets[name].Assigned {
			t.adoptVariable(name, sets[name])
		}
	}
	perItem := t.draft.Control().PerItem
	if err != nil || perItem == nil || p.look != nil {
		return own, err
	}
	return decode.Evaluate(perItem, body.vars.Lookup)
}

func (l *loop) settle(result model.ItemResult) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, node := range result.Nodes {
		l.statuses[id] = graver(l.statuses[id], node.Status)
	}
	if result.Status == model.Failed {
		l.results[result.Index] = builtin.Item{Error: result.Error}
	}
	if result.Status == model.Succeeded {
		l.done = append(l.done, result.Key)
		l.task.addRows(1)
	} else {
		l.unsettled = append(l.unsettled, result)
	}
}

// finish records how the items ended.
func (l *loop) finish() {
	t := l.task
	slices.SortFunc(l.unsettled, func(a, b model.ItemResult) int { return a.Index - b.Index })
	t.pass.tally.node(t.node.ID, func(node *model.NodeResult) { node.Items, node.ItemsSucceeded = l.unsettled, len(l.done) })
	for _, node := range t.node.Within() {
		t.pass.tally.end(node.ID, cmp.Or(l.statuses[node.ID], model.Skipped), 0)
	}
	t.items = &ledger.Items{Done: l.done}
	for _, result := range l.unsettled {
		t.items.Left = append(t.items.Left, result.Key)
		t.partial = t.partial || result.Status == model.Partial
	}
}
