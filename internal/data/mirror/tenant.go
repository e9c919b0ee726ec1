package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// isReservation is true of an entry that only says whose the schema is.
func (e *entry) isReservation() bool { return e.source == "" }

// checkTenant refuses a schema in which another tenant has an entry.
func (s Spec) checkTenant(entries []*entry) error {
	for _, e := range entries {
		if e.owner != s.Owner {
			return fmt.Errorf("the target's schema holds the mirror of %s, and tenants do not share one\n"+
				"give each tenant its own schema or database, with {Tenant} in its name; to start this one afresh, drop its mirrored tables and %s",
				cmp.Or(e.owner, "runs with no tenant"), stateTable)
		}
	}
	return nil
}

// reserve makes the schema and the state table, and takes them for the tenant, before any row is written.
// It commits first and looks afterwards, so of two tenants that start together at least one sees the other.
func (m *Mirror) reserve(ctx context.Context, target session) error {
	m.defining.Lock()
	defer m.defining.Unlock()
	if m.reserved {
		return nil
	}
	own := &entry{owner: m.spec.Owner}
	if err := inTransaction(ctx, target, func(tx transaction) error { return loadEntries(ctx, tx, m.spec.Memory, []*entry{own}) }); err != nil {
		return err
	}
	entries, err := readEntries(ctx, target, "")
	if err != nil {
		return err
	}
	if err := m.spec.checkTenant(entries); err != nil {
		return errors.Join(err, withdraw(ctx, target, own))
	}
	m.reserved = true
	return nil
}

func withdraw(ctx context.Context, target session, reservation *entry) error {
	table, err := target.table(ctx, stateTable)
	if table == nil {
		return err
	}
	return inTransaction(ctx, target, func(tx transaction) error {
		tx.edit(table, edit{where: anyOf(table.among(table.column("id"), []int64{reservation.id}))})
		return nil
	})
}
