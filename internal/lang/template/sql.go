package template

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

// SQL substitutes a query. Comments are left alone. Inside quotes a value is
// escaped and never read again. Outside them text from a Variable or a
// SQLParameter is SQL, whose own names, but for ENV_ ones, are resolved once;
// other text must look like a name or a number, and other values are literals.
func SQL(text string, dialect sqltext.Dialect, lookup Lookup) (sql string, warnings []string, err error) {
	w := sqlWriter{dialect: dialect, lookup: lookup, warnings: &warnings}
	if sql, err = w.whole(text, written); err != nil {
		return "", nil, err
	}
	return sql, warnings, nil
}

// SQLNames lists the variables that a query uses outside its comments.
func SQLNames(text string, dialect sqltext.Dialect) []string {
	return namesOf(sqlReferences(text, dialect, 0))
}

func sqlReferences(text string, dialect sqltext.Dialect, depth int) []reference {
	var used []reference
	rest := forDialect(references(text), text, dialect)
	tokens := tokensAround(text, rest, dialect)
	for i, token := range tokens {
		var inside []reference
		inside, rest = startingBefore(rest, token.End())
		if len(inside) > 0 && depth < maxBodyDepth && isRoutineBody(tokens, i) {
			inside = sqlReferences(token.Body(), dialect, depth+1)
		}
		if token.Kind != sqltext.Comment {
			used = append(used, inside...)
		}
	}
	return used
}

// forDialect leaves out the braces of \p{L} and \x{FEFF} in BigQuery, whose
// scripts were written with no substitution in mind.
func forDialect(used []reference, text string, dialect sqltext.Dialect) []reference {
	return slices.DeleteFunc(used, func(r reference) bool {
		return dialect.Engine == sqltext.BigQuery && r.form == plain &&
			slices.Contains([]string{`\p`, `\P`, `\x`}, text[max(0, r.start-2):r.start])
	})
}

func startingBefore(used []reference, offset int) (head, rest []reference) {
	n := 0
	for n < len(used) && used[n].start < offset {
		n++
	}
	return used[:n], used[n:]
}

// level says which names of a piece of SQL are resolved.
type level int

const (
	written   level = iota // in the flow: all
	generated              // in a variable: all but ENV_ names and expressions
	final                  // in a variable that generated SQL uses: none
)

// maxBodyDepth bounds routine bodies within routine bodies.
const maxBodyDepth = 8

// sqlWriter builds one query, or one routine body.
type sqlWriter struct {
	dialect  sqltext.Dialect
	lookup   Lookup
	warnings *[]string
	depth    int

	out []byte
	// quotes maps where each quote that holds a value starts in out, to where it ends.
	quotes map[int]int
	// atSeam is set where a value meets the text after it.
	atSeam, inCodeComment, inExec bool
}

// whole renders a text, and confirms that the server will see each quoted value where it was put.
func (w *sqlWriter) whole(text string, at level) (string, error) {
	w.quotes = map[int]int{}
	if err := w.render(text, at); err != nil {
		return "", err
	}
	sql := string(w.out)
	if len(w.quotes) > 0 {
		for _, token := range w.dialect.Tokens(sql) {
			if token.Open != "" && !token.Unclosed && w.quotes[token.Offset] == token.End() {
				delete(w.quotes, token.Offset)
			}
		}
	}
	if len(w.quotes) > 0 {
		return "", &Error{0, errors.New("a value would change where a quote of the query ends: put spaces round each {Name} that is outside quotes")}
	}
	return sql, nil
}

func (w *sqlWriter) render(text string, at level) error {
	var rest []reference
	switch at {
	case written:
		rest = references(text)
	case generated:
		rest = slices.DeleteFunc(variables(text, 0, len(text)), func(r reference) bool { return !r.isEscape() && strings.HasPrefix(r.name, "ENV_") })
	}
	rest = forDialect(rest, text, w.dialect)
	tokens, done := tokensAround(text, rest, w.dialect), 0
	for i, token := range tokens {
		if token.Offset < done {
			continue
		}
		var inside []reference
		inside, rest = startingBefore(rest, token.End())
		var err error
		switch {
		case token.Unclosed && (at != written || len(inside) > 0):
			err = &Error{token.Offset, errors.New("a quote or a comment is never closed")}
		case len(inside) == 0 || token.Kind == sqltext.Comment:
			w.copy(token)
			if at != written && i == len(tokens)-1 && token.Kind == sqltext.Comment && token.Text[0] != '/' {
				w.write("\n") // or the comment would swallow what follows the variable
			}
		case isRoutineBody(tokens, i):
			err = w.routineBody(token, at)
		case token.Open != "":
			err = w.quoted(token, inside)
		default:
			done = inside[0].end
			err = w.unquoted(inside[0], at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *sqlWriter) copy(token sqltext.Token) {
	if token.Kind == sqltext.Symbol && len(token.Text) > 1 && strings.Contains(token.Text, "*") {
		w.inCodeComment = token.Text != "*/"
	}
	if token.Is("exec") || token.Is("execute") || token.Is("select") {
		w.inExec = !token.Is("select")
	}
	w.write(token.Text)
}

// write keeps a value from joining its neighbour into a comment, a longer quote or another operator.
func (w *sqlWriter) write(text string) {
	if text == "" {
		return
	}
	if w.atSeam && len(w.out) > 0 && wouldJoin(string(w.out[max(0, len(w.out)-2):]), text) {
		w.out = append(w.out, ' ')
	}
	w.out, w.atSeam = append(w.out, text...), false
}

func wouldJoin(before, after string) bool {
	last, first := before[len(before)-1], after[0]
	switch first {
	case '-':
		return strings.IndexByte("-!%^&|~#@?", last) >= 0 || before == "!="
	case '*':
		return last == '/'
	case '/':
		return last == '*'
	case '\'', '"', '`':
		return last == first || last == '&' || 'a' <= last|0x20 && last|0x20 <= 'z'
	}
	return before == "--" && first <= ' '
}

// value looks a name up.
func (w *sqlWriter) value(r reference) (Value, error) {
	value, err := r.find(w.lookup)
	switch {
	case err != nil:
		return Value{}, err
	case value.Value == nil && value.Origin == System && r.name == "LastDataPoint":
		return Value{}, r.fail(errors.New("{LastDataPoint} has no value, because the target is empty and `incremental.initial` is not set: " +
			"set `initial` to where the first load should start"))
	case w.inCodeComment && strings.Contains(values.Text(value.Value), "*/"):
		return Value{}, r.fail(fmt.Errorf("%s holds */, which would end the /*! comment round it", r.braced()))
	}
	return value, nil
}

var nameOrNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\pL\pM\p{Nd}_]+(?:\.[\pL\pM\p{Nd}_]+)*|[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)$`)
})

func (w *sqlWriter) unquoted(r reference, at level) error {
	if r.isEscape() {
		w.write(r.braced())
		return nil
	}
	value, err := w.value(r)
	if err != nil {
		return err
	}
	w.atSeam = true
	defer func() { w.atSeam = true }()
	text, isText := value.Value.(string)
	list, isList := value.Value.([]any)
	switch {
	case r.form == literal:
	case value.Value == nil || isList && len(list) == 0:
		what := map[bool]string{true: "an empty list", false: "null"}[isList]
		if r.isExpression() {
			return r.fail(fmt.Errorf("%s is %s, which gives no SQL", r.braced(), what))
		}
		return r.fail(fmt.Errorf("%s is %s, which gives no SQL: write {%[1]s} to get NULL, or skip the node with `skip_if_false`", r.braced(), what))
	case !isText:
	case value.Origin == Variable || value.Origin == SQLParameter:
		if err := w.render(text, at+1); err != nil {
			return r.fail(fmt.Errorf("in the SQL that %s holds: %w", r.braced(), err))
		}
		return nil
	case nameOrNumber().MatchString(text):
		w.write(text)
		return nil
	default:
		fix := "write {%[1]s} or '%[1]s' to use it as text"
		switch value.Origin {
		case Parameter:
			fix += ", or declare the parameter with `type: sql`"
		case Computed:
			fix = "write '%[1]s' to use it as text; to run it as SQL, hold it in a variable whose type is sql"
		}
		return r.fail(fmt.Errorf("%[1]s is outside quotes, where its text must look like a name or a number: "+fix, r.braced()))
	}
	sql, err := w.literal(value.Value)
	if err != nil {
		return r.fail(fmt.Errorf("%s: %w", r.braced(), err))
	}
	w.write(sql)
	return nil
}

// isRoutineBody spots the dollar quote after DO or AS, which holds code rather than text.
func isRoutineBody(tokens []sqltext.Token, i int) bool {
	if !strings.HasPrefix(tokens[i].Open, "$") {
		return false
	}
	var before []sqltext.Token
	for i--; i >= 0 && len(before) < 3; i-- {
		if !tokens[i].Blank() {
			before = append(before, tokens[i])
		}
	}
	return len(before) > 0 && (before[0].Is("do") || before[0].Is("as")) || len(before) == 3 && before[1].Is("language") && before[2].Is("do")
}

func (w *sqlWriter) routineBody(token sqltext.Token, at level) error {
	if w.depth == maxBodyDepth {
		return &Error{token.Offset, fmt.Errorf("routine bodies may nest at most %d deep", maxBodyDepth)}
	}
	inner := sqlWriter{dialect: w.dialect, lookup: w.lookup, warnings: w.warnings, depth: w.depth + 1}
	body, err := inner.whole(token.Body(), at)
	if fault, ok := errors.AsType[*Error](err); ok {
		return &Error{token.Offset + len(token.Open) + fault.Offset, fault.Err}
	}
	w.enclose(token, body)
	return nil
}
