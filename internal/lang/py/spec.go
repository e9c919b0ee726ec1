package py

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Spec is a parsed format specification: [[fill]align][sign][z][#][0][width][grouping][.precision][type].
type Spec struct {
	Fill         rune
	Align        byte // one of < > = ^, or 0 for the type's default
	Sign         byte // one of + - and space, or 0
	PositiveZero bool // z
	Alternate    bool // #
	Zero         bool // a 0 before the width
	Width        int
	Grouping     byte // a comma, an underscore or 0
	Precision    int  // -1 if absent
	Type         rune // 0 if absent
}

// ParseSpec reads the format specification given to v, or raises ValueError.
func ParseSpec(text string, v Value) Spec {
	spec, rest := Spec{Precision: -1}, text
	take := func(set string) (c byte) {
		if rest != "" && strings.IndexByte(set, rest[0]) >= 0 {
			c, rest = rest[0], rest[1:]
		}
		return c
	}
	number := func() int {
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		if rest = rest[len(digits):]; digits == "" {
			return -1
		}
		n, err := strconv.Atoi(digits)
		if err != nil {
			panic(ValueError.Errorf("Too many decimal digits in format string"))
		}
		CheckSize(n, 1)
		return n
	}
	fill, size := utf8.DecodeRuneInString(rest)
	filled := size < len(rest) && strings.IndexByte("<>=^", rest[size]) >= 0
	if filled {
		rest = rest[size:]
	}
	spec.Align, spec.Sign, spec.PositiveZero, spec.Alternate = take("<>=^"), take("+- "), take("z") != 0, take("#") != 0
	switch spec.Zero = !filled && take("0") != 0; {
	case filled:
		spec.Fill = fill
	case spec.Zero:
		spec.Fill = '0'
	default:
		spec.Fill = ' '
	}
	spec.Width, spec.Grouping = max(number(), 0), take(",_")
	if second := take(",_"); second == spec.Grouping && second != 0 {
		panic(ValueError.Errorf("Cannot specify '%c' with '%c'.", second, second))
	} else if second != 0 {
		panic(ValueError.Errorf("Cannot specify both ',' and '_'."))
	}
	if take(".") != 0 {
		if spec.Precision = number(); spec.Precision < 0 {
			panic(ValueError.Errorf("Format specifier missing precision"))
		}
	}
	if utf8.RuneCountInString(rest) > 1 {
		panic(ValueError.Errorf("Invalid format specifier '%s' for object of type '%s'", text, TypeName(v)))
	}
	if rest != "" {
		spec.Type, _ = utf8.DecodeRuneInString(rest)
	}
	if spec.Grouping != 0 && spec.Type != 0 && !strings.ContainsRune("deEfFgG%", spec.Type) &&
		(spec.Grouping == ',' || !strings.ContainsRune("boxX", spec.Type)) {
		panic(ValueError.Errorf("Cannot specify '%c' with '%c'.", spec.Grouping, spec.Type))
	}
	return spec
}

// Pad fills text to the width. align applies if the specification names no alignment.
func (s Spec) Pad(text string, align byte) string {
	missing := s.Width - utf8.RuneCountInString(text)
	if missing <= 0 {
		return text
	}
	if s.Align != 0 {
		align = s.Align
	}
	before := missing
	switch align {
	case '<':
		before = 0
	case '^':
		before = missing / 2
	}
	return strings.Repeat(string(s.Fill), before) + text + strings.Repeat(string(s.Fill), missing-before)
}

// Number lays out a number: its sign, a prefix such as "0x", the whole digits, which are
// grouped, and the rest, such as ".50" or "e+10%". For infinity and NaN, digits is empty.
func (s Spec) Number(negative bool, prefix, digits, rest string) string {
	switch {
	case negative:
		prefix = "-" + prefix
	case s.Sign == '+' || s.Sign == ' ':
		prefix = string(s.Sign) + prefix
	}
	inside := s.Align == '=' || s.Align == 0 && s.Zero
	if s.Grouping != 0 && digits != "" {
		width := 0
		if inside && s.Fill == '0' {
			width = s.Width - len(prefix) - utf8.RuneCountInString(rest)
		}
		digits = s.group(digits, width)
	}
	if inside {
		s.Width -= len(prefix)
		return prefix + s.Pad(digits+rest, '>')
	}
	return s.Pad(prefix+digits+rest, '>')
}

// group separates digits, after adding zeros until the result is at least width long.
func (s Spec) group(digits string, width int) string {
	size := 3
	if strings.ContainsRune("boxX", s.Type) {
		size = 4
	}
	if count := width - (width-1)/(size+1); count > len(digits) {
		digits = strings.Repeat("0", count-len(digits)) + digits
	}
	var out strings.Builder
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%size == 0 {
			out.WriteByte(s.Grouping)
		}
		out.WriteByte(digits[i])
	}
	return out.String()
}
