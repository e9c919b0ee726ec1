package exec

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/nodes"
)

// decide finds which sinks an earlier attempt has left something to do.
func (p *pass) decide() error {
	if !p.resumed {
		return nil
	}
	var sinks []resume.Sink
	for _, t := range p.all {
		if t.node.Type.Role == nodes.Sink && !t.skipped && t.standIn() == nil {
			sinks = append(sinks, resume.Sink{Node: t.node, Repeatable: t.decided || t.repeatable(), Ended: t.decided, Receipt: t.receipt, Others: t.others})
		}
	}
	decisions, err := resume.Sinks(p.jobAttempt(), sinks)
	if err != nil {
		return fault.Invalid{err}
	}
	for node, decision := range decisions {
		if err := p.tasks[node].follow(decision); err != nil {
			return fault.Invalid{node.Fault(err)}
		}
	}
	return nil
}

func (p *pass) jobAttempt() resume.Attempt {
	return resume.Attempt{Job: p.job, Run: p.info.ID, Clock: p.options.Now, Only: p.options.Sources, Unproven: p.Unproven}
}

func (t *task) follow(decision resume.Decision) error {
	if t.decided {
		return nil
	}
	if t.pass.arranged && decision.Action == resume.Narrow && !reflect.DeepEqual(decision, t.decision) {
		return resume.Refusal("%q has the rows of some sources, and they have been read again", t.node.ID)
	}
	t.decision = decision
	t.decided = t.bound || decision.Action == resume.Skip || decision.Action == resume.Again
	// A receipt that stands for a whole step tells which targets lack it. Otherwise each has its own.
	lacks := decision.Lacks[ledger.AnyNode]
	if len(lacks) == 0 && !t.distributes() { // a mirror has one receipt for all its stores
		lacks = decision.Lacks[t.node.ID]
	}
	if len(lacks) > 0 && len(t.in) == 0 {
		for _, database := range t.databases {
			if !slices.Contains(lacks, database.Name) {
				t.leaveOut(database.Name)
			}
		}
	}
	t.spared = decision.Action == resume.Skip && (!t.draft.IsContainer() || !t.givesValues())
	if effect := t.draft.Traits().Writes; t.pass.Superseded && t.decided && !t.spared && effect.Removes != "" && !effect.NeedsWindow {
		t.Logger().Warn("a run with a later clock has committed, and " + effect.Removes + " may replace its rows with older ones")
	}
	return nil
}

// spareUnread spares the nodes whose rows no one is left to read.
func (p *pass) spareUnread() {
	for _, t := range slices.Backward(p.all) {
		idle := func(l *link) bool { return l.to.spared || l.to.unselected }
		if t.group == nil && t.node.Type.Role == nodes.Rows && len(t.out) > 0 && !t.awaited() {
			t.spared = len(lists.Filter(t.out, idle)) == len(t.out)
		}
	}
}

// showSpared ends a task that does not run. Where this very run did its work on another worker, it has those counts.
func (t *task) showSpared() {
	p := t.pass
	t.status = model.Succeeded
	receipt := t.receiptDownstream()
	count := receipt.Counts[t.node.ID]
	entry := p.place.Receipt(p.job, receipt.Node)
	_, own := p.receipted.Load(entry.ID + entry.Subject)
	shown := model.Succeeded
	switch recalled := receipt.Run == p.info.ID && !own; {
	case recalled:
		p.wrote.Store(true)
		t.recount(count)
	case t.node.Type.Role != nodes.Sink:
		shown = model.Skipped
	default:
		t.rows.Store(count.Rows)
		if receipt.Run == p.info.ID && len(receipt.Lacks) > 0 {
			shown = model.Partial
		}
		if t.decision.Why != resume.DoneBefore {
			t.Logger().Info(t.decision.Why)
		}
		p.tally.node(t.node.ID, func(node *model.NodeResult) { node.Message = t.decision.Why })
	}
	p.tally.forgo(model.Skipped, t.node.Within()...)
	p.tally.end(t.node.ID, shown, 0)
}

// receiptDownstream is the task's own receipt, or that of a sink which it feeds. It is empty if there is none.
func (t *task) receiptDownstream() *ledger.Receipt {
	if t.receipt == nil && len(t.out) > 0 {
		return t.out[0].to.receiptDownstream()
	}
	return cmp.Or(t.receipt, &ledger.Receipt{})
}

func (t *task) recount(count ledger.Count) {
	t.addRows(count.Rows)
	if t.node.Type.Role == nodes.Sink {
		t.pass.observe(Event{Rows: count.Rows})
	}
	for name, rows := range count.Sources {
		t.SourceProgress(name, builtin.SourceState{Rows: rows, Done: true})
	}
	for name, why := range count.Failed {
		t.SourceProgress(name, builtin.SourceState{Done: true, Err: errors.New(why)})
	}
	t.pass.observe(Event{Sources: t.sourceEventsOf(true)})
}
