package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// maxDepth bounds the nesting of statements, queries, expressions and types.
const maxDepth = 400

type parser struct {
	*script.Cursor
	source string
	script *Script
	depth  int
	// closers holds the index of each opening parenthesis's partner.
	closers map[int]int
}

// Parse reads a whole script. Its error is a *script.Error.
func Parse(text string) (_ *Script, err error) {
	defer script.Recover(&err)
	p := &parser{Cursor: script.NewCursor(text, sqltext.BigQuery), source: text, script: &Script{}, closers: map[int]int{}}
	var open []int
	for i, token := range p.Tokens {
		if token.Is("(") {
			open = append(open, i)
		} else if token.Is(")") && len(open) > 0 {
			p.closers[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
	if p.script.Statements = p.statements(); !p.Done() {
		p.Expected("a statement")
	}
	return p.script, nil
}

// Expression reads a column's Default, and lists its calls. It fails as [script.Fail] does.
func Expression(text string) (Node, []*Call) {
	tree, err := Parse("SELECT " + text)
	script.Must(1, err)
	if query, ok := tree.Statements[0].(*Query); ok {
		if body, ok := query.Body.(*Select); ok && !body.Items[0].Star {
			return body.Items[0].Value, tree.Calls
		}
	}
	script.Fail(1, "%s is not an expression", text)
	return nil, nil
}

func (p *parser) line() Line { return Line(p.Line()) }

// descend enters a level of nesting, and returns what leaves it.
func (p *parser) descend() (ascend func()) {
	before := p.depth
	p.deepen()
	return func() { p.depth = before }
}

func (p *parser) deepen() {
	if p.depth++; p.depth > maxDepth {
		script.Fail(p.Line(), "the script nests more than %d deep", maxDepth)
	}
}

const reservedWords = ` ALL AND ANY ARRAY AS ASC ASSERT_ROWS_MODIFIED AT BETWEEN BY CASE CAST COLLATE CONTAINS CREATE CROSS CUBE CURRENT ` +
	`DEFAULT DEFINE DESC DISTINCT ELSE END ENUM ESCAPE EXCEPT EXCLUDE EXISTS EXTRACT FALSE FETCH FOLLOWING FOR FROM FULL GROUP GROUPING ` +
	`GROUPS HASH HAVING IF IGNORE IN INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT LOOKUP MERGE NATURAL NEW NO NOT NULL ` +
	`NULLS OF ON OR ORDER OUTER OVER PARTITION PRECEDING PROTO QUALIFY RANGE RECURSIVE RESPECT RIGHT ROLLUP ROWS SELECT SET SOME STRUCT ` +
	`TABLESAMPLE THEN TO TREAT TRUE UNBOUNDED UNION UNNEST USING WHEN WHERE WINDOW WITH WITHIN `

func reserved(word string) bool {
	return strings.Contains(reservedWords, " "+strings.ToUpper(word)+" ")
}

func (p *parser) seesName() bool {
	token := p.Peek(0)
	return token.Kind == sqltext.QuotedName || token.Kind == sqltext.Word && !reserved(token.Text)
}

func (p *parser) name() string {
	if token := p.Peek(0); token.Kind == sqltext.Word && reserved(token.Text) {
		script.Fail(token.Line, "syntax error: expected a name, but found %s, which is a word of SQL\nif it is a name, write `%[1]s`", token.Text)
	}
	return p.anyName()
}

// anyName also takes a reserved word, as may stand after a dot.
func (p *parser) anyName() string {
	switch token := p.Peek(0); {
	case token.Kind == sqltext.Word:
		return p.Next().Text
	case token.Kind != sqltext.QuotedName || token.Body() == "":
		p.Expected("a name")
	}
	return unquote(p.Next())
}

func (p *parser) alias() string {
	if p.Accept("AS") || p.seesName() && !p.Sees("PIVOT (", "UNPIVOT (", "UNPIVOT INCLUDE", "UNPIVOT EXCLUDE", "MATCH_RECOGNIZE (") {
		return p.name()
	}
	return ""
}

// path reads a table's name, whose project may have dashes with no backticks.
func (p *parser) path() []string {
	line, text := p.Line(), p.name()
	for token := p.Peek(0); ; token = p.Peek(0) {
		touches := token.Text != "" && token.Offset == p.Tokens[p.At-1].End()
		switch last := text[len(text)-1]; {
		case token.Is("."), touches && (token.Is("-") || token.Kind == sqltext.Number), touches && last != '.' && token.Kind == sqltext.Word && p.Tokens[p.At-1].Kind == sqltext.Number:
			text += p.Next().Text
		case last == '.', touches && last == '-':
			text += p.anyName()
		case strings.HasSuffix(text, "*") || touches && token.Is("*"):
			script.Fail(line, "a wildcard table, such as %s*, is not supported", strings.TrimSuffix(text, "*"))
		default:
			return p.checkPath(line, strings.Split(text, "."))
		}
	}
}

func (p *parser) checkPath(line int, path []string) []string {
	parts := len(path)
	for i, part := range path {
		switch {
		case part == "":
			script.Fail(line, "the name %s has an empty part", strings.Join(path, "."))
		case strings.HasPrefix(part, "__TABLES"):
			script.Fail(line, "%s is not supported\nuse INFORMATION_SCHEMA.TABLES", part)
		case !strings.EqualFold(part, "INFORMATION_SCHEMA"):
		case i != len(path)-2 || !strings.EqualFold(path[i+1], "TABLES"):
			script.Fail(line, "%s is not supported: there is only INFORMATION_SCHEMA.TABLES", strings.Join(path[i:], "."))
		default:
			parts--
		}
	}
	if parts == 3 && p.script.Project == "" {
		p.script.Project = path[0]
	}
	return path
}

// NameOf leaves the project out of a table's path.
func NameOf(line int, path []string) script.Name {
	switch n := len(path); {
	case n > 3:
		script.Fail(line, "%s is not a table's name, which is dataset.table or project.dataset.table", strings.Join(path, "."))
	case n > 1 && !strings.EqualFold(path[n-2], "_SESSION"):
		return script.Name{Dataset: path[n-2], Table: path[n-1]}
	}
	return script.Name{Table: path[len(path)-1]}
}

func (p *parser) tableName() script.Name { return NameOf(p.Line(), p.path()) }

var escapePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\(?:[0-7]{3}|[xX][[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|.)`)
})

func isBytes(token script.Token) bool { return strings.ContainsAny(token.Open, "bB") }

// unquote returns what a string or a name in backticks spells.
func unquote(token script.Token) string {
	body := strings.ReplaceAll(token.Body(), "\r\n", "\n")
	if token.Raw() {
		return body
	}
	return escapePattern().ReplaceAllStringFunc(body, func(escape string) string {
		if strings.ContainsAny(escape, "?\"'`") {
			return escape[1:]
		}
		r, _, _, err := strconv.UnquoteChar(strings.Replace(escape, `\X`, `\x`, 1), 0)
		if err != nil || !utf8.ValidRune(r) || isBytes(token) && escape[1]|0x20 == 'u' {
			script.Fail(token.Line, "%s is not an escape of BigQuery's\nwrite \\%[1]s, or use a raw string: r'…'", escape)
		}
		if isBytes(token) {
			return string([]byte{byte(r)})
		}
		return string(r)
	})
}
