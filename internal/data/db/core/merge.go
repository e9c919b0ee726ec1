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

// scratch names the temporary tables of a merge. Those that it will not need are "".
type scratch struct {
	// losers takes the positions of superseded rows, and rivals a copy of the stage to find them with.
	losers, rivals string
	// current takes the table's rows that have a staged key, and changes the rows to write.
	current, changes string
}

// createScratch runs before the rows are applied, since some servers create no table inside a transaction.
func (w *writer) createScratch(ctx context.Context) (err error) {
	create := func(table *string, needed bool, columns []Column) {
		if err == nil && needed {
			*table, err = w.temporary(ctx, columns)
		}
	}
	if !w.keyed() {
		return nil
	}
	if w.seen.doubtful {
		only := []Column{w.position}
		w.scratch.losers, err = w.Temporary(ctx, only, only)
	}
	create(&w.scratch.rivals, w.seen.doubtful && w.Traits().NoWindows, w.rankingColumns())
	create(&w.scratch.current, w.table.exists && w.Traits().NestedLoops && !w.keysAreIndexed(), w.allColumns())
	create(&w.scratch.changes, w.table.exists && !w.mergesFromStage(), w.stageColumns())
	return err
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
		if err := m.watch(ctx, m.stage, always); err != nil {
			return err
		}
		return m.insert(ctx, m.stage, always, m.open...)
	}
	if err := m.removeMissing(ctx); err != nil {
		return err
	}
	if m.scratch.changes == "" {
		return m.mergeFromStage(ctx)
	}
	changes, count, err := m.findChanges(ctx)
	if err != nil {
		return err
	}
	m.result.Unchanged = max(0, m.staged-count)
	sweeps := m.sweeps()
	if sweeps && count > 0 { // a new key would become a row with no values
		m.result.NotInserted, err = m.Run(ctx, m.Delete(changes, m.ref("t", m.position)+" = 1"))
		if err != nil {
			return err
		}
		count -= m.result.NotInserted
	}
	if count == 0 {
		return nil
	}
	if err := m.watch(ctx, changes, m.ref("s", m.position)+" >= 0"); err != nil {
		return err
	}
	if m.load.Mode == db.SCD2 {
		return m.addVersions(ctx, changes)
	}
	set := slices.Clone(m.open)
	for _, b := range m.compared() {
		set = append(set, assignment{b.Column, m.ref("s", b.Column)})
	}
	if sweeps {
		set = m.keepStamps(set)
	}
	if len(set) > 0 {
		if m.result.Updated, err = m.update(ctx, changes, set, allOf(m.isNew(false), m.sameKey)); err != nil {
			return err
		}
	}
	return m.insert(ctx, changes, m.isNew(true), m.open...)
}

// mergesFromStage reports whether the stage can stand for the changes, which spares a copy of them.
func (w *writer) mergesFromStage() bool {
	plain := w.load.Mode == db.Upsert && w.load.Missing == nil && w.load.Watch == nil && w.stamps.deleted == nil
	return w.load.Changed && plain && len(w.lacking()) == 0 && w.keysAreIndexed()
}

func (m *merger) mergeFromStage(ctx context.Context) (err error) {
	var set []assignment
	var differences []string
	for _, b := range m.compared() {
		set, differences = append(set, assignment{b.Column, m.ref("s", b.Column)}), append(differences, m.differs(b.Column))
	}
	if len(set) > 0 {
		if m.result.Updated, err = m.update(ctx, m.stage, set, allOf(m.sameKey, anyOf(differences...))); err != nil {
			return err
		}
	}
	err = m.insert(ctx, m.stage, fmt.Sprintf("NOT EXISTS (SELECT 1 FROM %s AS t WHERE %s)", m.table.quoted, m.sameKey))
	m.result.Unchanged = max(0, m.staged-m.result.Updated-m.result.Inserted)
	return err
}

// keysEqual joins s to t, telling apart the keys that a collation takes for equal.
func (m *merger) keysEqual() string {
	var conditions []string
	for _, key := range m.keys {
		conditions = append(conditions, wrap(key.Unstaged, m.ref("s", key.Column))+" = "+m.ref("t", key.Column))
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

// fill copies the rows of a query into a temporary table that is joined on the keys.
func (m *merger) fill(ctx context.Context, table string, columns []Column, query string) (int64, error) {
	count, err := m.Run(ctx, m.sql.InsertFrom(table, columns, query))
	if err != nil || count == 0 {
		return 0, err
	}
	return count, m.analyze(ctx, table)
}

// findChanges copies the staged rows that are new or differ from the table's
// into a temporary table, whose position column tells which: 1 for a new row, 0 for
// a changed one, and -1 for one that only gains the value of an added column.
func (m *merger) findChanges(ctx context.Context) (changes string, count int64, err error) {
	current, joined := m.table.quoted, m.sameKey
	if m.scratch.current != "" {
		// An outer join would scan the table for each row. An inner one can use the stage's index.
		columns := m.allColumns()
		_, err = m.fill(ctx, m.scratch.current, columns, fmt.Sprintf("SELECT %s FROM %s AS t JOIN %s AS s ON %s", m.sql.Names("t.", columns), current, m.stage, joined))
		if err != nil {
			return "", 0, err
		}
		current = m.scratch.current
	}
	absent := m.ref("t", m.keys[0].Column) + " IS NULL"
	differences := []string{absent}
	var gains []string
	for _, b := range m.compared() {
		if slices.Contains(m.added, b.Name) {
			gains = append(gains, m.differs(b.Column))
		} else {
			differences = append(differences, m.differs(b.Column))
		}
	}
	if m.stamps.deleted != nil {
		differences = append(differences, "NOT ("+m.live+")")
	}
	changed := "0"
	if gains != nil {
		changed = "CASE WHEN " + anyOf(differences...) + " THEN 0 ELSE -1 END"
	}
	count, err = m.fill(ctx, m.scratch.changes, m.stageColumns(), fmt.Sprintf("SELECT %s, CASE WHEN %s THEN 1 ELSE %s END FROM %s AS s LEFT JOIN %s AS t ON %s WHERE %s",
		m.sql.Names("s.", columnsOf(m.bindings)), absent, changed, m.stage, current, joined, anyOf(append(differences, gains...)...)))
	return m.scratch.changes, count, err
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
	return m.ref("s", m.position) + " <= 0"
}

func (w *writer) keysAreIndexed() bool {
	keys := namesOf(columnsOf(w.keys))
	return !slices.ContainsFunc(w.keys, func(b *binding) bool { return b.byValue }) && slices.ContainsFunc(w.table.Indexes, func(index Index) bool {
		return len(index.Columns) >= len(keys) && containsAll(index.Columns[:len(keys)], keys)
	})
}

// addVersions closes the versions that have changed, and opens new ones.
func (m *merger) addVersions(ctx context.Context, changes string) (err error) {
	if m.result.Updated, err = m.update(ctx, changes, m.keepStamps(m.retire), allOf(m.isNew(false), m.sameKey)); err != nil {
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

// watch notes the least cursor value of each group among some rows of a temporary table.
func (m *merger) watch(ctx context.Context, source, where string) error {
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
	rows, err := m.fetch(ctx, fmt.Sprintf("SELECT %s, %s AS v FROM %s AS s WHERE %s%s", group, m.extreme("MIN", "s", column, m.finite("s", column)), source, where, grouping),
		groupField, cursorField(column))
	m.result.Oldest = map[string]any{}
	for _, row := range rows {
		if row[1] != nil {
			m.result.Oldest[values.Text(row[0])] = m.cursorValue(column, row[1])
		}
	}
	return err
}
