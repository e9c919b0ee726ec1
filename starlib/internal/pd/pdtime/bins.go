package pdtime

import (
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Bins sorts times, which are in order, into the spans of a frequency as resample does.
// It returns the label of every span from the first to the last, and where in times each span ends.
func Bins(t *py.Thread, freq py.Value, times []py.Value) (labels []py.Value, ends []int) {
	o := ToOffset(t, freq)
	if o.n < 1 || o.hours != nil || o.tick == 0 && (o.lands == nil || o.n > 1) || strings.HasPrefix(o.code, "SM") {
		panic(py.Unsupported("grouping by the frequency %s", o.Code(t)))
	}
	if len(times) == 0 {
		return nil, nil
	}
	code, _, _ := strings.Cut(o.code, "-")
	namedByEnd := slices.Contains(strings.Fields("ME QE YE BME BQE BYE W"), code)
	first := times[0].(*Timestamp)
	label := first.Normalize(t)
	switch {
	case namedByEnd:
		label = o.roll(t, label, 1)
	case o.tick > 0 && o.tick < Day:
		label = NewTimestamp(t, label.Micros+floorTo(first.Micros-label.Micros, o.tick*int64(o.n)), first.Zone, first.Unit)
	default:
		label = o.roll(t, label, -1)
	}
	for done := 0; done < len(times); label = o.apply(t, label) {
		end := o.apply(t, label)
		if namedByEnd {
			end = label.withWall(t, label.Wall().AddDate(0, 0, 1))
		}
		for done < len(times) && MicrosOf(times[done]) < end.Micros {
			done++
		}
		labels, ends = append(labels, label), append(ends, done)
	}
	return labels, ends
}

// TextSpan reads a partial time, such as "2024-03", as its first and last microsecond. unit is its length, or 0 from a month up.
func TextSpan(t *py.Thread, text py.Str, zone py.Value) (first, last *Timestamp, unit int64) {
	x := newDateTime64(t, text)
	if x.unit >= secondUnit {
		panic(py.Unsupported("selecting times by the text %s", t.Repr(text)))
	}
	first = localize(t, x.wall(), zone, Micro, raise, raise).(*Timestamp)
	last = first.withWall(t, x.plus(t, py.Int(1)).wall().Add(-time.Microsecond))
	return first, last, numpyUnits[x.unit].micros
}
