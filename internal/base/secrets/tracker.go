package secrets

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"
)

// Tracker finds what a script has made of its secrets, in the text that leaves it.
//
// It does not watch the script's operations. It knows the secrets that the script was handed,
// and any piece of one that comes out is a secret too, in whatever letter case, unless the
// script could have copied it from public text such as its own source. A digest or an encoding
// shares no piece with its input, so the function that computes one reports it to [Tracker.Made].
//
// The zero Tracker is ready. It is not safe for concurrent use.
type Tracker struct {
	// known holds what the run's Masker has already. whole finds the long enough ones inside a text.
	known map[string]bool
	whole index

	followed map[string]bool
	pieces   pieces
	// pending spells the made values that pieces lacks so far. Most never leave the script.
	pending []func() []string
	made    int

	given        map[string]bool
	public, rows [][]byte
	isPublic     map[string]bool
}

// fewMade is how many made values count as credentials, of which any piece is found. A script that
// makes more is making data, such as pseudonyms. Those are found by their start, and not in rows.
const fewMade = 100

// Know records a secret that is masked already, and reports whether it is new here.
func (t *Tracker) Know(secret string) bool {
	if secret == "" || t.known[secret] {
		return false
	}
	note(&t.known, secret)
	t.whole.add(secret)
	return true
}

func note(set *map[string]bool, key string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	(*set)[key] = true
}

// Follow records that the script has a secret, and so may cut it up.
func (t *Tracker) Follow(secret string) {
	if t.followed[secret] {
		return
	}
	note(&t.followed, secret)
	spellings := []string{secret, strings.ToUpper(secret), strings.ToLower(secret)}
	const longestKey = 256
	if len(secret) <= longestKey {
		backwards := []rune(secret)
		slices.Reverse(backwards)
		spellings = append(spellings, string(backwards))
		t.pieces.addLong(hex.EncodeToString([]byte(secret)), maxIndexed, false)
	}
	for i, spelling := range spellings {
		spellings[i] = fold(spelling)
	}
	for _, spelling := range slices.Compact(spellings) {
		t.pieces.add(spelling)
	}
}

// Given records a text that the script was handed. It is public unless it holds known secrets.
func (t *Tracker) Given(text string) {
	if len(text) < MinLength || t.given[text] {
		return
	}
	note(&t.given, text)
	spans := t.whole.find(text)
	for _, at := range spans {
		t.Follow(text[at.start:at.end])
	}
	if len(spans) == 0 {
		t.public = append(t.public, []byte(text))
	}
}

// Source records the text of a script, which is public.
func (t *Tracker) Source(text string) {
	if !t.given[text] {
		note(&t.given, text)
		t.public = append(t.public, []byte(text))
	}
}

// SetRows records the text of the script's inputs, which is public. It keeps texts, until it is called again.
func (t *Tracker) SetRows(texts [][]byte) { t.rows = texts }

// Made records a value that was computed from a secret. spell gives the ways in which a script shows it.
func (t *Tracker) Made(spell func() []string) {
	t.made++
	t.pending = append(t.pending, spell)
	if t.made <= fewMade {
		t.indexMade(maxIndexed)
	}
}

// MadeText is Made for text, which may have short secrets of its own inside, as a decoded login does.
func (t *Tracker) MadeText(text string) {
	if t.made >= fewMade {
		t.Made(func() []string { return []string{text} })
		return
	}
	t.made++
	t.Follow(text)
}

func (t *Tracker) indexMade(windows int) {
	for _, spell := range t.pending {
		for _, spelling := range spell() {
			t.pieces.addLong(spelling, windows, true)
		}
	}
	t.pending = nil
}

// Holds reports whether a text holds a secret, or a piece of one.
func (t *Tracker) Holds(text string) bool {
	return t.known[text] || t.followed[text] || len(t.whole.find(text)) > 0 || len(t.find(text, true)) > 0
}

// Find returns the secrets in a text that are not yet known, and knows them from then on.
func (t *Tracker) Find(text string) []string { return t.learn(t.find(text, true)) }

// FindInCell is Find for a value of a row.
func (t *Tracker) FindInCell(text string) []string { return t.learn(t.find(text, t.made <= fewMade)) }

// Idle reports whether the script has no secret, so that Find has nothing to find.
func (t *Tracker) Idle() bool { return t.made == 0 && len(t.followed) == 0 }

func (t *Tracker) learn(found []string) (fresh []string) {
	for _, piece := range found {
		if t.known[piece] {
			continue
		}
		// The punctuation at its ends may be the script's own, and missing where the piece shows next.
		core := strings.TrimFunc(piece, func(r rune) bool { return r < utf8.RuneSelf && !isWord(byte(r)) })
		for _, secret := range []string{strings.Clone(piece), strings.Clone(core)} {
			if !tooShort(secret) && (secret == piece || len(secret) >= window && !t.copied(secret)) && t.Know(secret) {
				fresh = append(fresh, secret)
			}
		}
	}
	return fresh
}

func (t *Tracker) find(text string, withMade bool) (found []string) {
	if withMade {
		t.indexMade(1)
	}
	for _, run := range t.pieces.find(text, withMade) {
		piece := text[run.start:run.end]
		if run.made || t.known[piece] || !t.copied(piece) {
			found = append(found, piece)
		}
	}
	return found
}

// copied reports whether public text has a piece, in any letter case.
func (t *Tracker) copied(piece string) bool {
	piece = fold(piece)
	public, ok := t.isPublic[piece]
	if !ok {
		folded := []byte(piece)
		has := func(data []byte) bool { return containsFolded(data, folded) }
		public = slices.ContainsFunc(t.public, has) || slices.ContainsFunc(t.rows, has)
		if t.isPublic == nil {
			t.isPublic = map[string]bool{}
		}
		t.isPublic[piece] = public
	}
	return public
}

func containsFolded(data, folded []byte) bool {
	for i := range len(data) - len(folded) + 1 {
		if lower(data[i]) == folded[0] && bytes.EqualFold(data[i:i+len(folded)], folded) {
			return true
		}
	}
	return false
}
