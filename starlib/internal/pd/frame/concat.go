package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// meet returns the labels of all of some indexes, or only those that they share.
func meet(t *py.Thread, indexes []*Index, inner, sort bool) *Index {
	ix := union(t, false, indexes...)
	for _, other := range indexes {
		if inner && !ix.equals(t, other) {
			ix = ix.filter(t, other, true)
		}
	}
	if sort {
		return ix.sorted(t)
	}
	return ix
}

// keyed joins indexes end to end, under an outer level that has one key for each. keys may be nil.
func keyed(t *py.Thread, indexes []*Index, keys *Index) *Index {
	ix := appendAll(t, indexes...)
	if keys == nil {
		return ix
	}
	outer := keys.take(slices.Concat(column.Collect(len(indexes), func(k int) []int { return slices.Repeat([]int{k}, indexes[k].len()) })...))
	return newIndex(slices.Concat(outer.levels, ix.levels), slices.Concat(outer.names, ix.names))
}

// stack is concat along the rows.
func stack(t *py.Thread, parts []table, keys *Index, inner, sort bool) table {
	frames := each(parts, table.frame)
	ix := keyed(t, each(frames, func(f *Frame) *Index { return f.index }), keys)
	if !slices.ContainsFunc(parts, func(v table) bool { return py.TypeOf(v) == frameType }) {
		pieces := each(frames, func(f *Frame) *column.Column { return f.cols[0] })
		if ix.len() > 0 && version.Unstated(t) { // before pandas 3, an empty one had no say in the type
			pieces = slices.DeleteFunc(pieces, func(c *column.Column) bool { return c.Len() == 0 })
		}
		s := &Series{index: ix, col: column.Concat(t, pieces...), name: parts[0].(*Series).name}
		for _, part := range parts {
			s.name = sharedName(t, s.name, part.(*Series).name)
		}
		return s
	}
	columns := meet(t, each(frames, func(f *Frame) *Index { return f.columns }), inner, sort)
	places := each(frames, func(f *Frame) []int { return columns.rowsIn(t, f.columns) })
	return &Frame{index: ix, columns: columns, cols: column.Collect(columns.len(), func(j int) *column.Column {
		var pieces []*column.Column
		rows, next := make([]int, 0, ix.len()), 0
		for k, f := range frames {
			if places[k][j] < 0 {
				rows = append(rows, slices.Repeat([]int{-1}, f.index.len())...)
				continue
			}
			pieces = append(pieces, f.cols[places[k][j]])
			for range f.index.len() {
				rows, next = append(rows, next), next+1
			}
		}
		c := column.Concat(t, withoutBlanks(t, pieces)...)
		if c.Type.Kind == column.Object && !slices.ContainsFunc(pieces, func(piece *column.Column) bool { return !piece.Type.IsNumeric() }) {
			panic(py.Unsupported("concat of a bool column with one of numbers"))
		}
		if next == len(rows) {
			return c
		}
		return c.Take(rows)
	})}
}

// sideBySide is concat along the columns.
func sideBySide(t *py.Thread, parts []table, keys *Index, inner, sort bool) *Frame {
	unnamed, allSeries := 0, true
	frames := each(parts, func(v table) *Frame {
		f := v.frame()
		if s, ok := v.(*Series); !ok {
			allSeries = false
		} else if py.IsNone(s.name) {
			f.columns, unnamed = labelled(t, []py.Value{py.Int(unnamed)}), unnamed+1
		}
		return f
	})
	indexes := each(frames, func(f *Frame) *Index { return f.index })
	ix := meet(t, indexes, inner, sort || !inner && indexes[0].flat.Type.Kind == column.DateTime && union(t, false, indexes...) != indexes[0])
	columns := keyed(t, each(frames, func(f *Frame) *Index { return f.columns }), keys)
	if allSeries && keys != nil {
		columns = keys
	}
	return &Frame{index: ix, columns: columns, cols: slices.Concat(each(frames, func(f *Frame) []*column.Column { return f.reindexed(t, ix).cols })...)}
}

const concatSignature = "concat(objs, axis=0, join='outer', ignore_index=False, *, keys=None, names=None, sort=False, verify_integrity=False, copy=None)"

func concat(t *py.Thread, a py.Args) py.Value {
	objects, keys := a[0], optionalIndex(t, a[4])
	if _, ok := objects.(table); ok {
		panic(py.TypeError.Errorf("first argument must be an iterable of pandas objects, you passed an object of type \"%s\"", py.TypeName(objects)))
	}
	if dict, ok := py.As[*py.Dict](objects); ok {
		if keys == nil {
			keys = labelled(t, dict.Keys())
		}
		objects = py.Tuple(each(keys.flat.Cells(), func(key py.Value) py.Value { return dict.GetItem(t, key) }))
	}
	items := t.Items(objects)
	given := column.Where(len(items), func(i int) bool { return !py.IsNone(items[i]) })
	if len(given) == 0 {
		panic(py.ValueError.Errorf("No objects to concatenate"))
	}
	if keys != nil {
		requireLength(keys.len(), len(items))
		keys = keys.take(given)
	}
	parts := each(pickAt(items, given), func(v py.Value) table {
		part, ok := v.(table)
		if !ok {
			panic(py.TypeError.Errorf("cannot concatenate object of type '%s'; only Series and DataFrame objs are valid", t.Repr(py.TypeOf(v))))
		}
		return part
	})
	name := func(ix *Index) *Index {
		if t.Truth(a[3]) {
			return rangeIndex(ix.len())
		} else if py.IsNone(a[5]) || keys == nil {
			return ix
		}
		names := slices.Clone(ix.names)
		copy(names, arg.Items(t, a[5]))
		return ix.named(names...)
	}
	inner := choice(t, a[2], "join", "inner", "outer") == "inner"
	if isColumnsAxis(t, &Frame{}, scalar.Native(a[1])) {
		f := sideBySide(t, parts, keys, inner, t.Truth(a[6]))
		if f.columns = name(f.columns); t.Truth(a[7]) && !f.columns.places(t).IsUnique() {
			panic(py.ValueError.Errorf("Indexes have overlapping values"))
		}
		return f
	}
	result := stack(t, parts, keys, inner, t.Truth(a[6]))
	ix := name(result.frame().index)
	if t.Truth(a[7]) && !ix.places(t).IsUnique() {
		panic(py.ValueError.Errorf("Indexes have overlapping values"))
	}
	return result.from(result.frame().withIndex(ix))
}
