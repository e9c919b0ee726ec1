package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// A form is how values of one DuckDB type leave the engine: as one of the types
// of package records.
type form struct {
	arrow   arrow.DataType
	logical records.Logical
	sql     string // the DuckDB type that is exported as arrow
	cast    bool   // values must be cast to it,
	lossy   bool   // and that would drop nanoseconds
}

func formOf(kind duckdb.LogicalType) (form, error) {
	text := form{arrow: arrow.BinaryTypes.String, sql: "VARCHAR", cast: true}
	switch id := duckdb.GetTypeId(kind); id {
	case duckdb.TypeVarchar:
		if text.cast = duckdb.LogicalTypeGetAlias(kind) == "JSON"; text.cast {
			text.logical = records.JSON
		}
		return text, nil
	case duckdb.TypeUUID:
		text.logical = records.UUID
		return text, nil
	case duckdb.TypeBigNum:
		text.logical = records.Numeric
		return text, nil
	case duckdb.TypeEnum, duckdb.TypeBit, duckdb.TypeTimeTZ, duckdb.TypeGeometry:
		return text, nil
	case duckdb.TypeDecimal:
		width, scale := int32(duckdb.DecimalWidth(kind)), int32(duckdb.DecimalScale(kind))
		return form{arrow: &arrow.Decimal128Type{Precision: width, Scale: scale}, sql: fmt.Sprintf("DECIMAL(%d,%d)", width, scale)}, nil
	case duckdb.TypeHugeInt, duckdb.TypeUHugeInt: // the cast fails beyond 38 digits
		return form{arrow: &arrow.Decimal128Type{Precision: 38}, sql: "DECIMAL(38,0)", cast: true}, nil
	case duckdb.TypeTimestampS, duckdb.TypeTimestampMS, duckdb.TypeTimestampNS:
		return form{arrow: records.Zoneless, sql: "TIMESTAMP", cast: true, lossy: id == duckdb.TypeTimestampNS}, nil
	case duckdb.TypeTimestampTZNS:
		return form{arrow: records.Instant, sql: "TIMESTAMPTZ", cast: true, lossy: true}, nil
	case duckdb.TypeTimeNS:
		return form{arrow: arrow.FixedWidthTypes.Time64us, sql: "TIME", cast: true, lossy: true}, nil
	case duckdb.TypeList:
		return listForm(duckdb.ListTypeChildType(kind), false)
	case duckdb.TypeArray:
		return listForm(duckdb.ArrayTypeChildType(kind), true)
	case duckdb.TypeMap:
		return mapForm(kind)
	case duckdb.TypeStruct:
		return structForm(kind)
	default:
		if plain, ok := plainForms()[id]; ok {
			return plain, nil
		}
		return form{}, errors.New("a record cannot hold its type; cast it to JSON or VARCHAR, or use a struct with named fields")
	}
}

// plainForms lists the types that are exported as they are.
func plainForms() map[duckdb.Type]form {
	return map[duckdb.Type]form{
		duckdb.TypeSQLNull:     {arrow: arrow.Null, sql: `"NULL"`},
		duckdb.TypeBoolean:     {arrow: arrow.FixedWidthTypes.Boolean, sql: "BOOLEAN"},
		duckdb.TypeTinyInt:     {arrow: arrow.PrimitiveTypes.Int8, sql: "TINYINT"},
		duckdb.TypeSmallInt:    {arrow: arrow.PrimitiveTypes.Int16, sql: "SMALLINT"},
		duckdb.TypeInteger:     {arrow: arrow.PrimitiveTypes.Int32, sql: "INTEGER"},
		duckdb.TypeBigInt:      {arrow: arrow.PrimitiveTypes.Int64, sql: "BIGINT"},
		duckdb.TypeUTinyInt:    {arrow: arrow.PrimitiveTypes.Uint8, sql: "UTINYINT"},
		duckdb.TypeUSmallInt:   {arrow: arrow.PrimitiveTypes.Uint16, sql: "USMALLINT"},
		duckdb.TypeUInteger:    {arrow: arrow.PrimitiveTypes.Uint32, sql: "UINTEGER"},
		duckdb.TypeUBigInt:     {arrow: arrow.PrimitiveTypes.Uint64, sql: "UBIGINT"},
		duckdb.TypeFloat:       {arrow: arrow.PrimitiveTypes.Float32, sql: "FLOAT"},
		duckdb.TypeDouble:      {arrow: arrow.PrimitiveTypes.Float64, sql: "DOUBLE"},
		duckdb.TypeBlob:        {arrow: arrow.BinaryTypes.Binary, sql: "BLOB"},
		duckdb.TypeDate:        {arrow: arrow.FixedWidthTypes.Date32, sql: "DATE"},
		duckdb.TypeTime:        {arrow: arrow.FixedWidthTypes.Time64us, sql: "TIME"},
		duckdb.TypeTimestamp:   {arrow: records.Zoneless, sql: "TIMESTAMP"},
		duckdb.TypeTimestampTZ: {arrow: records.Instant, sql: "TIMESTAMPTZ"},
		duckdb.TypeInterval:    {arrow: arrow.FixedWidthTypes.MonthDayNanoInterval, sql: "INTERVAL"},
	}
}

// takeForm is formOf for a type that is not needed afterwards.
func takeForm(kind duckdb.LogicalType) (form, error) {
	defer duckdb.DestroyLogicalType(&kind)
	return formOf(kind)
}

func listForm(itemType duckdb.LogicalType, fixed bool) (form, error) {
	item, err := takeForm(itemType)
	if err != nil {
		return form{}, err
	}
	return form{arrow: arrow.ListOf(item.arrow), logical: item.logical, sql: item.sql + "[]", cast: fixed || item.cast, lossy: item.lossy}, nil
}

func mapForm(kind duckdb.LogicalType) (form, error) {
	key, keyErr := takeForm(duckdb.MapTypeKeyType(kind))
	item, itemErr := takeForm(duckdb.MapTypeValueType(kind))
	if err := errors.Join(keyErr, itemErr); err != nil {
		return form{}, err
	}
	return form{
		arrow: arrow.MapOf(key.arrow, item.arrow), sql: fmt.Sprintf("MAP(%s, %s)", key.sql, item.sql),
		cast: key.cast || item.cast, lossy: key.lossy || item.lossy,
	}, nil
}

func structForm(kind duckdb.LogicalType) (form, error) {
	var whole form
	var fields []arrow.Field
	var members []string
	for i := range duckdb.StructTypeChildCount(kind) {
		member, err := takeForm(duckdb.StructTypeChildType(kind, i))
		if err != nil {
			return form{}, err
		}
		name := duckdb.StructTypeChildName(kind, i)
		if name == "" {
			return form{}, errors.New("its struct has a field with no name; write named_struct('a', x, 'b', y)")
		}
		fields, members = append(fields, member.field(name)), append(members, Name(name)+" "+member.sql)
		whole.cast, whole.lossy = whole.cast || member.cast, whole.lossy || member.lossy
	}
	whole.arrow, whole.sql = arrow.StructOf(fields...), "STRUCT("+strings.Join(members, ", ")+")"
	return whole, nil
}

func (f form) field(name string) arrow.Field {
	field := arrow.Field{Name: name, Type: f.arrow, Nullable: true}
	if f.logical != "" {
		field = records.WithLogical(field, f.logical)
	}
	return field
}

// item returns the select item that brings a column into the form.
func (f form) item(name string, step Step) string {
	column := Name(name)
	cast := fmt.Sprintf("CAST(%s AS %s)", column, f.sql)
	if f.lossy && !step.DropNanoseconds {
		cast = fmt.Sprintf("CASE WHEN cast_to_type(%s, %s) IS DISTINCT FROM %[2]s THEN %s ELSE %[1]s END", cast, column,
			Refusal(step.Node, name, column, "has nanoseconds, and a record holds microseconds; "+
				"cast it to TIMESTAMP or, to read a file, set the option nanoseconds: drop"))
	}
	return cast + " AS " + column
}

// sameShape tells whether two types differ at most in what is only noted about
// their members: metadata, nullability and the name of a list's item.
func sameShape(a, b arrow.DataType) bool {
	nestedA, ok := a.(arrow.NestedType)
	if !ok || a.ID() != b.ID() {
		return arrow.TypeEqual(a, b)
	}
	if mapA, ok := a.(*arrow.MapType); ok {
		mapB := b.(*arrow.MapType)
		return sameShape(mapA.KeyType(), mapB.KeyType()) && sameShape(mapA.ItemType(), mapB.ItemType())
	}
	fieldsA, fieldsB := nestedA.Fields(), b.(arrow.NestedType).Fields()
	if len(fieldsA) != len(fieldsB) {
		return false
	}
	for i, field := range fieldsA {
		if a.ID() == arrow.STRUCT && field.Name != fieldsB[i].Name || !sameShape(field.Type, fieldsB[i].Type) {
			return false
		}
	}
	return true
}
