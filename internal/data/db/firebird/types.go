package firebird

import (
	"cmp"
	"context"
	"database/sql/driver"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

const (
	timeDigits = 4
	// maxCharacters is about the longest VARCHAR in UTF8, and rowCharacters as much for all of a row.
	maxCharacters = 8000
	rowCharacters = 12_000
	// openScale is the most digits after the point for a number with more in all than the server keeps.
	openScale = 6
)

// sqlType is a type as a CREATE TABLE names it.
type sqlType struct {
	name string
	// length is in characters or bytes. A DOUBLE PRECISION with a scale is dialect 1's NUMERIC.
	length, precision, scale int
	// bytes is set for a CHAR, VARCHAR or BLOB that holds no text.
	bytes              bool
	charset, collation string
}

func (t sqlType) is(names ...string) bool { return slices.Contains(names, t.name) }

func (t sqlType) String() string {
	switch {
	case t.is("CHAR", "VARCHAR"):
		return fmt.Sprintf("%s(%d)", t.name, t.length)
	case t.is("NUMERIC"):
		return fmt.Sprintf("NUMERIC(%d,%d)", t.precision, t.scale)
	case t.is("BLOB") && !t.bytes:
		return "BLOB SUB_TYPE TEXT"
	}
	return t.name
}

// resultType reads a column of a result. The length of a text is in bytes. A number has the digits that its storage allows.
func resultType(rows driver.Rows, i int) sqlType {
	name := rows.(driver.RowsColumnTypeDatabaseTypeName).ColumnTypeDatabaseTypeName(i)
	length, scale, _ := rows.(driver.RowsColumnTypePrecisionScale).ColumnTypePrecisionScale(i)
	if digits := map[string]int{"SHORT": 5, "LONG": 10, "INT64": 19, "INT128": 39}[name]; digits > 0 && (scale < 0 || name == "INT128") {
		return sqlType{name: "NUMERIC", precision: digits, scale: int(-scale)}
	}
	declared := map[string]string{
		"SHORT": "SMALLINT", "LONG": "INTEGER", "INT64": "BIGINT", "DOUBLE": "DOUBLE PRECISION", "TEXT": "CHAR", "VARYING": "VARCHAR",
		"TIMESTAMP WITH TIMEZONE": "TIMESTAMP WITH TIME ZONE",
	}
	return sqlType{name: cmp.Or(declared[name], name), length: int(length), scale: int(-scale)}
}

// typeNames has the types by their number in rdb$fields.
var typeNames = map[int]string{
	7: "SMALLINT", 8: "INTEGER", 10: "FLOAT", 12: "DATE", 13: "TIME", 14: "CHAR", 16: "BIGINT", 23: "BOOLEAN", 24: "DECFLOAT(16)", 25: "DECFLOAT(34)",
	26: "NUMERIC", 27: "DOUBLE PRECISION", 28: "TIME WITH TIME ZONE", 29: "TIMESTAMP WITH TIME ZONE", 35: "TIMESTAMP", 37: "VARCHAR", 261: "BLOB",
}

func (t sqlType) field(name string) arrow.Field {
	plain := map[string]arrow.DataType{
		"SMALLINT": arrow.PrimitiveTypes.Int16, "INTEGER": arrow.PrimitiveTypes.Int32, "BIGINT": arrow.PrimitiveTypes.Int64,
		"FLOAT": arrow.PrimitiveTypes.Float32, "DOUBLE PRECISION": arrow.PrimitiveTypes.Float64, "BOOLEAN": arrow.FixedWidthTypes.Boolean,
		"DATE": arrow.FixedWidthTypes.Date32, "TIME": arrow.FixedWidthTypes.Time64us, "TIMESTAMP": records.Zoneless, "TIMESTAMP WITH TIME ZONE": records.Instant,
	}
	field := arrow.Field{Name: name, Type: cmp.Or[arrow.DataType](plain[t.name], arrow.BinaryTypes.String), Nullable: true}
	if t.bytes {
		field.Type = arrow.BinaryTypes.Binary
	}
	switch {
	case t.is("NUMERIC"):
		return records.DecimalField(name, t.precision, t.scale)
	case t.is("DOUBLE PRECISION") && t.scale > 0:
		return records.DecimalField(name, 18, t.scale)
	case t.is("DECFLOAT(16)", "DECFLOAT(34)"):
		return records.DecimalField(name, 0, 0)
	case t.is("CHAR", "VARCHAR"):
		return records.WithLength(field, t.length)
	case t.is("TIME", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE"):
		return records.WithDigits(field, timeDigits)
	}
	return field
}

// column describes a destination.
func (t sqlType) column(name string) core.Column {
	column := core.Column{Name: name, Type: t.String(), Field: t.field(name), Codec: t, NUL: true}
	if t.charset != "" {
		column.Options = "CHARACTER SET " + t.charset
	}
	if t.collation != "" {
		column.Options += " COLLATE " + t.collation
	}
	// Joined to a byte, a text is compared by its bytes, and with its trailing spaces.
	switch {
	case t.is("CHAR") && !t.bytes:
		column.Exact, column.Loose = "(TRIM(TRAILING FROM %s) || x'01')", true
	case t.is("CHAR", "VARCHAR", "BLOB"):
		column.Exact, column.Loose = "(%s || x'01')", true
	}
	// ALTER would lose a collation, or the scale of a double, and makes no blob.
	column.Fixed = t.collation != "" || t.is("CHAR") || t.is("DOUBLE PRECISION")
	if t.is("VARCHAR") {
		column.Kin = func(wider core.Column) core.Column {
			longer := t
			longer.length = cmp.Or(wider.Codec.(sqlType).length, min(max(2*t.length, 255), maxCharacters))
			return longer.column(name)
		}
	}
	return column
}

// Define implements core.Catalog. It keeps declared lengths as far as a row allows.
func (e *engine) Define(ctx context.Context, fields []arrow.Field, keys []string) ([]core.Column, error) {
	if err := e.learnDatabase(ctx); err != nil {
		return nil, err
	}
	columns, row := make([]core.Column, len(fields)), 0
	for i, field := range fields {
		length := records.LengthOf(field)
		switch {
		case slices.Contains(keys, field.Name):
			length = min(cmp.Or(length, 255), e.keyCharacters()/len(keys))
		case length > maxCharacters || row+length > rowCharacters:
			length = 0
		}
		row += length
		columns[i] = e.typeFor(field, length).column(folded(field.Name))
		if e.dialect1 && field.Type.ID() == arrow.INT64 { // the server refuses what does not fit
			columns[i].Field.Type = field.Type
		}
	}
	return columns, nil
}

// keyCharacters is how much UTF8 text an index takes: a key may fill a quarter of a page, less a fifth for its parts.
func (e *engine) keyCharacters() int { return (e.pageSize/4 - 64) * 4 / 5 / 4 }

// typeFor picks the type of a new column. Text and bytes get the given length, or are a blob if that is zero.
func (e *engine) typeFor(field arrow.Field, length int) sqlType {
	switch id := field.Type.ID(); {
	case id == arrow.BOOL && e.version >= 3 && !e.dialect1:
		return sqlType{name: "BOOLEAN"}
	case id == arrow.BOOL, id == arrow.INT8, id == arrow.UINT8, id == arrow.INT16:
		return sqlType{name: "SMALLINT"}
	case id == arrow.UINT16, id == arrow.INT32, arrow.IsInteger(id) && e.dialect1:
		return sqlType{name: "INTEGER"}
	case arrow.IsInteger(id):
		return sqlType{name: "BIGINT"}
	case id == arrow.FLOAT32:
		return sqlType{name: "FLOAT"}
	case id == arrow.FLOAT64:
		return sqlType{name: "DOUBLE PRECISION"}
	case records.IsNumber(field):
		return e.numericFor(records.PrecisionOf(field))
	case id == arrow.DATE32 && !e.dialect1:
		return sqlType{name: "DATE"}
	case records.IsCalendar(field):
		return sqlType{name: "TIMESTAMP"}
	case id == arrow.TIME64 && !e.dialect1:
		return sqlType{name: "TIME"}
	case id == arrow.TIME64, id == arrow.INTERVAL_MONTH_DAY_NANO, records.LogicalOf(field) == records.UUID && id == arrow.STRING:
		return sqlType{name: "VARCHAR", length: 60, charset: "UTF8"}
	case id == arrow.BINARY && length > 0:
		return sqlType{name: "VARCHAR", length: length, bytes: true, charset: "OCTETS"}
	case id == arrow.BINARY:
		return sqlType{name: "BLOB", bytes: true}
	case length > 0:
		return sqlType{name: "VARCHAR", length: length, charset: "UTF8"}
	}
	return sqlType{name: "BLOB", charset: "UTF8"}
}

func (e *engine) numericFor(precision, scale int) sqlType {
	const mostDigits, mostInDialect1 = 18, 9
	switch {
	case e.dialect1 && (precision == 0 || precision > mostInDialect1):
		return sqlType{name: "DOUBLE PRECISION"}
	case precision == 0:
		precision, scale = mostDigits, openScale
	case precision > mostDigits:
		precision, scale = mostDigits, min(scale, openScale)
	}
	return sqlType{name: "NUMERIC", precision: max(precision, scale), scale: max(scale, 0)}
}

var plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_$]*$`)

// folded spells a new name as Firebird would without quotes, so that queries need none.
func folded(name string) string {
	if plainName.MatchString(name) {
		return strings.ToUpper(name)
	}
	return name
}
