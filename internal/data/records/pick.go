package records

import (
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// Pick returns the given rows of a record, which must be in rising order. The
// caller releases it.
func Pick(mem memory.Allocator, record arrow.Record, rows []int32) (arrow.Record, error) {
	if len(rows) == int(record.NumRows()) {
		record.Retain()
		return record, nil
	}
	columns := make([]arrow.Array, record.NumCols())
	for i, column := range record.Columns() {
		picked, err := pick(mem, column, rows)
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", record.ColumnName(i), err)
		}
		defer picked.Release()
		columns[i] = picked
	}
	return array.NewRecord(record.Schema(), columns, int64(len(rows))), nil
}

func pick(mem memory.Allocator, column arrow.Array, rows []int32) (arrow.Array, error) {
	var nested []arrow.Array // from which to pick
	nestedRows := rows
	var buffers []*memory.Buffer
	switch typed := column.(type) {
	case *array.Null:
		return array.NewNull(len(rows)), nil
	case *array.Boolean:
		bits, _ := pickBits(mem, rows, typed.Value)
		buffers = append(buffers, bits)
	case *array.String:
		buffers = pickBytes(mem, rows, typed.Value)
	case *array.Binary:
		buffers = pickBytes(mem, rows, typed.ValueString)
	case *array.Struct:
		for i := range typed.NumField() {
			nested = append(nested, typed.Field(i))
		}
	case *array.List, *array.Map:
		list := typed.(array.ListLike)
		buffers, nested, nestedRows = append(buffers, allocate(mem, 4*(len(rows)+1))), append(nested, list.ListValues()), nil
		offsets := arrow.Int32Traits.CastFromBytes(buffers[0].Bytes())
		offsets[0] = 0
		for i, row := range rows {
			for item, end := list.ValueOffsets(int(row)); item < end; item++ {
				nestedRows = append(nestedRows, int32(item))
			}
			offsets[i+1] = int32(len(nestedRows))
		}
	default:
		fixed, ok := column.DataType().(arrow.FixedWidthDataType)
		if !ok || fixed.ID() == arrow.DICTIONARY {
			return nil, fmt.Errorf("the type %s is not supported", column.DataType())
		}
		buffers = append(buffers, pickFixed(mem, column.Data(), fixed.BitWidth()/8, rows))
	}
	buffers, nulls := append([]*memory.Buffer{nil}, buffers...), 0
	if column.NullN() > 0 {
		buffers[0], nulls = pickBits(mem, rows, column.IsValid)
	}
	var children []arrow.ArrayData
	for _, child := range nested {
		picked, err := pick(mem, child, nestedRows)
		if err != nil {
			for _, buffer := range buffers {
				if buffer != nil {
					buffer.Release()
				}
			}
			return nil, err
		}
		defer picked.Release()
		children = append(children, picked.Data())
	}
	return assemble(column.DataType(), len(rows), buffers, nulls, children...), nil
}

func pickBits(mem memory.Allocator, rows []int32, isSet func(int) bool) (bits *memory.Buffer, unset int) {
	bits = allocate(mem, (len(rows)+7)/8)
	clear(bits.Bytes())
	for i, row := range rows {
		if isSet(int(row)) {
			bitutil.SetBit(bits.Bytes(), i)
		} else {
			unset++
		}
	}
	return bits, unset
}

func pickBytes(mem memory.Allocator, rows []int32, value func(int) string) []*memory.Buffer {
	ends := allocate(mem, 4*(len(rows)+1))
	offsets := arrow.Int32Traits.CastFromBytes(ends.Bytes())
	offsets[0] = 0
	for i, row := range rows {
		offsets[i+1] = offsets[i] + int32(len(value(int(row))))
	}
	data := allocate(mem, int(offsets[len(rows)]))
	for i, row := range rows {
		copy(data.Bytes()[offsets[i]:], value(int(row)))
	}
	return []*memory.Buffer{ends, data}
}

func pickFixed(mem memory.Allocator, column arrow.ArrayData, width int, rows []int32) *memory.Buffer {
	data := allocate(mem, width*len(rows))
	if len(rows) > 0 {
		from, to := column.Buffers()[1].Bytes()[width*column.Offset():], data.Bytes()
		for i, row := range rows {
			copy(to[i*width:(i+1)*width], from[int(row)*width:])
		}
	}
	return data
}
