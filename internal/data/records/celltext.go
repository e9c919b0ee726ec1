package records

import (
	"math"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/decimal128"

	"github.com/starflow-etl/starflow/values"
)

// CellText appends the text of one cell, which must not be NULL.
type CellText func(dst []byte, row int) []byte

// TextOf writes a column's cells with every digit kept, in the form that
// [Appender.Parse] reads. Instants are in UTC, binary values are their bytes,
// and nested values are JSON.
func TextOf(field arrow.Field, column arrow.Array) CellText {
	if integers := integersOf(column); integers != nil {
		return func(dst []byte, row int) []byte { return strconv.AppendInt(dst, integers(row), 10) }
	}
	switch column := column.(type) {
	case *array.String:
		return func(dst []byte, row int) []byte { return append(dst, column.Value(row)...) }
	case interface{ Value(int) []byte }:
		return func(dst []byte, row int) []byte { return append(dst, column.Value(row)...) }
	case *array.Boolean:
		return func(dst []byte, row int) []byte { return strconv.AppendBool(dst, column.Value(row)) }
	case *array.Uint64:
		return func(dst []byte, row int) []byte { return strconv.AppendUint(dst, column.Value(row), 10) }
	case *array.Float32:
		return func(dst []byte, row int) []byte { return AppendFloat(dst, float64(column.Value(row)), 32) }
	case *array.Float64:
		return func(dst []byte, row int) []byte { return AppendFloat(dst, column.Value(row), 64) }
	case *array.Decimal128:
		scale := column.DataType().(*arrow.Decimal128Type).Scale
		return func(dst []byte, row int) []byte { return appendDecimal(dst, column.Value(row), scale) }
	case *array.Date32:
		return func(dst []byte, row int) []byte {
			days := column.Value(row)
			if days >= DateInfinity || days <= -DateInfinity {
				return appendInfinity(dst, days < 0)
			}
			return appendCalendar(dst, time.Unix(int64(days)*secondsPerDay, 0), dateKind)
		}
	case *array.Timestamp:
		kind, unit := kindOf(field), column.DataType().(*arrow.TimestampType).Unit
		return func(dst []byte, row int) []byte {
			ticks := column.Value(row)
			if ticks >= TimestampInfinity || ticks <= -TimestampInfinity {
				return appendInfinity(dst, ticks < 0)
			}
			return appendCalendar(dst, ticks.ToTime(unit), kind)
		}
	case *array.Time64:
		tick := int64(column.DataType().(*arrow.Time64Type).Unit.Multiplier())
		return func(dst []byte, row int) []byte { return appendClock(dst, int64(column.Value(row))*tick) }
	case *array.Struct, array.ListLike:
		return JSONOf(field, column)
	case *array.Dictionary:
		field.Type = column.Dictionary().DataType()
		entries := TextOf(field, column.Dictionary())
		return func(dst []byte, row int) []byte { return entries(dst, column.GetValueIndex(row)) }
	}
	return func(dst []byte, row int) []byte { return append(dst, values.Text(Cell(field, column, row))...) }
}

// integersOf reads a column of any integer type that int64 holds. It is nil for others.
func integersOf(column arrow.Array) func(row int) int64 {
	switch column := column.(type) {
	case *array.Int8:
		return asInt64(column.Int8Values())
	case *array.Int16:
		return asInt64(column.Int16Values())
	case *array.Int32:
		return asInt64(column.Int32Values())
	case *array.Int64:
		return asInt64(column.Int64Values())
	case *array.Uint8:
		return asInt64(column.Uint8Values())
	case *array.Uint16:
		return asInt64(column.Uint16Values())
	case *array.Uint32:
		return asInt64(column.Uint32Values())
	}
	return nil
}

func asInt64[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32](cells []T) func(int) int64 {
	return func(row int) int64 { return int64(cells[row]) }
}

// AppendFloat writes the shortest text that reads back as a float of the given bits.
func AppendFloat(dst []byte, f float64, bits int) []byte {
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.AppendFloat(dst, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, bits)
}

func appendDecimal(dst []byte, unscaled decimal128.Num, scale int32) []byte {
	if unscaled == DecimalNaN {
		return append(dst, "NaN"...)
	}
	size := unscaled.Abs()
	if size.HighBits() != 0 || scale < 0 || scale > 19 {
		return append(dst, DecimalText(unscaled, scale)...)
	}
	if unscaled.Sign() < 0 {
		dst = append(dst, '-')
	}
	one := powerOfTen(int(scale))
	dst = strconv.AppendUint(dst, size.LowBits()/one, 10)
	if scale == 0 {
		return dst
	}
	return appendPadded(append(dst, '.'), size.LowBits()%one, int(scale))
}

func powerOfTen(exponent int) uint64 { return decimal128.GetScaleMultiplier(exponent).LowBits() }

// appendPadded writes n with at least the given digits.
func appendPadded(dst []byte, n uint64, digits int) []byte {
	if digits == 2 && n < 100 {
		return append(dst, '0'+byte(n/10), '0'+byte(n%10))
	}
	for ; digits > 1 && n < powerOfTen(digits-1); digits-- {
		dst = append(dst, '0')
	}
	return strconv.AppendUint(dst, n, 10)
}

func appendInfinity(dst []byte, negative bool) []byte {
	if negative {
		dst = append(dst, '-')
	}
	return append(dst, "infinity"...)
}

const secondsPerDay = 24 * 60 * 60

// appendCalendar writes t in UTC. Years before 1 end in " BC", as in PostgreSQL.
func appendCalendar(dst []byte, t time.Time, kind valueKind) []byte {
	t = t.UTC()
	year, month, day := t.Date()
	dst = append(appendPadded(dst, uint64(max(year, 1-year)), 4), '-')
	dst = appendPadded(append(appendPadded(dst, uint64(month), 2), '-'), uint64(day), 2)
	if kind != dateKind {
		dst = appendClock(append(dst, ' '), int64(t.Sub(t.Truncate(24*time.Hour))))
	}
	if kind == instantKind {
		dst = append(dst, "+00:00"...)
	}
	if year < 1 {
		dst = append(dst, " BC"...)
	}
	return dst
}

// appendClock writes a time of day.
func appendClock(dst []byte, nanoseconds int64) []byte {
	seconds, fraction, digits := uint64(nanoseconds)/1e9, uint64(nanoseconds)%1e9, 9
	dst = append(appendPadded(dst, seconds/3600, 2), ':')
	dst = appendPadded(append(appendPadded(dst, seconds/60%60, 2), ':'), seconds%60, 2)
	if fraction == 0 {
		return dst
	}
	for ; fraction%10 == 0; digits-- {
		fraction /= 10
	}
	return appendPadded(append(dst, '.'), fraction, digits)
}
