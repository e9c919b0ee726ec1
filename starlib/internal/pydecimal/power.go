package pydecimal

import (
	"math/bits"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func (c *Context) power(base, exponent *Decimal) *Decimal {
	if !base.IsFinite() || !exponent.IsFinite() {
		panic(py.Unsupported("a power with an infinite Decimal"))
	}
	_, met := exponent.rescale(0, apd.RoundDown)
	whole := met&inexact == 0
	negative := base.n.Negative && whole && exponent.Rat().Num().Bit(0) == 1
	switch {
	case base.isZero() && exponent.isZero(), base.n.Negative && !base.isZero() && !whole:
		return c.invalid(invalidOperation)
	case base.isZero() && exponent.n.Negative:
		return special(apd.Infinite, negative)
	case base.isZero():
		return small(negative, 0, 0)
	case exponent.isZero():
		return small(false, 1, 0)
	case whole:
		return c.wholePower(base, exponent)
	}
	return c.approximate(c.rounding, func(work *apd.Context, n *apd.Decimal) (apd.Condition, error) {
		return work.Pow(n, &base.n, &exponent.n)
	})
}

// wholePower squares and multiplies with as many spare digits as CPython keeps, since that
// decides the last digit.
func (c *Context) wholePower(base, exponent *Decimal) *Decimal {
	work := &Context{precision: c.precision + exponent.adjusted() + 3, rounding: apd.RoundHalfEven}
	count := exponent.count()
	if count < 0 {
		work.precision++
		base, count = work.divide(py.Div, small(false, 1, 0), base), -count
	}
	result := base
	for bit := bits.Len(uint(count)) - 2; bit >= 0; bit-- {
		if result = work.fit(work.product(result, result)); count>>bit&1 == 1 {
			result = work.fit(work.product(result, base))
		}
	}
	result = c.fit(result)
	c.signal(work.flags)
	return result
}

// approximate rounds a result that has no end to its digits.
func (c *Context) approximate(mode apd.Rounder, operation func(*apd.Context, *apd.Decimal) (apd.Condition, error)) *Decimal {
	const maxPrecision, spare, trusted = 500, 30, 15
	if c.precision > maxPrecision {
		panic(py.Unsupported("a Decimal power or logarithm of over %d digits", maxPrecision))
	}
	work := apd.BaseContext.WithPrecision(uint32(c.precision + spare))
	long, _ := compute(func(n *apd.Decimal) (apd.Condition, error) { return operation(work, n) }).withDigits(c.precision+trusted, apd.RoundHalfEven)
	tail := strings.TrimRight(long.n.Coeff.String()[c.precision:], "0")
	if toNearest := strings.HasPrefix(string(mode), "half"); toNearest && tail == "5" || !toNearest && tail == "" {
		panic(py.Unsupported("a Decimal power that falls just where rounding changes"))
	}
	result, _ := long.withDigits(c.precision, mode)
	c.signal(inexact | rounded)
	return result
}

func (c *Context) sqrt(d *Decimal) *Decimal {
	ideal := d.exponent() >> 1
	switch {
	case d.IsNaN():
		return d
	case d.isZero():
		return small(d.n.Negative, 0, ideal)
	case d.n.Negative:
		return c.invalid(invalidOperation)
	case d.isInfinite():
		return d
	}
	checkScale(c.precision)
	exponent := ideal - c.precision - 1
	square := d.scaled(2 * exponent)
	root := new(apd.BigInt).Sqrt(square)
	exact := new(apd.BigInt).Mul(root, root).Cmp(square) == 0
	return c.fitBy(settle(false, root, exponent, exact, ideal), apd.RoundHalfEven)
}

func (c *Context) exp(d *Decimal) *Decimal {
	switch {
	case d.isZero():
		return small(false, 1, 0)
	case d.isInfinite() && d.n.Negative:
		return small(false, 0, 0)
	case !d.IsFinite():
		return d
	}
	return c.approximate(apd.RoundHalfEven, func(work *apd.Context, n *apd.Decimal) (apd.Condition, error) { return work.Exp(n, &d.n) })
}

// logarithm is log10 if common, and else ln.
func (c *Context) logarithm(d *Decimal, common bool) *Decimal {
	switch {
	case d.isZero():
		return special(apd.Infinite, true)
	case d.n.Negative && !d.IsNaN():
		return c.invalid(invalidOperation)
	case !d.IsFinite():
		return d
	case order(d, small(false, 1, d.adjusted())) == 0 && (common || d.adjusted() == 0):
		return c.fitBy(operand(py.Int(d.adjusted())), apd.RoundHalfEven)
	}
	return c.approximate(apd.RoundHalfEven, func(work *apd.Context, n *apd.Decimal) (apd.Condition, error) {
		if common {
			return work.Log10(n, &d.n)
		}
		return work.Ln(n, &d.n)
	})
}
