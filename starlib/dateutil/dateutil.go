// Package dateutil is the Python package of that name: a function here builds each of its modules.
package dateutil

import (
	"fmt"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// EasterModule builds dateutil.easter.
func EasterModule(m *py.Module) {
	const julian, orthodox, western = 1, 2, 3
	m.Set("EASTER_JULIAN", py.Int(julian))
	m.Set("EASTER_ORTHODOX", py.Int(orthodox))
	m.Set("EASTER_WESTERN", py.Int(western))
	m.Func("easter(year, method=3)", func(t *py.Thread, a py.Args) py.Value {
		method := t.ToInt(a[1])
		if method < julian || method > western {
			panic(py.ValueError.Errorf("invalid method"))
		}
		year := pytime.NewDate(t.ToInt(a[0]), 1, 1).Wall().Year()
		if method == western {
			return pytime.DateOf(pytime.Easter(year))
		}
		moon := (19*(year%19) + 15) % 30
		march := 28 + moon - (year+year/4+moon)%7
		if method == orthodox {
			if year < 1583 || year > 4099 {
				panic(py.Unsupported("the Orthodox Easter of %d", year))
			}
			march += year/100 - year/400 - 2 // how far the Julian calendar has fallen behind
		}
		return pytime.DateOf(time.Date(year, time.March, march, 0, 0, 0, 0, time.UTC))
	})
	m.Lacks("")
}

const weekdayCodes = "MO TU WE TH FR SA SU"

var weekdayType = py.NewType("dateutil._common.weekday", weekday{})

// weekday is MO, or the first or last of them, as in MO(+1) and MO(-1).
type weekday struct {
	py.Base
	day int
	n   int // 0 for None
}

func defineWeekdays(m *py.Module) {
	var all py.Tuple
	for day, code := range strings.Fields(weekdayCodes) {
		all = append(all, weekday{day: day})
		m.Set(code, all[day])
	}
	m.Set("weekdays", all)
	m.Add(weekdayType)
}

func (weekday) Class() *py.Type                { return weekdayType }
func (w weekday) HashValue(t *py.Thread) int64 { return t.Hash(py.Tuple{py.Int(w.day), w.ordinal()}) }

func (w weekday) ordinal() py.Value {
	if w.n == 0 {
		return py.None
	}
	return py.Int(w.n)
}

func (w weekday) Repr(*py.Thread) string {
	code := strings.Fields(weekdayCodes)[w.day]
	if w.n == 0 {
		return code
	}
	return fmt.Sprintf("%s(%+d)", code, w.n)
}

func (w weekday) Compare(_ *py.Thread, op py.Op, other py.Value) py.Value {
	if op != py.Eq && op != py.Ne {
		return nil
	}
	return py.Bool(py.Is(w, other) == (op == py.Eq))
}

func (w weekday) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	return t.CallKw(weekdayType, append([]py.Value{py.Int(w.day)}, args...), keywords)
}

func (weekday) Define(c *py.Type) {
	d := py.Members[weekday](c)
	d.New("(weekday, n=None)", func(t *py.Thread, a py.Args) py.Value {
		w := weekday{day: t.ToInt(a[0])}
		if !py.IsNone(a[1]) {
			w.n = t.ToInt(a[1])
		}
		if w.day < 0 || w.day > 6 || w.n == 0 && !py.IsNone(a[1]) {
			panic(py.Unsupported("weekday(%d, %s)", w.day, t.Repr(a[1])))
		}
		return w
	})
	d.Property("weekday", func(_ *py.Thread, w weekday) py.Value { return py.Int(w.day) })
	d.Property("n", func(_ *py.Thread, w weekday) py.Value { return w.ordinal() })
	pytime.Seal(c)
}

// asDateTime gives a date the time of midnight, and leaves a datetime as it is.
func asDateTime(v py.Value) py.Value {
	if day, ok := v.(*pytime.Date); ok {
		return pytime.NewDateTime(day.Wall(), nil, 0)
	}
	return v
}

// replace calls v.replace, so that a pandas.Timestamp stays one.
func replace(t *py.Thread, v py.Value, fields ...py.Keyword) py.Value {
	return t.CallKw(t.GetAttr(v, "replace"), nil, fields)
}
