package py

// Op is an operator.
type Op uint8

// The binary, comparison and unary operators.
const (
	Add Op = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	MatMul
	DivMod
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Neg
	Pos
	Invert
	Abs
)

var opNames = [...]struct{ symbol, name string }{
	{"+", "add"}, {"-", "sub"}, {"*", "mul"}, {"/", "truediv"}, {"//", "floordiv"}, {"%", "mod"}, {"**", "pow"},
	{"<<", "lshift"}, {">>", "rshift"}, {"&", "and"}, {"|", "or"}, {"^", "xor"}, {"@", "matmul"}, {"divmod()", "divmod"},
	{"==", "eq"}, {"!=", "ne"}, {"<", "lt"}, {"<=", "le"}, {">", "gt"}, {">=", "ge"},
	{"unary -", "neg"}, {"unary +", "pos"}, {"unary ~", "invert"}, {"abs()", "abs"},
}

// String gives the operator as written, such as "//".
func (op Op) String() string { return opNames[op].symbol }

// Name gives the stem of the operator's special method, such as "floordiv".
func (op Op) Name() string { return opNames[op].name }

// Holds applies a comparison to the result of a three-way comparison.
func (op Op) Holds(order int) Bool {
	switch op {
	case Eq:
		return order == 0
	case Ne:
		return order != 0
	case Lt:
		return order < 0
	case Le:
		return order <= 0
	case Gt:
		return order > 0
	}
	return order >= 0
}

// Swapped returns the comparison that holds with the operands exchanged.
func (op Op) Swapped() Op {
	switch op {
	case Lt, Le:
		return op + Gt - Lt
	case Gt, Ge:
		return op - (Gt - Lt)
	}
	return op
}

// The optional interfaces of an object, one for each of Python's protocols. Where a result may
// be nil, nil is Python's NotImplemented: the other operand is tried, then TypeError is raised.
type (
	// Wrapper extends another value, whose methods and protocols it inherits.
	Wrapper interface{ Underlying() Value }

	// BinaryOperand computes `self op other`, or `other op self` if reflected. It may return nil.
	BinaryOperand interface {
		Binary(t *Thread, op Op, other Value, reflected bool) Value
	}
	// InPlaceOperand computes `self op= other`. With nil the binary operator is used.
	InPlaceOperand interface {
		InPlace(t *Thread, op Op, other Value) Value
	}
	// UnaryOperand computes Neg, Pos, Invert and Abs. It may return nil.
	UnaryOperand interface{ Unary(t *Thread, op Op) Value }
	// Comparer computes all six comparisons, with any result. It may return nil.
	// A Comparer that is not a Hasher is unhashable; an object that is neither goes by identity.
	Comparer interface {
		Compare(t *Thread, op Op, other Value) Value
	}
	// Hasher gives equal values one hash. A number uses [HashRat]; others hash a Str or Tuple.
	Hasher interface{ HashValue(t *Thread) int64 }
	// Truther is bool(self). Without it a Sized is true unless empty, and anything else is true.
	Truther interface{ Bool(t *Thread) bool }

	// Sized is len(self).
	Sized interface{ Len(t *Thread) int }
	// Iterable is iter(self).
	Iterable interface{ Iter(t *Thread) Iterator }
	// Iterator yields values until ok is false. It is iterable as it is.
	Iterator interface {
		Value
		Next(t *Thread) (v Value, ok bool)
	}
	// Reversible is reversed(self).
	Reversible interface{ Reversed(t *Thread) Iterator }
	// Container is `item in self`. Without it the object is iterated.
	Container interface {
		Contains(t *Thread, item Value) bool
	}
	// ItemGetter is self[key]. The key of a[1:2] is a *Slice, and that of a[1, 2] a Tuple.
	ItemGetter interface {
		GetItem(t *Thread, key Value) Value
	}
	// ItemSetter is self[key] = v.
	ItemSetter interface{ SetItem(t *Thread, key, v Value) }
	// ItemDeleter is del self[key].
	ItemDeleter interface{ DelItem(t *Thread, key Value) }
	// Selection is a part of another object. Chain tells it that it was just selected from an
	// object in order to be changed, as the a[k] of a[k][i] = v is from a.
	Selection interface{ Chain(from Value) }

	// AttrGetter gives attributes that the type does not declare, or nil.
	AttrGetter interface {
		Attr(t *Thread, name string) Value
	}
	// AttrSetter sets attributes that the type does not declare, and reports whether it did.
	AttrSetter interface {
		SetAttr(t *Thread, name string, v Value) bool
	}
	// Descriptor is a class attribute that computes its value. self is nil when read from the class.
	Descriptor interface {
		Bind(t *Thread, self Value, class *Type) Value
	}
	// Callable is self(*args, **keywords). It must not change either slice.
	Callable interface {
		Call(t *Thread, args []Value, keywords []Keyword) Value
	}

	// Reprer is repr(self). Without it, repr is unsupported.
	Reprer interface{ Repr(t *Thread) string }
	// Strer is str(self). Without it, repr is used.
	Strer interface{ Str(t *Thread) string }
	// Formatter is format(self, spec). Without it only the empty spec works, as str.
	Formatter interface {
		Format(t *Thread, spec string) string
	}

	// Inter is int(self): an Int or a *BigInt.
	Inter interface{ ToInt(t *Thread) Value }
	// Floater is float(self).
	Floater interface{ ToFloat(t *Thread) float64 }
	// Indexer marks an object that is an exact integer, and gives it as an Int or a *BigInt.
	Indexer interface{ ToIndex(t *Thread) Value }
	// Rounder is round(self, digits). digits is None when left out.
	Rounder interface {
		Round(t *Thread, digits Value) Value
	}

	// ContextManager serves `with`. raised may be nil; Exit returns true to swallow it.
	ContextManager interface {
		Enter(t *Thread) Value
		Exit(t *Thread, raised *Exception) bool
	}
	// Copier serves copy.copy and copy.deepcopy, passing each value it holds through item.
	// A Hasher without it is taken to be immutable.
	Copier interface {
		Copy(t *Thread, item func(Value) Value) Value
	}
	// Plainer converts the object for `variables`; see package values.
	Plainer interface{ Plain(t *Thread) any }
)
