package scalar

import (
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"
)

// zones converts between instants and the clocks of time zones.
type zones struct{ remembered[*time.Location] }

var offsetPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:UTC)?([+-])(\d\d?)(?::(\d\d?)|(\d\d))?$`) })

func loadZone(name string) (*time.Location, error) {
	if match := offsetPattern().FindStringSubmatch(name); match != nil {
		hours, _ := strconv.Atoi(match[1] + match[2])
		minutes, _ := strconv.Atoi(match[1] + "0" + match[3] + match[4])
		if offset := hours*3600 + minutes*60; max(offset, -offset) <= 14*3600 && max(minutes, -minutes) < 60 {
			return time.FixedZone(name, offset), nil
		}
	}
	if name == "Z" || name == "z" || name == "utc" {
		return time.UTC, nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fmt.Errorf("unknown time zone %q\nuse a name such as America/Sao_Paulo, or an offset such as -03:00", name)
	}
	return zone, nil
}

// offsetAt is in whole minutes, as BigQuery takes even the local times of old.
func offsetAt(at int64, zone *time.Location) int64 {
	_, seconds := time.UnixMicro(at).In(zone).Zone()
	return int64(seconds) / 60 * minute
}

func (z *zones) civil(at int64, name string) (int64, error) {
	zone, err := z.get(name, loadZone)
	if err != nil {
		return 0, err
	}
	return inRange(at + offsetAt(at, zone))
}

// instant reads a time that a change of the clocks skips or repeats by the offset before it.
func (z *zones) instant(local int64, name string) (int64, error) {
	zone, err := z.get(name, loadZone)
	if err != nil {
		return 0, err
	}
	before, after := offsetAt(local-day, zone), offsetAt(local+day, zone)
	if offsetAt(local-before, zone) != before && offsetAt(local-after, zone) == after {
		return inRange(local - after)
	}
	return inRange(local - before)
}
