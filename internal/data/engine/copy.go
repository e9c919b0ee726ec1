package engine

import (
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/util"
)

// A row group is full with this many rows or bytes. By itself, DuckDB counts only rows.
const rowGroupRows, rowGroupBytes = 122_880, 32 << 20

// Copy writes the rows to a path as Parquet, instead of streaming them. The
// options are those of DuckDB's COPY, and are trusted.
func (r *Relation) Copy(path, options string) error {
	if !strings.Contains(options, "ROW_GROUP_SIZE") {
		options += fmt.Sprintf(", ROW_GROUP_SIZE %d, ROW_GROUP_SIZE_BYTES %d", rowGroupRows, rowGroupBytes)
	}
	sql, err := r.start()
	if err == nil && strings.Contains(options, "PARTITION_BY") {
		err = r.boundPartitions()
	}
	if err == nil {
		var rows int64
		rows, err = r.conn.write(fmt.Sprintf("COPY (%s) TO %s (%s)", sql, Text(path), options))
		if r.base != nil {
			r.tally.rows.Add(rows)
		}
	}
	r.finish(err)
	return r.err
}

// wideRow is the size from which the half a million rows that DuckDB sorts into
// partitions at a time are too many.
const wideRow = 8 << 10

// boundPartitions has fewer rows sorted at a time if a stream starts with wide ones.
func (r *Relation) boundPartitions() error {
	width := int64(0)
	for _, s := range r.sources() {
		err := s.guarded(func() error {
			more, err := s.advance()
			if more {
				width = max(width, util.TotalRecordSize(s.recent[1])/max(1, s.recent[1].NumRows()))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if width < wideRow {
		return nil
	}
	return r.conn.exec(fmt.Sprint("SET SESSION partitioned_write_flush_threshold = ", max(1, rowGroupBytes/width)))
}
