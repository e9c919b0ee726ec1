package numpy

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
)

// broadcast returns a sequence of n items, or n copies of a single value.
func broadcast(t *py.Thread, v py.Value, n int) *column.Column {
	c := toColumn(t, v)
	if c == nil {
		one := fromItems(t, []py.Value{v})
		return column.Lazy(one.Type, n, func(int) py.Value { return one.At(0) })
	}
	if c.Len() != n {
		panic(py.Unsupported("broadcasting %d values against %d", c.Len(), n))
	}
	return c
}

// choose takes each item from the first choice whose condition holds there, or else from the last choice.
func choose(t *py.Thread, conditions, choices []py.Value) py.Value {
	n := sequence(t, conditions[0]).Len()
	tests := column.Collect(len(conditions), func(k int) *column.Column { return broadcast(t, conditions[k], n) })
	sources := column.Collect(len(choices), func(k int) *column.Column { return broadcast(t, choices[k], n) })
	dtype := sources[0].Type
	for _, c := range sources {
		dtype = promote(t, dtype, c.Type)
	}
	chosen := column.Build(column.Objects, n, func(i int) py.Value {
		k := 0
		for k < len(tests) && !t.Truth(tests[k].At(i)) {
			k++
		}
		return sources[k].At(i)
	})
	if dtype.Kind == column.Int && chosen.HasNA() { // an input's integers with NULLs stay integers
		return frame.NewArray(column.New(dtype, chosen.Cells()))
	}
	return frame.NewArray(chosen.Cast(t, dtype))
}

func declareChoices(m *py.Module) {
	m.Func("where(condition, x=?, y=?, /)", func(t *py.Thread, a py.Args) py.Value {
		switch {
		case a[1] == nil:
			c := sequence(t, a[0])
			return py.Tuple{frame.NewArray(column.FromInts(column.Where(c.Len(), func(i int) bool { return t.Truth(c.At(i)) })))}
		case a[2] == nil:
			panic(py.ValueError.Errorf("either both or neither of x and y should be given"))
		}
		return choose(t, a[:1], a[1:])
	})
	m.Func("select(condlist, choicelist, default=0)", func(t *py.Thread, a py.Args) py.Value {
		conditions, choices := arg.Items(t, a[0]), arg.Items(t, a[1])
		if len(conditions) != len(choices) || len(conditions) == 0 {
			panic(py.ValueError.Errorf("list of cases must be same length as list of conditions"))
		}
		for k, condition := range conditions {
			if sequence(t, condition).Type.Kind != column.Bool {
				panic(py.TypeError.Errorf("invalid entry %d in condlist: should be boolean ndarray", k))
			}
		}
		return choose(t, conditions, append(choices, a[2]))
	})
}
