package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
)

// Index labels the rows or the columns of a frame. With several levels it is a MultiIndex.
type Index struct {
	py.Base
	*labels
	names []py.Value
	// owner is where the index that a script took from a frame is kept, so that it can be renamed.
	owner **Index
}

// labels is the part of an index that its renamed copies share.
type labels struct {
	levels  []*column.Column
	flat    *column.Column
	counts  bool // they are 0, 1, 2…
	ranged  bool // pandas would hold them as a RangeIndex
	locator *column.Locator
	freq    py.Value // of the date_range that made them, or nil
	// madeAt is the frequency of the range that they are, or that they derive from; or nil.
	madeAt *pdtime.Offset
	// groupKeys are the columns that pandas 3 would not have given to the function of a groupby's apply.
	groupKeys []py.Value
	// counted marks the labels of value_counts, and the columns that reset_index makes of them.
	counted bool
}

func (l *labels) setFrequency(freq *pdtime.Offset) { l.freq, l.madeAt = freq, freq }

func newIndex(levels []*column.Column, names []py.Value) *Index {
	return &Index{labels: &labels{levels: levels, flat: column.Zip(levels)}, names: names}
}

func indexOf(c *column.Column, name py.Value) *Index {
	return newIndex([]*column.Column{c}, []py.Value{name})
}

func rangeIndex(n int) *Index {
	ix := indexOf(column.Counting(0, 1, n), py.None)
	ix.counts, ix.ranged = true, true
	return ix
}

// labelled makes an index of labels. If all are tuples of one length, it has that many levels.
func labelled(t *py.Thread, cells []py.Value) *Index {
	depth := 0
	for i, v := range cells {
		tuple, _ := v.(py.Tuple)
		if len(tuple) < 2 || i > 0 && len(tuple) != depth {
			depth = 0
			break
		}
		depth = len(tuple)
	}
	if depth == 0 {
		return indexOf(column.Infer(t, cells), py.None)
	}
	return newIndex(column.Collect(depth, func(level int) *column.Column {
		return column.Infer(t, each(cells, func(v py.Value) py.Value { return v.(py.Tuple)[level] }))
	}), slices.Repeat([]py.Value{py.None}, depth))
}

// toIndex reads an index or columns argument.
func toIndex(t *py.Thread, v py.Value) *Index {
	switch v := v.(type) {
	case *Index:
		return v.named(v.names...)
	case *Series:
		return indexOf(v.col, v.name)
	case *Array:
		return indexOf(toColumn(t, v), py.None)
	}
	if !isListLike(v) {
		panic(py.TypeError.Errorf("Index(...) must be called with a collection of some kind, %s was passed", t.Repr(v)))
	}
	cells := t.Items(v)
	if len(cells) > 0 && isSeveral(cells[0]) {
		panic(py.Unsupported("an index made from a list of lists"))
	}
	return labelled(t, cells)
}

func (ix *Index) named(names ...py.Value) *Index { return &Index{labels: ix.labels, names: names} }
func (ix *Index) len() int                       { return ix.flat.Len() }
func (ix *Index) label(i int) py.Value           { return iterated(ix.flat, i) }
func (ix *Index) values() *column.Column         { return ix.flat }
func (ix *Index) isMulti() bool                  { return len(ix.levels) > 1 }

// scalar returns a label as indexing gives it.
func (ix *Index) scalar(i int) py.Value {
	switch {
	case ix.ranged:
		return ix.label(i)
	case ix.isMulti():
		return py.Tuple(each(ix.levels, func(c *column.Column) py.Value { return c.Scalar(i) }))
	}
	return ix.flat.Scalar(i)
}

func (ix *Index) name() py.Value {
	if ix.isMulti() {
		return py.None
	}
	return ix.names[0]
}

func (ix *Index) with(c *column.Column) py.Value {
	if c.Type == column.Bools {
		return &Array{col: c}
	}
	changed := indexOf(c, ix.name())
	if c.Type.Kind == column.DateTime {
		changed.madeAt = ix.madeAt
	}
	return changed
}

func (ix *Index) take(rows []int) *Index {
	taken := newIndex(each(ix.levels, func(c *column.Column) *column.Column { return c.Take(rows) }), ix.names)
	taken.madeAt, taken.groupKeys, taken.counted = ix.madeAt, ix.groupKeys, ix.counted
	taken.ranged = ix.ranged && !slices.Contains(rows, -1)
	for i := 1; i < len(rows) && taken.ranged; i++ {
		taken.ranged = rows[i] != rows[0] && rows[i]-rows[i-1] == rows[1]-rows[0]
	}
	return taken
}

func (ix *Index) onlyLevels(levels []int) *Index {
	return newIndex(pickAt(ix.levels, levels), pickAt(ix.names, levels))
}

func (ix *Index) places(t *py.Thread) *column.Locator {
	if ix.locator == nil {
		ix.locator = ix.flat.Locator(t)
	}
	return ix.locator
}

// find returns the positions of a whole label.
func (ix *Index) find(t *py.Thread, label py.Value) []int {
	if n, ok := label.(py.Int); ok && ix.counts {
		if n < 0 || int(n) >= ix.len() {
			return nil
		}
		return []int{int(n)}
	}
	if text, ok := label.(py.Str); ok && ix.flat.Type.Kind == column.DateTime && len(text) < len("2006-01-02") {
		panic(py.Unsupported("selecting dates by a partial text such as %s", t.Repr(text)))
	}
	return ix.places(t).Find(t, ix.flat.Type.ReadText(t, label))
}

// level returns the position of a level, given by name or number.
func (ix *Index) level(t *py.Thread, key py.Value) int {
	if at := ix.levelNamed(t, key); at >= 0 {
		return at
	}
	if _, ok := key.(py.Int); !ok {
		panic(py.KeyError.Errorf("Level %s not found", t.Str(key)))
	}
	return t.Position(key, len(ix.levels), "level")
}

func (ix *Index) levelNamed(t *py.Thread, name py.Value) int {
	return slices.IndexFunc(ix.names, func(own py.Value) bool { return !py.IsNone(own) && t.Equal(own, name) })
}

func (ix *Index) levelsOf(t *py.Thread, keys py.Value) []int {
	return each(itemsOf(t, keys), func(key py.Value) int { return ix.level(t, key) })
}

func sameCell(t *py.Thread, a, b py.Value) bool {
	if column.IsNA(a) || column.IsNA(b) {
		return column.IsNA(a) && column.IsNA(b)
	}
	return t.Equal(a, b)
}

func sameCells(t *py.Thread, a, b *column.Column) bool {
	return a == b || a.Len() == b.Len() && slices.EqualFunc(a.Cells(), b.Cells(), func(v, w py.Value) bool { return sameCell(t, v, w) })
}

func (ix *Index) equals(t *py.Thread, other *Index) bool {
	return ix.counts && other.counts && ix.len() == other.len() ||
		slices.EqualFunc(ix.levels, other.levels, func(a, b *column.Column) bool { return sameCells(t, a, b) })
}

// rowsFor returns where each label of target is, or -1. It is nil if the two are equal.
func (ix *Index) rowsFor(t *py.Thread, target *Index) []int {
	if ix.equals(t, target) {
		return nil
	}
	if len(ix.levels) != len(target.levels) && ix.len() > 0 && target.len() > 0 {
		panic(py.Unsupported("aligning indexes with different numbers of levels"))
	}
	places := ix.places(t)
	if !places.IsUnique() {
		panic(py.ValueError.Errorf("cannot reindex on an axis with duplicate labels"))
	}
	return column.Collect(target.len(), func(i int) int { return places.Code(t, ix.flat.Type.ReadText(t, target.label(i))) })
}

// appendAll joins indexes end to end. A name stays if all have it.
func appendAll(t *py.Thread, parts ...*Index) *Index {
	names := slices.Clone(parts[0].names)
	for _, part := range parts {
		if len(part.levels) != len(names) {
			return indexOf(column.Concat(t, each(parts, (*Index).values)...), py.None)
		}
		for level := range names {
			names[level] = sharedName(t, names[level], part.names[level])
		}
	}
	if filled := slices.DeleteFunc(slices.Clone(parts), func(ix *Index) bool { return ix.len() == 0 }); len(filled) > 0 {
		parts = filled
	}
	all := newIndex(column.Collect(len(names), func(level int) *column.Column {
		return column.Concat(t, each(parts, func(ix *Index) *column.Column { return ix.levels[level] })...)
	}), names)
	all.groupKeys = parts[0].groupKeys
	if all.flat.Type.Kind == column.DateTime {
		all.madeAt = parts[0].madeAt
	}
	return all
}

func sharedName(t *py.Thread, a, b py.Value) py.Value {
	if t.Equal(a, b) {
		return a
	}
	return py.None
}

// plus returns the index with one more label.
func (ix *Index) plus(t *py.Thread, label py.Value) *Index {
	if ix.counts && label == py.Int(ix.len()) {
		return rangeIndex(ix.len() + 1).named(ix.names...)
	}
	added := indexOf(column.Infer(t, []py.Value{ix.flat.Type.ReadText(t, label)}), py.None)
	if ix.isMulti() {
		parts := append(itemsOf(t, label), slices.Repeat([]py.Value{py.Str("")}, len(ix.levels))...)
		added = labelled(t, []py.Value{py.Tuple(parts[:len(ix.levels)])})
	}
	return appendAll(t, ix, added.named(ix.names...))
}

func (ix *Index) unique(t *py.Thread) *Index { return ix.take(ix.places(t).Firsts) }

func (ix *Index) order(t *py.Thread) []int {
	return column.Order(t, each(ix.levels, func(c *column.Column) column.SortKey { return column.SortKey{Column: c} })...)
}

// sorted sorts the labels if they can be compared.
func (ix *Index) sorted(t *py.Thread) *Index {
	if t.Catch(py.TypeError, func() { ix = ix.take(ix.order(t)) }) != nil {
		panic(py.Unsupported("ordering labels of mixed types"))
	}
	return ix
}

// union returns the labels of all, in order of appearance or sorted. Equal indexes stay as they are.
func union(t *py.Thread, sort bool, parts ...*Index) *Index {
	if !slices.ContainsFunc(parts, func(ix *Index) bool { return !ix.equals(t, parts[0]) }) {
		return parts[0]
	}
	all := appendAll(t, parts...).unique(t)
	if sort {
		return all.sorted(t)
	}
	return all
}

// filter returns the labels that other has, or those that it lacks, once each.
func (ix *Index) filter(t *py.Thread, other *Index, shared bool) *Index {
	ix = ix.unique(t)
	return ix.take(column.Where(ix.len(), func(i int) bool { return (len(other.find(t, ix.label(i))) > 0) == shared }))
}

// lend returns the index for a script, which may rename it in its owner.
func lend(owner **Index) *Index {
	return &Index{labels: (*owner).labels, names: (*owner).names, owner: owner}
}

func (ix *Index) rename(t *py.Thread, names py.Value) {
	renamed := itemsOf(t, names)
	if py.IsMapping(names) {
		panic(py.Unsupported("renaming levels by a mapping"))
	} else if !ix.isMulti() && len(renamed) != 1 {
		renamed = listOf(t, names)
	}
	if len(renamed) != len(ix.levels) {
		panic(py.ValueError.Errorf("Length of new names must be %d, got %d", len(ix.levels), len(renamed)))
	}
	if ix.names = renamed; ix.owner != nil && (*ix.owner).labels == ix.labels {
		*ix.owner = ix.named(renamed...)
	}
}

// relabel replaces an index with one of the same length.
func relabel(t *py.Thread, owner **Index, v py.Value) {
	ix := toIndex(t, v)
	if ix.len() != (*owner).len() {
		panic(py.ValueError.Errorf("Length mismatch: Expected axis has %d elements, new values have %d elements", (*owner).len(), ix.len()))
	}
	*owner = ix
}
