// Package time is Python's time module, on the run's clock, which stands still.
package time

import (
	"math"
	"strconv"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Module builds the module.
func Module(m *py.Module) {
	m.Add(pytime.StructTimeType)
	defineClocks(m)
	defineZone(m)
	m.Func("gmtime(seconds=None, /)", func(t *py.Thread, a py.Args) py.Value {
		return pytime.NewStructTime(instant(t, a[0]).UTC(), 0, py.Str("GMT"), py.Int(0))
	})
	m.Func("localtime(seconds=None, /)", func(t *py.Thread, a py.Args) py.Value { return localTime(t, a[0]) })
	m.Func("ctime(seconds=None, /)", func(t *py.Thread, a py.Args) py.Value { return strftime(t, "%c", localTime(t, a[0])) })
	m.Func("asctime(tuple=?, /)", func(t *py.Thread, a py.Args) py.Value { return strftime(t, "%c", a[0]) })
	m.Func("strftime(format, tuple=?, /)", func(t *py.Thread, a py.Args) py.Value { return strftime(t, t.ToStr(a[0]), a[1]) })
	m.Func("strptime(text, format='%a %b %d %H:%M:%S %Y', /)", strptime)
	m.Func("mktime(tuple, /)", func(t *py.Thread, a py.Args) py.Value {
		wall, fields := reading(t, a[0])
		return py.Float(pytime.MkTime(t, wall, fields[isDSTField]).Unix())
	})
	m.Lacks(`CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI CLOCK_THREAD_CPUTIME_ID
		clock_getres clock_gettime clock_gettime_ns clock_settime clock_settime_ns get_clock_info pthread_getcpuclockid
		process_time process_time_ns thread_time thread_time_ns tzset`)
}

func defineClocks(m *py.Module) {
	var slept time.Duration // all that the clocks for measuring ever count
	for name, nanoseconds := range map[string]func() int64{
		"time":         m.Thread.Now.UnixNano,
		"monotonic":    func() int64 { return int64(time.Second + slept) },
		"perf_counter": func() int64 { return int64(time.Second + slept) },
	} {
		m.Func(name+"_ns()", func(*py.Thread, py.Args) py.Value { return py.Int(nanoseconds()) })
		m.Func(name+"()", func(t *py.Thread, _ py.Args) py.Value {
			return t.Binary(py.Div, py.Int(nanoseconds()), py.Int(time.Second))
		})
	}
	m.Func("sleep(seconds, /)", func(t *py.Thread, a py.Args) py.Value {
		pause := pytime.Instant(t, a[0], math.Ceil).Sub(time.Unix(0, 0))
		if pause < 0 {
			panic(py.ValueError.Errorf("sleep length must be non-negative"))
		}
		time.Sleep(pause)
		slept += pause
		return py.None
	})
}

func defineZone(m *py.Module) {
	standard, summer := pytime.Seasons(m.Thread.Now)
	standardName, standardOffset := standard.Zone()
	summerName, summerOffset := summer.Zone()
	m.Set("tzname", py.Tuple{py.Str(standardName), py.Str(summerName)})
	m.Set("timezone", py.Int(-standardOffset))
	m.Set("altzone", py.Int(-summerOffset))
	m.Set("daylight", py.Int(min(summerOffset-standardOffset, 1)))
}

func instant(t *py.Thread, seconds py.Value) time.Time {
	if py.IsNone(seconds) {
		return t.Now
	}
	return pytime.Instant(t, seconds, math.Floor)
}

func localTime(t *py.Thread, seconds py.Value) py.Value {
	local, isDST := instant(t, seconds).In(t.Zone()), 0
	if local.IsDST() {
		isDST = 1
	}
	name, offset := local.Zone()
	return pytime.NewStructTime(local, isDST, py.Str(name), py.Int(offset))
}

// Places in a time tuple.
const (
	weekdayField = 6 + iota
	yearDayField
	isDSTField
)

// reading turns a time tuple into a wall-clock reading, carrying over what is out of range.
func reading(t *py.Thread, v py.Value) (wall time.Time, fields [9]int) {
	items, ok := py.As[py.Tuple](v)
	if !ok {
		panic(py.TypeError.Errorf("Tuple or struct_time argument required"))
	}
	if len(items) != len(fields) {
		panic(py.TypeError.Errorf("illegal time tuple argument"))
	}
	for i, item := range items {
		if fields[i] = t.ToInt(item); fields[i] != int(int32(fields[i])) {
			panic(py.OverflowError.Errorf("signed integer is greater than maximum"))
		}
	}
	return time.Date(fields[0], time.Month(fields[1]), fields[2], fields[3], fields[4], fields[5], 0, time.UTC), fields
}

func strftime(t *py.Thread, layout string, v py.Value) py.Value {
	if v == nil {
		v = localTime(t, nil)
	}
	wall, fields := reading(t, v)
	shown := [...]int{wall.Year(), int(wall.Month()), wall.Day(), wall.Hour(), wall.Minute(), wall.Second()}
	consistent := fields[weekdayField] == pytime.Weekday(wall) && fields[yearDayField] == wall.YearDay()
	if shown != [6]int(fields[:]) || wall.Year() < 1 || !consistent && usesWeekdayOrYearDay().MatchString(layout) {
		panic(py.Unsupported("formatting a time tuple that is not a real date and time"))
	}
	return py.Str(pytime.FormatTime(wall, layout, func(directive string) (string, bool) {
		switch directive {
		case "s":
			return strconv.FormatInt(pytime.MkTime(t, wall, fields[isDSTField]).Unix(), 10), true
		case "z", "Z":
			return zoneField(t, directive, v), true
		}
		return "", false
	}))
}

var usesWeekdayOrYearDay = pytime.Pattern(`%[-_0^#\d]*[aAcgGjuUVwW]`)

func zoneField(t *py.Thread, directive string, v py.Value) string {
	if !py.IsInstance(v, pytime.StructTimeType) || py.IsNone(t.GetAttr(v, "tm_zone")) || py.IsNone(t.GetAttr(v, "tm_gmtoff")) {
		panic(py.Unsupported("%%%s of a time tuple that has no zone", directive))
	}
	if directive == "Z" {
		return t.ToStr(t.GetAttr(v, "tm_zone"))
	}
	return pytime.FormatOffset(time.Duration(t.ToInt(t.GetAttr(v, "tm_gmtoff")))*time.Second, "")[:len("+0000")]
}

func strptime(t *py.Thread, a py.Args) py.Value {
	p := pytime.ParseFields(t, t.ToStr(a[0]), t.ToStr(a[1]))
	isDST, name, offset := -1, py.Value(py.None), py.Value(py.None)
	if p.ZoneName != "" {
		isDST, name = 0, py.Str(p.ZoneName)
	}
	if p.Offset != nil {
		offset = py.Int(p.Offset.Seconds())
	}
	day := p.Day.Wall()
	items := pytime.Ints(p.Year(), int(day.Month()), day.Day(), p.Hour, p.Minute, p.Second, p.Weekday, p.YearDay, isDST)
	return pytime.StructTimeOf(append(items, name, offset))
}
