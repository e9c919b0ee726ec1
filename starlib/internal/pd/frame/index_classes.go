package frame

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

type rangeIndexClass struct{}

func (rangeIndexClass) Define(c *py.Type) {
	d := py.Members[*Index](c)
	d.New("(start, stop=None, step=1, *, name=None)", func(t *py.Thread, a py.Args) py.Value {
		bounds := a[:3]
		if py.IsNone(a[1]) {
			bounds = py.Args{py.Int(0), a[0], a[2]}
		}
		ix := indexOf(column.Counting(arg.Int(t, bounds[0]), arg.Int(t, bounds[2]), t.Len(t.Call(py.RangeType, bounds...))), a[3])
		ix.ranged = true
		return ix
	})
	for name, last := range map[string]bool{"start": false, "stop": true} {
		d.Property(name, func(_ *py.Thread, ix *Index) py.Value {
			if !ix.counts {
				panic(py.Unsupported("%s of a RangeIndex that does not count from 0", name))
			} else if last {
				return py.Int(ix.len())
			}
			return py.Int(0)
		})
	}
	d.Lacks("")
}

type multiIndexClass struct{}

func (multiIndexClass) Define(c *py.Type) {
	d := py.Members[*Index](c)
	maker := func(signature string, levels func(t *py.Thread, v py.Value) []*Index) {
		d.StaticMethod(signature, func(t *py.Thread, a py.Args) py.Value {
			parts := levels(t, a[0])
			if len(parts) < 2 {
				panic(py.Unsupported("a MultiIndex of fewer than two levels"))
			}
			ix := newIndex(each(parts, (*Index).values), each(parts, (*Index).name))
			for _, part := range parts {
				requireLength(part.len(), ix.len())
			}
			if !py.IsNone(a[1]) {
				ix.rename(t, a[1])
			}
			return ix
		})
	}
	arrays := func(t *py.Thread, v py.Value) []*Index {
		return each(t.Items(v), func(items py.Value) *Index { return toIndex(t, items) })
	}
	maker("from_arrays(arrays, *, names=None)", arrays)
	maker("from_tuples(tuples, *, names=None)", func(t *py.Thread, v py.Value) []*Index {
		return each(toIndex(t, v).levels, func(c *column.Column) *Index { return indexOf(c, py.None) })
	})
	maker("from_frame(df, *, names=None)", func(t *py.Thread, v py.Value) []*Index {
		f := arg.As[*Frame](v, "a DataFrame")
		return column.Collect(len(f.cols), func(j int) *Index { return toIndex(t, f.series(j)) })
	})
	maker("from_product(iterables, *, names=None)", func(t *py.Thread, v py.Value) []*Index {
		parts, total := arrays(t, v), 1
		for _, part := range parts {
			py.CheckSize(total, part.len())
			total *= part.len()
		}
		run := total
		return each(parts, func(part *Index) *Index {
			run /= max(part.len(), 1)
			return part.take(column.Collect(total, func(i int) int { return i / run % part.len() }))
		})
	})
	d.Lacks("")
}
