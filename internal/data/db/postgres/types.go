package postgres

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

const engineName = "postgres"

// wire is how the values of a type travel.
type wire uint8

const (
	// wireOpaque types travel in their text form, which only the server understands.
	wireOpaque wire = iota
	wireBytes
	wireBool
	wire16
	wire32
	wire64
	wireNumeric
	wireMoney
	wireDate
	wireTimestamp
	wireInterval
	wireUUID
	wireJSONB
	wireArray
)

// wireSizes has the bytes of every value, or zero.
var wireSizes = [...]int{wireBool: 1, wire16: 2, wire32: 4, wire64: 8, wireMoney: 8, wireDate: 4, wireTimestamp: 8, wireInterval: 16, wireUUID: 16, wireArray: 0}

// typeRef is a type with its modifier, such as the length of a varchar.
type typeRef struct {
	oid      uint32
	modifier int32
}

type pgType struct {
	oid   uint32
	name  string
	wire  wire
	field arrow.Field
	// scale is that of a decimal128 field.
	scale int
	item  *pgType
	// bits is as in core.Column.
	bits int
	// finite is set for a numeric on a server whose own have no infinity.
	finite bool
	// fixed types are never widened.
	fixed bool
	// coarsen is set for an interval whose smallest field is not the second.
	coarsen func(arrow.MonthDayNanoInterval) arrow.MonthDayNanoInterval
}

// opaque returns the type as it is when it travels as text.
func (t *pgType) opaque() *pgType {
	field := records.WithNative(arrow.Field{Type: arrow.BinaryTypes.String}, engineName, t.name)
	if t.bits != 0 {
		field = core.AsBitString(field)
	}
	return &pgType{oid: t.oid, name: t.name, fixed: true, field: field, bits: t.bits}
}

const typeQuery = `
SELECT format_type(t.oid, r.modifier), t.typtype, t.typbasetype, t.typtypmod,
       CASE WHEN t.typreceive = 'array_recv'::regproc THEN t.typelem ELSE 0 END,
       CASE WHEN t.oid = 'money'::regtype THEN length(split_part(0::money::numeric::text, '.', 2)) ELSE 0 END
FROM unnest($1::oid[], $2::int[]) WITH ORDINALITY AS r(oid, modifier, n) JOIN pg_catalog.pg_type t ON t.oid = r.oid ORDER BY r.n`

// resolve looks types up, those not met before in one round trip.
func (e *engine) resolve(ctx context.Context, refs ...typeRef) ([]*pgType, error) {
	var unknown []typeRef
	var oids, modifiers []string
	for _, ref := range refs {
		if e.types[ref] == nil {
			unknown = append(unknown, ref)
			oids, modifiers = append(oids, fmt.Sprint(ref.oid)), append(modifiers, fmt.Sprint(ref.modifier))
		}
	}
	if len(unknown) > 0 {
		rows, err := e.catalog(ctx, typeQuery, "{"+strings.Join(oids, ",")+"}", "{"+strings.Join(modifiers, ",")+"}")
		if err != nil {
			return nil, err
		}
		if len(rows) != len(unknown) {
			return nil, errors.New("a type was dropped while in use")
		}
		for i, ref := range unknown {
			if e.types[ref], err = e.newType(ctx, ref, rows[i]); err != nil {
				return nil, err
			}
		}
	}
	types := make([]*pgType, len(refs))
	for i, ref := range refs {
		types[i] = e.types[ref]
	}
	return types, nil
}

func number(text string) int {
	n, _ := strconv.Atoi(text) // the catalog's own numbers
	return n
}

func (e *engine) newType(ctx context.Context, ref typeRef, row []string) (*pgType, error) {
	major, _, _ := strings.Cut(e.pg.ParameterStatus("server_version"), ".")
	t := &pgType{oid: ref.oid, name: row[0], finite: number(major) < 14}
	switch class, item := row[1], uint32(number(row[4])); {
	case class == "d":
		base, err := e.resolve(ctx, typeRef{uint32(number(row[2])), int32(number(row[3]))})
		if err != nil {
			return nil, err
		}
		domain := *base[0]
		domain.oid, domain.name, domain.fixed = t.oid, t.name, true
		return &domain, nil
	case class == "e":
		t = t.opaque()
		t.wire = wireBytes
	case class == "p": // no column can have it, so it is not worth remembering
		t.field.Type = arrow.BinaryTypes.String
	case item != 0:
		items, err := e.resolve(ctx, typeRef{item, ref.modifier})
		if err != nil {
			return nil, err
		}
		if items[0].wire == wireOpaque || items[0].wire == wireArray {
			return t.opaque(), nil
		}
		t.wire, t.item, t.fixed, t.field = wireArray, items[0], true, records.ListOf(items[0].field)
		if records.NativeOf(t.field, engineName) != "" {
			t.field = records.WithNative(t.field, engineName, t.name)
		}
	case !t.describeBuiltin(int(ref.modifier), number(row[5])):
		return t.opaque(), nil
	}
	return t, nil
}

// describeBuiltin fills in a type whose binary form is known, by its fixed OID.
func (t *pgType) describeBuiltin(modifier, moneyScale int) bool {
	const header = 4 // added to the modifiers of varchar and numeric
	set := func(w wire, kind arrow.DataType) { t.wire, t.field = w, arrow.Field{Type: kind} }
	setTime := func(w wire, kind arrow.DataType) {
		set(w, kind)
		t.field = records.WithDigits(t.field, min(6, modifier&0xffff))
	}
	native := false
	switch numbers := arrow.PrimitiveTypes; t.oid {
	case 16:
		set(wireBool, arrow.FixedWidthTypes.Boolean)
	case 17:
		set(wireBytes, arrow.BinaryTypes.Binary)
	case 20:
		set(wire64, numbers.Int64)
	case 21:
		set(wire16, numbers.Int16)
	case 23:
		set(wire32, numbers.Int32)
	case 700:
		set(wire32, numbers.Float32)
	case 701:
		set(wire64, numbers.Float64)
	case 19, 25, 1042, 1043: // name, text, char, varchar
		set(wireBytes, arrow.BinaryTypes.String)
		t.field, native = records.WithLength(t.field, max(0, modifier-header)), t.oid == 1042
	case 114:
		set(wireBytes, arrow.BinaryTypes.String)
		t.field, native = records.WithLogical(t.field, records.JSON), true
	case 3802:
		set(wireJSONB, arrow.BinaryTypes.String)
		t.field = records.WithLogical(t.field, records.JSON)
	case 2950:
		set(wireUUID, arrow.BinaryTypes.String)
		t.field = records.WithLogical(t.field, records.UUID)
	case 790:
		t.wire, t.scale, t.field, native = wireMoney, moneyScale, records.DecimalField("", 19, moneyScale), true
	case 1700:
		packed := max(0, modifier-header)
		t.scale = int(int16(packed<<5) >> 5) // eleven bits with a sign
		t.wire, t.field = wireNumeric, records.DecimalField("", packed>>16, t.scale)
	case 1082:
		set(wireDate, numbers.Date32)
	case 1083:
		setTime(wire64, arrow.FixedWidthTypes.Time64us)
	case 1114:
		setTime(wireTimestamp, records.Zoneless)
	case 1184:
		setTime(wireTimestamp, records.Instant)
	case 1186:
		setTime(wireInterval, arrow.FixedWidthTypes.MonthDayNanoInterval)
		t.coarsen = coarsening(modifier >> 16)
		t.fixed = t.coarsen != nil
	case 1560, 1562: // bit and bit varying, which travel as text
		t.bits = core.AnyBits
		if t.oid == 1560 && modifier > 0 {
			t.bits = modifier
		}
		return false
	default:
		return false
	}
	if native {
		t.field, t.fixed = records.WithNative(t.field, engineName, t.name), true
	}
	return true
}

// column describes a destination of this type.
func (t *pgType) column(name string) core.Column {
	column := core.Column{Name: name, Type: t.name, Field: t.field, Codec: t, Fixed: t.fixed, Bits: t.bits}
	column.Field.Name = name
	item := t
	if t.wire == wireArray {
		item = t.item
	}
	precision, _ := records.PrecisionOf(item.field)
	isFloat, isJSON := arrow.IsFloating(item.field.Type.ID()), records.LogicalOf(item.field) == records.JSON
	column.NaN = isFloat || item.wire == wireNumeric
	column.Infinity = isFloat || item.wire == wireNumeric && precision == 0 && !item.finite || records.IsCalendar(item.field)
	// Some of these have no =, and others take 1.0 for 1.00 or a day for 24 hours.
	if t.wire == wireOpaque || t.wire == wireArray || t.wire == wireInterval || isJSON || t.wire == wireNumeric && precision == 0 {
		column.Exact, column.Loose = exactText, strings.HasSuffix(t.name, "citext")
	}
	if column.Coarsen = item.coarsen; item.coarsen == nil && (t.wire == wireArray || t.wire == wireInterval) {
		column.For = func(stream arrow.Field) arrow.Field {
			if records.IsPlainText(stream) {
				return t.opaque().field // the server reads it
			}
			return column.Field
		}
	}
	return column
}

const exactText = `CAST(%s AS text) COLLATE "C"`

// typeFor names the type of a new column.
func typeFor(field arrow.Field) string {
	digits := ""
	if records.DigitsOf(field) < 6 {
		digits = fmt.Sprintf("(%d)", records.DigitsOf(field))
	}
	precision, scale := records.PrecisionOf(field)
	switch field.Type.ID() {
	case arrow.BOOL:
		return "boolean"
	case arrow.INT8, arrow.UINT8, arrow.INT16:
		return "smallint"
	case arrow.UINT16, arrow.INT32:
		return "integer"
	case arrow.UINT32, arrow.INT64:
		return "bigint"
	case arrow.FLOAT32:
		return "real"
	case arrow.FLOAT64:
		return "double precision"
	case arrow.BINARY:
		return "bytea"
	case arrow.DATE32:
		return "date"
	case arrow.TIMESTAMP:
		if records.IsInstant(field) {
			return "timestamptz" + digits
		}
		return "timestamp" + digits
	case arrow.TIME64:
		return "time" + digits
	case arrow.INTERVAL_MONTH_DAY_NANO:
		return "interval"
	case arrow.LIST:
		if item := records.ItemOf(field); !arrow.IsNested(item.Type.ID()) {
			return typeFor(item) + "[]"
		}
	}
	switch length := records.LengthOf(field); {
	case arrow.IsNested(field.Type.ID()), records.LogicalOf(field) == records.JSON:
		return "jsonb"
	case records.LogicalOf(field) == records.UUID:
		return "uuid"
	case records.IsNumber(field) && precision > 0 && precision <= 1000 && scale >= 0 && scale <= precision:
		return fmt.Sprintf("numeric(%d,%d)", precision, scale)
	case records.IsNumber(field):
		return "numeric"
	case length > 0 && length <= 10<<20:
		return fmt.Sprintf("varchar(%d)", length)
	}
	return "text"
}
