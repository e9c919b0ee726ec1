package py

import "strings"

// GetAttr is v.name.
func (t *Thread) GetAttr(v Value, name string) Value {
	if attr := t.findAttr(v, name); attr != nil {
		return attr
	}
	panic(noAttribute(v, name))
}

// LookupAttr is getattr(v, name, nil).
func (t *Thread) LookupAttr(v Value, name string) (attr Value) {
	t.Catch(AttributeError, func() { attr = t.findAttr(v, name) })
	return attr
}

func (t *Thread) findAttr(v Value, name string) (attr Value) {
	fallback := override(v, "__getattr__")
	if fallback == nil {
		return t.plainAttr(v, name)
	}
	if t.Catch(AttributeError, func() { attr = t.plainAttr(v, name) }); attr != nil {
		return attr
	}
	return t.callMember(fallback, v, []Value{Str(name)}, nil)
}

// plainAttr is object.__getattribute__, returning nil where CPython has no such attribute either.
func (t *Thread) plainAttr(v Value, name string) Value {
	switch v := v.(type) {
	case *Type:
		return t.classAttr(v, name)
	case *super:
		return v.attr(t, name)
	}
	class := TypeOf(v)
	member := class.Lookup(name)
	if attrs := AttrsOf(v); attrs != nil && !isDataDescriptor(member) {
		if attr := attrs.GetStr(name); attr != nil {
			return attr
		}
	}
	if member != nil {
		return t.bind(member, v, class)
	}
	if slot := slotFor(v, name); slot != nil {
		return slot.Bind(t, v, class)
	}
	if dynamic, ok := As[AttrGetter](v); ok {
		if attr := dynamic.Attr(t, name); attr != nil {
			return attr
		}
	}
	refuseLacking(class, name)
	return nil
}

func (t *Thread) classAttr(c *Type, name string) Value {
	meta := TypeType.Own().GetStr(name)
	if isDataDescriptor(meta) || name == "__class__" {
		return t.bind(TypeType.Lookup(name), c, TypeType)
	}
	if member := c.Lookup(name); member != nil {
		return t.bind(member, nil, c)
	}
	if meta != nil {
		return t.bind(meta, c, TypeType)
	}
	if dynamic, ok := c.Meta.(AttrGetter); ok {
		if attr := dynamic.Attr(t, name); attr != nil {
			return attr
		}
	}
	if slot := slotOfClass(c, name); slot != nil {
		return slot
	}
	refuseLacking(c, name)
	return nil
}

// refuseLacking raises Unsupported if CPython may have the attribute that we did not find.
func refuseLacking(class *Type, name string) {
	for _, c := range class.MRO() {
		if c.IsNative() && c.lacks.includes(name) {
			panic(Unsupported("%s.%s", c.Name, name).suggest(name, attrNames(class)))
		}
	}
}

func attrNames(class *Type) []string {
	var names []string
	for _, c := range class.MRO() {
		names = append(names, c.members.StrKeys()...)
	}
	return names
}

func noAttribute(v Value, name string) *Exception {
	switch v := v.(type) {
	case *Type:
		return AttributeError.Errorf("type object '%s' has no attribute '%s'", v.messageName(), name).suggest(name, attrNames(v))
	case *Module:
		return AttributeError.Errorf("module '%s' has no attribute '%s'", v.Name, name).suggest(name, v.Globals.StrKeys())
	}
	names := append(attrNames(TypeOf(v)), AttrsOf(v).StrKeys()...)
	return AttributeError.Errorf("'%s' object has no attribute '%s'", TypeName(v), name).suggest(name, names)
}

// bind applies the descriptor protocol to an attribute of class.
func (t *Thread) bind(member, self Value, class *Type) Value {
	if descriptor, ok := member.(Descriptor); ok {
		return descriptor.Bind(t, self, class)
	}
	if get := override(member, "__get__"); get != nil {
		if self == nil {
			self = None
		}
		return t.callMember(get, member, []Value{self, class}, nil)
	}
	return member
}

func isDataDescriptor(member Value) bool {
	_, ok := member.(*Property)
	return ok || override(member, "__set__") != nil
}

// AttrsOf returns the __dict__ of v, or nil if it has none.
func AttrsOf(v Value) *Dict {
	switch v := v.(type) {
	case *Instance:
		return &v.Attrs
	case *Exception:
		return &v.Attrs
	case *Function:
		return &v.attrs
	}
	return nil
}

// SetAttr is v.name = x.
func (t *Thread) SetAttr(v Value, name string, x Value) {
	if _, ok := t.special(v, "__setattr__", Str(name), x); !ok {
		t.StoreAttr(v, name, x)
	}
}

// DelAttr is del v.name.
func (t *Thread) DelAttr(v Value, name string) {
	if _, ok := t.special(v, "__delattr__", Str(name)); !ok {
		t.StoreAttr(v, name, nil)
	}
}

// StoreAttr is object.__setattr__ or, if x is nil, object.__delattr__.
func (t *Thread) StoreAttr(v Value, name string, x Value) {
	class, attrs := TypeOf(v), AttrsOf(v)
	member := class.Lookup(name)
	if c, ok := v.(*Type); ok {
		if c.IsNative() {
			panic(TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, c.messageName()))
		}
		if meta, ok := c.Meta.(AttrSetter); ok && meta.SetAttr(t, name, x) {
			return
		}
		attrs = c.members
	}
	if p, ok := member.(*Property); ok {
		p.assign(t, v, x)
		return
	}
	if isDataDescriptor(member) {
		if x == nil {
			t.CallMethod(member, "__delete__", v)
		} else {
			t.CallMethod(member, "__set__", v, x)
		}
		return
	}
	switch dynamic, ok := v.(AttrSetter); {
	case ok && x != nil && dynamic.SetAttr(t, name, x):
	case attrs == nil && class.Module != "builtins":
		panic(Unsupported("changing the attribute %s of a %s", name, class.Name))
	case attrs == nil && member != nil:
		panic(AttributeError.Errorf("'%s' object attribute '%s' is read-only", TypeName(v), name))
	case attrs == nil, x != nil && !t.slotsAllow(v, name):
		panic(noAttribute(v, name))
	case x != nil:
		attrs.SetStr(name, x)
	case attrs.Delete(t, Str(name)) == nil:
		panic(noAttribute(v, name))
	}
}

// slotsAllow reports whether an instance may have an attribute, given its classes' __slots__.
func (t *Thread) slotsAllow(v Value, name string) bool {
	if _, ok := v.(*Instance); !ok {
		return true
	}
	for _, c := range TypeOf(v).MRO() {
		if c.IsNative() {
			continue
		}
		slots := c.members.GetStr("__slots__")
		if one, ok := slots.(Str); ok {
			slots = Tuple{one}
		}
		if slots == nil || t.Contains(slots, Str(name)) || t.Contains(slots, Str("__dict__")) {
			return true
		}
	}
	return false
}

func isSpecialName(name string) bool {
	return len(name) > 4 && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}
