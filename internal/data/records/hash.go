package records

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/zeebo/xxh3"
)

// CellHash hashes the value in a row of one column. NULL gives 0.
type CellHash func(row int) uint64

// HashOf gives equal hashes for equal values under one seed, whatever the width
// of an integer or the unit of a time. The hashes are stored, so they never change.
func HashOf(field arrow.Field, column arrow.Array, seed uint64) CellHash {
	pair := func(a, b int64) uint64 {
		var text [16]byte
		binary.LittleEndian.PutUint64(text[:], uint64(a))
		binary.LittleEndian.PutUint64(text[8:], uint64(b))
		return xxh3.HashSeed(text[:], seed)
	}
	var hash CellHash
	switch column := column.(type) {
	case *array.Null:
		return func(int) uint64 { return 0 }
	case *array.Int16:
		hash = func(row int) uint64 { return pair(int64(column.Value(row)), 0) }
	case *array.Int32:
		hash = func(row int) uint64 { return pair(int64(column.Value(row)), 0) }
	case *array.Int64:
		hash = func(row int) uint64 { return pair(column.Value(row), 0) }
	case *array.Float64:
		hash = func(row int) uint64 { return pair(int64(math.Float64bits(column.Value(row))), -1) }
	case *array.Timestamp:
		tick := int64(column.DataType().(*arrow.TimestampType).Unit.Multiplier())
		perSecond := int64(time.Second) / tick
		hash = func(row int) uint64 {
			ticks := int64(column.Value(row))
			return pair(ticks/perSecond, ticks%perSecond*tick)
		}
	case *array.String:
		hash = func(row int) uint64 { return xxh3.HashStringSeed(column.Value(row), seed) }
	default:
		text := TextOf(field, column)
		var buffer []byte
		hash = func(row int) uint64 {
			buffer = text(buffer[:0], row)
			return xxh3.HashSeed(buffer, seed)
		}
	}
	return func(row int) uint64 {
		if column.IsNull(row) {
			return 0
		}
		return hash(row)
	}
}

// RowHash hashes some columns of a record, or all if none is given. Their order,
// the case of their names, and a further column that is NULL change nothing.
func RowHash(record arrow.Record, columns ...int) CellHash {
	var cells []CellHash
	for i, field := range record.Schema().Fields() {
		if len(columns) == 0 || slices.Contains(columns, i) {
			cells = append(cells, HashOf(field, record.Column(i), xxh3.HashString(strings.ToLower(field.Name))))
		}
	}
	return func(row int) (sum uint64) {
		for _, cell := range cells {
			sum += cell(row)
		}
		return sum
	}
}
