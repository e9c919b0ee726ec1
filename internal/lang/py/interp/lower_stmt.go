package interp

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func (l *lowerer) statements(body []parser.Node) {
	for _, n := range body {
		l.statement(n)
	}
}

func (l *lowerer) statement(node parser.Node) {
	switch n := node.(type) {
	case *parser.Const, *parser.Declare:
	case *parser.Assign:
		if len(n.Targets) == 1 {
			l.store(n.Targets[0], l.expr(n.Value))
			return
		}
		value := l.temporary()
		l.keep(value, l.expr(n.Value))
		for _, target := range n.Targets {
			l.store(target, value.get)
		}
		l.keep(value, constant(nil))
	case *parser.AugAssign:
		l.augment(n)
	case *parser.AnnAssign:
		if n.Value != nil {
			l.store(n.Target, l.expr(n.Value))
		}
		l.annotate(n)
	case *parser.Keyword:
		if n.Word != "pass" {
			l.branch(n, n.Word == "break")
		}
	case *parser.Return:
		if l.scope.kind != functionScope {
			panic(parser.Errorf(n.Line(), "'return' outside function"))
		}
		l.leave(l.expr(n.X))
	case *parser.Raise:
		l.raise(n)
	case *parser.Assert:
		l.assert(n)
	case *parser.Del:
		l.unbind(n.Target)
	case *parser.Import:
		l.importStatement(n)
	case *parser.If:
		l.choose(l.test(n.Test), func() { l.statements(n.Body) }, func() { l.statements(n.Else) })
	case *parser.Loop:
		l.loopStatement(n)
	case *parser.Try:
		l.try(n)
	case *parser.With:
		l.with(n)
	case *parser.Match:
		l.match(n)
	default:
		l.discard(l.expr(n))
	}
}

// keep emits the assignment of a temporary.
func (l *lowerer) keep(at place, x expr) { l.do(func(f *frame) { at.set(f, x(f)) }) }

func (l *lowerer) assert(n *parser.Assert) {
	holds := l.test(n.Test)
	fail := l.opN(n, l.exprs(parser.Children(n)[1:]), func(message []py.Value) py.Value { panic(py.AssertionError.New(message...)) })
	l.do(func(f *frame) {
		if !holds(f) {
			fail(f)
		}
	})
}

// augment lowers `target op= value`, which evaluates the parts of the target once.
func (l *lowerer) augment(n *parser.AugAssign) {
	t, line, op := l.t, n.Line(), operator(n.Op)
	if is[*parser.Name](n.Target) {
		l.store(n.Target, l.arithmetic(n, op, l.number(n.Target), l.number(n.Value), t.InPlace).value())
		return
	}
	value := l.expr(n.Value)
	updated := func(f *frame, old py.Value) py.Value {
		v := value(f)
		t.At(line)
		return t.InPlace(op, old, v)
	}
	switch target := n.Target.(type) {
	case *parser.Attr:
		x, name := l.changed(target.X), l.scope.mangle(target.Name)
		l.do(func(f *frame) {
			object := x(f)
			t.At(line)
			t.SetAttr(object, name, updated(f, t.GetAttr(object, name)))
		})
	case *parser.Index:
		x, k := l.changed(target.X), l.expr(target.Key)
		l.do(func(f *frame) {
			object, key := x(f), k(f)
			t.At(line)
			t.SetItem(object, key, updated(f, t.GetItem(object, key)))
		})
	}
}

func (l *lowerer) raise(n *parser.Raise) {
	t := l.t
	l.effect(n, l.exprs(parser.Children(n)), func(v []py.Value) {
		if len(v) == 0 && t.Handling() == nil {
			panic(py.RuntimeError.Errorf("No active exception to reraise"))
		} else if len(v) == 0 {
			t.Reraise(t.Handling())
		}
		e := t.ToException(v[0])
		if len(v) > 1 {
			if e.Cause, e.HideContext = nil, true; !py.IsNone(v[1]) {
				e.Cause = t.ToException(v[1])
			}
		}
		if e == t.Handling() {
			t.Reraise(e)
		}
		panic(e)
	})
}

func (l *lowerer) importStatement(n *parser.Import) {
	ns := l.namespace
	l.lazyHints = l.lazyHints || n.Module == "__future__" && n.Member == "annotations"
	value := l.op0(n, func() py.Value { return ns.imported(n) })
	switch {
	case n.Target != nil:
		l.store(n.Target, value)
	case l.scope.kind == moduleScope:
		l.discard(value)
	default:
		panic(parser.Errorf(n.Line(), "import * only allowed at module level"))
	}
}
