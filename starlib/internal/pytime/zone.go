package pytime

import (
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// ZoneType is datetime.tzinfo, the base of every type of zone.
var ZoneType = py.NewType("datetime.tzinfo", zoneDefiner{})

// Zone is a tzinfo. Its methods are asked about a datetime, which is nil for a time,
// and report false where Python's return None.
type Zone interface {
	py.Value
	Offset(t *py.Thread, d *DateTime) (time.Duration, bool)
	DST(t *py.Thread, d *DateTime) (time.Duration, bool)
	Name(t *py.Thread, d *DateTime) (string, bool)
	// FromUTC returns the local reading of d, which has this zone but shows UTC.
	FromUTC(t *py.Thread, d *DateTime) *DateTime
}

// Located is a zone whose rules a Go location has, as all but a script's own classes do.
type Located interface {
	Zone
	Location() *time.Location
}

// ToZone reads a tzinfo argument. None gives nil.
func ToZone(v py.Value) Zone {
	if zone, ok := v.(Zone); ok || py.IsNone(v) {
		return zone
	}
	if !py.IsInstance(v, ZoneType) {
		panic(py.TypeError.Errorf("tzinfo argument must be None or of a tzinfo subclass, not type '%s'", py.TypeName(v)))
	}
	return scriptZone{v}
}

// ZoneValue is the object that a script sees for a zone, or None.
func ZoneValue(zone Zone) py.Value {
	switch zone := zone.(type) {
	case nil:
		return py.None
	case scriptZone:
		return zone.Value
	}
	return zone
}

// SameZone is `a is b`.
func SameZone(a, b Zone) bool { return a == b }

// zoneQuestions are the methods that a zone has, and that a time and a datetime pass on to it.
func zoneQuestions() map[string]func(*py.Thread, Zone, *DateTime) py.Value {
	delta := func(d time.Duration, known bool) py.Value {
		if !known {
			return py.None
		}
		return DeltaOf(d)
	}
	return map[string]func(*py.Thread, Zone, *DateTime) py.Value{
		"utcoffset": func(t *py.Thread, z Zone, d *DateTime) py.Value { return delta(z.Offset(t, d)) },
		"dst":       func(t *py.Thread, z Zone, d *DateTime) py.Value { return delta(z.DST(t, d)) },
		"tzname": func(t *py.Thread, z Zone, d *DateTime) py.Value {
			if name, known := z.Name(t, d); known {
				return py.Str(name)
			}
			return py.None
		},
	}
}

type zoneDefiner struct{}

func (zoneDefiner) Mixin() {}

func (zoneDefiner) Define(c *py.Type) {
	d := py.Members[py.Value](c)
	for name, ask := range zoneQuestions() {
		d.Method(name+"(dt, /)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
			zone, native := self.(Zone)
			if !native {
				panic(py.NotImplementedError.Errorf("a tzinfo subclass must implement %s()", name))
			}
			moment, ok := py.As[*DateTime](a[0])
			if !ok && !py.IsNone(a[0]) {
				panic(py.Unsupported("%s() of a %s", name, py.TypeName(a[0])))
			}
			return ask(t, zone, moment)
		})
	}
	d.Method("fromutc(dt, /)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		moment, ok := py.As[*DateTime](a[0])
		if !ok || !py.Is(ZoneValue(moment.zone), self) {
			panic(py.Unsupported("fromutc() of anything but a datetime in that zone"))
		}
		if zone, native := self.(Zone); native {
			return zone.FromUTC(t, moment)
		}
		return standardFromUTC(t, moment)
	})
	d.Lacks("")
}

// standardFromUTC serves a zone whose standard offset never changes.
func standardFromUTC(t *py.Thread, d *DateTime) *DateTime {
	saving := func() time.Duration {
		saving, known := d.zone.DST(t, d)
		if !known {
			panic(py.ValueError.Errorf("fromutc: non-None dst() result required"))
		}
		return saving
	}
	offset, known := d.Offset(t)
	if !known {
		panic(py.ValueError.Errorf("fromutc: non-None utcoffset() result required"))
	}
	d = d.Shift(offset - saving())
	return d.Shift(saving())
}

// scriptZone is an instance of a script's own subclass of tzinfo.
type scriptZone struct{ py.Value }

func (z scriptZone) ask(t *py.Thread, method string, d *DateTime) py.Value {
	if d == nil {
		return t.CallMethod(z.Value, method, py.None)
	}
	return t.CallMethod(z.Value, method, d)
}

func (z scriptZone) duration(t *py.Thread, method string, d *DateTime) (time.Duration, bool) {
	v := z.ask(t, method, d)
	if py.IsNone(v) {
		return 0, false
	}
	delta, ok := py.As[*Delta](v)
	if !ok {
		panic(py.TypeError.Errorf("tzinfo.%s() must return None or timedelta, not '%s'", method, py.TypeName(v)))
	}
	return checkOffset(delta, "."), true
}

func (z scriptZone) Offset(t *py.Thread, d *DateTime) (time.Duration, bool) {
	return z.duration(t, "utcoffset", d)
}

func (z scriptZone) DST(t *py.Thread, d *DateTime) (time.Duration, bool) {
	return z.duration(t, "dst", d)
}

func (z scriptZone) Name(t *py.Thread, d *DateTime) (string, bool) {
	if v := z.ask(t, "tzname", d); !py.IsNone(v) {
		return t.ToStr(v), true
	}
	return "", false
}

func (z scriptZone) FromUTC(t *py.Thread, d *DateTime) *DateTime {
	return py.Arg[*DateTime](z.ask(t, "fromutc", d), "a datetime from fromutc()")
}

// checkOffset raises ValueError, with a message that ends as given, unless delta is under a day.
func checkOffset(delta *Delta, ending string) time.Duration {
	offset, fits := delta.Duration()
	if !fits || offset.Abs() >= 24*time.Hour {
		panic(py.ValueError.Errorf("offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)%s", ending))
	}
	return offset
}

// offsetText is the offset that zone gives d, such as "-03:00", or nothing.
func offsetText(t *py.Thread, zone Zone, d *DateTime, separator string) string {
	if zone == nil {
		return ""
	}
	if offset, known := zone.Offset(t, d); known {
		return FormatOffset(offset, separator)
	}
	return ""
}

// FormatOffset writes an offset as "-03:00", with seconds and microseconds only if it has them.
func FormatOffset(offset time.Duration, separator string) string {
	sign := "+"
	if offset < 0 {
		sign, offset = "-", -offset
	}
	text := fmt.Sprintf("%s%02d%s%02d", sign, int(offset/time.Hour), separator, int(offset/time.Minute%60))
	if offset%time.Minute != 0 {
		text += fmt.Sprintf("%s%02d", separator, int(offset/time.Second%60))
	}
	if offset%time.Second != 0 {
		text += fmt.Sprintf(".%06d", (offset % time.Second).Microseconds())
	}
	return text
}
