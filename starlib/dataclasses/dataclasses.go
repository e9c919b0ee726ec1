// Package dataclasses is Python's dataclasses module.
package dataclasses

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/copymod"
)

const (
	fieldsAttr = "__dataclass_fields__"
	frozenAttr = "__dataclass_frozen__"
)

var (
	frozenError = py.NewException("dataclasses.FrozenInstanceError", py.AttributeError)
	fieldType   = py.NewType("dataclasses.Field", (*field)(nil))

	missing     = &py.Hint{Name: "MISSING"}
	keywordOnly = &py.Hint{Name: "KW_ONLY"}
)

// Module builds dataclasses.
func Module(m *py.Module) {
	m.Add(frozenError, fieldType)
	m.Set("MISSING", missing)
	m.Set("KW_ONLY", keywordOnly)
	m.Set("InitVar", &py.Hint{Name: "InitVar"})
	m.Func("dataclass(cls=None, /, *, init=True, repr=True, eq=True, order=False, unsafe_hash=False, frozen=False, "+
		"match_args=True, kw_only=False, slots=False, weakref_slot=False)", func(t *py.Thread, a py.Args) py.Value {
		o := options{t.Truth(a[1]), t.Truth(a[2]), t.Truth(a[3]), t.Truth(a[4]), t.Truth(a[5]), t.Truth(a[6]), t.Truth(a[7]), t.Truth(a[8]), t.Truth(a[9])}
		decorate := py.NewFunc("dataclass(cls)", func(t *py.Thread, a py.Args) py.Value { return o.apply(t, py.Arg[*py.Type](a[0], "a class")) })
		if py.IsNone(a[0]) {
			return decorate
		}
		return t.Call(decorate, a[0])
	})
	m.Func("field(*, default=?, default_factory=?, init=True, repr=True, hash=None, compare=True, metadata=None, kw_only=?)", newField)
	m.Func("is_dataclass(obj)", func(_ *py.Thread, a py.Args) py.Value { return py.Bool(classOf(a[0]).Lookup(fieldsAttr) != nil) })
	m.Func("fields(class_or_instance)", func(_ *py.Thread, a py.Args) py.Value {
		if classOf(a[0]).Lookup(fieldsAttr) == nil {
			panic(py.TypeError.Errorf("must be called with a dataclass type or instance"))
		}
		var all py.Tuple
		for _, f := range fieldsOf(classOf(a[0]), (*field).stored) {
			all = append(all, f)
		}
		return all
	})
	m.Func("asdict(obj, *, dict_factory=?)", func(t *py.Thread, a py.Args) py.Value {
		return flattener{t, orDefault(a[1], py.DictType), true}.flatten(instance(a[0], "asdict"))
	})
	m.Func("astuple(obj, *, tuple_factory=?)", func(t *py.Thread, a py.Args) py.Value {
		return flattener{t, orDefault(a[1], py.TupleType), false}.flatten(instance(a[0], "astuple"))
	})
	m.Func("replace(obj, /, **changes)", replace)
	m.Lacks("make_dataclass")
}

func orDefault(v, fallback py.Value) py.Value {
	if v == nil {
		return fallback
	}
	return v
}

func classOf(v py.Value) *py.Type {
	if class, ok := v.(*py.Type); ok {
		return class
	}
	return py.TypeOf(v)
}

func instance(v py.Value, caller string) py.Value {
	if py.TypeOf(v).Lookup(fieldsAttr) == nil {
		panic(py.TypeError.Errorf("%s() should be called on dataclass instances", caller))
	}
	return v
}

type fieldKind uint8

const (
	ordinary fieldKind = iota
	classVar
	initVar
)

type field struct {
	py.Base
	name                            string
	kind                            fieldKind
	hint, initial, factory          py.Value // the last two may be nil
	metadata, hash, keywordOnlyFlag py.Value
	init, repr, compare             bool
}

func newField(t *py.Thread, a py.Args) py.Value {
	given := func(v py.Value) py.Value {
		if v == py.Value(missing) {
			return nil
		}
		return v
	}
	f := &field{initial: given(a[0]), factory: given(a[1]), init: t.Truth(a[2]), repr: t.Truth(a[3]), hash: a[4],
		compare: t.Truth(a[5]), metadata: a[6], keywordOnlyFlag: given(a[7])}
	if f.initial != nil && f.factory != nil {
		panic(py.ValueError.Errorf("cannot specify both default and default_factory"))
	}
	return f
}

func (*field) Class() *py.Type    { return fieldType }
func (f *field) stored() bool     { return f.kind == ordinary }
func (f *field) hasDefault() bool { return f.initial != nil || f.factory != nil }
func (f *field) byKeyword() bool  { return f.keywordOnlyFlag == py.Value(py.True) }

func (*field) Define(c *py.Type) {
	d := py.Members[*field](c)
	d.Property("name", func(_ *py.Thread, f *field) py.Value { return py.Str(f.name) })
	d.Property("type", func(_ *py.Thread, f *field) py.Value { return orDefault(f.hint, py.None) })
	d.Property("default", func(_ *py.Thread, f *field) py.Value { return orDefault(f.initial, missing) })
	d.Property("default_factory", func(_ *py.Thread, f *field) py.Value { return orDefault(f.factory, missing) })
	d.Property("init", func(_ *py.Thread, f *field) py.Value { return py.Bool(f.init) })
	d.Property("repr", func(_ *py.Thread, f *field) py.Value { return py.Bool(f.repr) })
	d.Property("compare", func(_ *py.Thread, f *field) py.Value { return py.Bool(f.compare) })
	d.Property("hash", func(_ *py.Thread, f *field) py.Value { return orDefault(f.hash, py.None) })
	d.Property("kw_only", func(_ *py.Thread, f *field) py.Value { return py.Bool(f.byKeyword()) })
	d.Property("metadata", func(_ *py.Thread, f *field) py.Value {
		if py.IsNone(f.metadata) {
			return py.NewDict()
		}
		return f.metadata
	})
	d.Lacks("")
}

// fieldsOf returns the fields of a dataclass that pass a test, in order.
func fieldsOf(class *py.Type, test func(*field) bool) (fields []*field) {
	for _, v := range py.Arg[*py.Dict](class.Lookup(fieldsAttr), "a dict of fields").All() {
		if f := py.Arg[*field](v, "a Field"); test(f) {
			fields = append(fields, f)
		}
	}
	return fields
}

func replace(t *py.Thread, a py.Args) py.Value {
	self, changes := instance(a[0], "replace"), a[1].(*py.Dict)
	for _, f := range fieldsOf(py.TypeOf(self), func(f *field) bool { return f.kind != classVar }) {
		switch changed := changes.GetStr(f.name) != nil; {
		case changed && !f.init:
			panic(py.ValueError.Errorf("field %s is declared with init=False, it cannot be specified with replace()", f.name))
		case changed || !f.init:
		case f.kind == initVar && f.initial == nil:
			panic(py.ValueError.Errorf("InitVar '%s' must be specified with replace()", f.name))
		default:
			changes.SetStr(f.name, t.GetAttr(self, f.name))
		}
	}
	return t.CallKw(py.TypeOf(self), nil, py.Keywords(changes))
}

// flattener is asdict, with named set, or astuple.
type flattener struct {
	t       *py.Thread
	factory py.Value
	named   bool
}

func (fl flattener) flatten(v py.Value) py.Value {
	t, class := fl.t, py.TypeOf(v)
	defer t.Descend()()
	var items []py.Value
	switch {
	case class.Lookup(fieldsAttr) != nil:
		for _, f := range fieldsOf(class, (*field).stored) {
			item := fl.flatten(t.GetAttr(v, f.name))
			if fl.named {
				item = py.Tuple{py.Str(f.name), item}
			}
			items = append(items, item)
		}
		return t.Call(fl.factory, py.NewList(items...))
	case slices.ContainsFunc([]*py.Type{py.ListType, py.TupleType, py.DictType}, class.IsSubclass):
		return copymod.Rebuild(t, v, fl.flatten)
	}
	return copymod.Deep(t, v)
}
