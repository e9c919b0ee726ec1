package sqlserver

import (
	"database/sql/driver"
	"encoding/hex"
	"fmt"
	"math"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

const secondsPerDay = 24 * 60 * 60

// decoder reads one column of a result.
type decoder struct {
	field arrow.Field
	kind  columnType
	// changed counts the values that did not arrive as they were.
	changed int64
	scratch []byte
}

func (d *decoder) notice() db.Notice {
	what := "had a seventh digit of a second, which was cut off"
	if d.kind.name == "sql_variant" {
		what = "were binary or uniqueidentifier values in a sql_variant, and became text of the form 0x…"
	}
	return db.Notice{Column: d.field.Name, What: what, Count: d.changed}
}

func (d *decoder) append(out *records.Appender, value driver.Value) error {
	if value != nil && d.kind.name == "sql_variant" {
		value = d.variantText(value)
	}
	switch value := value.(type) {
	case nil:
		out.Null()
	case bool:
		if value {
			out.Bits8(1)
		} else {
			out.Bits8(0)
		}
	case int64:
		out.Integer(uint64(value))
	case float64:
		if d.field.Type.ID() == arrow.FLOAT32 {
			out.Bits32(math.Float32bits(float32(value)))
		} else {
			out.Bits64(math.Float64bits(value))
		}
	case string:
		d.scratch = append(d.scratch[:0], value...)
		out.Bytes(d.scratch)
	case time.Time:
		d.appendTime(out, value)
	case []byte:
		return d.appendBytes(out, value)
	default:
		return fmt.Errorf("the driver gave a Go %T", value)
	}
	return nil
}

// appendBytes takes what the driver gives for decimals (their text), identifiers and binary values.
func (d *decoder) appendBytes(out *records.Appender, value []byte) error {
	switch {
	case d.field.Type.ID() == arrow.BINARY:
		out.Bytes(value)
		return nil
	case d.kind.name == "uniqueidentifier":
		d.scratch = fmt.Appendf(d.scratch[:0], "%x-%x-%x-%x-%x", value[:4], value[4:6], value[6:8], value[8:10], value[10:])
		out.Bytes(d.scratch)
		return nil
	}
	return out.Parse(value)
}

func (d *decoder) appendTime(out *records.Appender, value time.Time) {
	if value.Nanosecond()%1000 != 0 {
		d.changed++
	}
	switch d.field.Type.ID() {
	case arrow.DATE32:
		out.Bits32(uint32(value.Unix() / secondsPerDay))
	case arrow.TIME64:
		out.Bits64(uint64(value.Sub(time.Time{}).Microseconds()))
	default:
		out.Bits64(uint64(value.UnixMicro())) // rounds down, also before 1970
	}
}

// variantText writes a sql_variant's value. The driver does not tell its base type.
func (d *decoder) variantText(value driver.Value) string {
	switch value := value.(type) {
	case []byte:
		if _, err := values.ParseDecimal(string(value)); err == nil {
			return string(value)
		}
		d.changed++
		return "0x" + hex.EncodeToString(value)
	case time.Time:
		switch {
		case value.Location() != time.UTC:
			return values.Text(value)
		case value.Sub(time.Time{}) < 24*time.Hour:
			return value.Format("15:04:05.9999999")
		}
		return values.DateTimeOf(value).String()
	}
	return values.Text(value)
}
