package exec

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
)

// within returns a copy of the run for what the container runs, at the place that the names give.
func (t *task) within(names ...string) *Run {
	p := t.pass
	inner := *p.Run
	inner.place = p.place.In(append([]string{t.node.ID}, names...)...)
	inner.resumed = p.resumed || t.attempts > 0
	inner.again = p.again || t.decision.Action == resume.Again
	inner.covered = nil
	if t.decision.Action == resume.Skip && t.receipt != nil {
		inner.covered = &ledger.Receipt{Run: t.receipt.Run}
	}
	inner.beforeCommit = t.beginContainer
	return &inner
}

// runList runs one of the node's lists. The pass may be nil where there is an error.
func (r *Run) runList(ctx context.Context, list []*flowfile.Node, base *vars.Table, step *window.Step) (*pass, error) {
	inner, err := r.plan.Over(list, base, base)
	if err != nil {
		return nil, err
	}
	r.plan, r.Env = inner, inner.Env
	p := r.newPass(step)
	return p, p.complete(ctx)
}

func (t *task) RunBody(ctx context.Context, field string) error {
	p := t.pass
	for other, list := range t.node.Bodies {
		if other != field {
			p.tally.forgo(model.Skipped, list...)
		}
	}
	body, err := t.within().runList(ctx, t.node.Bodies[field], p.vars, p.step)
	for name, entry := range body.sets() {
		t.adoptVariable(name, entry)
	}
	t.partial = p.tally.anyPartial(t.node.Within()) || body.lacksSources()
	return t.flatten(err)
}

func (p *pass) lacksSources() bool {
	return p != nil && slices.ContainsFunc(p.all, func(t *task) bool { return len(t.lacking()) > 0 })
}

// flatten blames the container for a failure within it. A refusal stays one while nothing has been written.
func (t *task) flatten(err error) error {
	flat := fault.Flatten(err, t.pass.Masker)
	if _, refused := errors.AsType[fault.Invalid](err); refused && t.pass.Resumed && !t.pass.wrote.Load() {
		return fault.Invalid{t.node.Fault(flat)}
	}
	return flat
}

// givesValues reports whether other nodes may need what a container works out.
// Its nodes then run even where they have committed, but for the sinks.
func (t *task) givesValues() bool {
	return t.node.Named || slices.ContainsFunc(t.draft.Assigns, func(name string) bool {
		_, outer := t.pass.vars.Get(name)
		return outer || !t.draft.Control().Loop
	})
}

// beginContainer notes, before the first commit within the node, that it has work under way.
func (t *task) beginContainer(ctx context.Context) error {
	t.following.Lock()
	defer t.following.Unlock()
	if t.begun {
		return nil
	}
	t.begun = true
	if err := t.pass.begin(ctx); err != nil || t.decision.Action == resume.Again {
		return err
	}
	return t.pass.Receipts.Write(ctx, t.receiptChanges(ledger.Receipt{Unfinished: true, Items: t.items}), false)
}

// endContainer notes how far the node came.
func (t *task) endContainer(ctx context.Context) {
	p := t.pass
	begun, finished := t.begun || t.receipt != nil, t.status == model.Succeeded && !t.partial
	t.begun = false
	if t.decision.Action == resume.Skip || t.standIn() != nil || !p.plan.Graph.Writes() || !begun && !finished {
		return
	}
	t.receipt = t.newReceipt(ledger.Receipt{Unfinished: !finished})
	if !finished {
		t.receipt.Items = t.items
	}
	if t.decision.Action == resume.Again && !finished {
		return
	}
	entry := t.receiptEntry()
	p.receipted.Store(entry.ID+entry.Subject, true)
	if err := p.Receipts.Write(ctx, []nodes.LedgerChange{entry.Put(*t.receipt)}, false); err != nil {
		p.Warn(err)
	}
}

// Decide keeps the value in the cluster: the nodes within may change the table
// that it came from, and to the next worker their work would look new.
func (t *task) Decide(ctx context.Context, field string, evaluate func() (any, error)) (any, error) {
	p := t.pass
	if p.Remote == nil || !t.readsResults() {
		return evaluate()
	}
	key := ledger.Digest(p.info.ID, p.place, t.node.ID, field)
	note, found, err := p.Remote.Crew.Marked(ctx, key)
	if err != nil {
		return nil, err
	}
	var kept ledger.Value
	if found {
		err = json.Unmarshal(note, &kept)
		return kept.Any, err
	}
	kept.Any, err = evaluate()
	if err == nil {
		err = p.Remote.Crew.Mark(ctx, key, marshal(kept))
	}
	if errors.Is(err, spread.ErrTooLarge) {
		t.Logger().Warn("the items are too large to keep in Temporal, so one that changes before a worker dies would run twice")
		err = nil
	}
	return kept.Any, err
}

// readsResults reports whether the node's own fields use what another node has given or set.
func (t *task) readsResults() bool {
	return slices.ContainsFunc(t.draft.Uses, func(mention bind.Use) bool {
		entry, _ := t.pass.vars.Get(mention.Name)
		_, isResult := vars.ActivityOf(mention.Name)
		return mention.Kind == bind.InField && (isResult || entry.Setter != "")
	})
}
