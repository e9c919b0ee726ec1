package pandas_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
)

// TestAgainstPlainLoops checks sorts, merges and windows of random columns against the loops in testdata/loops.
// The sizes lie on both sides of those at which cells are sorted as numbers, and shared instead of copied.
func TestAgainstPlainLoops(t *testing.T) {
	script, err := os.ReadFile(filepath.Join("testdata", "loops", "check.py"))
	if err != nil {
		t.Fatal(err)
	}
	schema := arrow.NewSchema([]arrow.Field{
		field("id", arrow.PrimitiveTypes.Int64), field("few", arrow.PrimitiveTypes.Int32), field("wide", arrow.PrimitiveTypes.Int64),
		field("amount", arrow.PrimitiveTypes.Float64), field("code", arrow.BinaryTypes.String), field("at", &arrow.TimestampType{Unit: arrow.Microsecond}),
	}, nil)
	for _, n := range []int{1, 40, 90, 1100} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(n)))
			near := func() int { return random.IntN(n+1) - n/2 }
			rows := make([][]string, n)
			for i := range rows {
				rows[i] = []string{
					fmt.Sprint(i), fmt.Sprint(random.IntN(5) - 2), fmt.Sprint(near() << 53), fmt.Sprint(float64(near()) / 4),
					fmt.Sprint([]string{"a", "B", "é"}[i%3], near()), fmt.Sprintf("%d-01-02 00:00:00", 1970+near()/8),
				}
				if gap := 1 + random.IntN(100); i > 0 && gap < len(rows[i]) {
					rows[i][gap] = "NULL"
				}
			}
			s := session(t, schema, []arrow.Record{record(t, schema, rows...)})
			if failure := s.Eval(string(script)); failure != "" {
				t.Error(failure)
			}
		})
	}
}
