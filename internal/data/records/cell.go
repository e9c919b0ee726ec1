package records

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/decimal128"

	"github.com/starflow-etl/starflow/values"
)

// Cell returns one cell as a value (see package values) that shares no memory
// with the column. It boxes, so it is for messages, cursors and small tables.
// Infinite dates, decimal NaN, times of day and intervals come back as text.
func Cell(field arrow.Field, column arrow.Array, row int) any {
	if column.DataType().ID() == arrow.NULL || column.IsNull(row) {
		return nil
	}
	switch column := column.(type) {
	case *array.String:
		text := strings.Clone(column.Value(row))
		if LogicalOf(field) == Numeric {
			if number, err := values.ParseDecimal(text); err == nil {
				return number
			}
		}
		return text
	case *array.Binary:
		return bytes.Clone(column.Value(row))
	case *array.Decimal128:
		if column.Value(row) == DecimalNaN {
			return "NaN"
		}
		return values.Decimal(DecimalText(column.Value(row), column.DataType().(*arrow.Decimal128Type).Scale))
	case *array.Date32:
		return dateCell(column.Value(row))
	case *array.Timestamp:
		return timestampCell(column.Value(row), column.DataType().(*arrow.TimestampType))
	case *array.Time64:
		return timeText(int64(column.Value(row)) * int64(column.DataType().(*arrow.Time64Type).Unit.Multiplier()))
	case *array.MonthDayNanoInterval:
		return IntervalText(column.Value(row))
	case *array.Dictionary:
		return Cell(field, column.Dictionary(), column.GetValueIndex(row))
	case *array.Struct:
		dict := &values.Dict{}
		for i, member := range column.DataType().(*arrow.StructType).Fields() {
			dict.Set(member.Name, Cell(member, column.Field(i), row))
		}
		return dict
	case *array.Map:
		dict := &values.Dict{}
		for i, end := column.ValueOffsets(row); i < end; i++ {
			dict.Set(values.Text(Cell(arrow.Field{}, column.Keys(), int(i))), Cell(field, column.Items(), int(i)))
		}
		return dict
	case array.ListLike:
		list := []any{}
		for i, end := column.ValueOffsets(row); i < end; i++ {
			list = append(list, Cell(field, column.ListValues(), int(i)))
		}
		return list
	}
	return primitiveCell(column, row)
}

// Row returns one row as a dict from the columns' names to their cells.
func Row(record arrow.Record, row int) *values.Dict {
	cells := &values.Dict{}
	for i, column := range record.Columns() {
		field := record.Schema().Field(i)
		cells.Set(field.Name, Cell(field, column, row))
	}
	return cells
}

func primitiveCell(column arrow.Array, row int) any {
	switch column := column.(type) {
	case *array.Boolean:
		return column.Value(row)
	case *array.Int8:
		return int64(column.Value(row))
	case *array.Int16:
		return int64(column.Value(row))
	case *array.Int32:
		return int64(column.Value(row))
	case *array.Int64:
		return column.Value(row)
	case *array.Uint8:
		return int64(column.Value(row))
	case *array.Uint16:
		return int64(column.Value(row))
	case *array.Uint32:
		return int64(column.Value(row))
	case *array.Uint64:
		return values.Int(new(big.Int).SetUint64(column.Value(row)))
	case *array.Float32:
		return float64(column.Value(row))
	case *array.Float64:
		return column.Value(row)
	}
	return strings.Clone(column.ValueStr(row))
}

func dateCell(days arrow.Date32) any {
	switch {
	case days >= DateInfinity:
		return "infinity"
	case days <= -DateInfinity:
		return "-infinity"
	}
	return values.DateOf(days.ToTime())
}

func timestampCell(ticks arrow.Timestamp, kind *arrow.TimestampType) any {
	switch {
	case ticks >= TimestampInfinity:
		return "infinity"
	case ticks <= -TimestampInfinity:
		return "-infinity"
	case kind.TimeZone == "":
		return values.DateTimeOf(ticks.ToTime(kind.Unit))
	}
	return ticks.ToTime(kind.Unit)
}

// DecimalText writes an unscaled number in plain notation, with scale digits
// after the point.
func DecimalText(unscaled decimal128.Num, scale int32) string {
	digits, negative := strings.CutPrefix(unscaled.BigInt().String(), "-")
	if places := int(scale); places > 0 {
		digits = strings.Repeat("0", max(0, places+1-len(digits))) + digits
		digits = digits[:len(digits)-places] + "." + digits[len(digits)-places:]
	} else if digits != "0" {
		digits += strings.Repeat("0", -places)
	}
	if negative {
		return "-" + digits
	}
	return digits
}

// IntervalText writes an interval in a form that PostgreSQL reads: "30:15:00",
// or "1 mons 2 days -00:00:01.5".
func IntervalText(interval arrow.MonthDayNanoInterval) string {
	text := timeText(interval.Nanoseconds)
	if interval.Months != 0 || interval.Days != 0 {
		text = fmt.Sprintf("%d mons %d days %s", interval.Months, interval.Days, text)
	}
	return text
}

// timeText writes nanoseconds as hours, minutes and seconds, never wrapping.
func timeText(nanoseconds int64) string {
	sign, length := "", time.Duration(nanoseconds).Abs()
	if nanoseconds < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s%02d:%s", sign, length/time.Hour, time.Time{}.Add(length%time.Hour).Format("04:05.999999999"))
}
