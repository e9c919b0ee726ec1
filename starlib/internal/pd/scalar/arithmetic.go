package scalar

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/libm"
)

// NaN is numpy.nan.
var NaN py.Value = py.Float(math.NaN())

// AsFloat reads a Python bool, int or float.
func AsFloat(v py.Value) (float64, bool) {
	if f, ok := v.(py.Float); ok {
		return float64(f), true
	}
	n, ok := AsInt(v)
	return float64(n), ok
}

// AsInt reads a Python bool or an int of up to 64 bits.
func AsInt(v py.Value) (int64, bool) {
	switch v := v.(type) {
	case py.Int:
		return int64(v), true
	case py.Bool:
		if v {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

// Arithmetic applies an operator to two Python numbers by NumPy's rules: division by zero gives
// infinity or NaN. Where NumPy would wrap an integer round, it refuses.
func Arithmetic(t *py.Thread, op py.Op, a, b py.Value, width Width) py.Value {
	if p, ok := a.(py.Bool); ok {
		if q, ok := b.(py.Bool); ok {
			switch op {
			case py.Add, py.Or:
				return p || q
			case py.Mul, py.And:
				return p && q
			case py.Xor:
				return py.Bool(p != q)
			case py.Sub:
				panic(py.TypeError.Errorf("numpy boolean subtract, the `-` operator, is not supported, " +
					"use the bitwise_xor, the `^` operator, or the logical_xor function instead."))
			}
			panic(py.Unsupported("%s between NumPy booleans", op))
		}
	}
	m, leftWhole := AsInt(a)
	n, rightWhole := AsInt(b)
	if leftWhole && rightWhole && op != py.Div {
		switch {
		case n == 0 && (op == py.FloorDiv || op == py.Mod):
			return py.Int(0)
		case n < 0 && op == py.Pow:
			panic(py.ValueError.Errorf("Integers to negative integer powers are not allowed."))
		case n > 64 && (op == py.Pow && (m > 1 || m < -1) || op == py.LShift):
			return fit(0, width, false)
		}
		result, ok := t.Binary(op, py.Int(m), py.Int(n)).(py.Int)
		return fit(int64(result), width, ok)
	}
	x, _ := AsFloat(a)
	y, _ := AsFloat(b)
	return floatArithmetic(t, op, x, y)
}

func fit(n int64, width Width, ok bool) py.Value {
	if width == 0 {
		width = 64
	}
	if !ok || !width.Holds(n) {
		panic(py.Unsupported("a result that overflows NumPy's %s", width))
	}
	return py.Int(n)
}

func floatArithmetic(t *py.Thread, op py.Op, x, y float64) py.Value {
	switch {
	case op == py.Div, op == py.FloorDiv && y == 0:
		return py.Float(x / y)
	case op == py.Mod && y == 0:
		return NaN
	case op == py.Pow && y == 2:
		return py.Float(x * x)
	case op == py.Pow && y == 0.5:
		return py.Float(math.Sqrt(x))
	case op == py.Pow:
		return py.Float(libm.Pow(x, y))
	}
	return t.Binary(op, py.Float(x), py.Float(y))
}

// Round rounds as NumPy does: it scales, rounds half to even and scales back.
func Round(v py.Value, digits int) py.Value {
	round := func(x float64) float64 {
		if digits < 0 {
			return math.RoundToEven(x/math.Pow10(-digits)) * math.Pow10(-digits)
		}
		if scaled := x * math.Pow10(digits); !math.IsInf(scaled, 0) {
			return math.RoundToEven(scaled) / math.Pow10(digits)
		}
		return x
	}
	switch v := v.(type) {
	case py.Float:
		return py.Float(round(float64(v)))
	case py.Int:
		if digits < 0 {
			return py.Int(round(float64(v)))
		}
	}
	return v
}

func binary(t *py.Thread, op py.Op, self, other py.Value, reflected bool) py.Value {
	if op == py.DivMod {
		return py.Tuple{binary(t, py.FloorDiv, self, other, reflected), binary(t, py.Mod, self, other, reflected)}
	}
	var width Width
	for _, v := range []py.Value{self, other} {
		if n, ok := v.(Int); ok {
			width = width.Wider(n.Width)
		}
	}
	_, numeric := AsFloat(Native(other))
	a, b := Native(self), Native(other)
	if reflected {
		a, b = b, a
	}
	if numeric {
		return Box(Arithmetic(t, op, a, b, width), width)
	}
	if _, huge := other.(*py.BigInt); huge {
		fit(0, width, false)
	}
	if op != py.Mul {
		refuseBroadcast(op, other)
	}
	return t.Binary(op, a, b)
}

func (n Int) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	return binary(t, op, n, other, reflected)
}

func (f Float) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	return binary(t, op, f, other, reflected)
}

func (b Bool) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	return binary(t, op, b, other, reflected)
}

func (n Int) Unary(t *py.Thread, op py.Op) py.Value {
	result, ok := t.Unary(op, n.V).(py.Int)
	return Box(fit(int64(result), n.Width, ok), n.Width)
}

func (f Float) Unary(t *py.Thread, op py.Op) py.Value { return Box(t.Unary(op, f.V), 0) }

func (b Bool) Unary(_ *py.Thread, op py.Op) py.Value {
	switch op {
	case py.Invert:
		return Box(!b.V, 0)
	case py.Abs:
		return b
	}
	return nil
}
