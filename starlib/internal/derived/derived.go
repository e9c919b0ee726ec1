// Package derived masks what a script makes of a secret, such as its base64 or a signature.
package derived

import (
	"encoding/base64"
	"encoding/hex"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Bytes returns result, which is a secret if source holds one.
func Bytes(t *py.Thread, source, result []byte) py.Bytes {
	switch {
	case !t.Secrets().Holds(string(source)):
	case utf8.Valid(result):
		t.Secrets().MadeText(string(result))
	default:
		Digest(t, result)
	}
	return py.Bytes(result)
}

// Digest makes a secret of binary data.
func Digest(t *py.Thread, data []byte) {
	kept := py.Bytes(data)
	t.Secrets().Made(func() []string { return Spellings(t, kept) })
}

// Spellings lists binary data as it is, as its repr, in hexadecimal and in base64.
func Spellings(t *py.Thread, data py.Bytes) []string {
	shown, raw := data.Repr(t), []byte(data)
	return []string{
		string(data), shown[len("b'") : len(shown)-len("'")], hex.EncodeToString(raw),
		base64.RawStdEncoding.EncodeToString(raw), base64.RawURLEncoding.EncodeToString(raw),
	}
}
