package regex

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// translator rewrites a Python pattern in the engine's syntax. Its output depends on no option
// of the engine, and gives each group its Python number.
type translator struct {
	scanner
	bytes  bool
	flags  int // those in force at pos
	groups []group
	names  py.Dict

	closed     int  // how many groups have closed
	looking    int  // how many lookarounds are open
	peeks      bool // a lookaround holds a group
	conditions []reference
}

// group describes a capturing group.
type group struct {
	width    width
	rank     int // its place in the order of closing, from 1; 0 while it is open
	repeated bool
}

type reference struct{ group, at int }

// width bounds the number of characters that something matches.
type width struct{ low, high int }

const (
	unbounded  = math.MaxInt32
	maxDoubled = 1 << 20 // bounds a piece that is written twice
)

// piece is a translated part of a pattern.
type piece struct {
	text string
	width
	kind pieceKind
}

type pieceKind uint8

const (
	plain pieceKind = iota
	anchor
	repetition
)

func (x *translator) pattern() piece {
	whole := x.alternatives(true)
	if x.peek() != end {
		panic(x.fail(x.pos, "unbalanced parenthesis"))
	}
	for _, ref := range x.conditions {
		if ref.group > len(x.groups) {
			panic(x.fail(ref.at, "invalid group reference %d", ref.group))
		}
	}
	return whole
}

func (x *translator) alternatives(top bool) piece {
	defer x.t.Descend()()
	first := x.sequence(top)
	texts, w := []string{first.text}, first.width
	for x.take('|') {
		next := x.sequence(false)
		texts, w = append(texts, next.text), width{min(w.low, next.low), max(w.high, next.high)}
	}
	return piece{text: strings.Join(texts, "|"), width: w}
}

// sequence reads up to a bar or a closing parenthesis. Global flags may open the first one.
func (x *translator) sequence(first bool) piece {
	var pieces []piece
	firstGroup := 0 // of the last piece
	for r := x.peek(); r != end && r != '|' && r != ')'; r = x.peek() {
		start, groups := x.pos, len(x.groups)
		if x.skipBlank() {
			continue
		}
		if counts, ok := x.quantifier(); ok {
			if len(pieces) == 0 || pieces[len(pieces)-1].kind == anchor {
				panic(x.fail(start, "nothing to repeat"))
			}
			x.repeat(&pieces[len(pieces)-1], counts, start)
			for i := firstGroup; i < len(x.groups) && counts.high > 1; i++ {
				x.groups[i].repeated = true
			}
		} else if p, ok := x.atom(first && len(pieces) == 0); ok {
			pieces, firstGroup = append(pieces, p), groups
		}
	}
	var text strings.Builder
	var w width
	for _, p := range pieces {
		text.WriteString(p.text)
		w = width{min(w.low+p.low, unbounded), min(w.high+p.high, unbounded)}
	}
	return piece{text: text.String(), width: w}
}

// skipBlank passes a space or a comment of a verbose pattern.
func (x *translator) skipBlank() bool {
	if x.flags&Verbose == 0 {
		return false
	}
	if x.take('#') {
		for r := x.next(); r != '\n' && r != end; r = x.next() {
			if r == '\\' {
				x.escaped()
			}
		}
		return true
	}
	return x.run(" \t\n\r\v\f", 1) != ""
}

func (x *translator) quantifier() (width, bool) {
	start := x.pos
	switch x.next() {
	case '*':
		return width{0, unbounded}, true
	case '+':
		return width{1, unbounded}, true
	case '?':
		return width{0, 1}, true
	case '{':
		low := x.run(decimal, unbounded)
		high := low
		if x.take(',') {
			high = x.run(decimal, unbounded)
		}
		if x.pos > start+1 && x.take('}') {
			counts := width{count(low, 0), count(high, unbounded)}
			if counts.low > counts.high {
				panic(x.fail(start+1, "min repeat greater than max repeat"))
			}
			return counts, true
		}
	}
	x.pos = start
	return width{}, false
}

func count(digits string, absent int) int {
	if digits == "" {
		return absent
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n >= unbounded {
		panic(py.Unsupported("the repetition count %s", digits))
	}
	return n
}

func (x *translator) repeat(p *piece, counts width, at int) {
	if p.kind == repetition {
		panic(x.fail(at, "multiple repeat"))
	}
	if p.low != p.high && strings.Contains(p.text, "(?>") {
		p.text = `(?:` + p.text + `(?!\z.))` // always holds, but stops the engine merging the two loops, which it gets wrong
	}
	rest := counts
	if p.low == 0 && counts.low > 0 && counts.high > counts.low {
		// After a required turn that is empty, Python tries another; the engine would leave the loop.
		if len(p.text) > maxDoubled {
			panic(py.Unsupported("such deep nesting of loops that may match nothing"))
		}
		p.text, rest.low = fmt.Sprintf("%s{%d}%[1]s", p.text, counts.low), 0
		if counts.high != unbounded {
			rest.high -= counts.low
		}
	}
	high := strconv.Itoa(rest.high)
	if rest.high == unbounded {
		high = ""
	}
	p.text = fmt.Sprintf("%s{%d,%s}", p.text, rest.low, high)
	if x.take('?') {
		p.text += "?"
	} else if x.take('+') {
		p.text = "(?>" + p.text + ")"
	}
	p.kind, p.width = repetition, width{min(p.low*counts.low, unbounded), min(p.high*counts.high, unbounded)}
}

func one(text string) piece { return piece{text: text, width: width{1, 1}} }

// either picks the translation for when a flag is set, or for when it is not.
func (x *translator) either(flag int, set, unset string) string {
	if x.flags&flag != 0 {
		return set
	}
	return unset
}

// atom reads one item. A comment or the global flags give none.
func (x *translator) atom(atStart bool) (piece, bool) {
	switch r := x.next(); r {
	case '(':
		return x.parenthesis(atStart)
	case '[':
		return one(x.set()), true
	case '.':
		return one(x.either(DotAll, `(?s:.)`, `[^\n]`)), true
	case '^':
		return piece{text: x.either(Multiline, `(?m:^)`, `\A`), kind: anchor}, true
	case '$':
		return piece{text: x.either(Multiline, `(?m:$)`, `\Z`), kind: anchor}, true
	case '\\':
		return x.escape(), true
	default:
		return x.literal(r), true
	}
}

func (x *translator) literal(r rune) piece {
	var c charset
	c.addRange(r, r, x.flags)
	return one(c.render(false))
}

func (x *translator) escape() piece {
	start := x.pos - 1
	word := x.either(ASCII, `[0-9A-Z_a-z]`, "["+unicodeWord+"]")
	switch r := x.escaped(); {
	case r == 'A':
		return piece{text: `\A`, kind: anchor}
	case r == 'Z':
		return piece{text: `\z`, kind: anchor}
	case r == 'b':
		return piece{text: strings.ReplaceAll(`(?:(?<=W)(?!W)|(?<!W)(?=W))`, "W", word), kind: anchor}
	case r == 'B': // Python's does not match in an empty text
		return piece{text: strings.ReplaceAll(`(?:(?<=W)(?=W)|(?<!W)(?!W)(?!\A\z))`, "W", word), kind: anchor}
	case strings.ContainsRune("dDsSwW", r):
		var c charset
		c.addClass(r, x.flags&ASCII != 0)
		return one(c.render(false))
	case isDigit(r):
		n, isGroup := x.numeric()
		if !isGroup {
			return x.literal(rune(n))
		}
		if n > len(x.groups) {
			panic(x.fail(start+1, "invalid group reference %d", n))
		}
		return x.backreference(n, start)
	default:
		return x.literal(x.character(r, start))
	}
}

func (x *translator) backreference(n, at int) piece {
	if x.groups[n-1].rank == 0 {
		panic(x.fail(at, "cannot refer to an open group"))
	}
	if x.flags&IgnoreCase != 0 && x.flags&ASCII != 0 {
		panic(py.Unsupported("a backreference that ignores the case of ASCII letters only"))
	}
	return piece{text: fmt.Sprintf(x.either(IgnoreCase, `(?i:\k<%d>)`, `\k<%d>`), n), width: x.groups[n-1].width}
}

// character finishes an escape that stands for one character.
func (x *translator) character(r rune, start int) rune {
	if c, ok := control(r); ok {
		return c
	}
	if size := map[rune]int{'x': 2, 'u': 4, 'U': 8}[r]; size > 0 && (r == 'x' || !x.bytes) {
		digits := x.run(hex, size)
		if len(digits) < size {
			panic(x.fail(start, "incomplete escape %s", x.since(start)))
		}
		if n, _ := strconv.ParseInt(digits, 16, 64); n <= unicode.MaxRune {
			return rune(n)
		}
	}
	if r == 'N' && !x.bytes {
		panic(py.Unsupported(`\N{…} in a regular expression`))
	}
	if isASCIILetter(r) || isDigit(r) {
		panic(x.fail(start, "bad escape %s", x.since(start)))
	}
	return r
}

// set reads what follows an opening bracket.
func (x *translator) set() string {
	var c charset
	opening := x.pos - 1
	negated := x.take('^')
	for first := true; first || !x.take(']'); first = false {
		start := x.pos
		low, single := x.member(&c, opening)
		high := low
		if x.peek() == '-' && x.pos+1 < len(x.text) && x.text[x.pos+1] != ']' {
			x.pos++
			var ok bool
			if high, ok = x.member(&c, opening); !ok || !single || high < low {
				panic(x.fail(start, "bad character range %s", x.since(start)))
			}
		}
		if single {
			c.addRange(low, high, x.flags)
		}
	}
	return c.render(negated)
}

// member returns one character of a set, or adds a shorthand class to it.
func (x *translator) member(c *charset, opening int) (r rune, single bool) {
	start := x.pos
	if r = x.next(); r == end {
		panic(x.fail(opening, "unterminated character set"))
	}
	if r != '\\' {
		return r, true
	}
	switch r = x.escaped(); {
	case strings.ContainsRune("dDsSwW", r):
		c.addClass(r, x.flags&ASCII != 0)
		return 0, false
	case strings.ContainsRune(octal, r):
		return x.octalValue(string(r) + x.run(octal, 2)), true
	}
	return x.character(r, start), true
}
