package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// result labels one row for each group: by an index or, with as_index=False, by columns.
func (g *groupBy) result(t *py.Thread, like table, f *Frame) py.Value {
	if !g.observedStated && version.Unstated(t) && g.lacksCategories(t) {
		version.Stop(t, "whether categories with no rows make groups", "pass observed=True or observed=False")
	}
	f = f.withIndex(g.keys)
	if g.asIndex {
		return like.from(f)
	}
	missing := column.Where(len(g.keys.names), func(level int) bool { return !f.columns.Contains(t, g.keys.names[level]) })
	return f.resetIndex(t, missing, false, py.None).renumbered(true)
}

// perGroup computes one cell from each group's rows of a column. If they can, the cells keep a type.
func (g *groupBy) perGroup(t *py.Thread, dtype *column.DType, cell func(rows []int) py.Value) *column.Column {
	cells := each(g.groups, cell)
	if dtype == nil {
		return column.InferOr(t, cells, column.Floats)
	}
	return column.Conform(t, *dtype, natives(cells))
}

func (g *groupBy) reduce(t *py.Thread, c *column.Column, r column.Reduction) *column.Column {
	r.Grouped = true
	dtype := c.Type
	switch r.Name {
	case "count", "nunique":
		dtype = column.Ints.WithMask(c.Type.Masked && r.Name == "count")
	case "any", "all":
		dtype = column.Bools
	case "first", "last", "min", "max":
		if !r.KeepGaps && c.Type.Kind != column.Object || !c.HasNA() { // cells of the column itself, so an input keeps its type
			return c.Take(each(g.groups, func(all []int) int {
				rows := slices.DeleteFunc(slices.Clone(all), c.IsNA)
				switch {
				case len(rows) == 0 && len(all) > 0 && c.Type == column.Strs:
					return all[0] // its kind of gap
				case len(rows) == 0:
					return -1
				case r.Name == "first":
					return rows[0]
				case r.Name == "last":
					return rows[len(rows)-1]
				}
				return rows[c.Take(rows).Extreme(t, r.Name == "max")]
			}))
		}
	case "sum", "prod":
		if c.Type.Kind == column.Bool || c.Type.Kind == column.Int {
			dtype = column.Ints.WithMask(dtype.Masked)
		}
	default:
		if c.Type.IsNumeric() || c.Type.Kind == column.Object && r.Name == "std" {
			dtype = column.Floats.WithMask(dtype.Masked)
		}
	}
	return g.perGroup(t, &dtype, func(rows []int) py.Value { return c.Take(rows).Reduce(t, r) })
}

// aggregateColumn applies a function, or the method of a groupby that it names.
func (g *groupBy) aggregateColumn(t *py.Thread, s *Series, how py.Value) *column.Column {
	how = aggregator(t, how)
	if py.IsCallable(how) {
		if len(g.groups) == 0 {
			return s.col.Take([]int{})
		}
		results := column.Infer(t, each(g.groups, func(rows []int) py.Value {
			v := t.Call(how, s.take(rows))
			if _, ok := v.(table); ok {
				panic(py.Unsupported("a function of agg that returns a %s", py.TypeName(v)))
			}
			return v
		}))
		if own := column.InferOr(t, results.Present(), s.col.Type).Type; s.col.Type.Masked && own.Kind == s.col.Type.Kind {
			return column.Conform(t, s.col.Type, results.Cells())
		}
		return results
	}
	narrowed := *g
	narrowed.whole, narrowed.values, narrowed.asIndex = s, s, true
	result, ok := invoke(t, py.Str(arg.Str(how)), &narrowed).(*Series)
	if !ok || result.index != g.keys {
		panic(py.Unsupported("agg(%s), which does not give one value for each group,", t.Repr(how)))
	}
	return result.col
}

var specificationError = py.NewException("pandas.errors.SpecificationError", py.ExceptionType)

func (g *groupBy) aggregate(t *py.Thread, how py.Value, named *py.Dict) py.Value {
	if name, ok := how.(py.Str); ok {
		return t.CallKw(t.GetAttr(g, string(name)), nil, py.Keywords(named))
	}
	requireOneForm(how, named)
	var labels []py.Value
	var cols []*column.Column
	add := func(label py.Value, s *Series, how py.Value) {
		labels, cols = append(labels, label), append(cols, g.aggregateColumn(t, s, how))
	}
	series, isSeries := g.values.(*Series)
	addEach := func(s *Series, hows py.Value) {
		for _, item := range functionList(t, hows) {
			if isSeries {
				add(item[0], s, item[1])
			} else {
				add(py.Tuple{s.name, item[0]}, s, item[1])
			}
		}
	}
	chosen := func(label py.Value) *Series {
		if !g.whole.frame().columns.Contains(t, label) {
			panic(py.KeyError.Errorf("Label(s) [%s] do not exist", t.Repr(label)))
		}
		return arg.As[*Series](g.whole.frame().GetItem(t, label), "one column")
	}
	switch f := g.values.frame(); {
	case py.IsCallable(how):
		return g.result(t, g.values, &Frame{columns: f.columns, cols: column.Collect(len(f.cols), func(j int) *column.Column {
			return g.aggregateColumn(t, f.series(j), how)
		})})
	case py.IsNone(how):
		for label, spec := range named.All() {
			if pair, ok := py.As[py.Tuple](spec); isSeries == ok || ok && len(pair) != 2 {
				panic(py.TypeError.Errorf("Must provide 'func' or tuples of '(column, aggfunc)."))
			} else if ok {
				add(label, chosen(pair[0]), pair[1])
			} else {
				add(label, series, spec)
			}
		}
	case !py.IsMapping(how):
		for j := range f.cols {
			addEach(f.series(j), how)
		}
	case isSeries:
		panic(specificationError.Errorf("nested renamer is not supported"))
	default:
		nested := slices.ContainsFunc(t.Items(t.CallMethod(how, "values")), isListLike)
		for label, own := range t.Pairs(how) {
			if nested {
				addEach(chosen(label), own)
			} else {
				add(label, chosen(label), own)
			}
		}
	}
	f := &Frame{columns: labelled(t, labels), cols: cols}
	return g.result(t, f, f)
}

// functionList returns the name and the function of each item of a list given to agg.
func functionList(t *py.Thread, hows py.Value) []py.Tuple {
	items, lambdas := itemsOf(t, hows), 0
	return each(items, func(how py.Value) py.Tuple {
		if pair, ok := how.(py.Tuple); ok {
			return t.Unpack(pair, 2)
		}
		name := functionName(t, how)
		if name == py.Str("<lambda>") && len(items) > 1 {
			name, lambdas = py.Str("<lambda_"+t.Str(py.Int(lambdas))+">"), lambdas+1
		}
		return py.Tuple{name, how}
	})
}

// combine puts together what a function gave for each group.
func (g *groupBy) combine(t *py.Thread, results []py.Value) py.Value {
	first := slices.IndexFunc(results, func(v py.Value) bool { return !py.IsNone(v) })
	series, isSeries := g.values.(*Series)
	switch {
	case len(results) == 0:
		return g.result(t, g.values, g.values.frame().take([]int{}))
	case first < 0 && !isSeries:
		return filled(t, py.None, nil, nil)
	case isSeries && py.IsInstance(results[0], py.DictType):
		results = each(results, func(v py.Value) py.Value { return newSeries(t, py.Args{v, py.None, py.None, series.name}) })
	}
	model, isTable := results[max(first, 0)].(table)
	if !isTable {
		s := &Series{index: g.keys, col: column.Infer(t, results), name: py.None}
		if isSeries {
			s.name = series.name
		}
		f := s.frame()
		if !isSeries && !g.asIndex {
			f.columns = indexOf(column.New(column.Objects, []py.Value{py.None}), py.None)
		}
		return g.result(t, s, f)
	}
	if isSeries && !g.asIndex && g.groupKeys {
		panic(py.Unsupported("a function that gives several rows of one column, with as_index=False,"))
	}
	kept := column.Where(len(results), func(i int) bool { return !py.IsNone(results[i]) })
	parts := each(pickAt(results, kept), func(v py.Value) table { return arg.As[table](v, "a Series or DataFrame from every group") })
	all := func(test func(k int, ix *Index) bool) bool {
		return len(column.Where(len(parts), func(k int) bool { return test(k, parts[k].frame().index) })) == len(results)
	}
	if _, rows := model.(*Series); rows && !isSeries && all(func(_ int, ix *Index) bool { return ix.equals(t, model.frame().index) }) {
		f := fromRows(t, results)
		return g.result(t, f, f)
	}
	var joined table
	switch {
	case g.groupKeys && g.asIndex:
		joined = stack(t, parts, g.keys.take(kept), false, false)
	case g.groupKeys:
		joined = stack(t, parts, rangeIndex(len(parts)), false, false)
	default:
		joined = stack(t, parts, nil, false, false)
		if all(func(k int, ix *Index) bool { return ix.equals(t, g.source.index.take(g.groups[kept[k]])) }) {
			joined = joined.from(joined.frame().take(column.Order(t, column.SortKey{Column: column.FromInts(slices.Concat(g.groups...))})))
		}
	}
	if s, ok := joined.(*Series); ok && isSeries {
		s.name = series.name
	}
	return joined
}

func (g *groupBy) transform(t *py.Thread, how, args, kwargs py.Value) py.Value {
	if name, ok := aggregator(t, how).(py.Str); ok {
		indexed := *g
		indexed.asIndex, indexed.observedStated = true, true
		result := t.CallKw(t.GetAttr(&indexed, string(name)), t.Items(args), py.Keywords(kwargs.(*py.Dict))).(table)
		if result.frame().index != g.keys {
			return result
		}
		codes := groupOfRows(g.source.index.len(), g.groups)
		return result.from(result.frame().mapped(func(c *column.Column) *column.Column { return c.Take(codes) }).withIndex(g.source.index))
	}
	call := withArguments(t, how, args, kwargs)
	byGroup := column.Collect(len(g.groups), func(group int) []*column.Column { return g.transformGroup(t, group, call) })
	return g.within(t, g.values, func(group int, _ *Series) *column.Column {
		next := byGroup[group][0]
		byGroup[group] = byGroup[group][1:]
		return next
	})
}

// transformGroup calls a function on each column of a group. If it gives single values, they take one type, as a row does.
func (g *groupBy) transformGroup(t *py.Thread, group int, call func(py.Value) py.Value) []*column.Column {
	part := g.named(g.values, group)
	f := part.frame()
	results := column.Collect(len(f.cols), func(j int) py.Value {
		if _, isSeries := part.(*Series); isSeries {
			return call(part)
		}
		return call(f.series(j))
	})
	if !slices.ContainsFunc(results, isListLike) && len(results) > 1 {
		results = column.Infer(t, results).Cells()
	}
	return each(results, func(v py.Value) *column.Column {
		if !isListLike(v) {
			return column.Repeat(t, v, f.index.len())
		}
		if s, ok := v.(*Series); ok && s.index.len() == f.index.len() && !slices.Contains(f.index.rowsIn(t, s.index), -1) {
			return s.reindexed(t, f.index).col
		} else if ok && s.index.len() == f.index.len() {
			panic(py.Unsupported("a function of transform that changes the labels"))
		}
		c := toColumn(t, v)
		requireLength(c.Len(), f.index.len())
		return c
	})
}

func defineAggregates(d py.Table[*groupBy]) {
	byColumns := func(t *py.Thread, g *groupBy, numericOnly bool, reduce func(c *column.Column) *column.Column) py.Value {
		f := g.values.frame().numericOnly(numericOnly && py.TypeOf(g.values) == frameType)
		requireReducible(t, f, func() { f = f.mapped(reduce) })
		return g.result(t, g.values, f)
	}
	params := reductionParams()
	params["first"], params["last"] = "", ""
	for name, own := range params {
		d.Method(name+"(*, skipna=True, numeric_only=False,"+own+")", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
			r := reductionOf(t, name, a)
			if r.KeepGaps && (name == "first" || name == "last") {
				panic(py.Unsupported("%s(skipna=False)", name))
			}
			return byColumns(t, g, t.Truth(a[1]), func(c *column.Column) *column.Column {
				if name == "sum" && c.Type == column.Strs && version.Unstated(t) && len(g.values.frame().numericOnly(true).cols) > 0 {
					return doubtJoinedTexts(t, g.reduce(t, c, r))
				}
				return g.reduce(t, c, r)
			})
		})
	}
	d.Method("size()", func(t *py.Thread, g *groupBy, _ py.Args) py.Value {
		s := &Series{index: g.keys, col: column.FromInts(each(g.groups, func(rows []int) int { return len(rows) })), name: py.None}
		if own, ok := g.values.(*Series); !g.asIndex {
			s.name = py.Str("size")
		} else if ok {
			s.name = own.name
		}
		return g.result(t, s, s.frame())
	})
	d.Method("quantile(q=0.5, interpolation='linear', numeric_only=False)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		if isListLike(a[0]) {
			if !g.asIndex || len(g.groups) == 0 {
				panic(py.Unsupported("several quantiles with as_index=False, or of no rows,"))
			}
			levels := toColumn(t, a[0]).Cast(t, column.Floats)
			f := g.values.frame().numericOnly(t.Truth(a[2])).mapped(func(c *column.Column) *column.Column {
				return column.Infer(t, column.Collect(len(g.groups)*levels.Len(), func(i int) py.Value {
					return c.Take(g.groups[i/levels.Len()]).Quantile(t, t.ToFloat(levels.At(i%levels.Len())), arg.Str(a[1]), true)
				}))
			})
			return g.values.from(f.withIndex(keyed(t, slices.Repeat([]*Index{indexOf(levels, py.None)}, len(g.groups)), g.keys)))
		}
		return byColumns(t, g, t.Truth(a[2]), func(c *column.Column) *column.Column {
			return g.perGroup(t, nil, func(rows []int) py.Value { return c.Take(rows).Quantile(t, arg.Float(t, a[0]), arg.Str(a[1]), true) })
		})
	})
	for _, name := range []string{"idxmin", "idxmax"} {
		d.Method(name+"()", func(t *py.Thread, g *groupBy, _ py.Args) py.Value {
			return byColumns(t, g, false, func(c *column.Column) *column.Column {
				return g.source.index.flat.Take(each(g.groups, func(rows []int) int { return rows[extreme(t, c.Take(rows), name)] }))
			})
		})
	}
	d.Method("agg(func=None, **named)", func(t *py.Thread, g *groupBy, a py.Args) py.Value { return g.aggregate(t, a[0], a[1].(*py.Dict)) })
	d.Alias("aggregate", "agg")
	d.Method("describe()", func(t *py.Thread, g *groupBy, _ py.Args) py.Value {
		s, ok := g.values.(*Series)
		if !ok || len(g.groups) == 0 {
			panic(py.Unsupported("describe() of a groupby of several columns, or of no rows,"))
		}
		f := fromRows(t, each(g.groups, func(rows []int) py.Value { return describe(t, s.take(rows), nil) }))
		return g.result(t, f, f)
	})
	d.Method("transform(func, *args, **kwargs)", func(t *py.Thread, g *groupBy, a py.Args) py.Value { return g.transform(t, a[0], a[1], a[2]) })
	d.Method("apply(func, *args, include_groups=?, **kwargs)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		how := a[0]
		if py.TypeOf(g.values) == seriesType && t.Len(a[1])+t.Len(a[3]) == 0 {
			how = aggregator(t, how)
		}
		if !py.IsCallable(how) {
			return invoke(t, how, g)
		}
		call, given := withArguments(t, how, a[1], a[3]), g.applied(t, a[2])
		results := column.Collect(len(g.groups), func(i int) py.Value { return call(g.named(given, i)) })
		if version.Unstated(t) {
			g.requireOneShape(t, results)
		}
		return g.combine(t, results)
	})
	for _, name := range []string{"unique", "nlargest", "nsmallest", "value_counts"} {
		d.Method(name+"(*args, **kwargs)", func(t *py.Thread, g *groupBy, a py.Args) py.Value { return g.eachSeries(t, name, a[0], a[1]) })
	}
}

// eachSeries calls a method of Series on each group.
func (g *groupBy) eachSeries(t *py.Thread, name string, args, kwargs py.Value) py.Value {
	if py.TypeOf(g.values) != seriesType {
		panic(py.Unsupported("%s() of a groupby of several columns", name))
	}
	call := withArguments(t, t.GetAttr(seriesType, name), args, kwargs)
	results := column.Collect(len(g.groups), func(i int) py.Value { return call(g.part(g.values, i)) })
	if name != "value_counts" {
		return g.combine(t, results)
	}
	if len(results) == 0 || kwargs.(*py.Dict).GetStr("sort") != nil || !g.sorted {
		panic(py.Unsupported("value_counts() of a groupby with no rows, with sort, or whose groups are not in order,"))
	}
	counts := stack(t, each(results, func(v py.Value) table { return v.(table) }), g.keys, false, false)
	if !g.asIndex {
		return counts.frame().flattened(t)
	}
	return counts
}
