package frame

import (
	"math"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// This file has the spellings that pandas has removed. None of them means anything else today.

// removed declares the methods that pandas has removed. A label of the same name comes first, as in df.last.
type removed[T table] struct{ members py.Table[T] }

func (d removed[T]) declare(name string, bind func(t *py.Thread, v T) py.Value) {
	labelled := func(t *py.Thread, v T) py.Value { return any(v).(py.AttrGetter).Attr(t, name) }
	d.members.Settable(name, func(t *py.Thread, v T) py.Value {
		if found := labelled(t, v); found != nil {
			return found
		}
		return bind(t, v)
	}, func(t *py.Thread, v T, value py.Value) {
		if labelled(t, v) == nil {
			panic(py.Unsupported("setting the attribute %s, which is not a label,", name))
		}
		t.SetItem(v, py.Str(name), value)
	})
}

func (d removed[T]) Alias(name, today string) {
	d.declare(name, func(t *py.Thread, v T) py.Value { return t.GetAttr(v, today) })
}

func (d removed[T]) Method(signature string, body func(t *py.Thread, v T, a py.Args) py.Value) {
	name, _, _ := strings.Cut(signature, "(")
	d.declare(name, func(_ *py.Thread, v T) py.Value {
		return py.NewFunc(signature, func(t *py.Thread, a py.Args) py.Value { return body(t, v, a) })
	})
}

// reduceByLevel is a reduction with the argument level.
func reduceByLevel(t *py.Thread, v table, name string, level py.Value, a py.Args) py.Value {
	r := reductionOf(t, name, a[1:])
	if isColumnsAxis(t, v, a[0]) {
		panic(py.Unsupported("level with axis=1"))
	}
	g := callMethod(t, v, "groupby", "level", level, "sort", py.False).(*groupBy)
	f := g.values.frame().numericOnly(t.Truth(a[2]))
	requireReducible(t, f, func() { f = f.mapped(func(c *column.Column) *column.Column { return g.reduce(t, c, r) }) })
	return g.result(t, v, f)
}

// edgeRows is first(offset) or last(offset): the rows within that of the first time, or of the last.
func edgeRows(t *py.Thread, v table, freq py.Value, last bool) py.Value {
	times, offset := v.frame().index.flat, pdtime.ToOffset(t, freq)
	if times.Type.Kind != column.DateTime {
		panic(py.TypeError.Errorf("'first' and 'last' only support a DatetimeIndex index"))
	}
	requireAscending(t, times, "first() or last()")
	if times.Len() == 0 {
		return v.from(v.frame())
	}
	rows := upTo(times.Len())
	if last {
		start := t.Binary(py.Sub, times.At(times.Len()-1), offset)
		return v.from(v.frame().take(rows[sortedPlace(t, times, start, true):]))
	}
	start := times.At(0)
	if !offset.IsTick() && t.Truth(t.CallMethod(offset, "is_on_offset", start)) {
		start = t.Binary(py.Sub, start, offset.Unit())
	}
	return v.from(v.frame().take(rows[:sortedPlace(t, times, t.Binary(py.Add, start, offset), !offset.IsTick())]))
}

func defineRemoved(d removed[table]) {
	for _, name := range []string{"first", "last"} {
		d.Method(name+"(offset)", func(t *py.Thread, v table, a py.Args) py.Value { return edgeRows(t, v, a[0], name == "last") })
	}
	d.Method("mad()", func(t *py.Thread, v table, _ py.Args) py.Value {
		return t.CallMethod(t.Unary(py.Abs, t.Binary(py.Sub, v, t.CallMethod(v, "mean"))), "mean")
	})
	d.Method("tshift(periods, freq)", func(t *py.Thread, v table, a py.Args) py.Value {
		return callMethod(t, v, "shift", "periods", a[0], "freq", a[1])
	})
	d.Alias("pad", "ffill")
	d.Alias("backfill", "bfill")
	d.Method("bool()", func(t *py.Thread, v table, _ py.Args) py.Value {
		only, ok := scalar.Native(t.CallMethod(v, "squeeze")).(py.Bool)
		if !ok {
			panic(py.ValueError.Errorf("bool() needs a single True or False"))
		}
		return only
	})
}

func defineRemovedOfFrame(d removed[*Frame]) {
	d.Alias("applymap", "map")
	d.Alias("iteritems", "items")
	d.Method("append(other, ignore_index=False, verify_integrity=False, sort=False)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		parts := append(py.Tuple{f}, appended(t, a[0], t.Truth(a[1]))...)
		return concat(t, py.Args{parts, py.Int(0), py.Str("outer"), a[1], py.None, py.None, a[3], a[2]})
	})
	d.Method("lookup(row_labels, col_labels)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		rows, columns := arg.Items(t, a[0]), arg.Items(t, a[1])
		requireLength(len(columns), len(rows))
		return &Array{col: column.Infer(t, column.Collect(len(rows), func(i int) py.Value {
			return (&indexer{of: f}).GetItem(t, py.Tuple{rows[i], columns[i]})
		}))}
	})
}

// appended returns the frames that DataFrame.append adds for a frame, a row, or a list of either.
func appended(t *py.Thread, other py.Value, ignoreIndex bool) []py.Value {
	if dict, ok := py.As[*py.Dict](other); ok {
		other = seriesFromDict(t, dict, false)
	}
	switch other := other.(type) {
	case *Series:
		if py.IsNone(other.name) && !ignoreIndex {
			panic(py.TypeError.Errorf("Can only append a dict, or a Series with no name, if ignore_index=True"))
		}
		return []py.Value{other.frame().transposed(t).mapped(func(c *column.Column) *column.Column { return inferObjects(t, c, true) })}
	case *py.List:
		if len(other.Items) == 0 || py.IsInstance(other.Items[0], frameType) {
			return other.Items
		}
		return []py.Value{fromRows(t, other.Items)}
	}
	return []py.Value{other}
}

func defineRemovedOfSeries(d removed[*Series]) {
	d.Alias("iteritems", "items")
	d.Method("ravel()", func(t *py.Thread, s *Series, _ py.Args) py.Value { return t.GetAttr(s, "values") })
	d.Method("append(to_append, ignore_index=False, verify_integrity=False)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		parts := py.Tuple{s, a[0]}
		if _, one := a[0].(table); !one {
			parts = append(py.Tuple{s}, arg.Items(t, a[0])...)
		}
		return concat(t, py.Args{parts, py.Int(0), py.Str("outer"), a[1], py.None, py.None, py.False, a[2]})
	})
	d.Method("view(dtype)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		dtype := s.col.Type
		if !dtype.IsTemporal() || dtype.Kind == column.Period || column.ParseDType(t, a[0]) != column.Ints {
			panic(py.Unsupported("view() of anything but times as int64"))
		}
		if !dtype.Stated {
			dtype.Unit = pdtime.Nano
		}
		return s.with(s.col.Cast(t, dtype).Cast(t, column.Ints))
	})
}

func declareRemoved(m *py.Module) {
	m.Set("datetime", pytime.DateTimeType)
	m.Set("np", m.Thread.Import("numpy"))
	m.Func("value_counts(values, **options)", func(t *py.Thread, a py.Args) py.Value {
		return t.CallAttr(t.Call(seriesType, a[0]), "value_counts", nil, py.Keywords(a[1].(*py.Dict)))
	})
}

// ignoring gives a conversion errors="ignore": if it fails, the result is its first argument.
func ignoring(errors int, convert func(*py.Thread, py.Args) py.Value) func(*py.Thread, py.Args) py.Value {
	return func(t *py.Thread, a py.Args) py.Value {
		result := a[0]
		e := t.Try(func() { result = convert(t, a) })
		switch {
		case e == nil:
		case a[errors] != py.Str("ignore") || !e.Matches(py.Tuple{py.ValueError, py.TypeError}):
			panic(e)
		case isListLike(result) && ColumnOf(result) == nil:
			panic(py.Unsupported("errors='ignore' for a %s that cannot be converted", py.TypeName(result)))
		}
		return result
	}
}

// fillMethod returns the method, ffill or bfill, that stands for fillna(method=).
func fillMethod(t *py.Thread, method py.Value) string {
	if strings.HasPrefix(choice(t, method, "fill method", "ffill", "pad", "bfill", "backfill"), "b") {
		return "bfill"
	}
	return "ffill"
}

// spelledOut completes an orient of to_dict, of which pandas 1 read only the first letters.
func spelledOut(orient string) string {
	for _, whole := range []string{"dict", "list", "split", "series", "records", "index"} {
		if strings.HasPrefix(orient, "sp") == (whole == "split") && strings.HasPrefix(orient, whole[:1]) {
			return whole
		}
	}
	return orient
}

// countOfUnits is astype of lengths of time to a unit longer than a second, which in pandas 1 counted the whole units.
// It is nil for any other cast.
func countOfUnits(c *column.Column, dtype py.Value) *column.Column {
	const year = 31556952e6 // 365.2425 days
	code := pdtime.ToTime64(pdtime.NaT, pdtime.Second, true).UnitOf(dtype)
	micros, long := map[string]float64{"Y": year, "M": year / 12, "W": 7 * pdtime.Day, "D": pdtime.Day, "h": 3600e6, "m": 60e6}[code]
	if !long || c.Type.Kind != column.TimeDelta {
		return nil
	}
	return c.MapPresent(column.Floats, func(v py.Value) py.Value { return py.Float(math.Floor(float64(pdtime.MicrosOf(v)) / micros)) })
}
