package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// axes sorts the arguments (labels, axis, index, columns) into those for the rows and for the columns.
func axes(t *py.Thread, v table, a py.Args) (rows, columns py.Value) {
	switch {
	case py.IsNone(a[0]):
		return a[2], a[3]
	case !py.IsNone(a[2]) || !py.IsNone(a[3]):
		panic(py.TypeError.Errorf("Cannot specify both labels and 'index' or 'columns'"))
	case isColumnsAxis(t, v, a[1]):
		return py.None, a[0]
	}
	return a[0], py.None
}

func (ix *Index) renamed(t *py.Thread, mapper, errors py.Value) *Index {
	if py.IsNone(mapper) {
		return ix
	}
	if errors == py.Str("raise") && py.IsMapping(mapper) {
		ix.without(t, py.NewList(t.Items(t.CallMethod(mapper, "keys"))...), errors)
	}
	return newIndex(each(ix.levels, func(c *column.Column) *column.Column {
		return column.InferOr(t, each(c.Cells(), func(label py.Value) py.Value {
			if !py.IsMapping(mapper) {
				return t.Call(mapper, label)
			} else if t.Contains(mapper, label) {
				return t.GetItem(mapper, label)
			}
			return label
		}), c.Type)
	}), ix.names)
}

// resetIndex turns some levels of the index into the first columns, or drops them.
func (f *Frame) resetIndex(t *py.Thread, levels []int, drop bool, names py.Value) *Frame {
	ix := f.index
	if kept := others(len(ix.levels), levels); len(kept) > 0 {
		f = f.withIndex(ix.onlyLevels(kept))
	} else {
		f = f.renumbered(true)
	}
	if drop {
		return f
	}
	n := len(f.cols)
	for _, level := range levels {
		name := nameOr(ix.names[level], py.Str("level_"+t.Str(py.Int(level))))
		if !py.IsNone(names) {
			name = t.GetItem(py.Tuple(listOf(t, names)), py.Int(level))
		} else if !ix.isMulti() && !f.columns.Contains(t, py.Str("index")) {
			name = nameOr(ix.name(), py.Str("index"))
		}
		if f.columns.Contains(t, name) {
			panic(py.ValueError.Errorf("cannot insert %s, already exists", t.Str(name)))
		}
		f.set(t, name, inferObjects(t, ix.levels[level], true))
	}
	f = f.takeColumns(append(upTo(len(f.cols))[n:], upTo(n)...))
	f.columns.counted = ix.counted
	return f
}

func (f *Frame) flattened(t *py.Thread) *Frame {
	return f.resetIndex(t, upTo(len(f.index.levels)), false, py.None)
}

func (f *Frame) setIndex(t *py.Thread, keys py.Value, drop, keep bool) *Frame {
	var levels []*column.Column
	var names []py.Value
	var used []int
	if keep {
		levels, names = slices.Clone(f.index.levels), slices.Clone(f.index.names)
	}
	parts := []py.Value{keys}
	if list, ok := keys.(*py.List); ok {
		parts = list.Items
	}
	for _, key := range parts {
		if isSeveral(key) {
			ix := f.index
			relabel(t, &ix, key)
			levels, names = append(levels, ix.levels...), append(names, ix.names...)
			continue
		}
		places := f.columns.find(t, key)
		if len(places) != 1 {
			panic(py.KeyError.Errorf("None of [%s] are in the columns", t.Repr(key)))
		}
		if levels, names = append(levels, f.cols[places[0]]), append(names, key); drop {
			used = append(used, places[0])
		}
	}
	if len(levels) == 0 {
		panic(py.ValueError.Errorf("Must pass non-zero number of levels/codes"))
	}
	return f.takeColumns(others(len(f.cols), used)).withIndex(newIndex(levels, names))
}

func defineLabels(d py.Table[table]) {
	d.Method("drop(labels=None, axis=0, *, index=None, columns=None, inplace=False, errors='raise')", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame()
		rows, columns := axes(t, v, a)
		if py.IsNone(rows) && py.IsNone(columns) {
			panic(py.ValueError.Errorf("Need to specify at least one of 'labels', 'index' or 'columns'"))
		}
		if !py.IsNone(rows) {
			f = f.take(f.index.without(t, rows, a[5]))
		}
		if !py.IsNone(columns) && py.TypeOf(v) == frameType {
			f = f.takeColumns(f.columns.without(t, columns, a[5]))
		}
		return finish(t, v, f, a[4])
	})
	d.Method("rename(mapper=None, *, axis=None, index=None, columns=None, inplace=False, errors='ignore', copy=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame()
		rows, columns := axes(t, v, a)
		if s, ok := v.(*Series); ok && !py.IsMapping(rows) && !py.IsCallable(rows) {
			if !t.Truth(a[4]) {
				s = s.with(s.col).(*Series)
			}
			s.name = rows
			return s
		}
		if dict, ok := columns.(*py.Dict); ok {
			for label := range dict.All() {
				f.columns.requireCountName(t, label)
			}
		}
		return finish(t, v, &Frame{index: f.index.renamed(t, rows, a[5]), columns: f.columns.renamed(t, columns, a[5]), cols: f.cols}, a[4])
	})
	d.Method("rename_axis(mapper=?, *, index=?, columns=?, axis=0, inplace=False)", func(t *py.Thread, v table, a py.Args) py.Value {
		f, names := v.frame().shallow(), []py.Value{a[1], a[2]}
		if a[0] != nil && isColumnsAxis(t, v, a[3]) {
			names[1] = a[0]
		} else if a[0] != nil {
			names[0] = a[0]
		}
		for i, owner := range []**Index{&f.index, &f.columns} {
			if names[i] != nil && (py.IsMapping(names[i]) || py.IsCallable(names[i])) {
				panic(py.Unsupported("rename_axis with a mapping"))
			} else if names[i] != nil {
				lend(owner).rename(t, names[i])
			}
		}
		return finish(t, v, f, a[4])
	})
	d.Method("set_axis(labels, axis=0, inplace=False, *, copy=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame().shallow()
		if isColumnsAxis(t, v, a[1]) {
			relabel(t, &f.columns, a[0])
		} else {
			relabel(t, &f.index, a[0])
		}
		return finish(t, v, f, a[2])
	})
	for name, pattern := range map[string]func(affix, label string) string{
		"add_prefix(prefix)": func(affix, label string) string { return affix + label },
		"add_suffix(suffix)": func(affix, label string) string { return label + affix },
	} {
		d.Method(name, func(t *py.Thread, v table, a py.Args) py.Value {
			axis := map[bool]string{true: "columns", false: "index"}[py.TypeOf(v) == frameType]
			return callMethod(t, v, "rename", axis, py.NewFunc("affix(label)", func(t *py.Thread, b py.Args) py.Value {
				return py.Str(pattern(t.Str(a[0]), t.Str(b[0])))
			}))
		})
	}
	d.Method("reindex(labels=None, *, axis=None, index=None, columns=None, fill_value=None, method=None, copy=None)", reindex)
	d.Method("droplevel(level, axis=0)", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame()
		if isColumnsAxis(t, v, a[1]) {
			return &Frame{index: f.index, columns: f.columns.dropLevels(t, a[0]), cols: f.cols}
		}
		return v.from(f.withIndex(f.index.dropLevels(t, a[0])))
	})
	d.Method("reset_index(level=None, drop=False, *, inplace=False, name=?, names=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		f, levels := v.frame(), upTo(len(v.frame().index.levels))
		if !py.IsNone(a[0]) {
			levels = v.frame().index.levelsOf(t, a[0])
			slices.Sort(levels)
		}
		if _, isSeries := v.(*Series); isSeries && !t.Truth(a[1]) {
			if t.Truth(a[2]) {
				panic(py.TypeError.Errorf("Cannot reset_index inplace on a Series to create a DataFrame"))
			}
			if v = f; a[3] != nil {
				f.columns = labelled(t, a[3:4:4])
			}
		} else if !isSeries && a[3] != nil {
			panic(py.TypeError.Errorf("DataFrame.reset_index() got an unexpected keyword argument 'name'"))
		}
		return finish(t, v, f.resetIndex(t, levels, t.Truth(a[1]), a[4]), a[2])
	})
}

func reindex(t *py.Thread, v table, a py.Args) py.Value {
	f := v.frame()
	target := func(labels py.Value, old *Index) *Index {
		ix := toIndex(t, labels)
		if _, named := labels.(vector); (!named || py.IsInstance(labels, ArrayType)) && len(ix.levels) == len(old.levels) {
			return ix.named(old.names...)
		}
		return ix
	}
	rows, columns := axes(t, v, a)
	if !py.IsNone(columns) && !py.IsNone(a[5]) {
		panic(py.Unsupported("reindexing columns with method"))
	} else if !py.IsNone(columns) {
		old := f.columns
		if f = f.reindexedColumns(t, target(columns, old)).shallow(); !py.IsNone(a[4]) {
			for _, j := range column.Where(len(f.cols), func(j int) bool { return !old.Contains(t, f.columns.label(j)) }) {
				f.cols[j] = column.Repeat(t, a[4], f.index.len())
			}
		}
	}
	if !py.IsNone(rows) {
		ix := target(rows, f.index)
		if f.index.rowsFor(t, ix) != nil {
			places := f.index.nearbyRows(t, ix, a[5])
			f = f.mapped(func(c *column.Column) *column.Column { return takeOr(t, c, places, a[4]) })
		}
		f = f.withIndex(ix)
	}
	return v.from(f)
}

// takeOr is Take with a value, unless it is None, in place of the gaps that it would make.
func takeOr(t *py.Thread, c *column.Column, rows []int, fill py.Value) *column.Column {
	if py.IsNone(fill) || !slices.Contains(rows, -1) {
		return c.Take(rows)
	}
	return column.Concat(t, column.Repeat(t, fill, 1), c).Take(each(rows, func(row int) int { return row + 1 }))
}
