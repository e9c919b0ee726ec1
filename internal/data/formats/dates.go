package formats

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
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

// standard returns the text with its year first and a clock of 24 hours, using
// dst if it has to be rewritten. It reads 31/01/2024, 31.01.2024, 1/31/2024,
// 31-Jan-2024 and January 31, 2024, with any time after them, and leaves all
// else as it is. For yearFirst, it reads only those that name their month.
func (order dateOrder) standard(dst, text []byte) []byte {
	if len(text) < len("1/1/2024") {
		return text
	}
	day, month, rest, ok := order.parts(text)
	if !ok || leadingDigits(rest) != 4 {
		return with24Hours(text)
	}
	dst = append(append(append(append(dst, rest[:4]...), '-'), month...), '-')
	return with24Hours(append(append(dst, day...), rest[4:]...))
}

// parts cuts the day and the month's number from the start of a date.
func (order dateOrder) parts(text []byte) (day, month, rest []byte, ok bool) {
	first := leadingDigits(text)
	if first > 2 {
		return nil, nil, nil, false
	} else if first == 0 {
		end := bytes.IndexAny(text[:min(len(text), len("September "))], " .-/")
		if month = monthNumber(text[:max(end, 0)]); month == nil {
			return nil, nil, nil, false
		}
		rest = bytes.TrimLeft(text[end:], " .-/")
		day = rest[:leadingDigits(rest)]
		return day, month, bytes.TrimLeft(rest[len(day):], " ,-/"), true
	}
	separator := text[first : first+1]
	day = text[:first]
	month, rest, _ = bytes.Cut(text[first+1:], separator)
	switch {
	case len(month) == 0 || !bytes.ContainsAny(separator, "/.- "):
		return nil, nil, nil, false
	case !isDigit(month[0]):
		month = monthNumber(month)
		return day, month, rest, month != nil
	case order == monthFirst && separator[0] != '.':
		day, month = month, day
	}
	return day, month, rest, order != yearFirst && separator[0] != ' '
}

// monthNumber reads an English name, or its first three letters or more.
func monthNumber(name []byte) []byte {
	for month := time.January; month <= time.December && len(name) >= 3; month++ {
		if whole := month.String(); len(name) <= len(whole) && strings.EqualFold(string(name), whole[:len(name)]) {
			return strconv.AppendInt(nil, int64(month), 10)
		}
	}
	return nil
}

// with24Hours rewrites a timestamp that ends in AM or PM.
func with24Hours(text []byte) []byte {
	end := len(text) - 2
	if text[end+1]|0x20 != 'm' || text[end]|0x20 != 'a' && text[end]|0x20 != 'p' {
		return text
	}
	day, clock, _ := bytes.Cut(text[:end], []byte(" "))
	clock = bytes.TrimSpace(clock)
	digits := leadingDigits(clock)
	hour, err := strconv.Atoi(string(clock[:digits]))
	if err != nil || hour < 1 || hour > 12 {
		return text
	}
	hour %= 12
	if text[end]|0x20 == 'p' {
		hour += 12
	}
	return fmt.Appendf(nil, "%s %02d%s", day, hour, clock[digits:])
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
	if len(text) < len("1/1/2024") {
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
