package py

import (
	"math"
	"math/big"
)

// powPrecision leaves enough spare bits for a power to round correctly.
const powPrecision = 160

// PowFloat is x ** y, correctly rounded: math.Pow is often a last digit away from the C library.
func PowFloat(x, y float64) float64 {
	special := !Float(x).finite() || !Float(y).finite()
	switch {
	case x == 0 && y < 0 && !special:
		panic(ZeroDivisionError.Errorf("0.0 cannot be raised to a negative power"))
	case special || x == 0 || math.Abs(x) == 1 && y == math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && y != math.Trunc(y):
		panic(Unsupported("a complex number"))
	}
	var z float64
	switch size := y * math.Log2(math.Abs(x)); {
	case y == 2:
		z = x * x
	case y == 0.5:
		z = math.Sqrt(x)
	case math.Abs(size) > 1100: // far outside the range of a float
		z = math.Exp2(size)
	default:
		z, _ = precisePow(precise(math.Abs(x)), y).Float64()
	}
	if math.IsInf(z, 0) {
		panic(OverflowError.New(Int(34), Str("Numerical result out of range")))
	}
	if x < 0 && math.Mod(y, 2) != 0 {
		return -z
	}
	return z
}

func precise(x float64) *big.Float { return new(big.Float).SetPrec(powPrecision).SetFloat64(x) }

// precisePow multiplies together the squares of base for the whole bits of y,
// and its square roots for the fractional ones.
func precisePow(base *big.Float, y float64) *big.Float {
	whole, fraction := math.Modf(math.Abs(y))
	z := precise(1)
	for square := precise(0).Set(base); whole > 0; whole = math.Floor(whole / 2) {
		if math.Mod(whole, 2) == 1 {
			z.Mul(z, square)
		}
		square.Mul(square, square)
	}
	for root, bit := base, 0; fraction > 0 && bit < powPrecision; bit++ {
		root.Sqrt(root)
		if fraction *= 2; fraction >= 1 {
			z.Mul(z, root)
			fraction--
		}
	}
	if y < 0 {
		z.Quo(precise(1), z)
	}
	return z
}
