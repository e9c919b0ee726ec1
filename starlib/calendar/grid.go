package calendar

import (
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// cell shows one day of a month's grid, which also has days of the months around it.
type cell func(day time.Time, inMonth bool) py.Value

func dayOrZero(day time.Time, inMonth bool) py.Value {
	if !inMonth {
		return py.Int(0)
	}
	return py.Int(day.Day())
}

// cells fills the whole weeks that cover a month.
func cells(firstWeekday int, first time.Time, show cell) (grid []py.Value) {
	_, lead := pytime.FloorDivMod(pytime.Weekday(first)-firstWeekday, 7)
	for day := first.AddDate(0, 0, -lead); day.Before(first.AddDate(0, 1, 0)) || len(grid)%7 != 0; day = day.AddDate(0, 0, 1) {
		grid = append(grid, show(day, day.Month() == first.Month()))
	}
	return grid
}

func rows(items []py.Value, width int) py.Value {
	list := py.NewList()
	for row := range slices.Chunk(items, width) {
		list.Items = append(list.Items, py.NewList(row...))
	}
	return list
}

func weeks(firstWeekday int, first time.Time, show cell) py.Value {
	return rows(cells(firstWeekday, first, show), 7)
}

var calendarType = py.NewType("calendar.Calendar", (*calendar)(nil))

type calendar struct {
	py.Base
	firstWeekday int
}

func (*calendar) Class() *py.Type { return calendarType }

func (*calendar) Define(class *py.Type) {
	d := py.Members[*calendar](class)
	get := func(_ *py.Thread, c *calendar) py.Value { return py.Int(c.firstWeekday) }
	set := func(t *py.Thread, c *calendar, v py.Value) { _, c.firstWeekday = pytime.FloorDivMod(t.ToInt(v), 7) }
	d.Init(func() *calendar { return &calendar{} }, "(firstweekday=0)", func(t *py.Thread, c *calendar, a py.Args) { set(t, c, a[0]) })
	d.Settable("firstweekday", get, set)
	d.Method("getfirstweekday()", func(t *py.Thread, c *calendar, _ py.Args) py.Value { return get(t, c) })
	d.Method("setfirstweekday(firstweekday)", func(t *py.Thread, c *calendar, a py.Args) py.Value { set(t, c, a[0]); return py.None })
	d.Method("iterweekdays()", func(_ *py.Thread, c *calendar, _ py.Args) py.Value {
		return py.IterItems(pytime.Ints(0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5)[c.firstWeekday:][:7])
	})
	for name, show := range map[string]cell{
		"dates": func(day time.Time, _ bool) py.Value { return pytime.DateOf(day) },
		"days":  dayOrZero,
		"days2": func(day time.Time, inMonth bool) py.Value {
			return py.Tuple{dayOrZero(day, inMonth), py.Int(pytime.Weekday(day))}
		},
		"days3": func(day time.Time, _ bool) py.Value { return pytime.Ints(day.Year(), int(day.Month()), day.Day()) },
		"days4": func(day time.Time, _ bool) py.Value {
			return pytime.Ints(day.Year(), int(day.Month()), day.Day(), pytime.Weekday(day))
		},
	} {
		d.Method("itermonth"+name+"(year, month)", func(t *py.Thread, c *calendar, a py.Args) py.Value {
			return py.IterItems(cells(c.firstWeekday, firstOfMonth(t, a[0], a[1]), show))
		})
		if name != "days3" && name != "days4" {
			defineGrids(d, name, show)
		}
	}
	d.Lacks("")
}

func defineGrids(d py.Table[*calendar], name string, show cell) {
	d.Method("month"+name+"calendar(year, month)", func(t *py.Thread, c *calendar, a py.Args) py.Value {
		return weeks(c.firstWeekday, firstOfMonth(t, a[0], a[1]), show)
	})
	d.Method("year"+name+"calendar(year, width=3)", func(t *py.Thread, c *calendar, a py.Args) py.Value {
		if t.ToInt(a[1]) < 1 {
			panic(py.Unsupported("a width below 1"))
		}
		var months []py.Value
		for month := range py.Int(12) {
			months = append(months, weeks(c.firstWeekday, firstOfMonth(t, a[0], month+1), show))
		}
		return rows(months, t.ToInt(a[1]))
	})
}
