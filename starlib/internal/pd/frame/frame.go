package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// Frame is a DataFrame.
type Frame struct {
	py.Base
	index, columns *Index
	cols           []*column.Column // shared with other frames: replace it, never write to it
	group          py.Value         // the key of the group that it is, in a function given to groupby
}

var frameType = py.NewType("pandas.DataFrame", (*Frame)(nil))

func (f *Frame) frame() *Frame       { return f }
func (f *Frame) from(g *Frame) table { return &Frame{index: g.index, columns: g.columns, cols: g.cols} }
func (f *Frame) become(g *Frame)     { *f = *g }
func (f *Frame) series(j int) *Series {
	return &Series{index: f.index, col: f.cols[j], name: f.columns.label(j)}
}

// shallow returns a copy whose list of columns may be written to.
func (f *Frame) shallow() *Frame {
	return &Frame{index: f.index, columns: f.columns, cols: slices.Clone(f.cols)}
}

func (f *Frame) take(rows []int) *Frame {
	taken := f.mapped(column.Select(rows).From)
	taken.index = f.index.take(rows)
	return taken
}

func (f *Frame) takeColumns(places []int) *Frame {
	return &Frame{index: f.index, columns: f.columns.take(places), cols: pickAt(f.cols, places)}
}

func (f *Frame) mapped(change func(c *column.Column) *column.Column) *Frame {
	return &Frame{index: f.index, columns: f.columns, cols: each(f.cols, change)}
}

func (f *Frame) withIndex(ix *Index) *Frame {
	return &Frame{index: ix, columns: f.columns, cols: f.cols}
}

// renumbered applies ignore_index.
func (f *Frame) renumbered(ignoreIndex bool) *Frame {
	if ignoreIndex {
		return f.withIndex(rangeIndex(f.index.len()))
	}
	return f
}

// reindexed returns the rows that have the labels of ix, with gaps for those that it lacks.
func (f *Frame) reindexed(t *py.Thread, ix *Index) *Frame {
	if rows := f.index.rowsFor(t, ix); rows != nil {
		f = f.mapped(column.Select(rows).From)
	}
	return f.withIndex(ix)
}

func (f *Frame) reindexedColumns(t *py.Thread, columns *Index) *Frame {
	cols := f.cols
	if places := f.columns.rowsFor(t, columns); places != nil {
		cols = each(places, func(j int) *column.Column {
			if j < 0 {
				return column.Repeat(t, column.Floats.Missing(), f.index.len())
			}
			return f.cols[j]
		})
	}
	return &Frame{index: f.index, columns: columns, cols: cols}
}

// placesOf returns the positions of one column or a list of them. None stands for all.
func (f *Frame) placesOf(t *py.Thread, labels py.Value) []int {
	switch {
	case py.IsNone(labels):
		return upTo(len(f.cols))
	case isSeveral(labels), isListLike(labels) && !f.columns.isMulti():
		return f.columns.findAll(t, t.Items(labels), "columns")
	}
	return byLabel(t, f.columns, labels).rows
}

// key returns the column, or else the level of the index, that has a name.
func (f *Frame) key(t *py.Thread, name py.Value) *column.Column {
	places, level := f.columns.find(t, name), f.index.levelNamed(t, name)
	switch {
	case len(places) > 0 && level >= 0:
		panic(py.ValueError.Errorf("'%s' is both an index level and a column label, which is ambiguous.", t.Str(name)))
	case len(places) > 1:
		panic(py.ValueError.Errorf("The column label '%s' is not unique.", t.Str(name)))
	case len(places) == 1:
		return f.cols[places[0]]
	case level < 0:
		panic(py.KeyError.New(name))
	}
	return f.index.levels[level]
}

// rowType is the type that holds the cells of every column.
func (f *Frame) rowType(t *py.Thread) column.DType {
	if len(f.cols) == 0 {
		return column.Objects
	}
	dtype := f.cols[0].Type
	for _, c := range f.cols[1:] {
		dtype = column.Common(t, dtype, c.Type)
	}
	return dtype
}

// row returns the cells of a row, which rowType or object must hold.
func (f *Frame) row(t *py.Thread, i int, dtype column.DType) *column.Column {
	return f.rows(t, dtype)(i)
}

// rows is row for a loop.
func (f *Frame) rows(t *py.Thread, dtype column.DType) func(i int) *column.Column {
	cols := f.cols
	cell := func(i, j int) py.Value {
		v := cols[j].At(i)
		if dtype.Kind == column.Object || dtype == cols[j].Type {
			return v
		}
		if held, ok := dtype.Hold(t, v); ok {
			return held
		}
		return v
	}
	return func(i int) *column.Column {
		return column.Lazy(dtype, len(cols), func(j int) py.Value { return cell(i, j) })
	}
}

func (f *Frame) transposed(t *py.Thread) *Frame {
	dtype := f.rowType(t)
	return &Frame{index: f.columns, columns: f.index, cols: column.Collect(f.index.len(), func(i int) *column.Column { return f.row(t, i, dtype) })}
}

func (*Frame) Class() *py.Type                 { return frameType }
func (f *Frame) Len(*py.Thread) int            { return f.index.len() }
func (f *Frame) Bool(*py.Thread) bool          { panic(ambiguous("DataFrame")) }
func (f *Frame) Iter(t *py.Thread) py.Iterator { return f.columns.Iter(t) }

func (f *Frame) Contains(t *py.Thread, label py.Value) bool        { return f.columns.Contains(t, label) }
func (f *Frame) Copy(*py.Thread, func(py.Value) py.Value) py.Value { return f.from(f) }

func (f *Frame) Plain(*py.Thread) any {
	panic(py.TypeError.Errorf("a DataFrame cannot be a variable: convert it, with to_dict(\"records\") for instance"))
}

func (f *Frame) pickRows(t *py.Thread, key py.Value) pick {
	if s, ok := key.(*py.Slice); ok {
		return bySlice(t, f.index, s)
	}
	if _, labelled := key.(*Series); !labelled && t.Len(key) != f.index.len() {
		panic(py.ValueError.Errorf("Item wrong length %d instead of %d.", t.Len(key), f.index.len()))
	}
	return byLabel(t, f.index, key)
}

func (f *Frame) GetItem(t *py.Thread, key py.Value) py.Value {
	switch key = resolve(t, key, f); {
	case py.IsInstance(key, frameType):
		return keepWhere(t, f, key, column.Floats.Missing(), true, false)
	case py.IsInstance(key, py.SliceType), asMask(t, key) != nil:
		return f.choose(t, f.pickRows(t, key), everything)
	case isSeveral(key) && !py.IsInstance(key, py.SetType) && !py.IsInstance(key, py.DictType):
		chosen := f.takeColumns(f.placesOf(t, key))
		chosen.columns.groupKeys = nil
		return chosen
	}
	f.columns.requireCountName(t, key)
	p := byLabel(t, f.columns, key)
	if p.depth > 0 && len(p.rows) == 1 && p.of(f.columns).label(0) == py.Str("") {
		return &Series{index: f.index, col: f.cols[p.rows[0]], name: key}
	}
	return f.lent(t, f.choose(t, everything, p), everything, p)
}

func (f *Frame) Attr(t *py.Thread, name string) py.Value {
	if name == "name" && f.group != nil {
		return f.group
	}
	if !f.columns.hasAttribute(t, name, frameLacks) {
		return nil
	}
	return f.GetItem(t, py.Str(name))
}

func (*Frame) Define(c *py.Type) {
	defineTable(c)
	d := py.Members[*Frame](c)
	defineFrameConstructors(d)
	defineFrameRows(d)
	defineFrameColumns(d)
	defineRemovedOfFrame(removed[*Frame]{d})
	d.Settable("columns", func(t *py.Thread, f *Frame) py.Value {
		f.columns.requireNoGroupKeys(t)
		return lend(&f.columns)
	}, func(t *py.Thread, f *Frame, v py.Value) { relabel(t, &f.columns, v) })
	d.Settable("index", func(_ *py.Thread, f *Frame) py.Value { return lend(&f.index) }, func(t *py.Thread, f *Frame, v py.Value) {
		if len(f.cols) == 0 {
			f.index = toIndex(t, v)
			return
		}
		relabel(t, &f.index, v)
	})
	d.Method("keys()", func(_ *py.Thread, f *Frame, _ py.Args) py.Value { return lend(&f.columns) })
	d.Property("shape", func(_ *py.Thread, f *Frame) py.Value { return py.Tuple{py.Int(f.index.len()), py.Int(len(f.cols))} })
	d.Property("size", func(_ *py.Thread, f *Frame) py.Value { return py.Int(f.index.len() * len(f.cols)) })
	d.Property("ndim", func(*py.Thread, *Frame) py.Value { return py.Int(2) })
	d.Property("empty", func(_ *py.Thread, f *Frame) py.Value { return py.Bool(f.index.len()*len(f.cols) == 0) })
	d.Property("dtypes", func(_ *py.Thread, f *Frame) py.Value {
		return &Series{index: f.columns, col: column.New(column.Objects, each(f.cols, func(c *column.Column) py.Value { return c.Type })), name: py.None}
	})
	d.Property("T", func(t *py.Thread, f *Frame) py.Value { return f.transposed(t) })
	d.Method("transpose()", func(t *py.Thread, f *Frame, _ py.Args) py.Value { return f.transposed(t) })
	d.Property("values", func(t *py.Thread, f *Frame) py.Value { return f.matrix(t) })
	d.Method("to_numpy(dtype=None, copy=False)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		return f.mapped(func(c *column.Column) *column.Column { return castArray(t, c, a[0]).col }).matrix(t)
	})
	d.Lacks(frameLacks)
}
