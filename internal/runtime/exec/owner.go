package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/state"
	"github.com/starflow-etl/starflow/nodes"
)

// ownership is the entries that name a target's tenant: in its own ledger, and in the project's.
type ownership struct {
	there, here ledger.Entry[ledger.Owner]
	name        string
}

// readOwnership refuses a target that holds another tenant's rows.
func (t *task) readOwnership(ctx context.Context, address string, target nodes.Target, keepsLedger bool) (*ownership, error) {
	p := t.pass
	info, err := target.Describe(ctx)
	if err != nil {
		return nil, err
	}
	o := &ownership{name: cmp.Or(info.Name, address)}
	o.here, err = readEntry[ledger.Owner](ctx, p.Local.Entries, ledger.KindOwner, ledger.Digest(ledger.KindOwner, p.portable(address)))
	if err == nil && o.here.Revision == "" { // where release 22f8448 kept it
		err = state.In(p.Flow.Project.Dir).File("owners", address).Load(&o.here.Value.Tenant)
	}
	if err == nil && keepsLedger {
		o.there, err = readEntry[ledger.Owner](ctx, target.Entries, ledger.KindOwner, ledger.Digest(ledger.KindOwner, info.Name))
	}
	if errors.Is(err, nodes.ErrNoLedger) {
		t.denied, err = err, nil
	}
	owner := cmp.Or(o.there.Value.Tenant, o.here.Value.Tenant)
	renamed := owner == o.here.Value.Tenant && !slices.Contains(p.Flow.Project.Tenants(), owner)
	if err != nil || owner == "" || owner == p.Tenant || info.Empty || renamed {
		return o, err
	}
	return nil, fault.Invalid{t.node.Fault(fmt.Errorf("%w\nif %s is no longer %s's, empty it first", sharedTargetError(p.Tenant, owner), o.name, owner))}
}

// claim is the change, if any, that makes an entry the tenant's.
func (o *ownership) claim(entry ledger.Entry[ledger.Owner], tenant string) []nodes.LedgerChange {
	if entry.Revision != "" && entry.Value.Tenant == tenant {
		return nil
	}
	return []nodes.LedgerChange{entry.Put(ledger.Owner{Target: o.name, Tenant: tenant})}
}

func (t *task) checkOwner(ctx context.Context, target nodes.Target) error {
	address, err := t.address()
	if err != nil || address == "" || t.pass.outlook().PerRun(t.draft) && !t.keepsLedger() {
		return err
	}
	t.owner, err = t.readOwnership(ctx, address, target, t.keepsLedger())
	t.hasLedger = t.hasLedger || err == nil && t.owner.there.Revision != ""
	return err
}

func (t *task) draftOwner() {
	if t.owner == nil {
		return
	}
	t.changes.local = append(t.changes.local, t.owner.claim(t.owner.here, t.pass.Tenant)...)
	if t.keepsLedger() {
		t.changes.target = append(t.changes.target, t.owner.claim(t.owner.there, t.pass.Tenant)...)
	}
}

func (t *task) Claim(ctx context.Context, address string, table nodes.Target) ([]nodes.LedgerChange, error) {
	p := t.pass
	if p.Tenant == "" {
		return nil, nil
	}
	o, err := t.readOwnership(ctx, address, table, true)
	if refused, ok := errors.AsType[fault.Invalid](err); ok {
		return nil, fmt.Errorf("%w\nif the script keeps their rows apart, set shared: true", refused[0])
	}
	if err != nil {
		return nil, err
	}
	return o.claim(o.there, p.Tenant), p.Local.Write(ctx, o.claim(o.here, p.Tenant), false)
}
