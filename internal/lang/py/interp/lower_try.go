package interp

import (
	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// signal is how the closure of a try or with statement ends, unless it runs to its end and gives None.
type signal struct {
	py.Base
	kind  signalKind
	value py.Value // what is returned
}

type signalKind uint8

const (
	returnSignal signalKind = iota
	breakSignal
	continueSignal
	unhandledSignal // no except clause matched
)

// signalSet records which signals the closures of one statement may give.
type signalSet [unhandledSignal]bool

// leave emits `return x`.
func (l *lowerer) leave(n parser.Node, x expr) {
	if l.unit.signals != nil {
		l.unit.signals[returnSignal] = true
		x = l.op(n, x, func(v py.Value) py.Value { return &signal{value: v} })
	}
	l.emit(&syntax.ReturnStmt{Result: x})
}

// branch emits break or continue.
func (l *lowerer) branch(n parser.Node, isBreak bool) {
	kind, token := continueSignal, syntax.CONTINUE
	if isBreak {
		kind, token = breakSignal, syntax.BREAK
	}
	inLoop := l.unit
	for inLoop != nil && inLoop.loop == nil {
		inLoop = inLoop.outer
	}
	switch {
	case inLoop == nil:
		panic(parser.Errorf(n.Line(), "'%s' outside loop", token))
	case inLoop != l.unit:
		l.unit.signals[kind] = true
		l.emit(&syntax.ReturnStmt{Result: l.constant(&signal{kind: kind})})
		return
	case isBreak && inLoop.loop.unbroken != "":
		l.set(ident(inLoop.loop.unbroken), ident("False"))
	}
	l.emit(&syntax.BranchStmt{Token: token})
}

// closureMaker turns what write emits into a closure of the statement being lowered.
type closureMaker func(params []string, write func()) expr

// guarded emits a statement whose parts are closures, and obeys the signal that running them gives.
func (l *lowerer) guarded(n parser.Node, parts func(closure closureMaker) []expr, run func([]py.Value) py.Value) {
	var signals signalSet
	result := l.temporary(l.opN(n, parts(func(params []string, write func()) expr {
		return l.def(&unit{outer: l.unit, signals: &signals}, params, write)
	}), run))
	for kind, given := range signals {
		if !given {
			continue
		}
		l.when(l.op(n, ident(result), func(v py.Value) py.Value {
			s, ok := v.(*signal)
			return py.Bool(ok && s.kind == signalKind(kind))
		}), func() {
			if signalKind(kind) == returnSignal {
				l.leave(n, l.op(n, ident(result), func(v py.Value) py.Value { return v.(*signal).value }))
			} else {
				l.branch(n, signalKind(kind) == breakSignal)
			}
		})
	}
}

func (l *lowerer) try(n *parser.Try) {
	body := func() { l.statements(n.Body) }
	if n.Handlers != nil {
		body = func() { l.tryExcept(n) }
	}
	if n.Finally == nil {
		body()
		return
	}
	l.tryFinally(n, 1, body, func() { l.statements(n.Finally) })
}

// tryFinally emits body and then, however it ends, final. visible is 1 if a script wrote final.
func (l *lowerer) tryFinally(n parser.Node, visible int, body, final func()) {
	t, r := l.t, l.Run
	l.guarded(n, func(closure closureMaker) []expr { return []expr{closure(nil, body), closure(nil, final)} }, func(v []py.Value) py.Value {
		var ending, overriding py.Value
		t.CountCleanup(visible)
		e := t.Try(func() { ending = r.call(v[0]) })
		t.CountCleanup(-visible)
		if e == nil {
			overriding = r.call(v[1])
		} else {
			t.Handle(e, func() { overriding = r.call(v[1]) })
		}
		if !py.IsNone(overriding) {
			return overriding
		}
		if e != nil {
			t.Reraise(e)
		}
		return ending
	})
}

func (l *lowerer) tryExcept(n *parser.Try) {
	t, r, raised := l.t, l.Run, l.fresh()
	unhandled := &signal{kind: unhandledSignal}
	l.guarded(n, func(closure closureMaker) []expr {
		return []expr{
			closure(nil, func() { l.statements(n.Body) }),
			closure([]string{raised}, func() {
				for _, handler := range n.Handlers {
					l.handler(handler, raised)
				}
				l.emit(&syntax.ReturnStmt{Result: l.constant(unhandled)})
			}),
			closure(nil, func() { l.statements(n.Else) }),
		}
	}, func(v []py.Value) (ending py.Value) {
		if e := t.Try(func() { ending = r.call(v[0]) }); e != nil {
			if t.Handle(e, func() { ending = r.call(v[1], e) }); ending == py.Value(unhandled) {
				t.Reraise(e)
			}
		} else if py.IsNone(ending) && n.Else != nil {
			ending = r.call(v[2])
		}
		return ending
	})
}

func (l *lowerer) handler(h parser.Handler, raised string) {
	var matches expr = ident("True")
	if h.Classes != nil {
		matches = l.op2(h.Pos, ident(raised), h.Classes, func(e, classes py.Value) py.Value { return py.Bool(e.(*py.Exception).Matches(classes)) })
	}
	l.when(matches, func() {
		if h.Target == nil {
			l.statements(h.Body)
		} else {
			l.store(h.Target, ident(raised))
			l.tryFinally(h.Pos, 0, func() { l.statements(h.Body) }, func() {
				l.store(h.Target, none())
				l.unbind(h.Target)
			})
		}
		l.emit(&syntax.ReturnStmt{})
	})
}

func (l *lowerer) with(n *parser.With) {
	t, r, entered := l.t, l.Run, l.fresh()
	l.guarded(n, func(closure closureMaker) []expr {
		return []expr{l.expr(n.Manager), closure([]string{entered}, func() {
			l.store(n.Target, ident(entered))
			l.statements(n.Body)
		})}
	}, func(v []py.Value) py.Value {
		var ending py.Value = py.None
		value, exit := t.EnterContext(v[0])
		t.CountCleanup(1)
		e := t.Try(func() { ending = r.call(v[1], value) })
		t.CountCleanup(-1)
		if t.At(n.Line()); e == nil {
			exit(nil)
			return ending
		}
		var swallowed bool
		if t.Handle(e, func() { swallowed = exit(e) }); !swallowed {
			t.Reraise(e)
		}
		return ending
	})
}
