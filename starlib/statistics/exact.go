package statistics

import (
	"math"
	"math/big"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
)

// sample holds exact sums, and the type that a result takes.
type sample struct {
	class        *py.Type
	count        int64
	sum, squares big.Rat
	special      float64 // the sum of the floats that are infinite or NaN
}

func newSample(t *py.Thread, items []py.Value) *sample {
	s := &sample{class: py.IntType, count: int64(len(items))}
	for _, item := range items {
		s.widen(item)
		if f, ok := py.As[py.Float](item); ok && (math.IsNaN(float64(f)) || math.IsInf(float64(f), 0)) {
			s.special += float64(f)
			continue
		}
		pair := t.Unpack(t.CallMethod(item, "as_integer_ratio"), 2)
		r := new(big.Rat).SetFrac(t.ToBig(pair[0]), t.ToBig(pair[1]))
		s.sum.Add(&s.sum, r)
		s.squares.Add(&s.squares, r.Mul(r, r))
	}
	return s
}

// widen makes the type of the result one that can hold item.
func (s *sample) widen(item py.Value) {
	class := py.TypeOf(item)
	if class.IsSubclass(py.FloatType) {
		class = py.FloatType
	}
	switch d, isDecimal := item.(*pydecimal.Decimal); {
	case class == py.IntType, class == py.BoolType:
	case isDecimal && !d.IsFinite():
		panic(py.Unsupported("statistics of a Decimal that is not finite"))
	case class == py.StrType, class == py.NoneType, class.Module == "datetime", class == py.ListType, class == py.TupleType, class == py.DictType:
		panic(py.TypeError.Errorf("can't convert type '%s' to numerator/denominator", class.Name))
	case class != py.FloatType && !isDecimal && class.FullName() != "fractions.Fraction":
		panic(py.Unsupported("statistics of %s values", class.FullName()))
	case s.class == py.IntType, s.class == class:
		s.class = class
	case isDecimal, s.class == pydecimal.Type:
		panic(py.TypeError.Errorf("don't know how to coerce %s and %s", s.class.Name, class.Name))
	default:
		s.class = py.FloatType
	}
}

// result gives an exact value the type of the data.
func (s *sample) result(t *py.Thread, r *big.Rat) py.Value {
	above, below := py.NewBig(r.Num()), py.NewBig(r.Denom())
	switch {
	case s.special != 0:
		return py.Float(s.special)
	case s.class == py.IntType && r.IsInt():
		return above
	case s.class == py.IntType, s.class == py.FloatType:
		return t.Binary(py.Div, above, below)
	}
	return t.Binary(py.Div, t.Call(s.class, above), below)
}

// root is the square root of r, rounded once.
func (s *sample) root(t *py.Thread, r *big.Rat) py.Value {
	if s.special != 0 {
		panic(py.Unsupported("the standard deviation of values that are not finite"))
	}
	if s.class == pydecimal.Type {
		return decimalRoot(t, s.result(t, r), r)
	}
	f, _ := preciseRoot(r, 300).Float64()
	return py.Float(f)
}

func preciseRoot(r *big.Rat, bits uint) *big.Float {
	square := new(big.Float).SetPrec(bits).SetRat(r)
	return square.Sqrt(square)
}

// decimalRoot takes the root of a rounded square, and mends its last digit if that rounding moved it.
func decimalRoot(t *py.Thread, square py.Value, exact *big.Rat) py.Value {
	if exact.Sign() == 0 {
		return pydecimal.New(new(big.Int), -1)
	}
	root := t.CallMethod(square, "sqrt").(*pydecimal.Decimal)
	digits := t.ToInt(t.GetAttr(pydecimal.Current(t), "prec"))
	text := preciseRoot(exact, uint(8*digits+64)).Text('e', digits-1)
	if nearest := t.Call(pydecimal.Type, py.Str(text)); !t.Equal(nearest, root) {
		return nearest
	}
	return root
}

// variance divides the squared deviations from a centre, or from the mean, by their count less some.
func variance(t *py.Thread, a py.Args, less int64, complaint string) (*sample, *big.Rat) {
	items := t.Items(a[0])
	if !py.IsNone(a[1]) {
		for i, deviation := range deviations(t, items, a[1]) {
			items[i] = t.Binary(py.Mul, deviation, deviation)
		}
	}
	s := newSample(t, items)
	require(s.count > less, complaint)
	spread := &s.sum
	if py.IsNone(a[1]) {
		spread = new(big.Rat).Mul(&s.sum, &s.sum)
		spread.Sub(&s.squares, spread.Quo(spread, big.NewRat(s.count, 1)))
	}
	return s, spread.Quo(spread, big.NewRat(s.count-less, 1))
}

func defineExact(m *py.Module) {
	m.Func("mean(data)", func(t *py.Thread, a py.Args) py.Value {
		s := newSample(t, t.Items(a[0]))
		require(s.count > 0, "mean requires at least one data point")
		return s.result(t, s.sum.Quo(&s.sum, big.NewRat(s.count, 1)))
	})
	for name, finish := range map[string]func(*sample, *py.Thread, *big.Rat) py.Value{"variance": (*sample).result, "stdev": (*sample).root} {
		m.Func(name+"(data, xbar=None)", func(t *py.Thread, a py.Args) py.Value {
			s, r := variance(t, a, 1, name+" requires at least two data points")
			return finish(s, t, r)
		})
		m.Func("p"+name+"(data, mu=None)", func(t *py.Thread, a py.Args) py.Value {
			s, r := variance(t, a, 0, "p"+name+" requires at least one data point")
			return finish(s, t, r)
		})
	}
	m.Func("harmonic_mean(data, !weights=None)", func(t *py.Thread, a py.Args) py.Value {
		items := t.Items(a[0])
		require(len(items) > 0, "harmonic_mean requires at least one data point")
		for i, item := range items {
			require(!t.Less(item, py.Int(0)), "harmonic mean does not support negative values")
			if len(items) == 1 {
				return item
			}
			if !t.Truth(item) {
				return py.Int(0)
			}
			items[i] = t.Binary(py.Div, py.Int(1), item)
		}
		s := newSample(t, items)
		require(s.sum.Sign() > 0 || s.special != 0, "Weighted sum must be positive")
		if s.special != 0 {
			return py.Float(float64(s.count) / s.special)
		}
		return s.result(t, s.sum.Quo(big.NewRat(s.count, 1), &s.sum))
	})
}
