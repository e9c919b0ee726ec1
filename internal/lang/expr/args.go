package expr

import (
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/values"
)

// args gives a function its arguments. Each read evaluates one, so a function reads it once, or never.
// The first failure is kept and is the call's result; reads after it give zero values.
type args struct {
	*call
	env *Env
	err error
}

func (a *args) count() int { return len(a.args) }

func (a *args) failf(format string, details ...any) any {
	if a.err == nil {
		a.err = fmt.Errorf("%s: %w", clip(a.source), fmt.Errorf(format, details...))
	}
	return nil
}

func (a *args) check(value any, err error) any {
	if err != nil {
		return a.failf("%w", err)
	}
	return value
}

func (a *args) value(i int) (value any) {
	if a.err == nil {
		value, a.err = a.args[i].eval(a.env)
	}
	return value
}

func (a *args) all() []any {
	all := make([]any, a.count())
	for i := range all {
		all[i] = a.value(i)
	}
	return all
}

// wrong fails because argument i is not what is wanted. It shows no value, which may derive from a secret.
func (a *args) wrong(i int, value any, want string) any {
	hint := ""
	text, isText := value.(string)
	switch {
	case value == nil:
		hint = "; give a default with coalesce()"
	case want == "text":
		hint = "; convert it with string()"
	case want == "a boolean" && isText:
		hint = "; the text 'true' is not a boolean: write true without quotes, or convert it with bool()"
	case want == "a boolean":
		hint = "; compare it with equals(), or convert it with bool()"
	case want == "an integer":
		hint = "; convert it with int()"
	case want == "a number" && isText:
		hint = "; convert it with int() or float()"
	case isText && (strings.Contains(want, "list") || strings.HasPrefix(text, "{")):
		hint = "; JSON text is not a list or an object until json() reads it"
	}
	return a.failf("argument %d must be %s, not %s%s", i+1, want, values.Kind(value), hint)
}

func typed[T any](a *args, i int, want string) T {
	value := a.value(i)
	result, ok := value.(T)
	if !ok {
		a.wrong(i, value, want)
	}
	return result
}

func (a *args) boolean(i int) bool { return typed[bool](a, i, "a boolean") }
func (a *args) list(i int) []any   { return typed[[]any](a, i, "a list") }

// text takes a date or timestamp as its text too, since Data Factory has them only as texts.
func (a *args) text(i int) string {
	value := a.value(i)
	if _, ok := value.(string); !ok && !isTime(value) {
		a.wrong(i, value, "text")
		return ""
	}
	return Text(value)
}

func (a *args) textOr(i int, fallback string) string {
	if i >= a.count() {
		return fallback
	}
	return a.text(i)
}

func (a *args) integer(i int) int64 {
	value := a.value(i)
	n, ok := wholeNumber(value)
	if !ok && isNumber(value) {
		a.failf("argument %d must be a whole number that fits 64 bits", i+1)
	} else if !ok {
		a.wrong(i, value, "an integer")
	}
	return n
}

// size reads a count or a position.
func (a *args) size(i int) int {
	n := a.integer(i)
	if n < 0 {
		a.failf("argument %d must not be negative", i+1)
	}
	return int(max(n, 0))
}

func (a *args) number(i int) any {
	value := a.value(i)
	if !isNumber(value) {
		a.wrong(i, value, "a number")
		return int64(0)
	}
	return value
}
