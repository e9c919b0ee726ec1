// Package urltext percent-encodes as Python does. net/url keeps other characters safe, and refuses a stray percent sign.
package urltext

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// IsUnreserved reports whether a byte never needs encoding.
func IsUnreserved(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("_.-~", c) >= 0
}

// Quote encodes every byte of data but the unreserved ones and the ASCII characters of safe.
func Quote(t *py.Thread, data, safe string) string {
	var out []byte
	for _, c := range []byte(data) {
		if IsUnreserved(c) || c < 0x80 && strings.IndexByte(safe, c) >= 0 {
			out = append(out, c)
		} else {
			out = fmt.Appendf(out, "%%%02X", c)
		}
	}
	return Follow(t, data, string(out))
}

// QuotePlus is Quote with a plus sign for each space.
func QuotePlus(t *py.Thread, data, safe string) string {
	return Follow(t, data, strings.ReplaceAll(Quote(t, data, safe+" "), " ", "+"))
}

// Follow returns result, noting it as a secret if source holds one. The parent sees through
// percent signs by itself, but not through a hash of them.
func Follow(t *py.Thread, source, result string) string {
	if source != result && t.Secrets().Holds(source) {
		t.Secrets().MadeText(result)
	}
	return result
}

// Unquote decodes the percent escapes whose byte passes a test, which may be nil.
func Unquote(text string, wanted func(byte) bool) string {
	var out []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if decoded, err := hex.DecodeString(text[i+1 : i+3]); err == nil && (wanted == nil || wanted(decoded[0])) {
				c, i = decoded[0], i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}
