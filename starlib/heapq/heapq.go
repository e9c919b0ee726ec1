// Package heapq is Python's heapq module. A script can see a heap's list, and container/heap
// would leave equal items in other places.
package heapq

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds heapq.
func Module(m *py.Module) {
	define := func(name, params string, body func(h heap, a py.Args) py.Value) {
		m.Func(name+params, func(t *py.Thread, a py.Args) py.Value {
			list, ok := py.As[*py.List](a[0])
			if !ok {
				position := " 1"
				if len(a) == 1 {
					position = ""
				}
				panic(py.TypeError.Errorf("%s() argument%s must be list, not %s", name, position, py.TypeName(a[0])))
			}
			return body(heap{t, list}, a)
		})
	}
	define("heappush", "(heap, item, /)", func(h heap, a py.Args) py.Value {
		h.Items = append(h.Items, a[1])
		h.rise(len(h.Items)-1, 0)
		return py.None
	})
	define("heappop", "(heap, /)", func(h heap, _ py.Args) py.Value {
		h.needItem()
		last := h.Items[len(h.Items)-1]
		if h.Items = h.Items[:len(h.Items)-1]; len(h.Items) == 0 {
			return last
		}
		return h.replace(last)
	})
	define("heapreplace", "(heap, item, /)", func(h heap, a py.Args) py.Value { return h.replace(a[1]) })
	define("heappushpop", "(heap, item, /)", func(h heap, a py.Args) py.Value {
		if len(h.Items) > 0 && h.t.Less(h.Items[0], a[1]) {
			return h.replace(a[1])
		}
		return a[1]
	})
	define("heapify", "(heap, /)", func(h heap, _ py.Args) py.Value {
		for i := len(h.Items)/2 - 1; i >= 0; i-- {
			h.settle(i)
		}
		return py.None
	})
	for _, name := range []string{"nsmallest", "nlargest"} {
		m.Func(name+"(n, iterable, key=None)", func(t *py.Thread, a py.Args) py.Value {
			items := t.Items(a[1])
			t.Sort(items, a[2], name == "nlargest")
			return py.NewList(items[:min(max(t.ToInt(a[0]), 0), len(items))]...)
		})
	}
	m.Func("merge(*iterables, key=None, reverse=False)", merge)
	m.Lacks("")
}

type heap struct {
	t *py.Thread
	*py.List
}

func (h heap) needItem() {
	if len(h.Items) == 0 {
		panic(py.IndexError.Errorf("index out of range"))
	}
}

func (h heap) less(i, j int) bool {
	size := len(h.Items)
	less := h.t.Less(h.Items[i], h.Items[j])
	if len(h.Items) != size {
		panic(py.RuntimeError.Errorf("list changed size during iteration"))
	}
	return less
}

func (h heap) swap(i, j int) { h.Items[i], h.Items[j] = h.Items[j], h.Items[i] }

func (h heap) rise(i, top int) {
	for ; i > top && h.less(i, (i-1)/2); i = (i - 1) / 2 {
		h.swap(i, (i-1)/2)
	}
}

// settle sinks an item all the way along the lesser children, then lets it rise.
func (h heap) settle(top int) {
	i := top
	for child := 2*i + 1; child < len(h.Items); i, child = child, 2*child+1 {
		if child+1 < len(h.Items) && !h.less(child, child+1) {
			child++
		}
		h.swap(i, child)
	}
	h.rise(i, top)
}

func (h heap) replace(item py.Value) py.Value {
	h.needItem()
	item, h.Items[0] = h.Items[0], item
	h.settle(0)
	return item
}

func merge(t *py.Thread, a py.Args) py.Value {
	type source struct {
		py.Iterator
		head, key py.Value // nil once given out
	}
	var sources []*source
	for _, iterable := range a[0].(py.Tuple) {
		sources = append(sources, &source{Iterator: t.Iter(iterable)})
	}
	key, reverse := a[1], t.Truth(a[2])
	return py.NewIterator("generator", func() (v py.Value, ok bool) {
		sources = slices.DeleteFunc(sources, func(s *source) bool {
			if s.head == nil {
				if s.head, ok = s.Next(t); !ok {
					return true
				}
				if s.key = s.head; !py.IsNone(key) {
					s.key = t.Call(key, s.head)
				}
			}
			return false
		})
		if len(sources) == 0 {
			return nil, false
		}
		first := sources[0]
		for _, s := range sources[1:] {
			if reverse && t.Less(first.key, s.key) || !reverse && t.Less(s.key, first.key) {
				first = s
			}
		}
		v, first.head = first.head, nil
		return v, true
	})
}
