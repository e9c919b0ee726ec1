// Package dotnet has the dates of .NET in the culture en-US: how they are read, moved and formatted, and Windows' zone names.
package dotnet

import (
	"errors"
	"fmt"
	"time"
)

// DateTime is a reading of a clock, held in the location UTC.
type DateTime struct {
	time.Time
	Universal bool // it is known to be a reading of UTC; otherwise its zone is unknown
}

// Instant gives the reading of UTC at t.
func Instant(t time.Time) DateTime { return DateTime{t.UTC(), true} }

var errYear = errors.New("the timestamp is outside the years 1 to 9999")

// InRange fails for a year that .NET cannot hold.
func (d DateTime) InRange() error {
	if d.Year() < 1 || d.Year() > 9999 {
		return errYear
	}
	return nil
}

// Ticks counts the 100 ns since the start of the year 1.
func (d DateTime) Ticks() int64 {
	return (d.Unix()-time.Time{}.Unix())*1e7 + int64(d.Nanosecond()/100)
}

var (
	secondsIn = map[string]int64{"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}
	monthsIn  = map[string]int64{"month": 1, "year": 12}
)

// Add moves d by a count of a unit such as "day". A day that the new month lacks becomes its last.
func (d DateTime) Add(count int64, unit string) (DateTime, error) {
	const most = 10_000 * 366 * 86400
	if seconds, ok := secondsIn[unit]; ok {
		if count > most/seconds || count < -most/seconds {
			return d, errYear
		}
		d.Time = time.Unix(d.Unix()+count*seconds, int64(d.Nanosecond())).UTC()
	} else if months, ok := monthsIn[unit]; ok {
		if count > 120_000 || count < -120_000 {
			return d, errYear
		}
		day := d.Day()
		if d.Time = d.AddDate(0, int(count*months), 0); d.Day() != day {
			d.Time = d.AddDate(0, 0, -d.Day())
		}
	} else {
		return d, errors.New("the unit is Second, Minute, Hour, Day, Week, Month or Year")
	}
	return d, d.InRange()
}

// Convert gives what the clocks of one zone show when those of another show d.
func (d DateTime) Convert(from, to string) (DateTime, error) {
	source, err := zoneNamed(from)
	if err != nil {
		return d, err
	}
	target, err := zoneNamed(to)
	if err != nil {
		return d, err
	}
	if d.Universal && source != time.UTC {
		return d, fmt.Errorf("the timestamp ends in Z or an offset, so it is not a time in %s; give UTC as its zone, or leave the offset out", from)
	}
	instant, ok := instantOf(d.Time, source)
	if !ok {
		return d, fmt.Errorf("%s never happens in %s: the clocks jump over it", d.Time.Format(time.DateTime), from)
	}
	_, offset := instant.In(target).Zone()
	d = DateTime{instant.Add(time.Duration(offset) * time.Second), target == time.UTC}
	return d, d.InRange()
}

// instantOf finds when a zone's clocks show a reading. Of two such times it takes the later, which is standard time.
func instantOf(reading time.Time, zone *time.Location) (time.Time, bool) {
	for _, days := range []int{+1, -1} {
		_, offset := reading.AddDate(0, 0, days).In(zone).Zone()
		instant := reading.Add(-time.Duration(offset) * time.Second)
		if _, actual := instant.In(zone).Zone(); actual == offset {
			return instant, true
		}
	}
	return reading, false
}
