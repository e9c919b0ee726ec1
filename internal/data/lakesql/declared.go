package lakesql

import (
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// typeKey holds a column's declared type. A Delta table keeps it.
const typeKey = "starflow.sql.type"

// noted marks the columns whose types Delta has only as plain strings.
func noted(fields []arrow.Field) *arrow.Schema {
	marked := make([]arrow.Field, len(fields))
	for i, field := range fields {
		if field.Type.ID() == arrow.TIME64 || records.LengthOf(field) > 0 {
			field = records.WithMetadata(field, typeKey, typeSQL(field))
		}
		marked[i] = field
	}
	return arrow.NewSchema(marked, nil)
}

// declared gives a table's columns back the types that [noted] marked.
func declared(schema *arrow.Schema) *arrow.Schema {
	fields := schema.Fields()
	for i, field := range fields {
		var length int
		if kind, _ := field.Metadata.GetValue(typeKey); kind == "TIME" {
			fields[i].Type = arrow.FixedWidthTypes.Time64us
		} else if _, err := fmt.Sscanf(kind, "VARCHAR(%d)", &length); err == nil {
			fields[i] = records.WithLength(field, length)
		}
	}
	return arrow.NewSchema(fields, nil)
}

// typeSQL spells a column's type as [engine.Engine.ParseType] reads it.
func typeSQL(field arrow.Field) string {
	switch kind := field.Type.(type) {
	case *arrow.Decimal128Type:
		return fmt.Sprintf("DECIMAL(%d,%d)", kind.Precision, kind.Scale)
	case *arrow.MapType:
		return fmt.Sprintf("MAP(%s, %s)", typeSQL(kind.KeyField()), typeSQL(kind.ItemField()))
	case *arrow.ListType:
		return typeSQL(records.ItemOf(field)) + "[]"
	case *arrow.StructType:
		members := make([]string, kind.NumFields())
		for i, member := range kind.Fields() {
			members[i] = engine.Name(member.Name) + " " + typeSQL(member)
		}
		return "STRUCT(" + strings.Join(members, ", ") + ")"
	}
	switch {
	case records.IsInstant(field):
		return "TIMESTAMPTZ"
	case records.LogicalOf(field) == records.JSON:
		return "JSON"
	case records.LengthOf(field) > 0:
		return fmt.Sprintf("VARCHAR(%d)", records.LengthOf(field))
	}
	return map[arrow.Type]string{
		arrow.BOOL: "BOOLEAN", arrow.INT8: "TINYINT", arrow.INT16: "SMALLINT", arrow.INT32: "INTEGER", arrow.INT64: "BIGINT",
		arrow.UINT8: "UTINYINT", arrow.UINT16: "USMALLINT", arrow.UINT32: "UINTEGER", arrow.UINT64: "UBIGINT",
		arrow.FLOAT32: "FLOAT", arrow.FLOAT64: "DOUBLE", arrow.STRING: "VARCHAR", arrow.BINARY: "BLOB",
		arrow.DATE32: "DATE", arrow.TIME64: "TIME", arrow.TIMESTAMP: "TIMESTAMP", arrow.INTERVAL_MONTH_DAY_NANO: "INTERVAL",
	}[field.Type.ID()]
}
