package pipe

import (
	"context"
	"errors"
	"os"
	"sync"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

var schema = arrow.NewSchema([]arrow.Field{{Name: "n", Type: arrow.PrimitiveTypes.Int64, Metadata: arrow.MetadataFrom(map[string]string{"k": "v"})}}, nil)

func send(t *testing.T, p *Pipe, mem memory.Allocator, from, to int64) {
	builder := array.NewRecordBuilder(mem, schema)
	defer builder.Release()
	for n := from; n < to; n++ {
		builder.Field(0).(*array.Int64Builder).AppendValues([]int64{n, n}, nil)
		record := builder.NewRecord()
		if err := p.Send(t.Context(), record); err != nil {
			t.Error(err)
		}
		record.Release()
	}
}

func TestOrderSurvivesSpilling(t *testing.T) {
	mem, dir := memory.NewCheckedAllocator(memory.DefaultAllocator), t.TempDir()
	defer mem.AssertSize(t, 0)
	p, failure := New(mem, dir), errors.New("the source broke")
	p.Open(schema)
	send(t, p, mem, 0, 3*maxHeldRecords) // nothing reads yet, and this must not block
	if p.heldRecords != maxHeldRecords || p.spill.unread != 2*maxHeldRecords {
		t.Fatalf("%d records in memory, %d on disk", p.heldRecords, p.spill.unread)
	}
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Errorf("a killed process would leave %v", files)
	}
	reader, err := p.Reader(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Release()
	var sender sync.WaitGroup
	sender.Go(func() {
		send(t, p, mem, 3*maxHeldRecords, 6*maxHeldRecords)
		p.End(failure)
	})
	defer sender.Wait()
	var next int64
	for ; reader.Next(); next++ {
		if record := reader.Record(); record.Column(0).(*array.Int64).Value(1) != next || !record.Schema().Equal(schema) {
			t.Fatalf("record %d is %v", next, record)
		}
	}
	if next != 6*maxHeldRecords || !errors.Is(reader.Err(), failure) {
		t.Errorf("read %d records, then %v", next, reader.Err())
	}
}

func TestStalledReaderFreesTheSender(t *testing.T) {
	mem := memory.NewCheckedAllocator(memory.DefaultAllocator)
	defer mem.AssertSize(t, 0)
	p := New(mem, t.TempDir())
	p.Open(schema)
	ctx, cancel := context.WithCancel(t.Context())
	reader, _ := p.Reader(ctx)
	send(t, p, mem, 0, 2*maxHeldRecords)
	if cancel(); reader.Next() || !errors.Is(reader.Err(), context.Canceled) {
		t.Errorf("a cancelled reader gave %v", reader.Err())
	}
	reader.Release()
	send(t, p, mem, 0, 2*maxHeldRecords) // dropped
}
