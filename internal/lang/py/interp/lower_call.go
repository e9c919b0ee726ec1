package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// arguments lowers the arguments of a call. split sorts their values into the two kinds.
func (l *lowerer) arguments(args []parser.Arg) (xs []expr, split func([]py.Value) ([]py.Value, []py.Keyword)) {
	t := l.t
	positional := slices.DeleteFunc(slices.Clone(args), func(arg parser.Arg) bool { return arg.Name != "" })
	named := slices.DeleteFunc(slices.Clone(args), func(arg parser.Arg) bool { return arg.Name == "" })
	xs = l.items(parser.ArgValues(slices.Concat(positional, named)))
	return xs, func(v []py.Value) ([]py.Value, []py.Keyword) {
		var keywords []py.Keyword
		for i, arg := range named {
			switch item := v[len(positional)+i]; {
			case arg.Name != "**":
				keywords = append(keywords, py.Keyword{Name: arg.Name, Value: item})
			case py.IsMapping(item):
				dict := py.NewDict()
				dict.Update(t, item)
				keywords = append(keywords, py.Keywords(dict)...)
			default:
				panic(py.TypeError.Errorf("argument after ** must be a mapping, not %s", py.TypeName(item)))
			}
		}
		return flatten(v[:len(positional):len(positional)]), keywords
	}
}

func (l *lowerer) callExpr(n *parser.Call) expr {
	if x := l.introspection(n); x != nil {
		return x
	}
	t := l.t
	if isQuery(n) {
		return l.queryCall(n)
	}
	l.noteLogCall(n)
	if changesInPlace(n) {
		return l.withArguments(n, l.changed(n.Func), t.CallKw)
	}
	if method, ok := n.Func.(*parser.Attr); ok && l.source.isStarlark() && n.Args == nil {
		return l.op(n, l.expr(method.X), func(self py.Value) py.Value {
			if result := starlarkMethod(t, self, method.Name); result != nil {
				return result
			}
			return t.CallMethod(self, method.Name)
		})
	}
	return l.plainCall(n)
}

func (l *lowerer) plainCall(n *parser.Call) expr {
	t := l.t
	// Python finds a method before it evaluates the arguments. Unless they call something, nobody can tell.
	if method, ok := n.Func.(*parser.Attr); ok && !contains(parser.ArgValues(n.Args), is[*parser.Call]) {
		name := l.scope.mangle(method.Name)
		return l.withArguments(n, l.expr(method.X), func(self py.Value, args []py.Value, keywords []py.Keyword) py.Value {
			return t.CallAttr(self, name, args, keywords)
		})
	}
	return l.withArguments(n, l.expr(n.Func), t.CallKw)
}

// withArguments evaluates x and then the arguments of n. With one or none, it makes no tuple of operands.
func (l *lowerer) withArguments(n *parser.Call, x expr, call func(py.Value, []py.Value, []py.Keyword) py.Value) expr {
	switch {
	case len(n.Args) == 0:
		return l.op(n, x, func(v py.Value) py.Value { return call(v, nil, nil) })
	case len(n.Args) == 1 && n.Args[0].Name == "" && !is[*parser.Starred](n.Args[0].Value):
		return l.op2(n, x, n.Args[0].Value, func(v, arg py.Value) py.Value { return call(v, []py.Value{arg}, nil) })
	}
	xs, split := l.arguments(n.Args)
	return l.opN(n, append([]expr{x}, xs...), func(v []py.Value) py.Value {
		args, keywords := split(v[1:])
		return call(v[0], args, keywords)
	})
}

// contains reports whether test holds for any of nodes or of the nodes inside them.
func contains(nodes []parser.Node, test func(parser.Node) bool) bool {
	return slices.ContainsFunc(nodes, func(n parser.Node) bool { return test(n) || contains(parser.Children(n), test) })
}

// builtinName returns the name that a call starts with, if the module does not bind it.
func (l *lowerer) builtinName(n *parser.Call) string {
	if f, ok := n.Func.(*parser.Name); ok && l.scope.owner(f.ID).kind == moduleScope && !l.scope.module().has(f.ID) {
		return f.ID
	}
	return ""
}

// introspection lowers the calls that need to know where they are written, or returns nil.
func (l *lowerer) introspection(n *parser.Call) expr {
	if n.Args != nil {
		return nil
	}
	t, ns := l.t, l.namespace
	switch l.builtinName(n) {
	case "globals":
		return l.op(n, none(), func(py.Value) py.Value { return ns.globals() })
	case "locals", "vars":
		return l.locals(n)
	case "dir":
		return l.op(n, l.locals(n), func(names py.Value) py.Value {
			return py.StrList(slices.Sorted(slices.Values(t.ToStrs(names))))
		})
	case "super":
		method := l.scope.statementScope()
		if method.self == "" || method.nearest(classScope) == nil {
			return nil
		}
		name := func(id string) parser.Arg { return parser.Arg{Value: &parser.Name{Pos: n.Pos, ID: id}} }
		return l.plainCall(&parser.Call{Pos: n.Pos, Func: n.Func, Args: []parser.Arg{name("__class__"), name(method.self)}})
	}
	return nil
}
