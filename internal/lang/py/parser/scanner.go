package parser

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

type tokenKind uint8

const (
	symbolToken tokenKind = iota // an operator, a keyword, or one of the texts below
	nameToken
	numberToken
	stringToken // a whole literal, or the text between the fields of an f-string
)

// The tokens that have no text of their own.
const (
	newline      = "the end of the line"
	indent       = "an indent"
	dedent       = "the end of the block"
	endOfFile    = "the end of the file"
	fstringStart = "an f-string"
	fstringEnd   = "the end of the f-string"
)

type token struct {
	kind       tokenKind
	text       string
	value      py.Value
	line       int
	start, end int
}

// Error is a fault in a source file.
type Error struct {
	Line int
	// Type is the exception that reports it: SyntaxError, IndentationError, TabError or Unsupported.
	Type    string
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s: %s", e.Line, e.Type, e.Message) }

// Errorf makes a SyntaxError.
func Errorf(line int, format string, args ...any) *Error {
	return &Error{Line: line, Type: "SyntaxError", Message: fmt.Sprintf(format, args...)}
}

func indentationError(line int, message string) *Error {
	return &Error{Line: line, Type: "IndentationError", Message: message}
}

// Unsupported makes the error for valid Python that we cannot run.
func Unsupported(line int, feature string) *Error {
	return &Error{Line: line, Type: py.UnsupportedError.Name, Message: feature + " is not supported"}
}

// CPython's limits on nesting.
const (
	maxBrackets = 200
	maxIndents  = 100
)

type scanner struct {
	source   string
	at, line int
	tokens   []token
	brackets []token
	indents  []indentation
	named    map[string]rune // the \N{…} escapes met so far
}

// indentation is measured twice, with tabs of 8 and of 1. If the two disagree on
// how lines compare, the meaning would depend on the editor.
type indentation struct{ wide, narrow int }

func (s *scanner) emit(kind tokenKind, text string, start int, value py.Value) {
	line := s.line - strings.Count(s.source[start:s.at], "\n")
	s.tokens = append(s.tokens, token{kind, text, value, line, start, s.at})
}

func (s *scanner) mark(text string) { s.emit(symbolToken, text, s.at, nil) }

func (s *scanner) rest() string { return s.source[s.at:] }

func (s *scanner) skip(prefix string) bool {
	found := strings.HasPrefix(s.rest(), prefix)
	if found {
		s.at += len(prefix)
		s.line += strings.Count(prefix, "\n")
	}
	return found
}

// file scans a source that ends with a newline.
func (s *scanner) file() {
	s.indents = []indentation{{}}
	for s.rest() != "" {
		var level indentation
		for _, c := range s.rest()[:len(s.rest())-len(strings.TrimLeft(s.rest(), " \t\f"))] {
			switch c {
			case ' ':
				level = indentation{level.wide + 1, level.narrow + 1}
			case '\t':
				level = indentation{level.wide/8*8 + 8, level.narrow + 1}
			default:
				level = indentation{}
			}
		}
		if s.space(); s.skip("\n") {
			continue
		}
		s.indentTo(level)
		for ; !strings.HasPrefix(s.rest(), "\n"); s.space() {
			s.token()
		}
		s.mark(newline)
		s.skip("\n")
	}
	s.line--
	s.indentTo(indentation{})
	s.mark(endOfFile)
}

func (s *scanner) indentTo(level indentation) {
	top := func() indentation { return s.indents[len(s.indents)-1] }
	if level.wide > top().wide && level.narrow > top().narrow {
		if s.indents = append(s.indents, level); len(s.indents) > maxIndents {
			panic(indentationError(s.line, "too many levels of indentation"))
		}
		s.mark(indent)
	}
	for level.wide < top().wide {
		s.indents = s.indents[:len(s.indents)-1]
		s.mark(dedent)
		if level.wide > top().wide {
			panic(indentationError(s.line, "unindent does not match any outer indentation level"))
		}
	}
	if level != top() {
		panic(&Error{Line: s.line, Type: "TabError", Message: "inconsistent use of tabs and spaces in indentation"})
	}
}

// space skips blanks, comments, joined lines and, inside brackets, the ends of lines.
func (s *scanner) space() {
	for {
		s.at = len(s.source) - len(strings.TrimLeft(s.rest(), " \t\f"))
		if strings.HasPrefix(s.rest(), "#") {
			s.at += strings.IndexByte(s.rest(), '\n')
		}
		if !s.skip("\\\n") && (len(s.brackets) == 0 || !s.skip("\n")) {
			break
		}
	}
	if s.rest() != "" {
		return
	}
	if len(s.brackets) > 0 {
		open := s.brackets[len(s.brackets)-1]
		panic(Errorf(open.line, "'%s' was never closed", open.text))
	}
	panic(Errorf(s.line-1, "unexpected EOF while parsing"))
}

const keywords = " False None True and as assert async await break class continue def del elif else except finally for " +
	"from global if import in is lambda nonlocal not or pass raise return try while with yield "

// IsKeyword reports whether word is reserved.
func IsKeyword(word string) bool { return strings.Contains(keywords, " "+word+" ") }

// operators lists longer ones first.
const operators = "**= //= >>= <<= ... != %= &= ** *= += -= -> // /= := << <= == >= >> @= ^= |= % & * + , - . / : ; < = > @ ^ | ~"

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:0x(?:_?[0-9a-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|` +
		`(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:e[-+]?\d(?:_?\d)*)?j?)`)
})

func (s *scanner) token() {
	start, rest := s.at, s.rest()
	r, _ := utf8.DecodeRuneInString(rest)
	switch {
	case r == '"' || r == '\'':
		s.literal("", start)
	case py.IsNameStart(r):
		s.word()
	case '0' <= r && r <= '9', r == '.' && '0' <= rest[1] && rest[1] <= '9':
		s.number()
	case strings.ContainsRune("([{", r):
		s.open()
	case strings.ContainsRune(")]}", r):
		s.close()
	default:
		s.operator(r)
	}
}

func (s *scanner) operator(r rune) {
	start := s.at
	for operator := range strings.SplitSeq(operators, " ") {
		if rune(operator[0]) == r && s.skip(operator) {
			s.emit(symbolToken, operator, start, nil)
			return
		}
	}
	switch {
	case r == '\\':
		panic(Errorf(s.line, "unexpected character after line continuation character"))
	case py.Str(r).Repr(nil)[1] == '\\':
		panic(Errorf(s.line, "invalid non-printable character U+%04X", r))
	}
	panic(Errorf(s.line, "invalid character '%c' (U+%04X)", r, r))
}

func (s *scanner) word() {
	start := s.at
	s.at += strings.IndexFunc(s.rest(), func(r rune) bool { return !py.IsNamePart(r) })
	word := s.source[start:s.at]
	switch prefix := strings.ToLower(word); {
	case strings.ContainsAny(s.rest()[:1], `'"`) && slices.Contains(strings.Fields("r u b f br rb fr rf"), prefix):
		s.literal(prefix, start)
	case IsKeyword(word):
		s.emit(symbolToken, word, start, nil)
	default:
		s.emit(nameToken, norm.NFKC.String(word), start, nil)
	}
}

func (s *scanner) number() {
	start := s.at
	text := strings.ToLower(numberPattern().FindString(s.rest()))
	s.at += len(text)
	if next := s.rest()[:strings.IndexFunc(s.rest(), func(r rune) bool { return !py.IsNamePart(r) })]; next != "" && !IsKeyword(next) {
		panic(Errorf(s.line, "invalid decimal literal"))
	}
	var value py.Value
	switch {
	case strings.HasSuffix(text, "j"):
		panic(Unsupported(s.line, "a complex number"))
	case !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e"):
		f, _ := py.ParseFloat(text)
		value = py.Float(f)
	case len(text) > py.MaxDigits:
		panic(Errorf(s.line, "an integer literal may have at most %d digits", py.MaxDigits))
	default:
		if value = py.ParseInt(text, 0); value == nil {
			panic(Errorf(s.line, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers"))
		}
	}
	s.emit(numberToken, text, start, value)
}

func (s *scanner) single() token {
	s.at++
	s.emit(symbolToken, s.source[s.at-1:s.at], s.at-1, nil)
	return s.tokens[len(s.tokens)-1]
}

func (s *scanner) open() {
	if s.brackets = append(s.brackets, s.single()); len(s.brackets) > maxBrackets {
		panic(Errorf(s.line, "too many nested parentheses"))
	}
}

func (s *scanner) close() {
	closer := s.single().text
	if len(s.brackets) == 0 {
		panic(Errorf(s.line, "unmatched '%s'", closer))
	}
	opener := s.brackets[len(s.brackets)-1].text
	if pair := opener + closer; pair != "()" && pair != "[]" && pair != "{}" {
		panic(Errorf(s.line, "closing parenthesis '%s' does not match opening parenthesis '%s'", closer, opener))
	}
	s.brackets = s.brackets[:len(s.brackets)-1]
}
