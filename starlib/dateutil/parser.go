package dateutil

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/dateparse"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// ParserModule builds dateutil.parser.
func ParserModule(m *py.Module) {
	m.Add(dateparse.ParserError, py.NewException("dateutil.parser._parser.UnknownTimezoneWarning", py.RuntimeWarning))
	m.Func("parse(timestr, parserinfo=None, *, default=None, ignoretz=False, tzinfos=None, dayfirst=None, yearfirst=None, "+
		"fuzzy=False, !fuzzy_with_tokens=False)", parse)
	m.Add(parserInfo(m.Thread))
	m.Func("isoparse(dt_str)", func(t *py.Thread, a py.Args) py.Value { return isoParse(t.ToStr(a[0])) })
	m.Lacks("DEFAULTPARSER DEFAULTTZPARSER isoparser parser")
}

func parse(t *py.Thread, a py.Args) py.Value {
	text, ok := py.As[py.Str](a[0])
	if bytes, isBytes := py.As[py.Bytes](a[0]); isBytes {
		text = t.CallMethod(bytes, "decode").(py.Str)
	} else if !ok {
		panic(py.TypeError.Errorf("Parser must be a string or character stream, not %s", py.TypeOf(a[0]).Name))
	}
	if !py.IsNone(a[1]) {
		a, text = slices.Clone(a), inEnglish(t, a[1], text)
		for i, name := range []string{"dayfirst", "yearfirst"} {
			if py.IsNone(a[5+i]) {
				a[5+i] = t.GetAttr(a[1], name)
			}
		}
	}
	options := dateparse.Options{DayFirst: t.Truth(a[5]), YearFirst: t.Truth(a[6]), Fuzzy: t.Truth(a[7])}
	if options.Default, ok = a[2].(*pytime.DateTime); !ok && !py.IsNone(a[2]) {
		panic(py.Unsupported("a %s as the default of parse()", py.TypeName(a[2])))
	}
	found := dateparse.Parse(t, string(text), options)
	if t.Truth(a[3]) {
		return found.Reading
	}
	return withZone(t, found, a[4])
}

// withZone prefers what tzinfos says of a zone's name, then the run's own zone, then the offset.
func withZone(t *py.Thread, found dateparse.Result, tzinfos py.Value) py.Value {
	d, name := found.Reading, py.Value(py.None)
	if found.ZoneName != "" {
		name = py.Str(found.ZoneName)
	}
	standard, summer := pytime.Seasons(t.Now)
	standardName, _ := standard.Zone()
	summerName, _ := summer.Zone()
	switch {
	case py.IsCallable(tzinfos):
		panic(py.Unsupported("a function as tzinfos"))
	case t.Truth(tzinfos) && t.Contains(tzinfos, name):
		return inNamedZone(t, d, name, t.GetItem(tzinfos, name))
	case found.ZoneName == standardName || found.ZoneName == summerName:
		return d.With(localZone(t, localType), d.Fold())
	case !found.HasOffset:
		return d
	case found.Offset == 0:
		return d.With(utc, d.Fold())
	}
	return d.With(offsetZone(offsetType, name, found.Offset), d.Fold())
}

func inNamedZone(t *py.Thread, d *pytime.DateTime, name, entry py.Value) py.Value {
	if py.AsInteger(entry) != nil {
		entry = t.Call(offsetType, name, entry)
	} else if py.IsInstance(entry, py.StrType) {
		panic(py.Unsupported("a text as a zone in tzinfos"))
	}
	d = d.With(pytime.ToZone(entry), 0)
	if second := d.With(d.Zone(), 1); !t.Equal(t.CallMethod(d, "tzname"), name) && t.Equal(t.CallMethod(second, "tzname"), name) {
		return second
	}
	return d
}

var (
	isoDay   = pytime.Pattern(`^(\d{4})(?:$|-(\d\d)$|-(\d\d)-(\d\d)|(\d\d)(\d\d)|-W(\d\d)(?:-(\d)|$)|W(\d\d)(?:(\d)|$)|-?(\d{3}))`)
	isoClock = pytime.Pattern(`^[^\d](\d\d)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|(\d\d)(?:(\d\d)(?:[.,](\d+))?)?)?(?:([Zz])|([+-])(\d\d)(?::?(\d\d))?)?$`)
	// notISO matches texts that dateutil is sure to reject, however leniently it reads numbers.
	notISO = pytime.Pattern(`^.{0,3}$|^.{0,3}[^\d\s_+-]|^\d\d-|^\d{4}[/.]|^\d{4}-\d-|^\d{6}$|^\d{4}-\d\d-\d\d(?:.$|..$|.\d:|.*[A-Za-y]{2})`)
)

func isoParse(text string) py.Value {
	if strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
		panic(py.ValueError.Errorf("ISO-8601 strings should contain only ASCII characters"))
	}
	day, clock := isoDay().FindStringSubmatch(text), make([]string, isoClock().NumSubexp()+1)
	if day != nil && day[0] != text {
		clock = isoClock().FindStringSubmatch(text[len(day[0]):])
	}
	// dateutil takes "2024123 10:00" for the 3rd of December, with a space as a digit.
	if day == nil || clock == nil || len(day[0]) == len("2024123") && strings.HasPrefix(text[len(day[0]):], " ") {
		if notISO().MatchString(text) {
			panic(py.ValueError.Errorf("Invalid ISO format"))
		}
		panic(py.Unsupported("isoparse of %q, which is not ISO 8601,", text))
	}
	hour, minute, second := pytime.Number(clock[1]), pytime.Number(clock[2]+clock[5]), pytime.Number(clock[3]+clock[6])
	zone, micro, date := isoZone(clock[8:]), pytime.Micros(clock[4]+clock[7]), isoDate(day)
	if hour == 24 {
		if minute+second+micro != 0 {
			panic(py.ValueError.Errorf("Hour may only be 24 at 24:00:00.000"))
		}
		date, hour = date.AddDays(1), 0
	}
	return pytime.Combine(date, pytime.NewTime(hour, minute, second, micro)).With(zone, 0)
}

func isoDate(m []string) *pytime.Date {
	orOne := func(digits string) int {
		if digits == "" {
			return 1
		}
		return pytime.Number(digits)
	}
	year, week, weekday, yearDay := pytime.Number(m[1]), orOne(m[7]+m[9]), orOne(m[8]+m[10]), orOne(m[11])
	switch {
	case week < 1 || week > 53:
		panic(py.ValueError.Errorf("Invalid week: %d", week))
	case weekday < 1 || weekday > 7:
		panic(py.ValueError.Errorf("Invalid weekday: %d", weekday))
	case yearDay < 1 || yearDay > 337+pytime.DaysIn(year, 2):
		panic(py.ValueError.Errorf("Invalid ordinal day %d for year %d", yearDay, year))
	case m[7]+m[9] != "":
		return pytime.FromISOCalendar(year, 1, weekday).AddDays(7 * (week - 1))
	}
	return pytime.NewDate(year, orOne(m[2]+m[3]+m[5]), orOne(m[4]+m[6])).AddDays(yearDay - 1)
}

// isoZone takes a Z, a sign, hours and minutes.
func isoZone(m []string) pytime.Zone {
	hour, minute := pytime.Number(m[2]), pytime.Number(m[3])
	switch {
	case m[0]+m[1] == "":
		return nil
	case hour+minute == 0:
		return utc
	case minute > 59:
		panic(py.ValueError.Errorf("Invalid minutes in time zone offset"))
	case hour > 23:
		panic(py.ValueError.Errorf("Invalid hours in time zone offset"))
	}
	return offsetZone(offsetType, py.None, time.Duration(pytime.Number(m[1]+"1")*(60*hour+minute))*time.Minute)
}
