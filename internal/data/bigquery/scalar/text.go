package scalar

import (
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dgryski/go-farm"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// maxText bounds what REPEAT and the pads make, as in BigQuery.
const maxText = 1 << 20

var (
	errNegative = errors.New("a length cannot be negative")
	errTooLong  = errors.New("the text would be longer than 1 MiB")
)

func textFunctions() []engine.Function {
	return []engine.Function{
		total("upper", recase(strings.ToUpper, cases.Upper)),
		total("lower", recase(strings.ToLower, cases.Lower)),
		total("casefold", func(s string) string { return cases.Fold().String(s) }),
		total("trim", strings.TrimSpace),
		total("ltrim", func(s string) string { return strings.TrimLeftFunc(s, unicode.IsSpace) }),
		total("rtrim", func(s string) string { return strings.TrimRightFunc(s, unicode.IsSpace) }),
		total("reverse", func(s string) string {
			runes := []rune(s)
			slices.Reverse(runes)
			return string(runes)
		}),
		total("mend_text", func(b blob) string { return string([]rune(string(b))) }),
		total("fingerprint", func(b blob) int64 { return int64(farm.Fingerprint64([]byte(b))) }),
		total("sha512", func(b blob) blob {
			sum := sha512.Sum512([]byte(b))
			return blob(sum[:])
		}),
		of3("substr", substr),
		of3("lpad", func(s string, n int64, with string) (string, error) {
			kept, padding, err := pad(s, n, with)
			return padding + kept, err
		}),
		of3("rpad", func(s string, n int64, with string) (string, error) {
			kept, padding, err := pad(s, n, with)
			return kept + padding, err
		}),
		of2("repeat", repeat),
		of4("instr", instr),
		of2("initcap", initcap),
		total("initcap_words", func(s string) string {
			s, _ = initcap(s, " \t\n\r\v\f[](){}/|\\<>!?@\"^#$&~_,.:;*%+-")
			return s
		}),
		of3("translate", translate),
		of2("normalize", func(s, form string) (string, error) {
			return []norm.Form{norm.NFC, norm.NFD, norm.NFKC, norm.NFKD}[slices.Index([]string{"NFC", "NFD", "NFKC", "NFKD"}, form)].String(s), nil
		}),
		of1("chr", func(code int64) (string, error) {
			if code != int64(rune(code)) || !utf8.ValidRune(rune(code)) {
				return "", fmt.Errorf("%d is not the code of a character", code)
			}
			return strings.TrimPrefix(string(rune(code)), "\x00"), nil
		}),
		of1("ascii", func(s string) (int64, error) {
			if first := (s + "\x00")[0]; first < utf8.RuneSelf {
				return int64(first), nil
			}
			return 0, &badValue{s, "ASCII"}
		}),
		of1("bytes_text", func(b blob) (string, error) {
			if !utf8.ValidString(string(b)) {
				return "", &badValue{string(b), "valid UTF-8"}
			}
			return string(b), nil
		}),
		of1("from_hex", func(s string) (blob, error) {
			decoded, err := hex.DecodeString(strings.Repeat("0", len(s)%2) + s)
			return blob(decoded), badIf(err, s, "hexadecimal")
		}),
		of1("from_base64", func(s string) (blob, error) {
			decoded, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(strings.TrimRight(s, "=")))
			return blob(decoded), badIf(err, s, "base64")
		}),
		of1("to_bool", func(s string) (int64, error) {
			if at := slices.Index([]string{"false", "true"}, strings.ToLower(s)); at >= 0 {
				return int64(at), nil
			}
			return 0, &badValue{s, "a BOOL"}
		}),
		of2("position", func(index, length int64) (int64, error) {
			if index < 1 || index > length {
				return 0, fmt.Errorf("an array of %d has no item at offset %d\nSAFE_OFFSET and SAFE_ORDINAL give NULL there", length, index-1)
			}
			return index, nil
		}),
	}
}

// recase uses Unicode's full mappings, by which ß becomes SS.
func recase(ascii func(string) string, full func(language.Tag, ...cases.Option) cases.Caser) func(string) string {
	return func(s string) string {
		if utf8.RuneCountInString(s) == len(s) {
			return ascii(s)
		}
		caser := full(language.Und)
		return caser.String(s)
	}
}

// offsetOf returns where the text goes on after so many characters.
func offsetOf(s string, characters int64) int {
	if characters >= int64(len(s)) {
		return len(s)
	}
	for at := range s {
		if characters--; characters < 0 {
			return at
		}
	}
	return len(s)
}

func countOf(s string) int64 { return int64(utf8.RuneCountInString(s)) }

func substr(s string, position, length int64) (string, error) {
	if length < 0 {
		return "", errNegative
	}
	if position < 0 {
		position += countOf(s) + 1
	}
	s = s[offsetOf(s, max(position, 1)-1):]
	return s[:offsetOf(s, length)], nil
}

func pad(s string, length int64, with string) (kept, padding string, err error) {
	switch {
	case length < 0:
		return "", "", errNegative
	case length > maxText:
		return "", "", errTooLong
	case with == "":
		return "", "", errors.New("the text to pad with is empty")
	}
	missing := max(0, length-countOf(s))
	padding = strings.Repeat(with, int(missing/countOf(with))+1)
	return s[:offsetOf(s, length)], padding[:offsetOf(padding, missing)], nil
}

func repeat(s string, times int64) (string, error) {
	switch {
	case times < 0:
		return "", errNegative
	case s != "" && times > maxText/int64(len(s)):
		return "", errTooLong
	}
	return strings.Repeat(s, int(times)), nil
}

// instr counts matches that overlap.
func instr(s, sought string, position, occurrence int64) (int64, error) {
	if position == 0 || occurrence < 1 {
		return 0, errors.New("INSTR needs a position other than 0, and an occurrence above 0")
	}
	text, part, step := []rune(s), []rune(sought), int64(1)
	at := position - 1
	if position < 0 {
		at, step = int64(len(text))+position, -1
	}
	for ; 0 <= at && at < int64(max(1, len(text))); at += step {
		if rest := text[at:]; len(rest) >= len(part) && slices.Equal(rest[:len(part)], part) {
			if occurrence--; occurrence == 0 {
				return at + 1, nil
			}
		}
	}
	return 0, nil
}

func initcap(s, delimiters string) (string, error) {
	starts := true
	return strings.Map(func(r rune) rune {
		first := starts
		switch starts = strings.ContainsRune(delimiters, r); {
		case starts:
			return r
		case first:
			return unicode.ToUpper(r)
		}
		return unicode.ToLower(r)
	}, s), nil
}

func translate(s, from, to string) (string, error) {
	source, target := []rune(from), []rune(to)
	for i, r := range source {
		if slices.Contains(source[:i], r) {
			return "", fmt.Errorf("TRANSLATE is given %q twice", r)
		}
	}
	return strings.Map(func(r rune) rune {
		switch at := slices.Index(source, r); {
		case at < 0:
			return r
		case at < len(target):
			return target[at]
		}
		return -1
	}, s), nil
}
