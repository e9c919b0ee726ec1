package firebird

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Traits implements core.Syntax.
func (e *engine) Traits() core.Traits {
	return core.Traits{DDLCommits: true, NestedLoops: true, DistinctFrom: true, NoWindows: e.version < 3, OneRow: "SELECT FIRST 1 %s"}
}

// Literal implements core.Syntax. A text takes its column's character set, since it may be compared by its bytes.
func (e *engine) Literal(column core.Column, text string) string {
	kind, _ := column.Codec.(sqlType)
	switch {
	case column.Field.Type.ID() == arrow.BINARY:
		return fmt.Sprintf("x'%x'", text)
	case !records.IsPlainText(column.Field) || kind.charset == "":
		return e.Standard.Literal(column, text)
	case len(text) <= maxCharacters:
		return fmt.Sprintf("CAST(%s AS VARCHAR(%d) CHARACTER SET %s)", e.SQL.QuoteText(text), max(1, len(text)), kind.charset)
	}
	pieces := []string{"CAST('' AS BLOB SUB_TYPE TEXT CHARACTER SET " + kind.charset + ")"}
	for piece := range slices.Chunk([]rune(text), maxCharacters) { // a literal is no longer than a VARCHAR
		pieces = append(pieces, e.SQL.QuoteText(string(piece)))
	}
	return "(" + strings.Join(pieces, " || ") + ")"
}

// Definitions implements core.Syntax. Firebird has no NULL clause, and a collation comes last.
func (e *engine) Definitions(columns []core.Column) string {
	definitions := make([]string, len(columns))
	for i, column := range columns {
		charset, collation, collated := strings.Cut(column.Options, " COLLATE ")
		words := []string{e.SQL.QuoteName(column.Name), column.Type, charset}
		if column.NotNull {
			words = append(words, "NOT NULL")
		}
		if collated {
			words = append(words, "COLLATE", collation)
		}
		definitions[i] = strings.TrimSpace(strings.Join(words, " "))
	}
	return strings.Join(definitions, ", ")
}

// InsertFrom implements core.Syntax.
func (e *engine) InsertFrom(table string, columns []core.Column, query string) string {
	if slices.ContainsFunc(columns, func(column core.Column) bool { return column.Identity }) {
		query = "OVERRIDING SYSTEM VALUE " + query
	}
	return e.Standard.InsertFrom(table, columns, query)
}

// Update implements core.Syntax.
func (e *engine) Update(table, source string, set [][2]string, where string) string {
	if source == "" {
		return e.Standard.Update(table, source, set, where)
	}
	return "MERGE INTO " + table + " AS t USING " + source + " AS s ON " + where + " WHEN MATCHED THEN UPDATE SET " + core.Assignments("t.", set)
}

// Remainder implements core.Syntax.
func (e *engine) Remainder(expression string, divisor int64) string {
	return fmt.Sprintf("MOD(%s, %d)", expression, divisor)
}
