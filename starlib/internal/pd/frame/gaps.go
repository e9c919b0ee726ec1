package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

func completeRows(n int, cols []*column.Column) []int {
	return column.Where(n, func(i int) bool { return !slices.ContainsFunc(cols, func(c *column.Column) bool { return c.IsNA(i) }) })
}

func fillGaps(t *py.Thread, c *column.Column, v py.Value) *column.Column {
	if isListLike(v) {
		panic(py.TypeError.Errorf("\"value\" parameter must be a scalar or dict, but you passed a \"%s\"", py.TypeName(v)))
	}
	if c.FalseForGaps && !t.Equal(v, py.False) {
		panic(testOfGaps())
	}
	return downcast(t, c, c.Put(t, column.Where(c.Len(), c.IsNA), func(int) py.Value { return v }, false))
}

// fillFrom fills the gaps of a column from the rows of a Series that have the same labels.
func fillFrom(t *py.Thread, ix *Index, c *column.Column, other *Series) *column.Column {
	places, spare := ix.rowsIn(t, other.index), other.col.Beside(t, c)
	rows := column.Where(c.Len(), func(i int) bool { return c.IsNA(i) && places[i] >= 0 })
	return downcast(t, c, c.Put(t, rows, func(k int) py.Value { return spare.At(places[rows[k]]) }, false))
}

// carry fills each gap with the nearest value before it, or after it.
func carry(t *py.Thread, c *column.Column, backward bool, limit py.Value) *column.Column {
	rows, order := upTo(c.Len()), upTo(c.Len())
	if backward {
		slices.Reverse(order)
	}
	last := -1
	for _, i := range order {
		if !c.IsNA(i) {
			last = i
		} else if last >= 0 && (py.IsNone(limit) || max(i-last, last-i) <= arg.Int(t, limit)) {
			rows[i] = last
		}
	}
	return downcast(t, c, c.Take(rows))
}

// interpolate fills the gaps between numbers along straight lines, and those after the last with it.
func interpolate(t *py.Thread, c *column.Column) *column.Column {
	if !c.Type.IsNumeric() || c.Type.Masked {
		panic(py.Unsupported("interpolating a column of type %s", c.Type.Name(t)))
	} else if !c.HasNA() {
		return c
	}
	c = c.Cast(t, column.Floats)
	cells, last := slices.Clone(carry(t, c, false, py.None).Cells()), -1
	for _, next := range completeRows(c.Len(), []*column.Column{c}) {
		for i := last + 1; last >= 0 && i < next; i++ {
			low, high := t.ToFloat(cells[last]), t.ToFloat(cells[next])
			cells[i] = py.Float(float64((high-low)/float64(next-last)*float64(i-last)) + low)
		}
		last = next
	}
	return column.New(column.Floats, cells)
}

func defineGaps(d py.Table[table]) {
	for name, missing := range map[string]bool{"isna": true, "isnull": true, "notna": false, "notnull": false} {
		d.Method(name+"()", func(_ *py.Thread, v table, _ py.Args) py.Value {
			return v.from(v.frame().mapped(func(c *column.Column) *column.Column { return gapMask(c, missing) }))
		})
	}
	d.Method("fillna(value=?, method=None, axis=None, inplace=False, limit=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		switch {
		case !py.IsNone(a[1]) && py.IsNone(a[0]):
			return callMethod(t, v, fillMethod(t, a[1]), "axis", a[2], "inplace", a[3], "limit", a[4])
		case a[0] == nil || !py.IsNone(a[1]):
			panic(py.ValueError.Errorf("Must specify a fill 'value' or 'method', and not both."))
		case isColumnsAxis(t, v, a[2]) || !py.IsNone(a[4]):
			panic(py.Unsupported("fillna of a value with axis=1 or limit"))
		}
		return finishSelf(t, v, byColumn(t, v, a[0], func(c *column.Column, fill py.Value) *column.Column {
			if dict, ok := fill.(*py.Dict); ok {
				fill = seriesFromDict(t, dict, false)
			}
			if other, ok := fill.(*Series); ok {
				return fillFrom(t, v.frame().index, c, other)
			}
			return fillGaps(t, c, fill)
		}), a[3])
	})
	for _, name := range []string{"ffill", "bfill"} {
		d.Method(name+"(axis=None, inplace=False, limit=None)", func(t *py.Thread, v table, a py.Args) py.Value {
			return finishSelf(t, v, along(t, v, a[0], func(c *column.Column) *column.Column { return carry(t, c, name == "bfill", a[2]) }), a[1])
		})
	}
	d.Method("interpolate(method='linear', *, inplace=False)", func(t *py.Thread, v table, a py.Args) py.Value {
		if choice(t, a[0], "method", "linear", "ffill", "pad", "bfill", "backfill") != "linear" { // pandas 1 and 2
			return callMethod(t, v, fillMethod(t, a[0]), "inplace", a[1])
		}
		return finishSelf(t, v, v.frame().mapped(func(c *column.Column) *column.Column { return interpolate(t, c) }), a[1])
	})
	d.Method("dropna(axis=0, how='any', *, thresh=None, subset=None, inplace=False, ignore_index=False)", dropGaps)
	d.Method("combine_first(other)", func(t *py.Thread, v table, a py.Args) py.Value {
		f, g := v.frame(), arg.As[table](a[0], "a Series or DataFrame").frame()
		if _, isSeries := v.(*Series); isSeries {
			g = &Frame{index: g.index, columns: f.columns, cols: g.cols}
		}
		ix, columns := joined(t, f.index, g.index), union(t, false, f.columns, g.columns)
		own, spare := ix.rowsIn(t, f.index), ix.rowsIn(t, g.index)
		return v.from(&Frame{index: ix, columns: columns, cols: each(columns.flat.Cells(), func(label py.Value) *column.Column {
			switch {
			case !g.columns.Contains(t, label):
				return f.key(t, label).Take(own)
			case !f.columns.Contains(t, label):
				return g.key(t, label).Take(spare)
			}
			c, other := f.key(t, label), g.key(t, label)
			if other = other.Beside(t, c); c.Type.Kind == column.DateTime && other.Type.Kind != column.DateTime {
				panic(py.Unsupported("combine_first of timestamps with %s", other.Type.Name(t)))
			}
			return coalesce(t, c, own, other, spare)
		})})
	})
	d.Method("update(other)", func(t *py.Thread, v table, a py.Args) py.Value {
		other := a[0]
		if _, isFrame := v.(*Frame); isFrame {
			other = newFrame(t, other, nil, nil, column.Infer)
		} else {
			other = newSeries(t, py.Args{other, py.None, py.None, py.None})
		}
		v.become(byColumn(t, v, other, func(c *column.Column, news py.Value) *column.Column {
			s := news.(*Series)
			places := v.frame().index.rowsIn(t, s.index)
			rows := column.Where(c.Len(), func(i int) bool { return places[i] >= 0 && !s.col.IsNA(places[i]) })
			return c.Put(t, rows, func(k int) py.Value { return s.col.At(places[rows[k]]) }, true)
		}))
		return py.None
	})
	for _, name := range []string{"first_valid_index", "last_valid_index"} {
		d.Method(name+"()", func(t *py.Thread, v table, _ py.Args) py.Value {
			ix := callMethod(t, v, "dropna", "how", py.Str("all")).(table).frame().index
			if ix.len() == 0 {
				return py.None
			}
			at := map[bool]int{true: ix.len() - 1}[name[0] == 'l']
			if v.frame().index.ranged {
				return ix.label(at)
			}
			return ix.scalar(at)
		})
	}
}

// rowsIn returns where each label is in another index, or -1.
func (ix *Index) rowsIn(t *py.Thread, other *Index) []int {
	if rows := other.rowsFor(t, ix); rows != nil {
		return rows
	}
	return upTo(ix.len())
}

// coalesce takes each cell from a row of a or, where that is -1 or a gap, from a row of b.
func coalesce(t *py.Thread, a *column.Column, fromA []int, b *column.Column, fromB []int) *column.Column {
	return column.Concat(t, a, b).Take(column.Collect(len(fromA), func(i int) int {
		if fromB[i] >= 0 && (fromA[i] < 0 || a.IsNA(fromA[i])) {
			return a.Len() + fromB[i]
		}
		return fromA[i]
	}))
}

// along changes each column or, for axis=1, each row.
func along(t *py.Thread, v table, axis py.Value, change func(c *column.Column) *column.Column) *Frame {
	if isColumnsAxis(t, v, axis) {
		return v.frame().transposed(t).mapped(change).transposed(t)
	}
	return v.frame().mapped(change)
}

func dropGaps(t *py.Thread, v table, a py.Args) py.Value {
	f, across := v.frame(), isColumnsAxis(t, v, a[0])
	tested := f
	if across {
		tested = f.transposed(t)
	}
	if !py.IsNone(a[3]) {
		for _, label := range itemsOf(t, a[3]) {
			if !tested.columns.Contains(t, label) {
				panic(py.KeyError.New(py.NewList(label)))
			}
		}
	}
	cols := pickAt(tested.cols, tested.placesOf(t, a[3]))
	needed := len(cols)
	if choice(t, a[1], "how option", "any", "all") == "all" {
		needed = 1
	} else if !py.IsNone(a[2]) {
		needed = arg.Int(t, a[2])
	}
	kept := column.Where(tested.index.len(), func(i int) bool {
		return len(column.Where(len(cols), func(j int) bool { return !cols[j].IsNA(i) })) >= needed
	})
	if across {
		return finish(t, v, f.takeColumns(kept), a[4])
	}
	return finish(t, v, f.take(kept).renumbered(t.Truth(a[5])), a[4])
}
