// Package calendar is Python's calendar module, without whole years drawn as text, or HTML.
package calendar

import (
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var (
	illegalMonth   = py.NewType("calendar.IllegalMonthError", nil, py.ValueError, py.IndexError)
	illegalWeekday = py.NewException("calendar.IllegalWeekdayError", py.ValueError)
)

// Module builds the module.
func Module(m *py.Module) {
	m.Add(illegalMonth, illegalWeekday, calendarType)
	m.Set("error", py.ValueError)
	m.Set("mdays", py.NewList(pytime.Ints(0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)...))
	defineNames(m)
	defineText(m)
	m.Func("isleap(year)", func(t *py.Thread, a py.Args) py.Value { return py.Bool(pytime.DaysIn(whole(t, a[0]), 2) == 29) })
	m.Func("leapdays(y1, y2)", func(t *py.Thread, a py.Args) py.Value {
		return py.Int(leapYearsBefore(whole(t, a[1])) - leapYearsBefore(whole(t, a[0])))
	})
	m.Func("weekday(year, month, day)", func(t *py.Thread, a py.Args) py.Value {
		_, inCycle := pytime.FloorDivMod(t.ToInt(a[0]), 400) // weekdays repeat every 400 years
		return member{dayType, py.Int(pytime.Weekday(pytime.NewDate(2000+inCycle, t.ToInt(a[1]), t.ToInt(a[2])).Wall()))}
	})
	m.Func("monthrange(year, month)", func(t *py.Thread, a py.Args) py.Value {
		first := firstOfMonth(t, a[0], a[1])
		return py.Tuple{member{dayType, py.Int(pytime.Weekday(first))}, py.Int(first.AddDate(0, 1, -1).Day())}
	})
	m.Func("monthcalendar(year, month)", func(t *py.Thread, a py.Args) py.Value {
		return weeks(int(*py.State[pytime.FirstWeekday](t)), firstOfMonth(t, a[0], a[1]), dayOrZero)
	})
	m.Func("firstweekday()", func(t *py.Thread, _ py.Args) py.Value { return py.Int(*py.State[pytime.FirstWeekday](t)) })
	m.Func("setfirstweekday(firstweekday)", func(t *py.Thread, a py.Args) py.Value {
		day := t.ToInt(a[0])
		if day < 0 || day > 6 {
			panic(illegalWeekday.Errorf("bad weekday number %d; must be 0 (Monday) to 6 (Sunday)", day))
		}
		*py.State[pytime.FirstWeekday](t) = pytime.FirstWeekday(day)
		return py.None
	})
	m.Func("timegm(tuple)", func(t *py.Thread, a py.Args) py.Value {
		parts := t.Unpack(t.GetItem(a[0], &py.Slice{Start: py.None, Stop: py.Int(6), Step: py.None}), 6)
		total := py.Value(py.Int(pytime.NewDate(t.ToInt(parts[0]), t.ToInt(parts[1]), 1).Wall().Unix() - 86400))
		for i, seconds := range []py.Int{86400, 3600, 60, 1} {
			total = t.Binary(py.Add, total, t.Binary(py.Mul, parts[2+i], seconds))
		}
		return total
	})
	m.Lacks(`EPOCH HTMLCalendar LocaleHTMLCalendar LocaleTextCalendar TextCalendar c calendar datetime different_locale format
		formatstring main prcal prmonth prweek week January February`)
}

// whole reads a year, which CPython's arithmetic would also take as a float.
func whole(t *py.Thread, v py.Value) int {
	if py.IsInstance(v, py.FloatType) {
		panic(py.Unsupported("a float as a year"))
	}
	return t.ToInt(v)
}

func leapYearsBefore(year int) (count int) {
	for period, sign := range map[int]int{4: 1, 100: -1, 400: 1} {
		multiples, _ := pytime.FloorDivMod(year-1, period)
		count += sign * multiples
	}
	return count
}

func firstOfMonth(t *py.Thread, year, month py.Value) time.Time {
	if t.Truth(t.Compare(py.Gt, py.Int(1), month)) || t.Less(py.Int(12), month) {
		panic(illegalMonth.Errorf("bad month number %s; must be 1-12", t.Repr(month)))
	}
	return time.Date(t.ToInt(year), time.Month(t.ToInt(month)), 1, 0, 0, 0, 0, time.UTC)
}
