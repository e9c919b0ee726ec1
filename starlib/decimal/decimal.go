// Package decimal is Python's decimal module.
package decimal

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
)

// Module builds the module.
func Module(m *py.Module) {
	m.Add(pydecimal.Type, pydecimal.ContextType, pydecimal.TupleType(m.Thread), pydecimal.Exception)
	m.Add(pydecimal.Signals...)
	for _, name := range pydecimal.Roundings() {
		m.Set(name, py.Str(name))
	}
	m.Set("MAX_PREC", py.Int(pydecimal.MaxPrecision))
	m.Func("getcontext()", func(t *py.Thread, _ py.Args) py.Value { return pydecimal.Current(t) })
	m.Func("setcontext(context, /)", func(t *py.Thread, a py.Args) py.Value {
		py.Arg[*pydecimal.Context](a[0], "a context").Install(t)
		return py.None
	})
	m.Func("localcontext(ctx=None, "+pydecimal.Settings+")", func(t *py.Thread, a py.Args) py.Value {
		return &local{inside: pydecimal.ContextOf(t, a[0]).With(t, a[1:]), outside: pydecimal.Current(t)}
	})
	m.Lacks("BasicContext DefaultContext ExtendedContext HAVE_CONTEXTVAR HAVE_THREADS MAX_EMAX MIN_EMIN MIN_ETINY")
}

// local is what localcontext returns.
type local struct {
	py.Base
	inside, outside *pydecimal.Context
}

var localType = py.NewType("decimal.ContextManager", nil)

func (*local) Class() *py.Type { return localType }

func (l *local) Enter(t *py.Thread) py.Value {
	l.inside.Install(t)
	return l.inside
}

func (l *local) Exit(t *py.Thread, _ *py.Exception) bool {
	l.outside.Install(t)
	return false
}
