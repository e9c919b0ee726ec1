package numpy

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

func integerType(t *py.Thread, v py.Value) column.DType {
	dtype := column.ParseDType(t, v)
	if dtype.Kind != column.Int {
		panic(py.Unsupported("the dtype %s here", dtype.Name(t)))
	}
	return dtype
}

func sorted(t *py.Thread, c *column.Column) py.Value {
	if c.Type.Kind == column.Object && c.HasNA() {
		panic(py.Unsupported("sorting an array of objects with missing values"))
	}
	return frame.NewArray(c.Take(column.Order(t, column.SortKey{Column: c})))
}

func declareArrays(m *py.Module) {
	m.Func("array(object, dtype=None)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsNone(a[1]) {
			return frame.NewArray(sequence(t, a[0]))
		}
		return t.CallMethod(frame.NewArray(column.New(column.Objects, arg.Items(t, a[0]))), "astype", a[1])
	})
	m.Alias("asarray", "array")
	m.Func("arange(*bounds)", func(t *py.Thread, a py.Args) py.Value {
		for _, bound := range a[0].(py.Tuple) {
			if _, whole := scalar.Native(bound).(py.Int); !whole {
				panic(py.Unsupported("arange of a %s", py.TypeName(bound)))
			}
		}
		return frame.NewArray(column.New(column.Ints, t.Items(t.Call(py.RangeType, a[0].(py.Tuple)...))))
	})
	m.Func("linspace(start, stop, num=50, *, dtype=None)", func(t *py.Thread, a py.Args) py.Value {
		if arg.Int(t, a[2]) < 0 {
			panic(py.ValueError.Errorf("Number of samples, %s, must be non-negative.", t.Str(a[2])))
		}
		c := frame.EvenlySpaced(arg.Float(t, a[0]), arg.Float(t, a[1]), arg.Int(t, a[2]))
		if py.IsNone(a[3]) {
			return frame.NewArray(c)
		}
		return frame.NewArray(c.Map(c.Type, func(v py.Value) py.Value { return py.Float(math.Floor(t.ToFloat(v))) }).Cast(t, integerType(t, a[3])))
	})
	for _, name := range []string{"repeat", "argsort", "searchsorted", "argmax", "argmin"} {
		m.Func(name+"(a, *args, **kwargs)", func(t *py.Thread, a py.Args) py.Value {
			if frame.ColumnOf(a[0]) == nil {
				return t.CallAttr(frame.NewArray(sequence(t, a[0])), name, a[1].(py.Tuple), py.Keywords(a[2].(*py.Dict)))
			}
			return t.CallAttr(a[0], name, a[1].(py.Tuple), py.Keywords(a[2].(*py.Dict)))
		})
	}
	m.Func("diff(a)", func(t *py.Thread, a py.Args) py.Value {
		whole := frame.NewArray(sequence(t, a[0]))
		return t.Binary(py.Sub, t.GetItem(whole, &py.Slice{Start: py.Int(1), Stop: py.None, Step: py.None}),
			t.GetItem(whole, &py.Slice{Start: py.None, Stop: py.Int(-1), Step: py.None}))
	})
	m.Func("sort(a)", func(t *py.Thread, a py.Args) py.Value { return sorted(t, sequence(t, a[0])) })
	m.Func("unique(ar, *, return_counts=False)", func(t *py.Thread, a py.Args) py.Value {
		c := sequence(t, a[0])
		distinct := sorted(t, c.Unique(t))
		if !t.Truth(a[1]) {
			return distinct
		}
		places := c.Locator(t)
		return py.Tuple{distinct, frame.NewArray(frame.ColumnOf(distinct).Map(column.Ints, func(v py.Value) py.Value { return py.Int(len(places.Find(t, v))) }))}
	})
	m.Func("array_split(ary, indices_or_sections)", func(t *py.Thread, a py.Args) py.Value {
		var whole, rows py.Value
		switch class := py.TypeOf(a[0]); {
		case class.Module == "pandas" && (class.Name == "DataFrame" || class.Name == "Series") && version.Unstated(t): // until pandas 3, each part was one too
			whole, rows = a[0], t.GetAttr(a[0], "iloc")
		case class.Module == "pandas" && class.Name != "ExtensionArray" && class.Name != "Series":
			panic(py.Unsupported("array_split of a %s", py.TypeName(a[0])))
		default:
			whole = frame.NewArray(sequence(t, a[0]))
			rows = whole
		}
		parts := arg.Int(t, a[1])
		if parts <= 0 {
			panic(py.ValueError.Errorf("number sections must be larger than 0."))
		}
		start := func(k int) py.Value { return py.Int(k*(t.Len(whole)/parts) + min(k, t.Len(whole)%parts)) }
		return py.NewList(column.Collect(parts, func(k int) py.Value {
			return t.GetItem(rows, &py.Slice{Start: start(k), Stop: start(k + 1), Step: py.None})
		})...)
	})
}
