// Package copymod is Python's copy module.
package copymod

import "github.com/starflow-etl/starflow/internal/lang/py"

// Module builds copy.
func Module(m *py.Module) {
	m.Func("copy(x)", func(t *py.Thread, a py.Args) py.Value {
		if own := t.Override(a[0], "__copy__"); own != nil {
			return t.Call(own)
		}
		return Rebuild(t, a[0], func(item py.Value) py.Value { return item })
	})
	m.Func("deepcopy(x, memo=None)", func(t *py.Thread, a py.Args) py.Value {
		if c, ok := a[1].(*copier); ok {
			return c.deep(a[0])
		}
		return Deep(t, a[0])
	})
	m.Lacks("Error error")
}

// Deep is copy.deepcopy(v).
func Deep(t *py.Thread, v py.Value) py.Value {
	return (&copier{t: t, copies: map[py.Value]py.Value{}}).deep(v)
}

// Rebuild copies v, passing the values that it holds through item.
func Rebuild(t *py.Thread, v py.Value, item func(py.Value) py.Value) py.Value {
	return rebuild(t, v, item, func(py.Value) {})
}

// rebuild calls started with the copy before filling it, where it can, for what contains itself.
func rebuild(t *py.Thread, v py.Value, item func(py.Value) py.Value, started func(py.Value)) py.Value {
	switch v := v.(type) {
	case *py.List:
		clone := py.NewList()
		started(clone)
		*clone = *v.Copy(t, item).(*py.List)
		return clone
	case *py.Dict:
		clone := py.NewDict()
		started(clone)
		*clone = *v.Copy(t, item).(*py.Dict)
		return clone
	case *py.Instance:
		native := v.Underlying()
		if native != nil {
			native = Rebuild(t, native, item)
		}
		clone := py.NewInstance(v.Class(), native)
		started(clone)
		clone.Attrs = *v.Attrs.Copy(t, item).(*py.Dict)
		return clone
	case py.Copier:
		return v.Copy(t, item)
	case py.Hasher, py.Callable, py.Bool, *py.Hint:
		return v
	}
	if !py.IsNone(v) {
		panic(py.Unsupported("copying a %s", py.TypeName(v)))
	}
	return v
}

// copier is the memo of one deep copy.
type copier struct {
	py.Base
	t      *py.Thread
	copies map[py.Value]py.Value
}

var memoType = py.NewType("copy.memo", nil)

func (*copier) Class() *py.Type { return memoType }

func (*copier) SetItem(*py.Thread, py.Value, py.Value) {
	panic(py.Unsupported("using the memo of deepcopy"))
}
func (*copier) GetItem(*py.Thread, py.Value) py.Value {
	panic(py.Unsupported("using the memo of deepcopy"))
}

func (c *copier) deep(v py.Value) py.Value {
	defer c.t.Descend()()
	switch v.(type) {
	case py.Tuple, py.Str, py.Int, py.Float: // these have no identity to keep
		return Rebuild(c.t, v, c.deep)
	}
	if c.copies[v] == nil {
		if own := c.t.Override(v, "__deepcopy__"); own != nil {
			c.copies[v] = c.t.Call(own, c)
		} else {
			c.copies[v] = rebuild(c.t, v, c.deep, func(clone py.Value) { c.copies[v] = clone })
		}
	}
	return c.copies[v]
}
