package regex

import (
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// replacer appends what replaces a match.
type replacer func(out []byte, m *Match) []byte

func (p *Pattern) replacer(t *py.Thread, replacement py.Value) replacer {
	if !py.IsCallable(replacement) {
		return p.template(t, replacement)
	}
	return func(out []byte, m *Match) []byte {
		text := t.Call(replacement, m)
		if py.IsNone(text) {
			return out
		}
		p.checkReplacement(text, len(out))
		raw, _ := rawText(text)
		return append(out, raw...)
	}
}

func (p *Pattern) checkReplacement(text py.Value, before int) {
	class, want := py.StrType, "str instance"
	if p.bytes {
		class, want = py.BytesType, "a bytes-like object"
	}
	if !py.IsInstance(text, class) {
		panic(py.TypeError.Errorf("sequence item %d: expected %s, %s found", min(before, 1), want, py.TypeName(text)))
	}
}

// template reads a replacement such as `\1-\g<name>`.
func (p *Pattern) template(t *py.Thread, source py.Value) replacer {
	if !py.IsInstance(source, py.StrType) && !py.IsInstance(source, py.BytesType) {
		panic(py.TypeError.Errorf("decoding to str: need a bytes-like object, %s found", py.TypeName(source)))
	}
	s := scanner{t: t, source: source, text: newSubject(source).runes}
	var steps []rune // a character, or the complement of a group's number
	for r := s.next(); r != end; r = s.next() {
		if r == '\\' {
			steps = p.templateEscape(&s, steps)
		} else {
			steps = append(steps, r)
		}
	}
	return func(out []byte, m *Match) []byte {
		p.checkReplacement(source, len(out))
		for _, step := range steps {
			if step >= 0 {
				out = m.appendChar(out, step)
			} else if start, stop := m.Span(int(^step)); start >= 0 {
				out = append(out, m.part(start, stop)...)
			}
		}
		return out
	}
}

func (p *Pattern) templateEscape(s *scanner, steps []rune) []rune {
	at := s.pos
	r := s.escaped()
	var n int
	switch c, isControl := control(r); {
	case isControl:
		return append(steps, c)
	case r == 'g':
		if !s.take('<') {
			panic(s.fail(s.pos, "missing <"))
		}
		var name string
		if name, at = s.name('>'); strings.Trim(name, decimal) == "" {
			n, _ = strconv.Atoi(name) // too many digits give the largest int
			break
		}
		s.checkName(name, at)
		if p.names.GetStr(name) == nil {
			panic(py.IndexError.Errorf("unknown group name '%s'", name))
		}
		n = s.t.ToInt(p.names.GetStr(name))
	case isDigit(r):
		var isGroup bool
		if n, isGroup = s.numeric(); !isGroup {
			return append(steps, rune(n))
		}
	case isASCIILetter(r):
		panic(s.fail(at-1, `bad escape \%c`, r))
	default:
		return append(steps, '\\', r)
	}
	if n > len(p.groups) {
		panic(s.fail(at, "invalid group reference %d", n))
	}
	return append(steps, ^rune(n))
}

// Escape is re.escape.
func Escape(text py.Value) py.Value {
	s := newSubject(text)
	var out []byte
	for _, r := range s.runes {
		if strings.ContainsRune("\t\n\v\f\r #$&()*+-.?[\\]^{|}~", r) {
			out = append(out, '\\')
		}
		out = s.appendChar(out, r)
	}
	return s.text(string(out))
}
