// Package math is Python's math module.
package math

import (
	"maps"
	"math"
	"math/big"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/libm"
)

// Module builds the module.
func Module(m *py.Module) {
	for name, value := range map[string]float64{"pi": math.Pi, "e": math.E, "tau": 2 * math.Pi, "inf": math.Inf(1), "nan": math.NaN()} {
		m.Set(name, py.Float(value))
	}
	defineIntegers(m)
	defineRounding(m)
	defineFunctions(m)
	defineLogarithms(m)
	defineSums(m)
	m.Lacks("gamma lgamma") // CPython has its own, whose last digits are not the C library's
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func domainError() *py.Exception { return py.ValueError.Errorf("math domain error") }

// checked raises Python's error for a result that is less of a number than the arguments were.
func checked(result float64, arguments ...float64) py.Value {
	finite, defined := true, true
	for _, x := range arguments {
		finite, defined = finite && isFinite(x), defined && !math.IsNaN(x)
	}
	switch {
	case math.IsNaN(result) && defined:
		panic(domainError())
	case math.IsInf(result, 0) && finite:
		panic(py.OverflowError.Errorf("math range error"))
	}
	return py.Float(result)
}

func defineRounding(m *py.Module) {
	for name, round := range map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc} {
		m.Func(name+"(x, /)", func(t *py.Thread, a py.Args) py.Value {
			switch method := "__" + name + "__"; {
			case py.AsInteger(a[0]) != nil:
				return py.AsInteger(a[0])
			case py.TypeOf(a[0]).Lookup(method) != nil:
				return t.CallMethod(a[0], method)
			case name == "trunc" && !py.IsInstance(a[0], py.FloatType):
				panic(py.TypeError.Errorf("type %s doesn't define __trunc__ method", py.TypeName(a[0])))
			}
			return t.Call(py.IntType, py.Float(round(t.ToFloat(a[0]))))
		})
	}
	for name, test := range map[string]func(float64) bool{
		"isnan": math.IsNaN, "isfinite": isFinite, "isinf": func(x float64) bool { return math.IsInf(x, 0) },
	} {
		m.Func(name+"(x, /)", func(t *py.Thread, a py.Args) py.Value {
			return py.Bool(test(t.ToFloat(py.NullAsNaN(a[0]))))
		})
	}
	m.Func("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", func(t *py.Thread, a py.Args) py.Value {
		x, y, relative, absolute := t.ToFloat(a[0]), t.ToFloat(a[1]), t.ToFloat(a[2]), t.ToFloat(a[3])
		if relative < 0 || absolute < 0 {
			panic(py.ValueError.Errorf("tolerances must be non-negative"))
		}
		return py.Bool(x == y || isFinite(x) && isFinite(y) && math.Abs(x-y) <= max(relative*max(math.Abs(x), math.Abs(y)), absolute))
	})
	m.Func("modf(x, /)", func(t *py.Thread, a py.Args) py.Value {
		whole, fraction := math.Modf(t.ToFloat(a[0]))
		if math.IsInf(whole, 0) {
			fraction = math.Copysign(0, whole)
		}
		return py.Tuple{py.Float(fraction), py.Float(whole)}
	})
	m.Func("frexp(x, /)", func(t *py.Thread, a py.Args) py.Value {
		fraction, exponent := math.Frexp(t.ToFloat(a[0]))
		return py.Tuple{py.Float(fraction), py.Int(exponent)}
	})
	m.Func("ldexp(x, i, /)", func(t *py.Thread, a py.Args) py.Value {
		const beyondFloats = 1 << 12
		x := t.ToFloat(a[0])
		return checked(math.Ldexp(x, max(-beyondFloats, min(t.ToInt(a[1]), beyondFloats))), x)
	})
}

func defineFunctions(m *py.Module) {
	unary := map[string]func(float64) float64{"sqrt": math.Sqrt, "fabs": math.Abs, "ulp": ulp}
	maps.Copy(unary, libm.Unary)
	for name, f := range unary {
		m.Func(name+"(x, /)", func(t *py.Thread, a py.Args) py.Value {
			x := t.ToFloat(a[0])
			if name == "atanh" && math.Abs(x) == 1 || name == "log1p" && x == -1 { // a pole is no overflow
				panic(domainError())
			}
			return checked(f(x), x)
		})
	}
	for name, f := range map[string]func(x, y float64) float64{
		"copysign": math.Copysign, "fmod": math.Mod, "remainder": math.Remainder, "atan2": libm.Atan2,
	} {
		m.Func(name+"(x, y, /)", func(t *py.Thread, a py.Args) py.Value {
			x, y := t.ToFloat(a[0]), t.ToFloat(a[1])
			return checked(f(x, y), x, y)
		})
	}
	pi := math.Pi // a variable, so that the factors are rounded as C rounds them
	m.Func("degrees(x, /)", func(t *py.Thread, a py.Args) py.Value { return py.Float(t.ToFloat(a[0]) * (180 / pi)) })
	m.Func("radians(x, /)", func(t *py.Thread, a py.Args) py.Value { return py.Float(t.ToFloat(a[0]) * (pi / 180)) })
	m.Func("nextafter(x, y, /, *, !steps=None)", func(t *py.Thread, a py.Args) py.Value {
		x, y := t.ToFloat(a[0]), t.ToFloat(a[1])
		if x == y {
			return py.Float(y)
		}
		return py.Float(math.Nextafter(x, y))
	})
	m.Func("pow(x, y, /)", func(t *py.Thread, a py.Args) py.Value {
		x, y := t.ToFloat(a[0]), t.ToFloat(a[1])
		if x == 0 && y < 0 && isFinite(y) {
			panic(domainError())
		}
		return checked(libm.Pow(x, y), x, y)
	})
}

func ulp(x float64) float64 {
	if x = math.Abs(x); !isFinite(x) {
		return x
	}
	if x == math.MaxFloat64 {
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

func defineLogarithms(m *py.Module) {
	m.Func("log(x, base=?, /)", func(t *py.Thread, a py.Args) py.Value {
		if a[1] == nil {
			return logarithm(t, libm.Log, a[0])
		}
		return t.Binary(py.Div, logarithm(t, libm.Log, a[0]), logarithm(t, libm.Log, a[1]))
	})
	m.Func("log2(x, /)", func(t *py.Thread, a py.Args) py.Value { return logarithm(t, libm.Log2, a[0]) })
	m.Func("log10(x, /)", func(t *py.Thread, a py.Args) py.Value { return logarithm(t, libm.Log10, a[0]) })
}

// logarithm also takes an int that is too large for a float.
func logarithm(t *py.Thread, f func(float64) float64, v py.Value) py.Value {
	if n, ok := py.As[*py.BigInt](v); ok && n.Big().Sign() > 0 && n.Big().BitLen() > 1024 {
		mantissa := new(big.Float)
		exponent := new(big.Float).SetPrec(53).SetInt(n.Big()).MantExp(mantissa)
		return py.Float(f(toFloat(mantissa)) + float64(f(2)*float64(exponent)))
	}
	switch x := t.ToFloat(v); {
	case x <= 0:
		panic(domainError())
	case !isFinite(x):
		return py.Float(x)
	default:
		return py.Float(f(x))
	}
}
