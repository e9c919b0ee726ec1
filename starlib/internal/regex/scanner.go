package regex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// ErrorType is re.error.
var ErrorType = py.NewException("re.error", py.ExceptionType)

const end rune = -1

// scanner reads a pattern or a replacement template.
type scanner struct {
	t      *py.Thread
	source py.Value
	text   []rune
	pos    int
}

func (s *scanner) peek() rune {
	if s.pos >= len(s.text) {
		return end
	}
	return s.text[s.pos]
}

func (s *scanner) next() rune {
	r := s.peek()
	if r != end {
		s.pos++
	}
	return r
}

func (s *scanner) take(r rune) bool {
	found := s.peek() == r
	if found {
		s.pos++
	}
	return found
}

const (
	octal   = "01234567"
	decimal = octal + "89"
	hex     = decimal + "abcdefABCDEF"
)

// run takes up to limit characters from a set.
func (s *scanner) run(set string, limit int) string {
	start := s.pos
	for s.pos-start < limit && strings.ContainsRune(set, s.peek()) {
		s.pos++
	}
	return s.since(start)
}

func (s *scanner) since(start int) string { return string(s.text[start:s.pos]) }

// fail makes the re.error for a fault at a position, or at none if it is negative.
func (s *scanner) fail(at int, format string, args ...any) *py.Exception {
	reason := fmt.Sprintf(format, args...)
	if at < 0 {
		return ErrorType.New(py.Str(reason)).With("msg", py.Str(reason)).
			With("pattern", py.None).With("pos", py.None).With("lineno", py.None).With("colno", py.None)
	}
	lines := strings.Split(string(s.text[:at]), "\n")
	line, column := len(lines), len([]rune(lines[len(lines)-1]))+1
	message := fmt.Sprintf("%s at position %d", reason, at)
	if slices.Contains(s.text, '\n') {
		message += fmt.Sprintf(" (line %d, column %d)", line, column)
	}
	return ErrorType.New(py.Str(message)).With("msg", py.Str(reason)).With("pattern", s.source).
		With("pos", py.Int(at)).With("lineno", py.Int(line)).With("colno", py.Int(column))
}

// escaped returns the character after a backslash.
func (s *scanner) escaped() rune {
	if s.peek() == end {
		panic(s.fail(s.pos-1, "bad escape (end of pattern)"))
	}
	return s.next()
}

// name reads a group's name up to its closing mark.
func (s *scanner) name(closer rune) (name string, at int) {
	at = s.pos
	for s.peek() != closer && s.peek() != end {
		s.pos++
	}
	if name = s.since(at); name == "" {
		panic(s.fail(at, "missing group name"))
	}
	if !s.take(closer) {
		panic(s.fail(at, "missing %c, unterminated name", closer))
	}
	return name, at
}

func (s *scanner) checkName(name string, at int) {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc)) {
			panic(s.fail(at, "bad character in group name %s", s.t.Repr(py.Str(name))))
		}
	}
}

// numeric reads what follows a backslash and a digit: a character in octal, or else a group's number.
func (s *scanner) numeric() (n int, isGroup bool) {
	s.pos--
	start := s.pos
	if digits := s.run(octal, 3); len(digits) == 3 || strings.HasPrefix(digits, "0") {
		return int(s.octalValue(digits)), false
	}
	s.pos = start
	n, _ = strconv.Atoi(s.run(decimal, 2))
	return n, true
}

func (s *scanner) octalValue(digits string) rune {
	n, _ := strconv.ParseInt(digits, 8, 32)
	if n > 0o377 {
		panic(s.fail(s.pos-len(digits)-1, `octal escape value \%s outside of range 0-0o377`, digits))
	}
	return rune(n)
}

// control gives the character that an escape such as \n stands for.
func control(letter rune) (rune, bool) {
	if i := strings.IndexRune(`abfnrtv\`, letter); i >= 0 {
		return rune("\a\b\f\n\r\t\v\\"[i]), true
	}
	return 0, false
}

func isDigit(r rune) bool       { return '0' <= r && r <= '9' }
func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
