// Package contextlib is Python's contextlib module.
package contextlib

import "github.com/starflow-etl/starflow/internal/lang/py"

var (
	managerType = py.NewType("contextlib.AbstractContextManager", (*manager)(nil))
	stackType   = py.NewType("contextlib.ExitStack", (*exitStack)(nil))
)

// Module builds contextlib.
func Module(m *py.Module) {
	m.Func("contextmanager(func)", func(t *py.Thread, a py.Args) py.Value {
		return wrap(t, a[0], func(args []py.Value, keywords []py.Keyword) py.Value {
			return fromGenerator(t, func() py.Value { return t.CallKw(a[0], args, keywords) })
		})
	})
	m.Func("suppress(*exceptions)", func(_ *py.Thread, a py.Args) py.Value {
		return simple(py.None, func(raised *py.Exception) bool { return raised != nil && raised.Matches(a[0]) })
	})
	m.Func("nullcontext(enter_result=None)", func(_ *py.Thread, a py.Args) py.Value {
		return simple(a[0], func(*py.Exception) bool { return false })
	})
	m.Func("closing(thing)", func(t *py.Thread, a py.Args) py.Value {
		return simple(a[0], func(*py.Exception) bool {
			t.CallMethod(a[0], "close")
			return false
		})
	})
	m.Add(stackType)
	m.Lacks(`AbstractAsyncContextManager AbstractContextManager AsyncContextDecorator AsyncExitStack ContextDecorator aclosing
		asynccontextmanager chdir redirect_stderr redirect_stdout`)
}

// wrap makes a function that stands in for original, and so can be a method too.
func wrap(t *py.Thread, original py.Value, body func(args []py.Value, keywords []py.Keyword) py.Value) py.Value {
	name := t.Str(t.GetAttr(original, "__name__"))
	code := &py.Code{Start: py.Frame{Function: name}, QualName: name, Doc: py.None}
	return py.NewFunction(code, []py.Param{{Name: "args", Kind: py.VarArgs}, {Name: "kwargs", Kind: py.VarKeywords}},
		func(a py.Args) py.Value { return body(a[0].(py.Tuple), py.Keywords(a[1].(*py.Dict))) })
}

// manager is a context manager written as closures.
type manager struct {
	py.Base
	enter func() py.Value
	exit  func(raised *py.Exception) bool
	again func() *manager // for one that can decorate a function
}

func simple(entered py.Value, exit func(*py.Exception) bool) *manager {
	return &manager{enter: func() py.Value { return entered }, exit: exit}
}

func (*manager) Class() *py.Type                                { return managerType }
func (m *manager) Enter(*py.Thread) py.Value                    { return m.enter() }
func (m *manager) Exit(_ *py.Thread, raised *py.Exception) bool { return m.exit(raised) }
func (*manager) Define(c *py.Type) {
	py.Members[*manager](c).Lacks("args enter_result func gen kwds thing")
}

// Call decorates a function, so that each call of it runs inside a fresh manager.
func (m *manager) Call(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
	if m.again == nil || len(args) != 1 || keywords != nil {
		panic(py.TypeError.Errorf("this context manager is not callable in this way"))
	}
	function := args[0]
	return wrap(t, function, func(args []py.Value, keywords []py.Keyword) py.Value {
		var result py.Value = py.None
		fresh := m.again()
		fresh.enter()
		if raised := t.Try(func() { result = t.CallKw(function, args, keywords) }); !fresh.exit(raised) && raised != nil {
			panic(raised)
		}
		return result
	})
}

func fromGenerator(t *py.Thread, start func() py.Value) *manager {
	generator := py.Arg[*py.Generator](start(), "a generator")
	return &manager{
		again: func() *manager { return fromGenerator(t, start) },
		enter: func() py.Value {
			v, ok := generator.Next(t)
			if !ok {
				panic(py.RuntimeError.Errorf("generator didn't yield"))
			}
			return v
		},
		exit: func(raised *py.Exception) bool {
			if raised == nil {
				if _, ok := generator.Next(t); ok {
					panic(py.RuntimeError.Errorf("generator didn't stop"))
				}
				return false
			}
			traceback, caughtAt, yielded := raised.Traceback, raised.CaughtAt, false
			switch e := t.Try(func() { _, yielded = generator.Throw(t, raised) }); {
			case yielded:
				panic(py.RuntimeError.Errorf("generator didn't stop after throw()"))
			case e == nil:
				return true
			case e != raised && (e.Cause != raised || !raised.Matches(py.StopIteration)):
				panic(e)
			}
			raised.Traceback, raised.CaughtAt = traceback, caughtAt
			return false
		},
	}
}

type exitStack struct {
	py.Base
	exits []func(raised *py.Exception) bool
}

func (*exitStack) Class() *py.Type             { return stackType }
func (s *exitStack) Enter(*py.Thread) py.Value { return s }

func (s *exitStack) Exit(t *py.Thread, raised *py.Exception) bool {
	pending := raised
	for len(s.exits) > 0 {
		exit, swallowed := s.exits[len(s.exits)-1], false
		s.exits = s.exits[:len(s.exits)-1]
		if e := t.Try(func() { swallowed = exit(pending) }); e != nil || swallowed {
			pending = e
		}
	}
	if pending != nil && pending != raised {
		panic(pending)
	}
	return pending == nil
}

func (*exitStack) Define(c *py.Type) {
	d := py.Members[*exitStack](c)
	d.New("()", func(*py.Thread, py.Args) py.Value { return &exitStack{} })
	d.Method("enter_context(cm)", func(t *py.Thread, s *exitStack, a py.Args) py.Value {
		v, exit := t.EnterContext(a[0])
		s.exits = append(s.exits, exit)
		return v
	})
	d.Method("callback(callback, /, *args, **kwds)", func(t *py.Thread, s *exitStack, a py.Args) py.Value {
		s.exits = append(s.exits, func(*py.Exception) bool {
			t.CallKw(a[0], a[1].(py.Tuple), py.Keywords(a[2].(*py.Dict)))
			return false
		})
		return a[0]
	})
	d.Procedure("close()", func(t *py.Thread, s *exitStack, _ py.Args) { s.Exit(t, nil) })
	d.Lacks("pop_all push")
}
