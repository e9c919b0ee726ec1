package py

// Generator is the result of a generator function or of a generator expression.
type Generator struct {
	Base
	// step runs to the next yield, where it receives sent or raises thrown.
	// When ok is false the generator has ended, and v is what it returned.
	step             func(t *Thread, sent Value, thrown *Exception) (v Value, ok bool)
	started, running bool
}

var generatorType = NewType("generator", (*Generator)(nil))

// NewGenerator makes the generator of an expression, which needs no coroutine.
func NewGenerator(next func() (Value, bool)) *Generator {
	return &Generator{step: func(_ *Thread, _ Value, thrown *Exception) (Value, bool) {
		if thrown != nil {
			panic(thrown)
		}
		return next()
	}}
}

// YieldFrom is `yield from iterable`.
func (t *Thread) YieldFrom(iterable Value) Value {
	inner, ok := iterable.(*Generator)
	if !ok {
		for item := range t.Each(iterable) {
			t.Yield(item)
		}
		return None
	}
	var sent Value = None
	var thrown *Exception
	for {
		v, ok := inner.resume(t, sent, thrown)
		if !ok {
			return orElse(v, None)
		}
		thrown = t.Try(func() { sent = t.Yield(v) })
	}
}

func (g *Generator) resume(t *Thread, sent Value, thrown *Exception) (v Value, ok bool) {
	switch {
	case g.running:
		panic(ValueError.Errorf("generator already executing"))
	case thrown != nil && (g.step == nil || !g.started):
		g.step = nil
		panic(thrown)
	case g.step == nil:
		return nil, false
	case !g.started && !IsNone(sent):
		panic(TypeError.Errorf("can't send non-None value to a just-started generator"))
	}
	g.started, g.running = true, true
	e := t.Recover(func() {
		t.enter()
		v, ok = g.step(t, sent, thrown)
		t.leave()
	})
	if g.running = false; !ok {
		g.step = nil
	}
	if e != nil && e.class.IsSubclass(StopIteration) {
		wrapped := RuntimeError.Errorf("generator raised StopIteration")
		wrapped.Cause, wrapped.Traceback, e = e, e.Traceback, wrapped
	}
	if e != nil {
		panic(e)
	}
	return v, ok
}

func (*Generator) Class() *Type { return generatorType }

func (g *Generator) Next(t *Thread) (Value, bool) { return g.resume(t, None, nil) }

// Throw raises e where the generator is suspended. ok reports whether it then yielded.
func (g *Generator) Throw(t *Thread, e *Exception) (v Value, ok bool) { return g.resume(t, None, e) }

// yielded turns the end of a generator into StopIteration.
func yielded(v Value, ok bool) Value {
	switch {
	case ok:
		return v
	case IsNone(v):
		panic(StopIteration.New())
	}
	panic(StopIteration.New(v))
}

func (*Generator) Define(c *Type) {
	d := Members[*Generator](c)
	d.Method("send(value, /)", func(t *Thread, g *Generator, a Args) Value { return yielded(g.resume(t, a[0], nil)) })
	d.Method("throw(exception, /)", func(t *Thread, g *Generator, a Args) Value { return yielded(g.Throw(t, t.ToException(a[0]))) })
	d.Procedure("close()", func(t *Thread, g *Generator, _ Args) {
		t.Catch(GeneratorExit, func() {
			if _, ok := g.Throw(t, GeneratorExit.New()); ok {
				panic(RuntimeError.Errorf("generator ignored GeneratorExit"))
			}
		})
	})
	d.Lacks("gi_code gi_frame gi_running gi_suspended gi_yieldfrom")
}
