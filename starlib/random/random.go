// Package random is Python's random and secrets modules. With one seed they draw what CPython draws.
package random

import (
	"math"
	"math/big"
	"sort"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/libm"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var (
	randomType = py.NewType("random.Random", (*generator)(nil))
	systemType = py.NewType("random.SystemRandom", system{}, randomType)
)

const lacked = `betavariate binomialvariate gammavariate getstate lognormvariate paretovariate setstate triangular
	vonmisesvariate weibullvariate`

// Module builds random, whose functions are the methods of one generator.
func Module(m *py.Module) {
	m.Add(randomType, systemType)
	shared := &generator{class: randomType}
	for _, name := range randomType.Own().StrKeys() {
		if name[0] != '_' {
			m.Set(name, m.Thread.GetAttr(shared, name))
		}
	}
	m.Lacks(lacked)
}

type system struct{}

func (system) Define(c *py.Type) {
	py.Members[*generator](c).New("(x=None)", func(*py.Thread, py.Args) py.Value { return &generator{class: c} })
	pytime.Seal(c)
}

func (*generator) Define(c *py.Type) {
	d := py.Members[*generator](c)
	d.New("(x=None)", func(t *py.Thread, a py.Args) py.Value {
		g := &generator{class: c}
		g.seed(t, a[0])
		return g
	})
	d.Procedure("seed(a=None, !version=2)", func(t *py.Thread, g *generator, a py.Args) { g.seed(t, a[0]) })
	d.Method("getrandbits(k, /)", func(t *py.Thread, g *generator, a py.Args) py.Value { return py.NewBig(g.bits(t, t.ToInt(a[0]))) })
	d.Method("randbytes(n)", func(t *py.Thread, g *generator, a py.Args) py.Value {
		t.Reserve(t.ToInt(a[0]), 1)
		return py.Bytes(g.bytes(t, 8*t.ToInt(a[0])))
	})
	d.Method("randrange(start, stop=None, step=1)", randrange)
	d.Method("randint(a, b)", func(t *py.Thread, g *generator, a py.Args) py.Value {
		return randrange(t, g, py.Args{a[0], t.Binary(py.Add, a[1], py.Int(1)), py.Int(1)})
	})
	d.Method("choice(seq)", choice)
	d.Method("choices(population, weights=None, *, cum_weights=None, k=1)", choices)
	d.Method("sample(population, k, *, !counts=None)", sample)
	d.Procedure("shuffle(x)", func(t *py.Thread, g *generator, a py.Args) {
		for last := t.Len(a[0]) - 1; last > 0; last-- {
			here, there := py.Int(last), py.Int(g.index(t, last+1))
			moved, replaced := t.GetItem(a[0], there), t.GetItem(a[0], here)
			t.SetItem(a[0], here, moved)
			t.SetItem(a[0], there, replaced)
		}
	})
	defineDistributions(d)
	pytime.Seal(c)
	d.Lacks(lacked + " VERSION gauss_next")
}

func randrange(t *py.Thread, g *generator, a py.Args) py.Value {
	start, stop, step := t.ToBig(a[0]), new(big.Int), t.ToBig(a[2])
	empty := "empty range for randrange()"
	switch {
	case !py.IsNone(a[1]) && py.Is(a[2], py.Int(1)):
		stop, empty = t.ToBig(a[1]), "empty range in randrange("+t.Str(a[0])+", "+t.Str(a[1])+")"
	case !py.IsNone(a[1]):
		stop, empty = t.ToBig(a[1]), "empty range in randrange("+t.Str(a[0])+", "+t.Str(a[1])+", "+t.Str(a[2])+")"
	case py.Is(a[2], py.Int(1)):
		start, stop = stop, start
	default:
		panic(py.TypeError.Errorf("Missing a non-None stop argument"))
	}
	if step.Sign() == 0 {
		panic(py.ValueError.Errorf("zero step for randrange()"))
	}
	count := new(big.Int).Sub(stop, start)
	if count.Sign() != step.Sign() {
		panic(py.ValueError.Errorf("%s", empty))
	}
	count.Add(count, step).Sub(count, big.NewInt(int64(step.Sign()))).Quo(count, step)
	n := g.below(t, count)
	return py.NewBig(n.Mul(n, step).Add(n, start))
}

func choice(t *py.Thread, g *generator, a py.Args) py.Value {
	length := t.Len(a[0])
	if length == 0 {
		panic(py.IndexError.Errorf("Cannot choose from an empty sequence"))
	}
	return t.GetItem(a[0], py.Int(g.index(t, length)))
}

func choices(t *py.Thread, g *generator, a py.Args) py.Value {
	length := t.Len(a[0])
	draw := func() int { return int(g.float() * float64(length)) }
	if !py.IsNone(a[1]) || !py.IsNone(a[2]) {
		sums := runningWeights(t, a[1], a[2], length)
		draw = func() int {
			reached := g.float() * sums[length-1]
			return sort.Search(length-1, func(i int) bool { return sums[i] > reached })
		}
	}
	chosen := py.NewList()
	for range t.ToInt(a[3]) {
		t.Poll()
		chosen.Items = append(chosen.Items, t.GetItem(a[0], py.Int(draw())))
	}
	return chosen
}

// runningWeights checks the weights of choices, given singly or summed, and returns them summed.
func runningWeights(t *py.Thread, single, summed py.Value, length int) (sums []float64) {
	if py.IsNone(summed) {
		summed = t.CallMethod(t.Import("itertools"), "accumulate", single)
	} else if !py.IsNone(single) {
		panic(py.TypeError.Errorf("Cannot specify both weights and cumulative weights"))
	}
	for sum := range t.Each(summed) {
		sums = append(sums, t.ToFloat(t.Binary(py.Add, sum, py.Float(0))))
	}
	switch {
	case len(sums) != length:
		panic(py.ValueError.Errorf("The number of weights does not match the population"))
	case length == 0:
		panic(py.IndexError.Errorf("list index out of range"))
	case sums[length-1] <= 0:
		panic(py.ValueError.Errorf("Total of weights must be greater than zero"))
	case math.IsInf(sums[length-1], 0) || math.IsNaN(sums[length-1]):
		panic(py.ValueError.Errorf("Total of weights must be finite"))
	}
	return sums
}

func sample(t *py.Thread, g *generator, a py.Args) py.Value {
	if !t.Truth(t.CallMethod(t.Import("builtins"), "isinstance", a[0], t.GetAttr(t.Import("collections.abc"), "Sequence"))) {
		panic(py.TypeError.Errorf("Population must be a sequence.  For dicts or sets, use sorted(d)."))
	}
	length, count := t.Len(a[0]), t.ToInt(a[1])
	if count < 0 || count > length {
		panic(py.ValueError.Errorf("Sample larger than population or is negative"))
	}
	chosen := py.NewList()
	if length <= poolLimit(count) {
		for pool := t.Items(a[0]); len(chosen.Items) < count; pool = pool[:len(pool)-1] {
			i := g.index(t, len(pool))
			chosen.Items = append(chosen.Items, pool[i])
			pool[i] = pool[len(pool)-1]
		}
		return chosen
	}
	for taken := map[int]bool{}; len(taken) < count; t.Poll() {
		if i := g.index(t, length); !taken[i] {
			taken[i] = true
			chosen.Items = append(chosen.Items, t.GetItem(a[0], py.Int(i)))
		}
	}
	return chosen
}

// poolLimit is the greatest population that CPython samples from a shrinking pool, and not by drawing again.
func poolLimit(count int) int {
	const base = 21
	if count <= 5 {
		return base
	}
	py.CheckSize(count, 1)
	table := 1
	for table < 3*count {
		table *= 4
	}
	return base + table
}

// defineDistributions leaves the last arithmetic to Python's operators, which take any kind of number.
func defineDistributions(d py.Table[*generator]) {
	scaled := func(t *py.Thread, origin, scale py.Value, x float64) py.Value {
		return t.Binary(py.Add, origin, t.Binary(py.Mul, scale, py.Float(x)))
	}
	d.Method("random()", func(_ *py.Thread, g *generator, _ py.Args) py.Value { return py.Float(g.float()) })
	d.Method("uniform(a, b)", func(t *py.Thread, g *generator, a py.Args) py.Value {
		return scaled(t, a[0], t.Binary(py.Sub, a[1], a[0]), g.float())
	})
	d.Method("expovariate(lambd=1.0)", func(t *py.Thread, g *generator, a py.Args) py.Value {
		return t.Binary(py.Div, py.Float(-libm.Log(1-g.float())), a[0])
	})
	d.Method("gauss(mu=0.0, sigma=1.0)", func(t *py.Thread, g *generator, a py.Args) py.Value { return scaled(t, a[0], a[1], g.boxMuller()) })
	d.Method("normalvariate(mu=0.0, sigma=1.0)", func(t *py.Thread, g *generator, a py.Args) py.Value {
		return scaled(t, a[0], a[1], g.ratioOfUniforms())
	})
}

// boxMuller draws from the standard normal distribution, two at a time.
func (g *generator) boxMuller() float64 {
	if spare := g.spare; spare != nil {
		g.spare = nil
		return *spare
	}
	angle := g.float() * (2 * math.Pi)
	radius := math.Sqrt(-2 * libm.Log(1-g.float()))
	g.spare = new(libm.Unary["sin"](angle) * radius)
	return libm.Unary["cos"](angle) * radius
}

// ratioOfUniforms draws from the same by Kinderman and Monahan's method.
func (g *generator) ratioOfUniforms() float64 {
	const width = 1.7155277699214135 // the root of 8/e
	for {
		across := g.float() - 0.5
		height := 1 - g.float()
		if x := width * across / height; x*x/4 <= -libm.Log(height) {
			return x
		}
	}
}
