package interp

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// ModuleName returns the full name of the module that a statement imports. The statement
// is in a source that was itself imported as importer.
func ModuleName(statement *parser.Import, importer string, source Source) string {
	name := statement.Module
	if statement.Load {
		name = strings.TrimSuffix(strings.TrimSuffix(name, ".star"), ".py")
		if strings.Contains(name, "..") {
			return statement.Module
		}
		return strings.NewReplacer("/", ".", ":", ".").Replace(strings.TrimLeft(name, "./:@"))
	}
	relative := strings.TrimLeft(name, ".")
	if relative == name {
		return name
	}
	parts, up := strings.Split(importer, "."), len(name)-len(relative)
	if source.IsPackage {
		up--
	}
	return strings.Trim(strings.Join(parts[:max(len(parts)-up, 0)], ".")+"."+relative, ".")
}

// NoModule words the failure to import name, given the modules that there are.
func NoModule(name string, library py.Library) (feature, hint string) {
	hint = "a script can import the modules listed in docs/reference/python.md, and .py or .star files of its project"
	if nearest := suggest.Nearest(name, library.Names()); nearest != "" {
		hint = "did you mean " + nearest + "? " + hint
	}
	return "the module " + name, hint
}

// findModule imports a module after the packages that hold it, or returns nil.
func (r *Run) findModule(name string) *py.Module {
	if m := r.helpers[name]; m != nil {
		return m
	}
	if r.Thread.Library.Has(name) {
		return r.Thread.Import(name)
	}
	var parent *py.Module
	dot := strings.LastIndexByte(name, '.')
	if dot > 0 {
		if parent = r.findModule(name[:dot]); parent == nil || r.helpers[name] != nil {
			return r.helpers[name]
		}
	}
	if r.Find == nil {
		return nil
	}
	source, ok := r.Find(name)
	if !ok {
		return nil
	}
	m := r.newModule(name)
	if r.helpers == nil {
		r.helpers = map[string]*py.Module{}
	}
	r.helpers[name] = m // before it runs, for modules that import each other
	if e := r.Thread.Try(func() { r.Exec(m, source) }); e != nil {
		delete(r.helpers, name)
		panic(e)
	}
	if parent != nil {
		parent.Set(name[dot+1:], m)
	}
	return m
}

func (r *Run) importModule(name string) *py.Module {
	m := r.findModule(name)
	if m == nil { // CPython may have it, so this is no ImportError for a script to catch
		feature, hint := NoModule(name, r.Thread.Library)
		e := py.Unsupported("%s", feature)
		e.Hint = hint
		panic(e)
	}
	return m
}

// imported returns the value that an import statement binds.
func (ns *namespace) imported(statement *parser.Import) py.Value {
	name := ModuleName(statement, ns.module.Name, ns.source)
	m := ns.importModule(name)
	switch member := statement.Member; {
	case member == "*":
		ns.importAll(m)
		return py.None
	case member == "" && statement.Aliased:
		return m
	case member == "":
		return ns.importModule(statement.Target.ID)
	case statement.Load && m.Globals.GetStr(member) == nil && strings.HasSuffix("."+name, "."+member):
		return m // load("math", "math")
	}
	if v := ns.Thread.LookupAttr(m, statement.Member); v != nil {
		return v
	}
	if submodule := ns.findModule(name + "." + statement.Member); submodule != nil {
		return submodule
	}
	e := py.ImportError.Errorf("cannot import name '%s' from '%s'", statement.Member, name)
	if nearest := suggest.Nearest(statement.Member, m.Globals.StrKeys()); nearest != "" {
		e.Hint = "did you mean " + nearest + "?"
	}
	panic(e)
}

func (ns *namespace) importAll(m *py.Module) {
	names := slices.DeleteFunc(m.Globals.StrKeys(), func(name string) bool { return strings.HasPrefix(name, "_") })
	if all := m.Globals.GetStr("__all__"); all != nil {
		names = ns.Thread.ToStrs(all)
	}
	for _, name := range names {
		ns.module.Set(name, ns.Thread.GetAttr(m, name))
	}
	ns.starred = append(ns.starred, m)
}
