package mysql

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// layout is how the rows of a table lie in the binary log.
type layout struct {
	// database is in lower case.
	database, table string
	// columns is nil if one has a type whose size is unknown.
	columns []logColumn
}

type logColumn struct {
	kind byte
	// A value has size bytes, or else comes after prefix bytes of its length.
	size, prefix int
	// length is the declared bytes of a CHAR or a BINARY, and digits and scale those of a number or a time.
	length, digits, scale int
}

// The types of the log that are told apart.
const (
	tinyType      = 1
	shortType     = 2
	longType      = 3
	longLongType  = 8
	int24Type     = 9
	dateType      = 10
	yearType      = 13
	varcharType   = 15
	timestampType = 17
	datetimeType  = 18
	jsonType      = 245
	decimalType   = 246
	blobType      = 252
	charType      = 254
)

var fixedSizes = map[byte]int{tinyType: 1, shortType: 2, longType: 4, longLongType: 8, int24Type: 3, dateType: 3, yearType: 1}

// parseLayout takes the rest of a table map.
func parseLayout(f *core.Fields) *layout {
	name := func() string { return strings.TrimSuffix(string(f.Bytes(int(f.Byte())+1)), "\x00") }
	l := &layout{database: strings.ToLower(name()), table: name()}
	kinds := f.Bytes(packedInteger(f))
	details := &core.Fields{Rest: f.Bytes(packedInteger(f))}
	for _, kind := range kinds {
		l.columns = append(l.columns, parseColumn(kind, details))
	}
	if details.Short || len(details.Rest) > 0 {
		l.columns = nil
	}
	return l
}

func parseColumn(kind byte, details *core.Fields) logColumn {
	const float, double, bit, clock, packedBlob, packedVarchar, vector, enum, set, geometry = 4, 5, 16, 19, 140, 141, 242, 247, 248, 255
	c := logColumn{kind: kind, size: fixedSizes[kind]}
	switch kind {
	case float, double:
		c.size = int(details.Byte())
	case blobType, packedBlob, vector, jsonType, geometry:
		c.prefix = int(details.Byte())
	case varcharType, packedVarchar:
		c.prefix = prefixFor(int(details.Little(2)))
	case timestampType, datetimeType, clock:
		c.scale = int(details.Byte())
		c.size = map[byte]int{timestampType: 4, datetimeType: 5, clock: 3}[kind] + (c.scale+1)/2
	case bit:
		c.size = bitmapSize(int(details.Byte())) + int(details.Byte())
	case decimalType:
		c.digits, c.scale = int(details.Byte()), int(details.Byte())
		c.size = decimalSize(max(0, c.digits-c.scale)) + decimalSize(c.scale)
	case charType: // its real type lends two bits to its length
		actual, length := details.Byte(), int(details.Byte())
		c.kind, c.length = actual|0x30, length|int(^actual&0x30)<<4
		if c.kind == enum || c.kind == set {
			c.size = length
		} else {
			c.prefix = prefixFor(c.length)
		}
	}
	details.Short = details.Short || c.size+c.prefix == 0
	return c
}

func prefixFor(length int) int {
	if length < 256 {
		return 1
	}
	return 2
}

// decimalSize is the bytes of some digits: four for each nine.
func decimalSize(digits int) int { return digits/9*4 + (digits%9+1)/2 }

func (c *logColumn) take(f *core.Fields) []byte {
	if c.prefix == 0 {
		return f.Bytes(c.size)
	}
	return f.Bytes(int(f.Little(c.prefix)))
}

// keyColumn is what the catalog adds to a column of the log.
type keyColumn struct {
	// index counts the table's columns before it.
	index    int
	dataType string
	unsigned bool
	// charset is nil for bytes, and for text that only the server can convert.
	charset *core.Charset
}

// appendText writes a value of a key as a query would give it. It returns nil where it cannot.
func (k *keyColumn) appendText(text []byte, c *logColumn, value []byte) []byte {
	f := &core.Fields{Rest: value}
	switch c.kind {
	case tinyType, shortType, longType, longLongType, int24Type:
		if k.unsigned {
			return strconv.AppendUint(text, littleEndian(value), 10)
		}
		return strconv.AppendInt(text, signed(value), 10)
	case yearType:
		if value[0] == 0 {
			return append(text, '0')
		}
		return strconv.AppendInt(text, 1900+int64(value[0]), 10)
	case decimalType:
		return appendDecimal(text, c, value)
	case dateType:
		n := f.Little(3)
		return fmt.Appendf(text, "%04d-%02d-%02d", n>>9, n>>5&15, n&31)
	case datetimeType:
		n := f.Big(5)
		months := n >> 22 & (1<<17 - 1)
		text = fmt.Appendf(text, "%04d-%02d-%02d %02d:%02d:%02d", months/13, months%13, n>>17&31, n>>12&31, n>>6&63, n&63)
		return appendFraction(text, f)
	case timestampType:
		if seconds := int64(f.Big(4)); seconds != 0 {
			return append(appendFraction(time.Unix(seconds, 0).UTC().AppendFormat(text, time.DateTime), f), "+00:00"...)
		}
	case varcharType, charType, blobType:
		return k.appendString(text, c, value)
	}
	return nil
}

func (k *keyColumn) appendString(text []byte, c *logColumn, value []byte) []byte {
	switch {
	case k.dataType == "binary": // the log leaves out the zeros at its end
		return append(append(text, value...), make([]byte, max(0, c.length-len(value)))...)
	case k.dataType == "varbinary", strings.HasSuffix(k.dataType, "blob"):
		return append(text, value...)
	case k.charset != nil:
		if decoded, err := k.charset.Decode(new([]byte), value); err == nil {
			return append(text, decoded...)
		}
	}
	return nil
}

// appendFraction takes the rest of a time, which has two digits to a byte.
func appendFraction(text []byte, f *core.Fields) []byte {
	size := len(f.Rest)
	if size == 0 {
		return text
	}
	return fmt.Appendf(text, ".%0*d", 2*size, f.Big(size))
}

// appendDecimal reads groups of nine digits, with the shorter ones outermost. A negative number has all its bits turned.
func appendDecimal(text []byte, c *logColumn, value []byte) []byte {
	plain := append([]byte(nil), value...)
	if value[0]&0x80 == 0 {
		text = append(text, '-')
		for i := range plain {
			plain[i] = ^plain[i]
		}
	}
	plain[0] ^= 0x80
	f := &core.Fields{Rest: plain}
	group := func(digits int) {
		if digits > 0 {
			text = fmt.Appendf(text, "%0*d", digits, f.Big(decimalSize(digits)))
		}
	}
	text = append(text, '0')
	whole := c.digits - c.scale
	group(whole % 9)
	for range whole / 9 {
		group(9)
	}
	if c.scale > 0 {
		text = append(text, '.')
	}
	for range c.scale / 9 {
		group(9)
	}
	group(c.scale % 9)
	return text
}
