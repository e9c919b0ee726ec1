package mirror

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/multiset"
)

// scope is the part of a table in which the two sides differ. A row's bucket is its slot modulo buckets.
type scope struct {
	buckets int64
	// dirty is sorted.
	dirty []int64
	// rows and held count the store's rows and the target's in those buckets.
	rows, held int64
}

func (s scope) isWhole() bool { return int64(len(s.dirty)) == s.buckets }

// bucketRows is about how many rows share a sum. Fewer cost bytes in every run, and more cost bytes for each change.
const bucketRows = 128

func bucketsFor(rows int64) int64 { return min(max(1, rows/bucketRows), slots) }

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

// digests are one side's, by bucket.
type digests map[int64]digest

// summing gives the select list that [digests.addSums] reads, and the clause that ends its query.
func summing(slot, content string, buckets int64) (items, grouping string) {
	bucket := "0"
	if buckets > 1 { // on a small table, grouping would cost more than the scan
		bucket, grouping = bucketOf(slot, buckets), " GROUP BY starflow_bucket"
	}
	return fmt.Sprintf("%s AS starflow_bucket, COUNT(*) AS n, SUM(%s) AS s", bucket, content), grouping
}

func bucketOf(slot string, buckets int64) string { return fmt.Sprintf("%s %% %d", slot, buckets) }

func (d digests) addSums(record arrow.Record) {
	for _, row := range textsOf(record) {
		if rows := number(row[1]); rows > 0 {
			d[number(row[0])] = digest{rows, [2]int64{residue(row[2], slots, primes[0]), residue(row[2], slots, primes[1])}}
		}
	}
}

// storedSums asks the target for the digests of the hashes that it keeps.
func (t *table) storedSums() selection {
	bucket, content := t.storedBucket(), "("+t.storedHash()+" - "+t.into.remainder(t.storedHash(), slots)+")"
	items := fmt.Sprintf("%s AS b, COUNT(*) AS n, SUM(%s) AS p, SUM(%s) AS q", bucket, t.into.remainder(content, primes[0]), t.into.remainder(content, primes[1]))
	return selection{t.into, items, and(t.mine, t.live) + " GROUP BY " + bucket}
}

func (d digests) addStoredSums(record arrow.Record) {
	for _, row := range textsOf(record) {
		d[number(row[0])] = digest{number(row[1]), [2]int64{residue(row[2], 1, primes[0]), residue(row[3], 1, primes[1])}}
	}
}

func (t *table) storedBucket() string {
	return t.into.remainder(t.into.remainder(t.storedHash(), slots), t.scope.buckets)
}

// differing is the scope in which the store's digests are not the target's.
func differing(buckets int64, inStore, inTarget digests) scope {
	s := scope{buckets: buckets}
	all := maps.Clone(inStore)
	maps.Copy(all, inTarget)
	for _, bucket := range slices.Sorted(maps.Keys(all)) {
		if inStore[bucket] != inTarget[bucket] {
			s.dirty = append(s.dirty, bucket)
			s.rows += inStore[bucket].rows
			s.held += inTarget[bucket].rows
		}
	}
	return s
}

// maxListedTogether bounds the hashes that are listed before their table's turn.
const maxListedTogether = 100_000

// survey finds where the tables differ. It asks about all at once, so that a
// store in which nothing has changed costs the same round trips however many it has.
func (s *store) survey(ctx context.Context) error {
	var known, small []*table
	for _, t := range s.tables {
		t.scope = scope{buckets: 1, dirty: []int64{0}, held: t.held}
		switch {
		case t.held == 0, t.rehashed(), t.content == "", t.recent != "" && !t.isFirstLoad():
		case t.old != nil && t.old.Where == t.now.Where:
			known = append(known, t)
		default: // alone, so that a fault in its new condition names it
			if err := s.narrow(ctx, []*table{t}); err != nil {
				return t.failure(err)
			}
		}
	}
	if err := s.narrow(ctx, known); err != nil {
		return fmt.Errorf("comparing its tables: %w", err)
	}
	var listed int64
	for _, t := range known {
		size := t.scope.rows + t.scope.held
		if len(t.scope.dirty) > 0 && listed+size <= maxListedTogether {
			small, listed = append(small, t), listed+size
		}
	}
	if err := s.list(ctx, small); err != nil {
		return err
	}
	return s.prefetch(ctx, small)
}

// narrow finds the buckets that differ, with one scan of each table on each side.
func (s *store) narrow(ctx context.Context, tables []*table) error {
	var queries []string
	var inStore, inTarget []digests
	for _, t := range tables {
		t.scope.buckets = bucketsFor(t.held)
		items, grouping := summing(t.slot, t.content, t.scope.buckets)
		queries = append(queries, t.selection(items, everyRow+grouping))
		inStore, inTarget = append(inStore, digests{}), append(inTarget, digests{})
	}
	err := together(func() error {
		return s.union(ctx, queries, func(i int, record arrow.Record) error {
			inStore[i].addSums(record)
			return nil
		})
	}, func() error {
		return s.target.union(ctx, mapEach(tables, (*table).storedSums), func(i int, record arrow.Record) error {
			inTarget[i].addStoredSums(record)
			return nil
		})
	})
	for i, t := range tables {
		t.scope = differing(t.scope.buckets, inStore[i], inTarget[i])
	}
	return err
}

// within selects the store's rows in a scope.
func (t *table) within(s scope) string {
	if s.isWhole() {
		return everyRow
	}
	return core.Among(t.engine, bucketOf(t.slot, s.buckets), s.dirty)
}

// listsFirst reports whether the store is asked for the hashes in the scope before any rows.
// Where most rows are new, that would save little.
func (t *table) listsFirst() bool { return t.content != "" && t.scope.rows < 2*t.scope.held }

// list reads the hashes in the scopes of some tables, and so sets unmatched and missing.
func (s *store) list(ctx context.Context, tables []*table) error {
	var selections []selection
	var owners []int
	held := make([][]int64, len(tables))
	for i, t := range tables {
		held[i] = make([]int64, 0, t.scope.held)
		parts := []string{everyRow}
		if !t.scope.isWhole() {
			parts = t.into.among(t.storedBucket(), t.scope.dirty)
		}
		for _, part := range parts {
			selections, owners = append(selections, selection{t.into, t.storedHash(), and(t.mine, t.live, part)}), append(owners, i)
		}
	}
	err := s.target.union(ctx, selections, func(part int, record arrow.Record) error {
		hashes, err := integers(record.Column(0))
		held[owners[part]] = append(held[owners[part]], hashes...)
		return err
	})
	if err != nil {
		return err
	}
	var asked []*table
	var queries []string
	for i, t := range tables {
		t.unmatched = multiset.Of(held[i])
		if t.listsFirst() {
			asked, queries = append(asked, t), append(queries, t.selection(t.hashSQL()+" AS h", t.within(t.scope)))
		}
	}
	return s.union(ctx, queries, func(part int, record arrow.Record) error {
		t := asked[part]
		hashes, err := integers(record.Column(0))
		for _, hash := range hashes {
			if !t.unmatched.Take(hash) {
				t.missing = append(t.missing, hash)
			}
		}
		return err
	})
}
