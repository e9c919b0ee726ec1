package interp

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// classBody is what a class statement has defined so far.
type classBody struct {
	py.Base
	members *py.Dict
	bases   []py.Value
}

func (b *classBody) set(t *py.Thread, name string, v py.Value) {
	if old := b.members.GetStr(name); old != nil {
		for _, base := range b.bases {
			if checker, ok := py.As[py.RebindChecker](base); ok {
				checker.CheckRebind(t, name, old, v)
			}
		}
	}
	b.members.SetStr(name, v)
}

// classBody finds that of the innermost class.
func (l *lowerer) classBody() func(*frame) *classBody {
	class := l.scope.nearest(classScope)
	at := l.place(class, class.body)
	return func(f *frame) *classBody { return at.get(f).(*classBody) }
}

func (l *lowerer) class(n *parser.Class) expr {
	t, s := l.t, newScope(classScope, l.scope)
	qualified, module := l.scope.prefix+n.Name, l.module.Name
	s.prefix, s.class, s.body, s.itself = qualified+".", n.Name, s.newSlot(), s.newSlot()
	s.collect(n.Body)
	l.scope.statementScope().hasClosures = true
	run := l.def(&unit{}, func() { l.within(s, func() { l.statements(n.Body) }) })
	start := py.Frame{Path: l.source.Path, Line: n.Line(), Function: n.Name}
	xs, split := l.arguments("__build_class__", n.Args)
	return func(outer *frame) py.Value {
		arguments := evaluate(outer, xs)
		t.At(n.Line())
		bases, keywords := split(arguments)
		members, f := py.NewDict(), newFrame(s, outer)
		members.SetStr("__module__", py.Str(module))
		members.SetStr("__qualname__", py.Str(qualified))
		members.SetStr("__doc__", docstring(n.Body))
		f.slots[s.body] = &classBody{members: members, bases: bases}
		t.InFrame(start, func(py.Args) py.Value { return run(f) }, nil)
		f.slots[s.itself] = t.BuildClass(n.Name, bases, members, keywords)
		return f.slots[s.itself]
	}
}

// annotate records the annotation of a class's attribute. No other annotation is evaluated.
func (l *lowerer) annotate(n *parser.AnnAssign) {
	target, ok := n.Target.(*parser.Name)
	if !ok || l.scope.kind != classScope {
		return
	}
	annotation, name, body := constant(py.Str(n.Text)), l.scope.mangle(target.ID), l.classBody()
	if !l.lazyHints {
		annotation = l.expr(n.Annotation)
	}
	l.do(func(f *frame) {
		v, members := annotation(f), body(f).members
		annotations, ok := members.GetStr("__annotations__").(*py.Dict)
		if !ok {
			annotations = py.NewDict()
			members.SetStr("__annotations__", annotations)
		}
		annotations.SetStr(name, v)
	})
}
