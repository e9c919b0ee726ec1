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

func defineRemoved(d py.Table[table]) {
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

func defineRemovedOfFrame(d py.Table[*Frame]) {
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

func defineRemovedOfSeries(d py.Table[*Series]) {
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
