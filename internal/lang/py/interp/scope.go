package interp

import (
	"errors"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	classScope
	functionScope
	comprehensionScope
)

// scope knows the names of a module, class, function or comprehension.
type scope struct {
	kind   scopeKind
	parent *scope
	// names lists the scope's own names, and boxed tells for each whether it lives in a cell.
	names    []string
	boxed    map[string]bool
	declared map[string]*parser.Declare

	prefix      string // of the qualified names of what is defined here
	isGenerator bool
	self        string // a function's first parameter
	// For a class: its name, and the Starlark variables that hold its members and itself.
	class, members, cell string
}

func newScope(kind scopeKind, parent *scope) *scope {
	return &scope{kind: kind, parent: parent, boxed: map[string]bool{}, declared: map[string]*parser.Declare{}}
}

func (s *scope) has(name string) bool {
	_, ok := s.boxed[name]
	return ok
}

func (s *scope) bind(name string, boxed bool) {
	if s.declared[name] != nil {
		return
	}
	if !s.has(name) {
		s.names = append(s.names, name)
	}
	s.boxed[name] = s.boxed[name] || boxed
}

// box moves a name, if it is the scope's own, into a cell.
func (s *scope) box(name string) {
	if s.has(name) {
		s.boxed[name] = true
	}
}

func (s *scope) boxAll() {
	for _, name := range s.names {
		s.box(name)
	}
}

// collect finds the names that a body binds, and which of them need a cell.
func (s *scope) collect(body []parser.Node) {
	s.collectBindings(body, false)
	parser.Walk(body, func(n parser.Node) bool {
		switch n := n.(type) {
		case *parser.Declare:
			for _, name := range n.Names {
				s.box(name)
			}
		case *parser.Call:
			if f, ok := n.Func.(*parser.Name); ok && n.Args == nil && inspectsLocals(f.ID) || isQuery(n) {
				s.boxAll()
			}
		}
		return true
	})
}

func inspectsLocals(function string) bool {
	return function == "locals" || function == "vars" || function == "dir"
}

func (s *scope) collectBindings(nodes []parser.Node, inClosure bool) {
	for _, n := range nodes {
		inside, closure, boxed := parser.Children(n), inClosure, inClosure
		targets := parser.Targets(n)
		switch n := n.(type) {
		case *parser.Func:
			inside = n.Defaults()
		case *parser.Class:
			inside = parser.ArgValues(n.Args)
		case *parser.Comprehension:
			targets = nil
		case *parser.Try, *parser.With:
			closure, boxed = true, true
		case *parser.Walrus, *parser.Del:
			boxed = true
		case *parser.AnnAssign:
			boxed = boxed || n.Value == nil
		case *parser.Yield:
			s.isGenerator = true
		case *parser.Declare:
			s.declare(n)
		}
		for _, target := range targets {
			s.bind(target.ID, boxed)
		}
		s.collectBindings(inside, closure)
	}
}

func (s *scope) declare(n *parser.Declare) {
	for _, name := range n.Names {
		if s.has(name) && s.kind != moduleScope {
			panic(parser.Errorf(n.Line(), "name '%s' is assigned to before its global or nonlocal declaration", name))
		}
		if !n.Global && (s.parent == nil || s.parent.enclosing(name).kind == moduleScope) {
			panic(parser.Errorf(n.Line(), "no binding for nonlocal '%s' found", name))
		}
		s.declared[name] = n
	}
}

// owner returns the scope to which a name used here belongs.
func (s *scope) owner(name string) *scope {
	if s.kind == classScope && s.has(name) {
		return s
	}
	if declare := s.declared[name]; declare != nil && declare.Global {
		return s.module()
	}
	return s.enclosing(name)
}

// enclosing is owner for a name used in a scope inside s, which cannot see a class's names.
func (s *scope) enclosing(name string) *scope {
	switch {
	case s.kind == moduleScope:
		return s
	case s.kind != classScope && s.has(name):
		return s
	case s.kind != classScope && s.declared[name] != nil && s.declared[name].Global:
		return s.module()
	}
	return s.parent.enclosing(name)
}

func (s *scope) module() *scope { return s.nearest(moduleScope) }

// nearest returns the innermost scope of a kind, or nil.
func (s *scope) nearest(kind scopeKind) *scope {
	for s != nil && s.kind != kind {
		s = s.parent
	}
	return s
}

// mangle gives a __private attribute the name of the class in which it is written.
func (s *scope) mangle(name string) string {
	class := s.nearest(classScope)
	if class == nil || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") || strings.Trim(class.class, "_") == "" {
		return name
	}
	return "_" + strings.TrimLeft(class.class, "_") + name
}

// cell holds a variable that a closure assigns. Starlark reads and sets its one field.
type cell struct {
	py.Base
	name  string
	value py.Value
}

func (c *cell) AttrNames() []string { return nil }

func (c *cell) Attr(string) (py.Value, error) {
	if c.value == nil {
		return nil, errors.New(c.name + unboundSuffix)
	}
	return c.value, nil
}

func (c *cell) SetField(_ string, v py.Value) error {
	c.value = v
	return nil
}

// statementScope returns the innermost scope that is not a comprehension.
func (s *scope) statementScope() *scope {
	for s.kind == comprehensionScope {
		s = s.parent
	}
	return s
}
