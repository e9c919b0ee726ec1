package parser

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// quoting describes the string literal being scanned.
type quoting struct {
	quote                 string
	line                  int
	raw, bytes, formatted bool
}

// literal scans a string. An f-string becomes a run of tokens, with its fields between braces.
func (s *scanner) literal(prefix string, start int) {
	q := quoting{quote: s.rest()[:1], line: s.line,
		raw: strings.Contains(prefix, "r"), bytes: strings.Contains(prefix, "b"), formatted: strings.Contains(prefix, "f")}
	if triple := strings.Repeat(q.quote, 3); strings.HasPrefix(s.rest(), triple) {
		q.quote = triple
	}
	s.skip(q.quote)
	if q.formatted {
		s.emit(symbolToken, fstringStart, start, nil)
		s.fstringParts(q, false)
		s.skip(q.quote)
		s.mark(fstringEnd)
		return
	}
	text := s.text(q, false)
	var value py.Value = py.Str(text)
	if q.bytes {
		value = py.Bytes(text)
	}
	s.skip(q.quote)
	s.emit(stringToken, "a string", start, value)
}

// text reads up to the closing quote or, in an f-string, a brace that is not doubled.
func (s *scanner) text(q quoting, inSpec bool) string {
	var out strings.Builder
	for !strings.HasPrefix(s.rest(), q.quote) {
		rest := s.rest()
		switch {
		case rest == "" || rest[0] == '\n' && len(q.quote) == 1:
			kind := "string"
			if len(q.quote) > 1 {
				kind = "triple-quoted string"
			}
			panic(Errorf(q.line, "unterminated %s literal", kind))
		case q.formatted && (rest[0] == '{' || rest[0] == '}'):
			if inSpec || rest[1] != rest[0] {
				return out.String()
			}
			s.at++
		case q.bytes && rest[0] >= utf8.RuneSelf:
			panic(Errorf(s.line, "bytes can only contain ASCII literal characters"))
		case rest[0] == '\\' && !q.raw && s.escape(q, &out):
			continue
		case rest[0] == '\\' && strings.ContainsAny(rest[1:2], "\\'\"\n"):
			out.WriteByte('\\')
			s.at++
		}
		out.WriteByte(s.source[s.at])
		s.skip(s.rest()[:1])
	}
	return out.String()
}

// escape decodes the escape at hand, and reports whether it is one that Python knows.
func (s *scanner) escape(q quoting, out *strings.Builder) bool {
	code, rest := s.rest()[1], s.rest()[2:]
	if i := strings.IndexByte(`\'"abfnrtv`, code); i >= 0 {
		out.WriteByte("\\'\"\a\b\f\n\r\t\v"[i])
		s.at += 2
		return true
	}
	var r rune
	switch digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[code]; {
	case code == '\n':
		return s.skip("\\\n")
	case '0' <= code && code <= '7':
		s.at++
		for end := s.at + 3; s.at < end && '0' <= s.source[s.at] && s.source[s.at] <= '7'; s.at++ {
			r = r*8 + rune(s.source[s.at]-'0')
		}
	case code == 'x' || digits > 0 && !q.bytes:
		n, err := strconv.ParseUint(rest[:min(digits, len(rest))], 16, 31)
		if err != nil || n > unicode.MaxRune {
			panic(Errorf(s.line, `truncated \%c escape: write \\ for a backslash, or put r before the string`, code))
		}
		r, s.at = rune(n), s.at+2+digits
	case code == 'N' && !q.bytes:
		r = s.namedRune(rest)
	default:
		return false
	}
	switch {
	case q.bytes:
		out.WriteByte(byte(r))
	case !utf8.ValidRune(r):
		panic(Unsupported(s.line, "a lone surrogate"))
	default:
		out.WriteRune(r)
	}
	return true
}

// namedRune reads the {NAME} of an escape.
func (s *scanner) namedRune(rest string) rune {
	name, _, closed := strings.Cut(rest, "}")
	if !closed || !strings.HasPrefix(name, "{") || strings.Contains(name, "\n") {
		panic(Errorf(s.line, `malformed \N character escape: write \\ for a backslash, or put r before the string`))
	}
	s.at += len(`\N}`) + len(name)
	name = strings.ToUpper(name[1:])
	if r, ok := s.named[name]; ok {
		return r
	}
	const lastSought = 0x1FFFF
	for r := range rune(lastSought) {
		if runenames.Name(r) == name && !strings.HasPrefix(name, "<") && name != "" {
			s.named[name] = r
			return r
		}
	}
	panic(Unsupported(s.line, "the character name "+name))
}

// fstringParts scans text and fields, to the end of the string or of a format specification.
func (s *scanner) fstringParts(q quoting, inSpec bool) {
	for {
		start := s.at
		if text := s.text(q, inSpec); text != "" {
			s.emit(stringToken, "a string", start, py.Str(text))
		}
		switch next := s.rest()[0]; {
		case next == '{':
			s.field(q)
		case inSpec && next != '}':
			panic(Errorf(s.line, "f-string: expecting '}'"))
		case !inSpec && next == '}':
			panic(Errorf(s.line, "f-string: single '}' is not allowed"))
		default:
			return
		}
	}
}

func (s *scanner) field(q quoting) {
	s.open()
	for depth := len(s.brackets); len(s.brackets) >= depth; {
		s.space()
		switch rest := s.rest(); {
		case len(s.brackets) > depth:
			s.token()
		case rest[0] == '!' && rest[1] != '=':
			s.single()
		case rest[0] == ':':
			s.single()
			s.fstringParts(q, true)
		default:
			s.token()
		}
	}
}

// strings parses adjacent literals, which are joined.
func (p *parser) strings() Node {
	pos := p.pos()
	var parts []Node
	var text strings.Builder
	var hasBytes, hasText, formatted bool
	for {
		if p.accept(fstringStart) {
			parts = append(append(parts, &Const{pos, py.Str(text.String())}), p.fstringParts(fstringEnd)...)
			text.Reset()
			p.next()
			hasText, formatted = true, true
		} else if p.peek().kind == stringToken {
			value := p.next().value
			_, isBytes := value.(py.Bytes)
			hasBytes, hasText = hasBytes || isBytes, hasText || !isBytes
			text.WriteString(value.String())
		} else {
			break
		}
	}
	switch last := (&Const{pos, py.Str(text.String())}); {
	case hasBytes && hasText:
		panic(Errorf(pos.Line(), "cannot mix bytes and nonbytes literals"))
	case hasBytes:
		return &Const{pos, py.Bytes(text.String())}
	case formatted:
		return &FString{pos, append(parts, last)}
	default:
		return last
	}
}

func (p *parser) fstringParts(end string) (parts []Node) {
	for !p.at(end) {
		if p.peek().kind == stringToken {
			parts = append(parts, &Const{p.pos(), p.next().value})
		} else {
			parts = append(parts, p.field()...)
		}
	}
	return parts
}

// field parses {x=!r:spec}, whose = adds a text before the field.
func (p *parser) field() (parts []Node) {
	open := p.expect("{")
	if p.at("}") {
		panic(p.errorf("f-string: valid expression required before '}'"))
	}
	field := &Field{Pos: p.pos(), X: p.yieldOrExpressions()}
	labelled := p.accept("=")
	if labelled {
		parts = append(parts, &Const{field.Pos, py.Str(p.source[open.end:p.peek().start])})
	}
	if p.accept("!") {
		conversion := p.next().text
		if conversion != "r" && conversion != "s" && conversion != "a" {
			panic(p.errorf("f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", conversion))
		}
		field.Conversion = conversion[0]
	}
	if p.accept(":") {
		field.Spec = &FString{field.Pos, p.fstringParts("}")}
	} else if labelled && field.Conversion == 0 {
		field.Conversion = 'r'
	}
	p.expect("}")
	return append(parts, field)
}
