package formats

import (
	"bytes"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// numberStyle is which of point and comma is the decimal mark. The other may
// separate thousands, as may a no-break space or an apostrophe.
type numberStyle int

const (
	decimalPoint numberStyle = iota
	decimalComma
)

func isDigit(c byte) bool { return c-'0' <= 9 }

func leadingDigits(text []byte) int {
	for i, c := range text {
		if !isDigit(c) {
			return i
		}
	}
	return len(text)
}

// number is how a number is written.
type number struct {
	whole, places int // its digits before and after the mark
	// groups counts the separators of thousands, and dividers those that are a point or a comma.
	groups, dividers int
	// float marks an exponent, NaN or an infinity.
	float bool
}

// plain appends a number to dst in plain notation. It refuses what is more
// likely a code: leading zeros, a plus sign, or an exponent such as in 12E3.
func (style numberStyle) plain(dst, text []byte) (_ []byte, n number, ok bool) {
	mark, group := ".,"[style], ",."[style]
	if size, negative := accountsNegative(text); negative {
		dst, n, ok = style.plain(append(dst, '-'), size)
		return dst, n, ok && n.places > 0 // as (11) is more likely an area code
	}
	if len(text) > 0 && !isDigit(text[0]) {
		if records.IsNonFinite(text) {
			return append(dst, text...), number{float: true}, true
		}
		for _, minus := range [...]string{"-", "−"} {
			if rest, negative := bytes.CutPrefix(text, []byte(minus)); negative {
				dst, text = append(dst, '-'), rest
				break
			}
		}
	}
	n.whole = leadingDigits(text)
	startsWithZero := n.whole > 0 && text[0] == '0'
	if startsWithZero && n.whole > 1 {
		return dst, n, false
	}
	dst, text = append(dst, text[:n.whole]...), text[n.whole:]
	for len(text) > 3 && text[0] != mark && !startsWithZero && (n.groups > 0 || n.whole > 0 && n.whole <= 3) {
		size := separatorSize(text, group)
		if size == 0 || leadingDigits(text[size:]) != 3 {
			break
		}
		if text[0] == group {
			n.dividers++
		}
		dst, text = append(dst, text[size:size+3]...), text[size+3:]
		n.whole, n.groups = n.whole+3, n.groups+1
	}
	if len(text) > 1 && text[0] == mark && isDigit(text[1]) {
		n.places = leadingDigits(text[1:])
		dst, text = append(append(dst, '.'), text[1:1+n.places]...), text[1+n.places:]
	}
	if len(text) > 1 && text[0]|0x20 == 'e' && (n.places > 0 || !isDigit(text[1])) {
		if exponent, err := strconv.Atoi(string(text[1:])); err == nil && exponent > -400 && exponent < 400 {
			dst, text, n.float = append(dst, text...), nil, true
		}
	}
	return dst, n, len(text) == 0 && n.whole+n.places > 0
}

// accountsNegative reads the signs of (4.75) and 4.75-.
func accountsNegative(text []byte) (size []byte, ok bool) {
	switch last := len(text) - 1; {
	case last < 2 || !isDigit(text[last-1]):
	case text[last] == '-' && isDigit(text[0]):
		return text[:last], true
	case text[last] == ')' && text[0] == '(' && isDigit(text[1]):
		return text[1:last], true
	}
	return nil, false
}

func separatorSize(text []byte, group byte) int {
	for _, separator := range [...]string{string(group), "\u00a0", "\u202f", "'"} {
		if bytes.HasPrefix(text, []byte(separator)) {
			return len(separator)
		}
	}
	return 0
}

// numberRange is what a column must hold of the numbers seen so far.
type numberRange struct {
	count         int
	whole, places int
	marked        bool // some have a decimal mark, or separate thousands
	dividers      int  // the most that one has
	thousands     bool // one has both separators, which shows what each is
	float         bool
	beyondInt64   bool
	beyondFloat   bool
}

func (r *numberRange) add(plain []byte, n number) {
	r.count++
	r.whole, r.places = max(r.whole, n.whole), max(r.places, n.places)
	r.marked, r.float = r.marked || n.groups > 0 || n.places > 0, r.float || n.float
	r.dividers, r.thousands = max(r.dividers, n.dividers), r.thousands || n.dividers > 0 && n.places > 0
	if n.whole > 18 && !r.beyondInt64 {
		_, err := strconv.ParseInt(string(plain), 10, 64)
		r.beyondInt64 = err != nil
	}
	if (n.whole+n.places > 15 || n.float) && !r.beyondFloat && !records.IsNonFinite(plain) {
		_, err := records.ExactFloat(plain, 64)
		r.beyondFloat = err != nil
	}
}

func (r *numberRange) isInt64() bool { return r.places == 0 && !r.float && !r.beyondInt64 }

// field returns a column that holds the numbers exactly. Decimals get room to
// spare, so that the type seldom changes from one file to the next. Long
// fractions that were printed from floats become floats again.
func (r *numberRange) field(name string) arrow.Field {
	field := textField(name)
	switch digits := r.whole + r.places; {
	case r.isInt64():
		field.Type = arrow.PrimitiveTypes.Int64
	case (r.float || r.places > 9) && !r.beyondFloat:
		field.Type = arrow.PrimitiveTypes.Float64
	case r.float || digits > 38:
		return records.DecimalField(name, 0, 0)
	case digits > 18:
		return records.DecimalField(name, 38, r.places)
	default:
		return records.DecimalField(name, 18, r.places)
	}
	return field
}
