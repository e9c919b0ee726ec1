package column

import (
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Join pairs each row of the keys first, in order, with the rows of second whose keys are equal.
// A row that has none is left out or, with keepAll, paired with -1. Gaps equal each other.
func Join(t *py.Thread, first, second []*Column, keepAll bool) (firstRows, secondRows []int) {
	codes, count := jointCodes(t, first[0], second[0])
	for k := 1; k < len(first); k++ {
		more, n := jointCodes(t, first[k], second[k])
		for i := range codes {
			codes[i] = codes[i]*int64(n) + more[i]
		}
		count = compact(numbering{values: codes})
	}
	mine, theirs := codes[:first[0].n], codes[first[0].n:]
	starts, rows := groupRows(theirs, count)
	total := 0
	for _, code := range mine {
		total += starts[code+1] - starts[code]
	}
	py.CheckSize(total, 16)
	if keepAll {
		total = max(total, len(mine))
	}
	firstRows, secondRows = make([]int, 0, total), make([]int, 0, total)
	for i, code := range mine {
		found := rows[starts[code]:starts[code+1]]
		if len(found) == 0 && keepAll {
			firstRows, secondRows = append(firstRows, i), append(secondRows, -1)
		}
		for _, j := range found {
			firstRows, secondRows = append(firstRows, i), append(secondRows, j)
		}
	}
	return firstRows, secondRows
}

// groupRows sorts rows by their codes, which are below count. Those of a code are rows[starts[code]:starts[code+1]].
func groupRows[T int | int64](codes []T, count int) (starts, rows []int) {
	starts, rows = make([]int, count+2), make([]int, len(codes))
	for _, code := range codes {
		starts[code+2]++
	}
	for code := range count {
		starts[code+2] += starts[code+1]
	}
	for row, code := range codes {
		rows[starts[code+1]] = row
		starts[code+1]++
	}
	return starts[:count+1], rows
}

// jointCodes gives the cells of a, then those of b, numbers below count that are equal where the cells are.
func jointCodes(t *py.Thread, a, b *Column) (codes []int64, count int) {
	var keys numbering
	switch x, y := a.Type, b.Type; {
	case x.Kind == Str && y.Kind == Str:
		keys, _ = codeTexts(a.n+b.n, func(i int) (string, bool) {
			if i < a.n {
				return a.text(i)
			}
			return b.text(i - a.n)
		})
	case x.Kind == y.Kind && x.isNumbered() && (x.Zone == nil) == (y.Zone == nil):
		left, right := a.numbered(), b.numbered()
		keys.values = slices.Concat(left.values, right.values)
		if left.gaps != nil || right.gaps != nil {
			keys.gaps = make([]bool, len(keys.values))
			copy(keys.gaps, left.gaps)
			copy(keys.gaps[a.n:], right.gaps)
		}
	default:
		places := New(Objects, slices.Concat(a.Cells(), b.Cells())).Locator(t)
		keys.values = Collect(a.n+b.n, func(i int) int64 { return int64(places.Codes[i]) })
	}
	return keys.values, compact(keys)
}

// compact replaces the values by numbers below count, which is no more than about twice as many. A gap gets 0.
func compact(keys numbering) (count int) {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, n := range keys.values {
		low, high = min(low, n), max(high, n)
	}
	dense := uint64(high-low) <= 2*uint64(len(keys.values))
	codes := map[int64]int64{}
	for i, n := range keys.values {
		switch {
		case keys.isGap(i):
			keys.values[i] = 0
		case dense:
			keys.values[i] = n - low + 1
		default:
			code := codes[n]
			if code == 0 {
				code = int64(len(codes) + 1)
				codes[n] = code
			}
			keys.values[i] = code
		}
	}
	if dense {
		return int(high-low) + 2
	}
	return len(codes) + 1
}
