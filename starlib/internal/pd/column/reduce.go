package column

import (
	"math"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// Reduction says how to reduce a column to one value.
type Reduction struct {
	// Name is sum, prod, mean, median, std, var, min, max, any, all, count, size, nunique, first or last.
	Name string
	// KeepGaps is skipna=False, or dropna=False.
	KeepGaps bool
	MinCount int
	DDOF     int
	// Grouped selects the arithmetic of groupby, whose last digits differ from those of a Series.
	Grouped bool
}

// Reduce returns the value as a Series gives it.
func (c *Column) Reduce(t *py.Thread, r Reduction) py.Value {
	present := c.Present()
	switch r.Name {
	case "size":
		return py.Int(c.n)
	case "count":
		return scalar.Box(py.Int(len(present)), 0)
	case "nunique":
		if !r.KeepGaps {
			c = New(c.Type, present)
		}
		return py.Int(len(c.Distinct(t).Firsts))
	case "any", "all":
		if c.Type.Kind == DateTime {
			panic(c.cannot(t, r.Name))
		}
		if r.KeepGaps {
			present = c.Cells()
		}
		decisive := r.Name == "any"
		return scalar.Box(py.Bool(slices.ContainsFunc(present, func(v py.Value) bool { return t.Truth(v) == decisive }) == decisive), 0)
	}
	if r.KeepGaps && len(present) < c.n || len(present) < r.MinCount {
		return c.Type.Box(c.Type.Missing())
	}
	switch r.Name {
	case "first", "last":
		if len(present) == 0 && c.Type.Kind == Object {
			return py.None
		} else if len(present) == 0 {
			return c.Type.Missing()
		} else if r.Name == "first" {
			return present[0]
		}
		return present[len(present)-1]
	case "min", "max":
		if at := c.Extreme(t, r.Name == "max"); at >= 0 {
			return c.Scalar(at)
		} else if c.n > 0 {
			return c.Type.Box(c.Type.Missing())
		}
		return c.Type.Missing()
	case "sum", "prod":
		return c.total(t, r, present)
	}
	return c.statistic(t, r, present)
}

// Extreme returns the first row with the least or greatest value, or -1 if all are missing.
func (c *Column) Extreme(t *py.Thread, greatest bool) int {
	if c.Type.Kind == Category && !c.Type.Ordered {
		panic(py.TypeError.Errorf("Categorical is not ordered for operation min or max"))
	}
	if c.Type.Kind == Object && c.HasNA() && c.Sample(t) != nil {
		t.Less(c.Sample(t), py.Float(0)) // pandas puts an infinity in each gap
	}
	compare, best := SortKey{Column: c, Descending: greatest}.Comparer(t), -1
	for i := range c.n {
		if !c.IsNA(i) && (best < 0 || compare(i, best) < 0) {
			best = i
		}
	}
	return best
}

func (c *Column) cannot(t *py.Thread, name string) *py.Exception {
	if c.Type.Kind == Str {
		return py.TypeError.Errorf("Cannot perform reduction '%s' with string dtype", name)
	}
	return py.TypeError.Errorf("dtype '%s' does not support operation '%s'", c.Type.Name(t), name)
}

func (c *Column) total(t *py.Thread, r Reduction, present []py.Value) py.Value {
	op, total := py.Add, py.Value(py.Int(0))
	if r.Name == "prod" {
		op, total = py.Mul, py.Int(1)
	}
	switch kind := c.Type.Kind; {
	case kind == Float && op == py.Add:
		return scalar.Box(py.Float(r.sum(c.floats(t))), 0)
	case kind == Float:
		total = scalar.Box(py.Float(1), 0)
	case c.Type.IsNumeric():
		total = scalar.Box(total, 0)
	case kind == Str && op == py.Add:
		return t.CallMethod(py.Str(""), "join", py.Tuple(present))
	case kind == TimeDelta && op == py.Add:
		total = pdtime.NewTimedelta(0, c.Type.Unit)
	case kind != Object:
		panic(c.cannot(t, r.Name))
	case len(present) > 0:
		if len(present) < c.n && !r.Grouped {
			t.Binary(op, present[0], total) // pandas puts a number in each gap
		}
		total, present = present[0], present[1:]
	}
	for _, v := range present {
		total = t.Binary(op, total, v)
	}
	return total
}

// floats returns the cells as numbers, with NaN in the gaps. Times count microseconds.
func (c *Column) floats(t *py.Thread) []float64 {
	return Collect(c.n, func(i int) float64 {
		switch v := c.At(i); {
		case IsNA(v):
			return math.NaN()
		case c.Type.IsTemporal():
			return float64(pdtime.MicrosOf(v))
		default:
			return t.ToFloat(v)
		}
	})
}

// sum adds the numbers that are not NaN, and may change the slice.
func (r Reduction) sum(numbers []float64) float64 {
	if r.Grouped {
		var total kahan
		for _, x := range slices.DeleteFunc(numbers, math.IsNaN) {
			total.add(x)
		}
		return total.sum
	}
	for i, x := range numbers {
		if math.IsNaN(x) {
			numbers[i] = 0
		}
	}
	return pairwiseSum(numbers)
}

// kahan is a compensated sum.
type kahan struct{ sum, lost float64 }

func (k *kahan) add(x float64) {
	x -= k.lost
	next := k.sum + x
	if k.lost = next - k.sum - x; math.IsNaN(k.lost) {
		k.lost = 0
	}
	k.sum = next
}

// pairwiseSum adds in the order that NumPy does: halves down to 128 numbers, then eight lanes.
func pairwiseSum(numbers []float64) float64 {
	const lanes, block = 8, 128
	if len(numbers) > block {
		half := len(numbers) / 2 / lanes * lanes
		return pairwiseSum(numbers[:half]) + pairwiseSum(numbers[half:])
	}
	var lane [lanes]float64
	whole := len(numbers) / lanes * lanes
	for i, x := range numbers[:whole] {
		lane[i%lanes] += x
	}
	sum := ((lane[0] + lane[1]) + (lane[2] + lane[3])) + ((lane[4] + lane[5]) + (lane[6] + lane[7]))
	for _, x := range numbers[whole:] {
		sum += x
	}
	return sum
}

func (c *Column) statistic(t *py.Thread, r Reduction, present []py.Value) py.Value {
	if c.Type.Kind == Str || c.Type.Kind >= Period {
		panic(c.cannot(t, r.Name))
	}
	if len(present) == 0 {
		return c.Type.Missing()
	}
	numbers, count := c.floats(t), float64(len(present))
	var result float64
	switch {
	case r.Name == "mean" && c.Type.Kind == Object:
		result = t.ToFloat(c.total(t, Reduction{Name: "sum"}, present)) / count
	case r.Name == "mean":
		result = r.sum(numbers) / count
	case r.Name == "median":
		numbers = slices.DeleteFunc(numbers, math.IsNaN)
		slices.Sort(numbers)
		result = (numbers[len(numbers)/2] + numbers[(len(numbers)-1)/2]) / 2
	case c.Type.IsTemporal():
		panic(py.Unsupported("%s of a column of type %s", r.Name, c.Type.Name(t)))
	case len(present) <= r.DDOF:
		return c.Type.Box(c.Type.Missing())
	default:
		if c.Type.Kind == Object && (!r.Grouped || r.Name == "var") {
			t.Binary(py.Sub, py.Float(0), present[0]) // pandas takes each from the mean, which a Decimal refuses
		}
		if result = r.squares(numbers, count) / (count - float64(r.DDOF)); r.Name == "std" {
			result = math.Sqrt(result)
		}
	}
	return c.fromFloat(t, result)
}

// fromFloat undoes floats.
func (c *Column) fromFloat(t *py.Thread, x float64) py.Value {
	if c.Type.IsTemporal() && c.Type.Unit == pdtime.Nano && x != math.Trunc(x) {
		panic(py.Unsupported("a time finer than a microsecond"))
	}
	switch c.Type.Kind {
	case DateTime:
		return pdtime.NewTimestamp(t, int64(x), c.Type.Zone, c.Type.Unit).As(c.Type.Unit)
	case TimeDelta:
		return pdtime.NewTimedelta(int64(x), c.Type.Unit).As(c.Type.Unit)
	}
	return scalar.Box(py.Float(x), 0)
}

// squares sums the squared distances from the mean. The conversions keep a multiplication and
// an addition from being fused, which would change the last digit.
func (r Reduction) squares(numbers []float64, count float64) (sum float64) {
	if r.Grouped {
		var mean float64
		for i, x := range slices.DeleteFunc(numbers, math.IsNaN) {
			before := mean
			mean += (x - before) / float64(i+1)
			sum += float64((x - mean) * (x - before))
		}
		return sum
	}
	mean := r.sum(slices.Clone(numbers)) / count
	return r.sum(Collect(len(numbers), func(i int) float64 { return (mean - numbers[i]) * (mean - numbers[i]) }))
}

// Quantile returns the value below which a fraction q of the cells lie.
func (c *Column) Quantile(t *py.Thread, q float64, interpolation string, grouped bool) py.Value {
	if !(q >= 0 && q <= 1) {
		panic(py.ValueError.Errorf("percentiles should all be in the interval [0, 1]"))
	}
	if c.Type.Masked && c.Type.IsNumeric() && c.Type.Kind != Bool && !grouped && len(c.Present()) > 0 {
		return c.maskedQuantile(t, q, interpolation)
	}
	if c.Type.Masked || c.Type.Kind != Int && c.Type.Kind != Float && c.Type.Kind != DateTime && c.Type.Kind != TimeDelta {
		panic(py.Unsupported("a quantile of a column of type %s", c.Type.Name(t)))
	}
	sorted := c.Take(Order(t, SortKey{Column: c})[:len(c.Present())])
	if sorted.n == 0 {
		return c.Type.Box(c.Type.Missing())
	}
	place := q * float64(sorted.n-1)
	numbers := sorted.floats(t)
	low, high := numbers[int(place)], numbers[int(math.Ceil(place))]
	fraction := place - math.Floor(place)
	switch interpolation {
	case "linear":
	case "midpoint":
		fraction = 0.5
	case "lower":
		return sorted.Scalar(int(place))
	case "higher":
		return sorted.Scalar(int(math.Ceil(place)))
	case "nearest":
		return sorted.Scalar(int(math.RoundToEven(place)))
	default:
		panic(py.ValueError.Errorf("'%s' is not a valid method", interpolation))
	}
	if fraction >= 0.5 && !grouped {
		return c.fromFloat(t, high-float64((high-low)*(1-fraction)))
	}
	return c.fromFloat(t, low+float64((high-low)*fraction))
}

// maskedQuantile is, where there are gaps, of the column's own type if that holds it.
func (c *Column) maskedQuantile(t *py.Thread, q float64, interpolation string) py.Value {
	v := New(c.Type.WithMask(false), c.Present()).Quantile(t, q, interpolation, false)
	if held, ok := c.Type.Hold(t, v); ok && c.HasNA() {
		return c.Type.Box(held)
	}
	return v
}

// Accumulate is cumsum, cumprod, cummin or cummax.
func (c *Column) Accumulate(t *py.Thread, name string, grouped bool) *Column {
	dtype := c.Type
	switch {
	case grouped && (dtype.Kind == Object || dtype.Kind == Str):
		panic(c.cannot(t, name))
	case dtype.Kind == Object && c.HasNA():
		panic(py.Unsupported("%s of objects with missing values", name))
	}
	if (name == "cumsum" || name == "cumprod") && (dtype.Kind == Bool || dtype.Kind == Int) {
		dtype = Ints.WithMask(dtype.Masked)
	}
	var running py.Value
	var sum kahan
	return c.MapPresent(dtype, func(v py.Value) py.Value {
		if n, ok := scalar.AsInt(v); ok && dtype.Kind == Int {
			v = py.Int(n)
		}
		switch {
		case grouped && name == "cumsum" && dtype.Kind == Float:
			sum.add(t.ToFloat(v))
			running = py.Float(sum.sum)
		case running == nil, name == "cummin" && t.Less(v, running), name == "cummax" && t.Less(running, v):
			running = v
		case name == "cumsum":
			running = scalar.Native(t.Binary(py.Add, dtype.Box(running), v))
		case name == "cumprod":
			running = scalar.Native(t.Binary(py.Mul, dtype.Box(running), v))
		}
		return running
	})
}
