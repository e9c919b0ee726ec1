package sqltext

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// QuoteName writes one part of a name so that it keeps its spelling.
func (d Dialect) QuoteName(name string) string {
	if d.Engine == BigQuery {
		return "`" + bigQueryEscape(Token{Open: "`"}, name) + "`"
	}
	opening := cmp.Or(d.rules().QuoteNames, `"`)
	closing := strings.Replace(opening, "[", "]", 1)
	return opening + strings.ReplaceAll(name, closing, closing+closing) + closing
}

// QuoteText writes a string literal. Text with a NUL character gives a statement
// that PostgreSQL, SQLite and DuckDB refuse; [Dialect.Literal] says so first.
func (d Dialect) QuoteText(text string) string {
	quote := Token{Kind: String, Open: "'", Close: "'", Backslashes: d.backslashEscapes()}
	return d.Enclose(quote, d.escape(quote, text))
}

// Escape writes text so that it stands for itself inside the quotes of a token.
func (d Dialect) Escape(quote Token, text string) (string, error) {
	if err := d.checkText(text); err != nil {
		return "", err
	}
	if d.rules().PlainBrackets && quote.Close == "]" && strings.Contains(text, "]") {
		return "", errors.New(`SQLite cannot hold ] in a [name]: use "double quotes"`)
	}
	if quote.isQ() {
		return "", errors.New("a variable cannot stand in a q'…' string: use plain quotes")
	}
	if quote.Raw() {
		return text, checkRaw(quote, text)
	}
	return d.escape(quote, text), nil
}

func (d Dialect) checkText(text string) error {
	if !utf8.ValidString(text) {
		return errors.New("the text is not valid UTF-8")
	}
	if !d.rules().NUL && strings.Contains(text, "\x00") {
		return fmt.Errorf("the text holds a NUL character, which %s cannot read in a query", d.Engine)
	}
	return nil
}

func (d Dialect) escape(quote Token, text string) string {
	if quote.Open[0] == '$' {
		return text
	}
	if d.Engine == BigQuery {
		return bigQueryEscape(quote, text)
	}
	if quote.Backslashes {
		text = strings.ReplaceAll(text, `\`, `\\`)
		text = strings.ReplaceAll(text, "\x00", `\0`)
	}
	if d.rules().LineContinuations && quote.Kind == String {
		// T-SQL drops a backslash together with a line break after it, so give it a pair to drop.
		text = strings.ReplaceAll(text, "\\\n", "\\\\\n\n")
		text = strings.ReplaceAll(text, "\\\r\n", "\\\\\r\n\r\n")
	}
	return strings.ReplaceAll(text, quote.Close, quote.Close+quote.Close)
}

// Enclose puts an escaped body in the quotes of a token. It changes them where
// the body needs it: another dollar tag, or SQL Server's N for text beyond ASCII.
func (d Dialect) Enclose(quote Token, body string) string {
	opening, closing := quote.Open, quote.Close
	switch {
	case opening[0] == '$' && strings.Index(body+closing, closing) < len(body):
		opening = freeDollarTag(body)
		closing = opening
	case d.rules().NationalText && opening == "'" && strings.ContainsFunc(body, func(r rune) bool { return r >= utf8.RuneSelf }):
		opening = "N'"
	}
	return opening + body + closing
}

func freeDollarTag(body string) string {
	name := "$q"
	for strings.Contains(body, name) {
		name += name[1:]
	}
	return name + "$"
}

// Name is what a Word or a QuotedName spells, without quotes.
func (t Token) Name() string {
	if t.Close == "" {
		return t.Body()
	}
	return strings.ReplaceAll(t.Body(), t.Close+t.Close, t.Close)
}
