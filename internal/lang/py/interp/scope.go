package interp

import (
	"strings"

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
	// names lists the scope's own names, and slots gives their places in its frames. Parameters come first.
	names    []string
	slots    map[string]int
	size     int
	declared map[string]*parser.Declare
	// captured marks the slots that inner scopes use, and hasClosures that one of those may outlive this.
	captured    map[int]bool
	hasClosures bool

	prefix      string // of the qualified names of what is defined here
	isGenerator bool
	self        string // a function's first parameter
	// For a class: its name, and the slots that hold its [classBody] and itself.
	class        string
	body, itself int
}

func newScope(kind scopeKind, parent *scope) *scope {
	return &scope{kind: kind, parent: parent, slots: map[string]int{}, declared: map[string]*parser.Declare{}, captured: map[int]bool{}}
}

func (s *scope) has(name string) bool {
	_, ok := s.slots[name]
	return ok
}

func (s *scope) newSlot() int {
	s.size++
	return s.size - 1
}

func (s *scope) bind(name string) {
	if s.declared[name] == nil && !s.has(name) {
		s.names, s.slots[name] = append(s.names, name), s.newSlot()
	}
}

// collect finds the names that a body binds.
func (s *scope) collect(body []parser.Node) {
	for _, n := range body {
		inside, targets := parser.Children(n), parser.Targets(n)
		switch n := n.(type) {
		case *parser.Func:
			inside = n.Defaults()
		case *parser.Class:
			inside = parser.ArgValues(n.Args)
		case *parser.Comprehension:
			targets = nil
		case *parser.Yield:
			s.isGenerator = true
		case *parser.Declare:
			s.declare(n)
		}
		for _, target := range targets {
			s.bind(target.ID)
		}
		s.collect(inside)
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

// statementScope returns the innermost scope that is not a comprehension.
func (s *scope) statementScope() *scope {
	for s.kind == comprehensionScope {
		s = s.parent
	}
	return s
}
