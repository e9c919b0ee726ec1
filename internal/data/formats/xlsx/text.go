package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// contents says which elements a cell has.
type contents struct{ formula, value bool }

// readText appends the value or the text within the element that has just
// started. It leaves out formulas and phonetic hints.
func readText(in *xml.Decoder, dst []byte, element string) (_ []byte, has contents, err error) {
	start, inline := len(dst), false
	for inText, inHint := false, false; err == nil; {
		var token xml.Token
		switch token, err = in.RawToken(); token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			inText, inHint = name == "v" || name == "t", inHint || name == "rPh"
			// An inline text may have a value beside it, which is only a copy.
			if name == "is" {
				dst, inline = dst[:start], true
			}
			inText = inText && (name != "v" || !inline)
			has = contents{has.formula || name == "f", has.value || inText}
		case xml.EndElement:
			if token.Name.Local == element {
				return dst, has, nil
			}
			inText, inHint = false, inHint && token.Name.Local != "rPh"
		case xml.CharData:
			if inText && !inHint {
				dst = append(dst, token...)
			}
		}
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return dst, has, err
}

// escapeAt reads a _xHHHH_, by which a workbook spells what XML has no place for.
func escapeAt(text []byte) (r rune, ok bool) {
	if len(text) < len("_x0000_") || text[0] != '_' || text[1] != 'x' || text[6] != '_' {
		return 0, false
	}
	code, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(code), err == nil
}

func unescape(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	var plain []byte
	for len(text) > 0 {
		r, ok := escapeAt(text)
		if !ok {
			plain, text = append(plain, text[0]), text[1:]
			continue
		}
		text = text[len("_x0000_"):]
		if low, ok := escapeAt(text); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
			r, text = utf16.DecodeRune(r, low), text[len("_x0000_"):]
		}
		plain = utf8.AppendRune(plain, r)
	}
	return plain
}

// appendEscaped writes text for an element or an attribute.
func appendEscaped(dst, text []byte) []byte {
	for i, r := range string(text) {
		switch {
		case r == '&' || r == '<' || r == '>' || r == '"' || r == '\r':
			dst = fmt.Appendf(dst, "&#%d;", r)
		case r < ' ' && r != '\n' && r != '\t', r == 0xFFFE, r == 0xFFFF, r == '_' && looksEscaped(text[i:]):
			dst = fmt.Appendf(dst, "_x%04X_", r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}

// looksEscaped does not ask for the last underscore, which the next escape may bring.
func looksEscaped(text []byte) bool {
	if len(text) < len("_x0000") || text[1] != 'x' {
		return false
	}
	_, ok := escapeAt(append(text[:6:6], '_'))
	return ok
}
