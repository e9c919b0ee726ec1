// Package snake spells names in snake case.
package snake

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Case joins a name's words with underscores, in lower case and without
// the accents of Latin letters. A capital may start a word, as in orderID.
func Case(name string) string {
	var letters []rune
	for _, r := range norm.NFKD.String(name) {
		if !unicode.IsMark(r) || len(letters) > 0 && !unicode.Is(unicode.Latin, letters[len(letters)-1]) {
			letters = append(letters, r)
		}
	}
	var spaced strings.Builder
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && startsWord(letters[i-1], letters[i+1:]) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	if len(words) > 0 && words[0][0] <= '9' { // or SQL would need quotes round it
		words[0] = "_" + words[0]
	}
	return norm.NFC.String(strings.Join(words, "_"))
}

// startsWord is true for the N of orderNo and the S of HTTPStatus, but not for the D of IDs.
func startsWord(before rune, after []rune) bool {
	return unicode.IsLower(before) || len(after) > 1 && unicode.IsLower(after[0]) && unicode.IsLower(after[1])
}
