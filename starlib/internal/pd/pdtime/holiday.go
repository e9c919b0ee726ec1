package pdtime

import (
	"cmp"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// holiday is a rule of pandas.tseries.holiday: a day of the year, then offsets or an observance.
type holiday struct {
	py.Base
	name                   py.Value
	year, month, day       int
	offsets                []py.Value
	observance, daysOfWeek py.Value
	start, end             py.Value
}

var holidayType = py.NewType("pandas.tseries.holiday.Holiday", (*holiday)(nil))

func (*holiday) Class() *py.Type { return holidayType }

func (*holiday) Define(c *py.Type) {
	d := py.Members[*holiday](c)
	d.New("(name, year=None, month=None, day=None, offset=None, observance=None, start_date=None, end_date=None, days_of_week=None)",
		func(t *py.Thread, a py.Args) py.Value {
			h := &holiday{name: a[0], month: arg.Int(t, a[2]), day: arg.Int(t, a[3]), observance: a[5], start: a[6], end: a[7], daysOfWeek: a[8]}
			if !py.IsNone(a[1]) {
				h.year = arg.Int(t, a[1])
			}
			if !py.IsNone(a[4]) && !py.IsNone(a[5]) {
				panic(py.NotImplementedError.Errorf("Cannot use both offset and observance."))
			} else if py.IsIterable(a[4]) {
				h.offsets = arg.Items(t, a[4])
			} else if !py.IsNone(a[4]) {
				h.offsets = []py.Value{a[4]}
			}
			return h
		})
	d.Property("name", func(_ *py.Thread, h *holiday) py.Value { return h.name })
}

// dates gives the holiday's days from start to end, each as a pair with its name.
func (h *holiday) dates(t *py.Thread, start, end *Timestamp) (found []py.Value) {
	for year := start.Wall().Year() - 1; year <= end.Wall().Year()+1; year++ {
		if h.year != 0 && year != h.year {
			continue
		}
		at := py.Value(NewTimestamp(t, pytime.NewDate(year, h.month, h.day).Wall().UnixMicro(), nil, Micro))
		if h.year == 0 {
			at = h.observed(t, at)
		}
		if at != nil && !t.Less(at, start) && !t.Less(end, at) {
			found = append(found, py.Tuple{at, h.name})
		}
	}
	return found
}

// observed moves the day of one year, and gives nil if the holiday is not kept then.
func (h *holiday) observed(t *py.Thread, at py.Value) py.Value {
	for _, offset := range h.offsets {
		at = t.Binary(py.Add, at, offset)
	}
	if !py.IsNone(h.observance) {
		at = t.Call(h.observance, at)
	}
	if py.IsNone(at) || !py.IsNone(h.start) && t.Less(at, present(t, h.start)) || !py.IsNone(h.end) && t.Less(present(t, h.end), at) ||
		!py.IsNone(h.daysOfWeek) && !t.Contains(h.daysOfWeek, t.CallMethod(at, "weekday")) {
		return nil
	}
	return at
}

func calendarHolidays(t *py.Thread, self py.Value, a py.Args) py.Value {
	bounds := make([]*Timestamp, 2)
	for i, usual := range []py.Str{"1970-01-01", "2200-12-31"} {
		if bounds[i] = present(t, usual); !py.IsNone(a[i]) {
			bounds[i] = present(t, a[i])
		}
	}
	var pairs []py.Value
	for rule := range t.Each(t.GetAttr(self, "rules")) {
		pairs = append(pairs, arg.As[*holiday](rule, "a Holiday").dates(t, bounds[0], bounds[1])...)
	}
	slices.SortStableFunc(pairs, func(a, b py.Value) int { return cmp.Compare(MicrosOf(a.(py.Tuple)[0]), MicrosOf(b.(py.Tuple)[0])) })
	days, names := py.NewList(), py.NewList()
	for _, pair := range pairs {
		days.Items, names.Items = append(days.Items, pair.(py.Tuple)[0]), append(names.Items, pair.(py.Tuple)[1])
	}
	index := t.CallMethod(t.Import("pandas"), "DatetimeIndex", days)
	if t.Truth(a[2]) {
		return t.CallMethod(t.Import("pandas"), "Series", names, index)
	}
	return index
}

// DeclareHolidays fills the module pandas.tseries.holiday.
func DeclareHolidays(m *py.Module) {
	t := m.Thread
	for name, moves := range map[string][7]int{ // by how many days, from Monday to Sunday
		"nearest_workday": {5: -1, 6: 1}, "sunday_to_monday": {6: 1}, "next_monday": {5: 2, 6: 1}, "weekend_to_monday": {5: 2, 6: 1},
		"previous_friday": {5: -1, 6: -2}, "next_monday_or_tuesday": {0: 1, 5: 2, 6: 2},
		"next_workday": {1, 1, 1, 1, 3, 2, 1}, "previous_workday": {-3, -1, -1, -1, -1, -1, -2},
	} {
		m.Func(name+"(dt)", func(t *py.Thread, a py.Args) py.Value {
			return t.Binary(py.Add, a[0], pytime.NewDelta(moves[t.ToInt(t.CallMethod(a[0], "weekday"))], 0, 0))
		})
	}
	offsets, relative := t.Import("pandas.tseries.offsets"), t.Import("dateutil.relativedelta")
	for _, name := range []string{"Day", "Easter", "DateOffset"} {
		m.Set(name, t.GetAttr(offsets, name))
	}
	for _, code := range weekdayCodes {
		m.Set(code[:2], t.GetAttr(relative, code[:2]))
	}
	nth := func(name py.Str, month, day int, weekday string, n py.Int) *holiday {
		return &holiday{name: name, month: month, day: day,
			offsets: []py.Value{t.CallKw(DateOffsetType, nil, []py.Keyword{{Name: "weekday", Value: t.CallMethod(relative, weekday, n)}})}}
	}
	fixed := func(name py.Str, month, day int) *holiday {
		return &holiday{name: name, month: month, day: day, observance: t.GetAttr(m, "nearest_workday")}
	}
	fromEaster := func(name py.Str, days py.Int) *holiday {
		return &holiday{name: name, month: 1, day: 1, offsets: []py.Value{t.CallMethod(offsets, "Easter"), t.CallMethod(offsets, "Day", days)}}
	}
	king, juneteenth := nth("Birthday of Martin Luther King, Jr.", 1, 1, "MO", 3), fixed("Juneteenth National Independence Day", 6, 19)
	king.start, juneteenth.start = py.Str("1986-01-01"), py.Str("2021-06-18")
	federal := py.NewList(fixed("New Year's Day", 1, 1), juneteenth, fixed("Independence Day", 7, 4), fixed("Veterans Day", 11, 11), fixed("Christmas Day", 12, 25))
	for _, rule := range []py.Keyword{
		{Name: "USMartinLutherKingJr", Value: king}, {Name: "USPresidentsDay", Value: nth("Washington's Birthday", 2, 1, "MO", 3)},
		{Name: "USMemorialDay", Value: nth("Memorial Day", 5, 31, "MO", -1)}, {Name: "USLaborDay", Value: nth("Labor Day", 9, 1, "MO", 1)},
		{Name: "USColumbusDay", Value: nth("Columbus Day", 10, 1, "MO", 2)}, {Name: "USThanksgivingDay", Value: nth("Thanksgiving Day", 11, 1, "TH", 4)},
	} {
		m.Set(rule.Name, rule.Value)
		federal.Items = append(federal.Items, rule.Value)
	}
	m.Set("GoodFriday", fromEaster("Good Friday", -2))
	m.Set("EasterMonday", fromEaster("Easter Monday", 1))

	members, own := py.NewDict(), py.NewDict()
	members.SetStr("rules", py.NewList())
	members.SetStr("holidays", py.NewMethod("holidays(start=None, end=None, return_name=False)", calendarHolidays))
	members.SetStr("__init__", py.NewMethod("__init__(name='', rules=None)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		if !py.IsNone(a[1]) {
			t.SetAttr(self, "rules", a[1])
		}
		return py.None
	}))
	own.SetStr("rules", federal)
	abstract := t.NewClass("AbstractHolidayCalendar", nil, members)
	m.Add(holidayType, abstract, t.NewClass("USFederalHolidayCalendar", []*py.Type{abstract}, own))
}
