package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/records"
)

const sourceMark = "starflow.source"

// MarkSource marks the column that holds the names of sources, so that it is
// known after a rename.
func MarkSource(field arrow.Field) arrow.Field {
	return records.WithMetadata(field, sourceMark, field.Name)
}

// SourceField returns what the column that an extract named as its
// source_column is called in a schema, or "" if it is gone.
func SourceField(schema *arrow.Schema, column string) string {
	if schema == nil || column == "" {
		return ""
	}
	if at := ColumnIndex(schema, column); at >= 0 {
		return schema.Field(at).Name
	}
	for _, field := range schema.Fields() {
		if original, _ := field.Metadata.GetValue(sourceMark); original == column {
			return field.Name
		}
	}
	return ""
}

// ColumnIndex finds a column by its exact name, or else in any letter case. It
// returns -1 where there is none.
func ColumnIndex(schema *arrow.Schema, name string) int {
	if exact := schema.FieldIndices(name); len(exact) > 0 {
		return exact[0]
	}
	return slices.IndexFunc(schema.Fields(), func(field arrow.Field) bool { return strings.EqualFold(field.Name, name) })
}

// CheckKeys refuses keys that leave out the source column, if there is one.
func CheckKeys(keys []string, sourceColumn string) error {
	if sourceColumn == "" || lists.ContainsFold(keys, sourceColumn) {
		return nil
	}
	return fmt.Errorf("the keys leave out the source_column %q, so one source's rows would overwrite another's\nwrite keys: [%[1]s, %s]",
		sourceColumn, strings.Join(keys, ", "))
}
