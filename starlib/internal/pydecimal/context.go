package pydecimal

import (
	"slices"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// MaxPrecision is decimal.MAX_PREC.
const MaxPrecision = 999999999999999999

// ContextType is decimal.Context.
var ContextType = py.NewType("decimal.Context", (*Context)(nil))

// Context is a decimal.Context, with the default range of exponents.
type Context struct {
	py.Base
	precision    int
	rounding     apd.Rounder
	traps, flags signals
}

func newContext() *Context {
	return &Context{precision: 28, rounding: apd.RoundHalfEven, traps: defaultTraps}
}

type current struct{ context *Context }

// Current is decimal.getcontext().
func Current(t *py.Thread) *Context {
	state := py.State[current](t)
	if state.context == nil {
		state.context = newContext()
	}
	return state.context
}

// Install is decimal.setcontext(c).
func (c *Context) Install(t *py.Thread) { py.State[current](t).context = c }

// ContextOf reads an argument that is a context, or None for the current one.
func ContextOf(t *py.Thread, v py.Value) *Context {
	if py.IsNone(v) {
		return Current(t)
	}
	c, ok := py.As[*Context](v)
	if !ok {
		panic(py.TypeError.Errorf("optional argument must be a context"))
	}
	return c
}

// Roundings lists the modes under their names in Python.
func Roundings() []string {
	return strings.Fields("ROUND_CEILING ROUND_FLOOR ROUND_UP ROUND_DOWN ROUND_HALF_UP ROUND_HALF_DOWN ROUND_HALF_EVEN ROUND_05UP")
}

func roundingOf(v py.Value) apd.Rounder {
	name, _ := py.As[py.Str](v)
	if !slices.Contains(Roundings(), string(name)) {
		panic(py.TypeError.Errorf("valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n" +
			"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]"))
	}
	return apd.Rounder(strings.ToLower(strings.TrimPrefix(string(name), "ROUND_")))
}

// roundingOr reads an argument that is a mode, or None for that of the context.
func (c *Context) roundingOr(v py.Value) apd.Rounder {
	if py.IsNone(v) {
		return c.rounding
	}
	return roundingOf(v)
}

// Settings are the parameters whose arguments [Context.With] takes.
const Settings = "prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None"

// With returns a copy of c with the settings that are not None.
func (c *Context) With(t *py.Thread, settings py.Args) *Context {
	changed := *c
	for i, name := range strings.Split(strings.ReplaceAll(Settings, "=None", ""), ", ") {
		if !py.IsNone(settings[i]) {
			t.SetAttr(&changed, name, settings[i])
		}
	}
	return &changed
}

func (*Context) Class() *py.Type { return ContextType }

func (c *Context) Copy(*py.Thread, func(py.Value) py.Value) py.Value {
	copied := *c
	return &copied
}

func (*Context) Define(class *py.Type) {
	d := py.Members[*Context](class)
	d.New("("+Settings+")", func(t *py.Thread, a py.Args) py.Value { return newContext().With(t, a) })
	d.Settable("prec", func(_ *py.Thread, c *Context) py.Value { return py.Int(c.precision) },
		func(t *py.Thread, c *Context, v py.Value) {
			if py.AsInteger(v) == nil {
				panic(py.TypeError.Errorf("an integer is required"))
			}
			if n := t.ToInt(v); n < 1 || n > MaxPrecision {
				panic(py.ValueError.Errorf("valid range for prec is [1, MAX_PREC]"))
			}
			c.precision = t.ToInt(v)
		})
	d.Settable("rounding", func(_ *py.Thread, c *Context) py.Value { return py.Str("ROUND_" + strings.ToUpper(string(c.rounding))) },
		func(_ *py.Thread, c *Context, v py.Value) { c.rounding = roundingOf(v) })
	d.Settable("traps", func(_ *py.Thread, c *Context) py.Value { return signalDict{set: &c.traps} },
		func(_ *py.Thread, c *Context, v py.Value) { c.traps = signalsOf(v) })
	d.Settable("flags", func(_ *py.Thread, c *Context) py.Value { return signalDict{set: &c.flags} },
		func(_ *py.Thread, c *Context, v py.Value) { c.flags = signalsOf(v) })
	for name, fixed := range map[string]py.Int{"Emin": -999999, "Emax": 999999, "capitals": 1, "clamp": 0} {
		d.Settable(name, func(*py.Thread, *Context) py.Value { return fixed }, func(_ *py.Thread, _ *Context, v py.Value) {
			if !py.Is(v, fixed) {
				panic(py.Unsupported("changing the %s of a context", name))
			}
		})
	}
	d.Method("copy()", func(t *py.Thread, c *Context, _ py.Args) py.Value { return c.Copy(t, nil) })
	d.Method("clear_flags()", func(_ *py.Thread, c *Context, _ py.Args) py.Value { c.flags = 0; return py.None })
	d.Method("clear_traps()", func(_ *py.Thread, c *Context, _ py.Args) py.Value { c.traps = 0; return py.None })
	d.Method("create_decimal(num='0', /)", func(t *py.Thread, c *Context, a py.Args) py.Value {
		if text, ok := py.As[py.Str](a[0]); ok {
			return c.fit(c.parse(string(text)))
		}
		return c.fit(c.convert(t, a[0]))
	})
	d.Method("create_decimal_from_float(f, /)", func(_ *py.Thread, c *Context, a py.Args) py.Value { return c.fit(fromNumber(a[0])) })
	defineContextOperations(d)
	d.Lacks(rareOperations + ` Etiny Etop canonical copy_abs copy_decimal copy_negate copy_sign fma is_canonical is_finite is_infinite is_nan
		is_normal is_qnan is_signed is_snan is_subnormal is_zero radix same_quantum to_eng_string to_sci_string`)
}

func defineContextOperations(d py.Table[*Context]) {
	for name, op := range map[string]py.Op{
		"add": py.Add, "subtract": py.Sub, "multiply": py.Mul, "divide": py.Div,
		"divide_int": py.FloorDiv, "remainder": py.Mod, "divmod": py.DivMod, "power": py.Pow,
	} {
		d.Method(name+"(a, b)", func(_ *py.Thread, c *Context, a py.Args) py.Value {
			return c.binary(op, mustOperand(a[0]), mustOperand(a[1]))
		})
	}
	for name, op := range map[string]py.Op{"abs": py.Abs, "minus": py.Neg, "plus": py.Pos} {
		d.Method(name+"(a, /)", func(_ *py.Thread, c *Context, a py.Args) py.Value { return c.unary(op, mustOperand(a[0])) })
	}
	for name, operation := range functionsOfOne() {
		d.Method(name+"(a, /)", func(_ *py.Thread, c *Context, a py.Args) py.Value { return operation(c, mustOperand(a[0])) })
	}
	for name, operation := range functionsOfTwo() {
		d.Method(name+"(a, b, /)", func(_ *py.Thread, c *Context, a py.Args) py.Value {
			return operation(c, mustOperand(a[0]), mustOperand(a[1]))
		})
	}
	d.Method("quantize(a, b, /)", func(_ *py.Thread, c *Context, a py.Args) py.Value {
		return c.quantize(mustOperand(a[0]), mustOperand(a[1]), c.rounding)
	})
	for _, name := range integralMethods() {
		d.Method(name+"(a, /)", func(_ *py.Thread, c *Context, a py.Args) py.Value {
			return c.toIntegral(name, mustOperand(a[0]), c.rounding)
		})
	}
}
