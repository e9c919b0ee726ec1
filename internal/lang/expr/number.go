package expr

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/values"
)

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?`)
})

var errRange = errors.New("the number is out of range")

// parseNumber reads what numberPattern matches. A fraction is a float64, unless that would lose digits.
func parseNumber(text string) (any, error) {
	if len(text) > maxDigits {
		return nil, errRange
	}
	if n, ok := new(big.Int).SetString(text, 10); ok {
		return values.Int(n), nil
	}
	float, err := strconv.ParseFloat(text, 64)
	written, _, other := apd.NewFromString(text)
	if err != nil || other != nil || float == 0 && !written.IsZero() {
		return nil, errRange
	}
	if exact(float).Cmp(written) != 0 {
		return values.Decimal(written.Text('f')), nil
	}
	return float, nil
}

// numberIn reads a text that is one number, with any space around it.
func numberIn(text string) (any, error) {
	if text = strings.TrimSpace(text); text == "" || numberPattern().FindString(text) != text {
		return nil, errors.New("the text is not a number such as 12 or -0.5")
	}
	return parseNumber(text)
}

func isNumber(value any) bool { return values.Kind(value) == "number" }

// exact takes a float as the shortest decimal that reads back as it, so 0.1 is a tenth.
func exact(number any) *apd.Decimal {
	if n, ok := number.(int64); ok {
		return apd.New(n, 0)
	}
	d, _, err := apd.NewFromString(values.Text(number))
	if err != nil { // more digits than apd holds
		return &apd.Decimal{Form: apd.NaN}
	}
	return d
}

// wholeNumber converts a number of any type that has no fraction, and fits.
func wholeNumber(value any) (int64, bool) {
	if n, ok := value.(int64); ok || !isNumber(value) {
		return n, ok
	}
	n, err := exact(value).Int64()
	return n, err == nil
}

// compareNumbers is not ok for NaN.
func compareNumbers(x, y any) (result int, ok bool) {
	if x, ok := x.(int64); ok {
		if y, ok := y.(int64); ok {
			return cmp.Compare(x, y), true
		}
	}
	first, second := exact(x), exact(y)
	return first.Cmp(second), first.Form != apd.NaN && second.Form != apd.NaN
}

func floatOf(d *apd.Decimal) (any, error) {
	float, err := d.Float64()
	if err != nil || math.IsInf(float, 0) {
		return nil, errRange
	}
	return float, nil
}
