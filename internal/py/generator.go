package py

import (
	"iter"
	"maps"
	"slices"
)

// Generator is the result of a generator function or of a generator expression.
type Generator struct {
	Base
	// step runs to the next yield, where it receives sent or raises thrown.
	// When ok is false the generator has ended, and v is what it returned.
	step             func(t *Thread, sent Value, thrown *Exception) (v Value, ok bool)
	started, running bool

	// For a generator function, which runs as a coroutine:
	stack    stack
	yield    func(Value) bool
	stop     func()
	sent     Value
	thrown   *Exception
	cleanups int // the finally clauses and with statements that it is inside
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

// coroutines holds the generator functions that have started and not ended.
type coroutines map[*Generator]bool

func newCoroutine(body func() Value) *Generator {
	g := &Generator{}
	g.stack.generator = g
	var next func() (Value, bool)
	var result Value
	var raised *Exception
	g.step = func(t *Thread, sent Value, thrown *Exception) (Value, bool) {
		if next == nil {
			next, g.stop = iter.Pull(func(yield func(Value) bool) {
				g.yield = yield
				raised = t.Recover(func() { result = body() })
			})
			if t.suspended == nil {
				t.suspended = coroutines{}
			}
			t.suspended[g] = true
		}
		g.sent, g.thrown = sent, thrown
		var v Value
		var ok bool
		t.switchTo(g, func() { v, ok = next() })
		if ok {
			return v, true
		}
		delete(t.suspended, g)
		if raised != nil {
			panic(raised)
		}
		return result, false
	}
	return g
}

func (t *Thread) switchTo(g *Generator, resume func()) {
	outer := t.stack
	t.stack = g.stack
	t.outerDepth = outer.outerDepth + outer.depth
	resume()
	g.stack, t.stack = t.stack, outer
}

// Yield suspends the running generator function, and returns what it is sent.
func (t *Thread) Yield(v Value) Value {
	g := t.generator
	if !g.yield(v) {
		panic(GeneratorExit.Fatalf("the run has ended"))
	}
	if g.thrown != nil {
		panic(g.thrown)
	}
	return g.sent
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

// CountCleanup notes that running code enters (+1) or leaves (-1) the reach of a finally
// clause or a with statement.
func (t *Thread) CountCleanup(change int) {
	if t.generator != nil {
		t.generator.cleanups += change
	}
}

// EndGenerators frees the generators that are still suspended. CPython would have run the
// cleanup code of one as soon as it was dropped, so it returns Unsupported if one has any.
func (t *Thread) EndGenerators() (e *Exception) {
	for _, g := range slices.Collect(maps.Keys(t.suspended)) {
		if g.cleanups > 0 && len(g.stack.frames) > 0 {
			e = Unsupported("leaving a generator unfinished inside try/finally or with")
			e.Hint, e.Traceback = "run it to its end, or call its close()", []Frame{g.stack.frames[0]}
		}
		t.switchTo(g, g.stop)
	}
	t.suspended = nil
	return e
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
