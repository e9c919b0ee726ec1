package pdtime

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Offset is a DateOffset. It adds a fixed length, or a relativedelta, or steps among certain days.
type Offset struct {
	py.Base
	class     *py.Type
	n         int
	normalize bool
	code      string // of one step, such as "QE-DEC"
	detail    string // what repr adds, such as "month=12"

	tick     int64 // microseconds; from a day up they move the wall clock
	relative py.Value
	lands    func(day time.Time) bool
	hours    *openingHours
}

// IsOffset reports whether v is a DateOffset.
func IsOffset(v py.Value) bool {
	_, ok := v.(*Offset)
	return ok
}

func (o *Offset) times(n int) *Offset {
	scaled := *o
	scaled.n *= n
	return &scaled
}

func (o *Offset) isOn(at *Timestamp) bool {
	day := midnight(at.Wall())
	if clock := at.Wall().Sub(day); o.hours != nil && (clock < o.hours.open || clock > o.hours.close) {
		return false
	}
	return (!o.normalize || day.Equal(at.Wall())) && (o.lands == nil || o.lands(day))
}

// step moves a reading to the nth landing day after it, or before it. Zero rolls forward.
func (o *Offset) step(wall time.Time, n int) time.Time {
	by := 24 * time.Hour
	if n < 0 {
		by, n = -by, -n
	} else if n == 0 {
		wall, n = wall.Add(-by), 1
	}
	for n > 0 {
		if wall = wall.Add(by); wall.Year() < pytime.MinYear || wall.Year() > pytime.MaxYear {
			panic(py.Unsupported("a Timestamp outside the years 1 to 9999"))
		}
		if o.lands(midnight(wall)) {
			n--
		}
	}
	return wall
}

func (o *Offset) apply(t *py.Thread, at *Timestamp) *Timestamp {
	switch {
	case o.hours != nil && at.Zone != nil:
		panic(py.Unsupported("business hours in a time zone"))
	case o.hours != nil:
		at = at.withWall(t, o.stepHours(at.Wall(), o.n, o.n < 0))
	case o.lands != nil:
		at = at.withWall(t, o.step(at.Wall(), o.n))
	case o.tick >= Day:
		at = at.withWall(t, at.Wall().AddDate(0, 0, o.n*int(o.tick/Day)))
	case o.tick > 0:
		by := o.tick * int64(o.n)
		at = NewTimestamp(t, at.Micros+by, at.Zone, max(at.Unit, map[int64]Unit{1: Micro, 1e3: Milli}[o.tick]))
	case py.IsInstance(o.relative, pytime.DeltaType):
		at = t.Binary(py.Add, at, t.Binary(py.Mul, o.relative, py.Int(o.n))).(*Timestamp)
	default:
		moved := t.Binary(py.Add, at.local.With(nil, 0), t.Binary(py.Mul, o.relative, py.Int(o.n)))
		at = at.withWall(t, moved.(*pytime.DateTime).Wall())
	}
	if o.normalize {
		return at.Normalize(t)
	}
	return at
}

// roll moves a time that is not on the offset one step in a direction.
func (o *Offset) roll(t *py.Thread, at *Timestamp, direction int) *Timestamp {
	if o.isOn(at) {
		return at
	}
	if o.hours != nil {
		return at.withWall(t, o.stepHours(at.Wall(), 0, direction < 0))
	}
	one := *o
	one.n = direction
	return one.apply(t, at)
}

// Code is freqstr.
func (o *Offset) Code(t *py.Thread) string {
	switch {
	case o.code == "":
		return o.Repr(t)
	case o.n == 1:
		return o.code
	}
	return strconv.Itoa(o.n) + o.code
}

func (o *Offset) Class() *py.Type              { return o.class }
func (o *Offset) HashValue(t *py.Thread) int64 { return t.Hash(py.Str(o.Repr(t))) }

func (o *Offset) Repr(*py.Thread) string {
	name := o.class.Name
	if strings.HasPrefix(name, "BQuarter") {
		name = "Business" + name[1:]
	}
	if o.n != 1 {
		name = fmt.Sprintf("%d * %s", o.n, name)
	}
	if o.n != 1 && o.n != -1 {
		name += "s"
	}
	if o.detail != "" {
		name += ": " + o.detail
	}
	return "<" + name + ">"
}

func (o *Offset) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	if text, ok := v.(py.Str); ok && (op == py.Eq || op == py.Ne) {
		return py.Bool((t.Try(func() { v = ToOffset(t, text) }) == nil && t.Equal(o, v)) == (op == py.Eq))
	}
	other, ok := v.(*Offset)
	if ok && (op == py.Eq || op == py.Ne) && o.tick == other.tick && o.code != "C" {
		return py.Bool((o.Repr(t) == other.Repr(t) && o.normalize == other.normalize) == (op == py.Eq))
	}
	if ok || py.IsInstance(v, pytime.DeltaType) {
		panic(py.Unsupported("comparing %s with %s", o.Repr(t), t.Repr(v)))
	}
	return nil
}

func (o *Offset) Unary(_ *py.Thread, op py.Op) py.Value {
	if op == py.Neg {
		return o.times(-1)
	}
	return nil
}

func (o *Offset) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	if n, ok := scalar.Native(v).(py.Int); ok && op == py.Mul {
		return o.times(int(n))
	}
	if IsOffset(v) || py.IsInstance(v, pytime.DeltaType) || isNumber(v) && op != py.Add && op != py.Sub {
		panic(py.Unsupported("%s %s %s", o.Repr(t), op, t.Repr(v)))
	}
	if op == py.Sub && reflected {
		op, o = py.Add, o.times(-1)
	}
	if op != py.Add || v == NaT || !py.IsInstance(v, pytime.DateType) && !py.IsInstance(v, DateTime64Type) {
		return nil
	}
	at := ToTimestamp(t, v).(*Timestamp)
	moved := o.apply(t, at)
	if o.tick == Day && !o.normalize && moved.Micros-at.Micros != int64(o.n)*Day {
		version.Stop(t, "the length of Day() when the clocks change", "write pd.DateOffset(days=1) for a day of the calendar, or pd.Timedelta(hours=24)")
	}
	return moved
}

// DateOffsetType is pandas.DateOffset, which stands here as the base of every offset.
var DateOffsetType = py.NewType("pandas.DateOffset", (*Offset)(nil))

func (*Offset) Define(c *py.Type) {
	d := py.Members[*Offset](c)
	d.New("(n=1, normalize=False, **parts)", func(t *py.Thread, a py.Args) py.Value {
		o := &Offset{class: c, n: offsetCount(t, a[0]), normalize: t.Truth(a[1]), relative: pytime.NewDelta(1, 0, 0)}
		parts := py.Keywords(a[2].(*py.Dict))
		slices.SortFunc(parts, func(a, b py.Keyword) int { return cmp.Compare(a.Name, b.Name) })
		var shown []string
		maker := py.Value(pytime.DeltaType)
		for i, part := range parts {
			shown, parts[i].Value = append(shown, part.Name+"="+t.Repr(part.Value)), scalar.Native(part.Value)
			if !slices.Contains(strings.Fields("hours minutes seconds milliseconds microseconds"), part.Name) {
				maker = t.GetAttr(t.Import("dateutil.relativedelta"), "relativedelta")
			}
		}
		if len(parts) > 0 {
			o.relative, o.detail = t.CallKw(maker, nil, parts), strings.Join(shown, ", ")
		}
		return o
	})
	d.Property("n", func(_ *py.Thread, o *Offset) py.Value { return py.Int(o.n) })
	d.Property("normalize", func(_ *py.Thread, o *Offset) py.Value { return py.Bool(o.normalize) })
	d.Property("freqstr", func(t *py.Thread, o *Offset) py.Value { return py.Str(o.Code(t)) })
	for _, name := range []string{"name", "rule_code"} {
		d.Property(name, func(_ *py.Thread, o *Offset) py.Value {
			if o.code == "" {
				panic(py.NotImplementedError.Errorf("Prefix not defined"))
			}
			return py.Str(o.code)
		})
	}
	d.Method("is_on_offset(dt)", func(t *py.Thread, o *Offset, a py.Args) py.Value { return py.Bool(o.isOn(present(t, a[0]))) })
	d.Method("rollforward(dt)", func(t *py.Thread, o *Offset, a py.Args) py.Value { return o.roll(t, present(t, a[0]), 1) })
	d.Method("rollback(dt)", func(t *py.Thread, o *Offset, a py.Args) py.Value { return o.roll(t, present(t, a[0]), -1) })
}

func offsetCount(t *py.Thread, v py.Value) int {
	if f, ok := py.As[py.Float](v); ok {
		if f != py.Float(int(f)) {
			panic(py.ValueError.Errorf("`n` argument must be an integer, got %s", t.Str(f)))
		}
		return int(f)
	}
	return t.ToInt(v)
}

// present converts a value that must not be missing.
func present(t *py.Thread, v py.Value) *Timestamp {
	at, ok := ToTimestamp(t, v).(*Timestamp)
	if !ok {
		panic(py.ValueError.Errorf("Neither `start` nor `end` can be NaT"))
	}
	return at
}

// FixedLength reads a frequency or a timedelta that is a positive length of time, in microseconds.
func FixedLength(t *py.Thread, freq py.Value) int64 {
	o := ToOffset(t, freq)
	if !o.IsTick() {
		panic(py.ValueError.Errorf("%s is a non-fixed frequency", o.Repr(t)))
	}
	if o.n < 1 {
		panic(py.Unsupported("a window of %s", t.Repr(freq)))
	}
	return o.tick * int64(o.n)
}

var anchorMonth = pytime.Pattern(`[Mm]onth=(\d+)`)

// Edge returns the test behind an attribute such as is_month_end, for an index of this frequency. There a
// business frequency counts only weekdays, and one that names a month starts or ends its years in it.
func (o *Offset) Edge(name string) func(at *Timestamp) bool {
	if o.code == "C" {
		panic(py.ValueError.Errorf("Custom business days is not supported by %s", name))
	}
	month := 12
	if parts := anchorMonth().FindStringSubmatch(o.detail); parts != nil {
		month = pytime.Number(parts[1])
	}
	code, business := strings.CutPrefix(o.code, "B")
	if strings.HasPrefix(code, "QS") || strings.HasPrefix(code, "YS") {
		month--
	}
	span, side, _ := strings.Cut(strings.TrimPrefix(name, "is_"), "_")
	lands := isMonthEnd
	switch {
	case side == "start" && business:
		lands, month = isFirstWeekday, month+1
	case side == "start":
		lands, month = isFirst, month+1
	case business:
		lands = isLastWeekday
	}
	months := map[string]int{"month": 1, "quarter": 3, "year": 12}[span]
	return func(at *Timestamp) bool { return (int(at.Wall().Month())-month)%months == 0 && lands(at.Wall()) }
}

// IsTick reports whether the offset is a fixed length of time, of a day or less.
func (o *Offset) IsTick() bool { return o.tick != 0 && o.tick <= Day }

// Unit returns one step of the offset.
func (o *Offset) Unit() *Offset {
	one := *o
	one.n = 1
	return &one
}
