package textwrap

import (
	"slices"
	"strings"
	"unicode"
)

// chunk is a run of spaces, or a piece of a word after which a line may end.
type chunk = []rune

// isBreak is the whitespace at which lines are broken; a no-break space is not.
func isBreak(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

// isSpace is str.isspace.
func isSpace(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }

func blank(c chunk) bool { return !slices.ContainsFunc(c, func(r rune) bool { return !isSpace(r) }) }

func isWord(r rune) bool   { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }
func isLetter(r rune) bool { return isWord(r) && !unicode.IsDigit(r) }

type text []rune

func (s text) at(i int) rune {
	if i < 0 || i >= len(s) {
		return ' '
	}
	return s[i]
}

// dashEnd returns where a dash of several hyphens, between two words, ends if one starts at i, and else 0.
func (s text) dashEnd(i int) int {
	if before := s.at(i - 1); !isWord(before) && !strings.ContainsRune(`!"'&.,?`, before) {
		return 0
	}
	end := i
	for s.at(end) == '-' {
		end++
	}
	if end-i < 2 || !isWord(s.at(end)) {
		return 0
	}
	return end
}

// hyphenates reports whether a hyphen at i has two letters on each side.
func (s text) hyphenates(i int) bool {
	twoLetters := func(step int) bool {
		second := i + 2*step
		if s.at(second) == '-' {
			second += step
		}
		return isLetter(s.at(i+step)) && isLetter(s.at(second))
	}
	return s.at(i) == '-' && twoLetters(-1) && twoLetters(1)
}

func (s text) chunkEnd(start int, hyphens bool) int {
	if end := s.dashEnd(start); hyphens && end > 0 {
		return end
	}
	end := start + 1
	for ; end < len(s) && isBreak(s[end]) == isBreak(s[start]); end++ {
		if hyphens && s.hyphenates(end) {
			return end + 1
		}
		if hyphens && s.dashEnd(end) > 0 {
			break
		}
	}
	return end
}

func (s text) chunks(hyphens bool) (chunks []chunk) {
	for start := 0; start < len(s); {
		end := s.chunkEnd(start, hyphens)
		chunks, start = append(chunks, s[start:end]), end
	}
	return chunks
}

// endsSentence reports whether a word ends in a small letter, a full stop or the like, and perhaps a quote.
func endsSentence(word text) bool {
	last := len(word) - 1
	if word[last] == '"' || word[last] == '\'' {
		last--
	}
	return strings.ContainsRune(".!?", word.at(last)) && 'a' <= word.at(last-1) && word.at(last-1) <= 'z'
}
