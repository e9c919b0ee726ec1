package records

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"math/bits"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow/decimal128"
)

var errNotNumber = errors.New("is not a number")

// maxExponent is beyond every database's numbers, and bounds the text of one.
const maxExponent = 200_000

// plainNumber is 0.digits × 10^point.
type plainNumber struct {
	negative bool
	// digits neither start nor end with a zero. Zero has none.
	digits []byte
	point  int
	// places is how many digits the text had after the point, zeros included.
	places int
}

// splitNumber reads a finite number, with its digits in buffer.
func splitNumber(text, buffer []byte) (n plainNumber, ok bool) {
	n.digits = buffer[:0]
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		n.negative, text = text[0] == '-', text[1:]
	}
	fraction := false
scan:
	for i, c := range text {
		switch {
		case c >= '0' && c <= '9':
			ok = true
			if fraction {
				n.places++
			}
			if c != '0' || len(n.digits) > 0 {
				n.digits = append(n.digits, c)
			}
		case c == '.' && !fraction:
			fraction = true
		case c == 'e' || c == 'E':
			exponent, err := strconv.Atoi(string(text[i+1:]))
			if err != nil || exponent > maxExponent || exponent < -maxExponent {
				return n, false
			}
			n.places -= exponent
			break scan
		default:
			return n, false
		}
	}
	if len(n.digits) > 0 {
		n.point = len(n.digits) - n.places
	}
	for len(n.digits) > 0 && n.digits[len(n.digits)-1] == '0' {
		n.digits = n.digits[:len(n.digits)-1]
	}
	return n, ok
}

func (a *Appender) readNumber(text []byte) (plainNumber, bool) {
	n, ok := splitNumber(text, a.scratch)
	a.scratch = n.digits
	return n, ok
}

// digit returns the i-th digit, counting zeros on both sides.
func (n plainNumber) digit(i int) byte {
	if i < 0 || i >= len(n.digits) {
		return '0'
	}
	return n.digits[i]
}

func (n plainNumber) sign() int {
	switch {
	case len(n.digits) == 0:
		return 0
	case n.negative:
		return -1
	}
	return 1
}

// CompareNumbers orders the texts of two numbers by value. It reports false
// unless both are finite numbers.
func CompareNumbers(a, b []byte) (order int, ok bool) {
	var buffers [2][40]byte
	x, xOK := splitNumber(a, buffers[0][:])
	y, yOK := splitNumber(b, buffers[1][:])
	return cmp.Or(cmp.Compare(x.sign(), y.sign()), x.sign()*cmp.Or(cmp.Compare(x.point, y.point), bytes.Compare(x.digits, y.digits))), xOK && yOK
}

// unscaled returns the size of the number times 10^scale, which must have at most 38 digits.
func (n plainNumber) unscaled(scale int) (high, low uint64) {
	for i := range n.point + scale {
		var carry, overflow uint64
		carry, low = bits.Mul64(low, 10)
		low, overflow = bits.Add64(low, uint64(n.digit(i)-'0'), 0)
		high = high*10 + carry + overflow
	}
	return high, low
}

// fit checks a number against the column's precision, and cuts it to its scale.
func (a *Appender) fit(n plainNumber) (plainNumber, error) {
	if len(n.digits) == 0 {
		return n, nil
	}
	if n.point > a.precision-a.scale {
		return n, errOutOfRange
	}
	if kept := max(0, n.point+a.scale); len(n.digits) > kept {
		n.digits = n.digits[:kept]
		return n, a.cut()
	}
	return n, nil
}

func (a *Appender) parseInteger(text []byte) error {
	n, ok := a.readNumber(text)
	if !ok {
		return errNotNumber
	}
	n, err := a.fit(n)
	if err != nil {
		return err
	}
	high, low := n.unscaled(0)
	least, greatest := integerRange(a.field.Type)
	if high != 0 || n.negative && low > least || !n.negative && low > greatest {
		return errOutOfRange
	}
	if n.negative {
		low = -low
	}
	a.Integer(low)
	return nil
}

// nonFinite reads NaN or an infinity.
func nonFinite(text []byte) (float64, bool) {
	switch {
	case isWord(text, "nan"):
		return math.NaN(), true
	case isWord(text, "infinity", "+infinity", "inf", "+inf"):
		return math.Inf(1), true
	case isWord(text, "-infinity", "-inf"):
		return math.Inf(-1), true
	}
	return 0, false
}

// IsNonFinite reports whether the text of a number or a date is NaN or an infinity.
func IsNonFinite(text []byte) bool {
	_, ok := nonFinite(text)
	return ok
}

// parseShortDecimal takes what most sources write: up to 18 digits, with just
// the column's places. It reports false for all else.
func (a *Appender) parseShortDecimal(text []byte) bool {
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	point := len(text) - 1 - a.scale
	if a.width == 0 || a.scale <= 0 || point < 1 || len(text) > 19 || point > a.precision-a.scale || text[point] != '.' {
		return false
	}
	var n int64
	for i, c := range text {
		if c-'0' <= 9 {
			n = n*10 + int64(c-'0')
		} else if i != point {
			return false
		}
	}
	if negative {
		n = -n
	}
	a.Decimal(n>>63, uint64(n))
	return true
}

func (a *Appender) parseDecimal(text []byte) (err error) {
	if a.parseShortDecimal(text) {
		return nil
	}
	n, ok := a.readNumber(text)
	if !ok {
		switch f, ok := nonFinite(text); {
		case !ok:
			return errNotNumber
		case math.IsInf(f, 0) && a.precision > 0:
			return errOutOfRange
		case a.width > 0:
			a.Decimal(DecimalNaN.HighBits(), DecimalNaN.LowBits())
		default:
			a.Bytes(AppendFloat(a.scratch[:0], f, 64))
		}
		return nil
	}
	if a.precision > 0 {
		if n, err = a.fit(n); err != nil {
			return err
		}
		n.places = a.scale
	}
	if a.width > 0 {
		high, low := n.unscaled(a.scale)
		unscaled := decimal128.New(int64(high), low)
		if n.negative {
			unscaled = unscaled.Negate()
		}
		a.Decimal(unscaled.HighBits(), unscaled.LowBits())
		return nil
	}
	if n.sign() < 0 {
		a.data = append(a.data, '-')
	}
	for i := min(0, n.point-1); i < n.point+max(0, n.places); i++ {
		if i == n.point {
			a.data = append(a.data, '.')
		}
		a.data = append(a.data, n.digit(i))
	}
	a.Bytes(nil)
	return nil
}

func (a *Appender) parseFloat(text []byte) error {
	f, ok := nonFinite(text)
	if !ok {
		var err error
		if f, err = ExactFloat(text, 8*a.width); err != nil {
			return err
		}
	}
	if a.width == 4 {
		a.Bits32(math.Float32bits(float32(f)))
	} else {
		a.Bits64(math.Float64bits(f))
	}
	return nil
}

// ExactFloat reads a finite number as a float of the given bits, if that float
// can be written with the same digits again.
func ExactFloat(text []byte, bits int) (float64, error) {
	var buffers [2][40]byte
	n, ok := splitNumber(text, buffers[0][:])
	if !ok {
		return 0, errNotNumber
	}
	f, err := strconv.ParseFloat(string(text), bits)
	if err != nil {
		return 0, errOutOfRange
	}
	for _, digits := range []int{-1, max(0, len(n.digits)-1)} {
		if order, _ := CompareNumbers(text, strconv.AppendFloat(buffers[1][:0], f, 'e', digits, bits)); order == 0 {
			return f, nil
		}
	}
	return 0, errors.New("has more digits than a floating-point number keeps")
}
