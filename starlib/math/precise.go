package math

import (
	"math"
	"math/big"
	"sync"

	"github.com/starflow-etl/starflow/internal/py"
)

// Go's own functions are often a last digit away from the C library's, which are all but correctly
// rounded. So these sum series with spare bits, and round once.
const precision = 192

func number(x float64) *big.Float     { return new(big.Float).SetPrec(precision).SetFloat64(x) }
func add(a, b *big.Float) *big.Float  { return number(0).Add(a, b) }
func sub(a, b *big.Float) *big.Float  { return number(0).Sub(a, b) }
func mul(a, b *big.Float) *big.Float  { return number(0).Mul(a, b) }
func quo(a, b *big.Float) *big.Float  { return number(0).Quo(a, b) }
func root(a *big.Float) *big.Float    { return number(0).Sqrt(a) }
func negated(a *big.Float) *big.Float { return number(0).Neg(a) }

func toFloat(a *big.Float) float64 {
	f, _ := a.Float64()
	return f
}

// series sums term(0), term(1)… until they no longer count.
func series(term func(i float64) *big.Float) *big.Float {
	sum := number(0)
	for i := 0.0; ; i++ {
		next := term(i)
		if sum.Add(sum, next); next.Sign() == 0 || next.MantExp(nil) < sum.MantExp(nil)-precision {
			return sum
		}
	}
}

// oddPowers is x + x·ratio/3 + x·ratio²/5…: atanh if ratio is x², and atan if it is -x².
func oddPowers(x, ratio *big.Float) *big.Float {
	power := number(0).Set(x)
	return series(func(i float64) *big.Float {
		term := quo(power, number(2*i+1))
		power.Mul(power, ratio)
		return term
	})
}

// taylor is first + first·ratio/divisor(1) + first·ratio²/(divisor(1)·divisor(2))…
func taylor(first, ratio *big.Float, divisor func(i float64) float64) *big.Float {
	term := first
	return series(func(i float64) *big.Float {
		if i > 0 {
			term = quo(mul(term, ratio), number(divisor(i)))
		}
		return term
	})
}

// logNearOne is 2·atanh((x-1)/(x+1)).
func logNearOne(x float64) *big.Float {
	z := quo(sub(number(x), number(1)), add(number(x), number(1)))
	return mul(number(2), oddPowers(z, mul(z, z)))
}

var (
	ln2    = sync.OnceValue(func() *big.Float { return logNearOne(2) })
	halfPi = sync.OnceValue(func() *big.Float { return mul(number(2), arctangent(number(1))) })
)

func preciseLog(x float64) *big.Float {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = 2*fraction, exponent-1
	}
	return add(logNearOne(fraction), mul(number(float64(exponent)), ln2()))
}

func log(x float64) float64  { return toFloat(preciseLog(x)) }
func log2(x float64) float64 { return toFloat(quo(preciseLog(x), ln2())) }

// log10 rounds where Linux's C library does: it takes the power of two apart, with log10(2) in two pieces.
func log10(x float64) float64 {
	const high, low = 0x1.34413509f6p-2, 0x1.9fef311f12b36p-42
	fraction, exponent := math.Frexp(x)
	if exponent > 0 {
		fraction, exponent = 2*fraction, exponent-1
	}
	n := float64(exponent)
	return float64(float64(n*low)+float64(math.Log10E*log(fraction))) + float64(n*high)
}

func exp(x float64) float64 {
	if !isFinite(x) || math.Abs(x) > 750 {
		return math.Exp(x)
	}
	doublings := math.Round(x / math.Ln2)
	sum := taylor(number(1), sub(number(x), mul(number(doublings), ln2())), func(i float64) float64 { return i })
	return toFloat(sum.SetMantExp(sum, int(doublings)))
}

// sine is that of x plus so many quarter turns.
func sine(x float64, quarters int) *big.Float {
	if math.Abs(x) > 1e15 {
		panic(py.Unsupported("an angle of over 1e15 radians"))
	}
	turns := math.Round(x / (math.Pi / 2))
	rest := sub(number(x), mul(number(turns), halfPi()))
	quarters += int(turns)
	first, offset := rest, 1.0
	if quarters&1 == 1 {
		first, offset = number(1), -1
	}
	if quarters&2 == 2 {
		first = negated(first)
	}
	return taylor(first, negated(mul(rest, rest)), func(i float64) float64 { return 2 * i * (2*i + offset) })
}

func sin(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return math.Sin(x)
	}
	return toFloat(sine(x, 0))
}

func cos(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	return toFloat(sine(x, 1))
}

func tan(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return math.Tan(x)
	}
	return toFloat(quo(sine(x, 0), sine(x, 1)))
}

// arctangent halves the angle three times, so that the series is short.
func arctangent(x *big.Float) *big.Float {
	for range 3 {
		x = quo(x, add(number(1), root(add(number(1), mul(x, x)))))
	}
	return mul(number(8), oddPowers(x, negated(mul(x, x))))
}

// angle is atan2 of two numbers that are not zero.
func angle(y, x *big.Float) float64 {
	result := arctangent(quo(y, x))
	if x.Sign() < 0 {
		result.Add(result, mul(number(float64(2*y.Sign())), halfPi()))
	}
	return toFloat(result)
}

func atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !isFinite(x) || !isFinite(y) {
		return math.Atan2(y, x)
	}
	return angle(number(y), number(x))
}

// otherLeg is that of a right triangle whose hypotenuse is 1.
func otherLeg(x float64) *big.Float { return root(sub(number(1), mul(number(x), number(x)))) }

func asin(x float64) float64 {
	if x == 0 || !isFinite(x) || math.Abs(x) >= 1 {
		return math.Asin(x)
	}
	return angle(number(x), otherLeg(x))
}

func acos(x float64) float64 {
	if x == 0 || !isFinite(x) || math.Abs(x) >= 1 {
		return math.Acos(x)
	}
	return angle(otherLeg(x), number(x))
}
