package core

import (
	"context"
	"fmt"
	"slices"
)

// dropSuperseded leaves one staged row for each key.
func (m *merger) dropSuperseded(ctx context.Context) (err error) {
	if !m.seen.doubtful {
		return nil
	}
	query := m.rankedLosers()
	if m.scratch.rivals != "" {
		columns := m.rankingColumns()
		if _, err := m.fill(ctx, m.scratch.rivals, columns, "SELECT "+m.sql.Names("s.", columns)+" FROM "+m.stage+" AS s"); err != nil {
			return err
		}
		query = m.beatenLosers()
	}
	m.result.Superseded, err = m.Run(ctx, m.sql.InsertFrom(m.scratch.losers, []Column{m.position}, query))
	if err != nil || m.result.Superseded == 0 {
		return err
	}
	m.staged -= m.result.Superseded
	lost := fmt.Sprintf("EXISTS (SELECT 1 FROM %s AS s WHERE %s = %s)", m.scratch.losers, m.ref("s", m.position), m.ref("t", m.position))
	_, err = m.Run(ctx, m.Delete(m.stage, lost))
	return err
}

// rankingColumns are those that decide which row of a key wins.
func (w *writer) rankingColumns() []Column {
	columns := append(columnsOf(w.keys), w.position)
	if w.load.NewestBy != "" {
		newest, _ := w.column(w.load.NewestBy) // plan has found it
		if !slices.Contains(namesOf(columns), newest.Name) {
			columns = append(columns, newest)
		}
	}
	return columns
}

// rankedLosers selects the positions of the rows that are not the first of their key.
func (m *merger) rankedLosers() string {
	position := m.ref("s", m.position)
	order := position + " DESC"
	if m.load.NewestBy != "" {
		newest, _ := m.column(m.load.NewestBy) // plan has found it
		value := m.ref("s", newest)
		order = fmt.Sprintf("CASE WHEN %s IS NULL THEN 1 ELSE 0 END, %s DESC, %s", value, wrap(newest.Order, value), order)
	}
	keys := joinEach(m.keys, ", ", func(b *binding) string { return m.distinctly("s", b.Column) })
	return fmt.Sprintf("SELECT r.p FROM (SELECT %s AS p, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) AS n FROM %s AS s) AS r WHERE r.n > 1",
		position, keys, order, m.stage)
}

// beatenLosers is rankedLosers without a window function.
func (m *merger) beatenLosers() string {
	beats := m.ref("t", m.position) + " > " + m.ref("s", m.position)
	if m.load.NewestBy != "" {
		newest, _ := m.column(m.load.NewestBy) // plan has found it
		beats = fmt.Sprintf("(%[1]s > %[2]s OR %[1]s IS NOT NULL AND %[2]s IS NULL OR (%[1]s = %[2]s OR %[1]s IS NULL AND %[2]s IS NULL) AND %[3]s)",
			m.ref("t", newest), m.ref("s", newest), beats)
	}
	return fmt.Sprintf("SELECT %s FROM %s AS s WHERE EXISTS (SELECT 1 FROM %s AS t WHERE %s)",
		m.ref("s", m.position), m.stage, m.scratch.rivals, allOf(m.keysEqual(), beats))
}
