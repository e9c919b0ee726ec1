package template

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

var quotedList = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'\s*,\s*N?'`) })

// quoted writes a string or a quoted name that holds references.
func (w *sqlWriter) quoted(token sqltext.Token, inside []reference) error {
	var body strings.Builder
	done := len(token.Open)
	for _, r := range inside {
		own := token.Text[done : r.start-token.Offset]
		body.WriteString(own)
		done = r.end - token.Offset
		if r.isEscape() {
			body.WriteString(r.braced())
			continue
		}
		value, err := w.value(r)
		if err != nil {
			return err
		}
		alone := r.end-r.start == len(token.Body())
		switch backslashes := len(own) - len(strings.TrimRight(own, `\`)); {
		case token.Backslashes && backslashes%2 == 1:
			return r.fail(fmt.Errorf(`the backslash before %s would escape its first character: write \\ for a backslash`, r.braced()))
		case alone && r.form == literal && (token.Open == "'" || w.dialect.Engine == sqltext.BigQuery):
			return r.fail(fmt.Errorf("{%[1]s} brings its own quotes: write {%[1]s} or '%[1]s'", r.braced()))
		case alone && token.Open == "'" && w.needsCast(value.Value):
			sql, err := w.dialect.Literal(value.Value)
			w.write(" " + sql)
			return err
		}
		text, err := w.textOf(value.Value, r)
		if err == nil {
			text, err = w.dialect.Escape(token, text)
		}
		if err != nil {
			return r.fail(fmt.Errorf("%s: %w", r.braced(), err))
		}
		body.WriteString(text)
	}
	w.enclose(token, body.String()+token.Text[done:len(token.Text)-len(token.Close)])
	return nil
}

func (w *sqlWriter) enclose(token sqltext.Token, body string) {
	text := w.dialect.Enclose(token, body)
	if !strings.HasPrefix(text, token.Open) && len(w.out) > 0 && strings.IndexByte(" \t\n(,=", w.out[len(w.out)-1]) < 0 {
		w.write(" ") // LIKE'é' must not become LIKEN'é'
	}
	w.write(text)
	w.quotes[len(w.out)-len(text)] = len(w.out)
}

// textOf gives what a value reads as inside quotes, before escaping.
func (w *sqlWriter) textOf(value any, r reference) (string, error) {
	if r.form == literal {
		return w.dialect.Literal(value)
	}
	if text, ok := r.ownText(value); ok {
		return text, nil
	}
	switch value := value.(type) {
	case []byte:
		return "", errors.New("bytes cannot stand inside quotes: write the name outside them")
	case time.Time:
		return w.dialect.TimeText(value), nil
	case []any:
		if len(value) == 0 {
			return "", nil
		}
		if slices.ContainsFunc(value, func(item any) bool { return values.Kind(item) != "number" }) {
			w.warnOfList(r)
		}
		return w.dialect.Literal(value)
	case string:
		if quotedList().MatchString(value) {
			w.warnOfList(r)
		}
	}
	return values.Text(value), nil
}

func (w *sqlWriter) warnOfList(r reference) {
	warning := fmt.Sprintf("%[1]s is inside quotes, so it was escaped as one text, but it looks like an already quoted list: "+
		"make it a list, and write IN (%[1]s) with no quotes", r.braced())
	if !slices.Contains(*w.warnings, warning) {
		*w.warnings = append(*w.warnings, warning)
	}
}

// needsCast reports whether a value is a timestamp that plain quotes would not carry.
func (w *sqlWriter) needsCast(value any) bool {
	if values.Kind(value) != "timestamp" {
		return false
	}
	sql, _ := w.literal(value)
	return sql[0] != '\''
}

// literal is the dialect's, but for the arguments of T-SQL's EXEC, which cannot be expressions.
func (w *sqlWriter) literal(value any) (string, error) {
	if w.inExec && values.Kind(value) == "timestamp" {
		return "'" + w.dialect.TimeText(value) + "'", nil
	}
	return w.dialect.Literal(value)
}
