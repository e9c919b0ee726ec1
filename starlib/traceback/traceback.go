// Package traceback is Python's traceback module. Its texts leave out the source lines.
package traceback

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds traceback.
func Module(m *py.Module) {
	m.Func("format_exc(!limit=None, !chain=True)", func(t *py.Thread, _ py.Args) py.Value { return py.Str(Format(t, t.Handling())) })
	m.Func("print_exc(limit=None, file=None, chain=True)", func(t *py.Thread, a py.Args) py.Value {
		if text := Format(t, t.Handling()); py.IsNone(a[1]) {
			t.Write(text)
		} else {
			t.CallMethod(a[1], "write", py.Str(text))
		}
		return py.None
	})
	m.Func("format_exception_only(exc, /, value=?)", func(t *py.Thread, a py.Args) py.Value {
		e := a[0]
		if a[1] != nil {
			e = a[1]
		}
		return py.NewList(py.Str(summary(t, py.Arg[*py.Exception](e, "an exception"))))
	})
}

func summary(t *py.Thread, e *py.Exception) string {
	name := strings.TrimPrefix(e.Class().FullName(), "__main__.")
	if text := t.Str(e); text != "" {
		return name + ": " + text + "\n"
	}
	return name + "\n"
}

// Format writes the traceback of a caught exception, which may be nil.
func Format(t *py.Thread, e *py.Exception) string {
	if e == nil {
		return "NoneType: None\n"
	}
	var out strings.Builder
	out.WriteString("Traceback (most recent call last):\n")
	for _, frame := range slices.Backward(append(slices.Clone(e.Traceback), e.CaughtAt)) {
		if frame.Line > 0 {
			fmt.Fprintf(&out, "  File \"%s\", line %d, in %s\n", frame.Path, frame.Line, frame.Function)
		}
	}
	return out.String() + summary(t, e)
}
