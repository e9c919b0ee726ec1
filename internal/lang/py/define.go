package py

// Table declares the members of a native type whose instances are, or wrap, a T.
type Table[T any] struct{ class *Type }

// Members starts the declaration of a type's members, inside its Define method.
func Members[T any](c *Type) Table[T] { return Table[T]{c} }

func (d Table[T]) self(v Value, member string) T {
	self, ok := As[T](v)
	if !ok {
		panic(TypeError.Errorf("descriptor '%s' for '%s' objects doesn't apply to a '%s' object",
			member, d.class.messageName(), TypeName(v)))
	}
	return self
}

func (d Table[T]) add(kind builtinKind, signature string, body func(t *Thread, self Value, a Args) Value) *Builtin {
	b := newBuiltin(kind, signature, body)
	b.owner = d.class
	d.Set(b.Name, b)
	return b
}

// Set declares a class attribute.
func (d Table[T]) Set(name string, v Value) { d.class.members.SetStr(name, v) }

// Method declares a method. The signature leaves out self.
func (d Table[T]) Method(signature string, body func(t *Thread, self T, a Args) Value) {
	name := signatureName(signature)
	d.add(method, signature, func(t *Thread, self Value, a Args) Value { return body(t, d.self(self, name), a) })
}

// Procedure declares a method that returns None.
func (d Table[T]) Procedure(signature string, body func(t *Thread, self T, a Args)) {
	d.Method(signature, func(t *Thread, self T, a Args) Value {
		body(t, self, a)
		return None
	})
}

// ClassMethod declares a class method. The signature leaves out the class.
func (d Table[T]) ClassMethod(signature string, body func(t *Thread, class *Type, a Args) Value) {
	d.add(classMethod, signature, func(t *Thread, class Value, a Args) Value { return body(t, class.(*Type), a) })
}

// StaticMethod declares a function that belongs to the type.
func (d Table[T]) StaticMethod(signature string, body func(t *Thread, a Args) Value) {
	d.add(function, signature, func(t *Thread, _ Value, a Args) Value { return body(t, a) })
}

// Alias gives a member a second name.
func (d Table[T]) Alias(name, existing string) { d.Set(name, d.class.members.GetStr(existing)) }

// Property declares a computed attribute that cannot be set.
func (d Table[T]) Property(name string, get func(t *Thread, self T) Value) {
	d.Settable(name, get, nil)
}

// Settable declares a computed attribute that can be set.
func (d Table[T]) Settable(name string, get func(t *Thread, self T) Value, set func(t *Thread, self T, v Value)) {
	p := NewProperty(name, func(t *Thread, self Value) Value { return get(t, d.self(self, name)) })
	if set != nil {
		p.set = func(t *Thread, self, v Value) { set(t, d.self(self, name), v) }
	}
	d.Set(name, p)
}

// New declares the constructor of an immutable type, with a signature such as "(year, month)".
func (d Table[T]) New(signature string, body func(t *Thread, a Args) Value) {
	construct := newBuiltin(function, d.class.Name+signature, func(t *Thread, _ Value, a Args) Value { return body(t, a) })
	d.class.construct = construct
	d.allocator(func(t *Thread, args []Value, keywords []Keyword) Value { return construct.Call(t, args, keywords) })
}

// Init declares the constructor of a mutable type in Python's two steps, so that a subclass
// can have an __init__ of its own and call this one.
func (d Table[T]) Init(empty func() T, signature string, fill func(t *Thread, self T, a Args)) {
	d.class.construct = newBuiltin(function, d.class.Name+signature, func(t *Thread, _ Value, a Args) Value {
		self := empty()
		fill(t, self, a)
		return any(self).(Value)
	})
	d.allocator(func(*Thread, []Value, []Keyword) Value { return any(empty()).(Value) })
	d.Method("__init__"+signature, func(t *Thread, self T, a Args) Value {
		fill(t, self, a)
		return None
	})
}

// allocator declares __new__, which wraps the native value when it is called for a subclass.
func (d Table[T]) allocator(native func(t *Thread, args []Value, keywords []Keyword) Value) {
	d.StaticMethod("__new__(cls, /, *args, **kwargs)", func(t *Thread, a Args) Value {
		v := native(t, a[1].(Tuple), Keywords(a[2].(*Dict)))
		if class := Arg[*Type](a[0], "a type"); !class.IsNative() {
			return NewInstance(class, v)
		}
		return v
	})
}

// Lacks names, separated by spaces, all the public attributes that CPython's type has and ours lacks.
func (d Table[T]) Lacks(names string) { d.class.lacks.add(names) }

// InstanceCheck makes isinstance ask check, as for an abstract class such as Iterable.
func (d Table[T]) InstanceCheck(check func(t *Thread, v Value) bool) { d.class.check = check }

// Arg returns an argument as a T, or raises a TypeError saying that want was expected.
func Arg[T any](v Value, want string) T {
	x, ok := As[T](v)
	if !ok {
		panic(TypeError.Errorf("expected %s, not %s", want, TypeName(v)))
	}
	return x
}
