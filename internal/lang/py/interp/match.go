package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func (l *lowerer) match(n *parser.Match) {
	subject := l.temporary() // cleared by the case that matches
	l.keep(subject, l.expr(n.Subject))
	for _, c := range n.Cases {
		l.when(l.matches(c, subject), func() {
			l.keep(subject, constant(nil))
			l.statements(c.Body)
		})
	}
}

// matches lowers the pattern and the guard of a case.
func (l *lowerer) matches(c parser.Case, subject place) test {
	p := pattern{t: l.t}
	p.survey(c.Pattern)
	xs, bindEach, guard := l.exprs(p.expressions), l.binders(p.targets), test(func(*frame) bool { return true })
	if c.Guard != nil {
		guard = l.test(c.Guard)
	}
	return func(f *frame) bool {
		if !subject.isSet(f) {
			return false
		}
		m := matcher{pattern: &p, values: evaluate(f, xs), captured: make(py.Tuple, len(p.targets))}
		p.t.At(c.Pattern.Line())
		if !m.match(c.Pattern, subject.get(f)) {
			return false
		}
		if slices.Contains(m.captured, nil) {
			panic(py.SyntaxError.Fatalf("alternative patterns bind different names"))
		}
		bindEach(f, m.captured)
		return guard(f)
	}
}

// pattern lists what one case evaluates and what it binds.
type pattern struct {
	t           *py.Thread
	expressions []parser.Node
	targets     []parser.Node
}

func (p *pattern) survey(root parser.Node) {
	parser.Walk([]parser.Node{root}, func(n parser.Node) bool {
		for _, target := range parser.Targets(n) {
			if p.place(target) < 0 {
				p.targets = append(p.targets, target)
			}
		}
		switch n := n.(type) {
		case *parser.ValuePattern:
			p.expressions = append(p.expressions, n.X)
		case *parser.MappingPattern:
			p.expressions = append(p.expressions, n.Keys...)
		case *parser.ClassPattern:
			p.expressions = append(p.expressions, n.Class)
		}
		return true
	})
}

func (p *pattern) place(target *parser.Name) int {
	return slices.IndexFunc(p.targets, func(n parser.Node) bool { return n.(*parser.Name).ID == target.ID })
}

// matcher is one attempt to match a pattern.
type matcher struct {
	*pattern
	values   []py.Value // of the pattern's expressions
	captured py.Tuple
}

func (m *matcher) value(n parser.Node) py.Value { return m.values[slices.Index(m.expressions, n)] }

func (m *matcher) capture(target *parser.Name, v py.Value) {
	if target != nil {
		m.captured[m.place(target)] = v
	}
}

func (m *matcher) match(node parser.Node, v py.Value) bool {
	switch n := node.(type) {
	case *parser.ValuePattern:
		want := m.value(n.X)
		if class := py.TypeOf(want); is[*parser.Const](n.X) && (class == py.BoolType || class == py.NoneType) {
			return py.Is(v, want)
		}
		return m.t.Truth(m.t.Compare(py.Eq, v, want))
	case *parser.Capture:
		m.capture(n.Target, v)
		return n.Pattern == nil || m.match(n.Pattern, v)
	case *parser.OrPattern:
		return slices.ContainsFunc(n.Choices, func(choice parser.Node) bool { return m.match(choice, v) })
	case *parser.SequencePattern:
		return m.sequence(n, v)
	case *parser.MappingPattern:
		return m.mapping(n, v)
	}
	return m.instance(node.(*parser.ClassPattern), v)
}

func (m *matcher) sequence(n *parser.SequencePattern, v py.Value) bool {
	if !slices.ContainsFunc(py.TypeOf(v).MRO(), func(c *py.Type) bool {
		return c == py.ListType || c == py.TupleType || c == py.RangeType || c.FullName() == "collections.deque"
	}) {
		return false
	}
	var items []py.Value
	switch star, length := slices.IndexFunc(n.Items, parser.IsStar), m.t.Len(v); {
	case star < 0 && length == len(n.Items):
		items = m.t.Items(v)
	case star >= 0 && length >= len(n.Items)-1:
		items = unpackAround(m.t, v, star, len(n.Items)-star-1)
	default:
		return false
	}
	for i, item := range n.Items {
		if !m.match(item, items[i]) {
			return false
		}
	}
	return true
}

func (m *matcher) mapping(n *parser.MappingPattern, v py.Value) bool {
	if !py.IsInstance(v, py.DictType) {
		if py.IsMapping(v) && py.TypeOf(v).IsNative() {
			panic(py.Unsupported("matching a %s against a mapping pattern", py.TypeName(v)))
		}
		return false
	}
	rest := py.NewDict()
	rest.Update(m.t, v)
	for i, key := range n.Keys {
		if item := rest.Delete(m.t, m.value(key)); item == nil || !m.match(n.Values[i], item) {
			return false
		}
	}
	m.capture(n.Rest, rest)
	return true
}

func (m *matcher) instance(n *parser.ClassPattern, v py.Value) bool {
	class, ok := m.value(n.Class).(*py.Type)
	if !ok {
		panic(py.TypeError.Errorf("called match pattern must be a class"))
	}
	if !m.t.IsInstance(v, class) {
		return false
	}
	for i, arg := range n.Args {
		part, name := v, arg.Name
		if name == "" {
			name = m.positionalName(class, i)
		}
		if name != "" {
			part = m.t.LookupAttr(v, name)
		}
		if part == nil || !m.match(arg.Value, part) {
			return false
		}
	}
	return true
}

// positionalName returns the attribute that the i-th positional pattern of a class stands for,
// or "" for the object itself, as in str(name).
func (m *matcher) positionalName(class *py.Type, i int) string {
	names := []string{}
	if declared := class.Lookup("__match_args__"); declared != nil {
		names = m.t.ToStrs(declared)
	} else if slices.ContainsFunc([]*py.Type{py.IntType, py.FloatType, py.StrType, py.BytesType, py.ListType,
		py.TupleType, py.DictType, py.SetType, py.FrozenSetType}, class.IsSubclass) {
		names = []string{""}
	}
	if i >= len(names) {
		panic(py.TypeError.Errorf("%s() accepts %d positional sub-patterns", class.Name, len(names)))
	}
	return names[i]
}
