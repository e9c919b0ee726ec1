package holidays

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

func (*holidays) Define(c *py.Type) {
	d := py.Members[*holidays](c)
	d.New(parameters, func(t *py.Thread, a py.Args) py.Value { return construct(t, c, nil, a) })
	defineSettings(d)
	defineWorkingDays(d)
	d.Method("get(key, default=None)", func(t *py.Thread, h *holidays, a py.Args) py.Value {
		return t.CallMethod(h.days, "get", h.day(t, a[0]), a[1])
	})
	d.Method("get_list(key)", func(t *py.Thread, h *holidays, a py.Args) py.Value {
		names := strings.Split(t.ToStr(t.CallMethod(h, "get", a[0], py.Str(""))), delimiter)
		return py.StrList(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
	})
	d.Method("pop(key, default=None)", func(t *py.Thread, h *holidays, a py.Args) py.Value {
		if py.IsNone(a[1]) {
			return t.CallMethod(h.days, "pop", h.day(t, a[0]))
		}
		return t.CallMethod(h.days, "pop", h.day(t, a[0]), a[1])
	})
	d.Procedure("update(*args)", func(t *py.Thread, h *holidays, a py.Args) {
		for item := range t.Each(a[0]) {
			h.update(t, item)
		}
	})
	d.Alias("append", "update")
	d.Method("copy()", func(t *py.Thread, h *holidays, _ py.Args) py.Value {
		return h.Copy(t, func(v py.Value) py.Value { return v })
	})
	d.Method("get_named(holiday_name, lookup='icontains', split_multiple_names=True)", func(t *py.Thread, h *holidays, a py.Args) py.Value {
		return py.NewList(h.named(t, matcher(t, a), t.Truth(a[2]))...)
	})
	d.Method("pop_named(holiday_name, lookup='icontains')", popNamed)
	d.Method("get_closest_holiday(target_date=None, direction='forward')", closest)
	pytime.Seal(c)
	d.Lacks(`country market default_category default_language end_year fromkeys get_subdivision_aliases has_special_holidays
		has_substituted_holidays observed_label parent_entity special_holidays start_year subdivisions subdivisions_aliases
		supported_categories supported_languages tr weekend_workdays _populate _add_holiday _year`)
}

func defineSettings(d py.Table[*holidays]) {
	d.Property("years", func(_ *py.Thread, h *holidays) py.Value { return h.years })
	d.Property("observed", func(_ *py.Thread, h *holidays) py.Value { return py.Bool(h.observed) })
	d.Property("weekend", func(t *py.Thread, _ *holidays) py.Value { return t.Call(py.FrozenSetType, pytime.Ints(5, 6)) })
	d.Settable("expand", func(_ *py.Thread, h *holidays) py.Value { return py.Bool(h.expand) },
		func(t *py.Thread, h *holidays, v py.Value) { h.expand = t.Truth(v) })
	for name, get := range map[string]func(*holidays) py.Value{
		"subdiv":     func(h *holidays) py.Value { return h.subdivision },
		"language":   func(h *holidays) py.Value { return h.language },
		"categories": func(h *holidays) py.Value { return h.categories },
	} {
		d.Property(name, func(_ *py.Thread, h *holidays) py.Value {
			if h.terms != nil {
				panic(py.Unsupported("the %s of a sum of holidays", name))
			}
			return get(h)
		})
	}
}

func isWeekend(day *pytime.Date) bool { return pytime.Weekday(day.Wall()) >= 5 }

func (h *holidays) isWorkingDay(t *py.Thread, day *pytime.Date) bool {
	return !h.Contains(t, day) && !isWeekend(day)
}

func defineWorkingDays(d py.Table[*holidays]) {
	d.Method("is_weekend(key)", func(t *py.Thread, h *holidays, a py.Args) py.Value { return py.Bool(isWeekend(h.day(t, a[0]))) })
	d.Method("is_working_day(key)", func(t *py.Thread, h *holidays, a py.Args) py.Value { return py.Bool(h.isWorkingDay(t, h.day(t, a[0]))) })
	d.Method("get_nth_working_day(key, n)", func(t *py.Thread, h *holidays, a py.Args) py.Value {
		day, left, step := h.day(t, a[0]), t.ToInt(a[1]), 1
		if left < 0 {
			left, step = -left, -1
		} else if left == 0 && !h.isWorkingDay(t, day) {
			left = 1
		}
		for left > 0 {
			if day = day.AddDays(step); h.isWorkingDay(t, day) {
				left--
			}
		}
		return day
	})
	d.Method("get_working_days_count(start, end)", func(t *py.Thread, h *holidays, a py.Args) py.Value {
		first, last, count := pytime.Ordinal(h.day(t, a[0]).Wall()), pytime.Ordinal(h.day(t, a[1]).Wall()), 0
		for n := min(first, last); n <= max(first, last); n++ {
			if h.isWorkingDay(t, pytime.FromOrdinal(n)) {
				count++
			}
		}
		return py.Int(count)
	})
}

// matcher takes a name and a kind of lookup.
func matcher(t *py.Thread, a py.Args) func(name string) bool {
	sought, lookup := t.ToStr(a[0]), t.ToStr(a[1])
	kind, caseless := strings.CutPrefix(lookup, "i")
	test := map[string]func(name, sought string) bool{
		"contains": strings.Contains, "startswith": strings.HasPrefix, "exact": func(name, sought string) bool { return name == sought },
	}[kind]
	if test == nil {
		panic(py.AttributeError.Errorf("Unknown lookup type: %s", lookup))
	}
	return func(name string) bool {
		return test(name, sought) || caseless && test(strings.ToLower(name), strings.ToLower(sought))
	}
}

// named lists a day once for each of its names that matches.
func (h *holidays) named(t *py.Thread, matches func(string) bool, split bool) (found []py.Value) {
	for day, text := range h.days.All() {
		names := []string{t.ToStr(text)}
		if split {
			names = strings.Split(names[0], delimiter)
		}
		for _, name := range names {
			if matches(name) {
				found = append(found, day)
			}
		}
	}
	return found
}

func popNamed(t *py.Thread, h *holidays, a py.Args) py.Value {
	matches, split := matcher(t, a), !strings.Contains(t.ToStr(a[0]), delimiter)
	found := h.named(t, matches, split)
	if found == nil {
		panic(py.KeyError.New(a[0]))
	}
	for _, day := range found {
		names := strings.Split(t.ToStr(t.CallMethod(h, "pop", day)), delimiter)
		if names = slices.DeleteFunc(names, matches); split && len(names) > 0 {
			h.SetItem(t, day, py.Str(strings.Join(names, delimiter)))
		}
	}
	return py.NewList(found...)
}

func closest(t *py.Thread, h *holidays, a py.Args) py.Value {
	beyond, step, target := py.Gt, 1, a[0]
	if direction := t.Str(a[1]); direction == "backward" {
		beyond, step = py.Lt, -1
	} else if direction != "forward" {
		panic(py.AttributeError.Errorf("Unknown direction: %s", direction))
	}
	if !t.Truth(target) {
		target = pytime.DateOf(t.Now)
	}
	from := h.day(t, target)
	if year := from.Wall().Year() + step; !h.years.Contains(t, py.Int(year)) {
		h.addYear(t, year)
	}
	days := h.days.Keys()
	t.Sort(days, nil, step < 0)
	for _, day := range days {
		if t.Truth(t.Compare(beyond, day, from)) {
			return py.Tuple{day, h.GetItem(t, day)}
		}
	}
	return py.None
}
