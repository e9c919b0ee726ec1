package math

import (
	"math"
	"math/big"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// exactSum adds floats, and products of two, with no rounding.
type exactSum struct {
	finite  big.Float
	special float64 // the sum of the terms that are infinite or NaN
}

func (s *exactSum) add(x, factor float64) {
	const everyBit = 4400 // from the square of the largest float to that of the smallest
	if !isFinite(x) || !isFinite(factor) {
		s.special += x * factor
		return
	}
	s.finite.SetPrec(everyBit).Add(&s.finite, wide().Mul(big.NewFloat(x), big.NewFloat(factor)))
}

func (s *exactSum) value() float64 { return toFloat(&s.finite) + s.special }

// wide returns a zero with room for the product of two floats, and bits to spare.
func wide() *big.Float { return new(big.Float).SetPrec(192) }

func toFloat(a *big.Float) float64 {
	f, _ := a.Float64()
	return f
}

func defineSums(m *py.Module) {
	m.Func("fsum(seq, /)", fsum)
	m.Func("sumprod(p, q, /)", sumprod)
	m.Func("prod(iterable, /, *, start=1)", func(t *py.Thread, a py.Args) py.Value {
		product := a[1]
		for item := range t.Each(a[0]) {
			product = t.Binary(py.Mul, product, item)
		}
		return product
	})
	m.Func("hypot(*coordinates)", func(t *py.Thread, a py.Args) py.Value { return norm(floats(t, a[0])) })
	m.Func("dist(p, q, /)", func(t *py.Thread, a py.Args) py.Value {
		p, q := floats(t, a[0]), floats(t, a[1])
		if len(p) != len(q) {
			panic(py.ValueError.Errorf("both points must have the same number of dimensions"))
		}
		for i := range p {
			p[i] -= q[i]
		}
		return norm(p)
	})
}

func floats(t *py.Thread, v py.Value) (list []float64) {
	for item := range t.Each(v) {
		list = append(list, t.ToFloat(item))
	}
	return list
}

func norm(vector []float64) py.Value {
	var squares exactSum
	for _, x := range vector {
		if math.IsInf(x, 0) {
			return py.Float(math.Inf(1))
		}
		squares.add(x, x)
	}
	return py.Float(toFloat(wide().Sqrt(&squares.finite)) + squares.special)
}

func fsum(t *py.Thread, a py.Args) py.Value {
	var sum exactSum
	infinities := 0.0
	for _, x := range floats(t, a[0]) {
		if sum.add(x, 1); sum.finite.MantExp(nil) > 1024 {
			panic(py.OverflowError.Errorf("intermediate overflow in fsum"))
		}
		if math.IsInf(x, 0) {
			infinities += x
		}
	}
	if math.IsNaN(infinities) {
		panic(py.ValueError.Errorf("-inf + inf in fsum"))
	}
	return py.Float(sum.value())
}

// sumprod rounds just once over the first run of pairs that hold a float, as CPython does.
func sumprod(t *py.Thread, a py.Args) py.Value {
	p, q := t.Items(a[0]), t.Items(a[1])
	if len(p) != len(q) {
		panic(py.ValueError.Errorf("Inputs are not the same length"))
	}
	// floatsAt counts the finite floats in a pair, or gives -1 if it has what is neither that nor an int.
	floatsAt := func(i int) (count int) {
		for _, v := range []py.Value{p[i], q[i]} {
			if f, ok := v.(py.Float); ok && isFinite(float64(f)) {
				count++
			} else if py.AsInteger(v) == nil {
				return -1
			}
		}
		return count
	}
	total, i := py.Value(py.Int(0)), 0
	plainly := func() { total = t.Binary(py.Add, total, t.Binary(py.Mul, p[i], q[i])) }
	for ; i < len(p) && floatsAt(i) == 0; i++ {
		plainly()
	}
	if i < len(p) && floatsAt(i) > 0 {
		var run exactSum
		for ; i < len(p) && floatsAt(i) > 0; i++ {
			run.add(t.ToFloat(p[i]), t.ToFloat(q[i]))
		}
		total = t.Binary(py.Add, total, py.Float(run.value()))
	}
	for ; i < len(p); i++ {
		plainly()
	}
	return total
}
