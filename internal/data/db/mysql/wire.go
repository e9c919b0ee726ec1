package mysql

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// wire is how a column's values travel in the rows of a prepared statement.
type wire struct {
	form form
	// width is the bytes of every value. With zero, each comes after its length.
	width int
	// digits is how many of a second's a DATETIME or TIMESTAMP shows.
	digits int
}

type form uint8

const (
	asBytes form = iota
	asSigned
	asUnsigned
	asFloat
	asDate
	asDateTime
	asTime
)

func (t sqlType) wire() wire {
	integer := func(width int) wire {
		if t.unsigned {
			return wire{form: asUnsigned, width: width}
		}
		return wire{form: asSigned, width: width}
	}
	switch t.name {
	case "tinyint":
		return integer(1)
	case "smallint", "year":
		return integer(2)
	case "mediumint", "int":
		return integer(4)
	case "bigint":
		return integer(8)
	case "float":
		return wire{form: asFloat, width: 4}
	case "double":
		return wire{form: asFloat, width: 8}
	case "date":
		return wire{form: asDate}
	case "datetime", "timestamp":
		return wire{form: asDateTime, digits: min(6, t.scale)}
	case "time":
		return wire{form: asTime}
	}
	return wire{}
}

var errMalformed = errors.New("the server sent a malformed row")

// splitRow finds each column's bytes, or nil for NULL. A row is a zero, a bit
// for each NULL after two spare ones, and the other values.
func splitRow(row []byte, wires []wire, cells [][]byte) error {
	at := 1 + (len(wires)+2+7)/8
	if len(row) < at {
		return errMalformed
	}
	for i := range wires {
		if row[1+(i+2)>>3]>>((i+2)&7)&1 != 0 {
			cells[i] = nil
			continue
		}
		size := uint64(wires[i].width)
		if size == 0 && at < len(row) {
			size, at = uint64(row[at]), at+1
			if size >= 0xfb {
				width := [...]int{len(row), 2, 3, 8, len(row)}[size-0xfb] // the first and the last are no lengths
				if at+width > len(row) {
					return errMalformed
				}
				size, at = littleEndian(row[at:at+width]), at+width
			}
		} else if size == 0 {
			return errMalformed
		}
		if size > uint64(len(row)-at) {
			return errMalformed
		}
		cells[i] = row[at : at+int(size)]
		at += int(size)
	}
	if at != len(row) {
		return errMalformed
	}
	return nil
}

// splitNumbers is splitRow for a row of numbers as text, each after a byte that gives its length.
func splitNumbers(row []byte, _ []wire, cells [][]byte) error {
	const null = 0xfb
	f := &core.Fields{Rest: row}
	for i := range cells {
		cells[i] = nil
		if length := f.Byte(); length != null {
			cells[i] = f.Bytes(int(length))
		}
	}
	if f.Short || len(f.Rest) > 0 {
		return errMalformed
	}
	return nil
}

func littleEndian(cell []byte) (n uint64) {
	switch len(cell) {
	case 8:
		return binary.LittleEndian.Uint64(cell)
	case 4:
		return uint64(binary.LittleEndian.Uint32(cell))
	}
	for i, b := range cell {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func signed(cell []byte) int64 {
	spare := 64 - 8*len(cell)
	return int64(littleEndian(cell)<<spare) >> spare
}

// duration reads a TIME: a sign, days, hours, minutes, seconds and microseconds, less the zeros at its end.
func duration(cell []byte) time.Duration {
	var full [12]byte
	copy(full[:], cell)
	hours := time.Duration(binary.LittleEndian.Uint32(full[1:]))*24 + time.Duration(full[5])
	length := hours*time.Hour + time.Duration(full[6])*time.Minute + time.Duration(full[7])*time.Second +
		time.Duration(binary.LittleEndian.Uint32(full[8:]))*time.Microsecond
	if full[0] != 0 {
		return -length
	}
	return length
}
