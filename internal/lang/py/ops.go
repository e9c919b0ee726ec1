package py

// Binary is `a op b`.
func (t *Thread) Binary(op Op, a, b Value) Value {
	if v := t.quickBinary(op, a, b); v != nil {
		return v
	}
	if v := t.tryBinary(op, a, b); v != nil {
		return v
	}
	panic(unsupportedOperands(op, op.String(), a, b))
}

// quickBinary computes the commonest operations without any dispatch, or returns nil.
func (t *Thread) quickBinary(op Op, a, b Value) Value {
	switch x := a.(type) {
	case Int:
		switch y := b.(type) {
		case Int:
			return smallBinary(op, x, y)
		case Float:
			return floatBinary(op, Float(x), y)
		}
	case Float:
		switch y := b.(type) {
		case Int:
			return floatBinary(op, x, Float(y))
		case Float:
			return floatBinary(op, x, y)
		}
	case Str:
		if y, ok := b.(Str); ok && op == Add {
			return t.concat(x, y)
		}
	}
	return nil
}

func (t *Thread) tryBinary(op Op, a, b Value) Value {
	left, right := TypeOf(a), TypeOf(b)
	if left != right && right.IsSubclass(left) && (right.IsNative() || override(b, "__r"+op.Name()+"__") != nil) {
		if v := t.binarySide(op, b, a, true); v != nil {
			return v
		}
	}
	if v := t.binarySide(op, a, b, false); v != nil || left == right {
		return v
	}
	return t.binarySide(op, b, a, true)
}

func (t *Thread) binarySide(op Op, self, other Value, reflected bool) Value {
	if mayOverride(self) {
		prefix := "__"
		if reflected {
			prefix = "__r"
		}
		if v, ok := t.special(self, prefix+op.Name()+"__", other); ok {
			return implemented(v)
		}
	}
	return t.nativeBinary(op, self, other, reflected)
}

func (t *Thread) nativeBinary(op Op, self, other Value, reflected bool) Value {
	if b, ok := self.(Bool); ok {
		if other, ok := other.(Bool); ok && (op == And || op == Or || op == Xor) {
			return Bool(smallBinary(op, boolInt(b), boolInt(other)) != Value(Int(0)))
		}
		self = boolInt(b)
	}
	return firstResult(self, func(x BinaryOperand) Value { return x.Binary(t, op, other, reflected) })
}

// firstResult asks v, and then each value that it wraps, until one has an answer.
func firstResult[T any](v Value, ask func(T) Value) Value {
	for {
		if x, ok := v.(T); ok {
			if result := ask(x); result != nil {
				return result
			}
		}
		wrapper, ok := v.(Wrapper)
		if !ok {
			return nil
		}
		v = wrapper.Underlying()
	}
}

func mayOverride(v Value) bool {
	switch v.(type) {
	case *Instance, *Exception:
		return true
	}
	return false
}

// implemented turns NotImplemented into nil.
func implemented(v Value) Value {
	if v == NotImplemented {
		return nil
	}
	return v
}

func unsupportedOperands(op Op, symbol string, a, b Value) *Exception {
	sequence := func(v Value) bool {
		switch Unwrap(v).(type) {
		case Str, Bytes, Tuple, *List:
			return true
		}
		return false
	}
	switch {
	case op == Add && IsInstance(a, BytesType):
		return TypeError.Errorf("can't concat %s to bytes", TypeName(b))
	case op == Add && sequence(a):
		name := TypeName(Unwrap(a))
		return TypeError.Errorf("can only concatenate %s (not \"%s\") to %s", name, TypeName(b), name)
	case op == Mul && sequence(a):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(b))
	case op == Mul && sequence(b):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(a))
	case symbol == "**":
		symbol = "** or pow()"
	}
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, TypeName(a), TypeName(b))
}

// InPlace is `a op= b`. It returns the value to assign.
func (t *Thread) InPlace(op Op, a, b Value) Value {
	if v := t.quickBinary(op, a, b); v != nil {
		return v
	}
	if mayOverride(a) {
		if v, ok := t.special(a, "__i"+op.Name()+"__", b); ok && v != NotImplemented {
			return v
		}
	}
	if operand, ok := As[InPlaceOperand](a); ok {
		if v := operand.InPlace(t, op, b); v != nil {
			if Is(v, any(operand).(Value)) {
				return a // keep the subclass
			}
			return v
		}
	}
	if v := t.tryBinary(op, a, b); v != nil {
		return v
	}
	panic(unsupportedOperands(op, op.String()+"=", a, b))
}

// Unary is -v, +v, ~v or abs(v).
func (t *Thread) Unary(op Op, v Value) Value {
	if mayOverride(v) {
		if result, ok := t.special(v, "__"+op.Name()+"__"); ok {
			return result
		}
	}
	if b, ok := v.(Bool); ok {
		v = boolInt(b)
	}
	if result := firstResult(v, func(x UnaryOperand) Value { return x.Unary(t, op) }); result != nil {
		return result
	}
	panic(TypeError.Errorf("bad operand type for %s: '%s'", op, TypeName(v)))
}

// Truth is bool(v).
func (t *Thread) Truth(v Value) bool {
	switch v := v.(type) {
	case Bool:
		return bool(v)
	case Int:
		return v != 0
	case Str:
		return v != ""
	case *Type:
		return true
	}
	if IsNone(v) {
		return false
	}
	if result, ok := t.special(v, "__bool__"); ok {
		if _, ok := result.(Bool); !ok {
			panic(TypeError.Errorf("__bool__ should return bool, returned %s", TypeName(result)))
		}
		return result == Value(True)
	}
	if truther, ok := As[Truther](v); ok {
		return truther.Bool(t)
	}
	if _, ok := As[Sized](v); ok || override(v, "__len__") != nil {
		return t.Len(v) != 0
	}
	return true
}
