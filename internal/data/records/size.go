package records

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
)

// What a database declared beyond the Arrow type. On a list column these
// describe the items.
const (
	lengthKey    = "starflow.length"
	digitsKey    = "starflow.digits"
	precisionKey = "starflow.precision"
	scaleKey     = "starflow.scale"
	nativeKey    = "starflow.native"
)

func numberOf(field arrow.Field, key string, otherwise int) int {
	if text, ok := field.Metadata.GetValue(key); ok {
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
	}
	return otherwise
}

// LengthOf returns the most characters that a text column holds, or bytes that
// a binary one does. Zero means any number.
func LengthOf(field arrow.Field) int { return numberOf(field, lengthKey, 0) }

// WithLength sets what [LengthOf] returns.
func WithLength(field arrow.Field, length int) arrow.Field {
	if length == LengthOf(field) {
		return field
	}
	return WithMetadata(field, lengthKey, strconv.Itoa(length))
}

// DigitsOf returns how many digits of a second a timestamp, time or interval column holds.
func DigitsOf(field arrow.Field) int {
	digits := 6
	if kind, ok := ItemOf(field).Type.(arrow.TemporalWithUnit); ok {
		digits = 3 * int(kind.TimeUnit())
	}
	return max(0, min(digits, numberOf(field, digitsKey, digits)))
}

// WithDigits sets what [DigitsOf] returns.
func WithDigits(field arrow.Field, digits int) arrow.Field {
	if digits == DigitsOf(field) {
		return field
	}
	return WithMetadata(field, digitsKey, strconv.Itoa(digits))
}

// PrecisionOf returns the digits that an integer, decimal or [Numeric] column
// holds, and how many of them follow the point. A precision of zero means any number.
func PrecisionOf(field arrow.Field) (precision, scale int) {
	switch kind := field.Type.(type) {
	case arrow.DecimalType:
		return int(kind.GetPrecision()), int(kind.GetScale())
	case *arrow.BooleanType:
		return 1, 0
	}
	if arrow.IsInteger(field.Type.ID()) {
		_, greatest := integerRange(field.Type)
		return len(strconv.FormatUint(greatest, 10)), 0
	}
	return numberOf(field, precisionKey, 0), numberOf(field, scaleKey, 0)
}

// DecimalField returns a column for exact numbers: decimal128 where that holds
// them, and otherwise [Numeric] text. A precision of zero means any number.
func DecimalField(name string, precision, scale int) arrow.Field {
	field := arrow.Field{Name: name, Type: arrow.BinaryTypes.String, Nullable: true}
	switch {
	case precision == 0:
		return WithLogical(field, Numeric)
	case precision <= 38 && scale >= 0 && scale <= precision:
		field.Type = &arrow.Decimal128Type{Precision: int32(precision), Scale: int32(scale)}
		return field
	}
	field = WithMetadata(WithLogical(field, Numeric), precisionKey, strconv.Itoa(precision))
	return WithMetadata(field, scaleKey, strconv.Itoa(scale))
}

// NativeOf returns the type that a column had in an engine, where it came from
// that engine and its Arrow type does not say all.
func NativeOf(field arrow.Field, engine string) string {
	text, _ := field.Metadata.GetValue(nativeKey)
	if native, ok := strings.CutPrefix(text, engine+":"); ok {
		return native
	}
	return ""
}

// WithNative sets what [NativeOf] returns.
func WithNative(field arrow.Field, engine, native string) arrow.Field {
	return WithMetadata(field, nativeKey, engine+":"+native)
}

// ItemOf describes the items of a list column. It returns any other column as it is.
func ItemOf(field arrow.Field) arrow.Field {
	if list, ok := field.Type.(*arrow.ListType); ok {
		field.Type = list.Elem()
	}
	return field
}

// ListOf is the reverse of [ItemOf].
func ListOf(item arrow.Field) arrow.Field {
	item.Type = arrow.ListOf(item.Type)
	return item
}

// TypeName names the type of a column for a message, as in "varchar(40)".
func TypeName(field arrow.Field) string {
	switch kindOf(field) {
	case textKind, binaryKind:
		names := [2]string{"text", "varchar"}
		if kindOf(field) == binaryKind {
			names = [2]string{"binary", "varbinary"}
		}
		if length := LengthOf(field); length > 0 {
			return fmt.Sprintf("%s(%d)", names[1], length)
		}
		return names[0]
	case uuidKind, jsonKind:
		return string(LogicalOf(field))
	case decimalKind:
		if precision, scale := PrecisionOf(field); precision > 0 {
			return fmt.Sprintf("decimal(%d,%d)", precision, scale)
		}
		return "decimal"
	case boolKind:
		return "boolean"
	case dateKind:
		return "date"
	case zonelessKind:
		return "timestamp" + digitsName(field)
	case instantKind:
		return "timestamp" + digitsName(field) + " with time zone"
	case timeKind:
		return "time" + digitsName(field)
	case intervalKind:
		return "interval" + digitsName(field)
	case listKind:
		return "list of " + TypeName(ItemOf(field))
	}
	return field.Type.String()
}

func digitsName(field arrow.Field) string {
	if digits := DigitsOf(field); digits != 6 {
		return fmt.Sprintf("(%d)", digits)
	}
	return ""
}

// valueKind groups the types whose values are read and written alike.
type valueKind int

const (
	otherKind valueKind = iota // a struct, a map, or a type outside the conventions
	nullKind
	boolKind
	integerKind
	decimalKind
	floatKind
	dateKind
	zonelessKind
	instantKind
	timeKind
	intervalKind
	textKind
	uuidKind
	jsonKind
	binaryKind
	listKind
)

func kindOf(field arrow.Field) valueKind {
	switch id := field.Type.ID(); {
	case arrow.IsInteger(id):
		return integerKind
	case id == arrow.STRING:
		switch LogicalOf(field) {
		case Numeric:
			return decimalKind
		case UUID:
			return uuidKind
		case JSON:
			return jsonKind
		}
		return textKind
	case id == arrow.TIMESTAMP && field.Type.(*arrow.TimestampType).TimeZone != "":
		return instantKind
	}
	switch field.Type.ID() {
	case arrow.NULL:
		return nullKind
	case arrow.BOOL:
		return boolKind
	case arrow.DECIMAL128:
		return decimalKind
	case arrow.FLOAT32, arrow.FLOAT64:
		return floatKind
	case arrow.DATE32:
		return dateKind
	case arrow.TIMESTAMP:
		return zonelessKind
	case arrow.TIME64:
		return timeKind
	case arrow.INTERVAL_MONTH_DAY_NANO:
		return intervalKind
	case arrow.BINARY:
		return binaryKind
	case arrow.LIST:
		return listKind
	}
	return otherKind
}

func (k valueKind) isNumber() bool   { return k >= boolKind && k <= floatKind }
func (k valueKind) isCalendar() bool { return k >= dateKind && k <= instantKind }
func (k valueKind) isClock() bool    { return k == timeKind || k == intervalKind }
func (k valueKind) isText() bool     { return k >= textKind && k <= jsonKind }

// IsNumber reports whether a column holds integers, decimals or floats.
func IsNumber(field arrow.Field) bool { return kindOf(field).isNumber() && kindOf(field) != boolKind }

// IsCalendar reports whether a column holds dates or timestamps.
func IsCalendar(field arrow.Field) bool { return kindOf(field).isCalendar() }

// IsInstant reports whether a column holds timestamps with a zone.
func IsInstant(field arrow.Field) bool { return kindOf(field) == instantKind }

// IsPlainText reports whether a column holds text with no [Logical] type.
func IsPlainText(field arrow.Field) bool { return kindOf(field) == textKind }

// integerRange returns the magnitudes of an integer type's least and greatest values.
func integerRange(kind arrow.DataType) (least, greatest uint64) {
	all := ^uint64(0) >> (64 - kind.(arrow.FixedWidthDataType).BitWidth())
	if arrow.IsUnsignedInteger(kind.ID()) {
		return 0, all
	}
	return all/2 + 1, all / 2
}
