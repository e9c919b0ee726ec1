package expr

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/values"
)

// quotientDigits is where a division that does not end is rounded.
const quotientDigits = 38

func mathFunctions() library {
	return library{
		"add(a, b)":           func(a *args) any { return arithmetic(a, '+') },
		"sub(a, b)":           func(a *args) any { return arithmetic(a, '-') },
		"mul(a, b)":           func(a *args) any { return arithmetic(a, '*') },
		"div(a, b)":           func(a *args) any { return arithmetic(a, '/') },
		"mod(a, b)":           func(a *args) any { return arithmetic(a, '%') },
		"min(number, …)":      func(a *args) any { return extreme(a, -1) },
		"max(number, …)":      func(a *args) any { return extreme(a, +1) },
		"range(start, count)": integerRange,
		"rand(least, end)": func(a *args) any {
			least, end := a.integer(0), a.integer(1)
			if least >= end {
				return a.failf("the end, which is never given, must be above the least value")
			}
			return least + int64(rand.Uint64N(uint64(end-least)))
		},
	}
}

// numberType orders the types: a result has the later type of its operands.
type numberType int

const (
	smallInteger numberType = iota
	bigInteger
	float
	decimal
)

func typeOf(number any) numberType {
	switch number.(type) {
	case int64:
		return smallInteger
	case *big.Int:
		return bigInteger
	case float64:
		return float
	}
	return decimal
}

// arithmetic works in decimal digits, and then gives the result its type.
func arithmetic(a *args, operator byte) any {
	x, y := a.number(0), a.number(1)
	kind := max(typeOf(x), typeOf(y))
	result, err := operate(operator, exact(x), exact(y), kind < float)
	switch {
	case err != nil:
		return a.check(nil, err)
	case kind == float:
		return a.check(floatOf(result))
	case kind == decimal:
		return values.Decimal(result.Text('f'))
	}
	n, _ := new(big.Int).SetString(result.Text('f'), 10)
	if kind == smallInteger && !n.IsInt64() {
		return a.failf("integer overflow: the result does not fit 64 bits")
	}
	return values.Int(n)
}

func operate(operator byte, x, y *apd.Decimal, integers bool) (*apd.Decimal, error) {
	if x.Form != apd.Finite || y.Form != apd.Finite {
		return nil, errors.New("NaN and infinity take no part in arithmetic")
	} else if y.IsZero() && (operator == '/' || operator == '%') {
		return nil, errors.New("division by zero")
	}
	context := apd.BaseContext.WithPrecision(maxDigits)
	context.Traps |= apd.Rounded
	result := new(apd.Decimal)
	var err error
	switch {
	case operator == '+':
		_, err = context.Add(result, x, y)
	case operator == '-':
		_, err = context.Sub(result, x, y)
	case operator == '*':
		_, err = context.Mul(result, x, y)
	case operator == '%':
		_, err = context.Rem(result, x, y)
	case integers:
		_, err = context.QuoInteger(result, x, y)
	default:
		_, err = apd.BaseContext.WithPrecision(uint32(max(quotientDigits, x.NumDigits()))).Quo(result, x, y)
		result.Reduce(result)
	}
	if err != nil || result.Exponent > maxDigits || result.Exponent < -maxDigits {
		return nil, errRange
	}
	result.Negative = result.Negative && !result.IsZero()
	return result, nil
}

func extreme(a *args, sign int) any {
	all := a.all()
	if list, ok := all[0].([]any); ok && len(all) == 1 {
		all = list
	}
	if len(all) == 0 {
		return a.failf("the list is empty")
	}
	best := all[0]
	for _, value := range all {
		result, ok := compare(value, best)
		if _, text := value.(string); !ok || text {
			return a.failf("it takes only numbers, or only timestamps, and found %s; convert a text with int() or float()", values.Kind(value))
		} else if result == sign {
			best = value
		}
	}
	return best
}

func integerRange(a *args) any {
	start, count := a.integer(0), a.size(1)
	if count > maxItems {
		return a.failf("%d items are more than the limit of %d", count, maxItems)
	} else if count > 0 && start > math.MaxInt64-int64(count-1) {
		return a.failf("integer overflow: the last item does not fit 64 bits")
	}
	list := make([]any, count)
	for i := range list {
		list[i] = start + int64(i)
	}
	return list
}
