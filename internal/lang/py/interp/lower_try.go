package interp

import (
	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// signal is how a part of a try or with statement ends, unless it runs to its end and gives None.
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
	signalKinds
)

// signalSet records which signals the parts of one statement may give.
type signalSet [signalKinds]bool

// leave emits `return x`.
func (l *lowerer) leave(x expr) {
	if l.unit.signals == nil {
		l.give(x)
		return
	}
	l.unit.signals[returnSignal] = true
	l.give(func(f *frame) py.Value { return &signal{value: x(f)} })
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
		l.give(constant(&signal{kind: kind}))
		return
	case isBreak && inLoop.loop.unbroken != nil:
		l.keep(*inLoop.loop.unbroken, constant(nil))
	}
	l.emit(&syntax.BranchStmt{Token: token})
}

// partMaker turns what write emits into a part of the statement being lowered.
type partMaker func(write func()) expr

// guarded emits a statement that Go runs in parts, and obeys the signal that it gives.
func (l *lowerer) guarded(n parser.Node, build func(part partMaker) expr) {
	var signals signalSet
	run := build(func(write func()) expr { return l.def(&unit{outer: l.unit, signals: &signals}, write) })
	if signals == (signalSet{}) {
		l.discard(run)
		return
	}
	result := l.temporary()
	l.keep(result, run)
	for kind, given := range signals {
		if !given {
			continue
		}
		l.when(func(f *frame) bool {
			s, ok := result.get(f).(*signal)
			return ok && s.kind == signalKind(kind)
		}, func() {
			if signalKind(kind) == returnSignal {
				l.leave(func(f *frame) py.Value { return result.get(f).(*signal).value })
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
func (l *lowerer) tryFinally(n parser.Node, visible int, writeBody, writeFinal func()) {
	t := l.t
	l.guarded(n, func(part partMaker) expr {
		body, final := part(writeBody), part(writeFinal)
		return func(f *frame) py.Value {
			var ending, overriding py.Value
			t.CountCleanup(visible)
			e := t.Try(func() { ending = body(f) })
			t.CountCleanup(-visible)
			if e == nil {
				overriding = final(f)
			} else {
				t.Handle(e, func() { overriding = final(f) })
			}
			if !py.IsNone(overriding) {
				return overriding
			}
			if e != nil {
				t.Reraise(e)
			}
			return ending
		}
	})
}

func (l *lowerer) tryExcept(n *parser.Try) {
	t := l.t
	l.guarded(n, func(part partMaker) expr {
		body := part(func() { l.statements(n.Body) })
		handle := l.handlers(n.Handlers, part)
		otherwise := part(func() { l.statements(n.Else) })
		return func(f *frame) (ending py.Value) {
			e := t.Try(func() { ending = body(f) })
			if e != nil {
				t.Handle(e, func() { ending = handle(f) })
			} else if py.IsNone(ending) {
				ending = otherwise(f)
			}
			if ending == nil {
				t.Reraise(e)
			}
			return ending
		}
	})
}

// handlers lowers the except clauses. They give nil if none matches the exception being handled.
func (l *lowerer) handlers(handlers []parser.Handler, part partMaker) expr {
	t := l.t
	raised := func(*frame) py.Value { return t.Handling() }
	matches, bodies := make([]expr, len(handlers)), make([]expr, len(handlers))
	for i, h := range handlers {
		matches[i] = constant(py.True)
		if h.Classes != nil {
			matches[i] = l.op(h.Pos, l.expr(h.Classes), func(classes py.Value) py.Value { return py.Bool(t.Handling().Matches(classes)) })
		}
		bodies[i] = part(func() {
			if h.Target == nil {
				l.statements(h.Body)
				return
			}
			l.store(h.Target, raised)
			l.tryFinally(h.Pos, 0, func() { l.statements(h.Body) }, func() {
				l.store(h.Target, constant(py.None))
				l.unbind(h.Target)
			})
		})
	}
	return func(f *frame) py.Value {
		for i, match := range matches {
			if match(f) == py.Value(py.True) {
				return bodies[i](f)
			}
		}
		return nil
	}
}

func (l *lowerer) with(n *parser.With) {
	t := l.t
	l.guarded(n, func(part partMaker) expr {
		manager, bind := l.expr(n.Manager), binder(func(*frame, py.Value) {})
		if n.Target != nil {
			bind = l.binder(n.Target)
		}
		body := part(func() { l.statements(n.Body) })
		return func(f *frame) py.Value {
			var ending py.Value = py.None
			context := manager(f)
			t.At(n.Line())
			value, exit := t.EnterContext(context)
			t.CountCleanup(1)
			e := t.Try(func() {
				bind(f, value)
				ending = body(f)
			})
			t.CountCleanup(-1)
			t.At(n.Line())
			if e == nil {
				exit(nil)
				return ending
			}
			var swallowed bool
			t.Handle(e, func() { swallowed = exit(e) })
			if !swallowed {
				t.Reraise(e)
			}
			return ending
		}
	})
}
