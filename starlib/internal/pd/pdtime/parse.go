package pdtime

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Parser holds the options of to_datetime.
type Parser struct {
	// Format is a strptime layout, "ISO8601", "mixed" or empty.
	Format                           string
	DayFirst, YearFirst, Coerce, UTC bool
	// Unit is what a number counts, and Origin where it counts from. Either may be nil.
	Unit   py.Value
	Origin *Timestamp
}

// ToTimestamp is Timestamp(v). It may return NaT.
func ToTimestamp(t *py.Thread, v py.Value) py.Value { return Parser{}.One(t, v) }

func isNumber(v py.Value) bool {
	switch scalar.Native(v).(type) {
	case py.Int, py.Float, *py.BigInt:
		return true
	}
	return false
}

func isMissing(v py.Value) bool {
	switch v := scalar.Native(v).(type) {
	case py.Float:
		return math.IsNaN(float64(v))
	case Time64:
		return v.NaT
	case py.Str:
		return slices.Contains([]py.Str{"", "NaT", "nat", "NAT", "nan", "NaN", "NAN"}, v)
	}
	return py.IsNone(v) || v == NaT || v == scalar.NA
}

// All converts values as to_datetime does: with no format, the first text sets one for the rest.
func (p Parser) All(t *py.Thread, cells []py.Value) []py.Value {
	given := p
	if first := slices.IndexFunc(cells, func(v py.Value) bool { return !isMissing(v) }); first >= 0 && p.Format == "" && py.IsNone(p.Unit) {
		if text, ok := cells[first].(py.Str); ok {
			p.Format = p.guess(t, string(text), cells)
		}
	}
	parsed := make([]py.Value, len(cells))
	var model *Timestamp
	for i, v := range cells {
		parsed[i] = NaT
		e := t.Try(func() { parsed[i] = p.One(t, v) })
		at, ok := parsed[i].(*Timestamp)
		if version.Unstated(t) {
			p.requireOneReading(t, v, at, p.Format != given.Format)
		}
		if e != nil && !p.Coerce {
			panic(e)
		}
		switch {
		case !ok:
		case p.UTC:
			parsed[i] = at.In(t, pytime.UTC)
		case model == nil:
			model = at
		case SameZone(t, model.Zone, at.Zone):
		case py.IsInstance(v, py.StrType):
			panic(py.ValueError.Errorf("Mixed timezones detected. Pass utc=True in to_datetime or tz='UTC' in DatetimeIndex to convert to a common timezone."))
		default:
			panic(py.Unsupported("to_datetime of times in different zones, without utc=True,"))
		}
	}
	return parsed
}

// requireOneReading stops at a value that was read as at, or nil, and that an older pandas reads otherwise.
// pandas 1 read each text by itself, and until pandas 3 a Timestamp held only the years 1677 to 2262.
func (p Parser) requireOneReading(t *py.Thread, v py.Value, at *Timestamp, guessed bool) {
	if at != nil && p.Coerce && (at.Micros > math.MaxInt64/1000 || at.Micros < math.MinInt64/1000) {
		version.Stop(t, `whether errors="coerce" makes NaT of `+t.Repr(v), "replace such dates first, with None or with a date between 1678 and 2261")
	}
	if text, ok := v.(py.Str); ok && at == nil && p.Coerce && !guessed && isoLayout().MatchString(p.Format) && isoText().MatchString(string(text)) &&
		t.Recover(func() { Parser{Format: "ISO8601"}.One(t, v) }) == nil && len(text) >= len(time.DateOnly) {
		version.Stop(t, "whether "+t.Repr(v)+" fits the format "+p.Format, `write format="ISO8601" to take it, or set such texts to None first`)
	}
	if !guessed || isMissing(v) || at != nil && !strings.HasPrefix(strings.ReplaceAll(p.Format, "-", ""), "%Y%d") {
		return
	}
	p.Format = ""
	if at != nil {
		p.DayFirst = false
	}
	var alone py.Value
	if t.Recover(func() { alone = p.One(t, v) }) == nil && (at == nil || MicrosOf(alone) != at.Micros) {
		version.Stop(t, "reading "+t.Repr(v)+" in the format that is guessed from the first date", `give to_datetime a format, or format="mixed" to read each text by itself`)
	}
}

// One converts a value to a Timestamp or NaT.
func (p Parser) One(t *py.Thread, v py.Value) py.Value {
	if at, ok := AsTimestamp(t, v); ok {
		return at
	}
	if day, ok := py.As[*pytime.Date](v); ok {
		return NewTimestamp(t, day.Wall().UnixMicro(), nil, Second)
	}
	text, isText := py.As[py.Str](v)
	switch layout := strings.Contains(p.Format, "%"); {
	case isMissing(v):
		return NaT
	case isText && !py.IsNone(p.Unit) && digitRuns().FindString(string(text)) == string(text) && version.Unstated(t):
		v = t.Call(py.IntType, text) // as before pandas 3
	case isText && !py.IsNone(p.Unit):
		panic(py.Unsupported("a text with the argument unit"))
	case text == "now" || text == "today":
		return now(t, nil)
	case isText && layout:
		return withUnitOf(string(text), p.byLayout(t, string(text)))
	case isText:
		return withUnitOf(string(text), p.freeText(t, string(text)))
	case !isNumber(v):
		panic(py.TypeError.Errorf("%s is not convertible to datetime", t.Repr(py.TypeOf(v))))
	case layout:
		return p.byLayout(t, strings.TrimSuffix(t.Str(v), ".0"))
	}
	micros, unit := count(t, v, p.Unit)
	if p.Origin != nil {
		micros += p.Origin.Micros
	}
	return NewTimestamp(t, micros, nil, unit)
}

var longFraction = pytime.Pattern(`([.,]\d{6})(\d+)`)

// withoutNanos drops the digits of a fraction after the sixth, such as SQL Server writes, if they are zero.
func withoutNanos(text string) string {
	if parts := longFraction().FindStringSubmatch(text); parts != nil {
		if strings.Trim(parts[2], "0") != "" {
			e := py.Unsupported("the time %s, which is finer than a microsecond,", text)
			e.Hint = `cut the fraction to six digits first, with .str.replace(r"(\.\d{6})\d+", r"\1", regex=True)`
			panic(e)
		}
		return strings.Replace(text, parts[0], parts[1], 1)
	}
	return text
}

// withUnitOf makes a Timestamp count nanoseconds if its text has more than six digits of a second.
func withUnitOf(text string, v py.Value) py.Value {
	if at, ok := v.(*Timestamp); ok && strings.ContainsAny(text, ".,") && longFraction().MatchString(text) {
		return at.As(Nano)
	}
	return v
}

const formatAdvice = ". You might want to try:\n    - passing `format` if your strings have a consistent format;\n" +
	"    - passing `format='ISO8601'` if your strings are all ISO8601 but not necessarily in exactly the same format;\n" +
	"    - passing `format='mixed'`, and the format will be inferred for each element individually. " +
	"You might want to use `dayfirst` alongside this."

func (p Parser) byLayout(t *py.Thread, text string) (v py.Value) {
	if strings.Contains(p.Format, "%f") {
		text = withoutNanos(text)
	}
	if strings.Contains(p.Format, "%z") && shortOffset().MatchString(text) {
		text += "00"
	}
	e := t.Catch(py.ValueError, func() { v = ToTimestamp(t, pytime.Strptime(t, text, p.Format)) })
	if e == nil {
		return v
	}
	message := t.Str(e)
	if rest, ok := strings.CutPrefix(message, "unconverted data remains: "); ok {
		message = `unconverted data remains when parsing with format "` + p.Format + `": "` + rest + `"`
	} else if strings.HasPrefix(message, "time data") {
		message = `time data "` + text + `" doesn't match format "` + p.Format + `"`
	} else if !strings.Contains(message, "out of range") {
		panic(py.Unsupported("reading %q with the format %q", text, p.Format))
	}
	panic(py.ValueError.Errorf("%s%s", message, formatAdvice))
}

var (
	shortOffset = pytime.Pattern(`:\d\d(\.\d+)? ?[+-]\d\d$`)
	isoText     = pytime.Pattern(`^\s*(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))?` +
		`(?:[T ](\d\d?)(?::?(\d\d?)(?::?(\d\d?)(?:\.(\d+))?)?)?\s*(?:(Z)|([+-])(\d\d):?(\d\d)?)?)?\s*$`)
	isoLayout   = pytime.Pattern(`^%Y[-/.]%m[-/.]%d([T ]%H(:%M(:%S(\.%f)?)?)?)?$`)
	quarterText = pytime.Pattern(`^(\d{4})-?[Qq]([1-4])$`)
	usualText   = pytime.Pattern(`^(?:\d{4}([-/.])\d\d?(?:([-/.])\d\d?)?|\d\d?([-/.])\d\d?([-/.])\d{4}|(\d{8}(?:\d{4}|\d{6})?))` +
		`(?:([T ])\d\d?:\d\d(:\d\d(\.\d+)?)?(?:( ?)(Z|[+-]\d\d(?::?\d\d)?))?)?$`)
	shortYear = pytime.Pattern(`^\d\d?[-/.]\d\d?[-/.]\d\d\b`)
	digitRuns = pytime.Pattern(`\d+`)
	wordRuns  = pytime.Pattern(`\pL{2,}`)
)

// guess returns the layout that pandas takes from a text, or "" where it reads each text by itself.
func (p Parser) guess(t *py.Thread, text string, cells []py.Value) string {
	parts := usualText().FindStringSubmatch(text)
	if parts == nil {
		if strings.HasSuffix(text, "GMT") { // pandas then drops the zone from some spellings, and not from others
			panic(py.Unsupported("to_datetime of %q without a format", text))
		}
		if !shortYear().MatchString(text) && t.Try(func() { p.freeText(t, text) }) == nil {
			requireOneShape(text, cells)
		}
		return ""
	}
	var days []string
	switch {
	case parts[5] != "":
		clock := "%H%M%S"[:len(parts[5])-8]
		days = []string{"%Y%m%d" + clock, "%Y%d%m" + clock}
	case parts[3] != "":
		days = []string{"%m" + parts[3] + "%d" + parts[4] + "%Y", "%d" + parts[3] + "%m" + parts[4] + "%Y"}
	case parts[2] != "":
		days = []string{"%Y" + parts[1] + "%m" + parts[2] + "%d", "%Y" + parts[1] + "%d" + parts[2] + "%m"}
	default:
		days = []string{"%Y" + parts[1] + "%m"}
	}
	if p.DayFirst {
		slices.Reverse(days)
	} else if parts[3] == "" {
		days = days[:1]
	}
	var clock string
	for i, piece := range []string{parts[6] + "%H:%M", ":%S", ".%f", "", parts[9] + "%z"} {
		if parts[6+i] != "" {
			clock += piece
		}
	}
	for _, day := range days {
		if t.Try(func() { Parser{Format: day + clock}.byLayout(t, text) }) == nil {
			return day + clock
		}
	}
	return ""
}

// requireOneShape refuses texts that pandas may or may not hold to the layout of the first.
func requireOneShape(first string, cells []py.Value) {
	shape := func(text string) string {
		return wordRuns().ReplaceAllString(digitRuns().ReplaceAllString(text, "0"), "a")
	}
	for _, v := range cells {
		if text, ok := v.(py.Str); ok && !isMissing(v) && shape(string(text)) != shape(first) {
			panic(py.Unsupported("to_datetime of texts as unlike as %q and %q, without a format,", first, string(text)))
		}
	}
}

func (p Parser) freeText(t *py.Thread, text string) py.Value {
	text = withoutNanos(text)
	if parts := isoText().FindStringSubmatch(text); parts != nil && (!p.DayFirst || p.Format == "ISO8601") {
		n := func(i int) int { return pytime.Number(parts[i]) }
		month, day := pytime.Number(orOne(parts[2]+parts[4])), pytime.Number(orOne(parts[3]+parts[5]))
		wall := time.Date(n(1), time.Month(month), day, n(6), n(7), n(8), pytime.Micros(parts[9])*1000, time.UTC)
		var zone py.Value
		if parts[10]+parts[11] != "" {
			zone = fixedZone(parts[11], parts[12], parts[13])
		}
		if int(wall.Month()) == month && wall.Day() == day && wall.Hour() == n(6) && wall.Minute() == n(7) {
			return localize(t, wall, zone, Micro, raise, raise)
		}
	}
	if p.Format == "ISO8601" {
		panic(py.ValueError.Errorf("Time data %s is not ISO8601 format%s", text, formatAdvice))
	}
	if parts := quarterText().FindStringSubmatch(text); parts != nil {
		return ToTimestamp(t, pytime.Combine(pytime.NewDate(pytime.Number(parts[1]), pytime.Number(parts[2])*3-2, 1), &pytime.Time{}))
	}
	if len(text) < 4 && digitRuns().FindString(text) == text && text[0] != '0' {
		panic(py.ValueError.Errorf("Given date string \"%s\" not likely a datetime", text))
	}
	return p.byDateutil(t, text)
}

func orOne(digits string) string {
	if digits == "" {
		return "1"
	}
	return digits
}

func (p Parser) byDateutil(t *py.Thread, text string) py.Value {
	var parsed *pytime.DateTime
	e := t.Try(func() {
		parsed, _ = py.As[*pytime.DateTime](t.CallKw(t.GetAttr(t.Import("dateutil.parser"), "parse"), []py.Value{py.Str(text)}, []py.Keyword{
			{Name: "default", Value: pytime.NewDateTime(time.Time{}, nil, 0)},
			{Name: "dayfirst", Value: py.Bool(p.DayFirst)},
			{Name: "yearfirst", Value: py.Bool(p.YearFirst)},
		}))
	})
	if e != nil {
		panic(dateParseError.Errorf("%s", strings.Replace(t.Str(e), "Unknown string format", "Unknown datetime string format, unable to parse", 1)))
	}
	wall := parsed.Wall()
	if wall.Year() == 1 {
		if !clockText().MatchString(text) {
			panic(py.Unsupported("reading %q, which has no year, as a Timestamp", text))
		}
		wall = midnight(now(t, nil).(*Timestamp).Wall()).Add(wall.Sub(midnight(wall)))
	}
	var zone py.Value
	if offset, aware := parsed.Offset(t); aware {
		zone = pytime.FixedZone(offset)
	} else if zoneName().MatchString(text) {
		panic(py.Unsupported("the name of a zone in %q", text))
	}
	return localize(t, wall, zone, Micro, raise, raise)
}

var (
	clockText = pytime.Pattern(`^\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AaPp][Mm])?$`)
	zoneName  = pytime.Pattern(`:\d\d.* [A-Z]{3,5}\b`)
)
