// Package namedtuple makes the classes of collections.namedtuple.
package namedtuple

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// NewClass makes a named tuple class. defaults belong to the last fields.
// The names are used as they are: see [CheckNames].
func NewClass(t *py.Thread, name string, fields []string, defaults ...py.Value) *py.Type {
	members, byField := py.NewDict(), py.NewDict()
	params := []py.Param{{Name: "_cls", Kind: py.Positional}}
	for i, field := range fields {
		param := py.Param{Name: field, Kind: py.Positional}
		if j := i - len(fields) + len(defaults); j >= 0 {
			param.Default, param.Optional = defaults[j], true
			byField.SetStr(field, defaults[j])
		}
		params = append(params, param)
		members.SetStr(field, py.NewProperty(field, func(_ *py.Thread, self py.Value) py.Value { return itemsOf(self)[i] }))
	}
	names := py.Tuple(py.StrList(fields).Items)
	members.SetStr("_fields", names)
	members.SetStr("__match_args__", names)
	members.SetStr("_field_defaults", byField)
	members.SetStr("__slots__", py.Tuple{})
	signature := py.NewSignature(name+".__new__", params)
	add := func(b *py.Builtin) { members.SetStr(b.Name, b) }
	add(py.NewFunc("__new__(*args, **kwargs)", func(t *py.Thread, a py.Args) py.Value {
		bound := signature.Bind(t, a[0].(py.Tuple), py.Keywords(a[1].(*py.Dict)))
		return New(py.Arg[*py.Type](bound[0], "a type"), bound[1:]...)
	}))
	add(py.NewClassMethod("_make(iterable)", func(t *py.Thread, class *py.Type, a py.Args) py.Value {
		items := t.Items(a[0])
		if len(items) != len(fields) {
			panic(py.TypeError.Errorf("Expected %d arguments, got %d", len(fields), len(items)))
		}
		return New(class, items...)
	}))
	add(py.NewMethod("_asdict()", func(_ *py.Thread, self py.Value, _ py.Args) py.Value {
		dict := py.NewDict()
		for i, field := range fields {
			dict.SetStr(field, itemsOf(self)[i])
		}
		return dict
	}))
	add(py.NewMethod("_replace(**kwargs)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		items, changes := slices.Clone(itemsOf(self)), a[0].(*py.Dict).Clone()
		for i := range fields {
			if v := changes.Delete(t, names[i]); v != nil {
				items[i] = v
			}
		}
		if changes.Size() > 0 {
			panic(py.ValueError.Errorf("Got unexpected field names: %s", t.Repr(py.NewList(changes.Keys()...))))
		}
		return New(py.TypeOf(self), items...)
	}))
	add(py.NewMethod("__repr__()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
		parts := make([]string, len(fields))
		for i, field := range fields {
			parts[i] = field + "=" + t.Repr(itemsOf(self)[i])
		}
		return py.Str(py.TypeOf(self).Name + "(" + strings.Join(parts, ", ") + ")")
	}))
	return t.NewClass(name, []*py.Type{py.TupleType}, members)
}

// New makes an instance of a named tuple class, which keeps items: one for each field.
func New(class *py.Type, items ...py.Value) py.Value { return py.NewInstance(class, py.Tuple(items)) }

func itemsOf(self py.Value) py.Tuple { return py.Arg[py.Tuple](self, "a tuple") }

const keywords = " False None True and as assert async await break class continue def del elif else except finally for" +
	" from global if import in is lambda nonlocal not or pass raise return try while with yield "

// CheckNames returns the fields of a class called name. One that Python refuses is a ValueError
// or, with rename, is replaced by an underscore and its position.
func CheckNames(t *py.Thread, name string, fields []string, rename bool) []string {
	if fault := nameFault(name); fault != "" {
		panic(py.ValueError.Errorf("%s: %s", fault, t.Repr(py.Str(name))))
	}
	checked, seen := slices.Clone(fields), map[string]bool{}
	for i, field := range fields {
		fault := nameFault(field)
		switch {
		case fault != "":
		case field[0] == '_':
			fault = "Field names cannot start with an underscore"
		case seen[field]:
			fault = "Encountered duplicate field name"
		}
		if seen[field] = true; fault != "" {
			if !rename {
				panic(py.ValueError.Errorf("%s: %s", fault, t.Repr(py.Str(field))))
			}
			checked[i] = fmt.Sprint("_", i)
		}
	}
	return checked
}

func nameFault(name string) string {
	valid := name != ""
	for i, r := range name {
		valid = valid && (r == '_' || unicode.In(r, unicode.L, unicode.Nl) ||
			i > 0 && (r == '·' || unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc)))
	}
	switch {
	case !valid:
		return "Type names and field names must be valid identifiers"
	case strings.Contains(keywords, " "+name+" "):
		return "Type names and field names cannot be a keyword"
	}
	return ""
}
