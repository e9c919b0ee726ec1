package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"
	"time"
)

// DuckDB's background writer can deadlock when a COPY is abandoned with writes
// in flight, so each round ends one while its small row groups are being written.
func TestAnAbandonedCopyEnds(t *testing.T) {
	f := newFixture(t, Options{})
	for _, layout := range []string{"", ", FILE_SIZE_BYTES 100000", ", PARTITION_BY (part)"} {
		options := "FORMAT parquet, ROW_GROUP_SIZE 2048" + layout
		for round := range 20 {
			failing := fmt.Sprintf("SELECT CASE WHEN i < %d THEN i ELSE error('late') END a, i %% 2 part FROM range(400000) r(i)", 10_000+round*15_000)
			err := f.query(failing).Copy(filepath.Join(t.TempDir(), "out"), options)
			expect(t, options, fmt.Sprint("error: ", err), "error: late")

			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(5+round)*time.Millisecond)
			endless, err := f.Select(ctx, Step{SQL: "SELECT i, i % 2 part FROM range(100000000000) r(i)"})
			if err != nil {
				t.Fatal(err)
			}
			err = endless.Copy(filepath.Join(t.TempDir(), "out"), options)
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: a cancelled write gave %v", options, err)
			}
			endless.Release()
			cancel()
		}
	}
}
