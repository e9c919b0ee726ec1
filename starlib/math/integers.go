package math

import (
	"math/big"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func defineIntegers(m *py.Module) {
	m.Func("gcd(*integers)", func(t *py.Thread, a py.Args) py.Value {
		divisor := new(big.Int)
		for item := range t.Each(a[0]) {
			divisor.GCD(nil, nil, divisor, t.ToBig(item))
		}
		return py.NewBig(divisor)
	})
	m.Func("lcm(*integers)", func(t *py.Thread, a py.Args) py.Value {
		multiple := big.NewInt(1)
		for item := range t.Each(a[0]) {
			n := t.ToBig(item)
			if divisor := new(big.Int).GCD(nil, nil, multiple, n); divisor.Sign() != 0 {
				multiple.Abs(multiple.Mul(multiple.Quo(multiple, divisor), n))
			}
		}
		return py.NewBig(multiple)
	})
	m.Func("isqrt(n, /)", func(t *py.Thread, a py.Args) py.Value {
		if t.ToBig(a[0]).Sign() < 0 {
			panic(py.ValueError.Errorf("isqrt() argument must be nonnegative"))
		}
		return py.NewBig(new(big.Int).Sqrt(t.ToBig(a[0])))
	})
	m.Func("factorial(n, /)", factorial)
	m.Func("perm(n, k=None, /)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsNone(a[1]) {
			return factorial(t, a)
		}
		n, k := counts(t, a)
		return py.NewBig(fallingProduct(n, k))
	})
	m.Func("comb(n, k, /)", func(t *py.Thread, a py.Args) py.Value {
		n, k := counts(t, a)
		if k <= n {
			k = min(k, n-k)
		}
		ways := fallingProduct(n, k)
		if ways.Sign() != 0 {
			ways.Quo(ways, fallingProduct(k, k))
		}
		return py.NewBig(ways)
	})
}

func factorial(t *py.Thread, a py.Args) py.Value {
	n := t.ToInt(a[0])
	if n < 0 {
		panic(py.ValueError.Errorf("factorial() not defined for negative values"))
	}
	return py.NewBig(fallingProduct(n, n))
}

func counts(t *py.Thread, a py.Args) (n, k int) {
	if !t.ToBig(a[0]).IsInt64() || !t.ToBig(a[1]).IsInt64() {
		panic(py.Unsupported("choosing from more than 2**63 things"))
	}
	switch n, k = t.ToInt(a[0]), t.ToInt(a[1]); {
	case n < 0:
		panic(py.ValueError.Errorf("n must be a non-negative integer"))
	case k < 0:
		panic(py.ValueError.Errorf("k must be a non-negative integer"))
	}
	return n, k
}

// fallingProduct multiplies k numbers, from n down.
func fallingProduct(n, k int) *big.Int {
	if k > n {
		return new(big.Int)
	}
	py.CheckSize(k, 1)
	return new(big.Int).MulRange(int64(n-k+1), int64(n))
}
