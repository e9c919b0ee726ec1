package pytime

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

const (
	maxDays      = 999999999
	secondMicros = 1_000_000
	dayMicros    = daySeconds * secondMicros
)

// DeltaType is datetime.timedelta.
var DeltaType = py.NewType("datetime.timedelta", (*Delta)(nil))

// Delta is a datetime.timedelta.
type Delta struct {
	py.Base
	days   int
	micros int // less than a day, and never negative
}

// NewDelta is timedelta(days, seconds, microseconds).
func NewDelta(days, seconds, micros int) *Delta {
	secondDays, seconds := FloorDivMod(seconds, daySeconds)
	microDays, micros := FloorDivMod(micros, dayMicros)
	carry, micros := FloorDivMod(seconds*secondMicros+micros, dayMicros)
	switch days += secondDays + microDays + carry; {
	case days > math.MaxInt32 || days < math.MinInt32:
		panic(py.OverflowError.Errorf("Python int too large to convert to C int"))
	case days > maxDays || days < -maxDays:
		panic(py.OverflowError.Errorf("days=%d; must have magnitude <= %d", days, maxDays))
	}
	return &Delta{days: days, micros: micros}
}

// DeltaOf converts a duration, rounding down to a microsecond.
func DeltaOf(d time.Duration) *Delta {
	micros, _ := FloorDivMod(int(d), int(time.Microsecond))
	return NewDelta(0, 0, micros)
}

// Between is the time from one instant to another.
func Between(from, to time.Time) *Delta { return NewDelta(0, 0, int(to.UnixMicro()-from.UnixMicro())) }

func deltaOfMicros(micros *big.Int) *Delta {
	days, rest := new(big.Int).DivMod(micros, big.NewInt(dayMicros), new(big.Int))
	if days.BitLen() > 32 {
		days.SetInt64(math.MaxInt32 + 1)
	}
	return NewDelta(int(days.Int64()), 0, int(rest.Int64()))
}

// Parts returns the attributes days, seconds and microseconds.
func (d *Delta) Parts() (days, seconds, micros int) {
	return d.days, d.micros / secondMicros, d.micros % secondMicros
}

// Duration converts the delta, and reports whether it fits: up to about 292 years do.
func (d *Delta) Duration() (time.Duration, bool) {
	nanos := new(big.Int).Mul(d.total(), big.NewInt(int64(time.Microsecond)))
	return time.Duration(nanos.Int64()), nanos.IsInt64()
}

// Negated is -d.
func (d *Delta) Negated() *Delta { return NewDelta(-d.days, 0, -d.micros) }

// Seconds is total_seconds().
func (d *Delta) Seconds() float64 { return ratio(d.total(), big.NewInt(secondMicros)) }

func ratio(a, b *big.Int) float64 {
	f, _ := new(big.Rat).SetFrac(a, b).Float64()
	return f
}

// total counts the microseconds.
func (d *Delta) total() *big.Int {
	n := big.NewInt(int64(d.days))
	return n.Add(n.Mul(n, big.NewInt(dayMicros)), big.NewInt(int64(d.micros)))
}

func (*Delta) Class() *py.Type                { return DeltaType }
func (d *Delta) Bool(*py.Thread) bool         { return d.days != 0 || d.micros != 0 }
func (d *Delta) HashValue(t *py.Thread) int64 { return t.Hash(Ints(d.Parts())) }

func (d *Delta) Repr(*py.Thread) string {
	var parts []string
	days, seconds, micros := d.Parts()
	for i, n := range []int{days, seconds, micros} {
		if n != 0 {
			parts = append(parts, fmt.Sprintf("%s=%d", []string{"days", "seconds", "microseconds"}[i], n))
		}
	}
	return "datetime.timedelta(" + cmp.Or(strings.Join(parts, ", "), "0") + ")"
}

func (d *Delta) Str(*py.Thread) string {
	days, seconds, micros := d.Parts()
	text := fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	if micros != 0 {
		text += fmt.Sprintf(".%06d", micros)
	}
	switch days {
	case 0:
		return text
	case 1, -1:
		return fmt.Sprintf("%d day, %s", days, text)
	}
	return fmt.Sprintf("%d days, %s", days, text)
}

func (d *Delta) Compare(_ *py.Thread, op py.Op, other py.Value) py.Value {
	if other, ok := py.As[*Delta](other); ok {
		return op.Holds(cmp.Or(cmp.Compare(d.days, other.days), cmp.Compare(d.micros, other.micros)))
	}
	return nil
}

func (d *Delta) Unary(_ *py.Thread, op py.Op) py.Value {
	switch {
	case op == py.Neg, op == py.Abs && d.days < 0:
		return d.Negated()
	case op == py.Pos, op == py.Abs:
		return d
	}
	return nil
}

func (d *Delta) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	if other, ok := py.As[*Delta](other); ok {
		if reflected {
			d, other = other, d
		}
		return d.withDelta(t, op, other)
	}
	whole := py.AsInteger(other)
	f, isFloat := py.As[py.Float](other)
	switch {
	case whole == nil && !isFloat, reflected && op != py.Mul:
		return nil
	case op == py.FloorDiv && whole != nil:
		return deltaOfMicros(t.ToBig(t.Binary(op, py.NewBig(d.total()), whole)))
	case op != py.Mul && op != py.Div:
		return nil
	}
	factor := new(big.Rat)
	switch {
	case whole != nil:
		factor.SetInt(t.ToBig(whole))
	case math.IsNaN(float64(f)):
		panic(py.ValueError.Errorf("cannot convert NaN to integer ratio"))
	case factor.SetFloat64(float64(f)) == nil:
		panic(py.OverflowError.Errorf("cannot convert Infinity to integer ratio"))
	}
	if op == py.Div {
		if factor.Sign() == 0 {
			panic(py.ZeroDivisionError.Errorf("integer division or modulo by zero"))
		}
		factor.Inv(factor)
	}
	return deltaOfMicros(roundHalfEven(factor.Mul(factor, new(big.Rat).SetInt(d.total()))))
}

func (d *Delta) withDelta(t *py.Thread, op py.Op, other *Delta) py.Value {
	switch op {
	case py.Add:
		return NewDelta(d.days+other.days, 0, d.micros+other.micros)
	case py.Sub:
		return NewDelta(d.days-other.days, 0, d.micros-other.micros)
	case py.Div, py.FloorDiv:
		return t.Binary(op, py.NewBig(d.total()), py.NewBig(other.total()))
	case py.Mod:
		return deltaOfMicros(t.ToBig(t.Binary(op, py.NewBig(d.total()), py.NewBig(other.total()))))
	case py.DivMod:
		return py.Tuple{d.withDelta(t, py.FloorDiv, other), d.withDelta(t, py.Mod, other)}
	}
	return nil
}

func roundHalfEven(r *big.Rat) *big.Int {
	floor, rest := new(big.Int).DivMod(r.Num(), r.Denom(), new(big.Int))
	if order := rest.Lsh(rest, 1).Cmp(r.Denom()); order > 0 || order == 0 && floor.Bit(0) == 1 {
		floor.Add(floor, big.NewInt(1))
	}
	return floor
}

// newDelta sums the arguments from the smallest unit up. As in CPython, only the fraction of a
// float is scaled in floating point, and what is left under a microsecond is rounded once.
func newDelta(t *py.Thread, a py.Args) py.Value {
	refuseKeywords("__new__()", a[7])
	total, leftover := new(big.Int), 0.0
	for _, unit := range []struct {
		name   string
		value  py.Value
		micros int64
	}{
		{"microseconds", a[2], 1}, {"milliseconds", a[3], 1e3}, {"seconds", a[1], 1e6}, {"minutes", a[4], 60e6},
		{"hours", a[5], 3600e6}, {"days", a[0], dayMicros}, {"weeks", a[6], 7 * dayMicros},
	} {
		if unit.value == nil {
			continue
		}
		whole := py.AsInteger(unit.value)
		if f, ok := py.As[py.Float](unit.value); ok {
			whole = any(f).(py.Inter).ToInt(t)
			_, fraction := math.Modf(float64(f))
			micros, rest := math.Modf(float64(fraction * float64(unit.micros)))
			total.Add(total, big.NewInt(int64(micros)))
			leftover += rest
		} else if whole == nil {
			panic(py.TypeError.Errorf("unsupported type for timedelta %s component: %s", unit.name, py.TypeName(unit.value)))
		}
		total.Add(total, new(big.Int).Mul(t.ToBig(whole), big.NewInt(unit.micros)))
	}
	if leftover != 0 {
		sum := new(big.Rat).SetFloat64(leftover)
		total = roundHalfEven(sum.Add(sum, new(big.Rat).SetInt(total)))
	}
	return deltaOfMicros(total)
}

func (*Delta) Define(c *py.Type) {
	d := py.Members[*Delta](c)
	d.New("(days=?, seconds=?, microseconds=?, milliseconds=?, minutes=?, hours=?, weeks=?, **others)", newDelta)
	d.Set("min", NewDelta(-maxDays, 0, 0))
	d.Set("max", NewDelta(maxDays, 0, dayMicros-1))
	d.Set("resolution", NewDelta(0, 0, 1))
	d.Property("days", func(_ *py.Thread, v *Delta) py.Value { return py.Int(v.days) })
	d.Property("seconds", func(_ *py.Thread, v *Delta) py.Value { return py.Int(v.micros / secondMicros) })
	d.Property("microseconds", func(_ *py.Thread, v *Delta) py.Value { return py.Int(v.micros % secondMicros) })
	d.Method("total_seconds()", func(_ *py.Thread, v *Delta, _ py.Args) py.Value { return py.Float(v.Seconds()) })
	Seal(c)
}
