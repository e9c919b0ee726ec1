package column

import (
	"cmp"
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
	comparers := Collect(len(keys), func(k int) func(i, j int) int { return keys[k].Comparer(t) })
	rows := Collect(keys[0].n, func(i int) int { return i })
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
