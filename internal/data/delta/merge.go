package delta

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/values"
)

func (l *Load) checkKeys() error {
	if l.spec.Mode != Merge {
		return nil
	} else if len(l.spec.Keys) == 0 {
		return errors.New("a merge needs keys")
	}
	for _, key := range l.spec.Keys {
		if _, err := findColumn(l.given, key); err != nil {
			return fmt.Errorf("keys: %w", err)
		}
	}
	if _, err := findColumn(l.given, l.spec.NewestBy); err != nil && l.spec.NewestBy != "" {
		return fmt.Errorf("newest_by: %w", err)
	}
	return nil
}

// merger carries out one attempt at a merge.
type merger struct {
	*Load
	// old is the table before the merge, with the columns that it has afterwards.
	old  *Snapshot
	keys []field
	// source has the rows in the table's types.
	source *spool
	count  int64
}

func (l *Load) merge(ctx context.Context, rows array.RecordReader, stale []int) (err error) {
	tx := l.tx
	tx.Depend()
	tx.parameters = map[string]any{"keys": strings.Join(l.spec.Keys, ", ")}
	m := &merger{Load: l, old: tx.view(nil)}
	if tx.Base != nil {
		m.old.Files = tx.Base.Files
	}
	for _, key := range l.spec.Keys {
		m.keys = append(m.keys, tx.columns[find(tx.columns, key)])
	}
	if m.source, err = l.spoolRows(ctx, rows, l.inTable(tx.columns)); err != nil {
		return err
	}
	all := m.source.named(m.source.columns)
	l.replay = func(context.Context) (string, error) { return all, nil }
	if err := m.dropSuperseded(ctx); err != nil {
		return err
	}
	candidates := m.candidates(ctx)
	if len(candidates) == 0 && len(stale) == 0 {
		l.Result.Inserted = m.count
		if err := m.watch(ctx, m.source, "true"); err != nil {
			return err
		}
		return tx.addQuery(ctx, m.source.named(m.source.columns))
	}
	// A row that only gains the value of an added column has not arrived.
	changes, err := m.findChanges(ctx, candidates)
	if err != nil {
		return err
	} else if err := m.watch(ctx, changes, "arrived"); err != nil {
		return err
	}
	return m.apply(ctx, changes, stale)
}

// key is an expression over a column with a plain name, equal where its values are.
func key(f field, name string) string {
	return engine.Key(f.arrow(func(field) string { return name }))
}

// dropSuperseded refuses NULL keys, and leaves one row for each key.
func (m *merger) dropSuperseded(ctx context.Context) error {
	keys := join(m.keys, ", ", func(f field) string { return key(f, m.source.column(f.Name)) })
	counts, err := m.table.env.one(ctx, fmt.Sprintf("SELECT count(*) AS total, (SELECT count(*) FROM (SELECT 1 FROM %s GROUP BY %s)) AS keys, [%s] AS filled FROM %[1]s",
		m.source.from(), keys, join(m.keys, ", ", func(f field) string { return "count(" + m.source.column(f.Name) + ")" })))
	if err != nil {
		return err
	}
	total := counts[0].(int64)
	for i, f := range m.keys {
		if nulls := total - counts[2].([]any)[i].(int64); nulls > 0 {
			return fmt.Errorf("the key %q is NULL in %s, and a NULL key matches no row\nfilter such rows out, or give them a value", f.Name, units.Count(nulls, "row"))
		}
	}
	m.count = counts[1].(int64)
	if m.Result.Superseded = total - m.count; m.Result.Superseded == 0 {
		return nil
	}
	order := "file_row_number DESC"
	if at := find(m.source.columns, m.spec.NewestBy); at >= 0 {
		newest := m.source.column(m.spec.NewestBy)
		order = fmt.Sprintf("%s IS NULL, %s DESC, %s", newest, ordered(m.source.columns[at], newest), order)
	}
	sql := fmt.Sprintf("SELECT * FROM %s QUALIFY row_number() OVER (PARTITION BY %s ORDER BY %s) = 1", m.source.from(), keys, order)
	m.source = m.newSpool(m.source.columns)
	return m.table.env.copy(ctx, sql, m.source.path, "")
}

// candidates returns the files whose bounds allow a row with one of the source's keys.
func (m *merger) candidates(ctx context.Context) []int {
	if m.count == 0 {
		return nil
	}
	keys := slices.DeleteFunc(slices.Clone(m.keys), func(f field) bool { return !m.old.hasBounds(f) })
	if len(keys) == 0 {
		return m.old.chosen(Scan{})
	}
	return m.old.selectFiles(ctx, m.old.chosen(Scan{}), keys, "WHERE ("+join(keys, " AND ", func(f field) string {
		b, column := m.old.boundsOf(f), m.source.column(f.Name)
		if m.old.isPartition(f) {
			return fmt.Sprintf("NOT %s AND %s IN (SELECT %s FROM %s)", b.allNull, b.least, column, m.source.from())
		}
		return fmt.Sprintf("%s <= (SELECT max(%s) FROM %s) AND %s >= (SELECT min(%[2]s) FROM %[3]s)", b.least, column, m.source.from(), b.greatest)
	})+") IS NOT FALSE")
}

// oldRows is an item after FROM with the rows of some files, as t0, t1…, old_file and old_row.
func (m *merger) oldRows(ctx context.Context, files []int) (string, error) {
	schema := m.old.Schema()
	sql, err := m.old.SQL(ctx, Scan{FileColumn: engine.Unused(schema, "file"), RowColumn: engine.Unused(schema, "row"), Only: append([]int{}, files...)})
	return fmt.Sprintf("(%s) t(%s, old_file, old_row)", sql, numbered("t", len(m.old.columns))), err
}

// findChanges spools the new and changed rows whole, with the file and the row
// that each replaces. A column that the source lacks keeps its value.
func (m *merger) findChanges(ctx context.Context, candidates []int) (*spool, error) {
	old, err := m.oldRows(ctx, candidates)
	if err != nil {
		return nil, err
	}
	var items, equal []string
	differs, gains := "old_file IS NULL", "false"
	for i, f := range m.old.columns {
		given, stored := m.source.column(f.Name), "t"+strconv.Itoa(i)
		switch {
		case given == "":
			given = stored
		case find(m.keys, f.Name) >= 0:
			equal = append(equal, key(f, given)+" = "+key(f, stored))
		case m.tx.Base != nil && find(m.tx.Base.columns, f.Name) < 0:
			gains += fmt.Sprintf(" OR %s IS DISTINCT FROM %s", given, stored)
		default:
			differs += fmt.Sprintf(" OR %s IS DISTINCT FROM %s", given, stored)
		}
		items = append(items, given)
	}
	changes := m.newSpool(m.old.columns)
	return changes, m.table.env.copy(ctx, fmt.Sprintf("FROM (SELECT %s, old_file, old_row, %s FROM %s LEFT JOIN %s ON %s WHERE %[2]s OR %[6]s) c(%s, hit_file, hit_row, arrived)",
		strings.Join(items, ", "), differs, m.source.from(), old, strings.Join(equal, " AND "), gains, numbered("c", len(items))), changes.path, "")
}

// apply replaces the files in which a row has changed.
func (m *merger) apply(ctx context.Context, changes *spool, stale []int) error {
	touched := slices.Clone(stale)
	err := m.table.env.each(ctx, "SELECT hit_file, count(*) FROM "+changes.from()+" GROUP BY 1", func(row []any) error {
		if file, ok := row[0].(int64); ok {
			touched, m.Result.Updated = append(touched, int(file)), m.Result.Updated+row[1].(int64)
		} else {
			m.Result.Inserted = row[1].(int64)
		}
		return nil
	})
	if err != nil {
		return err
	}
	m.Result.Unchanged = max(0, m.count-m.Result.Inserted-m.Result.Updated)
	slices.Sort(touched)
	touched = slices.Compact(touched)
	if err := m.tx.Remove(touched...); err != nil {
		return err
	}
	changed := changes.named(changes.columns)
	if len(touched) == 0 {
		return m.tx.addQuery(ctx, changed)
	}
	old, err := m.oldRows(ctx, touched)
	if err != nil {
		return err
	}
	others := fmt.Sprintf("FROM (SELECT %s FROM %s ANTI JOIN %s ON old_file = hit_file AND old_row = hit_row) o(%s)",
		numbered("t", len(m.old.columns)), old, changes.from(), join(m.old.columns, ", ", func(f field) string { return engine.Name(f.Name) }))
	// Rows that have just changed are the likeliest to change again, so they stay out of large files.
	if !slices.ContainsFunc(touched, func(i int) bool { return m.old.Files[i].Size > m.old.fileSize()/8 }) {
		return m.tx.addQuery(ctx, others+" UNION ALL "+changed)
	} else if err := m.tx.addQuery(ctx, others); err != nil {
		return err
	}
	return m.tx.addQuery(ctx, changed)
}

// watch notes the least cursor value of each group among some rows.
func (m *merger) watch(ctx context.Context, changes *spool, where string) error {
	watch := m.spec.Watch
	if watch == nil {
		return nil
	}
	f, column := changes.columns[find(changes.columns, watch.Column)], changes.column(watch.Column)
	group := changes.column(watch.By)
	if group == "" {
		group = "NULL"
	}
	m.Result.Oldest = map[string]any{}
	sql := fmt.Sprintf("SELECT %s AS g, arg_min(%s, %s) AS v FROM %s WHERE %s AND %s GROUP BY 1", group, column, ordered(f, column), changes.from(), where, finite(f, column))
	return m.table.env.each(ctx, sql, func(row []any) error {
		m.Result.Oldest[values.Text(row[0])] = m.table.env.cursorValue(f, row[1])
		return nil
	})
}
