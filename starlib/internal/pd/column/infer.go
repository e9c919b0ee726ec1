package column

import (
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// typeOf returns the type that pandas gives a value that is not missing.
func typeOf(t *py.Thread, v py.Value) DType {
	switch v := v.(type) {
	case py.Str, scalar.Text:
		return Strs
	case py.Int:
		return Ints
	case scalar.Int:
		return DType{Kind: Int, Width: v.Width}
	case py.Float, scalar.Float:
		return Floats
	case py.Bool, scalar.Bool:
		return Bools
	case *pdtime.Period:
		return DType{Kind: Period, Freq: v.Freq}
	}
	if at, ok := pdtime.AsTimestamp(t, v); ok {
		return DType{Kind: DateTime, Unit: at.Unit, Zone: at.Zone}
	}
	if length, ok := pdtime.AsTimedelta(v); ok {
		return DType{Kind: TimeDelta, Unit: length.Unit}
	}
	return Objects
}

// Common returns the type that holds the cells of two others.
func Common(t *py.Thread, a, b DType) DType {
	if a.Same(t, b) {
		return a
	}
	if a.Kind == Category {
		return Common(t, a.Categories.Type, b)
	}
	if b.Kind == Category {
		return Common(t, a, b.Categories.Type)
	}
	switch masked := a.Masked || b.Masked; {
	case a.Kind == b.Kind && a.Kind != Period && pdtime.SameZone(t, a.Zone, b.Zone):
		a.Width, a.Unit = a.Width.Wider(b.Width), max(a.Unit, b.Unit)
		return a.WithMask(masked)
	case a.Kind == Int && b.Kind == Float, a.Kind == Float && b.Kind == Int:
		return Floats.WithMask(masked)
	}
	return Objects
}

// Infer makes a column of the type that pandas.Series(cells) has. It may keep cells.
func Infer(t *py.Thread, cells []py.Value) *Column {
	var dtype DType
	var typed, nan, nat, na bool
	for _, v := range cells {
		switch {
		case !IsNA(v) || isDecimalNaN(v):
			if own := typeOf(t, v); typed {
				dtype = Common(t, dtype, own)
			} else {
				dtype, typed = own, true
			}
			if dtype.Kind == Object {
				return New(Objects, cells)
			}
		case v == pdtime.NaT:
			nat = true
		case v == scalar.NA:
			na = true
		case !py.IsNone(v):
			nan = true
		}
	}
	switch {
	case na && dtype.Kind != Str, nat && typed && !dtype.IsTemporal():
		dtype = Objects
	case !typed && nat:
		dtype = DType{Kind: DateTime, Unit: pdtime.Second}
	case !typed && nan, dtype.Kind == Int && slices.ContainsFunc(cells, IsNA):
		dtype = Floats
	case dtype.Kind == Bool && slices.ContainsFunc(cells, IsNA):
		dtype = Objects
	}
	return Conform(t, dtype, cells)
}

// InferOr is Infer, with a type for when no cell shows one.
func InferOr(t *py.Thread, cells []py.Value, otherwise DType) *Column {
	if slices.ContainsFunc(cells, func(v py.Value) bool { return !IsNA(v) }) {
		return Infer(t, cells)
	}
	return Conform(t, otherwise, cells).Settled()
}

// Conform makes a column of cells that the type is known to hold.
func Conform(t *py.Thread, dtype DType, cells []py.Value) *Column {
	if dtype.Kind == Object {
		return New(dtype, cells)
	}
	return New(dtype, cells).Map(dtype, func(v py.Value) py.Value {
		if IsNA(v) {
			return dtype.gapFor(t, v)
		}
		held, ok := dtype.Hold(t, v)
		if !ok {
			panic(py.Unsupported("a %s in a column of type %s", py.TypeName(v), dtype.Name(t)))
		}
		return held
	})
}

// Hold returns v as a cell of this type, if that loses nothing.
func (d DType) Hold(t *py.Thread, v py.Value) (py.Value, bool) {
	if d.Kind == Object {
		return v, true
	}
	if IsNA(v) {
		return d.gapFor(t, v), (d.Masked || d.Kind > Int) && (v != pdtime.NaT || !d.IsNumeric())
	}
	switch v = scalar.Native(v); d.Kind {
	case Bool:
		_, ok := v.(py.Bool)
		return v, ok
	case Int:
		if f, ok := v.(py.Float); ok && math.Abs(float64(f)) < 1<<63 && f == py.Float(py.Int(f)) {
			v = py.Int(f)
		}
		n, ok := v.(py.Int)
		return v, ok && d.Width.Holds(int64(n))
	case Float:
		if n, ok := v.(py.Int); ok {
			return py.Float(n), true
		}
		_, ok := v.(py.Float)
		return v, ok
	case Str:
		_, ok := v.(py.Str)
		return v, ok
	case Category:
		at := slices.IndexFunc(d.Categories.Cells(), func(category py.Value) bool { return t.Equal(category, v) })
		if at < 0 {
			return nil, false
		}
		return d.Categories.At(at), true
	}
	if v = d.ReadText(t, v); v == pdtime.NaT {
		return v, true
	}
	return d.holdTemporal(t, v)
}

func (d DType) holdTemporal(t *py.Thread, v py.Value) (py.Value, bool) {
	if at, ok := pdtime.AsTimestamp(t, v); ok && d.Kind == DateTime && (at.Zone == nil) == (d.Zone == nil) {
		return at.In(t, d.Zone).As(d.Unit), d.Unit.Holds(at.Micros)
	}
	if length, ok := pdtime.AsTimedelta(v); ok && d.Kind == TimeDelta {
		return length.As(d.Unit), d.Unit.Holds(length.Micros)
	}
	period, ok := v.(*pdtime.Period)
	return v, ok && d.Kind == Period && period.Freq == d.Freq
}

// ReadText parses a text that is compared with, or stored in, a temporal column.
// It returns anything else, and text that it cannot read, as it is.
func (d DType) ReadText(t *py.Thread, v py.Value) py.Value {
	if _, ok := v.(py.Str); !ok || !d.IsTemporal() {
		return v
	}
	t.Catch(py.ValueError, func() {
		switch d.Kind {
		case DateTime:
			v = pdtime.ToTimestamp(t, v)
			if at, ok := v.(*pdtime.Timestamp); ok && at.Zone == nil && d.Zone != nil {
				v = t.CallMethod(at, "tz_localize", d.Zone)
			}
		case TimeDelta:
			v = pdtime.ToTimedelta(t, v, py.None)
		default:
			v = pdtime.ToPeriod(t, v, d.Freq)
		}
	})
	return v
}

// Put returns the column with value(k) at each rows[k]. If a value does not suit the type, the
// type is widened or, where strict and since pandas 3, it is a TypeError. A gap always widens plain integers.
func (c *Column) Put(t *py.Thread, rows []int, value func(k int) py.Value, strict bool) *Column {
	if c.doubt != nil {
		return c.doubt.written(c.doubt.of.Put(t, rows, value, strict), rows)
	}
	dtype, values := c.Type, Collect(len(rows), value)
	for _, v := range values {
		if _, ok := dtype.Hold(t, v); ok {
			continue
		}
		switch gap := IsNA(v); {
		case gap && dtype.Kind == Int && v != pdtime.NaT:
			dtype = c.typeWithGaps()
		case dtype.Kind == Category:
			panic(py.TypeError.Errorf("Cannot setitem on a Categorical with a new category (%s), set the categories first", t.Str(v)))
		case dtype.Kind == Int && typeOf(t, v).Kind == Float && !dtype.Masked && c.HasNA():
			dtype = Floats // as it would have been all along in pandas
		case strict && !version.Unstated(t) || dtype.Masked:
			panic(py.TypeError.Errorf("Invalid value '%s' for dtype '%s'", t.Str(v), dtype.Name(t)))
		case gap:
			dtype = Objects
		default:
			dtype = Common(t, dtype, typeOf(t, v))
		}
	}
	if dtype != c.Type {
		c = Conform(t, dtype, c.Cells())
	}
	for k, row := range rows {
		held, _ := dtype.Hold(t, values[k])
		c = c.With(row, held)
	}
	return c
}

// Concat joins columns end to end.
func Concat(t *py.Thread, parts ...*Column) *Column {
	if joined := concatSources(t, parts); joined != nil {
		return joined
	}
	dtype := parts[0].Type
	var cells []py.Value
	for _, part := range parts {
		dtype, cells = Common(t, dtype, part.Type), append(cells, part.Cells()...)
	}
	return Conform(t, dtype, cells)
}
