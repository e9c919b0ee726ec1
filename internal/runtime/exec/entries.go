package exec

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/nodes"
)

type ledgerKey struct{ address, database string }

// madeLedger is the outcome of making a ledger: nil, or why the target may have none.
type madeLedger struct{ denied error }

func (madeLedger) Close() error { return nil }

// openLedger makes the target's ledger, if the sink will have entries for it.
func (t *task) openLedger(ctx context.Context) error {
	kept := t.follower != nil && t.follower.keepsInTarget() || t.spans != nil && !t.spans.book.local
	if t.keepsLedger() && !t.hasLedger && (kept || t.lasting() || t.owner != nil) {
		address, err := t.address()
		if err != nil {
			return err
		}
		key := ledgerKey{address: address, database: t.node.ID}
		if len(t.databases) > 0 {
			key.database = t.databases[0].Config.Identity()
		}
		made, err := t.Shared(key, func() (io.Closer, error) {
			err := t.visit(ctx, func(target nodes.Target) error { return target.CreateLedger(ctx) })
			if errors.Is(err, nodes.ErrNoLedger) {
				return madeLedger{err}, nil
			}
			return madeLedger{}, err
		})
		if err != nil {
			return err
		}
		t.denied = made.(madeLedger).denied
	}
	needed := t.spans != nil || t.follower != nil && t.follower.fed && (t.draft.Appends() || len(t.pass.followers) > 1)
	if t.denied != nil && kept && needed {
		return fault.Invalid{t.node.Fault(fmt.Errorf("this load must record what it has read, and %w", t.denied))}
	}
	return nil
}

// draftEntries works out the sink's changes to the ledger, once all its rows have arrived.
func (t *task) draftEntries() {
	t.changes = changes{}
	if t.follower != nil {
		t.follower.draft(&t.changes)
	}
	if t.spans != nil {
		t.record(t.spans.book, t.spans.changes())
	}
	t.draftOwner()
	t.draftReceipts()
}

func (t *task) record(b *book, list []nodes.LedgerChange) {
	if b.local {
		t.changes.local = append(t.changes.local, list...)
	} else if t.denied == nil {
		t.changes.target = append(t.changes.target, list...)
	}
}

// pending is the entry that holds the sink's local changes while it commits, if they cannot be made twice.
func (t *task) pending() (entry ledger.Entry[ledger.Pending], needed bool) {
	var b *book
	if t.follower != nil {
		b = t.follower.book
	} else if t.spans != nil {
		b = t.spans.book
	}
	if b == nil || !b.local || !t.draft.Appends() || t.rows.Load() == 0 {
		return entry, false
	}
	return ledger.Entry[ledger.Pending]{Subject: b.subject, ID: ledger.Digest(t.pass.place, t.node.ID), Kind: ledger.KindPending}, true
}

// noteCommitting leaves word of a commit that will not record itself.
func (t *task) noteCommitting(ctx context.Context, evidence string) error {
	p := t.pass
	if entry, needed := t.pending(); needed {
		intent := entry.Put(ledger.Pending{Run: p.info.ID, Evidence: evidence, Changes: t.changes.local})
		if err := p.Local.Write(ctx, []nodes.LedgerChange{intent}, true); err != nil {
			return err
		}
	}
	if t.keepsLedger() || t.draft.Repeatable() {
		return nil
	}
	return p.Receipts.Write(ctx, t.receiptChanges(ledger.Receipt{Doubt: true, Evidence: evidence}), true)
}

// noteCommitted makes the changes that the transaction did not hold.
func (t *task) noteCommitted(ctx context.Context) error {
	p := t.pass
	t.committed = true
	if !t.distributes() {
		p.observe(Event{Rows: t.written()})
	}
	entry, durable := t.pending()
	local := t.changes.local
	if durable {
		local = append(slices.Clip(local), entry.Delete())
	}
	local = append(local, t.noteRoster(ctx)...)
	t.receipt = t.newReceipt(ledger.Receipt{})
	p.receipted.Store(t.receiptEntry().ID+t.receiptEntry().Subject, true)
	return errors.Join(p.Local.Write(ctx, local, durable), p.Receipts.Write(ctx, t.changes.receipts, t.lasting() && !t.keepsLedger()))
}
