package core

import (
	"fmt"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/records"
)

func TestKeySetDoubtsJustWhenAKeyRepeats(t *testing.T) {
	keys := []Column{{Field: arrow.Field{Type: arrow.BinaryTypes.String}}, {Field: arrow.Field{Type: arrow.PrimitiveTypes.Int32}}}
	rapid.Check(t, func(t *rapid.T) {
		set, seen, repeated := newKeySet(), map[string]bool{}, false
		for range 4 {
			store, first := rapid.SampledFrom([]string{"", "a", "a ", "A", "b"}).Draw(t, "store"), 500*rapid.IntRange(0, 9).Draw(t, "first")
			stores, ids := records.NewAppender(keys[0].Field), records.NewAppender(keys[1].Field)
			count := rapid.IntRange(1, 1500).Draw(t, "count")
			for id := first - 1; id < first+count; id++ {
				stores.Bytes([]byte(store))
				ids.Bits32(uint32(id))
				if key := fmt.Sprint(strings.TrimRight(store, " "), id); id >= first {
					repeated, seen[key] = repeated || seen[key], true
				}
			}
			set.add(keys, mapEach([]*records.Appender{stores, ids}, func(column *records.Appender) arrow.Array {
				return array.NewSlice(column.Take(memory.DefaultAllocator), 1, int64(count)+1)
			}))
			if set.doubtful != repeated {
				t.Fatalf("doubtful is %t", set.doubtful)
			}
		}
	})
}
