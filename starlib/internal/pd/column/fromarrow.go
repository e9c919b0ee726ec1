package column

import (
	"math"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// source is a column of an input. Its arrays are on Go's heap, so none needs releasing.
type source struct {
	t      *py.Thread
	field  arrow.Field
	chunks []arrow.Array
	dtype  DType
	read   func(row int) py.Value
	keys   *numbering // of every row, once made
}

// FromArrow makes a column of the chunks of an input, which it neither changes nor releases.
func FromArrow(t *py.Thread, field arrow.Field, chunks []arrow.Array) *Column {
	s := &source{t: t, field: field, chunks: chunks}
	s.dtype = s.pandasType()
	return s.view(s.dtype, nil)
}

func (s *source) pandasType() DType {
	switch kind := s.field.Type; {
	case arrow.IsInteger(kind.ID()):
		if kind.ID() == arrow.UINT64 && s.exceedsInt64() {
			return Objects
		}
		return Ints
	case arrow.IsFloating(kind.ID()):
		return Floats
	case kind.ID() == arrow.BOOL:
		for _, chunk := range s.chunks {
			if chunk.NullN() > 0 {
				return Objects
			}
		}
		return Bools
	case kind.ID() == arrow.STRING && records.LogicalOf(s.field) != records.Numeric, kind.ID() == arrow.LARGE_STRING:
		return Strs
	case kind.ID() == arrow.INTERVAL_MONTH_DAY_NANO:
		return DType{Kind: TimeDelta, Unit: pdtime.Micro}
	case kind.ID() == arrow.TIMESTAMP:
		stamp := kind.(*arrow.TimestampType)
		dtype := DType{Kind: DateTime, Unit: pdtime.Unit(stamp.Unit)}
		if stamp.TimeZone != "" {
			dtype.Zone = pdtime.ParseZone(s.t, py.Str(stamp.TimeZone))
		}
		return dtype
	}
	return Objects
}

func (s *source) exceedsInt64() bool {
	for _, chunk := range s.chunks {
		for row, n := range chunk.(*array.Uint64).Uint64Values() {
			if n > math.MaxInt64 && chunk.IsValid(row) {
				return true
			}
		}
	}
	return false
}

// view makes the column of some rows, or with nil of all.
func (s *source) view(dtype DType, rows []int) *Column {
	c := &Column{Type: dtype, n: len(rows), source: s, rows: rows}
	if rows == nil {
		for _, chunk := range s.chunks {
			c.n += chunk.Len()
		}
	}
	c.get = s.at
	if rows != nil {
		c.get = reading(s.at, dtype, rows)
	}
	return c
}

func (s *source) at(row int) py.Value {
	if s.read == nil {
		s.read = s.reader(s.whole())
	}
	return s.read(row)
}

// whole returns the chunks as one array.
func (s *source) whole() arrow.Array {
	if len(s.chunks) != 1 {
		s.chunks = []arrow.Array{join(s.field.Type, s.chunks)}
	}
	return s.chunks[0]
}

func join(kind arrow.DataType, chunks []arrow.Array) arrow.Array {
	if len(chunks) == 0 {
		return records.Nulls(memory.DefaultAllocator, kind, 0)
	}
	joined, err := array.Concatenate(chunks, memory.DefaultAllocator)
	if err != nil {
		panic(py.Unsupported("a %s column of this size (%v)", kind, err))
	}
	return joined
}

func (s *source) reader(data arrow.Array) func(row int) py.Value {
	gap := s.dtype.gapFor(s.t, py.None)
	if s.dtype.Kind == Object {
		gap = py.None
	}
	box := s.boxer(data)
	if data.NullN() == 0 {
		return box
	}
	return func(row int) py.Value {
		if data.IsNull(row) || data.DataType().ID() == arrow.NULL {
			return gap
		}
		return box(row)
	}
}

func (s *source) boxer(data arrow.Array) func(row int) py.Value {
	t := s.t
	plain := func(row int) py.Value { return t.FromPlain(records.Cell(s.field, data, row)) }
	finite := func(row int) {
		if text, infinite := records.Cell(s.field, data, row).(string); infinite {
			panic(py.Unsupported("the value %s, in the column %s,", text, s.field.Name))
		}
	}
	switch data := data.(type) {
	case *array.Int64:
		return func(row int) py.Value { return py.Int(data.Value(row)) }
	case *array.Int32:
		return func(row int) py.Value { return py.Int(data.Value(row)) }
	case *array.Float64:
		return func(row int) py.Value { return py.Float(data.Value(row)) }
	case *array.String:
		if s.dtype.Kind == Str {
			return func(row int) py.Value { return py.Str(data.Value(row)) }
		}
		return func(row int) py.Value { return t.Call(pydecimal.Type, py.Str(data.Value(row))) }
	case *array.Decimal128:
		scale := data.DataType().(*arrow.Decimal128Type).Scale
		return func(row int) py.Value {
			if data.Value(row) == records.DecimalNaN {
				return t.Call(pydecimal.Type, py.Str("NaN"))
			}
			return pydecimal.New(data.Value(row).BigInt(), -int(scale))
		}
	case *array.Date32:
		return func(row int) py.Value {
			finite(row)
			return pytime.DateOf(data.Value(row).ToTime())
		}
	case *array.Timestamp:
		return func(row int) py.Value {
			finite(row)
			at := data.Value(row).ToTime(arrow.TimeUnit(s.dtype.Unit))
			if at.Nanosecond()%1000 != 0 {
				panic(py.Unsupported("a time finer than a microsecond, in the column %s,", s.field.Name))
			}
			return pdtime.NewTimestamp(t, at.UnixMicro(), s.dtype.Zone, s.dtype.Unit)
		}
	case *array.Time64:
		return func(row int) py.Value { return t.CallMethod(pytime.TimeType, "fromisoformat", plain(row)) }
	case *array.MonthDayNanoInterval:
		return func(row int) py.Value {
			length := data.Value(row)
			if length.Months != 0 {
				panic(py.Unsupported("an interval of months, in the column %s,", s.field.Name))
			}
			return pdtime.NewTimedelta(int64(length.Days)*pdtime.Day+time.Duration(length.Nanoseconds).Microseconds(), pdtime.Micro)
		}
	}
	return plain
}

func isDecimalNaN(v py.Value) bool {
	d, ok := v.(*pydecimal.Decimal)
	return ok && d.IsNaN()
}
