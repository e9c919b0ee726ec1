package pdtime

import (
	"cmp"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// TimestampType is pandas.Timestamp.
var TimestampType = py.NewType("pandas.Timestamp", (*Timestamp)(nil), pytime.DateTimeType)

// Timestamp is a datetime whose arithmetic counts elapsed time, not the wall clock.
type Timestamp struct {
	py.Base
	// Micros counts from 1970: in UTC if there is a zone, and else on the wall clock.
	Micros int64
	Zone   py.Value // a pytime.Zone, or nil
	Unit   Unit

	local *pytime.DateTime
}

// The range of datetime.
const minMicros, maxMicros = -62135596800e6, 253402300800e6 - 1

// NewTimestamp makes a Timestamp. zone may be nil.
func NewTimestamp(t *py.Thread, micros int64, zone py.Value, unit Unit) *Timestamp {
	if micros < minMicros || micros > maxMicros {
		panic(py.Unsupported("a Timestamp outside the years 1 to 9999"))
	}
	at := &Timestamp{Micros: micros, Zone: zone, Unit: unit}
	if instant := time.UnixMicro(micros).UTC(); zone == nil {
		at.local = pytime.NewDateTime(instant, nil, 0)
	} else {
		at.local = pytime.At(t, instant, zone.(pytime.Zone))
	}
	return at
}

// AsTimestamp converts a datetime.
func AsTimestamp(t *py.Thread, v py.Value) (*Timestamp, bool) {
	if at, ok := v.(*Timestamp); ok {
		return at, true
	}
	if x, ok := v.(Time64); ok && !x.length && !x.NaT {
		return NewTimestamp(t, x.micros, nil, x.pandasUnit()), true
	}
	d, ok := py.As[*pytime.DateTime](v)
	if !ok {
		return nil, false
	}
	offset, _ := d.Offset(t)
	return NewTimestamp(t, d.Wall().Add(-offset).UnixMicro(), ParseZone(t, pytime.ZoneValue(d.Zone())), Micro), true
}

// Wall is the reading of the clock, located in UTC.
func (at *Timestamp) Wall() time.Time { return at.local.Wall() }

// In returns the same instant in another zone. With nil, it is UTC's reading.
func (at *Timestamp) In(t *py.Thread, zone py.Value) *Timestamp {
	if zone == at.Zone {
		return at
	}
	return NewTimestamp(t, at.Micros, zone, at.Unit)
}

// As changes the unit, rounding down.
func (at *Timestamp) As(unit Unit) *Timestamp {
	micros := unit.floor(at.Micros)
	if unit == at.Unit && micros == at.Micros {
		return at
	}
	changed := &Timestamp{Micros: micros, Zone: at.Zone, Unit: unit, local: at.local}
	if micros != at.Micros {
		changed.local = at.local.Shift(time.Duration(micros-at.Micros) * time.Microsecond)
	}
	return changed
}

// withWall returns another reading in the same zone.
func (at *Timestamp) withWall(t *py.Thread, wall time.Time) *Timestamp {
	unit := at.Unit
	if !unit.Holds(wall.UnixMicro()) {
		unit = Micro
	}
	return localize(t, wall, at.Zone, unit, raise, raise).(*Timestamp)
}

// Normalize returns the day's midnight.
func (at *Timestamp) Normalize(t *py.Thread) *Timestamp { return at.withWall(t, midnight(at.Wall())) }

func midnight(wall time.Time) time.Time { return wall.Truncate(24 * time.Hour) }

const raise = py.Str("raise")

// localize reads a wall clock in a zone. Its last arguments say what to do when the clocks show
// that reading twice, or never.
func localize(t *py.Thread, wall time.Time, zone py.Value, unit Unit, ambiguous, nonexistent py.Value) py.Value {
	if zone == nil {
		return NewTimestamp(t, wall.UnixMicro(), nil, unit)
	}
	offsets := func(wall time.Time) (before, after time.Duration) {
		ask := zone.(pytime.Zone).Offset
		if located, ok := zone.(pytime.Located); ok { // a pytz zone would answer with its one offset
			ask = pytime.Rules{Loc: located.Location()}.Offset
		}
		before, _ = ask(t, pytime.NewDateTime(wall, zone.(pytime.Zone), 0))
		after, _ = ask(t, pytime.NewDateTime(wall, zone.(pytime.Zone), 1))
		return before, after
	}
	offset, later := offsets(wall)
	shown := pytime.NewDateTime(wall, nil, 0)
	exists := pytime.At(t, wall.Add(-offset), zone.(pytime.Zone)).Wall().Equal(wall)
	switch {
	case exists && (offset == later || ambiguous == py.Value(py.True)):
	case exists && ambiguous == py.Value(py.False):
		offset = later
	case exists && ambiguous == py.Str("NaT"), !exists && nonexistent == py.Str("NaT"):
		return NaT
	case exists && ambiguous == raise:
		panic(py.ValueError.Errorf("Cannot infer dst time from %s, try using the 'ambiguous' argument", shown.Str(t)))
	case !exists && nonexistent == raise:
		panic(py.ValueError.Errorf("%s is a nonexistent time due to daylight savings time. Try using the 'nonexistent' argument.", shown.Str(t)))
	case !exists && nonexistent == py.Str("shift_forward"):
		return localize(t, wall.Truncate(time.Hour).Add(time.Hour), zone, unit, raise, raise)
	default:
		panic(py.Unsupported("this way of placing %s, at which the clocks change,", shown.Str(t)))
	}
	return NewTimestamp(t, wall.Add(-offset).UnixMicro(), zone, unit)
}

func (*Timestamp) Class() *py.Type                         { return TimestampType }
func (at *Timestamp) Underlying() py.Value                 { return at.local }
func (at *Timestamp) Format(t *py.Thread, s string) string { return at.local.Format(t, s) }

func (at *Timestamp) Repr(t *py.Thread) string {
	text := "Timestamp('" + at.local.With(nil, 0).Str(t)
	if offset, aware := at.local.Offset(t); aware {
		text += pytime.FormatOffset(offset, "") + "', tz='" + t.Str(at.Zone)
	}
	return text + "')"
}

func (at *Timestamp) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	other, ok := AsTimestamp(t, v)
	ordering := op != py.Eq && op != py.Ne
	if day, isDate := v.(*pytime.Date); isDate && (ordering || day.Wall().Equal(at.Wall())) {
		version.Stop(t, "comparing a Timestamp with a date", "compare its .date(), or make the date a pd.Timestamp")
	}
	switch {
	case !ok && ordering && v != NaT && py.IsInstance(v, pytime.DateType):
		panic(py.TypeError.Errorf("Cannot compare Timestamp with datetime.date. Use ts == pd.Timestamp(date) or ts.date() == date instead."))
	case !ok:
		return nil
	case (at.Zone == nil) == (other.Zone == nil):
		return op.Holds(cmp.Compare(at.Micros, other.Micros))
	case ordering:
		panic(py.TypeError.Errorf("Cannot compare tz-naive and tz-aware timestamps"))
	}
	return py.Bool(op == py.Ne)
}

func (at *Timestamp) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	if op != py.Add && op != py.Sub {
		return nil
	}
	if length, ok := AsTimedelta(v); ok && (op == py.Add || !reflected) {
		by := length.Micros
		if op == py.Sub {
			by = -by
		}
		return NewTimestamp(t, at.Micros+by, at.Zone, max(at.Unit, length.Unit))
	}
	if other, ok := AsTimestamp(t, v); ok && op == py.Sub {
		if (at.Zone == nil) != (other.Zone == nil) {
			panic(py.TypeError.Errorf("Cannot subtract tz-naive and tz-aware datetime-like objects."))
		}
		if reflected {
			at, other = other, at
		}
		return NewTimedelta(at.Micros-other.Micros, max(at.Unit, other.Unit))
	}
	if _, ok := scalar.Native(v).(py.Int); ok {
		panic(py.TypeError.Errorf("Addition/subtraction of integers and integer-arrays with Timestamp is no longer supported.  " +
			"Instead of adding/subtracting `n`, use `n * obj.freq`"))
	}
	if py.TypeOf(v).Name == "relativedelta" {
		return at.addRelative(t, op, v, reflected)
	}
	return nil
}

// addRelative does what relativedelta does to a Timestamp: the calendar moves first, then elapsed time.
func (at *Timestamp) addRelative(t *py.Thread, op py.Op, delta py.Value, reflected bool) py.Value {
	if op == py.Sub && reflected {
		return nil
	}
	moved, _ := AsTimestamp(t, t.Binary(op, at.local, delta))
	before, _ := at.local.Offset(t)
	if after, _ := moved.local.Offset(t); before != after {
		panic(py.Unsupported("a relativedelta that takes a Timestamp across a change of the clocks"))
	}
	return moved
}
