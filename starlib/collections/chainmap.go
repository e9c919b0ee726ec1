package collections

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/mapping"
)

var chainMapType = py.NewType("collections.ChainMap", (*chainMap)(nil))

type chainMap struct {
	py.Base
	maps *py.List
}

func newChainMap(maps ...py.Value) *chainMap {
	if len(maps) == 0 {
		return newChainMap(py.NewDict())
	}
	return &chainMap{maps: py.NewList(slices.Clone(maps)...)}
}

func (c *chainMap) first(t *py.Thread) py.Value { return t.GetItem(c.maps, zero) }

func (c *chainMap) rest() []py.Value { return c.maps.Items[min(1, len(c.maps.Items)):] }

// keys holds the keys in the order of the last map first.
func (c *chainMap) keys(t *py.Thread) *py.Dict {
	keys := py.NewDict()
	for _, m := range slices.Backward(c.maps.Items) {
		for key := range t.Each(m) {
			keys.Set(t, key, py.None)
		}
	}
	return keys
}

func (*chainMap) Class() *py.Type                         { return chainMapType }
func (c *chainMap) Len(t *py.Thread) int                  { return c.keys(t).Size() }
func (c *chainMap) Iter(t *py.Thread) py.Iterator         { return t.Iter(c.keys(t)) }
func (c *chainMap) SetItem(t *py.Thread, key, v py.Value) { t.SetItem(c.first(t), key, v) }
func (c *chainMap) Repr(t *py.Thread) string              { return c.reprAs(t, "ChainMap") }
func (c *chainMap) Plain(t *py.Thread) any                { return mapping.Plain(t, c) }

func (c *chainMap) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	return mapping.Compare(t, op, c, other)
}

func (c *chainMap) Binary(_ *py.Thread, op py.Op, _ py.Value, _ bool) py.Value {
	if op == py.Or {
		panic(py.Unsupported("| with a ChainMap"))
	}
	return nil
}

func (c *chainMap) reprAs(t *py.Thread, name string) string {
	return name + "(" + strings.TrimSuffix(t.Repr(c.maps)[1:], "]") + ")"
}

func (c *chainMap) Contains(t *py.Thread, key py.Value) bool {
	return slices.ContainsFunc(c.maps.Items, func(m py.Value) bool { return t.Contains(m, key) })
}

func (c *chainMap) GetItem(t *py.Thread, key py.Value) (v py.Value) {
	for _, m := range c.maps.Items {
		if t.Catch(py.KeyError, func() { v = t.GetItem(m, key) }) == nil {
			return v
		}
	}
	panic(py.KeyError.New(key))
}

func (c *chainMap) DelItem(t *py.Thread, key py.Value) {
	if !t.Contains(c.first(t), key) {
		panic(py.KeyError.Errorf("Key not found in the first mapping: %s", t.Repr(key)))
	}
	t.DelItem(c.first(t), key)
}

func (c *chainMap) Copy(t *py.Thread, item func(py.Value) py.Value) py.Value {
	clone := newChainMap(t.CallMethod(item(c.first(t)), "copy"))
	for _, m := range c.rest() {
		clone.maps.Items = append(clone.maps.Items, item(m))
	}
	return clone
}

func (*chainMap) Define(class *py.Type) {
	d := py.Members[*chainMap](class)
	d.Init(func() *chainMap { return newChainMap() }, "(*maps)",
		func(_ *py.Thread, c *chainMap, a py.Args) { *c = *newChainMap(a[0].(py.Tuple)...) })
	mapping.Define(class)
	d.Property("maps", func(_ *py.Thread, c *chainMap) py.Value { return c.maps })
	d.Property("parents", func(_ *py.Thread, c *chainMap) py.Value { return newChainMap(c.rest()...) })
	d.Method("new_child(m=None, **kwargs)", func(t *py.Thread, c *chainMap, a py.Args) py.Value {
		child := a[1]
		if !py.IsNone(a[0]) {
			if child = a[0]; t.Truth(a[1]) {
				t.CallMethod(child, "update", a[1])
			}
		}
		return newChainMap(append([]py.Value{child}, c.maps.Items...)...)
	})
	d.Method("pop(key, default=?)", func(t *py.Thread, c *chainMap, a py.Args) py.Value {
		v := a[1]
		if found := t.Contains(c.first(t), a[0]); found || v == nil {
			if found {
				v = c.GetItem(t, a[0])
			}
			c.DelItem(t, a[0])
		}
		return v
	})
	defineContainer(class)
	d.Lacks("clear fromkeys popitem")
}
