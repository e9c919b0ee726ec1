package cron

import "time"

// Next returns the first time after the given one, in its location.
//
// An expression that names every hour follows elapsed time. Any other follows
// the wall clock, and gives each reading once: one that the clocks skip comes
// at the moment they jump, and one that they repeat comes the first time.
func (s *Spec) Next(after time.Time) time.Time {
	if every := int64(s.every / time.Second); every > 0 {
		return time.Unix((after.Unix()/every+1)*every, 0).In(after.Location())
	}
	byWall := s.hour != 1<<24-1
	// Each turn looks through one stretch in which the zone keeps its offset.
	for at := after.Truncate(time.Second).Add(time.Second); ; {
		start, end := at.ZoneBounds()
		if !end.IsZero() && !end.After(at) { // ZoneBounds ends a leap year a day early
			end = at.Add(time.Hour)
		}
		from := readingAt(at, at)
		if byWall && !start.IsZero() {
			// reached is where the clocks stood when this stretch began.
			if reached := readingAt(start, start.Add(-time.Second)); reached.After(from) || at.Equal(start) {
				from = reached
			}
		}
		found := at.Add(max(0, s.reading(from).Sub(readingAt(at, at))))
		if end.IsZero() || found.Before(end) {
			return found
		}
		at = end
	}
}

// readingAt is what clocks with the offset of another instant show at t, held as if in UTC.
func readingAt(t, offsetOf time.Time) time.Time {
	_, offset := offsetOf.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// reading returns the first matching reading from t on, or zero if there is none.
func (s *Spec) reading(t time.Time) time.Time {
	// The rarest date, 29 February on a given weekday, comes within 40 years.
	for limit := t.AddDate(41, 0, 0); t.Before(limit); {
		switch {
		case !s.month.has(int(t.Month())) || !s.onDay(t):
			t = t.Truncate(24 * time.Hour).Add(24 * time.Hour)
		case !s.hour.has(t.Hour()):
			t = t.Truncate(time.Hour).Add(time.Hour)
		case !s.minute.has(t.Minute()):
			t = t.Truncate(time.Minute).Add(time.Minute)
		case !s.second.has(t.Second()):
			t = t.Add(time.Second)
		default:
			return t
		}
	}
	return time.Time{}
}

func (s *Spec) onDay(t time.Time) bool {
	day := s.day.has(t.Day()) || s.day.has(lastDay) && t.AddDate(0, 0, 1).Day() == 1
	weekday := s.weekday.has(int(t.Weekday()))
	return day && weekday || s.eitherDay && (day || weekday)
}
