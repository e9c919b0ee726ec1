package firebird

import (
	"context"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// The engine is no core.Hasher: before version 4, Firebird's only hash is too weak to compare rows by.

// ListTables implements core.Mirrorable. It leaves out temporary tables.
func (e *engine) ListTables(ctx context.Context) ([]*core.SourceTable, error) {
	rows, err := e.catalog(ctx, `SELECT rdb$relation_name, IIF(rdb$view_blr IS NULL, 0, 1) FROM rdb$relations
WHERE COALESCE(rdb$system_flag, 0) = 0 AND COALESCE(rdb$relation_type, 0) < 3 ORDER BY 1`)
	tables := make([]*core.SourceTable, len(rows))
	for i, row := range rows {
		name := core.TableName{Name: row[0]}
		tables[i] = &core.SourceTable{TableName: name, From: name.Quoted(e.SQL), Home: true, View: row[1] == "1"}
	}
	return tables, err
}

// BeginSnapshot implements core.Mirrorable.
func (e *engine) BeginSnapshot(ctx context.Context, _ []*core.SourceTable) (bool, error) {
	return true, e.beginSnapshot(ctx)
}

// Survey implements core.Mirrorable.
func (e *engine) Survey(ctx context.Context, tables []*core.SourceTable) error {
	rows, err := e.catalog(ctx, `SELECT c.rdb$relation_name, c.rdb$field_name, f.rdb$field_type, COALESCE(c.rdb$null_flag, 0) + COALESCE(f.rdb$null_flag, 0)
FROM rdb$relation_fields c JOIN rdb$fields f ON f.rdb$field_name = c.rdb$field_source WHERE COALESCE(c.rdb$system_flag, 0) = 0 ORDER BY c.rdb$field_position`)
	if err != nil {
		return err
	}
	byName, nullable := map[string]*core.SourceTable{}, map[[2]string]bool{}
	for _, table := range tables {
		byName[table.Name] = table
	}
	for _, row := range rows {
		if table := byName[row[0]]; table != nil {
			table.Columns = append(table.Columns, core.SourceColumn{Name: row[1], Type: typeNames[number(row[2])]})
			nullable[[2]string{row[0], row[1]}] = row[3] == "0"
		}
	}
	indexes, err := e.indexes(ctx, " AND i.rdb$unique_flag = 1")
	for _, index := range indexes {
		allowsNull := slices.ContainsFunc(index.Columns, func(name string) bool { return nullable[[2]string{index.table, name}] })
		if table := byName[index.table]; table != nil && table.Key == nil && !allowsNull {
			table.Key = index.Columns
		}
	}
	return err
}

// ReadSnapshot implements core.Mirrorable.
func (e *engine) ReadSnapshot(ctx context.Context, query db.Query) (db.Rows, error) {
	return e.Select(ctx, query.SQL)
}

// Among implements core.Searcher. One list may have 1,500 items.
func (e *engine) Among(expression string, numbers []int64) string {
	var lists []string
	for part := range slices.Chunk(numbers, 1500) {
		lists = append(lists, expression+" IN ("+core.NumberList(part)+")")
	}
	return "(" + strings.Join(lists, " OR ") + ")"
}
