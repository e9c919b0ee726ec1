package pytime

import (
	"cmp"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// TimeType is datetime.time.
var TimeType = py.NewType("datetime.time", (*Time)(nil))

// Time is a datetime.time.
type Time struct {
	py.Base
	sinceMidnight time.Duration
	zone          Zone
	fold          int
}

// NewTime is time(hour, minute, second, microsecond). It raises ValueError if there is no such time.
func NewTime(hour, minute, second, micro int) *Time {
	check := func(name string, n, limit int) {
		if n < 0 || n > limit {
			panic(py.ValueError.Errorf("%s must be in 0..%d", name, limit))
		}
	}
	check("hour", hour, 23)
	check("minute", minute, 59)
	check("second", second, 59)
	check("microsecond", micro, secondMicros-1)
	return &Time{sinceMidnight: time.Duration(((hour*60+minute)*60+second)*secondMicros+micro) * time.Microsecond}
}

// SinceMidnight is the reading of the clock.
func (c *Time) SinceMidnight() time.Duration { return c.sinceMidnight }

// reading puts the time on the day that strftime gives it.
func (c *Time) reading() time.Time {
	return time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC).Add(c.sinceMidnight)
}

func (c *Time) offset(t *py.Thread) (time.Duration, bool) {
	if c.zone == nil {
		return 0, false
	}
	return c.zone.Offset(t, nil)
}

func (*Time) Class() *py.Type                        { return TimeType }
func (c *Time) Str(t *py.Thread) string              { return c.isoFormat(t, "auto") }
func (c *Time) Format(t *py.Thread, s string) string { return format(t, c, s) }

func (c *Time) isoFormat(t *py.Thread, timespec string) string {
	return isoClock(c.reading(), timespec) + offsetText(t, c.zone, nil, ":")
}

func (c *Time) Repr(t *py.Thread) string {
	return "datetime.time(" + clockArguments(c.reading()) + zoneArgument(t, c.zone) + foldArgument(c.fold) + ")"
}

func (c *Time) HashValue(t *py.Thread) int64 {
	if offset, aware := c.offset(t); aware {
		return t.Hash(DeltaOf(c.sinceMidnight - offset))
	}
	return t.Hash(py.Str(c.sinceMidnight.String()))
}

func (c *Time) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	other, ok := py.As[*Time](v)
	if !ok {
		return nil
	}
	offset, aware := c.offset(t)
	otherOffset, otherAware := other.offset(t)
	switch {
	case aware == otherAware:
		return op.Holds(cmp.Compare(c.sinceMidnight-offset, other.sinceMidnight-otherOffset))
	case op == py.Eq || op == py.Ne:
		return py.Bool(op == py.Ne)
	}
	panic(py.TypeError.Errorf("can't compare offset-naive and offset-aware times"))
}

func clockArguments(wall time.Time) string {
	text := fmt.Sprintf("%d, %d", wall.Hour(), wall.Minute())
	switch {
	case wall.Nanosecond() != 0:
		return fmt.Sprintf("%s, %d, %d", text, wall.Second(), wall.Nanosecond()/1000)
	case wall.Second() != 0:
		return fmt.Sprintf("%s, %d", text, wall.Second())
	}
	return text
}

func zoneArgument(t *py.Thread, zone Zone) string {
	if zone == nil {
		return ""
	}
	return ", tzinfo=" + t.Repr(ZoneValue(zone))
}

func foldArgument(fold int) string {
	if fold == 0 {
		return ""
	}
	return ", fold=1"
}

const clockParameters = "hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?, **others"

// replace applies arguments that follow clockParameters.
func (c *Time) replace(t *py.Thread, function string, a py.Args) *Time {
	refuseKeywords(function, a[6])
	old := c.reading()
	v := NewTime(IntOr(t, a[0], old.Hour()), IntOr(t, a[1], old.Minute()), IntOr(t, a[2], old.Second()), IntOr(t, a[3], old.Nanosecond()/1000))
	if v.zone, v.fold = c.zone, IntOr(t, a[5], c.fold); v.fold != 0 && v.fold != 1 {
		panic(py.ValueError.Errorf("fold must be either 0 or 1"))
	}
	if a[4] != nil {
		v.zone = ToZone(a[4])
	}
	return v
}

// defineClock declares what a time and a datetime share. split also gives what to ask the zone about.
func defineClock[T any](c *py.Type, split func(T) (*Time, *DateTime)) {
	d := py.Members[T](c)
	d.Set("resolution", NewDelta(0, 0, 1))
	for name, get := range map[string]func(*Time) py.Value{
		"hour":        func(c *Time) py.Value { return py.Int(c.sinceMidnight / time.Hour) },
		"minute":      func(c *Time) py.Value { return py.Int(c.sinceMidnight / time.Minute % 60) },
		"second":      func(c *Time) py.Value { return py.Int(c.sinceMidnight / time.Second % 60) },
		"microsecond": func(c *Time) py.Value { return py.Int(c.sinceMidnight % time.Second / time.Microsecond) },
		"fold":        func(c *Time) py.Value { return py.Int(c.fold) },
		"tzinfo":      func(c *Time) py.Value { return ZoneValue(c.zone) },
	} {
		d.Property(name, func(_ *py.Thread, v T) py.Value {
			clock, _ := split(v)
			return get(clock)
		})
	}
	for name, ask := range zoneQuestions() {
		d.Method(name+"()", func(t *py.Thread, v T, _ py.Args) py.Value {
			if clock, moment := split(v); clock.zone != nil {
				return ask(t, clock.zone, moment)
			}
			return py.None
		})
	}
}

func (*Time) Define(c *py.Type) {
	defineClock(c, func(v *Time) (*Time, *DateTime) { return v, nil })
	d := py.Members[*Time](c)
	d.New("("+clockParameters+")", func(t *py.Thread, a py.Args) py.Value { return new(Time).replace(t, "this function", a) })
	d.Set("min", &Time{})
	d.Set("max", NewTime(23, 59, 59, secondMicros-1))
	constructor(c, "fromisoformat(text, /)", func(t *py.Thread, a py.Args) py.Value { return parseISOTime(t, isoText(a[0])) })
	d.Method("replace("+clockParameters+")", func(t *py.Thread, v *Time, a py.Args) py.Value { return v.replace(t, "replace()", a) })
	d.Method("isoformat(timespec='auto')", func(t *py.Thread, v *Time, a py.Args) py.Value { return py.Str(v.isoFormat(t, t.ToStr(a[0]))) })
	d.Method("strftime(format)", func(t *py.Thread, v *Time, a py.Args) py.Value { return py.Str(Strftime(t, v, formatText(a[0]))) })
	Seal(c)
}
