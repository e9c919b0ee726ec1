package mysql

import (
	"encoding/binary"
	"fmt"
	"time"
)

// reading is a DATE, DATETIME or TIMESTAMP as the server sends it, but with the
// zeros at its end: two bytes of year, one each from month to second, and four of microseconds.
type reading [11]byte

func readingOf(cell []byte) (r reading) {
	copy(r[:], cell)
	return r
}

func (r *reading) year() int        { return int(binary.LittleEndian.Uint16(r[:])) }
func (r *reading) microsecond() int { return int(binary.LittleEndian.Uint32(r[7:])) }

// daysBefore counts the days ahead of each month of a common year, and of the next year.
var daysBefore = [...]int{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

// days counts from 1970. It reports false for a date that is on no calendar.
func (r *reading) days() (days int, ok bool) {
	const daysTo1970 = 719162
	year, month, day := r.year(), int(r[2]), int(r[3])
	if year < 1 || month < 1 || month > 12 || day < 1 {
		return 0, false
	}
	first, next := daysBefore[month-1], daysBefore[month]
	if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		if month > 2 {
			first++
		}
		if month > 1 {
			next++
		}
	}
	past := year - 1
	return past*365 + past/4 - past/100 + past/400 + first + day - 1 - daysTo1970, day <= next-first
}

// microseconds counts from 1970, given what days returned.
func (r *reading) microseconds(days int) int64 {
	return (int64(days)*86400+int64(r[4])*3600+int64(r[5])*60+int64(r[6]))*1e6 + int64(r.microsecond())
}

// text is the value as the server shows it.
func (r *reading) text(w wire) []byte {
	text := fmt.Appendf(nil, "%04d-%02d-%02d %02d:%02d:%02d.%06d", r.year(), r[2], r[3], r[4], r[5], r[6], r.microsecond())
	switch {
	case w.form == asDate:
		return text[:len(time.DateOnly)]
	case w.digits == 0:
		return text[:len(time.DateTime)]
	}
	return text[:len(time.DateTime)+1+w.digits]
}
