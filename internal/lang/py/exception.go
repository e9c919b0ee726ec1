package py

import (
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/suggest"
)

// Exception is an instance of BaseException. It is raised by panicking with it.
type Exception struct {
	Base
	Args Tuple
	// Attrs holds further attributes, such as the response of an HTTPError.
	Attrs Dict
	// Fatal exceptions end the script: no except or finally clause runs for them.
	Fatal bool
	// Hint helps the script's author. The script itself cannot see it.
	Hint string
	// Traceback lists the frames that the exception has passed, innermost first.
	Traceback []Frame
	// CaughtAt is the frame that last caught it, which is not yet in Traceback.
	CaughtAt       Frame
	Cause, Context *Exception
	HideContext    bool

	class *Type
}

// Frame is a place in a running script.
type Frame struct {
	Path     string
	Line     int
	Function string
}

// NewException declares a native exception type called "module.Name".
// One that needs members of its own is declared with [NewType].
func NewException(name string, bases ...*Type) *Type { return NewType(name, bare{}, bases...) }

// New makes an exception of this type, without running any __init__.
func (c *Type) New(args ...Value) *Exception { return &Exception{class: c, Args: args} }

// Errorf makes an exception of this type with a message.
func (c *Type) Errorf(format string, args ...any) *Exception {
	return c.New(Str(fmt.Sprintf(format, args...)))
}

// Fatalf makes an exception of this type that no script can catch.
func (c *Type) Fatalf(format string, args ...any) *Exception {
	e := c.Errorf(format, args...)
	e.Fatal = true
	return e
}

// Unsupported makes the exception for a feature that Python has and we lack. No script can
// catch it. The message is the feature followed by "is not supported".
func Unsupported(format string, args ...any) *Exception {
	return UnsupportedError.Fatalf("%s is not supported", fmt.Sprintf(format, args...))
}

// With sets an attribute and returns e.
func (e *Exception) With(name string, v Value) *Exception {
	e.Attrs.SetStr(name, v)
	return e
}

func (e *Exception) suggest(name string, candidates []string) *Exception {
	if nearest := suggest.Nearest(name, candidates); nearest != "" && nearest != name {
		e.Hint = "did you mean " + nearest + "?"
	}
	return e
}

func (e *Exception) Class() *Type { return e.class }

// Try runs body and returns the exception that it raised, or nil. Fatal ones pass through.
func (t *Thread) Try(body func()) *Exception { return t.Catch(BaseException, body) }

// Catch runs body and returns the exception of a given class that it raised, or nil.
func (t *Thread) Catch(class *Type, body func()) *Exception {
	e := t.Recover(body)
	if e != nil && (e.Fatal || !e.class.IsSubclass(class)) {
		panic(e)
	}
	return e
}

// Recover runs body and returns any exception that it raised, even a fatal one.
func (t *Thread) Recover(body func()) (e *Exception) {
	frames, depth, showing, handling := len(t.frames), t.depth, len(t.showing), len(t.handling)
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if e, ok = r.(*Exception); !ok {
				panic(r)
			}
			t.chain(e)
			t.unwind(e, frames)
			t.depth, t.showing, t.handling = depth, t.showing[:showing], t.handling[:handling]
		}
	}()
	body()
	return nil
}

// chain notes which exception was being handled when e was raised.
func (t *Thread) chain(e *Exception) {
	handled := t.Handling()
	for link := handled; link != nil; link = link.Context {
		if link == e {
			return
		}
	}
	if e.Context == nil {
		e.Context = handled
	}
}

// Handle runs body as the handler of e.
func (t *Thread) Handle(e *Exception, body func()) {
	t.handling = append(t.handling, e)
	body()
	t.handling = t.handling[:len(t.handling)-1] // after a panic, Recover does this
}

// Handling returns the exception being handled, or nil.
func (t *Thread) Handling() *Exception {
	if len(t.handling) == 0 {
		return nil
	}
	return t.handling[len(t.handling)-1]
}

// ToException returns what `raise v` raises.
func (t *Thread) ToException(v Value) *Exception {
	if class, ok := v.(*Type); ok && class.IsSubclass(BaseException) {
		v = t.Call(class)
	}
	e, ok := v.(*Exception)
	if !ok {
		panic(TypeError.Errorf("exceptions must derive from BaseException"))
	}
	return e
}

// Matches reports whether `except classes` catches e.
func (e *Exception) Matches(classes Value) bool {
	if several, ok := As[Tuple](classes); ok {
		return slices.ContainsFunc(several, e.Matches)
	}
	class, ok := classes.(*Type)
	if !ok || !class.IsSubclass(BaseException) {
		panic(TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed"))
	}
	return e.class.IsSubclass(class)
}

func (e *Exception) Repr(t *Thread) string { return e.class.Name + "(" + t.joinReprs(e.Args) + ")" }

func (e *Exception) Str(t *Thread) string {
	switch {
	case len(e.Args) == 0:
		return ""
	case len(e.Args) == 1 && e.class.IsSubclass(KeyError):
		return t.Repr(e.Args[0])
	case len(e.Args) == 1:
		return t.Str(e.Args[0])
	case e.class.IsSubclass(OSError) && len(e.Args) == 2:
		return "[Errno " + t.Str(e.Args[0]) + "] " + t.Str(e.Args[1])
	case e.class.IsSubclass(OSError), e.class.IsSubclass(UnicodeError):
		panic(Unsupported("the text of %s with %d arguments", e.class.Name, len(e.Args)))
	}
	return t.Repr(e.Args)
}

func orNone(e *Exception) Value {
	if e == nil {
		return None
	}
	return e
}

func (*Exception) Define(c *Type) {
	d := Members[*Exception](c)
	d.StaticMethod("__new__(cls, /, *args, **kwargs)", func(_ *Thread, a Args) Value {
		return Arg[*Type](a[0], "a type").New(a[1].(Tuple)...)
	})
	d.Method("__init__(*args, **kwargs)", func(_ *Thread, e *Exception, a Args) Value {
		if a[1].(*Dict).Size() > 0 {
			if e.class.IsNative() && e.class.Module != "builtins" {
				panic(Unsupported("keyword arguments of %s()", e.class.Name))
			}
			panic(TypeError.Errorf("%s() takes no keyword arguments", e.class.Name))
		}
		e.Args = a[0].(Tuple)
		return None
	})
	d.Settable("args", func(_ *Thread, e *Exception) Value { return e.Args },
		func(t *Thread, e *Exception, v Value) { e.Args = t.Items(v) })
	d.Settable("__cause__", func(_ *Thread, e *Exception) Value { return orNone(e.Cause) },
		func(_ *Thread, e *Exception, v Value) { e.Cause, _ = v.(*Exception); e.HideContext = true })
	d.Property("__context__", func(_ *Thread, e *Exception) Value { return orNone(e.Context) })
	d.Property("__suppress_context__", func(_ *Thread, e *Exception) Value { return Bool(e.HideContext) })
	d.Property("__traceback__", func(_ *Thread, e *Exception) Value { return e.TracebackObject() })
	d.Method("with_traceback(tb, /)", func(_ *Thread, e *Exception, _ Args) Value { return e })
	d.Method("add_note(note, /)", func(t *Thread, e *Exception, a Args) Value {
		if e.Attrs.GetStr("__notes__") == nil {
			e.With("__notes__", NewList())
		}
		return t.CallMethod(e.Attrs.GetStr("__notes__"), "append", Str(t.ToStr(a[0])))
	})
	d.Lacks("")
}

// opaqueTraceback can be passed on, as to with_traceback, but not looked into.
var opaqueTraceback = &singleton{class: NewType("traceback", nil), name: "<traceback object>"}

// TracebackObject is __traceback__.
func (e *Exception) TracebackObject() Value {
	if e.CaughtAt.Line == 0 {
		return None
	}
	return opaqueTraceback
}
