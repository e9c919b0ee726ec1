// Package spark rewrites the common spellings of Spark SQL for DuckDB, with
// Spark's meaning. What DuckDB already reads is left as it is.
package spark

import (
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
// placed within other SQL.
func Rewrite(sql string) (string, error) {
	tokens := dialect().Tokens(sql)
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
	r := &rewriter{tokens: tokens}
	items, err := r.items("", 0)
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(join(items)), nil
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

type rewriter struct{ tokens []sqltext.Token }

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
	var sql strings.Builder
	var outer []sqltext.Token
	for len(r.tokens) > 0 {
		token := r.tokens[0]
		r.tokens = r.tokens[1:]
		switch {
		case token.Is(","), closing != "" && token.Is(closing):
			items, outer = append(items, item{sql.String(), outer}), nil
			if sql.Reset(); !token.Is(",") {
				return items, nil
			}
			continue
		case token.Is(")"), token.Is("]"), token.Is("}"):
			return nil, fmt.Errorf("%q closes no bracket", token.Text)
		}
		qualified := len(outer) > 0 && outer[len(outer)-1].Is(".")
		text, err := r.one(token, qualified, depth)
		if err != nil {
			return nil, err
		}
		if sql.WriteString(text); sql.Len() > maxBytes {
			return nil, errors.New("the SQL is too long")
		}
		if !token.Blank() {
			if token.Kind == sqltext.Word && text != token.Text {
				token = sqltext.Token{Kind: sqltext.Symbol, Text: "("}
			}
			outer = append(outer, token)
		}
	}
	if closing != "" {
		return nil, fmt.Errorf("a %q is missing\nwithin YAML's […] or {…}, put quotes around an entry that has a comma", closing)
	}
	return append(items, item{sql.String(), outer}), nil
}

// one rewrites a token, and those after it that belong to it.
func (r *rewriter) one(token sqltext.Token, qualified bool, depth int) (string, error) {
	if token.Blank() {
		return token.Text, nil
	}
	next, _ := r.peek()
	switch bracket := strings.Index("([{", token.Text); {
	case token.Kind == sqltext.Symbol && bracket >= 0:
		closing := ")]}"[bracket : bracket+1]
		items, err := r.items(closing, depth+1)
		return token.Text + join(items) + closing, err
	case token.Kind == sqltext.QuotedName && token.Open == "`":
		return dialect().QuoteName(token.Name()), nil
	case token.Is("<=>"):
		return " IS NOT DISTINCT FROM ", nil
	case token.Kind != sqltext.Word || qualified:
	case token.Is("left") && (next.Is("semi") || next.Is("anti")):
		return "", nil
	case token.Is("not") && r.take("rlike"):
		return " !~ ", nil
	case token.Is("rlike"):
		return " ~ ", nil
	case next.Is("(") && isRewritten(token.Text):
		r.take("(")
		arguments, err := r.items(")", depth+1)
		if err != nil {
			return "", err
		}
		return call(token.Text, arguments)
	}
	return token.Text, nil
}
