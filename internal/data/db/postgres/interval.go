package postgres

import (
	"time"

	"github.com/apache/arrow/go/v17/arrow"
)

// The fields of a type such as `interval day to hour`, as bits in the upper half of its modifier.
const (
	monthField  = 1 << 1
	dayField    = 1 << 3
	hourField   = 1 << 10
	minuteField = 1 << 11
	secondField = 1 << 12
)

// coarsening returns what the server silently does to an interval in a column
// with these fields, or nil if it keeps all parts.
func coarsening(fields int) func(arrow.MonthDayNanoInterval) arrow.MonthDayNanoInterval {
	if fields&secondField != 0 {
		return nil
	}
	return func(v arrow.MonthDayNanoInterval) arrow.MonthDayNanoInterval {
		switch {
		case fields&minuteField != 0:
			v.Nanoseconds -= v.Nanoseconds % int64(time.Minute)
		case fields&hourField != 0:
			v.Nanoseconds -= v.Nanoseconds % int64(time.Hour)
		case fields&dayField != 0:
			v.Nanoseconds = 0
		case fields&monthField != 0:
			v.Nanoseconds, v.Days = 0, 0
		default:
			v = arrow.MonthDayNanoInterval{Months: v.Months / 12 * 12}
		}
		return v
	}
}
