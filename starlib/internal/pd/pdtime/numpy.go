package pdtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// The types of NumPy's own times, which Series.values holds.
var (
	DateTime64Type  = py.NewType("numpy.datetime64", time64Class(false), scalar.GenericType)
	TimeDelta64Type = py.NewType("numpy.timedelta64", time64Class(true), scalar.GenericType)
)

// Time64 is a numpy.datetime64 or a numpy.timedelta64.
type Time64 struct {
	py.Base
	micros      int64
	unit        int // a place in numpyUnits
	length, NaT bool
	// UnitVaries marks a cell of a column that older versions of pandas count in nanoseconds.
	UnitVaries bool
}

var numpyUnits = []numpyUnit{
	{"Y", "", "2006", 0}, {"M", "", "2006-01", 0}, {"W", "weeks", "", 7 * Day}, {"D", "days", time.DateOnly, Day},
	{"h", "hours", "2006-01-02T15", 3600e6}, {"m", "minutes", "2006-01-02T15:04", 60e6}, {"s", "seconds", "2006-01-02T15:04:05", 1e6},
	{"ms", "milliseconds", "2006-01-02T15:04:05.000", 1e3}, {"us", "microseconds", "2006-01-02T15:04:05.000000", 1},
	{"ns", "nanoseconds", "2006-01-02T15:04:05.000000000", 1},
}

type numpyUnit struct {
	code, word, layout string
	micros             int64
}

// Places in numpyUnits.
const dayUnit, secondUnit = 3, 6

// ToTime64 gives NumPy's form of a cell of a column of timestamps or, if length, of timedeltas.
func ToTime64(v py.Value, unit Unit, length bool) Time64 {
	return Time64{micros: MicrosOf(v), unit: secondUnit + int(unit), length: length, NaT: v == NaT}
}

// ofScalar is ToTime64 for a Timestamp or a Timedelta, whose unit was always nanoseconds in pandas 1.
func ofScalar(v py.Value, unit Unit, length bool) Time64 {
	x := ToTime64(v, unit, length)
	x.UnitVaries = unit != Nano
	return x
}

// InUnit changes the unit, such as "D", rounding down.
func (x Time64) InUnit(code string) Time64 {
	x.UnitVaries = false
	x.unit = slices.IndexFunc(numpyUnits, func(u numpyUnit) bool { return u.code == code })
	if x.unit < 0 || x.length && numpyUnits[x.unit].word == "" || !x.length && numpyUnits[x.unit].layout == "" {
		panic(py.Unsupported("a %s in the unit %s", x.Class().FullName(), code))
	}
	if u := numpyUnits[x.unit]; u.micros > 0 {
		x.micros = floorTo(x.micros, u.micros)
	} else {
		start, _ := time.Parse(u.layout, x.wall().Format(u.layout))
		x.micros = start.UnixMicro()
	}
	return x
}

// UnitOf gives the unit of a dtype of x's kind, such as the D of "datetime64[D]", or "".
func (x Time64) UnitOf(dtype py.Value) string {
	text, _ := dtype.(py.Str)
	family, code, _ := strings.Cut(strings.Trim(string(text), "<]"), "[")
	if family != x.Class().Name && family != map[bool]string{false: "M8", true: "m8"}[x.length] {
		return ""
	}
	return code
}

func (x Time64) wall() time.Time  { return time.UnixMicro(x.micros).UTC() }
func (x Time64) pandasUnit() Unit { return Unit(max(x.unit-secondUnit, 0)) }

func (x Time64) ticks(t *py.Thread) py.Value {
	switch u := numpyUnits[x.unit]; {
	case x.NaT:
		return py.Int(math.MinInt64)
	case u.code == "Y":
		return py.Int(x.wall().Year() - 1970)
	case u.code == "M":
		return py.Int((x.wall().Year()-1970)*12 + int(x.wall().Month()) - 1)
	case u.code == "ns":
		return Nano.Ticks(t, x.micros)
	default:
		return py.Int(x.micros / u.micros)
	}
}

// plus adds a count of x's own unit.
func (x Time64) plus(t *py.Thread, n py.Value) Time64 {
	if u := numpyUnits[x.unit]; u.micros > 0 {
		by, _ := count(t, n, py.Str(u.code))
		x.micros += by
	} else {
		x.micros = x.wall().AddDate(0, t.ToInt(n)*map[string]int{"Y": 12, "M": 1}[u.code], 0).UnixMicro()
	}
	return x
}

// item is the Python value: a date, a datetime or a timedelta, but an int of nanoseconds.
func (x Time64) item(t *py.Thread) py.Value {
	switch {
	case x.NaT:
		return py.None
	case x.pandasUnit() == Nano:
		return x.ticks(t)
	case x.length:
		return pytime.NewDelta(0, 0, int(x.micros))
	case x.unit <= dayUnit:
		return pytime.DateOf(x.wall())
	}
	return pytime.NewDateTime(x.wall(), nil, 0)
}

func (x Time64) Class() *py.Type {
	if x.length {
		return TimeDelta64Type
	}
	return DateTime64Type
}

func (x Time64) HashValue(t *py.Thread) int64 { return t.Hash(py.Int(x.micros)) }
func (x Time64) Bool(*py.Thread) bool         { return x.NaT || x.micros != 0 }

func (x Time64) ToInt(t *py.Thread) py.Value {
	if x.UnitVaries {
		version.Stop(t, "the unit in which a time becomes an integer", version.EpochFix)
	}
	return t.Call(py.IntType, x.item(t))
}

func (x Time64) Plain(t *py.Thread) any {
	x.unit = min(x.unit, secondUnit+int(Micro))
	return t.ToPlain(x.item(t), "a time")
}

func (x Time64) Str(t *py.Thread) string {
	switch {
	case x.NaT:
		return "NaT"
	case x.length:
		return t.Str(x.ticks(t)) + " " + numpyUnits[x.unit].word
	}
	return x.wall().Format(numpyUnits[x.unit].layout)
}

func (x Time64) Format(t *py.Thread, spec string) string { return t.Format(py.Str(x.Str(t)), spec) }

func (x Time64) Repr(t *py.Thread) string {
	if x.NaT && !t.Logging() {
		panic(py.Unsupported("repr() of NumPy's NaT"))
	} else if x.length {
		return fmt.Sprintf("np.timedelta64(%s,'%s')", t.Str(x.ticks(t)), numpyUnits[x.unit].code)
	}
	return "np.datetime64('" + x.Str(t) + "')"
}

// defers reports whether v is of pandas or an array, and so has the operator. NumPy's way with other objects is refused.
func (x Time64) defers(op py.Op, v py.Value) py.Value {
	if class := py.TypeOf(v); x.NaT || !strings.HasPrefix(class.Module, "pandas") && class.Name != "ndarray" {
		panic(py.Unsupported("%s between this %s and a %s", op, x.Class().FullName(), py.TypeName(v)))
	}
	return nil
}

func (x Time64) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	if y, ok := v.(Time64); ok && x.length == y.length {
		if x.NaT || y.NaT {
			return scalar.Box(py.Bool(op == py.Ne), 0)
		}
		return scalar.Box(op.Holds(cmp.Compare(x.micros, y.micros)), 0)
	} else if py.TypeOf(v).Module == "datetime" && py.TypeOf(v) == py.TypeOf(x.item(t)) {
		return t.Compare(op, x.item(t), v)
	}
	return x.defers(op, v)
}

func (x Time64) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	y, both := v.(Time64)
	n, whole := scalar.Native(v).(py.Int)
	switch {
	case whole && op == py.Add:
		return x.plus(t, n)
	case whole && op == py.Sub && !reflected:
		return x.plus(t, -n)
	case whole && op == py.Mul && x.length && !x.NaT:
		return Time64{unit: x.unit, length: true}.plus(t, t.Binary(op, x.ticks(t), n))
	case !both || x.NaT || y.NaT || reflected || numpyUnits[max(x.unit, y.unit)].micros == 0:
	case op == py.Add && (x.length || y.length):
		return Time64{micros: x.micros + y.micros, unit: max(x.unit, y.unit), length: x.length && y.length}
	case op == py.Sub && (!x.length || y.length):
		return Time64{micros: x.micros - y.micros, unit: max(x.unit, y.unit), length: x.length == y.length}
	case (op == py.Div || op == py.FloorDiv) && x.length && y.length && y.micros != 0:
		return scalar.Box(t.Binary(op, py.Int(x.micros), py.Int(y.micros)), 0)
	}
	return x.defers(op, v)
}

// Cast is astype.
func (x Time64) Cast(t *py.Thread, dtype py.Value) py.Value {
	if code := x.UnitOf(dtype); code != "" {
		return x.InUnit(code)
	}
	switch dtype {
	case py.IntType, py.Str("int"), py.Str("int64"), scalar.Int64Type:
		if x.UnitVaries {
			version.Stop(t, "the unit in which a time becomes an integer", version.EpochFix)
		}
		return scalar.Box(x.ticks(t), 0)
	case py.ObjectType, py.Str("O"), py.Str("object"), pytime.DateTimeType, pytime.DateType:
		return x.item(t)
	case py.StrType, py.Str("str"):
		if !x.length {
			return scalar.Text{V: py.Str(x.Str(t))}
		}
	}
	panic(py.Unsupported("astype(%s) of a %s", t.Repr(dtype), x.Class().FullName()))
}

// newDateTime64 is numpy.datetime64(v), whose unit is the finest that v shows.
func newDateTime64(t *py.Thread, v py.Value) Time64 {
	switch v := py.Unwrap(v).(type) {
	case Time64:
		if !v.length {
			return v
		}
	case *pytime.Date:
		return Time64{micros: v.Wall().UnixMicro(), unit: dayUnit}
	case *pytime.DateTime:
		if v.Zone() == nil {
			return Time64{micros: v.Wall().UnixMicro(), unit: secondUnit + int(Micro)}
		}
	case py.Str:
		text := strings.Replace(string(v), " ", "T", 1)
		switch text {
		case "today":
			text = t.Now.Format(time.DateOnly)
		case "now":
			text = t.Now.UTC().Format(numpyUnits[secondUnit].layout)
		}
		for i, u := range numpyUnits {
			if wall, err := time.Parse(u.layout, text); err == nil && text != "" && len(text) == len(u.layout) && wall.Nanosecond()%1000 == 0 {
				return Time64{micros: wall.UnixMicro(), unit: i}
			}
		}
	}
	panic(py.Unsupported("numpy.datetime64(%s)", t.Repr(v)))
}

type time64Class bool

func (length time64Class) Define(c *py.Type) {
	d := py.Members[Time64](c)
	d.New("(value, unit=None, /)", func(t *py.Thread, a py.Args) py.Value {
		x := Time64{length: bool(length), unit: secondUnit + int(Micro)}
		delta, isDelta := AsTimedelta(a[0])
		switch n, whole := scalar.Native(a[0]).(py.Int); {
		case whole && !py.IsNone(a[1]):
			return x.InUnit(t.ToStr(a[1])).plus(t, n)
		case !x.length:
			x = newDateTime64(t, a[0])
		case isDelta:
			x.micros = delta.Micros
		default:
			panic(py.Unsupported("numpy.timedelta64(%s)", t.Repr(a[0])))
		}
		if !py.IsNone(a[1]) {
			return x.InUnit(t.ToStr(a[1]))
		}
		return x
	})
	d.Method("item()", func(t *py.Thread, x Time64, _ py.Args) py.Value {
		if x.UnitVaries {
			version.Stop(t, "whether item() gives a time or nanoseconds", "make it a pd.Timestamp or a pd.Timedelta")
		}
		return x.item(t)
	})
	d.Alias("tolist", "item")
	d.Method("astype(dtype)", func(t *py.Thread, x Time64, a py.Args) py.Value { return x.Cast(t, a[0]) })
	d.Lacks("")
}
