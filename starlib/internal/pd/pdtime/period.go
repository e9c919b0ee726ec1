package pdtime

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Span is the frequency of a Period: so many months or days, starting at a phase.
type Span struct{ months, days, phase int }

// ParseSpan reads Y, Q, M, W or D. A year or a quarter may name its last month, and a week its last day.
func ParseSpan(t *py.Thread, v py.Value) Span {
	code, anchor, _ := strings.Cut(t.Str(v), "-")
	month, weekday := slices.Index(monthCodes, cmp.Or(anchor, "DEC")), slices.Index(weekdayCodes, cmp.Or(anchor, "SUN"))
	switch {
	case (code == "Y" || code == "A") && month >= 0:
		return Span{months: 12, phase: (month + 1) % 12}
	case code == "Q" && month >= 0:
		return Span{months: 3, phase: (month + 1) % 12}
	case code == "M" && anchor == "":
		return Span{months: 1}
	case code == "W" && weekday >= 0:
		return Span{days: 7, phase: (weekday + 1) % 7}
	case (code == "D" || code == "d") && anchor == "":
		return Span{days: 1}
	case code == "ME" || code == "MS" || code == "QE" || code == "YE":
		panic(py.ValueError.Errorf("Invalid frequency: %s", t.Str(v)))
	}
	panic(py.Unsupported("a Period of the frequency %s", t.Repr(v)))
}

func (s Span) String() string {
	switch {
	case s.months == 1:
		return "M"
	case s.days == 1:
		return "D"
	case s.days == 7:
		return "W-" + weekdayCodes[(s.phase+6)%7]
	case s.months == 3:
		return "Q-" + monthCodes[(s.phase+11)%12]
	}
	return "Y-" + monthCodes[(s.phase+11)%12]
}

// Period is a calendar day, week, month, quarter or year.
type Period struct {
	py.Base
	Freq Span
	n    int // counts spans from the start of the calendar
}

// PeriodType is pandas.Period.
var PeriodType = py.NewType("pandas.Period", (*Period)(nil))

func (s Span) containing(wall time.Time) *Period {
	if s.days > 0 {
		return &Period{Freq: s, n: (pytime.Ordinal(wall) - 1 - s.phase) / s.days}
	}
	return &Period{Freq: s, n: (wall.Year()*12 + int(wall.Month()) - 1 - s.phase) / s.months}
}

// Plus returns the period n later.
func (p *Period) Plus(n int) *Period { return &Period{Freq: p.Freq, n: p.n + n} }

func (p *Period) first() time.Time {
	if p.Freq.days > 0 {
		return time.Time{}.AddDate(0, 0, p.n*p.Freq.days+p.Freq.phase)
	}
	return time.Date(0, time.Month(p.n*p.Freq.months+p.Freq.phase+1), 1, 0, 0, 0, 0, time.UTC)
}

func (p *Period) last() time.Time { return p.Plus(1).first().AddDate(0, 0, -1) }

// fiscal returns the year that the period's year ends in, and its quarter of that year.
func (p *Period) fiscal() (year, quarter int) {
	shifted := p.last().AddDate(0, 0, 1-p.last().Day())
	if p.Freq.months == 3 {
		shifted = shifted.AddDate(0, (12-p.Freq.phase)%12, 0)
	}
	return shifted.Year(), int(shifted.Month()+2) / 3
}

var periodText = pytime.Pattern(`^(?:(\d{4})|(\d{4}-?[Qq][1-4])|(\d{4}[-/]\d\d?|\d\d?[-/]\d{4})|(\d{4}-\d\d-\d\d))$`)

// ToPeriod is Period(v, freq). A zero freq is taken from the text.
func ToPeriod(t *py.Thread, v py.Value, freq Span) py.Value {
	if isMissing(v) {
		return NaT
	}
	if p, ok := v.(*Period); ok {
		return cmp.Or(freq, p.Freq).containing(p.last())
	}
	if text := t.Str(v); isNumber(v) || py.IsInstance(v, py.StrType) {
		if freq.months == 1 && len(text) == 6 && digitRuns().FindString(text) == text {
			text = text[:4] + "-" + text[4:]
		}
		if parts := periodText().FindStringSubmatch(text); parts != nil {
			freq = cmp.Or(freq, []Span{{months: 12}, {months: 3}, {months: 1}, {days: 1}}[slices.Index(parts[1:], text)])
			if parts[2] != "" && freq.phase != 0 {
				panic(py.Unsupported("reading %q as a quarter of a fiscal year", text))
			}
		}
		v = py.Str(text)
	}
	if freq == (Span{}) {
		panic(py.Unsupported("Period(%s) without freq", t.Repr(v)))
	}
	return freq.containing(present(t, v).Wall())
}

func (*Period) Class() *py.Type                { return PeriodType }
func (p *Period) HashValue(t *py.Thread) int64 { return t.Hash(py.Str(p.Repr(t))) }
func (p *Period) Repr(t *py.Thread) string {
	return "Period('" + p.Str(t) + "', '" + p.Freq.String() + "')"
}

func (p *Period) Str(*py.Thread) string {
	switch year, quarter := p.fiscal(); {
	case p.Freq.days == 7:
		return p.first().Format(time.DateOnly) + "/" + p.last().Format(time.DateOnly)
	case p.Freq.days == 1:
		return p.first().Format(time.DateOnly)
	case p.Freq.months == 1:
		return p.first().Format("2006-01")
	case p.Freq.months == 3:
		return fmt.Sprintf("%dQ%d", year, quarter)
	default:
		return strconv.Itoa(year)
	}
}

func (p *Period) Compare(_ *py.Thread, op py.Op, v py.Value) py.Value {
	if other, ok := v.(*Period); ok && other.Freq == p.Freq {
		return op.Holds(cmp.Compare(p.n, other.n))
	}
	return nil
}

func (p *Period) Binary(t *py.Thread, op py.Op, v py.Value, reflected bool) py.Value {
	n, isCount := scalar.Native(v).(py.Int)
	other, isPeriod := v.(*Period)
	switch {
	case op != py.Add && (op != py.Sub || reflected):
		return nil
	case v == NaT:
		return NaT
	case isCount && op == py.Add:
		return p.Plus(int(n))
	case isCount:
		return p.Plus(-int(n))
	case isPeriod && op == py.Sub && other.Freq == p.Freq:
		return ToOffset(t, py.Str(strings.NewReplacer("Y-", "YE-", "Q-", "QE-", "^M", "ME", "^", "").Replace("^"+p.Freq.String()))).times(p.n - other.n)
	case isPeriod || IsOffset(v) || py.IsInstance(v, pytime.DeltaType):
		panic(py.Unsupported("%s %s %s", p.Repr(t), op, t.Repr(v)))
	}
	return nil
}

func wantsEnd(how py.Value) bool {
	switch strings.ToLower(arg.Str(how)) {
	case "e", "end", "finish":
		return true
	case "s", "start", "begin":
		return false
	}
	panic(py.ValueError.Errorf("How must be one of S or E"))
}

func (p *Period) edge(t *py.Thread, end bool) py.Value {
	if end {
		return NewTimestamp(t, p.Plus(1).first().UnixMicro()-1, nil, Micro)
	}
	return NewTimestamp(t, p.first().UnixMicro(), nil, Micro)
}

func (*Period) Define(c *py.Type) {
	d := py.Members[*Period](c)
	d.New("(value=None, freq=None, *, year=None, month=1, quarter=None, day=1)", func(t *py.Thread, a py.Args) py.Value {
		var freq Span
		if !py.IsNone(a[1]) {
			freq = ParseSpan(t, a[1])
		}
		switch {
		case !py.IsNone(a[4]):
			return ToPeriod(t, py.Str(t.Str(a[2])+"Q"+t.Str(a[4])), freq)
		case !py.IsNone(a[2]):
			return ToPeriod(t, pytime.NewDate(arg.Int(t, a[2]), arg.Int(t, a[3]), arg.Int(t, a[5])), freq)
		}
		return ToPeriod(t, a[0], freq)
	})
	d.StaticMethod("now(freq)", func(t *py.Thread, a py.Args) py.Value { return ToPeriod(t, now(t, nil), ParseSpan(t, a[0])) })
	defineFields(d, calendarFields(), (*Period).last)
	d.Alias("weekday", "dayofweek")
	d.Property("quarter", func(_ *py.Thread, p *Period) py.Value { _, quarter := p.fiscal(); return py.Int(quarter) })
	d.Property("qyear", func(_ *py.Thread, p *Period) py.Value { year, _ := p.fiscal(); return py.Int(year) })
	d.Property("freqstr", func(_ *py.Thread, p *Period) py.Value { return py.Str(p.Freq.String()) })
	d.Property("start_time", func(t *py.Thread, p *Period) py.Value { return p.edge(t, false) })
	d.Property("end_time", func(t *py.Thread, p *Period) py.Value { return p.edge(t, true) })
	d.Method("to_timestamp(freq=None, how='start')", func(t *py.Thread, p *Period, a py.Args) py.Value {
		end := wantsEnd(a[1])
		if py.IsNone(a[0]) || end {
			return p.edge(t, end)
		}
		return NewTimestamp(t, ParseSpan(t, a[0]).containing(p.first()).last().UnixMicro(), nil, Micro)
	})
	d.Method("asfreq(freq, how='E')", func(t *py.Thread, p *Period, a py.Args) py.Value {
		return ToPeriod(t, p.edge(t, wantsEnd(a[1])), ParseSpan(t, a[0]))
	})
	d.Method("strftime(fmt)", func(t *py.Thread, p *Period, a py.Args) py.Value {
		year, quarter := p.fiscal()
		own := strings.NewReplacer("%%", "%%", "%q", strconv.Itoa(quarter), "%F", strconv.Itoa(year), "%f", fmt.Sprintf("%02d", year%100))
		return py.Str(pytime.Strftime(t, pytime.DateOf(p.last()), own.Replace(arg.Str(a[0]))))
	})
	d.Lacks("freq hour minute ordinal second")
}
