package pdtime

import (
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// openingHours are those of a BusinessHour, on the days on which its offset lands.
type openingHours struct{ open, close time.Duration }

const hoursParams = ", start='09:00', end='17:00'"

func (o *Offset) setHours(t *py.Thread, start, end py.Value) {
	read := func(v py.Value) time.Duration {
		text := t.Str(v)
		if py.IsInstance(v, pytime.TimeType) {
			text = strings.TrimSuffix(text, ":00")
		}
		clock, err := time.Parse("15:04", text)
		if err != nil {
			panic(py.Unsupported("the business hour %s", t.Repr(v)))
		}
		return clock.Sub(midnight(clock))
	}
	if o.hours = (&openingHours{read(start), read(end)}); o.hours.open >= o.hours.close {
		panic(py.Unsupported("business hours that pass midnight"))
	}
	o.detail = o.code + "=" + time.Time{}.Add(o.hours.open).Format("15:04") + "-" + time.Time{}.Add(o.hours.close).Format("15:04")
}

// stepHours moves a reading by n opening hours. Going forward it never stops at a closing time, nor backward at an opening one.
// Zero hours roll in the direction given.
func (o *Offset) stepHours(wall time.Time, n int, backward bool) time.Time {
	left, day := time.Duration(n)*time.Hour, midnight(wall)
	for clock := wall.Sub(day); ; {
		switch {
		case !o.lands(day):
		case backward && min(clock, o.hours.close)+left > o.hours.open:
			return day.Add(min(clock, o.hours.close) + left)
		case backward:
			left += max(min(clock, o.hours.close)-o.hours.open, 0)
		case max(clock, o.hours.open)+left < o.hours.close:
			return day.Add(max(clock, o.hours.open) + left)
		default:
			left -= max(o.hours.close-max(clock, o.hours.open), 0)
		}
		if backward {
			day, clock = o.step(day, -1), o.hours.close
		} else {
			day, clock = o.step(day, 1), o.hours.open
		}
	}
}
