package dateutil

import (
	"slices"
	"time"

	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// The frequencies of a rule.
const (
	yearly = iota
	monthly
	weekly
	daily
	hourly
	minutely
	secondly
)

// recurrence is an RFC 5545 rule over wall-clock readings. An empty list does not restrict.
type recurrence struct {
	start                         time.Time
	frequency, interval, firstDay int

	months, monthDays, yearDays, weeks, easterDays []int
	weekdays                                       []int
	nthWeekdays                                    []weekday
	clock                                          [3][]int // hours, minutes and seconds
	positions                                      []int
}

// clockUnits are the lengths of hourly, minutely and secondly.
var clockUnits = [3]time.Duration{time.Hour, time.Minute, time.Second}

// period returns the first day of the nth period and the day after its last, or the time that it starts if shorter than a day.
func (r *recurrence) period(n int) (from, to time.Time) {
	year, month, _ := r.start.Date()
	day, steps := r.start.Truncate(24*time.Hour), n*r.interval
	switch r.frequency {
	case yearly:
		from = time.Date(year+steps, 1, 1, 0, 0, 0, 0, time.UTC)
		return from, from.AddDate(1, 0, 0)
	case monthly:
		from = time.Date(year, month+time.Month(steps), 1, 0, 0, 0, 0, time.UTC)
		return from, from.AddDate(0, 1, 0)
	case weekly:
		if from = day.AddDate(0, 0, 7*steps-(pytime.Weekday(day)-r.firstDay+7)%7); n == 0 {
			return day, from.AddDate(0, 0, 7) // dateutil counts positions from the start, within this week
		}
		return from, from.AddDate(0, 0, 7)
	case daily:
		return day.AddDate(0, 0, steps), day.AddDate(0, 0, steps+1)
	}
	unit := clockUnits[r.frequency-hourly]
	from = time.Unix(r.start.Truncate(unit).Unix()+int64(steps)*int64(unit/time.Second), 0).UTC()
	return from, from.Add(unit)
}

// allows reports whether a list is empty or has one of the numbers.
func allows(list []int, numbers ...int) bool {
	return len(list) == 0 || slices.ContainsFunc(numbers, func(n int) bool { return slices.Contains(list, n) })
}

func (r *recurrence) hasDay(day time.Time) bool {
	if !allows(r.months, int(day.Month())) || !allows(r.weekdays, pytime.Weekday(day)) {
		return false
	}
	monthLength, yearLength := pytime.DaysIn(day.Year(), int(day.Month())), 337+pytime.DaysIn(day.Year(), 2)
	place, length := day.YearDay(), yearLength // among which the nth weekday is counted
	if r.frequency == monthly || len(r.months) > 0 {
		place, length = day.Day(), monthLength
	}
	_, week := day.ISOWeek()
	return allows(r.monthDays, day.Day(), day.Day()-monthLength-1) && allows(r.yearDays, day.YearDay(), day.YearDay()-yearLength-1) &&
		allows(r.weeks, week) && (len(r.easterDays) == 0 || allows(r.easterDays, day.YearDay()-pytime.Easter(day.Year()).YearDay())) &&
		(len(r.nthWeekdays) == 0 || slices.ContainsFunc(r.nthWeekdays, func(w weekday) bool {
			return w.day == pytime.Weekday(day) && (w.n == (place+6)/7 || w.n == -(length-place+7)/7)
		}))
}

// times returns the occurrences within a day, or a shorter period that starts at from.
func (r *recurrence) times(from time.Time) []time.Time {
	found := []time.Time{from}
	for i, list := range r.clock {
		if r.frequency >= hourly+i {
			if !allows(list, [...]int{from.Hour(), from.Minute(), from.Second()}[i]) {
				return nil
			}
			continue
		}
		var finer []time.Time
		for _, at := range found {
			for _, n := range list {
				finer = append(finer, at.Add(time.Duration(n)*clockUnits[i]))
			}
		}
		found = finer
	}
	return found
}

func (r *recurrence) occurrences(from, to time.Time) (found []time.Time) {
	for day := from; day.Before(to) && day.Year() <= pytime.MaxYear; day = day.AddDate(0, 0, 1) {
		if r.hasDay(day) {
			found = append(found, r.times(day)...)
		}
	}
	var chosen []time.Time
	for i, at := range found {
		if allows(r.positions, i+1, i-len(found)) && !at.Before(r.start) {
			chosen = append(chosen, at)
		}
	}
	return chosen
}

// readings returns a function that gives each occurrence in turn, up to the last day of a year.
func (r *recurrence) readings(lastYear int) func() (time.Time, bool) {
	var pending []time.Time
	n := 0
	return func() (next time.Time, ok bool) {
		for len(pending) == 0 {
			from, to := r.period(n)
			if from.Year() > lastYear {
				return next, false
			}
			if n++; r.frequency >= hourly && !r.hasDay(from) { // skip to the last period of this day
				n += int((from.Truncate(24*time.Hour).AddDate(0, 0, 1).Sub(from)-1)/to.Sub(from)) / r.interval
				continue
			}
			pending = r.occurrences(from, to)
		}
		next, pending = pending[0], pending[1:]
		return next, true
	}
}
