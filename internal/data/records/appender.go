package records

import (
	"encoding/binary"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// Appender collects one column in Arrow's own layout, in buffers that it reuses
// from batch to batch. It holds nothing that needs releasing. The caller picks
// the method that suits the type; structs and maps are not supported.
type Appender struct {
	// Zone is where [Appender.Parse] reads a zoneless time as an instant, and the
	// reverse. With none, both are errors.
	Zone *time.Location
	// Truncate lets Parse cut a fraction that is finer than the column. Truncated counts those.
	Truncate  bool
	Truncated int64

	field arrow.Field
	kind  valueKind
	// width is the bytes of one value, or zero where ends gives them.
	width                            int
	length, digits, precision, scale int

	data    []byte
	ends    []int32
	nulls   []int32
	items   *Appender
	scratch []byte
}

// MaxValueBytes bounds one value that is read from a database.
const MaxValueBytes = 256 << 20

// NewAppender returns an empty column.
func NewAppender(field arrow.Field) *Appender {
	a := &Appender{field: field, kind: kindOf(field), length: LengthOf(field), digits: DigitsOf(field)}
	a.precision, a.scale = PrecisionOf(field)
	if fixed, ok := field.Type.(arrow.FixedWidthDataType); ok {
		a.width = max(1, fixed.BitWidth()/8)
	} else if a.kind == listKind {
		a.items = NewAppender(ItemOf(field))
	}
	return a
}

// Len counts the values since the last [Appender.Take].
func (a *Appender) Len() int {
	if a.width > 0 {
		return len(a.data) / a.width
	}
	return len(a.ends)
}

// Size is about the bytes of those values.
func (a *Appender) Size() int {
	if a.items != nil {
		return 4*len(a.ends) + a.items.Size()
	}
	return 4*len(a.ends) + len(a.data)
}

// Null appends a NULL.
func (a *Appender) Null() {
	a.nulls = append(a.nulls, int32(a.Len()))
	switch {
	case a.width > 0:
		a.data = append(a.data, make([]byte, a.width)...)
	case a.items != nil:
		a.EndList()
	default:
		a.Bytes(nil)
	}
}

// Bits8 appends a one-byte integer, or a boolean as 0 or 1.
func (a *Appender) Bits8(v uint8) { a.data = append(a.data, v) }

// Bits16 appends a two-byte value.
func (a *Appender) Bits16(v uint16) { a.data = binary.NativeEndian.AppendUint16(a.data, v) }

// Bits32 appends a four-byte value.
func (a *Appender) Bits32(v uint32) { a.data = binary.NativeEndian.AppendUint32(a.data, v) }

// Bits64 appends an eight-byte value.
func (a *Appender) Bits64(v uint64) { a.data = binary.NativeEndian.AppendUint64(a.data, v) }

// Integer appends the low bits of v to an integer column of any width.
func (a *Appender) Integer(v uint64) {
	switch a.width {
	case 1:
		a.Bits8(uint8(v))
	case 2:
		a.Bits16(uint16(v))
	case 4:
		a.Bits32(uint32(v))
	default:
		a.Bits64(v)
	}
}

// Decimal appends an unscaled decimal128 by its halves.
func (a *Appender) Decimal(high int64, low uint64) {
	a.Bits64(low)
	a.Bits64(uint64(high))
}

// Interval appends a length of time.
func (a *Appender) Interval(months, days int32, nanoseconds int64) {
	a.Bits32(uint32(months))
	a.Bits32(uint32(days))
	a.Bits64(uint64(nanoseconds))
}

// Bytes appends a copy of a text or binary value.
func (a *Appender) Bytes(v []byte) {
	a.data = append(a.data, v...)
	a.ends = append(a.ends, int32(len(a.data)))
}

// Items is the column of a list's items.
func (a *Appender) Items() *Appender { return a.items }

// EndList appends a list of the items appended since the last.
func (a *Appender) EndList() { a.ends = append(a.ends, int32(a.items.Len())) }

// Reset forgets the values.
func (a *Appender) Reset() {
	a.data, a.ends, a.nulls = a.data[:0], a.ends[:0], a.nulls[:0]
	if a.items != nil {
		a.items.Reset()
	}
}

// Take returns the values as an array, and starts afresh.
func (a *Appender) Take(mem memory.Allocator) arrow.Array {
	defer a.Reset()
	rows := a.Len()
	if a.kind == nullKind {
		return array.NewNull(rows)
	}
	buffers := a.layout(mem)
	switch a.kind {
	case listKind:
		items := a.items.Take(mem)
		defer items.Release()
		return assemble(a.field.Type, rows, buffers, len(a.nulls), items.Data())
	case boolKind:
		packed := allocate(mem, (rows+7)/8)
		clear(packed.Bytes())
		for row, v := range a.data {
			packed.Bytes()[row/8] |= v << (row % 8)
		}
		return assemble(a.field.Type, rows, append(buffers, packed), len(a.nulls))
	}
	data := allocate(mem, len(a.data))
	copy(data.Bytes(), a.data)
	return assemble(a.field.Type, rows, append(buffers, data), len(a.nulls))
}

// layout returns the buffers that come before the values: the validity bits, and any offsets.
func (a *Appender) layout(mem memory.Allocator) []*memory.Buffer {
	buffers := make([]*memory.Buffer, 1, 3)
	if len(a.nulls) > 0 {
		buffers[0] = allocate(mem, (a.Len()+7)/8)
		memory.Set(buffers[0].Bytes(), 0xff)
		for _, row := range a.nulls {
			bitutil.ClearBit(buffers[0].Bytes(), int(row))
		}
	}
	if a.width == 0 {
		buffers = append(buffers, allocate(mem, 4*(len(a.ends)+1)))
		offsets := arrow.Int32Traits.CastFromBytes(buffers[1].Bytes())
		offsets[0] = 0
		copy(offsets[1:], a.ends)
	}
	return buffers
}

func allocate(mem memory.Allocator, size int) *memory.Buffer {
	buffer := memory.NewResizableBuffer(mem)
	buffer.Resize(size)
	return buffer
}

// assemble makes an array that takes over the buffers.
func assemble(kind arrow.DataType, rows int, buffers []*memory.Buffer, nulls int, children ...arrow.ArrayData) arrow.Array {
	data := array.NewData(kind, rows, buffers, children, nulls, 0)
	defer data.Release()
	for _, buffer := range buffers {
		if buffer != nil {
			buffer.Release()
		}
	}
	return array.MakeFromData(data)
}
