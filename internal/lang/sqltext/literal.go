package sqltext

import (
	"cmp"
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
	case !d.rules().DigitBooleans:
		return values.Text(value)
	case value:
		return "1"
	}
	return "0"
}

func (d Dialect) floatLiteral(value float64) (string, error) {
	text := values.Text(value)
	switch rules := d.rules(); {
	case !math.IsNaN(value) && !math.IsInf(value, 0):
		return text, nil
	case rules.NonFinite != "":
		return fmt.Sprintf(rules.NonFinite, text), nil
	case rules.Infinity != "" && !math.IsNaN(value):
		return strings.Replace(text, "Infinity", rules.Infinity, 1), nil
	}
	return "", fmt.Errorf("%s has no number %s", d.Engine, text)
}

func (d Dialect) bytesLiteral(value []byte) string {
	return fmt.Sprintf(cmp.Or(d.rules().Bytes, "X'%s'"), hex.EncodeToString(value))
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
// must be in the session's zone, since some engines are given no offset.
func (d Dialect) TimeText(value any) string {
	if t, ok := value.(time.Time); ok {
		if _, offset := t.Zone(); d.rules().NoOffsets || d.rules().NoZeroOffset && offset == 0 {
			value = values.DateTimeOf(t)
		}
	}
	text := values.Text(value)
	if whole, fraction, _ := strings.Cut(text, "."); d.rules().TimeDigits > 0 && len(fraction) > d.rules().TimeDigits {
		return whole + "." + fraction[:d.rules().TimeDigits]
	}
	return text
}

func (d Dialect) timeLiteral(value any) string {
	text := d.TimeText(value)
	_, fraction, _ := strings.Cut(text, ".")
	if format := d.rules().FineTimes; format != "" && len(fraction) > 3 && span(fraction, isDigit) == len(fraction) {
		return fmt.Sprintf(format, text)
	}
	return "'" + text + "'"
}
