package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// The classes of index.
var (
	indexType         = py.NewType("pandas.Index", (*Index)(nil))
	rangeIndexType    = py.NewType("pandas.RangeIndex", rangeIndexClass{}, indexType)
	multiIndexType    = py.NewType("pandas.MultiIndex", multiIndexClass{}, indexType)
	datetimeIndexType = py.NewType("pandas.DatetimeIndex", datetimeIndex{}, indexType)
)

func (ix *Index) Class() *py.Type {
	switch {
	case ix.ranged:
		return rangeIndexType
	case ix.isMulti():
		return multiIndexType
	case ix.flat.Type.Kind == column.DateTime:
		return datetimeIndexType
	}
	return indexType
}

func (ix *Index) Len(*py.Thread) int { return ix.len() }

func (ix *Index) Bool(*py.Thread) bool { panic(ambiguous(ix.Class().Name)) }

func (ix *Index) Iter(t *py.Thread) py.Iterator {
	ix.requireNoGroupKeys(t)
	return iterate(ix.len(), ix.label)
}

func (ix *Index) Reversed(*py.Thread) py.Iterator {
	return iterate(ix.len(), func(i int) py.Value { return ix.scalar(ix.len() - 1 - i) })
}

func (ix *Index) Contains(t *py.Thread, label py.Value) bool {
	rows, _ := ix.findPartial(t, label)
	return len(rows) > 0
}

func (ix *Index) GetItem(t *py.Thread, key py.Value) py.Value {
	p := byPosition(t, ix.len(), key)
	if p.single {
		return ix.scalar(p.rows[0])
	}
	return p.of(ix)
}

// Attr gives an index of times the attributes that a Series has under dt.
func (ix *Index) Attr(t *py.Thread, name string) py.Value {
	if !ix.flat.Type.IsTemporal() || timesType.Lookup(name) == nil {
		return nil
	}
	return t.GetAttr(&times{of: ix}, name)
}

func (ix *Index) series() *Series { return &Series{index: ix, col: ix.flat, name: ix.name()} }

func (*Index) Define(c *py.Type) {
	defineVector(c)
	defineLabelledVector(c)
	d := py.Members[*Index](c)
	d.New("(data, dtype=None, name=None)", func(t *py.Thread, a py.Args) py.Value {
		ix := toIndex(t, a[0])
		if !py.IsNone(a[1]) {
			ix = indexOf(ix.flat.Cast(t, column.ParseDType(t, a[1])), ix.name())
		}
		if !py.IsNone(a[2]) {
			ix.rename(t, a[2])
		}
		return ix
	})
	d.Settable("name", func(_ *py.Thread, ix *Index) py.Value { return ix.name() },
		func(t *py.Thread, ix *Index, v py.Value) { ix.rename(t, py.Tuple{v}) })
	d.Settable("names", func(_ *py.Thread, ix *Index) py.Value { return py.NewList(slices.Clone(ix.names)...) },
		func(t *py.Thread, ix *Index, v py.Value) { ix.rename(t, v) })
	d.Property("nlevels", func(_ *py.Thread, ix *Index) py.Value { return py.Int(len(ix.levels)) })
	d.Property("has_duplicates", func(t *py.Thread, ix *Index) py.Value { return py.Bool(!ix.places(t).IsUnique()) })
	d.Method("rename(name)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		renamed := ix.named()
		renamed.rename(t, a[0])
		return renamed
	})
	d.Method("copy()", func(_ *py.Thread, ix *Index, _ py.Args) py.Value { return ix.named(ix.names...) })
	d.Method("to_series(index=None, name=None)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		s := ix.series()
		if !py.IsNone(a[0]) {
			relabel(t, &s.index, a[0])
		}
		if !py.IsNone(a[1]) {
			s.name = a[1]
		}
		return s
	})
	d.Method("to_frame(index=True, name=?)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		names := column.Collect(len(ix.names), func(i int) py.Value { return nameOr(ix.names[i], py.Int(i)) })
		if a[1] != nil {
			names = listOf(t, a[1])
		}
		return (&Frame{index: ix, columns: labelled(t, names), cols: ix.levels}).renumbered(!t.Truth(a[0]))
	})
	d.Method("to_flat_index()", func(_ *py.Thread, ix *Index, _ py.Args) py.Value { return indexOf(ix.flat, ix.name()) })
	d.Method("get_level_values(level)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		return ix.onlyLevels([]int{ix.level(t, a[0])})
	})
	d.Method("droplevel(level=0)", func(t *py.Thread, ix *Index, a py.Args) py.Value { return ix.dropLevels(t, a[0]) })
	d.Method("get_loc(key)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		p := byLabel(t, ix, a[0])
		if !p.single {
			panic(py.Unsupported("get_loc of a label that repeats"))
		}
		return py.Int(p.rows[0])
	})
	d.Method("equals(other)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		other, ok := a[0].(*Index)
		return py.Bool(ok && ix.equals(t, other))
	})
	defineIndexSets(d)
	defineIndexMoves(d)
	d.Lacks(indexLacks)
}

func nameOr(name, otherwise py.Value) py.Value {
	if py.IsNone(name) {
		return otherwise
	}
	return name
}

func (ix *Index) dropLevels(t *py.Thread, keys py.Value) *Index {
	kept := others(len(ix.levels), ix.levelsOf(t, keys))
	if len(kept) == 0 {
		panic(py.ValueError.Errorf("Cannot remove all levels from an index: at least one level must be left."))
	}
	return ix.onlyLevels(kept)
}

// defineIndexSets declares the methods that choose among labels.
func defineIndexSets(d py.Table[*Index]) {
	d.Method("unique(level=None)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		if !py.IsNone(a[0]) {
			ix = ix.onlyLevels([]int{ix.level(t, a[0])})
		}
		return ix.unique(t)
	})
	d.Method("duplicated(keep='first')", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		return &Array{col: repeats(t, ix.places(t), a[0])}
	})
	d.Method("drop_duplicates(*, keep='first')", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		return ix.take(rowsWhere(repeats(t, ix.places(t), a[0]), false))
	})
	d.Method("repeat(repeats)", func(t *py.Thread, ix *Index, a py.Args) py.Value { return ix.take(repeatedRows(t, ix.len(), a[0])) })
	d.Method("dropna()", func(_ *py.Thread, ix *Index, _ py.Args) py.Value { return ix.take(completeRows(ix.len(), ix.levels)) })
	d.Method("drop(labels, errors='raise')", func(t *py.Thread, ix *Index, a py.Args) py.Value { return ix.take(ix.without(t, a[0], a[1])) })
	d.Method("sort_values(*, ascending=True, na_position='last', key=None)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		return ix.take(sortOrder(t, ix.sortKeys(t, a[2]), a[0], a[1]))
	})
	d.Method("append(other)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		if other, ok := a[0].(*Index); ok {
			return appendAll(t, ix, other)
		}
		return appendAll(t, append([]*Index{ix}, each(arg.Items(t, a[0]), func(v py.Value) *Index { return arg.As[*Index](v, "an Index") })...)...)
	})
	d.Method("insert(loc, item)", func(t *py.Thread, ix *Index, a py.Args) py.Value {
		if isSeveral(a[1]) {
			panic(py.Unsupported("inserting several labels"))
		}
		return ix.plus(t, a[1]).take(slices.Insert(upTo(ix.len()), insertionPoint(t, a[0], ix.len()), ix.len()))
	})
	combine := func(signature string, f func(t *py.Thread, ix, other *Index) (result *Index, sortByDefault bool)) {
		d.Method(signature, func(t *py.Thread, ix *Index, a py.Args) py.Value {
			result, sortByDefault := f(t, ix, toIndex(t, a[0]))
			if t.Truth(a[1]) || py.IsNone(a[1]) && sortByDefault {
				return result.sorted(t)
			}
			return result
		})
	}
	combine("difference(other, sort=None)", func(t *py.Thread, ix, other *Index) (*Index, bool) { return ix.filter(t, other, false), true })
	combine("intersection(other, sort=False)", func(t *py.Thread, ix, other *Index) (*Index, bool) { return ix.filter(t, other, true), true })
	combine("symmetric_difference(other, *, sort=None)", func(t *py.Thread, ix, other *Index) (*Index, bool) {
		return appendAll(t, ix.filter(t, other, false), other.filter(t, ix, false)), true
	})
	combine("union(other, sort=None)", func(t *py.Thread, ix, other *Index) (*Index, bool) {
		if !ix.places(t).IsUnique() || !other.places(t).IsUnique() {
			panic(py.Unsupported("the union of indexes whose labels repeat"))
		}
		return union(t, false, ix, other), ix.len() > 0 && other.len() > 0 && !ix.equals(t, other)
	})
}

func insertionPoint(t *py.Thread, v py.Value, n int) int {
	at := arg.Int(t, v)
	if at < -n || at > n {
		panic(py.IndexError.Errorf("index %d is out of bounds for axis 0 with size %d", at, n))
	}
	if at < 0 {
		return at + n
	}
	return at
}

// without returns the positions that remain when some labels are dropped.
func (ix *Index) without(t *py.Thread, dropped, errors py.Value) []int {
	var gone []int
	missing := py.NewList()
	for _, label := range listOf(t, dropped) {
		rows, _ := ix.findPartial(t, label)
		if gone = append(gone, rows...); len(rows) == 0 {
			missing.Items = append(missing.Items, label)
		}
	}
	if len(missing.Items) > 0 && errors != py.Str("ignore") {
		panic(py.KeyError.Errorf("%s not found in axis", t.Repr(missing)))
	}
	return others(ix.len(), gone)
}
