package py

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py/libm"
)

func (f Float) same(g Float) bool {
	return math.Float64bits(float64(f)) == math.Float64bits(float64(g))
}

func (f Float) finite() bool { return math.Abs(float64(f)) <= math.MaxFloat64 }

func (f Float) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	g, ok := As[Float](other)
	if !ok {
		n := AsInteger(other)
		if n == nil {
			return nil
		}
		g = Float(n.(Floater).ToFloat(t))
	}
	if reflected {
		f, g = g, f
	}
	return floatBinary(op, f, g)
}

func floatBinary(op Op, f, g Float) Value {
	switch op {
	case Add:
		return f + g
	case Sub:
		return f - g
	case Mul:
		return f * g
	case Pow:
		return Float(powFloat(float64(f), float64(g)))
	case Div, FloorDiv, Mod, DivMod:
		if g == 0 {
			panic(ZeroDivisionError.Errorf("float %s", map[Op]string{
				Div: "division by zero", FloorDiv: "floor division by zero", Mod: "modulo", DivMod: "divmod()"}[op]))
		}
		if op == Div {
			return f / g
		}
		quotient, rest := floatDivMod(float64(f), float64(g))
		return pickDivision(op, Float(quotient), Float(rest))
	}
	return nil
}

// floatDivMod gives a remainder with the sign of y, and the whole quotient that goes with it.
func floatDivMod(x, y float64) (quotient, rest float64) {
	rest = math.Mod(x, y)
	quotient = (x - rest) / y
	if rest == 0 {
		rest = math.Copysign(0, y)
	} else if (rest < 0) != (y < 0) {
		quotient, rest = quotient-1, rest+y
	}
	if quotient == 0 {
		return math.Copysign(0, x/y), rest
	}
	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return whole, rest
}

func (f Float) Unary(_ *Thread, op Op) Value {
	switch op {
	case Neg:
		return -f
	case Pos:
		return f
	case Abs:
		return Float(math.Abs(float64(f)))
	}
	return nil
}

func (f Float) Compare(_ *Thread, op Op, other Value) Value {
	g, ok := As[Float](other)
	if !ok {
		n := AsInteger(other)
		if n == nil {
			return nil
		}
		if small, ok := n.(Int); ok && -exactFloat <= small && small <= exactFloat {
			g = Float(small)
		} else if f.finite() {
			return op.Holds(big.NewFloat(float64(f)).Cmp(new(big.Float).SetInt(bigOf(n))))
		}
	}
	if math.IsNaN(float64(f)) || math.IsNaN(float64(g)) {
		return Bool(op == Ne)
	}
	return op.Holds(cmp.Compare(f, g))
}

func (f Float) HashValue(t *Thread) int64 {
	switch x := float64(f); {
	case math.IsNaN(x):
		t.unstable = true
		return 0
	case math.IsInf(x, 0):
		return int64(math.Copysign(infinityHash, x))
	case x == math.Trunc(x) && math.Abs(x) <= exactFloat:
		return Int(x).HashValue(t)
	}
	return HashRat(new(big.Rat).SetFloat64(float64(f)))
}

func (f Float) Bool(*Thread) bool   { return f != 0 }
func (f Float) Repr(*Thread) string { return formatFloat(float64(f), Spec{Precision: -1}) }
func (f Float) Format(_ *Thread, spec string) string {
	return formatFloat(float64(f), ParseSpec(spec, f))
}
func (f Float) ToFloat(*Thread) float64 { return float64(f) }
func (f Float) Plain(*Thread) any       { return float64(f) }

func (f Float) ToInt(*Thread) Value {
	switch x := float64(f); {
	case math.IsNaN(x):
		panic(ValueError.Errorf("cannot convert float NaN to integer"))
	case math.IsInf(x, 0):
		panic(OverflowError.Errorf("cannot convert float infinity to integer"))
	case math.Abs(x) <= exactFloat:
		return Int(x)
	}
	n, _ := big.NewFloat(float64(f)).Int(nil)
	return NewBig(n)
}

func (f Float) Round(t *Thread, digits Value) Value {
	const maxPlaces = 330 // past the last digit that matters in any float
	if IsNone(digits) {
		return Float(math.RoundToEven(float64(f))).ToInt(t)
	}
	places := t.sliceIndex(t.ToIndex(digits), 0)
	if !f.finite() || places > maxPlaces {
		return f
	}
	if places >= 0 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'f', places, 64), 64)
		return Float(rounded)
	}
	rounded, _ := roundToTens(new(big.Rat).SetFloat64(float64(f)), -places).Float64()
	if math.IsInf(rounded, 0) {
		panic(OverflowError.Errorf("rounded value too large to represent"))
	}
	return Float(math.Copysign(rounded, float64(f)))
}

// ParseFloat is float(text).
func ParseFloat(text string) (f float64, ok bool) {
	text = strings.ToLower(asciiNumber(text))
	isDigit := func(i int) bool { return i >= 0 && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i := range len(text) {
		if text[i] == 'x' || text[i] == '_' && (!isDigit(i-1) || !isDigit(i+1)) {
			return 0, false
		}
	}
	if text == "+nan" || text == "-nan" {
		return math.NaN(), true
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// Float is float(v).
func (t *Thread) Float(v Value) float64 {
	if f, ok := t.asFloat(v); ok {
		return f
	}
	text, ok := textOrBytes(v)
	if !ok {
		panic(TypeError.Errorf("float() argument must be a string or a real number, not '%s'", TypeName(v)))
	}
	f, ok := ParseFloat(text)
	if !ok {
		panic(ValueError.Errorf("could not convert string to float: %s", t.Repr(v)))
	}
	return f
}

func (Float) Define(c *Type) {
	d := Members[Float](c)
	d.New("(x=0.0, /)", func(t *Thread, a Args) Value { return Float(t.Float(a[0])) })
	d.Method("is_integer()", func(_ *Thread, f Float, _ Args) Value {
		return Bool(f.finite() && float64(f) == math.Trunc(float64(f)))
	})
	d.Method("as_integer_ratio()", func(_ *Thread, f Float, _ Args) Value {
		if math.IsNaN(float64(f)) {
			panic(ValueError.Errorf("cannot convert NaN to integer ratio"))
		} else if !f.finite() {
			panic(OverflowError.Errorf("cannot convert Infinity to integer ratio"))
		}
		r := new(big.Rat).SetFloat64(float64(f))
		return Tuple{NewBig(r.Num()), NewBig(r.Denom())}
	})
	d.Method("conjugate()", func(_ *Thread, f Float, _ Args) Value { return f })
	d.Property("real", func(_ *Thread, f Float) Value { return f })
	d.Property("imag", func(*Thread, Float) Value { return Float(0) })
	d.Lacks("hex fromhex " + numpyScalar)
}

func powFloat(x, y float64) float64 {
	z := libm.Pow(x, y)
	switch {
	case !Float(x).finite() || !Float(y).finite():
	case x == 0 && y < 0:
		panic(ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power"))
	case math.IsNaN(z):
		panic(Unsupported("a complex number"))
	case math.IsInf(z, 0):
		panic(OverflowError.New(Int(34), Str("Numerical result out of range")))
	}
	return z
}
