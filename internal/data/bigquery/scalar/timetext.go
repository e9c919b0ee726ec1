package scalar

import (
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

func timeTextFunctions() []engine.Function {
	t := &timeTexts{}
	return []engine.Function{of4("format_time", t.format), of4("parse_time", t.parse), of3("read_time", t.read), of3("time_text", t.text)}
}

// timeTexts reads and writes dates and times. A kind is DATE, DATETIME, TIME or TIMESTAMP.
type timeTexts struct {
	zones   zones
	layouts remembered[[]element]
}

// An element is a piece of a format: a verb, or else literal text. The verb of
// %E3S is '.', with its digits or -1 for *, that of %Ez is ':' and that of %E4Y '4'.
type element struct {
	verb   byte
	digits int
	text   string
}

// layoutOf splits a format, and spells out the elements that stand for several.
func layoutOf(format string) (layout []element, err error) {
	composites := map[byte]string{
		'c': "%a %b %e %H:%M:%S %Y", 'D': "%m/%d/%y", 'x': "%m/%d/%y", 'F': "%Y-%m-%d", 'R': "%H:%M", 'T': "%H:%M:%S", 'X': "%H:%M:%S",
		'r': "%I:%M:%S %p", 'h': "%b", 'n': "\n", 't': "\t",
	}
	for format != "" {
		e, padded := element{text: format[:1]}, format+"   "
		switch verb := padded[1]; {
		case format[0] != '%':
		case verb == '%':
			format = format[1:]
		case composites[verb] != "":
			format = composites[verb] + format[2:]
			continue
		case strings.IndexByte("AaBbCdeGgHIjklMmPpQSsUuVWwYyZz", verb) >= 0:
			e = element{verb: verb, text: format[:2]}
		case verb == '-' && strings.IndexByte("dejmHIMS", padded[2]) >= 0:
			e = element{verb: padded[2], digits: 1, text: format[:3]}
		case strings.HasPrefix(format, "%Ez"):
			e = element{verb: ':', text: format[:3]}
		case strings.HasPrefix(format, "%E4Y"):
			e = element{verb: '4', text: format[:4]}
		case verb == 'E' && padded[3] == 'S' && strings.IndexByte("*0123456789", padded[2]) >= 0:
			e = element{verb: '.', digits: strings.IndexByte("*0123456789", padded[2]) - 1, text: format[:4]}
		default:
			return nil, fmt.Errorf("the format element %.2s is not supported", format)
		}
		layout, format = append(layout, e), format[len(e.text):]
	}
	return layout, nil
}

// foreign reports whether values of a kind lack what the element stands for.
func (e element) foreign(kind string) bool {
	switch kind {
	case "DATE":
		return strings.IndexByte("HIklMPpSs.Zz:", e.verb) >= 0
	case "DATETIME":
		return strings.IndexByte("Zz:", e.verb) >= 0
	case "TIME":
		return e.verb != 0 && strings.IndexByte("HIklMPpS.", e.verb) < 0
	}
	return false
}

// CheckFormat vets the format of a FORMAT_ or a PARSE_ function for a kind.
func CheckFormat(format, kind string, parsing bool) error {
	layout, err := layoutOf(format)
	if err == nil && parsing {
		return checkParsable(layout, kind)
	}
	return err
}

func checkParsable(layout []element, kind string) error {
	for _, e := range layout {
		switch {
		case e.foreign(kind):
			return fmt.Errorf("a %s has nothing for the format element %s", kind, e.text)
		case e.verb != 0 && strings.IndexByte("CGgUVW", e.verb) >= 0:
			return fmt.Errorf("the format element %s is not supported in PARSE_%s", e.text, kind)
		}
	}
	return nil
}

// local returns what the clocks of a zone show, and how far they are ahead of UTC.
func (t *timeTexts) local(at int64, zone string) (local, offset int64, err error) {
	local, err = t.zones.civil(at, zone)
	return local, local - at, err
}

func (t *timeTexts) format(format string, at int64, kind, zone string) (string, error) {
	layout, err := t.layouts.get(format, layoutOf)
	if err != nil {
		return "", err
	}
	local, offset, err := t.local(at, zone)
	var out strings.Builder
	for _, e := range layout {
		if e.verb == 0 || e.foreign(kind) {
			out.WriteString(e.text)
		} else {
			out.WriteString(e.format(local, offset))
		}
	}
	return out.String(), err
}

func (e element) format(local, offset int64) string {
	t := timeOf(local)
	number := func(verb string, n int64) string {
		if e.digits == 1 {
			verb = "%d"
		}
		return fmt.Sprintf(verb, n)
	}
	switch e.verb {
	case 'A', 'a', 'B', 'b', 'p', 'P':
		return t.Format([]string{"Monday", "Mon", "January", "Jan", "PM", "pm"}[strings.IndexByte("AaBbpP", e.verb)])
	case 'd', 'm', 'H', 'M', 'S', 'U', 'W', 'V':
		parts := []string{"DAY", "MONTH", "HOUR", "MINUTE", "SECOND", "WEEK", "WEEK(MONDAY)", "ISOWEEK"}
		return number("%02d", extract(parts[strings.IndexByte("dmHMSUWV", e.verb)], local))
	case 'Y', 'G', 'Q':
		return number("%d", extract([]string{"YEAR", "ISOYEAR", "QUARTER"}[strings.IndexByte("YGQ", e.verb)], local))
	case 'y', 'g', 'C':
		return number("%02d", []int64{int64(t.Year()), extract("ISOYEAR", local), int64(t.Year() / 100)}[strings.IndexByte("ygC", e.verb)]%100)
	case 'e', 'k', 'l':
		return number("%2d", int64([]int{t.Day(), t.Hour(), (t.Hour()+11)%12 + 1}[strings.IndexByte("ekl", e.verb)]))
	case 'I':
		return number("%02d", int64(t.Hour()+11)%12+1)
	case '4':
		return number("%04d", int64(t.Year()))
	case 'j':
		return number("%03d", int64(t.YearDay()))
	case 'u':
		return number("%d", int64(t.Weekday()+6)%7+1)
	case 'w':
		return number("%d", int64(t.Weekday()))
	case 's':
		return number("%d", floorDiv(local-offset, second))
	case '.':
		if e.digits < 0 {
			return t.Format("05.999999")
		}
		return t.Format(strings.TrimSuffix("05."+strings.Repeat("0", e.digits), "."))
	}
	return offsetText(e.verb, offset)
}

// offsetText spells an offset as %z, %Ez or %Z do, or else as a TIMESTAMP's text does.
func offsetText(verb byte, offset int64) string {
	sign, minutes := '+', offset/minute
	if offset < 0 {
		sign, minutes = '-', -minutes
	}
	switch {
	case verb == 'z':
		return fmt.Sprintf("%c%02d%02d", sign, minutes/60, minutes%60)
	case verb == 'Z' && minutes == 0:
		return "UTC"
	case verb == 'Z' && minutes%60 == 0:
		return fmt.Sprintf("UTC%c%d", sign, minutes/60)
	case verb == 'Z':
		return "UTC" + offsetText('z', offset)
	case verb == ':' || minutes%60 != 0:
		return fmt.Sprintf("%c%02d:%02d", sign, minutes/60, minutes%60)
	}
	return fmt.Sprintf("%c%02d", sign, minutes/60)
}

// text is CAST(… AS STRING), whose fraction has no, three or six digits.
func (t *timeTexts) text(at int64, kind, zone string) (string, error) {
	local, offset, err := t.local(at, zone)
	layout := "15:04:05"
	if local%1000 != 0 {
		layout += ".000000"
	} else if local%second != 0 {
		layout += ".000"
	}
	switch kind {
	case "DATE":
		layout = "2006-01-02"
	case "DATETIME":
		layout = "2006-01-02 " + layout
	case "TIMESTAMP":
		return timeOf(local).Format("2006-01-02 "+layout) + offsetText(0, offset), err
	}
	return timeOf(local).Format(layout), err
}
