package scalar

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// maxItems bounds a generated array.
const maxItems = 1 << 24

var (
	errDivision = errors.New("division by zero\nSAFE_DIVIDE(a, b) gives NULL for it")
	errSteps    = errors.New("a generated array needs a step other than 0, and at most 16 million items")
)

func numberFunctions() []engine.Function {
	functions := []engine.Function{
		of1("to_int", ParseInt),
		of1("to_float", parseFloat),
		of1("to_numeric", parseNumeric),
		of1("decimal", decimal),
		of2("fit_decimal", fitDecimal),
		total("float_text", floatText),
		of1("float_int", func(x float64) (int64, error) {
			if x = math.Round(x); x >= math.MinInt64 && x < -math.MinInt64 {
				return int64(x), nil
			}
			return 0, &badValue{floatText(x), "in the range of an INT64"}
		}),
		of1("float_numeric", func(x float64) (string, error) {
			if !isFinite(x) {
				return "", &badValue{floatText(x), "a NUMERIC"}
			}
			return numericText(new(big.Rat).SetFloat64(x))
		}),
		of1("divisor", func(y int64) (int64, error) {
			if y == 0 {
				return 0, errDivision
			}
			return y, nil
		}),
		of2("shift_left", func(x, bits int64) (int64, error) { return x << uint64(bits), checkShift(bits) }),
		of2("shift_right", func(x, bits int64) (int64, error) { return int64(uint64(x) >> uint64(bits)), checkShift(bits) }),
		of3("step", func(start, end, step int64) (int64, error) {
			if step == 0 || (float64(end)-float64(start))/float64(step) > maxItems {
				return 0, errSteps
			}
			return step, nil
		}),
		of1("exp", func(x float64) (float64, error) { return finite("pow", math.Exp(x), math.E, x) }),
		of2("ieee_divide", func(x, y float64) (float64, error) { return x / y, nil }),
		of2("divide", func(x, y float64) (float64, error) {
			if y == 0 {
				return 0, errDivision
			}
			return finite("/", x/y, x, y)
		}),
		of2("multiply_numerics", onNumerics(func(x, y *big.Rat) *big.Rat { return x.Mul(x, y) })),
		of2("divide_numerics", onNumerics(func(x, y *big.Rat) *big.Rat {
			if y.Sign() == 0 {
				return nil
			}
			return x.Quo(x, y)
		})),
		of2("round_float", func(x float64, digits int64) (float64, error) { return roundFloat(x, digits, false), nil }),
		of2("trunc_float", func(x float64, digits int64) (float64, error) { return roundFloat(x, digits, true), nil }),
		of3("round_numeric", func(text string, digits int64, mode string) (string, error) {
			if mode != "ROUND_HALF_AWAY_FROM_ZERO" && mode != "ROUND_HALF_EVEN" && mode != "TRUNC" {
				return "", &badValue{mode, "a mode of rounding"}
			}
			x, _ := new(big.Rat).SetString(text)
			return numericText(roundExactly(x, min(max(digits, -40), 9), mode))
		}),
		of2("format_int", func(element string, n int64) (string, error) { return formatNumber(element, n), nil }),
		of2("format_float", formatFloat),
		of2("format_numeric", formatNumeric),
		of2("format_text", func(element, s string) (string, error) { return fmt.Sprintf(element, s), nil }),
	}
	for name, f := range map[string]func(x, y float64) float64{
		"add": func(x, y float64) float64 { return x + y }, "subtract": func(x, y float64) float64 { return x - y },
		"multiply": func(x, y float64) float64 { return x * y }, "pow": math.Pow,
		"log": func(x, base float64) float64 {
			if base <= 0 {
				return math.NaN()
			}
			return math.Log(x) / math.Log(base)
		},
	} {
		functions = append(functions, of2(name, func(x, y float64) (float64, error) { return finite(name, f(x, y), x, y) }))
	}
	return functions
}

func checkShift(bits int64) error {
	if bits < 0 {
		return errors.New("a shift cannot be negative")
	}
	return nil
}

func isFinite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// finite refuses a result that is not finite, where the arguments were.
func finite(name string, result, x, y float64) (float64, error) {
	if !isFinite(result) && isFinite(x) && isFinite(y) {
		return 0, fmt.Errorf("%s of %s and %s has no finite result", strings.ToUpper(name), floatText(x), floatText(y))
	}
	return result, nil
}

const asciiSpace = " \t\n\v\f\r"

// ParseInt reads decimal or hexadecimal digits, and no fraction.
func ParseInt(text string) (int64, error) {
	digits, base := strings.Trim(text, asciiSpace), 10
	if unsigned := strings.TrimLeft(digits, "+-"); len(unsigned) > 2 && strings.EqualFold(unsigned[:2], "0x") && !strings.Contains(digits, "_") {
		base = 0
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		return 0, &badValue{text, "an INT64"}
	}
	return n, nil
}

func parseFloat(text string) (float64, error) {
	digits := strings.Trim(text, asciiSpace)
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.ContainsAny(digits, "_xX") {
		return 0, &badValue{text, "a FLOAT64"}
	}
	return x, nil
}

// floatText gives 15 digits or, where those would read as another number, 17.
func floatText(x float64) string {
	if !isFinite(x) {
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(x), "+"))
	}
	text := strconv.FormatFloat(x, 'g', 15, 64)
	if back, _ := strconv.ParseFloat(text, 64); back != x {
		return strconv.FormatFloat(x, 'g', 17, 64)
	}
	return text
}

var decimalPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?$`) })

// parseNumeric rounds to nine places, halves away from zero.
func parseNumeric(text string) (string, error) {
	digits, err := decimal(text)
	if err != nil {
		return "", err
	}
	x, _ := new(big.Rat).SetString(digits)
	return numericText(x)
}

func decimal(text string) (string, error) {
	digits := strings.Trim(text, asciiSpace)
	if len(digits) > 1000 || !decimalPattern().MatchString(digits) {
		return "", &badValue{text, "a decimal number"}
	}
	return digits, nil
}

// fitDecimal refuses a BIGNUMERIC that 38 digits cannot hold exactly.
func fitDecimal(digits string, scale int64) (string, error) {
	x, _ := new(big.Rat).SetString(digits)
	text := x.FloatString(int(scale))
	if places, _ := x.FloatPrec(); int64(places) > scale || len(strings.TrimLeft(text, "-0")) > 38+len(".") {
		return "", fmt.Errorf("the BIGNUMERIC %.80s is not supported: it must fit %d digits before the point, and %d after it", digits, 38-scale, scale)
	}
	return text, nil
}

func numericText(x *big.Rat) (string, error) {
	text := x.FloatString(9)
	if len(strings.TrimPrefix(text, "-")) > 29+len(".")+9 {
		return "", &badValue{text, "in the range of a NUMERIC"}
	}
	return text, nil
}

// onNumerics takes a nil result for a division by zero.
func onNumerics(f func(x, y *big.Rat) *big.Rat) func(a, b string) (string, error) {
	return func(a, b string) (string, error) {
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		if x = f(x, y); x == nil {
			return "", errDivision
		}
		return numericText(x)
	}
}

// roundExactly takes a mode of BigQuery's, or TRUNC.
func roundExactly(x *big.Rat, digits int64, mode string) *big.Rat {
	scale, _ := new(big.Rat).SetString(fmt.Sprintf("1e%d", digits))
	x.Mul(x, scale)
	whole, rest := new(big.Int).QuoRem(x.Num(), x.Denom(), new(big.Int))
	half := rest.Lsh(rest, 1).CmpAbs(x.Denom())
	if mode != "TRUNC" && (half > 0 || half == 0 && (mode != "ROUND_HALF_EVEN" || whole.Bit(0) == 1)) {
		whole.Add(whole, big.NewInt(int64(x.Sign())))
	}
	return x.Quo(x.SetInt(whole), scale)
}

// roundFloat rounds the float's exact value. Scaling it as a float first would
// turn some values just below a half into one.
func roundFloat(x float64, digits int64, truncate bool) float64 {
	if !isFinite(x) {
		return x
	}
	digits = min(max(digits, -400), 400)
	scale := math.Pow10(int(digits))
	scaled, mode := x*scale, "ROUND_HALF_AWAY_FROM_ZERO"
	if truncate {
		mode = "TRUNC"
	} else if _, fraction := math.Modf(math.Abs(scaled)); 0 <= digits && digits < 16 && math.Abs(scaled) < 1e12 && math.Abs(fraction-0.5) > 1e-3 {
		return math.Round(scaled) / scale
	}
	rounded, _ := roundExactly(new(big.Rat).SetFloat64(x), digits, mode).Float64()
	return rounded
}

// formatNumeric applies FORMAT's %f to a NUMERIC, whose halves go away from zero.
func formatNumeric(element, digits string) (string, error) {
	exact, _, err := big.ParseFloat(digits, 10, 256, big.AwayFromZero)
	return formatNumber(element, exact), err
}

func formatFloat(element string, x float64) (string, error) {
	if !isFinite(x) {
		return floatText(x), nil
	}
	return formatNumber(element, x), nil
}

// formatNumber adds to Go's verbs the flag ', which groups thousands.
func formatNumber(element string, number any) string {
	plain := strings.ReplaceAll(element, "'", "")
	text := fmt.Sprintf(plain, number)
	first := max(0, strings.IndexAny(text, "0123456789"))
	for end := len(text) - len(strings.TrimLeft(text[first:], "0123456789")); plain != element && end-3 > first; end -= 3 {
		text = text[:end-3] + "," + text[end-3:]
	}
	return text
}
