package itertools

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// selections yields the items that a list of positions picks, and again after each time that
// advance changes the list and returns true.
func selections(positions []int, pick func(slot int) py.Value, advance func() bool) step {
	started := false
	return func() (py.Value, bool) {
		if started && !advance() {
			return nil, false
		}
		started = true
		tuple := make(py.Tuple, len(positions))
		for slot := range tuple {
			tuple[slot] = pick(slot)
		}
		return tuple, true
	}
}

func nothing() (py.Value, bool) { return nil, false }

func length(t *py.Thread, r py.Value, complaint string) int {
	n := t.ToInt(r)
	if n < 0 {
		panic(py.ValueError.Errorf("%s", complaint))
	}
	py.CheckSize(n, 64)
	return n
}

func product(t *py.Thread, a py.Args) step {
	times := length(t, a[1], "repeat argument cannot be negative")
	var pools [][]py.Value
	for _, iterable := range a[0].(py.Tuple) {
		pools = append(pools, t.Items(iterable))
	}
	pools = slices.Repeat(pools, times)
	if slices.ContainsFunc(pools, func(pool []py.Value) bool { return len(pool) == 0 }) {
		return nothing
	}
	at := make([]int, len(pools))
	return selections(at, func(slot int) py.Value { return pools[slot][at[slot]] }, func() bool {
		for slot := len(at) - 1; slot >= 0; slot-- {
			if at[slot]++; at[slot] < len(pools[slot]) {
				return true
			}
			at[slot] = 0
		}
		return false
	})
}

// combinations picks positions that each exceed the one before by at least gap.
func combinations(gap int) func(*py.Thread, py.Args) step {
	return func(t *py.Thread, a py.Args) step {
		pool, r := t.Items(a[0]), length(t, a[1], "r must be non-negative")
		if r > 0 && (r-1)*gap >= len(pool) {
			return nothing
		}
		at := make([]int, r)
		packAfter := func(slot int) {
			for slot++; slot < r; slot++ {
				at[slot] = at[slot-1] + gap
			}
		}
		packAfter(0)
		return selections(at, func(slot int) py.Value { return pool[at[slot]] }, func() bool {
			for slot := r - 1; slot >= 0; slot-- {
				if at[slot]++; at[slot]+(r-1-slot)*gap < len(pool) {
					packAfter(slot)
					return true
				}
			}
			return false
		})
	}
}

func permutations(t *py.Thread, a py.Args) step {
	pool := t.Items(a[0])
	r := len(pool)
	if !py.IsNone(a[1]) {
		r = length(t, a[1], "r must be non-negative")
	}
	if r > len(pool) {
		return nothing
	}
	order := make([]int, len(pool))
	for i := range order {
		order[i] = i
	}
	return selections(order[:r], func(slot int) py.Value { return pool[order[slot]] }, func() bool {
		slices.Reverse(order[r:]) // skips the orders that differ only in the unused tail
		pivot := len(order) - 2
		for pivot >= 0 && order[pivot] > order[pivot+1] {
			pivot--
		}
		if pivot < 0 {
			return false
		}
		tail := order[pivot+1:]
		slices.Reverse(tail)
		successor, _ := slices.BinarySearch(tail, order[pivot])
		order[pivot], tail[successor] = tail[successor], order[pivot]
		return true
	})
}
