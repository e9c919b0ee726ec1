package xlsx

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"
	"time"
)

// style is what a number format says about the meaning of a number.
type style struct {
	day, clock, fraction, elapsed bool
	// code is a format such as 00000-000, which shows leading zeros.
	code string
}

func (w *Workbook) loadStyles(part string) error {
	if part == "" {
		return nil
	}
	var sheet struct {
		Formats []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Cells []struct {
			Format int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	err := w.decode(part, &sheet)
	own := map[int]style{}
	for _, format := range sheet.Formats {
		own[format.ID] = styleOf(format.Code)
	}
	for _, cell := range sheet.Cells {
		look, ok := own[cell.Format]
		if !ok {
			look = builtInStyle(cell.Format)
		}
		w.styles = append(w.styles, look)
	}
	return err
}

// builtInStyle knows the formats of ECMA-376 part 1, 18.8.30, with the East Asian and Thai ones.
func builtInStyle(id int) style {
	within := func(low, high int) bool { return id >= low && id <= high }
	return style{
		day:     within(14, 17) || id == 22 || within(27, 31) || within(34, 36) || within(50, 58) || within(71, 74) || id == 77 || id == 81,
		clock:   within(18, 22) || within(32, 33) || within(45, 47) || within(75, 80),
		elapsed: id == 46 || id == 79,
	}
}

var formatPatterns = sync.OnceValue(func() (patterns struct{ literal, elapsed, code *regexp.Regexp }) {
	patterns.literal = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]`)
	patterns.elapsed = regexp.MustCompile(`\[(h+|m+|s+)\]`)
	patterns.code = regexp.MustCompile(`^00+(?:(?:[- ]|\\[-./ ]|"[-./ ]")0+)*$`)
	return patterns
})

func styleOf(format string) style {
	patterns := formatPatterns()
	format = strings.ToLower(format)
	if patterns.code.MatchString(format) {
		return style{code: strings.NewReplacer(`\`, "", `"`, "").Replace(format)}
	}
	letters, _, _ := strings.Cut(patterns.literal.ReplaceAllString(format, ""), ";")
	s := style{elapsed: patterns.elapsed.MatchString(format), fraction: strings.Contains(letters, "s.0")}
	s.clock = s.elapsed || strings.ContainsAny(letters, "hs")
	s.day = strings.ContainsAny(letters, "yd") || !s.clock && strings.Contains(letters, "m")
	return s
}

const microsPerDay = 24 * 60 * 60 * 1e6

// epoch is day 0 for the days from March 1900 on. Excel counts a 29 February
// 1900 that never was, so earlier days are one off.
func epoch() time.Time { return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC) }

// The first day after that one, the day after 9999, and day 0 of old Macs.
const firstSoundDay, endOfDays, day1904 = 61, 2958466, 1462

// micros converts a count of days, to the nearest step.
func micros(days float64, step int64) int64 {
	whole, part := math.Modf(days)
	return int64(whole)*microsPerDay + int64(math.Round(part*microsPerDay/float64(step)))*step
}

// show appends a number as what its style means, or gives Empty if it is a plain number.
func (s style) show(dst []byte, number float64, digits int, from1904 bool) ([]byte, Kind) {
	if s.code != "" && number >= 0 && number < 1e15 && number == math.Trunc(number) {
		return appendCode(dst, s.code, int64(number)), Text
	} else if !s.day && !s.clock || !(number >= 0 && number < endOfDays) {
		return dst, Empty
	}
	// Excel keeps milliseconds, and what is finer is noise unless it is shown and stored in full.
	step := int64(1000)
	if s.fraction && digits > len("46000.0123456789") {
		step = 1
	}
	since := micros(number, step)
	switch {
	case s.elapsed || !s.day && since < microsPerDay:
		dst = fmt.Appendf(dst, "%02d", since/3600e6)
		if dst = time.UnixMicro(since).UTC().AppendFormat(dst, ":04:05.999999"); since >= microsPerDay {
			return dst, Other
		}
		return dst, Time
	case from1904:
		since += day1904 * microsPerDay
	case number < 1 || number >= firstSoundDay-1 && number < firstSoundDay: // which are no days
		return dst, Empty
	case number < firstSoundDay:
		since += microsPerDay
	}
	moment := time.UnixMicro(epoch().UnixMicro() + since).UTC()
	if !s.clock && since%microsPerDay == 0 {
		return moment.AppendFormat(dst, time.DateOnly), Other
	}
	return moment.AppendFormat(dst, "2006-01-02 15:04:05.999999"), Other
}

// appendCode puts a number's digits in the place of a pattern's zeros.
func appendCode(dst []byte, pattern string, number int64) []byte {
	places := strings.Count(pattern, "0")
	digits := fmt.Sprintf("%0*d", places, number)
	dst, digits = append(dst, digits[:len(digits)-places]...), digits[len(digits)-places:]
	for _, c := range []byte(pattern) {
		if c == '0' {
			c, digits = digits[0], digits[1:]
		}
		dst = append(dst, c)
	}
	return dst
}
