package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Fold returns the form in which SQL compares names: ASCII letters in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, name)
}

// Index returns the place of the column that SQL would mean by name, or -1.
func Index(schema *arrow.Schema, name string) int {
	if exact := schema.FieldIndices(name); len(exact) > 0 {
		return exact[0]
	}
	for i := range schema.NumFields() {
		if other := schema.Field(i).Name; len(other) == len(name) && Fold(other) == Fold(name) {
			return i
		}
	}
	return -1
}

// Find is like Index, but a missing column is an error that suggests another.
func Find(schema *arrow.Schema, name string) (int, error) {
	if i := Index(schema, name); i >= 0 {
		return i, nil
	}
	return 0, errors.New(unknown("column", name, Names(schema)))
}

// Names lists the names of the columns.
func Names(schema *arrow.Schema) []string {
	names := make([]string, schema.NumFields())
	for i := range names {
		names[i] = schema.Field(i).Name
	}
	return names
}

// Unused returns a name, made from stem, that no column has.
func Unused(schema *arrow.Schema, stem string) string {
	for Index(schema, stem) >= 0 {
		stem += "_"
	}
	return stem
}

// Key is an expression, for a trusted step, that is equal where a column's values are.
func Key(field arrow.Field) string {
	if records.LogicalOf(field) == records.Numeric && field.Type.ID() == arrow.STRING {
		return fmt.Sprintf(`regexp_replace(%s, '\.0*$|(\.\d*[1-9])0+$', '\1')`, Name(field.Name))
	}
	return Name(field.Name)
}

// unknown says that name is not among the known ones, and what might be meant.
func unknown(what, name string, known []string) string {
	const shown = 20
	message := fmt.Sprintf("unknown %s %q", what, name)
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return fmt.Sprintf("%s; did you mean %q?", message, nearest)
	}
	if len(known) == 0 {
		return message
	}
	if len(known) > shown {
		known = append(known[:shown:shown], "…")
	}
	return fmt.Sprintf("%s; the %ss are %s", message, what, strings.Join(known, ", "))
}

func distinctNames(fields []arrow.Field) error {
	if len(fields) == 0 {
		return errors.New("there are no columns")
	}
	seen := make(map[string]string, len(fields))
	for i, field := range fields {
		switch earlier, repeated := seen[Fold(field.Name)]; {
		case field.Name == "":
			return fmt.Errorf("column %d has no name; give it one", i+1)
		case repeated && earlier == field.Name:
			return fmt.Errorf("two columns are named %q; give one another name, or leave it out", earlier)
		case repeated:
			return fmt.Errorf("SQL cannot tell the columns %q and %q apart; rename one", earlier, field.Name)
		}
		seen[Fold(field.Name)] = field.Name
	}
	return nil
}
