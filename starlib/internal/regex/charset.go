package regex

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

type span struct{ low, high rune }

// charset is a set of characters. Letter case and the shorthand classes are spelled out here,
// because the engine's own differ from Python's.
type charset struct {
	spans      []span
	categories string // in the engine's notation
	nonWord    bool   // it holds \W, which that notation cannot put in a set
}

const unicodeWord = `\p{L}\p{N}_`

// addClass adds \d, \s, \w or, for a capital letter, its complement.
func (c *charset) addClass(letter rune, ascii bool) {
	var spans []span
	switch lower := unicode.ToLower(letter); {
	case lower == 's' && ascii:
		spans = []span{{'\t', '\r'}, {' ', ' '}}
	case lower == 's':
		spans = []span{
			{'\t', '\r'}, {0x1c, ' '}, {0x85, 0x85}, {0xa0, 0xa0}, {0x1680, 0x1680}, {0x2000, 0x200a},
			{0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000},
		}
	case lower == 'd' && ascii:
		spans = []span{{'0', '9'}}
	case ascii:
		spans = []span{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	default:
		c.categories += map[rune]string{'d': `\p{Nd}`, 'D': `\P{Nd}`, 'w': unicodeWord}[letter]
		c.nonWord = c.nonWord || letter == 'W'
		return
	}
	if unicode.IsUpper(letter) {
		spans = complement(spans)
	}
	c.spans = append(c.spans, spans...)
}

func complement(sorted []span) []span {
	var gaps []span
	next := rune(0)
	for _, s := range sorted {
		gaps, next = append(gaps, span{next, s.low - 1}), s.high+1
	}
	return append(gaps, span{next, unicode.MaxRune})
}

// lastCased is the last character that has another case.
const lastCased = 0x1E943

// addRange adds the characters from low to high and, if flags ignore case, their other cases.
func (c *charset) addRange(low, high rune, flags int) {
	c.spans = append(c.spans, span{low, high})
	if flags&IgnoreCase == 0 {
		return
	}
	last := rune(lastCased)
	if flags&ASCII != 0 {
		last = 'z'
	}
	add := func(r rune) {
		if r <= last && (r < low || r > high) {
			c.spans = append(c.spans, span{r, r})
		}
	}
	for r := low; r <= min(high, last); r++ {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			add(other)
		}
	}
	// Python also equates these, which simple case folding keeps apart.
	for _, alike := range []string{"iI\u0130\u0131", "\u0390\u1fd3", "\u03b0\u1fe3", "\ufb05\ufb06"} {
		if strings.ContainsFunc(alike, func(r rune) bool { return low <= r && r <= min(high, last) }) {
			for _, r := range alike {
				add(r)
			}
		}
	}
}

// render writes the set, or its complement, for the engine.
func (c *charset) render(negated bool) string {
	slices.SortFunc(c.spans, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	body := []byte(c.categories)
	for i := 0; i < len(c.spans); {
		s := c.spans[i]
		for i++; i < len(c.spans) && c.spans[i].low <= s.high+1; i++ {
			s.high = max(s.high, c.spans[i].high)
		}
		body = fmt.Appendf(body, `\x{%x}`, s.low)
		if s.high > s.low {
			body = fmt.Appendf(body, `-\x{%x}`, s.high)
		}
	}
	switch rest := string(body); {
	case c.nonWord && rest == "":
		return bracket(unicodeWord, !negated)
	case c.nonWord && negated:
		return "(?:(?![" + rest + "])[" + unicodeWord + "])"
	case c.nonWord:
		return "(?>[" + rest + "]|[^" + unicodeWord + "])"
	default:
		return bracket(rest, negated)
	}
}

func bracket(body string, negated bool) string {
	if negated {
		return "[^" + body + "]"
	}
	return "[" + body + "]"
}
