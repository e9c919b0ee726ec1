// Package spark rewrites Spark SQL for DuckDB: always the spellings that only
// Spark has and, if asked, those that both have with different meanings.
package spark

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Some rewrites repeat an argument, so both nesting and size need a bound.
const maxDepth, maxBytes = 500, 64 << 20

func dialect() sqltext.Dialect { return sqltext.Dialect{Engine: sqltext.DuckDB} }

// Rewrite returns a query or an expression in DuckDB's dialect, with no
// comments and no final semicolon. Its brackets are balanced, so it can be
// placed within other SQL. What DuckDB already reads is left as it is.
func Rewrite(sql string) (string, error) { return (&rewriter{}).rewrite(dialect().Tokens(sql)) }

// Translate is [Rewrite], but gives Spark's meaning also to what DuckDB reads otherwise.
func Translate(sql string) (string, error) {
	tokens := sqltext.Dialect{Engine: sqltext.Spark}.Tokens(sql)
	for i, token := range tokens {
		if token.Kind == sqltext.String && !token.Unclosed && token.Open[0]|0x20 != 'x' {
			tokens[i] = sqltext.Token{Kind: sqltext.String, Text: dialect().QuoteText(plainText(token)), Open: "'", Close: "'"}
		}
	}
	return (&rewriter{asSpark: true}).rewrite(tokens)
}

// Spellings are the first that some SQL has of each kind, or "".
type Spellings struct {
	// OnlySpark is one that DuckDB lacks, and Differing one that the two read differently.
	OnlySpark, Differing string
}

// Survey finds what would leave the dialect of some SQL in doubt.
func Survey(sql string) Spellings {
	r := &rewriter{}
	_, _ = r.rewrite(dialect().Tokens(sql)) // a fault is for Rewrite to report
	return r.found
}

type rewriter struct {
	tokens  []sqltext.Token
	asSpark bool
	found   Spellings
}

func (r *rewriter) rewrite(tokens []sqltext.Token) (string, error) {
	for i, token := range tokens {
		if token.Unclosed {
			return "", fmt.Errorf("a quote or a comment is never closed: %.40s", token.Text)
		}
		if token.Kind == sqltext.Comment {
			tokens[i] = sqltext.Token{Kind: sqltext.Space, Text: " "}
		}
	}
	for len(tokens) > 0 && (tokens[len(tokens)-1].Blank() || tokens[len(tokens)-1].Is(";")) {
		tokens = tokens[:len(tokens)-1]
	}
	r.tokens = tokens
	items, err := r.items("", 0)
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(join(items)), nil
}

// onlySpark notes a spelling, and returns its rewriting.
func (r *rewriter) onlySpark(spelling, sql string) string {
	r.found.OnlySpark = cmp.Or(r.found.OnlySpark, spelling)
	return sql
}

// differing notes a spelling, and tells whether Spark's meaning is wanted.
func (r *rewriter) differing(spelling string) bool {
	r.found.Differing = cmp.Or(r.found.Differing, spelling)
	return r.asSpark
}

// An item is what stands between two commas.
type item struct {
	sql string
	// tokens are those outside brackets, but for blanks. A bracket stands for all that it holds.
	tokens []sqltext.Token
}

func join(items []item) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.sql
	}
	return strings.Join(texts, ",")
}

// draft is an item in the making.
type draft struct {
	sql    []byte
	tokens []sqltext.Token
	// operand is where the latest value starts, such as a.b[1] or f(x).
	operand int
	// ordering means that the item is one of an ORDER BY.
	ordering bool
}

func (d *draft) last() sqltext.Token {
	if len(d.tokens) == 0 {
		return sqltext.Token{}
	}
	return d.tokens[len(d.tokens)-1]
}

// endsInValue tells whether a [ would now be a subscript, and not the start of a list.
func (d *draft) endsInValue() bool {
	last := d.last()
	return len(d.sql) > 0 && d.sql[len(d.sql)-1] > ' ' && !last.Is("array") &&
		(last.Kind == sqltext.Word || last.Kind == sqltext.QuotedName || last.Is("(") || last.Is("["))
}

// peek returns the next token that is not blank.
func (r *rewriter) peek() (sqltext.Token, int) {
	at := slices.IndexFunc(r.tokens, func(token sqltext.Token) bool { return !token.Blank() })
	if at < 0 {
		return sqltext.Token{}, 0
	}
	return r.tokens[at], at
}

// take consumes the next token if it is this keyword or symbol.
func (r *rewriter) take(text string) bool {
	next, at := r.peek()
	if next.Is(text) {
		r.tokens = r.tokens[at+1:]
	}
	return next.Is(text)
}

// items rewrites up to the closing bracket, or to the end if that is "".
func (r *rewriter) items(closing string, depth int) ([]item, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("brackets may nest at most %d deep", maxDepth)
	}
	var items []item
	d := &draft{}
	finish := func() {
		r.endOrdering(d)
		items = append(items, item{string(d.sql), d.tokens})
	}
	for len(r.tokens) > 0 {
		token := r.tokens[0]
		r.tokens = r.tokens[1:]
		switch {
		case token.Is(","):
			next := &draft{ordering: d.ordering}
			finish()
			d = next
		case closing != "" && token.Is(closing):
			finish()
			return items, nil
		case token.Is(")"), token.Is("]"), token.Is("}"):
			return nil, fmt.Errorf("%q closes no bracket", token.Text)
		default:
			if err := r.add(d, token, depth); err != nil {
				return nil, err
			}
		}
	}
	if closing != "" {
		return nil, fmt.Errorf("a %q is missing\nwithin YAML's […] or {…}, put quotes around an entry that has a comma", closing)
	}
	finish()
	return items, nil
}

func (r *rewriter) endOrdering(d *draft) {
	if d.ordering && r.asSpark {
		d.sql = append(d.sql, withNullsFirst(d.last())...)
	}
	d.ordering = false
}

// add puts a token, and those after it that belong to it, at the end of an item.
func (r *rewriter) add(d *draft, token sqltext.Token, depth int) error {
	if token.Blank() {
		d.sql = append(d.sql, token.Text...)
		return nil
	}
	last := d.last()
	endsOrdering := slices.ContainsFunc([]string{"limit", "offset", "rows", "range"}, token.Is)
	if endsOrdering && len(d.tokens) > 0 && !last.Is("by") && !last.Is(".") {
		r.endOrdering(d)
	}
	continues := token.Is(".") || last.Is(".") || token.Is("::") || last.Is("::") || (token.Is("[") || token.Is("(")) && d.endsInValue()
	if !continues {
		d.operand = len(d.sql)
	}
	text, err := r.one(d, token, depth)
	if err != nil {
		return err
	}
	d.sql = append(d.sql, text...)
	if len(d.sql) > maxBytes {
		return errors.New("the SQL is too long")
	}
	if token.Kind == sqltext.Word && text != token.Text {
		token = sqltext.Token{Kind: sqltext.Symbol, Text: "("}
	}
	d.ordering = d.ordering || token.Is("by") && last.Is("order")
	d.tokens = append(d.tokens, token)
	return nil
}

// one rewrites a token, and those after it that belong to it.
func (r *rewriter) one(d *draft, token sqltext.Token, depth int) (string, error) {
	next, _ := r.peek()
	switch bracket := strings.Index("([{", token.Text); {
	case token.Kind == sqltext.Symbol && bracket >= 0:
		return r.bracket(d, token.Text, ")]}"[bracket:bracket+1], depth)
	case token.Kind == sqltext.QuotedName && token.Open == "`":
		return r.onlySpark(token.Text, dialect().QuoteName(token.Name())), nil
	case token.Is("<=>"):
		return r.onlySpark("<=>", " IS NOT DISTINCT FROM "), nil
	case token.Is("^") && r.differing("^"):
		return "", errors.New("the ^ of Spark is not supported; write xor(a, b), or pow(a, b) for a power")
	case token.Kind != sqltext.Word:
		return r.shared(d, token, next), nil
	case d.last().Is("."):
	case token.Is("left") && (next.Is("semi") || next.Is("anti")):
		return r.onlySpark("LEFT "+next.Text, ""), nil
	case token.Is("not") && r.take("rlike"):
		return r.onlySpark("RLIKE", " !~ "), nil
	case token.Is("rlike"):
		return r.onlySpark("RLIKE", " ~ "), nil
	case next.Is("(") && (isRewritten(token.Text) || isShared(token.Text)):
		r.take("(")
		arguments, err := r.items(")", depth+1)
		if err != nil {
			return "", err
		}
		return r.call(token.Text, arguments)
	}
	return token.Text, nil
}

func (r *rewriter) bracket(d *draft, opening, closing string, depth int) (string, error) {
	isSubscript := opening == "[" && d.endsInValue()
	items, err := r.items(closing, depth+1)
	if err != nil {
		return "", err
	}
	_, isKey := items[0].literal()
	isSlice := slices.ContainsFunc(items[0].tokens, func(token sqltext.Token) bool { return token.Is(":") })
	if isSubscript && len(items) == 1 && len(items[0].tokens) > 0 && !isKey && !isSlice && r.differing("["+items[0].sql+"]") {
		return subscript(string(d.sql[d.operand:]), items[0].sql), nil
	}
	return opening + join(items) + closing, nil
}

// shared rewrites a quoted text or an operator that both dialects have.
func (r *rewriter) shared(d *draft, token, next sqltext.Token) string {
	last := d.last()
	isPattern := last.Is("like") || last.Is("ilike")
	switch {
	case token.Open == "'" && strings.Contains(token.Text, `\`):
		if r.differing("the backslash in "+token.Text) && isPattern && !next.Is("escape") {
			return token.Text + ` ESCAPE '\'`
		}
	case token.Open == `"` && !next.Is(".") && (isPattern || slices.ContainsFunc([]string{"=", "<>", "!=", "then", "else"}, last.Is)):
		r.differing(token.Text) // which is text in Spark, and so does not come here
	case token.Is("::") && isWholeType(next) && r.differing("::"+next.Text):
		r.take(next.Text)
		value := string(d.sql[d.operand:])
		d.sql = d.sql[:d.operand]
		return truncating("CAST", value, next.Text)
	}
	return token.Text
}

func (r *rewriter) call(written string, arguments []item) (string, error) {
	name, unchanged := strings.ToLower(written), written+"("+join(arguments)+")"
	if isShared(name) {
		sql, err := sharedCall(name, arguments)
		if (sql != "" || err != nil) && r.differing(written+"(…)") {
			return sql, err
		}
		return unchanged, nil
	}
	sql, err := call(written, arguments)
	if sql != unchanged && !isIntervalStep(name, arguments) {
		r.onlySpark(written+"(…)", sql)
	}
	return sql, err
}
