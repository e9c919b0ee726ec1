package records

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"
)

func TestShortDecimalsReadAsOthersDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{0,19}\.[0-9]{1,3}`).Draw(t, "text")
		for precision := 3; precision < 24; precision++ {
			for scale := range 4 {
				field := DecimalField("", precision, scale)
				short, general := NewAppender(field), NewAppender(field)
				shortErr, generalErr := short.Parse([]byte(text)), general.Parse([]byte(text+"e0"))
				if (shortErr == nil) != (generalErr == nil) || !bytes.Equal(short.data, general.data) {
					t.Fatalf("decimal(%d,%d): %x, %v; but with an exponent %x, %v", precision, scale, short.data, shortErr, general.data, generalErr)
				}
			}
		}
	})
}
