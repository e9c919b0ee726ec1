package pydecimal

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func (d *Decimal) Format(t *py.Thread, text string) string {
	var spec py.Spec
	malformed := t.Catch(py.ValueError, func() { spec = py.ParseSpec(text, d) }) != nil
	switch {
	case malformed, spec.Grouping == '_', spec.Type != 0 && !strings.ContainsRune("eEfFgGnN%", spec.Type):
		panic(py.ValueError.Errorf("invalid format string"))
	case spec.Alternate, spec.Type == 'N', spec.Zero && (spec.Align != 0 || spec.Width == 0), zeroAfterAlignment(text):
		panic(py.Unsupported("the format %q of a Decimal", text))
	case spec.Type == 0:
		spec.Type = 'G'
	case spec.Type == 'n':
		spec.Type = 'g'
	}
	return d.text(spec, Current(t).rounding)
}

// zeroAfterAlignment finds a width such as that of "*>010", which only some versions accept.
func zeroAfterAlignment(spec string) bool {
	i := strings.LastIndexAny(spec, "<>=^")
	return i >= 0 && strings.HasPrefix(strings.TrimLeft(spec[i+1:], "+- z"), "0")
}

// text writes d for a specification whose type is one of e, f, g and %, in either case.
func (d *Decimal) text(spec py.Spec, mode apd.Rounder) string {
	kind, percent := unicode.ToLower(spec.Type), ""
	if kind == '%' {
		kind, percent = 'f', "%"
	}
	if !d.IsFinite() {
		if spec.Zero {
			spec.Zero, spec.Fill = false, ' '
		}
		return spec.Number(d.n.Negative, "", "", d.withSign(false).n.String()+percent)
	}
	if percent != "" {
		d = finite(d.n.Negative, &d.n.Coeff, d.exponent()+2)
	}
	checkScale(spec.Precision)
	wholeDigits := 1
	switch fixed := spec.Precision >= 0; {
	case kind == 'f' && (fixed || d.exponent() > 0):
		d, _ = d.rescale(-max(spec.Precision, 0), mode)
	case kind == 'e' && fixed && d.isZero():
		wholeDigits -= spec.Precision
	case kind == 'e' && fixed:
		d, _ = d.withDigits(spec.Precision+1, mode)
	case kind == 'g' && fixed && d.digits() > spec.Precision:
		d, _ = d.withDigits(max(spec.Precision, 1), mode)
	}
	if kind == 'f' || kind == 'g' && d.exponent() <= 0 && d.adjusted() >= -6 {
		wholeDigits = d.adjusted() + 1
	}
	whole, rest := splitDigits(d.n.Coeff.String(), wholeDigits)
	if power := d.adjusted() + 1 - wholeDigits; power != 0 || kind == 'e' {
		letter := "e"
		if unicode.IsUpper(spec.Type) {
			letter = "E"
		}
		rest += fmt.Sprintf("%s%+d", letter, power)
	}
	return spec.Number(d.n.Negative && (!spec.PositiveZero || !d.isZero()), "", whole, rest+percent)
}

// splitDigits puts a point after so many digits, adding zeros on either side as needed.
func splitDigits(digits string, count int) (whole, fraction string) {
	switch {
	case count <= 0:
		return "0", "." + strings.Repeat("0", -count) + digits
	case count >= len(digits):
		return digits + strings.Repeat("0", count-len(digits)), ""
	}
	return digits[:count], "." + digits[count:]
}

// engineering is to_eng_string, whose exponent is a multiple of three.
func (d *Decimal) engineering(t *py.Thread) string {
	plain := d.Str(t)
	if !strings.Contains(plain, "E") {
		return plain
	}
	power := d.adjusted() - (d.adjusted()%3+3)%3
	if d.isZero() && power != d.adjusted() {
		power += 3
	}
	whole, rest := splitDigits(d.n.Coeff.String(), d.adjusted()+1-power)
	if power != 0 {
		rest += fmt.Sprintf("E%+d", power)
	}
	return py.Spec{}.Number(d.n.Negative, "", whole, rest)
}
