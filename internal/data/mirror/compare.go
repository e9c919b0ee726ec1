package mirror

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/multiset"
)

// difference is what is left to do once the rows that the target lacks have been sent.
type difference struct {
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
	scope := scope{buckets: 1, dirty: []int64{0}, held: t.held}
	if t.content != "" {
		var err error
		scope, err = t.narrow(ctx)
		if err != nil || len(scope.dirty) == 0 {
			return err
		}
	}
	held, err := t.heldHashes(ctx, scope)
	if err != nil {
		return err
	}
	if t.content == "" || scope.rows >= 2*scope.held { // listing the hashes first would save little
		err = t.fetch(ctx, t.within(scope), func(hash int64) (int64, bool) { return hash, !held.Take(hash) }, send)
	} else {
		err = t.fetchMissing(ctx, scope, held, send)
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

// scope is the part of a table in which the two sides differ. A row's bucket is its slot modulo buckets.
type scope struct {
	buckets int64
	// dirty is sorted.
	dirty []int64
	// rows and held count the store's rows and the target's in those buckets.
	rows, held int64
}

// bucketRows is about how many rows share a sum. Fewer cost bytes in every run, and more cost bytes for each change.
const bucketRows = 128

// digest stands for the hashes in a bucket. Sums, unlike XOR, tell of duplicates. They are
// kept modulo two primes, so that the target needs no arithmetic wider than 64 bits.
type digest struct {
	rows int64
	sums [2]int64
}

var primes = [2]int64{2147483647, 2147483629}

// residue multiplies a server's sum by a factor, modulo a prime.
func residue(sum string, factor, prime int64) int64 {
	n, ok := new(big.Int).SetString(sum, 10)
	if !ok {
		return -1 // NULL, so that the bucket's hashes are looked at
	}
	return n.Mod(n, big.NewInt(prime)).Int64() * factor % prime
}

// narrow finds the buckets that differ, with one scan on each side.
func (t *table) narrow(ctx context.Context) (scope, error) {
	s := scope{buckets: min(max(1, t.held/bucketRows), slots)}
	type answer struct {
		rows [][]string
		err  error
	}
	fromTarget := make(chan answer, 1)
	go func() {
		bucket, content := t.storedBucket(s), fmt.Sprintf("(%s - %[1]s %% %d)", t.storedHash(), slots)
		items := fmt.Sprintf("%s AS b, COUNT(*) AS n, SUM(%s %% %d) AS p, SUM(%[2]s %% %[4]d) AS q", bucket, content, primes[0], primes[1])
		rows, err := textRows(t.into.query(ctx, items, and(t.mine, t.live)+" GROUP BY "+bucket))
		fromTarget <- answer{rows, err}
	}()
	rows, err := textRows(t.query(ctx, fmt.Sprintf("%s %% %d AS b, COUNT(*) AS n, SUM(%s) AS s", t.slot, s.buckets, t.content), everyRow+" GROUP BY 1"))
	stored := <-fromTarget
	if err != nil || stored.err != nil {
		return s, errors.Join(err, stored.err)
	}
	sides := map[int64][2]digest{}
	for _, row := range rows {
		sides[number(row[0])] = [2]digest{{number(row[1]), [2]int64{residue(row[2], slots, primes[0]), residue(row[2], slots, primes[1])}}}
	}
	for _, row := range stored.rows {
		bucket := number(row[0])
		sides[bucket] = [2]digest{sides[bucket][0], {number(row[1]), [2]int64{residue(row[2], 1, primes[0]), residue(row[3], 1, primes[1])}}}
	}
	for _, bucket := range slices.Sorted(maps.Keys(sides)) {
		if pair := sides[bucket]; pair[0] != pair[1] {
			s.dirty = append(s.dirty, bucket)
			s.rows += pair[0].rows
			s.held += pair[1].rows
		}
	}
	return s, nil
}

func (t *table) storedBucket(s scope) string {
	return fmt.Sprintf("%s %% %d %% %d", t.storedHash(), slots, s.buckets)
}

func (s scope) isWhole() bool { return int64(len(s.dirty)) == s.buckets }

// within selects the store's rows in a scope.
func (t *table) within(s scope) string {
	if s.isWhole() {
		return everyRow
	}
	return core.Among(t.engine, fmt.Sprintf("%s %% %d", t.slot, s.buckets), s.dirty)
}

// heldHashes reads the target's hashes in a scope.
func (t *table) heldHashes(ctx context.Context, s scope) (*multiset.Set, error) {
	parts := []string{everyRow}
	if !s.isWhole() {
		parts = t.into.among(t.storedBucket(s), s.dirty)
	}
	hashes := make([]int64, 0, s.held)
	for _, part := range parts {
		rows, err := t.into.query(ctx, t.storedHash(), and(t.mine, t.live, part))
		if err != nil {
			return nil, err
		}
		err = eachRecord(rows, func(record arrow.Record) error {
			some, err := integers(record.Column(0))
			hashes = append(hashes, some...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return multiset.Of(hashes), nil
}

var errMoved = db.Transient(errors.New("its rows changed while they were read"))

// fetchMissing lists the store's hashes in a scope, and then asks for the rows of those that are not held.
func (t *table) fetchMissing(ctx context.Context, s scope, held *multiset.Set, send sink) error {
	rows, err := t.query(ctx, t.hashSQL()+" AS h", t.within(s))
	if err != nil {
		return err
	}
	var missing []int64
	err = eachRecord(rows, func(record arrow.Record) error {
		hashes, err := integers(record.Column(0))
		for _, hash := range hashes {
			if !held.Take(hash) {
				missing = append(missing, hash)
			}
		}
		return err
	})
	if err != nil || len(missing) == 0 {
		return err
	}
	wanted := multiset.Of(missing)
	parts := []string{t.within(s)}
	if int64(len(missing)) <= s.rows/2 {
		parts = t.withHashes(slices.Compact(slices.Clone(missing)))
	}
	for _, part := range parts {
		if err := t.fetch(ctx, part, func(hash int64) (int64, bool) { return hash, wanted.Take(hash) }, send); err != nil {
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
