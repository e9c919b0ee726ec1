package postgres

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// encoder appends one cell that is not NULL. It returns nil for a value that the type cannot hold.
type encoder func(dst []byte, row int) []byte

// orNull makes an encoder take NULL too.
func orNull(null string, column arrow.Array, encode encoder) encoder {
	if column.NullN() == 0 {
		return encode
	}
	valid, offset := column.NullBitmapBytes(), column.Data().Offset()
	return func(dst []byte, row int) []byte {
		if len(valid) == 0 || bitutil.BitIsNotSet(valid, offset+row) {
			return append(dst, null...)
		}
		return encode(dst, row)
	}
}

// words returns the values of a fixed-width column as plain bits.
func words[T uint16 | uint32 | uint64](column arrow.Array) []T {
	return arrow.GetValues[T](column.Data(), 1)
}

// binaryEncoder writes cells in the type's binary form, each after its length.
func binaryEncoder(t *pgType, column arrow.Array) encoder {
	if column.NullN() == column.Len() {
		return nil // it is never called, and the column may have no buffers
	}
	put32, put64 := binary.BigEndian.AppendUint32, binary.BigEndian.AppendUint64
	switch t.wire {
	case wireBytes:
		cells := column.(array.BinaryLike)
		data, offsets := cells.ValueBytes(), cells.(interface{ ValueOffsets() []int32 }).ValueOffsets()
		return func(dst []byte, row int) []byte {
			cell := data[offsets[row]-offsets[0] : offsets[row+1]-offsets[0]]
			return append(binary.BigEndian.AppendUint32(dst, uint32(len(cell))), cell...)
		}
	case wireBool:
		cells := column.(*array.Boolean)
		return func(dst []byte, row int) []byte {
			if cells.Value(row) {
				return append(dst, 0, 0, 0, 1, 1)
			}
			return append(dst, 0, 0, 0, 1, 0)
		}
	case wire16:
		cells := words[uint16](column)
		return func(dst []byte, row int) []byte { return binary.BigEndian.AppendUint16(put32(dst, 2), cells[row]) }
	case wire32:
		cells := words[uint32](column)
		return func(dst []byte, row int) []byte { return binary.BigEndian.AppendUint64(dst, 4<<32|uint64(cells[row])) }
	case wire64:
		cells := words[uint64](column)
		return func(dst []byte, row int) []byte {
			return binary.BigEndian.AppendUint64(append(dst, 0, 0, 0, 8), cells[row])
		}
	case wireDate:
		cells := words[uint32](column)
		return func(dst []byte, row int) []byte {
			days, ok := toEpoch(int32(cells[row]), epochDays, math.MaxInt32)
			return only(ok, binary.BigEndian.AppendUint64(dst, 4<<32|uint64(uint32(days))))
		}
	case wireTimestamp:
		cells := words[uint64](column)
		return func(dst []byte, row int) []byte {
			ticks, ok := toEpoch(int64(cells[row]), epochMicroseconds, math.MaxInt64)
			return only(ok, binary.BigEndian.AppendUint64(append(dst, 0, 0, 0, 8), uint64(ticks)))
		}
	case wireMoney:
		cells := column.(*array.Decimal128)
		return func(dst []byte, row int) []byte {
			cents := cells.Value(row)
			return only(cents.HighBits() == int64(cents.LowBits())>>63, put64(put32(dst, 8), cents.LowBits()))
		}
	case wireInterval:
		cells := column.(*array.MonthDayNanoInterval)
		return func(dst []byte, row int) []byte {
			cell := cells.Value(row)
			return only(cell.Nanoseconds%1000 == 0, put32(put32(put64(put32(dst, 16), uint64(cell.Nanoseconds/1000)), uint32(cell.Days)), uint32(cell.Months)))
		}
	}
	body := variableEncoder(t, column)
	return func(dst []byte, row int) []byte {
		start := len(dst)
		if dst = body(append(dst, 0, 0, 0, 0), row); dst != nil {
			binary.BigEndian.PutUint32(dst[start:], uint32(len(dst)-start-4))
		}
		return dst
	}
}

func only(ok bool, dst []byte) []byte {
	if !ok {
		return nil
	}
	return dst
}

// toEpoch is the reverse of fromEpoch.
func toEpoch[T int32 | int64](value, epoch, greatest T) (T, bool) {
	switch {
	case value == greatest:
		return greatest, true
	case value <= -greatest:
		return -greatest - 1, true
	}
	return value - epoch, value > -greatest+epoch
}

const nullLength = "\xff\xff\xff\xff"

// variableEncoder writes cells whose length is known only afterwards, without it.
func variableEncoder(t *pgType, column arrow.Array) encoder {
	text := records.TextOf(t.field, column)
	var scratch []byte
	switch t.wire {
	case wireNumeric:
		decimals, _ := column.(*array.Decimal128)
		return func(dst []byte, row int) []byte {
			if decimals != nil {
				if dst, ok := appendSmallNumeric(dst, decimals.Value(row), t.scale); ok {
					return dst
				}
			}
			scratch = text(scratch[:0], row)
			dst, ok := appendNumeric(dst, scratch)
			return only(ok, dst)
		}
	case wireUUID:
		return func(dst []byte, row int) []byte {
			scratch = slices.DeleteFunc(text(scratch[:0], row), func(c byte) bool { return c == '-' })
			dst, err := hex.AppendDecode(dst, scratch)
			return only(err == nil && len(scratch) == 32, dst)
		}
	case wireJSONB:
		return func(dst []byte, row int) []byte { return text(append(dst, jsonbVersion), row) }
	case wireArray:
		return arrayEncoder(t, column.(*array.List))
	}
	return encoder(text)
}

func arrayEncoder(t *pgType, list *array.List) encoder {
	items := list.ListValues()
	item := orNull(nullLength, items, binaryEncoder(t.item, items))
	return func(dst []byte, row int) []byte {
		first, end := list.ValueOffsets(row)
		// One dimension, no flags, the items' type, the length and the lower bound.
		for _, word := range [...]uint32{1, 0, t.item.oid, uint32(end - first), 1} {
			dst = binary.BigEndian.AppendUint32(dst, word)
		}
		for i := int(first); i < int(end) && dst != nil; i++ {
			dst = item(dst, i)
		}
		return dst
	}
}

// textEncoder writes cells for a COPY in text format.
func textEncoder(field arrow.Field, column arrow.Array) encoder {
	text := inputText(field, column)
	var scratch []byte
	return func(dst []byte, row int) []byte {
		scratch = text(scratch[:0], row)
		for _, c := range scratch {
			if i := strings.IndexByte("\\\t\n\r", c); i >= 0 {
				dst, c = append(dst, '\\'), `\tnr`[i]
			}
			dst = append(dst, c)
		}
		return dst
	}
}

// inputText writes cells as the server's input functions read them.
func inputText(field arrow.Field, column arrow.Array) records.CellText {
	switch column := column.(type) {
	case *array.Binary:
		return func(dst []byte, row int) []byte { return hex.AppendEncode(append(dst, `\x`...), column.Value(row)) }
	case *array.List:
		item := inputText(records.ItemOf(field), column.ListValues())
		var scratch []byte
		return func(dst []byte, row int) []byte {
			dst = append(dst, '{')
			for i, end := column.ValueOffsets(row); i < end; i++ {
				if column.ListValues().IsNull(int(i)) {
					dst = append(dst, "NULL,"...)
					continue
				}
				dst, scratch = append(dst, '"'), item(scratch[:0], int(i))
				for _, c := range scratch {
					if c == '"' || c == '\\' {
						dst = append(dst, '\\')
					}
					dst = append(dst, c)
				}
				dst = append(dst, `",`...)
			}
			return append(bytes.TrimSuffix(dst, []byte(",")), '}')
		}
	}
	return records.TextOf(field, column)
}
