package secrets

import (
	"encoding/base64"
	"html"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// forms lists the spellings of a secret to look for. Percent and backslash
// escapes vary too much between programs to list, so the text is decoded instead.
func forms(secret string) []string {
	found := []string{secret, strings.TrimSpace(secret), html.EscapeString(secret), pythonBytes(secret)}
	for _, mark := range []string{"'", `"`, "}", "]", "`"} {
		found = append(found, strings.ReplaceAll(secret, mark, mark+mark))
	}
	found = distinct(found)
	for _, form := range found {
		found = append(found, strings.ReplaceAll(form, ",", `\,`), strings.ReplaceAll(form, "'", "''"))
	}
	for _, form := range found {
		found = append(found, strings.ReplaceAll(form, " ", "+"))
	}
	for line := range strings.Lines(secret) {
		if !tooShort(line) {
			found = append(found, strings.TrimSpace(line))
		}
	}
	for _, alphabet := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		for offset := range 3 {
			encoded := alphabet.EncodeToString(append(make([]byte, offset), secret...))
			// The digits at either end also depend on the bytes next to the secret.
			first, end := (offset*8+5)/6, (offset+len(secret))*8/6
			found = append(found, encoded[first:end], encoded[first:], strings.TrimRight(encoded[first:], "="))
		}
	}
	return distinct(found)
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

// pythonBytes is what decoding gives for Python's repr, whose \xa0 is a character and not a byte.
func pythonBytes(secret string) string {
	var out []byte
	for _, r := range secret {
		if r <= unicode.MaxLatin1 && !unicode.IsPrint(r) {
			out = append(out, byte(r))
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}

// escaping is a family of escapes that start with one mark. Read gives the
// meaning and the length of the one at the start of a text, or a length of zero.
type escaping struct {
	mark byte
	read func(text string) (string, int)
}

// decoded is a text without its escapes.
type decoded struct {
	text string
	// shifts holds, for the end of each escape, its offsets here and in the original.
	shifts [][2]int
}

func (d decoded) origin(offset int) int {
	after := sort.Search(len(d.shifts), func(i int) bool { return d.shifts[i][0] > offset })
	if after == 0 {
		return offset
	}
	return offset - d.shifts[after-1][0] + d.shifts[after-1][1]
}

func (e escaping) decode(text string) decoded {
	var out strings.Builder
	var shifts [][2]int
	done := 0
	for i := 0; ; {
		skip := strings.IndexByte(text[i:], e.mark)
		if skip < 0 {
			break
		}
		i += skip
		meaning, length := e.read(text[i:])
		if length > 0 {
			out.WriteString(text[done:i])
			out.WriteString(meaning)
			done = i + length
			shifts = append(shifts, [2]int{out.Len(), done})
		}
		i += max(length, 1)
	}
	return decoded{out.String() + text[done:], shifts}
}

func readPercent(text string) (string, int) {
	if len(text) >= len("%00") {
		if code, err := strconv.ParseUint(text[1:3], 16, 8); err == nil {
			return string([]byte{byte(code)}), len("%00")
		}
	}
	return "", 0
}

// readBackslash knows the escapes of Go, JSON, Python, MySQL and comma lists.
func readBackslash(text string) (string, int) {
	const unit = len(`\u0000`)
	if len(text) >= 2*unit && text[1] == 'u' && text[unit:unit+2] == `\u` {
		high, _ := strconv.ParseUint(text[2:unit], 16, 16)
		low, _ := strconv.ParseUint(text[unit+2:2*unit], 16, 16)
		if r := utf16.DecodeRune(rune(high), rune(low)); r != unicode.ReplacementChar {
			return string(r), 2 * unit
		}
	}
	if len(text) > 1 && strings.IndexByte(`'",/`, text[1]) >= 0 {
		return text[1:2], 2
	}
	r, isRune, tail, err := strconv.UnquoteChar(text, 0)
	switch {
	case err != nil:
		return "", 0
	case isRune:
		return string(r), len(text) - len(tail)
	}
	return string([]byte{byte(r)}), len(text) - len(tail)
}
