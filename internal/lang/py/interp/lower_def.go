package interp

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

func (l *lowerer) function(n *parser.Func) expr {
	s := newScope(functionScope, l.scope)
	l.scope.statementScope().hasClosures = true
	code := &py.Code{
		Start:    py.Frame{Path: l.source.Path, Line: n.Line(), Function: n.Name},
		QualName: l.scope.statementScope().prefix + n.Name, Module: l.module.Name, Doc: docstring(n.Body),
	}
	s.prefix = code.QualName + ".<locals>."
	params := make([]py.Param, len(n.Params))
	for i, param := range n.Params {
		params[i] = py.Param{Name: param.Name, Kind: param.Kind, Optional: param.Default != nil}
		s.bind(param.Name)
		if i == 0 && param.Kind <= py.Positional {
			s.self = param.Name
		}
	}
	s.collect(n.Body)
	code.IsGenerator = s.isGenerator
	body := l.def(&unit{}, func() { l.within(s, func() { l.statements(n.Body) }) })
	defaults := l.exprs(n.Defaults())
	return func(outer *frame) py.Value {
		values, params := evaluate(outer, defaults), slices.Clone(params)
		for i := range params {
			if params[i].Optional {
				params[i].Default, values = values[0], values[1:]
			}
		}
		return py.NewFunction(code, params, func(args py.Args) py.Value {
			f := newFrame(s, outer)
			copy(f.slots, args)
			result := body(f)
			if s.hasClosures {
				f.release(s)
			}
			return result
		})
	}
}
