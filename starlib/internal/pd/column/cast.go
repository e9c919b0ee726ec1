package column

import (
	"math"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// IntCastingNaNError is raised by astype(int) of a column with gaps.
var IntCastingNaNError = py.NewException("pandas.errors.IntCastingNaNError", py.ValueError)

// Cast is astype.
func (c *Column) Cast(t *py.Thread, to DType) *Column {
	if to.Kind == Int && !to.Masked && c.HasNA() {
		switch {
		case c.Type.IsTemporal():
			panic(py.Unsupported("casting NaT to an integer"))
		case c.Type.IsNumeric() && !c.Type.Masked:
			panic(nonFinite())
		case c.Type.Kind != Object:
			panic(py.ValueError.Errorf("cannot convert float NaN to integer"))
		}
	}
	if to.Kind == Int && c.Type.UnitVaries() {
		version.Stop(t, "the unit in which times become integers", version.EpochFix)
	}
	if c.Type.Same(t, to) {
		return c.withUnitStated(to.Stated)
	}
	switch to.Kind {
	case Object:
		return New(Objects, c.Cells())
	case Category:
		return c.categorize(t, to)
	case Str:
		return Conform(t, to, c.Plain().Texts(t))
	case Bool:
		return c.toBools(t, to)
	case Int:
		if to.Masked && c.Type.IsTemporal() {
			panic(py.TypeError.Errorf("%s cannot be converted to IntegerDtype", c.Type.Name(t)))
		}
		return c.Map(to, func(v py.Value) py.Value { return c.toInt(t, v, to) })
	case Float:
		if c.Type.IsTemporal() {
			panic(py.TypeError.Errorf("Cannot cast %s to dtype float64", c.Type.Name(t)))
		}
		return c.Map(to, func(v py.Value) py.Value {
			if py.IsNone(v) || IsNA(v) && (to.Masked || c.Type.Kind != Object) {
				return to.Missing()
			}
			return t.Call(py.FloatType, scalar.Native(v))
		})
	}
	return c.toTemporal(t, to)
}

func (c *Column) withUnitStated(stated bool) *Column {
	if !stated || c.Type.Stated {
		return c
	}
	marked := c.Take(Collect(c.n, func(i int) int { return i }))
	marked.Type.Stated = true
	return marked
}

func nonFinite() *py.Exception {
	return IntCastingNaNError.Errorf("Cannot convert non-finite values (NA or inf) to integer." +
		"Replace or remove non-finite values or cast to an integer typethat supports these values (e.g. 'Int64')")
}

func (c *Column) toBools(t *py.Thread, to DType) *Column {
	if !to.Masked {
		if c.Type.IsTemporal() || c.Type.Masked && c.HasNA() {
			panic(py.Unsupported("casting this %s column to bool", c.Type.Name(t)))
		}
		return Mask(c.n, func(i int) bool { return t.Truth(c.At(i)) })
	}
	return c.MapPresent(to, func(v py.Value) py.Value {
		if f, ok := scalar.AsFloat(scalar.Native(v)); ok && (f == 0 || f == 1) {
			return py.Bool(f == 1)
		}
		panic(py.TypeError.Errorf("Need to pass bool-like values"))
	})
}

func (c *Column) toInt(t *py.Thread, v py.Value, to DType) py.Value {
	if to.Masked && IsNA(v) {
		return scalar.NA
	}
	switch x := scalar.Native(v).(type) {
	case py.Float:
		switch f := float64(x); {
		case to.Masked && f != math.Trunc(f):
			panic(py.TypeError.Errorf("cannot safely cast non-equivalent float64 to int64"))
		case math.IsInf(f, 0) && c.Type.Kind == Float:
			panic(nonFinite())
		case math.Abs(f) >= 1<<63:
			panic(py.Unsupported("casting %s to %s, which overflows,", t.Repr(x), to.Name(t)))
		}
	case *pdtime.Timestamp:
		v = c.ticks(t, x.Micros)
	case *pdtime.Timedelta:
		v = c.ticks(t, x.Micros)
	}
	n := t.ToInt(t.Call(py.IntType, v))
	if !to.Width.Holds(int64(n)) || to.Masked && c.Type.Kind == Object && !py.IsInstance(v, py.StrType) && !t.Equal(v, py.Int(n)) {
		panic(py.Unsupported("casting %s to %s, which cannot hold it,", t.Repr(v), to.Name(t)))
	}
	return py.Int(n)
}

func (c *Column) ticks(t *py.Thread, micros int64) py.Value {
	if !c.Type.IsTemporal() {
		panic(py.TypeError.Errorf("int() argument must be a string, a bytes-like object or a real number, not 'Timestamp'"))
	}
	return c.Type.Unit.Ticks(t, micros)
}

func (c *Column) toTemporal(t *py.Thread, to DType) *Column {
	if c.Type.Kind == DateTime && (c.Type.Zone == nil) != (to.Zone == nil) {
		panic(py.TypeError.Errorf("Cannot use .astype to convert between timezone-naive and timezone-aware dtypes. " +
			"Use tz_localize or tz_convert instead."))
	}
	return c.MapPresent(to, func(v py.Value) py.Value {
		if _, isNumber := scalar.AsFloat(scalar.Native(v)); isNumber || to.Kind == Period {
			panic(py.Unsupported("casting %s to %s", c.Type.Name(t), to.Name(t)))
		}
		if to.Kind == TimeDelta {
			if length, ok := pdtime.ToTimedelta(t, v, py.None).(*pdtime.Timedelta); ok {
				return length.As(to.Unit)
			}
			return pdtime.NaT
		}
		at, ok := pdtime.ToTimestamp(t, v).(*pdtime.Timestamp)
		if !ok {
			return pdtime.NaT
		}
		if (at.Zone == nil) != (to.Zone == nil) {
			panic(py.Unsupported("casting %s to %s", t.Repr(v), to.Name(t)))
		}
		return at.In(t, to.Zone).As(to.Unit)
	})
}

func (c *Column) categorize(t *py.Thread, to DType) *Column {
	if to.Categories == nil {
		distinct := InferOr(t, c.Unique(t).Present(), c.Plain().Type)
		to.Categories = distinct.Take(Order(t, SortKey{Column: distinct}))
	}
	places := to.Categories.Locator(t)
	return c.MapPresent(to, func(v py.Value) py.Value {
		if found := places.Find(t, v); len(found) > 0 {
			return to.Categories.At(found[0])
		}
		return scalar.NaN
	})
}

// Texts returns the cells as astype(str) and to_csv write them, leaving gaps as they are.
// Times are written with the digits that the finest of them needs.
func (c *Column) Texts(t *py.Thread) []py.Value {
	write := t.Str
	all := func(multiple int64) bool {
		return !slices.ContainsFunc(c.Cells(), func(v py.Value) bool { return pdtime.MicrosOf(v)%multiple != 0 })
	}
	switch {
	case c.Type.Kind == DateTime && c.Type.Zone == nil:
		layout := "2006-01-02 15:04:05.000000"
		if all(pdtime.Day) {
			layout = "2006-01-02"
		} else if all(1e6) {
			layout = "2006-01-02 15:04:05"
		} else if all(1e3) {
			layout = "2006-01-02 15:04:05.000"
		}
		write = func(v py.Value) string { return v.(*pdtime.Timestamp).Wall().Format(layout) }
	case c.Type.Kind == TimeDelta && all(pdtime.Day):
		write = func(v py.Value) string { return strings.TrimRight(strings.TrimSuffix(t.Str(v), "00:00:00"), " +") }
	}
	return Collect(c.n, func(i int) py.Value {
		v := c.At(i)
		if _, isText := v.(py.Str); isText || IsNA(v) {
			return v
		}
		if raw, ok := v.(py.Bytes); ok {
			return t.CallMethod(raw, "decode")
		}
		return py.Str(write(v))
	})
}
