package interp

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// loop is a loop being lowered.
type loop struct {
	unbroken *place // the variable that a break clears, if the loop has an else clause
}

func (l *lowerer) loopStatement(n *parser.Loop) {
	this := &loop{}
	if n.Else != nil {
		this.unbroken = new(l.temporary())
		l.keep(*this.unbroken, constant(py.True))
	}
	outer := l.unit.loop
	l.unit.loop = this
	body := l.block(func() { l.statements(n.Body) })
	l.unit.loop = outer
	if n.Target == nil {
		l.whileLoop(l.test(n.X), body)
	} else {
		l.forLoop(l.stepper(n), body)
	}
	if n.Else != nil {
		l.when(this.unbroken.isSet, func() { l.statements(n.Else) })
	}
}

func (l *lowerer) whileLoop(holds test, body block) {
	if body.jumps() {
		l.emit(&syntax.WhileStmt{Cond: l.reference(&site{value: holds.value()}), Body: l.body(body)})
		return
	}
	l.do(func(f *frame) {
		for holds(f) {
			body.run(f)
		}
	})
}

func (l *lowerer) forLoop(start expr, body block) {
	if body.jumps() {
		l.emit(&syntax.ForStmt{Vars: ident("$item"), X: l.reference(l.then(start)), Body: l.body(body)})
		return
	}
	l.do(func(f *frame) {
		for steps := start(f).(*stepper); steps.Next(nil); {
			body.run(f)
		}
	})
}

// stepper lets a Starlark loop run over a Python iterator. It assigns each item to the target.
type stepper struct {
	py.Base
	t        *py.Thread
	line     int
	frame    *frame
	iterator py.Iterator
	bind     binder
}

func (l *lowerer) stepper(n *parser.Loop) expr {
	t, iterator, bind := l.t, l.iterable(n.X), l.binder(n.Target)
	return func(f *frame) py.Value {
		return &stepper{t: t, line: n.Target.Line(), frame: f, iterator: iterator(f).(py.Iterator), bind: bind}
	}
}

func (s *stepper) Iterate() starlark.Iterator { return s }
func (s *stepper) Done()                      {}

func (s *stepper) Next(*py.Value) bool {
	s.t.At(s.line)
	item, ok := s.iterator.Next(s.t)
	if ok {
		s.bind(s.frame, item)
	}
	return ok
}
