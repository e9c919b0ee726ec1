package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// ListTables implements core.Mirrorable. A virtual table counts as a view.
func (e *engine) ListTables(ctx context.Context) ([]*core.SourceTable, error) {
	rows, err := e.catalog(ctx, `SELECT name, type FROM pragma_table_list WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name`)
	tables := make([]*core.SourceTable, len(rows))
	for i, row := range rows {
		name := core.TableName{Name: row[0]}
		tables[i] = &core.SourceTable{TableName: name, From: name.Quoted(e.SQL), Home: true, View: row[1] != "table"}
	}
	return tables, err
}

// BeginSnapshot implements core.Mirrorable. The snapshot starts with the first read.
func (e *engine) BeginSnapshot(ctx context.Context, _ []*core.SourceTable) (bool, error) {
	_, err := e.Run(ctx, "BEGIN")
	return true, err
}

// Survey implements core.Mirrorable.
func (e *engine) Survey(ctx context.Context, tables []*core.SourceTable) error {
	for _, table := range tables {
		rows, err := e.catalog(ctx, "SELECT name, type FROM pragma_table_xinfo("+e.SQL.QuoteText(table.Name)+", 'main') WHERE hidden <> 1 ORDER BY cid")
		if err != nil {
			return err
		}
		for _, row := range rows {
			table.Columns = append(table.Columns, core.SourceColumn{Name: row[0], Type: row[1]})
		}
		if table.Key, err = e.keyOf(ctx, table); err != nil {
			return err
		}
	}
	return nil
}

// keyOf looks at the rows, since even a primary key may hold NULL.
func (e *engine) keyOf(ctx context.Context, table *core.SourceTable) ([]string, error) {
	candidates, err := e.catalog(ctx, fmt.Sprintf(`
SELECT group_concat(name, char(10) ORDER BY pk), '' AS place FROM pragma_table_info(%s, 'main') WHERE pk > 0 HAVING count(*) > 0
UNION ALL
SELECT group_concat(i.name, char(10) ORDER BY i.seqno), l.name
FROM pragma_index_list(%[1]s, 'main') AS l, pragma_index_info(l.name, 'main') AS i LEFT JOIN pragma_table_info(%[1]s, 'main') AS c ON c.cid = i.cid
WHERE l."unique" AND NOT l.partial GROUP BY l.name HAVING min(coalesce(c."notnull", 0)) ORDER BY place`, e.SQL.QuoteText(table.Name)))
	if err != nil {
		return nil, err
	}
	for _, candidate := range candidates {
		key := strings.Split(candidate[0], "\n")
		tests := slices.Clone(key)
		for i, name := range key {
			tests[i] = e.SQL.QuoteName(name) + " IS NULL"
		}
		nulls, err := e.catalog(ctx, "SELECT 1 FROM "+table.From+" WHERE "+strings.Join(tests, " OR ")+" LIMIT 1")
		if err != nil || len(nulls) == 0 {
			return key, err
		}
	}
	return nil, nil
}

// ReadSnapshot implements core.Mirrorable.
func (e *engine) ReadSnapshot(ctx context.Context, query db.Query) (db.Rows, error) {
	return e.Select(ctx, query.SQL)
}

// Among implements core.Searcher.
func (e *engine) Among(expression string, numbers []int64) string {
	return fmt.Sprintf("%s IN (SELECT value FROM json_each('[%s]'))", expression, core.NumberList(numbers))
}

// DropKey implements core.KeyDropper. SQLite can only make the table anew, which drops its indexes and triggers.
func (e *engine) DropKey(ctx context.Context, name core.TableName) (string, error) {
	table, err := e.Inspect(ctx, name)
	if err != nil {
		return "", err
	}
	for i := range table.Columns {
		table.Columns[i].NotNull = false
	}
	return fmt.Sprintf("CREATE TABLE starflow_keyless AS SELECT * FROM %s; DROP TABLE %[1]s; CREATE TABLE %[1]s (%[2]s); "+
		"INSERT INTO %[1]s SELECT * FROM starflow_keyless; DROP TABLE starflow_keyless", name.Quoted(e.SQL), e.Definitions(table.Columns)), nil
}
