package interp

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func constant(v py.Value) expr { return func(*frame) py.Value { return v } }

// op applies run to the value of x, at the line of n.
func (l *lowerer) op(n parser.Node, x expr, run func(py.Value) py.Value) expr {
	t, line := l.t, n.Line()
	if l.logged[n] {
		run = forLog(t, run)
	}
	return func(f *frame) py.Value {
		v := x(f)
		t.At(line)
		return run(v)
	}
}

// op0 is op with no operand.
func (l *lowerer) op0(n parser.Node, run func() py.Value) expr {
	return l.op(n, constant(py.None), func(py.Value) py.Value { return run() })
}

// op2 is op with two operands.
func (l *lowerer) op2(n parser.Node, x expr, second parser.Node, run func(a, b py.Value) py.Value) expr {
	t, line, y := l.t, n.Line(), l.expr(second)
	if l.logged[n] {
		return l.opN(n, []expr{x, y}, func(v []py.Value) py.Value { return run(v[0], v[1]) })
	}
	return func(f *frame) py.Value {
		a, b := x(f), y(f)
		t.At(line)
		return run(a, b)
	}
}

// opN is op with several operands, in a slice that run may keep.
func (l *lowerer) opN(n parser.Node, xs []expr, run func([]py.Value) py.Value) expr {
	t, line := l.t, n.Line()
	if l.logged[n] {
		run = forLog(t, run)
	}
	return func(f *frame) py.Value {
		values := evaluate(f, xs)
		t.At(line)
		return run(values)
	}
}

func evaluate(f *frame, xs []expr) []py.Value {
	values := make([]py.Value, len(xs))
	for i, x := range xs {
		values[i] = x(f)
	}
	return values
}

// discard emits an expression for its effect.
func (l *lowerer) discard(x expr) { l.do(func(f *frame) { x(f) }) }

// effect emits opN for its effect.
func (l *lowerer) effect(n parser.Node, xs []expr, run func([]py.Value)) {
	l.discard(l.opN(n, xs, func(v []py.Value) py.Value {
		run(v)
		return py.None
	}))
}
