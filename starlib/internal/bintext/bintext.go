// Package bintext decodes base64 and hexadecimal with the leniency and the messages of Python's binascii.
package bintext

import (
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Error is binascii.Error.
var Error = py.NewException("binascii.Error", py.ValueError)

// Encoded reads an argument that may be bytes or ASCII text.
func Encoded(t *py.Thread, v py.Value) []byte {
	if text, ok := py.As[py.Str](v); ok {
		if strings.ContainsFunc(string(text), func(r rune) bool { return r > 0x7f }) {
			panic(py.ValueError.Errorf("string argument should contain only ASCII characters"))
		}
		return []byte(text)
	}
	if _, ok := py.As[py.Bytes](v); !ok {
		panic(py.TypeError.Errorf("argument should be a bytes-like object or ASCII string, not '%s'", py.TypeOf(v).Name))
	}
	return t.ToBytes(v)
}

func isDigit64(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '+' || c == '/'
}

// Base64 decodes. Unless strict, it skips other characters and stops after the padding.
func Base64(encoded []byte, strict bool) []byte {
	refuse := func(faulty bool, complaint string) {
		if strict && faulty {
			panic(Error.Errorf("%s", complaint))
		}
	}
	var digits []byte
	pads, padded := 0, false
	for i := 0; i < len(encoded) && !padded; i++ {
		switch c, partial := encoded[i], len(digits)%4; {
		case c == '=':
			refuse(i == 0, "Leading padding not allowed")
			refuse(partial == 0, "Excess padding not allowed")
			pads++
			padded = partial >= 2 && partial+pads >= 4
			refuse(padded && i+1 < len(encoded), "Excess data after padding")
		case isDigit64(c):
			refuse(pads > 0, "Discontinuous padding not allowed")
			digits, pads = append(digits, c), 0
		default:
			refuse(true, "Only base64 data is allowed")
		}
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, digits)
	switch {
	case err != nil:
		panic(Error.Errorf("Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits)))
	case len(digits)%4 != 0 && !padded:
		panic(Error.Errorf("Incorrect padding"))
	}
	return data
}

// Hex decodes hexadecimal digits of either case.
func Hex(encoded []byte) []byte {
	if len(encoded)%2 != 0 {
		panic(Error.Errorf("Odd-length string"))
	}
	data, err := hex.AppendDecode(nil, encoded)
	if err != nil {
		panic(Error.Errorf("Non-hexadecimal digit found"))
	}
	return data
}
