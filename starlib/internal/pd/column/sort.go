package column

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
)

// SortKey is one column of a sort.
type SortKey struct {
	*Column
	Descending, GapsFirst bool
}

// Order returns the rows in sorted order. Equal rows keep their places.
func Order(t *py.Thread, keys ...SortKey) []int {
	const worthNumbering = 64
	rows := Collect(keys[0].n, func(i int) int { return i })
	if len(rows) < worthNumbering || slices.ContainsFunc(keys, func(k SortKey) bool { return !k.Type.isNumbered() && k.Type.Kind != Category }) {
		comparers := Collect(len(keys), func(k int) func(i, j int) int { return keys[k].Comparer(t) })
		slices.SortFunc(rows, func(i, j int) int {
			for _, compare := range comparers {
				if order := compare(i, j); order != 0 {
					return order
				}
			}
			return i - j
		})
		return rows
	}
	for _, key := range slices.Backward(keys) {
		rows = key.reorder(t, rows)
	}
	return rows
}

// reorder sorts rows by the numbers of the key's cells, keeping the order of equal ones.
func (k SortKey) reorder(t *py.Thread, rows []int) []int {
	c := k.Column
	if c.Type.Kind == Category {
		c = zipPresent(Ints, c.Codes(t), c, func(code, _ py.Value) py.Value { return code })
	}
	keys := c.numbered()
	entries, gaps := make([]sortEntry, 0, len(rows)), []int(nil)
	for _, row := range rows {
		switch {
		case keys.isGap(row):
			gaps = append(gaps, row)
		case k.Descending:
			entries = append(entries, sortEntry{^keys.values[row], row})
		default:
			entries = append(entries, sortEntry{keys.values[row], row})
		}
	}
	rows = rows[:0]
	if k.GapsFirst {
		rows, gaps = append(rows, gaps...), nil
	}
	for _, e := range radixSort(entries) {
		rows = append(rows, e.row)
	}
	return append(rows, gaps...)
}

type sortEntry struct {
	key int64
	row int
}

// radixSort sorts by key, keeping the order of equal entries. It takes one pass for each digit of the keys' range.
func radixSort(entries []sortEntry) []sortEntry {
	const digitBits, digitMask = 11, 1<<11 - 1
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, e := range entries {
		low, high = min(low, e.key), max(high, e.key)
	}
	spare := make([]sortEntry, len(entries))
	for shift := 0; shift < bits.Len64(uint64(high-low)); shift += digitBits {
		var starts [digitMask + 2]int
		for _, e := range entries {
			starts[uint64(e.key-low)>>shift&digitMask+1]++
		}
		for digit := range digitMask {
			starts[digit+1] += starts[digit]
		}
		for _, e := range entries {
			place := &starts[uint64(e.key-low)>>shift&digitMask]
			spare[*place] = e
			*place++
		}
		entries, spare = spare, entries
	}
	return entries
}

// Comparer returns the three-way comparison of two rows.
func (k SortKey) Comparer(t *py.Thread) func(i, j int) int {
	cells := k.Cells()
	if k.Type.Kind == Category {
		cells = k.Codes(t).Cells()
	}
	gaps := Collect(k.n, k.IsNA)
	return func(i, j int) int {
		switch {
		case gaps[i] && gaps[j]:
			return 0
		case gaps[i] || gaps[j]:
			if gaps[i] == k.GapsFirst {
				return -1
			}
			return 1
		case k.Descending:
			i, j = j, i
		}
		return compareCells(t, cells[i], cells[j])
	}
}

// Codes returns the place of each cell of a categorical column among its categories, or -1.
func (c *Column) Codes(t *py.Thread) *Column {
	places := c.Type.Categories.Locator(t)
	return c.Map(Ints, func(v py.Value) py.Value { return py.Int(places.Code(t, v)) })
}

func compareCells(t *py.Thread, a, b py.Value) int {
	switch a := a.(type) {
	case py.Str:
		if b, ok := b.(py.Str); ok {
			return cmp.Compare(a, b)
		}
	case py.Int:
		if b, ok := b.(py.Int); ok {
			return cmp.Compare(a, b)
		}
	case py.Float:
		if b, ok := b.(py.Float); ok {
			return cmp.Compare(a, b)
		}
	case *pdtime.Timestamp:
		if b, ok := b.(*pdtime.Timestamp); ok && a.Zone == b.Zone {
			return cmp.Compare(a.Micros, b.Micros)
		}
	}
	if t.Less(a, b) {
		return -1
	}
	if t.Less(b, a) {
		return 1
	}
	return 0
}
