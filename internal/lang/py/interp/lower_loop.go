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
	body := func() {
		outer := l.unit.loop
		l.unit.loop = this
		l.statements(n.Body)
		l.unit.loop = outer
	}
	if n.Target == nil {
		l.emit(&syntax.WhileStmt{Cond: l.reference(&site{value: l.test(n.X).value()}), Body: l.block(body)})
	} else {
		l.emit(&syntax.ForStmt{Vars: ident("$item"), X: l.reference(l.then(l.stepper(n))), Body: l.block(body)})
	}
	if n.Else != nil {
		l.when(this.unbroken.isSet, func() { l.statements(n.Else) })
	}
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
