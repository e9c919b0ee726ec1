package py

import (
	"iter"
	"runtime"
	"sync"
)

// coroutine runs the body of a generator function on a goroutine of its own, by turns with its caller.
type coroutine struct {
	stack    stack
	next     func() (Value, bool)
	stop     func()
	yield    func(Value) bool
	sent     Value
	thrown   *Exception
	cleanups int // the finally clauses and with statements that it is inside
}

// coroutines tracks those of a run that have started and not ended.
type coroutines struct {
	suspended map[*coroutine]bool
	fault     *Exception

	mu      sync.Mutex
	dropped []*coroutine // whose generators the garbage collector has freed
}

func newCoroutine(body func() Value) *Generator {
	g, c := &Generator{}, &coroutine{}
	c.stack.coroutine = c
	var result Value
	var raised *Exception
	var watch runtime.Cleanup
	g.step = func(t *Thread, sent Value, thrown *Exception) (v Value, ok bool) {
		if c.next == nil {
			c.next, c.stop = iter.Pull(func(yield func(Value) bool) {
				c.yield = yield
				raised = t.Recover(func() { result = body() })
			})
			watch = t.adopt(g, c)
		}
		c.sent, c.thrown = sent, thrown
		if t.switchTo(c, func() { v, ok = c.next() }); ok {
			return v, true
		}
		watch.Stop()
		delete(t.coroutines.suspended, c)
		if raised != nil {
			panic(raised)
		}
		return result, false
	}
	return g
}

// adopt tracks a coroutine until it ends or its generator is dropped, and frees those dropped so far.
func (t *Thread) adopt(g *Generator, c *coroutine) runtime.Cleanup {
	all := &t.coroutines
	all.mu.Lock()
	dropped := all.dropped
	all.dropped = nil
	all.mu.Unlock()
	for _, old := range dropped {
		t.abandon(old)
	}
	if all.suspended == nil {
		all.suspended = map[*coroutine]bool{}
	}
	all.suspended[c] = true
	return runtime.AddCleanup(g, all.drop, c)
}

func (all *coroutines) drop(c *coroutine) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.dropped = append(all.dropped, c)
}

// abandon ends a suspended coroutine without running any more of the script.
func (t *Thread) abandon(c *coroutine) {
	if c.cleanups > 0 && len(c.stack.frames) > 0 {
		e := Unsupported("leaving a generator unfinished inside try/finally or with")
		e.Hint, e.Traceback = "run it to its end, or call its close()", []Frame{c.stack.frames[0]}
		t.coroutines.fault = e
	}
	t.switchTo(c, c.stop)
	delete(t.coroutines.suspended, c)
}

// EndGenerators frees the generators that are still suspended. CPython would have run the
// cleanup code of one as soon as it was dropped, so it returns Unsupported if any had some.
func (t *Thread) EndGenerators() *Exception {
	for c := range t.coroutines.suspended {
		t.abandon(c)
	}
	return t.coroutines.fault
}

func (t *Thread) switchTo(c *coroutine, resume func()) {
	outer := t.stack
	t.stack = c.stack
	t.outerDepth = outer.outerDepth + outer.depth
	resume()
	c.stack, t.stack = t.stack, outer
}

// Yield suspends the running generator function, and returns what it is sent.
func (t *Thread) Yield(v Value) Value {
	c := t.coroutine
	if !c.yield(v) {
		panic(GeneratorExit.Fatalf("the generator was abandoned"))
	}
	if c.thrown != nil {
		panic(c.thrown)
	}
	return c.sent
}

// CountCleanup notes that running code enters (+1) or leaves (-1) the reach of a finally
// clause or a with statement.
func (t *Thread) CountCleanup(change int) {
	if t.coroutine != nil {
		t.coroutine.cleanups += change
	}
}
