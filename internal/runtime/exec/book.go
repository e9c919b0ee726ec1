package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/retry"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// sink is the part of a task that knows what its target has been given.
type sink struct {
	// info is nil until the target has been described.
	info *nodes.TargetInfo
	// hasLedger means that the target is known to have one, and denied says why it can have none.
	hasLedger bool
	denied    error
	owner     *ownership
	// news is nil unless the sink can tell new rows from those that it had.
	news *news

	// receipt is the job's latest, and revision that of its copy in the target. others are as in resume.Sink.
	receipt  *ledger.Receipt
	revision string
	others   []ledger.Receipt
	// decision is valid for good once decided is set.
	decision resume.Decision
	decided  bool

	need     *need
	follower *follower
	spans    *spans
	// items and begun are a container's: how far its loop is, and whether anything within it has committed.
	items *ledger.Items
	begun bool

	changes   changes
	committed bool
	// isPart means that the task writes to one of the many targets of its node.
	isPart bool
}

// changes are what a commit does to the ledger: in the target's transaction, or after it in the project's own.
type changes struct {
	target, local, receipts []nodes.LedgerChange
}

// keepsLedger reports whether the sink's entries are kept in its target.
func (t *task) keepsLedger() bool {
	_, opens := t.draft.Impl.(nodes.Destination)
	return opens && t.draft.Traits().Writes.KeepsLedger && t.denied == nil
}

// address is "" for a sink that has no one target.
func (t *task) address() (string, error) {
	if destination, ok := t.draft.Impl.(nodes.Destination); ok {
		return destination.Address(t)
	}
	return "", nil
}

// visit calls use with the sink's target open, and again if the link breaks. It does nothing for a sink that has none.
func (t *task) visit(ctx context.Context, use func(nodes.Target) error) error {
	destination, ok := t.draft.Impl.(nodes.Destination)
	if !ok {
		return nil
	}
	return t.persist(ctx, "", func() bool { return true }, func() error {
		target, err := destination.Open(ctx, t)
		if err != nil {
			return err
		}
		defer target.Close()
		return use(target)
	})
}

// persist repeats work as the node's `retry` allows, while its error is transient and repeating it is safe.
func (t *task) persist(ctx context.Context, prefix string, safe func() bool, work func() error) error {
	failures := 0
	return retry.Do(ctx, func(line string) { t.Logger().Info(prefix + line) }, work, func(err error) (time.Duration, bool) {
		failures++
		pause, again := t.Retry().Pause(failures)
		_, final := errors.AsType[retry.Final](err)
		return pause, again && !final && safe() && db.IsTransient(err)
	})
}

func (t *task) describe(ctx context.Context, target nodes.Target) error {
	info, err := target.Describe(ctx)
	t.info = &info
	return err
}

// entriesIn reads one subject of the target's own ledger, if it keeps one.
func (t *task) entriesIn(ctx context.Context, target nodes.Target, subject string) ([]nodes.LedgerEntry, error) {
	if !t.keepsLedger() {
		return nil, nil
	}
	entries, err := target.Entries(ctx, subject)
	if errors.Is(err, nodes.ErrNoLedger) {
		t.denied = err
		return nil, nil
	}
	t.hasLedger = t.hasLedger || len(entries) > 0
	return entries, err
}

// readEntry reads the one entry of a subject. It has no Revision if there is none yet.
func readEntry[T any](ctx context.Context, read func(context.Context, string) ([]nodes.LedgerEntry, error), kind, subject string) (ledger.Entry[T], error) {
	entry := ledger.Entry[T]{Subject: subject, ID: kind, Kind: kind}
	stored, err := read(ctx, subject)
	if err != nil {
		return entry, err
	}
	found, err := ledger.Decode[T](stored, kind)
	return append(found, entry)[0], err
}

// book is the entries of one kind that belong to a sink's target.
type book struct {
	// name is the target's, for people. localSubject is that of its entries in the project's ledger.
	name, subject, localSubject string
	// local means that all of them are there.
	local   bool
	info    nodes.TargetInfo
	entries []nodes.LedgerEntry
}

// readBook reads the entries before it looks at the rows, which another run can only add to.
func (t *task) readBook(ctx context.Context, target nodes.Target, kind string) (*book, error) {
	address, err := t.address()
	if err != nil {
		return nil, err
	}
	if err := t.describe(ctx, target); err != nil {
		return nil, err
	}
	tenant := ""
	if t.draft.Traits().Writes.TenantColumn != "" {
		tenant = t.pass.Tenant
	}
	b := &book{name: cmp.Or(t.info.Name, address), localSubject: ledger.Digest(kind, t.pass.portable(address), tenant), info: *t.info}
	if !t.draft.Traits().Writes.KeepsLedger {
		return b, t.readLocal(ctx, b)
	}
	b.subject = ledger.Digest(kind, t.info.Name, tenant)
	b.entries, err = t.entriesIn(ctx, target, b.subject)
	if err == nil && b.info.Empty && len(b.entries) > 0 {
		b.info, err = target.Describe(ctx)
	}
	return b, err
}

// portable keeps an address the same when the project's folder is moved.
func (r *Run) portable(address string) string {
	dir, _ := filepath.Abs(r.Flow.Project.Dir)
	return strings.Replace(address, dir+string(filepath.Separator), "", 1)
}

// labelBook is for a sink whose target is not known yet, or is another each time.
func (t *task) labelBook(ctx context.Context, kind string) (*book, error) {
	b := &book{name: fmt.Sprintf("the target of %q", t.node.ID), localSubject: ledger.Digest(kind, t.pass.Flow.Path(), t.node.ID, t.pass.Tenant)}
	return b, t.readLocal(ctx, b)
}

// readLocal first settles a commit that was not seen to end.
func (t *task) readLocal(ctx context.Context, b *book) (err error) {
	b.local, b.subject = true, b.localSubject
	b.entries, err = t.pass.Local.Entries(ctx, b.subject)
	if err != nil {
		return err
	}
	pending, err := ledger.Decode[ledger.Pending](b.entries, ledger.KindPending)
	pending = lists.Filter(pending, func(entry ledger.Entry[ledger.Pending]) bool {
		return entry.Value.Run != t.pass.info.ID || t.pass.resumed
	})
	if err != nil || len(pending) == 0 {
		return err
	}
	var settled []nodes.LedgerChange
	for _, entry := range pending {
		committed, err := t.verify(ctx, entry.Value.Evidence)
		if err != nil {
			return fmt.Errorf("run %s stopped while this node was committing, and %w\n"+
				"look at the target, and delete .starflow/ledger.db to go on from the incremental target's cursor", entry.Value.Run, err)
		}
		settled = append(settled, entry.Delete())
		if committed {
			settled = append(settled, entry.Value.Changes...)
		}
	}
	b.entries = ledger.Overwrite(b.entries, settled)
	if t.pass.look != nil {
		return nil
	}
	return t.pass.Local.Write(ctx, settled, true)
}

// verify asks a target that keeps no ledger whether a commit has arrived.
func (t *task) verify(ctx context.Context, evidence string) (bool, error) {
	verifier, ok := t.draft.Impl.(builtin.Verifier)
	if !ok || evidence == "" {
		return false, errors.New("its target cannot show whether it did")
	}
	return verifier.Committed(ctx, t, evidence)
}

func (t *task) targetHas(ctx context.Context, entry nodes.LedgerEntry) (found bool) {
	_ = t.visit(ctx, func(target nodes.Target) error { // a target that does not answer shows nothing
		entries, err := target.Entries(ctx, entry.Subject)
		found = slices.ContainsFunc(entries, func(other nodes.LedgerEntry) bool { return other.ID == entry.ID && other.Revision == entry.Revision })
		return err
	})
	return found
}

// consult reads the sink's owner and receipts, where they can matter.
func (t *task) consult(ctx context.Context) error {
	if t.distributes() { // each of its targets is asked when it is written
		return nil
	}
	owned := t.pass.Tenant != "" && t.draft.Traits().Writes.TenantColumn == "" && len(t.in) > 0
	resumed := t.pass.resumed && t.lasting()
	if owned || resumed && t.keepsLedger() {
		err := t.visit(ctx, func(target nodes.Target) error {
			if owned {
				if err := t.checkOwner(ctx, target); err != nil {
					return err
				}
			}
			if resumed {
				return t.readReceiptsIn(ctx, target)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if resumed {
		return t.settleReceipt(ctx)
	}
	return nil
}

// openBook finds where a sink's entries are kept, and shows its open target to more, if it has one.
func (t *task) openBook(ctx context.Context, kind string, more func(*book, nodes.Target) error) (b *book, err error) {
	holder := t.addressable()
	if holder == nil {
		return t.labelBook(ctx, kind)
	}
	err = holder.visit(ctx, func(target nodes.Target) error {
		b, err = holder.readBook(ctx, target, kind)
		if err != nil || more == nil {
			return err
		}
		return more(b, target)
	})
	t.hasLedger, t.denied = holder.hasLedger, holder.denied
	return b, err
}

// addressable returns a task that can open the sink's target, or nil if its fields wait for something.
func (t *task) addressable() *task {
	p := t.pass
	if _, ok := t.draft.Impl.(nodes.Destination); !ok {
		return nil
	}
	if t.bound {
		return t
	}
	holder := p.newTask(p.Flow.Draft(t.node, p.vars.Lookup))
	waits := func(mention bind.Use) bool {
		expected, _ := p.plan.Expected.Get(mention.Name)
		entry, known := p.vars.Get(mention.Name)
		return !known || entry.Setter != expected.Setter
	}
	if len(t.node.Skips) > 0 || len(holder.draft.Faults) > 0 || slices.ContainsFunc(holder.draft.Uses, waits) {
		return nil
	}
	return holder
}

// reading names the rows that a reader gives the sink or, for nil, all that feed it.
func (t *task) reading(reader *flowfile.Node) ledger.Reading {
	p := t.pass
	choice := p.plan.ChoiceOf(t.node, reader)
	reading := ledger.Reading{Flow: p.Flow.Path(), Node: t.node.ID, Shape: ledger.Digest(choice.Shape), Params: map[string]string{}}
	if reader != nil {
		reading.Node = reader.ID + " > " + t.node.ID
	}
	names := choice.Params
	if incremental := p.Settings.Incremental; incremental != nil && incremental.Params != nil {
		names = incremental.ParamNames()
	}
	for _, name := range names {
		entry, _ := p.Base.Get(name)
		declared, _ := p.Flow.Param(name)
		if digest := p.digestOf(entry.Value); digest != p.digestOf(declared.Default) {
			reading.Params[name] = digest
		}
	}
	if len(p.items) > 0 {
		reading.Params[vars.Item("")] = ledger.Digest(p.items)
	}
	return reading
}
