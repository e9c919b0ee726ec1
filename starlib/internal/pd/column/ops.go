package column

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Operand makes the column that stands for a single value beside c in an operation.
func (c *Column) Operand(t *py.Thread, v py.Value) *Column {
	operand := Repeat(t, v, c.n)
	operand.single = true
	if _, plain := v.(py.Int); plain && c.Type.Kind == Int {
		operand.Type.Width = c.Type.Width
	}
	if v == scalar.NA && c.Type.Masked {
		operand.Type = c.Type
	}
	return operand
}

// Apply applies an operator or a comparison to two columns of one length.
func Apply(t *py.Thread, op py.Op, a, b *Column) *Column {
	switch x, y := a.Type, b.Type; {
	case op >= py.Eq:
		return compare(t, op, a, b)
	case op == py.DivMod || op == py.MatMul || op == py.LShift || op == py.RShift:
		panic(py.Unsupported("%s on a column", op))
	case x.Kind == Category || y.Kind == Category:
		panic(py.TypeError.Errorf("unsupported operand type(s) for %s: 'Categorical' and '%s'", op, y.Name(t)))
	case (op == py.And || op == py.Or || op == py.Xor) && (x.Kind != Int || y.Kind != Int):
		return logic(t, op, a, b)
	case x.IsNumeric() && y.IsNumeric():
		return arithmetic(t, op, a, b)
	case x.IsTemporal() || y.IsTemporal():
		return temporal(t, op, a, b)
	case x.Kind == Str || y.Kind == Str:
		if op == py.Add && min(x.Kind, y.Kind) != Object && x.Kind != y.Kind || op != py.Add && (op != py.Mul || min(x.Kind, y.Kind) != Int) {
			panic(py.TypeError.Errorf("operation '%s' not supported for dtype '%s' with dtype '%s'", op.Name(), x.Name(t), y.Name(t)))
		}
		return zipPresent(Strs.WithMask(x.Masked || y.Masked), a, b, func(v, w py.Value) py.Value { return t.Binary(op, v, w) })
	}
	return zipPresent(Objects, a, b, func(v, w py.Value) py.Value { return t.Binary(op, v, w) })
}

func zipPresent(dtype DType, a, b *Column, f func(v, w py.Value) py.Value) *Column {
	return Build(dtype, a.n, func(i int) py.Value {
		if v, w := a.At(i), b.At(i); !IsNA(v) && !IsNA(w) {
			return f(v, w)
		}
		return dtype.Missing()
	})
}

func arithmetic(t *py.Thread, op py.Op, a, b *Column) *Column {
	dtype := DType{Kind: max(a.Type.Kind, b.Type.Kind), Masked: a.Type.Masked || b.Type.Masked}
	byZero := (op == py.FloorDiv || op == py.Mod) && !dtype.Masked &&
		slices.ContainsFunc(b.Cells(), func(v py.Value) bool { return !t.Truth(v) })
	if dtype.Kind != Bool && (op == py.Div || byZero) {
		dtype.Kind = Float
	} else if dtype.Kind == Int {
		dtype.Width = a.Type.Width.Wider(b.Type.Width)
	}
	if op == py.Pow && (a.HasNA() || b.HasNA()) && !dtype.Masked {
		return Build(Floats, a.n, func(i int) py.Value { return scalar.Arithmetic(t, op, py.Float(t.ToFloat(a.At(i))), b.At(i), 0) })
	}
	return zipPresent(dtype, a, b, func(v, w py.Value) py.Value {
		if dtype.Kind == Float {
			f, _ := scalar.AsFloat(v)
			v = py.Float(f)
		}
		if result := scalar.Arithmetic(t, op, v, w, dtype.Width); !IsNA(result) {
			return result
		}
		return dtype.Missing()
	})
}

// temporal computes with dates and lengths of time. A sample of each side gives the result's type.
func temporal(t *py.Thread, op py.Op, a, b *Column) *Column {
	if a.Type.Kind == Object && !a.isOffsets() || b.Type.Kind == Object && !b.isOffsets() {
		if a.Type.Kind == DateTime || b.Type.Kind == DateTime || a.HasNA() || b.HasNA() {
			return zipPresent(Objects, a, b, func(v, w py.Value) py.Value { return t.Binary(op, v, w) })
		}
	}
	cells := zipPresent(Objects, a, b, func(v, w py.Value) py.Value { return t.Binary(op, v, w) }).Cells()
	dtype := Objects
	if v, w := a.Sample(t), b.Sample(t); v != nil && w != nil {
		dtype = typeOf(t, t.Binary(op, v, w))
	}
	return InferOr(t, cells, dtype)
}

func (c *Column) isOffsets() bool { return c.n == 0 || pdtime.IsOffset(c.At(0)) }

// Sample returns a cell that is not missing or, failing that, some value of the type. It may be nil.
func (c *Column) Sample(t *py.Thread) py.Value {
	for i := range c.n {
		if !c.IsNA(i) {
			return c.At(i)
		}
	}
	switch c.Type.Kind {
	case DateTime:
		return pdtime.NewTimestamp(t, 0, c.Type.Zone, c.Type.Unit)
	case TimeDelta:
		return pdtime.NewTimedelta(pdtime.Day, c.Type.Unit)
	case Period:
		return pdtime.ToPeriod(t, py.Str("2000-01-01"), c.Type.Freq)
	case Int, Float:
		return py.Int(1)
	case Object:
		if c.single {
			return c.get(0)
		}
	}
	return nil
}

func logic(t *py.Thread, op py.Op, a, b *Column) *Column {
	dtype := Bools.WithMask(a.Type.Masked || b.Type.Masked)
	read := func(c *Column, i int) py.Value {
		v := scalar.Native(c.At(i))
		if _, ok := v.(py.Bool); ok || dtype.Masked && v == scalar.NA {
			return v
		}
		switch {
		case c.Type.Kind == Object && IsNA(v) && !dtype.Masked:
			return py.False
		case c.Type.Kind == Float, c.Type.IsTemporal():
			panic(py.TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", op, a.Type.Name(t), b.Type.Name(t)))
		}
		panic(py.Unsupported("%s between columns of type %s and %s", op, a.Type.Name(t), b.Type.Name(t)))
	}
	return Build(dtype, a.n, func(i int) py.Value {
		if !dtype.Masked && a.IsNA(i) {
			return read(a, i)
		}
		return t.Binary(op, read(a, i), read(b, i))
	})
}

func compare(t *py.Thread, op py.Op, a, b *Column) *Column {
	ordering := op != py.Eq && op != py.Ne
	if !ordering && a.Type == b.Type && (a.Type == Strs || a.Type == Ints) { // the mask of a loop over keys: keep it cheap
		cells := a.Cells()
		return Mask(a.n, func(i int) bool { return (cells[i] == b.At(i) && cells[i] != py.Null) == (op == py.Eq) })
	}
	if b.single && b.n > 0 {
		switch v := b.At(0); {
		case IsNA(v) && v != scalar.NA && !ordering && a.Type.Masked && a.Type.Kind != Str:
			return a.MapPresent(Bools.WithMask(true), func(py.Value) py.Value { return py.Bool(op == py.Ne) })
		case a.Type.Kind != DateTime || py.TypeOf(v) != pytime.DateType:
		case ordering:
			panic(py.TypeError.Errorf("Invalid comparison between dtype=%s and date", a.Type.Name(t)))
		default:
			return Mask(a.n, func(int) bool { return op == py.Ne })
		}
	}
	a, b = a.Beside(t, b), b.Beside(t, a)
	if b.Type.Kind == Category && a.Type.Kind != Category {
		op, a, b = op.Swapped(), b, a
	}
	if ordering && a.Type.Kind == Category {
		if !a.Type.Ordered {
			panic(py.TypeError.Errorf("Unordered Categoricals can only compare equality or not"))
		}
		codes := func(c *Column) *Column {
			places := Conform(t, a.Type, c.Cells()).Codes(t)
			return zipPresent(Ints, places, c, func(code, _ py.Value) py.Value { return code })
		}
		a, b = codes(a), codes(b)
	}
	if ordering && a.Type.Kind != Object && b.n > 0 {
		v, w := a.Sample(t), b.Sample(t)
		if v != nil && w != nil && t.Catch(py.TypeError, func() { t.Compare(op, b.Type.ReadText(t, v), a.Type.ReadText(t, w)) }) != nil {
			panic(py.TypeError.Errorf("Invalid comparison between dtype=%s and %s", a.Type.Name(t), py.TypeOf(w).Name))
		}
	}
	dtype := Bools.WithMask(a.Type.Masked || b.Type.Masked)
	left, right := a.readAs(t, b.Type), b.readAs(t, a.Type)
	return Build(dtype, a.n, func(i int) py.Value {
		v, w := left(i), right(i)
		switch {
		case !IsNA(v) && !IsNA(w):
			return py.Bool(t.Truth(t.Compare(op, v, w)))
		case dtype.Masked:
			return scalar.NA
		}
		return py.Bool(op == py.Ne)
	})
}

// Beside returns a column of dates as timestamps if it meets a column of those, and else as it is.
// pandas does not do so for a single date.
func (c *Column) Beside(t *py.Thread, other *Column) *Column {
	if c.Type.Kind != Object || c.single || other.Type.Kind != DateTime || other.single || other.Type.Zone != nil ||
		slices.ContainsFunc(c.Present(), func(v py.Value) bool { return py.TypeOf(v) != pytime.DateType }) {
		return c
	}
	return c.Cast(t, other.Type)
}

// readAs returns a reader of cells that parses texts that meet a temporal column, each run of them once.
func (c *Column) readAs(t *py.Thread, other DType) func(i int) py.Value {
	if c.Type.Kind != Str || !other.IsTemporal() {
		return c.At
	}
	var last, parsed py.Value
	return func(i int) py.Value {
		if v := c.At(i); v != last {
			last, parsed = v, other.ReadText(t, v)
		}
		return parsed
	}
}

// Unary is -c, +c, ~c or abs(c).
func (c *Column) Unary(t *py.Thread, op py.Op) *Column {
	if c.Type.Kind == Object {
		return c.Map(Objects, func(v py.Value) py.Value { return t.Unary(op, v) })
	}
	return c.MapPresent(c.Type, func(v py.Value) py.Value {
		if b, ok := v.(py.Bool); ok {
			return py.Bool(bool(b) != (op == py.Invert || op == py.Neg))
		}
		return scalar.Native(t.Unary(op, c.Type.Box(v)))
	})
}

// Round is round(c, digits).
func (c *Column) Round(t *py.Thread, digits int) *Column {
	if c.Type.Kind == Object {
		return c.Map(Objects, func(v py.Value) py.Value { return py.Arg[py.Rounder](v, "a number").Round(t, py.Int(digits)) })
	}
	if !c.Type.IsNumeric() {
		panic(py.Unsupported("rounding a column of type %s", c.Type.Name(t)))
	}
	return c.MapPresent(c.Type, func(v py.Value) py.Value { return scalar.Round(v, digits) })
}
