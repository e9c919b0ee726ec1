// Package re is Python's re module.
package re

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/regex"
)

// Module builds re.
func Module(m *py.Module) {
	m.Add(regex.PatternType, regex.MatchType, regex.FlagType, regex.ErrorType)
	regex.DeclareFlags(m.Set)
	m.Func("compile(pattern, flags=0)", func(t *py.Thread, a py.Args) py.Value { return regex.Compile(t, a[0], t.ToInt(a[1])) })
	for _, f := range []struct{ name, params string }{
		{"search", "string"}, {"match", "string"}, {"fullmatch", "string"}, {"findall", "string"}, {"finditer", "string"},
		{"split", "string, maxsplit=0"}, {"sub", "repl, string, count=0"}, {"subn", "repl, string, count=0"},
	} {
		m.Func(f.name+"(pattern, "+f.params+", flags=0)", func(t *py.Thread, a py.Args) py.Value {
			last := len(a) - 1
			return t.CallMethod(regex.Compile(t, a[0], t.ToInt(a[last])), f.name, a[1:last]...)
		})
	}
	m.Func("escape(pattern)", func(_ *py.Thread, a py.Args) py.Value { return regex.Escape(a[0]) })
	m.Func("purge()", func(*py.Thread, py.Args) py.Value { return py.None })
	m.Lacks("DEBUG Scanner T TEMPLATE template")
}
