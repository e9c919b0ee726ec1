package py

import (
	"slices"
	"strings"
	"sync"
)

// Type is a Python class: a native one, which all runs share and none can change,
// or one that a run made with [Thread.NewClass].
type Type struct {
	Base
	Name   string
	Module string
	// Meta, where set, does a metaclass's job: calling, iterating or indexing the class goes to it.
	Meta Value

	bases   []*Type
	definer Definer // nil for a run's own class
	outer   string  // the start of __qualname__, such as "f.<locals>."

	once      sync.Once
	mro       []*Type
	members   *Dict
	construct *Builtin // of a native type that can be called
	lacks     lacking
	check     func(t *Thread, v Value) bool // replaces isinstance
}

// Definer declares the members of a native type, through [Members].
type Definer interface{ Define(c *Type) }

// The root types.
var (
	ObjectType = &Type{Name: "object", Module: "builtins", definer: objectDefiner{}}
	TypeType   = NewType("type", (*Type)(nil))
	NoneType   = NewType("NoneType", bare{})
)

// NewType declares a native type called "module.Name". Its members are defined at first use.
// With a nil definer it has none of its own.
func NewType(name string, definer Definer, bases ...*Type) *Type {
	c := &Type{Name: name, Module: "builtins", definer: definer, bases: bases}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		c.Module, c.Name = name[:dot], name[dot+1:]
	}
	if definer == nil {
		c.definer = memberless{}
	}
	if len(bases) == 0 {
		c.bases = []*Type{ObjectType}
	}
	return c
}

type memberless struct{}

func (memberless) Define(*Type) {}

func (c *Type) ready() *Type {
	c.once.Do(func() {
		c.mro = linearize(c)
		if c.definer != nil {
			c.members = NewDict()
			c.definer.Define(c)
		}
	})
	return c
}

// linearize gives the C3 method resolution order, or nil if there is none.
func linearize(c *Type) []*Type {
	var lists [][]*Type
	for _, base := range c.bases {
		lists = append(lists, base.MRO())
	}
	lists = append(lists, c.bases)
	order := []*Type{c}
	for {
		lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 })
		if len(lists) == 0 {
			return order
		}
		free := slices.IndexFunc(lists, func(list []*Type) bool {
			return !slices.ContainsFunc(lists, func(other []*Type) bool { return slices.Contains(other[1:], list[0]) })
		})
		if free < 0 {
			return nil
		}
		next := lists[free][0]
		order = append(order, next)
		for i, list := range lists {
			if list[0] == next {
				lists[i] = list[1:]
			}
		}
	}
}

// MRO returns the class and its ancestors, in the order in which attributes are sought.
func (c *Type) MRO() []*Type { return c.ready().mro }

// Own returns the attributes of the class itself. Those of a native type must not be changed.
func (c *Type) Own() *Dict { return c.ready().members }

// IsNative reports whether the type is written in Go.
func (c *Type) IsNative() bool { return c.definer != nil }

// IsSubclass is Python's issubclass(c, base).
func (c *Type) IsSubclass(base *Type) bool { return c == base || slices.Contains(c.MRO(), base) }

// Lookup finds an attribute in the class or its ancestors, unbound, or returns nil.
func (c *Type) Lookup(name string) Value { return lookupIn(c.MRO(), name) }

func lookupIn(classes []*Type, name string) Value {
	hash := hashString(name)
	for _, class := range classes {
		if v := class.members.getHashed(name, hash); v != nil {
			return v
		}
	}
	return nil
}

// QualName is __qualname__.
func (c *Type) QualName() string { return c.outer + c.Name }

// FullName is the name with its module, unless it is a built-in.
func (c *Type) FullName() string {
	if c.Module == "builtins" {
		return c.QualName()
	}
	return c.Module + "." + c.QualName()
}

// messageName follows CPython, which names the module of types written in C.
func (c *Type) messageName() string {
	if c.IsNative() && !strings.HasPrefix(c.Module, "pandas") {
		return c.FullName()
	}
	return c.Name
}

func (*Type) Class() *Type { return TypeType }

// Underlying lets the protocols of Meta stand for those of the class.
func (c *Type) Underlying() Value { return c.Meta }

func (c *Type) Repr(t *Thread) string {
	if meta, ok := c.Meta.(Reprer); ok {
		return meta.Repr(t)
	}
	return "<class '" + c.FullName() + "'>"
}

// Call makes an instance.
func (c *Type) Call(t *Thread, args []Value, keywords []Keyword) Value {
	if meta, ok := c.Meta.(Callable); ok {
		return meta.Call(t, args, keywords)
	}
	if c.ready().construct != nil {
		return c.construct.invoke(t, c, args, keywords)
	}
	if c.IsNative() && c != ObjectType && !c.IsSubclass(BaseException) {
		panic(Unsupported("calling %s()", c.FullName()))
	}
	v := t.CallWith(t.bind(c.Lookup("__new__"), nil, c), c, args, keywords)
	if IsInstance(v, c) {
		if result := t.callMember(TypeOf(v).Lookup("__init__"), v, args, keywords); !IsNone(result) {
			panic(TypeError.Errorf("__init__() should return None, not '%s'", TypeName(result)))
		}
	}
	return v
}

// lacking says which missing attributes are ones that CPython has.
type lacking struct {
	known bool // whether names is all of them
	names string
}

func (l *lacking) add(names string) {
	l.known = true
	l.names += " " + strings.Join(strings.Fields(names), " ") + " "
}

func (l *lacking) includes(name string) bool {
	return !l.known || strings.Contains(l.names, " "+name+" ")
}

// Lacked returns the attributes that the type declares it lacks.
func (c *Type) Lacked() []string { return strings.Fields(c.ready().lacks.names) }
