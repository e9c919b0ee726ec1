package io

import "github.com/starflow-etl/starflow/internal/lang/py"

// textReader is a TextIOWrapper that only reads. It decodes the rest of its BytesIO at once.
type textReader struct {
	py.Base
	text stream[rune]
}

var textReaderType = py.NewType("_io.TextIOWrapper", (*textReader)(nil))

func (*textReader) Class() *py.Type                           { return textReaderType }
func (r *textReader) Next(t *py.Thread) (py.Value, bool)      { return r.text.Next(t) }
func (r *textReader) Enter(*py.Thread) py.Value               { return r }
func (r *textReader) Exit(t *py.Thread, e *py.Exception) bool { return r.text.Exit(t, e) }

func (*textReader) Define(c *py.Type) {
	d := py.Members[*textReader](c)
	d.New("(buffer, encoding='utf-8', errors='strict', newline=None)", func(t *py.Thread, a py.Args) py.Value {
		var text py.Value
		// Python would raise only on reaching the fault, perhaps in another try block.
		if t.Try(func() { text = t.CallMethod(t.CallMethod(a[0], "read"), "decode", a[1], a[2]) }) != nil {
			panic(py.Unsupported("a TextIOWrapper over anything but bytes that are valid in its encoding"))
		}
		r := &textReader{}
		if r.text.start(t, py.Args{text, a[3]}); !py.IsNone(a[3]) {
			r.text.data = []rune(t.ToStr(text)) // line ends are translated only when writing
		}
		return r
	})
	for _, name := range []string{"read", "readline", "readlines", "close"} {
		d.Method(name+"(*args)", func(t *py.Thread, r *textReader, a py.Args) py.Value {
			return t.CallMethod(&r.text, name, a[0].(py.Tuple)...)
		})
	}
}
