package postgres

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// PostgreSQL counts from the year 2000, and Arrow from 1970.
const (
	epochDays         = 10957
	epochMicroseconds = epochDays * 86400 * 1_000_000
)

// decoder appends values in PostgreSQL's binary forms to columns.
type decoder struct {
	// charset is nil where the server sends UTF-8.
	charset *core.Charset
	text    []byte
}

// bytes appends a text or a bytea.
func (d *decoder) bytes(t *pgType, column *records.Appender, data []byte) error {
	if d.charset == nil || t.field.Type.ID() == arrow.BINARY {
		column.Bytes(data)
		return nil
	}
	text, err := d.charset.Decode(&d.text, data)
	if err != nil {
		return &records.CastError{Value: string(data), Err: fmt.Errorf("%w: %s", err, encodingHint)}
	}
	column.Bytes(text)
	return nil
}

// row reads one value for each type, and returns about how many bytes they had.
func (d *decoder) row(types []*pgType, cells [][]byte, columns []*records.Appender) (size int, err error) {
	if len(cells) != len(types) {
		return 0, errMalformed
	}
	for i, cell := range cells {
		size += 4 + len(cell)
		switch t := types[i]; { // the commonest types are spared a call
		case cell == nil:
			columns[i].Null()
		case t.wire == wire64 && len(cell) == 8:
			columns[i].Bits64(binary.BigEndian.Uint64(cell))
		case t.wire == wire32 && len(cell) == 4:
			columns[i].Bits32(binary.BigEndian.Uint32(cell))
		case t.wire == wireBytes && d.charset == nil:
			columns[i].Bytes(cell)
		default:
			if err := d.value(t, columns[i], cell); err != nil {
				return 0, &core.CellError{Column: i, Err: err}
			}
		}
	}
	return size, nil
}

// sequence reads one value for each type, each after its length, and returns what follows.
func (d *decoder) sequence(data []byte, types []*pgType, columns []*records.Appender) ([]byte, error) {
	for i, t := range types {
		if len(data) < 4 {
			return nil, errMalformed
		}
		size := int(int32(binary.BigEndian.Uint32(data)))
		if data = data[4:]; size < 0 {
			columns[i].Null()
			continue
		}
		if size > len(data) {
			return nil, errMalformed
		}
		switch cell := data[:size]; { // the commonest types are spared a call
		case t.wire == wire64 && size == 8:
			columns[i].Bits64(binary.BigEndian.Uint64(cell))
		case t.wire == wire32 && size == 4:
			columns[i].Bits32(binary.BigEndian.Uint32(cell))
		case t.wire == wireBytes && d.charset == nil:
			columns[i].Bytes(cell)
		default:
			if err := d.value(t, columns[i], cell); err != nil {
				return nil, &core.CellError{Column: i, Err: err}
			}
		}
		data = data[size:]
	}
	return data, nil
}

func (d *decoder) value(t *pgType, column *records.Appender, data []byte) error {
	if size := wireSizes[t.wire]; size != 0 && size != len(data) {
		return errMalformed
	}
	switch t.wire {
	case wireOpaque, wireBytes:
		return d.bytes(t, column, data)
	case wireBool:
		column.Bits8(min(1, data[0]))
	case wire16:
		column.Bits16(binary.BigEndian.Uint16(data))
	case wire32:
		column.Bits32(binary.BigEndian.Uint32(data))
	case wire64:
		column.Bits64(binary.BigEndian.Uint64(data))
	case wireNumeric:
		return d.numeric(t, column, data)
	case wireMoney:
		cents := binary.BigEndian.Uint64(data)
		column.Decimal(int64(cents)>>63, cents)
	case wireDate:
		days, ok := fromEpoch(int32(binary.BigEndian.Uint32(data)), epochDays, math.MaxInt32)
		if !ok {
			return errTooLate
		}
		column.Bits32(uint32(days))
	case wireTimestamp:
		ticks, ok := fromEpoch(int64(binary.BigEndian.Uint64(data)), epochMicroseconds, math.MaxInt64)
		if !ok {
			return errTooLate
		}
		column.Bits64(uint64(ticks))
	case wireInterval:
		microseconds := int64(binary.BigEndian.Uint64(data))
		if microseconds > math.MaxInt64/1000 || microseconds < math.MinInt64/1000 {
			return errors.New("the interval has over 292 years of hours: cast it to text, or use justify_interval")
		}
		column.Interval(int32(binary.BigEndian.Uint32(data[12:])), int32(binary.BigEndian.Uint32(data[8:])), microseconds*1000)
	case wireUUID:
		column.UUID(data)
	case wireJSONB:
		if len(data) == 0 || data[0] != jsonbVersion {
			return errMalformed
		}
		return d.bytes(t, column, data[1:])
	case wireArray:
		return d.array(t, column, data)
	}
	return nil
}

const jsonbVersion = 1

var errTooLate = errors.New("the value is too far in the future: cast it to text")

// fromEpoch shifts a date or timestamp. The ends of its range are the infinities.
func fromEpoch[T int32 | int64](value, epoch, greatest T) (T, bool) {
	switch value {
	case greatest:
		return greatest, true
	case -greatest - 1:
		return -greatest, true
	}
	return value + epoch, value < greatest-epoch
}

func (d *decoder) array(t *pgType, column *records.Appender, data []byte) (err error) {
	const emptyHeader, header = 12, 20 // dimensions, flags and item type; then length and lower bound
	if len(data) != emptyHeader {
		if len(data) < header {
			return errMalformed
		}
		if binary.BigEndian.Uint32(data) != 1 || binary.BigEndian.Uint32(data[16:]) != 1 {
			return errors.New("the array has several dimensions, or does not start at 1: cast it to text")
		}
		types, items := []*pgType{t.item}, []*records.Appender{column.Items()}
		for data = data[header:]; len(data) > 0; {
			if data, err = d.sequence(data, types, items); err != nil {
				return err
			}
		}
	}
	column.EndList()
	return nil
}
