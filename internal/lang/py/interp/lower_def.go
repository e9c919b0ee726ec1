package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func (l *lowerer) function(n *parser.Func) expr {
	r, s := l.Run, newScope(functionScope, l.scope)
	code := &py.Code{
		Start:    py.Frame{Path: l.source.Path, Line: n.Line(), Function: n.Name},
		QualName: l.scope.statementScope().prefix + n.Name, Module: l.module.Name, Doc: docstring(n.Body),
	}
	s.prefix = code.QualName + ".<locals>."
	names, params := make([]string, len(n.Params)), make([]py.Param, len(n.Params))
	for i, param := range n.Params {
		names[i], params[i] = param.Name, py.Param{Name: param.Name, Kind: param.Kind, Optional: param.Default != nil}
		if s.bind(param.Name, false); i == 0 && param.Kind <= py.Positional {
			s.self = param.Name
		}
	}
	s.collect(n.Body)
	code.IsGenerator = s.isGenerator
	body := l.def(&unit{}, names, func() {
		l.within(s, func() {
			l.makeCells(n, names)
			l.statements(n.Body)
		})
	})
	return l.opN(n, append([]expr{body}, l.exprs(n.Defaults())...), func(v []py.Value) py.Value {
		compiled, defaults, params := v[0], v[1:], slices.Clone(params)
		for i := range params {
			if params[i].Optional {
				params[i].Default, defaults = defaults[0], defaults[1:]
			}
		}
		return py.NewFunction(code, params, func(args py.Args) py.Value { return r.call(compiled, args...) })
	})
}

func (l *lowerer) class(n *parser.Class) expr {
	t, r, s := l.t, l.Run, newScope(classScope, l.scope)
	qualified, module := l.scope.prefix+n.Name, l.module.Name
	s.prefix, s.class, s.members, s.cell = qualified+".", n.Name, l.fresh(), l.fresh()
	s.collect(n.Body)
	body := l.def(&unit{}, []string{s.members, s.cell}, func() { l.within(s, func() { l.statements(n.Body) }) })
	start := py.Frame{Path: l.source.Path, Line: n.Line(), Function: n.Name}
	xs, split := l.arguments(n.Args)
	return l.opN(n, append([]expr{body}, xs...), func(v []py.Value) py.Value {
		members, self := py.NewDict(), &cell{name: "__class__"}
		members.SetStr("__module__", py.Str(module))
		members.SetStr("__qualname__", py.Str(qualified))
		members.SetStr("__doc__", docstring(n.Body))
		t.InFrame(start, func(py.Args) py.Value { return r.call(v[0], members, self) }, nil)
		bases, keywords := split(v[1:])
		self.value = t.BuildClass(n.Name, bases, members, keywords)
		return self.value
	})
}

// annotate records the annotation of a class's attribute. No other annotation is evaluated.
func (l *lowerer) annotate(n *parser.AnnAssign) {
	target, ok := n.Target.(*parser.Name)
	if !ok || l.scope.kind != classScope {
		return
	}
	annotation, name := n.Annotation, l.scope.mangle(target.ID)
	if l.lazyHints {
		annotation = &parser.Const{Pos: n.Pos, Value: py.Str(n.Text)}
	}
	l.do(n, []expr{ident(l.scope.members), l.expr(annotation)}, func(v []py.Value) {
		members := v[0].(*py.Dict)
		annotations, ok := members.GetStr("__annotations__").(*py.Dict)
		if !ok {
			annotations = py.NewDict()
			members.SetStr("__annotations__", annotations)
		}
		annotations.SetStr(name, v[1])
	})
}
