package pdtime

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// NaT is the missing time.
var NaT py.Value = notATime{}

var natType = py.NewType("pandas.NaTType", notATime{}, pytime.DateTimeType)

type notATime struct{ py.Base }

func (notATime) Class() *py.Type            { return natType }
func (notATime) Repr(*py.Thread) string     { return "NaT" }
func (notATime) HashValue(*py.Thread) int64 { return -1 << 63 }
func (notATime) Plain(*py.Thread) any       { return nil }

func (notATime) Unary(*py.Thread, py.Op) py.Value { return NaT }

func (notATime) Format(t *py.Thread, spec string) string {
	if spec != "" {
		t.CallMethod(NaT, "strftime")
	}
	return "NaT"
}

func (notATime) Compare(_ *py.Thread, op py.Op, other py.Value) py.Value {
	if _, isPeriod := other.(*Period); isPeriod || py.IsInstance(other, pytime.DateTimeType) || py.IsInstance(other, pytime.DeltaType) {
		return py.Bool(op == py.Ne)
	}
	return nil
}

func (notATime) Binary(_ *py.Thread, op py.Op, other py.Value, _ bool) py.Value {
	_, isNumber := scalar.AsFloat(scalar.Native(other))
	isLength := other == NaT || py.IsInstance(other, pytime.DeltaType) || py.IsInstance(other, TimeDelta64Type)
	switch {
	case (op == py.Div || op == py.FloorDiv) && isLength:
		return scalar.NaN
	case (op == py.Add || op == py.Sub) && (isLength || IsOffset(other) || py.IsInstance(other, pytime.DateTimeType)),
		(op == py.Mul || op == py.Div) && isNumber:
		return NaT
	}
	return nil
}

func (notATime) Define(c *py.Type) {
	d := py.Members[py.Value](c)
	properties := func(names string, v py.Value) {
		for name := range strings.FieldsSeq(names) {
			d.Property(name, func(*py.Thread, py.Value) py.Value { return v })
		}
	}
	methods := func(names string, result func(name string) py.Value) {
		for name := range strings.FieldsSeq(names) {
			d.Method(name+"(*args, **kwargs)", func(*py.Thread, py.Value, py.Args) py.Value { return result(name) })
		}
	}
	properties("year month day hour minute second microsecond nanosecond quarter week weekofyear dayofweek day_of_week "+
		"dayofyear day_of_year days_in_month daysinmonth days seconds microseconds", scalar.NaN)
	properties("is_leap_year is_month_start is_month_end is_quarter_start is_quarter_end is_year_start is_year_end", py.False)
	properties("tz tzinfo", py.None)
	methods("weekday isoweekday total_seconds month_name day_name", func(string) py.Value { return scalar.NaN })
	methods("date to_pydatetime tz_localize tz_convert astimezone floor ceil round replace as_unit", func(string) py.Value { return NaT })
	methods("isoformat", func(string) py.Value { return py.Str("NaT") })
	methods("strftime time timetz timestamp toordinal isocalendar timetuple utctimetuple ctime utcoffset dst tzname",
		func(name string) py.Value { panic(py.ValueError.Errorf("NaTType does not support %s", name)) })
	d.Lacks("asm8 value to_numpy to_datetime64")
}
