package py

import (
	"slices"

	"go.starlark.net/starlark"
)

// stack is the state of one line of execution: the script's, or a generator's.
// Nothing is popped while an exception unwinds; [Thread.Recover] does that.
type stack struct {
	interpreter *starlark.Thread
	frames      []Frame
	depth       int
	outerDepth  int          // the depth of the stacks that resumed this one
	handling    []*Exception // the exceptions whose handlers are running
	coroutine   *coroutine
}

// Interpreter returns the Starlark thread on which compiled code must now run.
func (t *Thread) Interpreter() *starlark.Thread {
	if t.interpreter == nil {
		t.interpreter = &starlark.Thread{}
	}
	return t.interpreter
}

// InFrame runs compiled code as one entry of a traceback.
func (t *Thread) InFrame(frame Frame, body func(Args) Value, args Args) Value {
	t.enter()
	t.frames = append(t.frames, frame)
	result := body(args)
	t.frames = t.frames[:len(t.frames)-1]
	t.leave()
	return result
}

// At notes the line that the innermost frame has reached.
func (t *Thread) At(line int) {
	t.Poll()
	t.frames[len(t.frames)-1].Line = line
}

// Here returns the innermost frame, or the zero Frame if no script is running.
func (t *Thread) Here() Frame {
	if len(t.frames) == 0 {
		return Frame{}
	}
	return t.frames[len(t.frames)-1]
}

// unwind records the frames that e has left, above the given number.
func (t *Thread) unwind(e *Exception, frames int) {
	for _, frame := range slices.Backward(t.frames[frames:]) {
		e.Traceback = append(e.Traceback, frame)
	}
	t.frames = t.frames[:frames]
	e.CaughtAt = t.Here()
}

// Reraise raises a caught exception again, as from the line at which it first reached this frame.
func (t *Thread) Reraise(e *Exception) {
	if here := t.Here(); len(t.frames) > 0 && here.Path == e.CaughtAt.Path && here.Function == e.CaughtAt.Function {
		t.At(e.CaughtAt.Line)
	}
	panic(e)
}

// Code is what all the functions made by one def or lambda share.
type Code struct {
	Start       Frame
	QualName    string
	Module      string
	Doc         Value
	IsGenerator bool
}

// Function is a function written in Python.
type Function struct {
	Base
	code      *Code
	signature *Signature
	body      func(Args) Value
	attrs     Dict
}

var functionType = NewType("function", (*Function)(nil))

// NewFunction makes a function whose compiled body takes one value for each parameter.
func NewFunction(code *Code, params []Param, body func(Args) Value) *Function {
	return &Function{code: code, signature: NewSignature(code.QualName, params), body: body}
}

func (*Function) Class() *Type { return functionType }

func (f *Function) Call(t *Thread, args []Value, keywords []Keyword) Value {
	bound := f.signature.Bind(t, args, keywords)
	if f.code.IsGenerator {
		bound := slices.Clone(bound)
		return newCoroutine(func() Value { return t.InFrame(f.code.Start, f.body, bound) })
	}
	return t.InFrame(f.code.Start, f.body, bound)
}

func (f *Function) Bind(_ *Thread, self Value, _ *Type) Value {
	if self == nil {
		return f
	}
	return &BoundMethod{Self: self, Func: f}
}

func (*Function) Define(c *Type) {
	d := Members[*Function](c)
	describe := func(name string, get func(*Code) Value, set func(t *Thread, code *Code, v Value)) {
		d.Settable(name, func(_ *Thread, f *Function) Value { return get(f.code) }, func(t *Thread, f *Function, v Value) {
			code := *f.code
			set(t, &code, v)
			f.code = &code
		})
	}
	describe("__name__", func(c *Code) Value { return Str(c.Start.Function) }, func(t *Thread, c *Code, v Value) { c.Start.Function = t.ToStr(v) })
	describe("__qualname__", func(c *Code) Value { return Str(c.QualName) }, func(t *Thread, c *Code, v Value) { c.QualName = t.ToStr(v) })
	describe("__module__", func(c *Code) Value { return Str(c.Module) }, func(t *Thread, c *Code, v Value) { c.Module = t.Str(v) })
	describe("__doc__", func(c *Code) Value { return c.Doc }, func(_ *Thread, c *Code, v Value) { c.Doc = v })
	d.Lacks("__annotations__ __defaults__ __kwdefaults__ __get__")
}
