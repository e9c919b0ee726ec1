// Package typing is Python's typing module, whose hints check nothing, and __future__.
package typing

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
)

// FutureModule builds __future__. The compiler itself acts on its annotations.
func FutureModule(m *py.Module) {
	for name := range strings.FieldsSeq(`absolute_import annotations division generator_stop generators nested_scopes
		print_function unicode_literals with_statement`) {
		m.Set(name, &py.Hint{Name: name})
	}
	m.Lacks("all_feature_names barry_as_FLUFL")
}

// Module builds typing.
func Module(m *py.Module) {
	for name := range strings.FieldsSeq(`AbstractSet Annotated Any AnyStr BinaryIO ClassVar Concatenate ContextManager Final IO
		Literal LiteralString Match Never NoReturn NotRequired Optional Pattern Required Self SupportsFloat SupportsInt TextIO
		TypeAlias TypeGuard Union Unpack`) {
		m.Set(name, &py.Hint{Name: name})
	}
	for module, names := range map[string]string{
		"builtins":        "Dict FrozenSet List Set Tuple Type",
		"collections":     "ChainMap Counter DefaultDict Deque OrderedDict",
		"collections.abc": "Callable Collection Generator Hashable ItemsView Iterable Iterator KeysView Mapping MutableMapping MutableSequence MutableSet Sequence Sized ValuesView",
	} {
		classes := m.Thread.Import(module).Globals
		for name := range strings.FieldsSeq(names) {
			class := classes.GetStr(name)
			if class == nil {
				class = classes.GetStr(strings.ToLower(name))
			}
			m.Set(name, &py.Alias{Origin: class})
		}
	}
	m.Set("Text", py.StrType)
	m.Set("TYPE_CHECKING", py.False)
	m.Add(genericType, protocolType)
	m.Set("NamedTuple", &builder{name: "NamedTuple", build: namedTuple})
	m.Set("TypedDict", &builder{name: "TypedDict", build: typedDict})
	m.Func("cast(typ, val)", func(_ *py.Thread, a py.Args) py.Value { return a[1] })
	m.Func("assert_never(arg, /)", func(t *py.Thread, a py.Args) py.Value {
		panic(py.AssertionError.Errorf("Expected code to be unreachable, but got: %s", t.Repr(a[0])))
	})
	m.Func("get_args(tp)", literalChoices)
	m.Func("get_type_hints(obj)", classHints)
	m.Func("NewType(name, tp)", func(*py.Thread, py.Args) py.Value { return identity("NewType") })
	for _, name := range []string{"TypeVar", "ParamSpec"} {
		m.Func(name+"(name, *constraints, **options)", func(t *py.Thread, a py.Args) py.Value { return &py.Hint{Name: "~" + t.ToStr(a[0])} })
	}
	for _, name := range []string{"final", "no_type_check", "overload", "override"} {
		m.Set(name, identity(name))
	}
	m.Lacks(`AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString Container Coroutine ForwardRef
		MappingView ParamSpecArgs ParamSpecKwargs Reversible SupportsAbs SupportsBytes SupportsComplex SupportsIndex SupportsRound
		TypeAliasType TypeVarTuple assert_type clear_overloads dataclass_transform get_origin get_overloads
		is_typeddict no_type_check_decorator reveal_type runtime_checkable`)
}

// literalChoices is get_args, of which only a Literal keeps its arguments as Python does.
func literalChoices(t *py.Thread, a py.Args) py.Value {
	if alias, ok := a[0].(*py.Alias); ok {
		if hint, ok := alias.Origin.(*py.Hint); ok && hint.Name == "Literal" && t.Len(py.NewSet(t, alias.Args...)) == len(alias.Args) &&
			!slices.ContainsFunc(alias.Args, func(v py.Value) bool { _, nested := v.(*py.Alias); return nested }) {
			return alias.Args
		}
	}
	panic(py.Unsupported("get_args of anything but a plain Literal"))
}

func classHints(t *py.Thread, a py.Args) py.Value {
	class, ok := a[0].(*py.Type)
	if !ok {
		panic(py.Unsupported("get_type_hints of anything but a class"))
	}
	hints := py.NewDict()
	for _, base := range slices.Backward(class.MRO()) {
		own, _ := base.Own().GetStr("__annotations__").(*py.Dict)
		for _, name := range own.Keys() {
			if hint := own.Get(t, name); py.IsNone(hint) || py.IsInstance(hint, py.StrType) {
				panic(py.Unsupported("get_type_hints of the annotation %s", t.Repr(hint)))
			}
			hints.Set(t, name, own.Get(t, name))
		}
	}
	return hints
}

func identity(name string) py.Value {
	return py.NewFunc(name+"(x, /)", func(_ *py.Thread, a py.Args) py.Value { return a[0] })
}

var (
	genericType  = py.NewType("typing.Generic", marker{})
	protocolType = py.NewType("typing.Protocol", marker{}, genericType)
)

// marker defines a base class that adds nothing.
type marker struct{}

func (marker) Mixin()            {}
func (marker) Define(c *py.Type) { py.Members[py.Value](c).Lacks("") }

// builder is NamedTuple or TypedDict, which make a class when they are inherited from or called.
type builder struct {
	py.Base
	name  string
	build func(t *py.Thread, name string, bases []py.Value, members *py.Dict) py.Value
}

var builderType = py.NewType("typing.ClassBuilder", nil)

func (*builder) Class() *py.Type { return builderType }

func (b *builder) BuildClass(t *py.Thread, name string, bases []py.Value, members *py.Dict, _ []py.Keyword) py.Value {
	if members.GetStr("__annotations__") == nil {
		members.SetStr("__annotations__", py.NewDict())
	}
	return b.build(t, name, bases, members)
}

func (b *builder) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	return t.CallKw(py.NewFunc(b.name+"(typename, fields, /, *, total=True)", func(t *py.Thread, a py.Args) py.Value {
		members := py.NewDict()
		members.SetStr("__annotations__", t.Call(py.DictType, a[1]))
		return b.build(t, t.ToStr(a[0]), []py.Value{b}, members)
	}), args, keywords)
}

func namedTuple(t *py.Thread, name string, bases []py.Value, members *py.Dict) py.Value {
	if len(bases) > 1 {
		panic(py.Unsupported("a NamedTuple with other bases"))
	}
	fields := namedtuple.CheckNames(t, name, t.ToStrs(members.GetStr("__annotations__")), false)
	var defaults []py.Value
	for _, field := range fields {
		if v := members.Delete(t, py.Str(field)); v != nil {
			defaults = append(defaults, v)
		} else if defaults != nil {
			panic(py.TypeError.Errorf("Non-default namedtuple field %s cannot follow default field", field))
		}
	}
	class := namedtuple.NewClass(t, name, fields, defaults...)
	members.Delete(t, py.Str("__qualname__"))
	class.Own().Update(t, members)
	return class
}

// typedDict makes a class that, when called, gives a plain dict.
func typedDict(t *py.Thread, name string, bases []py.Value, members *py.Dict) py.Value {
	annotations := py.NewDict()
	for _, base := range bases {
		if base, ok := base.(*py.Type); ok && base.Meta != nil {
			annotations.Update(t, base.Lookup("__annotations__"))
		}
	}
	annotations.Update(t, members.GetStr("__annotations__"))
	members.SetStr("__annotations__", annotations)
	class := t.NewClass(name, []*py.Type{py.DictType}, members)
	class.Meta = &dictMaker{builder{build: typedDict}}
	return class
}

type dictMaker struct{ builder }

func (*dictMaker) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	return t.CallKw(py.DictType, args, keywords)
}
