package py

// Property is a computed attribute.
type Property struct {
	Base
	name      string
	get       func(t *Thread, self Value) Value
	set       func(t *Thread, self, v Value)
	accessors [3]Value // the getter, setter and deleter of one written in Python
}

// PropertyType is Python's property.
var PropertyType = NewType("property", (*Property)(nil))

// NewProperty makes a read-only property for a class made at run time.
func NewProperty(name string, get func(t *Thread, self Value) Value) *Property {
	return &Property{name: name, get: get}
}

func propertyOf(accessors [3]Value) *Property {
	p := &Property{accessors: accessors}
	p.get = func(t *Thread, self Value) Value {
		if IsNone(accessors[0]) {
			panic(p.without("getter", self))
		}
		return t.Call(accessors[0], self)
	}
	if !IsNone(accessors[1]) {
		p.set = func(t *Thread, self, v Value) { t.Call(accessors[1], self, v) }
	}
	return p
}

// Getter returns the function of a property written in Python, or nil.
func (p *Property) Getter() Value { return p.accessors[0] }

func (*Property) Class() *Type { return PropertyType }

func (p *Property) Bind(t *Thread, self Value, _ *Type) Value {
	if self == nil {
		return p
	}
	return p.get(t, self)
}

// assign sets the property or, if v is nil, deletes it.
func (p *Property) assign(t *Thread, self, v Value) {
	switch {
	case v != nil && p.set != nil:
		p.set(t, self, v)
	case v == nil && !IsNone(p.accessors[2]):
		t.Call(p.accessors[2], self)
	case v == nil:
		panic(p.without("deleter", self))
	default:
		panic(p.without("setter", self))
	}
}

func (p *Property) without(accessor string, self Value) *Exception {
	switch {
	case p.accessors[0] != nil:
		return AttributeError.Errorf("property '%s' of '%s' object has no %s", p.name, TypeOf(self).QualName(), accessor)
	case !TypeOf(self).IsNative():
		return AttributeError.Errorf("can't set attribute")
	case TypeOf(self).Module == "datetime":
		return AttributeError.Errorf("attribute '%s' of '%s' objects is not writable", p.name, TypeName(self))
	}
	return Unsupported("setting %s.%s", TypeOf(self).Name, p.name)
}

func (*Property) Define(c *Type) {
	d := Members[*Property](c)
	d.New("(fget=None, fset=None, fdel=None, doc=None)", func(_ *Thread, a Args) Value { return propertyOf([3]Value(a)) })
	for i, name := range []string{"getter", "setter", "deleter"} {
		d.Method(name+"(function, /)", func(_ *Thread, p *Property, a Args) Value {
			accessors := p.accessors
			accessors[i] = a[0]
			return propertyOf(accessors)
		})
		d.Property("f"+name[:3], func(_ *Thread, p *Property) Value {
			if p.accessors[i] == nil {
				panic(Unsupported("the accessors of a built-in property"))
			}
			return p.accessors[i]
		})
	}
	d.Lacks("")
}

// Decorated is a function under staticmethod or classmethod.
type Decorated struct {
	Base
	class *Type
	Func  Value
}

var (
	staticMethodType = NewType("staticmethod", (*Decorated)(nil))
	classMethodType  = NewType("classmethod", (*Decorated)(nil))
)

func (m *Decorated) Class() *Type { return m.class }

func (m *Decorated) Bind(_ *Thread, _ Value, class *Type) Value {
	if m.class == classMethodType {
		return &BoundMethod{Self: class, Func: m.Func}
	}
	return m.Func
}

func (m *Decorated) Call(t *Thread, args []Value, keywords []Keyword) Value {
	if m.class == classMethodType {
		panic(TypeError.Errorf("'classmethod' object is not callable"))
	}
	return t.CallKw(m.Func, args, keywords)
}

func (*Decorated) Define(c *Type) {
	d := Members[*Decorated](c)
	d.New("(function, /)", func(_ *Thread, a Args) Value { return &Decorated{class: c, Func: a[0]} })
	d.Property("__func__", func(_ *Thread, m *Decorated) Value { return m.Func })
	d.Lacks("")
}
