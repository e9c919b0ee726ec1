package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// holdsJSON tells whether a column, or something within it, is marked as JSON.
func holdsJSON(field arrow.Field) bool {
	switch kind := field.Type.(type) {
	case *arrow.ListType:
		return holdsJSON(records.ItemOf(field))
	case *arrow.StructType:
		return slices.ContainsFunc(kind.Fields(), holdsJSON)
	}
	return field.Type.ID() == arrow.STRING && records.LogicalOf(field) == records.JSON
}

// typeWithJSON spells a column's type, with JSON where it is so marked.
func typeWithJSON(field arrow.Field) string {
	switch kind := field.Type.(type) {
	case *arrow.ListType:
		return typeWithJSON(records.ItemOf(field)) + "[]"
	case *arrow.MapType:
		return fmt.Sprintf("MAP(%s, %s)", typeWithJSON(kind.KeyField()), typeWithJSON(kind.ItemField()))
	case *arrow.StructType:
		var members []string
		for _, member := range kind.Fields() {
			members = append(members, Name(member.Name)+" "+typeWithJSON(member))
		}
		return "STRUCT(" + strings.Join(members, ", ") + ")"
	case *arrow.Decimal128Type:
		return fmt.Sprintf("DECIMAL(%d,%d)", kind.Precision, kind.Scale)
	}
	for _, plain := range plainForms() {
		if arrow.TypeEqual(plain.arrow, field.Type) {
			return plain.sql
		}
	}
	if holdsJSON(field) {
		return "JSON"
	}
	return "VARCHAR"
}
