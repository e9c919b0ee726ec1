package exec

import (
	"context"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// part is one target of a distribution. It is a sink like any other, in a group
// of its own, and with its own place in the job, and so its own receipts.
type part struct {
	*task
	of   *distribution
	name string
}

func (d *distribution) newPart(database connstr.Source) *part {
	whole, outer := d.sink, d.sink.pass
	run, draft := *outer.Run, *whole.draft
	// The receipt of a target that failed since is of rows that have changed.
	stale := whole.draft.Repeatable() && slices.Contains(whole.decision.Lacks[whole.node.ID], database.Name)
	run.again = run.again || stale || whole.decision.Action == resume.Again
	if !slices.ContainsFunc(whole.upstream(), (*task).incomplete) { // --source takes nothing from this target's rows
		run.options.Sources = nil
	}
	own := &pass{Run: &run, step: outer.step, place: outer.place.In(whole.node.ID, whole.ledgerName(database.Name)), vars: whole.vars, tasks: outer.tasks}
	own.scale = outer.scale
	draft.Impl = d.Node(database)
	t := own.newTask(&draft)
	t.bound, t.isPart, t.in, t.databases = true, true, whole.in, []connstr.Source{database}
	t.group = &group{pass: own, tasks: []*task{t}}
	return &part{task: t, of: d, name: database.Name}
}

// recall reads the part's receipt in the project's ledger.
func (p *part) recall(ctx context.Context) error {
	if !p.pass.resumed {
		return nil
	}
	stored, err := p.pass.Receipts.Entries(ctx, p.receiptEntry().Subject)
	if err != nil {
		return err
	}
	entries, err := ledger.Decode[ledger.Receipt](stored, ledger.KindProgress, nodes.Receipt)
	for _, entry := range entries {
		if p.pass.counts(entry.Value) {
			p.receipt = &entry.Value
		}
	}
	return err
}

func (p *part) doneBefore() bool {
	decision, err := p.decide()
	return err == nil && decision.Action == resume.Skip && p.receipt.Run != p.pass.info.ID
}

func (p *part) decide() (resume.Decision, error) {
	if !p.pass.resumed {
		return resume.Decision{}, nil
	}
	decisions, err := resume.Sinks(p.pass.jobAttempt(), []resume.Sink{{Node: p.node, Repeatable: p.draft.Repeatable(), Receipt: p.receipt, Others: p.others}})
	return decisions[p.node], err
}

// write tries again after a transient error, unless something may have been committed that cannot be repeated.
func (p *part) write(ctx context.Context) error {
	// Some engines commit a statement such as CREATE by itself.
	undone := func() bool { return !p.group.committing && (len(p.in) > 0 || p.draft.Repeatable()) }
	return p.persist(ctx, p.name+": ", undone, func() error { return p.attempt(ctx) })
}

func (p *part) attempt(ctx context.Context) error {
	p.rows.Store(0)
	p.output, p.others, p.filters = values.Dict{}, nil, nil
	if err := p.consult(ctx); err != nil {
		return err
	}
	decision, err := p.decide()
	if err != nil {
		return err
	}
	if decision.Action == resume.Skip {
		return p.skip(ctx)
	}
	if err := p.openLedger(ctx); err != nil {
		return err
	}
	p.group = &group{pass: p.pass, tasks: []*task{p.task}}
	defer p.group.abort()
	defer p.closeInputs()
	if p.of.Rows != nil {
		p.inputs = []nodes.Input{{Name: p.in[0].edge.Name, RecordReader: p.of.Rows(p.name)}}
		p.filter(&p.inputs[0], watcher(func(record arrow.Record) error {
			p.rows.Add(record.NumRows())
			return nil
		}))
	}
	if err := p.draft.Impl.Run(ctx, p.task); err != nil {
		return err
	}
	p.status = model.Running
	return p.group.commit(ctx)
}

// skip tells the project's ledger what the target's own has shown, so that no later attempt has to ask.
func (p *part) skip(ctx context.Context) error {
	if p.receipt != nil && p.receipt.Run == p.pass.info.ID { // on another worker
		p.rows.Store(p.receipt.Counts[p.node.ID].Rows)
		p.pass.observe(Event{Rows: p.rows.Load()})
	}
	return p.pass.Receipts.Write(ctx, p.receiptChanges(ledger.Receipt{})[:1], false)
}
