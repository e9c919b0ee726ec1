// Package expr reads and evaluates the expression language of Azure Data Factory, over the values of package values.
package expr

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/values"
)

const (
	maxSource = 64 << 10  // bytes of one expression
	maxDepth  = 100       // nested calls, brackets or JSON
	maxText   = 64 << 20  // bytes of a text that an expression builds
	maxItems  = 1_000_000 // items that range or split makes
	maxDigits = 1000      // of an exact number that an expression builds
)

// Env is what an expression can see. Using a function that is nil is an error.
type Env struct {
	Now        time.Time
	Pipeline   func(property string) (any, error) // RunId, Pipeline, TriggerTime…
	Parameters *values.Dict
	Variable   func(name string) (any, error)
	Activity   func(name string) (any, error)
	Item       func(loop string) (any, error) // item() is the loop ""
}

// Expr is a parsed expression. Several goroutines may evaluate it at once.
type Expr struct{ root node }

// Eval gives the expression's value, which may share lists and objects with env.
func (e *Expr) Eval(env Env) (any, error) { return e.root.eval(&env) }

// Text is what @{…} and string() give for a value: its plain form, with no ".0" after a whole number.
func Text(value any) string {
	if _, ok := value.(float64); ok {
		return strings.TrimSuffix(values.Text(value), ".0")
	}
	return values.Text(value)
}

// Length gives the bytes of the @{…} that text starts with, braces included.
func Length(text string) (int, error) {
	quoted := false
	for i := range len(text) {
		if text[i] == '\'' {
			quoted = !quoted
		} else if text[i] == '}' && !quoted {
			return i + 1, nil
		}
	}
	if quoted {
		return 0, fmt.Errorf("%s has a quote that is never closed; write a quote inside a text as ''", clip(text))
	}
	return 0, fmt.Errorf("%s has no closing }; write @@{ for a literal @{", clip(text))
}

// Field evaluates a whole field. @expr keeps its type. Anything else is text, in which
// @{expr} is replaced, and @@ is one @ at the start and before a brace.
func Field(text string, env Env) (any, error) {
	var out builder
	if rest, ok := strings.CutPrefix(text, "@@"); ok {
		text, out.text = rest, []byte("@")
	} else if strings.HasPrefix(text, "@") && !strings.HasPrefix(text, "@{") {
		return evaluate(text[1:], env)
	}
	for {
		at := strings.Index(text, "@{")
		if at < 0 {
			return out.add(text).result()
		}
		out.add(text[:at])
		if at > 0 && text[at-1] == '@' {
			out.add("{")
			text = text[at+2:]
			continue
		}
		size, err := Length(text[at:])
		if err != nil {
			return nil, err
		}
		value, err := evaluate(text[at+2:at+size-1], env)
		if err != nil {
			return nil, err
		}
		out.add(Text(value))
		text = text[at+size:]
	}
}

func evaluate(source string, env Env) (any, error) {
	e, err := Parse(source)
	if err != nil {
		return nil, err
	}
	return e.Eval(env)
}

var errTooLong = errors.New("the text would be longer than the limit of 64 MiB")

// builder joins texts up to maxText.
type builder struct {
	text []byte
	full bool
}

func (b *builder) add(text string) *builder {
	if b.full = b.full || len(b.text)+len(text) > maxText; !b.full {
		b.text = append(b.text, text...)
	}
	return b
}

func (b *builder) result() (any, error) {
	if b.full {
		return nil, errTooLong
	}
	return string(b.text), nil
}

// clip shortens a piece of source for a message.
func clip(source string) string {
	const most = 80
	if len(source) > most {
		source = strings.ToValidUTF8(source[:most], "") + "…"
	}
	return strings.Join(strings.Fields(source), " ")
}
