package py

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const byteOrderMark = "\ufeff"

// codecName gives the name that Python's messages use for an encoding.
func codecName(encoding string) string {
	switch name := strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(encoding)); name {
	case "utf8", "u8":
		return "utf-8"
	case "ascii", "usascii":
		return "ascii"
	case "latin1", "latin", "l1", "iso88591":
		return "latin-1"
	case "utf8sig", "utf16", "utf16le", "utf16be":
		return name
	case "cp1252", "windows1252":
		return "charmap"
	}
	panic(Unsupported("the encoding %q", encoding))
}

// byteOf encodes one code point in an encoding of single bytes.
func byteOf(codec string, r rune) (byte, bool) {
	switch codec {
	case "ascii":
		return byte(r), r < utf8.RuneSelf
	case "latin-1":
		return byte(r), r <= 0xff
	}
	b, ok := charmap.Windows1252.EncodeRune(r)
	return b, ok && (r < 0x80 || r >= 0xa0)
}

func utf16Order(codec string) interface {
	binary.ByteOrder
	binary.AppendByteOrder
} {
	if codec == "utf16be" {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// Encode is text.encode(encoding, errors).
func Encode(text, encoding, errors string) []byte {
	var out []byte
	codec := codecName(encoding)
	if codec == "utf8sig" || codec == "utf16" {
		text = byteOrderMark + text
	}
	switch codec {
	case "utf-8", "utf8sig":
		return []byte(text)
	case "utf16", "utf16le", "utf16be":
		for _, unit := range utf16.Encode([]rune(text)) {
			out = utf16Order(codec).AppendUint16(out, unit)
		}
		return out
	}
	runes := []rune(text)
	for i, r := range runes {
		switch b, ok := byteOf(codec, r); {
		case ok:
			out = append(out, b)
		case errors == "strict":
			panic(encodeError(codec, runes, i))
		case errors == "replace":
			out = append(out, '?')
		case errors == "backslashreplace":
			out = append(out, escape(r)...)
		case errors == "xmlcharrefreplace":
			out = fmt.Appendf(out, "&#%d;", r)
		case errors != "ignore":
			panic(Unsupported("the error handler %q", errors))
		}
	}
	return out
}

func encodeError(codec string, runes []rune, start int) *Exception {
	last := start
	for ; last+1 < len(runes); last++ {
		if _, ok := byteOf(codec, runes[last+1]); ok {
			break
		}
	}
	where := fmt.Sprintf("character '%s' in position %d", escape(runes[start]), start)
	if last > start {
		where = fmt.Sprintf("characters in position %d-%d", start, last)
	}
	return UnicodeEncodeError.Errorf("'%s' codec can't encode %s: %s", codec, where, outOfRange(codec))
}

func outOfRange(codec string) string {
	switch codec {
	case "ascii":
		return "ordinal not in range(128)"
	case "latin-1":
		return "ordinal not in range(256)"
	}
	return "character maps to <undefined>"
}

// Decode is data.decode(encoding, errors).
func Decode(data []byte, encoding, errors string) string {
	codec := codecName(encoding)
	switch codec {
	case "utf8sig":
		return Decode([]byte(strings.TrimPrefix(string(data), byteOrderMark)), "utf-8", errors)
	case "utf16", "utf16le", "utf16be":
		return decodeUTF16(data, codec)
	}
	var out strings.Builder
	for i := 0; i < len(data); {
		r, size, fault := decodeOne(codec, data[i:])
		switch {
		case fault == "":
			out.WriteRune(r)
		case errors == "strict" && size == 1:
			panic(UnicodeDecodeError.Errorf("'%s' codec can't decode byte %#x in position %d: %s", codec, data[i], i, fault))
		case errors == "strict":
			panic(UnicodeDecodeError.Errorf("'%s' codec can't decode bytes in position %d-%d: %s", codec, i, i+size-1, fault))
		case errors == "replace":
			out.WriteRune(utf8.RuneError)
		case errors == "backslashreplace":
			for _, b := range data[i : i+size] {
				out.WriteString(escape(rune(b)))
			}
		case errors != "ignore":
			panic(Unsupported("the error handler %q", errors))
		}
		i += size
	}
	return out.String()
}

// decodeOne reads a code point, or says what is wrong with the first size bytes.
func decodeOne(codec string, data []byte) (r rune, size int, fault string) {
	if codec != "utf-8" {
		if r = rune(data[0]); codec == "charmap" {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		if _, ok := byteOf(codec, r); !ok {
			fault = outOfRange(codec)
		}
		return r, 1, fault
	}
	if r, size = utf8.DecodeRune(data); r != utf8.RuneError || size > 1 {
		return r, size, ""
	}
	if utf8.FullRune(data[:1]) {
		return r, 1, "invalid start byte"
	}
	for ; size < len(data); size++ {
		if utf8.FullRune(data[:size+1]) {
			return r, size, "invalid continuation byte"
		}
	}
	return r, size, "unexpected end of data"
}

func decodeUTF16(data []byte, codec string) string {
	marked := codec == "utf16"
	if marked && strings.HasPrefix(string(data), "\xfe\xff") {
		codec = "utf16be"
	} else if marked {
		codec = "utf16le"
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = utf16Order(codec).Uint16(data[2*i:])
	}
	text := string(utf16.Decode(units))
	if string(Encode(text, codec, "strict")) != string(data) {
		panic(Unsupported("decoding invalid UTF-16"))
	}
	if marked {
		return strings.TrimPrefix(text, byteOrderMark)
	}
	return text
}
