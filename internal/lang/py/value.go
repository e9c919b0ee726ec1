package py

import (
	"errors"
	"unsafe"

	"go.starlark.net/starlark"
)

// Value is a Python object. All but None and the booleans also implement [Object].
type Value = starlark.Value

// Bool is True or False.
type Bool = starlark.Bool

// The constants.
const (
	None  = starlark.None
	True  = starlark.True
	False = starlark.False
)

// Object is a value that knows its Python type.
type Object interface {
	Value
	Class() *Type
}

// Base is embedded by every object so that the Starlark interpreter can hold it.
// The interpreter never asks more of it: every operation goes through a [Thread].
type Base struct{}

var errNoStarlarkHash = errors.New("Python objects are hashed by their thread")

func (Base) String() string        { return "<object>" }
func (Base) Type() string          { return "object" }
func (Base) Freeze()               {}
func (Base) Truth() Bool           { return true }
func (Base) Hash() (uint32, error) { return 0, errNoStarlarkHash }

// TypeOf is Python's type(v).
func TypeOf(v Value) *Type {
	switch v := v.(type) {
	case Object:
		return v.Class()
	case Bool:
		return BoolType
	case starlark.NoneType:
		return NoneType
	}
	return ObjectType
}

// TypeName is the name that CPython's messages give v's type, such as "datetime.date".
func TypeName(v Value) string { return TypeOf(v).messageName() }

// IsInstance is Python's isinstance(v, class).
func IsInstance(v Value, class *Type) bool { return TypeOf(v).IsSubclass(class) }

// IsNone reports whether v is None, [Null] or an absent argument.
func IsNone(v Value) bool { return v == nil || v == Value(None) || v == Null }

// As returns v, or the first value that it wraps, as a T.
func As[T any](v Value) (T, bool) {
	for {
		if x, ok := v.(T); ok {
			return x, true
		}
		wrapper, ok := v.(Wrapper)
		if !ok {
			var zero T
			return zero, false
		}
		v = wrapper.Underlying()
	}
}

// Unwrap returns the innermost value that v wraps: the Str of a str subclass, for one.
func Unwrap(v Value) Value {
	for {
		wrapper, ok := v.(Wrapper)
		if !ok || wrapper.Underlying() == nil {
			return v
		}
		v = wrapper.Underlying()
	}
}

// Is is Python's `a is b`. Equal numbers and texts count as one object.
func Is(a, b Value) bool {
	switch a := a.(type) {
	case Tuple:
		b, ok := b.(Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || unsafe.SliceData(a) == unsafe.SliceData(b))
	case Float:
		if b, ok := b.(Float); ok {
			return a.same(b)
		}
	}
	return a == b || isNull(a, b)
}

// singleton is an object that is the only one of its type.
type singleton struct {
	Base
	class *Type
	name  string
}

func (s *singleton) Class() *Type        { return s.class }
func (s *singleton) Repr(*Thread) string { return s.name }

// The singletons other than None.
var (
	NotImplemented Value = &singleton{class: NewType("NotImplementedType", bare{}), name: "NotImplemented"}
	Ellipsis       Value = &singleton{class: NewType("ellipsis", bare{}), name: "Ellipsis"}
)

// bare defines a type that has no attributes.
type bare struct{}

func (bare) Define(c *Type) { Members[Value](c).Lacks("") }
