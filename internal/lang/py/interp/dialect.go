package interp

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// starlarkBuiltins are what a .star file sees in place of Python's built-ins.
func starlarkBuiltins(t *py.Thread) *py.Module {
	m := py.NewModule(t, "builtins")
	m.Func("fail(*args, sep=' ')", func(t *py.Thread, a py.Args) py.Value {
		var texts []string
		for _, arg := range a[0].(py.Tuple) {
			texts = append(texts, t.Str(arg))
		}
		panic(py.RuntimeError.Errorf("%s", strings.Join(texts, t.ToStr(a[1]))))
	})
	m.Func("type(x, /)", func(_ *py.Thread, a py.Args) py.Value {
		if class := py.TypeOf(a[0]); class != py.StrType {
			return py.Str(class.Name)
		}
		return py.Str("string")
	})
	structure := t.NewClass("struct", nil, py.NewDict())
	m.Func("struct(**fields)", func(_ *py.Thread, a py.Args) py.Value {
		v := py.NewInstance(structure, nil)
		v.Attrs = *a[0].(*py.Dict)
		return v
	})
	for _, name := range []string{"enumerate", "reversed", "zip"} {
		m.Func(name+"(*args)", func(t *py.Thread, a py.Args) py.Value {
			return py.NewList(t.Items(t.CallMethod(t.Import("builtins"), name, a[0].(py.Tuple)...))...)
		})
	}
	return m
}

// starlarkMethod calls the methods that Starlark has and Python lacks, or that give a list there.
// It returns nil for any other.
func starlarkMethod(t *py.Thread, self py.Value, name string) py.Value {
	var items []py.Value
	switch self := self.(type) {
	case *py.Dict:
		if name != "keys" && name != "values" && name != "items" {
			return nil
		}
		items = t.Items(t.CallMethod(self, name))
	case py.Str:
		switch name {
		case "elems", "codepoints":
			items = t.Items(self)
		case "elem_ords", "codepoint_ords":
			for _, r := range self {
				items = append(items, py.Int(r))
			}
		default:
			return nil
		}
	default:
		return nil
	}
	return py.NewList(items...)
}
