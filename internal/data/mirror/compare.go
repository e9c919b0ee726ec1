package mirror

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/multiset"
)

// difference is how a table differs from the target's. Once the rows that the target lacks have been sent, it says what is left to do.
type difference struct {
	// recent, if set, selects the rows that have changed by the cursor, and nothing is compared.
	recent string
	scope  scope
	// unmatched has the target's hashes in the scope, once they are listed, and missing those that only the store has.
	unmatched *multiset.Set
	missing   []int64
	// prefetched, if set, has the rows with those hashes.
	prefetched []arrow.Record
	// fetched counts the rows that were sent.
	fetched int64
	// stale are the hashes that the store has no more, and staleRows counts the target's rows that have them.
	stale     []int64
	staleRows int64
	// shrunk are the hashes of which the store has fewer rows than the target, but some.
	shrunk map[int64]multiset.Count
	// renewed means that every row was stale, and that those sent in their place have their hashes negated.
	renewed bool
}

// transfer sends the rows that the target lacks, and notes those that it should not have.
func (t *table) transfer(ctx context.Context, send sink) error {
	t.report.Compared = true
	switch {
	case t.held == 0:
		return t.fetch(ctx, everyRow, func(hash int64) (int64, bool) { return hash, true }, send)
	case t.rehashed():
		t.renewed, t.staleRows = true, t.held
		return t.fetch(ctx, everyRow, func(hash int64) (int64, bool) { return -hash, true }, send)
	}
	if len(t.scope.dirty) == 0 {
		return nil
	}
	if t.unmatched == nil {
		if err := t.list(ctx, []*table{t}); err != nil {
			return err
		}
	}
	held := t.unmatched
	defer func() { t.unmatched, t.missing = nil, nil }()
	var err error
	if t.listsFirst() {
		err = t.fetchMissing(ctx, send)
	} else {
		err = t.fetch(ctx, t.within(t.scope), func(hash int64) (int64, bool) { return hash, !held.Take(hash) }, send)
	}
	t.shrunk = map[int64]multiset.Count{}
	for hash, count := range held.Rest() {
		t.staleRows += int64(count.Left)
		if count.Taken > 0 {
			t.shrunk[hash] = count
		} else {
			t.stale = append(t.stale, hash)
		}
	}
	return err
}

var errMoved = db.Transient(errors.New("its rows changed while they were read"))

// fetchMissing asks for the rows whose hashes the target lacks.
func (t *table) fetchMissing(ctx context.Context, send sink) error {
	if len(t.missing) == 0 {
		return nil
	}
	wanted := multiset.Of(t.missing)
	choose := func(hash int64) (int64, bool) { return hash, wanted.Take(hash) }
	var parts []string
	switch {
	case t.prefetched != nil:
		if err := t.sendPrefetched(ctx, choose, send); err != nil {
			return err
		}
	case int64(len(t.missing)) <= t.scope.rows/2:
		parts = t.withHashes(slices.Compact(slices.Clone(t.missing)))
	default:
		parts = []string{t.within(t.scope)}
	}
	for _, part := range parts {
		if err := t.fetch(ctx, part, choose, send); err != nil {
			return err
		}
	}
	if wanted.Left() > 0 {
		return errMoved
	}
	return nil
}

// withHashes gives conditions that together select the store's rows with some
// hashes, which it reorders. Each tests the slot first, which costs the server less.
func (t *table) withHashes(hashes []int64) (conditions []string) {
	if t.content == "" {
		return []string{everyRow}
	}
	slices.SortFunc(hashes, func(a, b int64) int { return int(a%slots - b%slots) })
	for part := range slices.Chunk(hashes, core.ListLimit(t.engine)) {
		places := slices.Compact(mapEach(part, func(hash int64) int64 { return hash % slots }))
		inSlots := fmt.Sprintf("%s BETWEEN %d AND %d", t.slot, places[0], places[len(places)-1])
		if len(places) < slots/8 {
			inSlots = core.Among(t.engine, t.slot, places)
		}
		conditions = append(conditions, fmt.Sprintf("CASE WHEN %s THEN %s ELSE 1 = 0 END", inSlots, core.Among(t.engine, t.hashSQL(), part)))
	}
	return conditions
}

// refetchShrunk sends again the rows of which some copies have gone, since no
// statement removes only some of several equal rows. Their hashes are negated.
func (t *table) refetchShrunk(ctx context.Context, send sink) error {
	wanted := maps.Clone(t.shrunk)
	visit := func(record arrow.Record, hashes []int64) error {
		var rows []int32
		var negated []int64
		for row, hash := range hashes {
			count := wanted[hash]
			if count.Taken == 0 {
				continue
			}
			rows, negated = append(rows, int32(row)), append(negated, -hash)
			for ; count.Left > 0 && t.retires(); count.Left-- {
				if err := t.send(ctx, record, []int32{int32(row)}, []int64{retired}, send); err != nil {
					return err
				}
			}
			count.Taken--
			wanted[hash] = count
		}
		return t.send(ctx, record, rows, negated, send)
	}
	for _, part := range t.withHashes(slices.Collect(maps.Keys(wanted))) {
		if err := t.scan(ctx, part, visit); err != nil {
			return err
		}
	}
	for _, count := range wanted {
		if count.Taken > 0 {
			return errMoved
		}
	}
	return nil
}
