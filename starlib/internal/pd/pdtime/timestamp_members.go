package pdtime

import (
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

func isMonthEnd(w time.Time) bool { return w.Day() == pytime.DaysIn(w.Year(), int(w.Month())) }

// calendarFields are the attributes that a Timestamp and a Period read off a day, by their names.
func calendarFields() map[string]func(w time.Time) py.Value {
	return map[string]func(time.Time) py.Value{
		"year":                      func(w time.Time) py.Value { return py.Int(w.Year()) },
		"month":                     func(w time.Time) py.Value { return py.Int(w.Month()) },
		"day":                       func(w time.Time) py.Value { return py.Int(w.Day()) },
		"quarter":                   func(w time.Time) py.Value { return py.Int(w.Month()+2) / 3 },
		"dayofweek day_of_week":     func(w time.Time) py.Value { return py.Int(pytime.Weekday(w)) },
		"dayofyear day_of_year":     func(w time.Time) py.Value { return py.Int(w.YearDay()) },
		"week weekofyear":           func(w time.Time) py.Value { _, week := w.ISOWeek(); return py.Int(week) },
		"days_in_month daysinmonth": func(w time.Time) py.Value { return py.Int(pytime.DaysIn(w.Year(), int(w.Month()))) },
		"is_leap_year":              func(w time.Time) py.Value { return py.Bool(pytime.DaysIn(w.Year(), 2) == 29) },
	}
}

func defineFields[T any](d py.Table[T], fields map[string]func(time.Time) py.Value, wall func(T) time.Time) {
	for names, read := range fields {
		for name := range strings.FieldsSeq(names) {
			d.Property(name, func(_ *py.Thread, v T) py.Value { return read(wall(v)) })
		}
	}
}

func (*Timestamp) Define(c *py.Type) {
	d := py.Members[*Timestamp](c)
	defineTimestampConstructors(d)
	defineFields(d, calendarFields(), (*Timestamp).Wall)
	defineFields(d, map[string]func(time.Time) py.Value{
		"is_month_start":   func(w time.Time) py.Value { return py.Bool(w.Day() == 1) },
		"is_month_end":     func(w time.Time) py.Value { return py.Bool(isMonthEnd(w)) },
		"is_quarter_start": func(w time.Time) py.Value { return py.Bool(w.Day() == 1 && w.Month()%3 == 1) },
		"is_quarter_end":   func(w time.Time) py.Value { return py.Bool(isMonthEnd(w) && w.Month()%3 == 0) },
		"is_year_start":    func(w time.Time) py.Value { return py.Bool(w.YearDay() == 1) },
		"is_year_end":      func(w time.Time) py.Value { return py.Bool(isMonthEnd(w) && w.Month() == 12) },
		"nanosecond":       func(time.Time) py.Value { return py.Int(0) },
	}, (*Timestamp).Wall)
	d.Property("tz", func(_ *py.Thread, at *Timestamp) py.Value { return pytime.ZoneValue(at.local.Zone()) })
	d.Property("unit", func(_ *py.Thread, at *Timestamp) py.Value { return py.Str(at.Unit.String()) })
	d.Property("value", func(t *py.Thread, at *Timestamp) py.Value { return nanoseconds(t, at.Micros) })
	for _, name := range []string{"min", "max", "resolution"} {
		d.Set(name, refusal{name: "Timestamp." + name + ", which needs nanoseconds,"})
	}
	d.Method("as_unit(unit)", func(t *py.Thread, at *Timestamp, a py.Args) py.Value { return at.As(ToUnit(t, a[0])) })
	d.Method("to_pydatetime(warn=True)", func(_ *py.Thread, at *Timestamp, _ py.Args) py.Value { return at.local })
	d.Method("timestamp()", func(t *py.Thread, at *Timestamp, _ py.Args) py.Value {
		return t.Binary(py.Div, py.Int(at.Micros), py.Int(1e6))
	})
	d.Method("normalize()", func(t *py.Thread, at *Timestamp, _ py.Args) py.Value { return at.Normalize(t) })
	d.Method("day_name(!locale=None)", func(_ *py.Thread, at *Timestamp, _ py.Args) py.Value { return py.Str(at.Wall().Weekday().String()) })
	d.Method("month_name(!locale=None)", func(_ *py.Thread, at *Timestamp, _ py.Args) py.Value { return py.Str(at.Wall().Month().String()) })
	d.Method("to_period(freq)", func(t *py.Thread, at *Timestamp, a py.Args) py.Value { return ToPeriod(t, at, ParseSpan(t, a[0])) })
	for _, mode := range []string{"floor", "ceil", "round"} {
		d.Method(mode+"(freq, ambiguous='raise', nonexistent='raise')", func(t *py.Thread, at *Timestamp, a py.Args) py.Value {
			wall := time.UnixMicro(roundTo(t, mode, at.Wall().UnixMicro(), a[0])).UTC()
			return localize(t, wall, at.Zone, at.Unit, a[1], a[2])
		})
	}
	d.Method("tz_localize(tz, ambiguous='raise', nonexistent='raise')", func(t *py.Thread, at *Timestamp, a py.Args) py.Value {
		if at.Zone != nil && !py.IsNone(a[0]) {
			panic(py.TypeError.Errorf("Cannot localize tz-aware Timestamp, use tz_convert for conversions"))
		}
		return localize(t, at.Wall(), ParseZone(t, a[0]), at.Unit, a[1], a[2])
	})
	d.Method("tz_convert(tz)", func(t *py.Thread, at *Timestamp, a py.Args) py.Value {
		if at.Zone == nil {
			panic(py.TypeError.Errorf("Cannot convert tz-naive Timestamp, use tz_localize to localize"))
		}
		return at.In(t, ParseZone(t, a[0]))
	})
	d.Alias("astimezone", "tz_convert")
	d.Method("replace(*args, nanosecond=0, **fields)", func(t *py.Thread, at *Timestamp, a py.Args) py.Value {
		if t.Truth(a[1]) {
			panic(tooFine())
		}
		fields := slices.DeleteFunc(py.Keywords(a[2].(*py.Dict)), func(k py.Keyword) bool { return py.IsNone(k.Value) && k.Name != "tzinfo" })
		changed, _ := AsTimestamp(t, t.CallKw(t.GetAttr(at.local, "replace"), a[0].(py.Tuple), fields))
		if at.Unit.Holds(changed.Micros) {
			return changed.As(at.Unit)
		}
		return changed
	})
	d.Method("to_datetime64()", func(_ *py.Thread, at *Timestamp, _ py.Args) py.Value { return ofScalar(at, at.Unit, false) })
	d.Alias("to_numpy", "to_datetime64")
	d.Lacks("asm8 to_julian_date")
}

// refusal is a class attribute that we lack, where a base class has one of the same name.
type refusal struct {
	py.Base
	name string
}

func (r refusal) Bind(*py.Thread, py.Value, *py.Type) py.Value { panic(py.Unsupported("%s", r.name)) }

func nanoseconds(t *py.Thread, micros int64) py.Value {
	n, ok := Nano.Ticks(t, micros).(py.Int)
	if !ok {
		panic(py.OverflowError.Errorf("Cannot convert to nanoseconds without overflow."))
	}
	return n
}

// roundTo rounds microseconds to a fixed frequency. Halves go to the even multiple.
func roundTo(t *py.Thread, mode string, micros int64, freq py.Value) int64 {
	offset := ToOffset(t, freq)
	step := offset.tick * int64(offset.n)
	if step <= 0 {
		panic(py.ValueError.Errorf("%s is a non-fixed frequency", t.Repr(offset)))
	}
	low := floorTo(micros, step)
	twice := 2 * (micros - low)
	if mode == "ceil" && twice > 0 || mode == "round" && (twice > step || twice == step && low/step%2 != 0) {
		return low + step
	}
	return low
}

func defineTimestampConstructors(d py.Table[*Timestamp]) {
	d.New("(*args, tz=None, unit=None, tzinfo=None, **fields)", func(t *py.Thread, a py.Args) py.Value {
		if t.Contains(a[4], py.Str("freq")) || t.Contains(a[4], py.Str("nanosecond")) {
			panic(py.Unsupported("a Timestamp with freq or nanosecond"))
		}
		args, fields, zone := a[0].(py.Tuple), a[4].(*py.Dict), ParseZone(t, a[1])
		if zone == nil {
			zone = ParseZone(t, a[3])
		}
		var v py.Value
		if len(args) == 1 && fields.Size() == 0 {
			v = Parser{Unit: a[2]}.One(t, args[0])
			if args[0] == py.Str("now") || args[0] == py.Str("today") {
				return now(t, zone)
			}
			if isNumber(args[0]) && v != NaT {
				return v.(*Timestamp).In(t, zone)
			}
		} else {
			v = ToTimestamp(t, t.CallKw(pytime.DateTimeType, args, py.Keywords(fields)))
		}
		at, ok := v.(*Timestamp)
		switch {
		case !ok || zone == nil:
			return v
		case at.Zone == nil:
			return localize(t, at.Wall(), zone, at.Unit, raise, raise)
		case len(args) != 1 || !py.IsInstance(args[0], py.StrType):
			panic(py.ValueError.Errorf("Cannot pass a datetime or Timestamp with tzinfo with the tz parameter. Use tz_convert instead."))
		}
		return at.In(t, zone)
	})
	d.StaticMethod("now(tz=None)", func(t *py.Thread, a py.Args) py.Value { return now(t, ParseZone(t, a[0])) })
	d.Alias("today", "now")
	d.StaticMethod("utcnow()", func(t *py.Thread, _ py.Args) py.Value { return now(t, pytime.UTC) })
	d.StaticMethod("fromtimestamp(ts, tz=None)", func(t *py.Thread, a py.Args) py.Value {
		return ToTimestamp(t, t.CallMethod(pytime.DateTimeType, "fromtimestamp", a[0], pytime.ZoneValue(pytime.ToZone(ParseZone(t, a[1])))))
	})
	d.StaticMethod("utcfromtimestamp(ts)", func(t *py.Thread, a py.Args) py.Value {
		version.Stop(t, "whether utcfromtimestamp gives a zone", `write pd.Timestamp(ts, unit="s"), with tz="UTC" if it should`)
		return t.CallMethod(TimestampType, "fromtimestamp", a[0], pytime.UTC)
	})
	for _, name := range []string{"fromordinal", "fromisoformat", "fromisocalendar", "combine"} {
		d.StaticMethod(name+"(*args)", func(t *py.Thread, a py.Args) py.Value {
			return ToTimestamp(t, t.CallMethod(pytime.DateTimeType, name, a[0].(py.Tuple)...))
		})
	}
	d.StaticMethod("strptime(text, format)", func(*py.Thread, py.Args) py.Value {
		panic(py.NotImplementedError.Errorf("Timestamp.strptime() is not implemented. Use to_datetime() to parse date strings."))
	})
}

func now(t *py.Thread, zone py.Value) py.Value {
	return ToTimestamp(t, pytime.At(t, t.Now, pytime.ToZone(zone)))
}
