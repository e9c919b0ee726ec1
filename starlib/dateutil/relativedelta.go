package dateutil

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// RelativeDeltaModule builds dateutil.relativedelta.
func RelativeDeltaModule(m *py.Module) {
	m.Add(relativeType)
	defineWeekdays(m)
	m.Lacks("calendar datetime")
}

var relativeType = py.NewType("dateutil.relativedelta.relativedelta", (*relative)(nil))

// The units of a relativedelta.
const (
	years = iota
	months
	days
	hours
	minutes
	seconds
	micros
	units
)

var unitNames = [units]string{"year", "month", "day", "hour", "minute", "second", "microsecond"}

// relative is a relativedelta: fields to set, then amounts to add, then a weekday to move to.
type relative struct {
	py.Base
	amounts  [units]py.Value // ints, or floats from days on
	fields   [units]py.Value // ints or None
	leapDays int
	weekday  py.Value // a weekday or None
}

func newRelative() *relative {
	r := &relative{weekday: py.None}
	for unit := range units {
		r.amounts[unit], r.fields[unit] = py.Int(0), py.None
	}
	return r
}

// carried moves what overflows a unit into the next larger one, keeping its sign.
func (r *relative) carried(t *py.Thread) *relative {
	for _, step := range [][2]int{{micros, 1e6}, {seconds, 60}, {minutes, 60}, {hours, 24}, {months, 12}} {
		unit, size := step[0], py.Int(step[1])
		magnitude := t.Unary(py.Abs, r.amounts[unit])
		if !t.Less(size-1, magnitude) {
			continue
		}
		sign := py.Int(1)
		if t.Less(r.amounts[unit], py.Int(0)) {
			sign = -1
		}
		parts := t.Unpack(t.Binary(py.DivMod, magnitude, size), 2)
		r.amounts[unit-1] = t.Binary(py.Add, r.amounts[unit-1], t.Binary(py.Mul, parts[0], sign))
		r.amounts[unit] = t.Binary(py.Mul, parts[1], sign)
	}
	return r
}

// mapped returns a copy of r with other amounts.
func (r *relative) mapped(t *py.Thread, change func(unit int, amount py.Value) py.Value) *relative {
	changed := *r
	for unit, amount := range r.amounts {
		changed.amounts[unit] = change(unit, amount)
	}
	return changed.carried(t)
}

// number reads an amount.
func number(t *py.Thread, v py.Value) py.Value {
	if f, ok := py.As[py.Float](v); ok {
		return f
	}
	if _, text := py.As[py.Str](v); text || py.IsNone(v) {
		panic(py.TypeError.Errorf("unsupported operand type for relativedelta: '%s'", py.TypeName(v)))
	}
	if _, index := py.As[py.Indexer](v); !index && py.AsInteger(v) == nil {
		panic(py.Unsupported("a %s in a relativedelta", py.TypeName(v)))
	}
	return t.ToIndex(v)
}

func constructRelative(t *py.Thread, a py.Args) py.Value {
	if t.Truth(a[0]) && t.Truth(a[1]) {
		return difference(t, asDateTime(a[0]), asDateTime(a[1]))
	}
	r := newRelative()
	for unit, v := range a[2:4] {
		if r.amounts[unit] = t.Call(py.IntType, v); !t.Equal(v, r.amounts[unit]) {
			panic(py.ValueError.Errorf("Non-integer years and months are ambiguous and not currently supported."))
		}
	}
	r.amounts[days] = t.Binary(py.Add, number(t, a[4]), t.Binary(py.Mul, number(t, a[6]), py.Int(7)))
	for i, v := range a[7:11] {
		r.amounts[hours+i] = number(t, v)
	}
	copy(r.fields[:], slices.Concat(a[11:14], a[17:]))
	if r.leapDays, r.weekday = t.ToInt(a[5]), a[14]; py.AsInteger(r.weekday) != nil {
		r.weekday = weekday{day: t.Position(r.weekday, 7, "tuple")}
	} else if !py.IsNone(r.weekday) && !py.IsInstance(r.weekday, weekdayType) {
		panic(py.Unsupported("a %s as a weekday", py.TypeName(r.weekday)))
	}
	if t.Truth(a[16]) {
		r.setYearDay(t.ToInt(a[16]))
	} else if t.Truth(a[15]) {
		if r.setYearDay(t.ToInt(a[15])); t.ToInt(a[15]) > 31+28 {
			r.leapDays = -1
		}
	}
	return r.carried(t)
}

// setYearDay counts in a common year, whose December is given a 32nd day.
func (r *relative) setYearDay(day int) {
	if day > 366 {
		panic(py.ValueError.Errorf("invalid year day (%d)", day))
	}
	month := 1
	for ; month < 12 && day > pytime.DaysIn(2001, month); month++ {
		day -= pytime.DaysIn(2001, month)
	}
	r.fields[months], r.fields[days] = py.Int(month), py.Int(day)
}

// difference is the whole months from one datetime to another, and then the rest.
func difference(t *py.Thread, to, from py.Value) py.Value {
	end, ok := py.As[pytime.Dated](to)
	start, both := py.As[pytime.Dated](from)
	if !ok || !both {
		panic(py.TypeError.Errorf("relativedelta only diffs datetime/date"))
	}
	count := 12*(end.Wall().Year()-start.Wall().Year()) + int(end.Wall().Month()-start.Wall().Month())
	overshoot, back := py.Lt, -1
	if t.Less(to, from) {
		overshoot, back = py.Gt, 1
	}
	for ; ; count += back {
		r := newRelative()
		r.amounts[months] = py.Int(count)
		if reached := r.carried(t).apply(t, from); !t.Truth(t.Compare(overshoot, to, reached)) {
			d, s, us := py.Arg[*pytime.Delta](t.Binary(py.Sub, to, reached), "a timedelta").Parts()
			r.amounts[seconds], r.amounts[micros] = py.Int(d*86400+s), py.Int(us)
			return r.carried(t)
		}
	}
}

func (r *relative) hasClock(t *py.Thread) bool {
	return slices.ContainsFunc(r.amounts[hours:], t.Truth) || slices.ContainsFunc(r.fields[hours:], isSet)
}

func isSet(field py.Value) bool { return !py.IsNone(field) }

// apply is v + r, for a date or a datetime.
func (r *relative) apply(t *py.Thread, v py.Value) py.Value {
	if r.hasClock(t) {
		v = asDateTime(v)
	}
	wall := py.Arg[pytime.Dated](v, "a date").Wall()
	field := func(unit, fallback int) int {
		if t.Truth(r.fields[unit]) {
			return t.ToInt(r.fields[unit])
		}
		return fallback
	}
	month := field(months, int(wall.Month()))
	if month < 1 || month > 12 {
		panic(py.Unsupported("a relativedelta with month=%d", month))
	}
	carry, month := pytime.FloorDivMod(month-1+t.ToInt(r.amounts[months]), 12)
	year, month := field(years, wall.Year())+t.ToInt(r.amounts[years])+carry, month+1
	changes := []py.Keyword{
		{Name: "year", Value: py.Int(year)}, {Name: "month", Value: py.Int(month)},
		{Name: "day", Value: py.Int(min(field(days, wall.Day()), pytime.DaysIn(year, month)))},
	}
	span := []py.Keyword{{Name: "days", Value: r.amounts[days]}}
	if month > 2 && pytime.DaysIn(year, 2) == 29 {
		span[0].Value = t.Binary(py.Add, span[0].Value, py.Int(r.leapDays))
	}
	for unit := hours; unit < units; unit++ {
		if span = append(span, py.Keyword{Name: unitNames[unit] + "s", Value: r.amounts[unit]}); isSet(r.fields[unit]) {
			changes = append(changes, py.Keyword{Name: unitNames[unit], Value: r.fields[unit]})
		}
	}
	v = t.Binary(py.Add, replace(t, v, changes...), t.CallKw(pytime.DeltaType, nil, span))
	if w, ok := r.weekday.(weekday); ok {
		v = t.Binary(py.Add, v, pytime.NewDelta(w.daysFrom(pytime.Weekday(py.Arg[pytime.Dated](v, "a date").Wall())), 0, 0))
	}
	return v
}

// daysFrom counts from a day of the week to the nth w, where that day itself may be the first.
func (w weekday) daysFrom(day int) int {
	if w.n < 0 {
		return 7*(w.n+1) - (day-w.day+7)%7
	}
	return 7*max(w.n-1, 0) + (w.day-day+7)%7
}

func (*relative) Class() *py.Type { return relativeType }

func (r *relative) Unary(t *py.Thread, op py.Op) py.Value {
	if op != py.Neg && op != py.Abs {
		return nil
	}
	return r.mapped(t, func(_ int, amount py.Value) py.Value { return t.Unary(op, amount) })
}

func (r *relative) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	_, isDate := py.As[pytime.Dated](v)
	delta, isDelta := py.As[*pytime.Delta](v)
	other, isRelative := v.(*relative)
	switch {
	case op == py.Sub && reflected && (isDate || isDelta):
		return t.Binary(py.Add, r.Unary(t, py.Neg), v)
	case op == py.Add && isDate:
		return r.apply(t, v)
	case op == py.Add && isDelta:
		d, s, us := delta.Parts()
		extra := [units]int{days: d, seconds: s, micros: us}
		return r.mapped(t, func(unit int, amount py.Value) py.Value { return t.Binary(py.Add, amount, py.Int(extra[unit])) })
	case (op == py.Add || op == py.Sub) && isRelative:
		return r.combined(t, op, other)
	case op == py.Mul || op == py.Div && !reflected:
		var factor py.Value
		if t.Catch(py.TypeError, func() { factor = t.Call(py.FloatType, v) }) != nil {
			return nil
		}
		if op == py.Div {
			factor = t.Binary(py.Div, py.Int(1), factor)
		}
		return r.mapped(t, func(_ int, amount py.Value) py.Value { return t.Call(py.IntType, t.Binary(py.Mul, amount, factor)) })
	}
	return nil
}

// combined adds or subtracts amounts. Of the rest, a sum prefers the right side's and a difference the left's.
func (r *relative) combined(t *py.Thread, op py.Op, other *relative) *relative {
	result, preferred := *r, other
	if op == py.Sub {
		result, preferred = *other, r
	}
	for unit := range units {
		if result.amounts[unit] = t.Binary(op, r.amounts[unit], other.amounts[unit]); isSet(preferred.fields[unit]) {
			result.fields[unit] = preferred.fields[unit]
		}
	}
	if isSet(preferred.weekday) {
		result.weekday = preferred.weekday
	}
	if preferred.leapDays != 0 {
		result.leapDays = preferred.leapDays
	}
	return result.carried(t)
}

func (r *relative) Bool(t *py.Thread) bool {
	return slices.ContainsFunc(r.amounts[:], t.Truth) || slices.ContainsFunc(r.fields[:], isSet) || r.leapDays != 0 || isSet(r.weekday)
}

func (r *relative) identity(day py.Value) py.Tuple {
	return slices.Concat(py.Tuple{day}, r.amounts[:], py.Tuple{py.Int(r.leapDays)}, r.fields[:])
}

func (r *relative) HashValue(t *py.Thread) int64 { return t.Hash(r.identity(r.weekday)) }

func (r *relative) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	other, ok := v.(*relative)
	if !ok || op != py.Eq && op != py.Ne {
		return nil
	}
	key := func(r *relative) py.Tuple {
		if w, ok := r.weekday.(weekday); ok && w.n == 1 {
			return r.identity(weekday{day: w.day})
		}
		return r.identity(r.weekday)
	}
	return t.Compare(op, key(r), key(other))
}

func (r *relative) Repr(t *py.Thread) string {
	var amounts, fields []string
	for unit, name := range unitNames {
		if t.Truth(r.amounts[unit]) {
			amounts = append(amounts, name+"s="+t.Format(r.amounts[unit], "+g"))
		}
		if isSet(r.fields[unit]) {
			fields = append(fields, name+"="+t.Repr(r.fields[unit]))
		}
		if unit == days && r.leapDays != 0 {
			amounts = append(amounts, "leapdays="+t.Format(py.Int(r.leapDays), "+g"))
		}
		if unit == days && isSet(r.weekday) {
			fields = append(fields, "weekday="+t.Repr(r.weekday))
		}
	}
	return "relativedelta(" + strings.Join(append(amounts, fields...), ", ") + ")"
}

// normalized turns the fraction of each unit into smaller ones.
func (r *relative) normalized(t *py.Thread) *relative {
	sizes, places := [units]py.Int{hours: 24, minutes: 60, seconds: 60, micros: 1e6}, [units]py.Int{hours: 11, minutes: 10, seconds: 8}
	fraction := py.Value(py.Int(0))
	return r.mapped(t, func(unit int, amount py.Value) py.Value {
		if unit > days {
			amount = py.Arg[py.Rounder](t.Binary(py.Add, amount, t.Binary(py.Mul, fraction, sizes[unit])), "a number").Round(t, places[unit])
		}
		whole := t.Call(py.IntType, amount)
		fraction = t.Binary(py.Sub, amount, whole)
		return whole
	})
}

func (*relative) Define(c *py.Type) {
	d := py.Members[*relative](c)
	d.New("(dt1=None, dt2=None, years=0, months=0, days=0, leapdays=0, weeks=0, hours=0, minutes=0, seconds=0, microseconds=0, "+
		"year=None, month=None, day=None, weekday=None, yearday=None, nlyearday=None, hour=None, minute=None, second=None, microsecond=None)",
		constructRelative)
	for unit, name := range unitNames {
		d.Property(name+"s", func(_ *py.Thread, r *relative) py.Value { return r.amounts[unit] })
		d.Property(name, func(_ *py.Thread, r *relative) py.Value { return r.fields[unit] })
	}
	d.Property("weekday", func(_ *py.Thread, r *relative) py.Value { return r.weekday })
	d.Property("leapdays", func(_ *py.Thread, r *relative) py.Value { return py.Int(r.leapDays) })
	d.Property("weeks", func(t *py.Thread, r *relative) py.Value { return py.Int(t.ToFloat(r.amounts[days]) / 7) })
	d.Method("normalized()", func(t *py.Thread, r *relative, _ py.Args) py.Value { return r.normalized(t) })
	pytime.Seal(c)
}
