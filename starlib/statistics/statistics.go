// Package statistics is Python's statistics module.
package statistics

import (
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
)

var statisticsError = py.NewException("statistics.StatisticsError", py.ValueError)

// Module builds the module.
func Module(m *py.Module) {
	m.Add(statisticsError)
	defineExact(m)
	defineMedians(m)
	defineModes(m)
	defineApproximate(m)
	m.Func("quantiles(data, *, n=4, method='exclusive')", quantiles)
	m.Lacks("NormalDist median_grouped")
}

func require(condition bool, complaint string) {
	if !condition {
		panic(statisticsError.New(py.Str(complaint)))
	}
}

func sorted(t *py.Thread, data py.Value) []py.Value {
	items := t.Items(data)
	t.Sort(items, nil, false)
	return items
}

func defineMedians(m *py.Module) {
	for name, between := range map[string]func(t *py.Thread, low, high py.Value) py.Value{
		"median": func(t *py.Thread, low, high py.Value) py.Value {
			return t.Binary(py.Div, t.Binary(py.Add, low, high), py.Int(2))
		},
		"median_low":  func(_ *py.Thread, low, _ py.Value) py.Value { return low },
		"median_high": func(_ *py.Thread, _, high py.Value) py.Value { return high },
	} {
		m.Func(name+"(data)", func(t *py.Thread, a py.Args) py.Value {
			items := sorted(t, a[0])
			require(len(items) > 0, "no median for empty data")
			middle := len(items) / 2
			if len(items)%2 == 1 {
				return items[middle]
			}
			return between(t, items[middle-1], items[middle])
		})
	}
}

// commonest returns the values that occur most often, in the order in which they first do.
func commonest(t *py.Thread, data py.Value) []py.Value {
	counts, most := py.NewDict(), py.Int(0)
	for item := range t.Each(data) {
		count, _ := counts.Get(t, item).(py.Int)
		counts.Set(t, item, count+1)
		most = max(most, count+1)
	}
	return slices.DeleteFunc(counts.Keys(), func(item py.Value) bool { return counts.Get(t, item) != py.Value(most) })
}

func defineModes(m *py.Module) {
	m.Func("multimode(data)", func(t *py.Thread, a py.Args) py.Value { return py.NewList(commonest(t, a[0])...) })
	m.Func("mode(data)", func(t *py.Thread, a py.Args) py.Value {
		modes := commonest(t, a[0])
		require(len(modes) > 0, "no mode for empty data")
		return modes[0]
	})
}

func quantiles(t *py.Thread, a py.Args) py.Value {
	parts := t.ToInt(a[1])
	require(parts >= 1, "n must be at least 1")
	py.CheckSize(parts, 16)
	items := sorted(t, a[0])
	require(len(items) >= 2, "must have at least two data points")
	inclusive := t.Equal(a[2], py.Str("inclusive"))
	if !inclusive && !t.Equal(a[2], py.Str("exclusive")) {
		panic(py.ValueError.Errorf("Unknown method: %s", t.Repr(a[2])))
	}
	cuts := py.NewList()
	for i := 1; i < parts; i++ {
		position := i*(len(items)+1) - parts // an index, in units of 1/parts
		if inclusive {
			position = i * (len(items) - 1)
		}
		low := min(max(position/parts, 0), len(items)-2)
		weight := position - low*parts
		sum := t.Binary(py.Add, t.Binary(py.Mul, items[low], py.Int(parts-weight)), t.Binary(py.Mul, items[low+1], py.Int(weight)))
		cuts.Items = append(cuts.Items, t.Binary(py.Div, sum, py.Int(parts)))
	}
	return cuts
}

// callMath calls a function of module math.
func callMath(t *py.Thread, name string, args ...py.Value) py.Value {
	return t.CallMethod(t.Import("math"), name, args...)
}

func floatMean(t *py.Thread, items []py.Value) py.Value {
	return t.Binary(py.Div, callMath(t, "fsum", py.Tuple(items)), py.Int(len(items)))
}

func dot(t *py.Thread, x, y []py.Value) float64 {
	return t.ToFloat(callMath(t, "sumprod", py.Tuple(x), py.Tuple(y)))
}

// deviations subtracts a centre from each item.
func deviations(t *py.Thread, items []py.Value, centre py.Value) []py.Value {
	result := make([]py.Value, len(items))
	for i, item := range items {
		result[i] = t.Binary(py.Sub, item, centre)
	}
	return result
}

func centred(t *py.Thread, items []py.Value) []py.Value {
	return deviations(t, items, floatMean(t, items))
}

func paired(t *py.Thread, measure string, a py.Args) (x, y []py.Value) {
	require(t.Len(a[0]) == t.Len(a[1]), measure+" requires that both inputs have same number of data points")
	require(t.Len(a[0]) >= 2, measure+" requires at least two data points")
	return t.Items(a[0]), t.Items(a[1])
}

func defineApproximate(m *py.Module) {
	m.Func("fmean(data, weights=None)", func(t *py.Thread, a py.Args) py.Value {
		items := t.Items(a[0])
		if py.IsNone(a[1]) {
			require(len(items) > 0, "fmean requires at least one data point")
			return floatMean(t, items)
		}
		weights := py.Tuple(t.Items(a[1]))
		require(len(items) == len(weights), "data and weights must be the same length")
		sum, total := callMath(t, "sumprod", py.Tuple(items), weights), callMath(t, "fsum", weights)
		require(t.Truth(total), "sum of weights must be non-zero")
		return t.Binary(py.Div, sum, total)
	})
	m.Func("geometric_mean(data)", func(t *py.Thread, a py.Args) py.Value {
		logs := t.Items(a[0])
		failure := t.Catch(py.ValueError, func() {
			for i := range logs {
				logs[i] = callMath(t, "log", logs[i])
			}
		})
		require(failure == nil && len(logs) > 0, "geometric mean requires a non-empty dataset containing positive numbers")
		return callMath(t, "exp", floatMean(t, logs))
	})
	m.Func("covariance(x, y, /)", func(t *py.Thread, a py.Args) py.Value {
		x, y := paired(t, "covariance", a)
		return py.Float(dot(t, centred(t, x), centred(t, y)) / float64(len(x)-1))
	})
	m.Func("correlation(x, y, /, *, !method='linear')", func(t *py.Thread, a py.Args) py.Value {
		x, y := paired(t, "correlation", a)
		x, y = centred(t, x), centred(t, y)
		spread := math.Sqrt(dot(t, x, x) * dot(t, y, y))
		require(spread != 0, "at least one of the inputs is constant")
		return py.Float(dot(t, x, y) / spread)
	})
	line := namedtuple.NewClass(m.Thread, "LinearRegression", []string{"slope", "intercept"})
	line.Module = m.Name
	m.Add(line)
	m.Func("linear_regression(x, y, /, *, !proportional=False)", func(t *py.Thread, a py.Args) py.Value {
		x, y := paired(t, "linear regression", a)
		dx := centred(t, x)
		spread := dot(t, dx, dx)
		require(spread != 0, "x is constant")
		slope := py.Float(dot(t, dx, centred(t, y)) / spread)
		return namedtuple.New(line, slope, t.Binary(py.Sub, floatMean(t, y), t.Binary(py.Mul, slope, floatMean(t, x))))
	})
}
