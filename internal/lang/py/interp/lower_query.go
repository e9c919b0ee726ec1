package interp

import (
	"strings"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// isQuery reports whether a call may be one of DataFrame.query or eval, which read the caller's variables.
func isQuery(n *parser.Call) bool {
	method, ok := n.Func.(*parser.Attr)
	return ok && n.Args != nil && (method.Name == "query" || method.Name == "eval")
}

// queryNames returns the @names in the literal text of a query.
func queryNames(n *parser.Call) (names []string) {
	parser.Walk(parser.ArgValues(n.Args), func(node parser.Node) bool {
		text, _ := textOf(node)
		for _, word := range strings.FieldsFunc(text, func(r rune) bool {
			return r != '@' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}) {
			if name, ok := strings.CutPrefix(word, "@"); ok && name != "" {
				names = append(names, name)
			}
		}
		return true
	})
	return names
}

// queryCall lowers a query, for which it sets the [py.CallSite].
func (l *lowerer) queryCall(n *parser.Call) expr {
	t, s, ns := l.t, l.scope, l.namespace
	f, locals := l.expr(n.Func), constant(py.None)
	if s.kind != moduleScope {
		locals = l.locals(n)
	}
	xs, split := l.arguments(lastName(n.Func), n.Args)
	return l.opN(n, append([]expr{f, locals}, xs...), func(v []py.Value) py.Value {
		own, _ := v[1].(*py.Dict)
		site := py.State[py.CallSite](t)
		site.Variable = func(name string) py.Value {
			if found := own.GetStr(name); found != nil || s.owner(name).kind != moduleScope {
				return found
			}
			if found := ns.module.Globals.GetStr(name); found != nil {
				return found
			}
			return ns.takeGiven(name)
		}
		defer func() { site.Variable = nil }()
		args, keywords := split(v[2:])
		return t.CallKw(v[0], args, keywords)
	})
}
