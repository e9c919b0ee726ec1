package pytime

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/values"
)

// The range of years, and of the days that toordinal counts.
const (
	MinYear      = 1
	MaxYear      = 9999
	maxOrdinal   = 3652059
	epochOrdinal = 719163
	daySeconds   = 86400
)

// DateType is datetime.date.
var DateType = py.NewType("datetime.date", (*Date)(nil))

// Dated is a date or a datetime.
type Dated interface {
	py.Object
	// Wall is the reading of the clock, located in UTC. That of a date is midnight.
	Wall() time.Time
}

// Date is a datetime.date.
type Date struct {
	py.Base
	midnight time.Time
}

// NewDate is date(year, month, day). It raises ValueError if there is no such day.
func NewDate(year, month, day int) *Date {
	switch {
	case max(year, month, day) > math.MaxInt32:
		panic(py.OverflowError.Errorf("signed integer is greater than maximum"))
	case min(year, month, day) < math.MinInt32:
		panic(py.OverflowError.Errorf("signed integer is less than minimum"))
	case year < MinYear || year > MaxYear:
		panic(py.ValueError.Errorf("year %d is out of range", year))
	case month < 1 || month > 12:
		panic(py.ValueError.Errorf("month must be in 1..12"))
	case day < 1 || day > DaysIn(year, month):
		panic(py.ValueError.Errorf("day is out of range for month"))
	}
	return &Date{midnight: time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)}
}

// DateOf returns the day that at shows in its own location.
func DateOf(at time.Time) *Date {
	year, month, day := at.Date()
	return NewDate(year, int(month), day)
}

// DaysIn is the length of a month.
func DaysIn(year, month int) int {
	return time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

// Weekday counts from Monday, which is 0.
func Weekday(at time.Time) int { return (int(at.Weekday()) + 6) % 7 }

// Ordinal numbers the day of a reading; 0001-01-01 is 1.
func Ordinal(wall time.Time) int {
	days, _ := FloorDivMod(int(wall.Unix()), daySeconds)
	return days + epochOrdinal
}

// FloorDivMod is Python's divmod for a positive divisor.
func FloorDivMod(n, divisor int) (quotient, remainder int) {
	if quotient, remainder = n/divisor, n%divisor; remainder < 0 {
		return quotient - 1, remainder + divisor
	}
	return quotient, remainder
}

// FromOrdinal is date.fromordinal.
func FromOrdinal(ordinal int) *Date {
	if ordinal < 1 {
		panic(py.ValueError.Errorf("ordinal must be >= 1"))
	}
	return DateOf(time.Date(1, 1, min(ordinal, math.MaxInt32), 0, 0, 0, 0, time.UTC))
}

// FromISOCalendar is date.fromisocalendar.
func FromISOCalendar(year, week, day int) *Date {
	if year < MinYear || year > MaxYear {
		panic(py.ValueError.Errorf("Year is out of range: %d", year))
	}
	if _, weeks := NewDate(year, 12, 28).midnight.ISOWeek(); week < 1 || week > weeks {
		panic(py.ValueError.Errorf("Invalid week: %d", week))
	}
	if day < 1 || day > 7 {
		panic(py.ValueError.Errorf("Invalid day: %d (range is [1, 7])", day))
	}
	fourth := NewDate(year, 1, 4).midnight
	return DateOf(fourth.AddDate(0, 0, 7*(week-1)+day-1-Weekday(fourth)))
}

// AddDays raises OverflowError past the range of years.
func (d *Date) AddDays(days int) *Date {
	if ordinal := Ordinal(d.midnight) + days; ordinal < 1 || ordinal > maxOrdinal {
		panic(py.OverflowError.Errorf("date value out of range"))
	}
	return &Date{midnight: d.midnight.AddDate(0, 0, days)}
}

func (*Date) Class() *py.Type         { return DateType }
func (d *Date) Wall() time.Time       { return d.midnight }
func (d *Date) Str(*py.Thread) string { return d.midnight.Format(time.DateOnly) }
func (d *Date) Plain(*py.Thread) any  { return values.DateOf(d.midnight) }
func (d *Date) HashValue(t *py.Thread) int64 {
	return t.Hash(py.Str(strconv.FormatInt(d.midnight.Unix(), 36)))
}
func (d *Date) Format(t *py.Thread, s string) string { return format(t, d, s) }

func (d *Date) Repr(*py.Thread) string {
	year, month, day := d.midnight.Date()
	return fmt.Sprintf("datetime.date(%d, %d, %d)", year, month, day)
}

func (d *Date) Compare(_ *py.Thread, op py.Op, other py.Value) py.Value {
	if other, ok := py.As[*Date](other); ok {
		return op.Holds(d.midnight.Compare(other.midnight))
	}
	return nil
}

func (d *Date) Binary(_ *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	delta, isDelta := py.As[*Delta](other)
	switch {
	case isDelta && op == py.Add:
		return d.AddDays(delta.days)
	case op != py.Sub || reflected:
		return nil
	case isDelta:
		return d.AddDays(-delta.days)
	}
	if other, ok := py.As[*Date](other); ok {
		return Between(other.midnight, d.midnight)
	}
	return nil
}

// Seal refuses a script's subclass of a type whose methods would not give instances of it.
func Seal(c *py.Type) {
	d := py.Members[py.Value](c)
	d.ClassMethod("__init_subclass__()", func(*py.Thread, *py.Type, py.Args) py.Value {
		panic(py.Unsupported("a subclass of %s", c.FullName()))
	})
	d.Lacks("")
}

// constructor declares a class method that makes an instance. A native subtype must declare its own.
func constructor(c *py.Type, signature string, body func(t *py.Thread, a py.Args) py.Value) {
	py.Members[py.Value](c).ClassMethod(signature, func(t *py.Thread, class *py.Type, a py.Args) py.Value {
		if class != c {
			panic(py.Unsupported("%s.%s", class.Name, signature))
		}
		return body(t, a)
	})
}

// IntOr returns an integer argument, or fallback if it was left out.
func IntOr(t *py.Thread, v py.Value, fallback int) int {
	if v == nil {
		return fallback
	}
	return t.ToInt(v)
}

func replaceDate(t *py.Thread, wall time.Time, a py.Args) *Date {
	return NewDate(IntOr(t, a[0], wall.Year()), IntOr(t, a[1], int(wall.Month())), IntOr(t, a[2], wall.Day()))
}

func (*Date) Define(c *py.Type) {
	d := py.Members[Dated](c)
	d.New("(year=?, month=?, day=?)", func(t *py.Thread, a py.Args) py.Value { return requiredDate(t, a) })
	d.Set("min", NewDate(MinYear, 1, 1))
	d.Set("max", NewDate(MaxYear, 12, 31))
	d.Set("resolution", NewDelta(1, 0, 0))
	constructor(c, "today()", func(t *py.Thread, _ py.Args) py.Value { return DateOf(t.Now) })
	constructor(c, "fromtimestamp(timestamp, /)", func(t *py.Thread, a py.Args) py.Value {
		return DateOf(Instant(t, a[0], math.Floor).In(t.Zone()))
	})
	constructor(c, "fromordinal(ordinal, /)", func(t *py.Thread, a py.Args) py.Value { return FromOrdinal(t.ToInt(a[0])) })
	constructor(c, "fromisoformat(text, /)", func(t *py.Thread, a py.Args) py.Value { return parseISODate(t, isoText(a[0])) })
	constructor(c, "fromisocalendar(year, week, day)", func(t *py.Thread, a py.Args) py.Value {
		return FromISOCalendar(t.ToInt(a[0]), t.ToInt(a[1]), t.ToInt(a[2]))
	})
	d.Property("year", func(_ *py.Thread, v Dated) py.Value { return py.Int(v.Wall().Year()) })
	d.Property("month", func(_ *py.Thread, v Dated) py.Value { return py.Int(v.Wall().Month()) })
	d.Property("day", func(_ *py.Thread, v Dated) py.Value { return py.Int(v.Wall().Day()) })
	d.Method("weekday()", func(_ *py.Thread, v Dated, _ py.Args) py.Value { return py.Int(Weekday(v.Wall())) })
	d.Method("isoweekday()", func(_ *py.Thread, v Dated, _ py.Args) py.Value { return py.Int(Weekday(v.Wall()) + 1) })
	d.Method("toordinal()", func(_ *py.Thread, v Dated, _ py.Args) py.Value { return py.Int(Ordinal(v.Wall())) })
	d.Method("isocalendar()", func(_ *py.Thread, v Dated, _ py.Args) py.Value { return ISOCalendar(v.Wall()) })
	d.Method("isoformat()", func(_ *py.Thread, v Dated, _ py.Args) py.Value { return py.Str(v.Wall().Format(time.DateOnly)) })
	d.Method("ctime()", func(_ *py.Thread, v Dated, _ py.Args) py.Value { return py.Str(v.Wall().Format(time.ANSIC)) })
	d.Method("timetuple()", func(_ *py.Thread, v Dated, _ py.Args) py.Value { return NewStructTime(v.Wall(), -1, py.None, py.None) })
	d.Method("strftime(format)", func(t *py.Thread, v Dated, a py.Args) py.Value { return py.Str(Strftime(t, v, formatText(a[0]))) })
	d.Method("replace(year=?, month=?, day=?, **others)", func(t *py.Thread, v Dated, a py.Args) py.Value {
		refuseKeywords("replace()", a[3])
		return replaceDate(t, v.Wall(), a)
	})
	Seal(c)
}

func requiredDate(t *py.Thread, a py.Args) *Date {
	for i, name := range []string{"year", "month", "day"} {
		if a[i] == nil {
			panic(py.TypeError.Errorf("function missing required argument '%s' (pos %d)", name, i+1))
		}
		t.ToInt(a[i])
	}
	return replaceDate(t, time.Time{}, a)
}

// refuseKeywords raises the TypeError, which scripts may catch, for a keyword that CPython lacks too.
func refuseKeywords(function string, others py.Value) {
	if names := others.(*py.Dict).StrKeys(); len(names) > 0 {
		panic(py.TypeError.Errorf("'%s' is an invalid keyword argument for %s", names[0], function))
	}
}

// FromPlain turns a date or a timestamp of package values into an object, and anything else into nil.
// An instant gets the fixed offset that it shows, as it does from a database driver.
func FromPlain(_ *py.Thread, v any) py.Value {
	switch v := v.(type) {
	case values.Date:
		return DateOf(v.In(time.UTC))
	case values.DateTime:
		return givenDateTime(v.In(time.UTC), nil)
	case time.Time:
		_, offset := v.Zone()
		return givenDateTime(v, FixedZone(time.Duration(offset)*time.Second))
	}
	return nil
}
