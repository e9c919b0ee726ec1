package frame

import (
	"cmp"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// groupBy is a DataFrameGroupBy or a SeriesGroupBy.
type groupBy struct {
	py.Base
	source *Frame
	whole  table // what a loop over the groups gets parts of
	values table // what is aggregated: whole without the columns that are keys

	keys   *Index // of each group
	groups [][]int

	tupleKeys, asIndex, groupKeys, sorted bool
	// The script passed these arguments, whose defaults have changed.
	groupKeysStated, observedStated bool
}

var groupByType = py.NewType("pandas.GroupBy", (*groupBy)(nil))

func defineGroupBy(d py.Table[table]) {
	d.Method("groupby(by=None, level=None, *, as_index=True, sort=True, group_keys=?, observed=?, dropna=True, !axis=0)",
		func(t *py.Thread, v table, a py.Args) py.Value {
			keys, used := groupingKeys(t, v, a[0], a[1])
			sort, dropGaps := t.Truth(a[3]), t.Truth(a[6])
			if alone, ok := a[0].(*grouper); ok && py.IsNone(alone.freq) { // its own defaults hold
				sort, dropGaps = false, true
			}
			g := newGroupBy(t, v.from(v.frame()), keys, used, sort, dropGaps)
			g.followTime(t, a[0])
			if a[5] != nil && !t.Truth(a[5]) && slices.ContainsFunc(keys.levels, func(c *column.Column) bool { return c.Type.Kind == column.Category }) {
				if keys.isMulti() || !t.Truth(a[3]) || !t.Truth(a[6]) {
					panic(py.Unsupported("groupby with observed=False and several keys, sort=False or dropna=False"))
				}
				g.keys = indexOf(column.New(keys.flat.Type, keys.flat.Type.Categories.Cells()), keys.name())
				g.groups = each(g.keys.flat.Cells(), func(key py.Value) []int { return append([]int{}, keys.find(t, key)...) })
			}
			g.tupleKeys = py.IsInstance(a[0], py.ListType) && t.Len(a[0]) == len(keys.levels) && !isLabelsOfRows(t, v, a[0]) || py.IsInstance(a[1], py.ListType)
			g.asIndex, g.groupKeys = t.Truth(a[2]), a[4] == nil || t.Truth(a[4])
			g.groupKeysStated, g.observedStated = a[4] != nil, a[5] != nil
			return g
		})
}

// isLabelsOfRows reports whether a list gives each row's group, and does not list keys.
func isLabelsOfRows(t *py.Thread, v table, by py.Value) bool {
	list, ok := by.(*py.List)
	f := v.frame()
	return ok && len(list.Items) == f.index.len() && !slices.ContainsFunc(list.Items, func(key py.Value) bool {
		return isListLike(key) || py.IsCallable(key) || py.IsInstance(key, grouperType)
	}) &&
		slices.ContainsFunc(list.Items, func(key py.Value) bool { return !f.columns.Contains(t, key) && f.index.levelNamed(t, key) < 0 })
}

// groupingKeys returns the key of each row, and the columns that are keys.
func groupingKeys(t *py.Thread, v table, by, level py.Value) (keys *Index, used []int) {
	f := v.frame()
	if !py.IsNone(level) {
		return f.index.onlyLevels(f.index.levelsOf(t, level)), nil
	}
	if py.IsNone(by) {
		panic(py.TypeError.Errorf("You have to supply one of 'by' and 'level'"))
	}
	parts := []py.Value{by}
	if list, ok := by.(*py.List); ok && len(list.Items) == 0 {
		panic(py.ValueError.Errorf("No group keys passed!"))
	} else if ok && !isLabelsOfRows(t, v, by) {
		parts = list.Items
	}
	_, isFrame := v.(*Frame)
	var levels []*column.Column
	var names []py.Value
	for _, key := range parts {
		if plain, ok := key.(*grouper); ok && py.IsNone(plain.freq) {
			key = plain.key
		}
		var c *column.Column
		name := py.Value(py.None)
		switch s, isSeries := key.(*Series); {
		case isSeries:
			c, name = s.reindexed(t, f.index).col, s.name
			used = append(used, column.Where(len(f.cols), func(j int) bool { return isFrame && f.cols[j] == s.col && t.Equal(f.columns.label(j), name) })...)
		case py.IsInstance(key, grouperType):
			ix := key.(*grouper).keyOfRows(t, f)
			c, name, used = ix.flat, ix.name(), append(used, f.columns.find(t, key.(*grouper).key)...)
		case py.IsCallable(key) || py.IsMapping(key):
			c, name = mapCells(t, f.index.flat, key, py.None), f.index.name()
		case isSeveral(key):
			ix := toIndex(t, key)
			if c, name = ix.flat, ix.name(); c.Len() != f.index.len() {
				panic(py.ValueError.Errorf("Grouper and axis must be same length"))
			}
			if list, ok := key.(*py.List); ok && slices.ContainsFunc(list.Items, py.IsNone) {
				c = column.New(column.Objects, slices.Clone(list.Items))
			}
		case isFrame:
			c, name, used = f.key(t, key), key, append(used, f.columns.find(t, key)...)
		default:
			c, name = f.takeColumns(nil).key(t, key), key
		}
		levels, names = append(levels, c), append(names, name)
	}
	return newIndex(levels, names), used
}

func newGroupBy(t *py.Thread, v table, keys *Index, used []int, sort, dropGaps bool) *groupBy {
	f, places := v.frame(), keys.places(t)
	g := &groupBy{source: f, whole: v, values: v, keys: keys.take(places.Firsts), groups: places.Groups(), asIndex: true, groupKeys: true}
	if len(used) > 0 {
		g.values = f.takeColumns(others(len(f.cols), used))
	}
	only := func(chosen []int) { g.keys, g.groups = g.keys.take(chosen), pickAt(g.groups, chosen) }
	if dropGaps {
		only(completeRows(g.keys.len(), g.keys.levels))
	}
	ranks := each(g.keys.levels, func(c *column.Column) column.SortKey { return column.SortKey{Column: groupRanks(t, c, sort)} })
	g.sorted = sort && slices.EqualFunc(ranks, g.keys.levels, func(k column.SortKey, c *column.Column) bool { return k.Column == c })
	g.keys = g.keys.asKeys(t)
	if sort && t.Catch(py.TypeError, func() { only(column.Order(t, ranks...)) }) != nil {
		panic(py.Unsupported("sorting groups whose keys are of mixed types"))
	}
	return g
}

// asKeys gives labels the types that the keys of groups have, in which every gap is NaN.
func (ix *Index) asKeys(t *py.Thread) *Index {
	return newIndex(each(ix.levels, func(c *column.Column) *column.Column {
		if c.Type.Kind != column.Object && (c.Type != column.Strs || !c.HasNA()) {
			return c
		}
		return inferObjects(t, column.New(c.Type, c.MapPresent(column.Objects, func(v py.Value) py.Value { return v }).Cells()), true)
	}), ix.names)
}

// groupRanks gives what to sort a level of keys by. Among objects that are numbers, such as booleans with NULLs,
// pandas sorts NaN as if it were one: nothing passes it, so the keys that came before it stay before it.
func groupRanks(t *py.Thread, c *column.Column, sort bool) *column.Column {
	const sortedByInsertion = 16
	if !sort || c.Type.Kind != column.Object || !c.HasNA() || !column.Infer(t, c.Present()).Type.IsNumeric() {
		return c
	}
	places := c.Locator(t)
	if len(places.Firsts) > sortedByInsertion {
		panic(py.Unsupported("sorting this many groups whose keys are objects with missing values"))
	}
	gap := places.Code(t, py.None)
	return column.Build(column.Objects, c.Len(), func(i int) py.Value {
		return py.Tuple{py.Int(cmp.Compare(places.Codes[i], gap)), c.At(places.Firsts[places.Codes[i]])}
	})
}

func (*groupBy) Class() *py.Type      { return groupByType }
func (g *groupBy) Len(*py.Thread) int { return len(g.groups) }

// part returns the rows of v that are in the ith group.
func (g *groupBy) part(v table, i int) table { return v.from(v.frame().take(g.groups[i])) }

func (g *groupBy) Iter(t *py.Thread) py.Iterator {
	return iterate(len(g.groups), func(i int) py.Value {
		key := g.keys.label(i)
		switch {
		case !g.tupleKeys || g.keys.isMulti():
		case version.Unstated(t):
			key = &loneKey{key: key}
		default:
			key = py.Tuple{key}
		}
		return py.Tuple{key, g.part(g.whole, i)}
	})
}

func (g *groupBy) GetItem(t *py.Thread, key py.Value) py.Value {
	if several, ok := key.(py.Tuple); ok && !g.source.columns.isMulti() { // pandas 1
		key = py.NewList(several...)
	}
	for _, label := range listOf(t, key) {
		if !g.source.columns.Contains(t, label) {
			panic(py.KeyError.Errorf("Column not found: %s", t.Str(label)))
		}
	}
	narrowed := *g
	narrowed.whole = g.source.GetItem(t, key).(table)
	narrowed.whole = narrowed.whole.from(narrowed.whole.frame()) // not a view
	narrowed.values = narrowed.whole
	return &narrowed
}

func (g *groupBy) Attr(t *py.Thread, name string) py.Value {
	if !g.source.columns.hasAttribute(t, name, groupByLacks) {
		return nil
	}
	return g.GetItem(t, py.Str(name))
}

// within changes each column group by group, and puts the results in the places of their rows.
func (g *groupBy) within(t *py.Thread, v table, change func(group int, s *Series) *column.Column) py.Value {
	f := v.frame().shallow()
	places, next := slices.Repeat([]int{-1}, f.index.len()), 0
	for _, rows := range g.groups {
		for _, row := range rows {
			places[row], next = next, next+1
		}
	}
	for j := range f.cols {
		whole := f.series(j)
		if len(g.groups) > 0 {
			whole.col = column.Concat(t, column.Collect(len(g.groups), func(i int) *column.Column { return change(i, whole.take(g.groups[i])) })...)
		}
		f.cols[j] = whole.col.Take(places)
	}
	return v.from(f)
}

// keep returns some rows of each group, in their original order.
func (g *groupBy) keep(choose func(group int, rows []int) []int) py.Value {
	kept := slices.Concat(column.Collect(len(g.groups), func(i int) []int { return choose(i, g.groups[i]) })...)
	slices.Sort(kept)
	return g.whole.from(g.whole.frame().take(append([]int{}, kept...)))
}

func (g *groupBy) numbering(t *py.Thread, number func(group, n int) *column.Column) py.Value {
	rows := &Series{index: g.source.index, col: column.Counting(0, 1, g.source.index.len()), name: py.None}
	return g.within(t, rows, func(group int, s *Series) *column.Column { return number(group, s.col.Len()) })
}

func (*groupBy) Define(c *py.Type) {
	d := py.Members[*groupBy](c)
	d.Property("ngroups", func(_ *py.Thread, g *groupBy) py.Value { return py.Int(len(g.groups)) })
	d.Property("groups", func(t *py.Thread, g *groupBy) py.Value {
		return dictOf(t, g.keys, func(i int) py.Value { return g.source.index.take(g.groups[i]) })
	})
	d.Property("indices", func(t *py.Thread, g *groupBy) py.Value {
		if g.keys.isMulti() || g.keys.flat.Type.Kind != column.Str {
			panic(py.Unsupported("indices of groups whose keys are not texts"))
		}
		return dictOf(t, g.keys, func(i int) py.Value { return &Array{col: column.FromInts(g.groups[i])} })
	})
	d.Method("pipe(func, *args, **kwargs)", func(t *py.Thread, g *groupBy, a py.Args) py.Value { return withArguments(t, a[0], a[1], a[2])(g) })
	d.Method("get_group(name)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		key := a[0]
		if tuple, ok := key.(py.Tuple); g.tupleKeys && !g.keys.isMulti() {
			if ok && len(tuple) == 1 {
				key = tuple[0]
			} else if !version.Unstated(t) {
				panic(py.KeyError.New(key))
			}
		}
		found := g.keys.places(t).Find(t, key)
		if len(found) == 0 {
			panic(py.KeyError.New(a[0]))
		}
		return g.part(g.whole, found[0])
	})
	d.Method("head(n=5)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		return g.keep(func(_ int, rows []int) []int { return headOf(t, rows, a[0]) })
	})
	d.Method("tail(n=5)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		return g.keep(func(_ int, rows []int) []int { return tailOf(t, rows, a[0]) })
	})
	d.Method("nth(n)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		if g.asIndex {
			version.Stop(t, "whether nth() labels its rows by their groups", "pass as_index=False to groupby, or write head(1) or tail(1)")
		}
		wanted := each(itemsOf(t, a[0]), func(n py.Value) int { return arg.Int(t, n) })
		return g.keep(func(_ int, rows []int) []int {
			return pickAt(rows, column.Where(len(rows), func(k int) bool { return slices.Contains(wanted, k) || slices.Contains(wanted, k-len(rows)) }))
		})
	})
	d.Method("filter(func)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		return g.keep(func(i int, rows []int) []int {
			if t.Truth(t.Call(a[0], g.named(g.whole, i))) {
				return rows
			}
			return nil
		})
	})
	d.Method("cumcount(ascending=True)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		return g.numbering(t, func(_, n int) *column.Column {
			if t.Truth(a[0]) {
				return column.Counting(0, 1, n)
			}
			return column.Counting(n-1, -1, n)
		})
	})
	d.Method("ngroup()", func(t *py.Thread, g *groupBy, _ py.Args) py.Value {
		return g.numbering(t, func(group, n int) *column.Column { return column.Counting(group, 0, n) })
	})
	changes := windows(true)
	changes["rank(method='average', ascending=True, *, pct=False)"] = rank
	changes["ffill(limit=None)"] = func(t *py.Thread, c *column.Column, a py.Args) *column.Column { return carry(t, c, false, a[0]) }
	changes["bfill(limit=None)"] = func(t *py.Thread, c *column.Column, a py.Args) *column.Column { return carry(t, c, true, a[0]) }
	for signature, change := range changes {
		d.Method(signature, func(t *py.Thread, g *groupBy, a py.Args) py.Value {
			return g.within(t, g.values, func(_ int, s *Series) *column.Column { return change(t, s.col, a) })
		})
	}
	d.Alias("pad", "ffill") // these three are of pandas 1 and 2
	d.Alias("backfill", "bfill")
	d.Method("fillna(value=None, method=None, *, limit=None)", func(t *py.Thread, g *groupBy, a py.Args) py.Value {
		if py.IsNone(a[0]) {
			return t.CallMethod(g, fillMethod(t, a[1]), a[2])
		} else if isListLike(a[0]) || !py.IsNone(a[1]) || !py.IsNone(a[2]) {
			panic(py.Unsupported("this form of a groupby's fillna"))
		}
		return g.within(t, g.values, func(_ int, s *Series) *column.Column { return fillGaps(t, s.col, a[0]) })
	})
	defineAggregates(d)
	d.Lacks(groupByLacks)
}

// named is part for a function of the script, which may ask for the group's name.
func (g *groupBy) named(v table, i int) table {
	part := g.part(v, i)
	if s, ok := part.(*Series); ok {
		s.name = g.keys.label(i)
	} else {
		part.frame().group = g.keys.label(i)
	}
	return part
}
