package script

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// MaxScript is the size in bytes past which a script is refused.
const MaxScript = 8 << 20

// Token is a token with its line. Past the end of the script, Text is "".
type Token struct {
	sqltext.Token
	Line int
}

// Cursor walks over the tokens of a script, without its spaces and comments. Its
// methods [Fail].
type Cursor struct {
	Tokens []Token
	// At is the index of the next token.
	At int
}

// NewCursor returns a cursor at the start of a script.
func NewCursor(text string, engine sqltext.Engine) *Cursor {
	if len(text) > MaxScript {
		Fail(1, "the script is longer than %d MiB", MaxScript>>20)
	}
	c, line := &Cursor{}, 1
	for _, token := range (sqltext.Dialect{Engine: engine}).Tokens(text) {
		switch {
		case token.Unclosed:
			Fail(line, "a quote or a comment is never closed")
		case token.Blank():
		case !utf8.ValidString(token.Text) || strings.ContainsRune(token.Text, 0):
			Fail(line, "the script is not text in UTF-8")
		default:
			c.Tokens = append(c.Tokens, Token{token, line})
		}
		line += strings.Count(token.Text, "\n")
	}
	return c
}

// Peek returns the token so many places after the next one.
func (c *Cursor) Peek(ahead int) Token {
	if c.At+ahead < len(c.Tokens) {
		return c.Tokens[c.At+ahead]
	}
	if len(c.Tokens) == 0 {
		return Token{Line: 1}
	}
	return Token{Line: c.Tokens[len(c.Tokens)-1].Line}
}

// Next takes a token.
func (c *Cursor) Next() Token {
	token := c.Peek(0)
	c.At++
	return token
}

// Line is that of the next token.
func (c *Cursor) Line() int { return c.Peek(0).Line }

// Done reports whether no token is left.
func (c *Cursor) Done() bool { return c.At >= len(c.Tokens) }

// Sees reports whether one of the phrases comes next. A phrase is keywords and
// symbols, parted by spaces.
func (c *Cursor) Sees(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return c.length(phrase) > 0 })
}

func (c *Cursor) length(phrase string) (n int) {
	for word := range strings.SplitSeq(phrase, " ") {
		if !c.Peek(n).Is(word) {
			return 0
		}
		n++
	}
	return n
}

// Which takes the first of the phrases that comes next and returns it, or "".
func (c *Cursor) Which(phrases ...string) string {
	for _, phrase := range phrases {
		if n := c.length(phrase); n > 0 {
			c.At += n
			return phrase
		}
	}
	return ""
}

// Accept takes one of the phrases, if it comes next.
func (c *Cursor) Accept(phrases ...string) bool { return c.Which(phrases...) != "" }

// Expect takes one of the phrases, and returns it.
func (c *Cursor) Expect(phrases ...string) string {
	phrase := c.Which(phrases...)
	if phrase == "" {
		c.Expected(strings.Join(phrases, " or "))
	}
	return phrase
}

// Expected fails with a syntax error at the next token.
func (c *Cursor) Expected(what string) {
	if c.Done() {
		Fail(c.Line(), "syntax error: expected %s, but the script ends", what)
	}
	Fail(c.Line(), "syntax error: expected %s, but found %.40s", what, c.Peek(0).Text)
}

// Refuse fails if one of the phrases comes next, and names it.
func (c *Cursor) Refuse(phrases ...string) {
	line := c.Line()
	if phrase := c.Which(phrases...); phrase != "" {
		Fail(line, "%s is not supported", strings.TrimRight(phrase, " ("))
	}
}

// List reads items that are parted by commas.
func List[T any](c *Cursor, item func() T) []T {
	items := []T{item()}
	for c.Accept(",") {
		items = append(items, item())
	}
	return items
}

// Enclosed reads a list in parentheses, which may be empty or end in a comma.
func Enclosed[T any](c *Cursor, item func() T) (items []T) {
	c.Expect("(")
	for !c.Accept(")") {
		if items = append(items, item()); !c.Sees(")") {
			c.Expect(",", ")")
		}
	}
	return items
}

// RefuseStatement fails with the name of the statement that starts at the next token.
func (c *Cursor) RefuseStatement() {
	line := c.Line()
	if c.Peek(0).Kind != sqltext.Word {
		c.Expected("a statement")
	}
	name := strings.ToUpper(c.Next().Text)
	if slices.Contains([]string{"CREATE", "DROP", "ALTER", "EXECUTE", "EXPORT", "LOAD"}, name) {
		c.Accept("OR REPLACE")
		for c.Sees("TEMP", "TEMPORARY", "MATERIALIZED", "SNAPSHOT", "SEARCH", "VECTOR", "UNIQUE", "AGGREGATE", "ROW", "ACCESS", "TABLE FUNCTION") {
			name += " " + strings.ToUpper(c.Next().Text)
		}
		name += " " + strings.ToUpper(c.Next().Text)
	}
	hint := "a script may hold CREATE TABLE, CREATE EXTERNAL TABLE, CREATE SCHEMA, INSERT, MERGE, UPDATE, DELETE, TRUNCATE, DROP and SELECT"
	switch {
	case strings.HasSuffix(name, " VIEW"):
		hint = "keep the rows with CREATE OR REPLACE TABLE … AS"
	case slices.Contains([]string{"BEGIN", "COMMIT", "ROLLBACK", "START"}, name):
		name, hint = name+" TRANSACTION", "each statement is a commit of its own"
	}
	Fail(line, "%s is not supported\n%s", name, hint)
}

// Existing reads the IF NOT EXISTS that may follow CREATE [OR REPLACE] TABLE.
func (c *Cursor) Existing(orReplace bool) Existing {
	switch keep := c.Accept("IF NOT EXISTS"); {
	case keep && orReplace:
		Fail(c.Line(), "OR REPLACE and IF NOT EXISTS cannot be used together")
	case keep:
		return Keep
	case orReplace:
		return Replace
	}
	return Refuse
}

// Match reads what follows a MERGE's WHEN.
func (c *Cursor) Match() Match {
	switch {
	case c.Accept("NOT MATCHED BY SOURCE"):
		return OnlyInTarget
	case c.Accept("NOT MATCHED BY TARGET"):
		return OnlyInSource
	case c.Expect("MATCHED", "NOT MATCHED") == "MATCHED":
		return Matched
	}
	return OnlyInSource
}
