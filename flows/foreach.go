package flows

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

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

const maxBatchCount = 1000

func foreachType() nodes.Type {
	return nodes.Type{
		Name: "foreach",
		Doc: "Runs a list of nodes for each `item()`. Each item has its own variables and commits by itself; if one fails, the others " +
			"still run, and then the node fails. `output.value` has a result for each item, in their order.",
		Example: `- id: each_status
  type: foreach
  items: [paid, open]
  batch_count: 2
  nodes:
    - {id: orders, type: extract, connection: shop, query: "SELECT * FROM orders WHERE status = '@{item()}'"}
    - {id: save, type: load, inputs: [orders], connection: warehouse, table: "orders_@{item()}"}
`,
		Role: nodes.Sink,
		New:  func() nodes.Node { return &foreach{BatchCount: 20} },
	}
}

type foreach struct {
	Items      *tree.Node `field:"items,required" kind:"expression" doc:"A list."`
	BatchCount int        `field:"batch_count" doc:"How many items run at once, up to 1000. With 1 they run in order, and may set outer variables."`
	Nodes      *tree.Node `field:"nodes,required" kind:"nodes" doc:"What runs for each item."`
	Value      *tree.Node `field:"value" kind:"expression" doc:"An item's result, worked out after its nodes. By default, an object of the variables that it set."`
}

func (*foreach) runsNodes() {}

func (f *foreach) Check(report nodes.Report) {
	if f.BatchCount < 1 || f.BatchCount > maxBatchCount {
		report.Errorf("batch_count", "batch_count must be from 1 to %d", maxBatchCount)
	}
}

// refuseOuter refuses a parallel loop that sets a variable from outside it.
func (f *foreach) refuseOuter(d *draft, outer *vars.Table) error {
	for _, name := range d.assigns {
		if entry, known := outer.Get(name); known && !entry.IsParameter() && f.BatchCount > 1 && d.Known("batch_count") {
			return fmt.Errorf("this parallel loop sets %s, a variable from outside it, so its items would overwrite each other's value\n"+
				"give the items a name of their own and read activity('%s').output.value, or set batch_count: 1", name, d.ID)
		}
	}
	return nil
}

// refuseSharedOverwrite refuses a sink within the loop by which each item would remove the rows of the others.
// A sequential loop may do that to a table which a later node of the item empties.
func (f *foreach) refuseSharedOverwrite(s *survey, d *draft) (faults []error) {
	own := func(mention use) bool {
		_, outer := s.expected.Get(mention.Name)
		return !outer || !vars.IsVariable(mention.Name) || slices.Contains(d.assigns, mention.Name)
	}
	for _, body := range s.bodies(d) {
		for _, sink := range body.run.writers(body.certain()) {
			bySource := func(source *draft) bool { // delete_missing keeps to the sources that were read
				return len(effectOf(sink).Keys) > 0 && readingOf(source).SourceColumn != ""
			}
			followed := slices.ContainsFunc(body.inOrder(), func(other *draft) bool { return other != sink && flowfile.Needed(other.Node)[sink.Node] })
			if effect := effectOf(sink); effect.Removes != "" && !slices.ContainsFunc(sink.uses, own) && (f.BatchCount > 1 || !followed) &&
				!slices.ContainsFunc(body.leaves(sink.Node), bySource) {
				faults = append(faults, sink.Fault(sink.At("mode").Errorf("every item of %q writes to this one target, so with %s each would remove the rows of the others\n"+
					"name the target after item(), or use mode: upsert", d.ID, effect.Removes)))
			}
		}
	}
	return faults
}

func putItem(table *vars.Table, loop string, item vars.Entry) {
	item.Origin = template.Computed
	table.Put(vars.Item(""), item)
	table.Put(vars.Item(loop), item)
}

// loop is one run of a foreach.
type loop struct {
	*foreach
	task    *task
	lineage vars.Lineage
	// results are kept only if something reads them.
	results []any

	mu        sync.Mutex
	unsettled []ItemResult
	succeeded int
	digest    uint64
	// statuses hold the gravest status that an item has left each node with.
	statuses map[string]Status
}

// gravity orders the ways in which an item can leave a node.
var gravity = []Status{Skipped, Stopped, Cancelled, Succeeded, Partial, Failed}

func (f *foreach) Run(ctx context.Context, public nodes.Task) error {
	t := taskOf(public)
	items, err := evaluateOnce[[]any](ctx, t, "items", f.Items)
	if err = cmp.Or(err, f.refuseOuter(t.draft, t.pass.vars)); err != nil {
		return err
	}
	l := &loop{foreach: f, task: t, lineage: t.pass.lineageOfTask(t), statuses: map[string]Status{}}
	if t.node.Named {
		l.results = make([]any, len(items))
	}
	t.Count(0)
	keys := itemKeys(items)
	earlier, doubtful, err := t.prior.itemsOf(t.node.ID, keys)
	if err != nil {
		return err
	} else if doubtful {
		t.pass.warn(t.node.Fault(errors.New("the items have changed since the earlier attempt, and only those that failed then are run\nrun the flow again for any new ones")))
	}
	t.pass.tally.forgo(nil, Running, t.node.Bodies["nodes"]...)
	var due []pendingItem
	for i, item := range items {
		if earlier[i].isWhole() && !t.givesValues() {
			l.settle(ItemResult{Key: keys[i], Status: Succeeded})
		} else {
			due = append(due, pendingItem{i, keys[i], item, earlier[i]})
		}
	}
	if l.spreads() {
		err = l.spread(ctx, due)
	} else {
		l.runHere(ctx, due)
	}
	return cmp.Or(l.finish(items), err, l.cutShort())
}

// cutShort fails a loop some of whose items were cancelled, which on a cluster they can be while the run is not.
func (l *loop) cutShort() error {
	if slices.ContainsFunc(l.unsettled, func(item ItemResult) bool { return item.Status == Cancelled }) {
		return errors.New("some of its items were cancelled")
	}
	return nil
}

// pendingItem is an item that is to run.
type pendingItem struct {
	index  int
	key    string
	value  any
	before *prior
}

func (l *loop) runHere(ctx context.Context, due []pendingItem) {
	var running errgroup.Group
	running.SetLimit(l.BatchCount)
	for _, item := range due {
		if ctx.Err() != nil {
			l.settle(ItemResult{Index: item.index, Key: item.key, Status: Cancelled, Nodes: resultsFor(l.task.node.Within(), item.before)})
			continue
		}
		running.Go(func() error {
			l.settle(l.runItem(ctx, item))
			return nil
		})
	}
	_ = running.Wait() // an item's error is in its result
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

func (l *loop) runItem(ctx context.Context, item pendingItem) ItemResult {
	t := l.task
	counts := t.pass.tally.forNodes(t.node.Within(), item.before)
	err := diag.Guard(func() error {
		value, err := l.perform(ctx, item, counts)
		if l.results != nil {
			l.results[item.index] = value
		}
		return err
	})
	counts.settle(true, flatten(err, t.pass.masker))
	t.pass.tally.absorb(counts)
	result := ItemResult{Index: item.index, Key: item.key, Status: counts.result.Status, Error: counts.result.Error, Nodes: counts.result.Nodes}
	if err != nil && ctx.Err() != nil {
		result.Status, result.Error = Cancelled, ""
	}
	return result
}

// perform runs the nodes for one item, and returns its result.
func (l *loop) perform(ctx context.Context, item pendingItem, counts *tally) (any, error) {
	t := l.task
	table := t.pass.vars.Clone()
	putItem(table, t.node.ID, vars.Entry{Value: item.value, Lineage: l.lineage})
	body, err := t.runBody(ctx, "nodes", item.key, table, counts, item.before)
	own, sets := &values.Dict{}, body.sets()
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		own.Set(name, sets[name].Value)
		if _, outer := t.pass.vars.Get(name); outer && l.BatchCount == 1 && sets[name].Assigned {
			t.adoptVariable(name, sets[name])
		}
	}
	switch {
	case err != nil:
		return nil, err
	case l.Value == nil:
		return own, nil
	}
	return decode.Evaluate(l.Value, body.vars.Lookup)
}

func (l *loop) settle(result ItemResult) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, node := range result.Nodes {
		if slices.Index(gravity, node.Status) > slices.Index(gravity, l.statuses[id]) {
			l.statuses[id] = node.Status
		}
	}
	if result.Status == Succeeded {
		l.succeeded, l.digest = l.succeeded+1, l.digest+digestOf(result.Key)
		l.task.addRows(1)
	} else {
		l.unsettled = append(l.unsettled, result)
	}
}

// finish records how the items ended, and fails if one did.
func (l *loop) finish(items []any) error {
	t := l.task
	slices.SortFunc(l.unsettled, func(a, b ItemResult) int { return a.Index - b.Index })
	t.pass.tally.node(t.node.ID, func(node *NodeResult) {
		if node.Items, node.ItemsSucceeded, node.ItemsDigest = l.unsettled, l.succeeded, 0; len(l.unsettled) > 0 {
			node.ItemsDigest = l.digest
		}
	})
	for _, node := range t.node.Within() {
		t.pass.tally.end(node.ID, cmp.Or(l.statuses[node.ID], Skipped), 0)
	}
	failed := []any{}
	var first error
	for _, result := range l.unsettled {
		if result.Status != Failed {
			t.partial = t.partial || result.Status == Partial
			continue
		}
		item := items[result.Index]
		if failed = append(failed, object("index", int64(result.Index), "item", item, "error", result.Error)); first == nil {
			first = fmt.Errorf("item %d%s: %s", result.Index+1, shortly(item), result.Error)
		}
	}
	t.Yield(object("value", l.results, "count", int64(len(items)), "failed", failed))
	if first != nil {
		return fmt.Errorf("%d of %s failed\n%w", len(failed), units.Count(len(items), "item"), first)
	}
	return nil
}

// shortly shows an item in a message, unless it is an object or a list, which may hold anything.
func shortly(item any) string {
	if kind := values.Kind(item); kind == "object" || kind == "list" || len(values.Text(item)) > 80 {
		return ""
	}
	return " (" + values.Text(item) + ")"
}
