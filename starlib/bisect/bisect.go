// Package bisect is Python's bisect module.
package bisect

import (
	"sort"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds bisect.
func Module(m *py.Module) {
	const params = "(a, x, lo=0, hi=None, *, key=None)"
	for _, side := range []string{"left", "right"} {
		m.Func("bisect_"+side+params, func(t *py.Thread, a py.Args) py.Value { return search(t, a, a[1], side == "left") })
		m.Func("insort_"+side+params, func(t *py.Thread, a py.Args) py.Value {
			t.CallMethod(a[0], "insert", search(t, a, keyOf(t, a[4], a[1]), side == "left"), a[1])
			return py.None
		})
	}
	m.Alias("bisect", "bisect_right")
	m.Alias("insort", "insort_right")
	m.Lacks("")
}

func keyOf(t *py.Thread, key, v py.Value) py.Value {
	if py.IsNone(key) {
		return v
	}
	return t.Call(key, v)
}

func search(t *py.Thread, a py.Args, wanted py.Value, left bool) py.Int {
	low, high := t.ToInt(a[2]), -1
	if low < 0 {
		panic(py.ValueError.Errorf("lo must be non-negative"))
	}
	if !py.IsNone(a[3]) {
		high = t.ToInt(a[3])
	}
	if high == -1 {
		high = t.Len(a[0])
	}
	return py.Int(low + sort.Search(high-low, func(i int) bool {
		item := keyOf(t, a[4], t.GetItem(a[0], py.Int(low+i)))
		if left {
			return !t.Less(item, wanted)
		}
		return t.Less(wanted, item)
	}))
}
