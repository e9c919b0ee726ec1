package py

import (
	"slices"
	"strings"
)

type objectDefiner struct{}

func (objectDefiner) Define(c *Type) {
	d := Members[Value](c)
	d.StaticMethod("__new__(cls, /, *args, **kwargs)", func(t *Thread, a Args) Value {
		class := Arg[*Type](a[0], "a type")
		checkInstantiable(t, class)
		if (len(a[1].(Tuple)) > 0 || a[2].(*Dict).Size() > 0) && class.Lookup("__init__") == c.members.GetStr("__init__") {
			panic(TypeError.Errorf("%s() takes no arguments", class.Name))
		}
		return NewInstance(class, nil)
	})
	d.Method("__init__(*args, **kwargs)", func(_ *Thread, self Value, a Args) Value {
		if (len(a[0].(Tuple)) > 0 || a[1].(*Dict).Size() > 0) && TypeOf(self).Lookup("__new__") == c.members.GetStr("__new__") {
			panic(TypeError.Errorf("object.__init__() takes exactly one argument (the instance to initialize)"))
		}
		return None
	})
	d.ClassMethod("__init_subclass__()", func(*Thread, *Type, Args) Value { return None })
	d.Method("__getattribute__(name, /)", func(t *Thread, self Value, a Args) Value {
		if attr := t.plainAttr(self, t.ToStr(a[0])); attr != nil {
			return attr
		}
		panic(noAttribute(self, t.ToStr(a[0])))
	})
	d.Method("__setattr__(name, value, /)", func(t *Thread, self Value, a Args) Value {
		t.StoreAttr(self, t.ToStr(a[0]), a[1])
		return None
	})
	d.Method("__delattr__(name, /)", func(t *Thread, self Value, a Args) Value {
		t.StoreAttr(self, t.ToStr(a[0]), nil)
		return None
	})
	d.Property("__class__", func(_ *Thread, self Value) Value { return TypeOf(self) })
	d.Property("__dict__", func(_ *Thread, self Value) Value {
		if attrs := AttrsOf(self); attrs != nil {
			return attrs
		}
		if class := TypeOf(self); class.Module != "builtins" && class.Module != "datetime" && class.Module != "decimal" {
			panic(Unsupported("%s.__dict__", class.Name))
		}
		panic(noAttribute(self, "__dict__"))
	})
	d.Lacks("__doc__ __dir__ __reduce__ __reduce_ex__ __sizeof__ __getstate__ __subclasses__ __code__ __globals__ __closure__")
}

// checkInstantiable refuses a class whose native base cannot be built, or that has abstract methods.
func checkInstantiable(t *Thread, class *Type) {
	for _, base := range class.MRO() {
		if base.IsNative() && base != ObjectType && !isMixin(base) {
			panic(Unsupported("a subclass of %s", base.FullName()))
		}
	}
	if abstract := class.members.GetStr("__abstractmethods__"); abstract != nil && t.Truth(abstract) {
		names := t.ToStrs(abstract)
		slices.Sort(names)
		_, noun, _ := strings.Cut(plural(len(names), "method"), " ")
		panic(TypeError.Errorf("Can't instantiate abstract class %s without an implementation for abstract %s '%s'",
			class.Name, noun, strings.Join(names, "', '")))
	}
}

// Mixin marks the [Definer] of a native base class that holds no Go value, such as ABC:
// instances of its subclasses are plain objects.
type Mixin interface{ Mixin() }

func typeTuple(types []*Type) Tuple {
	tuple := make(Tuple, len(types))
	for i, c := range types {
		tuple[i] = c
	}
	return tuple
}

func (*Type) Define(c *Type) {
	d := Members[*Type](c)
	d.New("(object, bases=?, dict=?, /, **kwargs)", func(t *Thread, a Args) Value {
		if a[1] == nil {
			return TypeOf(a[0])
		}
		return t.BuildClass(t.ToStr(a[0]), t.Items(a[1]), Arg[*Dict](a[2], "a dict").Clone(), Keywords(a[3].(*Dict)))
	})
	d.Property("__name__", func(_ *Thread, c *Type) Value { return Str(c.Name) })
	d.Property("__qualname__", func(_ *Thread, c *Type) Value { return Str(c.QualName()) })
	d.Property("__module__", func(_ *Thread, c *Type) Value { return Str(c.Module) })
	d.Property("__bases__", func(_ *Thread, c *Type) Value { return typeTuple(c.bases) })
	d.Property("__mro__", func(_ *Thread, c *Type) Value { return typeTuple(c.MRO()) })
	d.Property("__dict__", func(_ *Thread, c *Type) Value {
		if c.IsNative() {
			panic(Unsupported("%s.__dict__", c.Name))
		}
		return c.members.Clone()
	})
	d.Method("mro()", func(_ *Thread, c *Type, _ Args) Value { return NewList(typeTuple(c.MRO())...) })
	d.Lacks("")
}

// ClassBuilder is a value that takes over a class statement in which it is a base or the
// metaclass, as NamedTuple and ABCMeta do.
type ClassBuilder interface {
	BuildClass(t *Thread, name string, bases []Value, members *Dict, keywords []Keyword) Value
}

// RebindChecker is a base that may refuse a class body's second definition of a name.
type RebindChecker interface {
	CheckRebind(t *Thread, name string, old, v Value)
}

// BuildClass carries out a class statement whose body has run.
func (t *Thread) BuildClass(name string, bases []Value, members *Dict, keywords []Keyword) Value {
	candidates := bases
	if i := slices.IndexFunc(keywords, func(k Keyword) bool { return k.Name == "metaclass" }); i >= 0 {
		if _, ok := As[ClassBuilder](keywords[i].Value); !ok {
			panic(Unsupported("a metaclass other than ABCMeta"))
		}
		candidates, keywords = append(slices.Clone(bases), keywords[i].Value), slices.Delete(slices.Clone(keywords), i, i+1)
	}
	for _, candidate := range candidates {
		if builder, ok := As[ClassBuilder](candidate); ok {
			return builder.BuildClass(t, name, bases, members, keywords)
		}
	}
	return t.NewClass(name, BaseClasses(bases), members, keywords...)
}

// BaseClasses reads the bases of a class statement, where list[int] stands for list.
func BaseClasses(bases []Value) []*Type {
	classes := make([]*Type, len(bases))
	for i, base := range bases {
		if alias, ok := base.(*Alias); ok {
			base = alias.Origin
		}
		classes[i] = Arg[*Type](base, "a class as a base")
	}
	return classes
}

// IsInstance is Python's isinstance, where classes may be a tuple, a union or an abstract class.
func (t *Thread) IsInstance(v, classes Value) bool {
	return t.anyClass(classes, "isinstance() arg 2 must be a type, a tuple of types, or a union", func(c *Type) bool {
		return IsInstance(v, c) || v == Null && c == NoneType || c.ready().check != nil && c.check(t, v)
	})
}

func (t *Thread) anyClass(classes Value, complaint string, test func(*Type) bool) bool {
	defer t.Descend()()
	switch classes := classes.(type) {
	case *Type:
		return test(classes)
	case Tuple:
		return slices.ContainsFunc(classes, func(c Value) bool { return t.anyClass(c, complaint, test) })
	case *Alias:
		if classes.Origin == nil {
			return slices.ContainsFunc(classes.Args, func(c Value) bool {
				return IsNone(c) && test(NoneType) || !IsNone(c) && t.anyClass(c, complaint, test)
			})
		}
		if len(classes.Args) == 0 { // a bare typing.List
			return t.anyClass(classes.Origin, complaint, test)
		}
	}
	if TypeOf(classes).Module == "typing" {
		panic(Unsupported("testing a value against this type hint"))
	}
	panic(TypeError.Errorf("%s", complaint))
}
