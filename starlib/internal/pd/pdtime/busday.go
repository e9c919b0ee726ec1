package pdtime

import (
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// DeclareNumPyTimes adds NumPy's times to its module, and its functions of business days for one date at a time.
func DeclareNumPyTimes(m *py.Module) {
	const calendar = "weekmask='1111100', holidays=None)"
	day := func(t *py.Thread, v py.Value) time.Time {
		x := newDateTime64(t, v)
		if x.unit > dayUnit || x.NaT {
			panic(py.Unsupported("%s, which is not a whole day, as a business day", t.Repr(v)))
		}
		return x.wall()
	}
	m.Add(DateTime64Type, TimeDelta64Type)
	m.Func("is_busday(dates, "+calendar, func(t *py.Thread, a py.Args) py.Value {
		return scalar.Box(py.Bool(workingDays(t, a[1], a[2])(day(t, a[0]))), 0)
	})
	m.Func("busday_count(begindates, enddates, "+calendar, func(t *py.Thread, a py.Args) py.Value {
		at, end, works, total := day(t, a[0]), day(t, a[1]), workingDays(t, a[2], a[3]), 0
		for direction := end.Compare(at); !at.Equal(end); at = at.AddDate(0, 0, direction) {
			if works(at) {
				total += direction
			}
		}
		return scalar.Box(py.Int(total), 0)
	})
	m.Func("busday_offset(dates, offsets, roll='raise', "+calendar, func(t *py.Thread, a py.Args) py.Value {
		at, days := day(t, a[0]), &Offset{lands: workingDays(t, a[3], a[4])}
		switch roll := arg.Str(a[2]); {
		case days.lands(at):
		case roll == "raise":
			panic(py.ValueError.Errorf("Non-business day date in busday_offset"))
		case roll == "forward" || roll == "following":
			at = days.step(at, 1)
		case roll == "backward" || roll == "preceding":
			at = days.step(at, -1)
		default:
			panic(py.Unsupported("busday_offset with roll=%q", roll))
		}
		return Time64{micros: days.step(at, arg.Int(t, a[1])).UnixMicro(), unit: dayUnit}
	})
}
