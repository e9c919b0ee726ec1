package core

import "slices"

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
