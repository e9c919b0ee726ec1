package core

import (
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Standard spells statements as PostgreSQL does. An engine embeds it and
// replaces what differs.
type Standard struct{ SQL sqltext.Dialect }

// Dialect implements [Source].
func (s Standard) Dialect() sqltext.Dialect { return s.SQL }

// Literal implements [Syntax].
func (s Standard) Literal(column Column, text string) string {
	if records.IsNumber(column.Field) && !records.IsNonFinite([]byte(text)) || column.Field.Type.ID() == arrow.BOOL {
		return text
	}
	return s.SQL.QuoteText(text)
}

// InsertFrom implements [Syntax].
func (s Standard) InsertFrom(table string, columns []Column, query string) string {
	return "INSERT INTO " + table + " (" + s.Names("", columns) + ") " + query
}

// Update implements [Syntax].
func (s Standard) Update(table, source string, set [][2]string, where string) string {
	if source != "" {
		source = " FROM " + source + " AS s"
	}
	return "UPDATE " + table + " AS t SET " + Assignments("", set) + source + " WHERE " + where
}

// Delete implements [Syntax].
func (s Standard) Delete(table, where string) string {
	return "DELETE FROM " + table + " AS t WHERE " + where
}

// Remainder implements [Syntax].
func (Standard) Remainder(expression string, divisor int64) string {
	return expression + " % " + strconv.FormatInt(divisor, 10)
}

// Analyze implements [Syntax].
func (s Standard) Analyze(string, []Column) string { return "" }

// Names lists columns, each quoted and after a prefix such as "s.".
func (s Standard) Names(prefix string, columns []Column) string {
	return joinEach(columns, ", ", func(c Column) string { return prefix + s.SQL.QuoteName(c.Name) })
}

// Definitions implements [Syntax].
func (s Standard) Definitions(columns []Column) string {
	return joinEach(columns, ", ", func(c Column) string {
		nulls := "NULL"
		if c.NotNull {
			nulls = "NOT NULL"
		}
		return s.SQL.QuoteName(c.Name) + " " + strings.TrimSpace(c.Type+" "+c.Options) + " " + nulls
	})
}

// Assignments writes the SET list of an UPDATE, with a prefix before each column.
func Assignments(prefix string, set [][2]string) string {
	return joinEach(set, ", ", func(pair [2]string) string { return prefix + pair[0] + " = " + pair[1] })
}

func mapEach[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func joinEach[T any](items []T, separator string, text func(T) string) string {
	return strings.Join(mapEach(items, text), separator)
}

// wrap applies one of a Column's templates.
func wrap(template, expression string) string {
	if template == "" {
		return expression
	}
	return strings.ReplaceAll(template, "%s", expression)
}

const (
	always = "1 = 1"
	never  = "1 = 0"
)

func allOf(conditions ...string) string { return combine(conditions, " AND ", always) }
func anyOf(conditions ...string) string { return combine(conditions, " OR ", never) }

// combine nests conditions evenly, since engines limit the depth of an expression.
func combine(conditions []string, operator, neutral string) string {
	switch len(conditions) {
	case 0:
		return neutral
	case 1:
		return conditions[0]
	}
	left, right := combine(conditions[:len(conditions)/2], operator, neutral), combine(conditions[len(conditions)/2:], operator, neutral)
	switch neutral {
	case left:
		return right
	case right:
		return left
	}
	return "(" + left + operator + right + ")"
}
