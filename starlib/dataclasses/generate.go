package dataclasses

import (
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// options are the arguments of the decorator.
type options struct{ init, repr, eq, order, unsafeHash, frozen, matchArgs, keywordOnly, slots bool }

// apply turns a class into a dataclass.
func (o options) apply(t *py.Thread, class *py.Type) py.Value {
	own := class.Own()
	inherited := class.Lookup(frozenAttr)
	if inherited != nil && o.frozen != t.Truth(inherited) {
		kinds := map[bool]string{true: "frozen", false: "non-frozen"}
		panic(py.TypeError.Errorf("cannot inherit %s dataclass from a %s one", kinds[o.frozen], kinds[!o.frozen]))
	}
	own.SetStr(fieldsAttr, o.collect(t, class))
	own.SetStr(frozenAttr, py.Bool(o.frozen))
	hash := own.GetStr("__hash__")
	ownHash := hash != nil && (!py.IsNone(hash) || own.GetStr("__eq__") == nil)
	offer := func(wanted bool, name string, member func() py.Value) {
		if wanted && own.GetStr(name) == nil {
			own.SetStr(name, member())
		}
	}
	offer(o.init, "__init__", func() py.Value { return o.initializer(t, class) })
	offer(o.repr, "__repr__", func() py.Value { return reprMethod(class) })
	for op := py.Eq; op <= py.Ge; op++ {
		offer(op == py.Eq && o.eq || op > py.Ne && o.order, "__"+op.Name()+"__", func() py.Value { return comparison(class, op) })
	}
	offer(o.frozen, "__setattr__", func() py.Value { return guard(class, "__setattr__(name, value)", "assign to") })
	offer(o.frozen, "__delattr__", func() py.Value { return guard(class, "__delattr__(name)", "delete") })
	offer(o.matchArgs, "__match_args__", func() py.Value {
		return names(fieldsOf(class, func(f *field) bool { return f.init && f.kind != classVar && !f.byKeyword() }))
	})
	offer(o.slots, "__slots__", func() py.Value { return names(fieldsOf(class, (*field).stored)) })
	switch {
	case ownHash:
	case o.unsafeHash || o.eq && o.frozen:
		hashed := fieldsOf(class, func(f *field) bool { return f.stored() && (py.IsNone(f.hash) && f.compare || t.Truth(f.hash)) })
		own.SetStr("__hash__", py.NewMethod("__hash__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
			return py.Int(t.Hash(valuesOf(t, self, hashed)))
		}))
	case o.eq:
		own.SetStr("__hash__", py.None)
	}
	return class
}

func names(fields []*field) (names py.Tuple) {
	for _, f := range fields {
		names = append(names, py.Str(f.name))
	}
	return names
}

func valuesOf(t *py.Thread, self py.Value, fields []*field) (values py.Tuple) {
	for _, f := range fields {
		values = append(values, t.GetAttr(self, f.name))
	}
	return values
}

// hintName returns the ClassVar of ClassVar[int], also when the annotation is text.
func hintName(hint py.Value) string {
	switch hint := hint.(type) {
	case *py.Alias:
		return hintName(hint.Origin)
	case *py.Hint:
		return hint.Name
	case py.Str:
		return regexp.MustCompile(`^\s*(?:\w+\s*\.\s*)?(\w*)`).FindStringSubmatch(string(hint))[1]
	}
	return ""
}

// collect gathers the inherited fields and the class's own.
func (o options) collect(t *py.Thread, class *py.Type) *py.Dict {
	fields := py.NewDict()
	for _, base := range slices.Backward(class.MRO()[1:]) {
		if inherited := base.Lookup(fieldsAttr); inherited != nil {
			fields.Update(t, inherited)
		}
	}
	annotations, _ := class.Own().GetStr("__annotations__").(*py.Dict)
	for key, hint := range annotations.All() {
		if hintName(hint) == keywordOnly.Name {
			o.keywordOnly = true
		} else {
			fields.Set(t, key, o.declare(t, class, t.ToStr(key), hint))
		}
	}
	for name, member := range class.Own().All() {
		if _, isField := member.(*field); isField {
			panic(py.TypeError.Errorf("%s is a field but has no type annotation", t.Repr(name)))
		}
	}
	return fields
}

func (o options) declare(t *py.Thread, class *py.Type, name string, hint py.Value) *field {
	f := &field{init: true, repr: true, compare: true, hash: py.None}
	if class.Lookup(name) != nil {
		f.initial = t.LookupAttr(class, name)
	}
	if given, ok := f.initial.(*field); ok {
		if *f = *given; f.initial == nil {
			class.Own().Delete(t, py.Str(name))
		} else {
			class.Own().SetStr(name, f.initial)
		}
	}
	f.name, f.hint, f.kind = name, hint, map[string]fieldKind{"ClassVar": classVar, "InitVar": initVar}[hintName(hint)]
	f.keywordOnlyFlag = py.Bool(t.Truth(orDefault(f.keywordOnlyFlag, py.Bool(o.keywordOnly))))
	if f.stored() && f.initial != nil && !py.IsInstance(f.initial, py.TupleType) && t.Catch(py.TypeError, func() { t.Hash(f.initial) }) != nil &&
		py.IsNone(py.TypeOf(f.initial).Lookup("__hash__")) {
		panic(py.ValueError.Errorf("mutable default %s for field %s is not allowed: use default_factory", t.Repr(py.TypeOf(f.initial)), name))
	}
	return f
}

func (o options) initializer(t *py.Thread, class *py.Type) py.Value {
	params := []py.Param{{Name: "self", Kind: py.PositionalOnly}}
	for _, kind := range []py.ParamKind{py.Positional, py.KeywordOnly} {
		for _, f := range fieldsOf(class, func(f *field) bool { return f.init && f.kind != classVar && f.byKeyword() == (kind == py.KeywordOnly) }) {
			if kind == py.Positional && !f.hasDefault() && params[len(params)-1].Optional {
				panic(py.TypeError.Errorf("non-default argument '%s' follows default argument", f.name))
			}
			params = append(params, py.Param{Name: f.name, Kind: kind, Default: f.initial, Optional: f.hasDefault()})
		}
	}
	fields := fieldsOf(class, func(f *field) bool { return f.kind != classVar })
	code := &py.Code{Start: py.Frame{Function: "__init__"}, QualName: class.QualName() + ".__init__", Module: class.Module, Doc: py.None}
	return py.NewFunction(code, params, func(a py.Args) py.Value {
		var initVars []py.Value
		for _, f := range fields {
			v := f.initial
			if i := slices.IndexFunc(params[1:], func(p py.Param) bool { return p.Name == f.name }); i >= 0 {
				v = a[i+1]
			}
			if v == nil && f.factory != nil {
				v = t.Call(f.factory)
			}
			switch {
			case v == nil, !f.init && f.factory == nil && !o.slots: // the class holds the default
			case f.kind == initVar:
				initVars = append(initVars, v)
			case o.frozen:
				t.StoreAttr(a[0], f.name, v)
			default:
				t.SetAttr(a[0], f.name, v)
			}
		}
		if class.Lookup("__post_init__") != nil {
			t.CallMethod(a[0], "__post_init__", initVars...)
		}
		return py.None
	})
}

func reprMethod(class *py.Type) py.Value {
	shown := fieldsOf(class, func(f *field) bool { return f.stored() && f.repr })
	return py.NewMethod("__repr__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
		return py.Str(t.ReprOnce(self, "...", func() string {
			parts := make([]string, len(shown))
			for i, f := range shown {
				parts[i] = f.name + "=" + t.Repr(t.GetAttr(self, f.name))
			}
			return py.TypeOf(self).QualName() + "(" + strings.Join(parts, ", ") + ")"
		}))
	})
}

func comparison(class *py.Type, op py.Op) py.Value {
	compared := fieldsOf(class, func(f *field) bool { return f.stored() && f.compare })
	return py.NewMethod("__"+op.Name()+"__(other)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		if py.TypeOf(self) != py.TypeOf(a[0]) {
			return py.NotImplemented
		}
		return t.CompareItems(op, valuesOf(t, self, compared), valuesOf(t, a[0], compared))
	})
}

// guard makes the __setattr__ or __delattr__ of a frozen class. A plain subclass may still add attributes.
func guard(class *py.Type, signature, verb string) py.Value {
	return py.NewMethod(signature, func(t *py.Thread, self py.Value, a py.Args) py.Value {
		if py.TypeOf(self) == class || t.Contains(class.Lookup(fieldsAttr), a[0]) {
			panic(frozenError.Errorf("cannot %s field %s", verb, t.Repr(a[0])))
		}
		t.StoreAttr(self, t.ToStr(a[0]), append(slices.Clone(a), nil)[1])
		return py.None
	})
}
