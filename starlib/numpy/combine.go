package numpy

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// bound is maximum or minimum: it takes y wherever `x op y` holds or y is missing.
func bound(t *py.Thread, name string, op py.Op, x, y py.Value) py.Value {
	if toColumn(t, x) == nil || py.TypeOf(y).Name == "Series" && py.TypeOf(x).Name != "Series" {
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

func truths(t *py.Thread, name string, v py.Value) py.Value {
	return elementwise(t, name, v, func(c *column.Column) *column.Column { return c.Cast(t, column.Bools) })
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
	for name, shared := range map[string]bool{"setdiff1d": false, "intersect1d": true} {
		m.Func(name+"(ar1, ar2)", func(t *py.Thread, a py.Args) py.Value {
			distinct := sequence(t, a[0]).Unique(t)
			if shared {
				distinct = distinct.Cast(t, promote(t, distinct.Type, sequence(t, a[1]).Type))
			}
			found := among(t, distinct, a[1])
			return sorted(t, distinct.Take(column.Where(found.Len(), func(i int) bool { return t.Truth(found.At(i)) == shared })))
		})
	}
	m.Func("union1d(ar1, ar2)", func(t *py.Thread, a py.Args) py.Value {
		return t.CallMethod(m, "unique", t.CallMethod(m, "concatenate", py.Tuple(a)))
	})
	m.Func("clip(a, a_min=None, a_max=None)", func(t *py.Thread, a py.Args) py.Value {
		if py.TypeOf(a[0]).Name == "Series" {
			return t.CallMethod(a[0], "clip", a[1], a[2])
		}
		v := a[0]
		for i, op := range []py.Op{py.Lt, py.Gt} {
			if !py.IsNone(a[i+1]) {
				v = bound(t, "clip", op, v, a[i+1])
			}
		}
		return v
	})
	for name, op := range map[string]py.Op{"logical_and": py.And, "logical_or": py.Or} {
		m.Func(name+"(x1, x2, /)", func(t *py.Thread, a py.Args) py.Value {
			return t.Binary(op, truths(t, name, a[0]), truths(t, name, a[1]))
		})
	}
	m.Func("logical_not(x, /)", func(t *py.Thread, a py.Args) py.Value { return t.Unary(py.Invert, truths(t, "logical_not", a[0])) })
	m.Func("concatenate(arrays, /)", func(t *py.Thread, a py.Args) py.Value {
		parts := arg.Items(t, a[0])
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
}
