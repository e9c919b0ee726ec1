package pytime

import (
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func offsetOf(at time.Time) time.Duration {
	_, seconds := at.Zone()
	return time.Duration(seconds) * time.Second
}

// nextPeriod returns a later time that is not past the next change of at's offset, or the zero time.
func nextPeriod(at time.Time) time.Time {
	_, end := at.ZoneBounds()
	if !end.IsZero() && !end.After(at) { // Go ends a leap year a day early, where rules repeat for ever
		return at.Add(time.Hour)
	}
	return end
}

// PeriodOf returns a time in loc that has the offset, name and season of a wall-clock reading.
// In a gap or a fold, 0 chooses the period before the change, and 1 the period after it.
func PeriodOf(loc *time.Location, wall time.Time, fold int) time.Time {
	const beyondAnyOffset = 26 * time.Hour
	period := wall.Add(-beyondAnyOffset).In(loc)
	for {
		next := nextPeriod(period)
		if next.IsZero() {
			return period
		}
		offset := max(offsetOf(period), offsetOf(next))
		if fold == 1 {
			offset = min(offsetOf(period), offsetOf(next))
		}
		if wall.Before(next.Add(offset)) {
			return period
		}
		period = next
	}
}

// FoldAt is 1 if the clocks of at's location have shown the same reading before, and else 0.
func FoldAt(at time.Time) int {
	if offsetOf(PeriodOf(at.Location(), wallOf(at), 0)) != offsetOf(at) {
		return 1
	}
	return 0
}

// Saving is how far a period is ahead of standard time. Zone data does not record it and libraries
// guess in different ways, so it is unsupported unless the periods on both sides agree.
func Saving(period time.Time) time.Duration {
	if !period.IsDST() {
		return 0
	}
	before, after := period, period
	for i := 0; i < 50 && before.IsDST(); i++ {
		start, _ := before.ZoneBounds()
		before = start.Add(-time.Second)
	}
	for i := 0; i < 50 && after.IsDST(); i++ {
		after = nextPeriod(after)
	}
	if offsetOf(before) != offsetOf(after) || offsetOf(period) <= offsetOf(before) {
		panic(py.Unsupported("the daylight saving of %s in %d", period.Location(), period.Year()))
	}
	return offsetOf(period) - offsetOf(before)
}

// Rules gives the type that embeds it the methods of a [Located] zone that follows PEP 495.
type Rules struct {
	py.Base
	Loc *time.Location
}

func (r Rules) Location() *time.Location { return r.Loc }

// period reports false for a time of day, unless the zone has only ever had one offset.
func (r Rules) period(d *DateTime) (time.Time, bool) {
	if d != nil {
		return PeriodOf(r.Loc, d.wall, d.fold), true
	}
	return time.Unix(0, 0).In(r.Loc), IsFixed(r.Loc)
}

// IsFixed reports whether a location has only ever had one offset.
func IsFixed(loc *time.Location) bool {
	start, end := time.Unix(0, 0).In(loc).ZoneBounds()
	return start.IsZero() && end.IsZero()
}

func (r Rules) Offset(_ *py.Thread, d *DateTime) (time.Duration, bool) {
	if period, known := r.period(d); known {
		return offsetOf(period), true
	}
	return 0, false
}

func (r Rules) DST(_ *py.Thread, d *DateTime) (time.Duration, bool) {
	if period, known := r.period(d); known {
		return Saving(period), true
	}
	return 0, false
}

func (r Rules) Name(_ *py.Thread, d *DateTime) (string, bool) {
	period, known := r.period(d)
	name, _ := period.Zone()
	return name, known
}

func (r Rules) FromUTC(_ *py.Thread, d *DateTime) *DateTime {
	local := d.wall.In(r.Loc)
	return d.Shift(offsetOf(local)).With(d.zone, FoldAt(local))
}

// Seasons returns a time in the standard period of at's year and location, and one in its summer period.
func Seasons(at time.Time) (standard, summer time.Time) {
	january, july := time.Date(at.Year(), 1, 1, 12, 0, 0, 0, at.Location()), time.Date(at.Year(), 7, 1, 12, 0, 0, 0, at.Location())
	if offsetOf(january) > offsetOf(july) {
		return july, january
	}
	return january, july
}
