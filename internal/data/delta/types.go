package delta

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// primitive is what one of Delta's types is in records and in SQL.
type primitive struct {
	arrow arrow.DataType
	sql   string
}

var primitives = sync.OnceValue(func() map[string]primitive {
	return map[string]primitive{
		"boolean":    {arrow.FixedWidthTypes.Boolean, "BOOLEAN"},
		"byte":       {arrow.PrimitiveTypes.Int8, "TINYINT"},
		"short":      {arrow.PrimitiveTypes.Int16, "SMALLINT"},
		"integer":    {arrow.PrimitiveTypes.Int32, "INTEGER"},
		"long":       {arrow.PrimitiveTypes.Int64, "BIGINT"},
		"float":      {arrow.PrimitiveTypes.Float32, "FLOAT"},
		"double":     {arrow.PrimitiveTypes.Float64, "DOUBLE"},
		textKind:     {arrow.BinaryTypes.String, "VARCHAR"},
		binaryKind:   {arrow.BinaryTypes.Binary, "BLOB"},
		dateKind:     {arrow.FixedWidthTypes.Date32, "DATE"},
		instantKind:  {records.Instant, "TIMESTAMPTZ"},
		zonelessKind: {records.Zoneless, "TIMESTAMP"},
		voidKind:     {arrow.Null, `"NULL"`},
	}
})

// sql spells the type for DuckDB.
func (t dataType) sql() string {
	switch t.kind {
	case structKind:
		return "STRUCT(" + join(t.children, ", ", func(f field) string { return engine.Name(f.Name) + " " + f.Type.sql() }) + ")"
	case arrayKind:
		return t.children[0].Type.sql() + "[]"
	case mapKind:
		return fmt.Sprintf("MAP(%s, %s)", t.children[0].Type.sql(), t.children[1].Type.sql())
	}
	if _, _, ok := t.decimal(); ok {
		return t.kind
	}
	return primitives()[t.kind].sql
}

func join[T any](items []T, separator string, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, separator)
}

func arrowFields(fields []field, name func(field) string) []arrow.Field {
	converted := make([]arrow.Field, len(fields))
	for i, f := range fields {
		converted[i] = f.arrow(name)
	}
	return converted
}

// arrow returns the field as records hold it, with the names that name gives.
func (f field) arrow(name func(field) string) arrow.Field {
	converted := arrow.Field{Name: name(f), Type: primitives()[f.Type.kind].arrow, Nullable: true}
	switch children := arrowFields(f.Type.children, name); f.Type.kind {
	case structKind:
		converted.Type = arrow.StructOf(children...)
	case arrayKind:
		converted.Type = arrow.ListOf(children[0].Type)
	case mapKind:
		converted.Type = arrow.MapOf(children[0].Type, children[1].Type)
	}
	if precision, scale, ok := f.Type.decimal(); ok {
		converted.Type = &arrow.Decimal128Type{Precision: precision, Scale: scale}
	}
	if declared := f.declared(); len(declared) > 0 {
		converted.Metadata = arrow.MetadataFrom(declared)
	}
	if logical := f.text(logicalKey); logical != "" {
		return records.WithLogical(converted, records.Logical(logical))
	}
	return converted
}

// membersOf returns the children of a nested type in the order of [dataType], and nil for any other.
func membersOf(kind arrow.DataType) []arrow.Field {
	switch kind := kind.(type) {
	case *arrow.StructType:
		return kind.Fields()
	case *arrow.MapType:
		return []arrow.Field{{Name: "key", Type: kind.KeyType()}, {Name: "value", Type: kind.ItemType()}}
	case *arrow.ListType:
		return []arrow.Field{{Name: "element", Type: kind.Elem()}}
	}
	return nil
}

// fieldsOf returns nullable columns that hold every value of the given ones.
func fieldsOf(given []arrow.Field) ([]field, error) {
	if len(given) == 0 {
		return nil, errors.New("there are no columns")
	}
	fields, seen := make([]field, len(given)), map[string]string{}
	for i, from := range given {
		if other, ok := seen[strings.ToLower(from.Name)]; ok {
			return nil, fmt.Errorf("a Delta table cannot tell the columns %q and %q apart; rename one", other, from.Name)
		} else if from.Name == "" {
			return nil, fmt.Errorf("column %d has no name; give it one", i+1)
		}
		seen[strings.ToLower(from.Name)] = from.Name
		var err error
		if fields[i], err = fieldOf(from); err != nil {
			return nil, fmt.Errorf("column %q: %w", from.Name, err)
		}
	}
	return fields, nil
}

func fieldOf(from arrow.Field) (f field, err error) {
	f = field{Name: from.Name, Nullable: true, Type: dataType{kind: kindOf(from.Type)}}
	if f.Type.kind == "" {
		return f, fmt.Errorf("a Delta table cannot hold the type %s", records.TypeName(from))
	}
	if f.Type.nested() {
		if f.Type.children, err = fieldsOf(membersOf(from.Type)); err != nil {
			return f, err
		}
	}
	untyped := from.Type.ID() == arrow.NULL || f.Type.kind == arrayKind && f.Type.children[0].untyped()
	for i := 0; i < len(f.Type.children) && f.Type.kind != structKind; i++ {
		f.Type.children[i].Metadata = nil // only the members of a struct have any
	}
	if f.Type.kind == mapKind {
		f.Type.children[0].Nullable = false
	}
	if untyped {
		return f.with(untypedKey, true), nil
	} else if logical := records.LogicalOf(from); logical != "" {
		return f.with(logicalKey, logical), nil
	}
	return f, nil
}

func (f field) untyped() bool { return f.Metadata[untypedKey] != nil }

// kindOf returns the kind that holds the values of a type, or "".
func kindOf(kind arrow.DataType) string {
	switch kind := kind.(type) {
	case *arrow.Decimal128Type:
		return fmt.Sprintf("decimal(%d,%d)", kind.Precision, kind.Scale)
	case *arrow.TimestampType:
		if kind.TimeZone == "" {
			return zonelessKind
		}
		return instantKind
	}
	return map[arrow.Type]string{
		arrow.BOOL: "boolean", arrow.INT8: "byte", arrow.INT16: "short", arrow.INT32: "integer", arrow.INT64: "long",
		arrow.UINT8: "short", arrow.UINT16: "integer", arrow.UINT32: "long", arrow.UINT64: "decimal(20,0)",
		arrow.FLOAT32: "float", arrow.FLOAT64: "double", arrow.BINARY: binaryKind, arrow.DATE32: dateKind,
		arrow.STRING: textKind, arrow.NULL: textKind, arrow.TIME64: textKind, arrow.INTERVAL_MONTH_DAY_NANO: textKind,
		arrow.STRUCT: structKind, arrow.LIST: arrayKind, arrow.MAP: mapKind,
	}[kind.ID()]
}
