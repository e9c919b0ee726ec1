package xlsx

import (
	"bytes"
	"fmt"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// exactDigits is how many digits of a number Excel keeps.
const exactDigits = 15

// Column spells the cells of one column.
type Column struct {
	// AsText counts the numbers and dates that Excel cannot hold, and that were written as text.
	AsText int

	field   arrow.Field
	zone    *time.Location
	letters string
	value   []byte
}

// NewColumn is for the column at a place from 1. Excel has no time zones, so
// instants are written as the clock reads in zone.
func NewColumn(place int, field arrow.Field, zone *time.Location) *Column {
	return &Column{field: field, zone: zone, letters: ColumnName(place)}
}

// AppendHeader appends the cell of the column's name, in the first row.
func (c *Column) AppendHeader(dst []byte) []byte {
	return c.appendText(dst, 1, headerStyle, []byte(c.field.Name))
}

// Append appends a cell that is not NULL, given its text, in the row with a number.
func (c *Column) Append(dst []byte, number int, values arrow.Array, row int, text []byte) ([]byte, error) {
	look := plainStyle
	c.value = c.value[:0]
	switch values := values.(type) {
	case *array.Boolean:
		if dst = c.start(dst, number, plainStyle); values.Value(row) {
			return append(dst, ` t="b"><v>1</v></c>`...), nil
		}
		return append(dst, ` t="b"><v>0</v></c>`...), nil
	case *array.Float32, *array.Float64:
		if !records.IsNonFinite(text) {
			c.value = append(c.value, text...)
		}
	case *array.Date32:
		if days := int64(values.Value(row)) - epoch().Unix()/(24*60*60); days >= firstSoundDay && days < endOfDays {
			look, c.value = dateStyle, strconv.AppendInt(c.value, days, 10)
		}
	case *array.Timestamp:
		moment := values.Value(row).ToTime(values.DataType().(*arrow.TimestampType).Unit)
		if records.IsInstant(c.field) {
			_, offset := moment.In(c.zone).Zone()
			moment = moment.Add(time.Duration(offset) * time.Second)
		}
		if moment.Year() > 1900 && moment.Year() < 10000 {
			look = c.setDays(moment.UnixMicro()-epoch().UnixMicro(), timestampStyle)
		}
	case *array.Time64:
		look = c.setDays(int64(values.Value(row)), timeStyle)
	default:
		if !records.IsNumber(c.field) {
			return c.appendText(dst, number, textStyle, text), c.checkLength(text)
		}
		if look = numberStyle(c.field); isExact(text) {
			c.value = append(c.value, text...)
		}
	}
	if len(c.value) == 0 {
		c.AsText++
		return c.appendText(dst, number, textStyle, text), c.checkLength(text)
	}
	return append(append(append(c.start(dst, number, look), "><v>"...), c.value...), "</v></c>"...), nil
}

// setDays sets the value from microseconds, if it can hold them, and returns
// the style, or the one after it if there is a fraction of a second to show.
func (c *Column) setDays(since int64, look int) int {
	days := float64(since/microsPerDay) + float64(since%microsPerDay)/microsPerDay
	switch {
	case since%1e6 == 0:
		c.value = strconv.AppendFloat(c.value, days, 'f', -1, 64)
		return look
	case micros(days, 1) == since:
		c.value = strconv.AppendFloat(c.value, days, 'f', 17, 64)
	}
	return look + 1
}

func isExact(number []byte) bool {
	if records.IsNonFinite(number) || bytes.ContainsAny(number, "eE") {
		return false
	}
	whole, fraction, _ := bytes.Cut(bytes.TrimLeft(number, "-0"), []byte("."))
	return len(whole)+len(bytes.TrimRight(fraction, "0")) <= exactDigits
}

func (c *Column) checkLength(text []byte) error {
	if len(text) > maxText && len(utf16.Encode(bytes.Runes(text))) > maxText {
		return fmt.Errorf("column %q: a text is longer than the %d characters that a cell holds", c.field.Name, maxText)
	} else if !utf8.Valid(text) {
		return fmt.Errorf("column %q: a text is not UTF-8", c.field.Name)
	}
	return nil
}

func (c *Column) start(dst []byte, number, look int) []byte {
	dst = strconv.AppendInt(append(append(dst, `<c r="`...), c.letters...), int64(number), 10)
	return append(strconv.AppendInt(append(dst, `" s="`...), int64(look), 10), '"')
}

func (c *Column) appendText(dst []byte, number, look int, text []byte) []byte {
	dst = append(c.start(dst, number, look), ` t="inlineStr"><is><t xml:space="preserve">`...)
	return append(appendEscaped(dst, text), "</t></is></c>"...)
}

// width is in characters. Excel shows ### for a number or a date that does not fit.
func (c *Column) width() int {
	least := 18
	if c.field.Type.ID() == arrow.TIMESTAMP {
		least = 24
	}
	return min(max(least, utf8.RuneCountInString(c.field.Name)+2), 60)
}
