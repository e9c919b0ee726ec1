package sqltext

import (
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/dbspec"
)

// Kind is the class of a token.
type Kind int

// The kinds. The body of MySQL's /*! … */ is code, so its two ends are symbols.
const (
	Space Kind = iota
	Comment
	Word
	Number
	String
	QuotedName
	Symbol
)

const byteOrderMark = "\uFEFF"

// Token is a piece of SQL, as it was written.
type Token struct {
	Kind Kind
	Text string
	// Offset is where Text starts, in bytes.
	Offset int
	// Open and Close are the two ends of a String or a QuotedName, such as N' and '.
	Open, Close string
	// Backslashes means that a backslash between those ends starts an escape.
	Backslashes bool
	// Unclosed marks a quote or a block comment that runs to the end of the SQL.
	Unclosed bool
}

// End is the offset just after the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// Is reports whether the token is this keyword, in any letter case, or this symbol.
func (t Token) Is(text string) bool {
	return (t.Kind == Word || t.Kind == Symbol) && strings.EqualFold(t.Text, text)
}

// Blank reports whether the token is space or a comment.
func (t Token) Blank() bool { return t.Kind == Space || t.Kind == Comment }

// Body is what stands between the quotes, still escaped.
func (t Token) Body() string { return t.Text[len(t.Open) : len(t.Text)-len(t.Close)] }

// Tokens splits any text into tokens which, joined, give it back.
func (d Dialect) Tokens(sql string) []Token {
	var tokens []Token
	s := scanner{Dialect: d, rules: d.rules()}
	for offset := 0; offset < len(sql); {
		token := s.next(sql[offset:])
		token.Offset = offset
		offset = token.End()
		tokens = append(tokens, token)
	}
	return tokens
}

// First returns the first token that is not blank, and reads no further.
func (d Dialect) First(sql string) (token Token, found bool) {
	s := scanner{Dialect: d, rules: d.rules()}
	for offset := 0; offset < len(sql) && !found; offset = token.End() {
		token = s.next(sql[offset:])
		token.Offset, found = offset, !token.Blank()
	}
	return token, found
}

type scanner struct {
	Dialect
	rules         *dbspec.SQL
	inCodeComment bool
	// PostgreSQL continues an escape string in a plain one on a later line.
	afterEscapeString, afterLineBreak bool
}

func (s *scanner) next(rest string) Token {
	token := s.scan(rest)
	if token.Blank() {
		s.afterLineBreak = s.afterLineBreak || token.Kind == Space && strings.ContainsAny(token.Text, "\r\n")
	} else {
		s.afterEscapeString = s.rules.DollarQuotes && token.Backslashes && token.Open[0]|0x20 != 'u'
		s.afterLineBreak = false
	}
	return token
}

func (s *scanner) scan(rest string) Token {
	if n := span(rest, isSpace); n > 0 {
		return Token{Kind: Space, Text: rest[:n]}
	}
	if strings.HasPrefix(rest, byteOrderMark) {
		return Token{Kind: Space, Text: byteOrderMark}
	}
	if token, ok := s.comment(rest); ok {
		return token
	}
	if token, ok := s.quote(rest); ok {
		return token
	}
	if n := numberLength(rest); n > 0 {
		if tail := span(rest[n:], isWordByte); tail > 0 && span(rest, isDigit) == n && s.rules.DigitWords {
			return Token{Kind: Word, Text: rest[:n+tail]}
		}
		return Token{Kind: Number, Text: rest[:n]}
	}
	if n := s.wordLength(rest); n > 0 {
		return Token{Kind: Word, Text: rest[:n]}
	}
	for _, symbol := range [...]string{"<=>", "->>", "<=", ">=", "<>", "!=", "::", "||", "->", "=>", ":="} {
		if strings.HasPrefix(rest, symbol) {
			return Token{Kind: Symbol, Text: symbol}
		}
	}
	return Token{Kind: Symbol, Text: rest[:1]}
}

func (s *scanner) wordLength(rest string) int {
	if rest[0] == '$' && s.rules.DollarQuotes {
		return 0
	}
	return span(rest, func(c byte) bool { return isWordByte(c) || strings.IndexByte(s.rules.WordMarks, c) >= 0 })
}

func (s *scanner) comment(rest string) (Token, bool) {
	switch {
	case strings.HasPrefix(rest, "--") && (!s.rules.SpacedComments || len(rest) == 2 || rest[2] <= ' '), s.rules.HashComments && rest[0] == '#':
		return Token{Kind: Comment, Text: rest[:s.lineLength(rest)]}, true
	case s.inCodeComment && strings.HasPrefix(rest, "*/"):
		s.inCodeComment = false
		return Token{Kind: Symbol, Text: "*/"}, true
	case s.rules.CodeComments && (strings.HasPrefix(rest, "/*!") || strings.HasPrefix(rest, "/*M!")):
		s.inCodeComment = true
		n := strings.IndexByte(rest, '!') + 1
		return Token{Kind: Symbol, Text: rest[:n+span(rest[n:], isDigit)]}, true
	case strings.HasPrefix(rest, "/*"):
		return blockComment(rest, s.rules.NestedComments), true
	}
	return Token{}, false
}

func (s *scanner) lineLength(rest string) int {
	return span(rest, func(c byte) bool { return c != '\n' && (c != '\r' || !s.rules.ReturnEndsLine) })
}

func blockComment(rest string, nests bool) Token {
	for i, depth := 2, 1; i+1 < len(rest); i++ {
		switch pair := rest[i : i+2]; {
		case pair == "/*" && nests:
			depth++
			i++
		case pair == "*/":
			if depth--; depth == 0 {
				return Token{Kind: Comment, Text: rest[:i+2]}
			}
			i++
		}
	}
	return Token{Kind: Comment, Text: rest, Unclosed: true}
}

func (s *scanner) quote(rest string) (Token, bool) {
	if rest[0] == '$' && s.rules.DollarQuotes {
		return dollarQuote(rest)
	}
	if s.Engine == BigQuery {
		return bigQueryQuote(rest)
	}
	if s.rules.QQuotes && len(rest) > 2 && strings.EqualFold(rest[:2], "q'") {
		return qQuote(rest), true
	}
	prefix := s.prefixLength(rest)
	token := Token{Kind: QuotedName, Open: rest[:prefix+1], Close: rest[prefix : prefix+1]}
	switch mark := rest[prefix]; {
	case mark == '\'' || mark == '"' && s.rules.DoubleQuotedStrings && !s.ANSIQuotes:
		token.Kind = String
		token.Backslashes = s.backslashEscapes() && rest[0]|0x20 != 'r' || rest[0]|0x20 == 'e' || prefix == 0 && s.afterEscapeString && s.afterLineBreak
	case mark == '"', strings.IndexByte(s.rules.NameQuotes, mark) >= 0:
		token.Close = strings.Replace(token.Close, "[", "]", 1)
	default:
		return Token{}, false
	}
	doubles := token.Close != "]" || !s.rules.PlainBrackets
	for i := len(token.Open); i < len(rest); i++ {
		switch {
		case rest[i] == '\\' && token.Backslashes:
			i++
		case rest[i] != token.Close[0]:
		case doubles && i+1 < len(rest) && rest[i+1] == rest[i]:
			i++
		default:
			// In U&'…' a backslash starts an escape, but never hides the closing quote.
			token.Text, token.Backslashes = rest[:i+1], token.Backslashes || prefix == len("U&")
			return token, true
		}
	}
	token.Text, token.Close, token.Unclosed = rest, "", true
	return token, true
}

// prefixLength measures the letters that belong to a quote: N, E, X, B or U&.
func (s *scanner) prefixLength(rest string) int {
	switch {
	case len(rest) > 1 && (rest[1] == '\'' || rest[1] == '"' && s.Engine == Spark) && strings.IndexByte(s.rules.StringPrefixes, rest[0]|0x20) >= 0:
		return 1
	case s.rules.UnicodeQuotes && len(rest) > 2 && strings.EqualFold(rest[:2], "U&") && (rest[2] == '\'' || rest[2] == '"'):
		return 2
	}
	return 0
}

// qQuote scans q'!…!', in which any character, or a pair of brackets, stands for the quotes.
func qQuote(rest string) Token {
	_, size := utf8.DecodeRuneInString(rest[2:])
	opening := rest[:2+size]
	closing := strings.NewReplacer("(", ")", "[", "]", "{", "}", "<", ">").Replace(opening[2:]) + "'"
	body := strings.Index(rest[len(opening):], closing)
	if body < 0 {
		return Token{Kind: String, Text: rest, Open: opening, Unclosed: true}
	}
	return Token{Kind: String, Text: rest[:len(opening)+body+len(closing)], Open: opening, Close: closing}
}

func (t Token) isQ() bool { return t.Kind == String && t.Open[0]|0x20 == 'q' }

func dollarQuote(rest string) (Token, bool) {
	n := 1 + span(rest[1:], func(c byte) bool { return isWordByte(c) && c != '$' })
	if n == len(rest) || rest[n] != '$' || isDigit(rest[1]) {
		return Token{}, false
	}
	tag := rest[:n+1]
	body := strings.Index(rest[len(tag):], tag)
	if body < 0 {
		return Token{Kind: String, Text: rest, Open: tag, Unclosed: true}, true
	}
	return Token{Kind: String, Text: rest[:body+2*len(tag)], Open: tag, Close: tag}, true
}

func numberLength(rest string) int {
	if len(rest) > 2 && strings.EqualFold(rest[:2], "0x") {
		if n := span(rest[2:], func(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }); n > 0 {
			return 2 + n
		}
	}
	n := span(rest, isDigit)
	if n < len(rest) && rest[n] == '.' {
		if fraction := span(rest[n+1:], isDigit); n+fraction > 0 {
			n += 1 + fraction
		}
	}
	if n > 0 && n+1 < len(rest) && rest[n]|0x20 == 'e' {
		start := n + 1
		if rest[start] == '+' || rest[start] == '-' {
			start++
		}
		if exponent := span(rest[start:], isDigit); exponent > 0 {
			n = start + exponent
		}
	}
	return n
}

// span counts the leading bytes that are accepted.
func span(text string, accept func(byte) bool) int {
	n := 0
	for n < len(text) && accept(text[n]) {
		n++
	}
	return n
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= utf8.RuneSelf
}
