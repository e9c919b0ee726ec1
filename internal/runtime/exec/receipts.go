package exec

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// stepReceipt is the node whose receipt says that a step of a window has ended.
const stepReceipt = ""

// readReceipts finds what earlier attempts have noted of this pass.
func (p *pass) readReceipts(ctx context.Context) error {
	if !p.resumed || p.receipts != nil {
		return nil
	}
	stored, err := p.Receipts.Entries(ctx, p.place.Receipt(p.job, stepReceipt).Subject)
	if err != nil {
		return err
	}
	entries, err := ledger.Decode[ledger.Receipt](stored, ledger.KindProgress, nodes.Receipt)
	p.receipts = map[string]*ledger.Receipt{}
	for _, entry := range entries {
		if p.counts(entry.Value) {
			p.receipts[entry.Value.Node] = &entry.Value
		}
	}
	p.covered = cmp.Or(p.receipts[stepReceipt], p.covered)
	for node, t := range p.tasks {
		if node.Type.Role == nodes.Sink && !resume.HandlesFailure(node) {
			t.receipt = p.covered
		}
		t.receipt = cmp.Or(p.receipts[node.ID], t.receipt)
	}
	return err
}

func (p *pass) counts(receipt ledger.Receipt) bool { return !p.again || receipt.Run == p.info.ID }

// lasting reports whether the sink's receipt must be as safe as its rows.
func (t *task) lasting() bool { return !t.draft.Repeatable() || t.pass.Remote != nil }

// tracked reports whether the ledger keeps a sink from being given a row twice.
func (t *task) tracked() bool {
	if !t.draft.Appends() || t.feeding() == 0 || t.pass.outlook().PerRun(t.draft) {
		return false
	}
	return !t.pass.plan.Cleared(t.pass.outlook(), t.draft)
}

func (t *task) repeatable() bool {
	unproven := t.receipt != nil && t.receipt.Doubt || t.pass.Unproven != "" && t.feeding() == vars.FromWindow
	return t.pass.plan.Repeatable(t.draft) || t.tracked() && !unproven
}

func (t *task) receiptEntry() ledger.Entry[ledger.Receipt] {
	entry := t.pass.place.Receipt(t.pass.job, t.node.ID)
	entry.Revision = t.revision
	if t.draft.Writes() && t.lasting() {
		entry.Kind = nodes.Receipt
	}
	return entry
}

// periodEntry is the same for two runs that give the sink the same rows, as far as their variables tell.
func (t *task) periodEntry() ledger.Entry[ledger.Receipt] {
	p := t.pass
	names := p.plan.ChoiceOf(t.node, nil).Names
	for _, mention := range t.draft.Uses {
		names = append(names, mention.Name)
	}
	period := map[string]string{}
	for name, entry := range p.vars.All() {
		_, isResult := vars.ActivityOf(name)
		if entry.IsParameter() || slices.Contains(names, name) && name != vars.RunID && !isResult && !project.IsEnv(name) {
			period[name] = p.digestOf(entry.Value)
		}
	}
	return p.place.Period(t.node.ID, ledger.Digest(period), p.info.ID)
}

// digestOf names a value, and tells nothing of a secret in it.
func (r *Run) digestOf(value any) string {
	return ledger.Digest(string(values.JSON(r.Masker.MaskValue(value))))[:16]
}

// comparesPeriods reports whether only another run's receipt can show that the sink has its rows.
func (t *task) comparesPeriods() bool {
	return !t.draft.Repeatable() && !t.tracked() && !t.distributes()
}

// readReceiptsIn finds the receipts that were committed with the rows.
func (t *task) readReceiptsIn(ctx context.Context, target nodes.Target) error {
	own := t.receiptEntry()
	stored, err := t.entriesIn(ctx, target, own.Subject)
	if err != nil {
		return err
	}
	entries, err := ledger.Decode[ledger.Receipt](stored, nodes.Receipt)
	for _, entry := range entries {
		if entry.ID != own.ID {
			continue
		}
		t.revision = entry.Revision
		if t.pass.counts(entry.Value) && (t.receipt == t.pass.covered || t.receipt.Run != entry.Value.Run) {
			t.receipt = &entry.Value
		}
	}
	if err != nil || !t.pass.Resumed || !t.comparesPeriods() {
		return err
	}
	stored, err = t.entriesIn(ctx, target, t.periodEntry().Subject)
	return cmp.Or(err, t.addOthers(stored))
}

func (t *task) addOthers(stored []nodes.LedgerEntry) error {
	entries, err := ledger.Decode[ledger.Receipt](stored, nodes.Receipt)
	for _, entry := range entries {
		t.others = append(t.others, entry.Value)
	}
	return err
}

// settleReceipt asks the target about a commit that was not seen to end, and adds the project's own receipts of other runs.
func (t *task) settleReceipt(ctx context.Context) error {
	if t.receipt != nil && t.receipt.Doubt {
		if committed, err := t.verify(ctx, t.receipt.Evidence); err == nil && committed {
			t.receipt.Doubt = false
		} else if err == nil {
			t.receipt = t.receipt.Before
		}
	}
	if !t.pass.Resumed || !t.comparesPeriods() {
		return nil
	}
	stored, err := t.pass.Receipts.Entries(ctx, t.periodEntry().Subject)
	return cmp.Or(err, t.addOthers(stored))
}

// newReceipt fills in a receipt for what the sink has been given.
func (t *task) newReceipt(receipt ledger.Receipt) *ledger.Receipt {
	p := t.pass
	receipt.Job, receipt.Node, receipt.Run = p.job.String(), t.node.ID, p.info.ID
	receipt.Clock, receipt.Time, receipt.Only = p.options.Now, time.Now(), p.options.Sources
	receipt.Counts = map[string]ledger.Count{t.node.ID: {Rows: t.rows.Load()}}
	if receipt.Doubt {
		receipt.Before = t.receipt
	}
	for _, source := range t.upstream() {
		if lacks := source.lacking(); len(lacks) > 0 {
			if receipt.Lacks == nil {
				receipt.Lacks = map[string][]string{}
			}
			receipt.Lacks[source.node.ID] = lacks
		}
		if p.Remote != nil {
			receipt.Counts[source.node.ID] = source.count()
		}
	}
	return &receipt
}

func (t *task) count() ledger.Count {
	count := ledger.Count{Rows: t.rows.Load(), Sources: map[string]int64{}, Failed: map[string]string{}}
	for name, state := range t.sources {
		if state.Err == nil {
			count.Sources[name] = state.Rows
		} else {
			count.Failed[name] = units.Clip(t.pass.Masker.MaskMessage(state.Err.Error()), 200)
		}
	}
	return count
}

func (t *task) receiptChanges(partial ledger.Receipt) []nodes.LedgerChange {
	receipt := *t.newReceipt(partial)
	list := []nodes.LedgerChange{t.receiptEntry().Put(receipt)}
	if t.draft.Writes() && t.comparesPeriods() {
		receipt.Counts, receipt.Before = nil, nil
		list = append(list, t.periodEntry().Put(receipt))
	}
	return list
}

func (t *task) draftReceipts() {
	t.changes.receipts = t.receiptChanges(ledger.Receipt{})
	if t.lasting() && t.keepsLedger() {
		t.changes.target = append(t.changes.target, t.changes.receipts...)
		t.changes.receipts = t.changes.receipts[:1]
	}
}
