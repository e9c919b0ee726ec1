// Package enum is Python's enum module, without flags.
package enum

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// auto is the value that asks for the next one.
type auto struct{ py.Base }

var autoType = py.NewType("enum.auto", (*auto)(nil))

func (*auto) Class() *py.Type { return autoType }

func (*auto) Define(c *py.Type) {
	py.Members[*auto](c).New("()", func(*py.Thread, py.Args) py.Value { return &auto{} })
}

// Module builds enum.
func Module(m *py.Module) {
	t := m.Thread
	declare := func(name string, members *py.Dict, bases ...*py.Type) *py.Type {
		members.SetStr("__module__", py.Str("enum"))
		class := t.NewClass(name, bases, members)
		class.Meta = &meta{class: class}
		m.Add(class)
		return class
	}
	enum := declare("Enum", baseMembers())
	declare("IntEnum", plainTextMembers(), py.IntType, enum)
	text := plainTextMembers()
	text.SetStr("_generate_next_value_", py.NewFunc("_generate_next_value_(name, start, count, last_values)",
		func(t *py.Thread, a py.Args) py.Value { return py.Str(py.Lower(t.ToStr(a[0]))) }))
	declare("StrEnum", text, py.StrType, enum)
	m.Add(autoType)
	m.Func("unique(enumeration)", func(t *py.Thread, a py.Args) py.Value {
		var aliases []string
		for name, member := range py.Arg[*meta](a[0], "an enum").byName.All() {
			if canonical := t.GetAttr(member, "_name_"); canonical != name {
				aliases = append(aliases, t.Str(name)+" -> "+t.Str(canonical))
			}
		}
		if aliases != nil {
			panic(py.ValueError.Errorf("duplicate values found in %s: %s", t.Repr(a[0]), strings.Join(aliases, ", ")))
		}
		return a[0]
	})
	m.Lacks(`CONFORM CONTINUOUS EJECT EnumCheck EnumMeta EnumType Flag FlagBoundary IntFlag KEEP NAMED_FLAGS ReprEnum STRICT UNIQUE
		global_enum global_enum_repr global_flag_repr global_str member nonmember pickle_by_enum_name pickle_by_global_name property verify`)
}

func method(members *py.Dict, signature string, body func(t *py.Thread, self py.Value, a py.Args) py.Value) {
	m := py.NewMethod(signature, body)
	members.SetStr(m.Name, m)
}

func baseMembers() *py.Dict {
	members := py.NewDict()
	label := func(t *py.Thread, self py.Value) string {
		return py.TypeOf(self).Name + "." + t.Str(t.GetAttr(self, "_name_"))
	}
	for _, name := range []string{"name", "value"} {
		members.SetStr(name, py.NewProperty(name, func(t *py.Thread, self py.Value) py.Value { return t.GetAttr(self, "_"+name+"_") }))
	}
	method(members, "__str__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value { return py.Str(label(t, self)) })
	method(members, "__repr__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
		return py.Str("<" + label(t, self) + ": " + t.Repr(t.GetAttr(self, "_value_")) + ">")
	})
	method(members, "__format__(spec)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		return py.Str(t.Format(py.Str(t.Str(self)), t.ToStr(a[0])))
	})
	for _, signature := range []string{"__copy__()", "__deepcopy__(memo)"} {
		method(members, signature, func(_ *py.Thread, self py.Value, _ py.Args) py.Value { return self })
	}
	members.SetStr("_missing_", py.NewClassMethod("_missing_(value)", func(*py.Thread, *py.Type, py.Args) py.Value { return py.None }))
	members.SetStr("_generate_next_value_", py.NewFunc("_generate_next_value_(name, start, count, last_values)", func(t *py.Thread, a py.Args) py.Value {
		if !t.Truth(a[3]) {
			return a[1]
		}
		return t.Binary(py.Add, t.CallMethod(t.Import("builtins"), "max", a[3]), py.Int(1))
	}))
	return members
}

// plainTextMembers are those of an enum whose members are written as their values.
func plainTextMembers() *py.Dict {
	members := py.NewDict()
	method(members, "__str__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value { return py.Str(t.Str(py.Unwrap(self))) })
	method(members, "__format__(spec)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		if t.ToStr(a[0]) == "" {
			return py.Str(t.Str(self))
		}
		return py.Str(t.Format(py.Unwrap(self), t.ToStr(a[0])))
	})
	return members
}

// meta gives an enum class its behaviour as a collection of members.
type meta struct {
	py.Base
	class   *py.Type
	members []py.Value // without aliases
	byName  py.Dict
}

func (m *meta) Len(*py.Thread) int          { return len(m.members) }
func (m *meta) Iter(*py.Thread) py.Iterator { return py.IterItems(m.members) }
func (m *meta) Repr(*py.Thread) string      { return "<enum '" + m.class.Name + "'>" }

func (m *meta) Reversed(t *py.Thread) py.Iterator { return t.Iter(t.Reversed(py.Tuple(m.members))) }

func (m *meta) GetItem(t *py.Thread, name py.Value) py.Value { return m.byName.GetItem(t, name) }
func (m *meta) Contains(t *py.Thread, v py.Value) bool       { return m.find(t, v) != nil }

func (m *meta) Attr(t *py.Thread, name string) py.Value {
	switch name {
	case "__members__", "_member_map_":
		return m.byName.Clone()
	case "_member_names_", "_value2member_map_":
		names, byValue := py.NewList(), py.NewDict()
		for _, member := range m.members {
			names.Items = append(names.Items, t.GetAttr(member, "_name_"))
			byValue.Set(t, t.GetAttr(member, "_value_"), member)
		}
		if name == "_member_names_" {
			return names
		}
		return byValue
	}
	return nil
}

func (m *meta) SetAttr(_ *py.Thread, name string, _ py.Value) bool {
	if m.byName.GetStr(name) != nil {
		panic(py.AttributeError.Errorf("cannot reassign member '%s'", name))
	}
	return false
}

// find returns the member that is v or has that value, or nil.
func (m *meta) find(t *py.Thread, v py.Value) py.Value {
	for _, member := range m.members {
		if py.Is(member, v) || t.Equal(t.GetAttr(member, "_value_"), v) {
			return member
		}
	}
	return nil
}

func (m *meta) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	if m.members == nil {
		return t.CallKw(py.NewFunc(m.class.Name+"(value, names, *, start=1)", m.functional), args, keywords)
	}
	return t.CallKw(py.NewFunc(m.class.Name+"(value)", m.lookup), args, keywords)
}

func (m *meta) lookup(t *py.Thread, a py.Args) py.Value {
	member := m.find(t, a[0])
	if member == nil {
		member = t.CallMethod(m.class, "_missing_", a[0])
	}
	if !py.IsInstance(member, m.class) {
		panic(py.ValueError.Errorf("%s is not a valid %s", t.Repr(a[0]), m.class.QualName()))
	}
	return member
}

// functional is Enum("Color", "RED GREEN").
func (m *meta) functional(t *py.Thread, a py.Args) py.Value {
	names, members, earlier := a[1], py.NewDict(), py.NewList()
	if text, ok := names.(py.Str); ok {
		names = py.StrList(strings.Fields(strings.ReplaceAll(string(text), ",", " ")))
	}
	if items := t.Items(names); py.IsMapping(names) || len(items) == 0 || !py.IsInstance(items[0], py.StrType) {
		for name, v := range t.Pairs(names) {
			m.define(t, members, name, v)
		}
	} else {
		for i, name := range items {
			earlier.Items = append(earlier.Items, t.CallMethod(m.class, "_generate_next_value_", name, a[2], py.Int(i), earlier))
			m.define(t, members, name, earlier.Items[i])
		}
	}
	return m.BuildClass(t, t.ToStr(a[0]), []py.Value{m.class}, members, nil)
}

func (m *meta) define(t *py.Thread, members *py.Dict, name, v py.Value) {
	if old := members.Get(t, name); old != nil {
		m.CheckRebind(t, t.ToStr(name), old, v)
	}
	members.Set(t, name, v)
}

// CheckRebind lets only a method, or a private or special name, be defined again.
func (*meta) CheckRebind(t *py.Thread, name string, old, v py.Value) {
	_, wasMethod := old.(py.Descriptor)
	_, isMethod := v.(py.Descriptor)
	reserved := strings.HasPrefix(name, "_") && (strings.HasSuffix(name, "_") || strings.Contains(name, "__"))
	if !reserved && (!wasMethod || !isMethod) {
		t.ForLog(func() { panic(py.TypeError.Errorf("'%s' already defined as %s", name, t.Repr(old))) })
	}
}

func (m *meta) BuildClass(t *py.Thread, name string, bases []py.Value, body *py.Dict, keywords []py.Keyword) py.Value {
	if m.members != nil {
		panic(py.TypeError.Errorf("<enum '%s'> cannot extend %s", name, m.Repr(t)))
	}
	values := py.NewDict()
	for _, key := range body.StrKeys() {
		_, isDescriptor := body.GetStr(key).(py.Descriptor)
		switch _, isClass := body.GetStr(key).(*py.Type); {
		case key == "__new__" || key == "_ignore_" || !isDescriptor && (key == "name" || key == "value"):
			panic(py.Unsupported("%s in an enum", key))
		case isClass, !isDescriptor && (!strings.HasPrefix(key, "_") || !strings.HasSuffix(key, "_") && !strings.HasPrefix(key, "_"+name+"__")):
			values.SetStr(key, body.Delete(t, py.Str(key)))
		}
	}
	sub := &meta{class: t.NewClass(name, py.BaseClasses(bases), body, keywords...)}
	sub.class.Meta = sub
	earlier := py.NewList()
	for key, v := range values.All() {
		if _, ok := v.(*auto); ok {
			v = t.CallMethod(sub.class, "_generate_next_value_", key, py.Int(1), py.Int(len(sub.members)), earlier)
		}
		earlier.Items = append(earlier.Items, v)
		sub.add(t, t.ToStr(key), v)
	}
	return sub.class
}

func (m *meta) add(t *py.Thread, name string, v py.Value) {
	args, several := v.(py.Tuple)
	if !several {
		args = py.Tuple{v}
	}
	if slices.ContainsFunc(args, func(arg py.Value) bool { return py.TypeOf(arg) == autoType }) {
		panic(py.Unsupported("auto() inside a tuple"))
	}
	var native py.Value
	for _, base := range m.class.MRO() {
		if base.Own().GetStr("__dataclass_fields__") != nil || base == py.TupleType {
			panic(py.Unsupported("an enum of %s", base.Name))
		}
		if native == nil && base.IsNative() && base != py.ObjectType {
			native = t.Call(base, args...)
			v = native
		}
	}
	member := m.find(t, v)
	if member == nil {
		fresh := py.NewInstance(m.class, native)
		fresh.Attrs.SetStr("_value_", v)
		fresh.Attrs.SetStr("_name_", py.Str(name))
		if init := t.Override(fresh, "__init__"); init != nil {
			t.Call(init, args...)
		}
		member, m.members = fresh, append(m.members, fresh)
	}
	m.byName.SetStr(name, member)
	m.class.Own().SetStr(name, member)
}
