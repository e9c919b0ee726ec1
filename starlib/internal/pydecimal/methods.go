package pydecimal

import (
	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
)

// rareOperations are lacking from both a Decimal and a Context.
const rareOperations = `compare_signal compare_total compare_total_mag logb logical_and logical_invert logical_or logical_xor
	max_mag min_mag next_minus next_plus next_toward number_class remainder_near rotate shift`

// functionsOfOne are methods of both a Decimal and a Context.
func functionsOfOne() map[string]func(*Context, *Decimal) *Decimal {
	return map[string]func(*Context, *Decimal) *Decimal{
		"normalize": (*Context).normalize, "sqrt": (*Context).sqrt, "exp": (*Context).exp,
		"ln":    func(c *Context, d *Decimal) *Decimal { return c.logarithm(d, false) },
		"log10": func(c *Context, d *Decimal) *Decimal { return c.logarithm(d, true) },
	}
}

// functionsOfTwo are too.
func functionsOfTwo() map[string]func(*Context, *Decimal, *Decimal) *Decimal {
	return map[string]func(*Context, *Decimal, *Decimal) *Decimal{
		"compare": (*Context).compare, "scaleb": (*Context).scaleb,
		"max": func(c *Context, a, b *Decimal) *Decimal { return c.extreme(a, b, 1) },
		"min": func(c *Context, a, b *Decimal) *Decimal { return c.extreme(a, b, -1) },
	}
}

type tupleClass struct{ class *py.Type }

// TupleType is the run's decimal.DecimalTuple.
func TupleType(t *py.Thread) *py.Type {
	state := py.State[tupleClass](t)
	if state.class == nil {
		state.class = namedtuple.NewClass(t, "DecimalTuple", []string{"sign", "digits", "exponent"})
		state.class.Module = "decimal"
	}
	return state.class
}

func (d *Decimal) asTuple(t *py.Thread) py.Value {
	sign, digits, exponent := py.Int(0), py.Tuple{}, py.Value(py.Int(d.exponent()))
	if d.n.Negative {
		sign = 1
	}
	for _, digit := range d.n.Coeff.String() {
		digits = append(digits, py.Int(digit-'0'))
	}
	if d.IsNaN() {
		digits, exponent = py.Tuple{}, py.Str("n")
	} else if d.isInfinite() {
		exponent = py.Str("F")
	}
	return namedtuple.New(TupleType(t), sign, digits, exponent)
}

func fromNumber(v py.Value) *Decimal {
	if f, ok := py.As[py.Float](v); ok {
		return fromFloat(float64(f))
	}
	if py.AsInteger(v) == nil {
		panic(py.TypeError.Errorf("argument must be int or float"))
	}
	return operand(v)
}

func (*Decimal) Define(c *py.Type) {
	d := py.Members[*Decimal](c)
	d.New("(value='0', context=None)", func(t *py.Thread, a py.Args) py.Value { return ContextOf(t, a[1]).convert(t, a[0]) })
	d.ClassMethod("from_float(f, /)", func(_ *py.Thread, class *py.Type, a py.Args) py.Value {
		if class != c {
			return py.NewInstance(class, fromNumber(a[0]))
		}
		return fromNumber(a[0])
	})
	defineQuestions(d)
	defineOperations(d)
	d.Method("as_tuple()", func(t *py.Thread, v *Decimal, _ py.Args) py.Value { return v.asTuple(t) })
	d.Method("to_eng_string(context=None)", func(t *py.Thread, v *Decimal, _ py.Args) py.Value { return py.Str(v.engineering(t)) })
	d.Method("as_integer_ratio()", func(_ *py.Thread, v *Decimal, _ py.Args) py.Value {
		if v.IsNaN() {
			panic(py.ValueError.Errorf("cannot convert NaN to integer ratio"))
		} else if v.isInfinite() {
			panic(py.OverflowError.Errorf("cannot convert Infinity to integer ratio"))
		}
		r := v.Rat()
		return py.Tuple{py.NewBig(r.Num()), py.NewBig(r.Denom())}
	})
	for name, mode := range map[string]apd.Rounder{"__floor__": apd.RoundFloor, "__ceil__": apd.RoundCeiling, "__trunc__": apd.RoundDown} {
		d.Method(name+"()", func(_ *py.Thread, v *Decimal, _ py.Args) py.Value { return v.integer(mode) })
	}
	d.Property("real", func(_ *py.Thread, v *Decimal) py.Value { return v })
	d.Property("imag", func(*py.Thread, *Decimal) py.Value { return &Decimal{} })
	d.Lacks(rareOperations + " canonical conjugate is_canonical radix")
}

func defineQuestions(d py.Table[*Decimal]) {
	never := func(*Decimal) bool { return false }
	for signature, test := range map[string]func(*Decimal) bool{
		"is_finite()": (*Decimal).IsFinite, "is_infinite()": (*Decimal).isInfinite, "is_zero()": (*Decimal).isZero,
		"is_nan()": (*Decimal).IsNaN, "is_qnan()": (*Decimal).IsNaN, "is_snan()": never, "is_subnormal(context=None)": never,
		"is_signed()":             func(v *Decimal) bool { return v.n.Negative },
		"is_normal(context=None)": func(v *Decimal) bool { return v.IsFinite() && !v.isZero() },
	} {
		d.Method(signature, func(_ *py.Thread, v *Decimal, _ py.Args) py.Value { return py.Bool(test(v)) })
	}
	d.Method("adjusted()", func(_ *py.Thread, v *Decimal, _ py.Args) py.Value { return py.Int(v.adjusted()) })
	d.Method("same_quantum(other, context=None)", func(_ *py.Thread, v *Decimal, a py.Args) py.Value {
		other := mustOperand(a[0])
		return py.Bool(v.n.Form == other.n.Form && v.exponent() == other.exponent())
	})
}

func defineOperations(d py.Table[*Decimal]) {
	for name, operation := range functionsOfOne() {
		d.Method(name+"(context=None)", func(t *py.Thread, v *Decimal, a py.Args) py.Value { return operation(ContextOf(t, a[0]), v) })
	}
	for name, operation := range functionsOfTwo() {
		d.Method(name+"(other, context=None)", func(t *py.Thread, v *Decimal, a py.Args) py.Value {
			return operation(ContextOf(t, a[1]), v, mustOperand(a[0]))
		})
	}
	for _, name := range integralMethods() {
		d.Method(name+"(rounding=None, context=None)", func(t *py.Thread, v *Decimal, a py.Args) py.Value {
			c := ContextOf(t, a[1])
			return c.toIntegral(name, v, c.roundingOr(a[0]))
		})
	}
	d.Method("quantize(exp, rounding=None, context=None)", func(t *py.Thread, v *Decimal, a py.Args) py.Value {
		c := ContextOf(t, a[2])
		mode := c.roundingOr(a[1])
		return c.quantize(v, mustOperand(a[0]), mode)
	})
	d.Method("fma(other, third, context=None)", func(t *py.Thread, v *Decimal, a py.Args) py.Value {
		c, factor, term := ContextOf(t, a[2]), mustOperand(a[0]), mustOperand(a[1])
		if nan := firstNaN(v, factor); nan != nil {
			return nan
		}
		return c.binary(py.Add, c.product(v, factor), term)
	})
	d.Method("copy_abs()", func(_ *py.Thread, v *Decimal, _ py.Args) py.Value { return v.withSign(false) })
	d.Method("copy_negate()", func(_ *py.Thread, v *Decimal, _ py.Args) py.Value { return v.withSign(!v.n.Negative) })
	d.Method("copy_sign(other, context=None)", func(_ *py.Thread, v *Decimal, a py.Args) py.Value {
		return v.withSign(mustOperand(a[0]).n.Negative)
	})
}
