package frame

import (
	"math"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pydecimal"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var numberText = pytime.Pattern(`^([+-]?)(\d*)(\.\d*)?(?:[eE]([+-]?\d{1,3}))?$`)

// parseNumber reads a number as to_numeric and read_csv do, or returns nil. Like them it keeps 17
// digits and then scales, so the result may differ from float(text) in the last place.
func parseNumber(t *py.Thread, text string) py.Value {
	text = strings.Trim(text, " \t\r\n")
	if f, err := strconv.ParseFloat(text, 64); err == nil && math.IsInf(f, 0) {
		return py.Float(f)
	}
	parts := numberText().FindStringSubmatch(text)
	if parts == nil || parts[2] == "" && len(parts[3]) < 2 {
		return nil
	}
	if parts[3]+parts[4] == "" {
		return t.Call(py.IntType, py.Str(text))
	}
	digits := parts[2] + strings.TrimPrefix(parts[3], ".")
	digits = digits[:min(len(digits), 17)]
	var number float64
	for _, digit := range digits {
		number = float64(number*10) + float64(digit-'0')
	}
	exponent, _ := strconv.Atoi(parts[4])
	exponent += len(parts[2]) - len(digits)
	scale, err := strconv.ParseFloat("1e"+strconv.Itoa(max(exponent, -exponent)), 64)
	if err != nil {
		panic(py.Unsupported("reading the number %s", text))
	}
	if exponent < 0 {
		number /= scale
	} else {
		number *= scale
	}
	if parts[1] == "-" {
		number = -number
	}
	return py.Float(number)
}

// numbers makes a column of Python numbers and NaN. One float among them makes all floats.
func numbers(t *py.Thread, cells []py.Value) *column.Column {
	c := column.InferOr(t, cells, column.Floats)
	for _, v := range cells {
		if _, isFloat := v.(py.Float); isFloat {
			return c.Cast(t, column.Floats)
		}
	}
	return c
}

func toNumbers(t *py.Thread, c *column.Column, coerce bool) *column.Column {
	switch {
	case c.Type.IsNumeric():
		return c
	case c.Type.IsTemporal():
		return c.Cast(t, column.Ints)
	case c.Len() == 0:
		return column.New(column.Ints, nil)
	}
	cells := column.Collect(c.Len(), func(i int) py.Value {
		v := scalar.Native(c.At(i))
		switch x := v.(type) {
		case py.Int, py.Float, py.Bool, *py.BigInt:
			return v
		case *pydecimal.Decimal:
			return py.Float(t.ToFloat(v))
		case py.Str:
			if number := parseNumber(t, string(x)); number != nil {
				return number
			} else if x != "" && !coerce {
				panic(py.ValueError.Errorf("Unable to parse string \"%s\" at position %d", string(x), i))
			}
		default:
			if !column.IsNA(v) && !coerce {
				panic(py.TypeError.Errorf("Invalid object type at position %d", i))
			}
		}
		return scalar.NaN
	})
	if c.Type.Masked {
		return column.Conform(t, column.InferOr(t, column.New(column.Objects, cells).Present(), column.Ints).Type.WithMask(true), cells)
	}
	return numbers(t, cells)
}

// narrowest is downcast='integer'.
func narrowest(t *py.Thread, c *column.Column) *column.Column {
	for _, width := range []scalar.Width{8, 16, 32, 64} {
		dtype := column.DType{Kind: column.Int, Width: width, Masked: c.Type.Masked}
		if len(column.Where(c.Len(), func(i int) bool { _, ok := dtype.Hold(t, c.At(i)); return !ok })) == 0 {
			return column.Conform(t, dtype, c.Cells())
		}
	}
	return c
}

func toNumeric(t *py.Thread, a py.Args) py.Value {
	if !py.IsNone(a[2]) && a[2] != py.Str("integer") && a[2] != py.Str("signed") {
		panic(py.Unsupported("to_numeric with downcast=%s", t.Repr(a[2])))
	}
	if _, isNumber := scalar.AsFloat(a[0]); isNumber {
		return a[0]
	} else if py.IsInstance(a[0], pydecimal.Type) {
		return py.Float(arg.Float(t, a[0]))
	}
	return convert(t, a[0], func(c *column.Column) py.Value { return extensionArray(c) }, func(c *column.Column) *column.Column {
		if c = toNumbers(t, c, coerces(t, a[1])); !py.IsNone(a[2]) {
			return narrowest(t, c)
		}
		return c
	})
}
