package mysql

import (
	"bytes"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const engineName = "mysql"

// sqlType is a type as the server names it, in lower case and without its arguments.
type sqlType struct {
	name     string
	unsigned bool
	// size is a length, a precision or a count of bits; scale the digits after the point.
	size, scale int
}

func (t sqlType) field() arrow.Field {
	of := func(kind arrow.DataType) arrow.Field { return arrow.Field{Type: kind} }
	integer := func(signed, unsigned arrow.DataType) arrow.Field {
		if t.unsigned {
			return of(unsigned)
		}
		return of(signed)
	}
	numbers, text, digits := arrow.PrimitiveTypes, of(arrow.BinaryTypes.String), min(6, t.scale)
	switch t.name {
	case "null":
		return of(arrow.Null)
	case "tinyint":
		return integer(numbers.Int8, numbers.Uint8)
	case "smallint":
		return integer(numbers.Int16, numbers.Uint16)
	case "mediumint", "int":
		return integer(numbers.Int32, numbers.Uint32)
	case "bigint":
		return integer(numbers.Int64, numbers.Uint64)
	case "year":
		return of(numbers.Int16)
	case "bit":
		if t.size == 1 {
			return of(arrow.FixedWidthTypes.Boolean)
		}
		return of(numbers.Uint64)
	case "float":
		return of(numbers.Float32)
	case "double":
		return of(numbers.Float64)
	case "decimal":
		return records.DecimalField("", max(t.size, t.scale, 1), t.scale)
	case "date":
		return of(numbers.Date32)
	case "datetime":
		return records.WithDigits(of(records.Zoneless), digits)
	case "timestamp":
		return records.WithDigits(of(records.Instant), digits)
	case "time":
		return records.WithNative(records.WithDigits(of(arrow.FixedWidthTypes.MonthDayNanoInterval), digits), engineName, "time")
	case "char", "varchar":
		return records.WithLength(text, t.size)
	case "binary", "varbinary":
		return records.WithLength(of(arrow.BinaryTypes.Binary), t.size)
	case "json":
		return records.WithLogical(text, records.JSON)
	case "uuid":
		return records.WithLogical(text, records.UUID)
	}
	for _, part := range []string{"blob", "geom", "point", "linestring", "polygon", "vector"} {
		if strings.Contains(t.name, part) {
			return of(arrow.BinaryTypes.Binary)
		}
	}
	return text
}

// columnType reads a column of a result. Width is the most bytes that one of its characters takes.
func columnType(rows driver.Rows, i int, sent definition, width int) (t sqlType) {
	t.name, t.unsigned = strings.CutPrefix(strings.ToLower(rows.(driver.RowsColumnTypeDatabaseTypeName).ColumnTypeDatabaseTypeName(i)), "unsigned ")
	if sent.collation != binaryCollation { // the driver looks at its low byte alone
		t.name = strings.NewReplacer("binary", "char", "blob", "text").Replace(t.name)
	}
	if precision, scale, ok := rows.(driver.RowsColumnTypePrecisionScale).ColumnTypePrecisionScale(i); ok {
		t.size, t.scale = int(precision), int(scale)
	} else {
		t.size = sent.length / width
	}
	return t
}

// check refuses a value, given as text, that the server would change with no warning.
type check func(text []byte) error

// newColumn describes a destination from its type as a CREATE TABLE has it.
func newColumn(name, declared, collation string) core.Column {
	var t sqlType
	var sizes []int
	var members []string
	for _, token := range (sqltext.Dialect{Engine: sqltext.MySQL}).Tokens(declared) {
		switch {
		case t.name == "":
			t.name = strings.ToLower(token.Text)
		case token.Kind == sqltext.Number:
			sizes = append(sizes, number(token.Text))
		case token.Kind == sqltext.String:
			members = append(members, strings.NewReplacer(`''`, `'`, `\\`, `\`, `\n`, "\n", `\r`, "\r", `\0`, "\x00").Replace(token.Body()))
		case token.Is("unsigned"):
			t.unsigned = true
		}
	}
	if len(sizes) > 0 {
		t.size = sizes[0]
	}
	if len(sizes) > 1 || len(sizes) > 0 && strings.Contains(t.name, "time") {
		t.scale = sizes[len(sizes)-1]
	}
	column := core.Column{Name: name, Type: declared, Field: t.field(), NUL: true, Codec: t.check(len(sizes) > 1, members)}
	column.Field.Name = name
	column.Fixed = t.name == "bit" || t.name == "year" || t.name == "binary" || arrow.IsFloating(column.Field.Type.ID()) && len(sizes) > 1
	// Members sort by their number, long values by their start, and a TIMESTAMP may be written in an hour that came twice.
	column.Unordered = slices.Contains([]string{"enum", "set", "bit", "timestamp"}, t.name) ||
		strings.HasSuffix(t.name, "text") || strings.HasSuffix(t.name, "blob") || t.size > 255
	if t.name == "bit" {
		column.Bits = t.size
	}
	if collation != "" {
		column.Options = "COLLATE " + collation
		column.Loose = collation != mariaDBExact && collation != mySQLExact
	}
	if column.Loose || t.name == "json" {
		column.Exact = "CAST(CONVERT(%s USING utf8mb4) AS BINARY)"
	}
	return column
}

func (t sqlType) check(hasScale bool, members []string) check {
	refuse := func(reason string, bad func(text []byte) bool) check {
		return func(text []byte) error {
			if bad(text) {
				return errors.New(reason)
			}
			return nil
		}
	}
	unlisted := func(text string) bool { return !slices.Contains(members, text) }
	switch t.name {
	case "enum":
		return refuse("is not one of its members", func(text []byte) bool { return unlisted(string(text)) })
	case "set":
		return refuse("is not made of its members", func(text []byte) bool {
			return len(text) > 0 && slices.ContainsFunc(strings.Split(string(text), ","), unlisted)
		})
	case "year":
		return refuse("is not a year of four digits", func(text []byte) bool { return len(text) != 4 && string(text) != "0" })
	case "binary":
		return refuse("would be padded with zeros", func(text []byte) bool { return len(text) != t.size })
	case "time":
		return refuse("counts days or months", func(text []byte) bool { return bytes.IndexByte(text, ' ') >= 0 })
	case "float", "double":
		if hasScale {
			return func(text []byte) error {
				return records.NewAppender(records.DecimalField("", t.size, t.scale)).Parse(text)
			}
		}
	}
	return nil
}

// These collations tell apart all texts that differ, even in their trailing spaces.
const (
	mariaDBExact = "utf8mb4_nopad_bin"
	mySQLExact   = "utf8mb4_0900_bin"
)

// keyCollation is the most exact that the server has.
func (e *engine) keyCollation() string {
	switch {
	case e.mariaDB && e.version >= 100202:
		return mariaDBExact
	case !e.mariaDB && e.version >= 80017:
		return mySQLExact
	}
	return "utf8mb4_bin"
}

// typeFor declares a new column. Text and bytes get the given length, or none if that is zero.
func typeFor(field arrow.Field, length int) string {
	digits := ""
	if n := min(6, records.DigitsOf(field)); n > 0 {
		digits = fmt.Sprintf("(%d)", n)
	}
	precision, scale := records.PrecisionOf(field)
	switch id := field.Type.ID(); {
	case id == arrow.BOOL:
		return "tinyint(1)"
	case arrow.IsInteger(id):
		name := map[int]string{8: "tinyint", 16: "smallint", 32: "int", 64: "bigint"}[field.Type.(arrow.FixedWidthDataType).BitWidth()]
		if arrow.IsUnsignedInteger(id) {
			return name + " unsigned"
		}
		return name
	case id == arrow.FLOAT32:
		return "float"
	case id == arrow.FLOAT64:
		return "double"
	case records.IsNumber(field):
		if precision == 0 {
			precision, scale = 65, 30
		}
		whole, scale := max(0, precision-scale), min(30, max(0, scale))
		return fmt.Sprintf("decimal(%d,%d)", min(65, whole+scale), scale)
	case id == arrow.DATE32:
		return "date"
	case records.IsInstant(field):
		return "timestamp" + digits
	case id == arrow.TIMESTAMP:
		return "datetime" + digits
	case id == arrow.TIME64, id == arrow.INTERVAL_MONTH_DAY_NANO && records.NativeOf(field, engineName) == "time":
		return "time" + digits
	case id == arrow.INTERVAL_MONTH_DAY_NANO:
		return "varchar(60)"
	case arrow.IsNested(id), records.LogicalOf(field) == records.JSON:
		return "json"
	case records.LogicalOf(field) == records.UUID:
		return "char(36)"
	case id == arrow.BINARY && length > 0:
		return fmt.Sprintf("varbinary(%d)", length)
	case id == arrow.BINARY:
		return "longblob"
	case length > 0:
		return fmt.Sprintf("varchar(%d)", length)
	}
	return "longtext"
}
