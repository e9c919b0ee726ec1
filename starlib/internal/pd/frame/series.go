package frame

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// Series is a column with labels.
type Series struct {
	py.Base
	index *Index
	col   *column.Column
	name  py.Value
	view  *view // may be nil
}

var seriesType = py.NewType("pandas.Series", (*Series)(nil))

func (s *Series) values() *column.Column { return s.col }
func (s *Series) with(c *column.Column) py.Value {
	return &Series{index: s.index, col: c, name: s.name}
}
func (s *Series) from(f *Frame) table { return &Series{index: f.index, col: f.cols[0], name: s.name} }

func (s *Series) become(f *Frame) {
	if f.index.labels != s.index.labels {
		s.view = nil
	} else if s.view != nil && f.cols[0] != s.col {
		s.view.change(s.col, f.cols[0])
	}
	s.index, s.col = f.index, f.cols[0]
}

func (s *Series) frame() *Frame {
	label := column.New(column.Objects, []py.Value{nameOr(s.name, py.Int(0))})
	if _, ok := s.name.(py.Str); ok {
		label.Type = column.Strs
	}
	return &Frame{index: s.index, columns: indexOf(label, py.None), cols: []*column.Column{s.col}}
}

func (s *Series) take(rows []int) *Series { return s.choose(pick{rows: rows}).(*Series) }

func (s *Series) reindexed(t *py.Thread, ix *Index) *Series {
	return s.from(s.frame().reindexed(t, ix)).(*Series)
}

func (*Series) Class() *py.Type        { return seriesType }
func (s *Series) Len(*py.Thread) int   { return s.col.Len() }
func (s *Series) Bool(*py.Thread) bool { panic(ambiguous("Series")) }

func (s *Series) Iter(*py.Thread) py.Iterator {
	c := s.col
	return iterate(c.Len(), func(i int) py.Value { return iterated(c, i) })
}

// iterated reads a cell as a loop gets it: a number is Python's, but NumPy's from a nullable type.
func iterated(c *column.Column, i int) py.Value {
	if c.Type.Masked {
		return c.Scalar(i)
	}
	return c.At(i)
}

func (s *Series) Reversed(t *py.Thread) py.Iterator {
	return iterate(s.col.Len(), func(i int) py.Value { return s.GetItem(t, py.Int(s.col.Len()-1-i)) })
}

func (s *Series) Contains(t *py.Thread, label py.Value) bool        { return s.index.Contains(t, label) }
func (s *Series) Copy(*py.Thread, func(py.Value) py.Value) py.Value { return s.with(s.col) }

func (s *Series) Plain(*py.Thread) any {
	panic(py.TypeError.Errorf("a Series cannot be a variable: convert it, with tolist() or to_dict() for instance"))
}

func (s *Series) ToFloat(t *py.Thread) float64 { return t.Float(onlyCell(t, s)) }
func (s *Series) ToInt(t *py.Thread) py.Value  { return t.Call(py.IntType, onlyCell(t, s)) }

func (s *Series) GetItem(t *py.Thread, key py.Value) py.Value {
	if _, ok := key.(py.Str); ok && s.index.flat.Type.Kind == column.Str { // a cell of a row: keep it cheap
		if places := s.index.places(t); places.IsUnique() {
			if at := places.Code(t, key); at >= 0 {
				return s.col.Scalar(at)
			}
		}
	}
	key = resolve(t, key, s)
	if slice, ok := key.(*py.Slice); ok {
		return s.choose(bySlice(t, s.index, slice))
	}
	if s.index.takesAsPosition(t, key) {
		return s.choose(byPosition(t, s.index.len(), key))
	}
	return s.choose(byLabel(t, s.index, key))
}

// hasAttribute reports whether a label can be read as an attribute: pandas' own names come first.
func (ix *Index) hasAttribute(t *py.Thread, name, lacks string) bool {
	kind := ix.flat.Type.Kind
	return (kind == column.Str || kind == column.Object) && ix.Contains(t, py.Str(name)) && !strings.Contains(lacks, " "+name+" ")
}

func (s *Series) Attr(t *py.Thread, name string) py.Value {
	if !s.index.hasAttribute(t, name, seriesLacks) {
		return nil
	}
	return s.GetItem(t, py.Str(name))
}

func (*Series) Define(c *py.Type) {
	defineVector(c)
	defineLabelledVector(c)
	defineTable(c)
	d := py.Members[*Series](c)
	d.New("(data=None, index=None, dtype=None, name=None, copy=None)", func(t *py.Thread, a py.Args) py.Value {
		if _, isArray := a[0].(*Array); isArray && a[4] == py.Value(py.False) {
			panic(py.Unsupported("a Series that shares its cells with an array"))
		}
		return newSeries(t, a)
	})
	d.Settable("name", func(_ *py.Thread, s *Series) py.Value { return s.name }, func(_ *py.Thread, s *Series, v py.Value) { s.name = v })
	d.Settable("index", func(_ *py.Thread, s *Series) py.Value { return lend(&s.index) },
		func(t *py.Thread, s *Series, v py.Value) { relabel(t, &s.index, v) })
	d.Alias("dtypes", "dtype")
	d.Method("keys()", func(_ *py.Thread, s *Series, _ py.Args) py.Value { return lend(&s.index) })
	d.Method("items()", func(_ *py.Thread, s *Series, _ py.Args) py.Value {
		ix, c := s.index, s.col
		return iterate(ix.len(), func(i int) py.Value { return py.Tuple{ix.label(i), iterated(c, i)} })
	})
	d.Method("unique()", func(t *py.Thread, s *Series, _ py.Args) py.Value { return extensionArray(s.col.Unique(t)) })
	d.Method("to_frame(name=?)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		f := s.frame()
		if a[0] != nil {
			f.columns = labelled(t, a[:1:1])
		}
		return f
	})
	d.Method("to_dict(*, into=None)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		dict := dictOf(t, s.index, exported(s.col))
		if py.IsNone(a[0]) {
			return dict
		}
		return convertDict(t, dict, a[0])
	})
	defineSeriesMethods(d)
	defineRemovedOfSeries(removed[*Series]{d})
	d.Lacks(seriesLacks)
}
