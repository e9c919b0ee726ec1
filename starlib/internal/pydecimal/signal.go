package pydecimal

import (
	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// signals is a set of the conditions that an operation can meet.
type signals uint16

// The order is that of the list which an exception carries.
const (
	invalidOperation signals = 1 << iota
	conversionSyntax
	divisionImpossible
	divisionUndefined
	invalidContext
	floatOperation
	divisionByZero
	overflow
	underflow
	subnormal
	inexact
	rounded
	clamped

	// kindsOfInvalid are trapped and flagged as invalidOperation.
	kindsOfInvalid = conversionSyntax | divisionImpossible | divisionUndefined | invalidContext
	defaultTraps   = invalidOperation | divisionByZero | overflow
)

var (
	// Exception is decimal.DecimalException.
	Exception = py.NewException("decimal.DecimalException", py.ArithmeticError)

	invalidType   = py.NewException("decimal.InvalidOperation", Exception)
	subnormalType = py.NewException("decimal.Subnormal", Exception)
	inexactType   = py.NewException("decimal.Inexact", Exception)
	roundedType   = py.NewException("decimal.Rounded", Exception)

	// Signals has the exception of each condition.
	Signals = []*py.Type{
		invalidType,
		py.NewException("decimal.ConversionSyntax", invalidType),
		py.NewException("decimal.DivisionImpossible", invalidType),
		py.NewException("decimal.DivisionUndefined", invalidType, py.ZeroDivisionError),
		py.NewException("decimal.InvalidContext", invalidType),
		py.NewException("decimal.FloatOperation", Exception, py.TypeError),
		py.NewException("decimal.DivisionByZero", Exception, py.ZeroDivisionError),
		py.NewException("decimal.Overflow", inexactType, roundedType),
		py.NewException("decimal.Underflow", inexactType, roundedType, subnormalType),
		subnormalType, inexactType, roundedType,
		py.NewException("decimal.Clamped", Exception),
	}
)

// signal flags conditions, and raises the first that is trapped.
func (c *Context) signal(met signals) {
	trapped := met & c.traps
	if met&kindsOfInvalid != 0 {
		met |= invalidOperation
		if c.traps&invalidOperation != 0 {
			trapped |= met & kindsOfInvalid
		}
	}
	if c.flags |= met &^ kindsOfInvalid; trapped == 0 {
		return
	}
	var classes []py.Value
	for i, class := range Signals {
		if trapped&(1<<i) != 0 {
			classes = append(classes, class)
		}
	}
	raised := classes[0].(*py.Type)
	if raised.IsSubclass(invalidType) {
		raised = invalidType
	}
	panic(raised.New(py.NewList(classes...)))
}

// invalid signals a condition and, if that is not trapped, gives NaN.
func (c *Context) invalid(met signals) *Decimal {
	c.signal(met)
	return special(apd.NaN, false)
}

func signalOf(key py.Value) signals {
	for i, class := range Signals {
		if py.Is(key, class) && kindsOfInvalid&(1<<i) == 0 {
			return 1 << i
		}
	}
	panic(py.KeyError.Errorf("valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n" +
		"   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]"))
}

// signalDict is a context's flags or traps.
type signalDict struct {
	py.Base
	set *signals
}

var signalDictType = py.NewType("abc.SignalDict", nil)

func (signalDict) Class() *py.Type { return signalDictType }

func (signalDict) Iter(*py.Thread) py.Iterator {
	panic(py.Unsupported("iterating over the flags or traps of a context"))
}

func (s signalDict) GetItem(_ *py.Thread, key py.Value) py.Value {
	return py.Bool(*s.set&signalOf(key) != 0)
}

func (s signalDict) SetItem(t *py.Thread, key, v py.Value) {
	if *s.set &^= signalOf(key); t.Truth(v) {
		*s.set |= signalOf(key)
	}
}

// signalsOf reads a list of signals, or the flags or traps of a context.
func signalsOf(v py.Value) (set signals) {
	switch v := v.(type) {
	case signalDict:
		return *v.set
	case *py.List:
		for _, item := range v.Items {
			set |= signalOf(item)
		}
		return set
	}
	panic(py.Unsupported("a %s as the flags or traps of a context", py.TypeName(v)))
}
