package route

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// A test tells, for a record, which of its rows pass.
type test func(arrow.Record) func(row int) bool

// column compares the cells of one column with values that a flow spells.
type column struct {
	arrow.Field
	index int
	zone  *time.Location
}

func columnOf(schema *arrow.Schema, name string, zone *time.Location) (column, error) {
	index, err := engine.Find(schema, name)
	if err != nil {
		return column{}, err
	}
	return column{schema.Field(index), index, zone}, nil
}

func (c column) isNull(record arrow.Record) func(int) bool {
	if c.Type.ID() == arrow.NULL {
		return func(int) bool { return true }
	}
	return record.Column(c.index).IsNull
}

// where tests the cells that are not NULL, and gives null for those that are.
func (c column) where(null bool, cells func(arrow.Array) func(int) bool) test {
	return func(record arrow.Record) func(int) bool {
		isNull, passes := c.isNull(record), cells(record.Column(c.index))
		return func(row int) bool {
			if isNull(row) {
				return null
			}
			return passes(row)
		}
	}
}

// texts gives each cell in one spelling for its value. A text lasts until the next call.
func (c column) texts(cells arrow.Array) func(int) []byte {
	text, isNumeric := records.TextOf(c.Field, cells), records.LogicalOf(c.Field) == records.Numeric
	var buffer []byte
	return func(row int) []byte {
		if buffer = text(buffer[:0], row); isNumeric && bytes.IndexByte(buffer, '.') >= 0 {
			return bytes.TrimSuffix(bytes.TrimRight(buffer, "0"), []byte("."))
		}
		return buffer
	}
}

// matching tests the text of the cells.
func (c column) matching(null bool, matches func(text []byte) bool) test {
	return c.where(null, func(cells arrow.Array) func(int) bool {
		text := c.texts(cells)
		return func(row int) bool { return matches(text(row)) }
	})
}

// parse returns a value as a column of one cell.
func (c column) parse(value string) (arrow.Array, error) {
	cell := records.NewAppender(c.Field)
	cell.Zone = c.zone
	if _, nested := c.Type.(arrow.NestedType); nested {
		return nil, fmt.Errorf("column %q is nested, and cannot be compared with a value", c.Name)
	} else if err := cell.Parse([]byte(value)); err != nil {
		return nil, fmt.Errorf("column %q is %s, and the value %q %w", c.Name, records.TypeName(c.Field), value, err)
	}
	return cell.Take(memory.DefaultAllocator), nil
}

// spell returns a value as texts would give it.
func (c column) spell(value string) (string, error) {
	if records.IsPlainText(c.Field) || c.Type.ID() == arrow.NULL {
		return value, nil
	}
	cell, err := c.parse(value)
	if err != nil {
		return "", err
	}
	defer cell.Release()
	return string(c.texts(cell)(0)), nil
}

// among tests whether a cell is, or is not, one of the values.
func (c column) among(values []string, wanted, null bool) (test, error) {
	set := map[string]bool{}
	for _, value := range values {
		spelled, err := c.spell(value)
		if err != nil {
			return nil, err
		}
		set[spelled] = true
	}
	return c.matching(null, func(text []byte) bool { return set[string(text)] == wanted }), nil
}

// compared tests the order, -1, 0 or 1, of a cell and a value. As in SQL, NaN
// is greater than any number.
func (c column) compared(value string, null bool, accepts func(order int) bool) (test, error) {
	if records.IsNumber(c.Field) {
		number := []byte(value)
		if _, ok := records.CompareNumbers(number, number); !ok {
			return nil, fmt.Errorf("column %q is %s, and the value %q is not a number", c.Name, records.TypeName(c.Field), value)
		}
		return c.matching(null, func(text []byte) bool {
			order, finite := records.CompareNumbers(text, number)
			if !finite && text[0] == '-' {
				order = -1
			} else if !finite {
				order = 1
			}
			return accepts(order)
		}), nil
	}
	spelled, err := c.spell(value)
	if err != nil || !records.IsCalendar(c.Field) && c.Type.ID() != arrow.INTERVAL_MONTH_DAY_NANO {
		bound := []byte(spelled)
		return c.matching(null, func(text []byte) bool { return accepts(bytes.Compare(text, bound)) }), err
	}
	cell, err := c.parse(value)
	if err != nil {
		return nil, err
	}
	defer cell.Release()
	bound := ticks(cell)(0)
	return c.where(null, func(cells arrow.Array) func(int) bool {
		at := ticks(cells)
		return func(row int) bool { return accepts(cmp.Compare(at(row), bound)) }
	}), nil
}

// ticks reads dates, timestamps or intervals as numbers in their order.
func ticks(cells arrow.Array) func(int) int64 {
	switch cells := cells.(type) {
	case *array.Date32:
		return func(row int) int64 { return int64(cells.Value(row)) }
	case *array.Timestamp:
		return func(row int) int64 { return int64(cells.Value(row)) }
	}
	return func(row int) int64 {
		length := cells.(*array.MonthDayNanoInterval).Value(row)
		return (int64(length.Months)*30+int64(length.Days))*(24*time.Hour).Microseconds() + length.Nanoseconds/1000
	}
}

// flagged reads a boolean column that a query has added. NULL gives null.
func flagged(index int, null bool) test {
	return column{index: index, Field: arrow.Field{Type: arrow.FixedWidthTypes.Boolean}}.where(null,
		func(cells arrow.Array) func(int) bool { return cells.(*array.Boolean).Value })
}
