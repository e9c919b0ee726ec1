// Package interp runs Python on the Starlark interpreter.
//
// A script's syntax tree is lowered to a Starlark one, which keeps its jumps: each return, break and
// continue, and the branches and loops around it. The code between those becomes a site: Go functions that know their lines, hold
// Python's variables in a frame, and call package py. Starlark runs one as `site[frame]`.
//
// Starlark has no exceptions. So the parts of a try or with statement become functions that Go
// calls, which report return, break and continue as signals.
package interp

import (
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// Source is a script or a helper file.
type Source struct {
	Path      string
	Text      string
	FirstLine int
	// IsPackage marks a folder, whose Text is that of its __init__.py if it has one.
	IsPackage bool
	// Cells are set for a notebook.
	Cells []Cell
}

func (s Source) isStarlark() bool { return strings.HasSuffix(s.Path, ".star") }

// Parse reads a source in its dialect.
func (s Source) Parse() (*parser.File, *parser.Error) {
	if s.Cells != nil {
		return s.parseCells()
	}
	file, err := parser.Parse(s.Text, parser.Options{FirstLine: s.FirstLine, Load: s.isStarlark()})
	if err != nil { // one found at the end belongs to the last line
		err.Line = min(err.Line, max(s.FirstLine, 1)+strings.Count(parser.Normalize(s.Text), "\n"))
	}
	return file, err
}

// Run is one execution of a script with the helper files that it imports.
type Run struct {
	Thread *py.Thread
	// Given makes the names that a script finds defined, each when it is first read.
	Given map[string]func() py.Value
	// Find returns the helper file of a module name such as "lib.dates". It may be nil.
	Find func(name string) (Source, bool)
	// EnterCell is told the number of each cell of a notebook as it starts. It may be nil.
	EnterCell func(number int)

	given   map[string]py.Value
	helpers map[string]*py.Module
}

// Main makes the module in which a script runs.
func (r *Run) Main() *py.Module { return r.newModule("__main__") }

func (r *Run) newModule(name string) *py.Module {
	m := py.NewModule(r.Thread, name)
	m.Set("__doc__", py.None)
	m.Lacks("__file__")
	return m
}

// Exec runs a source in a module. Like every operation, it raises by panicking.
func (r *Run) Exec(m *py.Module, source Source) {
	r.Thread.Secrets().Source(source.Text)
	file, err := source.Parse()
	if err != nil {
		panic(syntaxError(source, err))
	}
	r.ExecTree(m, source, file.Body)
}

// ExecTree runs statements that were parsed from source.
func (r *Run) ExecTree(m *py.Module, source Source, body []parser.Node) {
	main, err := r.compile(m, source, body)
	if err != nil {
		panic(syntaxError(source, err))
	}
	start := py.Frame{Path: source.Path, Line: max(source.FirstLine, 1), Function: "<module>"}
	r.Thread.InFrame(start, main, nil)
}

// check finds the faults that only lowering shows, such as a return outside a function.
func check(source Source, file *parser.File) *parser.Error {
	r := &Run{Thread: &py.Thread{}}
	_, err := r.compile(r.Main(), source, file.Body)
	return err
}

func syntaxError(source Source, err *parser.Error) *py.Exception {
	e := py.NewException(err.Type, py.SyntaxError).Fatalf("%s", err.Message)
	e.Traceback = []py.Frame{{Path: source.Path, Line: err.Line, Function: "<module>"}}
	return e
}

// namespace is the globals of one module, and what lies behind them.
type namespace struct {
	*Run
	module   *py.Module
	source   Source
	starred  []*py.Module // those imported with *
	builtins []*py.Module
}

// builtin finds a name that is neither among the globals nor given.
func (ns *namespace) builtin(name string) *py.Slot {
	if ns.builtins == nil {
		if ns.builtins = []*py.Module{ns.Thread.Import("builtins")}; ns.source.isStarlark() {
			ns.builtins = []*py.Module{starlarkBuiltins(ns.Thread), ns.builtins[0]}
		}
	}
	for _, m := range ns.builtins {
		if m.Globals.GetStr(name) != nil {
			return m.Globals.Slot(name)
		}
	}
	panic(ns.unknown(name))
}

// takeGiven makes a given name a global of the module, and returns its value or nil.
func (ns *namespace) takeGiven(name string) py.Value {
	build := ns.Given[name]
	if build == nil {
		return nil
	}
	if ns.given[name] == nil {
		if ns.given == nil {
			ns.given = map[string]py.Value{}
		}
		ns.Thread.NoteRead(name)
		ns.given[name] = build()
	}
	ns.module.Set(name, ns.given[name])
	return ns.given[name]
}

// globals is globals(). Since the script may then look anything up, it has read all that it was given.
func (ns *namespace) globals() *py.Dict {
	for _, name := range slices.Sorted(maps.Keys(ns.Given)) {
		if ns.module.Globals.GetStr(name) == nil {
			ns.takeGiven(name)
		}
	}
	return ns.module.Globals
}

func (ns *namespace) delete(name string) {
	if ns.module.Globals.Delete(ns.Thread, py.Str(name)) == nil && ns.Given[name] == nil {
		panic(nameError(name))
	}
	delete(ns.Given, name)
}

func nameError(name string) *py.Exception {
	return py.NameError.Errorf("name '%s' is not defined", name).With("name", py.Str(name))
}

func (ns *namespace) unknown(name string) *py.Exception {
	candidates := append(slices.Sorted(maps.Keys(ns.Given)), ns.module.Globals.StrKeys()...)
	for _, m := range slices.Concat(ns.starred, ns.builtins) {
		if slices.Contains(m.Lacked(), name) {
			return py.Unsupported("%s", strings.TrimPrefix(m.Name+"."+name, "builtins."))
		}
		candidates = append(candidates, m.Globals.StrKeys()...)
	}
	e := nameError(name)
	if nearest := suggest.Nearest(name, candidates); ns.Thread.Library.Has(name) {
		e.Hint = "did you forget `import " + name + "`?"
	} else if nearest != "" {
		e.Hint = "did you mean " + nearest + "?"
	}
	return e
}
