package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// listed is the Codec of a core.SourceTable.
type listed struct {
	oid      string
	lockable bool
}

// ListTables implements core.Mirrorable. A partition is read through its parent,
// and a table that an extension made belongs to the extension.
func (e *engine) ListTables(ctx context.Context) ([]*core.SourceTable, error) {
	rows, err := e.catalog(ctx, `
SELECT n.nspname, c.relname, c.relkind, pg_table_is_visible(c.oid), c.oid, has_table_privilege(c.oid, 'SELECT')
FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)' AND to_jsonb(c) ->> 'relispartition' IS DISTINCT FROM 'true'
  AND NOT EXISTS (SELECT FROM pg_catalog.pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
ORDER BY 1, 2`)
	tables := make([]*core.SourceTable, len(rows))
	for i, row := range rows {
		table := &core.SourceTable{TableName: core.TableName{Schema: row[0], Name: row[1]}, Home: row[3] == "t", View: row[2] != "r" && row[2] != "p"}
		table.From, table.Codec = table.Quoted(e.SQL), listed{oid: row[4], lockable: !table.View && row[5] == "t"}
		if row[2] == "r" {
			table.From = "ONLY " + table.From // tables that inherit from it are listed themselves
		}
		tables[i] = table
	}
	return tables, err
}

// BeginSnapshot implements core.Mirrorable. The locks come before the snapshot,
// to which a table that was truncated or rewritten since would look empty.
func (e *engine) BeginSnapshot(ctx context.Context, tables []*core.SourceTable) (bool, error) {
	sql := "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
	for _, table := range tables {
		if table.Codec.(listed).lockable {
			sql += "; LOCK TABLE " + table.From + " IN ACCESS SHARE MODE"
		}
	}
	_, err := e.Run(ctx, sql+"; SET LOCAL bytea_output = hex; "+frugalPlans)
	return true, err
}

// Survey implements core.Mirrorable. Only an index's key columns have a collation in indcollation.
func (e *engine) Survey(ctx context.Context, tables []*core.SourceTable) error {
	byOID, oids := map[string]*core.SourceTable{}, []string{}
	for _, table := range tables {
		oid := table.Codec.(listed).oid
		byOID[oid], oids = table, append(oids, oid)
	}
	list := "{" + strings.Join(oids, ",") + "}"
	rows, err := e.catalog(ctx, `
SELECT attrelid, attname, format_type(atttypid, NULL) FROM pg_catalog.pg_attribute
WHERE attrelid = ANY ($1::oid[]) AND attnum > 0 AND NOT attisdropped ORDER BY attrelid, attnum`, list)
	if err != nil {
		return err
	}
	for _, row := range rows {
		table := byOID[row[0]]
		table.Columns = append(table.Columns, core.SourceColumn{Name: row[1], Type: row[2]})
	}
	rows, err = e.catalog(ctx, `
WITH part AS (
  SELECT i.indrelid, i.indexrelid, i.indisprimary, k.n, a.attname, a.attnotnull
  FROM pg_catalog.pg_index i CROSS JOIN unnest(i.indkey::int2[], i.indcollation::oid[]) WITH ORDINALITY AS k(attnum, coll, n)
  JOIN pg_catalog.pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.attnum
  WHERE i.indrelid = ANY ($1::oid[]) AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL AND k.coll IS NOT NULL)
SELECT indrelid, attname FROM part WHERE indexrelid IN (
  SELECT DISTINCT ON (indrelid) indexrelid FROM part GROUP BY indrelid, indexrelid, indisprimary HAVING bool_and(attnotnull)
  ORDER BY indrelid, indisprimary DESC, count(*), indexrelid)
ORDER BY indrelid, n`, list)
	for _, row := range rows {
		table := byOID[row[0]]
		table.Key = append(table.Key, row[1])
	}
	return err
}

// ReadSnapshot implements core.Mirrorable.
func (e *engine) ReadSnapshot(ctx context.Context, query db.Query) (db.Rows, error) {
	return e.Select(ctx, query.SQL)
}

// Fence implements core.Joiner.
func (e *engine) Fence(query string) string { return query + " OFFSET 0" }

// KeepsType implements core.Joiner. An array's type depends on its values, which the server would be asked about.
func (e *engine) KeepsType(column core.SourceColumn) bool {
	return !strings.HasSuffix(column.Type, "[]")
}

// Among implements core.Searcher. Under IS TRUE every version hashes the list.
func (e *engine) Among(expression string, numbers []int64) string {
	return fmt.Sprintf("(%s IN (SELECT unnest((SELECT '{%s}'::bigint[])))) IS TRUE", expression, core.NumberList(numbers))
}

// DropKey implements core.KeyDropper.
func (e *engine) DropKey(ctx context.Context, name core.TableName) (string, error) {
	rows, err := e.catalog(ctx, "SELECT conname FROM pg_catalog.pg_constraint WHERE conrelid = $1::regclass AND contype = 'p'", name.Quoted(e.SQL))
	if err != nil || len(rows) == 0 {
		return "", err
	}
	return "ALTER TABLE " + name.Quoted(e.SQL) + " DROP CONSTRAINT " + e.SQL.QuoteName(rows[0][0]), nil
}

// Upsert implements core.Upserter.
func (e *engine) Upsert(table string, columns, key []core.Column, version core.Column, rows string) (insert, update string) {
	head := fmt.Sprintf("INSERT INTO %s AS t (%s) VALUES %s ON CONFLICT (%s) DO ", table, e.Names("", columns), rows, e.Names("", key))
	return head + "NOTHING", fmt.Sprintf("%sUPDATE SET (%s) = (%s) WHERE t.%s IS DISTINCT FROM excluded.%[4]s",
		head, e.Names("", columns), e.Names("excluded.", columns), e.SQL.QuoteName(version.Name))
}
