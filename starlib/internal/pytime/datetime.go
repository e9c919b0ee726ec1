package pytime

import (
	"fmt"
	"math"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/values"
)

// DateTimeType is datetime.datetime.
var DateTimeType = py.NewType("datetime.datetime", (*DateTime)(nil), DateType)

// DateTime is a datetime.datetime.
type DateTime struct {
	py.Base
	wall time.Time
	zone Zone // nil if there is no tzinfo
	fold int
	// finer is what a given value has below a microsecond, such as SQL Server's seventh digit.
	// It stays through arithmetic, and leaves in the variables and the usual text. Comparisons ignore it.
	finer time.Duration
}

// keeping returns d with a part below a microsecond.
func (d *DateTime) keeping(finer time.Duration) *DateTime {
	if finer == d.finer {
		return d
	}
	return &DateTime{wall: d.wall, zone: d.zone, fold: d.fold, finer: finer}
}

// givenDateTime is NewDateTime for a value from outside the script, which may have nanoseconds.
func givenDateTime(at time.Time, zone Zone) *DateTime {
	return NewDateTime(at, zone, 0).keeping(time.Duration(at.Nanosecond()) % time.Microsecond)
}

// NewDateTime makes the datetime that at shows in its own location, less any nanoseconds.
// zone may be nil. It raises ValueError past the range of years.
func NewDateTime(at time.Time, zone Zone, fold int) *DateTime {
	wall := wallOf(at).Truncate(time.Microsecond)
	if year := wall.Year(); year < MinYear || year > MaxYear {
		panic(py.ValueError.Errorf("year %d is out of range", year))
	}
	return &DateTime{wall: wall, zone: zone, fold: fold}
}

func wallOf(at time.Time) time.Time { return at.UTC().Add(offsetOf(at)) }

// Combine is datetime.combine.
func Combine(day Dated, clock *Time) *DateTime {
	return &DateTime{wall: day.Wall().Truncate(24 * time.Hour).Add(clock.sinceMidnight), zone: clock.zone, fold: clock.fold}
}

// At is datetime.fromtimestamp: the reading of an instant in a zone or, with nil, in that of the run.
func At(t *py.Thread, instant time.Time, zone Zone) *DateTime {
	if zone != nil {
		return zone.FromUTC(t, NewDateTime(instant.UTC(), zone, 0))
	}
	local := instant.In(t.Zone())
	return NewDateTime(local, nil, FoldAt(local))
}

// Instant reads a POSIX timestamp. round makes its microseconds whole.
func Instant(t *py.Thread, timestamp py.Value, round func(float64) float64) time.Time {
	var seconds, fraction float64
	if f, ok := py.As[py.Float](timestamp); ok {
		seconds, fraction = math.Modf(float64(f))
	} else {
		seconds = t.ToFloat(t.ToIndex(timestamp))
	}
	switch {
	case math.IsNaN(seconds):
		panic(py.ValueError.Errorf("Invalid value NaN (not a number)"))
	case math.Abs(seconds) >= 1<<63:
		panic(py.OverflowError.Errorf("timestamp out of range for platform time_t"))
	case math.Abs(seconds) > 6.7768e16: // the year overflows a C int
		panic(py.OSError.New(py.Int(75), py.Str("Value too large for defined data type")))
	}
	return time.Unix(int64(seconds), int64(round(fraction*secondMicros))*int64(time.Microsecond)).UTC()
}

func (*DateTime) Class() *py.Type                        { return DateTimeType }
func (d *DateTime) Wall() time.Time                      { return d.wall }
func (d *DateTime) Str(t *py.Thread) string              { return d.ISOFormat(t, " ", "auto") }
func (d *DateTime) Format(t *py.Thread, s string) string { return format(t, d, s) }

// Zone is tzinfo, or nil.
func (d *DateTime) Zone() Zone { return d.zone }

// Fold is 1 for the second time that the clocks show the reading, and else 0.
func (d *DateTime) Fold() int { return d.fold }

// With is replace(tzinfo=zone, fold=fold).
func (d *DateTime) With(zone Zone, fold int) *DateTime {
	return &DateTime{wall: d.wall, zone: zone, fold: fold, finer: d.finer}
}

// Clock is timetz().
func (d *DateTime) Clock() *Time {
	return &Time{sinceMidnight: d.wall.Sub(d.wall.Truncate(24 * time.Hour)), zone: d.zone, fold: d.fold}
}

// Offset is utcoffset(). aware is false where that is None.
func (d *DateTime) Offset(t *py.Thread) (offset time.Duration, aware bool) {
	if d.zone == nil {
		return 0, false
	}
	return d.zone.Offset(t, d)
}

// Instant is the moment that the datetime stands for. A naive one is read in the zone of the run.
func (d *DateTime) Instant(t *py.Thread) time.Time {
	offset, aware := d.Offset(t)
	if !aware {
		offset = offsetOf(PeriodOf(t.Zone(), d.wall, d.fold))
	}
	return d.wall.Add(-offset)
}

// In is astimezone(zone). With nil it takes the offset and name that the run's zone then has.
func (d *DateTime) In(t *py.Thread, zone Zone) *DateTime {
	if zone != nil && SameZone(zone, d.zone) {
		return d
	}
	instant := d.Instant(t)
	if zone == nil {
		name, offset := instant.In(t.Zone()).Zone()
		zone = &timezone{offset: time.Duration(offset) * time.Second, name: name, named: true}
	}
	return zone.FromUTC(t, shifted(instant, zone)).keeping(d.finer)
}

// Add is d + delta, which moves the wall clock.
func (d *DateTime) Add(delta *Delta) *DateTime {
	return shifted(d.wall.AddDate(0, 0, delta.days).Add(time.Duration(delta.micros)*time.Microsecond), d.zone).keeping(d.finer)
}

// Shift is Add for a duration.
func (d *DateTime) Shift(by time.Duration) *DateTime {
	return shifted(d.wall.Add(by), d.zone).keeping(d.finer)
}

func shifted(wall time.Time, zone Zone) *DateTime {
	if year := wall.Year(); year < MinYear || year > MaxYear {
		panic(py.OverflowError.Errorf("date value out of range"))
	}
	return &DateTime{wall: wall, zone: zone}
}

// ISOFormat is isoformat(separator, timespec).
func (d *DateTime) ISOFormat(t *py.Thread, separator, timespec string) string {
	clock := isoClock(d.wall, timespec)
	if timespec == "auto" && d.finer != 0 {
		clock = d.wall.Add(d.finer).Format("15:04:05.999999999")
	}
	return d.wall.Format(time.DateOnly) + separator + clock + offsetText(t, d.zone, d, ":")
}

func (d *DateTime) Repr(t *py.Thread) string {
	year, month, day := d.wall.Date()
	text := fmt.Sprintf("datetime.datetime(%d, %d, %d, %s", year, month, day, clockArguments(d.wall))
	return text + foldArgument(d.fold) + zoneArgument(t, d.zone) + ")"
}

func (d *DateTime) Plain(t *py.Thread) any {
	offset, aware := d.Offset(t)
	wall := d.wall.Add(d.finer)
	switch {
	case !aware:
		return values.DateTimeOf(wall)
	case offset == 0:
		return wall
	}
	return wall.Add(-offset).In(time.FixedZone("", int(offset/time.Second)))
}

func (d *DateTime) HashValue(t *py.Thread) int64 {
	if offset, aware := d.With(d.zone, 0).Offset(t); aware {
		return t.Hash(Between(time.Time{}.AddDate(0, 0, -1), d.wall.Add(-offset)))
	}
	return t.Hash(py.Str(d.wall.Format(time.RFC3339Nano)))
}

// aligned returns the two times that stand for d and other when they meet: their readings if they
// share a tzinfo, and else their instants. ok is false if just one of them is naive.
func (d *DateTime) aligned(t *py.Thread, other *DateTime) (a, b time.Time, ok bool) {
	if SameZone(d.zone, other.zone) {
		return d.wall, other.wall, true
	}
	offset, aware := d.Offset(t)
	otherOffset, otherAware := other.Offset(t)
	return d.wall.Add(-offset), other.wall.Add(-otherOffset), aware == otherAware
}

// dependsOnFold reports whether the reading is in a gap or a fold of its zone.
func (d *DateTime) dependsOnFold(t *py.Thread) bool {
	offset, _ := d.Offset(t)
	flipped, _ := d.With(d.zone, 1-d.fold).Offset(t)
	return offset != flipped
}

func (d *DateTime) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	equality := op == py.Eq || op == py.Ne
	other, ok := py.As[*DateTime](v)
	if !ok {
		if _, isDate := py.As[*Date](v); isDate && !equality {
			panic(py.TypeError.Errorf("can't compare datetime.datetime to datetime.date"))
		}
		return nil
	}
	a, b, ok := d.aligned(t, other)
	switch {
	case !ok && !equality:
		panic(py.TypeError.Errorf("can't compare offset-naive and offset-aware datetimes"))
	case !ok, equality && !SameZone(d.zone, other.zone) && (d.dependsOnFold(t) || other.dependsOnFold(t)):
		return py.Bool(op == py.Ne)
	}
	return op.Holds(a.Compare(b))
}

func (d *DateTime) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	delta, isDelta := py.As[*Delta](v)
	other, isDateTime := py.As[*DateTime](v)
	switch {
	case isDelta && op == py.Add:
		return d.Add(delta)
	case isDelta && op == py.Sub && !reflected:
		return d.Add(delta.Negated())
	case !isDateTime || op != py.Sub:
		return nil
	case reflected:
		d, other = other, d
	}
	a, b, ok := d.aligned(t, other)
	if !ok {
		panic(py.TypeError.Errorf("can't subtract offset-naive and offset-aware datetimes"))
	}
	return Between(b, a)
}

func defineDateTimeConstructors(c *py.Type) {
	midnight := &Time{}
	py.Members[*DateTime](c).New("(year=?, month=?, day=?, "+clockParameters+")", func(t *py.Thread, a py.Args) py.Value {
		return Combine(requiredDate(t, a), midnight.replace(t, "this function", a[3:]))
	})
	constructor(c, "now(tz=None)", func(t *py.Thread, a py.Args) py.Value { return At(t, t.Now, ToZone(a[0])) })
	constructor(c, "today()", func(t *py.Thread, _ py.Args) py.Value { return At(t, t.Now, nil) })
	constructor(c, "utcnow()", func(t *py.Thread, _ py.Args) py.Value { return NewDateTime(t.Now.UTC(), nil, 0) })
	constructor(c, "fromtimestamp(timestamp, tz=None)", func(t *py.Thread, a py.Args) py.Value {
		return At(t, Instant(t, a[0], math.RoundToEven), ToZone(a[1]))
	})
	constructor(c, "utcfromtimestamp(timestamp, /)", func(t *py.Thread, a py.Args) py.Value {
		return NewDateTime(Instant(t, a[0], math.RoundToEven), nil, 0)
	})
	constructor(c, "fromordinal(ordinal, /)", func(t *py.Thread, a py.Args) py.Value {
		return Combine(FromOrdinal(t.ToInt(a[0])), midnight)
	})
	constructor(c, "fromisocalendar(year, week, day)", func(t *py.Thread, a py.Args) py.Value {
		return Combine(FromISOCalendar(t.ToInt(a[0]), t.ToInt(a[1]), t.ToInt(a[2])), midnight)
	})
	constructor(c, "fromisoformat(text, /)", func(t *py.Thread, a py.Args) py.Value { return ParseISO(t, isoText(a[0])) })
	constructor(c, "strptime(text, format, /)", func(t *py.Thread, a py.Args) py.Value {
		return Strptime(t, argument[py.Str]("strptime", 1, "str", a[0]).String(), argument[py.Str]("strptime", 2, "str", a[1]).String())
	})
	constructor(c, "combine(date, time, tzinfo=?)", func(_ *py.Thread, a py.Args) py.Value {
		v := Combine(argument[Dated]("combine", 1, "datetime.date", a[0]), argument[*Time]("combine", 2, "datetime.time", a[1]))
		if a[2] != nil {
			v.zone = ToZone(a[2])
		}
		return v
	})
}

// argument returns v as a T, or raises the TypeError of a function written in C.
func argument[T any](function string, position int, want string, v py.Value) T {
	x, ok := py.As[T](v)
	if !ok {
		got := py.TypeName(v)
		if py.IsNone(v) {
			got = "None"
		}
		panic(py.TypeError.Errorf("%s() argument %d must be %s, not %s", function, position, want, got))
	}
	return x
}

func (*DateTime) Define(c *py.Type) {
	defineDateTimeConstructors(c)
	defineClock(c, func(v *DateTime) (*Time, *DateTime) { return v.Clock(), v })
	d := py.Members[*DateTime](c)
	d.Set("min", &DateTime{wall: time.Time{}.UTC()})
	d.Set("max", Combine(NewDate(MaxYear, 12, 31), NewTime(23, 59, 59, secondMicros-1)))
	d.Method("date()", func(_ *py.Thread, v *DateTime, _ py.Args) py.Value { return DateOf(v.wall) })
	d.Method("time()", func(_ *py.Thread, v *DateTime, _ py.Args) py.Value { return v.With(nil, v.fold).Clock() })
	d.Method("timetz()", func(_ *py.Thread, v *DateTime, _ py.Args) py.Value { return v.Clock() })
	d.Method("astimezone(tz=None)", func(t *py.Thread, v *DateTime, a py.Args) py.Value { return v.In(t, ToZone(a[0])) })
	d.Method("replace(year=?, month=?, day=?, "+clockParameters+")", func(t *py.Thread, v *DateTime, a py.Args) py.Value {
		replaced := Combine(replaceDate(t, v.wall, a), v.Clock().replace(t, "replace()", a[3:]))
		if microsecond := a[6]; microsecond != nil {
			return replaced
		}
		return replaced.keeping(v.finer)
	})
	d.Method("isoformat(sep='T', timespec='auto')", func(t *py.Thread, v *DateTime, a py.Args) py.Value {
		if sep, ok := py.As[py.Str](a[0]); !ok || t.Len(sep) != 1 {
			panic(py.TypeError.Errorf("isoformat() argument 1 must be a unicode character, not %s", py.TypeName(a[0])))
		}
		return py.Str(v.ISOFormat(t, t.ToStr(a[0]), t.ToStr(a[1])))
	})
	d.Method("timestamp()", func(t *py.Thread, v *DateTime, _ py.Args) py.Value {
		instant := v.Instant(t)
		if _, aware := v.Offset(t); aware {
			return py.Float(Between(time.Unix(0, 0), instant).Seconds())
		}
		NewDateTime(v.wall.AddDate(0, 0, -1), nil, 0) // CPython looks a day back for a change of offset
		return py.Float(float64(instant.Unix()) + float64(instant.Nanosecond()/1000)/secondMicros)
	})
	d.Method("timetuple()", func(t *py.Thread, v *DateTime, _ py.Args) py.Value {
		return NewStructTime(v.wall, v.isDST(t), py.None, py.None)
	})
	d.Method("utctimetuple()", func(t *py.Thread, v *DateTime, _ py.Args) py.Value {
		offset, _ := v.Offset(t)
		return NewStructTime(v.Shift(-offset).wall, 0, py.None, py.None)
	})
	Seal(c)
}

// isDST is tm_isdst.
func (d *DateTime) isDST(t *py.Thread) int {
	if d.zone == nil {
		return -1
	}
	switch saving, known := d.zone.DST(t, d); {
	case !known:
		return -1
	case saving != 0:
		return 1
	}
	return 0
}
