package py

import (
	"slices"
	"strings"
)

// Instance is an object of a class that a run made.
type Instance struct {
	Base
	// Attrs is its __dict__.
	Attrs Dict

	class  *Type
	native Value
}

// NewInstance makes an object of a class from [Thread.NewClass], without running __init__.
// native is its value as the native type that the class extends, or nil.
func NewInstance(class *Type, native Value) *Instance { return &Instance{class: class, native: native} }

func (o *Instance) Class() *Type      { return o.class }
func (o *Instance) Underlying() Value { return o.native }

// NewClass is Python's type(name, bases, members, **keywords). The class keeps members.
// Special methods among them, such as a __repr__ from [NewMethod], take effect as in Python.
func (t *Thread) NewClass(name string, bases []*Type, members *Dict, keywords ...Keyword) *Type {
	if len(bases) == 0 {
		bases = []*Type{ObjectType}
	}
	c := &Type{Name: name, Module: "__main__", bases: bases, members: members}
	if module, ok := members.GetStr("__module__").(Str); ok {
		c.Module = string(module)
	}
	if qualified, ok := members.Delete(t, Str("__qualname__")).(Str); ok {
		c.outer = strings.TrimSuffix(string(qualified), name)
	}
	checkClass(c)
	if members.GetStr("__eq__") != nil && members.GetStr("__hash__") == nil {
		members.SetStr("__hash__", None)
	}
	for name, class := range map[string]*Type{"__new__": staticMethodType, "__init_subclass__": classMethodType, "__class_getitem__": classMethodType} {
		if f, ok := members.GetStr(name).(*Function); ok {
			members.SetStr(name, &Decorated{class: class, Func: f})
		}
	}
	for key, member := range members.Clone().All() {
		if p, ok := member.(*Property); ok && p.name == "" {
			p.name = t.Str(key)
		} else if named, ok := member.(Named); ok {
			named.SetName(t, c, t.Str(key))
		}
		t.special(member, "__set_name__", c, key)
	}
	t.CallKw(t.bind(lookupIn(c.mro[1:], "__init_subclass__"), nil, c), nil, keywords)
	return c
}

// Named is a class attribute that is told its name, as by __set_name__.
type Named interface {
	SetName(t *Thread, class *Type, name string)
}

func checkClass(c *Type) {
	if c.MRO() == nil {
		panic(TypeError.Errorf("Cannot create a consistent method resolution order (MRO) for the bases of %s", c.Name))
	}
	for _, base := range c.bases {
		switch base {
		case BoolType, NoneType, RangeType:
			panic(TypeError.Errorf("type '%s' is not an acceptable base type", base.Name))
		case TypeType:
			panic(Unsupported("a metaclass"))
		}
	}
	for _, name := range []string{"__getattribute__", "__del__", "__instancecheck__", "__subclasshook__"} {
		if c.members.GetStr(name) != nil {
			panic(Unsupported("the special method %s", name))
		}
	}
}

// override returns the special method that a run's own class gives v, or nil.
func override(v Value, name string) Value {
	var class *Type
	switch v := v.(type) {
	case *Instance:
		class = v.class
	case *Exception:
		class = v.class
	default:
		return nil
	}
	hash := hashString(name)
	for _, c := range class.MRO() {
		if member := c.members.getHashed(name, hash); member != nil && c != ObjectType {
			return member
		}
	}
	return nil
}

// Override returns the special method, such as "__missing__", that v's class defines, bound to v, or nil.
func (t *Thread) Override(v Value, name string) Value {
	if member := override(v, name); member != nil {
		return t.bind(member, v, TypeOf(v))
	}
	return nil
}

// special calls a special method if v's class overrides it.
func (t *Thread) special(v Value, name string, args ...Value) (Value, bool) {
	member := override(v, name)
	if member == nil {
		return nil, false
	}
	return t.callMember(member, v, slices.Clone(args), nil), true // cloned so that args stays on the caller's stack
}

// super is Python's super(): it finds attributes in the classes after one of self's.
type super struct {
	Base
	after []*Type
	class *Type
	self  Value
}

var superType = NewType("super", (*super)(nil))

func (*super) Class() *Type { return superType }

func (*super) Define(c *Type) {
	d := Members[*super](c)
	d.New("(type=?, object=?, /)", func(_ *Thread, a Args) Value {
		if a[1] == nil {
			panic(Unsupported("super() outside a method"))
		}
		start := Arg[*Type](a[0], "a type")
		class, ok := a[1].(*Type)
		if !ok {
			class = TypeOf(a[1])
		}
		i := slices.Index(class.MRO(), start)
		if i < 0 {
			panic(TypeError.Errorf("super(type, obj): obj must be an instance or subtype of type"))
		}
		return &super{after: class.mro[i+1:], class: class, self: a[1]}
	})
	d.Lacks("")
}

func (s *super) attr(t *Thread, name string) Value {
	self := s.self
	if self == Value(s.class) {
		self = nil
	}
	if member := lookupIn(s.after, name); member != nil {
		return t.bind(member, self, s.class)
	}
	if slot := slotFor(s.self, name); slot != nil {
		return slot.Bind(t, self, s.class)
	}
	refuseLacking(s.class, name)
	return nil
}
