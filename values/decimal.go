package values

import (
	"fmt"
	"regexp"
	"strings"
)

// Decimal is an exact, finite number in plain notation, such as "-12.50".
// Trailing zeros are kept: they carry the scale.
type Decimal string

var plainDecimal = regexp.MustCompile(`^([+-]?)(\d*)(?:\.(\d*))?$`)

// ParseDecimal reads digits with an optional sign and point.
func ParseDecimal(text string) (Decimal, error) {
	parts := plainDecimal.FindStringSubmatch(text)
	if parts == nil || parts[2]+parts[3] == "" {
		return "", fmt.Errorf("%q is not a decimal number such as 12.50", text)
	}
	digits := strings.TrimLeft(parts[2], "0")
	if digits == "" {
		digits = "0"
	}
	if parts[3] != "" {
		digits += "." + parts[3]
	}
	return Decimal(strings.TrimPrefix(parts[1], "+") + digits), nil
}
