// Package itertools is Python's itertools module.
package itertools

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// step gives the next item of an iterator.
type step = func() (py.Value, bool)

// tool defines a class whose instances are iterators.
type tool struct {
	name, params string
	start        func(t *py.Thread, a py.Args) step
}

func (f tool) Define(c *py.Type) {
	d := py.Members[py.Value](c)
	construct := func(t *py.Thread, a py.Args) py.Value { return py.NewIterator(c.FullName(), f.start(t, a)) }
	d.New(f.params, construct)
	if f.name == "chain" {
		d.StaticMethod("from_iterable(iterable, /)", construct)
	}
	d.InstanceCheck(func(_ *py.Thread, v py.Value) bool { return py.TypeOf(v).FullName() == c.FullName() })
	d.Lacks("")
}

// Module builds itertools.
func Module(m *py.Module) {
	for _, f := range []tool{
		{"accumulate", "(iterable, func=None, *, initial=None)", accumulate},
		{"batched", "(iterable, n)", batched},
		{"chain", "(*iterables)", chain},
		{"combinations", "(iterable, r)", combinations(1)},
		{"combinations_with_replacement", "(iterable, r)", combinations(0)},
		{"compress", "(data, selectors)", compress},
		{"count", "(start=0, step=1)", count},
		{"cycle", "(iterable, /)", cycle},
		{"dropwhile", "(predicate, iterable, /)", dropWhile},
		{"filterfalse", "(function, iterable, /)", filterFalse},
		{"groupby", "(iterable, key=None)", groupBy},
		{"islice", "(iterable, start, stop=?, step=None, /)", islice},
		{"pairwise", "(iterable, /)", pairwise},
		{"permutations", "(iterable, r=None)", permutations},
		{"product", "(*iterables, repeat=1)", product},
		{"repeat", "(object, times=?)", repeat},
		{"starmap", "(function, iterable, /)", starMap},
		{"takewhile", "(predicate, iterable, /)", takeWhile},
		{"zip_longest", "(*iterables, fillvalue=None)", zipLongest},
	} {
		m.Add(py.NewType("itertools."+f.name, f))
	}
	m.Func("tee(iterable, n=2, /)", tee)
	m.Lacks("")
}

func over(t *py.Thread, iterable py.Value) step {
	it := t.Iter(iterable)
	return func() (py.Value, bool) { return it.Next(t) }
}

// mapped applies f to each item.
func mapped(next step, f func(py.Value) py.Value) step {
	return func() (py.Value, bool) {
		if v, ok := next(); ok {
			return f(v), true
		}
		return nil, false
	}
}

// filtered skips the items that keep refuses.
func filtered(next step, keep func(py.Value) bool) step {
	return func() (py.Value, bool) {
		for {
			if v, ok := next(); !ok || keep(v) {
				return v, ok
			}
		}
	}
}

func chain(t *py.Thread, a py.Args) step {
	sources, current := over(t, a[0]), over(t, py.Tuple{})
	return func() (py.Value, bool) {
		for {
			if v, ok := current(); ok {
				return v, true
			}
			source, ok := sources()
			if !ok {
				return nil, false
			}
			current = over(t, source)
		}
	}
}

func accumulate(t *py.Thread, a py.Args) step {
	var total py.Value
	f, initial := a[1], a[2]
	next := mapped(over(t, a[0]), func(v py.Value) py.Value {
		switch {
		case total == nil:
			total = v
		case py.IsNone(f):
			total = t.Binary(py.Add, total, v)
		default:
			total = t.Call(f, total, v)
		}
		return total
	})
	return func() (py.Value, bool) {
		if total == nil && !py.IsNone(initial) {
			total = initial
			return total, true
		}
		return next()
	}
}

func batched(t *py.Thread, a py.Args) step {
	size := t.ToInt(a[1])
	if size < 1 {
		panic(py.ValueError.Errorf("n must be at least one"))
	}
	next := over(t, a[0])
	return func() (py.Value, bool) {
		var batch py.Tuple
		for len(batch) < size {
			v, ok := next()
			if !ok {
				break
			}
			batch = append(batch, v)
		}
		return batch, len(batch) > 0
	}
}

func compress(t *py.Thread, a py.Args) step {
	data, selectors, more := over(t, a[0]), over(t, a[1]), true
	next := filtered(data, func(py.Value) bool {
		var selector py.Value
		selector, more = selectors()
		return !more || t.Truth(selector)
	})
	return func() (py.Value, bool) {
		v, ok := next()
		return v, ok && more
	}
}

func count(t *py.Thread, a py.Args) step {
	for _, v := range a {
		if _, ok := py.As[py.Floater](v); !ok && py.AsInteger(v) == nil {
			panic(py.TypeError.Errorf("a number is required"))
		}
	}
	next, by := a[0], a[1]
	if n := py.AsInteger(next); n != nil && by == py.Value(py.Int(1)) {
		next = n
	}
	return func() (v py.Value, ok bool) {
		v, next = next, t.Binary(py.Add, next, by)
		return v, true
	}
}

func cycle(t *py.Thread, a py.Args) step {
	var seen []py.Value
	next, i := over(t, a[0]), -1
	return func() (py.Value, bool) {
		if i < 0 {
			if v, ok := next(); ok {
				seen = append(seen, v)
				return v, true
			}
		}
		if i++; len(seen) == 0 {
			return nil, false
		}
		return seen[i%len(seen)], true
	}
}

func repeat(t *py.Thread, a py.Args) step {
	v, left := a[0], math.MaxInt
	if a[1] != nil {
		left = max(t.ToInt(a[1]), 0)
	}
	return func() (py.Value, bool) {
		left--
		return v, left >= 0
	}
}

func dropWhile(t *py.Thread, a py.Args) step {
	predicate, started := a[0], false
	return filtered(over(t, a[1]), func(v py.Value) bool {
		started = started || !t.Truth(t.Call(predicate, v))
		return started
	})
}

func takeWhile(t *py.Thread, a py.Args) step {
	predicate, next := a[0], over(t, a[1])
	return func() (py.Value, bool) {
		v, ok := next()
		return v, ok && t.Truth(t.Call(predicate, v))
	}
}

// keyOf applies a key function, which may be None.
func keyOf(t *py.Thread, key, v py.Value) py.Value {
	if py.IsNone(key) {
		return v
	}
	return t.Call(key, v)
}

func filterFalse(t *py.Thread, a py.Args) step {
	predicate := a[0]
	return filtered(over(t, a[1]), func(v py.Value) bool { return !t.Truth(keyOf(t, predicate, v)) })
}

func starMap(t *py.Thread, a py.Args) step {
	f := a[0]
	return mapped(over(t, a[1]), func(args py.Value) py.Value { return t.Call(f, t.Items(args)...) })
}

func groupBy(t *py.Thread, a py.Args) step {
	next, keyFunc := over(t, a[0]), a[1]
	var ahead, aheadKey, groupKey py.Value // ahead is read but not yet given out
	groups := 0
	peek := func() bool {
		if ahead == nil {
			if v, ok := next(); ok {
				aheadKey, ahead = keyOf(t, keyFunc, v), v
			}
		}
		return ahead != nil
	}
	return func() (py.Value, bool) {
		groups++
		for peek() && groupKey != nil && t.Equal(groupKey, aheadKey) {
			ahead = nil
		}
		if ahead == nil {
			return nil, false
		}
		groupKey = aheadKey
		mine := groups
		return py.Tuple{groupKey, py.NewIterator("itertools._grouper", func() (v py.Value, ok bool) {
			if mine != groups || !peek() || !t.Equal(groupKey, aheadKey) {
				return nil, false
			}
			v, ahead = ahead, nil
			return v, true
		})}, true
	}
}

func islice(t *py.Thread, a py.Args) step {
	read := func(v py.Value, absent, least int, complaint string) (n int) {
		if py.IsNone(v) {
			return absent
		}
		if t.Try(func() { n = t.ToInt(v) }) != nil || n < least {
			panic(py.ValueError.Errorf("%s", complaint))
		}
		return n
	}
	from, to := a[1], a[2]
	if to == nil {
		from, to = nil, from
	}
	const bounds = " for islice() must be None or an integer: 0 <= x <= sys.maxsize."
	stop := read(to, math.MaxInt, 0, "Stop argument"+bounds)
	wanted := read(from, 0, 0, "Indices"+bounds)
	stride := read(a[3], 1, 1, "Step for islice() must be a positive integer or None.")
	next, taken := over(t, a[0]), 0
	return func() (py.Value, bool) {
		for ; taken < wanted; taken++ {
			if _, ok := next(); !ok {
				return nil, false
			}
		}
		if taken >= stop {
			return nil, false
		}
		taken, wanted = taken+1, wanted+min(stride, stop-wanted)
		return next()
	}
}

func pairwise(t *py.Thread, a py.Args) step {
	var previous py.Value
	var pair py.Tuple
	return mapped(filtered(over(t, a[0]), func(v py.Value) bool {
		pair, previous = py.Tuple{previous, v}, v
		return pair[0] != nil
	}), func(py.Value) py.Value { return pair })
}

func zipLongest(t *py.Thread, a py.Args) step {
	var sources []step
	for _, iterable := range a[0].(py.Tuple) {
		sources = append(sources, over(t, iterable))
	}
	fill, live := a[1], len(sources)
	return func() (py.Value, bool) {
		row := make(py.Tuple, len(sources))
		for i, next := range sources {
			if row[i] = fill; next == nil {
				continue
			}
			if v, ok := next(); ok {
				row[i] = v
			} else {
				sources[i], live = nil, live-1
			}
		}
		return row, live > 0
	}
}

// link is one item of a sequence that several iterators share.
type link struct {
	item py.Value
	next *link // nil until the item is read
}

func tee(t *py.Thread, a py.Args) py.Value {
	n := t.ToInt(a[1])
	if n < 0 {
		panic(py.ValueError.Errorf("n must be >= 0"))
	}
	py.CheckSize(n, 64)
	next, first, copies := over(t, a[0]), &link{}, make(py.Tuple, n)
	for i := range copies {
		at := first
		copies[i] = py.NewIterator("itertools._tee", func() (v py.Value, ok bool) {
			if at.next == nil {
				if at.item, ok = next(); !ok {
					return nil, false
				}
				at.next = &link{}
			}
			v, at = at.item, at.next
			return v, true
		})
	}
	return copies
}
