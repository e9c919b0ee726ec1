// Package abc is Python's abc module: classes that cannot be instantiated until their abstract methods are written.
package abc

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

const mark = "__isabstractmethod__"

var (
	abcType  = py.NewType("abc.ABC", base{})
	metaType = py.NewType("abc.ABCMeta", nil)
)

// Module builds abc.
func Module(m *py.Module) {
	m.Add(abcType)
	m.Set("ABCMeta", &meta{})
	m.Func("abstractmethod(funcobj)", func(t *py.Thread, a py.Args) py.Value {
		t.SetAttr(a[0], mark, py.True)
		return a[0]
	})
	m.Lacks("abstractclassmethod abstractproperty abstractstaticmethod get_cache_token update_abstractmethods")
}

type base struct{}

func (base) Mixin() {}

func (base) Define(c *py.Type) {
	d := py.Members[py.Value](c)
	d.ClassMethod("__init_subclass__(**kwargs)", func(t *py.Thread, class *py.Type, a py.Args) py.Value {
		abstract := py.NewSet(t)
		for _, ancestor := range class.MRO() {
			for _, name := range ancestor.Own().StrKeys() {
				if isAbstract(class.Lookup(name)) {
					abstract.Add(t, py.Str(name))
				}
			}
		}
		class.Own().SetStr("__abstractmethods__", t.Call(py.FrozenSetType, abstract))
		next := t.Call(t.Import("builtins").Globals.GetStr("super"), c, class)
		return t.CallAttr(next, "__init_subclass__", nil, py.Keywords(a[0].(*py.Dict)))
	})
	d.Lacks("register")
}

func isAbstract(member py.Value) bool {
	switch member := member.(type) {
	case *py.Property:
		return isAbstract(member.Getter())
	case *py.Decorated:
		return isAbstract(member.Func)
	}
	return py.AttrsOf(member).GetStr(mark) != nil
}

// meta is ABCMeta. Naming it as the metaclass comes to inheriting from ABC.
type meta struct{ py.Base }

func (*meta) Class() *py.Type { return metaType }

func (*meta) BuildClass(t *py.Thread, name string, bases []py.Value, members *py.Dict, keywords []py.Keyword) py.Value {
	classes := slices.DeleteFunc(py.BaseClasses(bases), func(c *py.Type) bool { return c == py.ObjectType || c == abcType })
	return t.NewClass(name, append(classes, abcType), members, keywords...)
}
