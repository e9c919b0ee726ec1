package py

import "math/big"

// The immutable values that are plain Go values.
type (
	// Int is an int that fits 64 bits.
	Int int64
	// Float is a float.
	Float float64
	// Str is a str, held as valid UTF-8. Python counts its code points.
	Str string
	// Bytes is a bytes.
	Bytes string
	// Tuple is a tuple.
	Tuple []Value
)

// BigInt is an int that does not fit 64 bits. Make one with [NewBig].
type BigInt struct {
	Base
	n *big.Int
}

// NewBig returns n as an Int if it fits, and else as a *BigInt that keeps n.
func NewBig(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return &BigInt{n: n}
}

// Big returns the number. The caller must not change it.
func (b *BigInt) Big() *big.Int { return b.n }

// List is a Python list.
type List struct {
	Base
	Items []Value
}

// NewList makes a list that keeps items.
func NewList(items ...Value) *List { return &List{Items: items} }

// The built-in types of data.
var (
	IntType       = NewType("int", Int(0))
	BoolType      = NewType("bool", boolDefiner{}, IntType)
	FloatType     = NewType("float", Float(0))
	StrType       = NewType("str", Str(""))
	BytesType     = NewType("bytes", Bytes(""))
	TupleType     = NewType("tuple", Tuple(nil))
	ListType      = NewType("list", (*List)(nil))
	DictType      = NewType("dict", (*Dict)(nil))
	SetType       = NewType("set", (*Set)(nil))
	FrozenSetType = NewType("frozenset", (*Set)(nil))
	RangeType     = NewType("range", (*Range)(nil))
)

func (Int) Class() *Type     { return IntType }
func (*BigInt) Class() *Type { return IntType }
func (Float) Class() *Type   { return FloatType }
func (Str) Class() *Type     { return StrType }
func (Bytes) Class() *Type   { return BytesType }
func (Tuple) Class() *Type   { return TupleType }
func (*List) Class() *Type   { return ListType }
func (*Dict) Class() *Type   { return DictType }

// What follows does for the types that are not structs what embedding Base does.

func (n Int) String() string      { return n.Repr(nil) }
func (Int) Type() string          { return "int" }
func (Int) Freeze()               {}
func (Int) Truth() Bool           { return true }
func (Int) Hash() (uint32, error) { return 0, errNoStarlarkHash }

func (f Float) String() string      { return f.Repr(nil) }
func (Float) Type() string          { return "float" }
func (Float) Freeze()               {}
func (Float) Truth() Bool           { return true }
func (Float) Hash() (uint32, error) { return 0, errNoStarlarkHash }

func (s Str) String() string      { return string(s) }
func (Str) Type() string          { return "str" }
func (Str) Freeze()               {}
func (Str) Truth() Bool           { return true }
func (Str) Hash() (uint32, error) { return 0, errNoStarlarkHash }

func (b Bytes) String() string      { return string(b) }
func (Bytes) Type() string          { return "bytes" }
func (Bytes) Freeze()               {}
func (Bytes) Truth() Bool           { return true }
func (Bytes) Hash() (uint32, error) { return 0, errNoStarlarkHash }

func (Tuple) String() string        { return "<tuple>" }
func (Tuple) Type() string          { return "tuple" }
func (Tuple) Freeze()               {}
func (Tuple) Truth() Bool           { return true }
func (Tuple) Hash() (uint32, error) { return 0, errNoStarlarkHash }
