package sqltext

import (
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/values"
)

// Literal writes a value (see package values) as SQL. Null and the empty list
// give NULL, a list its items between commas, a list in a list a row in
// parentheses, and a dict its JSON as text.
func (d Dialect) Literal(value any) (string, error) {
	switch value := value.(type) {
	case nil:
		return "NULL", nil
	case bool:
		return d.boolLiteral(value), nil
	case int64, *big.Int, values.Decimal:
		return values.Text(value), nil
	case float64:
		return d.floatLiteral(value)
	case string, *values.Dict:
		text := values.Text(value)
		if err := d.checkText(text); err != nil {
			return "", err
		}
		return d.QuoteText(text), nil
	case []byte:
		return d.bytesLiteral(value), nil
	case values.Date, values.DateTime, time.Time:
		return d.timeLiteral(value), nil
	case []any:
		return d.listLiteral(value)
	}
	return "", fmt.Errorf("a Go %T cannot be written as SQL", value)
}

func (d Dialect) boolLiteral(value bool) string {
	switch {
	case d.Engine != SQLServer:
		return values.Text(value)
	case value:
		return "1"
	}
	return "0"
}

func (d Dialect) floatLiteral(value float64) (string, error) {
	text := values.Text(value)
	switch {
	case !math.IsNaN(value) && !math.IsInf(value, 0):
		return text, nil
	case d.postgresLike():
		return "CAST('" + text + "' AS double precision)", nil
	case d.Engine == BigQuery:
		return "CAST('" + text + "' AS FLOAT64)", nil
	case d.Engine == SQLite && !math.IsNaN(value):
		return strings.Replace(text, "Infinity", "9e999", 1), nil
	}
	return "", fmt.Errorf("%s has no number %s", d.Engine, text)
}

func (d Dialect) bytesLiteral(value []byte) string {
	digits := hex.EncodeToString(value)
	switch d.Engine {
	case Postgres:
		return "decode('" + digits + "', 'hex')"
	case DuckDB, BigQuery:
		return "from_hex('" + digits + "')"
	case SQLServer:
		return "0x" + digits
	}
	return "X'" + digits + "'"
}

func (d Dialect) listLiteral(list []any) (string, error) {
	if len(list) == 0 {
		return "NULL", nil
	}
	items := make([]string, len(list))
	for i, item := range list {
		var err error
		if items[i], err = d.Literal(item); err != nil {
			return "", err
		}
		if _, row := item.([]any); row {
			items[i] = "(" + items[i] + ")"
		}
	}
	return strings.Join(items, ", "), nil
}

// TimeText writes a date or a timestamp as it stands between quotes. An instant
// must be in the session's zone, since MySQL is given no offset. SQL Server takes
// a missing offset for UTC, and its datetime type refuses one, so it gets no +00:00.
func (d Dialect) TimeText(value any) string {
	if t, ok := value.(time.Time); ok {
		if _, offset := t.Zone(); d.Engine == MySQL || d.Engine == SQLServer && offset == 0 {
			value = values.DateTimeOf(t)
		}
	}
	return values.Text(value)
}

func (d Dialect) timeLiteral(value any) string {
	text := d.TimeText(value)
	// Compared with a datetime column, text of more than three fractional digits is an error.
	if _, fraction, _ := strings.Cut(text, "."); d.Engine == SQLServer && len(fraction) > 3 && span(fraction, isDigit) == len(fraction) {
		return "CAST('" + text + "' AS datetime2)"
	}
	return "'" + text + "'"
}
