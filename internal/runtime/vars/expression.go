package vars

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/expr"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/values"
)

// Beside variables, a table holds what only expressions can name: the results
// of nodes and the items of loops. Their names are spelt as expressions spell them.

// Activity is the name of a node's result.
func Activity(id string) string { return "activity('" + id + "')" }

// ActivityOf returns the id of the node whose result a name is.
func ActivityOf(name string) (id string, ok bool) {
	id, ok = strings.CutPrefix(name, "activity('")
	return strings.TrimSuffix(id, "')"), ok
}

// Item is the name of a loop's current item or, for "", of the innermost loop's.
func Item(loop string) string {
	if loop == "" {
		return "item()"
	}
	return "items('" + loop + "')"
}

// IsVariable reports whether a name is not that of a result or an item.
func IsVariable(name string) bool { return !strings.HasSuffix(name, ")") }

// References lists what the source of an expression reads.
func References(source string) ([]expr.Reference, error) {
	if source == "" {
		return nil, errors.New("@{ is never closed, or is empty\nfor the text @{ itself, write @@{")
	}
	parsed, err := expr.Parse(source)
	if err != nil {
		return nil, err
	}
	return parsed.References(), nil
}

// NameOf is the name that a reference has in a table, or "" where it is computed or has none.
func NameOf(reference expr.Reference) string {
	switch {
	case reference.Kind == expr.Pipeline:
		if strings.EqualFold(reference.Name, RunID) {
			return RunID
		}
		return ""
	case reference.Kind == expr.Item:
		return Item(reference.Name)
	case reference.Kind == expr.Activity && reference.Name != "":
		return Activity(reference.Name)
	}
	return reference.Name
}

// Pipeline is what pipeline() tells of a run, beside its parameters.
type Pipeline struct {
	Now        time.Time
	Properties *values.Dict
	Parameters *values.Dict
}

// Env is the table as an expression sees it.
func (t *Table) Env() expr.Env {
	value := func(name string) (any, error) {
		found, err := t.entry(name)
		return found.Value, err
	}
	return expr.Env{
		Now: t.Pipeline.Now, Parameters: t.Pipeline.Parameters,
		Pipeline: func(property string) (any, error) {
			for name, value := range t.Pipeline.Properties.All() {
				if strings.EqualFold(name, property) {
					return value, nil
				}
			}
			return nil, fmt.Errorf("pipeline() has no %s\nit has parameters, %s", property, strings.Join(t.Pipeline.Properties.Keys(), ", "))
		},
		Variable: func(name string) (any, error) {
			if entry, _ := t.Get(name); entry.Value != nil && entry.IsParameter() {
				return nil, fmt.Errorf("%s is a parameter\nwrite pipeline().parameters.%[1]s", name)
			}
			return value(name)
		},
		Activity: func(id string) (any, error) { return value(Activity(id)) },
		Item:     func(loop string) (any, error) { return value(Item(loop)) },
	}
}

// evaluate gives the value of @{source}. It is SQL only if it is the very text of something declared as `type: sql`.
func (t *Table) evaluate(source string) (template.Value, error) {
	parsed, err := expr.Parse(source)
	if err != nil {
		return template.Value{}, err
	}
	value, err := parsed.Eval(t.Env())
	if err != nil && slices.ContainsFunc(parsed.References(), t.isResult) {
		err = &ResultError{err}
	}
	found := template.Value{Value: value, Origin: template.Computed}
	if text, isText := value.(string); isText {
		for _, reference := range parsed.References() {
			if entry, _ := t.Get(NameOf(reference)); (entry.Origin == template.SQLParameter || entry.Type == "sql") && entry.Value == text {
				found.Origin = template.Variable
			}
		}
	}
	return found, err
}

// ResultError is the failure of an expression over what nodes have worked out, so that the data may be at fault and not the flow.
type ResultError struct{ error }

func (e *ResultError) Unwrap() error { return e.error }

func (t *Table) isResult(reference expr.Reference) bool {
	entry, known := t.Get(NameOf(reference))
	return known && (reference.Kind == expr.Activity || entry.Assigned)
}
