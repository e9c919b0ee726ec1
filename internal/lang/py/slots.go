package py

// slot presents a native protocol as a special method, for super().__getitem__(key) or d.__len__.
type slot struct {
	params string
	has    func(v Value) bool
	run    func(t *Thread, self Value, a Args) Value
}

func implements[T any](v Value) bool {
	_, ok := As[T](v)
	return ok
}

func always(Value) bool { return true }

// native strips the run's own class from v, and with it the special methods that it overrides.
func native(v Value) Value {
	if instance, ok := v.(*Instance); ok {
		return instance.native
	}
	return v
}

func findSlot(name string) (s slot, ok bool) {
	switch name {
	case "__repr__":
		s = slot{"", always, func(t *Thread, v Value, _ Args) Value { return Str(t.nativeRepr(v)) }}
	case "__str__":
		s = slot{"", always, func(t *Thread, v Value, _ Args) Value { return Str(t.nativeStr(v)) }}
	case "__format__":
		s = slot{"spec", always, func(t *Thread, v Value, a Args) Value { return Str(t.nativeFormat(v, t.ToStr(a[0]))) }}
	case "__hash__":
		s = slot{"", always, func(t *Thread, v Value, _ Args) Value { return Int(t.nativeHash(v)) }}
	case "__len__":
		s = slot{"", implements[Sized], func(t *Thread, v Value, _ Args) Value { return Int(t.Len(native(v))) }}
	case "__iter__":
		s = slot{"", func(v Value) bool { return implements[Iterable](v) || implements[Iterator](v) },
			func(t *Thread, v Value, _ Args) Value { return t.Iter(native(v)) }}
	case "__next__":
		s = slot{"", implements[Iterator], func(t *Thread, v Value, _ Args) Value { return t.next(native(v), nil) }}
	case "__contains__":
		s = slot{"item", implements[Container], func(t *Thread, v Value, a Args) Value { return Bool(t.Contains(native(v), a[0])) }}
	case "__getitem__":
		s = slot{"key", implements[ItemGetter], func(t *Thread, v Value, a Args) Value { return t.nativeGetItem(v, a[0]) }}
	case "__setitem__":
		s = slot{"key, value", implements[ItemSetter], func(t *Thread, v Value, a Args) Value { t.SetItem(native(v), a[0], a[1]); return None }}
	case "__delitem__":
		s = slot{"key", implements[ItemDeleter], func(t *Thread, v Value, a Args) Value { t.DelItem(native(v), a[0]); return None }}
	case "__call__":
		s = slot{"*args, **kwargs", implements[Callable], func(t *Thread, v Value, a Args) Value {
			return t.CallKw(native(v), a[0].(Tuple), Keywords(a[1].(*Dict)))
		}}
	case "__int__":
		s = slot{"", func(v Value) bool { return AsInteger(v) != nil || implements[Inter](v) },
			func(t *Thread, v Value, _ Args) Value { return t.Int(native(v)) }}
	case "__index__":
		s = slot{"", func(v Value) bool { return AsInteger(v) != nil }, func(_ *Thread, v Value, _ Args) Value { return AsInteger(v) }}
	case "__float__":
		s = slot{"", func(v Value) bool { return AsInteger(v) != nil || implements[Floater](v) },
			func(t *Thread, v Value, _ Args) Value { return Float(t.Float(native(v))) }}
	default:
		return comparisonSlot(name)
	}
	return s, true
}

func comparisonSlot(name string) (slot, bool) {
	for op := Eq; op <= Ge; op++ {
		if name == "__"+op.Name()+"__" {
			return slot{"other", always, func(t *Thread, v Value, a Args) Value {
				result := t.nativeCompare(op, v, a[0])
				if result == nil && op <= Ne && Is(v, a[0]) {
					return Bool(op == Eq)
				}
				return orElse(result, NotImplemented)
			}}, true
		}
	}
	return slot{}, false
}

func (s slot) method(name string) *Builtin {
	return NewMethod(name+"("+s.params+")", func(t *Thread, self Value, a Args) Value {
		if !s.has(self) {
			panic(TypeError.Errorf("descriptor '%s' doesn't apply to a '%s' object", name, TypeName(self)))
		}
		return s.run(t, self, a)
	})
}

// slotFor returns the special method that stands for a protocol of v, or nil if v has none.
func slotFor(v Value, name string) *Builtin {
	if !isSpecialName(name) {
		return nil
	}
	if s, ok := findSlot(name); ok {
		if s.has(v) {
			return s.method(name)
		}
		return nil
	}
	if inner := native(v); inner != nil && !IsNone(inner) && !implements[AttrGetter](v) && AttrsOf(inner) == nil {
		return operatorSlot(TypeOf(inner), name)
	}
	return nil
}

// slotOfClass returns a special method unbound, as in dict.__getitem__.
func slotOfClass(c *Type, name string) *Builtin {
	if !isSpecialName(name) {
		return nil
	}
	s, ok := findSlot(name)
	for _, base := range c.MRO() {
		if base.IsNative() && base != ObjectType && !isMixin(base) && !base.IsSubclass(BaseException) {
			if !ok {
				return operatorSlot(base, name)
			}
			if sample, isValue := base.definer.(Value); !isValue || implements[Wrapper](sample) {
				panic(Unsupported("%s.%s", base.Name, name))
			} else if s.has(sample) {
				return s.method(name)
			}
		}
	}
	if ok && s.has(None) {
		return s.method(name)
	}
	return nil
}

// operatorSlot gives the arithmetic of numbers. We cannot tell which other special methods
// a native type has in CPython.
func operatorSlot(class *Type, name string) *Builtin {
	for op := Add; op <= Mod && (class == IntType || class == FloatType || class == StrType && op == Add); op++ {
		if reflected := name == "__r"+op.Name()+"__"; reflected || name == "__"+op.Name()+"__" {
			return NewMethod(name+"(other)", func(t *Thread, self Value, a Args) Value {
				return orElse(t.nativeBinary(op, self, a[0], reflected), NotImplemented)
			})
		}
	}
	switch name { // what code asks of any object, and no native value has
	case "__name__", "__qualname__", "__module__", "__wrapped__", "__dataclass_fields__", "__slots__", "__annotations__",
		"__isabstractmethod__", "__abstractmethods__", "__match_args__", "__post_init__", "__origin__":
		return nil
	}
	panic(Unsupported("%s.%s", class.Name, name))
}

func isMixin(c *Type) bool {
	_, ok := c.definer.(Mixin)
	return ok
}
