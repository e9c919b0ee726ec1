package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// exported reads cells as to_dict gives them: Python's own numbers, and None for NA.
func exported(c *column.Column) func(i int) py.Value {
	return func(i int) py.Value {
		if v := c.At(i); v != scalar.NA {
			return scalar.Native(v)
		}
		return py.None
	}
}

func dictOf(t *py.Thread, keys *Index, value func(i int) py.Value) *py.Dict {
	keys.requireNoGroupKeys(t)
	dict := py.NewDict()
	for i := range keys.len() {
		dict.Set(t, keys.label(i), value(i))
	}
	return dict
}

// convertDict applies the argument into of to_dict: a class, or an object whose class and default are taken.
func convertDict(t *py.Thread, dict, into py.Value) py.Value {
	if _, isClass := into.(*py.Type); isClass {
		return t.Call(into, dict)
	} else if factory := t.LookupAttr(into, "default_factory"); factory != nil {
		return t.Call(py.TypeOf(into), factory, dict)
	}
	return t.Call(py.TypeOf(into), dict)
}

// rowSeries returns a reader of rows, each as a Series of a type.
func (f *Frame) rowSeries(t *py.Thread, dtype column.DType) func(i int) *Series {
	frozen, row := *f, f.rows(t, dtype)
	return func(i int) *Series {
		return &Series{index: frozen.columns, col: row(i), name: frozen.index.label(i)}
	}
}

// withInferredGaps gives a row of iterrows the gaps that pandas does: it types a row whose other
// cells are all texts, or all times, and so turns None into NaN, or into NaT.
func withInferredGaps(t *py.Thread, row *column.Column) *column.Column {
	return column.Lazy(row.Type, row.Len(), func(j int) py.Value {
		if v := row.At(j); !column.IsNA(v) {
			return v
		}
		return inferObjects(t, row, false).At(j)
	})
}

// tupleClasses keeps the classes of itertuples, which a loop over groups would otherwise make each time.
type tupleClasses map[string]*py.Type

func tupleClass(t *py.Thread, name string, fields []string) *py.Type {
	classes, key := py.State[tupleClasses](t), name+"\x00"+strings.Join(fields, "\x00")
	if *classes == nil {
		*classes = tupleClasses{}
	}
	if (*classes)[key] == nil {
		(*classes)[key] = namedtuple.NewClass(t, name, namedtuple.CheckNames(t, name, fields, true))
	}
	return (*classes)[key]
}

func defineFrameRows(d py.Table[*Frame]) {
	d.Method("iterrows()", func(t *py.Thread, f *Frame, _ py.Args) py.Value {
		dtype := f.rowType(t)
		if slices.ContainsFunc(f.cols, func(c *column.Column) bool { return c.Type.Kind != dtype.Kind || c.Type.Masked }) {
			dtype = column.Objects // pandas would turn the integers beside a float into floats
		}
		row, oneArray := f.rowSeries(t, dtype), f.isOneArray()
		mixedGaps := dtype.Kind == column.Object &&
			slices.ContainsFunc(f.cols, func(c *column.Column) bool {
				return c.Type.Kind == column.Object || c.Type.IsTemporal() || c.Type.Masked
			})
		return iterate(f.index.len(), func(i int) py.Value {
			s := row(i)
			if mixedGaps {
				s.col = withInferredGaps(t, s.col)
			}
			if oneArray {
				f.lent(t, s, pick{rows: []int{i}, single: true}, everything)
			}
			return py.Tuple{s.name, s}
		})
	})
	d.Method("itertuples(index=True, name='Pandas')", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		cols, fields := f.cols, each(f.columns.flat.Cells(), t.Str)
		if t.Truth(a[0]) {
			cols, fields = append([]*column.Column{f.index.flat}, cols...), slices.Insert(fields, 0, "Index")
		}
		var class *py.Type
		if !py.IsNone(a[1]) {
			class = tupleClass(t, arg.Str(a[1]), fields)
		}
		return iterate(f.index.len()*min(len(cols), 1), func(i int) py.Value {
			items := each(cols, func(c *column.Column) py.Value { return iterated(c, i) })
			if class == nil {
				return py.Tuple(items)
			}
			return namedtuple.New(class, items...)
		})
	})
	d.Method("items()", func(t *py.Thread, f *Frame, _ py.Args) py.Value {
		frozen := *f
		return iterate(len(f.cols), func(j int) py.Value {
			s := frozen.series(j)
			if j < len(f.cols) && f.cols[j] == s.col {
				f.lent(t, s, everything, pick{rows: []int{j}, single: true})
			}
			return py.Tuple{s.name, s}
		})
	})
	d.Method("to_dict(orient='dict', *, index=True, into=None)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		orient := spelledOut(strings.ToLower(arg.Str(a[0])))
		result := f.toDict(t, orient, t.Truth(a[1]))
		switch {
		case py.IsNone(a[2]):
			return result
		case orient == "records":
			return py.NewList(each(t.Items(result), func(row py.Value) py.Value { return convertDict(t, row, a[2]) })...)
		case orient == "dict":
			for label, inner := range result.(*py.Dict).All() {
				t.SetItem(result, label, convertDict(t, inner, a[2]))
			}
		}
		return convertDict(t, result, a[2])
	})
}

func (f *Frame) toDict(t *py.Thread, orient string, withIndex bool) py.Value {
	f.columns.requireNoGroupKeys(t)
	n, readers := f.index.len(), each(f.cols, exported)
	record := func(i int) py.Value { return dictOf(t, f.columns, func(j int) py.Value { return readers[j](i) }) }
	if !withIndex && orient != "split" && orient != "tight" {
		panic(py.ValueError.Errorf("'index=False' is only valid when 'orient' is 'split' or 'tight'"))
	}
	switch orient {
	case "dict":
		return dictOf(t, f.columns, func(j int) py.Value { return dictOf(t, f.index, readers[j]) })
	case "list":
		return dictOf(t, f.columns, func(j int) py.Value { return py.NewList(column.Collect(n, readers[j])...) })
	case "series":
		return dictOf(t, f.columns, func(j int) py.Value { return f.series(j) })
	case "records":
		return py.NewList(column.Collect(n*min(len(readers), 1), record)...)
	case "index":
		if !f.index.places(t).IsUnique() {
			panic(py.ValueError.Errorf("DataFrame index must be unique for orient='index'."))
		}
		return dictOf(t, f.index, record)
	case "split":
		parts := py.NewDict()
		if withIndex {
			parts.SetStr("index", toList(f.index.flat))
		}
		parts.SetStr("columns", toList(f.columns.flat))
		parts.SetStr("data", py.NewList(column.Collect(n, func(i int) py.Value {
			return py.NewList(column.Collect(len(readers), func(j int) py.Value { return readers[j](i) })...)
		})...))
		return parts
	case "tight":
		panic(py.Unsupported("to_dict('tight')"))
	}
	panic(py.ValueError.Errorf("orient '%s' not understood", orient))
}
