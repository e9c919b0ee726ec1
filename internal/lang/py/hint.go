package py

import "slices"

// Alias is a type hint with arguments, such as list[int], or a union such as int | None.
type Alias struct {
	Base
	Origin Value // nil for a union
	Args   Tuple
}

var aliasType = NewType("types.GenericAlias", nil)

func (*Alias) Class() *Type { return aliasType }

func (a *Alias) Call(t *Thread, args []Value, keywords []Keyword) Value {
	if a.Origin == nil {
		panic(TypeError.Errorf("'types.UnionType' object is not callable"))
	}
	return t.CallKw(a.Origin, args, keywords)
}

func (a *Alias) GetItem(_ *Thread, key Value) Value {
	return &Alias{Origin: a.Origin, Args: append(Tuple{key}, a.Args...)}
}

func (a *Alias) Binary(_ *Thread, op Op, other Value, _ bool) Value { return Union(op, a, other) }

func (c *Type) Binary(_ *Thread, op Op, other Value, _ bool) Value { return Union(op, c, other) }

// Union computes `hint | other`, or returns nil if that is not the operation.
func Union(op Op, hint, other Value) Value {
	if _, generic := other.(ItemGetter); op != Or || !IsNone(other) && !IsCallable(other) && !generic {
		return nil
	}
	return &Alias{Args: Tuple{hint, other}}
}

// GetItem makes a type hint, unless the class gives indexing another meaning.
func (c *Type) GetItem(t *Thread, key Value) Value {
	if meta, ok := c.Meta.(ItemGetter); ok {
		return meta.GetItem(t, key)
	}
	if member := c.Lookup("__class_getitem__"); member != nil {
		return t.Call(t.bind(member, nil, c), key)
	}
	if !slices.ContainsFunc(c.MRO(), func(c *Type) bool { return c.IsNative() && c != ObjectType }) ||
		c == IntType || c == StrType || c == FloatType {
		panic(TypeError.Errorf("type '%s' is not subscriptable", c.Name))
	}
	return &Alias{Origin: c, Args: Tuple{key}}
}

// Hint is a type hint that has no behaviour, such as typing.Any.
type Hint struct {
	Base
	Name string
}

var hintType = NewType("typing._SpecialForm", nil)

func (*Hint) Class() *Type { return hintType }

func (h *Hint) Binary(_ *Thread, op Op, other Value, _ bool) Value { return Union(op, h, other) }

func (h *Hint) GetItem(_ *Thread, key Value) Value {
	args, several := key.(Tuple)
	if !several {
		args = Tuple{key}
	}
	switch h.Name {
	case "Optional":
		return &Alias{Args: Tuple{key, None}}
	case "Union":
		return &Alias{Args: args}
	}
	return &Alias{Origin: h, Args: args}
}

// Compare refuses: we keep too little of a hint to tell whether two are the same.
func (a *Alias) Compare(_ *Thread, op Op, other Value) Value {
	if is[*Alias](other) && other != Value(a) && op <= Ne {
		panic(Unsupported("comparing type hints"))
	}
	return nil
}

func (a *Alias) HashValue(*Thread) int64 { return 0 }
