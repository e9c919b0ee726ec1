package dotnet

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// standardFormat gives the pattern that a format of one letter stands for.
func standardFormat(letter string) string {
	const shortDate, longDate, shortTime, longTime = "M/d/yyyy", "dddd, MMMM d, yyyy", "h:mm tt", "h:mm:ss tt"
	switch letter {
	case "d":
		return shortDate
	case "D":
		return longDate
	case "f":
		return longDate + " " + shortTime
	case "F", "U":
		return longDate + " " + longTime
	case "g":
		return shortDate + " " + shortTime
	case "G":
		return shortDate + " " + longTime
	case "m", "M":
		return "MMMM d"
	case "o", "O", "":
		return "yyyy-MM-ddTHH:mm:ss.fffffffK"
	case "r", "R":
		return "ddd, dd MMM yyyy HH:mm:ss 'GMT'"
	case "s":
		return "yyyy-MM-ddTHH:mm:ss"
	case "t":
		return shortTime
	case "T":
		return longTime
	case "u":
		return "yyyy-MM-dd HH:mm:ssZ"
	case "y", "Y":
		return "MMMM yyyy"
	}
	return ""
}

// Format writes d in a standard format, which is one letter, or a custom one.
func (d DateTime) Format(format string) (string, error) {
	if letter := format; utf8.RuneCountInString(letter) < 2 {
		if format = standardFormat(letter); format == "" {
			return "", fmt.Errorf("%q is not a standard date format; write a lone custom field as %%%s", letter, letter)
		}
	}
	var out []byte
	for i := 0; i < len(format); i++ {
		c, repeats := format[i], 1
		switch c {
		case '\'', '"':
			for i++; i < len(format) && format[i] != c; i++ {
				if format[i] == '\\' && i+1 < len(format) {
					i++
				}
				out = append(out, format[i])
			}
			if i == len(format) {
				return "", errors.New("a quote in the date format is never closed")
			}
			continue
		case '\\', '%':
			if i++; i == len(format) {
				return "", fmt.Errorf("the date format ends in %c", c)
			} else if c == '\\' {
				out = append(out, format[i])
				continue
			}
			c = format[i]
		default:
			for ; i+1 < len(format) && format[i+1] == c; i++ {
				repeats++
			}
		}
		if (c == 'f' || c == 'F') && repeats > 7 {
			return "", errors.New("a date format shows at most 7 digits of a second")
		}
		text := d.field(c, repeats)
		if c == 'F' && text == "" && len(out) > 0 && out[len(out)-1] == '.' {
			out = out[:len(out)-1]
		}
		out = append(out, text...)
	}
	return string(out), nil
}

// field writes what a run of n of one character stands for.
func (d DateTime) field(c byte, n int) string {
	number := func(value int) string { return fmt.Sprintf("%0*d", min(n, 2), value) }
	named := func(value int, name fmt.Stringer) string {
		if n < 3 {
			return number(value)
		} else if n == 3 {
			return name.String()[:3]
		}
		return name.String()
	}
	switch c {
	case 'y':
		if n < 3 {
			return number(d.Year() % 100)
		}
		return fmt.Sprintf("%0*d", n, d.Year())
	case 'M':
		return named(int(d.Month()), d.Month())
	case 'd':
		return named(d.Day(), d.Weekday())
	case 'H':
		return number(d.Hour())
	case 'h':
		return number((d.Hour()+11)%12 + 1)
	case 'm':
		return number(d.Minute())
	case 's':
		return number(d.Second())
	case 'f':
		return fmt.Sprintf("%09d", d.Nanosecond())[:n]
	case 'F':
		return strings.TrimRight(d.field('f', n), "0")
	case 't':
		return d.Time.Format("PM")[:min(n, 2)]
	case 'g':
		return "A.D."
	case 'z': // the machine's offset, and Data Factory's machines keep UTC
		return []string{"+0", "+00", "+00:00"}[min(n, 3)-1]
	case 'K':
		if !d.Universal {
			return ""
		}
		c = 'Z'
	}
	return strings.Repeat(string([]byte{c}), n)
}
