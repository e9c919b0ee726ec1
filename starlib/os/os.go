// Package os is the part of Python's os module that touches no machine: the ENV_ variables, and paths as text.
package os

import (
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/mapping"
)

const prefix = "ENV_"

// Module builds os.
func Module(m *py.Module) {
	env := &environ{warned: map[string]bool{}}
	for _, name := range slices.Sorted(maps.Keys(m.Thread.Env)) {
		env.values.SetStr(name, py.None)
	}
	m.Set("environ", env)
	m.Func("getenv(key, default=None)", func(t *py.Thread, a py.Args) py.Value { return t.CallMethod(env, "get", a...) })
	m.Func("fspath(path)", func(t *py.Thread, a py.Args) py.Value { return py.Str(pathText(t, a[0])) })
	m.Add(pathLikeType)
	m.Set("sep", py.Str("/"))
	m.Set("linesep", py.Str("\n"))
	m.Set("pathsep", py.Str(":"))
	m.Set("name", py.Str("posix"))
}

// environ is os.environ. What a script sets in it lasts for its own run.
type environ struct {
	py.Base
	values py.Dict // None for a variable of the run, so that reading it is noted
	warned map[string]bool
}

var environType = py.NewType("os._Environ", (*environ)(nil))

func text(v py.Value) string {
	s, ok := py.As[py.Str](v)
	if !ok {
		panic(py.TypeError.Errorf("str expected, not %s", py.TypeOf(v).Name))
	}
	return string(s)
}

// Contains hides the machine's other variables. Since the script may then take a default where
// CPython would find a value, it says so, and stops if the variable is there under its ENV_ name.
func (e *environ) Contains(t *py.Thread, key py.Value) bool {
	name := text(key)
	found := e.values.GetStr(name) != nil
	if found || strings.HasPrefix(name, prefix) || e.warned[name] {
		return found
	}
	if _, meant := t.Env[prefix+name]; meant {
		refusal := py.Unsupported("reading the environment variable %s", name)
		refusal.Hint = "scripts see only names that start with " + prefix + ": ask for " + prefix + name
		panic(refusal)
	}
	e.warned[name] = true
	t.Flush()
	t.Write("warning: " + name + " counts as unset, because scripts see only environment variables whose names start with " + prefix + "\n")
	return false
}

func (e *environ) GetItem(t *py.Thread, key py.Value) py.Value {
	if !e.Contains(t, key) {
		panic(py.KeyError.New(key))
	}
	if v := e.values.Get(t, key); !py.IsNone(v) {
		return v
	}
	value, _ := t.Getenv(text(key))
	return py.Str(value)
}

func (e *environ) SetItem(_ *py.Thread, key, v py.Value) {
	if text(key) == "TZ" {
		panic(py.Unsupported("setting TZ"))
	}
	e.values.SetStr(text(key), py.Str(text(v)))
}

func (e *environ) DelItem(t *py.Thread, key py.Value) { e.values.DelItem(t, key) }
func (*environ) Class() *py.Type                      { return environType }
func (e *environ) Len(*py.Thread) int                 { return e.values.Size() }
func (e *environ) Iter(*py.Thread) py.Iterator        { return py.IterItems(e.values.Keys()) }
func (e *environ) Repr(t *py.Thread) string           { return "environ(" + t.Repr(mapping.Snapshot(t, e)) + ")" }

func (e *environ) Compare(t *py.Thread, op py.Op, other py.Value) py.Value {
	return mapping.Compare(t, op, e, other)
}

func (*environ) Define(c *py.Type) {
	mapping.Define(c)
	py.Members[*environ](c).Method("copy()", func(t *py.Thread, e *environ, _ py.Args) py.Value { return mapping.Snapshot(t, e) })
}
