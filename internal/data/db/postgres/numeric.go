package postgres

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/decimal128"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// A numeric is four 16-bit words, then its digits in base 10,000. The words are
// the count of digits, the power of the first, the sign, and the decimal places to show.
const (
	numericHeader = 8

	signPositive    = 0x0000
	signNegative    = 0x4000
	signNaN         = 0xc000
	signInfinity    = 0xd000
	signNegativeInf = 0xf000
)

func powerOfTen(exponent int) uint64 { return decimal128.GetScaleMultiplier(exponent).LowBits() }

func (d *decoder) numeric(t *pgType, column *records.Appender, data []byte) error {
	word := func(i int) int { return int(binary.BigEndian.Uint16(data[2*i:])) }
	if len(data) < numericHeader || len(data) != numericHeader+2*word(0) {
		return errMalformed
	}
	count, weight, sign, places := word(0), int(int16(word(1))), word(2), word(3)
	switch sign {
	case signNaN:
		return column.Parse([]byte("NaN"))
	case signInfinity:
		return column.Parse([]byte("Infinity"))
	case signNegativeInf:
		return column.Parse([]byte("-Infinity"))
	}
	if shift := 4*(weight+1-count) + t.scale; count <= 4 && shift > -4 && shift < 20 && t.field.Type.ID() == arrow.DECIMAL128 {
		var high, low, lost uint64
		for i := range count {
			low = low*10000 + uint64(word(4+i))
		}
		if shift < 0 {
			low, lost = low/powerOfTen(-shift), low%powerOfTen(-shift)
		} else {
			high, low = bits.Mul64(low, powerOfTen(shift))
		}
		if lost == 0 {
			unscaled := decimal128.New(int64(high), low)
			if sign == signNegative {
				unscaled = unscaled.Negate()
			}
			column.Decimal(unscaled.HighBits(), unscaled.LowBits())
			return nil
		}
	}
	// All its digits as a whole number, then as many zeros as show its places, then an exponent.
	text := d.text[:0]
	text = append(text, '+', '0')
	if sign == signNegative {
		text[0] = '-'
	}
	for i := range count {
		n := word(4 + i)
		text = append(text, byte('0'+n/1000), byte('0'+n/100%10), byte('0'+n/10%10), byte('0'+n%10))
	}
	exponent := 4 * (weight + 1 - count)
	for ; exponent > -places; exponent-- {
		text = append(text, '0')
	}
	for ; exponent < -places && len(text) > 2 && text[len(text)-1] == '0'; exponent++ {
		text = text[:len(text)-1]
	}
	d.text = strconv.AppendInt(append(text, 'e'), int64(exponent), 10)
	return column.Parse(d.text)
}

func appendNumericHeader(dst []byte, count, weight, sign, places int) []byte {
	return binary.BigEndian.AppendUint64(dst, uint64(uint16(count))<<48|uint64(uint16(weight))<<32|uint64(uint16(sign))<<16|uint64(uint16(places)))
}

// appendSmallNumeric writes a decimal whose digits fit in 64 bits, and reports whether they did.
func appendSmallNumeric(dst []byte, unscaled decimal128.Num, scale int) ([]byte, bool) {
	sign := signPositive
	if unscaled.HighBits() < 0 {
		sign, unscaled = signNegative, unscaled.Negate()
	}
	padding := -scale & 3
	high, low := bits.Mul64(unscaled.LowBits(), powerOfTen(padding))
	if high != 0 || unscaled.HighBits() != 0 {
		return dst, false
	}
	var digits [10]byte
	first := len(digits)
	for ; low > 0; low /= 10000 {
		first -= 2
		binary.BigEndian.PutUint16(digits[first:], uint16(low%10000))
	}
	count := (len(digits) - first) / 2
	return append(appendNumericHeader(dst, count, count-1-(scale+padding)/4, sign, scale), digits[first:]...), true
}

// appendNumeric writes a number given in plain notation. It reports false if no numeric is that long.
func appendNumeric(dst, text []byte) ([]byte, bool) {
	switch string(text) {
	case "NaN":
		return appendNumericHeader(dst, 0, 0, signNaN, 0), true
	case "Infinity":
		return appendNumericHeader(dst, 0, 0, signInfinity, 0), true
	case "-Infinity":
		return appendNumericHeader(dst, 0, 0, signNegativeInf, 0), true
	}
	sign := signPositive
	text, negative := bytes.CutPrefix(text, []byte("-"))
	if negative {
		sign = signNegative
	}
	whole, fraction, _ := bytes.Cut(text, []byte("."))
	before, after := (len(whole)+3)/4, (len(fraction)+3)/4
	dst = appendNumericHeader(dst, before+after, before-1, sign, len(fraction))
	valid := len(whole) <= 131072 && len(fraction) <= 16383
	for start := len(whole) - 4*before; start < len(whole)+4*after; start += 4 {
		var n uint16
		for i := start; i < start+4; i++ {
			digit := byte(0)
			if i >= 0 && i < len(whole) {
				digit = whole[i] - '0'
			} else if i >= len(whole) && i-len(whole) < len(fraction) {
				digit = fraction[i-len(whole)] - '0'
			}
			n, valid = n*10+uint16(digit), valid && digit <= 9
		}
		dst = binary.BigEndian.AppendUint16(dst, n)
	}
	return dst, valid && len(text) > 0
}
