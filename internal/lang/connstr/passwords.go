package connstr

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// maxPassword bounds how far a password is followed in arbitrary text.
const maxPassword = 8 << 10

// Span is where a password stands in a text, with its quotes if it has any.
type Span struct {
	Start, End int
	// inConnection is false for a lone password=…, which may be code.
	inConnection bool
}

var patterns = sync.OnceValue(func() (p struct{ value, afterLibpqKey, placeholder, code, privateKey *regexp.Regexp }) {
	p.value = regexp.MustCompile(`^[ \t]*=[ \t]*`)
	p.afterLibpqKey = regexp.MustCompile(`(?i)\b(host|dbname|user|port)=[^\s,]+ +$`)
	p.placeholder = regexp.MustCompile(`\{+(?:[\pL_][^{};]*|\d*)\}+|%(?:\(\w+\))?s|\$\{?\w+\}?|<[\w ]+>|\*{3,}`)
	p.code = regexp.MustCompile(`^(?:\\?["'])+\s*(?:$|[-+,)\]}%.#\n])`)
	p.privateKey = regexp.MustCompile(`(?s)^["'{]?-----BEGIN .*?(-----END [A-Z ]+-----|$)`)
	return p
})

// PasswordSpans finds the passwords of the connection strings and URLs in any
// text, however malformed, in no particular order.
func PasswordSpans(text string) []Span {
	var spans []Span
	for i := 0; i < len(text); i++ {
		var span Span
		switch {
		case text[i] == ':' && strings.HasPrefix(text[i:], "://"):
			span = urlPassword(text, i+len("://"))
		case text[i]|0x20 == 'p', text[i]|0x20 == 's':
			span = keyPassword(text, i)
		}
		if span.End > span.Start {
			spans = append(spans, span)
			i = span.End - 1
		}
	}
	return spans
}

func urlPassword(text string, start int) Span {
	rest := text[start:min(len(text), start+maxPassword)]
	if end := strings.Index(rest, "://"); end >= 0 {
		rest = rest[:end]
	}
	if end := strings.IndexAny(rest, " \t\r\n"); end >= 0 {
		rest = rest[:end]
	}
	colon := strings.IndexAny(rest, ":/?[")
	if colon < 0 || rest[colon] != ':' {
		return Span{}
	}
	password := rest[colon+1:]
	if port := strings.IndexAny(password, `/?"`); port > 0 && isDigits(password[:port]) {
		return Span{} // host:8080/users/a@b
	}
	at := strings.IndexByte(password, '@')
	if at < 0 {
		return Span{}
	}
	host := password[at:]
	if end := strings.IndexAny(host, `?"`); end >= 0 {
		host = host[:end]
	}
	return Span{start + colon + 1, start + colon + 1 + at + strings.LastIndexByte(host, '@'), true}
}

func keyPassword(text string, at int) Span {
	rest := text[at:min(len(text), at+maxPassword)]
	length := 0
	for _, key := range [...]string{"password", "passwd", "passphrase", "pwd", "psw", "ssh_key", "ssh key"} {
		if len(rest) > len(key) && strings.EqualFold(rest[:len(key)], key) {
			length = len(key)
		}
	}
	if length == 0 {
		return Span{}
	}
	equals := patterns().value.FindString(rest[length:])
	if equals == "" {
		return Span{}
	}
	start, value := at+length+len(equals), rest[length+len(equals):]
	before := strings.ToLower(text[max(0, at-80):at])
	lead := strings.TrimRight(before, " ")
	for _, prefix := range [...]string{"ssl", "certificate", "ssh_", "ssh"} {
		lead = strings.TrimSuffix(lead, prefix)
	}
	lead = strings.TrimRight(lead, " \t\r\n")
	if key := patterns().privateKey.FindString(value); key != "" {
		return Span{start, start + len(key), true}
	}
	end, inConnection := pairValueLength(value), true
	switch {
	case strings.HasSuffix(lead, "?") || strings.HasSuffix(lead, "&"):
		end = wordLength(value[:end], "&")
	case strings.HasSuffix(lead, ";"), strings.HasPrefix(value[end:], ";") && startsConnection(value[end+1:]):
	case equals == "=":
		end, inConnection = wordLength(value[:end], ""), patterns().afterLibpqKey.MatchString(before)
	default:
		return Span{} // SQL or code, as in: WHERE password = hash
	}
	return Span{start, start + end, inConnection}
}

// wordLength measures a quoted value, or else a value up to a space or a stop.
func wordLength(value, stops string) int {
	if end := strings.IndexAny(value, " \t"+stops); end >= 0 && !strings.ContainsAny(value[:1], `"'`) {
		return end
	}
	return len(value)
}

// pairValueLength measures the value at the start of text. It takes in what a
// stray semicolon or comma cut off, and stops at a quote that ends a string round it.
func pairValueLength(text string) int {
	i := 0
	if closing := max(adoSyntax.closingQuote(text), odbcSyntax.closingQuote(text)); closing != 0 {
		line, _, _ := strings.Cut(text, "\n")
		_, length := unquote(line, closing, false)
		if i = max(length, 0); i > 0 && (i == len(text) || text[i] == ' ') {
			return i
		}
	}
	for ; i < len(text); i++ {
		after := text[i+1:]
		switch text[i] {
		case '\r', '\n':
			return i
		case ';':
			if after == "" || strings.ContainsAny(after[:1], " \t\r\n\"',;") || startsConnection(after) {
				return i
			}
		case ',':
			if (i == 0 || text[i-1] != '\\') && startsConnection(after) {
				return i
			}
		case '"', '\'':
			if after == "" || strings.ContainsAny(after[:1], " \r\n,:)]}") {
				return i
			}
		}
	}
	return len(text)
}

// Passwords returns what must be masked of the connection strings, URLs and comma
// lists in any text: each password as written and as read, and the pieces into
// which stray commas or semicolons would cut it.
func Passwords(text string) []string {
	var found []string
	for _, span := range PasswordSpans(text) {
		written := text[span.Start:span.End]
		if strings.HasPrefix(written, "{ENV_") {
			continue
		}
		plain := strings.ReplaceAll(written, `\,`, ",")
		found = append(found, written, plain)
		if closing := max(adoSyntax.closingQuote(plain), odbcSyntax.closingQuote(plain)); closing != 0 {
			unquoted, _ := unquote(plain, closing, false)
			found = append(found, unquoted)
		} else if !strings.Contains(written, `\,`) {
			found = append(found, strings.FieldsFunc(plain, func(r rune) bool { return r == ',' || r == ';' })...)
		}
		if decoded, err := url.PathUnescape(plain); err == nil {
			found = append(found, decoded)
		}
	}
	// A well-formed connection may hold a password that the search above cuts short.
	if IsURL(text) {
		if config, _, err := Parse(text, ""); err == nil {
			found = append(found, config.Secrets()...)
		}
	} else if startsConnection(text) {
		items, _ := (&listReader{named: noNames}).splitList(text)
		if len(items) <= 1 {
			items = append(items, text)
		}
		for _, item := range items {
			pairs, _, _ := readPairs(item)
			for _, p := range pairs {
				if isPasswordKey(p.key) {
					found = append(found, p.value)
				}
			}
		}
	}
	for i := range found {
		found[i] = strings.TrimSpace(found[i])
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(password string) bool { return password == "" || strings.HasPrefix(password, "{ENV_") })
}

// HasWrittenPassword reports whether a flow's field or a script spells out the
// password of a connection, rather than a placeholder or an expression for it.
func HasWrittenPassword(text string) bool {
	return slices.ContainsFunc(PasswordSpans(text), func(span Span) bool {
		rest := patterns().placeholder.ReplaceAllString(text[span.Start:span.End], "")
		rest, _, _ = strings.Cut(rest, ";")
		return span.inConnection && strings.Trim(rest, "\"'\\{}, \t") != "" && !patterns().code.MatchString(rest)
	})
}
