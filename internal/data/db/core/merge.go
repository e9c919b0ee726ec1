package core

import (
	"context"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/values"
)

// merger carries out Upsert and SCD2.
type merger struct {
	*writer
	// sameKey joins a staged row to the table's row that stands for its key now.
	sameKey string
	// live selects the table's rows that are neither closed nor marked as deleted.
	live string
	// open and retire are what a row is given when it becomes live, and when it stops being so.
	open, retire []assignment
}

func (w *writer) merge(ctx context.Context) error {
	m := &merger{writer: w, live: always}
	if err := m.prepareConditions(); err != nil {
		return err
	}
	if err := m.analyze(ctx, m.stage); err != nil {
		return err
	}
	if err := m.dropSuperseded(ctx); err != nil {
		return err
	}
	if m.result.Created {
		if err := m.watch(ctx, m.stage); err != nil {
			return err
		}
		return m.insert(ctx, m.stage, always, m.open...)
	}
	if err := m.removeMissing(ctx); err != nil {
		return err
	}
	changes, count, err := m.findChanges(ctx)
	if err != nil {
		return err
	}
	m.result.Unchanged = max(0, m.staged-count)
	if count == 0 {
		return nil
	}
	if err := m.watch(ctx, changes); err != nil {
		return err
	}
	if m.load.Mode == db.SCD2 {
		return m.addVersions(ctx, changes)
	}
	set := slices.Clone(m.open)
	for _, b := range m.compared() {
		set = append(set, assignment{b.Column, m.ref("s", b.Column)})
	}
	if len(set) > 0 {
		if m.result.Updated, err = m.update(ctx, changes, set, allOf(m.isNew(false), m.sameKey)); err != nil {
			return err
		}
	}
	return m.insert(ctx, changes, m.isNew(true), m.open...)
}

// keysEqual joins s to t, telling apart the keys that a collation takes for equal.
func (m *merger) keysEqual() string {
	var conditions []string
	for _, key := range m.keys {
		conditions = append(conditions, m.ref("s", key.Column)+" = "+m.ref("t", key.Column))
		if key.Loose {
			conditions = append(conditions, m.distinctly("s", key.Column)+" = "+m.distinctly("t", key.Column))
		}
	}
	return allOf(conditions...)
}

// compared are the columns whose change is a change of the row.
func (m *merger) compared() []*binding {
	return slices.DeleteFunc(slices.Clone(m.bindings), func(b *binding) bool { return b.Identity || slices.Contains(m.keys, b) })
}

func (m *merger) analyze(ctx context.Context, table string) error {
	sql := m.Analyze(table, columnsOf(m.keys))
	if sql == "" {
		return nil
	}
	_, err := m.Run(ctx, sql)
	return err
}

// fill creates a temporary table, joined on the keys, from a query.
func (m *merger) fill(ctx context.Context, columns []Column, query string) (table string, count int64, err error) {
	if table, err = m.temporary(ctx, columns); err != nil {
		return "", 0, err
	}
	if count, err = m.Run(ctx, m.sql.InsertFrom(table, columns, query)); err != nil || count == 0 {
		return table, 0, err
	}
	return table, count, m.analyze(ctx, table)
}

// dropSuperseded leaves one staged row for each key.
func (m *merger) dropSuperseded(ctx context.Context) error {
	if !m.seen.doubtful {
		return nil
	}
	position := m.ref("s", m.position)
	order := position + " DESC"
	if m.load.NewestBy != "" {
		newest, _ := m.column(m.load.NewestBy) // plan has found it
		value := m.ref("s", newest)
		order = fmt.Sprintf("CASE WHEN %s IS NULL THEN 1 ELSE 0 END, %s DESC, %s", value, wrap(newest.Order, value), order)
	}
	keys := joinEach(m.keys, ", ", func(b *binding) string { return m.distinctly("s", b.Column) })
	only := []Column{m.position}
	losers, err := m.Temporary(ctx, only, only)
	if err != nil {
		return err
	}
	m.result.Superseded, err = m.Run(ctx, m.sql.InsertFrom(losers, only, fmt.Sprintf(
		"SELECT r.p FROM (SELECT %s AS p, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) AS n FROM %s AS s) AS r WHERE r.n > 1", position, keys, order, m.stage)))
	if err != nil || m.result.Superseded == 0 {
		return err
	}
	m.staged -= m.result.Superseded
	_, err = m.Run(ctx, m.Delete(m.stage, fmt.Sprintf("EXISTS (SELECT 1 FROM %s AS s WHERE %s = %s)", losers, position, m.ref("t", m.position))))
	return err
}

// findChanges copies the staged rows that are new or differ from the table's
// into a temporary table, whose position column tells which: see isNew.
func (m *merger) findChanges(ctx context.Context) (changes string, count int64, err error) {
	current, joined := m.table.quoted, m.sameKey
	if m.Traits().NestedLoops && !m.keysAreIndexed() {
		// An outer join would scan the table for each row. An inner one can use the stage's index.
		columns := m.allColumns()
		current, _, err = m.fill(ctx, columns, fmt.Sprintf("SELECT %s FROM %s AS t JOIN %s AS s ON %s", m.sql.Names("t.", columns), current, m.stage, joined))
		if err != nil {
			return "", 0, err
		}
	}
	absent := m.ref("t", m.keys[0].Column) + " IS NULL"
	differences := []string{absent}
	for _, b := range m.compared() {
		differences = append(differences, m.differs(b.Column))
	}
	if m.stamps.deleted != nil {
		differences = append(differences, "NOT ("+m.live+")")
	}
	return m.fill(ctx, m.stageColumns(), fmt.Sprintf("SELECT %s, CASE WHEN %s THEN 1 ELSE 0 END FROM %s AS s LEFT JOIN %s AS t ON %s WHERE %s",
		m.sql.Names("s.", columnsOf(m.bindings)), absent, m.stage, current, joined, anyOf(differences...)))
}

// differs tells whether a column of s is not just as that of t.
func (m *merger) differs(column Column) string {
	s, t := m.ref("s", column), m.ref("t", column)
	if m.Traits().DistinctFrom {
		return "(" + wrap(column.Exact, s) + " IS DISTINCT FROM " + wrap(column.Exact, t) + ")"
	}
	return fmt.Sprintf("(%s <> %s OR %s IS NULL AND %s IS NOT NULL OR %[3]s IS NOT NULL AND %[4]s IS NULL)", wrap(column.Exact, s), wrap(column.Exact, t), s, t)
}

func (m *merger) isNew(isNew bool) string {
	if isNew {
		return m.ref("s", m.position) + " = 1"
	}
	return m.ref("s", m.position) + " = 0"
}

func (m *merger) keysAreIndexed() bool {
	keys := namesOf(columnsOf(m.keys))
	return !slices.ContainsFunc(m.keys, func(b *binding) bool { return b.byValue }) && slices.ContainsFunc(m.table.Indexes, func(index Index) bool {
		return len(index.Columns) >= len(keys) && containsAll(index.Columns[:len(keys)], keys)
	})
}

// addVersions closes the versions that have changed, and opens new ones.
func (m *merger) addVersions(ctx context.Context, changes string) (err error) {
	if m.result.Updated, err = m.update(ctx, changes, m.retire, allOf(m.isNew(false), m.sameKey)); err != nil {
		return err
	}
	// A version that starts no later than the one before it would make the history overlap.
	start := m.open[0]
	overlaps, err := m.fetch(ctx, fmt.Sprintf("SELECT COUNT(*) AS n FROM %s AS t JOIN %s AS s ON %s WHERE %s >= %s",
		m.table.quoted, changes, m.keysEqual(), wrap(start.column.Order, m.ref("t", start.column)), start.value))
	if err != nil {
		return err
	}
	if count := countOf(overlaps[0][0]); count > 0 {
		return fmt.Errorf("%d rows already have a version whose %s is %s or later: history can only be added to at a later time", count, start.column.Name, start.value)
	}
	err = m.insert(ctx, changes, always, m.open...)
	m.result.Inserted = max(0, m.result.Inserted-m.result.Updated)
	return err
}

// watch notes the least cursor value of each group among the rows of a temporary table.
func (m *merger) watch(ctx context.Context, source string) error {
	watch := m.load.Watch
	if watch == nil {
		return nil
	}
	column, _ := m.column(watch.Column) // plan has found both
	var by *Column
	if watch.By != "" {
		found, _ := m.column(watch.By)
		by = &found
	}
	group, grouping, groupField := m.groupBy("s", by)
	rows, err := m.fetch(ctx, fmt.Sprintf("SELECT %s, %s AS v FROM %s AS s%s", group, m.extreme("MIN", "s", column, m.finite("s", column)), source, grouping),
		groupField, cursorField(column))
	m.result.Oldest = map[string]any{}
	for _, row := range rows {
		if row[1] != nil {
			m.result.Oldest[values.Text(row[0])] = m.cursorValue(column, row[1])
		}
	}
	return err
}
