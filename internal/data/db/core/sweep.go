package core

import (
	"context"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// sweeps reports whether the load only finds deleted rows: it removes the rows
// that it lacks, and brings nothing but keys to a table that holds more.
func (w *writer) sweeps() bool {
	if w.load.Missing == nil {
		return false
	}
	labels := []string{w.load.SourceColumn}
	for _, match := range w.load.Scope {
		labels = append(labels, match.Column)
	}
	isData := func(b *binding) bool { return !slices.Contains(w.keys, b) && !containsAll(labels, []string{b.Name}) }
	written := namesOf(w.allColumns())
	staysEmpty := func(c Column) bool {
		return !c.Default && !c.Generated && !c.Identity && !slices.Contains(written, c.Name)
	}
	return !slices.ContainsFunc(w.bindings, isData) && slices.ContainsFunc(w.table.Columns, staysEmpty)
}

// dropNewKeys keeps a sweep from inserting rows with no values, and returns how many it dropped.
func (m *merger) dropNewKeys(ctx context.Context, changes string) (int64, error) {
	dropped, err := m.Run(ctx, m.Delete(changes, m.ref("t", m.position)+" = 1"))
	if dropped > 0 {
		m.result.Notices = append(m.result.Notices, db.Notice{
			Column: m.keys[0].Name,
			What:   "were new keys and were not inserted, because a load of keys alone only finds deleted rows",
			Count:  dropped,
		})
	}
	return dropped, err
}

// keepStamps adds to an update what stops the server from stamping the row as changed.
func (w *writer) keepStamps(set []assignment) []assignment {
	set = slices.Clone(set)
	for _, column := range w.table.Columns {
		if column.OnUpdate && !slices.ContainsFunc(set, func(a assignment) bool { return a.column.Name == column.Name }) {
			set = append(set, assignment{column, w.ref("t", column)})
		}
	}
	return set
}
