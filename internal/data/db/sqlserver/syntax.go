package sqlserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// countRows follows a statement, whose own count would include the rows of its triggers.
const countRows = ";\nSELECT ROWCOUNT_BIG() AS changed"

// Traits implements core.Syntax. Rows are always staged: a bulk copy into the
// table itself would have to write its code pages, and cannot keep identity values.
func (e *engine) Traits() core.Traits { return core.Traits{OneRow: "SELECT TOP 1 %s"} }

// Literal implements core.Syntax. A date is cast to datetime2, which outranks
// the older types in a comparison, and so is neither rounded nor out of their range.
func (e *engine) Literal(column core.Column, text string) string {
	kind, _ := column.Codec.(columnType)
	switch id := column.Field.Type.ID(); {
	case id == arrow.BOOL && text == "true":
		return "1"
	case id == arrow.BOOL:
		return "0"
	case id == arrow.BINARY:
		return fmt.Sprintf("0x%x", text)
	case records.IsNumber(column.Field):
		return text
	case records.IsInstant(column.Field):
		return "CAST('" + text + "' AS datetimeoffset)"
	case kind.is("datetime"): // as datetime2, its .007 would be .0066667
		return "CAST('" + strings.Replace(text, " ", "T", 1) + "' AS datetime)"
	case records.IsCalendar(column.Field):
		return "CAST('" + text + "' AS datetime2)"
	}
	return e.unicode(text)
}

// InsertFrom implements core.Syntax.
func (e *engine) InsertFrom(table string, columns []core.Column, query string) string {
	insert := e.Standard.InsertFrom(table, columns, query)
	if slices.ContainsFunc(columns, func(column core.Column) bool { return column.Identity }) {
		return "SET IDENTITY_INSERT " + table + " ON;\n" + insert + countRows + ";\nSET IDENTITY_INSERT " + table + " OFF"
	}
	return insert
}

// Update implements core.Syntax.
func (e *engine) Update(table, source string, set [][2]string, where string) string {
	if source != "" {
		source = " CROSS JOIN " + source + " AS s"
	}
	return "UPDATE t SET " + core.Assignments("", set) + " FROM " + table + " AS t" + source + " WHERE " + where
}

// Delete implements core.Syntax.
func (e *engine) Delete(table, where string) string {
	return "DELETE t FROM " + table + " AS t WHERE " + where
}
