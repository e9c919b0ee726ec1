package sqlite

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// affinity is the class to which SQLite converts what a column is given, where it can.
type affinity string

const (
	noAffinity      affinity = "BLOB"
	integerAffinity affinity = "INTEGER"
	realAffinity    affinity = "REAL"
	numericAffinity affinity = "NUMERIC"
	textAffinity    affinity = "TEXT"
)

// declaration is what a column's declared type says.
type declaration struct {
	affinity affinity
	// fields are the types that its name suggests, likeliest first, beyond SQLite's own classes.
	fields []arrow.Field
	// plain is the type by affinity alone. It has none where the column takes any class.
	plain arrow.Field
	// scale is the places that a decimal is written with, or -1.
	scale int
}

func fieldOf(kind arrow.DataType) arrow.Field { return arrow.Field{Type: kind} }

func parseDeclaration(declared string) declaration {
	name, arguments, _ := strings.Cut(strings.ToUpper(declared), "(")
	var size, scale int
	_, _ = fmt.Sscanf(strings.ReplaceAll(arguments, " ", ""), "%d,%d", &size, &scale) // either may be absent
	has := func(parts ...string) bool {
		for _, part := range parts {
			if strings.Contains(name, part) {
				return true
			}
		}
		return false
	}
	d, text := declaration{affinity: numericAffinity, scale: -1}, fieldOf(arrow.BinaryTypes.String)
	switch { // in the order that SQLite's manual gives
	case has("INT"):
		d.affinity, d.plain = integerAffinity, fieldOf(arrow.PrimitiveTypes.Int64)
	case has("CHAR", "CLOB", "TEXT"):
		d.affinity, d.plain = textAffinity, records.WithLength(text, max(0, size))
	case has("BLOB"):
		d.affinity, d.plain = noAffinity, fieldOf(arrow.BinaryTypes.Binary)
	case name == "", name == "ANY":
		d.affinity = noAffinity
	case has("REAL", "FLOA", "DOUB"):
		d.affinity, d.plain = realAffinity, fieldOf(arrow.PrimitiveTypes.Float64)
	}
	zoneless, instant, interval := fieldOf(records.Zoneless), fieldOf(records.Instant), fieldOf(arrow.FixedWidthTypes.MonthDayNanoInterval)
	switch strings.TrimSuffix(strings.TrimSpace(name), "_TEXT") {
	case "BOOLEAN", "BOOL":
		d.fields = []arrow.Field{fieldOf(arrow.FixedWidthTypes.Boolean)}
	case "DECIMAL", "NUMERIC", "NUMBER", "MONEY":
		d.fields = []arrow.Field{records.DecimalField("", 0, 0)}
		if size > 0 && size <= 1000 && scale >= 0 && scale <= size {
			d.fields, d.scale = []arrow.Field{records.DecimalField("", size, scale), d.fields[0]}, scale
		}
	case "DATE":
		d.fields = []arrow.Field{fieldOf(arrow.PrimitiveTypes.Date32), zoneless, instant}
	case "DATETIME", "DATETIME2", "TIMESTAMP", "TIMESTAMP WITHOUT TIME ZONE":
		d.fields = []arrow.Field{zoneless, instant}
	case "TIMESTAMPTZ", "DATETIMEOFFSET", "TIMESTAMP WITH TIME ZONE":
		d.fields = []arrow.Field{instant, zoneless}
	case "TIME":
		d.fields = []arrow.Field{fieldOf(arrow.FixedWidthTypes.Time64us), interval}
	case "INTERVAL":
		d.fields = []arrow.Field{interval}
	case "UUID", "UNIQUEIDENTIFIER":
		d.fields = []arrow.Field{records.WithLogical(text, records.UUID)}
	case "JSON":
		d.fields = []arrow.Field{records.WithLogical(text, records.JSON)}
	}
	return d
}

// expected is the type of a column whose values all suit its declaration. It may have none.
func (d declaration) expected() arrow.Field {
	if len(d.fields) > 0 {
		return d.fields[0]
	}
	return d.plain
}

// exactDigits is how many decimal digits a REAL always keeps.
const exactDigits = 15

// typeFor declares a new column. A name with TEXT in it stops SQLite from making numbers of its values.
func typeFor(field arrow.Field) string {
	precision, scale := records.PrecisionOf(field)
	switch id := field.Type.ID(); {
	case id == arrow.BOOL:
		return "BOOLEAN"
	case arrow.IsInteger(id) && id != arrow.UINT64:
		return "INTEGER"
	case arrow.IsFloating(id):
		return "REAL"
	case records.IsNumber(field) && (precision == 0 || scale < 0 || scale > precision):
		return "DECIMAL_TEXT"
	case records.IsNumber(field) && precision > exactDigits:
		return fmt.Sprintf("DECIMAL_TEXT(%d,%d)", precision, scale)
	case records.IsNumber(field):
		return fmt.Sprintf("DECIMAL(%d,%d)", precision, scale)
	case id == arrow.BINARY:
		return "BLOB"
	case id == arrow.DATE32:
		return "DATE"
	case records.IsInstant(field):
		return "TIMESTAMPTZ"
	case id == arrow.TIMESTAMP:
		return "TIMESTAMP"
	case id == arrow.TIME64:
		return "TIME"
	case id == arrow.INTERVAL_MONTH_DAY_NANO:
		return "INTERVAL"
	case arrow.IsNested(id), records.LogicalOf(field) == records.JSON:
		return "JSON_TEXT"
	case records.LogicalOf(field) == records.UUID:
		return "UUID"
	case records.LengthOf(field) > 0:
		return fmt.Sprintf("VARCHAR(%d)", records.LengthOf(field))
	}
	return "TEXT"
}

func newColumn(name, declared string) core.Column {
	d := parseDeclaration(declared)
	column := core.Column{Name: name, Type: declared, Field: d.expected(), Codec: d, Elastic: true, NUL: true}
	if column.Field.Type == nil {
		column.Field.Type = arrow.BinaryTypes.String
		column.For = func(stream arrow.Field) arrow.Field { return parseDeclaration(typeFor(stream)).expected() }
	}
	column.Field.Name = name
	switch {
	case d.affinity == realAffinity:
		column.Infinity = true
	case records.IsCalendar(column.Field):
		column.Order, column.Respelled = "%s COLLATE "+timeCollation, respelled(column.Field)
	case records.IsNumber(column.Field) && d.affinity == textAffinity:
		column.Order = "%s COLLATE " + numberCollation
	case records.IsPlainText(column.Field): // no pragma tells a column's collation, and text is where many keep their dates
		column.Exact, column.Loose, column.Order = "%s COLLATE BINARY", true, "%s COLLATE "+timeCollation
		column.Respelled = "%s IS NOT NULL"
	}
	return column
}

// respelled selects the values that are not exactly as records.TextOf writes them.
func respelled(field arrow.Field) string {
	pattern, suffix := "????-??-?? ??:??:??", ""
	if field.Type.ID() == arrow.DATE32 {
		return "%s NOT GLOB '????-??-??'"
	} else if records.IsInstant(field) {
		suffix = "+00:00"
	}
	return "%s NOT GLOB '" + pattern + suffix + "' AND (%s NOT GLOB '" + pattern + ".*[1-9]" + suffix + "' OR %s GLOB '*.*[+-]*[1-9]')"
}

// These collations order text by the value that it spells, after all text that
// spells none. They are used in statements only, so any program can open the file.
const (
	timeCollation   = "starflow_time"
	numberCollation = "starflow_number"
)

func compareTimes(a, b string) int {
	x, _, xOK := records.ParseCalendar([]byte(a))
	y, _, yOK := records.ParseCalendar([]byte(b))
	if xOK && yOK {
		return x.Compare(y)
	}
	return compareMisfits(a, b, xOK, yOK)
}

func compareNumbers(a, b string) int {
	if order, ok := records.CompareNumbers([]byte(a), []byte(b)); ok {
		return order
	}
	return compareMisfits(a, b, isNumber(a), isNumber(b))
}

func isNumber(text string) bool {
	_, ok := records.CompareNumbers([]byte(text), []byte("0"))
	return ok
}

func compareMisfits(a, b string, aFits, bFits bool) int {
	switch {
	case aFits:
		return 1
	case bFits:
		return -1
	}
	return cmp.Compare(a, b)
}
