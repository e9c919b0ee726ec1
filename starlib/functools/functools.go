// Package functools is Python's functools module.
package functools

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds functools.
func Module(m *py.Module) {
	m.Add(partialType, cachedPropertyType)
	m.Func("reduce(function, iterable, initial=?, /)", reduce)
	m.Func("update_wrapper(wrapper, wrapped)", func(t *py.Thread, a py.Args) py.Value { return updateWrapper(t, a[0], a[1]) })
	m.Func("wraps(wrapped)", func(_ *py.Thread, a py.Args) py.Value {
		wrapped := a[0]
		return py.NewFunc("wraps(wrapper)", func(t *py.Thread, a py.Args) py.Value { return updateWrapper(t, a[0], wrapped) })
	})
	m.Func("lru_cache(maxsize=128, typed=False)", lruCache)
	m.Func("cache(user_function, /)", func(t *py.Thread, a py.Args) py.Value { return memoize(t, a[0], py.None, false) })
	m.Func("cmp_to_key(mycmp)", func(_ *py.Thread, a py.Args) py.Value {
		compare := a[0]
		return py.NewFunc("K(obj)", func(_ *py.Thread, a py.Args) py.Value { return &sortKey{compare: compare, item: a[0]} })
	})
	m.Func("total_ordering(cls)", totalOrdering)
	m.Func("singledispatch(func)", singleDispatch)
	m.Lacks("WRAPPER_ASSIGNMENTS WRAPPER_UPDATES partialmethod singledispatchmethod")
}

func reduce(t *py.Thread, a py.Args) py.Value {
	if !py.IsIterable(a[1]) {
		panic(py.TypeError.Errorf("reduce() arg 2 must support iteration"))
	}
	total := a[2]
	for v := range t.Each(a[1]) {
		if total == nil {
			total = v
		} else {
			total = t.Call(a[0], total, v)
		}
	}
	if total == nil {
		panic(py.TypeError.Errorf("reduce() of empty iterable with no initial value"))
	}
	return total
}

func updateWrapper(t *py.Thread, wrapper, wrapped py.Value) py.Value {
	names := []string{"__name__", "__qualname__"}
	if _, ok := wrapped.(*py.Function); ok {
		names = append(names, "__doc__")
	}
	for _, name := range names {
		if v := t.LookupAttr(wrapped, name); v != nil {
			t.SetAttr(wrapper, name, v)
		}
	}
	attrs := py.AttrsOf(wrapped)
	if f, ok := wrapped.(*function); ok {
		attrs = &f.dict
	}
	for name, v := range attrs.All() {
		t.SetAttr(wrapper, t.ToStr(name), v)
	}
	t.SetAttr(wrapper, "__wrapped__", wrapped)
	return wrapper
}

// attrs is embedded by an object that takes any attribute.
type attrs struct {
	py.Base
	dict py.Dict
}

func (a *attrs) Attr(_ *py.Thread, name string) py.Value { return a.dict.GetStr(name) }

func (a *attrs) SetAttr(_ *py.Thread, name string, v py.Value) bool {
	a.dict.SetStr(name, v)
	return true
}

// function is what a decorator written in Go returns. Like a def, it binds to an instance.
type function struct {
	attrs
	call func(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value
}

var functionType = py.NewType("functools.wrapper", (*function)(nil))

func (*function) Class() *py.Type { return functionType }
func (*function) Define(c *py.Type) {
	py.Members[*function](c).Lacks("__module__ __annotations__ dispatch registry")
}

func (f *function) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	return f.call(t, args, keywords)
}

func (f *function) Bind(_ *py.Thread, self py.Value, _ *py.Type) py.Value {
	if self == nil {
		return f
	}
	return &py.BoundMethod{Self: self, Func: f}
}

func (f *function) add(signature string, body func(t *py.Thread, a py.Args) py.Value) {
	member := py.NewFunc(signature, body)
	f.dict.SetStr(member.Name, member)
}

func singleDispatch(t *py.Thread, a py.Args) py.Value {
	byClass := map[*py.Type]py.Value{py.ObjectType: a[0]}
	f := &function{call: func(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
		if len(args) == 0 {
			panic(py.TypeError.Errorf("singledispatch function requires at least 1 positional argument"))
		}
		order := py.TypeOf(args[0]).MRO()
		nearest := slices.IndexFunc(order, func(c *py.Type) bool { return byClass[c] != nil })
		return t.CallKw(byClass[order[nearest]], args, keywords)
	}}
	var register func(t *py.Thread, hint, body py.Value) py.Value
	register = func(t *py.Thread, hint, body py.Value) py.Value {
		if union, ok := hint.(*py.Alias); ok && union.Origin == nil {
			for _, member := range union.Args {
				register(t, member, body)
			}
			return body
		}
		if py.IsNone(hint) {
			hint = py.NoneType
		}
		class, ok := hint.(*py.Type)
		if !ok || slices.Contains([]string{"collections.abc", "numbers", "typing"}, class.Module) {
			panic(py.Unsupported("singledispatch on anything but a concrete class"))
		}
		byClass[class] = body
		return body
	}
	f.add("register(cls, func=None)", func(t *py.Thread, a py.Args) py.Value {
		hint := a[0]
		if _, annotated := hint.(*py.Function); annotated {
			panic(py.Unsupported("register without the class as its argument"))
		}
		if !py.IsNone(a[1]) {
			return register(t, hint, a[1])
		}
		return py.NewFunc("register(func)", func(t *py.Thread, a py.Args) py.Value { return register(t, hint, a[0]) })
	})
	return updateWrapper(t, f, a[0])
}

type partial struct {
	attrs
	f        py.Value
	args     py.Tuple
	keywords *py.Dict
}

var partialType = py.NewType("functools.partial", (*partial)(nil))

func (*partial) Class() *py.Type { return partialType }

func (p *partial) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	merged := p.keywords.Clone()
	for _, keyword := range keywords {
		merged.SetStr(keyword.Name, keyword.Value)
	}
	return t.CallKw(p.f, slices.Concat(p.args, args), py.Keywords(merged))
}

func (*partial) Define(c *py.Type) {
	d := py.Members[*partial](c)
	d.New("(func, /, *args, **keywords)", func(t *py.Thread, a py.Args) py.Value {
		if !py.IsCallable(a[0]) {
			panic(py.TypeError.Errorf("the first argument must be callable"))
		}
		p := &partial{f: a[0], keywords: py.NewDict()}
		if inner, ok := a[0].(*partial); ok {
			p.f, p.args, p.keywords = inner.f, inner.args, inner.keywords.Clone()
		}
		p.args = slices.Concat(p.args, a[1].(py.Tuple))
		p.keywords.Update(t, a[2])
		return p
	})
	d.Property("func", func(_ *py.Thread, p *partial) py.Value { return p.f })
	d.Property("args", func(_ *py.Thread, p *partial) py.Value { return p.args })
	d.Property("keywords", func(_ *py.Thread, p *partial) py.Value { return p.keywords })
	d.Lacks("")
}

// sortKey orders an item by an old-style comparison function.
type sortKey struct {
	py.Base
	compare, item py.Value
}

var sortKeyType = py.NewType("functools.KeyWrapper", nil)

func (*sortKey) Class() *py.Type { return sortKeyType }

func (k *sortKey) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	right, ok := other.(*sortKey)
	if !ok {
		panic(py.TypeError.Errorf("other argument must be K instance"))
	}
	return t.Compare(op, t.Call(k.compare, k.item, right.item), py.Int(0))
}

func totalOrdering(t *py.Thread, a py.Args) py.Value {
	class, ops := py.Arg[*py.Type](a[0], "a class"), []py.Op{py.Lt, py.Le, py.Gt, py.Ge}
	special := func(op py.Op) string { return "__" + op.Name() + "__" }
	defined := func(op py.Op) bool { return class.Lookup(special(op)) != nil }
	i := slices.IndexFunc(ops, defined)
	if i < 0 {
		panic(py.ValueError.Errorf("must define at least one ordering operation: < > <= >="))
	}
	root := ops[i]
	for _, op := range slices.DeleteFunc(ops, defined) {
		t.SetAttr(class, special(op), py.NewMethod(special(op)+"(other)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
			result := t.CallMethod(self, special(root), a[0])
			if result == py.NotImplemented {
				return result
			}
			// The root's answer leaves one order, or two that == tells apart.
			orders := slices.DeleteFunc([]int{-1, 0, 1}, func(order int) bool { return bool(root.Holds(order)) != t.Truth(result) })
			if op.Holds(orders[0]) == op.Holds(orders[len(orders)-1]) {
				return op.Holds(orders[0])
			}
			return py.Bool(t.Truth(t.Compare(py.Eq, self, a[0])) == bool(op.Holds(0)))
		}))
	}
	return class
}
