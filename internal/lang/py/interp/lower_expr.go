package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func (l *lowerer) exprs(nodes []parser.Node) []expr {
	xs := make([]expr, len(nodes))
	for i, n := range nodes {
		xs[i] = l.expr(n)
	}
	return xs
}

// expr lowers an expression. One that is left out is None.
func (l *lowerer) expr(node parser.Node) expr {
	t := l.t
	switch n := node.(type) {
	case nil:
		return constant(py.None)
	case *parser.Const:
		return constant(n.Value)
	case *parser.Name:
		return l.load(n)
	case *parser.Walrus:
		return l.walrus(n)
	case *parser.FString:
		return l.formatted(n)
	case *parser.Field:
		return l.field(n)
	case *parser.Unary:
		if n.Op == "not" {
			return l.test(n).value()
		}
		op := operator("unary " + n.Op)
		return l.op(n, l.expr(n.X), func(v py.Value) py.Value { return t.Unary(op, v) })
	case *parser.Binary:
		return l.binary(n)
	case *parser.Compare:
		return l.compare(n)
	case *parser.Conditional:
		return l.conditional(n)
	case *parser.Call:
		return l.callExpr(n)
	case *parser.Attr:
		name := l.scope.mangle(n.Name)
		return l.op(n, l.expr(n.X), func(v py.Value) py.Value { return t.GetAttr(v, name) })
	case *parser.Index:
		return l.op2(n, l.expr(n.X), n.Key, t.GetItem)
	case *parser.Slice:
		return l.opN(n, l.exprs([]parser.Node{n.Start, n.Stop, n.Step}), func(v []py.Value) py.Value {
			return &py.Slice{Start: v[0], Stop: v[1], Step: v[2]}
		})
	case *parser.Sequence:
		return l.sequence(n)
	case *parser.Dict:
		return l.dict(n)
	case *parser.Comprehension:
		return l.comprehension(n)
	case *parser.Yield:
		return l.yield(n)
	case *parser.Func:
		return l.function(n)
	case *parser.Class:
		return l.class(n)
	}
	panic(parser.Errorf(node.Line(), "can't use starred expression here"))
}

func operator(symbol string) py.Op {
	op := py.Add
	for op.String() != symbol {
		op++
	}
	return op
}

func (l *lowerer) walrus(n *parser.Walrus) expr {
	if l.scope.kind == comprehensionScope && l.scope.owner(n.Target.ID).kind == comprehensionScope {
		panic(parser.Errorf(n.Line(), "assignment expression cannot rebind comprehension iteration variable '%s'", n.Target.ID))
	}
	if l.scope.kind == comprehensionScope && l.scope.statementScope().kind == classScope {
		panic(parser.Errorf(n.Line(), "assignment expression within a comprehension cannot be used in a class body"))
	}
	x, bind := l.expr(n.Value), l.binder(n.Target)
	return func(f *frame) py.Value {
		v := x(f)
		bind(f, v)
		return v
	}
}

func (l *lowerer) conditional(n *parser.Conditional) expr {
	holds, yes, no := l.test(n.Test), l.expr(n.Then), l.expr(n.Else)
	return func(f *frame) py.Value {
		if holds(f) {
			return yes(f)
		}
		return no(f)
	}
}

func (l *lowerer) binary(n *parser.Binary) expr {
	if !isArithmetic(n) {
		return l.logical(n)
	}
	if !l.logged[n] {
		return l.number(n).value()
	}
	t, op := l.t, operator(n.Op)
	return l.op2(n, l.expr(n.X), n.Y, func(a, b py.Value) py.Value { return t.Binary(op, a, b) })
}

// spread marks the items of a starred expression.
type spread struct {
	py.Base
	source py.Value
	items  []py.Value
}

// items lowers the items of a display or a call. flatten then puts the starred ones in their places.
func (l *lowerer) items(nodes []parser.Node) (xs []expr) {
	t := l.t
	for _, node := range nodes {
		starred, ok := node.(*parser.Starred)
		if !ok {
			xs = append(xs, l.expr(node))
			continue
		}
		xs = append(xs, l.op(node, l.expr(starred.X), func(v py.Value) py.Value {
			if !py.IsIterable(v) {
				panic(py.TypeError.Errorf("Value after * must be an iterable, not %s", py.TypeName(v)))
			}
			return &spread{source: v, items: t.Items(v)}
		}))
	}
	return xs
}

func flatten(items []py.Value) []py.Value {
	if !slices.ContainsFunc(items, func(v py.Value) bool { _, ok := v.(*spread); return ok }) {
		return items
	}
	var flat []py.Value
	for _, item := range items {
		if starred, ok := item.(*spread); ok {
			flat = append(flat, starred.items...)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

// isConstant reports whether CPython's compiler would fold n to a constant.
func isConstant(n parser.Node) bool {
	switch n := n.(type) {
	case *parser.Sequence:
		if n.Kind != parser.TupleKind {
			return false
		}
	case *parser.Const, *parser.Unary, *parser.Binary:
	default:
		return false
	}
	return allConstant(parser.Children(n))
}

func allConstant(nodes []parser.Node) bool {
	return !slices.ContainsFunc(nodes, func(n parser.Node) bool { return !isConstant(n) })
}

func (l *lowerer) sequence(n *parser.Sequence) expr {
	t, items := l.t, l.items(n.Items)
	switch {
	case n.Kind == parser.TupleKind:
		return l.opN(n, items, func(v []py.Value) py.Value { return py.Tuple(flatten(v)) })
	case n.Kind == parser.ListKind:
		return l.opN(n, items, func(v []py.Value) py.Value { return py.NewList(flatten(v)...) })
	case len(items) > 2 && allConstant(n.Items):
		return l.opN(n, items, func(v []py.Value) py.Value { return py.NewSet(t).With(t, py.ConstantSet(t, v)) })
	}
	return l.opN(n, items, func(v []py.Value) py.Value {
		set := py.NewSet(t)
		for _, item := range v {
			starred, ok := item.(*spread)
			if !ok {
				set.Add(t, item)
			} else if _, once := starred.source.(py.Iterator); once {
				set.With(t, py.Tuple(starred.items))
			} else {
				set.With(t, starred.source)
			}
		}
		return set
	})
}

// iterable lowers what a loop runs over. There CPython does not copy a set of constants,
// which shows in its order.
func (l *lowerer) iterable(node parser.Node) expr {
	t := l.t
	if set, ok := node.(*parser.Sequence); ok && set.Kind == parser.SetKind && allConstant(set.Items) {
		return l.opN(node, l.exprs(set.Items), func(v []py.Value) py.Value { return t.Iter(py.ConstantSet(t, v)) })
	}
	return l.op(node, l.expr(node), func(v py.Value) py.Value { return t.Iter(v) })
}

func (l *lowerer) dict(n *parser.Dict) expr {
	t := l.t
	if !l.logged[n] && !slices.ContainsFunc(n.Keys, func(key parser.Node) bool { return !is[*parser.Const](key) }) {
		return l.record(n)
	}
	var xs []expr
	for i, key := range n.Keys {
		xs = append(xs, l.expr(key), l.expr(n.Values[i]))
	}
	return l.opN(n, xs, func(v []py.Value) py.Value {
		dict := py.NewDict()
		for i, key := range n.Keys {
			switch item := v[2*i+1]; {
			case key != nil:
				dict.Set(t, v[2*i], item)
			case py.IsMapping(item):
				dict.Update(t, item)
			default:
				panic(py.TypeError.Errorf("'%s' object is not a mapping", py.TypeName(item)))
			}
		}
		return dict
	})
}

// record lowers a dict whose keys are constants. Adding one cannot fail, so it need not wait for the later values.
func (l *lowerer) record(n *parser.Dict) expr {
	t, keys, values := l.t, l.exprs(n.Keys), l.exprs(n.Values)
	return func(f *frame) py.Value {
		dict := py.NewDictFor(len(keys))
		for i, key := range keys {
			dict.Set(t, key(f), values[i](f))
		}
		return dict
	}
}

func (l *lowerer) yield(n *parser.Yield) expr {
	if l.scope.kind != functionScope {
		panic(parser.Errorf(n.Line(), "'yield' outside function, or inside a comprehension"))
	}
	if n.From {
		return l.op(n, l.expr(n.X), l.t.YieldFrom)
	}
	return l.op(n, l.expr(n.X), l.t.Yield)
}
