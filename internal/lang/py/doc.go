// Package py is the Python object model that the script host and its modules share.
//
// # Values
//
// None, [Bool], [Int] (and *[BigInt] beyond 64 bits), [Float], [Str], [Bytes] and [Tuple] are
// plain Go values; *[List], *[Dict] and *[Set] are pointers. A value may be wrapped by a
// subclass, so read one with [As] or a conversion such as [Thread.ToInt], not a type assertion.
// Compare identity with [Is]: Go's == panics on two tuples.
//
// # Exceptions
//
// A Python exception travels as a Go panic holding an *[Exception]; the host recovers it.
//
//	panic(py.ValueError.Errorf("month must be in 1..12"))
//	panic(py.Unsupported("the strftime directive %%%c", c)) // no except clause can catch it
//	if t.Catch(py.KeyError, func() { v = t.GetItem(row, key) }) != nil { … }
//
// Raise an ordinary exception only where CPython does. Wherever CPython would go on and we
// cannot, raise [Unsupported]: a script's fallback would otherwise give a different value.
//
// # A module
//
// A module is built afresh for each run that imports it, and listed in package starlib.
//
//	func Module(m *py.Module) {
//		m.Set("pi", py.Float(math.Pi))
//		m.Add(PointType, ParseError)
//		m.Func("shorten(text, width=70, *, suffix='...', !tabsize=8)", func(t *py.Thread, a py.Args) py.Value {
//			return py.Str(shorten(t.ToStr(a[0]), t.ToInt(a[1]), t.ToStr(a[2])))
//		})
//		m.Lacks("dedent indent") // the rest of CPython's public names
//	}
//
// A signature is written as in Python, and [Args] has one slot for each parameter: *args is a
// Tuple and **kwargs a *Dict. A default is None, True, False, a number, a quoted text, b” or ();
// the default ? leaves the slot nil. A parameter marked ! is one that Python has and we lack:
// any value but its default is unsupported. So is an argument that the signature does not name.
//
// # A type
//
//	var (
//		PointType  = py.NewType("geometry.Point", (*Point)(nil)) // further arguments are its bases
//		ParseError = py.NewException("geometry.ParseError", py.ValueError)
//	)
//
//	type Point struct {
//		py.Base // takes the names String, Type, Freeze, Truth and Hash
//		x, y int
//	}
//
//	func (*Point) Class() *py.Type { return PointType }
//
//	func (*Point) Define(c *py.Type) { // called once, at first use
//		d := py.Members[*Point](c)
//		d.New("(x, y=0)", func(t *py.Thread, a py.Args) py.Value { return &Point{x: t.ToInt(a[0]), y: t.ToInt(a[1])} })
//		d.Property("x", func(_ *py.Thread, p *Point) py.Value { return py.Int(p.x) })
//		d.Method("flip()", func(_ *py.Thread, p *Point, _ py.Args) py.Value { return &Point{x: p.y, y: p.x} })
//		d.Lacks("rotate scale")
//	}
//
// Operators and the like are the optional interfaces of protocol.go. A missing attribute is
// unsupported until Lacks is called, even with no names; from then on only the names given are,
// and any other is an AttributeError, so that hasattr works.
//
// A native subtype (datetime of date, Counter of dict) names its base in NewType and implements
// [Wrapper]: it then inherits the methods and protocols of the value it wraps. A class made at
// run time, such as a named tuple, comes from [Thread.NewClass].
//
// # The run
//
// A [Thread] is one run of one script: its clock, zone, environment, log and secrets, a line to
// the parent process, and through [State] whatever a module must remember.
package py
