package sqlserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	mssql "github.com/microsoft/go-mssqldb"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// SQL Server's limits.
const (
	maxBytes     = 8000 // of a type that is not (max)
	maxKeyBytes  = 900
	maxPrecision = 38
)

// openScale is the scale for a number that declares none. PostgreSQL's 1 / 3.0 has as many digits.
const openScale = 20

// columnType is a system type.
type columnType struct {
	name string
	// length is as declared: bytes, or UTF-16 units for nchar and nvarchar. Zero is max.
	length, precision, scale int
}

func (t columnType) is(names ...string) bool { return slices.Contains(names, t.name) }

func (t columnType) hasLength() bool {
	return t.is("char", "varchar", "nchar", "nvarchar", "binary", "varbinary")
}

func (t columnType) hasDigits() bool { return t.is("time", "datetime2", "datetimeoffset") }

// hasCodePage types store only the characters of their collation's code page.
func (t columnType) hasCodePage() bool { return t.is("char", "varchar", "text") }

func (t columnType) String() string {
	switch {
	case t.hasLength() && t.length == 0:
		return t.name + "(max)"
	case t.hasLength():
		return fmt.Sprintf("%s(%d)", t.name, t.length)
	case t.hasDigits():
		return fmt.Sprintf("%s(%d)", t.name, t.scale)
	case t.is("decimal", "numeric"):
		return fmt.Sprintf("%s(%d,%d)", t.name, t.precision, t.scale)
	}
	return t.name
}

func resultType(rows *mssql.Rows, column int) columnType {
	t := columnType{name: strings.ToLower(rows.ColumnTypeDatabaseTypeName(column))}
	switch {
	case t.hasLength():
		if length, _ := rows.ColumnTypeLength(column); length <= maxBytes {
			t.length = int(length)
		}
	case t.hasDigits() || t.is("decimal"):
		precision, scale, _ := rows.ColumnTypePrecisionScale(column)
		t.precision, t.scale = int(precision), int(scale)
	case t.arrowType() == nil:
		t.name = "clr" // a user's own CLR type, which comes as its bytes
	}
	return t
}

func (t columnType) arrowType() arrow.DataType {
	switch t.name {
	case "bit":
		return arrow.FixedWidthTypes.Boolean
	case "tinyint":
		return arrow.PrimitiveTypes.Uint8
	case "smallint":
		return arrow.PrimitiveTypes.Int16
	case "int":
		return arrow.PrimitiveTypes.Int32
	case "bigint":
		return arrow.PrimitiveTypes.Int64
	case "real":
		return arrow.PrimitiveTypes.Float32
	case "float":
		return arrow.PrimitiveTypes.Float64
	case "decimal", "numeric":
		return &arrow.Decimal128Type{Precision: int32(t.precision), Scale: int32(t.scale)}
	case "money":
		return &arrow.Decimal128Type{Precision: 19, Scale: 4}
	case "smallmoney":
		return &arrow.Decimal128Type{Precision: 10, Scale: 4}
	case "date":
		return arrow.FixedWidthTypes.Date32
	case "time":
		return arrow.FixedWidthTypes.Time64us
	case "smalldatetime", "datetime", "datetime2":
		return records.Zoneless
	case "datetimeoffset":
		return records.Instant
	case "char", "varchar", "text", "nchar", "nvarchar", "ntext", "xml", "json", "uniqueidentifier", "sql_variant":
		return arrow.BinaryTypes.String
	case "binary", "varbinary", "image", "timestamp", "geography", "geometry", "hierarchyid", "clr":
		return arrow.BinaryTypes.Binary
	}
	return nil
}

func (t columnType) field(name string) arrow.Field {
	field := arrow.Field{Name: name, Type: t.arrowType(), Nullable: true}
	switch {
	case t.hasLength():
		field = records.WithLength(field, t.length)
	case t.hasDigits():
		field = records.WithDigits(field, min(t.scale, 6))
	case t.is("datetime"):
		field = records.WithDigits(field, 3)
	case t.is("smalldatetime"):
		field = records.WithDigits(field, 0)
	case t.is("uniqueidentifier"):
		field = records.WithLogical(field, records.UUID)
	}
	if t.isKept() {
		field = records.WithNative(field, string(sqltext.SQLServer), t.name)
	}
	return field
}

// isKept types are given to a new column whose values came from one.
func (t columnType) isKept() bool {
	return t.is("money", "smallmoney", "datetime", "smalldatetime", "xml", "geography", "geometry", "hierarchyid")
}

// typeFor picks the type of a new column.
func typeFor(field arrow.Field, isKey bool) columnType {
	native := columnType{name: records.NativeOf(field, string(sqltext.SQLServer))}
	if native.isKept() && records.TypeName(native.field("")) == records.TypeName(field) {
		return native
	}
	precision, scale := records.PrecisionOf(field)
	switch id := field.Type.ID(); {
	case id == arrow.UINT64:
		return columnType{name: "decimal", precision: precision}
	case id == arrow.DECIMAL128, records.LogicalOf(field) == records.Numeric && id == arrow.STRING:
		if precision == 0 {
			precision, scale = maxPrecision, openScale
		}
		if precision <= maxPrecision && scale >= 0 && scale <= precision {
			return columnType{name: "decimal", precision: precision, scale: scale}
		}
	case id == arrow.STRING && records.LogicalOf(field) == records.UUID:
		return columnType{name: "uniqueidentifier"}
	case records.IsInstant(field):
		return columnType{name: "datetimeoffset", scale: min(records.DigitsOf(field), 6)}
	case id == arrow.TIMESTAMP:
		return columnType{name: "datetime2", scale: min(records.DigitsOf(field), 6)}
	case id == arrow.TIME64:
		return columnType{name: "time", scale: min(records.DigitsOf(field), 6)}
	case id == arrow.BINARY:
		return sized("varbinary", records.LengthOf(field), 1, isKey)
	case records.IsPlainText(field):
		return sized("nvarchar", records.LengthOf(field), 2, isKey)
	}
	name, ok := map[arrow.Type]string{
		arrow.BOOL: "bit", arrow.UINT8: "tinyint", arrow.INT8: "smallint", arrow.INT16: "smallint", arrow.UINT16: "int", arrow.INT32: "int",
		arrow.UINT32: "bigint", arrow.INT64: "bigint", arrow.FLOAT32: "real", arrow.FLOAT64: "float", arrow.DATE32: "date",
	}[field.Type.ID()]
	if !ok {
		return sized("nvarchar", 0, 2, isKey)
	}
	return columnType{name: name}
}

func sized(name string, length, unitBytes int, isKey bool) columnType {
	switch {
	case isKey && (length == 0 || length*unitBytes > maxKeyBytes):
		length = maxKeyBytes / unitBytes
	case length*unitBytes > maxBytes:
		length = 0
	}
	return columnType{name: name, length: length}
}

// staged is the type that carries a column's values through a bulk copy. The
// driver writes no code pages, and SQL Server converts these to the rest.
func (t columnType) staged() columnType {
	switch {
	case t.is("sql_variant"):
		return columnType{name: "nvarchar", length: maxBytes / 2}
	case t.is("uniqueidentifier"):
		return t
	case t.arrowType().ID() == arrow.STRING:
		return sized("nvarchar", t.length, 2, false)
	case t.arrowType().ID() == arrow.BINARY:
		return columnType{name: "varbinary", length: t.length}
	}
	return t
}
