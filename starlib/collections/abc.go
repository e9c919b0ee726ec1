package collections

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/mapping"
)

// abstract defines a class by its test for instances.
type abstract func(t *py.Thread, v py.Value) bool

func (test abstract) Define(c *py.Type) { py.Members[py.Value](c).InstanceCheck(test) }

// has tests for a protocol, whether native or a special method.
func has[T any](special string) abstract {
	return func(_ *py.Thread, v py.Value) bool {
		if _, isClass := v.(*py.Type); isClass {
			return false
		}
		_, native := py.As[T](v)
		return native || py.TypeOf(v).Lookup(special) != nil
	}
}

func oneOf(classes ...*py.Type) abstract {
	return func(_ *py.Thread, v py.Value) bool { return slices.ContainsFunc(classes, py.TypeOf(v).IsSubclass) }
}

func named(names ...string) abstract {
	return func(_ *py.Thread, v py.Value) bool {
		return py.TypeOf(v).IsNative() && slices.Contains(names, py.TypeOf(v).Name)
	}
}

func either(a, b abstract) abstract {
	return func(t *py.Thread, v py.Value) bool { return a(t, v) || b(t, v) }
}

// hashable looks at the class alone, as Python does: a tuple that holds a list passes.
func hashable(t *py.Thread, v py.Value) bool {
	return py.IsInstance(v, py.TupleType) || t.Catch(py.TypeError, func() { t.Hash(v) }) == nil
}

// ABCModule builds collections.abc.
func ABCModule(m *py.Module) {
	iterator, sized := has[py.Iterator]("__next__"), has[py.Sized]("__len__")
	iterable := either(has[py.Iterable]("__iter__"), has[py.Iterator]("__iter__"))
	mutableSequence := either(oneOf(py.ListType, dequeType), named("bytearray"))
	isMapping := func(_ *py.Thread, v py.Value) bool { return mapping.Is(v) }
	for _, class := range []struct {
		name string
		test abstract
	}{
		{"Callable", func(_ *py.Thread, v py.Value) bool { return py.IsCallable(v) }},
		{"Collection", func(t *py.Thread, v py.Value) bool {
			return sized(t, v) && iterable(t, v) && (py.TypeOf(v).IsNative() || has[py.Container]("__contains__")(t, v))
		}},
		{"Generator", named("generator")},
		{"Hashable", hashable},
		{"ItemsView", named("dict_items")},
		{"Iterable", iterable},
		{"Iterator", func(t *py.Thread, v py.Value) bool { return iterator(t, v) && iterable(t, v) }},
		{"KeysView", named("dict_keys")},
		{"Mapping", isMapping},
		{"MutableMapping", isMapping},
		{"MutableSequence", mutableSequence},
		{"MutableSet", oneOf(py.SetType)},
		{"Sequence", either(mutableSequence, oneOf(py.TupleType, py.StrType, py.BytesType, py.RangeType))},
		{"Set", either(oneOf(py.SetType, py.FrozenSetType), named("dict_keys", "dict_items"))},
		{"Sized", sized},
		{"ValuesView", named("dict_values")},
	} {
		m.Add(py.NewType("collections.abc."+class.name, class.test))
	}
}
