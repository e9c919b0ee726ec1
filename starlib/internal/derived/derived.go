// Package derived masks what a script makes of a secret, such as its base64 or a signature.
package derived

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Bytes returns result, masking it from now on if source holds a secret.
func Bytes(t *py.Thread, source, result []byte) py.Bytes {
	if t.HoldsSecret(string(source)) {
		Mask(t, result)
	}
	return py.Bytes(result)
}

// Mask masks text or binary data, which a script shows as its repr, in hexadecimal or in base64.
func Mask(t *py.Thread, data []byte) {
	text := string(data)
	if utf8.Valid(data) {
		t.AddSecret(text)
		t.AddSecret(strings.TrimRight(text, "=\n"))
		return
	}
	Digest(t, data)
}

// Digest masks binary data in the spellings that a script gives it.
func Digest(t *py.Thread, data []byte) {
	t.KnowSecret(string(data))
	shown, digits := t.Repr(py.Bytes(data)), hex.EncodeToString(data)
	for _, spelling := range []string{
		shown[2 : len(shown)-1], digits, strings.ToUpper(digits),
		base64.RawStdEncoding.EncodeToString(data), base64.RawURLEncoding.EncodeToString(data),
	} {
		t.AddSecret(spelling)
	}
}
