package pydecimal

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/cockroachdb/apd/v3"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// operand converts what arithmetic accepts, a Decimal or an int, and gives nil for the rest.
func operand(v py.Value) *Decimal {
	if d, ok := py.As[*Decimal](v); ok {
		return d
	}
	switch n := py.AsInteger(v).(type) {
	case py.Int:
		return New(big.NewInt(int64(n)), 0)
	case *py.BigInt:
		return New(n.Big(), 0)
	}
	return nil
}

func unconvertible(v py.Value) *py.Exception {
	return py.TypeError.Errorf("conversion from %s to Decimal is not supported", py.TypeName(v))
}

func mustOperand(v py.Value) *Decimal {
	d := operand(v)
	if d == nil {
		panic(unconvertible(v))
	}
	return d
}

func fromFloat(f float64) *Decimal {
	switch {
	case math.IsNaN(f):
		return special(apd.NaN, false)
	case math.IsInf(f, 0):
		return special(apd.Infinite, f < 0)
	}
	r := new(big.Rat).SetFloat64(f)
	halvings := r.Denom().BitLen() - 1 // n / 2^k is n × 5^k / 10^k
	fives := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(halvings)), nil)
	return New(fives.Mul(fives, r.Num()), -halvings).withSign(math.Signbit(f))
}

var numeral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^([+-]?)(?:(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?|(inf|infinity)|(s?nan\d*))$`)
})

func (c *Context) parse(text string) *Decimal {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsDigit(r) }) {
		panic(py.Unsupported("a Decimal with digits other than 0 to 9"))
	}
	m := numeral().FindStringSubmatch(text)
	switch {
	case m == nil || m[2]+m[3]+m[5]+m[6] == "":
		return c.invalid(conversionSyntax)
	case m[5] != "":
		return special(apd.Infinite, m[1] == "-")
	case strings.EqualFold(m[6], "nan"):
		return special(apd.NaN, m[1] == "-")
	case m[6] != "":
		panic(py.Unsupported("a signalling NaN, or one with a payload,"))
	}
	exponent, _ := strconv.Atoi(m[4]) // an overflow saturates
	checkScale(exponent)
	checkScale(len(m[2] + m[3]))
	coefficient, _ := new(apd.BigInt).SetString(m[2]+m[3], 10)
	return finite(m[1] == "-", coefficient, exponent-len(m[3]))
}

// convert is Decimal(v), which never rounds.
func (c *Context) convert(t *py.Thread, v py.Value) *Decimal {
	if d := operand(v); d != nil {
		return d
	}
	switch v := py.Unwrap(v).(type) {
	case py.Str:
		blank := func(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }
		return c.parse(strings.ReplaceAll(strings.TrimFunc(string(v), blank), "_", ""))
	case py.Float:
		c.signal(floatOperation)
		return fromFloat(float64(v))
	case py.Tuple, *py.List:
		return fromTuple(t, t.Items(v))
	}
	panic(unconvertible(v))
}

func fromTuple(t *py.Thread, parts []py.Value) *Decimal {
	if len(parts) != 3 {
		panic(py.ValueError.Errorf("argument must be a sequence of length 3"))
	}
	sign := py.AsInteger(parts[0])
	if sign != py.Value(py.Int(0)) && sign != py.Value(py.Int(1)) {
		panic(py.ValueError.Errorf("sign must be an integer with the value 0 or 1"))
	}
	if py.AsInteger(parts[2]) == nil {
		panic(py.Unsupported("a Decimal from a tuple whose exponent is not an int"))
	}
	digits := []byte{'0'}
	for item := range t.Each(parts[1]) {
		digit, ok := py.AsInteger(item).(py.Int)
		if !ok || digit < 0 || digit > 9 {
			panic(py.ValueError.Errorf("coefficient must be a tuple of digits"))
		}
		digits = append(digits, '0'+byte(digit))
	}
	coefficient, _ := new(apd.BigInt).SetString(string(digits), 10)
	return finite(t.Truth(sign), coefficient, t.ToInt(parts[2]))
}
