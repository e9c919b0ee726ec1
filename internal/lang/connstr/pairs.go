package connstr

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// syntax is a way of writing key=value pairs.
type syntax int

const (
	adoSyntax   syntax = iota // a=b;c="d;e"
	odbcSyntax                // Driver={…};c={d;e}
	libpqSyntax               // a=b c='d e'
)

// pair is one setting. Its key is in lower case.
type pair struct {
	key, value string
	// start and end bound the value as written, with its quotes.
	start, end int
	quoted     bool
}

var errUnclosed = errors.New("a quote or brace is never closed")

var libpqStart = sync.OnceValue(func() *regexp.Regexp {
	const key = `(host|port|dbname|user|password|sslmode)\s*=`
	return regexp.MustCompile(`^\s*` + key + `\s*('[^']*'|[^\s;]*)\s+` + key)
})

// readPairs finds the syntax of text and reads it. With an error it returns the
// pairs so far, the last being the one at fault.
func readPairs(text string) ([]pair, syntax, error) {
	if libpqStart().MatchString(text) {
		pairs, err := libpqSyntax.read(text)
		return pairs, libpqSyntax, err
	}
	pairs, err := adoSyntax.read(text)
	if err != nil || namesODBCDriver(pairs) {
		if pairs, err := odbcSyntax.read(text); namesODBCDriver(pairs) {
			return pairs, odbcSyntax, err
		}
	}
	return pairs, adoSyntax, err
}

// namesODBCDriver tells Driver={SQL Server} from Starflow's own Driver=sqlserver.
func namesODBCDriver(pairs []pair) bool {
	return slices.ContainsFunc(pairs, func(p pair) bool {
		name := strings.ToLower(p.value)
		return p.key == "driver" && (p.quoted || strings.ContainsAny(name, "{ ") || strings.Contains(name, "odbc") || name == "freetds")
	})
}

func (s syntax) separates(r rune) bool { return unicode.IsSpace(r) || r == ';' && s != libpqSyntax }

func (s syntax) read(text string) ([]pair, error) {
	var pairs []pair
	for rest := text; ; {
		if rest = strings.TrimLeftFunc(rest, s.separates); rest == "" {
			return pairs, nil
		}
		var p pair
		var err error
		if p.key, rest, err = s.readKey(rest); err == nil {
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
			p.start = len(text) - len(rest)
			err = s.readValue(rest, &p)
		}
		if pairs = append(pairs, p); err != nil {
			return pairs, syntaxError(pairs, err)
		}
		rest = text[p.end:]
	}
}

func syntaxError(pairs []pair, cause error) error {
	hint := ""
	if slices.ContainsFunc(pairs, func(p pair) bool { return isPasswordKey(p.key) }) {
		hint = `; a password that holds ; or quotes, or starts with =, goes in quotes, as in "a;b" (for ODBC, {a;b})`
	}
	return fmt.Errorf("setting %d of the connection string: %w%s", len(pairs), cause, hint)
}

func (s syntax) readKey(text string) (key, rest string, err error) {
	for i := 0; i < len(text) && text[i] != ';'; i++ {
		switch {
		case text[i] != '=':
		case s == adoSyntax && strings.HasPrefix(text[i:], "=="):
			i++
		case i == 0:
			return "", "", errors.New("it has no key before its =")
		default:
			return strings.ToLower(strings.TrimSpace(strings.ReplaceAll(text[:i], "==", "="))), text[i+1:], nil
		}
	}
	return "", "", errors.New("it is not of the form key=value")
}

func (s syntax) readValue(text string, p *pair) error {
	closing := s.closingQuote(text)
	if closing == 0 {
		end := strings.IndexFunc(text, func(r rune) bool { return s.separates(r) && (r == ';' || s == libpqSyntax) })
		if end >= 0 {
			text = text[:end]
		}
		p.value = strings.TrimRightFunc(text, unicode.IsSpace)
		p.end = p.start + len(p.value)
		if s == adoSyntax && strings.TrimRight(p.value, `"'`) != p.value {
			return errors.New("its value ends in a quote that was never opened")
		}
		return nil
	}
	value, length := unquote(text, closing, s == libpqSyntax)
	if length < 0 {
		return errUnclosed
	}
	p.value, p.end, p.quoted = value, p.start+length, true
	if after := strings.TrimLeftFunc(text[length:], unicode.IsSpace); after != "" && after[0] != ';' && s != libpqSyntax {
		return errors.New("text follows its closing quote")
	}
	return nil
}

// closingQuote returns what ends the quoted value at the start of text, or zero.
func (s syntax) closingQuote(text string) byte {
	switch {
	case text == "":
	case s == odbcSyntax && text[0] == '{':
		return '}'
	case s != odbcSyntax && text[0] == '\'', s == adoSyntax && text[0] == '"':
		return text[0]
	}
	return 0
}

// unquote reads the quoted value at the start of text. Its length is -1 if it never ends.
func unquote(text string, closing byte, backslashes bool) (value string, length int) {
	var out []byte
	for i := 1; i < len(text); i++ {
		if i+1 < len(text) && (backslashes && text[i] == '\\' || !backslashes && text[i] == closing && text[i+1] == closing) {
			i++
		} else if text[i] == closing {
			return string(out), i + 1
		}
		out = append(out, text[i])
	}
	return "", -1
}

// quote writes a value so that it reads back unchanged, also inside a comma list.
func (s syntax) quote(value string) string {
	plain := !strings.ContainsAny(value, `;,'"{}=`) && !strings.HasSuffix(value, `\`) && strings.TrimSpace(value) == value
	switch {
	case s == libpqSyntax:
		return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(value) + "'"
	case plain:
		return value
	case s == odbcSyntax:
		return "{" + strings.ReplaceAll(value, "}", "}}") + "}"
	}
	return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
}
