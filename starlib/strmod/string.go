// Package strmod is Python's string module. Its own name would hide Go's string.
package strmod

import "github.com/starflow-etl/starflow/internal/lang/py"

const (
	lower       = "abcdefghijklmnopqrstuvwxyz"
	upper       = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits      = "0123456789"
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	whitespace  = " \t\n\r\v\f"
)

// Module builds string.
func Module(m *py.Module) {
	for name, text := range map[string]py.Str{
		"ascii_lowercase": lower, "ascii_uppercase": upper, "ascii_letters": lower + upper,
		"digits": digits, "hexdigits": digits + "abcdefABCDEF", "octdigits": "01234567",
		"punctuation": punctuation, "whitespace": whitespace, "printable": digits + lower + upper + punctuation + whitespace,
	} {
		m.Set(name, text)
	}
	m.Func("capwords(s, sep=None)", func(t *py.Thread, a py.Args) py.Value {
		words := t.Items(t.CallMethod(a[0], "split", a[1]))
		for i, word := range words {
			words[i] = t.CallMethod(word, "capitalize")
		}
		separator := a[1]
		if py.IsNone(separator) {
			separator = py.Str(" ")
		}
		return t.CallMethod(separator, "join", py.Tuple(words))
	})
	m.Add(templateClass(m.Thread), formatterClass(m.Thread))
	m.Lacks("")
}

// newClass makes a class whose methods and attributes a subclass can replace.
func newClass(t *py.Thread, name string, methods ...*py.Builtin) *py.Type {
	members := py.NewDict()
	members.SetStr("__module__", py.Str("string"))
	for _, method := range methods {
		members.SetStr(method.Name, method)
	}
	return t.NewClass(name, nil, members)
}
