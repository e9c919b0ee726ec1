package pandas_test

import (
	"fmt"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/starlib"
)

// sales is an input of n rows, over n/10 customers.
func sales(b *testing.B, n int) (*arrow.Schema, []arrow.Record) {
	whole := arrow.PrimitiveTypes.Int64
	schema := arrow.NewSchema([]arrow.Field{
		field("id", whole), field("customer", whole), field("code", arrow.BinaryTypes.String), field("amount", arrow.PrimitiveTypes.Float64),
	}, nil)
	rows := make([][]string, n)
	for i := range rows {
		customer := i * 7919 % (n / 10)
		rows[i] = []string{fmt.Sprint(i), fmt.Sprint(customer), fmt.Sprint("C", customer), fmt.Sprint(float64(i*104729%100003) / 100)}
	}
	return schema, []arrow.Record{record(b, schema, rows...)}
}

// BenchmarkMergeAndSort joins 200,000 rows to 20,000, sorts them, and writes them as an output.
func BenchmarkMergeAndSort(b *testing.B) {
	schema, batches := sales(b, 200_000)
	for _, job := range []struct{ name, script string }{
		{"by number", "df.merge(customers, on='customer').sort_values('amount')"},
		{"by text", "df.merge(customers, on='code', how='left').sort_values(['code', 'amount'])"},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				s := session(b, schema, batches)
				if failure := s.Eval("customers = df.head(20_000).drop(columns='amount')\noutput = " + job.script); failure != "" {
					b.Fatal(failure)
				}
				starlib.Records(s.Thread, s.Main.Globals.GetStr("output"))
			}
		})
	}
}

// BenchmarkWindows should take ten times as long for ten times the rows, whatever the window.
func BenchmarkWindows(b *testing.B) {
	for _, n := range []int{40_000, 400_000} {
		schema, batches := sales(b, n)
		for _, window := range []string{"expanding().max()", "rolling(10).max()", "rolling(10_000).max()", "expanding().median()"} {
			b.Run(fmt.Sprint(window, "/", n), func(b *testing.B) {
				for b.Loop() {
					if failure := session(b, schema, batches).Eval("x = df.amount." + window); failure != "" {
						b.Fatal(failure)
					}
				}
			})
		}
	}
}
