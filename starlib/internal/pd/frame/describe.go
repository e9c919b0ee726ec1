package frame

import (
	"fmt"
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// describeTexts is describe for a Series that is not of numbers or times.
func describeTexts(t *py.Thread, s *Series) py.Value {
	counts := countValues(t, indexOf(s.col, py.None), py.False, py.True, py.False, py.True)
	if counts.col.Len() == 0 {
		panic(py.Unsupported("describe() of no values"))
	}
	cells := []py.Value{s.col.Reduce(t, column.Reduction{Name: "count"}), py.Int(counts.col.Len()), counts.index.scalar(0), counts.col.Scalar(0)}
	return &Series{index: indexOf(texts("count", "unique", "top", "freq"), py.None), col: column.New(column.Objects, cells), name: s.name}
}

func describe(t *py.Thread, v table, percentiles py.Value) py.Value {
	if s, ok := v.(*Series); ok && (s.col.Type == column.Strs || s.col.Type == column.Objects) {
		return describeTexts(t, s)
	}
	f := v.frame()
	f = f.takeColumns(column.Where(len(f.cols), func(j int) bool {
		if f.cols[j].Type.IsTemporal() && !t.Logging() {
			panic(py.Unsupported("describe() of dates"))
		}
		return f.cols[j].Type.Kind == column.Int || f.cols[j].Type.Kind == column.Float
	}))
	if len(f.cols) == 0 {
		panic(py.Unsupported("describe() with no column of numbers"))
	}
	levels := []float64{.25, .5, .75}
	if !py.IsNone(percentiles) {
		levels = slices.Sorted(slices.Values(each(arg.Items(t, percentiles), t.ToFloat)))
	}
	names := each(levels, func(q float64) string {
		if math.Abs(q*100-math.Round(q*100)) > 1e-9 {
			panic(py.Unsupported("describe() at a fraction of a percent"))
		}
		return fmt.Sprintf("%.0f%%", q*100)
	})
	return v.from(f.mapped(func(c *column.Column) *column.Column {
		of := func(name string) py.Value { return c.Reduce(t, column.Reduction{Name: name, DDOF: 1}) }
		at := func(q float64) py.Value { return c.Quantile(t, q, "linear", false) }
		return column.Conform(t, column.Floats, slices.Concat(each([]string{"count", "mean", "std", "min"}, of), each(levels, at), []py.Value{of("max")}))
	}).withIndex(indexOf(texts(slices.Concat([]string{"count", "mean", "std", "min"}, names, []string{"max"})...), py.None)))
}
