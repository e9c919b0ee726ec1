package interp

import (
	"cmp"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// operand is a value on its way to an operator. An int that was just computed is not yet a
// py.Value, since making one allocates.
type operand struct {
	boxed py.Value // nil for such an int
	n     py.Int
	isInt bool
}

// number is an expr that gives an operand.
type number func(*frame) operand

func operandOf(v py.Value) operand {
	n, isInt := v.(py.Int)
	return operand{v, n, isInt}
}

func (o operand) value() py.Value {
	if o.boxed == nil {
		return o.n
	}
	return o.boxed
}

func isArithmetic(n *parser.Binary) bool { return n.Op != "and" && n.Op != "or" }

func (l *lowerer) number(node parser.Node) number {
	switch n := node.(type) {
	case *parser.Const:
		fixed := operandOf(n.Value)
		return func(*frame) operand { return fixed }
	case *parser.Name:
		if quick := l.numberVariable(n); quick != nil {
			return quick
		}
	case *parser.Binary:
		if isArithmetic(n) && !l.logged[n] {
			return l.arithmetic(n, operator(n.Op), l.number(n.X), l.number(n.Y), l.t.Binary)
		}
	}
	x := l.expr(node)
	return func(f *frame) operand { return operandOf(x(f)) }
}

// numberVariable reads a global or a function's own variable in one step, or is nil.
func (l *lowerer) numberVariable(n *parser.Name) number {
	owner := l.scope.owner(n.ID)
	switch {
	case owner.kind == moduleScope && n.ID != "__class__":
		global, otherwise := l.module.Globals.Slot(n.ID), l.load(n)
		return func(f *frame) operand {
			if v := global.Get(); v != nil {
				return operandOf(v)
			}
			return operandOf(otherwise(f))
		}
	case owner == l.scope && owner.kind >= functionScope:
		slot, otherwise := owner.slots[n.ID], l.load(n)
		return func(f *frame) operand {
			if v := f.slots[slot]; v != nil {
				return operandOf(v)
			}
			return operandOf(otherwise(f))
		}
	}
	return nil
}

// arithmetic computes with small ints itself, and leaves the rest to general.
func (l *lowerer) arithmetic(n parser.Node, op py.Op, x, y number, general func(op py.Op, a, b py.Value) py.Value) number {
	t, line := l.t, n.Line()
	return func(f *frame) operand {
		a, b := x(f), y(f)
		if a.isInt && b.isInt {
			if result, ok := a.n.Compute(op, b.n); ok {
				return operand{n: result, isInt: true}
			}
		}
		t.At(line)
		return operandOf(general(op, a.value(), b.value()))
	}
}

func (x number) value() expr { return func(f *frame) py.Value { return x(f).value() } }

// ordering lowers a test such as a < b.
func (l *lowerer) ordering(n *parser.Compare) test {
	t, line, op, x, y := l.t, n.Line(), operator(n.Ops[0]), l.number(n.Operands[0]), l.number(n.Operands[1])
	return func(f *frame) bool {
		a, b := x(f), y(f)
		t.At(line)
		if a.isInt && b.isInt {
			return bool(op.Holds(cmp.Compare(a.n, b.n)))
		}
		return t.Truth(t.Compare(op, a.value(), b.value()))
	}
}
