package py

import "sync"

type builtinKind uint8

const (
	function builtinKind = iota
	method
	classMethod
)

// Builtin is a function or method written in Go.
type Builtin struct {
	Base
	Name string

	text      string
	kind      builtinKind
	owner     *Type
	body      func(t *Thread, self Value, a Args) Value
	once      sync.Once
	signature *Signature
}

// BuiltinType is the type of functions written in Go.
var BuiltinType = NewType("builtin_function_or_method", (*Builtin)(nil))

func newBuiltin(kind builtinKind, signature string, body func(t *Thread, self Value, a Args) Value) *Builtin {
	return &Builtin{Name: signatureName(signature), text: signature, kind: kind, body: body}
}

// NewFunc makes a function with a signature such as "wrap(text, width=70)".
func NewFunc(signature string, body func(t *Thread, a Args) Value) *Builtin {
	return newBuiltin(function, signature, func(t *Thread, _ Value, a Args) Value { return body(t, a) })
}

// NewMethod makes a method for a class made at run time. The signature leaves out self.
func NewMethod(signature string, body func(t *Thread, self Value, a Args) Value) *Builtin {
	return newBuiltin(method, signature, body)
}

// NewClassMethod makes a class method for a class made at run time.
func NewClassMethod(signature string, body func(t *Thread, class *Type, a Args) Value) *Builtin {
	return newBuiltin(classMethod, signature, func(t *Thread, class Value, a Args) Value { return body(t, class.(*Type), a) })
}

// Params returns the parameters, without self.
func (b *Builtin) Params() []Param { return b.parsed().params }

func (b *Builtin) parsed() *Signature {
	b.once.Do(func() { b.signature = parseSignature(b.text) })
	return b.signature
}

func (b *Builtin) invoke(t *Thread, self Value, args []Value, keywords []Keyword) Value {
	return b.body(t, self, b.parsed().Bind(t, args, keywords))
}

func (*Builtin) Class() *Type { return BuiltinType }

func (b *Builtin) Call(t *Thread, args []Value, keywords []Keyword) Value {
	if b.kind == function {
		return b.invoke(t, nil, args, keywords)
	}
	if len(args) == 0 {
		panic(TypeError.Errorf("unbound method %s() needs an argument", b.qualName()))
	}
	return b.invoke(t, args[0], args[1:], keywords)
}

func (b *Builtin) Bind(_ *Thread, self Value, class *Type) Value {
	switch {
	case b.kind == classMethod:
		return &BoundMethod{Self: class, Func: b}
	case b.kind == method && self != nil:
		return &BoundMethod{Self: self, Func: b}
	}
	return b
}

func (b *Builtin) qualName() string {
	if b.owner == nil {
		return b.Name
	}
	return b.owner.Name + "." + b.Name
}

func (b *Builtin) Repr(*Thread) string {
	if b.owner != nil {
		return "<method '" + b.Name + "' of '" + b.owner.messageName() + "' objects>"
	}
	return "<built-in function " + b.Name + ">"
}

func (*Builtin) Define(c *Type) {
	d := Members[*Builtin](c)
	d.Property("__name__", func(_ *Thread, b *Builtin) Value { return Str(b.Name) })
	d.Property("__qualname__", func(_ *Thread, b *Builtin) Value { return Str(b.qualName()) })
	d.Lacks("")
}

// BoundMethod is a function with its first argument fixed.
type BoundMethod struct {
	Base
	Self, Func Value
}

var boundMethodType = NewType("method", (*BoundMethod)(nil))

func (*BoundMethod) Class() *Type { return boundMethodType }

func (m *BoundMethod) Call(t *Thread, args []Value, keywords []Keyword) Value {
	return t.CallWith(m.Func, m.Self, args, keywords)
}

func (m *BoundMethod) Attr(t *Thread, name string) Value { return t.LookupAttr(m.Func, name) }

func (m *BoundMethod) Compare(_ *Thread, op Op, other Value) Value {
	if other, ok := other.(*BoundMethod); ok && (op == Eq || op == Ne) {
		return Bool((Is(m.Self, other.Self) && Is(m.Func, other.Func)) == (op == Eq))
	}
	return nil
}

func (m *BoundMethod) HashValue(t *Thread) int64 { return t.Hash(m.Func) }

func (*BoundMethod) Define(c *Type) {
	d := Members[*BoundMethod](c)
	d.Property("__self__", func(_ *Thread, m *BoundMethod) Value { return m.Self })
	d.Property("__func__", func(_ *Thread, m *BoundMethod) Value { return m.Func })
	d.Lacks("")
}

// Call calls f with positional arguments.
func (t *Thread) Call(f Value, args ...Value) Value { return t.CallKw(f, args, nil) }

// CallKw calls f with positional and keyword arguments.
func (t *Thread) CallKw(f Value, args []Value, keywords []Keyword) Value {
	switch f := f.(type) {
	case *Function:
		return f.Call(t, args, keywords)
	case *Builtin:
		return f.Call(t, args, keywords)
	}
	if member := override(f, "__call__"); member != nil {
		return t.callMember(member, f, args, keywords)
	}
	if callable, ok := As[Callable](f); ok {
		return callable.Call(t, args, keywords)
	}
	panic(TypeError.Errorf("'%s' object is not callable", TypeName(f)))
}

// IsCallable is Python's callable(v).
func IsCallable(v Value) bool {
	_, ok := As[Callable](v)
	return ok || override(v, "__call__") != nil
}

// CallMethod calls v.name(*args).
func (t *Thread) CallMethod(v Value, name string, args ...Value) Value {
	return t.CallAttr(v, name, args, nil)
}

// CallWith calls f with self before the other arguments.
func (t *Thread) CallWith(f, self Value, args []Value, keywords []Keyword) Value {
	if b, ok := f.(*Builtin); ok && b.kind != function {
		return b.invoke(t, self, args, keywords)
	}
	return t.CallKw(f, append(append(make([]Value, 0, len(args)+1), self), args...), keywords)
}

// callMember calls an attribute of self's class as a method of self.
func (t *Thread) callMember(member, self Value, args []Value, keywords []Keyword) Value {
	return t.CallKw(t.bind(member, self, TypeOf(self)), args, keywords)
}
