// Package warnings is Python's warnings module. A script's own warnings go to the run's log, whatever its filters.
package warnings

import "github.com/starflow-etl/starflow/internal/lang/py"

// Module builds warnings.
func Module(m *py.Module) {
	m.Func("warn(message, category=None, stacklevel=1)", func(t *py.Thread, a py.Args) py.Value {
		category := py.UserWarning
		if py.IsInstance(a[0], py.Warning) {
			category = py.TypeOf(a[0])
		} else if !py.IsNone(a[1]) {
			category = py.Arg[*py.Type](a[1], "a Warning subclass")
		}
		t.ForLog(func() { t.Write(category.Name + ": " + t.Str(a[0]) + "\n") })
		return py.None
	})
	for _, name := range []string{"filterwarnings", "simplefilter"} {
		m.Func(name+"(action, *args, **kwargs)", func(t *py.Thread, a py.Args) py.Value {
			if t.ToStr(a[0]) == "error" {
				panic(py.Unsupported("turning warnings into errors"))
			}
			return py.None
		})
	}
	m.Func("resetwarnings()", func(*py.Thread, py.Args) py.Value { return py.None })
	m.Func("catch_warnings(*, !record=False)", func(t *py.Thread, _ py.Args) py.Value {
		return t.CallMethod(t.Import("contextlib"), "nullcontext")
	})
}
