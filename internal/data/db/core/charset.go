package core

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"
)

// Charset converts between UTF-8 and text with one byte to a character, exactly
// or not at all. Its errors complete "the value …".
type Charset struct {
	name string
	// runes has utf8.RuneError for a byte that is no character. It is nil for UTF-8 itself.
	runes []rune
	// asciiSafe means that the first 128 characters are ASCII's.
	asciiSafe bool
}

// UTF8 only checks text.
var UTF8 = &Charset{name: "UTF-8", asciiSafe: true}

// NewCharset takes the character of each of the 256 bytes.
func NewCharset(name string, runes []rune) *Charset {
	c := &Charset{name: name, runes: runes, asciiSafe: true}
	for i, r := range runes[:utf8.RuneSelf] {
		c.asciiSafe = c.asciiSafe && r == rune(i)
	}
	return c
}

// CharsetNamed takes the names that databases use, such as WIN1252, LATIN1 and ISO8859_1, and IANA's.
func CharsetNamed(name string) (*Charset, error) {
	plain := strings.NewReplacer("-", "", "_", "").Replace(strings.ToUpper(name))
	if plain == "UTF8" || plain == "UNICODE" || plain == "UTF8MB4" {
		return UTF8, nil
	}
	for _, spelling := range [][2]string{{`^(?:WIN|WINDOWS|CP)(125\d|874)$`, "windows-$1"}, {`^ISO8859(\d+)$`, "ISO-8859-$1"},
		{`^(?:WIN|DOS|CP)(\d{3})$`, "IBM$1"}, {`^KOI8(.)$`, "KOI8-$1"}, {`^LATIN9$`, "ISO-8859-15"}} {
		plain = regexp.MustCompile(spelling[0]).ReplaceAllString(plain, spelling[1])
	}
	found, _ := ianaindex.IANA.Encoding(plain) // it is nil for an unknown name
	table, ok := found.(*charmap.Charmap)
	if !ok {
		return nil, fmt.Errorf("the encoding %q is not one with a byte to a character, such as WIN1252 or ISO8859_1", name)
	}
	runes := make([]rune, 256)
	for i := range runes {
		runes[i] = table.DecodeByte(byte(i))
	}
	return NewCharset(name, runes), nil
}

// ErrNotText is the error for bytes that are no text in their character set.
var ErrNotText = errors.New("has bytes that are no text")

func (c *Charset) isPlain(text []byte) bool {
	return c.asciiSafe && !slices.ContainsFunc(text, func(b byte) bool { return b >= utf8.RuneSelf })
}

// Decode returns text as UTF-8: itself if it needs no change, or else in *scratch.
func (c *Charset) Decode(scratch *[]byte, text []byte) ([]byte, error) {
	if c.runes == nil && utf8.Valid(text) || c.runes != nil && c.isPlain(text) {
		return text, nil
	}
	out := (*scratch)[:0]
	for _, b := range text {
		if c.runes == nil || c.runes[b] == utf8.RuneError {
			return nil, fmt.Errorf("%w in %s", ErrNotText, c.name)
		}
		out = utf8.AppendRune(out, c.runes[b])
	}
	*scratch = out
	return out, nil
}

// Show decodes a name or a message, marking what it cannot. A nil Charset changes nothing.
func (c *Charset) Show(text string) string {
	if c == nil {
		return text
	}
	decoded, err := c.Decode(new([]byte), []byte(text))
	if err != nil {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	return string(decoded)
}

// Encode is the reverse of Decode. A nil Charset changes nothing.
func (c *Charset) Encode(text []byte) ([]byte, error) {
	if c == nil || c.runes == nil || c.isPlain(text) {
		return text, nil
	}
	out := make([]byte, 0, len(text))
	for _, r := range string(text) {
		at := int(r)
		if at >= len(c.runes) || c.runes[at] != r {
			at = slices.Index(c.runes, r)
		}
		if at < 0 || r == utf8.RuneError {
			return nil, fmt.Errorf("has the character %q, which %s lacks", r, c.name)
		}
		out = append(out, byte(at))
	}
	return out, nil
}
