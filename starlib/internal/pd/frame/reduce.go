package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

func (f *Frame) numericOnly(only bool) *Frame {
	if !only {
		return f
	}
	return f.takeColumns(column.Where(len(f.cols), func(j int) bool { return f.cols[j].Type.IsNumeric() }))
}

// reduceTable gives a Series one value, and a DataFrame one for each column or, for axis=1, each row.
func reduceTable(t *py.Thread, v table, axis, numericOnly py.Value, reduce func(ix *Index, c *column.Column) py.Value) py.Value {
	if s, ok := v.(*Series); ok {
		isColumnsAxis(t, v, axis)
		return reduce(s.index, s.col)
	}
	chosen := v.frame().numericOnly(t.Truth(numericOnly))
	f := chosen
	if isColumnsAxis(t, v, axis) {
		f = f.transposed(t)
	}
	var results *column.Column
	requireReducible(t, chosen, func() {
		results = column.InferOr(t, each(f.cols, func(c *column.Column) py.Value { return reduce(f.index, c) }), column.Floats)
	})
	if py.IsNone(axis) {
		panic(py.Unsupported("a reduction with axis=None"))
	}
	return &Series{index: f.columns, col: results, name: py.None}
}

// reductionParams gives each reduction's own parameter, which reductionOf reads.
func reductionParams() map[string]string {
	return map[string]string{
		"sum": "min_count=0", "prod": "min_count=0", "std": "ddof=1", "var": "ddof=1", "nunique": "dropna=True",
		"min": "", "max": "", "mean": "", "median": "", "any": "", "all": "", "count": "",
	}
}

// reductionOf reads the arguments skipna, numeric_only and, if it has one, the reduction's own.
func reductionOf(t *py.Thread, name string, a py.Args) column.Reduction {
	r := column.Reduction{Name: name, KeepGaps: !t.Truth(a[0])}
	switch name {
	case "sum", "prod":
		r.MinCount = arg.Int(t, a[2])
	case "std", "var":
		r.DDOF = arg.Int(t, a[2])
	case "nunique":
		r.KeepGaps = !t.Truth(a[2])
	}
	return r
}

func defineReductions(d py.Table[table]) {
	for name, own := range reductionParams() {
		d.Method(name+"(axis=0, *, skipna=True, numeric_only=False,"+strings.TrimPrefix(own+", level=None)", ","), func(t *py.Thread, v table, a py.Args) py.Value {
			if level := a[len(a)-1]; !py.IsNone(level) {
				return reduceByLevel(t, v, name, level, a)
			}
			if dropna, ok := a[0].(py.Bool); ok && name == "nunique" && py.TypeOf(v) == seriesType { // a Series has no axis there
				a = py.Args{py.Int(0), a[1], a[2], dropna}
			}
			r := reductionOf(t, name, a[1:])
			reduce := func(_ *Index, c *column.Column) py.Value { return c.Reduce(t, r) }
			if py.IsNone(a[0]) && slices.Contains([]string{"any", "all", "min", "max"}, name) && py.TypeOf(v) == frameType {
				return reduce(nil, reduceTable(t, v, py.Int(0), a[2], reduce).(*Series).col)
			}
			return reduceTable(t, v, a[0], a[2], reduce)
		})
	}
	d.Alias("product", "prod")
	for _, name := range []string{"idxmin", "idxmax"} {
		d.Method(name+"(axis=0, !skipna=True, numeric_only=False)", func(t *py.Thread, v table, a py.Args) py.Value {
			return reduceTable(t, v, a[0], a[2], func(ix *Index, c *column.Column) py.Value { return ix.scalar(extreme(t, c, name)) })
		})
	}
	d.Method("quantile(q=0.5, *, interpolation='linear', axis=0, numeric_only=False)", func(t *py.Thread, v table, a py.Args) py.Value {
		at := func(c *column.Column, q py.Value) py.Value {
			return c.Quantile(t, arg.Float(t, q), arg.Str(a[1]), false)
		}
		if !isListLike(a[0]) {
			result := reduceTable(t, v, a[2], a[3], func(_ *Index, c *column.Column) py.Value { return at(c, a[0]) })
			if s, ok := result.(*Series); ok {
				s.name = scalar.Box(py.Float(arg.Float(t, a[0])), 0)
			}
			return result
		}
		if isColumnsAxis(t, v, a[2]) {
			panic(py.Unsupported("several quantiles along axis=1"))
		}
		levels := toColumn(t, a[0]).Cast(t, column.Floats)
		return v.from(v.frame().numericOnly(t.Truth(a[3])).mapped(func(c *column.Column) *column.Column {
			return column.Infer(t, each(levels.Cells(), func(q py.Value) py.Value { return at(c, q) }))
		}).withIndex(indexOf(levels, py.None)))
	})
	d.Method("describe(percentiles=None)", func(t *py.Thread, v table, a py.Args) py.Value { return describe(t, v, a[0]) })
}

func shifted(t *py.Thread, c *column.Column, periods, fill py.Value) *column.Column {
	by := arg.Int(t, periods)
	if (c.Type.Kind == column.Object || c.Type == column.Strs) && py.IsNone(fill) {
		gap, _ := c.Type.Hold(t, py.None)
		return column.Build(c.Type, c.Len(), func(i int) py.Value {
			if i < by || i-by >= c.Len() {
				return gap
			}
			return c.At(i - by)
		})
	}
	return takeOr(t, c, column.Collect(c.Len(), func(i int) int {
		if i < by || i-by >= c.Len() {
			return -1
		}
		return i - by
	}), fill)
}

// windows are the methods that change a column with regard to its order, by their signatures.
// A groupby applies them within each group.
func windows(grouped bool) map[string]func(t *py.Thread, c *column.Column, a py.Args) *column.Column {
	all := map[string]func(t *py.Thread, c *column.Column, a py.Args) *column.Column{
		"shift(periods=1, *, fill_value=None)": func(t *py.Thread, c *column.Column, a py.Args) *column.Column {
			if grouped && c.Type.Kind == column.Object {
				return shifted(t, c, a[0], nameOr(a[1], scalar.NaN)).Cast(t, column.Objects)
			} else if grouped && c.Type == column.Strs && py.IsNone(a[1]) {
				return column.Conform(t, c.Type, shifted(t, c, a[0], scalar.NaN).Cells())
			}
			return shifted(t, c, a[0], a[1])
		},
		"diff(periods=1)": func(t *py.Thread, c *column.Column, a py.Args) *column.Column {
			if c.Type.Kind == column.Bool || c.Type.Kind == column.Object && c.HasNA() {
				panic(py.Unsupported("diff of bools, or of objects with missing values,"))
			}
			return inferObjects(t, column.Apply(t, py.Sub, c, shifted(t, c, a[0], py.None)), false)
		},
		"pct_change(periods=1, fill_method=?)": func(t *py.Thread, c *column.Column, a py.Args) *column.Column {
			if !py.IsNone(a[1]) {
				c = carry(t, c, fillMethod(t, a[1]) == "bfill", py.None)
			} else if a[1] == nil && version.Unstated(t) && !sameCells(t, c, carry(t, c, false, py.None)) {
				version.Stop(t, "whether pct_change() fills missing values first", "pass fill_method=None, with ffill() before it if it should")
			}
			ratio := column.Apply(t, py.Div, c, shifted(t, c, a[0], py.None))
			return column.Apply(t, py.Sub, ratio, ratio.Operand(t, py.Int(1)))
		},
	}
	for _, name := range []string{"cumsum", "cumprod", "cummin", "cummax"} {
		all[name+"()"] = func(t *py.Thread, c *column.Column, _ py.Args) *column.Column { return c.Accumulate(t, name, grouped) }
	}
	return all
}

func defineWindows(d py.Table[table]) {
	for signature, change := range windows(false) {
		signature = strings.TrimSuffix(signature, ")")
		if !strings.Contains(signature, "*") {
			signature += ", *"
		}
		d.Method(strings.Replace(signature, "(, ", "(", 1)+", axis=0, freq=None, !skipna=True)", func(t *py.Thread, v table, a py.Args) py.Value {
			axis, freq := a[len(a)-3], a[len(a)-2]
			if isColumnsAxis(t, v, axis) && !strings.HasPrefix(signature, "cum") {
				panic(py.Unsupported("axis=1 here"))
			} else if py.IsNone(freq) {
				return v.from(along(t, v, axis, func(c *column.Column) *column.Column { return change(t, c, a) }))
			} else if !strings.HasPrefix(signature, "shift(") {
				panic(py.Unsupported("the argument freq here"))
			}
			return v.from(v.frame().withIndex(v.frame().index.shifted(t, a[0], freq)))
		})
	}
}

// natives unboxes the NumPy scalars among some values.
func natives(cells []py.Value) []py.Value { return each(cells, scalar.Native) }
