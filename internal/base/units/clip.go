package units

import (
	"fmt"
	"strings"
)

// Clip cuts a text down to some bytes, and says how many it left out.
func Clip(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + fmt.Sprintf("… (%s more)", Count(len(text)-longest, "byte"))
}
