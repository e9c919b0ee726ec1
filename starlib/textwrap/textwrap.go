// Package textwrap is Python's textwrap module.
package textwrap

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

const options = "width=70, initial_indent='', subsequent_indent='', expand_tabs=True, replace_whitespace=True, " +
	"fix_sentence_endings=False, break_long_words=True, drop_whitespace=True, break_on_hyphens=True, tabsize=8, " +
	"*, max_lines=None, placeholder=' [...]'"

// Module builds textwrap.
func Module(m *py.Module) {
	class := wrapperClass(m.Thread)
	m.Add(class)
	wrapper := func(t *py.Thread, a py.Args, more ...py.Keyword) py.Value {
		return t.CallKw(class, a[1:2], append(more, py.Keywords(a[2].(*py.Dict))...))
	}
	for _, name := range []string{"wrap", "fill"} {
		m.Func(name+"(text, width=70, **kwargs)", func(t *py.Thread, a py.Args) py.Value { return t.CallMethod(wrapper(t, a), name, a[0]) })
	}
	m.Func("shorten(text, width, **kwargs)", func(t *py.Thread, a py.Args) py.Value {
		text := t.CallMethod(py.Str(" "), "join", t.CallMethod(a[0], "split"))
		return t.CallMethod(wrapper(t, a, py.Keyword{Name: "max_lines", Value: py.Int(1)}), "fill", text)
	})
	m.Func("dedent(text)", func(t *py.Thread, a py.Args) py.Value { return py.Str(dedent(t.ToStr(a[0]))) })
	m.Func("indent(text, prefix, predicate=None)", func(t *py.Thread, a py.Args) py.Value {
		var out strings.Builder
		for line := range t.Each(t.CallMethod(a[0], "splitlines", py.True)) {
			if py.IsNone(a[2]) && !blank([]rune(t.ToStr(line))) || !py.IsNone(a[2]) && t.Truth(t.Call(a[2], line)) {
				out.WriteString(t.ToStr(a[1]))
			}
			out.WriteString(t.ToStr(line))
		}
		return py.Str(out.String())
	})
	m.Lacks("")
}

// wrapperClass makes TextWrapper, whose options are attributes that a script may change.
func wrapperClass(t *py.Thread) *py.Type {
	members := py.NewDict()
	members.SetStr("__module__", py.Str("textwrap"))
	var initialize *py.Builtin
	initialize = py.NewMethod("__init__("+options+")", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		for i, param := range initialize.Params() {
			t.SetAttr(self, param.Name, a[i])
		}
		return py.None
	})
	members.SetStr("__init__", initialize)
	members.SetStr("wrap", py.NewMethod("wrap(text)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		return py.StrList(wrap(t, self, a[0]))
	}))
	members.SetStr("fill", py.NewMethod("fill(text)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		return t.CallMethod(py.Str("\n"), "join", t.CallMethod(self, "wrap", a[0]))
	}))
	return t.NewClass("TextWrapper", nil, members)
}

func dedent(text string) string {
	lines := strings.Split(text, "\n")
	margin, found := "", false
	for i, line := range lines {
		body := strings.TrimLeft(line, " \t")
		switch {
		case body == "":
			lines[i] = ""
		case !found:
			margin, found = line[:len(line)-len(body)], true
		default:
			for !strings.HasPrefix(line, margin) {
				margin = margin[:len(margin)-1]
			}
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return strings.Join(lines, "\n")
}
