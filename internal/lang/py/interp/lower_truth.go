package interp

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// test lowers an expression whose truth alone matters.
func (l *lowerer) test(node parser.Node) test {
	switch n := node.(type) {
	case *parser.Unary:
		if n.Op == "not" {
			return l.test(n.X).not()
		}
	case *parser.Binary:
		if n.Op == "and" {
			x, y := l.test(n.X), l.test(n.Y)
			return func(f *frame) bool { return x(f) && y(f) }
		}
		if n.Op == "or" {
			x, y := l.test(n.X), l.test(n.Y)
			return func(f *frame) bool { return x(f) || y(f) }
		}
	case *parser.Compare:
		if len(n.Ops) > 1 {
			return l.truth(n, l.chain(n, true))
		}
		if strings.ContainsAny(n.Ops[0], "<=>") && !l.logged[n] {
			return l.ordering(n)
		}
	}
	return l.truth(node, l.expr(node))
}

func (holds test) not() test { return func(f *frame) bool { return !holds(f) } }

func (l *lowerer) truth(n parser.Node, x expr) test {
	t, line := l.t, n.Line()
	return func(f *frame) bool {
		v := x(f)
		t.At(line)
		return t.Truth(v)
	}
}

// logical lowers `and` and `or`.
func (l *lowerer) logical(n *parser.Binary) expr {
	t, line, x, y, settles := l.t, n.Line(), l.expr(n.X), l.expr(n.Y), n.Op == "or"
	return func(f *frame) py.Value {
		v := x(f)
		t.At(line)
		if t.Truth(v) == settles {
			return v
		}
		return y(f)
	}
}

func comparison(t *py.Thread, symbol string) func(a, b py.Value) py.Value {
	switch negated := strings.Contains(symbol, "not"); symbol {
	case "is", "is not":
		return func(a, b py.Value) py.Value { return py.Bool(py.Is(a, b) != negated) }
	case "in", "not in":
		return func(a, b py.Value) py.Value { return py.Bool(t.Contains(b, a) != negated) }
	}
	op := operator(symbol)
	return func(a, b py.Value) py.Value { return t.Compare(op, a, b) }
}

func (l *lowerer) compare(n *parser.Compare) expr {
	if len(n.Ops) > 1 {
		return l.chain(n, false)
	}
	return l.op2(n, l.expr(n.Operands[0]), n.Operands[1], comparison(l.t, n.Ops[0]))
}

// chain lowers a < b < c. As a test it gives False for a false link, whose truth is not asked twice.
func (l *lowerer) chain(n *parser.Compare, asTest bool) expr {
	t, line, operands := l.t, n.Line(), l.exprs(n.Operands)
	links := make([]func(a, b py.Value) py.Value, len(n.Ops))
	for i, symbol := range n.Ops {
		links[i] = comparison(t, symbol)
	}
	return func(f *frame) py.Value {
		left := operands[0](f)
		for i := 0; ; i++ {
			right := operands[i+1](f)
			t.At(line)
			switch result := links[i](left, right); {
			case i == len(links)-1:
				return result
			case t.Truth(result):
				left = right
			case asTest:
				return py.False
			default:
				return result
			}
		}
	}
}
