package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// applyCells calls f on each cell, and infers the type of the results.
func applyCells(t *py.Thread, c *column.Column, f func(py.Value) py.Value, naAction py.Value) *column.Column {
	if c.Len() == 0 {
		return c
	}
	if c.Type.Masked && c.Type.IsNumeric() && (c.Type.Kind != column.Int || !version.Unstated(t)) { // pandas 1 kept integers
		c = castArray(t, c, py.None).col
	}
	skipGaps := !py.IsNone(naAction) && choice(t, naAction, "na_action", "ignore") != ""
	return column.Infer(t, each(c.Cells(), func(v py.Value) py.Value {
		if skipGaps && column.IsNA(v) {
			return v
		}
		return f(v)
	}))
}

// mapCells is Series.map, by a function, a dict or a Series.
func mapCells(t *py.Thread, c *column.Column, mapper, naAction py.Value) *column.Column {
	if dict, ok := py.As[*py.Dict](mapper); ok {
		if py.TypeOf(mapper).Lookup("__missing__") != nil {
			return applyCells(t, c, func(v py.Value) py.Value { return t.GetItem(mapper, v) }, naAction)
		}
		s := seriesFromDict(t, dict, false)
		if mapper = s; dict.Size() == 0 {
			s.col = column.New(column.Floats, nil)
		}
	}
	s, ok := mapper.(*Series)
	if !ok {
		return applyCells(t, c, func(v py.Value) py.Value { return t.Call(mapper, v) }, naAction)
	}
	places := s.index.places(t)
	if !places.IsUnique() {
		panic(invalidIndexError.Errorf("Reindexing only valid with uniquely valued Index objects"))
	}
	if kinds := []column.Kind{c.Type.Kind, s.index.flat.Type.Kind}; kinds[0] != kinds[1] &&
		slices.Contains(kinds, column.Bool) && (slices.Contains(kinds, column.Int) || slices.Contains(kinds, column.Float)) {
		return s.col.Take(slices.Repeat([]int{-1}, c.Len())) // an index tells True from 1
	}
	return s.col.Take(each(c.Cells(), func(v py.Value) int {
		if !py.IsNone(naAction) && column.IsNA(v) {
			return -1
		}
		return places.Code(t, v)
	}))
}

var invalidIndexError = py.NewException("pandas.errors.InvalidIndexError", py.ExceptionType)

// functionName is the label that agg gives the result of a function.
func functionName(t *py.Thread, f py.Value) py.Value {
	if py.IsInstance(f, py.StrType) {
		return f
	}
	return t.GetAttr(f, "__name__")
}

// invoke applies a function, or the method that it names.
func invoke(t *py.Thread, f, to py.Value) py.Value {
	name, ok := f.(py.Str)
	if !ok {
		return t.Call(f, to)
	}
	member := t.GetAttr(to, string(name))
	if py.IsCallable(member) {
		return t.Call(member)
	}
	return member
}

func (s *Series) aggregate(t *py.Thread, how py.Value) py.Value {
	if !isListLike(how) {
		return invoke(t, aggregator(t, how), s)
	}
	results := py.NewDict()
	for item := range t.Each(how) {
		if py.IsMapping(how) {
			results.Set(t, item, invoke(t, aggregator(t, t.GetItem(how, item)), s))
		} else {
			results.Set(t, functionName(t, item), invoke(t, aggregator(t, item), s))
		}
	}
	if results.Size() != t.Len(how) || slices.ContainsFunc(dictValues(results), func(v py.Value) bool { return py.IsInstance(v, seriesType) }) {
		panic(py.Unsupported("agg with functions that share a name or do not reduce"))
	}
	result := seriesFromDict(t, results, false)
	result.name = s.name
	return result
}

func defineSeriesApply(d py.Table[*Series]) {
	d.Method("apply(func, args=(), **kwargs)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		if !py.IsCallable(a[0]) {
			return s.aggregate(t, a[0])
		}
		results := applyCells(t, s.col, withArguments(t, a[0], a[1], a[2]), py.None)
		if results.Len() > 0 && py.IsInstance(results.At(0), seriesType) {
			return fromRows(t, results.Cells()).withIndex(s.index)
		}
		return s.with(results)
	})
	d.Method("agg(func=None, **named)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		requireOneForm(a[0], a[1])
		return s.aggregate(t, nameOr(a[0], a[1]))
	})
	d.Alias("aggregate", "agg")
}

// requireOneForm refuses arguments for the function of agg.
func requireOneForm(how, named py.Value) {
	if py.IsNone(how) == (named.(*py.Dict).Size() == 0) {
		panic(py.Unsupported("agg with both a function and keyword arguments, or neither,"))
	}
}

// apply calls a function on each column, or on each row.
func (f *Frame) apply(t *py.Thread, call func(py.Value) py.Value, byRow, expand bool) py.Value {
	labels, argument, inner := f.columns, f.series, f.index
	if byRow {
		labels, argument, inner = f.index, f.rowSeries(t, f.rowType(t)), f.columns
	}
	if f.index.len() == 0 || len(f.cols) == 0 {
		return f.applyToNothing(t, call, labels, inner, expand)
	}
	sharesRows := byRow && f.isOneArray()
	results := column.Collect(labels.len(), func(i int) py.Value {
		s := argument(i)
		if sharesRows {
			f.lent(t, s, pick{rows: []int{i}, single: true}, everything)
		}
		return call(s)
	})
	_, isSeries := results[0].(*Series)
	sameLength := func(v py.Value) bool { return isListLike(v) && t.Len(v) == t.Len(results[0]) }
	switch {
	case !isListLike(results[0]), !isSeries && !expand && (byRow || py.IsMapping(results[0])),
		!isSeries && !expand && slices.ContainsFunc(results, func(v py.Value) bool { return !sameLength(v) }):
		return &Series{index: labels, col: column.Infer(t, results), name: py.None}
	}
	dict := dictOf(t, rangeIndex(len(results)), func(i int) py.Value { return results[i] })
	table := fromDict(t, dict, nil, nil, column.Infer)
	if table.columns = labels; byRow {
		return table.transposed(t).mapped(func(c *column.Column) *column.Column { return inferObjects(t, c, true) })
	}
	if !isSeries && table.index.len() == f.index.len() {
		table.index = f.index
	}
	return table
}

// applyToNothing follows pandas, which tries the function on gaps to learn the shape of the result.
func (f *Frame) applyToNothing(t *py.Thread, call func(py.Value) py.Value, labels, inner *Index, expand bool) py.Value {
	var result py.Value
	blank := &Series{index: inner, col: column.Repeat(t, scalar.NaN, inner.len()), name: py.None}
	if expand || t.Try(func() { result = call(blank) }) != nil || py.IsInstance(result, seriesType) {
		return f.from(f)
	}
	if labels.len() == 0 {
		result = scalar.NaN
	}
	return &Series{index: labels, col: column.Repeat(t, result, labels.len()), name: py.None}
}

func (f *Frame) aggregate(t *py.Thread, how py.Value) py.Value {
	results := py.NewDict()
	if py.IsMapping(how) {
		for label, own := range t.Pairs(how) {
			results.Set(t, label, arg.As[*Series](f.GetItem(t, label), "one column").aggregate(t, own))
		}
	} else {
		results = dictOf(t, f.columns, func(j int) py.Value { return f.series(j).aggregate(t, how) })
	}
	var indexes []*Index
	for _, v := range results.All() {
		if s, ok := v.(*Series); ok {
			indexes = append(indexes, s.index)
		}
	}
	switch len(indexes) {
	case 0:
		return seriesFromDict(t, results, false)
	case results.Size():
		return fromDict(t, results, union(t, false, indexes...), nil, column.Infer)
	}
	panic(py.Unsupported("DataFrame.agg with a list for only some columns"))
}

func defineFrameApply(d py.Table[*Frame]) {
	apply := func(t *py.Thread, f *Frame, how, axis py.Value, call func(py.Value) py.Value, expand bool) py.Value {
		switch byRow := isColumnsAxis(t, f, axis); {
		case py.IsCallable(how):
			return f.apply(t, call, byRow, expand)
		case !byRow:
			return f.aggregate(t, how)
		}
		return callMethod(t, f, arg.Str(how), "axis", axis)
	}
	d.Method("apply(func, axis=0, !raw=False, result_type=None, args=(), **kwargs)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		if !py.IsNone(a[3]) && a[3] != py.Str("expand") {
			panic(py.Unsupported("apply with result_type=%s", t.Repr(a[3])))
		}
		return apply(t, f, a[0], a[1], withArguments(t, a[0], a[4], a[5]), !py.IsNone(a[3]))
	})
	d.Method("agg(func, axis=0)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		return apply(t, f, aggregator(t, a[0]), a[1], func(v py.Value) py.Value { return t.Call(a[0], v) }, false)
	})
	d.Alias("aggregate", "agg")
	d.Method("map(func, na_action=None, **kwargs)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		return f.mapped(func(c *column.Column) *column.Column {
			return applyCells(t, c, withArguments(t, a[0], py.Tuple{}, a[2]), a[1])
		})
	})
}

func defineTransform(d py.Table[table]) {
	d.Method("transform(func)", func(t *py.Thread, v table, a py.Args) py.Value {
		if isListLike(a[0]) {
			panic(py.Unsupported("transform with several functions"))
		}
		var result py.Value
		if !py.IsCallable(a[0]) || t.Try(func() { result = t.CallMethod(v, "apply", a[0]) }) != nil {
			result = invoke(t, a[0], v)
		}
		if changed, ok := result.(table); !ok || !changed.frame().index.equals(t, v.frame().index) {
			panic(py.ValueError.Errorf("Function did not transform"))
		}
		return result
	})
}
