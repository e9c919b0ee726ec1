package holidays

import (
	"math"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/dateparse"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// delimiter separates the names of holidays that fall on one day.
const delimiter = "; "

var (
	baseType = py.NewType("holidays.holiday_base.HolidayBase", (*holidays)(nil), py.DictType)
	sumType  = py.NewType("holidays.holiday_base.HolidaySum", nil, baseType)
)

// holidays is a dict from dates to names, which adds a year when it is first asked about one of its days.
type holidays struct {
	py.Base
	class                 *py.Type
	days                  *py.Dict
	years, categories     *py.Set
	expand, observed      bool
	subdivision, language py.Value
	source                func(t *py.Thread, into *holidays, year int) // may be nil
	terms                 []*holidays                                  // of a sum
}

func (h *holidays) Class() *py.Type      { return h.class }
func (h *holidays) Underlying() py.Value { return h.days }

func (h *holidays) addYear(t *py.Thread, year int) {
	if h.source != nil {
		h.source(t, h, year)
	}
	for _, term := range h.terms {
		term.addYear(t, year)
		h.update(t, term)
	}
}

func (h *holidays) filled(t *py.Thread) *holidays {
	for _, year := range t.Items(h.years) {
		h.addYear(t, t.ToInt(year))
	}
	return h
}

// dateOf reads a key: a date, a datetime, a text or a POSIX timestamp.
func dateOf(t *py.Thread, key py.Value) (day *pytime.Date) {
	if dated, ok := py.As[pytime.Dated](key); ok {
		return pytime.DateOf(dated.Wall())
	}
	if py.AsInteger(key) != nil || py.IsInstance(key, py.FloatType) {
		return pytime.DateOf(pytime.Instant(t, key, math.RoundToEven))
	}
	text, ok := py.As[py.Str](key)
	if !ok && py.TypeOf(key).Module != "builtins" {
		panic(py.Unsupported("a %s as the date of a holiday", py.TypeName(key)))
	} else if !ok {
		panic(py.TypeError.Errorf("Cannot convert type '%s' to date.", t.Repr(py.TypeOf(key))))
	}
	if t.Catch(py.ValueError, func() { day = t.CallMethod(pytime.DateType, "fromisoformat", text).(*pytime.Date) }) == nil {
		return day
	}
	if t.Catch(py.ValueError, func() { day = pytime.DateOf(dateparse.Parse(t, string(text), dateparse.Options{}).Reading.Wall()) }) != nil {
		panic(py.ValueError.Errorf("Cannot parse date from string '%s'", text))
	}
	return day
}

// day reads a key, and adds its year if that is new.
func (h *holidays) day(t *py.Thread, key py.Value) *pytime.Date {
	day := dateOf(t, key)
	if year := day.Wall().Year(); h.expand && !h.years.Contains(t, py.Int(year)) {
		h.years.Add(t, py.Int(year))
		h.addYear(t, year)
	}
	return day
}

func (h *holidays) Contains(t *py.Thread, key py.Value) bool {
	return h.days.Contains(t, h.day(t, key))
}

func (h *holidays) GetItem(t *py.Thread, key py.Value) py.Value {
	s, ok := key.(*py.Slice)
	if !ok {
		return h.days.GetItem(t, h.day(t, key))
	}
	if !t.Truth(s.Start) || !t.Truth(s.Stop) {
		panic(py.ValueError.Errorf("Both start and stop must be given."))
	}
	start, step := h.day(t, s.Start), 1
	length := pytime.Ordinal(h.day(t, s.Stop).Wall()) - pytime.Ordinal(start.Wall())
	if delta, ok := py.As[*pytime.Delta](s.Step); ok {
		step, _, _ = delta.Parts()
	} else if !py.IsNone(s.Step) {
		step = t.ToInt(s.Step)
	}
	if step == 0 {
		panic(py.ValueError.Errorf("Step value must not be zero."))
	}
	if (step < 0) != (length < 0) {
		step = -step
	}
	found := py.NewList()
	for n := 0; max(n, -n) < max(length, -length); n += step {
		if day := start.AddDays(n); h.Contains(t, day) {
			found.Items = append(found.Items, day)
		}
	}
	return found
}

// SetItem adds to the names that the day has already.
func (h *holidays) SetItem(t *py.Thread, key, name py.Value) {
	day := h.day(t, key)
	if old := h.days.Get(t, day); old != nil {
		names := strings.Split(t.ToStr(old)+delimiter+t.ToStr(name), delimiter)
		slices.Sort(names)
		name = py.Str(strings.Join(slices.Compact(names), delimiter))
	}
	h.days.Set(t, day, name)
}

func (h *holidays) update(t *py.Thread, v py.Value) {
	if dict, ok := py.As[*py.Dict](v); ok {
		for key, name := range dict.Clone().All() {
			h.SetItem(t, key, name)
		}
		return
	}
	if !py.IsInstance(v, py.ListType) {
		v = py.Tuple{v}
	}
	for key := range t.Each(v) {
		h.SetItem(t, key, py.Str("Holiday"))
	}
}

// Copy shares the set of years, as Python's shallow copy does, unless item copies it.
func (h *holidays) Copy(_ *py.Thread, item func(py.Value) py.Value) py.Value {
	copied := *h
	copied.days, copied.years = h.days.Clone(), item(h.years).(*py.Set)
	return &copied
}

func (h *holidays) Binary(t *py.Thread, op py.Op, v py.Value, _ bool) py.Value {
	other, ok := v.(*holidays)
	switch {
	case op != py.Add:
		return nil
	case py.Is(v, py.Int(0)): // where sum() starts
		return h
	case !ok:
		panic(py.TypeError.Errorf("Holiday objects can only be added with other Holiday objects"))
	}
	sum := &holidays{
		class: sumType, days: py.NewDict(), years: oneOrMany(t, t.Binary(py.Or, h.years, other.years), py.IntType),
		expand: h.expand || other.expand, observed: h.observed || other.observed,
	}
	for _, term := range []*holidays{h, other} {
		if sum.terms = append(sum.terms, term.terms...); term.terms == nil {
			sum.terms = append(sum.terms, term)
		}
	}
	return sum.filled(t)
}

func (h *holidays) Compare(_ *py.Thread, op py.Op, v py.Value) py.Value {
	if _, ok := v.(*holidays); ok && v != py.Value(h) {
		panic(py.Unsupported("comparing two calendars of holidays"))
	}
	if op != py.Eq && op != py.Ne {
		return nil
	}
	return py.Bool(py.Is(h, v) == (op == py.Eq))
}

func (h *holidays) Repr(t *py.Thread) string {
	if h.days.Size() == 0 && !t.Logging() {
		panic(py.Unsupported("the text of a calendar of holidays that has no year yet"))
	}
	return h.days.Repr(t)
}
