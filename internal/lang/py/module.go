package py

import (
	"maps"
	"slices"
	"strings"
)

// Module is an imported module, or the globals of a script.
type Module struct {
	Base
	Name string
	// Thread is the run that the module belongs to.
	Thread *Thread
	// Globals holds its attributes.
	Globals *Dict

	lacks lacking
}

var moduleType = NewType("module", (*Module)(nil))

// NewModule makes an empty module.
func NewModule(t *Thread, name string) *Module {
	m := &Module{Name: name, Thread: t, Globals: NewDict()}
	m.Set("__name__", Str(name))
	return m
}

// Set declares an attribute.
func (m *Module) Set(name string, v Value) { m.Globals.SetStr(name, v) }

// Func declares a function with a signature such as "wrap(text, width=70)".
func (m *Module) Func(signature string, body func(t *Thread, a Args) Value) {
	f := NewFunc(signature, body)
	m.Set(f.Name, f)
}

// Add declares types under their own names.
func (m *Module) Add(types ...*Type) {
	for _, c := range types {
		m.Set(c.Name, c)
	}
}

// Alias gives an attribute a second name.
func (m *Module) Alias(name, existing string) { m.Set(name, m.Globals.GetStr(existing)) }

// Lacks names, separated by spaces, all the public attributes that CPython's module has and ours lacks.
func (m *Module) Lacks(names string) { m.lacks.add(names) }

// Lacked returns the attributes that the module declares it lacks.
func (m *Module) Lacked() []string { return strings.Fields(m.lacks.names) }

func (*Module) Class() *Type { return moduleType }

// Attr also finds a submodule, such as urllib.parse, that has not been imported yet.
func (m *Module) Attr(t *Thread, name string) Value {
	if v := m.Globals.GetStr(name); v != nil {
		return v
	}
	if full := m.Name + "." + name; t.Library.Has(full) {
		return t.Import(full)
	}
	if m.lacks.includes(name) {
		panic(Unsupported("%s.%s", m.Name, name).suggest(name, m.Globals.StrKeys()))
	}
	return nil
}

func (m *Module) SetAttr(_ *Thread, name string, v Value) bool {
	m.Set(name, v)
	return true
}

func (*Module) Define(c *Type) {
	d := Members[*Module](c)
	d.Property("__dict__", func(_ *Thread, m *Module) Value { return m.Globals })
	d.Lacks("")
}

// Library is what scripts can import.
type Library struct {
	// Modules builds each module, by its full name. A package such as urllib needs no entry.
	Modules map[string]func(m *Module)
	// Converters turn what [Thread.FromPlain] does not know, such as a date, into an object, or nil.
	Converters []func(t *Thread, v any) Value
}

// Names returns the names of the modules, sorted.
func (l Library) Names() []string { return slices.Sorted(maps.Keys(l.Modules)) }

// Has reports whether name is a module, or a package that holds one.
func (l Library) Has(name string) bool {
	if l.Modules[name] != nil || name == "builtins" {
		return true
	}
	for full := range l.Modules {
		if strings.HasPrefix(full, name) && full[len(name)] == '.' {
			return true
		}
	}
	return false
}

// Import returns a module of the library, building it if this run has not yet.
func (t *Thread) Import(name string) *Module {
	if m := t.modules[name]; m != nil {
		return m
	}
	if !t.Library.Has(name) {
		panic(Unsupported("the module %s", name))
	}
	m := NewModule(t, name)
	if t.modules == nil {
		t.modules = map[string]*Module{}
	}
	t.modules[name] = m
	if build := t.Library.Modules[name]; build != nil {
		build(m)
	} else if name == "builtins" {
		Builtins(m)
	}
	return m
}
