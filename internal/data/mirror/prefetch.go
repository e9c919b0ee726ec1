package mirror

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/util"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// The bounds of one query that fetches the rows of several tables. Each of its rows has all their columns, most of them NULL.
const (
	maxJoinedTables  = 30
	maxJoinedColumns = 1000
	maxJoinedCells   = 200_000
	// maxLabel is the longest name of a column that every server keeps whole.
	maxLabel = 60
	// maxPrefetched bounds the bytes that a store holds until their tables' turn.
	maxPrefetched = 8 << 20
)

// prefetch reads the missing rows of the tables that have few, many tables to a query. Over
// distance, a query for each would take most of a run. It uses a join, since a union changes types.
func (s *store) prefetch(ctx context.Context, tables []*table) error {
	joiner, ok := s.engine.(core.Joiner)
	if !ok {
		return nil
	}
	var batch []*table
	var rows, columns int
	for _, t := range tables {
		if !t.canJoin(joiner) {
			continue
		}
		rows, columns = rows+len(t.missing), columns+len(t.columns)+1
		if len(batch) == maxJoinedTables || columns > maxJoinedColumns || rows*columns > maxJoinedCells {
			if err := s.fetchJoined(ctx, joiner, batch); err != nil {
				return err
			}
			batch, rows, columns = nil, len(t.missing), len(t.columns)+1
		}
		batch = append(batch, t)
	}
	return s.fetchJoined(ctx, joiner, batch)
}

// label names a column of a join so that an error says which it is.
func (t *table) label(column string) string { return t.origin.String() + "." + column }

func (t *table) canJoin(joiner core.Joiner) bool {
	unfit := func(c column) bool {
		return c.mask != nil || len(t.label(c.Name)) > maxLabel || !joiner.KeepsType(c.SourceColumn)
	}
	return len(t.missing) > 0 && len(t.missing) <= maxInlineRows && !slices.ContainsFunc(t.columns, unfit) &&
		len(t.label(HashColumn)) <= maxLabel && !strings.Contains(t.origin.Name, ".")
}

func (s *store) joinOf(joiner core.Joiner, tables []*table) string {
	quote := s.engine.Dialect().QuoteName
	var items, numbers, joins []string
	for i, t := range tables {
		for _, name := range append(mapEach(t.columns, func(c column) string { return c.Name }), HashColumn) {
			items = append(items, fmt.Sprintf("a%d.%s AS %s", i, quote(name), quote(t.label(name))))
		}
		where := t.withHashes(slices.Clone(t.missing))[0]
		rows := joiner.Fence("SELECT " + t.selection(t.selectList()+", "+t.hashSQL()+" AS "+HashColumn, where))
		numbers, joins = append(numbers, fmt.Sprintf("SELECT %d AS i", i)), append(joins, fmt.Sprintf("LEFT JOIN (%s) AS a%d ON k.i = %[2]d", rows, i))
	}
	return fmt.Sprintf("SELECT %s FROM (%s) AS k\n%s", strings.Join(items, ", "), strings.Join(numbers, " UNION ALL "), strings.Join(joins, "\n"))
}

// fetchJoined sets the tables' prefetched rows, unless they turn out to be large.
func (s *store) fetchJoined(ctx context.Context, joiner core.Joiner, tables []*table) error {
	if len(tables) < 2 || s.prefetchedBytes > maxPrefetched {
		return nil
	}
	rows, err := s.engine.ReadSnapshot(ctx, db.Query{SQL: s.joinOf(joiner, tables), ZeroDates: s.spec.ZeroDates})
	if err != nil {
		return err
	}
	defer rows.Release()
	for rows.Next() {
		first := 0
		for _, t := range tables {
			if err := t.keepJoined(rows.Record(), first); err != nil {
				return err
			}
			first += len(t.columns) + 1
		}
	}
	for _, t := range tables {
		if s.prefetchedBytes > maxPrefetched {
			t.dropPrefetched()
			continue
		}
		for _, notice := range rows.Notices() {
			if column, ours := strings.CutPrefix(notice.Column, t.label("")); ours {
				notice.Column = column
				t.report.Notices = append(t.report.Notices, notice)
			}
		}
	}
	return rows.Err()
}

// keepJoined takes the table's rows from a record of a join, where its columns start at first.
func (t *table) keepJoined(joined arrow.Record, first int) error {
	last := first + len(t.columns)
	var own []int32
	for row := range int(joined.NumRows()) {
		if joined.Column(last).IsValid(row) {
			own = append(own, int32(row))
		}
	}
	if len(own) == 0 || t.prefetchedBytes > maxPrefetched {
		return nil
	}
	narrow := array.NewRecord(arrow.NewSchema(joined.Schema().Fields()[first:last+1], nil), joined.Columns()[first:last+1], joined.NumRows())
	defer narrow.Release()
	picked, err := records.Pick(t.spec.Memory, narrow, own)
	if err == nil {
		t.prefetched = append(t.prefetched, picked)
		t.prefetchedBytes += util.TotalRecordSize(picked)
	}
	return err
}

func (t *table) dropPrefetched() {
	for _, record := range t.prefetched {
		record.Release()
	}
	t.prefetched = nil
}

// sendPrefetched is [table.fetch] for the rows that have been read already.
func (t *table) sendPrefetched(ctx context.Context, choose chooser, send sink) error {
	defer t.dropPrefetched()
	for _, record := range t.prefetched {
		hashes, err := integers(record.Column(len(t.columns)))
		if err != nil {
			return err
		}
		if err := t.sendChosen(ctx, record, hashes, choose, send); err != nil {
			return err
		}
	}
	return nil
}
