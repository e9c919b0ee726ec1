package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// explode gives each item of the lists in some columns a row of its own.
func (f *Frame) explode(t *py.Thread, places []int) *Frame {
	rows, cells := []int{}, make([][]py.Value, len(places))
	for i := range f.index.len() {
		for k, j := range places {
			items := itemsOf(t, f.cols[j].At(i))
			if len(items) == 0 {
				items = []py.Value{scalar.NaN}
			}
			if cells[k] = append(cells[k], items...); len(cells[k]) != len(cells[0]) {
				panic(py.ValueError.Errorf("columns must have matching element counts"))
			}
		}
		for len(rows) < len(cells[0]) {
			rows = append(rows, i)
		}
	}
	result := f.take(rows)
	for k, j := range places {
		if f.cols[j].Type.Kind == column.Object {
			result.cols[j] = inferObjects(t, column.New(column.Objects, cells[k]), false)
		}
	}
	return result
}

// unstack turns some levels of the index into columns.
func (s *Series) unstack(t *py.Thread, level, fill py.Value) *Frame {
	if !s.index.isMulti() {
		panic(py.ValueError.Errorf("index must be a MultiIndex to unstack, %s was passed", t.Repr(s.index.Class())))
	}
	if !s.index.places(t).IsUnique() {
		panic(py.ValueError.Errorf("Index contains duplicate entries, cannot reshape"))
	}
	down, across := s.index.dropLevels(t, level), s.index.onlyLevels(s.index.levelsOf(t, level))
	if slices.ContainsFunc(s.index.levels, (*column.Column).HasNA) || across.isMulti() {
		panic(py.Unsupported("unstacking missing labels, or several levels,"))
	}
	f := &Frame{index: down.unique(t).sorted(t), columns: across.unique(t).sorted(t)}
	height := f.index.len()
	rows := slices.Repeat([]int{-1}, height*f.columns.len())
	for i := range s.col.Len() {
		rows[f.columns.places(t).Code(t, across.label(i))*height+f.index.places(t).Code(t, down.label(i))] = i
	}
	all := takeOr(t, s.col, rows, fill) // one gap changes the type of every column
	f.cols = column.Collect(f.columns.len(), func(j int) *column.Column {
		return all.Take(column.Collect(height, func(i int) int { return j*height + i }))
	})
	return f
}

// unstackTable unstacks a Series, or each column of a frame under its own label.
func unstackTable(t *py.Thread, v table, level, fill py.Value) *Frame {
	if s, ok := v.(*Series); ok {
		return s.unstack(t, level, fill)
	}
	f := v.frame()
	if !f.index.isMulti() || len(f.cols) == 0 {
		panic(py.Unsupported("unstacking a DataFrame with no columns, or with a plain index,"))
	}
	return sideBySide(t, column.Collect(len(f.cols), func(j int) table { return f.series(j).unstack(t, level, fill) }), f.columns, false, false)
}

const (
	meltParams       = "id_vars=None, value_vars=None, var_name=None, value_name='value', *, ignore_index=True)"
	pivotParams      = "index=None, columns=None, values=None)"
	pivotTableParams = "values=None, index=None, columns=None, aggfunc='mean', fill_value=None, !margins=False, !dropna=True, *, observed=?, !sort=True)"
)

func melt(t *py.Thread, f *Frame, a py.Args) py.Value {
	ids := f.placesOf(t, nameOr(a[0], py.NewList()))
	melted := slices.DeleteFunc(slices.Clone(f.placesOf(t, a[1])), func(j int) bool { return slices.Contains(ids, j) })
	if f.columns.Contains(t, a[3]) {
		panic(py.ValueError.Errorf("value_name (%s) cannot match an element in the DataFrame columns.", t.Str(a[3])))
	}
	if f.columns.isMulti() || len(melted) == 0 {
		panic(py.Unsupported("melting no columns, or columns with several levels,"))
	}
	n := f.index.len()
	result := f.takeColumns(ids).take(column.Collect(n*len(melted), func(i int) int { return i % n }))
	result.set(t, nameOr(a[2], nameOr(f.columns.name(), py.Str("variable"))), f.columns.flat.Take(column.Collect(n*len(melted), func(i int) int { return melted[i/n] })))
	result.set(t, a[3], column.Concat(t, pickAt(f.cols, melted)...))
	result.columns = result.columns.named(py.None)
	return result.renumbered(t.Truth(a[4]))
}

func pivot(t *py.Thread, f *Frame, a py.Args) py.Value {
	keys := listOf(t, a[1])
	if !py.IsNone(a[0]) {
		keys = append(listOf(t, a[0]), keys...)
	}
	v := table(f.setIndex(t, py.NewList(keys...), py.IsNone(a[2]), py.IsNone(a[0])))
	if !py.IsNone(a[2]) {
		v = t.GetItem(v, a[2]).(table)
	}
	if several, ok := v.(*Frame); ok && !py.IsNone(a[2]) { // pandas puts the values in one array
		dtype := several.rowType(t)
		v = several.mapped(func(c *column.Column) *column.Column { return inferObjects(t, c.Cast(t, dtype), false) })
	}
	return unstackTable(t, v, a[1], py.None)
}

func pivotTable(t *py.Thread, f *Frame, a py.Args) py.Value {
	if slices.ContainsFunc(a[:3], func(v py.Value) bool {
		return isListLike(v) && !py.IsInstance(v, py.ListType) && !py.IsInstance(v, indexType)
	}) {
		panic(py.Unsupported("pivot_table by anything but labels, or lists of them,"))
	}
	if py.IsNone(a[1]) || py.IsMapping(a[3]) && !py.IsNone(a[2]) {
		panic(py.Unsupported("pivot_table with no index, or with columns and a dict of functions,"))
	} else if hows, ok := a[3].(*py.List); ok {
		parts := each(hows.Items, func(how py.Value) table { return pivotTable(t, f, slices.Concat(a[:3], py.Args{how}, a[4:])).(table) })
		return sideBySide(t, parts, labelled(t, each(hows.Items, func(how py.Value) py.Value { return functionName(t, how) })), false, false)
	}
	keys := listOf(t, a[1])
	if !py.IsNone(a[2]) {
		keys = append(keys, listOf(t, a[2])...)
	}
	if a[7] != nil && !t.Truth(a[7]) {
		panic(py.Unsupported("pivot_table with observed=False"))
	}
	groups := t.CallMethod(f, "groupby", py.NewList(keys...))
	if a[7] != nil {
		groups.(*groupBy).observedStated = true
	}
	if !py.IsNone(a[0]) {
		groups = t.GetItem(groups, a[0])
	}
	v := callMethod(t, t.CallMethod(groups, "agg", a[3]), "dropna", "how", py.Str("all")).(table)
	if !py.IsNone(a[2]) {
		v = unstackTable(t, v, a[2], a[4])
	}
	result := v.frame()
	if result = result.takeColumns(result.columns.order(t)); !py.IsNone(a[4]) {
		return t.CallMethod(result, "fillna", a[4])
	}
	return callMethod(t, result, "dropna", "how", py.Str("all"), "axis", py.Int(1))
}

func crosstab(t *py.Thread, a py.Args) py.Value {
	rows, columns := arg.As[*Series](a[0], "a Series"), arg.As[*Series](a[1], "a Series")
	keys := newIndex([]*column.Column{rows.col, columns.reindexed(t, rows.index).col},
		[]py.Value{nameOr(rows.name, py.Str("row_0")), nameOr(columns.name, py.Str("col_0"))})
	if !py.IsNone(a[2]) {
		s := &Series{index: keys, col: rows.frame().columnFor(t, a[2]), name: py.None}
		return t.CallMethod(callMethod(t, s, "groupby", "level", py.NewList(py.Int(0), py.Int(1))), "agg", a[3]).(*Series).unstack(t, py.Int(1), py.None)
	}
	return countValues(t, keys, py.False, py.False, py.False, py.True).unstack(t, py.Int(1), py.Int(0))
}

func defineReshape(d py.Table[*Frame]) {
	d.Method("explode(column, ignore_index=False)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		places := f.placesOf(t, a[0])
		if len(places) == 0 {
			panic(py.ValueError.Errorf("column must be nonempty"))
		}
		return f.explode(t, places).renumbered(t.Truth(a[1]))
	})
	d.Method("melt("+meltParams, melt)
	d.Method("pivot("+pivotParams, pivot)
	d.Method("pivot_table("+pivotTableParams, pivotTable)
	d.Method("unstack(level=-1, fill_value=None)", func(t *py.Thread, f *Frame, a py.Args) py.Value { return unstackTable(t, f, a[0], a[1]) })
	d.Method("stack(*, dropna=?, future_stack=?)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		if f.columns.isMulti() || f.index.len() == 0 {
			panic(py.Unsupported("stacking no rows, or columns with several levels,"))
		}
		s := &Series{index: keyed(t, slices.Repeat([]*Index{f.columns}, f.index.len()), f.index), col: f.matrix(t).flat(t).col, name: py.None}
		switch {
		case a[0] != nil && t.Truth(a[0]), a[0] == nil && a[1] != nil && !t.Truth(a[1]):
			return t.CallMethod(s, "dropna")
		case a[0] == nil && a[1] == nil && s.col.HasNA():
			version.Stop(t, "whether stack() drops missing values", "write melt(ignore_index=False), with dropna() after it if it should; here stack(dropna=True) or stack(dropna=False) also works")
		}
		return s
	})
}
