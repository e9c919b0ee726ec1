package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// seekable reports whether an index of these columns would give the last one's greatest value for each group.
func seekable(columns []Column) bool {
	return !slices.ContainsFunc(columns, func(column Column) bool { return column.Loose || column.Order != "" || column.Extreme != "" })
}

// hasIndex reports whether the table has one that starts with these columns.
func (t *target) hasIndex(columns []Column) bool {
	return slices.ContainsFunc(t.Indexes, func(index Index) bool {
		return slices.Equal(index.Columns[:min(len(columns), len(index.Columns))], namesOf(columns))
	})
}

// cursorKey lists the columns of the index that a query for cursors needs.
func cursorKey(find func(string) (Column, error), scope []db.Match, by, cursor string) (key []Column, err error) {
	for _, name := range append(mapEach(scope, func(match db.Match) string { return match.Column }), by, cursor) {
		if name == "" {
			continue
		}
		column, err := find(name)
		if err != nil {
			return nil, err
		}
		key = append(key, column)
	}
	return key, nil
}

// first is a subquery for an item of the first row of t that a condition, and perhaps an order, gives.
func (c *conn) first(table *target, item, rest string) string {
	return "(" + wrap(cmp.Or(c.Traits().OneRow, "SELECT %s LIMIT 1"), item+" FROM "+table.quoted+" AS t WHERE "+rest) + ")"
}

// groupsOf is a subquery for the values, as x, of a column with which an index starts. It leaves out NULL.
func (c *conn) groupsOf(table *target, by Column, scope string) string {
	name := c.ref("t", by)
	if !c.Traits().NoSkipScan {
		return "(SELECT DISTINCT " + name + " AS x FROM " + table.quoted + " AS t WHERE " + allOf(scope, name+" IS NOT NULL") + ")"
	}
	next := func(condition string) string { return c.first(table, name, allOf(scope, condition)+" ORDER BY "+name) }
	return fmt.Sprintf("(WITH RECURSIVE starflow_groups(x) AS (SELECT %s UNION ALL SELECT %s FROM starflow_groups AS r WHERE r.x IS NOT NULL) "+
		"SELECT x FROM starflow_groups WHERE x IS NOT NULL)", next(name+" IS NOT NULL"), next(name+" > r.x"))
}

// seekCursors is a query that reads a few entries of an index for each group. It gives each one, its greatest value and its NULLs.
func (c *conn) seekCursors(table *target, column Column, by *Column, scope, usable string) string {
	value := c.ref("t", column)
	within := func(group, condition, groups string) string {
		condition = allOf(scope, condition)
		return fmt.Sprintf("SELECT %s AS g, %s AS v, (SELECT COUNT(*) FROM %s AS t WHERE %s) AS n FROM %s AS k",
			group, c.first(table, value, allOf(condition, usable)+" ORDER BY "+value+" DESC"), table.quoted, allOf(condition, value+" IS NULL"), groups)
	}
	if by == nil {
		return within("NULL", always, c.first(table, "1 AS x", scope))
	}
	name := c.ref("t", *by)
	unnamed := c.first(table, name+" AS x", allOf(scope, name+" IS NULL")+" ORDER BY "+name)
	return within("k.x", name+" = k.x", c.groupsOf(table, *by, scope)) + " UNION ALL " + within("k.x", name+" IS NULL", unnamed)
}

// anyGroup is true of every row of t. It lets a range of a column use an index in which that column is the second.
func (c *conn) anyGroup(table *target, column Column) string {
	for _, index := range table.Indexes {
		if !c.Traits().NoSkipScan || table.hasIndex([]Column{column}) || len(index.Columns) != 2 || index.Columns[1] != column.Name {
			continue
		}
		if by, err := table.column(index.Columns[0]); err == nil && records.IsPlainText(by.Field) {
			return anyOf(c.ref("t", by)+" = ANY (ARRAY"+c.groupsOf(table, by, always)+")", c.ref("t", by)+" IS NULL")
		}
	}
	return always
}

// indexCursor gives a new table the index by which later runs find its cursors.
func (w *writer) indexCursor(ctx context.Context) error {
	if !w.result.Created || w.load.Cursor == "" || w.Traits().CursorIndex == "" {
		return nil
	}
	planned := &target{Table: Table{Columns: w.allColumns(), Indexes: []Index{{Columns: namesOf(w.primaryKey())}}}}
	key, err := cursorKey(planned.column, w.load.Scope, w.load.CursorBy, w.load.Cursor)
	unbounded := func(column Column) bool { // its values may be too long for an index
		return arrow.IsBinaryLike(column.Field.Type.ID()) && (records.LengthOf(column.Field) == 0 || records.LengthOf(column.Field) > 255)
	}
	if err != nil || !seekable(key) || planned.hasIndex(key) || slices.ContainsFunc(key, unbounded) {
		return nil //nolint:nilerr // the rows may lack the column
	}
	_, err = w.Run(ctx, strings.NewReplacer("%t", w.table.quoted, "%c", w.sql.Names("", key)).Replace(w.Traits().CursorIndex))
	return err
}
