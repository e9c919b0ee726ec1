package dateutil

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

const frequencyNames = "YEARLY MONTHLY WEEKLY DAILY HOURLY MINUTELY SECONDLY"

// RRuleModule builds dateutil.rrule.
func RRuleModule(m *py.Module) {
	m.Add(ruleType, ruleSetType)
	defineWeekdays(m)
	for frequency, name := range strings.Fields(frequencyNames) {
		m.Set(name, py.Int(frequency))
	}
	m.Func("rrulestr(s, *, dtstart=None, cache=False)", func(t *py.Thread, a py.Args) py.Value { return parseRule(t, t.ToStr(a[0]), a[1]) })
	m.Lacks("FREQNAMES calendar datetime rrulebase")
}

var ruleType = py.NewType("dateutil.rrule.rrule", (*rule)(nil))

const ruleParameters = "freq, dtstart=None, interval=1, wkst=None, count=None, until=None, bysetpos=None, bymonth=None, bymonthday=None, " +
	"byyearday=None, byeaster=None, byweekno=None, byweekday=None, byhour=None, byminute=None, bysecond=None, cache=False"

// rule is an rrule.
type rule struct {
	py.Base
	recurrence
	zone  pytime.Zone
	count py.Value // an int or None
	until *pytime.DateTime
}

// numbers reads one of the by… arguments, which is None, an int or several, all within a range.
func numbers(t *py.Thread, name string, v py.Value, low, high int) (list []int) {
	if py.IsNone(v) {
		return nil
	}
	if py.AsInteger(v) != nil {
		v = py.Tuple{v}
	}
	for item := range t.Each(v) {
		list = append(list, t.ToInt(item))
	}
	if slices.Sort(list); len(list) == 0 || list[0] < low || list[len(list)-1] > high || low < 0 && name != "byeaster" && allows(list, 0) {
		panic(py.Unsupported("an rrule with %s=%v", name, list))
	}
	return slices.Compact(list)
}

func moment(v py.Value) *pytime.DateTime {
	d, ok := py.As[*pytime.DateTime](asDateTime(v))
	if !ok {
		panic(py.AttributeError.Errorf("'%s' object has no attribute 'toordinal'", py.TypeName(v)))
	}
	return d
}

func newRule(t *py.Thread, a py.Args) py.Value {
	r := &rule{count: a[4], recurrence: recurrence{
		frequency: numbers(t, "freq", py.Tuple{a[0]}, yearly, secondly)[0], interval: numbers(t, "interval", py.Tuple{a[2]}, 1, 1e6)[0],
		positions: numbers(t, "bysetpos", a[6], -366, 366), months: numbers(t, "bymonth", a[7], 1, 12),
		monthDays: numbers(t, "bymonthday", a[8], -31, 31), yearDays: numbers(t, "byyearday", a[9], -366, 366),
		easterDays: numbers(t, "byeaster", a[10], -70, 240), weeks: numbers(t, "byweekno", a[11], 1, 51),
		clock: [3][]int{numbers(t, "byhour", a[13], 0, 23), numbers(t, "byminute", a[14], 0, 59), numbers(t, "bysecond", a[15], 0, 59)},
	}}
	r.setBounds(t, a[1], a[5])
	if w, ok := a[3].(weekday); ok {
		r.firstDay = w.day
	} else if r.firstDay = int(*py.State[pytime.FirstWeekday](t)); !py.IsNone(a[3]) {
		r.firstDay = numbers(t, "wkst", a[3], 0, 6)[0]
	}
	if r.weeks != nil && (r.firstDay != 0 || r.frequency == weekly) {
		panic(py.Unsupported("byweekno in a WEEKLY rule, or with weeks that do not start on Monday,"))
	}
	r.setWeekdays(t, a[12])
	r.fillFromStart()
	return r
}

func (r *rule) setBounds(t *py.Thread, start, until py.Value) {
	var untilZone pytime.Zone
	if t.Truth(until) {
		r.until = moment(until)
		untilZone = r.until.Zone()
	}
	if !t.Truth(start) {
		start = pytime.At(t, t.Now, untilZone)
	}
	r.start, r.zone = moment(start).Wall().Truncate(time.Second), moment(start).Zone()
	if r.until != nil && (r.zone == nil) != (untilZone == nil) {
		panic(py.ValueError.Errorf("RRULE UNTIL values must be specified in UTC when DTSTART is timezone-aware"))
	}
}

func (r *rule) setWeekdays(t *py.Thread, v py.Value) {
	if py.IsNone(v) {
		return
	}
	if !py.IsIterable(v) {
		v = py.Tuple{v}
	}
	for item := range t.Each(v) {
		switch w, ok := item.(weekday); {
		case !ok:
			r.weekdays = append(r.weekdays, numbers(t, "byweekday", py.Tuple{item}, 0, 6)...)
		case w.n == 0 || r.frequency > monthly:
			r.weekdays = append(r.weekdays, w.day)
		case max(w.n, -w.n) > 52, max(w.n, -w.n) > 5 && (r.frequency == monthly || r.months != nil):
			panic(py.Unsupported("an rrule with byweekday=%s", t.Repr(w)))
		default:
			r.nthWeekdays = append(r.nthWeekdays, w)
		}
	}
	if r.weekdays == nil && r.nthWeekdays == nil {
		panic(py.Unsupported("an rrule with an empty byweekday"))
	}
}

// fillFromStart takes from the start what the rule leaves open.
func (r *rule) fillFromStart() {
	if len(r.weeks)+len(r.yearDays)+len(r.monthDays)+len(r.weekdays)+len(r.nthWeekdays)+len(r.easterDays) == 0 {
		if r.frequency == yearly && r.months == nil {
			r.months = []int{int(r.start.Month())}
		}
		if r.frequency <= monthly {
			r.monthDays = []int{r.start.Day()}
		} else if r.frequency == weekly {
			r.weekdays = []int{pytime.Weekday(r.start)}
		}
	}
	for i, n := range [...]int{r.start.Hour(), r.start.Minute(), r.start.Second()} {
		if r.clock[i] == nil && r.frequency < hourly+i {
			r.clock[i] = []int{n}
		}
	}
	if r.frequency >= hourly && !r.reachesClock() {
		panic(py.ValueError.Errorf("Invalid rrule byxxx generates an empty set."))
	}
}

// reachesClock reports whether steps shorter than a day ever land on a time that the rule allows.
func (r *rule) reachesClock() bool {
	for n := range int(24 * time.Hour / clockUnits[r.frequency-hourly]) {
		if from, _ := r.period(n); r.times(from) != nil {
			return true
		}
	}
	return false
}

func (*rule) Class() *py.Type { return ruleType }

func (r *rule) Iter(t *py.Thread) py.Iterator {
	lastYear, given := pytime.MaxYear, 0
	if r.until != nil {
		lastYear = min(lastYear, r.until.Wall().Year()+1)
	}
	next := r.readings(lastYear)
	return py.NewIterator("generator", func() (py.Value, bool) {
		if given++; !py.IsNone(r.count) && t.Less(r.count, py.Int(given)) {
			return nil, false
		}
		wall, ok := next()
		if !ok {
			return nil, false
		}
		d := pytime.NewDateTime(wall, r.zone, 0)
		return d, r.until == nil || !t.Less(r.until, d)
	})
}

func (r *rule) Contains(t *py.Thread, item py.Value) bool   { return contains(t, r, item) }
func (r *rule) GetItem(t *py.Thread, key py.Value) py.Value { return pick(t, r, key) }

func (*rule) Define(c *py.Type) {
	d := py.Members[*rule](c)
	d.New("("+ruleParameters+")", newRule)
	defineSearches(c)
	d.Lacks("replace")
}

var (
	ruleText    = pytime.Pattern(`^(?:DTSTART:(\d{8}(?:T\d{6}Z?)?)\s+)?(?:RRULE:)?((?:[A-Z]+=[-+,\w]+;)*[A-Z]+=[-+,\w]+)$`)
	weekdayText = pytime.Pattern(`^([-+]?[1-9]\d?)?(` + strings.ReplaceAll(weekdayCodes, " ", "|") + `)$`)
)

// parseRule is rrulestr, for one rule with or without a start.
func parseRule(t *py.Thread, text string, start py.Value) py.Value {
	m := ruleText().FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if m == nil {
		panic(py.Unsupported("rrulestr of anything but one well-formed RRULE and its DTSTART"))
	}
	date := func(text string) py.Value { return t.CallMethod(t.Import("dateutil.parser"), "parse", py.Str(text)) }
	if m[1] != "" {
		start = date(m[1])
	}
	arguments := py.NewDict()
	arguments.SetStr("dtstart", start)
	for part := range strings.SplitSeq(m[2], ";") {
		name, value, _ := strings.Cut(part, "=")
		name = strings.Replace(strings.ToLower(name), "byday", "byweekday", 1)
		var items py.Tuple
		for item := range strings.SplitSeq(value, ",") {
			n, err := strconv.Atoi(item)
			switch day, frequency := weekdayText().FindStringSubmatch(item), slices.Index(strings.Fields(frequencyNames), item); {
			case name == "until":
				items = append(items, date(item))
			case name == "freq" && frequency >= 0:
				items = append(items, py.Int(frequency))
			case day != nil && (name == "byweekday" || name == "wkst"):
				items = append(items, weekday{day: strings.Index(weekdayCodes, day[2]) / 3, n: pytime.Number(day[1])})
			case err == nil && name != "byweekday" && (name == "count" || name == "interval" || strings.HasPrefix(name, "by")):
				items = append(items, py.Int(n))
			default:
				panic(py.Unsupported("%s in a rule", part))
			}
		}
		if arguments.SetStr(name, items); len(items) == 1 {
			arguments.SetStr(name, items[0])
		}
	}
	return t.CallKw(ruleType, nil, py.Keywords(arguments))
}
