package frame

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// rolling is the result of rolling or expanding.
type rolling struct {
	py.Base
	of table
	// bounds gives the rows of the ith window. Neither end ever moves back.
	bounds func(i int) (first, end int)
	needed int
	on     py.Value // the column of times, which is kept as it is; or None
}

var rollingType = py.NewType("pandas.Rolling", (*rolling)(nil))

func (*rolling) Class() *py.Type { return rollingType }

func (r *rolling) GetItem(t *py.Thread, key py.Value) py.Value {
	narrowed := *r
	if isSeveral(key) && !py.IsNone(r.on) && !t.Contains(key, r.on) {
		key = py.NewList(append(t.Items(key), r.on)...)
	}
	narrowed.of = arg.As[table](t.GetItem(r.of, key), "columns")
	return &narrowed
}

func (r *rolling) Attr(t *py.Thread, name string) py.Value {
	if py.TypeOf(r.of) != frameType || !r.of.frame().columns.hasAttribute(t, name, rollingLacks) {
		return nil
	}
	return r.GetItem(t, py.Str(name))
}

// over slides a window down each column. It gives a gap where that holds too few values.
func (r *rolling) over(t *py.Thread, newWindow func(numbers []float64) window) py.Value {
	f := r.of.frame().shallow()
	for j, c := range f.cols {
		if py.IsNone(r.on) || py.TypeOf(r.of) != frameType || !t.Equal(f.columns.label(j), r.on) {
			f.cols[j] = r.slide(windowNumbers(t, c), newWindow)
		}
	}
	return r.of.from(f)
}

func windowNumbers(t *py.Thread, c *column.Column) []float64 {
	if !c.Type.IsNumeric() {
		panic(py.Unsupported("a window over a column of type %s", c.Type.Name(t)))
	}
	return column.Collect(c.Len(), func(i int) float64 {
		x, present := scalar.AsFloat(c.At(i))
		if math.IsInf(x, 0) {
			panic(py.Unsupported("a window over infinite values"))
		} else if !present {
			return math.NaN()
		}
		return x
	})
}

func (r *rolling) slide(numbers []float64, newWindow func(numbers []float64) window) *column.Column {
	w := newWindow(numbers)
	var left, entered, present int
	return column.Build(column.Floats, len(numbers), func(i int) py.Value {
		first, end := r.bounds(i)
		for ; left < min(first, entered); left++ {
			if !math.IsNaN(numbers[left]) {
				w.leave(left)
				present--
			}
		}
		if first >= entered {
			w.restart()
			left, entered = first, first
		}
		for ; entered < end; entered++ {
			if !math.IsNaN(numbers[entered]) {
				w.enter(entered)
				present++
			}
		}
		if present < r.needed {
			return scalar.NaN
		}
		return py.Float(w.result(present))
	})
}

func (*rolling) Define(class *py.Type) {
	d := py.Members[*rolling](class)
	for name, newWindow := range map[string]func([]float64) window{
		"sum":    func(numbers []float64) window { return &sumWindow{numbers: numbers} },
		"mean":   func(numbers []float64) window { return &sumWindow{numbers: numbers, mean: true} },
		"min":    func(numbers []float64) window { return &extremeWindow{numbers: numbers, sign: -1} },
		"max":    func(numbers []float64) window { return &extremeWindow{numbers: numbers, sign: 1} },
		"median": newMedianWindow,
	} {
		d.Method(name+"()", func(t *py.Thread, r *rolling, _ py.Args) py.Value { return r.over(t, newWindow) })
	}
}

// timeBounds gives the windows that reach back a length of time from each row.
func timeBounds(t *py.Thread, times *column.Column, length py.Value, withStart, withEnd bool) func(i int) (first, end int) {
	span := pdtime.FixedLength(t, length)
	switch {
	case times.Type.Kind == column.Period:
		panic(py.Unsupported("a window over periods"))
	case !times.Type.IsTemporal():
		panic(py.ValueError.Errorf("window must be an integer 0 or greater"))
	case times.HasNA():
		panic(py.ValueError.Errorf("index values must not have NaT"))
	case !isMonotonic(t, times, false) && isMonotonic(t, times, true):
		panic(py.Unsupported("a window over times in descending order"))
	case !isMonotonic(t, times, false):
		panic(py.ValueError.Errorf("index values must be monotonic"))
	}
	micros := each(times.Cells(), pdtime.MicrosOf)
	firsts, ends := make([]int, len(micros)), make([]int, len(micros))
	var first, earlier int
	for i, now := range micros {
		for micros[first] < now-span || micros[first] == now-span && !withStart {
			first++
		}
		for micros[earlier] < now {
			earlier++
		}
		firsts[i], ends[i] = first, earlier
		if withEnd {
			ends[i] = i + 1
		}
	}
	return func(i int) (int, int) { return firsts[i], ends[i] }
}

func newRolling(t *py.Thread, v table, a py.Args) py.Value {
	r := &rolling{of: v.from(v.frame()), on: a[2]}
	times := v.frame().index.flat
	if !py.IsNone(r.on) {
		times = arg.As[*Series](t.GetItem(v, r.on), "one column").col
	}
	closed := choice(t, nameOr(a[3], py.Str("right")), "closed", "right", "left", "both", "neither")
	withStart, withEnd := closed == "left" || closed == "both", closed == "right" || closed == "both"
	size, counted := scalar.Native(a[0]).(py.Int)
	if !counted {
		r.bounds, r.needed = timeBounds(t, times, a[0], withStart, withEnd), arg.Int(t, nameOr(a[1], py.Int(1)))
		return r
	}
	if size < 1 {
		panic(py.Unsupported("a window of %d", size))
	}
	r.needed = arg.Int(t, nameOr(a[1], size))
	if r.needed > int(size) {
		panic(py.ValueError.Errorf("min_periods %d must be <= window %d", r.needed, size))
	}
	r.bounds = func(i int) (first, end int) {
		first, end = i+1-int(size), i
		if withStart {
			first--
		}
		if withEnd {
			end++
		}
		return max(first, 0), end
	}
	return r
}

func defineRolling(d py.Table[table]) {
	d.Method("rolling(window, min_periods=None, *, on=None, closed=None, !center=False)", newRolling)
	d.Method("expanding(min_periods=1)", func(t *py.Thread, v table, a py.Args) py.Value {
		return &rolling{of: v.from(v.frame()), bounds: func(i int) (int, int) { return 0, i + 1 }, needed: arg.Int(t, a[0])}
	})
}
