package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

var indexingError = py.NewException("pandas.errors.IndexingError", py.ExceptionType)

// pick is what a key selects along one axis.
type pick struct {
	rows   []int
	all    bool     // rows is not filled in
	single bool     // the axis goes away
	sliced bool     // the key was a slice
	depth  int      // the leading levels that the key used up
	name   py.Value // of a key that is an index, which the result takes; or nil
}

var everything = pick{all: true}

func (p pick) positions(n int) []int {
	if p.all {
		return upTo(n)
	}
	return p.rows
}

func (p pick) of(ix *Index) *Index {
	if p.all {
		return ix
	}
	if p.depth > 0 {
		ix = ix.onlyLevels(upTo(len(ix.levels))[p.depth:])
	}
	if p.name != nil {
		ix = ix.named(p.name)
	}
	return ix.take(p.rows)
}

func (p pick) from(c *column.Column) *column.Column {
	if p.all {
		return c
	}
	return c.Take(p.rows)
}

func (p pick) fromAll(cols []*column.Column) []*column.Column {
	if p.all {
		return cols
	}
	return each(cols, column.Select(p.rows).From)
}

func isWhole(s *py.Slice) bool { return py.IsNone(s.Start) && py.IsNone(s.Stop) && py.IsNone(s.Step) }

func rowsWhere(mask *column.Column, want py.Bool) []int {
	return column.Where(mask.Len(), func(i int) bool {
		holds, plain := mask.At(i).(py.Bool)
		if !plain {
			holds, _ = scalar.Native(mask.At(i)).(py.Bool)
		}
		return holds == want
	})
}

// asMask returns a key as a column if it is a sequence of bools, and else nil.
func asMask(t *py.Thread, key py.Value) *column.Column {
	var c *column.Column
	switch key := key.(type) {
	case vector:
		c = key.values()
	case *py.List:
		c = column.New(column.Objects, key.Items)
	default:
		return nil
	}
	if c.Type.Kind == column.Bool {
		return c
	}
	if c.Type.Kind != column.Object || c.Len() == 0 || column.Infer(t, c.Present()).Type.Kind != column.Bool {
		return nil
	}
	if c.HasNA() {
		panic(py.ValueError.Errorf("Cannot mask with non-boolean array containing NA / NaN values"))
	}
	return c
}

func byMask(t *py.Thread, ix *Index, key py.Value, mask *column.Column) pick {
	if s, ok := key.(*Series); ok {
		if rows := s.index.rowsFor(t, ix); slices.Contains(rows, -1) {
			panic(indexingError.Errorf("Unalignable boolean Series provided as indexer " +
				"(index of the boolean Series and of the indexed object do not match)."))
		} else if rows != nil {
			mask = mask.Take(rows)
		}
	}
	if mask.Len() != ix.len() {
		panic(py.IndexError.Errorf("Boolean index has wrong length: %d instead of %d", mask.Len(), ix.len()))
	}
	return pick{rows: rowsWhere(mask, true)}
}

// byPosition reads a key of iloc.
func byPosition(t *py.Thread, n int, key py.Value) pick {
	position := func(v py.Value, complaint string) int {
		if _, ok := scalar.Native(v).(py.Int); !ok {
			panic(py.TypeError.Errorf("Cannot index by location index with a non-integer key"))
		}
		i := t.ToInt(v)
		if i < -n || i >= n {
			panic(py.IndexError.Errorf("%s", complaint))
		}
		return (i + n) % n
	}
	if s, ok := key.(*py.Slice); ok {
		if isWhole(s) {
			return everything
		}
		start, step, count := s.Indices(t, n)
		return pick{rows: column.Collect(count, func(i int) int { return start + i*step }), sliced: true}
	}
	if !isListLike(key) {
		return pick{rows: []int{position(key, "single positional indexer is out-of-bounds")}, single: true}
	}
	if mask := asMask(t, key); mask != nil {
		return byMask(t, rangeIndex(n), nil, mask)
	}
	return pick{rows: each(t.Items(key), func(v py.Value) int { return position(v, "positional indexers are out-of-bounds") })}
}

// findPartial is find, where a key of a MultiIndex may give only its first depth levels.
func (ix *Index) findPartial(t *py.Thread, key py.Value) (rows []int, depth int) {
	parts, ok := key.(py.Tuple)
	if !ok && ix.isMulti() {
		parts = py.Tuple{key}
	}
	if !ix.isMulti() || len(parts) >= len(ix.levels) {
		return ix.find(t, key), 0
	}
	return column.Where(ix.len(), func(i int) bool {
		for level, part := range parts {
			if !sameCell(t, ix.levels[level].At(i), ix.levels[level].Type.ReadText(t, part)) {
				return false
			}
		}
		return true
	}), len(parts)
}

// byLabel reads a key of loc.
func byLabel(t *py.Thread, ix *Index, key py.Value) pick {
	switch key := key.(type) {
	case *py.Slice:
		return byLabelSlice(t, ix, key)
	case *py.Set, *py.Dict:
		panic(py.TypeError.Errorf("Passing a %s as an indexer is not supported. Use a list instead.", py.TypeName(key)))
	case py.Tuple:
		if slices.ContainsFunc(key, func(v py.Value) bool { return isSeveral(v) || py.IsInstance(v, py.SliceType) }) {
			panic(py.Unsupported("a list or a slice for one level of an index"))
		}
	}
	if mask := asMask(t, key); mask != nil {
		return byMask(t, ix, key, mask)
	}
	if isSeveral(key) {
		p := pick{rows: ix.findAll(t, t.Items(key), "index")}
		if labels, ok := key.(*Index); ok && !ix.isMulti() && !py.IsNone(labels.name()) {
			p.name = labels.name()
		}
		return p
	}
	if first, last, ok := ix.timeSpan(t, key); ok {
		rows := column.Where(ix.len(), func(i int) bool { return !ix.flat.IsNA(i) && !t.Less(ix.label(i), first) && !t.Less(last, ix.label(i)) })
		if len(rows) == 0 {
			panic(py.Unsupported("selecting by %s, which holds no time of the index,", t.Repr(key)))
		}
		return pick{rows: rows}
	}
	rows, depth := ix.findPartial(t, key)
	if len(rows) == 0 {
		panic(py.KeyError.New(key))
	}
	return pick{rows: rows, single: len(rows) == 1 && depth == 0, depth: depth}
}

// findAll returns the positions of several labels, or raises KeyError.
func (ix *Index) findAll(t *py.Thread, wanted []py.Value, axis string) []int {
	rows, missing := []int{}, py.NewList()
	for _, label := range wanted {
		found, _ := ix.findPartial(t, label)
		if rows = append(rows, found...); len(found) == 0 {
			missing.Items = append(missing.Items, label)
		}
	}
	switch {
	case len(missing.Items) == 0:
		return rows
	case len(rows) == 0:
		panic(py.KeyError.Errorf("None of [Index(%s, dtype='%s')] are in the [%s]", t.Repr(missing), column.Infer(t, wanted).Type.Name(t), axis))
	}
	panic(py.KeyError.Errorf("%s not in index", t.Repr(missing)))
}

func byLabelSlice(t *py.Thread, ix *Index, s *py.Slice) pick {
	if isWhole(s) {
		return everything
	}
	if ix.isMulti() || !py.IsNone(s.Step) && t.ToInt(s.Step) < 0 && (!py.IsNone(s.Start) || !py.IsNone(s.Stop)) {
		panic(py.Unsupported("this slice of labels"))
	}
	bound := func(label py.Value, after int) py.Value {
		if py.IsNone(label) {
			return label
		}
		if first, last, ok := ix.timeSpan(t, label); ok {
			requireAscending(t, ix.flat, "a slice by a partial time")
			label = []py.Value{first, last}[after]
		}
		switch rows := ix.find(t, label); {
		case len(rows) > 0 && rows[len(rows)-1]-rows[0] == len(rows)-1:
			return py.Int(rows[0] + after*len(rows))
		case len(rows) == 0 && isMonotonic(t, ix.flat, false):
			label = ix.flat.Type.ReadText(t, label)
			return py.Int(len(column.Where(ix.len(), func(i int) bool { return t.Less(ix.label(i), label) })))
		case len(rows) == 0 && isMonotonic(t, ix.flat, true):
			panic(py.Unsupported("slicing a descending index at a label that it lacks"))
		}
		panic(py.KeyError.New(label))
	}
	return byPosition(t, ix.len(), &py.Slice{Start: bound(s.Start, 0), Stop: bound(s.Stop, 1), Step: s.Step})
}

// bySlice reads the slice in df[a:b], which counts positions if it is of integers.
func bySlice(t *py.Thread, ix *Index, s *py.Slice) pick {
	for _, v := range []py.Value{s.Start, s.Stop} {
		if _, ok := scalar.Native(v).(py.Int); !ok && !py.IsNone(v) {
			return byLabelSlice(t, ix, s)
		}
	}
	if ix.flat.Type.Kind == column.Float && (!py.IsNone(s.Start) || !py.IsNone(s.Stop)) {
		version.Stop(t, "whether a slice of integers counts positions, where the labels are floats,", "write .iloc[a:b] or .loc[a:b]")
	}
	return byPosition(t, ix.len(), s)
}

func isMonotonic(t *py.Thread, c *column.Column, descending bool) bool {
	return !c.HasNA() && slices.IsSortedFunc(upTo(c.Len()), column.SortKey{Column: c, Descending: descending}.Comparer(t))
}
