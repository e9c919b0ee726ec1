package core

import (
	"context"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// applySteps carries out steps in their order, but for loads in a row whose
// tables are tied by foreign keys: those go in the order that the keys need.
func (t *tx) applySteps(ctx context.Context, steps []*step) error {
	for len(steps) > 0 {
		if steps[0].writer == nil {
			if err := t.apply(ctx, steps[0]); err != nil {
				return &db.StepError{Order: steps[0].order, Err: err}
			}
			steps = steps[1:]
			continue
		}
		loads := leadingLoads(steps)
		if err := t.applyLoads(ctx, loads); err != nil {
			return err
		}
		steps = steps[len(loads):]
	}
	return nil
}

// leadingLoads returns the loads up to a statement, or up to a second load into one table.
func leadingLoads(steps []*step) []*writer {
	var loads []*writer
	seen := map[string]bool{}
	for _, s := range steps {
		if s.writer == nil || seen[LockName(s.writer.table.name)] {
			break
		}
		seen[LockName(s.writer.table.name)] = true
		loads = append(loads, s.writer)
	}
	return loads
}

// applyLoads removes rows from children first, and adds them to parents first.
func (t *tx) applyLoads(ctx context.Context, loads []*writer) error {
	if err := eachLoad(ctx, loads, (*writer).shape); err != nil {
		return err
	}
	parentsFirst, err := t.sortByReferences(ctx, loads)
	if err != nil {
		return err
	}
	childrenFirst := slices.Clone(parentsFirst)
	slices.Reverse(childrenFirst)
	if err := eachLoad(ctx, childrenFirst, (*writer).clear); err != nil {
		return err
	}
	if err := eachLoad(ctx, parentsFirst, (*writer).apply); err != nil {
		return err
	}
	return eachLoad(ctx, childrenFirst, (*writer).removeLate)
}

func eachLoad(ctx context.Context, loads []*writer, work func(*writer, context.Context) error) error {
	for _, w := range loads {
		if err := work(w, ctx); err != nil {
			return &db.StepError{Order: w.load.Order, Err: w.failure(err)}
		}
	}
	return nil
}

// sortByReferences puts each load after those of the tables that it refers to, as far as no cycle prevents it.
func (t *tx) sortByReferences(ctx context.Context, loads []*writer) ([]*writer, error) {
	byTable := map[TableName]*writer{}
	var tables []TableName
	for _, w := range loads {
		if w.table.exists {
			byTable[w.table.name] = w
			tables = append(tables, w.table.name)
		}
	}
	if len(tables) < 2 {
		return loads, nil
	}
	keys, err := t.ForeignKeys(ctx, tables, tables)
	if err != nil {
		return nil, err
	}
	parents := map[*writer][]*writer{}
	for _, key := range keys {
		child, parent := byTable[key.Child], byTable[key.Parent]
		if child != nil && parent != nil && child != parent {
			parents[child] = append(parents[child], parent)
			parent.childLoaded = true
		}
	}
	var sorted []*writer
	visited := map[*writer]bool{}
	var visit func(w *writer)
	visit = func(w *writer) {
		if visited[w] {
			return
		}
		visited[w] = true
		for _, parent := range parents[w] {
			visit(parent)
		}
		sorted = append(sorted, w)
	}
	for _, w := range loads {
		visit(w)
	}
	return sorted, nil
}

// removeLate runs the removal that had to wait for the tables that refer to this one.
func (w *writer) removeLate(ctx context.Context) error {
	if w.late == nil {
		return nil
	}
	return w.late(ctx)
}

// refers joins the rows of a key's child to those of its parent, each by an alias.
func (c *conn) refers(key ForeignKey, child, parent string) string {
	conditions := make([]string, len(key.Columns))
	for i, name := range key.Columns {
		conditions[i] = c.ref(child, Column{Name: name}) + " = " + c.ref(parent, Column{Name: key.ParentColumns[i]})
	}
	return allOf(conditions...)
}

// count counts the rows of a table, as t, that meet a condition.
func (c *conn) count(ctx context.Context, table, where string) (int64, error) {
	rows, err := c.fetch(ctx, "SELECT COUNT(*) AS n FROM "+table+" AS t WHERE "+where)
	if err != nil {
		return 0, err
	}
	return countOf(rows[0][0]), nil
}

// GroupKeys gathers foreign keys from catalog rows of: the key's name, the
// child's schema, table and column, and the parent's. A key's rows are adjacent.
func GroupKeys(rows [][]string) []ForeignKey {
	var keys []ForeignKey
	for i, row := range rows {
		if i == 0 || !slices.Equal(row[:3], rows[i-1][:3]) {
			keys = append(keys, ForeignKey{Child: TableName{row[1], row[2]}, Parent: TableName{row[4], row[5]}})
		}
		key := &keys[len(keys)-1]
		key.Columns = append(key.Columns, row[3])
		key.ParentColumns = append(key.ParentColumns, row[6])
	}
	return keys
}
