// Package dateparse reads a date in any of the usual spellings, as dateutil.parser.parse does.
//
// It knows whole spellings, where dateutil gathers whatever fields it meets. A text that has none
// of those spellings is an error if dateutil is sure to reject it too, and else is unsupported.
package dateparse

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// ParserError is dateutil.parser.ParserError, a ValueError.
var ParserError = py.NewException("dateutil.parser._parser.ParserError", py.ValueError)

// Options are the arguments of dateutil's parse.
type Options struct {
	DayFirst, YearFirst bool
	// Fuzzy skips the words before and after the date.
	Fuzzy bool
	// Default has the fields that the text leaves out. If it is nil, today's midnight does.
	Default *pytime.DateTime
}

// Result is a date that has been read.
type Result struct {
	// Reading has the zone of the default, if any, and not that of the text.
	Reading *pytime.DateTime
	// Fraction holds all the digits after the seconds.
	Fraction string
	// Offset counts only if HasOffset. Z, UTC and GMT give one.
	Offset    time.Duration
	HasOffset bool
	// ZoneName is such as "BRT". An offset of zero with no name is called "UTC".
	ZoneName string
	// Which fields the text has.
	HasYear, HasMonth, HasDay, HasClock bool
}

// absent marks a field that the text leaves out.
const absent = -1

type fields struct {
	year, month, day, weekday int
	hour, minute, second      int
	Result
}

// maxLength is far beyond any date, even within a sentence.
const maxLength = 10_000

// Parse reads a text, or raises [ParserError].
func Parse(t *py.Thread, text string, options Options) Result {
	pytime.RefuseForeignDigits(text)
	if len(text) > maxLength || strings.Contains(text, "\x00") {
		panic(py.Unsupported("reading a date from a text with NUL or over %d bytes", maxLength))
	}
	core := strings.Fields(text)
	if options.Fuzzy {
		core = trimProse(core)
	}
	if len(core) == 0 || strings.Trim(text, " -/.,;") == "" {
		panic(ParserError.Errorf("String does not contain a date: %s", text))
	}
	f := &fields{year: absent, month: absent, day: absent, weekday: absent, hour: absent, minute: absent, second: absent}
	switch spelling := strings.Join(core, " "); {
	case !options.Fuzzy && hasForeignWord(spelling):
		panic(ParserError.Errorf("Unknown string format: %s", text))
	case strings.Contains(strings.TrimSpace(text), "  ") && hasSpacedMarker().MatchString(text),
		!f.read(spelling, t.Now.Year(), options):
		panic(py.Unsupported("reading a date spelled as %q", text))
	}
	if options.Default == nil {
		options.Default = pytime.Combine(pytime.DateOf(t.Now), pytime.NewTime(0, 0, 0, 0))
	}
	if e := t.Catch(py.ValueError, func() { f.complete(options.Default) }); e != nil {
		panic(ParserError.Errorf("%s: %s", t.Str(e), text))
	}
	return f.Result
}

var (
	// hasSpacedMarker finds the words whose meaning depends on how many spaces are beside them.
	hasSpacedMarker = pytime.Pattern(`(?i)\b(of|[ap]\.?m?)\b|\(`)
	// word finds runs of letters, and the signs that no date has.
	word       = pytime.Pattern(`\pL+|[^\pL\d .,;/':+()-]`)
	vocabulary = pytime.Pattern(`(?i)^(` + monthName + `|` + weekdayName +
		`|at|on|and|ad|t|of|st|nd|rd|th|[hms]|(hour|minute|second)s?|[ap]m?|z|nan|inf|infinity)$`)
	zoneName = pytime.Pattern(`^[A-Z]{1,5}$`)
)

// hasForeignWord reports whether the text has a word that can be no part of a date.
func hasForeignWord(text string) bool {
	for _, place := range word().FindAllStringIndex(text, -1) {
		before, found := text[:place[0]], text[place[0]:place[1]]
		switch {
		case vocabulary().MatchString(found), strings.HasSuffix(strings.ToLower(before), "of "):
		case zoneName().MatchString(found) && strings.ContainsAny(before, "0123456789"):
		default:
			return true
		}
	}
	return false
}

// trimProse drops the words at both ends that can be no part of a date.
func trimProse(words []string) []string {
	matters := func(text string) bool {
		return strings.ContainsFunc(text, func(c rune) bool { return unicode.IsDigit(c) || c == '+' || c == '-' || c == '(' }) ||
			slices.ContainsFunc(word().FindAllString(text, -1), func(w string) bool {
				return vocabulary().MatchString(w) && !slices.Contains([]string{"at", "on", "and", "of"}, w)
			})
	}
	for len(words) > 0 && !matters(words[0]) {
		words = words[1:]
	}
	for last := len(words) - 1; last >= 0 && !matters(words[last]); last-- {
		if slices.ContainsFunc(word().FindAllString(words[last], -1), zoneName().MatchString) || words[last] == "of" {
			break
		}
		words = words[:last]
	}
	return words
}

// complete takes the missing fields from a default.
func (f *fields) complete(fallback *pytime.DateTime) {
	wall := fallback.Wall()
	or := func(field, fallback int) int {
		if field == absent {
			return fallback
		}
		return field
	}
	f.HasYear, f.HasMonth, f.HasDay, f.HasClock = f.year != absent, f.month != absent, f.day != absent, f.hour != absent
	year, month, micro := or(f.year, wall.Year()), or(f.month, int(wall.Month())), wall.Nanosecond()/1000
	if !f.HasDay && (month < 1 || month > 12) {
		panic(py.ValueError.Errorf("bad month number %d; must be 1-12", month))
	}
	if f.second != absent {
		micro = pytime.Micros(f.Fraction)
	}
	day := pytime.NewDate(year, month, or(f.day, min(wall.Day(), pytime.DaysIn(year, month))))
	clock := pytime.NewTime(or(f.hour, wall.Hour()), or(f.minute, wall.Minute()), or(f.second, wall.Second()), micro)
	if f.weekday != absent && !f.HasDay {
		day = day.AddDays((f.weekday + 7 - pytime.Weekday(day.Wall())) % 7)
	}
	f.Reading = pytime.Combine(day, clock).With(fallback.Zone(), fallback.Fold())
}
