package ledger

import (
	"encoding/json"
	"maps"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	"github.com/starflow-etl/starflow/values"
)

// sale may equal another in every column. A zero time is NULL.
type sale struct {
	item int64
	at   time.Time
}

func recordOf(allocator memory.Allocator, sales []sale) arrow.Record {
	builder := array.NewRecordBuilder(allocator, arrow.NewSchema([]arrow.Field{
		{Name: "item", Type: arrow.PrimitiveTypes.Int64}, {Name: "at", Type: &arrow.TimestampType{Unit: arrow.Microsecond}, Nullable: true},
	}, nil))
	defer builder.Release()
	for _, s := range sales {
		builder.Field(0).(*array.Int64Builder).Append(s.item)
		builder.Field(1).(*array.TimestampBuilder).AppendValues([]arrow.Timestamp{arrow.Timestamp(s.at.UnixMicro())}, []bool{!s.at.IsZero()})
	}
	return builder.NewRecord()
}

// A table is read again from the floor, and each of its rows is passed on once: late, equal, future and NULL ones too.
func TestEachRowPassesOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		allocator := memory.NewCheckedAllocator(memory.DefaultAllocator)
		scale, clock := cursor.NewScale(&cursor.Settings{Column: "at"}, time.UTC), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
		var table []sale
		var progress Progress
		want, got := map[int64]int{}, map[int64]int{}
		for range rapid.IntRange(1, 8).Draw(t, "runs") {
			clock = clock.Add(time.Duration(rapid.IntRange(0, 4).Draw(t, "pause")) * 30 * time.Minute)
			for _, minutes := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, -30, -60, 90, 9999}), 0, 5).Draw(t, "offsets") {
				s := sale{item: rapid.Int64Range(0, 3).Draw(t, "item")}
				if minutes != 9999 {
					s.at = clock.Add(time.Duration(minutes) * time.Minute)
				}
				table = append(table, s)
				want[s.item]++
			}
			floor := scale.Point(progress.Groups[""].Floor.Any)
			var read []sale
			for _, s := range rapid.Permutation(table).Draw(t, "order") {
				if s.at.IsZero() || scale.Compare(scale.Point(values.DateTimeOf(s.at)), floor) >= 0 {
					read = append(read, s)
				}
			}
			tracker, err := Track(Rules{Scale: scale, Column: "at", Clock: clock, Memory: allocator, Table: true, From: floor, Remember: true, Drop: true}, progress)
			must(t, err)
			count := func(record arrow.Record) error {
				for _, item := range record.Column(0).(*array.Int64).Int64Values() {
					got[item]++
				}
				return nil
			}
			record := recordOf(allocator, read)
			must(t, tracker.Add(record, count))
			record.Release()
			after, err := tracker.Finish(count)
			must(t, err)
			progress = Progress{}
			must(t, json.Unmarshal([]byte(encode(after)), &progress))
			if !maps.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		allocator.AssertSize(t, 0)
	})
}

func must(t *rapid.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
