package secrets

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// window is the length from which a match with a secret is no accident. A shorter piece counts only as whole words.
	window = 8
	// maxIndexed is how many windows of one secret are indexed. The rest is found where it follows them.
	maxIndexed = 1 << 20
)

// pieces finds the parts of some texts inside another, ignoring the case of ASCII letters.
type pieces struct {
	windows map[uint64]reach
	// texts, folded, are those whose short pieces count too. short remembers the answers.
	texts []string
	short map[string]bool
	// heads has a bit for the first MinLength bytes of each piece, which rules most places out.
	heads []uint64
}

// reach says how many bytes are secret from the start of a window.
type reach struct {
	length uint32
	made   bool
}

// run is a stretch of text that is made of pieces.
type run struct {
	span
	made bool
}

const headBits = 18

func headBit(text string) (word int, bit uint64) {
	hash := uint32(pack(text[:MinLength])) * 0x9E3779B1 >> (32 - headBits)
	return int(hash / 64), 1 << (hash % 64)
}

func (p *pieces) addHead(text string) {
	if p.heads == nil {
		p.heads, p.windows = make([]uint64, 1<<headBits/64), map[uint64]reach{}
	}
	word, bit := headBit(text)
	p.heads[word] |= bit
}

// add has every piece of a folded text found.
func (p *pieces) add(text string) {
	p.addLong(text, maxIndexed, false)
	for i := max(len(text)-window+1, 0); i+MinLength <= len(text); i++ {
		p.addHead(text[i:])
	}
	p.texts, p.short = append(p.texts, text), map[string]bool{}
}

// addLong indexes the first windows of a text. The last of them reaches to its end.
func (p *pieces) addLong(text string, windows int, made bool) {
	last := min(len(text)-window, windows-1)
	for i := range last + 1 {
		length := window
		if i == last {
			length = len(text) - i
		}
		p.addHead(text[i:])
		key := pack(text[i : i+window])
		old, had := p.windows[key]
		p.windows[key] = reach{max(old.length, uint32(length)), made && (old.made || !had)}
	}
}

// find returns the longest runs, in order.
func (p *pieces) find(text string, withMade bool) (runs []run) {
	end := 0
	for i := 0; p.heads != nil && i+MinLength <= len(text); i++ {
		if word, bit := headBit(text[i:]); p.heads[word]&bit == 0 {
			continue
		}
		var found reach
		if i+window <= len(text) {
			found = p.windows[pack(text[i:i+window])]
		}
		if found.made && !withMade {
			continue
		}
		if found.length == 0 && i >= end {
			found.length = p.shortAt(text, i)
		}
		if found.length == 0 {
			continue
		}
		if i >= end {
			runs = append(runs, run{span: span{start: i}})
		}
		end = max(end, min(i+int(found.length), len(text)))
		last := &runs[len(runs)-1]
		last.end, last.made = end, last.made || found.made
	}
	if len(runs) > 0 && utf8.ValidString(text) {
		for i := range runs {
			runs[i].span = wholeRunes(text, runs[i].span)
		}
	}
	return runs
}

func wholeRunes(text string, at span) span {
	for at.start < at.end && !utf8.RuneStart(text[at.start]) {
		at.start++
	}
	for at.end > at.start && at.end < len(text) && !utf8.RuneStart(text[at.end]) {
		at.end--
	}
	return at
}

// shortAt returns the length of the longest piece that starts at i, is shorter than a window and splits no word.
func (p *pieces) shortAt(text string, i int) uint32 {
	if i > 0 && isWord(text[i-1]) {
		return 0
	}
	for end := min(i+window-1, len(text)); end >= i+MinLength; end-- {
		if end < len(text) && isWord(text[end]) || !telling(text[i:end], i == 0 && end == len(text)) {
			continue
		}
		piece := fold(text[i:end])
		is, ok := p.short[piece]
		if !ok && p.short != nil {
			is = slices.ContainsFunc(p.texts, func(text string) bool { return strings.Contains(text, piece) })
			p.short[piece] = is
		}
		if is {
			return uint32(end - i)
		}
	}
	return 0
}

// telling rules out the short numbers that a script computes all the time, and that passwords hold: years above all.
func telling(piece string, alone bool) bool {
	const fewestDigits = 6
	digits := 0
	for _, c := range []byte(piece) {
		if '0' <= c && c <= '9' {
			digits++
		} else if isWord(c) {
			return true
		}
	}
	isYear := len(piece) == len("2000") && (strings.HasPrefix(piece, "19") || strings.HasPrefix(piece, "20"))
	return digits >= fewestDigits || alone && !isYear
}

func isWord(c byte) bool {
	return c >= utf8.RuneSelf || c == '_' || '0' <= c && c <= '9' || 'a' <= lower(c) && lower(c) <= 'z'
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// fold lowers the ASCII letters, and leaves every other byte in its place.
func fold(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		folded[i] = lower(c)
	}
	return string(folded)
}

// pack folds up to eight bytes into a number.
func pack(text string) (packed uint64) {
	for i := range len(text) {
		packed = packed<<8 | uint64(lower(text[i]))
	}
	return packed
}
