package expr

import (
	"errors"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/expr/dotnet"
	"github.com/starflow-etl/starflow/values"
)

func dateFunctions() library {
	adding := func(unit string) func(*args) any {
		return func(a *args) any { return a.format(a.add(a.timestamp(), a.integer(1), unit), 2) }
	}
	moving := func(sign int64) func(*args) any {
		return func(a *args) any { return a.format(a.add(a.timestamp(), sign*a.integer(1), a.text(2)), 3) }
	}
	fromNow := func(sign int64) func(*args) any {
		return func(a *args) any { return a.format(a.add(dotnet.Instant(a.env.Now), sign*a.integer(0), a.text(1)), 2) }
	}
	startOf := func(start func(time.Time) time.Time) func(*args) any {
		return func(a *args) any {
			t := a.timestamp()
			t.Time = start(t.Time)
			return a.format(t, 1)
		}
	}
	const day = 24 * time.Hour
	return library{
		"utcNow(format?)":                                   func(a *args) any { return a.format(dotnet.Instant(a.env.Now), 0) },
		"formatDateTime(timestamp, format?)":                func(a *args) any { return a.format(a.timestamp(), 1) },
		"addSeconds(timestamp, count, format?)":             adding("second"),
		"addMinutes(timestamp, count, format?)":             adding("minute"),
		"addHours(timestamp, count, format?)":               adding("hour"),
		"addDays(timestamp, count, format?)":                adding("day"),
		"addToTime(timestamp, count, unit, format?)":        moving(+1),
		"subtractFromTime(timestamp, count, unit, format?)": moving(-1),
		"getFutureTime(count, unit, format?)":               fromNow(+1),
		"getPastTime(count, unit, format?)":                 fromNow(-1),
		"startOfHour(timestamp, format?)":                   startOf(func(t time.Time) time.Time { return t.Truncate(time.Hour) }),
		"startOfDay(timestamp, format?)":                    startOf(func(t time.Time) time.Time { return t.Truncate(day) }),
		"startOfMonth(timestamp, format?)":                  startOf(func(t time.Time) time.Time { return t.Truncate(day).AddDate(0, 0, 1-t.Day()) }),
		"dayOfWeek(timestamp)":                              func(a *args) any { return int64(a.timestamp().Weekday()) },
		"dayOfMonth(timestamp)":                             func(a *args) any { return int64(a.timestamp().Day()) },
		"dayOfYear(timestamp)":                              func(a *args) any { return int64(a.timestamp().YearDay()) },
		"ticks(timestamp)":                                  func(a *args) any { return a.timestamp().Ticks() },
		"convertFromUtc(timestamp, zone, format?)":          func(a *args) any { return a.format(a.convert(a.timestamp(), "UTC", a.text(1)), 2) },
		"convertToUtc(timestamp, zone, format?)":            func(a *args) any { return a.format(a.convert(a.timestamp(), a.text(1), "UTC"), 2) },
		"convertTimeZone(timestamp, from, to, format?)":     func(a *args) any { return a.format(a.convert(a.timestamp(), a.text(1), a.text(2)), 3) },
	}
}

func isTime(value any) bool {
	switch value.(type) {
	case values.Date, values.DateTime, time.Time:
		return true
	}
	return false
}

var errNoTimestamp = errors.New("not a timestamp")

func timestampOf(value any) (dotnet.DateTime, error) {
	switch value := value.(type) {
	case string:
		return dotnet.Parse(value)
	case values.Date:
		return dotnet.DateTime{Time: value.In(time.UTC)}, nil
	case values.DateTime:
		return dotnet.DateTime{Time: value.In(time.UTC)}, nil
	case time.Time:
		return dotnet.Instant(value), nil
	}
	return dotnet.DateTime{}, errNoTimestamp
}

// timestamp reads the first argument.
func (a *args) timestamp() dotnet.DateTime {
	value := a.value(0)
	t, err := timestampOf(value)
	if errors.Is(err, errNoTimestamp) {
		a.wrong(0, value, "a timestamp")
	}
	a.check(nil, err)
	a.check(nil, t.InRange())
	return t
}

// format writes t in the format of argument i, which is optional.
func (a *args) format(t dotnet.DateTime, i int) any {
	format := a.textOr(i, "o")
	if len(format) > maxSource {
		return a.failf("the format is longer than the limit of 64 KiB")
	}
	return a.check(t.Format(format))
}

func (a *args) add(t dotnet.DateTime, count int64, unit string) dotnet.DateTime {
	t, err := t.Add(count, strings.TrimSuffix(strings.ToLower(unit), "s"))
	a.check(nil, err)
	return t
}

func (a *args) convert(t dotnet.DateTime, from, to string) dotnet.DateTime {
	t, err := t.Convert(from, to)
	a.check(nil, err)
	return t
}
