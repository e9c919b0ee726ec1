package values

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

const wallLayout = "2006-01-02 15:04:05.999999999"

// Date is a calendar day.
type Date struct{ midnight time.Time }

// DateOf returns the day that t shows in its own location.
func DateOf(t time.Time) Date {
	year, month, day := t.Date()
	return Date{time.Date(year, month, day, 0, 0, 0, 0, time.UTC)}
}

// In returns the start of the day in a zone.
func (d Date) In(zone *time.Location) time.Time {
	t := DateTime{d.midnight}.In(zone)
	if t.Day() != d.midnight.Day() { // the clocks jumped over midnight
		_, t = t.ZoneBounds()
	}
	return t
}

// String gives the form 2026-03-01.
func (d Date) String() string { return d.midnight.Format(time.DateOnly) }

// DateTime is a wall-clock reading that belongs to no zone.
type DateTime struct{ wall time.Time }

// DateTimeOf returns the reading that t shows in its own location.
func DateTimeOf(t time.Time) DateTime { return DateTime{rezone(t, time.UTC)} }

// In returns the instant at which the clocks of a zone show this reading.
func (d DateTime) In(zone *time.Location) time.Time { return rezone(d.wall, zone) }

// String gives the form 2026-03-01 08:15:42.5, with every digit kept.
func (d DateTime) String() string { return d.wall.Format(wallLayout) }

func rezone(t time.Time, zone *time.Location) time.Time {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	return time.Date(year, month, day, hour, minute, second, t.Nanosecond(), zone)
}

var isoTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$`)

// ParseTime reads an ISO 8601 date or timestamp. It returns a Date, a DateTime
// or, where the text has an offset, a time.Time.
func ParseTime(text string) (any, error) {
	invalid := fmt.Errorf("%q is not a date or timestamp such as 2026-03-01 or 2026-03-01 08:15:42", text)
	parts := isoTime.FindStringSubmatch(text)
	if parts == nil {
		return nil, invalid
	}
	day, clock, seconds, offset := parts[1], parts[2], parts[3], strings.ReplaceAll(parts[4], ":", "")
	layout := time.DateOnly
	if clock != "" {
		layout += "15:04"
	}
	if seconds != "" {
		layout += ":05"
	}
	if len(offset) == len("-03") {
		offset += "00"
	}
	if offset != "" {
		layout += "Z0700"
	}
	t, err := time.ParseInLocation(layout, day+clock+seconds+offset, time.UTC)
	switch {
	case err != nil:
		return nil, invalid
	case clock == "":
		return DateOf(t), nil
	case offset == "":
		return DateTimeOf(t), nil
	}
	return t, nil
}
