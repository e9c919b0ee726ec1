package pdtime

import (
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// retailYear is a year of 52 or 53 weeks. It ends on a weekday: the last in a month, or the nearest to that month's end.
type retailYear struct {
	weekday, month int
	nearest        bool
}

func readRetailYear(t *py.Thread, o *Offset, weekday, month, variation py.Value) retailYear {
	y := retailYear{weekdayOf(t, weekday), t.ToInt(month), t.Equal(variation, py.Str("nearest"))}
	switch {
	case o.n == 0:
		panic(py.ValueError.Errorf("N cannot be 0"))
	case !y.nearest && !t.Equal(variation, py.Str("last")):
		panic(py.ValueError.Errorf("%s is not a valid variation", t.Str(variation)))
	case y.month < 1 || y.month > 12:
		panic(py.Unsupported("startingMonth=%d", y.month))
	}
	return y
}

// code is the year's part of freqstr, such as "N-JAN-SAT".
func (y retailYear) code() string {
	return map[bool]string{true: "N", false: "L"}[y.nearest] + "-" + monthCodes[y.month-1] + "-" + weekdayCodes[y.weekday]
}

// end is the ordinal of the last day of the year that ends around its month of a calendar year.
func (y retailYear) end(year int) int {
	last := time.Date(year, time.Month(y.month+1), 0, 0, 0, 0, 0, time.UTC)
	back := (pytime.Weekday(last) - y.weekday + 7) % 7
	if y.nearest && back > 3 {
		back -= 7
	}
	return pytime.Ordinal(last) - back
}

// place gives a day's number in its year, from 1, and the year's length in days.
func (y retailYear) place(day time.Time) (number, length int) {
	ordinal, year := pytime.Ordinal(day), day.Year()-1
	for y.end(year) < ordinal {
		year++
	}
	return ordinal - y.end(year-1), y.end(year) - y.end(year-1)
}

func retailYears(t *py.Thread, o *Offset, a py.Args) {
	y := readRetailYear(t, o, a[0], a[1], a[2])
	o.code = "RE-" + y.code()
	o.detail = fmt.Sprintf("startingMonth=%d, variation=%s, weekday=%d", y.month, t.Str(a[2]), y.weekday)
	o.lands = func(day time.Time) bool {
		number, length := y.place(day)
		return number == length
	}
}

func retailQuarters(t *py.Thread, o *Offset, a py.Args) {
	const days = 13 * 7
	y, long := readRetailYear(t, o, a[0], a[1], a[3]), t.ToInt(a[2])
	if long < 1 || long > 4 {
		panic(py.Unsupported("qtr_with_extra_week=%d", long))
	}
	o.code = fmt.Sprintf("REQ-%s-%d", y.code(), long)
	o.detail = fmt.Sprintf("qtr_with_extra_week=%d, startingMonth=%d, variation=%s, weekday=%d", long, y.month, t.Str(a[3]), y.weekday)
	o.lands = func(day time.Time) bool {
		number, length := y.place(day)
		if number >= long*days {
			number -= length - 4*days
			return number >= long*days && number%days == 0
		}
		return number%days == 0
	}
}
