// Package pydecimal holds Python's decimal.Decimal and its contexts, which other modules build on.
//
// Compute with a *[Decimal] through the thread, as in t.Binary(py.Add, a, b), so that the
// script's context applies.
package pydecimal

import (
	"math/big"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/py"
	"github.com/starflow-etl/starflow/values"
)

// Type is decimal.Decimal.
var Type = py.NewType("decimal.Decimal", nil)

// Decimal is a decimal.Decimal. It is immutable.
type Decimal struct {
	py.Base
	n apd.Decimal
}

// New makes the number unscaled × 10^exponent.
func New(unscaled *big.Int, exponent int) *Decimal {
	d := &Decimal{n: apd.Decimal{Negative: unscaled.Sign() < 0, Exponent: int32(exponent)}}
	d.n.Coeff.Abs(d.n.Coeff.SetMathBigInt(unscaled))
	return d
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
