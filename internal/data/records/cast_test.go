package records

import (
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/decimal128"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"pgregory.net/rapid"
)

// fieldNamed is the reverse of TypeName, for the types that these tests use.
func fieldNamed(t testing.TB, name string) arrow.Field {
	of := func(kind arrow.DataType) arrow.Field { return arrow.Field{Type: kind, Nullable: true} }
	if item, ok := strings.CutPrefix(name, "list of "); ok {
		return ListOf(fieldNamed(t, item))
	}
	numbers, text := arrow.PrimitiveTypes, of(arrow.BinaryTypes.String)
	for _, field := range []arrow.Field{
		of(arrow.Null), of(arrow.FixedWidthTypes.Boolean), of(numbers.Int8), of(numbers.Int16), of(numbers.Int32), of(numbers.Int64),
		of(numbers.Uint8), of(numbers.Uint32), of(numbers.Uint64), of(numbers.Float32), of(numbers.Float64),
		DecimalField("", 0, 0), DecimalField("", 5, 2), DecimalField("", 9, 4), DecimalField("", 12, 2), DecimalField("", 20, 0),
		DecimalField("", 38, 0), DecimalField("", 40, 2), of(numbers.Date32), of(Zoneless), of(Instant), WithDigits(of(Zoneless), 0),
		of(&arrow.TimestampType{Unit: arrow.Nanosecond}), of(arrow.FixedWidthTypes.Time64us), of(arrow.FixedWidthTypes.MonthDayNanoInterval),
		text, WithLength(text, 3), WithLength(text, 40), WithLogical(text, UUID), WithLogical(text, JSON), of(arrow.BinaryTypes.Binary),
	} {
		if TypeName(field) == name {
			return field
		}
	}
	t.Fatalf("no type %q", name)
	return arrow.Field{}
}

func checkedMemory(t *testing.T) memory.Allocator {
	mem := memory.NewCheckedAllocator(memory.DefaultAllocator)
	t.Cleanup(func() { mem.AssertSize(t, 0) })
	return mem
}

func TestCastIsExactOrFails(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	const instant = "timestamp with time zone"
	for _, c := range [][4]string{ // a result that starts with ! is part of the error
		{"int64", "2147483647", "int32", "2147483647"},
		{"int64", "2147483648", "int32", "!out of range"},
		{"int64", "-1", "uint64", "!out of range"},
		{"int64", "-9223372036854775808", "decimal", "-9223372036854775808"},
		{"int64", "9007199254740993", "float64", "!more digits"},
		{"int64", "1152921504606846976", "float64", "1.152921504606847e+18"},
		{"uint64", "18446744073709551615", "decimal(20,0)", "18446744073709551615"},
		{"int8", "1", "boolean", "true"},
		{"int8", "2", "boolean", "!neither"},
		{"boolean", "true", "decimal(5,2)", "1.00"},
		{"float64", "0.1", "decimal(5,2)", "0.10"},
		{"float64", "0.30000000000000004", "decimal(5,2)", "!more digits"},
		{"float64", "1e-7", "decimal", "0.0000001"},
		{"float64", "1e22", "decimal", "10000000000000000000000"},
		{"float64", "NaN", "decimal(5,2)", "NaN"},
		{"float64", "NaN", "int32", "!not a number"},
		{"float64", "0.1", "float32", "0.1"},
		{"float64", "0.123456789012", "float32", "!more digits"},
		{"float64", "1e-60", "float32", "!more digits"},
		{"float32", "0.1", "float64", "0.10000000149011612"},
		{"decimal(9,4)", "-12.5", "decimal(5,2)", "-12.50"},
		{"decimal(9,4)", "1000", "decimal(5,2)", "!out of range"},
		{"decimal(9,4)", "-0.001", "decimal(40,2)", "!more digits"},
		{"text", " 007 ", "int16", "7"},
		{"text", "", "int16", "!not a number"},
		{"text", "1e999999999", "decimal", "!not a number"},
		{"text", "ação", "varchar(3)", "!has 4 characters"},
		{"text", "çãé", "varchar(3)", "çãé"},
		{"text", "{00112233-4455-6677-8899-AABBCCDDEEFF}", "uuid", "00112233-4455-6677-8899-aabbccddeeff"},
		{"text", "0011", "uuid", "!not a UUID"},
		{"text", "{a", "json", "!not JSON"},
		{"text", "2023-02-29", "date", "!not a date"},
		{"text", "2024/2/29T00:00", "date", "2024-02-29"},
		{"text", "2024-01-01T09:00:00.5-0300", instant, "2024-01-01 12:00:00.5+00:00"},
		{"binary", "\xff", "text", "!not UTF-8"},
		{"binary", "0123456789abcdef", "uuid", "30313233-3435-3637-3839-616263646566"},
		{"date", "0044-03-15 BC", "timestamp", "0044-03-15 00:00:00 BC"},
		{"date", "-infinity", "timestamp", "-infinity"},
		{"timestamp", "2024-01-01 00:00:01", "date", "!time of day"},
		{"timestamp", "1969-12-31 23:59:59.5", "timestamp(0)", "!more digits"},
		{"timestamp(9)", "2024-01-01 00:00:00.1234567", "timestamp", "!more digits"},
		{"timestamp", "2024-07-01 12:00:00", instant, "2024-07-01 10:00:00+00:00"},
		{"timestamp", "2024-03-31 02:30:00", instant, "!skip"},
		{"timestamp", "2024-10-27 02:30:00", instant, "!twice"},
		{instant, "2024-10-27 02:00:00Z", "timestamp", "2024-10-27 03:00:00"},
		{instant, "2024-10-27 00:30:00Z", "timestamp", "!twice"},
		{"interval", "30:15:00", "time", "!not a time of day"},
		{"interval", "-1 mons 2 days -00:00:01.5", "text", "-1 mons 2 days -00:00:01.5"},
		{"time", "24:00:00", "interval", "24:00:00"},
		{"list of int64", "[1,null,3]", "list of int16", "[1,null,3]"},
		{"list of int64", "[1,70000]", "list of int16", "!out of range"},
		{"list of text", `["a","b\"c"]`, "json", `["a","b\"c"]`},
	} {
		from, to, mem := fieldNamed(t, c[0]), fieldNamed(t, c[2]), checkedMemory(t)
		in := NewAppender(from)
		in.Null()
		in.Null()
		if err := in.Parse([]byte(c[1])); err != nil {
			t.Fatalf("%q: %v", c, err)
		}
		whole := in.Take(mem)
		column := array.NewSlice(whole, 1, 3)
		whole.Release()
		caster, err := NewCaster(from, to, CastRules{Zone: berlin})
		if err != nil {
			t.Fatalf("%q: %v", c, err)
		}
		out, err := caster.Cast(mem, column)
		column.Release()
		if misfit, ok := errors.AsType[*CastError](err); ok {
			if !strings.HasPrefix(c[3], "!") || !strings.Contains(err.Error(), c[3][1:]) || misfit.Row != 1 {
				t.Errorf("%q: row %d: %v", c, misfit.Row, err)
			}
			continue
		}
		if got := string(TextOf(to, out)(nil, 1)); got != c[3] || !out.IsNull(0) {
			t.Errorf("%q: got %s", c, got)
		}
		out.Release()
	}
}

func TestTruncateNeverRoundsUp(t *testing.T) {
	for _, c := range [][3]string{
		{"decimal(5,2)", "1.999", "1.99"}, {"decimal(40,2)", "-0.009", "0.00"}, {"int8", "-1.9", "-1"},
		{"timestamp(0)", "1969-12-31 23:59:59.9", "1969-12-31 23:59:59"}, {"date", "1969-12-31 23:59:59", "1969-12-31"},
	} {
		field := fieldNamed(t, c[0])
		a := NewAppender(field)
		a.Truncate = true
		if err := a.Parse([]byte(c[1])); err != nil {
			t.Fatal(err)
		}
		if got := string(TextOf(field, a.Take(memory.DefaultAllocator))(nil, 0)); got != c[2] || a.Truncated != 1 {
			t.Errorf("%q: got %s, %d counted", c, got, a.Truncated)
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		check := func(field arrow.Field, fill func(*Appender)) string {
			a := NewAppender(field)
			fill(a)
			want := a.Take(memory.DefaultAllocator)
			text := TextOf(field, want)(nil, 0)
			if err := a.Parse(text); err != nil {
				r.Fatalf("%s %s %v", TypeName(field), text, err)
			}
			if got := a.Take(memory.DefaultAllocator); !array.Equal(got, want) {
				r.Fatalf("%s %s read back as %v", TypeName(field), text, got)
			}
			return string(text)
		}
		bits := rapid.Int64Range(-math.MaxInt64+2e6, math.MaxInt64-2e6).Draw(r, "bits")
		for _, name := range []string{"int8", "int16", "int64", "uint32", "uint64", "timestamp", "timestamp with time zone"} {
			check(fieldNamed(t, name), func(a *Appender) { a.Integer(uint64(bits)) })
		}
		check(fieldNamed(t, "date"), func(a *Appender) { a.Bits32(uint32(bits >> 33)) })
		check(fieldNamed(t, "interval"), func(a *Appender) { a.Interval(int32(bits>>33), int32(bits>>40), bits/1000*1000) })
		check(fieldNamed(t, "float64"), func(a *Appender) { a.Bits64(math.Float64bits(rapid.Float64().Draw(r, "double"))) })
		check(fieldNamed(t, "float32"), func(a *Appender) { a.Bits32(math.Float32bits(rapid.Float32().Draw(r, "float"))) })

		unscaled, _ := new(big.Int).SetString(rapid.StringMatching(`-?[0-9]{1,38}`).Draw(r, "unscaled"), 10)
		number, scale := decimal128.FromBigInt(unscaled), rapid.IntRange(0, 38).Draw(r, "scale")
		text := check(DecimalField("", 38, scale), func(a *Appender) { a.Decimal(number.HighBits(), number.LowBits()) })
		if want := DecimalText(number, int32(scale)); text != want {
			r.Fatalf("wrote %s, want %s", text, want)
		}
		check(DecimalField("", 0, 0), func(a *Appender) { a.Bytes([]byte(text)) })
	})
}
