package pytime

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func isoClock(wall time.Time, timespec string) string {
	const full = "15:04:05.000000"
	switch {
	case timespec == "hours":
		return wall.Format("15")
	case timespec == "minutes":
		return wall.Format("15:04")
	case timespec == "seconds", timespec == "auto" && wall.Nanosecond() == 0:
		return wall.Format(time.TimeOnly)
	case timespec == "milliseconds":
		return wall.Format(full[:len(full)-3])
	case timespec == "microseconds", timespec == "auto":
		return wall.Format(full)
	}
	panic(py.ValueError.Errorf("Unknown timespec value"))
}

// Pattern compiles a regular expression at its first use.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const isoClockPattern = `(\d\d(?::\d\d(?::\d\d)?|\d\d(?:\d\d)?)?)(?:[.,](\d+))?`

var (
	isoDate = Pattern(`^(\d{4})(?:-(\d\d)-(\d\d)|(\d\d)(\d\d)|-W(\d\d)(?:-(\d))?|W(\d\d)(\d)?)`)
	// CPython lets one character, in practice a space, come before the offset.
	isoTime = Pattern(`^` + isoClockPattern + `(?:( ?)(?:(Z)|([+-])` + isoClockPattern + `))?$`)
	// isoOddity matches what is not ISO 8601, yet may be read by CPython.
	isoOddity = Pattern(`^(?:\d\d:\d\d:\d\d:\d|\d{7}|\d\d(?::?\d\d){0,2}(?:[.,]\d{6}\d*[^\dZ+-][^Z+-]*|[^\d ]|\d)[Z+-])|[Z+-]\d\d(?::\d\d:\d\d:\d|\d{5})|\x00`)
)

func isoText(v py.Value) string {
	text, ok := py.As[py.Str](v)
	if !ok {
		panic(py.TypeError.Errorf("fromisoformat: argument must be str"))
	}
	return string(text)
}

func invalidISO(t *py.Thread, text string) *py.Exception {
	return py.ValueError.Errorf("Invalid isoformat string: %s", t.Repr(py.Str(text)))
}

// Number reads a few digits. With none it gives 0.
func Number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Micros reads the digits of a fraction of a second, dropping those past the sixth.
func Micros(digits string) int { return Number((digits + "000000")[:6]) }

func isoDay(t *py.Thread, text string, m []string) (day *Date) {
	week, weekday := m[6]+m[8], m[7]+m[9]
	if week == "" {
		return NewDate(Number(m[1]), Number(m[2]+m[4]), Number(m[3]+m[5]))
	}
	if t.Try(func() { day = FromISOCalendar(Number(m[1]), Number(week), Number((weekday + "1")[:1])) }) != nil {
		panic(invalidISO(t, text))
	}
	return day
}

func parseISODate(t *py.Thread, text string) *Date {
	m := isoDate().FindStringSubmatch(text)
	// CPython checks only the length, so it reads 2024031510 as a date.
	if m == nil || len(m[0]) != len(text) && (len(text) != len(time.DateOnly) || len(m[0]) != len("20060102")) {
		panic(invalidISO(t, text))
	}
	return isoDay(t, text, m)
}

// ParseISO is datetime.fromisoformat.
func ParseISO(t *py.Thread, text string) *DateTime {
	m := isoDate().FindStringSubmatch(text)
	if m == nil {
		panic(invalidISO(t, text))
	}
	rest := text[len(m[0]):]
	if rest == "" {
		return Combine(isoDay(t, text, m), &Time{})
	}
	separator, size := utf8.DecodeRuneInString(rest)
	if m[6]+m[8] != "" && strings.ContainsRune("-0123456789", separator) {
		panic(py.Unsupported("an ISO week date followed by %q", separator))
	}
	clock := matchISOTime(t, text, rest[size:])
	return Combine(isoDay(t, text, m), isoTimeOf(clock))
}

func parseISOTime(t *py.Thread, text string) *Time {
	return isoTimeOf(matchISOTime(t, text, strings.TrimPrefix(text, "T")))
}

func matchISOTime(t *py.Thread, text, clock string) []string {
	m := isoTime().FindStringSubmatch(clock)
	if m == nil && isoOddity().MatchString(clock) {
		panic(py.Unsupported("fromisoformat() of the malformed time %q", clock))
	}
	if m == nil || m[3] != "" && m[2] != "" && len(m[2]) < 6 {
		panic(invalidISO(t, text))
	}
	return m
}

func isoTimeOf(m []string) *Time {
	split := func(clock string) (hour, minute, second int) {
		digits := strings.ReplaceAll(clock, ":", "") + "0000"
		return Number(digits[:2]), Number(digits[2:4]), Number(digits[4:6])
	}
	var zone Zone
	if m[4]+m[5] != "" {
		hour, minute, second := split(m[6] + "00")
		offset := time.Duration((hour*60+minute)*60+second) * time.Second
		if offset != 0 {
			offset += time.Duration(Micros(m[7])) * time.Microsecond
		}
		if m[5] == "-" {
			offset = -offset
		}
		zone = FixedZone(offset)
	}
	hour, minute, second := split(m[1])
	clock := NewTime(hour, minute, second, Micros(m[2]))
	clock.zone = zone
	return clock
}
