// Package types is the part of Python's types module that scripts use, and the numbers module.
package types

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds types.
func Module(m *py.Module) {
	members := py.NewDict()
	members.SetStr("__module__", py.Str("types"))
	members.SetStr("__init__", py.NewMethod("__init__(**kwargs)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		py.AttrsOf(self).Update(t, a[0])
		return py.None
	}))
	members.SetStr("__repr__", py.NewMethod("__repr__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
		name := py.TypeOf(self).Name
		if py.TypeOf(self).Module == "types" {
			name = "namespace"
		}
		return py.Str(t.ReprOnce(self, name+"(...)", func() string {
			var parts []string
			for key, v := range py.AttrsOf(self).All() {
				parts = append(parts, t.Str(key)+"="+t.Repr(v))
			}
			return name + "(" + strings.Join(parts, ", ") + ")"
		}))
	}))
	var namespace *py.Type
	members.SetStr("__eq__", py.NewMethod("__eq__(other)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		if !py.IsInstance(a[0], namespace) {
			return py.NotImplemented
		}
		return t.Compare(py.Eq, py.AttrsOf(self), py.AttrsOf(a[0]))
	}))
	namespace = m.Thread.NewClass("SimpleNamespace", nil, members)
	m.Add(namespace, py.NoneType)
}

// NumbersModule builds numbers, for isinstance.
func NumbersModule(m *py.Module) {
	members := []string{"integer"} // NumPy's
	for _, class := range [][2]string{{"Integral", "int"}, {"Rational", "Fraction"}, {"Real", "float"}, {"Complex", "float"}, {"Number", "Decimal"}} {
		members = append(members, class[1])
		m.Add(py.NewType("numbers."+class[0], tower(slices.Clone(members))))
	}
	m.Lacks("")
}

// tower defines an abstract number by the names of the native types that belong to it.
type tower []string

func (names tower) Define(c *py.Type) {
	py.Members[py.Value](c).InstanceCheck(func(_ *py.Thread, v py.Value) bool {
		return slices.ContainsFunc(py.TypeOf(v).MRO(), func(c *py.Type) bool { return c.IsNative() && slices.Contains(names, c.Name) })
	})
}
