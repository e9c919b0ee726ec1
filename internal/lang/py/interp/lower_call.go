package interp

import (
	"cmp"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// arguments lowers the arguments of a call of the named function. split sorts their values into the two kinds.
func (l *lowerer) arguments(function string, args []parser.Arg) (xs []expr, split func([]py.Value) ([]py.Value, []py.Keyword)) {
	t := l.t
	positional := slices.DeleteFunc(slices.Clone(args), func(arg parser.Arg) bool { return arg.Name != "" })
	named := slices.DeleteFunc(slices.Clone(args), func(arg parser.Arg) bool { return arg.Name == "" })
	mayRepeat := len(named) > 1 && slices.ContainsFunc(named, func(arg parser.Arg) bool { return arg.Name == "**" })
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
		if mayRepeat {
			refuseRepeats(function, keywords)
		}
		return flatten(v[:len(positional):len(positional)]), keywords
	}
}

func refuseRepeats(function string, keywords []py.Keyword) {
	seen := map[string]bool{}
	for _, keyword := range keywords {
		if seen[keyword.Name] {
			panic(py.TypeError.Errorf("%s() got multiple values for keyword argument '%s'", cmp.Or(function, "function"), keyword.Name))
		}
		seen[keyword.Name] = true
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
		return l.call(n, l.changed(n.Func), nil)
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
	if method, ok := n.Func.(*parser.Attr); ok {
		return l.call(n, l.expr(method.X), &py.MethodSite{Name: l.scope.mangle(method.Name)})
	}
	return l.call(n, l.expr(n.Func), nil)
}

// call lowers a call of x, or of a method of x. Python finds that before it evaluates the arguments.
func (l *lowerer) call(n *parser.Call, x expr, method *py.MethodSite) expr {
	t, line, logged := l.t, n.Line(), l.logged[n]
	xs, split := l.arguments(lastName(n.Func), n.Args)
	plain := !slices.ContainsFunc(n.Args, func(arg parser.Arg) bool { return arg.Name != "" || is[*parser.Starred](arg.Value) })
	var shortcut *py.Shortcut
	switch {
	case !plain || logged:
	case method != nil:
		shortcut = py.MethodShortcut(method.Name, len(xs))
	default:
		shortcut = py.FunctionShortcut(lastName(n.Func), len(xs))
	}
	padded := slices.Concat(xs, []expr{constant(py.None)})
	return func(f *frame) py.Value {
		c := invocation{function: x(f)}
		if shortcut != nil && shortcut.Fits(c.function) {
			a, b := padded[0](f), padded[1](f)
			t.At(line)
			return shortcut.Call(t, c.function, a, b)
		}
		if method != nil {
			c.self = c.function
			t.At(line)
			c.function, c.needsSelf = method.Find(t, c.self)
		}
		c.args = evaluate(f, xs)
		t.At(line)
		if !plain {
			c.args, c.keywords = split(c.args)
		}
		if logged {
			return forLog(t, c.run)(t)
		}
		return c.run(t)
	}
}

type invocation struct {
	function, self py.Value
	needsSelf      bool
	args           []py.Value
	keywords       []py.Keyword
}

func (c invocation) run(t *py.Thread) py.Value {
	if c.needsSelf {
		return t.CallWith(c.function, c.self, c.args, c.keywords)
	}
	return t.CallKw(c.function, c.args, c.keywords)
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
		return l.op0(n, func() py.Value { return ns.globals() })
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
