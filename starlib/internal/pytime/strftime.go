package pytime

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func formatText(v py.Value) string { return string(argument[py.Str]("strftime", 1, "str", v)) }

func format(t *py.Thread, v py.Value, spec string) string {
	if spec == "" {
		return t.Str(v)
	}
	return Strftime(t, v, spec)
}

// Strftime is v.strftime(layout) for a date, a datetime or a time, as on Linux in the C locale.
func Strftime(t *py.Thread, v py.Value, layout string) string {
	var (
		wall time.Time
		zone Zone
	)
	moment, _ := py.As[*DateTime](v)
	if clock, ok := py.As[*Time](v); ok {
		wall, zone = clock.reading(), clock.zone
	} else if wall = py.Arg[Dated](v, "a date").Wall(); moment != nil {
		zone = moment.zone
	}
	return FormatTime(wall, layout, func(directive string) (string, bool) {
		switch directive {
		case "f":
			return fmt.Sprintf("%06d", wall.Nanosecond()/1000), true
		case "z":
			return offsetText(t, zone, moment, ""), true
		case ":z":
			return offsetText(t, zone, moment, ":"), true
		case "Z":
			if zone != nil {
				if name, known := zone.Name(t, moment); known {
					return name, true
				}
			}
			return "", true
		case "s": // the C library knows nothing of tzinfo
			isDST := -1
			if moment != nil {
				isDST = moment.isDST(t)
			}
			return strconv.FormatInt(MkTime(t, wall, isDST).Unix(), 10), true
		}
		return "", false
	})
}

// MkTime is C's mktime in the zone of the run. Readings on which C libraries disagree are unsupported.
func MkTime(t *py.Thread, wall time.Time, isDST int) time.Time {
	period := PeriodOf(t.Zone(), wall, 0)
	if offsetOf(period) != offsetOf(PeriodOf(t.Zone(), wall, 1)) || isDST >= 0 && period.IsDST() != (isDST > 0) {
		panic(py.Unsupported("the timestamp of %s, whose daylight saving in %s is in doubt,", wall.Format(time.DateTime), t.Zone()))
	}
	return wall.Add(-offsetOf(period))
}

// FormatTime is glibc's strftime. special is asked first about each directive that has no flags,
// and must know z, Z and s.
func FormatTime(wall time.Time, layout string, special func(directive string) (string, bool)) string {
	if strings.Contains(layout, "\x00") {
		panic(py.Unsupported("a NUL character in a strftime format"))
	}
	var out strings.Builder
	for {
		literal, rest, found := strings.Cut(layout, "%")
		out.WriteString(literal)
		if !found {
			return out.String()
		}
		m := strftimeDirective().FindStringSubmatch(rest)
		layout = rest[len(m[0]):]
		if text, ok := special(m[0]); ok {
			out.WriteString(text)
		} else {
			out.WriteString(directiveText(wall, m[0], m[1], m[2], m[3]))
		}
	}
}

var strftimeDirective = Pattern(`(?s)^([-_0^#]*)(\d*)(:z|.?)`)

func directiveText(wall time.Time, whole, flags, widthText, verb string) string {
	var padding byte
	if i := strings.LastIndexAny(flags, "-_0"); i >= 0 {
		padding = flags[i]
	}
	width := Number(widthText)
	number, digits, fill := numericField(wall, verb)
	text, known := textField(wall, verb)
	switch {
	case len(widthText) > 2, verb == "E", verb == "O", !known && digits == 0 && whole != verb, verb == "%" && whole != verb:
		panic(py.Unsupported("the strftime directive %%%s", whole))
	case digits > 0:
		if text = strconv.Itoa(number); padding != '-' {
			width = max(width, digits)
		}
		padding = cmp.Or(padding, fill)
	case !known:
		return "%" + whole
	case verb == "P":
	case strings.Contains(flags, "#") && verb == "p":
		text = strings.ToLower(text)
	case strings.Contains(flags, "^"), strings.Contains(flags, "#") && strings.ContainsAny(verb, "aAbBh"):
		text = strings.ToUpper(text)
	}
	if padding != '0' {
		padding = ' '
	}
	return strings.Repeat(string(padding), max(width-len(text), 0)) + text
}

// numericField returns a number with its usual width and padding, or a width of 0.
func numericField(wall time.Time, verb string) (number, width int, padding byte) {
	isoYear, isoWeek := wall.ISOWeek()
	switch verb {
	case "Y":
		return wall.Year(), 1, '0'
	case "G":
		return isoYear, 1, '0'
	case "C":
		return wall.Year() / 100, 1, '0'
	case "y":
		return wall.Year() % 100, 2, '0'
	case "g":
		return isoYear % 100, 2, '0'
	case "m":
		return int(wall.Month()), 2, '0'
	case "d":
		return wall.Day(), 2, '0'
	case "e":
		return wall.Day(), 2, '_'
	case "j":
		return wall.YearDay(), 3, '0'
	case "H":
		return wall.Hour(), 2, '0'
	case "k":
		return wall.Hour(), 2, '_'
	case "I":
		return (wall.Hour()+11)%12 + 1, 2, '0'
	case "l":
		return (wall.Hour()+11)%12 + 1, 2, '_'
	case "M":
		return wall.Minute(), 2, '0'
	case "S":
		return wall.Second(), 2, '0'
	case "u":
		return Weekday(wall) + 1, 1, '0'
	case "w":
		return int(wall.Weekday()), 1, '0'
	case "U":
		return (wall.YearDay() + 6 - int(wall.Weekday())) / 7, 2, '0'
	case "W":
		return (wall.YearDay() + 6 - Weekday(wall)) / 7, 2, '0'
	case "V":
		return isoWeek, 2, '0'
	}
	return 0, 0, 0
}

// textLayouts are the directives that a Go layout writes.
var textLayouts = map[string]string{
	"a": "Mon", "A": "Monday", "b": "Jan", "h": "Jan", "B": "January", "p": "PM", "P": "pm", "D": "01/02/06", "x": "01/02/06",
	"T": time.TimeOnly, "X": time.TimeOnly, "R": "15:04", "r": "03:04:05 PM", "n": "\n", "t": "\t", "%": "%",
}

func textField(wall time.Time, verb string) (string, bool) {
	switch verb {
	case "c":
		return wall.Format("Mon Jan _2 15:04:05 ") + strconv.Itoa(wall.Year()), true
	case "F":
		return strconv.Itoa(wall.Year()) + wall.Format("-01-02"), true
	}
	layout, known := textLayouts[verb]
	return wall.Format(layout), known
}
