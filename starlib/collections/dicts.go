package collections

import "github.com/starflow-etl/starflow/internal/lang/py"

var (
	defaultDictType = py.NewType("collections.defaultdict", (*defaultDict)(nil), py.DictType)
	orderedDictType = py.NewType("collections.OrderedDict", (*orderedDict)(nil), py.DictType)
)

type defaultDict struct {
	extendedDict
	factory py.Value
}

func (*defaultDict) Class() *py.Type            { return defaultDictType }
func (d *defaultDict) Repr(t *py.Thread) string { return d.reprAs(t, "defaultdict") }

func (d *defaultDict) reprAs(t *py.Thread, name string) string {
	return name + "(" + t.Repr(d.factory) + ", " + t.Repr(d.dict) + ")"
}

func (d *defaultDict) GetItem(t *py.Thread, key py.Value) py.Value {
	if v := d.dict.Get(t, key); v != nil {
		return v
	}
	return d.missing(t, key)
}

func (d *defaultDict) missing(t *py.Thread, key py.Value) py.Value {
	if py.IsNone(d.factory) {
		panic(py.KeyError.New(key))
	}
	v := t.Call(d.factory)
	d.dict.Set(t, key, v)
	return v
}

func (d *defaultDict) Copy(t *py.Thread, item func(py.Value) py.Value) py.Value {
	return &defaultDict{d.copied(t, item), d.factory}
}

func (d *defaultDict) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	if result, ok := d.union(t, op, other, reflected); ok {
		return &defaultDict{result, d.factory}
	}
	return nil
}

func (*defaultDict) Define(c *py.Type) {
	d := py.Members[*defaultDict](c)
	d.Init(func() *defaultDict { return &defaultDict{newExtendedDict(), py.None} },
		"(default_factory=None, items=?, /, **kwargs)", func(t *py.Thread, self *defaultDict, a py.Args) {
			if !py.IsNone(a[0]) && !py.IsCallable(a[0]) {
				panic(py.TypeError.Errorf("first argument must be callable or None"))
			}
			self.factory = a[0]
			self.fill(t, a[1], a[2])
		})
	d.Settable("default_factory", func(_ *py.Thread, self *defaultDict) py.Value { return self.factory },
		func(_ *py.Thread, self *defaultDict, v py.Value) { self.factory = v })
	d.Method("__missing__(key, /)", func(t *py.Thread, self *defaultDict, a py.Args) py.Value { return self.missing(t, a[0]) })
	defineContainer(c)
	defineFromKeys(c)
	d.Lacks("")
}

type orderedDict struct{ extendedDict }

func (*orderedDict) Class() *py.Type            { return orderedDictType }
func (o *orderedDict) Repr(t *py.Thread) string { return o.reprAs(t, "OrderedDict") }

func (o *orderedDict) reprAs(t *py.Thread, name string) string {
	if o.dict.Size() == 0 {
		return name + "()"
	}
	return t.ReprOnce(o, "...", func() string { return name + "(" + t.Repr(o.dict) + ")" })
}

func (o *orderedDict) Copy(t *py.Thread, item func(py.Value) py.Value) py.Value {
	return &orderedDict{o.copied(t, item)}
}

func (o *orderedDict) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	if result, ok := o.union(t, op, other, reflected); ok {
		return &orderedDict{result}
	}
	return nil
}

// Compare also minds the order of the keys, if both sides have one.
func (o *orderedDict) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	dict, ok := py.As[*py.Dict](other)
	if !ok || op != py.Eq && op != py.Ne {
		return nil
	}
	equal := t.Equal(o.dict, dict)
	if equal && py.IsInstance(other, orderedDictType) {
		equal = t.Equal(py.Tuple(o.dict.Keys()), py.Tuple(dict.Keys()))
	}
	return py.Bool(equal == (op == py.Eq))
}

func (*orderedDict) Define(c *py.Type) {
	d := py.Members[*orderedDict](c)
	d.Init(func() *orderedDict { return &orderedDict{newExtendedDict()} }, "(items=?, /, **kwargs)",
		func(t *py.Thread, o *orderedDict, a py.Args) { o.fill(t, a[0], a[1]) })
	d.Method("move_to_end(key, last=True)", func(t *py.Thread, o *orderedDict, a py.Args) py.Value {
		v := o.dict.Delete(t, a[0])
		if v == nil {
			panic(py.KeyError.New(a[0]))
		}
		rest := py.NewDict()
		if !t.Truth(a[1]) {
			*rest, *o.dict = *o.dict, *rest
		}
		o.dict.Set(t, a[0], v)
		o.dict.Update(t, rest)
		return py.None
	})
	d.Method("popitem(last=True)", func(t *py.Thread, o *orderedDict, a py.Args) py.Value {
		for key := range o.dict.All() {
			if t.Truth(a[0]) {
				return t.CallMethod(o.dict, "popitem")
			}
			return py.Tuple{key, o.dict.Delete(t, key)}
		}
		panic(py.KeyError.Errorf("dictionary is empty"))
	})
	for _, name := range []string{"keys", "values", "items"} {
		d.Method(name+"()", func(t *py.Thread, o *orderedDict, _ py.Args) py.Value {
			return &orderedView{view: t.CallMethod(o.dict, name)}
		})
	}
	for _, name := range []string{"pop", "setdefault"} { // unlike dict's, these take keywords
		d.Method(name+"(key, default=?)", func(t *py.Thread, o *orderedDict, a py.Args) py.Value {
			if a[1] == nil {
				a = a[:1]
			}
			return t.CallMethod(o.dict, name, a...)
		})
	}
	defineContainer(c)
	defineFromKeys(c)
	d.Lacks("")
}

// orderedView is a dict's view that shows itself as odict_keys and so on.
type orderedView struct {
	py.Base
	view py.Value
}

func (v *orderedView) Class() *py.Type          { return py.TypeOf(v.view) }
func (v *orderedView) Underlying() py.Value     { return v.view }
func (v *orderedView) Repr(t *py.Thread) string { return "o" + t.Repr(v.view) }
