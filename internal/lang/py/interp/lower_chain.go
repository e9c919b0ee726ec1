package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// changed lowers the object of an assignment or of a call that changes it, such as the a[k] of
// a[k][i] = v. Each [py.Selection] in the chain is told what it was just selected from.
func (l *lowerer) changed(node parser.Node) expr {
	t := l.t
	link := func(from, v py.Value) py.Value {
		if selection, ok := v.(py.Selection); ok {
			selection.Chain(from)
		}
		return v
	}
	switch n := node.(type) {
	case *parser.Attr:
		name := l.scope.mangle(n.Name)
		return l.op(n, l.changed(n.X), func(v py.Value) py.Value { return link(v, t.GetAttr(v, name)) })
	case *parser.Index:
		return l.op2(n, l.changed(n.X), n.Key, func(v, key py.Value) py.Value { return link(v, t.GetItem(v, key)) })
	}
	return l.expr(node)
}

// changesInPlace reports whether a call may be of a method of pandas that changes its object.
func changesInPlace(n *parser.Call) bool {
	method, ok := n.Func.(*parser.Attr)
	if !ok || !is[*parser.Attr](method.X) && !is[*parser.Index](method.X) {
		return false
	}
	return method.Name == "update" || slices.ContainsFunc(n.Args, func(arg parser.Arg) bool { return arg.Name == "inplace" })
}
