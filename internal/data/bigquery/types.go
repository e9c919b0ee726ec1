package bigquery

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

type dataType = syntax.Type

func typeOf(kind syntax.Kind) dataType { return dataType{Kind: kind} }

func arrayOf(item dataType) dataType { return dataType{Kind: syntax.Array, Item: &item} }

func isTemporal(kind syntax.Kind) bool {
	return kind == syntax.Date || kind == syntax.Datetime || kind == syntax.Time || kind == syntax.Timestamp
}

func mapped[T, U any](items []T, f func(T) U) []U {
	result := make([]U, len(items))
	for i, item := range items {
		result[i] = f(item)
	}
	return result
}

// memberName is what a struct's field is called in DuckDB, and in a table.
func memberName(t dataType, i int) string {
	name := t.Fields[i].Name
	if name == "" || slices.ContainsFunc(t.Fields[:i], func(f syntax.Field) bool { return strings.EqualFold(f.Name, name) }) {
		return fmt.Sprintf("_field_%d", i+1)
	}
	return name
}

// sqlType is the DuckDB type in which values are computed. It is "" for a type
// that BigQuery lacks, whose values are only passed on.
func sqlType(t dataType) string {
	switch t.Kind {
	case syntax.Int, syntax.Null:
		return "BIGINT"
	case syntax.Float:
		return "DOUBLE"
	case syntax.Numeric:
		return "DECIMAL(38,9)"
	case syntax.BigNumeric:
		return fmt.Sprintf("DECIMAL(38,%d)", t.Scale)
	case syntax.String, syntax.JSON:
		return "VARCHAR"
	case syntax.Bytes:
		return "BLOB"
	case syntax.Datetime:
		return "TIMESTAMP"
	case syntax.Timestamp:
		return "TIMESTAMPTZ"
	case syntax.Bool, syntax.Date, syntax.Time:
		return string(t.Kind)
	case syntax.Array:
		if item := sqlType(*t.Item); item != "" {
			return item + "[]"
		}
	case syntax.Struct:
		members := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			kind := sqlType(field.Type)
			if members[i] = engine.Name(memberName(t, i)) + " " + kind; kind == "" {
				return ""
			}
		}
		return "STRUCT(" + strings.Join(members, ", ") + ")"
	}
	return ""
}

// sameType leaves out the sizes of STRING(n) and NUMERIC(p, s), which only bind a column.
func sameType(a, b dataType) bool { return a.String() == b.String() && sqlType(a) == sqlType(b) }

// typeOfField is a column's type. In plain files, BigQuery takes a time with no zone to be in UTC.
func typeOfField(field arrow.Field, inferred bool) dataType {
	switch kind := field.Type.(type) {
	case *arrow.Decimal128Type:
		if kind.Scale > 9 {
			return dataType{Kind: syntax.BigNumeric, Size: int(kind.Precision), Scale: int(kind.Scale)}
		}
		return dataType{Kind: syntax.Numeric, Size: int(kind.Precision), Scale: int(kind.Scale)}
	case *arrow.TimestampType:
		if inferred || records.IsInstant(field) {
			return typeOf(syntax.Timestamp)
		}
		return typeOf(syntax.Datetime)
	case *arrow.ListType:
		return arrayOf(typeOfField(records.ItemOf(field), inferred))
	case *arrow.StructType:
		return dataType{Kind: syntax.Struct, Fields: mapped(kind.Fields(), func(member arrow.Field) syntax.Field {
			return syntax.Field{Name: member.Name, Type: typeOfField(member, inferred)}
		})}
	}
	switch id := field.Type.ID(); {
	case arrow.IsInteger(id):
		return typeOf(syntax.Int)
	case arrow.IsFloating(id):
		return typeOf(syntax.Float)
	case records.LogicalOf(field) == records.JSON:
		return typeOf(syntax.JSON)
	case id == arrow.STRING:
		return dataType{Kind: syntax.String, Size: records.LengthOf(field)}
	case id == arrow.NULL:
		return typeOf(syntax.Null)
	}
	for kind, plain := range plainTypes() {
		if plain.ID() == field.Type.ID() {
			return typeOf(kind)
		}
	}
	return typeOf(syntax.Kind(strings.ToUpper(field.Type.Name())))
}

func plainTypes() map[syntax.Kind]arrow.DataType {
	return map[syntax.Kind]arrow.DataType{
		syntax.Bool: arrow.FixedWidthTypes.Boolean, syntax.Bytes: arrow.BinaryTypes.Binary, syntax.Int: arrow.PrimitiveTypes.Int64,
		syntax.Float: arrow.PrimitiveTypes.Float64, syntax.Date: arrow.FixedWidthTypes.Date32, syntax.Time: arrow.FixedWidthTypes.Time64us,
		syntax.Datetime: records.Zoneless, syntax.Timestamp: records.Instant,
	}
}

// defaultKey holds a column's DEFAULT, as it was written. A Delta table keeps it.
const defaultKey = "starflow.sql.bigquery_default"

// fieldOf is the column of a table that a definition makes.
func fieldOf(definition syntax.Field) arrow.Field {
	t := definition.Type
	field := arrow.Field{Name: definition.Name, Type: plainTypes()[t.Kind], Nullable: !definition.NotNull}
	if definition.Default != "" {
		field = records.WithMetadata(field, defaultKey, definition.Default)
	}
	switch t.Kind {
	case syntax.Null:
		field.Type = arrow.PrimitiveTypes.Int64
	case syntax.Numeric, syntax.BigNumeric:
		if field.Type = (&arrow.Decimal128Type{Precision: 38, Scale: 9}); t.Size > 0 {
			field.Type = &arrow.Decimal128Type{Precision: int32(t.Size), Scale: int32(t.Scale)}
		}
	case syntax.String:
		field.Type = arrow.BinaryTypes.String
		return records.WithLength(field, t.Size)
	case syntax.JSON:
		field.Type = arrow.BinaryTypes.String
		return records.WithLogical(field, records.JSON)
	case syntax.Array:
		list := records.ListOf(fieldOf(syntax.Field{Name: field.Name, Type: *t.Item}))
		if field.Type = list.Type; records.LogicalOf(list) != "" {
			return records.WithLogical(field, records.LogicalOf(list))
		}
	case syntax.Struct:
		members := make([]arrow.Field, len(t.Fields))
		for i, member := range t.Fields {
			member.Name = memberName(t, i)
			members[i] = fieldOf(member)
		}
		field.Type = arrow.StructOf(members...)
	}
	return field
}
