package py

import (
	"math"
	"math/big"
	"strconv"
)

// Set is a set or a frozenset.
type Set struct{ Base }

// NewSet makes a set of items.
func NewSet(t *Thread, items ...Value) *Set { panic(Unsupported("set")) }

// Add adds an item.
func (s *Set) Add(t *Thread, item Value) { panic(Unsupported("set")) }

// Contains is `item in s`.
func (s *Set) Contains(t *Thread, item Value) bool { panic(Unsupported("set")) }

// Range is a range.
type Range struct{ Base }

// Function is a function written in Python.
type Function struct {
	Base
	attrs Dict
}

type (
	dictView    struct{ Base }
	textIndex   struct{}
	boolDefiner struct{ bare }
)

func (*Range) Len(*Thread) int             { return 0 }
func (*Set) reprAs(*Thread, string) string { return "" }
func (f Float) same(g Float) bool {
	return math.Float64bits(float64(f)) == math.Float64bits(float64(g))
}
func (n Int) Repr(*Thread) string        { return strconv.FormatInt(int64(n), 10) }
func (f Float) Repr(*Thread) string      { panic(Unsupported("repr")) }
func (s Str) Repr(*Thread) string        { panic(Unsupported("repr")) }
func (Int) Define(*Type)                 {}
func (Float) Define(*Type)               {}
func (Str) Define(*Type)                 {}
func (Bytes) Define(*Type)               {}
func (Tuple) Define(*Type)               {}
func (*List) Define(*Type)               {}
func (*Dict) Define(*Type)               {}
func (*Set) Define(*Type)                {}
func (*Range) Define(*Type)              {}
func slotFor(Value, string) *Builtin     { return nil }
func slotOfClass(*Type, string) *Builtin { return nil }
func smallBinary(Op, Int, Int) Value     { return nil }
func boolInt(Bool) Int                   { panic(Unsupported("bool")) }
func bigOf(Value) *big.Int               { panic(Unsupported("int")) }
