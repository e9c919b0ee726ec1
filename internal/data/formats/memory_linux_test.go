package formats

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// copies gives one record again and again.
type copies struct {
	record arrow.Record
	left   int
}

func (c *copies) close() {}

func (c *copies) next() (arrow.Record, error) {
	if c.left--; c.left < 0 {
		return nil, nil
	}
	c.record.Retain()
	return c.record, nil
}

// Twenty million rows of 32 bytes would take 600 MiB if they were held.
func TestWritingParquetTakesFlatMemory(t *testing.T) {
	const setting, recordsPerMillion = "STARFLOW_TEST_MILLIONS", 100
	if millions, err := strconv.Atoi(os.Getenv(setting)); err == nil {
		f := newFixture(t)
		sample := f.query("SELECT i % 100 AS a, i % 7 AS b, 'store ' || i % 10 AS c FROM range(10000) r(i)")
		defer sample.Release()
		sample.Next()
		rows := &stream{schema: sample.Schema(), parts: 1, open: func(int) (part, error) { return &copies{sample.Record(), millions * recordsPerMillion}, nil }}
		expect(t, "write", f.write(Target{Format: Parquet, Path: "out.parquet"}, rows), "ok")
		status, _ := os.ReadFile("/proc/self/status")
		_, _ = os.Stdout.Write(status)
		return
	}
	peakKiB := func(millions string) int {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), setting+"="+millions)
		output, err := child.CombinedOutput()
		_, after, found := strings.Cut(string(output), "VmHWM:")
		if err != nil || !found {
			t.Fatalf("%v: %s", err, output)
		}
		peak, _ := strconv.Atoi(strings.Fields(after)[0])
		return peak
	}
	if few, many := peakKiB("1"), peakKiB("20"); many > few+100<<10 {
		t.Errorf("the peak was %d KiB for a million rows, and %d KiB for twenty", few, many)
	}
}

// The rows are 400 MB, so the engine's limit would be passed if it held them.
func TestWideRowsAreWrittenInLittleMemory(t *testing.T) {
	f := newFixture(t)
	f.Engine = engine.New(engine.Options{Memory: 256 << 20, TempDir: t.TempDir(), Allocator: f.Memory})
	defer f.Engine.Close()
	sample := f.query("SELECT i AS store, repeat(i::VARCHAR, 2_000_000) AS v FROM range(2) r(i)")
	defer sample.Release()
	sample.Next()
	for _, target := range []Target{{Path: "out.parquet"}, {Path: "out", PartitionBy: []string{"store"}}} {
		target.Format = Parquet
		rows := &stream{schema: sample.Schema(), parts: 1, open: func(int) (part, error) { return &copies{sample.Record(), 100}, nil }}
		expect(t, target.Path, f.write(target, rows), "ok")
	}
	groups, err := f.Engine.Select(t.Context(), engine.Step{Trusted: true, SQL: "SELECT max(row_group_num_rows) < 20 AS small FROM parquet_metadata(" + pathList([]file{{path: f.path("out.parquet")}}) + ")"})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "row groups", show(groups), "small boolean: true")
}
