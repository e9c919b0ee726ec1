package scalar

import (
	"fmt"
	"strings"
	"time"
)

// reading is the state of the reading of one date or time.
type reading struct {
	rest   string
	failed bool

	year, month, day, yearDay    int64
	hour, minute, second, micros int64
	twelveHours, afternoon       bool
	zone                         string
	epoch                        *int64
}

func newReading(text, zone string) reading {
	return reading{rest: text, year: 1970, month: 1, day: 1, zone: zone}
}

func (r *reading) accept(text string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, text)
	return found
}

func (r *reading) expect(text string) { r.failed = r.failed || !r.accept(text) }

func (r *reading) skipSpace() { r.rest = strings.TrimLeft(r.rest, asciiSpace) }

func (r *reading) number(minDigits, maxDigits int, least, most int64) (n int64) {
	i := 0
	for ; i < min(maxDigits, len(r.rest)) && r.rest[i]-'0' < 10; i++ {
		n = n*10 + int64(r.rest[i]-'0')
	}
	r.rest, r.failed = r.rest[i:], r.failed || i < minDigits || n < least || n > most
	return n
}

// fraction drops the digits beyond the sixth.
func (r *reading) fraction(maxDigits int) {
	if maxDigits == 0 || !r.accept(".") {
		return
	}
	digits := min(maxDigits, len(r.rest)-len(strings.TrimLeft(r.rest, "0123456789")))
	r.failed = r.failed || digits == 0
	for _, digit := range (r.rest[:digits] + "000000")[:6] {
		r.micros = r.micros*10 + int64(digit-'0')
	}
	r.rest = r.rest[digits:]
}

// name reads one of count names, whole or in three letters, in any case.
func (r *reading) name(count int, nameOf func(int) string) int64 {
	for i := range count {
		whole := nameOf(i)
		for _, name := range [...]string{whole, whole[:min(3, len(whole))]} {
			if len(r.rest) >= len(name) && strings.EqualFold(r.rest[:len(name)], name) {
				r.rest = r.rest[len(name):]
				return int64(i)
			}
		}
	}
	r.failed = true
	return 0
}

// offset reads +hh, +hhmm or +hh:mm.
func (r *reading) offset(separator string) {
	sign := "+"
	if r.accept("-") {
		sign = "-"
	} else {
		r.expect("+")
	}
	hours, minutes := r.number(1, 2, 0, 14), int64(0)
	if rest, ok := strings.CutPrefix(r.rest, separator); ok && rest != "" && rest[0]-'0' < 10 {
		r.rest = rest
		minutes = r.number(2, 2, 0, 59)
	}
	r.zone = fmt.Sprintf("%s%d:%d", sign, hours, minutes)
}

// element reads what an element stands for. A year before another element has at most four digits.
func (r *reading) element(e element, beforeElement bool) {
	switch e.verb {
	case 0:
		if strings.Contains(asciiSpace, e.text) {
			r.skipSpace()
		} else {
			r.expect(e.text)
		}
	case 'Y':
		digits := 5
		if beforeElement {
			digits = 4
		}
		r.year = r.number(1, digits, 0, 9999)
	case '4':
		r.year = r.number(4, 4, 0, 9999)
	case 'y':
		r.year = (r.number(1, 2, 0, 99)+31)%100 + 1969
	case 'Q':
		r.month, r.day, r.yearDay = r.number(1, 1, 1, 4)*3-2, 1, 0
	case 'm':
		r.month, r.yearDay = r.number(1, 2, 1, 12), 0
	case 'B', 'b':
		r.month, r.yearDay = r.name(12, func(i int) string { return time.Month(i + 1).String() })+1, 0
	case 'd', 'e':
		if e.verb == 'e' {
			r.skipSpace()
		}
		r.day, r.yearDay = r.number(1, 2, 1, 31), 0
	case 'j':
		r.yearDay = r.number(1, 3, 1, 366)
	case 'A', 'a': // read, and not held against the date
		r.name(7, func(i int) string { return time.Weekday(i).String() })
	case 'u':
		r.number(1, 1, 1, 7)
	case 'w':
		r.number(1, 1, 0, 6)
	default:
		r.clockElement(e)
	}
}

func (r *reading) clockElement(e element) {
	if e.verb == 'k' || e.verb == 'l' {
		r.skipSpace()
	}
	switch e.verb {
	case 'H', 'k':
		r.hour, r.twelveHours = r.number(1, 2, 0, 23), false
	case 'I', 'l':
		r.hour, r.twelveHours = r.number(1, 2, 1, 12)%12, true
	case 'p', 'P':
		r.afternoon = r.name(2, func(i int) string { return [...]string{"am", "pm"}[i] }) == 1
	case 'M':
		r.minute = r.number(1, 2, 0, 59)
	case 'S':
		r.second = r.number(1, 2, 0, 60)
	case '.':
		r.second = r.number(1, 2, 0, 60)
		if e.digits < 0 {
			e.digits = len(r.rest)
		}
		r.fraction(e.digits)
	case 's':
		negative := r.accept("-")
		if r.epoch = new(r.number(1, 12, 0, lastMoment/second) * second); negative {
			*r.epoch = -*r.epoch
		}
	case 'z':
		r.offset("")
	case ':':
		if r.accept("Z") {
			r.zone = "UTC"
		} else {
			r.offset(":")
		}
	case 'Z':
		end := strings.IndexAny(r.rest+" ", asciiSpace)
		r.zone, r.rest = r.rest[:end], r.rest[end:]
	}
}

// value returns false if the text was not all read, or names no day.
func (t *timeTexts) value(r *reading, kind string) (int64, bool) {
	at, err := makeDate(r.year, r.month, r.day)
	if r.yearDay > 0 {
		at = dateOf(int(r.year), time.January, int(r.yearDay))
		r.failed = r.failed || int64(timeOf(at).Year()) != r.year
	}
	if r.failed || r.rest != "" || err != nil {
		return 0, false
	}
	if r.twelveHours && r.afternoon {
		r.hour += 12
	}
	if r.second == 60 {
		r.micros = 0
	}
	switch at += r.hour*hour + r.minute*minute + r.second*second + r.micros; {
	case r.epoch != nil:
		at = *r.epoch
	case kind == "TIME":
		at %= day
	case kind == "TIMESTAMP":
		at, err = t.zones.instant(at, r.zone)
	}
	return at, err == nil && firstMoment <= at && at <= lastMoment
}

// parse is PARSE_DATE and its like.
func (t *timeTexts) parse(format, text, kind, zone string) (int64, error) {
	layout, err := t.layouts.get(format, layoutOf)
	if err == nil {
		err = checkParsable(layout, kind)
	}
	if err != nil {
		return 0, err
	}
	r := newReading(strings.Trim(text, asciiSpace), zone)
	for i, e := range layout {
		r.element(e, i+1 < len(layout) && layout[i+1].verb != 0)
	}
	if at, ok := t.value(&r, kind); ok {
		return at, nil
	}
	return 0, &badValue{text, "a " + kind + " of the form " + format}
}

// read is CAST from a STRING, which takes only the canonical form.
func (t *timeTexts) read(text, kind, zone string) (int64, error) {
	r := newReading(text, zone)
	if kind != "TIME" {
		r.year = r.number(4, 4, 1, 9999)
		r.expect("-")
		r.month = r.number(1, 2, 1, 12)
		r.expect("-")
		r.day = r.number(1, 2, 1, 31)
	}
	if kind == "TIME" || kind != "DATE" && len(r.rest) > 1 && r.rest[1]-'0' < 10 && (r.accept(" ") || r.accept("T") || r.accept("t")) {
		r.hour = r.number(1, 2, 0, 23)
		r.expect(":")
		r.minute = r.number(1, 2, 0, 59)
		r.expect(":")
		r.second = r.number(1, 2, 0, 60)
		r.fraction(6)
	}
	if kind == "TIMESTAMP" && r.rest != "" {
		r.zone, r.rest = strings.TrimPrefix(r.rest, " "), ""
	}
	if at, ok := t.value(&r, kind); ok {
		return at, nil
	}
	return 0, &badValue{text, "a " + kind}
}
