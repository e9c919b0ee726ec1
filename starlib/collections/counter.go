package collections

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/mapping"
)

var counterType = py.NewType("collections.Counter", (*counter)(nil), py.DictType)

type counter struct{ extendedDict }

const zero = py.Int(0)

func newCounter() *counter { return &counter{newExtendedDict()} }

func (*counter) Class() *py.Type                      { return counterType }
func (c *counter) Repr(t *py.Thread) string           { return c.reprAs(t, "Counter") }
func (c *counter) DelItem(t *py.Thread, key py.Value) { c.dict.Delete(t, key) }

func (c *counter) reprAs(t *py.Thread, name string) string {
	if c.dict.Size() == 0 {
		return name + "()"
	}
	ordered := py.NewDict()
	if t.Catch(py.TypeError, func() { ordered.Update(t, py.Tuple(c.mostCommon(t))) }) != nil {
		ordered = c.dict
	}
	return name + "(" + t.Repr(ordered) + ")"
}

func (c *counter) GetItem(t *py.Thread, key py.Value) py.Value {
	if v := c.dict.Get(t, key); v != nil {
		return v
	}
	return zero
}

func (c *counter) Copy(t *py.Thread, item func(py.Value) py.Value) py.Value {
	return &counter{c.copied(t, item)}
}

func (c *counter) mostCommon(t *py.Thread) []py.Value {
	pairs := t.Items(t.CallMethod(c.dict, "items"))
	t.Sort(pairs, py.NewFunc("count(pair)", func(_ *py.Thread, a py.Args) py.Value { return a[0].(py.Tuple)[1] }), true)
	return pairs
}

// tally adds or subtracts the counts of mappings, or the items of iterables.
func (c *counter) tally(t *py.Thread, op py.Op, sources ...py.Value) {
	for _, source := range sources {
		switch {
		case py.IsNone(source):
		case !mapping.Is(source):
			for key := range t.Each(source) {
				c.dict.Set(t, key, t.Binary(op, c.GetItem(t, key), py.Int(1)))
			}
		case op == py.Add && c.dict.Size() == 0:
			c.dict.Update(t, source)
		default:
			for key, n := range t.Pairs(source) {
				c.dict.Set(t, key, t.Binary(op, c.GetItem(t, key), n))
			}
		}
	}
}

func isMultiset(op py.Op) bool { return op == py.Add || op == py.Sub || op == py.Or || op == py.And }

// combine applies a multiset operator to two counts.
func combine(t *py.Thread, op py.Op, a, b py.Value) py.Value {
	switch {
	case op == py.Add, op == py.Sub:
		return t.Binary(op, a, b)
	case t.Less(a, b) == (op == py.Or):
		return b
	}
	return a
}

func (c *counter) keepPositive(t *py.Thread) *counter {
	for _, key := range c.dict.Keys() {
		if !t.Truth(t.Compare(py.Gt, c.dict.Get(t, key), zero)) {
			c.dict.Delete(t, key)
		}
	}
	return c
}

func (c *counter) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	right, ok := py.As[*counter](other)
	if !ok || !isMultiset(op) {
		return nil
	}
	left, result := c, newCounter()
	if reflected {
		left, right = right, left
	}
	for key, n := range left.dict.All() {
		result.dict.Set(t, key, combine(t, op, n, right.GetItem(t, key)))
	}
	for key, n := range right.dict.All() {
		if left.dict.Get(t, key) == nil {
			result.dict.Set(t, key, combine(t, op, zero, n))
		}
	}
	return result.keepPositive(t)
}

func (c *counter) InPlace(t *py.Thread, op py.Op, other py.Value) py.Value {
	switch {
	case !isMultiset(op):
		return nil
	case op == py.And:
		for key, n := range c.dict.All() {
			c.dict.Set(t, key, combine(t, op, t.GetItem(other, key), n))
		}
	default:
		for _, item := range t.Items(t.CallMethod(other, "items")) {
			pair := t.Unpack(item, 2)
			c.dict.Set(t, pair[0], combine(t, op, c.GetItem(t, pair[0]), pair[1]))
		}
	}
	return c.keepPositive(t)
}

func (c *counter) Unary(t *py.Thread, op py.Op) py.Value {
	switch op {
	case py.Pos:
		return c.Binary(t, py.Or, newCounter(), false)
	case py.Neg:
		return c.Binary(t, py.Sub, newCounter(), true)
	}
	return nil
}

// Compare takes a missing key for a count of zero.
func (c *counter) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	right, ok := py.As[*counter](other)
	if !ok {
		if py.IsInstance(other, py.DictType) && (op == py.Eq || op == py.Ne) {
			return t.Compare(op, c.dict, py.Unwrap(other))
		}
		return nil
	}
	everywhere := func(op py.Op) py.Bool {
		return py.Bool(!slices.ContainsFunc(append(c.dict.Keys(), right.dict.Keys()...), func(key py.Value) bool {
			return !t.Truth(t.Compare(op, c.GetItem(t, key), right.GetItem(t, key)))
		}))
	}
	switch op {
	case py.Ne:
		return !everywhere(py.Eq)
	case py.Lt:
		return everywhere(py.Le) && !everywhere(py.Eq)
	case py.Gt:
		return everywhere(py.Ge) && !everywhere(py.Eq)
	}
	return everywhere(op)
}

func (c *counter) elements(t *py.Thread) py.Value {
	pairs := t.Iter(t.CallMethod(c.dict, "items"))
	var key py.Value
	left := 0
	return py.NewIterator("itertools.chain", func() (py.Value, bool) {
		for left <= 0 {
			pair, ok := pairs.Next(t)
			if !ok {
				return nil, false
			}
			key, left = pair.(py.Tuple)[0], t.ToInt(pair.(py.Tuple)[1])
		}
		left--
		return key, true
	})
}

func (*counter) Define(class *py.Type) {
	d := py.Members[*counter](class)
	d.Init(newCounter, "(iterable=None, /, **kwds)", func(t *py.Thread, c *counter, a py.Args) { c.tally(t, py.Add, a...) })
	for i, name := range []string{py.Add: "update", py.Sub: "subtract"} {
		d.Method(name+"(iterable=None, /, **kwds)", func(t *py.Thread, c *counter, a py.Args) py.Value {
			c.tally(t, py.Op(i), a...)
			return py.None
		})
	}
	d.Method("most_common(n=None)", func(t *py.Thread, c *counter, a py.Args) py.Value {
		pairs := c.mostCommon(t)
		if !py.IsNone(a[0]) {
			pairs = pairs[:min(max(t.ToInt(a[0]), 0), len(pairs))]
		}
		return py.NewList(pairs...)
	})
	d.Method("elements()", func(t *py.Thread, c *counter, _ py.Args) py.Value { return c.elements(t) })
	d.Method("total()", func(t *py.Thread, c *counter, _ py.Args) py.Value {
		return t.CallMethod(t.Import("builtins"), "sum", t.CallMethod(c.dict, "values"))
	})
	d.Method("__missing__(key)", func(*py.Thread, *counter, py.Args) py.Value { return zero })
	d.StaticMethod("fromkeys(iterable, v=None)", func(*py.Thread, py.Args) py.Value {
		panic(py.NotImplementedError.Errorf("Counter.fromkeys() is undefined.  Use Counter(iterable) instead."))
	})
	defineContainer(class)
	d.Lacks("")
}
