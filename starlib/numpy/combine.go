package numpy

import (
	"github.com/starflow-etl/starflow/internal/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// bound is maximum or minimum: it takes y wherever `x op y` holds or y is missing.
func bound(t *py.Thread, name string, op py.Op, x, y py.Value) py.Value {
	if toColumn(t, x) == nil {
		x, y = y, x
	}
	if frame.ColumnOf(y) != nil && !py.IsInstance(y, frame.ArrayType) {
		t.Compare(py.Eq, x, y) // it raises an error unless their labels are the same
	}
	return elementwise(t, name, x, func(c *column.Column) *column.Column {
		other := broadcast(t, y, c.Len())
		return column.Build(column.Objects, c.Len(), func(i int) py.Value {
			if other.IsNA(i) || t.Truth(t.Compare(op, c.At(i), other.At(i))) {
				return other.At(i)
			}
			return c.At(i)
		}).Cast(t, promote(t, c.Type, other.Type))
	})
}

func declareCombinations(m *py.Module) {
	for name, op := range map[string]py.Op{"maximum": py.Lt, "minimum": py.Gt} {
		m.Func(name+"(x1, x2, /)", func(t *py.Thread, a py.Args) py.Value { return bound(t, name, op, a[0], a[1]) })
	}
	// among tests the items of x. Unlike pandas, NumPy would turn numbers into texts to compare them.
	among := func(t *py.Thread, x *column.Column, y py.Value) *column.Column {
		other := sequence(t, y)
		if other.Len() > 0 {
			promote(t, x.Type, other.Type)
		}
		return x.IsIn(t, other.Present())
	}
	m.Func("isin(element, test_elements)", func(t *py.Thread, a py.Args) py.Value { return frame.NewArray(among(t, sequence(t, a[0]), a[1])) })
	m.Func("setdiff1d(ar1, ar2)", func(t *py.Thread, a py.Args) py.Value {
		distinct := sequence(t, a[0]).Unique(t)
		found := among(t, distinct, a[1])
		return sorted(t, distinct.Take(column.Where(found.Len(), func(i int) bool { return !t.Truth(found.At(i)) })))
	})
	m.Func("concatenate(arrays, /)", func(t *py.Thread, a py.Args) py.Value {
		parts := t.Items(a[0])
		if len(parts) == 0 {
			panic(py.ValueError.Errorf("need at least one array to concatenate"))
		}
		dtype := sequence(t, parts[0]).Type
		var cells []py.Value
		for _, part := range parts {
			c := sequence(t, part)
			dtype, cells = promote(t, dtype, c.Type), append(cells, c.Cells()...)
		}
		return frame.NewArray(column.New(column.Objects, cells).Cast(t, dtype))
	})
	m.Func("count_nonzero(a)", func(t *py.Thread, a py.Args) py.Value {
		c := sequence(t, a[0])
		return scalar.Box(py.Int(len(column.Where(c.Len(), func(i int) bool { return t.Truth(c.At(i)) }))), 0)
	})
	m.Func("nansum(a)", func(t *py.Thread, a py.Args) py.Value {
		return sequence(t, a[0]).Reduce(t, column.Reduction{Name: "sum"})
	})
	m.Func("percentile(a, q)", func(t *py.Thread, a py.Args) py.Value {
		c := sequence(t, a[0])
		if c.HasNA() || c.Len() == 0 || !c.Type.IsNumeric() || py.IsIterable(a[1]) {
			panic(py.Unsupported("percentile of anything but numbers, or several percentiles,"))
		}
		return c.Quantile(t, t.ToFloat(a[1])/100, "linear", false)
	})
}
