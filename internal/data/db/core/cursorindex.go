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

// seekCursors is a query that reads a few entries of an index for each group. It gives each one, its greatest value and its NULLs.
func (c *conn) seekCursors(table *target, column Column, by *Column, scope, usable string) string {
	from := " FROM " + table.quoted + " AS t WHERE "
	first := func(item, rest string) string {
		return "(" + wrap(cmp.Or(c.Traits().OneRow, "SELECT %s LIMIT 1"), item+from+rest) + ")"
	}
	value := c.ref("t", column)
	within := func(group, condition, groups string) string {
		condition = allOf(scope, condition)
		return fmt.Sprintf("SELECT %s AS g, %s AS v, (SELECT COUNT(*)%s) AS n FROM %s AS k",
			group, first(value, allOf(condition, usable)+" ORDER BY "+value+" DESC"), from+allOf(condition, value+" IS NULL"), groups)
	}
	if by == nil {
		return within("NULL", always, first("1 AS x", scope))
	}
	name := c.ref("t", *by)
	groups := "(SELECT DISTINCT " + name + " AS x" + from + allOf(scope, name+" IS NOT NULL") + ")"
	if c.Traits().NoSkipScan {
		next := func(condition string) string { return first(name, allOf(scope, condition)+" ORDER BY "+name) }
		groups = fmt.Sprintf("(WITH RECURSIVE starflow_groups(x) AS (SELECT %s UNION ALL SELECT %s FROM starflow_groups AS r WHERE r.x IS NOT NULL) SELECT x FROM starflow_groups WHERE x IS NOT NULL)",
			next(name+" IS NOT NULL"), next(name+" > r.x"))
	}
	return within("k.x", name+" = k.x", groups) + " UNION ALL " + within("k.x", name+" IS NULL", first(name+" AS x", allOf(scope, name+" IS NULL")+" ORDER BY "+name))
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
