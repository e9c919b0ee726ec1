package sqltext

import (
	"errors"
	"strings"
)

// bigQueryQuote scans a string, in either mark, single or tripled, or a name in
// backticks. A backslash hides the next character, in a raw string too.
func bigQueryQuote(rest string) (Token, bool) {
	prefix := span(rest[:min(2, len(rest))], func(c byte) bool { return c|0x20 == 'r' || c|0x20 == 'b' })
	if prefix == len(rest) || prefix == 2 && rest[0]|0x20 == rest[1]|0x20 {
		return Token{}, false
	}
	token := Token{Kind: String, Close: rest[prefix : prefix+1], Backslashes: true}
	switch triple := strings.Repeat(token.Close, 3); {
	case token.Close == "`" && prefix == 0:
		token.Kind = QuotedName
	case token.Close != "'" && token.Close != `"`:
		return Token{}, false
	case strings.HasPrefix(rest[prefix:], triple):
		token.Close = triple
	}
	token.Open = rest[:prefix+len(token.Close)]
	for i := len(token.Open); i < len(rest) && (rest[i] != '\n' || len(token.Close) == 3); i++ {
		if rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(rest[i:], token.Close) {
			token.Text = rest[:i+len(token.Close)]
			return token, true
		}
	}
	token.Text, token.Close, token.Unclosed = rest, "", true
	return token, true
}

// Raw reports whether the token is an r'…' string of BigQuery's or Spark's.
func (t Token) Raw() bool {
	return t.Kind == String && t.Open[0] != '$' && !t.isQ() && strings.ContainsAny(t.Open, "rR")
}

func bigQueryEscape(quote Token, text string) string {
	mark := quote.Open[len(quote.Open)-1:]
	return strings.NewReplacer(`\`, `\\`, mark, `\`+mark, "\n", `\n`, "\r", `\r`).Replace(text)
}

// checkRaw refuses text that a raw string, which has no escapes, cannot hold.
func checkRaw(quote Token, text string) error {
	if strings.ContainsAny(text, "\r\n"+quote.Close) || (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 {
		return errors.New("a raw string cannot hold its own quote, a line break or a final backslash: use a string without r")
	}
	return nil
}
