package postgres

import (
	"math"
	"math/big"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/decimal128"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/records"
)

func builtin(oid uint32, modifier int) *pgType {
	t := &pgType{oid: oid}
	t.describeBuiltin(modifier, 2)
	return t
}

func listOf(item *pgType) *pgType {
	return &pgType{wire: wireArray, item: item, field: records.ListOf(item.field)}
}

func TestBinaryFormsReadBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		check := func(item *pgType, fill func(*records.Appender)) {
			kind := listOf(item)
			column := records.NewAppender(kind.field)
			fill(column.Items())
			column.Items().Null()
			column.EndList()
			want := column.Take(memory.DefaultAllocator)
			rest, err := new(decoder).sequence(binaryEncoder(kind, want)(nil, 0), []*pgType{kind}, []*records.Appender{column})
			if got := column.Take(memory.DefaultAllocator); err != nil || len(rest) > 0 || !array.Equal(got, want) {
				r.Fatalf("%v read back as %v: %v", want, got, err)
			}
		}
		bits := rapid.Int64Range(-math.MaxInt64/2, math.MaxInt64).Draw(r, "bits")
		for _, oid := range []uint32{20, 21, 23, 1114} {
			check(builtin(oid, -1), func(a *records.Appender) { a.Integer(uint64(bits)) })
		}
		check(builtin(1082, -1), func(a *records.Appender) { a.Bits32(uint32(bits >> 32)) })
		check(builtin(790, -1), func(a *records.Appender) { a.Decimal(bits>>63, uint64(bits)) })
		check(builtin(1186, -1), func(a *records.Appender) { a.Interval(int32(bits), int32(bits>>32), bits/1000*1000) })
		check(builtin(2950, -1), func(a *records.Appender) { a.UUID(rapid.SliceOfN(rapid.Byte(), 16, 16).Draw(r, "uuid")) })

		digits, _ := new(big.Int).SetString(rapid.StringMatching(`-?(0|[0-9]){1,38}`).Draw(r, "digits"), 10)
		unscaled, scale := decimal128.FromBigInt(digits), rapid.IntRange(0, 38).Draw(r, "scale")
		check(builtin(1700, 38<<16+scale+4), func(a *records.Appender) { a.Decimal(unscaled.HighBits(), unscaled.LowBits()) })
		check(builtin(1700, -1), func(a *records.Appender) { a.Bytes([]byte(records.DecimalText(unscaled, int32(scale)))) })
	})
}

func TestAnyBytesGiveOneValueOrAnError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var data []byte // mostly small words, so that headers are often plausible
		for _, word := range rapid.SliceOfN(rapid.OneOf(rapid.Uint16Range(0, 2), rapid.Uint16()), 0, 16).Draw(t, "words") {
			data = append(data, byte(word>>8), byte(word))
		}
		for _, oid := range []uint32{16, 25, 790, 1082, 1186, 1700, 2950, 3802} {
			for _, kind := range []*pgType{builtin(oid, -1), builtin(oid, 12<<16+2+4), listOf(builtin(oid, -1))} {
				column := records.NewAppender(kind.field)
				if err := new(decoder).value(kind, column, data); err == nil && column.Len() != 1 {
					t.Fatalf("type %d gave %d values", oid, column.Len())
				}
			}
		}
	})
}
