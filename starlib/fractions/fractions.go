// Package fractions is Python's fractions module.
package fractions

import (
	"math"
	"math/big"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
)

// Module builds the module.
func Module(m *py.Module) {
	m.Add(fractionType)
	m.Lacks("")
}

var fractionType = py.NewType("fractions.Fraction", (*fraction)(nil))

type fraction struct {
	py.Base
	r *big.Rat
}

func (*fraction) Class() *py.Type              { return fractionType }
func (f *fraction) Bool(*py.Thread) bool       { return f.r.Sign() != 0 }
func (f *fraction) Str(*py.Thread) string      { return f.r.RatString() }
func (f *fraction) HashValue(*py.Thread) int64 { return py.HashRat(f.r) }
func (f *fraction) numerator() py.Value        { return py.NewBig(f.r.Num()) }
func (f *fraction) denominator() py.Value      { return py.NewBig(f.r.Denom()) }
func (f *fraction) Repr(*py.Thread) string {
	return "Fraction(" + f.r.Num().String() + ", " + f.r.Denom().String() + ")"
}

func (f *fraction) ToInt(*py.Thread) py.Value {
	return py.NewBig(new(big.Int).Quo(f.r.Num(), f.r.Denom()))
}

func (f *fraction) ToFloat(t *py.Thread) float64 {
	return t.ToFloat(t.Binary(py.Div, f.numerator(), f.denominator()))
}

func (f *fraction) Format(t *py.Thread, text string) string {
	if text == "" {
		return f.Str(t)
	}
	spec := py.ParseSpec(text, f)
	if !strings.ContainsRune("fF%", spec.Type) || spec.Alternate {
		panic(py.Unsupported("the format %q of a Fraction", text))
	}
	if spec.Precision < 0 {
		spec.Precision = 6
	}
	shift, suffix := spec.Precision, ""
	if spec.Type == '%' {
		shift, suffix = shift+2, "%"
	}
	digits := nearest(new(big.Rat).Mul(new(big.Rat).Abs(f.r), tenTo(shift))).String()
	negative := f.r.Sign() < 0 && (digits != "0" || !spec.PositiveZero)
	digits = strings.Repeat("0", max(spec.Precision+1-len(digits), 0)) + digits
	point := len(digits) - spec.Precision
	return spec.Number(negative, "", digits[:point], strings.TrimSuffix("."+digits[point:], ".")+suffix)
}

func tenTo(n int) *big.Rat {
	if n < 0 {
		return new(big.Rat).Inv(tenTo(-n))
	}
	py.CheckSize(n, 1)
	return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil))
}

func floor(r *big.Rat) *big.Int { return new(big.Int).Div(r.Num(), r.Denom()) }

// nearest rounds half to even.
func nearest(r *big.Rat) *big.Int {
	shifted := new(big.Rat).Add(r, big.NewRat(1, 2))
	n := floor(shifted)
	if shifted.IsInt() && n.Bit(0) == 1 {
		n.Sub(n, big.NewInt(1))
	}
	return n
}

func (f *fraction) Round(t *py.Thread, digits py.Value) py.Value {
	if py.IsNone(digits) {
		return py.NewBig(nearest(f.r))
	}
	scale := tenTo(t.ToInt(digits))
	r := new(big.Rat).SetInt(nearest(new(big.Rat).Mul(f.r, scale)))
	return &fraction{r: r.Quo(r, scale)}
}

// rational reads an int or a Fraction, and gives nil for the rest.
func rational(t *py.Thread, v py.Value) *big.Rat {
	if f, ok := py.As[*fraction](v); ok {
		return f.r
	}
	if py.AsInteger(v) != nil {
		return new(big.Rat).SetInt(t.ToBig(v))
	}
	return nil
}

// inexact reports whether v is a float or a Decimal.
func inexact(v py.Value) bool {
	return py.IsInstance(v, py.FloatType) || py.IsInstance(v, pydecimal.Type)
}

func exactRatio(t *py.Thread, v py.Value) *big.Rat {
	pair := t.Unpack(t.CallMethod(v, "as_integer_ratio"), 2)
	return new(big.Rat).SetFrac(t.ToBig(pair[0]), t.ToBig(pair[1]))
}

func (f *fraction) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	other := rational(t, v)
	if inexact(v) {
		if x := t.ToFloat(v); math.IsNaN(x) || math.IsInf(x, 0) {
			return t.Compare(op, py.Int(0), v)
		}
		other = exactRatio(t, v)
	}
	if other == nil {
		return nil
	}
	return op.Holds(f.r.Cmp(other))
}

func (f *fraction) Unary(_ *py.Thread, op py.Op) py.Value {
	switch op {
	case py.Neg:
		return &fraction{r: new(big.Rat).Neg(f.r)}
	case py.Abs:
		return &fraction{r: new(big.Rat).Abs(f.r)}
	case py.Pos:
		return f
	}
	return nil
}

func (f *fraction) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	a, b := f.r, rational(t, v)
	switch {
	case op > py.Pow && op != py.DivMod, b == nil && !py.IsInstance(v, py.FloatType):
		return nil
	case b == nil && reflected:
		return t.Binary(op, v, py.Float(f.ToFloat(t)))
	case b == nil:
		return t.Binary(op, py.Float(f.ToFloat(t)), v)
	case reflected && op == py.Pow && a.IsInt() && a.Sign() >= 0:
		return t.Binary(op, v, f.numerator())
	case reflected:
		a, b = b, a
	}
	return calculate(t, op, a, b)
}

func calculate(t *py.Thread, op py.Op, a, b *big.Rat) py.Value {
	switch op {
	case py.Add:
		return &fraction{r: new(big.Rat).Add(a, b)}
	case py.Sub:
		return &fraction{r: new(big.Rat).Sub(a, b)}
	case py.Mul:
		return &fraction{r: new(big.Rat).Mul(a, b)}
	case py.Div:
		return quotient(a, b)
	case py.Pow:
		if !b.IsInt() {
			return t.Binary(op, py.Float((&fraction{r: a}).ToFloat(t)), py.Float((&fraction{r: b}).ToFloat(t)))
		}
		if b.Sign() < 0 {
			a = quotient(big.NewRat(1, 1), a).r
		}
		raise := func(n *big.Int) *big.Int {
			return t.ToBig(t.Binary(op, py.NewBig(n), py.NewBig(new(big.Int).Abs(b.Num()))))
		}
		return &fraction{r: new(big.Rat).SetFrac(raise(a.Num()), raise(a.Denom()))}
	case py.DivMod:
		return py.Tuple{calculate(t, py.FloorDiv, a, b), calculate(t, py.Mod, a, b)}
	}
	whole := t.Binary(op, py.NewBig(new(big.Int).Mul(a.Num(), b.Denom())), py.NewBig(new(big.Int).Mul(b.Num(), a.Denom())))
	if op == py.FloorDiv {
		return whole
	}
	return &fraction{r: new(big.Rat).SetFrac(t.ToBig(whole), new(big.Int).Mul(a.Denom(), b.Denom()))}
}

func quotient(a, b *big.Rat) *fraction {
	if b.Sign() == 0 {
		panic(py.ZeroDivisionError.Errorf("Fraction(%s, 0)", b.Denom()))
	}
	return &fraction{r: new(big.Rat).Quo(a, b)}
}

var literal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(`^[-+]?(?:N\s*/\s*N|(?:N(?:\.(?:N)?)?|\.N)(?:[eE][-+]?N)?)$`, "N", `\d+(?:_\d+)*`))
})

func parse(t *py.Thread, v py.Str) py.Value {
	text := strings.TrimSpace(string(v))
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsLetter(r) }) {
		panic(py.Unsupported("a Fraction written with signs outside ASCII"))
	}
	if !literal().MatchString(text) {
		panic(py.ValueError.Errorf("Invalid literal for Fraction: %s", t.Repr(v)))
	}
	if above, below, found := strings.Cut(text, "/"); found {
		return fromPair(t, t.Call(py.IntType, py.Str(above)), t.Call(py.IntType, py.Str(below)))
	}
	return &fraction{r: exactRatio(t, t.Call(pydecimal.Type, py.Str(text)))}
}

func fromPair(t *py.Thread, above, below py.Value) py.Value {
	a, b := rational(t, above), rational(t, below)
	if a == nil || b == nil {
		panic(py.TypeError.Errorf("both arguments should be Rational instances"))
	}
	if b.Sign() == 0 {
		panic(py.ZeroDivisionError.Errorf("Fraction(%s, 0)", a.Num()))
	}
	return quotient(a, b)
}

func construct(t *py.Thread, a py.Args) py.Value {
	switch text, isText := py.As[py.Str](a[0]); {
	case !py.IsNone(a[1]):
		return fromPair(t, a[0], a[1])
	case isText:
		return parse(t, text)
	case inexact(a[0]):
		return &fraction{r: exactRatio(t, a[0])}
	case rational(t, a[0]) == nil:
		panic(py.TypeError.Errorf("argument should be a string or a Rational instance"))
	}
	return &fraction{r: rational(t, a[0])}
}

// closest finds the fraction nearest to r whose denominator is within a limit. It is either the
// last convergent of r's continued fraction that fits, or the furthest step towards the next one.
func closest(r *big.Rat, limit *big.Int) *big.Rat {
	if r.Denom().Cmp(limit) <= 0 {
		return r
	}
	type pair struct{ above, below *big.Int }
	step := func(from, by pair, times *big.Int) pair {
		above, below := new(big.Int).Mul(by.above, times), new(big.Int).Mul(by.below, times)
		return pair{above.Add(above, from.above), below.Add(below, from.below)}
	}
	older, newer := pair{big.NewInt(0), big.NewInt(1)}, pair{big.NewInt(1), big.NewInt(0)}
	for rest := new(big.Rat).Set(r); ; {
		term := floor(rest)
		next := step(older, newer, term)
		if next.below.Cmp(limit) > 0 {
			break
		}
		older, newer = newer, next
		rest.Inv(rest.Sub(rest, new(big.Rat).SetInt(term)))
	}
	room := new(big.Int).Sub(limit, older.below)
	partial := step(older, newer, room.Div(room, newer.below))
	convergent, between := new(big.Rat).SetFrac(newer.above, newer.below), new(big.Rat).SetFrac(partial.above, partial.below)
	distance := func(x *big.Rat) *big.Rat { return new(big.Rat).Abs(new(big.Rat).Sub(x, r)) }
	if distance(convergent).Cmp(distance(between)) <= 0 {
		return convergent
	}
	return between
}

func (*fraction) Define(c *py.Type) {
	d := py.Members[*fraction](c)
	d.New("(numerator=0, denominator=None)", construct)
	d.Property("numerator", func(_ *py.Thread, f *fraction) py.Value { return f.numerator() })
	d.Property("denominator", func(_ *py.Thread, f *fraction) py.Value { return f.denominator() })
	d.Method("as_integer_ratio()", func(_ *py.Thread, f *fraction, _ py.Args) py.Value { return py.Tuple{f.numerator(), f.denominator()} })
	d.Method("is_integer()", func(_ *py.Thread, f *fraction, _ py.Args) py.Value { return py.Bool(f.r.IsInt()) })
	d.Method("__floor__()", func(_ *py.Thread, f *fraction, _ py.Args) py.Value { return py.NewBig(floor(f.r)) })
	d.Method("__ceil__()", func(_ *py.Thread, f *fraction, _ py.Args) py.Value {
		return py.NewBig(new(big.Int).Neg(floor(new(big.Rat).Neg(f.r))))
	})
	d.Method("__trunc__()", func(t *py.Thread, f *fraction, _ py.Args) py.Value { return f.ToInt(t) })
	d.Method("limit_denominator(max_denominator=1000000)", func(t *py.Thread, f *fraction, a py.Args) py.Value {
		if py.AsInteger(a[0]) == nil {
			panic(py.Unsupported("a %s as max_denominator", py.TypeName(a[0])))
		}
		if t.ToBig(a[0]).Sign() < 1 {
			panic(py.ValueError.Errorf("max_denominator should be at least 1"))
		}
		return &fraction{r: closest(f.r, t.ToBig(a[0]))}
	})
	for name, class := range map[string]*py.Type{"from_float": py.FloatType, "from_decimal": pydecimal.Type} {
		d.StaticMethod(name+"(number, /)", func(t *py.Thread, a py.Args) py.Value {
			if !py.IsInstance(a[0], class) && py.AsInteger(a[0]) == nil {
				panic(py.Unsupported("Fraction.%s of a %s", name, py.TypeName(a[0])))
			}
			return &fraction{r: exactRatio(t, a[0])}
		})
	}
	d.Lacks("conjugate imag real")
}
