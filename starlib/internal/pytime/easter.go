package pytime

import "time"

// Easter is Easter Sunday in the Gregorian calendar: the Sunday after the paschal full moon.
func Easter(year int) time.Time {
	century, golden := year/100, year%19
	moon := (19*golden + 15 + century - century/4 - (8*century+13)/25) % 30 // days after 21 March
	if moon == 29 || moon == 28 && golden > 10 {
		moon--
	}
	fullMoon := time.Date(year, time.March, 21+moon, 0, 0, 0, 0, time.UTC)
	return fullMoon.AddDate(0, 0, 7-int(fullMoon.Weekday()))
}

// FirstWeekday is what calendar.setfirstweekday has set for a run, as its py.State.
type FirstWeekday int
