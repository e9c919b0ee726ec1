package pdtime

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
)

// Range holds the arguments of date_range. Any of them may be None.
type Range struct {
	Start, End, Periods, Freq, Zone py.Value
	Normalize                       bool
	Inclusive                       string
	// Calendar holds the weekmask and holidays of a custom business day.
	Calendar []py.Keyword
}

// Dates returns the times of the range, and a time of their type.
func (r Range) Dates(t *py.Thread) (dates []py.Value, model *Timestamp) {
	start, end := r.bound(t, r.Start), r.bound(t, r.End)
	open := start == nil || end == nil || py.IsNone(r.Periods)
	if open && py.IsNone(r.Freq) {
		r.Freq = py.Str("D")
	}
	if len(slices.DeleteFunc([]py.Value{r.Start, r.End, r.Periods, r.Freq}, py.IsNone)) != 3 {
		panic(py.ValueError.Errorf("Of the four parameters: start, end, periods, and freq, exactly three must be specified"))
	}
	if model = start; start == nil || end != nil && end.Unit > start.Unit {
		model = end
	}
	if start != nil && end != nil && !SameZone(t, start.Zone, end.Zone) {
		panic(py.TypeError.Errorf("Start and end cannot both be tz-aware with different timezones"))
	}
	if open {
		dates = r.stepped(t, start, end, toOffset(t, r.Freq, r.Calendar))
	} else {
		dates = evenly(t, start, end, arg.Int(t, r.Periods))
	}
	if !slices.Contains([]string{"both", "left", "right", "neither"}, r.Inclusive) {
		panic(py.ValueError.Errorf("Inclusive has to be either 'both', 'neither', 'left' or 'right'"))
	}
	single := start != nil && end != nil && start.Micros == end.Micros
	return slices.DeleteFunc(dates, func(v py.Value) bool {
		atStart, atEnd := start != nil && MicrosOf(v) == start.Micros, end != nil && MicrosOf(v) == end.Micros
		return r.Inclusive == "neither" && (atStart || atEnd) || !single && (r.Inclusive == "left" && atEnd || r.Inclusive == "right" && atStart)
	}), model
}

func (r Range) bound(t *py.Thread, v py.Value) *Timestamp {
	if py.IsNone(v) {
		return nil
	}
	at := present(t, v)
	if r.Normalize {
		at = at.Normalize(t)
	}
	switch zone := ParseZone(t, r.Zone); {
	case zone != nil && at.Zone == nil:
		return localize(t, at.Wall(), zone, at.Unit, raise, raise).(*Timestamp)
	case zone != nil && !SameZone(t, zone, at.Zone):
		panic(py.AssertionError.Errorf("Inferred time zone not equal to passed time zone"))
	}
	return at
}

func evenly(t *py.Thread, start, end *Timestamp, periods int) (dates []py.Value) {
	unit, gaps := max(start.Unit, end.Unit), int64(max(periods-1, 1))
	if (end.Micros-start.Micros)%(gaps*unit.micros()) != 0 {
		panic(py.Unsupported("a date_range whose periods do not divide it evenly"))
	}
	py.CheckSize(periods, 128)
	for i := range int64(periods) {
		dates = append(dates, NewTimestamp(t, start.Micros+(end.Micros-start.Micros)/gaps*i, start.Zone, unit))
	}
	return dates
}

func (r Range) stepped(t *py.Thread, start, end *Timestamp, freq *Offset) (dates []py.Value) {
	direction := 1
	if freq.n < 0 {
		direction = -1
	}
	if start == nil {
		start = freq.roll(t, end, -direction)
		if periods := arg.Int(t, r.Periods); periods > 1 {
			start = freq.times(1-periods).apply(t, start)
		}
		if freq.tick > 0 {
			end = nil
		}
	}
	at := freq.roll(t, start, direction)
	for end == nil && len(dates) < arg.Int(t, r.Periods) || end != nil && (end.Micros-at.Micros)*int64(direction) >= 0 {
		dates = append(dates, at)
		next := freq.apply(t, at)
		if (next.Micros-at.Micros)*int64(direction) <= 0 {
			panic(py.ValueError.Errorf("Offset %s did not increment date", freq.Repr(t)))
		}
		at = next
	}
	return dates
}
