package pydecimal

import (
	"strings"

	"github.com/cockroachdb/apd/v3"
)

// Rounding is done here and not by apd, whose Quantize ignores the mode for a number that is
// smaller than the last place, and whose Quo pads exact results with zeros.

func tenTo(n int) *apd.BigInt {
	return new(apd.BigInt).Exp(apd.NewBigInt(10), apd.NewBigInt(int64(n)), nil)
}

// scaled is the coefficient that a finite d has at an exponent no greater than its own.
func (d *Decimal) scaled(exponent int) *apd.BigInt {
	return new(apd.BigInt).Mul(&d.n.Coeff, tenTo(d.exponent()-exponent))
}

// rescale gives a finite d another exponent.
func (d *Decimal) rescale(exponent int, mode apd.Rounder) (*Decimal, signals) {
	if checkScale(exponent); exponent <= d.exponent() || d.isZero() {
		return finite(d.n.Negative, d.scaled(min(exponent, d.exponent())), exponent), 0
	}
	unit, met := tenTo(exponent-d.exponent()), rounded
	kept, dropped := new(apd.BigInt).QuoRem(&d.n.Coeff, unit, new(apd.BigInt))
	if dropped.Sign() != 0 {
		met |= inexact
		if mode.ShouldAddOne(kept, d.n.Negative, dropped.Lsh(dropped, 1).Cmp(unit)) {
			kept.Add(kept, apd.NewBigInt(1))
		}
	}
	return finite(d.n.Negative, kept, exponent), met
}

// withDigits gives a finite d exactly so many digits.
func (d *Decimal) withDigits(digits int, mode apd.Rounder) (*Decimal, signals) {
	result, met := d.rescale(d.adjusted()+1-digits, mode)
	if result.digits() > digits { // 999 became 1000
		result, _ = result.rescale(result.exponent()+1, mode)
	}
	return result, met
}

// fit rounds d to the precision.
func (c *Context) fit(d *Decimal) *Decimal { return c.fitBy(d, c.rounding) }

func (c *Context) fitBy(d *Decimal, mode apd.Rounder) *Decimal {
	if !d.IsFinite() || d.digits() <= c.precision {
		return d
	}
	d, met := d.withDigits(c.precision, mode)
	c.signal(met)
	return d
}

// trim drops trailing zeros of a finite d, as far as an exponent.
func (d *Decimal) trim(ideal int) *Decimal {
	digits := d.n.Coeff.String()
	trimmed, _ := d.rescale(max(d.exponent(), min(ideal, d.exponent()+len(digits)-len(strings.TrimRight(digits, "0")))), apd.RoundDown)
	return trimmed
}

// settle finishes a result that was computed to more digits than the precision. If some is still
// left over, a last digit 1 stands for it; if not, the result comes as near as it can to an ideal exponent.
func settle(negative bool, coefficient *apd.BigInt, exponent int, exact bool, ideal int) *Decimal {
	if exact {
		return finite(negative, coefficient, exponent).trim(ideal)
	}
	coefficient.Mul(coefficient, apd.NewBigInt(10))
	return finite(negative, coefficient.Add(coefficient, apd.NewBigInt(1)), exponent-1)
}

func (c *Context) quantize(d, model *Decimal, mode apd.Rounder) *Decimal {
	switch nan := firstNaN(d, model); {
	case nan != nil:
		return nan
	case d.isInfinite() && model.isInfinite():
		return d
	case d.isInfinite() || model.isInfinite():
		return c.invalid(invalidOperation)
	}
	result, met := d.rescale(model.exponent(), mode)
	if result.digits() > c.precision {
		return c.invalid(invalidOperation)
	}
	c.signal(met)
	return result
}

func integralMethods() []string {
	return []string{"to_integral", "to_integral_value", "to_integral_exact"}
}

func (c *Context) toIntegral(method string, d *Decimal, mode apd.Rounder) *Decimal {
	if !d.IsFinite() || d.exponent() >= 0 {
		return d
	}
	d, met := d.rescale(0, mode)
	if strings.HasSuffix(method, "exact") {
		c.signal(met)
	}
	return d
}

func (c *Context) normalize(d *Decimal) *Decimal {
	switch d = c.fit(d); {
	case !d.IsFinite():
		return d
	case d.isZero():
		return small(d.n.Negative, 0, 0)
	}
	return d.trim(maxScale)
}
