package spark

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// A piece is one field of a date pattern, or literal text.
type piece struct {
	letters string
	spec    string // for strftime and strptime
	shape   string // a regular expression for the text that it reads
	// finish, if set, is the SQL that makes Spark's text of strftime's.
	finish string
}

func fieldOf(letters string) (piece, bool) {
	const two, oneOrTwo, offset = `\d\d`, `\d\d?`, `(Z|[+-]\d\d(:?\d\d)?)`
	const withMinutes = "rpad(%s, 6, ':00')"
	if n := len(letters); letters[0] == 'S' && n <= 6 {
		return piece{letters, "%f", fmt.Sprintf(`\d{1,%d}`, n), fmt.Sprintf("left(%%s, %d)", n)}, true
	}
	field, ok := map[string]piece{
		"yyyy": {spec: "%Y", shape: `\d{4}`}, "y": {spec: "%Y", shape: `\d{4}`}, "yy": {spec: "%y", shape: two},
		"MMMM": {spec: "%B", shape: `\pL+`}, "MMM": {spec: "%b", shape: `\pL{3}`},
		"MM": {spec: "%m", shape: two}, "M": {spec: "%-m", shape: oneOrTwo},
		"dd": {spec: "%d", shape: two}, "d": {spec: "%-d", shape: oneOrTwo},
		"DDD": {spec: "%j", shape: `\d{3}`}, "D": {spec: "%-j", shape: `\d{1,3}`},
		"EEEE": {spec: "%A", shape: `\pL+`}, "EEE": {spec: "%a", shape: `\pL{3}`},
		"EE": {spec: "%a", shape: `\pL{3}`}, "E": {spec: "%a", shape: `\pL{3}`},
		"HH": {spec: "%H", shape: two}, "H": {spec: "%-H", shape: oneOrTwo},
		"hh": {spec: "%I", shape: two}, "h": {spec: "%-I", shape: oneOrTwo},
		"mm": {spec: "%M", shape: two}, "m": {spec: "%-M", shape: oneOrTwo},
		"ss": {spec: "%S", shape: two}, "s": {spec: "%-S", shape: oneOrTwo},
		"a":   {spec: "%p", shape: `[AaPp][Mm]`},
		"Z":   {spec: "%z", shape: offset, finish: "replace(" + withMinutes + ", ':', '')"},
		"xxx": {spec: "%z", shape: offset, finish: withMinutes},
		"XXX": {spec: "%z", shape: offset, finish: "replace(" + withMinutes + ", '+00:00', 'Z')"},
	}[letters]
	field.letters = letters
	return field, ok
}

func literalPiece(text string) piece {
	return piece{spec: strings.ReplaceAll(text, "%", "%%"), shape: regexp.QuoteMeta(text)}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// parsePattern reads one of Spark's patterns, such as yyyy-MM-dd'T'HH:mm.
func parsePattern(pattern string) (pieces []piece, err error) {
	for rest, quoted := pattern, false; ; {
		n := 1
		switch {
		case rest == "" && (quoted || len(pieces) == 0):
			return nil, fmt.Errorf("the pattern %q is empty, or has an unclosed quote", pattern)
		case rest == "":
			return pieces, nil
		case strings.HasPrefix(rest, "''"):
			pieces, n = append(pieces, literalPiece("'")), 2
		case rest[0] == '\'':
			quoted = !quoted
		case quoted || !isLetter(rest[0]) && !strings.ContainsAny(rest[:1], "[]{}#"):
			_, n = utf8.DecodeRuneInString(rest)
			pieces = append(pieces, literalPiece(rest[:n]))
		default:
			n = len(rest) - len(strings.TrimLeft(rest, rest[:1]))
			field, ok := fieldOf(rest[:n])
			if !ok || strings.HasSuffix(pattern[:len(pattern)-len(rest)], "%") {
				return nil, fmt.Errorf("%q in the pattern %q is not supported\n"+
					"use yyyy yy MMMM MMM MM M dd d DDD D EEEE E HH H hh h mm m ss s S…SSSSSS a XXX xxx Z, and put other letters in quotes; "+
					"strftime and strptime take patterns with %%", rest[:n], pattern)
			}
			pieces = append(pieces, field)
		}
		rest = rest[n:]
	}
}

// withPattern rewrites date_format, to_date, to_timestamp or one of the try_ forms.
func withPattern(name, value string, argument item) (string, error) {
	pattern, ok := argument.literal()
	if !ok {
		return "", errors.New("the pattern must be text in quotes, such as 'yyyy-MM-dd'")
	}
	pieces, err := parsePattern(pattern)
	switch {
	case err != nil:
		return "", err
	case name == "date_format":
		return formatting(value, pieces), nil
	case strings.HasSuffix(name, "date"):
		return "CAST(" + parsing(value, pattern, pieces, name != "to_date") + " AS DATE)", nil
	}
	return parsing(value, pattern, pieces, name != "to_timestamp"), nil
}

func formatting(value string, pieces []piece) string {
	kind := "TIMESTAMP"
	for _, piece := range pieces {
		if piece.spec == "%z" {
			kind = "TIMESTAMPTZ"
		}
	}
	format := func(spec string) string {
		return fmt.Sprintf("strftime(CAST(%s AS %s), %s)", value, kind, dialect().QuoteText(spec))
	}
	var parts []string
	var pending strings.Builder
	for i, piece := range pieces {
		if piece.finish != "" {
			parts = append(parts, fmt.Sprintf(piece.finish, format(piece.spec)))
			continue
		}
		if pending.WriteString(piece.spec); i+1 == len(pieces) || pieces[i+1].finish != "" {
			parts = append(parts, format(pending.String()))
			pending.Reset()
		}
	}
	return "(" + strings.Join(parts, " || ") + ")"
}

// parsing checks the text's shape first, since strptime would take 24 for the
// year 24. Text that does not match is an error or, if lenient, NULL.
func parsing(value, pattern string, pieces []piece, lenient bool) string {
	text := "CAST(" + value + " AS VARCHAR)"
	var spec, shape strings.Builder
	read, shortYear := text, false
	for _, piece := range pieces {
		spec.WriteString(piece.spec)
		shape.WriteString(piece.shape)
		shortYear = shortYear || piece.letters == "yy"
		if piece.spec == "%z" {
			read = "regexp_replace(" + text + ", 'Z$', '+00')"
		}
	}
	quote := dialect().QuoteText
	parsed := fmt.Sprintf("try_strptime(%s, %s)", read, quote(spec.String()))
	if shortYear { // Spark's two digits are 2000 to 2099
		parsed = fmt.Sprintf("(%s + to_years(CASE WHEN year(%[1]s) < 2000 THEN 100 ELSE 0 END))", parsed)
	}
	parsed = fmt.Sprintf("CASE WHEN regexp_full_match(%s, %s) THEN %s END", text, quote(shape.String()), parsed)
	if lenient {
		return "(" + parsed + ")"
	}
	complaint := `" does not match the pattern ` + pattern + "; try_to_date and try_to_timestamp give NULL for such text"
	return fmt.Sprintf(`coalesce(%s, CASE WHEN %s IS NOT NULL THEN error('the value "' || left(%[2]s, 80) || %s) END)`, parsed, text, quote(complaint))
}
