package numpy

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// numbers reads a sequence of numbers that is not empty.
func numbers(t *py.Thread, name string, v py.Value) *column.Column {
	c := sequence(t, v)
	if !c.Type.IsNumeric() || c.Len() == 0 {
		panic(py.Unsupported("numpy.%s of anything but some numbers", name))
	}
	return c
}

func declareStatistics(m *py.Module) {
	m.Func("nansum(a)", func(t *py.Thread, a py.Args) py.Value {
		return sequence(t, a[0]).Reduce(t, column.Reduction{Name: "sum"})
	})
	for _, name := range []string{"min", "max", "mean", "median"} {
		m.Func("nan"+name+"(a)", func(t *py.Thread, a py.Args) py.Value {
			return scalar.Box(numbers(t, "nan"+name, a[0]).Reduce(t, column.Reduction{Name: name}), 0)
		})
	}
	for _, name := range []string{"std", "var"} {
		m.Func(name+"(a, *, ddof=0)", func(t *py.Thread, a py.Args) py.Value {
			return numbers(t, name, a[0]).Reduce(t, column.Reduction{Name: name, DDOF: arg.Int(t, a[1]), KeepGaps: py.TypeOf(a[0]).Name != "Series"})
		})
	}
	m.Func("average(a, *, weights=None)", func(t *py.Thread, a py.Args) py.Value {
		values := frame.NewArray(numbers(t, "average", a[0]))
		if py.IsNone(a[1]) {
			return t.CallMethod(values, "mean")
		}
		weights := frame.NewArray(numbers(t, "average", a[1]).Cast(t, column.Floats))
		total := t.CallMethod(weights, "sum")
		if !t.Truth(total) {
			panic(py.ZeroDivisionError.Errorf("Weights sum to zero, can't be normalized"))
		}
		return t.Binary(py.Div, t.CallMethod(t.Binary(py.Mul, values, weights), "sum"), total)
	})
	for name, whole := range map[string]float64{"percentile": 100, "quantile": 1} {
		m.Func(name+"(a, q)", func(t *py.Thread, a py.Args) py.Value {
			c := numbers(t, name, a[0])
			if c.HasNA() {
				panic(py.Unsupported("a %s of missing values", name))
			}
			at := func(q py.Value) py.Value { return c.Quantile(t, arg.Float(t, q)/whole, "linear", false) }
			if !py.IsIterable(a[1]) {
				return at(a[1])
			}
			return frame.NewArray(sequence(t, a[1]).Map(column.Floats, func(q py.Value) py.Value { return scalar.Native(at(q)) }))
		})
	}
}
