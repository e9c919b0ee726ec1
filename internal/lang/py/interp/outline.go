package interp

import (
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// Outline is what the text of one source shows.
type Outline struct {
	// Reads lists the globals that it may read before it binds them, built-ins among them,
	// and the names that it looks up by a literal in os.environ or globals().
	Reads   []string
	Assigns []string
	Imports []*parser.Import
	// Sets lists the literal keys of variables, and SetsOthers tells whether there may be more.
	Sets       []string
	SetsOthers bool
	Literals   []Literal
}

// NewOutline checks a source and outlines it.
func NewOutline(source Source) (*Outline, *parser.Error) {
	file, err := source.Parse()
	if err == nil {
		err = check(source, file)
	}
	if err != nil {
		return nil, err
	}
	o := &outliner{reads: map[string]bool{}, assigns: map[string]bool{}, keys: map[string]bool{}, bound: map[string]bool{}, defined: map[string]bool{}}
	if source.isStarlark() {
		o.bound["fail"], o.bound["struct"] = true, true
	}
	parser.Walk(file.Body, o.survey)
	module := newScope(moduleScope, nil)
	o.visitAll(file.Body, module)
	o.Reads, o.Assigns = slices.Sorted(maps.Keys(o.reads)), slices.Sorted(maps.Keys(o.assigns))
	o.findKeys(file.Body)
	o.findLiterals(file.Body, "")
	return &o.Outline, nil
}

type outliner struct {
	Outline
	reads, assigns, keys map[string]bool
	bound                map[string]bool // the globals that are surely bound at this point
	defined              map[string]bool // the names of functions, classes and imports, wherever they are
	trail                []string        // bound, in the order of binding
}

// survey finds the imports, the definitions and the lookups by name.
func (o *outliner) survey(node parser.Node) bool {
	switch n := node.(type) {
	case *parser.If:
		if lastName(n.Test) == "TYPE_CHECKING" {
			parser.Walk(n.Else, o.survey)
			return false
		}
	case *parser.Import:
		if o.Imports = append(o.Imports, n); n.Target != nil {
			o.defined[n.Target.ID] = true
		}
	case *parser.Func:
		o.defined[n.Name] = true
	case *parser.Class:
		o.defined[n.Name] = true
	case *parser.Index:
		o.lookup(n.X, n.Key)
	case *parser.Compare:
		o.lookup(n.Operands[1], n.Operands[0])
	case *parser.Call:
		if method, ok := n.Func.(*parser.Attr); ok && method.Name == "get" && n.Args != nil {
			o.lookup(method.X, n.Args[0].Value)
		} else if n.Args != nil {
			o.lookup(n.Func, n.Args[0].Value)
		}
	}
	return true
}

func (o *outliner) lookup(table, key parser.Node) {
	name, literal := textOf(key)
	if call, ok := table.(*parser.Call); ok && literal && (lastName(call.Func) == "globals" || inspectsLocals(lastName(call.Func))) {
		o.reads[name] = true
	} else if (lastName(table) == "environ" || lastName(table) == "getenv") && strings.HasPrefix(name, "ENV_") {
		o.reads[name] = true
	}
}

// lastName returns the c of `c` or `a.b.c`, or "".
func lastName(n parser.Node) string {
	switch n := n.(type) {
	case *parser.Name:
		return n.ID
	case *parser.Attr:
		return n.Name
	}
	return ""
}

func textOf(n parser.Node) (string, bool) {
	if constant, ok := n.(*parser.Const); ok {
		text, ok := constant.Value.(py.Str)
		return string(text), ok
	}
	return "", false
}

func (o *outliner) visitAll(nodes []parser.Node, s *scope) {
	for _, n := range nodes {
		o.visit(n, s)
	}
}

// branch visits code that may not run, and returns the globals that it binds if it does.
func (o *outliner) branch(visit func()) []string {
	start := len(o.trail)
	visit()
	names := slices.Clone(o.trail[start:])
	for _, name := range names {
		delete(o.bound, name)
	}
	o.trail = o.trail[:start]
	return names
}

// either visits blocks of which one runs. What all that carry on bind is then bound.
func (o *outliner) either(s *scope, blocks ...[]parser.Node) {
	counts, open := map[string]int{}, 0
	for _, block := range blocks {
		names := o.branch(func() { o.visitAll(block, s) })
		if len(block) == 0 || !is[*parser.Raise](block[len(block)-1]) {
			open++
			for _, name := range names {
				counts[name]++
			}
		}
	}
	for name, count := range counts {
		if count == open {
			o.bind(name)
		}
	}
}

func (o *outliner) bind(name string) {
	if o.assigns[name] = true; !o.bound[name] {
		o.bound[name], o.trail = true, append(o.trail, name)
	}
}

// binding stands for a target at the point where it is assigned.
func binding(target parser.Node) parser.Node { return &parser.Assign{Targets: []parser.Node{target}} }

func (o *outliner) visit(node parser.Node, s *scope) {
	switch n := node.(type) {
	case nil:
	case *parser.Name:
		later := s.nearest(functionScope) != nil && o.defined[n.ID]
		if s.owner(n.ID).kind == moduleScope && !o.bound[n.ID] && !later {
			o.reads[n.ID] = true
		}
	case *parser.Func:
		o.visitAll(n.Defaults(), s)
		inner := newScope(functionScope, s)
		for _, param := range n.Params {
			inner.bind(param.Name)
		}
		inner.collect(n.Body)
		o.branch(func() { o.visitAll(n.Body, inner) })
	case *parser.Class:
		o.visitAll(parser.ArgValues(n.Args), s)
		inner := newScope(classScope, s)
		inner.collect(n.Body)
		o.visitAll(n.Body, inner)
	case *parser.Comprehension:
		inner, parts := newScope(comprehensionScope, s), parser.Children(n)
		for _, target := range parser.Targets(n) {
			inner.bind(target.ID)
		}
		o.visit(parts[0], s)
		o.visitAll(parts[1:], inner)
	case *parser.AugAssign:
		o.visitAll([]parser.Node{n.Target, n.Value, binding(n.Target)}, s)
	case *parser.AnnAssign:
		if n.Value != nil {
			o.visitAll([]parser.Node{n.Value, binding(n.Target)}, s)
		}
	default:
		if call, ok := node.(*parser.Call); ok && isQuery(call) {
			for _, name := range queryNames(call) {
				o.visit(&parser.Name{ID: name}, s)
			}
		}
		if !o.visitBlocks(node, s) {
			o.visitPlain(node, s)
		}
	}
}

func (o *outliner) visitBlocks(node parser.Node, s *scope) bool {
	switch n := node.(type) {
	case *parser.If:
		o.visit(n.Test, s)
		o.either(s, n.Body, n.Else)
	case *parser.Loop:
		o.visit(n.X, s)
		o.either(s, append([]parser.Node{binding(n.Target)}, n.Body...), n.Else)
	case *parser.With:
		o.visitAll(append([]parser.Node{n.Manager, binding(n.Target)}, n.Body...), s)
	case *parser.Try:
		blocks := [][]parser.Node{slices.Concat(n.Body, n.Else)}
		for _, h := range n.Handlers {
			blocks = append(blocks, append([]parser.Node{h.Classes, binding(h.Target)}, h.Body...))
		}
		o.either(s, blocks...)
		o.visitAll(n.Finally, s)
	case *parser.Match:
		o.visit(n.Subject, s)
		var blocks [][]parser.Node
		for _, c := range n.Cases {
			blocks = append(blocks, append([]parser.Node{c.Pattern, c.Guard}, c.Body...))
		}
		if last := n.Cases[len(n.Cases)-1]; !is[*parser.Capture](last.Pattern) || last.Guard != nil {
			blocks = append(blocks, nil)
		}
		o.either(s, blocks...)
	default:
		return false
	}
	return true
}

// visitPlain visits what a node reads, and then binds its targets.
func (o *outliner) visitPlain(node parser.Node, s *scope) {
	targets := parser.Targets(node)
	parser.Walk(parser.Children(node), func(child parser.Node) bool {
		if is[*parser.Sequence](child) || is[*parser.Starred](child) {
			return true
		}
		if name, ok := child.(*parser.Name); !ok || !slices.Contains(targets, name) {
			o.visit(child, s)
		}
		return false
	})
	for _, target := range targets {
		if s.owner(target.ID).kind == moduleScope {
			o.bind(target.ID)
		}
	}
}

func inspectsLocals(function string) bool {
	return function == "locals" || function == "vars" || function == "dir"
}
