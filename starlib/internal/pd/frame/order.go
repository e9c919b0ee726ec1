package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

func sortOrder(t *py.Thread, cols []*column.Column, ascending, gaps py.Value) []int {
	directions := itemsOf(t, ascending)
	if isListLike(ascending) && len(directions) != len(cols) {
		panic(py.ValueError.Errorf("Length of ascending (%d) != length of by (%d)", len(directions), len(cols)))
	}
	gapsFirst := choice(t, gaps, "na_position", "first", "last") == "first"
	return column.Order(t, column.Collect(len(cols), func(k int) column.SortKey {
		return column.SortKey{Column: cols[k], Descending: arg.Int(t, directions[k%len(directions)]) == 0, GapsFirst: gapsFirst}
	})...)
}

// sortKeys gives the levels, each passed through a function unless that is None.
func (ix *Index) sortKeys(t *py.Thread, key py.Value) []*column.Column {
	if py.IsNone(key) {
		return ix.levels
	}
	return column.Collect(len(ix.levels), func(level int) *column.Column {
		c := toColumn(t, t.Call(key, ix.onlyLevels([]int{level})))
		requireLength(c.Len(), ix.len())
		return c
	})
}

// sortValues sorts by some Series. a holds ascending, inplace, kind, na_position, ignore_index and key.
func sortValues(t *py.Thread, v table, by []*Series, a py.Args) py.Value {
	f := v.frame()
	if len(by) > 0 {
		f = f.take(sortOrder(t, each(by, func(s *Series) *column.Column {
			if py.IsNone(a[5]) {
				return s.col
			}
			key := toColumn(t, t.Call(a[5], s))
			requireLength(key.Len(), s.col.Len())
			return key
		}), a[0], a[3]))
	}
	return finish(t, v, f.renumbered(t.Truth(a[4])), a[1])
}

const sortParams = "ascending=True, inplace=False, kind='quicksort', na_position='last', ignore_index=False, key=None, !axis=0)"

// repeats marks the rows whose value another row has, but for the first or the last if asked.
func repeats(t *py.Thread, places *column.Locator, keep py.Value) *column.Column {
	if keep != py.Value(py.False) {
		choice(t, keep, "keep", "first", "last")
	}
	groups := places.Groups()
	return column.Mask(len(places.Codes), func(i int) bool {
		rows := groups[places.Codes[i]]
		return len(rows) > 1 && (keep != py.Str("first") || i != rows[0]) && (keep != py.Str("last") || i != rows[len(rows)-1])
	})
}

func (f *Frame) repeats(t *py.Thread, subset, keep py.Value) *column.Column {
	cols := pickAt(f.cols, f.placesOf(t, subset))
	if len(cols) == 0 {
		return column.Mask(f.index.len(), func(int) bool { return false })
	}
	return repeats(t, column.Zip(cols).Distinct(t), keep)
}

// extremes returns the rows of nlargest or nsmallest.
func extremes(t *py.Thread, name string, cols []*column.Column, count, keep py.Value) []int {
	choice(t, keep, "keep", "first", "last", "all")
	for _, c := range cols {
		if !c.Type.IsNumeric() && !c.Type.IsTemporal() {
			panic(py.TypeError.Errorf("Cannot use method '%s' with dtype %s", name, c.Type.Name(t)))
		}
	}
	total := cols[0].Len()
	keys := each(cols, func(c *column.Column) column.SortKey {
		return column.SortKey{Column: c, Descending: name == "nlargest"}
	})
	n := min(max(arg.Int(t, count), 0), total)
	if keep == py.Str("last") && n < total {
		keys = append(keys, column.SortKey{Column: column.Counting(0, -1, total)})
	}
	rows, flat := column.Order(t, keys...), column.Zip(cols)
	for keep == py.Str("all") && n > 0 && n < total && sameCell(t, flat.At(rows[n]), flat.At(rows[n-1])) {
		n++
	}
	return rows[:n]
}

// countValues is value_counts of the labels of an index.
func countValues(t *py.Thread, ix *Index, normalize, sort, ascending, dropna py.Value) *Series {
	if t.Truth(dropna) {
		ix = ix.take(completeRows(ix.len(), ix.levels))
	}
	extra := 0
	if categories := ix.flat.Type.Categories; categories != nil { // each is counted, even if no row has it
		extra = categories.Len()
		ix = indexOf(column.Concat(t, column.New(ix.flat.Type, categories.Cells()), ix.flat), ix.name())
	}
	places := ix.flat.Distinct(t)
	counts := each(places.Groups(), func(rows []int) int { return len(rows) })
	for k := range extra {
		counts[k]--
	}
	s := &Series{index: ix.take(places.Firsts), col: column.FromInts(counts), name: py.Str("count")}
	s.index.counted = true
	if s.col.Type.Masked = ix.flat.Type.Masked; s.col.Type.Masked { // NA comes last
		s = s.take(column.Order(t, column.SortKey{Column: gapMask(s.index.flat, true)}))
	}
	if t.Truth(sort) {
		s = s.take(sortOrder(t, []*column.Column{s.col}, ascending, py.Str("last")))
	}
	if t.Truth(normalize) {
		s.col, s.name = column.Apply(t, py.Div, s.col, s.col.Operand(t, py.Int(ix.len()-extra))), py.Str("proportion")
	}
	return s
}

// rank numbers the cells in order. a holds method, ascending and pct.
func rank(t *py.Thread, c *column.Column, a py.Args) *column.Column {
	method := choice(t, a[0], "method", "average", "min", "max", "first", "dense")
	rows := sortOrder(t, []*column.Column{c}, a[1], py.Str("last"))[:len(c.Present())]
	ranks, distinct := slices.Repeat([]py.Value{scalar.NaN}, c.Len()), 0
	for start, end := 0, 0; start < len(rows); start = end {
		for distinct++; end < len(rows) && t.Equal(c.At(rows[end]), c.At(rows[start])); {
			end++
		}
		for i := start; i < end; i++ {
			ranks[rows[i]] = py.Float(map[string]int{"average": start + 1 + end, "min": 2*start + 2, "max": 2 * end, "first": 2*i + 2, "dense": 2 * distinct}[method]) / 2
		}
	}
	ranked := column.Conform(t, column.Floats.WithMask(c.Type.Masked), ranks)
	if !t.Truth(a[2]) {
		return ranked
	}
	if method != "dense" {
		distinct = len(rows)
	}
	return column.Apply(t, py.Div, ranked, ranked.Operand(t, py.Int(distinct)))
}

func defineOrder(d py.Table[table]) {
	d.Method("sort_index(axis=0, *, level=None, ascending=True, inplace=False, kind='quicksort', na_position='last', ignore_index=False, key=None)",
		func(t *py.Thread, v table, a py.Args) py.Value {
			order := func(ix *Index) []int {
				levels := upTo(len(ix.levels))
				if !py.IsNone(a[1]) && ix.isMulti() {
					if levels = ix.levelsOf(t, a[1]); !isListLike(a[2]) {
						levels = append(levels, others(len(ix.levels), levels)...)
					}
				}
				return sortOrder(t, ix.onlyLevels(levels).sortKeys(t, a[7]), a[2], a[5])
			}
			f := v.frame()
			if isColumnsAxis(t, v, a[0]) {
				return finish(t, v, f.takeColumns(order(f.columns)), a[3])
			}
			return finish(t, v, f.take(order(f.index)).renumbered(t.Truth(a[6])), a[3])
		})
	d.Method("duplicated(subset=None, keep='first')", func(t *py.Thread, v table, a py.Args) py.Value {
		if s, ok := v.(*Series); ok {
			return s.with(repeats(t, s.col.Distinct(t), nameOr(a[0], a[1])))
		}
		return &Series{index: v.frame().index, col: v.frame().repeats(t, a[0], a[1]), name: py.None}
	})
	d.Method("drop_duplicates(subset=None, keep='first', *, inplace=False, ignore_index=False)", func(t *py.Thread, v table, a py.Args) py.Value {
		f, subset, keep := v.frame(), a[0], a[1]
		if py.TypeOf(v) == seriesType {
			subset, keep = py.None, nameOr(subset, keep)
		}
		return finish(t, v, f.take(rowsWhere(f.repeats(t, subset, keep), false)).renumbered(t.Truth(a[3])), a[2])
	})
	d.Method("rank(*, method='average', ascending=True, pct=False, axis=0, numeric_only=False)", func(t *py.Thread, v table, a py.Args) py.Value {
		v = v.from(v.frame().numericOnly(t.Truth(a[4]) && py.TypeOf(v) == frameType))
		return v.from(along(t, v, a[3], func(c *column.Column) *column.Column { return rank(t, c, a) }))
	})
}

func defineFrameOrder(d py.Table[*Frame]) {
	d.Method("sort_values(by, *, "+sortParams, func(t *py.Thread, f *Frame, a py.Args) py.Value {
		return sortValues(t, f, each(listOf(t, a[0]), func(name py.Value) *Series {
			return &Series{index: rangeIndex(f.index.len()), col: f.key(t, name), name: name}
		}), a[1:])
	})
	for _, name := range []string{"nlargest", "nsmallest"} {
		d.Method(name+"(n, columns, keep='first')", func(t *py.Thread, f *Frame, a py.Args) py.Value {
			return f.take(extremes(t, name, pickAt(f.cols, f.placesOf(t, a[1])), a[0], a[2]))
		})
	}
	d.Method("value_counts(subset=None, normalize=False, sort=True, ascending=False, dropna=True)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		f = f.takeColumns(f.placesOf(t, a[0]))
		if len(f.cols) < 2 && (py.IsNone(a[0]) || isListLike(a[0])) {
			panic(py.Unsupported("value_counts of a DataFrame of one column"))
		}
		if len(f.cols) > 1 && slices.ContainsFunc(f.cols, func(c *column.Column) bool { return c.Type.Kind == column.Category }) {
			panic(py.Unsupported("value_counts of several columns, among them a categorical one,"))
		}
		counts := countValues(t, newIndex(f.cols, f.columns.flat.Cells()), a[1], a[2], a[3], a[4])
		counts.index = counts.index.asKeys(t)
		counts.index.counted = true
		if !t.Truth(a[2]) && version.Unstated(t) && !slices.IsSorted(counts.index.order(t)) {
			version.Stop(t, "the order of a DataFrame's value_counts(sort=False)", "write groupby(columns).size(), with sort=False for the order of appearance")
		}
		return counts
	})
	d.Method("mode()", func(t *py.Thread, f *Frame, _ py.Args) py.Value {
		if f.index.len() == 0 {
			return f.shallow()
		}
		return t.CallMethod(f, "apply", t.GetAttr(seriesType, "mode"))
	})
	d.Method("set_index(keys, drop=True, *, append=False, inplace=False, verify_integrity=False)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		indexed := f.setIndex(t, a[0], t.Truth(a[1]), t.Truth(a[2]))
		if t.Truth(a[4]) && !indexed.index.places(t).IsUnique() {
			panic(py.ValueError.Errorf("Index has duplicate keys"))
		}
		return finish(t, f, indexed, a[3])
	})
}

func defineSeriesOrder(d py.Table[*Series]) {
	d.Method("sort_values(*, "+sortParams, func(t *py.Thread, s *Series, a py.Args) py.Value { return sortValues(t, s, []*Series{s}, a) })
	for _, name := range []string{"nlargest", "nsmallest"} {
		d.Method(name+"(n=5, keep='first')", func(t *py.Thread, s *Series, a py.Args) py.Value {
			return s.take(extremes(t, name, []*column.Column{s.col}, a[0], a[1]))
		})
	}
	d.Method("mode(dropna=True)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		counts := countValues(t, indexOf(s.col, py.None), py.False, py.True, py.False, a[0])
		modes := counts.index.take(column.Where(counts.col.Len(), func(i int) bool { return counts.col.At(i) == counts.col.At(0) })).sorted(t)
		return &Series{index: rangeIndex(modes.len()), col: modes.flat, name: s.name}
	})
}

// factorize numbers the cells by their place among the distinct values, and gaps -1.
func factorize(t *py.Thread, c *column.Column, sort bool) (codes *Array, distinct *column.Column) {
	distinct = column.New(c.Type, c.Present()).Unique(t)
	if sort {
		distinct = distinct.Take(column.Order(t, column.SortKey{Column: distinct}))
	}
	places := distinct.Locator(t)
	return &Array{col: c.Map(column.Ints, func(v py.Value) py.Value { return py.Int(places.Code(t, v)) })}, distinct
}
