package sqlserver

import (
	"context"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// ListTables implements core.Mirrorable. The server shows a login only the tables on which it has some right.
func (e *engine) ListTables(ctx context.Context) ([]*core.SourceTable, error) {
	rows, err := e.lastRows(ctx, `SELECT s.name, o.name AS object_name, o.type, SCHEMA_NAME() AS home
FROM sys.schemas AS s JOIN sys.objects AS o ON o.schema_id = s.schema_id WHERE o.type IN ('U', 'V') ORDER BY s.name, o.name`)
	tables := make([]*core.SourceTable, len(rows))
	for i, row := range rows {
		name := core.TableName{Schema: textOf(row[0]), Name: textOf(row[1])}
		tables[i] = &core.SourceTable{
			TableName: name, From: name.Quoted(e.SQL),
			Home: name.Schema == "dbo" || name.Schema == textOf(row[3]), View: strings.TrimSpace(textOf(row[2])) == "V",
		}
	}
	return tables, err
}

// BeginSnapshot implements core.Mirrorable. Without ALLOW_SNAPSHOT_ISOLATION, only
// locks that stop the database's writers could hold the tables still, so none are taken.
func (e *engine) BeginSnapshot(ctx context.Context, _ []*core.SourceTable) (bool, error) {
	state, err := e.value(ctx, "SELECT snapshot_isolation_state FROM sys.databases WHERE database_id = DB_ID()")
	if err != nil || numberOf(state) != 1 {
		return false, err
	}
	_, err = e.exec(ctx, "SET TRANSACTION ISOLATION LEVEL SNAPSHOT; BEGIN TRANSACTION")
	return true, err
}

// Survey implements core.Mirrorable.
func (e *engine) Survey(ctx context.Context, tables []*core.SourceTable) error {
	for _, table := range tables {
		found, err := e.Inspect(ctx, table.TableName)
		if err != nil {
			return err
		}
		nullable := map[string]bool{}
		for _, column := range found.Columns {
			table.Columns = append(table.Columns, core.SourceColumn{Name: column.Name, Type: column.Type})
			nullable[column.Name] = !column.NotNull
		}
		rows, err := e.lastRows(ctx, `SELECT COL_NAME(k.object_id, k.column_id) AS column_name
FROM sys.key_constraints AS c JOIN sys.index_columns AS k ON k.object_id = c.parent_object_id AND k.index_id = c.unique_index_id
WHERE c.type = 'PK' AND k.key_ordinal > 0 AND c.parent_object_id = OBJECT_ID(`+e.unicode(table.From)+`) ORDER BY k.key_ordinal`)
		if err != nil {
			return err
		}
		for _, row := range rows {
			table.Key = append(table.Key, textOf(row[0]))
		}
		for _, index := range found.Indexes {
			if table.Key == nil && index.Unique && !slices.ContainsFunc(index.Columns, func(name string) bool { return nullable[name] }) {
				table.Key = index.Columns
			}
		}
	}
	return nil
}

// ReadSnapshot implements core.Mirrorable.
func (e *engine) ReadSnapshot(ctx context.Context, query db.Query) (db.Rows, error) {
	return e.Select(ctx, query.SQL)
}

// DropKey implements core.KeyDropper.
func (e *engine) DropKey(ctx context.Context, name core.TableName) (string, error) {
	rows, err := e.lastRows(ctx, "SELECT name FROM sys.key_constraints WHERE type = 'PK' AND parent_object_id = OBJECT_ID("+e.unicode(name.Quoted(e.SQL))+")")
	if err != nil || len(rows) == 0 {
		return "", err
	}
	return "ALTER TABLE " + name.Quoted(e.SQL) + " DROP CONSTRAINT " + e.SQL.QuoteName(textOf(rows[0][0])), nil
}
