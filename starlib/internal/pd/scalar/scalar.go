// Package scalar holds NumPy's numbers and pandas.NA. They print, divide and round differently
// from Python's own, and a script meets them whenever it takes one value out of a frame.
package scalar

import (
	"math"
	"strconv"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// The abstract and concrete types.
var (
	GenericType  = py.NewType("numpy.generic", generic{})
	NumberType   = py.NewType("numpy.number", marker{}, GenericType)
	IntegerType  = py.NewType("numpy.integer", marker{}, NumberType)
	FloatingType = py.NewType("numpy.floating", marker{}, NumberType)
	Int64Type    = py.NewType("numpy.int64", integerOf(64), IntegerType)
	Int32Type    = py.NewType("numpy.int32", integerOf(32), IntegerType)
	Int16Type    = py.NewType("numpy.int16", integerOf(16), IntegerType)
	Int8Type     = py.NewType("numpy.int8", integerOf(8), IntegerType)
	UInt32Type   = py.NewType("numpy.uint32", integerOf(Unsigned32), IntegerType)
	Float64Type  = py.NewType("numpy.float64", Float{}, FloatingType, py.FloatType)
	BoolType     = py.NewType("numpy.bool", Bool{}, GenericType)
	StrType      = py.NewType("numpy.str_", marker{}, py.StrType, GenericType)
)

// Width is the size of an integer type in bits.
type Width uint8

// Unsigned32 is uint32, the one unsigned type that pandas hands out unasked.
const Unsigned32 Width = 33

// Holds reports whether n fits.
func (w Width) Holds(n int64) bool {
	if w == Unsigned32 {
		return n >= 0 && n <= math.MaxUint32
	}
	return n>>(w-1) == 0 || n>>(w-1) == -1
}

func (w Width) String() string {
	if w == Unsigned32 {
		return "uint32"
	}
	return "int" + strconv.Itoa(int(w))
}

// Wider returns the type that holds both. Zero stands for a Python int, which adapts to the other.
func (w Width) Wider(other Width) Width {
	if w != other && min(w, other) != 0 && (w == Unsigned32 || other == Unsigned32) {
		return 64
	}
	return max(w, other)
}

// number gives the protocols that go straight to the Python value.
type number[T py.Value] struct {
	py.Base
	V T
}

func (n number[T]) native() py.Value                      { return n.V }
func (n number[T]) Bool(t *py.Thread) bool                { return t.Truth(n.V) }
func (n number[T]) HashValue(t *py.Thread) int64          { return t.Hash(n.V) }
func (n number[T]) Str(t *py.Thread) string               { return t.Str(n.V) }
func (n number[T]) Format(t *py.Thread, to string) string { return t.Format(n.V, to) }
func (n number[T]) Plain(t *py.Thread) any                { return t.ToPlain(n.V, "a number") }
func (n number[T]) ToFloat(t *py.Thread) float64          { return t.ToFloat(n.V) }
func (n number[T]) ToInt(t *py.Thread) py.Value           { return t.Call(py.IntType, n.V) }

func (n number[T]) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	refuseBroadcast(op, other)
	if _, isText := other.(py.Str); isText || py.IsNone(other) {
		if op != py.Eq && op != py.Ne {
			return nil
		}
	}
	return Box(t.Compare(op, n.V, Native(other)), 0)
}

func refuseBroadcast(op py.Op, other py.Value) {
	switch other.(type) {
	case *py.List, py.Tuple:
		panic(py.Unsupported("%s between a NumPy number and a %s", op, py.TypeName(other)))
	}
}

type (
	// Int is a NumPy integer. It is not an instance of int.
	Int struct {
		number[py.Int]
		Width Width
	}
	// Float is numpy.float64, a subclass of float.
	Float struct{ number[py.Float] }
	// Bool is numpy.bool. It is not an instance of bool.
	Bool struct{ number[py.Bool] }
	// Text is numpy.str_, a subclass of str.
	Text struct {
		py.Base
		V py.Str
	}
)

// Box returns the NumPy form of a Python number, and any other value as it is.
func Box(v py.Value, width Width) py.Value {
	switch v := v.(type) {
	case py.Int:
		if width == 0 {
			width = 64
		}
		return Int{number[py.Int]{V: v}, width}
	case py.Float:
		return Float{number[py.Float]{V: v}}
	case py.Bool:
		return Bool{number[py.Bool]{V: v}}
	}
	return v
}

// Native returns the Python form of a NumPy scalar, and any other value as it is.
func Native(v py.Value) py.Value {
	if n, ok := v.(interface{ native() py.Value }); ok {
		return n.native()
	}
	return v
}

func (n Int) Class() *py.Type {
	switch n.Width {
	case 8:
		return Int8Type
	case 16:
		return Int16Type
	case 32:
		return Int32Type
	case Unsigned32:
		return UInt32Type
	}
	return Int64Type
}

func (n Int) Repr(t *py.Thread) string    { return repr(t, n.Width.String(), n.V) }
func (n Int) ToIndex(*py.Thread) py.Value { return n.V }

func (n Int) Round(t *py.Thread, digits py.Value) py.Value {
	if py.IsNone(digits) {
		return n.V
	}
	return Box(Round(n.V, t.ToInt(digits)), n.Width)
}

func (Float) Class() *py.Type            { return Float64Type }
func (f Float) Underlying() py.Value     { return f.V }
func (f Float) Repr(t *py.Thread) string { return repr(t, "float64", f.V) }

func (f Float) Round(t *py.Thread, digits py.Value) py.Value {
	if py.IsNone(digits) {
		return t.Call(py.IntType, Round(f.V, 0))
	}
	return Box(Round(f.V, t.ToInt(digits)), 0)
}

func (Bool) Class() *py.Type            { return BoolType }
func (b Bool) Repr(t *py.Thread) string { return repr(t, "bool", b.V) }

func (Text) Class() *py.Type            { return StrType }
func (s Text) native() py.Value         { return s.V }
func (s Text) Underlying() py.Value     { return s.V }
func (s Text) Str(*py.Thread) string    { return string(s.V) }
func (s Text) Repr(t *py.Thread) string { return repr(t, "str_", s.V) }

// repr names the type as NumPy 2 does. NumPy 1 did not, and whoever writes a tuple of numbers into a query means that.
func repr(t *py.Thread, name string, v py.Value) string {
	_, isBool := v.(py.Bool)
	switch {
	case version.Unstated(t):
		return t.Repr(v)
	case isBool:
		return "np." + t.Repr(v) + "_"
	}
	return "np." + name + "(" + t.Repr(v) + ")"
}

// marker defines a type that has only what it inherits.
type marker struct{}

func (marker) Define(c *py.Type) { py.Members[py.Value](c).Lacks("") }

type generic struct{}

func (generic) Define(c *py.Type) {
	d := py.Members[py.Value](c)
	d.Method("item()", func(_ *py.Thread, v py.Value, _ py.Args) py.Value { return Native(v) })
	d.Alias("tolist", "item")
	d.Method("round(decimals=0)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		return py.Arg[py.Rounder](v, "a number").Round(t, a[0])
	})
	for _, name := range []string{"any()", "all()"} {
		d.Method(name, func(t *py.Thread, v py.Value, _ py.Args) py.Value { return Box(py.Bool(t.Truth(v)), 0) })
	}
	d.Method("sum()", func(t *py.Thread, v py.Value, _ py.Args) py.Value { return t.Binary(py.Add, v, py.Int(0)) })
	d.Method("astype(dtype)", func(t *py.Thread, v py.Value, a py.Args) py.Value {
		switch a[0] {
		case py.IntType, py.Str("int"), py.Str("int64"), Int64Type:
			return t.Call(Int64Type, v)
		case py.FloatType, py.Str("float"), py.Str("float64"), Float64Type:
			return t.Call(Float64Type, v)
		case py.StrType, py.Str("str"):
			return Text{V: py.Str(t.Str(v))}
		}
		panic(py.Unsupported("astype(%s) of a NumPy scalar", t.Repr(a[0])))
	})
	d.Lacks("T argmax argmin argsort base bit_count byteswap choose clip compress conj copy cumprod cumsum data denominator device " +
		"diagonal dtype dump dumps fill flags flat flatten getfield is_integer itemsize max mean min nbytes ndim nonzero numerator " +
		"prod put ravel real imag repeat reshape resize searchsorted setfield setflags shape size sort squeeze std strides swapaxes " +
		"take to_device tobytes tofile trace transpose var view")
}

// single refuses a sequence, of which a scalar's constructor makes an array.
func single(v py.Value) py.Value {
	if py.IsIterable(v) && !py.IsInstance(v, py.StrType) {
		panic(py.Unsupported("making a NumPy scalar of a %s", py.TypeName(v)))
	}
	return v
}

type integerOf Width

func (w integerOf) Define(c *py.Type) {
	marker{}.Define(c)
	py.Members[Int](c).New("(value=0, /)", func(t *py.Thread, a py.Args) py.Value {
		return Box(fit(int64(t.ToInt(t.Call(py.IntType, single(a[0])))), Width(w), true), Width(w))
	})
}

func (Float) Define(c *py.Type) {
	marker{}.Define(c)
	py.Members[Float](c).New("(value=0, /)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsNone(a[0]) {
			return Box(NaN, 0)
		}
		return Box(t.Call(py.FloatType, single(a[0])), 0)
	})
}

func (Bool) Define(c *py.Type) {
	marker{}.Define(c)
	py.Members[Bool](c).New("(value=False, /)", func(t *py.Thread, a py.Args) py.Value { return Box(py.Bool(t.Truth(single(a[0]))), 0) })
}
