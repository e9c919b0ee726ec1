package pdtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// TimedeltaType is pandas.Timedelta.
var TimedeltaType = py.NewType("pandas.Timedelta", (*Timedelta)(nil), pytime.DeltaType)

// Timedelta is a length of time.
type Timedelta struct {
	py.Base
	Micros int64
	Unit   Unit
}

// NewTimedelta makes a Timedelta.
func NewTimedelta(micros int64, unit Unit) *Timedelta {
	if micros > 1<<61 || micros < -1<<61 {
		panic(tooLong())
	}
	return &Timedelta{Micros: micros, Unit: unit}
}

func tooLong() *py.Exception { return py.Unsupported("a Timedelta of more than 70,000 years") }

// AsTimedelta converts a timedelta.
func AsTimedelta(v py.Value) (*Timedelta, bool) {
	if length, ok := v.(*Timedelta); ok {
		return length, true
	}
	if x, ok := v.(Time64); ok && x.length && !x.NaT {
		return NewTimedelta(x.micros, x.pandasUnit()), true
	}
	delta, ok := py.As[*pytime.Delta](v)
	if !ok {
		return nil, false
	}
	days, seconds, micros := delta.Parts()
	if days > 1<<61/Day || days < -1<<61/Day {
		panic(tooLong())
	}
	return NewTimedelta(int64(days*Day+seconds*1e6+micros), Micro), true
}

// As changes the unit, rounding down.
func (d *Timedelta) As(unit Unit) *Timedelta { return NewTimedelta(unit.floor(d.Micros), unit) }

// unitNanos gives the nanoseconds in a unit, as Timedelta spells it.
func unitNanos(name string) int64 {
	switch name {
	case "M", "Y", "y":
		panic(py.ValueError.Errorf("Units 'M', 'Y', and 'y' are no longer supported, as they do not represent unambiguous timedelta values durations."))
	}
	switch strings.ToLower(name) {
	case "w":
		return 7 * Day * 1e3
	case "d", "day", "days":
		return Day * 1e3
	case "h", "hr", "hour", "hours":
		return 3600e9
	case "m", "t", "min", "minute", "minutes":
		return 60e9
	case "s", "sec", "second", "seconds":
		return 1e9
	case "ms", "l", "milli", "millis", "millisecond", "milliseconds":
		return 1e6
	case "us", "u", "µs", "micro", "micros", "microsecond", "microseconds":
		return 1e3
	case "ns", "n", "nano", "nanos", "nanosecond", "nanoseconds":
		return 1
	}
	panic(py.ValueError.Errorf("invalid unit abbreviation: %s", name))
}

// count turns a number of some unit, by default nanoseconds, into microseconds and pandas' resolution for them.
func count(t *py.Thread, number, unit py.Value) (int64, Unit) {
	nanos := int64(1)
	if !py.IsNone(unit) {
		nanos = unitNanos(t.ToStr(unit))
	}
	resolution := map[int64]Unit{1: Nano, 1e3: Micro, 1e6: Milli}[nanos]
	var rest float64
	if number = scalar.Native(number); py.IsInstance(number, py.FloatType) {
		whole, fraction := math.Modf(t.ToFloat(number))
		if fraction != 0 {
			places := math.Pow10(int(math.Log10(float64(nanos)) + 1e-9))
			rest, resolution = math.Trunc(math.RoundToEven(fraction*places)/places*float64(nanos)), Nano
		}
		number = t.Call(py.IntType, py.Float(whole))
	}
	total := t.Binary(py.Add, t.Binary(py.Mul, number, py.Int(nanos)), py.Int(rest))
	if t.Truth(t.Binary(py.Mod, total, py.Int(1000))) {
		panic(tooFine())
	}
	micros, ok := t.Binary(py.FloorDiv, total, py.Int(1000)).(py.Int)
	if !ok {
		panic(tooLong())
	}
	return int64(micros), resolution
}

var (
	lengthPart = pytime.Pattern(`^[ ,+]*(?:(\d+):(\d+):(\d+(?:\.\d*)?)|(\d+(?:\.\d*)?) *([A-Za-zµ]+)) *`)
	isoLength  = pytime.Pattern(`^P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$`)
)

func parseLength(t *py.Thread, text string) py.Value {
	var total int64
	add := func(number, unit string) {
		if f, err := strconv.ParseFloat(number, 64); err == nil {
			micros, _ := count(t, py.Float(f), py.Str(unit))
			total += micros
		}
	}
	if parts := isoLength().FindStringSubmatch(text); parts != nil && len(text) > 2 {
		for i, unit := range []string{"w", "d", "h", "m", "s"} {
			add(parts[i+1], unit)
		}
		return NewTimedelta(total, Micro)
	}
	rest, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	for rest != "" {
		parts := lengthPart().FindStringSubmatch(rest)
		switch {
		case parts == nil && !strings.ContainsAny(text, "0123456789"):
			panic(py.ValueError.Errorf("unit abbreviation w/o a number"))
		case parts == nil && strings.Count(text, ":") == 1:
			panic(py.ValueError.Errorf("expected hh:mm:ss format"))
		case parts == nil:
			panic(py.Unsupported("reading %q as a Timedelta", text))
		case parts[4] != "":
			add(parts[4], parts[5])
		default:
			if negative && total != 0 { // "-1 days +23:00:00": the sign is that of the days
				total, negative = -total, false
			}
			add(parts[1], "h")
			add(parts[2], "m")
			add(parts[3], "s")
		}
		rest = rest[len(parts[0]):]
	}
	if negative {
		total = -total
	}
	if longFraction().MatchString(text) && strings.Contains(text, ":") {
		return NewTimedelta(total, Nano)
	}
	return NewTimedelta(total, Micro)
}

// ToTimedelta is Timedelta(v, unit). It may return NaT.
func ToTimedelta(t *py.Thread, v, unit py.Value) py.Value {
	if length, ok := AsTimedelta(v); ok {
		return length
	}
	if isMissing(v) {
		return NaT
	}
	if text, ok := py.As[py.Str](v); ok {
		if !py.IsNone(unit) {
			panic(py.ValueError.Errorf("unit must not be specified if the value is a str"))
		}
		return parseLength(t, string(text))
	}
	if offset, ok := v.(*Offset); ok && offset.tick > 0 && offset.tick < Day {
		return NewTimedelta(offset.tick*int64(offset.n), Second)
	}
	if !isNumber(v) {
		panic(py.ValueError.Errorf("Value must be Timedelta, string, integer, float, timedelta or convertible, not %s", py.TypeOf(v).Name))
	}
	return NewTimedelta(count(t, v, unit))
}

func (*Timedelta) Class() *py.Type            { return TimedeltaType }
func (d *Timedelta) Underlying() py.Value     { return pytime.NewDelta(0, 0, int(d.Micros)) }
func (d *Timedelta) Repr(t *py.Thread) string { return "Timedelta('" + d.Str(t) + "')" }

func (d *Timedelta) parts() (days int64, clock time.Time) {
	start := floorTo(d.Micros, Day)
	return start / Day, time.UnixMicro(d.Micros - start).UTC()
}

func (d *Timedelta) Str(*py.Thread) string {
	days, clock := d.parts()
	layout := "15:04:05"
	if clock.Nanosecond() != 0 {
		layout += ".000000"
	}
	if days < 0 {
		layout = "+" + layout
	}
	return fmt.Sprintf("%d days %s", days, clock.Format(layout))
}

func (d *Timedelta) Compare(_ *py.Thread, op py.Op, v py.Value) py.Value {
	if other, ok := AsTimedelta(v); ok {
		return op.Holds(cmp.Compare(d.Micros, other.Micros))
	}
	return nil
}

func (d *Timedelta) Unary(_ *py.Thread, op py.Op) py.Value {
	switch {
	case op == py.Invert:
		return nil
	case op == py.Neg, op == py.Abs && d.Micros < 0:
		return NewTimedelta(-d.Micros, d.Unit)
	}
	return d
}

func (d *Timedelta) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	if other, ok := AsTimedelta(v); ok {
		if reflected {
			d, other = other, d
		}
		a, b := py.Int(d.Micros), py.Int(other.Micros)
		switch op {
		case py.Div, py.FloorDiv:
			return t.Binary(op, a, b)
		case py.Add, py.Sub, py.Mod:
			return NewTimedelta(int64(t.ToInt(t.Binary(op, a, b))), max(d.Unit, other.Unit))
		case py.DivMod:
			return py.Tuple{d.Binary(t, py.FloorDiv, other, false), d.Binary(t, py.Mod, other, false)}
		}
	}
	if at, ok := AsTimestamp(t, v); ok {
		return at.Binary(t, op, d, !reflected)
	}
	if !isNumber(v) || op != py.Mul && (reflected || op != py.Div && op != py.FloorDiv) {
		return nil
	}
	if isMissing(v) {
		return NaT
	}
	ticks := t.Call(py.IntType, t.Binary(op, d.Unit.Ticks(t, d.Micros), scalar.Native(v)))
	return NewTimedelta(count(t, ticks, py.Str(d.Unit.String())))
}

func (*Timedelta) Define(c *py.Type) {
	m := py.Members[*Timedelta](c)
	m.New("(value=?, unit=None, **parts)", func(t *py.Thread, a py.Args) py.Value {
		if a[0] != nil {
			return ToTimedelta(t, a[0], a[1])
		}
		var total int64
		for _, part := range py.Keywords(a[2].(*py.Dict)) {
			if !slices.Contains(strings.Fields("weeks days hours minutes seconds milliseconds microseconds nanoseconds"), part.Name) {
				panic(py.ValueError.Errorf("cannot construct a Timedelta from the passed arguments, allowed keywords are " +
					"[weeks, days, hours, minutes, seconds, milliseconds, microseconds, nanoseconds]"))
			}
			if !isNumber(part.Value) {
				panic(py.TypeError.Errorf("Invalid type %s. Must be int or float.", t.Repr(py.TypeOf(part.Value))))
			}
			micros, _ := count(t, part.Value, py.Str(strings.Replace(part.Name, "weeks", "w", 1)))
			total += micros
		}
		return NewTimedelta(total, Micro)
	})
	for _, name := range []string{"min", "max", "resolution"} {
		m.Set(name, refusal{name: "Timedelta." + name + ", which needs nanoseconds,"})
	}
	m.Property("value", func(t *py.Thread, d *Timedelta) py.Value { return nanoseconds(t, d.Micros) })
	m.Property("unit", func(_ *py.Thread, d *Timedelta) py.Value { return py.Str(d.Unit.String()) })
	m.Property("nanoseconds", func(*py.Thread, *Timedelta) py.Value { return py.Int(0) })
	m.Method("total_seconds()", func(_ *py.Thread, d *Timedelta, _ py.Args) py.Value {
		whole := floorTo(d.Micros, 1e6)
		return py.Float(float64(whole/1e6) + float64(d.Micros-whole)/1e6)
	})
	m.Method("to_pytimedelta()", func(_ *py.Thread, d *Timedelta, _ py.Args) py.Value { return d.Underlying() })
	m.Method("as_unit(unit)", func(t *py.Thread, d *Timedelta, a py.Args) py.Value { return d.As(ToUnit(t, a[0])) })
	m.Method("isoformat()", func(_ *py.Thread, d *Timedelta, _ py.Args) py.Value {
		days, clock := d.parts()
		return py.Str(fmt.Sprintf("P%dDT%dH%dM%sS", days, clock.Hour(), clock.Minute(), clock.Format("5.999999")))
	})
	for _, mode := range []string{"floor", "ceil", "round"} {
		m.Method(mode+"(freq)", func(t *py.Thread, d *Timedelta, a py.Args) py.Value {
			return NewTimedelta(roundTo(t, mode, d.Micros, a[0]), d.Unit)
		})
	}
	m.Property("components", func(t *py.Thread, d *Timedelta) py.Value {
		days, clock := d.parts()
		micros := clock.Nanosecond() / 1000
		class := namedtuple.NewClass(t, "Components", strings.Fields("days hours minutes seconds milliseconds microseconds nanoseconds"))
		return namedtuple.New(class, pytime.Ints(int(days), clock.Hour(), clock.Minute(), clock.Second(), micros/1000, micros%1000, 0)...)
	})
	m.Method("to_timedelta64()", func(_ *py.Thread, d *Timedelta, _ py.Args) py.Value { return ofScalar(d, d.Unit, true) })
	m.Alias("to_numpy", "to_timedelta64")
	m.Alias("delta", "value") // pandas 1
	m.Lacks("asm8 resolution_string view")
}
