package records

import (
	"math"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/decimal128"
)

// The two kinds of timestamp.
var (
	Zoneless = &arrow.TimestampType{Unit: arrow.Microsecond}
	Instant  = &arrow.TimestampType{Unit: arrow.Microsecond, TimeZone: "UTC"}
)

// Stand-ins for infinity, the same as DuckDB's. Their negations are -infinity.
const (
	DateInfinity      = arrow.Date32(math.MaxInt32)
	TimestampInfinity = arrow.Timestamp(math.MaxInt64)
)

// DecimalNaN stands for NaN in a decimal column. It has more than 38 digits,
// so no real value equals it.
var DecimalNaN = decimal128.New(math.MaxInt64, math.MaxUint64)

// Logical says what a utf8 column, or the utf8 items of a list column, hold.
type Logical string

// The logical types. Plain text has none.
const (
	Numeric Logical = "numeric" // a number of any size in plain notation, or NaN, Infinity, -Infinity
	UUID    Logical = "uuid"    // lower case, with hyphens
	JSON    Logical = "json"
)

const logicalKey = "starflow.logical"

// LogicalOf returns the logical type of a column, or "".
func LogicalOf(field arrow.Field) Logical {
	logical, _ := field.Metadata.GetValue(logicalKey)
	return Logical(logical)
}

// WithLogical marks a column with a logical type.
func WithLogical(field arrow.Field, logical Logical) arrow.Field {
	return WithMetadata(field, logicalKey, string(logical))
}

// WithMetadata returns the field with one key of its metadata set.
func WithMetadata(field arrow.Field, key, value string) arrow.Field {
	metadata := field.Metadata.ToMap()
	metadata[key] = value
	field.Metadata = arrow.MetadataFrom(metadata)
	return field
}
