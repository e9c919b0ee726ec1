package scalar

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// Lengths of time, and the ends of BigQuery's years 1 to 9999, in microseconds.
const (
	second = int64(1e6)
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour

	firstMoment = -62135596800 * second
	lastMoment  = 253402300800*second - 1
)

var errRange = errors.New("the date is outside the years 1 to 9999")

func calendarFunctions() []engine.Function {
	z := &zones{}
	return []engine.Function{
		of1("moment", inRange),
		of3("make_date", makeDate),
		of3("make_time", func(h, m, s int64) (int64, error) {
			if min(h, m, s) < 0 || h > 23 || m > 59 || s > 59 {
				return 0, &badValue{fmt.Sprintf("%d:%d:%d", h, m, s), "a time of day"}
			}
			return h*hour + m*minute + s*second, nil
		}),
		of3("shift", shift),
		of3("shift_time", func(at, count int64, unit string) (int64, error) {
			return floorMod(at+count%(day/lengthOf(unit))*lengthOf(unit), day), nil
		}),
		of2("floor_time", func(at int64, part string) (int64, error) { return inRange(floor(at, part)) }),
		of3("boundaries", func(end, start int64, part string) (int64, error) {
			return ordinal(end, part) - ordinal(start, part), nil
		}),
		of3("elapsed", func(end, start int64, unit string) (int64, error) { return (end - start) / lengthOf(unit), nil }),
		of4("dates", dates),
		of2("last_day", lastDay),
		of2("part", func(part string, at int64) (int64, error) { return extract(part, at), nil }),
		of2("civil", z.civil),
		of2("instant", z.instant),
		of3("floor_instant", func(at int64, part, zone string) (int64, error) {
			local, err := z.civil(at, zone)
			if length := lengthOf(part); err != nil || 0 < length && length < day {
				return at - floorMod(local, max(length, 1)), err
			}
			return z.instant(floor(local, part), zone)
		}),
	}
}

func inRange(at int64) (int64, error) {
	if at < firstMoment || at > lastMoment {
		return 0, errRange
	}
	return at, nil
}

func timeOf(at int64) time.Time { return time.UnixMicro(at).UTC() }

func dateOf(year int, month time.Month, dayOfMonth int) int64 {
	return time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC).UnixMicro()
}

func daysIn(year int, month time.Month) int { return timeOf(dateOf(year, month+1, 0)).Day() }

func floorMod(a, b int64) int64 { return (a%b + b) % b }

func floorDiv(a, b int64) int64 { return (a - floorMod(a, b)) / b }

func makeDate(year, month, dayOfMonth int64) (int64, error) {
	if min(year, month, dayOfMonth) < 1 || year > 9999 || month > 12 || dayOfMonth > int64(daysIn(int(year), time.Month(month))) {
		return 0, &badValue{fmt.Sprintf("%d-%d-%d", year, month, dayOfMonth), "a date"}
	}
	return dateOf(int(year), time.Month(month), int(dayOfMonth)), nil
}

// lengthOf is 0 for a unit above DAY.
func lengthOf(unit string) int64 {
	switch unit {
	case "MICROSECOND":
		return 1
	case "MILLISECOND":
		return 1000
	case "SECOND":
		return second
	case "MINUTE":
		return minute
	case "HOUR":
		return hour
	case "DAY":
		return day
	}
	return 0
}

// monthsIn is 0 for a unit that is not made of months.
func monthsIn(unit string) int64 {
	switch unit {
	case "MONTH":
		return 1
	case "QUARTER":
		return 3
	case "YEAR":
		return 12
	}
	return 0
}

// weekStart is the first day of WEEK, ISOWEEK or WEEK(WEEKDAY).
func weekStart(part string) time.Weekday {
	if part == "ISOWEEK" {
		return time.Monday
	}
	named := slices.Index([]string{"SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY"}, strings.Trim(part[len("WEEK"):], "()"))
	return time.Weekday(max(named, 0))
}

// shift keeps the day of the month, or takes the last day of a shorter one.
func shift(at, count int64, unit string) (int64, error) {
	length, months := lengthOf(unit), monthsIn(unit)
	if unit == "WEEK" {
		length = 7 * day
	}
	if limit := (lastMoment - firstMoment) / max(length, months*28*day); count > limit || count < -limit {
		return 0, errRange
	}
	if months == 0 {
		return inRange(at + count*length)
	}
	year, month, dayOfMonth := timeOf(at).Date()
	month += time.Month(count * months)
	return inRange(dateOf(year, month, min(dayOfMonth, daysIn(year, month))) + floorMod(at, day))
}

// dates takes each step from the one before it, so a short month carries on.
func dates(at, end, step int64, unit string) (list texts, err error) {
	if step == 0 {
		return nil, errSteps
	}
	for err == nil && (step > 0 && at <= end || step < 0 && at >= end) {
		list = append(list, engine.Datum{Text: timeOf(at).Format(time.DateOnly)})
		at, err = shift(at, step, unit)
	}
	return list, nil
}

func floor(at int64, part string) int64 {
	if length := lengthOf(part); length > 0 {
		return at - floorMod(at, length)
	}
	t := timeOf(at)
	if months := time.Month(monthsIn(part)); months > 0 {
		return dateOf(t.Year(), (t.Month()-1)/months*months+1, 1)
	}
	if part == "ISOYEAR" {
		year, _ := t.ISOWeek()
		return floor(dateOf(year, time.January, 4), "ISOWEEK")
	}
	return floor(at, "DAY") - floorMod(int64(t.Weekday()-weekStart(part)), 7)*day
}

// ordinal numbers the periods of a kind.
func ordinal(at int64, part string) int64 {
	if length := lengthOf(part); length > 0 {
		return floorDiv(at, length)
	}
	if months := monthsIn(part); months > 0 {
		year, month, _ := timeOf(at).Date()
		return (int64(year)*12 + int64(month) - 1) / months
	}
	if part == "ISOYEAR" {
		return extract(part, at)
	}
	return floorDiv(floor(at, part), 7*day)
}

func lastDay(at int64, part string) (int64, error) {
	start := floor(at, part)
	switch {
	case part == "ISOYEAR":
		return inRange(floor(start+54*7*day, part) - day)
	case monthsIn(part) == 0:
		return inRange(start + 6*day)
	}
	year, month, _ := timeOf(start).Date()
	return dateOf(year, month+time.Month(monthsIn(part)), 0), nil
}

func extract(part string, at int64) int64 {
	t := timeOf(at)
	switch part {
	case "MICROSECOND", "MILLISECOND":
		return floorMod(at, second) / lengthOf(part)
	case "SECOND", "MINUTE":
		return floorMod(floorDiv(at, lengthOf(part)), 60)
	case "HOUR":
		return int64(t.Hour())
	case "DAYOFWEEK":
		return int64(t.Weekday()) + 1
	case "DAY":
		return int64(t.Day())
	case "DAYOFYEAR":
		return int64(t.YearDay())
	case "MONTH":
		return int64(t.Month())
	case "QUARTER":
		return int64(t.Month()+2) / 3
	case "YEAR":
		return int64(t.Year())
	case "ISOYEAR":
		year, _ := t.ISOWeek()
		return int64(year)
	case "ISOWEEK":
		_, week := t.ISOWeek()
		return int64(week)
	}
	// The days before the year's first whole week are in week 0.
	return (int64(t.YearDay()) + 6 - floorMod(int64(t.Weekday()-weekStart(part)), 7)) / 7
}
