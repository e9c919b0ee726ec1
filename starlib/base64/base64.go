// Package base64 is Python's base64 module.
package base64

import (
	"bytes"
	"encoding/base32"
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/bintext"
	"github.com/starflow-etl/starflow/starlib/internal/derived"
)

// Module builds base64.
func Module(m *py.Module) {
	encoder := func(signature string, encode func(t *py.Thread, data []byte, a py.Args) []byte) {
		m.Func(signature, func(t *py.Thread, a py.Args) py.Value {
			data := t.ToBytes(a[0])
			return derived.Bytes(t, data, encode(t, data, a))
		})
	}
	decoder := func(signature string, decode func(t *py.Thread, encoded []byte, a py.Args) []byte) {
		m.Func(signature, func(t *py.Thread, a py.Args) py.Value {
			encoded := bintext.Encoded(t, a[0])
			return derived.Bytes(t, encoded, decode(t, slices.Clone(encoded), a))
		})
	}
	encoder("b64encode(s, altchars=None)", func(t *py.Thread, data []byte, a py.Args) []byte {
		return swap(base64.StdEncoding.AppendEncode(nil, data), "+/", alternatives(t, a[1]))
	})
	decoder("b64decode(s, altchars=None, validate=False)", func(t *py.Thread, encoded []byte, a py.Args) []byte {
		return bintext.Base64(swap(encoded, alternatives(t, a[1]), "+/"), t.Truth(a[2]))
	})
	m.Alias("standard_b64encode", "b64encode")
	m.Alias("standard_b64decode", "b64decode")
	encoder("urlsafe_b64encode(s)", func(_ *py.Thread, data []byte, _ py.Args) []byte { return base64.URLEncoding.AppendEncode(nil, data) })
	decoder("urlsafe_b64decode(s)", func(_ *py.Thread, encoded []byte, _ py.Args) []byte {
		return bintext.Base64(swap(encoded, "-_", "+/"), false)
	})
	encoder("encodebytes(s)", func(_ *py.Thread, data []byte, _ py.Args) (lines []byte) {
		for line := range slices.Chunk(data, 57) {
			lines = append(base64.StdEncoding.AppendEncode(lines, line), '\n')
		}
		return lines
	})
	encoder("decodebytes(s)", func(_ *py.Thread, encoded []byte, _ py.Args) []byte { return bintext.Base64(encoded, false) })
	for name, encoding := range map[string]*base32.Encoding{"b32": base32.StdEncoding, "b32hex": base32.HexEncoding} {
		encoder(name+"encode(s)", func(_ *py.Thread, data []byte, _ py.Args) []byte { return encoding.AppendEncode(nil, data) })
		decoder(name+"decode(s, casefold=False, !map01=None)", func(t *py.Thread, encoded []byte, a py.Args) []byte {
			return decode32(encoding, folded(t, encoded, a[1]))
		})
	}
	encoder("b16encode(s)", func(_ *py.Thread, data []byte, _ py.Args) []byte { return fmt.Appendf(nil, "%X", data) })
	decoder("b16decode(s, casefold=False)", func(t *py.Thread, encoded []byte, a py.Args) []byte {
		if encoded = folded(t, encoded, a[1]); len(bytes.Trim(encoded, "0123456789ABCDEF")) > 0 {
			panic(bintext.Error.Errorf("Non-base16 digit found"))
		}
		return bintext.Hex(encoded)
	})
}

func alternatives(t *py.Thread, altchars py.Value) string {
	if py.IsNone(altchars) {
		return "+/"
	}
	pair := bintext.Encoded(t, altchars)
	if len(pair) != 2 {
		panic(py.AssertionError.Errorf("%s", t.Repr(py.Bytes(pair))))
	}
	return string(pair)
}

// swap replaces, in place, each of two characters by its counterpart.
func swap(text []byte, from, to string) []byte {
	for i, c := range text {
		if j := bytes.IndexByte([]byte(from), c); j >= 0 {
			text[i] = to[j]
		}
	}
	return text
}

func folded(t *py.Thread, encoded []byte, casefold py.Value) []byte {
	if t.Truth(casefold) {
		return bytes.ToUpper(encoded)
	}
	return encoded
}

func decode32(encoding *base32.Encoding, encoded []byte) []byte {
	digits := bytes.TrimRight(encoded, "=")
	alphabet := encoding.WithPadding(base32.NoPadding)
	_, err := alphabet.AppendDecode(nil, append(slices.Clone(digits), bytes.Repeat([]byte("A"), len(encoded)-len(digits))...))
	if len(encoded)%8 == 0 && (err != nil || bytes.ContainsAny(digits, "\r\n")) {
		panic(bintext.Error.Errorf("Non-base32 digit found"))
	}
	data, err := encoding.AppendDecode(nil, encoded)
	if err != nil || len(encoded)%8 != 0 {
		panic(bintext.Error.Errorf("Incorrect padding"))
	}
	return data
}
