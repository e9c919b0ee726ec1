// Package pdtime holds pandas' times: Timestamp, Timedelta, NaT, Period and the date offsets.
//
// They count microseconds. A value that needs nanoseconds is unsupported, never rounded.
package pdtime

import (
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Day is the microseconds in a day.
const Day = 24 * 3600 * 1000000

// Unit is the resolution of a time.
type Unit uint8

// The units, coarsest first.
const (
	Second Unit = iota
	Milli
	Micro
	Nano
)

var unitNames = []string{"s", "ms", "us", "ns"}

func (u Unit) String() string { return unitNames[u] }

// ParseUnit reads s, ms, us or ns.
func ParseUnit(name string) (Unit, bool) {
	i := slices.Index(unitNames, name)
	return Unit(i), i >= 0
}

// ToUnit reads the argument of as_unit.
func ToUnit(t *py.Thread, v py.Value) Unit {
	unit, ok := ParseUnit(t.ToStr(v))
	if !ok {
		panic(py.ValueError.Errorf("Supported units are 's', 'ms', 'us', 'ns'"))
	}
	return unit
}

func (u Unit) micros() int64 { return [...]int64{1e6, 1e3, 1, 1}[u] }

// Holds reports whether the unit is fine enough for a number of microseconds.
func (u Unit) Holds(micros int64) bool { return micros%u.micros() == 0 }

func (u Unit) floor(micros int64) int64 {
	if u == Nano && (micros > 1<<63/1000 || micros < -1<<63/1000) {
		panic(OutOfBoundsDatetime.Errorf("Out of bounds nanosecond timestamp"))
	}
	return floorTo(micros, u.micros())
}

// Ticks counts microseconds in this unit.
func (u Unit) Ticks(t *py.Thread, micros int64) py.Value {
	if u == Nano {
		return t.Binary(py.Mul, py.Int(micros), py.Int(1000))
	}
	return py.Int(micros / u.micros())
}

func floorTo(n, step int64) int64 { return n - (n%step+step)%step }

// MicrosOf returns the count of a Timestamp or a Timedelta, and 0 for anything else.
func MicrosOf(v py.Value) int64 {
	switch v := v.(type) {
	case *Timestamp:
		return v.Micros
	case *Timedelta:
		return v.Micros
	}
	return 0
}

func tooFine() *py.Exception { return py.Unsupported("a time finer than a microsecond") }

// The errors of dates.
var (
	OutOfBoundsDatetime = py.NewException("pandas.errors.OutOfBoundsDatetime", py.ValueError)
	dateParseError      = py.NewException("pandas.DateParseError", py.ValueError)
)

// UTC is the zone of an instant that is given no other.
func UTC() py.Value { return pytime.UTC }

var offsetText = pytime.Pattern(`^(?:UTC)?([+-])(\d\d):(\d\d)$`)

// ParseZone reads a tz argument: a name, an offset such as "-03:00", or a tzinfo. None gives nil.
func ParseZone(t *py.Thread, v py.Value) py.Value {
	name, isText := py.As[py.Str](v)
	switch parts := offsetText().FindStringSubmatch(string(name)); {
	case py.IsNone(v):
		return nil
	case name == "UTC" || name == "utc":
		return pytime.UTC
	case parts != nil:
		return fixedZone(parts[1], parts[2], parts[3])
	case isText:
		return t.CallMethod(t.Import("zoneinfo"), "ZoneInfo", name)
	}
	if zone, ok := v.(pytime.Located); ok && strings.HasPrefix(py.TypeOf(v).Module, "pytz") && !pytime.IsFixed(zone.Location()) {
		return ParseZone(t, py.Str(t.Str(v))) // each of its objects knows only one offset
	}
	if _, ok := v.(pytime.Zone); !ok {
		panic(py.Unsupported("a %s as the zone of a Timestamp", py.TypeName(v)))
	}
	return v
}

func fixedZone(sign, hours, minutes string) py.Value {
	offset := time.Duration(pytime.Number(hours)*60+pytime.Number(minutes)) * time.Minute
	if sign == "-" {
		offset = -offset
	}
	return pytime.FixedZone(offset)
}

// SameZone reports whether two zones, either of which may be nil, are one.
func SameZone(t *py.Thread, a, b py.Value) bool {
	return a == b || a != nil && b != nil && t.Str(a) == t.Str(b)
}
