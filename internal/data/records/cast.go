package records

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// CastRules are the choices of a [Caster]. The zero value changes no value.
type CastRules struct {
	// Zone and Truncate are as for [Appender].
	Zone     *time.Location
	Truncate bool
	// Filter sees the text of each value, or of each item of a list, before it is
	// read. It returns the text to read, or nil for NULL. Where Suspect is set,
	// Filter is spared the columns of which Suspect reports false.
	Filter  func(text []byte) ([]byte, error)
	Suspect func(column arrow.Array) bool
	// AsValues takes a JSON string and a text for the same value, as they are within
	// a list or a struct. Otherwise text is taken to spell JSON, and the reverse.
	AsValues bool
}

// Caster converts columns of one type to another, exactly or not at all.
type Caster struct {
	from, to arrow.Field
	rules    CastRules
	out      *Appender
	// items is set between two lists, and members between two structs that differ.
	items   *Caster
	members []memberCast
	// spelling is set where a file's own text must be given back.
	spelling      *Spelling
	text, spelled []byte
}

// CastError is a value that does not fit.
type CastError struct {
	// Row is the index in the column that was cast.
	Row   int
	Value string
	// Err completes "the value …".
	Err error
}

func (e *CastError) Error() string {
	value := e.Value
	if utf8.RuneCountInString(value) > 60 {
		value = string([]rune(value)[:60]) + "…"
	}
	return fmt.Sprintf("the value %s %v", strconv.Quote(value), e.Err)
}

// Unwrap returns the reason.
func (e *CastError) Unwrap() error { return e.Err }

// NewCaster fails where no value of the one type could be a value of the other.
func NewCaster(from, to arrow.Field, rules CastRules) (*Caster, error) {
	c := &Caster{from: from, to: to, rules: rules, out: NewAppender(to)}
	c.out.Zone, c.out.Truncate = rules.Zone, rules.Truncate
	if IsPlainText(to) {
		c.spelling = spellingOf(from)
	}
	switch source, target := kindOf(from), kindOf(to); {
	case from.Type.ID() == arrow.STRUCT && to.Type.ID() == arrow.STRUCT && !arrow.TypeEqual(from.Type, to.Type, arrow.CheckMetadata()):
		return c, c.matchMembers()
	case source == listKind && target == listKind:
		var err error
		rules.AsValues = rules.AsValues || kindOf(ItemOf(from)) == jsonKind
		c.items, err = NewCaster(ItemOf(from), ItemOf(to), rules)
		return c, err
	case source == nullKind, arrow.TypeEqual(from.Type, to.Type):
	case target == otherKind:
		return nil, c.mismatch()
	case source == textKind, source == jsonKind, source == otherKind, target == textKind, target == jsonKind:
	case source.isNumber() && target.isNumber(), source.isCalendar() && target.isCalendar(), source.isClock() && target.isClock():
	case source == binaryKind && target == uuidKind:
	default:
		return nil, c.mismatch()
	}
	return c, nil
}

func (c *Caster) mismatch() error {
	return fmt.Errorf("%s cannot become %s", TypeName(c.from), TypeName(c.to))
}

// Truncated counts the values that have lost digits under CastRules.Truncate.
func (c *Caster) Truncated() int64 {
	if c.items != nil {
		return c.items.Truncated()
	}
	return c.out.Truncated
}

// Cast returns the column in the new type, sharing its memory where nothing
// changes. The caller releases it. Its error is a *CastError.
func (c *Caster) Cast(mem memory.Allocator, column arrow.Array) (arrow.Array, error) {
	if c.items != nil {
		return c.castList(mem, column.(*array.List))
	}
	if c.members != nil {
		return c.castStruct(mem, column.(*array.Struct))
	}
	if column.DataType().ID() == arrow.NULL {
		return Nulls(mem, c.to.Type, column.Len()), nil
	}
	filter := c.rules.Filter
	if c.rules.Suspect != nil && !c.rules.Suspect(column) {
		filter = nil
	}
	if filter == nil && c.holds(column) {
		column.Retain()
		return column, nil
	}
	text := TextOf(c.from, column)
	if c.rules.AsValues && c.out.kind == jsonKind {
		text = JSONOf(c.from, column)
	} else if c.rules.AsValues && kindOf(c.from) == jsonKind {
		text = unquoted(text)
	}
	convert := c.converter(column, text, filter)
	before := c.out.Truncated
	for row := range column.Len() {
		if column.IsNull(row) {
			c.out.Null()
		} else if err := convert(row); err != nil {
			c.out.Reset()
			c.out.Truncated = before
			return nil, &CastError{Row: row, Value: string(text(nil, row)), Err: err}
		}
	}
	return c.out.Take(mem), nil
}

// Nulls returns a column of NULLs.
func Nulls(mem memory.Allocator, kind arrow.DataType, rows int) arrow.Array {
	builder := array.NewBuilder(mem, kind)
	defer builder.Release()
	builder.AppendNulls(rows)
	return builder.NewArray()
}

// holds reports whether the column is already of the new type, and within its limits.
func (c *Caster) holds(column arrow.Array) bool {
	if !arrow.TypeEqual(c.from.Type, c.to.Type) || c.spelling != nil || c.rules.AsValues && kindOf(c.from) == jsonKind && c.out.kind != jsonKind {
		return false
	}
	switch out := c.out; out.kind {
	case textKind, binaryKind:
		if out.length == 0 {
			return true
		}
		offsets := column.(interface{ ValueOffsets() []int32 }).ValueOffsets()
		for row := range column.Len() {
			if int(offsets[row+1]-offsets[row]) > out.length {
				if text, ok := column.(*array.String); !ok || utf8.RuneCountInString(text.Value(row)) > out.length {
					return false
				}
			}
		}
	case intervalKind:
		step := int64(powerOfTen(9 - out.digits))
		return !slices.ContainsFunc(column.(*array.MonthDayNanoInterval).MonthDayNanoIntervalValues(),
			func(cell arrow.MonthDayNanoInterval) bool { return cell.Nanoseconds%step != 0 })
	case zonelessKind, instantKind, timeKind:
		// What the stream declares is not trusted: a step of the flow may have added digits since.
		step := int64(powerOfTen(DigitsOf(arrow.Field{Type: c.to.Type}) - out.digits))
		return step == 1 || column.NullN() == column.Len() ||
			!slices.ContainsFunc(arrow.GetValues[int64](column.Data(), 1), func(ticks int64) bool { return ticks%step != 0 })
	case decimalKind, uuidKind, jsonKind:
		return kindOf(c.from) == out.kind && (out.precision == 0 || out.width > 0)
	}
	return true
}

// converter returns a function that appends one cell. The common casts go
// directly, and all others by way of the cell's text.
func (c *Caster) converter(column arrow.Array, text CellText, filter func([]byte) ([]byte, error)) func(row int) error {
	out := c.out
	switch column := column.(type) {
	case *array.Boolean:
		if out.kind.isNumber() {
			text = func(dst []byte, row int) []byte {
				if column.Value(row) {
					return append(dst, '1')
				}
				return append(dst, '0')
			}
		}
	case *array.Float32:
		if out.kind == floatKind && out.width == 8 {
			text = func(dst []byte, row int) []byte { return AppendFloat(dst, float64(column.Value(row)), 64) }
		}
	}
	byText := func(row int) (err error) {
		if c.text == nil {
			c.text = make([]byte, 0, 64) // so that empty text is not nil
		}
		c.text = text(c.text[:0], row)
		value := c.text
		if c.spelling != nil {
			if c.spelled, err = c.spelling.Append(c.spelled[:0], value); err != nil {
				return err
			}
			value = c.spelled
		}
		if filter != nil {
			if value, err = filter(value); err != nil {
				return err
			}
		}
		switch {
		case value == nil:
			out.Null()
		case out.kind == uuidKind && len(value) == 16 && column.DataType().ID() == arrow.BINARY:
			out.UUID(value)
		default:
			return out.Parse(value)
		}
		return nil
	}
	integers := integersOf(column)
	if integers == nil || filter != nil || out.kind != integerKind && out.kind != boolKind {
		return byText
	}
	least, greatest := uint64(0), uint64(1)
	if out.kind == integerKind {
		least, greatest = integerRange(c.to.Type)
	}
	low, high := int64(-least), int64(min(greatest, math.MaxInt64))
	return func(row int) error {
		n := integers(row)
		if n < low || n > high {
			return byText(row)
		}
		out.Integer(uint64(n))
		return nil
	}
}

func (c *Caster) castList(mem memory.Allocator, column *array.List) (arrow.Array, error) {
	if column.Len() == 0 {
		return c.out.Take(mem), nil
	}
	first, _ := column.ValueOffsets(0)
	_, last := column.ValueOffsets(column.Len() - 1)
	used := array.NewSlice(column.ListValues(), first, last)
	defer used.Release()
	items, err := c.items.Cast(mem, used)
	if misfit, ok := err.(*CastError); ok { //nolint:errorlint // Cast never wraps it
		misfit.Row = sort.Search(column.Len(), func(row int) bool {
			_, end := column.ValueOffsets(row)
			return end-first > int64(misfit.Row)
		})
		return nil, misfit
	}
	defer items.Release()
	if items == used && arrow.TypeEqual(column.DataType(), c.to.Type) {
		column.Retain()
		return column, nil
	}
	shape := c.out
	defer shape.Reset()
	for row := range column.Len() {
		if column.IsNull(row) {
			shape.nulls = append(shape.nulls, int32(row))
		}
		_, end := column.ValueOffsets(row)
		shape.ends = append(shape.ends, int32(end-first))
	}
	return assemble(c.to.Type, column.Len(), shape.layout(mem), len(shape.nulls), items.Data()), nil
}
