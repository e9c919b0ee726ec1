package py

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

func unknownCode(code rune, typeName string) *Exception {
	return ValueError.Errorf("Unknown format code '%c' for object of type '%s'", code, typeName)
}

// integerDigits writes the size of n in the base of a format code, with that base's prefix.
func integerDigits(t *Thread, n Value, code rune) (negative bool, prefix, digits string) {
	base := 16
	switch code {
	case 'b':
		base = 2
	case 'o':
		base = 8
	case 'x', 'X':
	default:
		digits, negative = strings.CutPrefix(n.(Reprer).Repr(t), "-")
		return negative, "", digits
	}
	digits = new(big.Int).Abs(bigOf(n)).Text(base)
	if code == 'X' {
		digits = strings.ToUpper(digits)
	}
	return bigOf(n).Sign() < 0, "0" + string(code), digits
}

func formatInt(t *Thread, v Value, spec Spec) string {
	n := AsInteger(v)
	switch {
	case spec.Type != 0 && strings.ContainsRune("eEfFgG%", spec.Type):
		return formatFloat(t.ToFloat(n), spec)
	case spec.Type != 0 && !strings.ContainsRune("bcdoxXn", spec.Type):
		panic(unknownCode(spec.Type, TypeName(v)))
	case spec.Precision >= 0:
		panic(ValueError.Errorf("Precision not allowed in integer format specifier"))
	case spec.PositiveZero:
		panic(ValueError.Errorf("Negative zero coercion (z) not allowed in integer format specifier"))
	case spec.Type == 'c' && spec.Sign != 0:
		panic(ValueError.Errorf("Sign not allowed with integer format specifier 'c'"))
	case spec.Type == 'c' && spec.Alternate:
		panic(ValueError.Errorf("Alternate form (#) not allowed with integer format specifier 'c'"))
	case spec.Type == 'c':
		return spec.Number(false, "", "", character(t.ToInt(n), OverflowError, "%c"))
	}
	negative, prefix, digits := integerDigits(t, n, spec.Type)
	if !spec.Alternate {
		prefix = ""
	}
	return spec.Number(negative, prefix, digits, "")
}

func formatFloat(f float64, spec Spec) string {
	if spec.Type != 0 && !strings.ContainsRune("eEfFgGn%", spec.Type) {
		panic(unknownCode(spec.Type, "float"))
	}
	suffix := ""
	if spec.Type == '%' {
		f, suffix = f*100, "%"
	}
	text := floatDigits(math.Abs(f), spec)
	mantissa, _, _ := strings.Cut(text, "e")
	negative := math.Signbit(f) && !math.IsNaN(f) && (!spec.PositiveZero || strings.Trim(mantissa, "0.") != "")
	if strings.ContainsRune("EFG", spec.Type) {
		text = strings.ToUpper(text)
	}
	rest := strings.TrimLeft(text, "0123456789")
	return spec.Number(negative, "", text[:len(text)-len(rest)], rest+suffix)
}

// floatDigits writes a float that is not negative, in lower case.
func floatDigits(f float64, spec Spec) string {
	const usualPrecision = 6
	if math.IsNaN(f) {
		return "nan"
	} else if math.IsInf(f, 0) {
		return "inf"
	}
	precision := spec.Precision
	if precision < 0 && spec.Type != 0 {
		precision = usualPrecision
	}
	var text string
	switch spec.Type {
	case 'e', 'E':
		text = strconv.FormatFloat(f, 'e', precision, 64)
	case 'f', 'F', '%':
		text = strconv.FormatFloat(f, 'f', precision, 64)
	default:
		text = generalFloat(f, precision, spec)
	}
	if mantissa, _, _ := strings.Cut(text, "e"); spec.Alternate && !strings.Contains(mantissa, ".") {
		text = mantissa + "." + text[len(mantissa):]
	}
	return text
}

// generalFloat is the code g, or no code, which keeps a digit after the point. With no
// precision it gives the fewest digits that read back as f.
func generalFloat(f float64, precision int, spec Spec) string {
	const reprLimit = 16
	places, limit := -1, reprLimit
	if precision >= 0 {
		places, limit = max(precision, 1)-1, max(precision, 1)
		if spec.Type == 0 {
			limit--
		}
	}
	mantissa, suffix, _ := strings.Cut(strconv.FormatFloat(f, 'e', places, 64), "e")
	exponent, _ := strconv.Atoi(suffix)
	suffix = "e" + suffix
	if -4 <= exponent && exponent < limit {
		if places >= 0 {
			places -= exponent
		}
		mantissa, suffix = strconv.FormatFloat(f, 'f', places, 64), ""
	}
	if !spec.Alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if spec.Type == 0 && suffix == "" && !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	return mantissa + suffix
}
