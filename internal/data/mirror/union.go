package mirror

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// maxUnion is how many queries one statement takes.
const maxUnion = 50

// partVisitor sees rows of one of several queries.
type partVisitor func(part int, record arrow.Record) error

// readUnion runs queries that give alike columns in few statements, and so in
// few round trips. Each query is written without its leading SELECT.
func readUnion(queries []string, run func(sql string) (array.RecordReader, error), visit partVisitor) error {
	for first := 0; first < len(queries); first += maxUnion {
		parts := slices.Clone(queries[first:min(first+maxUnion, len(queries))])
		each := func(record arrow.Record) error { return visit(first, record) }
		if len(parts) > 1 {
			for i, part := range parts {
				parts[i] = fmt.Sprintf("%d AS i, %s", first+i, part)
			}
			each = func(record arrow.Record) error { return splitParts(record, visit) }
		}
		rows, err := run("SELECT " + strings.Join(parts, "\nUNION ALL SELECT "))
		if err != nil {
			return err
		}
		if err := eachRecord(rows, each); err != nil {
			return err
		}
	}
	return nil
}

// splitParts visits each run of rows that have one number in the first column, without that column.
func splitParts(record arrow.Record, visit partVisitor) error {
	partOf := func(row int) int64 {
		part, _ := records.Cell(record.Schema().Field(0), record.Column(0), row).(int64)
		return part
	}
	rest := array.NewRecord(arrow.NewSchema(record.Schema().Fields()[1:], nil), record.Columns()[1:], record.NumRows())
	defer rest.Release()
	for start, end := 0, 0; start < int(record.NumRows()); start = end {
		part := partOf(start)
		for end < int(record.NumRows()) && partOf(end) == part {
			end++
		}
		run := rest.NewSlice(int64(start), int64(end))
		err := visit(int(part), run)
		run.Release()
		if err != nil {
			return err
		}
	}
	return nil
}

// union reads the results of [table.selection] from the store. They are whole numbers.
func (s *store) union(ctx context.Context, queries []string, visit partVisitor) error {
	return readUnion(queries, func(sql string) (array.RecordReader, error) {
		return s.engine.ReadSnapshot(ctx, db.Query{SQL: sql, Integers: true})
	}, visit)
}

// together asks the store and the target at the same time.
func together(fromStore, fromTarget func() error) error {
	answered := make(chan error, 1)
	go func() { answered <- diag.Guard(fromTarget) }()
	return cmp.Or(fromStore(), <-answered)
}
