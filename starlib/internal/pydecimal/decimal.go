// Package pydecimal holds Python's decimal.Decimal and its contexts, which other modules build on.
//
// Compute with a *[Decimal] through the thread, as in t.Binary(py.Add, a, b), so that the
// script's context applies.
package pydecimal

import (
	"cmp"
	"math"
	"math/big"
	"strconv"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/values"
)

// Type is decimal.Decimal.
var Type = py.NewType("decimal.Decimal", (*Decimal)(nil))

// Decimal is a decimal.Decimal. It is immutable.
type Decimal struct {
	py.Base
	n apd.Decimal
}

// New makes the number unscaled × 10^exponent.
func New(unscaled *big.Int, exponent int) *Decimal {
	return finite(unscaled.Sign() < 0, new(apd.BigInt).SetMathBigInt(new(big.Int).Abs(unscaled)), exponent)
}

// maxScale bounds exponents and lengths. It keeps every step within what apd allows, and far
// from where Python's contexts overflow.
const maxScale = 20_000

func checkScale(n int) {
	if n < -maxScale || n > maxScale {
		panic(py.Unsupported("a Decimal with an exponent or a number of digits past %d", maxScale))
	}
}

func finite(negative bool, coefficient *apd.BigInt, exponent int) *Decimal {
	checkScale(exponent)
	d := &Decimal{n: apd.Decimal{Negative: negative, Exponent: int32(exponent)}}
	d.n.Coeff.Set(coefficient)
	checkScale(d.digits())
	return d
}

func small(negative bool, coefficient int64, exponent int) *Decimal {
	return finite(negative, apd.NewBigInt(coefficient), exponent)
}

func special(form apd.Form, negative bool) *Decimal {
	return &Decimal{n: apd.Decimal{Form: form, Negative: negative}}
}

// FromPlain turns a values.Decimal into an object, and anything else into nil.
func FromPlain(_ *py.Thread, v any) py.Value {
	if text, ok := v.(values.Decimal); ok {
		d := &Decimal{}
		if _, _, err := d.n.SetString(string(text)); err == nil {
			return d
		}
	}
	return nil
}

// IsFinite reports whether d is neither an infinity nor NaN.
func (d *Decimal) IsFinite() bool { return d.n.Form == apd.Finite }

// IsNaN reports whether d is not a number.
func (d *Decimal) IsNaN() bool { return d.n.Form == apd.NaN }

// Parts returns the arguments of [New] that give a finite d. The caller owns unscaled.
func (d *Decimal) Parts() (unscaled *big.Int, exponent int) {
	unscaled = new(big.Int).Set(d.n.Coeff.MathBigInt())
	if d.n.Negative {
		unscaled.Neg(unscaled)
	}
	return unscaled, int(d.n.Exponent)
}

func (*Decimal) Class() *py.Type { return Type }

func (d *Decimal) isInfinite() bool { return d.n.Form == apd.Infinite }
func (d *Decimal) isZero() bool     { return d.IsFinite() && d.n.IsZero() }
func (d *Decimal) exponent() int    { return int(d.n.Exponent) }
func (d *Decimal) digits() int      { return int(d.n.NumDigits()) }

// adjusted is the exponent of the first digit.
func (d *Decimal) adjusted() int { return d.exponent() + d.digits() - 1 }

func (d *Decimal) withSign(negative bool) *Decimal {
	signed := &Decimal{}
	signed.n.Set(&d.n).Negative = negative
	return signed
}

// Rat is the value of a finite d.
func (d *Decimal) Rat() *big.Rat {
	unscaled, exponent := d.Parts()
	if exponent < 0 {
		return new(big.Rat).SetFrac(unscaled, tenTo(-exponent).MathBigInt())
	}
	return new(big.Rat).SetInt(unscaled.Mul(unscaled, tenTo(exponent).MathBigInt()))
}

func (d *Decimal) Bool(*py.Thread) bool      { return !d.isZero() }
func (d *Decimal) Str(*py.Thread) string     { return d.text(py.Spec{Precision: -1, Type: 'G'}, "") }
func (d *Decimal) Repr(t *py.Thread) string  { return "Decimal('" + d.Str(t) + "')" }
func (d *Decimal) ToInt(*py.Thread) py.Value { return d.integer(apd.RoundDown) }

func (d *Decimal) integer(mode apd.Rounder) py.Value {
	switch {
	case d.IsNaN():
		panic(py.ValueError.Errorf("cannot convert NaN to integer"))
	case d.isInfinite():
		panic(py.OverflowError.Errorf("cannot convert Infinity to integer"))
	}
	whole, _ := d.rescale(0, mode)
	n, _ := whole.Parts()
	return py.NewBig(n)
}

func (d *Decimal) ToFloat(*py.Thread) float64 {
	if d.IsNaN() {
		return math.NaN()
	}
	f, _ := strconv.ParseFloat(d.n.String(), 64) // out of range gives an infinity, as in Python
	return f
}

func (d *Decimal) Plain(t *py.Thread) any {
	if !d.IsFinite() {
		panic(py.ValueError.Errorf("%s cannot leave the script: use None or str() for it", d.Repr(t)))
	}
	return values.Decimal(d.text(py.Spec{Precision: -1, Type: 'f'}, ""))
}

func (d *Decimal) HashValue(t *py.Thread) int64 {
	if !d.IsFinite() {
		return t.Hash(py.Float(d.ToFloat(t)))
	}
	return py.HashRat(d.Rat())
}

func (d *Decimal) Round(t *py.Thread, digits py.Value) py.Value {
	if py.IsNone(digits) {
		return d.integer(apd.RoundHalfEven)
	}
	if py.AsInteger(digits) == nil {
		panic(py.TypeError.Errorf("optional arg must be an integer"))
	}
	c := Current(t)
	return c.quantize(d, small(false, 1, -t.ToInt(digits)), c.rounding)
}

// order compares two numbers, neither of them NaN.
func order(a, b *Decimal) int { return cmp.Compare(a.n.Cmp(&b.n), 0) }

func (d *Decimal) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	c, equality := Current(t), op == py.Eq || op == py.Ne
	other := operand(v)
	if f, ok := py.As[py.Float](v); ok {
		if other = fromFloat(float64(f)); equality {
			c.flags |= floatOperation
		} else {
			c.signal(floatOperation)
		}
	}
	switch {
	case other == nil:
		return nil
	case !d.IsNaN() && !other.IsNaN():
		return op.Holds(order(d, other))
	case !equality:
		c.signal(invalidOperation)
	}
	return py.Bool(op == py.Ne)
}

func (d *Decimal) Unary(t *py.Thread, op py.Op) py.Value {
	if op == py.Invert {
		return nil
	}
	return Current(t).unary(op, d)
}

func (d *Decimal) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	other := operand(v)
	if other == nil {
		return nil
	}
	if reflected {
		d, other = other, d
	}
	return Current(t).binary(op, d, other)
}
