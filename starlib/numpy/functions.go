package numpy

import (
	"cmp"
	"math"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// elementwise applies a change of numbers to a Series, an array, a list or one number.
func elementwise(t *py.Thread, name string, v py.Value, change func(c *column.Column) *column.Column) py.Value {
	if name == "isnan" {
		v = py.NullAsNaN(v)
	} else if v == py.Null {
		t.ToFloat(v)
	}
	c, isVector := frame.ColumnOf(v), true
	if c == nil {
		c, isVector = toColumn(t, v), false
	}
	single := c == nil
	if single {
		c = fromItems(t, []py.Value{v})
	}
	switch {
	case c.Type.Kind == column.Str && !strings.HasPrefix(name, "logical_"), single && py.IsNone(v):
		panic(py.TypeError.Errorf("ufunc '%s' not supported for the input types", name))
	case !c.Type.IsNumeric() || c.Type.Masked:
		panic(py.Unsupported("numpy.%s of values of type %s", name, c.Type.Name(t)))
	case single:
		return change(c).Scalar(0)
	case isVector:
		return frame.Like(v, change(c))
	}
	return frame.NewArray(change(c))
}

func declareFunctions(m *py.Module) {
	unary := func(name string, change func(t *py.Thread, c *column.Column) *column.Column) {
		m.Func(name+"(x, /)", func(t *py.Thread, a py.Args) py.Value {
			return elementwise(t, name, a[0], func(c *column.Column) *column.Column { return change(t, c) })
		})
	}
	isInf := func(x float64) bool { return math.IsInf(x, 0) }
	for name, test := range map[string]func(float64) bool{
		"isnan": math.IsNaN, "isinf": isInf, "isfinite": func(x float64) bool { return !math.IsNaN(x) && !isInf(x) },
	} {
		unary(name, func(t *py.Thread, c *column.Column) *column.Column {
			return column.Mask(c.Len(), func(i int) bool { return test(t.ToFloat(c.At(i))) })
		})
	}
	for name, f := range map[string]func(float64) float64{"ceil": math.Ceil, "floor": math.Floor, "trunc": math.Trunc, "sqrt": math.Sqrt} {
		unary(name, func(t *py.Thread, c *column.Column) *column.Column {
			if c.Type.Kind != column.Float && name != "sqrt" {
				return c
			}
			return c.Map(column.Floats, func(v py.Value) py.Value { return py.Float(f(t.ToFloat(v))) })
		})
	}
	unary("sign", func(t *py.Thread, c *column.Column) *column.Column {
		return c.MapPresent(c.Type, func(v py.Value) py.Value {
			sign, _ := c.Type.Hold(t, py.Int(cmp.Compare(t.ToFloat(v), 0)))
			return sign
		})
	})
	unary("abs", func(t *py.Thread, c *column.Column) *column.Column { return c.Unary(t, py.Abs) })
	m.Func("round(a, decimals=0)", func(t *py.Thread, a py.Args) py.Value {
		return elementwise(t, "round", a[0], func(c *column.Column) *column.Column { return c.Round(t, arg.Int(t, a[1])) })
	})
	m.Alias("around", "round")
	m.Alias("absolute", "abs")
	for _, name := range []string{"sum", "prod", "mean", "min", "max", "any", "all", "cumsum"} {
		m.Func(name+"(a)", func(t *py.Thread, a py.Args) py.Value {
			if frame.ColumnOf(a[0]) != nil && py.TypeOf(a[0]).Lookup(name) != nil {
				return t.CallMethod(a[0], name)
			}
			return t.CallMethod(frame.NewArray(sequence(t, a[0])), name)
		})
	}
	m.Func("median(a)", func(t *py.Thread, a py.Args) py.Value {
		return scalar.Box(sequence(t, a[0]).Reduce(t, column.Reduction{Name: "median", KeepGaps: true}), 0)
	})
}
