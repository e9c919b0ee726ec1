package interp

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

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
		value := l.temporary(l.expr(n.Value))
		for _, target := range n.Targets {
			l.store(target, ident(value))
		}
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
		l.leave(n, l.expr(n.X))
	case *parser.Raise:
		l.raise(n)
	case *parser.Assert:
		l.when(not(l.test(n.Test)), func() {
			l.do(n, l.exprs(parser.Children(n)[1:]), func(message []py.Value) { panic(py.AssertionError.New(message...)) })
		})
	case *parser.Del:
		l.unbind(n.Target)
	case *parser.Import:
		l.importStatement(n)
	case *parser.If:
		l.emit(&syntax.IfStmt{Cond: l.test(n.Test), True: l.suite(n.Body), False: l.suite(n.Else)})
	case *parser.Loop:
		l.loopStatement(n)
	case *parser.Try:
		l.try(n)
	case *parser.With:
		l.with(n)
	case *parser.Match:
		l.match(n)
	default:
		l.emit(&syntax.ExprStmt{X: l.expr(n)})
	}
}

func (l *lowerer) suite(body []parser.Node) []syntax.Stmt {
	return l.block(func() { l.statements(body) })
}

// augment lowers `target op= value`, which evaluates the parts of the target once.
func (l *lowerer) augment(n *parser.AugAssign) {
	t, op := l.t, operator(n.Op)
	updated := func(old expr) expr {
		return l.op2(n, old, n.Value, func(a, b py.Value) py.Value { return t.InPlace(op, a, b) })
	}
	switch target := n.Target.(type) {
	case *parser.Attr:
		object, name := l.temporary(l.changed(target.X)), l.scope.mangle(target.Name)
		old := l.op(n, ident(object), func(v py.Value) py.Value { return t.GetAttr(v, name) })
		l.do(n, []expr{ident(object), updated(old)}, func(v []py.Value) { t.SetAttr(v[0], name, v[1]) })
	case *parser.Index:
		object, key := l.temporary(l.changed(target.X)), l.temporary(l.expr(target.Key))
		old := l.opN(n, []expr{ident(object), ident(key)}, func(v []py.Value) py.Value { return t.GetItem(v[0], v[1]) })
		l.do(n, []expr{ident(object), ident(key), updated(old)}, func(v []py.Value) { t.SetItem(v[0], v[1], v[2]) })
	default:
		l.store(target, updated(l.expr(target)))
	}
}

func (l *lowerer) raise(n *parser.Raise) {
	t := l.t
	l.do(n, l.exprs(parser.Children(n)), func(v []py.Value) {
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
	value := l.op(n, none(), func(py.Value) py.Value { return ns.imported(n) })
	switch {
	case n.Target != nil:
		l.store(n.Target, value)
	case l.scope.kind == moduleScope:
		l.emit(&syntax.ExprStmt{X: value})
	default:
		panic(parser.Errorf(n.Line(), "import * only allowed at module level"))
	}
}

// loop is a loop being lowered.
type loop struct {
	unbroken string // the variable that a break clears, if the loop has an else clause
}

func (l *lowerer) loopStatement(n *parser.Loop) {
	this := &loop{}
	if n.Else != nil {
		this.unbroken = l.temporary(ident("True"))
	}
	body := func() {
		outer := l.unit.loop
		l.unit.loop = this
		l.statements(n.Body)
		l.unit.loop = outer
	}
	if n.Target == nil {
		l.emit(&syntax.WhileStmt{Cond: l.test(n.X), Body: l.block(body)})
	} else {
		l.forEach(n.Target, l.iterable(n.X), body)
	}
	if n.Else != nil {
		l.when(ident(this.unbroken), func() { l.statements(n.Else) })
	}
}

// forEach emits a loop that assigns each item of a py.Iterator to target.
func (l *lowerer) forEach(target parser.Node, iterator expr, body func()) {
	t, item := l.t, l.fresh()
	l.emit(&syntax.ForStmt{
		Vars: ident(item),
		X:    l.op(target, iterator, func(v py.Value) py.Value { return &stepper{t: t, line: target.Line(), iterator: v.(py.Iterator)} }),
		Body: l.block(func() {
			l.store(target, ident(item))
			body()
		}),
	})
}

// stepper lets a Starlark loop run over a Python iterator.
type stepper struct {
	py.Base
	t        *py.Thread
	line     int
	iterator py.Iterator
}

func (s *stepper) Iterate() starlark.Iterator { return s }
func (s *stepper) Done()                      {}

func (s *stepper) Next(item *py.Value) (ok bool) {
	s.t.At(s.line)
	*item, ok = s.iterator.Next(s.t)
	return ok
}
