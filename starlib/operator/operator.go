// Package operator is Python's operator module.
package operator

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds operator.
func Module(m *py.Module) {
	binary := func(name string, body func(t *py.Thread, a, b py.Value) py.Value) {
		m.Func(name+"(a, b, /)", func(t *py.Thread, a py.Args) py.Value { return body(t, a[0], a[1]) })
	}
	unary := func(name string, body func(t *py.Thread, a py.Value) py.Value) {
		m.Func(name+"(a, /)", func(t *py.Thread, a py.Args) py.Value { return body(t, a[0]) })
	}
	for op := py.Add; op <= py.MatMul; op++ {
		name := op.Name()
		binary("i"+name, func(t *py.Thread, a, b py.Value) py.Value { return t.InPlace(op, a, b) })
		if op == py.And || op == py.Or {
			name += "_"
		}
		binary(name, func(t *py.Thread, a, b py.Value) py.Value { return t.Binary(op, a, b) })
	}
	for op := py.Eq; op <= py.Ge; op++ {
		binary(op.Name(), func(t *py.Thread, a, b py.Value) py.Value { return t.Compare(op, a, b) })
	}
	for op := py.Neg; op <= py.Abs; op++ {
		unary(op.Name(), func(t *py.Thread, a py.Value) py.Value { return t.Unary(op, a) })
	}
	m.Alias("inv", "invert")
	unary("truth", func(t *py.Thread, a py.Value) py.Value { return py.Bool(t.Truth(a)) })
	unary("not_", func(t *py.Thread, a py.Value) py.Value { return py.Bool(!t.Truth(a)) })
	unary("index", (*py.Thread).ToIndex)
	binary("is_", func(_ *py.Thread, a, b py.Value) py.Value { return py.Bool(py.Is(a, b)) })
	binary("is_not", func(_ *py.Thread, a, b py.Value) py.Value { return py.Bool(!py.Is(a, b)) })
	binary("contains", func(t *py.Thread, a, b py.Value) py.Value { return py.Bool(t.Contains(a, b)) })
	binary("concat", func(t *py.Thread, a, b py.Value) py.Value { return t.Binary(py.Add, sequence(a), b) })
	binary("iconcat", func(t *py.Thread, a, b py.Value) py.Value { return t.InPlace(py.Add, sequence(a), b) })
	binary("countOf", func(t *py.Thread, a, b py.Value) py.Value { return t.CallMethod(py.Tuple(t.Items(a)), "count", b) })
	binary("indexOf", indexOf)
	binary("getitem", (*py.Thread).GetItem)
	binary("delitem", func(t *py.Thread, a, b py.Value) py.Value {
		t.DelItem(a, b)
		return py.None
	})
	m.Func("setitem(a, b, c, /)", func(t *py.Thread, a py.Args) py.Value {
		t.SetItem(a[0], a[1], a[2])
		return py.None
	})
	m.Func("call(obj, /, *args, **kwargs)", func(t *py.Thread, a py.Args) py.Value {
		return t.CallKw(a[0], a[1].(py.Tuple), py.Keywords(a[2].(*py.Dict)))
	})
	getter(m, "itemgetter", (*py.Thread).GetItem)
	getter(m, "attrgetter", func(t *py.Thread, v, path py.Value) py.Value {
		for name := range strings.SplitSeq(t.ToStr(path), ".") {
			v = t.GetAttr(v, name)
		}
		return v
	})
	m.Func("methodcaller(name, /, *args, **kwargs)", func(t *py.Thread, a py.Args) py.Value {
		name, args, keywords := t.ToStr(a[0]), a[1].(py.Tuple), py.Keywords(a[2].(*py.Dict))
		return accessor(func(t *py.Thread, v py.Value) py.Value { return t.CallKw(t.GetAttr(v, name), args, keywords) })
	})
}

func sequence(v py.Value) py.Value {
	if _, ok := py.As[py.ItemGetter](v); !ok || py.IsMapping(v) {
		panic(py.TypeError.Errorf("'%s' object can't be concatenated", py.TypeName(v)))
	}
	return v
}

func indexOf(t *py.Thread, items, wanted py.Value) py.Value {
	i := py.Int(0)
	for item := range t.Each(items) {
		if t.Equal(item, wanted) {
			return i
		}
		i++
	}
	panic(py.ValueError.Errorf("sequence.index(x): x not in sequence"))
}

func getter(m *py.Module, name string, get func(t *py.Thread, v, key py.Value) py.Value) {
	m.Func(name+"(key, /, *keys)", func(_ *py.Thread, a py.Args) py.Value {
		keys := append(py.Tuple{a[0]}, a[1].(py.Tuple)...)
		return accessor(func(t *py.Thread, v py.Value) py.Value {
			if len(keys) == 1 {
				return get(t, v, keys[0])
			}
			found := make(py.Tuple, len(keys))
			for i, key := range keys {
				found[i] = get(t, v, key)
			}
			return found
		})
	})
}

// getterObject is a callable that, unlike a builtin, has no repr to get wrong.
type getterObject struct {
	py.Base
	f *py.Builtin
}

var getterType = py.NewType("operator.getter", nil)

func accessor(get func(t *py.Thread, v py.Value) py.Value) py.Value {
	return &getterObject{f: py.NewFunc("getter(obj, /)", func(t *py.Thread, a py.Args) py.Value { return get(t, a[0]) })}
}

func (*getterObject) Class() *py.Type { return getterType }

func (g *getterObject) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	return g.f.Call(t, args, keywords)
}
