package frame

import (
	"math"
	"slices"
	"sort"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// categories is the cat accessor.
type categories struct {
	py.Base
	of *Series
}

var categoriesType = py.NewType("pandas.CategoricalAccessor", (*categories)(nil))

func newCategories(_ *py.Thread, s *Series) py.Value {
	if s.col.Type.Kind != column.Category {
		panic(py.AttributeError.Errorf("Can only use .cat accessor with a 'category' dtype"))
	}
	return &categories{of: s}
}

func (*categories) Class() *py.Type { return categoriesType }

func (*categories) Define(c *py.Type) {
	d := py.Members[*categories](c)
	d.Property("categories", func(_ *py.Thread, cat *categories) py.Value { return asIndex(cat.of.col.Type.Categories) })
	recode := func(t *py.Thread, s *Series, names, ordered py.Value) py.Value {
		return s.with(s.col.Plain().Cast(t, categoricalType(t, names, nameOr(ordered, py.Bool(s.col.Type.Ordered)))))
	}
	d.Method("set_categories(new_categories, ordered=None)", func(t *py.Thread, cat *categories, a py.Args) py.Value { return recode(t, cat.of, a[0], a[1]) })
	d.Method("reorder_categories(new_categories, ordered=None)", func(t *py.Thread, cat *categories, a py.Args) py.Value {
		if !t.Equal(py.NewSet(t).With(t, a[0]), py.NewSet(t, cat.of.col.Type.Categories.Cells()...)) {
			panic(py.ValueError.Errorf("items in new_categories are not the same as in old categories"))
		}
		return recode(t, cat.of, a[0], a[1])
	})
	d.Method("add_categories(new_categories)", func(t *py.Thread, cat *categories, a py.Args) py.Value {
		return recode(t, cat.of, py.Tuple(slices.Concat(cat.of.col.Type.Categories.Cells(), itemsOf(t, a[0]))), py.None)
	})
	d.Property("ordered", func(_ *py.Thread, cat *categories) py.Value { return py.Bool(cat.of.col.Type.Ordered) })
	d.Property("codes", func(t *py.Thread, cat *categories) py.Value {
		return &Series{index: cat.of.index, col: narrowest(t, cat.of.col.Codes(t)), name: py.None}
	})
}

func categoricalType(t *py.Thread, names, ordered py.Value) column.DType {
	dtype := column.DType{Kind: column.Category, Ordered: t.Truth(ordered)}
	if !py.IsNone(names) {
		if dtype.Categories = toColumn(t, names); !dtype.Categories.Locator(t).IsUnique() || dtype.Categories.HasNA() {
			panic(py.ValueError.Errorf("Categorical categories must be unique and not null"))
		}
	}
	return dtype
}

// cut sorts numbers into bins.
func cut(t *py.Thread, a py.Args) py.Value {
	if !isListLike(a[0]) {
		panic(py.ValueError.Errorf("Input array must be 1 dimensional"))
	}
	var edges *column.Column
	right := t.Truth(a[2])
	if isListLike(a[1]) {
		edges = toColumn(t, a[1])
	} else {
		edges = evenEdges(t, toColumn(t, a[0]), arg.Int(t, a[1]), right)
	}
	if !isMonotonic(t, edges, false) || !edges.Locator(t).IsUnique() {
		panic(py.ValueError.Errorf("bins must increase monotonically."))
	}
	labels := column.Counting(0, 1, edges.Len()-1)
	if a[3] != py.Value(py.False) {
		names := a[3]
		if py.IsNone(names) {
			names = asIndex(binLabels(t, edges, right, t.Truth(a[4])))
		}
		dtype := categoricalType(t, names, py.True)
		labels = column.New(dtype, dtype.Categories.Cells())
	}
	if labels.Len() != edges.Len()-1 {
		panic(py.ValueError.Errorf("Bin labels must be one fewer than the number of bin edges"))
	}
	bin := func(v py.Value) int {
		if column.IsNA(v) {
			return -1
		}
		above := sort.Search(edges.Len(), func(k int) bool { return t.Less(v, edges.At(k)) || right && t.Equal(v, edges.At(k)) })
		if above == 0 && t.Truth(a[4]) && t.Equal(v, edges.At(0)) {
			return 0
		} else if above == edges.Len() {
			return -1
		}
		return above - 1
	}
	binned := labels.Take(each(toColumn(t, a[0]).Cells(), func(v py.Value) int { return bin(scalar.Native(v)) }))
	if py.IsNone(a[3]) && edges.Type.Kind == column.Int && (!right || !t.Truth(a[4])) && binned.HasNA() { // some uses then show the edges as floats
		panic(py.Unsupported("cut at integers, without labels, of values that fall in no bin"))
	}
	if s, ok := a[0].(*Series); ok {
		return s.with(binned)
	}
	return extensionArray(binned)
}

// quantileCut is cut at quantiles.
func quantileCut(t *py.Thread, a py.Args) py.Value {
	c, levels := toColumn(t, a[0]), each(itemsOf(t, a[1]), t.ToFloat)
	if !isListLike(a[1]) {
		parts := arg.Int(t, a[1])
		levels = column.Collect(parts+1, func(k int) float64 {
			q := min(float64(k)*(1/float64(parts)), 1)
			if float64(parts)*q != float64(k) { // pandas rounds an inexact fraction up
				q = math.Nextafter(q, 1)
			}
			return q
		})
	}
	edges := column.Infer(t, each(levels, func(q float64) py.Value { return c.Quantile(t, q, "linear", false) }))
	if choice(t, a[3], "duplicates", "raise", "drop") == "drop" {
		edges = edges.Unique(t)
	}
	return cut(t, py.Args{a[0], asIndex(edges), py.True, a[2], py.True})
}

func declareCategories(m *py.Module) {
	m.Func("qcut(x, q, labels=None, *, duplicates='raise')", quantileCut)
	isCategorical := func(v py.Value) bool { a, ok := v.(*Array); return ok && a.col.Type.Kind == column.Category }
	declareMaker(m, "Categorical(values, categories=None, ordered=None)", isCategorical, func(t *py.Thread, a py.Args) py.Value {
		c := toColumn(t, a[0])
		if ColumnOf(a[0]) == nil && c.HasNA() { // so that integers beside a gap stay integers
			c = column.New(column.Objects, t.Items(a[0]))
		}
		return extensionArray(c.Cast(t, categoricalType(t, a[1], a[2])))
	})
	isItsType := func(v py.Value) bool { d, ok := v.(column.DType); return ok && d.Kind == column.Category }
	declareMaker(m, "CategoricalDtype(categories=None, ordered=False)", isItsType, func(t *py.Thread, a py.Args) py.Value { return categoricalType(t, a[0], a[1]) })
	m.Func("cut(x, bins, right=True, labels=None, *, include_lowest=False)", cut)
}
