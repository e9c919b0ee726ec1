package frame

import (
	"slices"
	"sort"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// sortedPlace gives where a value would go among sorted cells: before its equals, or after them.
func sortedPlace(t *py.Thread, c *column.Column, v py.Value, after bool) int {
	v = c.Type.ReadText(t, v)
	return sort.Search(c.Len(), func(i int) bool { return t.Less(v, c.At(i)) || !after && t.Equal(v, c.At(i)) })
}

func requireAscending(t *py.Thread, c *column.Column, feature string) {
	if !isMonotonic(t, c, false) {
		panic(py.Unsupported("%s over values that are not in ascending order", feature))
	}
}

// nearbyRows is rowsFor, where a label that is absent takes the row before it, or after it.
func (ix *Index) nearbyRows(t *py.Thread, target *Index, method py.Value) []int {
	rows := target.rowsIn(t, ix)
	if py.IsNone(method) {
		return rows
	} else if method == py.Str("nearest") {
		panic(py.Unsupported("method='nearest'"))
	}
	backward := fillMethod(t, method) == "bfill"
	requireAscending(t, ix.flat, "filling")
	return column.Collect(target.len(), func(i int) int {
		at := sortedPlace(t, ix.flat, target.label(i), !backward)
		if !backward {
			return at - 1
		} else if at == ix.len() {
			return -1
		}
		return at
	})
}

func defineSearches(d py.Table[vector]) {
	d.Method("searchsorted(value, side='left')", func(t *py.Thread, v vector, a py.Args) py.Value {
		requireAscending(t, v.values(), "searchsorted")
		after := choice(t, a[1], "side", "left", "right") == "right"
		places := column.FromInts(each(itemsOf(t, a[0]), func(x py.Value) int { return sortedPlace(t, v.values(), x, after) }))
		if isListLike(a[0]) {
			return &Array{col: places}
		}
		return places.Scalar(0)
	})
	d.Method("argsort(*, kind=None)", func(t *py.Thread, v vector, _ py.Args) py.Value {
		if ix, ok := v.(*Index); ok {
			return &Array{col: column.FromInts(ix.order(t))}
		}
		order := column.FromInts(column.Order(t, column.SortKey{Column: v.values()}))
		if s, ok := v.(*Series); ok {
			if s.col.HasNA() {
				version.Stop(t, "argsort() of missing values", "drop or fill them first")
			}
			return s.with(order)
		}
		return &Array{col: order}
	})
}

// mergeAsOf gives each left row the last right row of its group whose key is not above its own, or the first not below.
func mergeAsOf(t *py.Thread, a py.Args) py.Value {
	left, right := newSide(t, a[0], nameOr(a[3], a[2]), false), newSide(t, a[1], nameOr(a[4], a[2]), false)
	if len(left.keys) != 1 || len(right.keys) != 1 || a[8] == py.Str("nearest") || !py.IsNone(a[5]) && py.IsNone(a[2]) {
		panic(py.Unsupported("this form of merge_asof"))
	}
	mine, theirs := left.keys[0], right.keys[0]
	if !mine.Type.Same(t, theirs.Type) || !mine.Type.IsNumeric() && !mine.Type.IsTemporal() {
		panic(mergeError.Errorf("incompatible merge keys [0] %s and %s, must be the same numeric type", mine.Type.Name(t), theirs.Type.Name(t)))
	}
	for k, keys := range []*column.Column{mine, theirs} {
		if !isMonotonic(t, keys, false) {
			panic(py.ValueError.Errorf("%s keys must be sorted", []string{"left", "right"}[k]))
		}
	}
	groupsOf := func(s *side) *column.Column {
		if py.IsNone(a[5]) {
			return column.Counting(0, 0, s.index.len())
		}
		by := newSide(t, s.Frame, a[5], false)
		s.names, s.keys = append(s.names, by.names...), append(s.keys, by.keys...)
		return column.Zip(by.keys)
	}
	own, groups := groupsOf(left), groupsOf(right).Locator(t)
	forward := choice(t, a[8], "direction", "backward", "forward") == "forward"
	left.rows = upTo(mine.Len())
	right.rows = each(left.rows, func(i int) int {
		rows := groups.Find(t, own.At(i))
		at := sortedPlace(t, column.Lazy(theirs.Type, len(rows), func(k int) py.Value { return theirs.At(rows[k]) }), mine.At(i), forward != t.Truth(a[7]))
		if !forward {
			at--
		}
		if at < 0 || at >= len(rows) {
			return -1
		}
		return rows[at]
	})
	return assemble(t, left, right, a[6])
}

// timeSpan reads a text that is a key of times as the span that it names. It is not ok if the text names one instant.
func (ix *Index) timeSpan(t *py.Thread, key py.Value) (first, last py.Value, ok bool) {
	text, isText := key.(py.Str)
	if !isText || ix.flat.Type.Kind != column.DateTime || len(text) >= len("2006-01-02 15:04:05") {
		return nil, nil, false
	}
	start, end, unit := pdtime.TextSpan(t, text, ix.flat.Type.Zone)
	return start, end, unit == 0 || slices.ContainsFunc(ix.flat.Present(), func(v py.Value) bool {
		return v.(*pdtime.Timestamp).Wall().UnixMicro()%unit != 0
	})
}
