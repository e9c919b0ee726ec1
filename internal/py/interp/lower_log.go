package interp

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/py"
	"github.com/starflow-etl/starflow/internal/py/parser"
)

// logCall lowers print(f"{frame}") or log.info(f"{frame}"), or returns nil for any other call.
// The texts made for such a call reach only the log, so they need not be exactly CPython's.
func (l *lowerer) logCall(n *parser.Call) expr {
	method, _ := n.Func.(*parser.Attr)
	isLogger := method != nil && is[*parser.Name](method.X) &&
		slices.Contains([]string{"debug", "info", "warning", "error", "exception", "critical"}, method.Name)
	if !isLogger && l.builtinName(n) != "print" || !contains(parser.ArgValues(n.Args), isComputed) ||
		slices.ContainsFunc(n.Args, func(arg parser.Arg) bool { return arg.Name == "file" || arg.Name == "**" }) ||
		contains(parser.ArgValues(n.Args), l.mayKeepText) {
		return nil
	}
	t, r, receiver := l.t, l.Run, none()
	if isLogger {
		receiver = l.expr(method.X)
	}
	return l.opN(n, []expr{receiver, &syntax.LambdaExpr{Body: l.plainCall(n)}}, func(v []py.Value) (result py.Value) {
		module, _ := v[0].(*py.Module)
		if _, logs := v[0].(py.LogStream); isLogger && !logs && (module == nil || module.Name != "logging") {
			return r.call(v[1])
		}
		t.ForLog(func() { result = r.call(v[1]) })
		return result
	})
}

func isComputed(n parser.Node) bool {
	return is[*parser.FString](n) || is[*parser.Call](n) || is[*parser.Binary](n)
}

// mayKeepText reports whether evaluating n could store a text anywhere.
func (l *lowerer) mayKeepText(n parser.Node) bool {
	call, ok := n.(*parser.Call)
	if !ok {
		return is[*parser.Walrus](n) || is[*parser.Yield](n)
	}
	if method, ok := call.Func.(*parser.Attr); ok {
		return !slices.Contains([]string{"format", "head", "join", "keys", "tail", "to_string", "tolist", "unique"}, method.Name)
	}
	return !slices.Contains([]string{"len", "list", "repr", "str", "type"}, l.builtinName(call))
}
