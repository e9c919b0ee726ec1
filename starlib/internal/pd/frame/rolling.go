package frame

import (
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// rolling is the result of rolling or expanding, over a number of rows.
type rolling struct {
	py.Base
	of           table
	size, needed int
}

var rollingType = py.NewType("pandas.Rolling", (*rolling)(nil))

func (*rolling) Class() *py.Type { return rollingType }

// over computes a number from the rows of each window that has enough values.
func (r *rolling) over(t *py.Thread, start func(c *column.Column) func(first, end int) py.Value) py.Value {
	return r.of.from(r.of.frame().mapped(func(c *column.Column) *column.Column {
		if !c.Type.IsNumeric() {
			panic(py.Unsupported("a window over a column of type %s", c.Type.Name(t)))
		}
		c = c.Cast(t, column.Floats)
		if slices.ContainsFunc(c.Cells(), func(v py.Value) bool { return math.IsInf(t.ToFloat(v), 0) }) {
			panic(py.Unsupported("a window over infinite values"))
		}
		compute, present := start(c), 0
		return column.Build(column.Floats, c.Len(), func(i int) py.Value {
			if !c.IsNA(i) {
				present++
			}
			if i >= r.size && !c.IsNA(i-r.size) {
				present--
			}
			if v := compute(max(i+1-r.size, 0), i+1); present >= r.needed {
				return py.Float(t.ToFloat(v))
			}
			return scalar.NaN
		})
	}))
}

// runningSum keeps a sum as pandas does, since the last digits show how: what enters and what leaves
// are compensated apart, and a window of one repeated value is not summed at all.
type runningSum struct {
	sum, last                  float64
	lost                       [2]float64
	count, negatives, repeated int
}

func (s *runningSum) move(x float64, sign int) {
	if math.IsNaN(x) {
		return
	}
	lost := &s.lost[(sign+1)/2]
	y := float64(float64(sign)*x) - *lost
	next := s.sum + y
	*lost, s.sum, s.count = next-s.sum-y, next, s.count+sign
	if math.Signbit(x) {
		s.negatives += sign
	}
	if sign > 0 {
		if x != s.last {
			s.repeated = 0
		}
		s.last, s.repeated = x, s.repeated+1
	}
}

func (s *runningSum) result(mean bool) float64 {
	switch average := s.sum / float64(s.count); {
	case s.count == 0 && mean:
		return math.NaN()
	case s.repeated >= s.count && mean:
		return s.last
	case s.repeated >= s.count:
		return s.last * float64(s.count)
	case !mean:
		return s.sum
	case s.negatives == 0 && average < 0, s.negatives == s.count && average > 0:
		return 0
	default:
		return average
	}
}

func (*rolling) Define(class *py.Type) {
	d := py.Members[*rolling](class)
	for _, name := range []string{"sum", "mean"} {
		d.Method(name+"()", func(t *py.Thread, r *rolling, _ py.Args) py.Value {
			return r.over(t, func(c *column.Column) func(first, end int) py.Value {
				var s runningSum
				return func(first, end int) py.Value {
					if r.size == 1 {
						s = runningSum{}
					} else if first > 0 {
						s.move(t.ToFloat(c.At(first-1)), -1)
					}
					s.move(t.ToFloat(c.At(end-1)), 1)
					return py.Float(s.result(name == "mean"))
				}
			})
		})
	}
	for _, name := range []string{"min", "max", "median"} {
		d.Method(name+"()", func(t *py.Thread, r *rolling, _ py.Args) py.Value {
			return r.over(t, func(c *column.Column) func(first, end int) py.Value {
				return func(first, end int) py.Value {
					return column.New(c.Type, c.Cells()[first:end]).Reduce(t, column.Reduction{Name: name})
				}
			})
		})
	}
}

func defineRolling(d py.Table[table]) {
	d.Method("rolling(window, min_periods=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		size, ok := scalar.Native(a[0]).(py.Int)
		if !ok || size < 1 {
			panic(py.Unsupported("a window of %s", t.Repr(a[0])))
		}
		needed := t.ToInt(nameOr(a[1], size))
		if needed > int(size) {
			panic(py.ValueError.Errorf("min_periods %d must be <= window %d", needed, size))
		}
		return &rolling{of: v.from(v.frame()), size: int(size), needed: needed}
	})
	d.Method("expanding(min_periods=1)", func(t *py.Thread, v table, a py.Args) py.Value {
		return &rolling{of: v.from(v.frame()), size: math.MaxInt, needed: t.ToInt(a[0])}
	})
}
