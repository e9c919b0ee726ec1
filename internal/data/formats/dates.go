package formats

import (
	"bytes"
	"fmt"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// The values of ReadOptions.DateOrder.
const (
	DayFirst   = "day_first"
	MonthFirst = "month_first"
)

type dateOrder int

const (
	yearFirst dateOrder = iota
	dayFirst
	monthFirst
)

// standard returns the text with its year first, using dst if it has to be
// rewritten. It reads 31/01/2024, 31.01.2024, 31-Jan-2024 and 1/31/2024, with
// any time after them, and leaves all else as it is.
func (order dateOrder) standard(dst, text []byte) []byte {
	first := leadingDigits(text)
	if order == yearFirst || first == 0 || first > 2 || len(text) < len("1/1/2024") {
		return text
	}
	separator := text[first : first+1]
	day := text[:first]
	month, rest, _ := bytes.Cut(text[first+1:], separator)
	if leadingDigits(rest) != 4 || len(month) == 0 || !bytes.ContainsAny(separator, "/.- ") {
		return text
	}
	if !isDigit(month[0]) {
		for named := time.January; named <= time.December; named++ {
			if bytes.EqualFold(month, []byte(named.String())) || bytes.EqualFold(month, []byte(named.String()[:3])) {
				return fmt.Appendf(dst, "%s-%d-%s%s", rest[:4], named, day, rest[4:])
			}
		}
	}
	if separator[0] == ' ' {
		return text
	}
	if order == monthFirst && separator[0] != '.' {
		day, month = month, day
	}
	dst = append(append(append(append(dst, rest[:4]...), '-'), month...), '-')
	return append(append(dst, day...), rest[4:]...)
}

// dateRange is what a column must hold of the dates seen so far.
type dateRange struct {
	count           [3]int // by the order in which they can be read
	timed           bool
	zoned, zoneless bool
	// twoWays is the first that means two different days.
	twoWays place
}

// add reports whether the text is a date or a timestamp in any order.
func (r *dateRange) add(text []byte, at place) bool {
	if len(text) < len("1/1/2024") || !isDigit(text[0]) {
		return false
	}
	var buffer [64]byte
	var readings [3]time.Time
	var read [3]bool
	for order := yearFirst; order <= monthFirst; order++ {
		standard := order.standard(buffer[:0], text)
		if order > yearFirst && read[yearFirst] {
			r.count[order]++
			continue
		}
		t, zoned, ok := records.ParseCalendar(standard)
		if ok && leadingDigits(standard) == 4 && t.Nanosecond()%1000 == 0 {
			readings[order], read[order] = t, true
			r.count[order]++
			r.timed = r.timed || len(standard) > len("2024-01-31")
			r.zoned, r.zoneless = r.zoned || zoned, r.zoneless || !zoned
		}
	}
	if read[dayFirst] && read[monthFirst] && !readings[dayFirst].Equal(readings[monthFirst]) {
		r.twoWays.keepFirst(at, text)
	}
	return read != [3]bool{}
}

// dataType is nil where instants and zoneless times are mixed.
func (r *dateRange) dataType() arrow.DataType {
	switch {
	case r.zoned && r.zoneless:
		return nil
	case r.zoned:
		return records.Instant
	case r.timed:
		return records.Zoneless
	}
	return arrow.FixedWidthTypes.Date32
}
