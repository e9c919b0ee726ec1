package pydecimal

import (
	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func firstNaN(a, b *Decimal) *Decimal {
	switch {
	case a.IsNaN():
		return a
	case b.IsNaN():
		return b
	}
	return nil
}

func (c *Context) unary(op py.Op, d *Decimal) *Decimal {
	negative := d.n.Negative != (op == py.Neg) && op != py.Abs
	switch {
	case d.IsNaN():
		return d
	case d.isZero() && c.rounding != apd.RoundFloor:
		negative = false
	}
	return c.fit(d.withSign(negative))
}

// binary gives nil for an operator that decimals lack.
func (c *Context) binary(op py.Op, a, b *Decimal) py.Value {
	switch nan := firstNaN(a, b); {
	case op == py.DivMod:
		if b.isZero() && a.IsFinite() && !a.isZero() {
			c.signal(invalidOperation | divisionByZero)
		}
		return py.Tuple{c.binary(py.FloorDiv, a, b), c.binary(py.Mod, a, b)}
	case op > py.Pow:
		return nil
	case nan != nil:
		return nan
	}
	switch op {
	case py.Add:
		return c.add(a, b)
	case py.Sub:
		return c.add(a, b.withSign(!b.n.Negative))
	case py.Mul:
		return c.fit(c.product(a, b))
	case py.Mod:
		return c.remainder(a, b)
	case py.Pow:
		return c.power(a, b)
	}
	return c.divide(op, a, b)
}

// compute runs one of apd's operations.
func compute(operation func(result *apd.Decimal) (apd.Condition, error)) *Decimal {
	var n apd.Decimal
	if _, err := operation(&n); err != nil || n.Form != apd.Finite {
		panic(py.Unsupported("a Decimal result this large or this small"))
	}
	return finite(n.Negative, &n.Coeff, int(n.Exponent))
}

func (c *Context) add(a, b *Decimal) *Decimal {
	opposed := a.n.Negative != b.n.Negative
	switch {
	case a.isInfinite() && b.isInfinite() && opposed:
		return c.invalid(invalidOperation)
	case a.isInfinite():
		return a
	case b.isInfinite():
		return b
	}
	sum := compute(func(n *apd.Decimal) (apd.Condition, error) { return apd.BaseContext.Add(n, &a.n, &b.n) })
	if sum.isZero() && opposed {
		sum.n.Negative = c.rounding == apd.RoundFloor
	}
	return c.fit(sum)
}

// product is exact.
func (c *Context) product(a, b *Decimal) *Decimal {
	negative := a.n.Negative != b.n.Negative
	switch {
	case a.IsFinite() && b.IsFinite():
		return finite(negative, new(apd.BigInt).Mul(&a.n.Coeff, &b.n.Coeff), a.exponent()+b.exponent())
	case a.isZero() || b.isZero():
		return c.invalid(invalidOperation)
	}
	return special(apd.Infinite, negative)
}

// divide is a / b or a // b, which truncates.
func (c *Context) divide(op py.Op, a, b *Decimal) *Decimal {
	negative := a.n.Negative != b.n.Negative
	switch {
	case a.isInfinite() && b.isInfinite():
		return c.invalid(invalidOperation)
	case a.isInfinite():
		return special(apd.Infinite, negative)
	case b.isInfinite() && op == py.Div:
		panic(py.Unsupported("dividing by an infinite Decimal"))
	case b.isInfinite():
		return small(negative, 0, 0)
	case a.isZero() && b.isZero():
		return c.invalid(divisionUndefined)
	case b.isZero():
		c.signal(divisionByZero)
		return special(apd.Infinite, negative)
	case op == py.FloorDiv:
		quotient, _ := c.quoRem(a, b)
		return quotient
	case a.isZero():
		return small(negative, 0, a.exponent()-b.exponent())
	}
	checkScale(c.precision)
	ideal, extra := a.exponent()-b.exponent(), max(b.digits()-a.digits()+c.precision+1, 0)
	quotient, rest := new(apd.BigInt).QuoRem(a.scaled(a.exponent()-extra), &b.n.Coeff, new(apd.BigInt))
	return c.fit(settle(negative, quotient, ideal-extra, rest.Sign() == 0, ideal))
}

func (c *Context) quoRem(a, b *Decimal) (quotient, rest *Decimal) {
	exponent := min(a.exponent(), b.exponent())
	q, r := new(apd.BigInt).QuoRem(a.scaled(exponent), b.scaled(exponent), new(apd.BigInt))
	if quotient = finite(a.n.Negative != b.n.Negative, q, 0); quotient.digits() > c.precision {
		nan := c.invalid(divisionImpossible)
		return nan, nan
	}
	return quotient, finite(a.n.Negative, r, exponent)
}

func (c *Context) remainder(a, b *Decimal) *Decimal {
	switch {
	case a.isZero() && b.isZero():
		return c.invalid(divisionUndefined)
	case a.isInfinite() || b.isZero():
		return c.invalid(invalidOperation)
	case b.isInfinite():
		return c.fit(a)
	}
	_, rest := c.quoRem(a, b)
	return c.fit(rest)
}

// extreme is max, with a direction of 1, or min, with -1. A number beats NaN.
func (c *Context) extreme(a, b *Decimal, direction int) *Decimal {
	if !b.IsNaN() && (a.IsNaN() || a.n.CmpTotal(&b.n)*direction < 0) {
		a = b
	}
	return c.fit(a)
}

func (*Context) compare(a, b *Decimal) *Decimal {
	if nan := firstNaN(a, b); nan != nil {
		return nan
	}
	return operand(py.Int(order(a, b)))
}

func (c *Context) scaleb(d, by *Decimal) *Decimal {
	switch nan := firstNaN(d, by); {
	case nan != nil:
		return nan
	case by.isInfinite() || by.exponent() != 0:
		return c.invalid(invalidOperation)
	case d.isInfinite():
		return d
	}
	return c.fit(finite(d.n.Negative, &d.n.Coeff, d.exponent()+by.count()))
}

// count reads a whole number that is used as an exponent.
func (d *Decimal) count() int {
	n, ok := d.integer(apd.RoundDown).(py.Int)
	if !ok {
		n = maxScale + 1
	}
	checkScale(int(n))
	return int(n)
}
