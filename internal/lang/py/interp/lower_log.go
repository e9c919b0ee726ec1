package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// The text of print(f"{frame}") reaches only the log, so it need not be exactly CPython's.
// The steps that make such a text are found here, and run under [py.Thread.ForLog].

// findLoggers returns the names that a module gives to loggers.
func findLoggers(body []parser.Node) []string {
	names := []string{"logging"}
	parser.Walk(body, func(n parser.Node) bool {
		if assign, ok := n.(*parser.Assign); ok {
			if call, ok := assign.Value.(*parser.Call); ok && lastName(call.Func) == "getLogger" {
				names = append(names, lastName(assign.Targets[0]))
			}
		}
		return true
	})
	return names
}

// noteLogCall marks the texts given to a call, if it prints or logs.
func (l *lowerer) noteLogCall(n *parser.Call) {
	method, isMethod := n.Func.(*parser.Attr)
	logs := isMethod && slices.Contains(l.loggers, lastName(method.X)) &&
		slices.Contains([]string{"debug", "info", "warning", "error", "exception", "critical"}, method.Name)
	prints := l.builtinName(n) == "print" &&
		!slices.ContainsFunc(n.Args, func(arg parser.Arg) bool { return arg.Name == "file" || arg.Name == "**" })
	if logs || prints {
		parser.Walk(parser.ArgValues(n.Args), l.noteLogText)
	}
}

// noteLogText marks a node that turns values into text, and reports whether it joins texts.
func (l *lowerer) noteLogText(node parser.Node) bool {
	switch n := node.(type) {
	case *parser.FString:
		return true
	case *parser.Field:
		l.logged[n] = true
	case *parser.Binary:
		l.logged[n] = n.Op == "%" && is[*parser.Const](n.X)
		return n.Op == "+"
	case *parser.Call:
		if method, ok := n.Func.(*parser.Attr); ok {
			l.logged[n] = method.Name == "to_string" || method.Name == "format" && is[*parser.Const](method.X)
		} else {
			l.logged[n] = l.builtinName(n) == "str" || l.builtinName(n) == "repr"
		}
	}
	return false
}

func forLog[T any](t *py.Thread, run func(T) py.Value) func(T) py.Value {
	return func(operand T) (result py.Value) {
		t.ForLog(func() { result = run(operand) })
		return result
	}
}
