package pdtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// offsetKind describes one class of pandas.tseries.offsets.
type offsetKind struct {
	names  string // the class, then its aliases
	code   string // by which a frequency names it, if one can
	params string // beyond n and normalize
	// setUp completes an offset from the arguments for params.
	setUp func(t *py.Thread, o *Offset, a py.Args)

	class *py.Type
}

func (k *offsetKind) Define(c *py.Type) {
	py.Members[*Offset](c).New("(n=1, normalize=False"+k.params+")", func(t *py.Thread, a py.Args) py.Value {
		o := &Offset{class: c, n: offsetCount(t, a[0]), normalize: t.Truth(a[1]), code: k.code}
		k.setUp(t, o, a[2:])
		return o
	})
}

var (
	monthCodes   = strings.Fields("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC")
	weekdayCodes = strings.Fields("MON TUE WED THU FRI SAT SUN")
)

func isWeekday(day time.Time) bool { return pytime.Weekday(day) < 5 }
func isFirst(day time.Time) bool   { return day.Day() == 1 }

func isFirstWeekday(day time.Time) bool {
	return isWeekday(day) && (day.Day() == 1 || day.Day() <= 3 && day.Weekday() == time.Monday)
}

func isLastWeekday(day time.Time) bool {
	return isWeekday(day) && (isMonthEnd(day) || day.Weekday() == time.Friday && day.AddDate(0, 0, 3).Month() != day.Month())
}

func ticking(micros int64) func(*py.Thread, *Offset, py.Args) {
	return func(_ *py.Thread, o *Offset, _ py.Args) { o.tick = micros }
}

func landing(lands func(time.Time) bool) func(*py.Thread, *Offset, py.Args) {
	return func(_ *py.Thread, o *Offset, _ py.Args) { o.lands = lands }
}

// anchored describes an offset that lands once in so many months.
func anchored(names, code string, months, usual int, lands func(time.Time) bool) *offsetKind {
	param := map[int]string{3: "startingMonth", 6: "startingMonth", 12: "month"}[months]
	return &offsetKind{names: names, code: code, params: ", " + param + "=None", setUp: func(t *py.Thread, o *Offset, a py.Args) {
		month := usual
		if !py.IsNone(a[0]) {
			month = arg.Int(t, a[0])
		}
		if month < 1 || month > 12 {
			panic(py.ValueError.Errorf("Month must go from 1 to 12"))
		}
		o.code, o.detail = code+"-"+monthCodes[month-1], fmt.Sprintf("%s=%d", param, month)
		o.lands = func(day time.Time) bool { return (int(day.Month())-month)%months == 0 && lands(day) }
	}}
}

func semiMonthly(lands func(time.Time) bool) func(*py.Thread, *Offset, py.Args) {
	return func(t *py.Thread, o *Offset, a py.Args) {
		middle := arg.Int(t, a[0])
		if middle < 2 || middle > 27 {
			panic(py.Unsupported("day_of_month=%d", middle))
		}
		o.code, o.detail = fmt.Sprint(o.code, "-", middle), fmt.Sprint("day_of_month=", middle)
		o.lands = func(day time.Time) bool { return day.Day() == middle || lands(day) }
	}
}

func weekdayOf(t *py.Thread, v py.Value) int {
	weekday := t.ToInt(v)
	if weekday < 0 || weekday > 6 {
		panic(py.ValueError.Errorf("Day must be 0<=day<=6, got %d", weekday))
	}
	return weekday
}

func weekly(t *py.Thread, o *Offset, a py.Args) {
	if o.detail = "weekday=" + t.Str(a[0]); py.IsNone(a[0]) {
		o.tick = 7 * Day
		return
	}
	weekday := weekdayOf(t, a[0])
	o.code, o.lands = "W-"+weekdayCodes[weekday], func(day time.Time) bool { return pytime.Weekday(day) == weekday }
}

func weekOfMonth(t *py.Thread, o *Offset, a py.Args) {
	week, weekday := arg.Int(t, a[0]), weekdayOf(t, a[1])
	if week < 0 || week > 3 {
		panic(py.ValueError.Errorf("Week must be 0<=week<=3, got %d", week))
	}
	o.code, o.detail = fmt.Sprintf("WOM-%d%s", week+1, weekdayCodes[weekday]), fmt.Sprintf("week=%d, weekday=%d", week, weekday)
	o.lands = func(day time.Time) bool { return pytime.Weekday(day) == weekday && (day.Day()-1)/7 == week }
}

func lastWeekOfMonth(t *py.Thread, o *Offset, a py.Args) {
	weekday := weekdayOf(t, a[0])
	o.code, o.detail = "LWOM-"+weekdayCodes[weekday], fmt.Sprintf("weekday=%d", weekday)
	o.lands = func(day time.Time) bool {
		return pytime.Weekday(day) == weekday && day.AddDate(0, 0, 7).Month() != day.Month()
	}
}

// workingDays reads a weekmask, such as "Mon Tue" or "1111100", and a list of holidays.
func workingDays(t *py.Thread, weekmask, holidays py.Value) func(time.Time) bool {
	if !py.IsInstance(weekmask, py.StrType) {
		var flags py.Str
		for flag := range t.Each(weekmask) {
			flags += map[bool]py.Str{true: "1", false: "0"}[t.Truth(flag)]
		}
		weekmask = flags
	}
	mask := strings.ToUpper(t.ToStr(weekmask))
	var works [7]bool
	for i, code := range weekdayCodes {
		works[i] = strings.Contains(mask, code) || len(mask) == 7 && mask[i] == '1'
	}
	if works == [7]bool{} {
		panic(py.ValueError.Errorf("Invalid business day weekmask string \"%s\"", t.ToStr(weekmask)))
	}
	off := map[int]bool{}
	if !py.IsNone(holidays) {
		for day := range t.Each(holidays) {
			off[pytime.Ordinal(present(t, day).Wall())] = true
		}
	}
	return func(day time.Time) bool { return works[pytime.Weekday(day)] && !off[pytime.Ordinal(day)] }
}

const customParams = ", weekmask='Mon Tue Wed Thu Fri', holidays=None, calendar=None"

// customDays reads the arguments of customParams.
func customDays(t *py.Thread, a py.Args) func(time.Time) bool {
	listed := workingDays(t, a[0], a[1])
	if py.IsNone(a[2]) {
		return listed
	}
	ruled := workingDays(t, a[0], t.CallMethod(a[2], "holidays"))
	return func(day time.Time) bool { return listed(day) && ruled(day) }
}

// custom describes an offset over working days. With a direction it lands only on the day that
// has no other working day on that side of it in its month.
func custom(names, code string, direction int) *offsetKind {
	return &offsetKind{names: names, code: code, params: customParams, setUp: func(t *py.Thread, o *Offset, a py.Args) {
		works := customDays(t, a)
		o.lands = func(day time.Time) bool {
			for other := day.AddDate(0, 0, direction); direction != 0 && other.Month() == day.Month(); other = other.AddDate(0, 0, direction) {
				if works(other) {
					return false
				}
			}
			return works(day)
		}
	}}
}

var offsetKinds = sync.OnceValue(func() []*offsetKind {
	kinds := []*offsetKind{
		{names: "Day", code: "D", setUp: ticking(Day)},
		{names: "Hour", code: "h", setUp: ticking(3600e6)},
		{names: "Minute", code: "min", setUp: ticking(60e6)},
		{names: "Second", code: "s", setUp: ticking(1e6)},
		{names: "Milli", code: "ms", setUp: ticking(1e3)},
		{names: "Micro", code: "us", setUp: ticking(1)},
		{names: "BusinessDay BDay", code: "B", setUp: landing(isWeekday)},
		{names: "BusinessHour", code: "bh", params: hoursParams, setUp: func(t *py.Thread, o *Offset, a py.Args) {
			o.lands = isWeekday
			o.setHours(t, a[0], a[1])
		}},
		{names: "CustomBusinessHour", code: "cbh", params: customParams + hoursParams, setUp: func(t *py.Thread, o *Offset, a py.Args) {
			o.lands = customDays(t, a)
			o.setHours(t, a[3], a[4])
		}},
		{names: "MonthBegin", code: "MS", setUp: landing(isFirst)},
		{names: "MonthEnd", code: "ME", setUp: landing(isMonthEnd)},
		{names: "BusinessMonthBegin BMonthBegin", code: "BMS", setUp: landing(isFirstWeekday)},
		{names: "BusinessMonthEnd BMonthEnd", code: "BME", setUp: landing(isLastWeekday)},
		{names: "SemiMonthBegin", code: "SMS", params: ", day_of_month=15", setUp: semiMonthly(isFirst)},
		{names: "SemiMonthEnd", code: "SME", params: ", day_of_month=15", setUp: semiMonthly(isMonthEnd)},
		{names: "Week", code: "W", params: ", weekday=None", setUp: weekly},
		{names: "WeekOfMonth", code: "WOM", params: ", week=0, weekday=0", setUp: weekOfMonth},
		{names: "LastWeekOfMonth", code: "LWOM", params: ", weekday=0", setUp: lastWeekOfMonth},
		{names: "Easter", setUp: func(t *py.Thread, o *Offset, _ py.Args) {
			o.detail = "method=3"
			o.lands = func(day time.Time) bool {
				return day.Weekday() == time.Sunday &&
					t.Equal(pytime.DateOf(day), t.CallMethod(t.Import("dateutil.easter"), "easter", py.Int(day.Year())))
			}
		}},
		{names: "FY5253", params: ", weekday=0, startingMonth=1, variation='nearest'", setUp: retailYears},
		{names: "FY5253Quarter", params: ", weekday=0, startingMonth=1, qtr_with_extra_week=1, variation='nearest'", setUp: retailQuarters},
		anchored("QuarterBegin", "QS", 3, 3, isFirst),
		anchored("QuarterEnd", "QE", 3, 3, isMonthEnd),
		anchored("BQuarterBegin", "BQS", 3, 3, isFirstWeekday),
		anchored("BQuarterEnd", "BQE", 3, 3, isLastWeekday),
		anchored("HalfYearBegin", "HYS", 6, 1, isFirst),
		anchored("HalfYearEnd", "HYE", 6, 6, isMonthEnd),
		anchored("YearBegin", "YS", 12, 1, isFirst),
		anchored("YearEnd", "YE", 12, 12, isMonthEnd),
		anchored("BYearBegin", "BYS", 12, 1, isFirstWeekday),
		anchored("BYearEnd", "BYE", 12, 12, isLastWeekday),
		custom("CustomBusinessDay CDay", "C", 0),
		custom("CustomBusinessMonthBegin CBMonthBegin", "CBMS", -1),
		custom("CustomBusinessMonthEnd CBMonthEnd", "CBME", 1),
	}
	for _, k := range kinds {
		k.class = py.NewType("pandas.tseries.offsets."+strings.Fields(k.names)[0], k, DateOffsetType)
	}
	return kinds
})

// DeclareOffsets fills the module pandas.tseries.offsets.
func DeclareOffsets(m *py.Module) {
	m.Add(DateOffsetType)
	for _, k := range offsetKinds() {
		for name := range strings.FieldsSeq(k.names) {
			m.Set(name, k.class)
		}
	}
}

var frequencyText = pytime.Pattern(`^\s*([+-]?\d+)?\s*([A-Za-z]+)(?:-([1-4])?([A-Za-z]{3}))?$`)

// renamedCodes gives today's name of each frequency that pandas 3 removed.
var renamedCodes = map[string]string{
	"M": "ME", "BM": "BME", "SM": "SME", "CBM": "CBME", "Q": "QE", "BQ": "BQE",
	"Y": "YE", "A": "YE", "BY": "BYE", "BA": "BYE", "AS": "YS", "BAS": "BYS",
	"H": "h", "BH": "bh", "CBH": "cbh", "T": "min", "S": "s", "L": "ms", "U": "us",
}

// clockFrequency is a length with a fraction or with several parts, such as "1h30min".
var clockFrequency = pytime.Pattern(`^(\d+\.\d+(h|min|s|[HTS])|(\d+(h|min|s|[HTS])){2,})$`)

// ToOffset reads a frequency, such as "15min" or "W-MON".
func ToOffset(t *py.Thread, v py.Value) *Offset { return toOffset(t, v, nil) }

func toOffset(t *py.Thread, v py.Value, options []py.Keyword) *Offset {
	if o, ok := v.(*Offset); ok {
		return o
	}
	text, _ := py.As[py.Str](v)
	if length, ok := AsTimedelta(v); ok {
		for _, k := range offsetKinds()[1:6] {
			if o := t.Call(k.class).(*Offset); length.Micros%o.tick == 0 {
				return o.times(int(length.Micros / o.tick))
			}
		}
	}
	if clockFrequency().MatchString(string(text)) {
		return toOffset(t, parseLength(t, string(text)), nil)
	}
	parts := frequencyText().FindStringSubmatch(string(text))
	if parts == nil {
		panic(py.Unsupported("the frequency %s", t.Repr(v)))
	}
	code, anchor := parts[2], strings.ToUpper(parts[4])
	if slices.Contains([]string{"d", "b", "w", "c", "m", "q", "y"}, code) {
		code = strings.ToUpper(code)
	} else if strings.EqualFold(code, "min") {
		code = "min"
	}
	code = cmp.Or(renamedCodes[code], code)
	at := slices.IndexFunc(offsetKinds(), func(k *offsetKind) bool { return k.code == code })
	if at < 0 {
		panic(py.Unsupported("the frequency %s", t.Repr(v)))
	}
	kind := offsetKinds()[at]
	args := []py.Value{py.Int(1), py.False}
	if parts[1] != "" {
		args[0] = t.Call(py.IntType, py.Str(parts[1]))
	}
	if parts[3] != "" {
		args = append(args, py.Int(pytime.Number(parts[3])-1))
	}
	switch month, weekday := slices.Index(monthCodes, anchor), slices.Index(weekdayCodes, anchor); {
	case month >= 0 && strings.Contains(kind.params, "onth=None"):
		args = append(args, py.Int(month+1))
	case weekday >= 0 && strings.Contains(kind.params, "weekday="):
		args = append(args, py.Int(weekday))
	case anchor != "":
		panic(py.ValueError.Errorf("Invalid frequency: %s", string(text)))
	case code == "W":
		args = append(args, py.Int(6))
	case strings.HasSuffix(code, "QS"):
		args = append(args, py.Int(1))
	case strings.HasSuffix(code, "QE"):
		args = append(args, py.Int(12))
	}
	return t.CallKw(kind.class, args, options).(*Offset)
}
