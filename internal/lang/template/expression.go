package template

import (
	"errors"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/expr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

// Expression returns the source of an @{…}, given the name that stands for it in
// [Names] and in a [Lookup].
func Expression(name string) (source string, ok bool) { return strings.CutPrefix(name, "@") }

// references finds the variables and the expressions of a text that was written in a flow.
// @{Name} is an @ and a variable, as in user:password@{Host}.
func references(text string) (found []reference) {
	done := 0
	for from := 0; ; {
		at := strings.Index(text[from:], "@{")
		if at < 0 {
			return append(found, variables(text, done, len(text))...)
		}
		r := reference{start: from + at, end: from + at + 2}
		length, err := expr.Length(text[r.start:])
		if source := text[r.end:max(r.end, r.start+length-1)]; err == nil && strings.Contains(source, "\n") {
			_, err = expr.Parse(source) // a stray @{ in a comment must not swallow the lines after it
		}
		switch {
		case r.start > done && text[r.start-1] == '@':
			r.start, r.form = r.start-1, escapedAt
		case err != nil:
			r.name, r.unclosed = "@", true
		case isVariable(text[r.start+1 : r.start+length]):
			from = r.end
			continue
		default:
			r.end = r.start + length
			r.name = "@" + text[r.start+2:r.end-1]
		}
		found = append(append(found, variables(text, done, r.start)...), r)
		done, from = r.end, r.end
	}
}

func isVariable(braced string) bool {
	if strings.HasPrefix(braced, "{{") {
		braced = braced[1:]
	}
	return referencePattern().FindString(braced) == braced
}

func (r reference) isExpression() bool { return strings.HasPrefix(r.name, "@") }

// find looks the reference up.
func (r reference) find(lookup Lookup) (Value, error) {
	if r.unclosed {
		return Value{}, r.fail(errors.New("@{ is never closed\nfor the text @{ itself, write @@{"))
	}
	value, err := lookup(r.name)
	if err != nil {
		return value, r.fail(err)
	}
	return value, nil
}

// ownText is how an expression writes the values that {Name} writes otherwise.
func (r reference) ownText(value any) (text string, ok bool) {
	if kind := values.Kind(value); r.isExpression() && (kind == "bool" || kind == "list") {
		return expr.Text(value), true
	}
	return "", false
}

// tokensAround tokenizes SQL as if its expressions, which have quotes of their own, were plain names.
func tokensAround(text string, used []reference, dialect sqltext.Dialect) []sqltext.Token {
	blanked := []byte(text)
	for _, r := range used {
		if r.isExpression() && !r.unclosed {
			copy(blanked[r.start:], "{"+strings.Repeat("x", r.end-r.start-2))
		} else if r.form == escapedAt {
			copy(blanked[r.start:], "{{{")
		}
	}
	tokens := dialect.Tokens(string(blanked))
	for i, token := range tokens {
		// A line break within an expression must not end a comment.
		if own := text[token.Offset:token.End()]; token.Kind != sqltext.Comment || !strings.Contains(own, "\n") && !strings.Contains(own, "*/") {
			tokens[i].Text = own
		}
	}
	return tokens
}
