package frame

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// defineIndexMoves declares the methods of an index that go by position or by level.
func defineIndexMoves(d py.Table[*Index]) {
	d.Alias("set_names", "rename")
	d.Method("take(indices)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		return ix.GetItem(t, py.NewList(arg.Items(t, a[0])...))
	})
	d.Method("delete(loc)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		return ix.take(others(ix.len(), byPosition(t, ix.len(), a[0]).positions(ix.len())))
	})
	d.Method("get_indexer(target, method=None)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		if !ix.places(t).IsUnique() {
			panic(invalidIndexError.Errorf("Reindexing only valid with uniquely valued Index objects"))
		}
		return &Array{col: column.FromInts(ix.nearbyRows(t, toIndex(t, a[0]), a[1]))}
	})
	d.Method("where(cond, other=None)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		s := &Series{index: rangeIndex(ix.len()), col: ix.flat, name: py.None}
		return indexOf(keepWhere(t, s, &Array{col: toColumn(t, a[0])}, nameOr(a[1], scalar.NaN), true, false).cols[0], ix.name())
	})
	d.Method("diff(periods=1)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		return toIndex(t, t.CallMethod(ix.series(), "diff", a[0]))
	})
	d.Method("shift(periods=1, freq=None)", func(t *py.Thread, ix *Index, a py.Args) py.Value { return ix.shifted(t, a[0], a[1]) })
	d.Method("swaplevel(i=-2, j=-1)", func(t *py.Thread, ix *Index, a py.Args) py.Value { return ix.swapped(t, a[0], a[1]) })
}

func (ix *Index) swapped(t *py.Thread, first, second py.Value) *Index {
	order, i, j := upTo(len(ix.levels)), ix.level(t, first), ix.level(t, second)
	order[i], order[j] = j, i
	return ix.onlyLevels(order)
}

// shifted moves times by some steps of a frequency, which is by default that of their date_range.
func (ix *Index) shifted(t *py.Thread, periods, freq py.Value) *Index {
	switch kind := ix.flat.Type.Kind; {
	case kind == column.Period && py.IsNone(freq):
		return toIndex(t, t.Binary(py.Add, ix, periods))
	case kind != column.DateTime || py.IsNone(freq) && ix.freq == nil:
		panic(py.Unsupported("shifting this index without freq"))
	}
	return toIndex(t, t.Binary(py.Add, ix, t.Binary(py.Mul, pdtime.ToOffset(t, nameOr(freq, ix.freq)), periods)))
}

// defineIndexed declares the methods of a table that work on its index.
func defineIndexed(d py.Table[table]) {
	for _, name := range []string{"swaplevel", "tz_localize", "tz_convert", "to_period", "to_timestamp"} {
		d.Method(name+"(*args, **kwargs)", func(t *py.Thread, v table, a py.Args) py.Value {
			f := v.frame()
			return v.from(f.withIndex(toIndex(t, t.CallKw(t.GetAttr(f.index, name), a[0].(py.Tuple), py.Keywords(a[1].(*py.Dict))))))
		})
	}
	d.Method("reorder_levels(order)", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame()
		requireLength(t.Len(a[0]), len(f.index.levels))
		return v.from(f.withIndex(f.index.onlyLevels(f.index.levelsOf(t, a[0]))))
	})
	d.Method("truncate(before=None, after=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame()
		requireAscending(t, f.index.flat, "truncate")
		bounds := each(a, func(label py.Value) py.Value { return f.index.flat.Type.ReadText(t, label) })
		return v.from(f.take(byLabelSlice(t, f.index, &py.Slice{Start: bounds[0], Stop: bounds[1], Step: py.None}).positions(f.index.len())))
	})
	d.Method("between_time(start_time, end_time, inclusive='both')", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame()
		bounds := each(a[:2], func(clock py.Value) py.Value {
			if py.IsInstance(clock, pytime.TimeType) {
				return clock
			}
			return t.CallMethod(pdtime.ToTimestamp(t, clock), "time")
		})
		if t.Less(bounds[1], bounds[0]) {
			panic(py.Unsupported("between_time across midnight"))
		}
		clocks := &Series{index: f.index, col: ColumnOf(t.GetAttr(f.index, "time")), name: py.None}
		return v.from(f.take(rowsWhere(ColumnOf(t.CallMethod(clocks, "between", bounds[0], bounds[1], a[2])), true)))
	})
	d.Property("axes", func(_ *py.Thread, v table) py.Value {
		if f, ok := v.(*Frame); ok {
			return py.NewList(lend(&f.index), lend(&f.columns))
		}
		return py.NewList(lend(&v.(*Series).index))
	})
}
