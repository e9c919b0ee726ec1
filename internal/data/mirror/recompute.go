package mirror

import (
	"context"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// suspects are the rows that a proof must read, as conditions for the store and the target.
type suspects struct {
	inStore, inTarget string
	// cleared counts the other rows, which are equal on both sides.
	cleared int64
}

// findSuspects has the target hash its values as the store does, where it can: it must
// be the same engine, with the same types. Otherwise every row is suspect.
func (t *table) findSuspects(ctx context.Context) (suspects, error) {
	all := suspects{inStore: everyRow, inTarget: everyRow}
	hasher, err := t.targetHasher(ctx)
	if hasher == nil || err != nil {
		return all, err
	}
	renamed := func(c column) core.SourceColumn {
		return core.SourceColumn{Name: spelling(t.into.columns(), c.to), Type: c.Type}
	}
	slot := hasher.Hash(mapEach(t.placing(), renamed), "", slotBits, false)
	content := hasher.Hash(mapEach(t.columns, renamed), t.salt, contentBits, false)
	buckets, inStore, inTarget := bucketsFor(t.stored), digests{}, digests{}
	sum := func(into digests) partVisitor {
		return func(_ int, record arrow.Record) error {
			into.addSums(record)
			return nil
		}
	}
	err = together(func() error {
		items, grouping := summing(t.slot, t.content, buckets)
		return t.union(ctx, []string{t.selection(items, everyRow+grouping)}, sum(inStore))
	}, func() error {
		items, grouping := summing(slot, content, buckets)
		return t.target.union(ctx, []selection{{t.into, items, and(t.mine, t.standing()) + grouping}}, sum(inTarget))
	})
	found := differing(buckets, inStore, inTarget)
	if err != nil || found.isWhole() {
		return all, err
	}
	some := suspects{inStore: noRow, inTarget: noRow, cleared: -found.rows}
	for _, digest := range inStore {
		some.cleared += digest.rows
	}
	if len(found.dirty) > 0 {
		some.inStore, some.inTarget = t.within(found), anyOf(t.into.among(bucketOf(slot, buckets), found.dirty))
	}
	return some, nil
}

// targetHasher is nil unless the target would give equal rows the store's hashes.
func (t *table) targetHasher(ctx context.Context) (core.Hasher, error) {
	into, isDatabase := t.into.(*databaseTable)
	if !isDatabase || t.content == "" || len(t.masked()) > 0 || t.spec.Deletes == Mark {
		return nil, nil
	}
	hasher, ok := core.EngineOf(into.conn).(core.Hasher)
	if !ok || hasher.Hash(mapEach(t.columns, column.source), t.salt, contentBits, false) != t.content {
		return nil, nil
	}
	schema, err := t.describe(ctx)
	if err != nil {
		return nil, err
	}
	for _, field := range schema.Fields()[:len(t.columns)] {
		name := spelling(into.columns(), field.Name)
		alike := func(c core.Column) bool {
			return c.Name == name && arrow.TypeEqual(c.Field.Type, field.Type) && records.LogicalOf(c.Field) == records.LogicalOf(field)
		}
		if !slices.ContainsFunc(into.Columns, alike) {
			return nil, nil
		}
	}
	return hasher, nil
}
