package column

import (
	"fmt"
	"math"
	"math/big"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Arrow returns the column for an output. The cells of an input, however selected and ordered,
// keep their field and their bits. Other cells get the type that holds them all exactly.
func (c *Column) Arrow(t *py.Thread, name string) (arrow.Field, arrow.Array) {
	if c.source != nil {
		field, data := c.source.field, c.selected()
		field.Name, field.Nullable = name, field.Nullable || data.NullN() > 0
		return field, data
	}
	field := exactField(t, name, c.Plain().Type, c.Cells())
	out := records.NewAppender(field)
	for row, v := range c.Cells() {
		if err := appendCell(t, out, field, v); err != nil {
			panic(py.ValueError.Errorf("output column %q, row %d: %v", name, row, err))
		}
	}
	return field, out.Take(memory.DefaultAllocator)
}

// selected returns the rows of the source that the column shows.
func (c *Column) selected() arrow.Array {
	data := c.source.whole()
	if c.rows == nil {
		return data
	}
	if taken := gather(data, c.rows); taken != nil {
		return taken
	}
	const runsPerJoin = 4096 // bounds the memory that the slices take
	var runs, joined []arrow.Array
	for start, end := 0, 0; start < c.n; start = end {
		first := c.rows[start]
		for end = start + 1; end < c.n && (first < 0 && c.rows[end] < 0 || first >= 0 && c.rows[end] == first+end-start); {
			end++
		}
		if first < 0 {
			runs = append(runs, records.Nulls(memory.DefaultAllocator, data.DataType(), end-start))
		} else {
			runs = append(runs, array.NewSlice(data, int64(first), int64(first+end-start)))
		}
		if len(runs) == runsPerJoin || end == c.n {
			runs, joined = runs[:0], append(joined, join(data.DataType(), runs))
		}
	}
	return join(data.DataType(), joined)
}

// gather takes rows, and NULL at -1, from an array of texts or of values of some whole bytes. For any other it returns nil.
func gather(data arrow.Array, rows []int) arrow.Array {
	var buffers [][]byte
	fixed, isFixed := data.DataType().(arrow.FixedWidthDataType)
	switch texts, isText := data.(*array.String); {
	case data.Len() == 0:
		return nil
	case isText:
		ends := make([]int32, len(rows)+1)
		size := 0
		for i, row := range rows {
			if row >= 0 {
				size += texts.ValueLen(row)
			}
			ends[i+1] = int32(size)
		}
		if size > math.MaxInt32 {
			panic(py.Unsupported("a column of more than 2 GiB of text"))
		}
		joined := make([]byte, 0, size)
		for _, row := range rows {
			if row >= 0 {
				joined = append(joined, texts.Value(row)...)
			}
		}
		buffers = [][]byte{arrow.Int32Traits.CastToBytes(ends), joined}
	case isFixed && fixed.BitWidth() >= 8 && fixed.ID() != arrow.DICTIONARY:
		width := fixed.BitWidth() / 8
		from, to := data.Data().Buffers()[1].Bytes()[width*data.Data().Offset():], make([]byte, width*len(rows))
		for i, row := range rows {
			if row >= 0 {
				copy(to[i*width:(i+1)*width], from[row*width:])
			}
		}
		buffers = [][]byte{to}
	default:
		return nil
	}
	valid, nulls, hasNulls := make([]byte, (len(rows)+7)/8), 0, data.NullN() > 0
	for i, row := range rows {
		if row < 0 || hasNulls && data.IsNull(row) {
			nulls++
		} else {
			valid[i/8] |= 1 << (i % 8)
		}
	}
	wrapped := []*memory.Buffer{memory.NewBufferBytes(valid)}
	for _, buffer := range buffers {
		wrapped = append(wrapped, memory.NewBufferBytes(buffer))
	}
	return array.MakeFromData(array.NewData(data.DataType(), len(rows), wrapped, nil, nulls, 0))
}

// concatSources joins columns of inputs that have one field, without boxing them, or returns nil.
func concatSources(t *py.Thread, parts []*Column) *Column {
	first := parts[0].source
	for _, part := range parts {
		if part.source == nil || !arrow.TypeEqual(part.source.field.Type, first.field.Type) ||
			!part.source.field.Metadata.Equal(first.field.Metadata) || !part.Type.Same(t, first.dtype) {
			return nil
		}
	}
	return FromArrow(t, first.field, Collect(len(parts), func(i int) arrow.Array { return parts[i].selected() }))
}

// exactField chooses the Arrow type of new cells, or raises TypeError.
func exactField(t *py.Thread, name string, dtype DType, cells []py.Value) arrow.Field {
	field := arrow.Field{Name: name, Type: arrowType(dtype), Nullable: true}
	if dtype.Kind != Object {
		return field
	}
	var first py.Value
	var items []py.Value
	var digits, scale int
	for _, v := range cells {
		if IsNA(v) && !isDecimalNaN(v) {
			continue
		}
		kind := cellType(t, v)
		if kind == nil {
			panic(py.TypeError.Errorf("output column %q holds a %s: convert it, with str() or json.dumps() for instance", name, py.TypeName(v)))
		}
		switch whole := kind.ID() == arrow.INT64; {
		case first == nil, field.Type.ID() == arrow.INT64 && (kind.ID() == arrow.FLOAT64 || kind.ID() == arrow.DECIMAL128):
			field.Type, first = kind, v
		case whole && (field.Type.ID() == arrow.FLOAT64 || field.Type.ID() == arrow.DECIMAL128):
		case !arrow.TypeEqual(kind, field.Type):
			panic(py.TypeError.Errorf("output column %q mixes %s and %s: give it one type, with astype() for instance", name, t.Repr(first), t.Repr(v)))
		}
		if kind.ID() == arrow.LIST {
			items = append(items, t.Items(v)...)
		} else if kind.ID() == arrow.INT64 || kind.ID() == arrow.DECIMAL128 {
			before, after := decimalDigits(t, v)
			digits, scale = max(digits, before), max(scale, after)
		}
	}
	switch field.Type.ID() {
	case arrow.DECIMAL128:
		if digits+scale > 38 {
			return records.DecimalField(name, 0, 0)
		}
		return records.DecimalField(name, 38, scale)
	case arrow.LIST:
		field = records.ListOf(exactField(t, name, Objects, items))
		field.Name = name
	}
	return field
}

func arrowType(dtype DType) arrow.DataType {
	switch dtype.Kind {
	case Bool:
		return arrow.FixedWidthTypes.Boolean
	case Int:
		return arrow.PrimitiveTypes.Int64
	case Float:
		return arrow.PrimitiveTypes.Float64
	case Str, Period:
		return arrow.BinaryTypes.String
	case DateTime:
		if dtype.Zone != nil {
			return records.Instant
		}
		return records.Zoneless
	case TimeDelta:
		return arrow.FixedWidthTypes.MonthDayNanoInterval
	}
	return arrow.Null
}

// cellType returns the Arrow type of a cell of an object column, or nil. That of a list or a
// decimal only says its family.
func cellType(t *py.Thread, v py.Value) arrow.DataType {
	if dtype := typeOf(t, v); dtype.Kind != Object {
		return arrowType(dtype)
	}
	switch v := v.(type) {
	case *pydecimal.Decimal, *py.BigInt:
		return &arrow.Decimal128Type{Precision: 38}
	case *pytime.Date:
		return arrow.FixedWidthTypes.Date32
	case *pytime.Time:
		if py.IsNone(t.GetAttr(v, "tzinfo")) {
			return arrow.FixedWidthTypes.Time64us
		}
	case py.Bytes:
		return arrow.BinaryTypes.Binary
	case *py.List, py.Tuple:
		return arrow.ListOf(arrow.Null)
	}
	return nil
}

// decimalDigits counts the digits before and after the point. Infinity has more than any decimal128.
func decimalDigits(t *py.Thread, v py.Value) (before, after int) {
	d, ok := v.(*pydecimal.Decimal)
	switch {
	case !ok:
		return len(new(big.Int).Abs(t.ToBig(v)).String()), 0
	case d.IsNaN():
		return 0, 0
	case !d.IsFinite():
		return 39, 0
	}
	unscaled, exponent := d.Parts()
	return len(unscaled.Abs(unscaled).String()) + exponent, max(0, -exponent)
}

func appendCell(t *py.Thread, out *records.Appender, field arrow.Field, v py.Value) error {
	if IsNA(v) && !isDecimalNaN(v) {
		out.Null()
		return nil
	}
	switch v = scalar.Native(v); field.Type.ID() {
	case arrow.INT64, arrow.BOOL:
		out.Integer(uint64(t.ToInt(t.Call(py.IntType, v))))
	case arrow.FLOAT64:
		f := py.Float(t.ToFloat(v))
		if !t.Equal(f, v) {
			return fmt.Errorf("%s is among floats, but no float equals it", t.Repr(v))
		}
		out.Bits64(math.Float64bits(float64(f)))
	case arrow.TIMESTAMP:
		at, _ := pdtime.AsTimestamp(t, v)
		out.Bits64(uint64(at.Micros))
	case arrow.INTERVAL_MONTH_DAY_NANO:
		length, _ := pdtime.AsTimedelta(v)
		out.Interval(0, int32(length.Micros/pdtime.Day), length.Micros%pdtime.Day*1000)
	case arrow.BINARY:
		out.Bytes(t.ToBytes(v))
	case arrow.LIST:
		for item := range t.Each(v) {
			if err := appendCell(t, out.Items(), records.ItemOf(field), item); err != nil {
				return err
			}
		}
		out.EndList()
	default:
		if _, ok := v.(*pydecimal.Decimal); ok {
			return out.Parse([]byte(t.Format(v, "f")))
		}
		return out.Parse([]byte(t.Str(v)))
	}
	return nil
}
