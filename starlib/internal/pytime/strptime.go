package pytime

import (
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Parsed is what strptime reads from a text.
type Parsed struct {
	Day                         *Date
	Hour, Minute, Second, Micro int // Second may be 60 or 61
	Weekday, YearDay            int // as the text gave them, or as the day has them
	Offset                      *Delta
	ZoneName                    string
	leapDay                     bool // 29 February was given with no year
}

// Strptime is datetime.strptime, in the C locale.
func Strptime(t *py.Thread, text, layout string) *DateTime {
	p := ParseFields(t, text, layout)
	var zone Zone
	if p.Offset != nil {
		offset := checkOffset(p.Offset, ", not "+p.Offset.Repr(t)+".")
		if zone = FixedZone(offset); p.ZoneName != "" {
			zone = &timezone{offset: offset, name: p.ZoneName, named: true}
		}
	}
	if p.leapDay {
		NewDate(1900, 2, 29)
	}
	return Combine(p.Day, NewTime(p.Hour, p.Minute, p.Second, p.Micro)).With(zone, 0)
}

// Year is the year that struct_time shows.
func (p *Parsed) Year() int {
	if p.leapDay {
		return 1900
	}
	return p.Day.midnight.Year()
}

const (
	monthNames   = "january|february|march|april|may|june|july|august|september|october|november|december"
	weekdayNames = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
	upTo12       = `1[0-2]|0?[1-9]`
	weekNumber   = `5[0-3]|[0-4]?\d`
)

// fieldPatterns has what each directive accepts, longer readings first.
var fieldPatterns = map[rune]string{
	'Y': `\d{4}`, 'G': `\d{4}`, 'y': `\d\d`, 'm': upTo12, 'I': upTo12, 'd': `3[01]|[12]\d|[0 ]?[1-9]`,
	'H': `2[0-3]|[01]?\d`, 'M': `[0-5]?\d`, 'S': `6[01]|[0-5]?\d`, 'f': `\d{1,6}`, 'p': `am|pm`,
	'j': `36[0-6]|3[0-5]\d|[12]\d\d|0?[1-9]\d|0{0,2}[1-9]`, 'w': `[0-6]`, 'u': `[1-7]`,
	'U': weekNumber, 'W': weekNumber, 'V': `5[0-3]|0[1-9]|[1-4]?\d`,
	'B': monthNames, 'b': `jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec`, 'A': weekdayNames, 'a': `mon|tue|wed|thu|fri|sat|sun`,
	'z': `[+-]\d\d:?[0-5]\d(?::?[0-5]\d(?:\.\d{1,6})?)?|(?-i:Z)`, 'Z': `utc|gmt`,
}

var compositeFields = strings.NewReplacer("%%", "%%", "%c", "%a %b %d %H:%M:%S %Y", "%x", "%m/%d/%y", "%X", "%H:%M:%S")

// compiledLayouts spares a loop over many texts from compiling its layout each time.
type compiledLayouts map[string]*regexp.Regexp

func compileLayout(t *py.Thread, layout string) *regexp.Regexp {
	cache := py.State[compiledLayouts](t)
	if compiled := (*cache)[layout]; compiled != nil {
		return compiled
	}
	if *cache == nil || len(*cache) > 100 {
		*cache = compiledLayouts{}
	}
	var pattern strings.Builder
	runes, seen := []rune(compositeFields.Replace(layout)), map[rune]bool{}
	for i := 0; i < len(runes); i++ {
		switch c := runes[i]; {
		case unicode.IsSpace(c):
			if i == 0 || !unicode.IsSpace(runes[i-1]) {
				pattern.WriteString(`[\s\v\x1c-\x1f\x85\pZ]+`)
			}
			continue
		case c != '%':
			pattern.WriteString(regexp.QuoteMeta(string(c)))
			continue
		case i+1 == len(runes):
			panic(py.ValueError.Errorf("stray %% in format '%s'", layout))
		}
		i++
		switch verb := runes[i]; {
		case verb == '%':
			pattern.WriteByte('%')
		case fieldPatterns[verb] == "" && (unicode.IsLetter(verb) || strings.ContainsRune("-:#_", verb)):
			panic(py.ValueError.Errorf("'%c' is a bad directive in format '%s'", verb, layout))
		case fieldPatterns[verb] == "", seen[verb], verb == 'Z' && t.Zone().String() != "UTC":
			panic(py.Unsupported("the directive %%%c in the strptime format %q", verb, layout))
		default:
			seen[verb] = true
			pattern.WriteString("(?P<" + string(verb) + ">" + fieldPatterns[verb] + ")")
		}
	}
	compiled, err := regexp.Compile("(?i)^" + pattern.String())
	if err != nil {
		panic(py.Unsupported("a strptime format of %d characters", len(runes)))
	}
	(*cache)[layout] = compiled
	return compiled
}

// RefuseForeignDigits refuses the digits of other scripts, which Python reads as numbers.
func RefuseForeignDigits(text string) {
	if strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII && unicode.Is(unicode.N, c) }) {
		panic(py.Unsupported("a date with digits other than 0 to 9"))
	}
}

// nameIndex finds which of the names, separated by bars, starts as name does.
func nameIndex(names, name string) int {
	return strings.Count(names[:max(strings.Index("|"+names, "|"+strings.ToLower(name)), 0)], "|")
}

// ParseFields matches a text to a strptime layout, or raises ValueError.
func ParseFields(t *py.Thread, text, layout string) *Parsed {
	pattern := compileLayout(t, layout)
	RefuseForeignDigits(text)
	m := pattern.FindStringSubmatch(text)
	if m == nil {
		panic(py.ValueError.Errorf("time data %s does not match format %s", t.Repr(py.Str(text)), t.Repr(py.Str(layout))))
	}
	if rest := text[len(m[0]):]; rest != "" {
		panic(py.ValueError.Errorf("unconverted data remains: %s", rest))
	}
	p, day := &Parsed{}, dayFields{year: -1, month: 1, day: 1, weekday: -1, week: -1, isoYear: -1, isoWeek: -1}
	for i, name := range pattern.SubexpNames() {
		switch n := Number(strings.TrimSpace(m[i])); name {
		case "H":
			p.Hour = n
		case "I":
			p.Hour = n % 12
			if half := pattern.SubexpIndex("p"); half > 0 && strings.EqualFold(m[half], "pm") {
				p.Hour += 12
			}
		case "M":
			p.Minute = n
		case "S":
			p.Second = n
		case "f":
			p.Micro = Micros(m[i])
		case "z":
			p.Offset = parseOffset(m[i])
		case "Z":
			p.ZoneName = m[i]
		default:
			day.set(name, m[i], n)
		}
	}
	day.resolve(p)
	return p
}

func parseOffset(text string) *Delta {
	if text == "Z" {
		return &Delta{}
	}
	clock, fraction, _ := strings.Cut(text[1:], ".")
	digits := strings.ReplaceAll(clock, ":", "")
	if len(digits) == 6 && len(clock) == 7 {
		panic(py.ValueError.Errorf("Inconsistent use of : in %s", text))
	}
	offset := NewDelta(0, Number(digits[:2])*3600+Number(digits[2:4])*60+Number(digits[4:]), Micros(fraction))
	if text[0] == '-' {
		return offset.Negated()
	}
	return offset
}

// dayFields are the ways in which a text may name its day. One that is absent is -1, or 0 for yearDay.
type dayFields struct {
	year, month, day, yearDay int
	weekday, week, weekStart  int
	isoYear, isoWeek          int
}

func (f *dayFields) set(directive, text string, n int) {
	switch directive {
	case "Y":
		f.year = n
	case "y":
		f.year = 1969 + (n+31)%100
	case "m":
		f.month = n
	case "B", "b":
		f.month = nameIndex(monthNames, text) + 1
	case "d":
		f.day = n
	case "j":
		f.yearDay = n
	case "A", "a":
		f.weekday = nameIndex(weekdayNames, text)
	case "w", "u":
		f.weekday = (n + 6) % 7
	case "U":
		f.week, f.weekStart = n, 6
	case "W":
		f.week, f.weekStart = n, 0
	case "G":
		f.isoYear = n
	case "V":
		f.isoWeek = n
	}
}

func (f *dayFields) checkISO() {
	const weekday = "a weekday directive ('%A', '%a', '%w', or '%u')."
	var complaint string
	switch {
	case f.isoYear >= 0 && f.yearDay > 0:
		complaint = "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead."
	case f.isoYear >= 0 && (f.isoWeek < 0 || f.weekday < 0):
		complaint = "ISO year directive '%G' must be used with the ISO week directive '%V' and " + weekday
	case f.isoYear >= 0 || f.isoWeek < 0:
		return
	case f.year < 0 || f.weekday < 0:
		complaint = "ISO week directive '%V' must be used with the ISO year directive '%G' and " + weekday
	default:
		complaint = "ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead."
	}
	panic(py.ValueError.New(py.Str(complaint)))
}

func (f *dayFields) resolve(p *Parsed) {
	f.checkISO()
	if f.year < 0 {
		if f.year, p.leapDay = 1900, f.month == 2 && f.day == 29; p.leapDay {
			f.year = 1904
		}
	}
	nth := func(yearDay int) *Date { return FromOrdinal(Ordinal(NewDate(f.year, 1, 1).midnight) + yearDay - 1) }
	switch {
	case f.yearDay > 0:
		p.Day, p.YearDay = nth(f.yearDay), f.yearDay
	case f.weekday >= 0 && f.week >= 0:
		first := (Weekday(time.Date(f.year, 1, 1, 0, 0, 0, 0, time.UTC)) + 7 - f.weekStart) % 7
		start := 1 - first // of the week that holds 1 January
		if f.week > 0 {
			start = 1 + (7-first)%7 + 7*(f.week-1)
		}
		yearDay := start + (f.weekday+7-f.weekStart)%7
		p.Day, p.YearDay = nth(yearDay), max(yearDay, 0)
	case f.isoYear >= 0:
		p.Day = FromISOCalendar(f.isoYear, f.isoWeek, f.weekday+1)
	default:
		p.Day = NewDate(f.year, f.month, f.day)
	}
	if p.YearDay == 0 {
		p.YearDay = p.Day.midnight.YearDay()
	}
	if p.Weekday = f.weekday; f.weekday < 0 {
		p.Weekday = Weekday(p.Day.midnight)
	}
}
