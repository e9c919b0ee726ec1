// Package pprint is Python's pprint module. It lays out dicts, lists and tuples; any other
// value must fit on its line, unless the text only goes to the log.
package pprint

import (
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Module builds pprint.
func Module(m *py.Module) {
	const options = "indent=1, width=80, !depth=None, *, !compact=False, !underscore_numbers=False, sort_dicts="
	format := func(t *py.Thread, v py.Value, a py.Args) string {
		p := printer{t: t, indent: t.ToInt(a[0]), width: t.ToInt(a[1]), sorted: t.Truth(a[5])}
		if p.indent < 0 {
			panic(py.ValueError.Errorf("indent must be >= 0"))
		}
		return p.layOut(v, 0, 0)
	}
	m.Func("pformat(object, "+options+"True)", func(t *py.Thread, a py.Args) py.Value { return py.Str(format(t, a[0], a[1:])) })
	for name, sorted := range map[string]string{"pprint": "True", "pp": "False"} {
		m.Func(name+"(object, !stream=None, "+options+sorted+")", func(t *py.Thread, a py.Args) py.Value {
			t.ForLog(func() { t.Write(format(t, a[0], a[2:]) + "\n") })
			return py.None
		})
	}
	m.Lacks("PrettyPrinter isreadable isrecursive saferepr")
}

type printer struct {
	t             *py.Thread
	indent, width int
	sorted        bool
}

// entry is an item of a container, after the text of its key if it has one.
type entry struct {
	key   string
	value py.Value
}

// parts takes a container apart. Anything else has no opening.
func (p printer) parts(v py.Value) (opening, closing string, entries []entry) {
	switch v := v.(type) {
	case *py.Dict:
		keys := v.Keys()
		if p.sorted && p.t.Catch(py.TypeError, func() { p.t.Sort(keys, nil, false) }) != nil && !p.t.Logging() {
			panic(py.Unsupported("pformat of keys that cannot be sorted"))
		}
		for _, key := range keys {
			entries = append(entries, entry{p.flat(key) + ": ", v.Get(p.t, key)})
		}
		return "{", "}", entries
	case *py.List:
		opening, closing = "[", "]"
	case py.Tuple:
		if opening, closing = "(", ")"; len(v) == 1 {
			closing = ",)"
		}
	default:
		return "", "", nil
	}
	for item := range p.t.Each(v) {
		entries = append(entries, entry{value: item})
	}
	return opening, closing, entries
}

func (p printer) flat(v py.Value) string {
	defer p.t.Descend()()
	opening, closing, entries := p.parts(v)
	if opening == "" {
		return p.t.Repr(v)
	}
	texts := make([]string, len(entries))
	for i, e := range entries {
		texts[i] = e.key + p.flat(e.value)
	}
	return opening + strings.Join(texts, ", ") + closing
}

// layOut writes v from a column on, leaving room for the characters that trail it.
func (p printer) layOut(v py.Value, column, trailing int) string {
	text := p.flat(v)
	if column+utf8.RuneCountInString(text)+trailing <= p.width {
		return text
	}
	opening, closing, entries := p.parts(v)
	if opening == "" {
		if s, isText := v.(py.Str); py.IsIterable(v) && !p.t.Logging() && (!isText || p.t.Len(p.t.CallMethod(s+".", "split")) > 1 || strings.HasPrefix(text[1:], " ")) {
			panic(py.Unsupported("pformat of a %s that does not fit its line", py.TypeName(v)))
		}
		return text
	}
	column += p.indent
	lines := make([]string, len(entries))
	for i, e := range entries {
		after := 1
		if i == len(entries)-1 {
			after = trailing + len(closing)
		}
		lines[i] = e.key + p.layOut(e.value, column+utf8.RuneCountInString(e.key), after)
	}
	return opening + strings.Repeat(" ", max(p.indent-1, 0)) + strings.Join(lines, ",\n"+strings.Repeat(" ", column)) + closing
}
