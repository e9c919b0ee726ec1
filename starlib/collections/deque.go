package collections

import (
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

var dequeType = py.NewType("collections.deque", (*deque)(nil))

// deque keeps its items in buffer[head:], with room before them to grow at the left.
type deque struct {
	py.Base
	buffer  []py.Value
	head    int
	maxLen  int // negative if there is none
	changes int // lets an iterator notice a change
}

func (q *deque) items() []py.Value { return q.buffer[q.head:] }

func (q *deque) replace(items []py.Value) {
	q.buffer, q.head = items, 0
	q.changes++
}

func (q *deque) push(v py.Value, left bool) {
	if n := len(q.items()); left && q.head == 0 || !left && q.head > 2*n+8 {
		q.buffer, q.head = append(make([]py.Value, n+4), q.items()...), n+4
	}
	if q.changes++; left {
		q.head--
		q.buffer[q.head] = v
	} else {
		q.buffer = append(q.buffer, v)
	}
	if q.maxLen >= 0 && len(q.items()) > q.maxLen {
		q.pop(!left)
	}
}

func (q *deque) pop(left bool) (v py.Value) {
	if len(q.items()) == 0 {
		panic(py.IndexError.Errorf("pop from an empty deque"))
	}
	if q.changes++; left {
		v, q.buffer[q.head] = q.buffer[q.head], nil
		q.head++
		return v
	}
	last := len(q.buffer) - 1
	v, q.buffer = q.buffer[last], q.buffer[:last]
	return v
}

func (q *deque) extend(t *py.Thread, source py.Value, left bool) *deque {
	if py.Is(py.Unwrap(source), q) {
		source = py.Tuple(slices.Clone(q.items()))
	}
	for v := range t.Each(source) {
		q.push(v, left)
	}
	return q
}

func (q *deque) position(t *py.Thread, key py.Value) int {
	if _, ok := py.As[py.Indexer](key); !ok && py.AsInteger(key) == nil {
		panic(py.TypeError.Errorf("sequence index must be integer, not '%s'", py.TypeName(key)))
	}
	return t.Position(key, len(q.items()), "deque")
}

func (q *deque) iterator(backward bool) py.Iterator {
	changes, i := q.changes, 0
	return py.NewIterator("collections._deque_iterator", func() (py.Value, bool) {
		if q.changes != changes {
			panic(py.RuntimeError.Errorf("deque mutated during iteration"))
		}
		if i++; i > len(q.items()) {
			return nil, false
		}
		if backward {
			return q.buffer[len(q.buffer)-i], true
		}
		return q.items()[i-1], true
	})
}

func (*deque) Class() *py.Type                               { return dequeType }
func (q *deque) Len(*py.Thread) int                          { return len(q.items()) }
func (q *deque) Iter(*py.Thread) py.Iterator                 { return q.iterator(false) }
func (q *deque) Reversed(*py.Thread) py.Iterator             { return q.iterator(true) }
func (q *deque) GetItem(t *py.Thread, key py.Value) py.Value { return q.items()[q.position(t, key)] }
func (q *deque) SetItem(t *py.Thread, key, v py.Value)       { q.items()[q.position(t, key)] = v }
func (q *deque) Repr(t *py.Thread) string                    { return q.reprAs(t, "deque") }

func (q *deque) Plain(t *py.Thread) any {
	defer t.Descend()()
	return t.ToPlain(py.Tuple(q.items()), "deque")
}

func (q *deque) DelItem(t *py.Thread, key py.Value) {
	i := q.position(t, key)
	q.replace(slices.Delete(q.items(), i, i+1))
}

func (q *deque) reprAs(t *py.Thread, name string) string {
	return t.ReprOnce(q, "[...]", func() string {
		text := name + "(" + t.Repr(py.NewList(q.items()...))
		if q.maxLen >= 0 {
			text += fmt.Sprint(", maxlen=", q.maxLen)
		}
		return text + ")"
	})
}

func (q *deque) Copy(_ *py.Thread, item func(py.Value) py.Value) py.Value {
	clone := &deque{maxLen: q.maxLen}
	for _, v := range q.items() {
		clone.push(item(v), false)
	}
	return clone
}

func (q *deque) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	if other, ok := py.As[*deque](other); ok {
		return t.CompareItems(op, q.items(), other.items())
	}
	return nil
}

func (q *deque) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	if op == py.Add && !reflected && !py.IsInstance(other, dequeType) {
		panic(py.TypeError.Errorf(`can only concatenate deque (not "%s") to deque`, py.TypeName(other)))
	}
	if op == py.Mul || op == py.Add && !reflected {
		return shallowCopy(t, q).(*deque).InPlace(t, op, other)
	}
	return nil
}

func (q *deque) InPlace(t *py.Thread, op py.Op, other py.Value) py.Value {
	switch op {
	case py.Add:
		return q.extend(t, other, false)
	case py.Mul:
		repeated := t.Binary(op, py.Tuple(slices.Clone(q.items())), other)
		q.replace(nil)
		return q.extend(t, repeated, false)
	}
	return nil
}

func (q *deque) index(t *py.Thread, args ...py.Value) (i py.Value) {
	if t.Catch(py.ValueError, func() { i = t.CallMethod(py.Tuple(q.items()), "index", args...) }) != nil {
		panic(py.ValueError.Errorf("%s is not in deque", t.Repr(args[0])))
	}
	return i
}

func (q *deque) rotate(steps int) {
	if n := len(q.items()); n > 0 {
		for range max(steps%n, -(steps % n)) {
			q.push(q.pop(steps < 0), steps > 0)
		}
	}
}

func (*deque) Define(c *py.Type) {
	d := py.Members[*deque](c)
	d.Init(func() *deque { return &deque{maxLen: -1} }, "(iterable=(), maxlen=None)", func(t *py.Thread, q *deque, a py.Args) {
		if !py.IsNone(a[1]) {
			if q.maxLen = t.ToInt(a[1]); q.maxLen < 0 {
				panic(py.ValueError.Errorf("maxlen must be non-negative"))
			}
		}
		q.replace(nil)
		q.extend(t, a[0], false)
	})
	change := func(signature string, body func(t *py.Thread, q *deque, a py.Args)) {
		d.Method(signature, func(t *py.Thread, q *deque, a py.Args) py.Value {
			body(t, q, a)
			return py.None
		})
	}
	for _, side := range []string{"", "left"} {
		left := side != ""
		change("append"+side+"(item, /)", func(_ *py.Thread, q *deque, a py.Args) { q.push(a[0], left) })
		change("extend"+side+"(iterable, /)", func(t *py.Thread, q *deque, a py.Args) { q.extend(t, a[0], left) })
		d.Method("pop"+side+"()", func(_ *py.Thread, q *deque, _ py.Args) py.Value { return q.pop(left) })
	}
	change("clear()", func(_ *py.Thread, q *deque, _ py.Args) { q.replace(nil) })
	change("rotate(n=1, /)", func(t *py.Thread, q *deque, a py.Args) { q.rotate(t.ToInt(a[0])) })
	change("remove(value, /)", func(t *py.Thread, q *deque, a py.Args) { q.DelItem(t, q.index(t, a[0])) })
	change("reverse()", func(_ *py.Thread, q *deque, _ py.Args) {
		slices.Reverse(q.items())
		q.changes++
	})
	change("insert(index, value, /)", func(t *py.Thread, q *deque, a py.Args) {
		if len(q.items()) == q.maxLen {
			panic(py.IndexError.Errorf("deque already at its maximum size"))
		}
		list := py.NewList(q.items()...)
		t.CallMethod(list, "insert", a...)
		q.replace(list.Items)
	})
	d.Method("index(value, start=0, stop=0x7fffffffffffffff, /)", func(t *py.Thread, q *deque, a py.Args) py.Value { return q.index(t, a...) })
	d.Method("count(value, /)", func(t *py.Thread, q *deque, a py.Args) py.Value {
		return t.CallMethod(py.Tuple(q.items()), "count", a...)
	})
	d.Property("maxlen", func(_ *py.Thread, q *deque) py.Value {
		if q.maxLen < 0 {
			return py.None
		}
		return py.Int(q.maxLen)
	})
	defineContainer(c)
	d.Lacks("")
}
