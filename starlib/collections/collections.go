// Package collections is Python's collections module, and collections.abc as far as isinstance needs it.
package collections

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
)

// Module builds collections.
func Module(m *py.Module) {
	m.Add(counterType, defaultDictType, orderedDictType, dequeType, chainMapType)
	m.Func("namedtuple(typename, field_names, *, rename=False, defaults=None, !module=None)", func(t *py.Thread, a py.Args) py.Value {
		var fields []string
		if text, ok := py.As[py.Str](a[1]); ok {
			fields = strings.Fields(strings.ReplaceAll(string(text), ",", " "))
		} else {
			for field := range t.Each(a[1]) {
				fields = append(fields, t.Str(field))
			}
		}
		name := t.Str(a[0])
		fields = namedtuple.CheckNames(t, name, fields, t.Truth(a[2]))
		var defaults []py.Value
		if !py.IsNone(a[3]) {
			if defaults = t.Items(a[3]); len(defaults) > len(fields) {
				panic(py.TypeError.Errorf("Got more default values than field names"))
			}
		}
		return namedtuple.NewClass(t, name, fields, defaults...)
	})
	m.Lacks("UserDict UserList UserString")
}

// container is a collection whose repr starts with the name of its class.
type container interface {
	py.Copier
	reprAs(t *py.Thread, name string) string
}

// defineContainer declares the members that depend on the class of self, which may be a subclass.
func defineContainer(c *py.Type) {
	d := py.Members[container](c)
	d.Set("__repr__", py.NewMethod("__repr__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
		return py.Str(py.Arg[container](self, c.Name).reprAs(t, py.TypeOf(self).Name))
	}))
	d.Set("copy", py.NewMethod("copy()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
		if py.TypeOf(self) != c {
			panic(py.Unsupported("copying a subclass of %s", c.Name))
		}
		return shallowCopy(t, self.(container))
	}))
}

func shallowCopy(t *py.Thread, c py.Copier) py.Value {
	return c.Copy(t, func(v py.Value) py.Value { return v })
}

// extendedDict is embedded by the subclasses of dict.
type extendedDict struct {
	py.Base
	dict *py.Dict
}

func newExtendedDict() extendedDict { return extendedDict{dict: py.NewDict()} }

func (e *extendedDict) Underlying() py.Value { return e.dict }

func (e *extendedDict) copied(t *py.Thread, item func(py.Value) py.Value) extendedDict {
	clone := newExtendedDict()
	for key, v := range e.dict.All() {
		clone.dict.Set(t, item(key), item(v))
	}
	return clone
}

// fill takes the arguments of dict().
func (e *extendedDict) fill(t *py.Thread, source, keywords py.Value) {
	if source != nil {
		e.dict.Update(t, source)
	}
	e.dict.Update(t, keywords)
}

// union computes the | of two dicts, reporting whether that is the operation.
func (e *extendedDict) union(t *py.Thread, op py.Op, other py.Value, reflected bool) (extendedDict, bool) {
	if op != py.Or || !py.IsInstance(other, py.DictType) {
		return extendedDict{}, false
	}
	result := newExtendedDict()
	if reflected {
		result.fill(t, other, e.dict)
	} else {
		result.fill(t, e.dict, other)
	}
	return result, true
}

func defineFromKeys(c *py.Type) {
	py.Members[py.Value](c).ClassMethod("fromkeys(iterable, value=None)", func(t *py.Thread, class *py.Type, a py.Args) py.Value {
		mapping := t.Call(class)
		for key := range t.Each(a[0]) {
			t.SetItem(mapping, key, a[1])
		}
		return mapping
	})
}
