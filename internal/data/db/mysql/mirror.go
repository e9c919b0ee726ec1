package mysql

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// ListTables implements core.Mirrorable. The server shows a login only the tables
// on which it has some right. A table's Codec says whether it takes part in snapshots.
func (e *engine) ListTables(ctx context.Context) ([]*core.SourceTable, error) {
	if e.database == "" {
		return nil, errors.New("the connection must name the database to mirror")
	}
	rows, err := e.catalog(ctx, `
SELECT table_name, table_type, (SELECT transactions FROM information_schema.engines WHERE engine = t.engine)
FROM information_schema.tables AS t WHERE table_schema = DATABASE() AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW') ORDER BY 1`)
	tables := make([]*core.SourceTable, len(rows))
	for i, row := range rows {
		name := core.TableName{Schema: e.database, Name: row[0]}
		tables[i] = &core.SourceTable{TableName: name, From: name.Quoted(e.SQL), Home: true, View: row[1] == "VIEW", Codec: row[2] != "NO"}
	}
	return tables, err
}

// BeginSnapshot implements core.Mirrorable.
func (e *engine) BeginSnapshot(ctx context.Context, tables []*core.SourceTable) (bool, error) {
	for _, sql := range []string{"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY"} {
		if _, err := e.exec(ctx, sql); err != nil {
			return false, err
		}
	}
	return !slices.ContainsFunc(tables, func(table *core.SourceTable) bool { return !table.Codec.(bool) }), nil
}

// Survey implements core.Mirrorable.
func (e *engine) Survey(ctx context.Context, tables []*core.SourceTable) error {
	byName := map[string]*core.SourceTable{}
	for _, table := range tables {
		byName[table.Name] = table
	}
	// A row with no index is a column's. Each name is cast, since the catalog's collations may not mix.
	all, err := e.catalog(ctx, `
SELECT CAST(table_name AS BINARY), CAST('' AS BINARY) AS i, CAST(column_name AS BINARY), CAST(data_type AS BINARY), 0 AS rank_, ordinal_position AS n
FROM information_schema.columns WHERE table_schema = DATABASE()
UNION ALL
SELECT CAST(table_name AS BINARY), CAST(index_name AS BINARY), CAST(column_name AS BINARY), CAST(nullable AS BINARY), 1 + (index_name <> 'PRIMARY'), seq_in_index
FROM information_schema.statistics WHERE table_schema = DATABASE() AND non_unique = 0
ORDER BY rank_, i, n`)
	var rows [][]string
	for _, row := range all {
		if row[1] != "" {
			rows = append(rows, row)
		} else if table := byName[row[0]]; table != nil {
			table.Columns = append(table.Columns, core.SourceColumn{Name: row[2], Type: strings.ToLower(row[3])})
		}
	}
	unfit := map[[2]string]bool{}
	for _, row := range rows {
		if row[2] == "" || row[3] == "YES" { // an expression, or a column that allows NULL
			unfit[[2]string{row[0], row[1]}] = true
		}
	}
	chosen := map[string]string{}
	for _, row := range rows {
		table := byName[row[0]]
		if table == nil || unfit[[2]string{row[0], row[1]}] || chosen[row[0]] != "" && chosen[row[0]] != row[1] {
			continue
		}
		chosen[row[0]] = row[1]
		// The key of a system-versioned table ends in a hidden column, which is the same in every current row.
		if slices.ContainsFunc(table.Columns, func(column core.SourceColumn) bool { return column.Name == row[2] }) {
			table.Key = append(table.Key, row[2])
		}
	}
	return err
}

// ReadSnapshot implements core.Mirrorable.
func (e *engine) ReadSnapshot(ctx context.Context, query db.Query) (_ db.Rows, err error) {
	var source *rowSource
	if query.Integers {
		source, err = e.startNumbers(ctx, query.SQL)
	} else {
		source, err = e.start(ctx, query.SQL, query.ZeroDates)
	}
	if err != nil {
		return nil, err
	}
	source.fromUser = true
	return source.rows()
}

// Hash implements core.Hasher. QUOTE tells NULL from any text, and marks where a value ends.
func (e *engine) Hash(columns []core.SourceColumn, salt string, bits int, secret bool) string {
	digest := "SHA2(%s, 256)" // MySQL 9.6 has no MD5
	if e.mariaDB {
		digest = "MD5(%s)"
	}
	cells := []string{"_binary'" + salt + "'"}
	for _, column := range columns {
		cell := "t." + e.SQL.QuoteName(column.Name)
		kind := column.Type
		if strings.HasSuffix(kind, "char") || strings.HasSuffix(kind, "text") || kind == "enum" || kind == "set" {
			cell = "CONVERT(" + cell + " USING utf8mb4)" // the same bytes mean other text once a column's character set is changed
		}
		switch {
		case kind == "float", kind == "double": // their own text may have fewer digits than they hold
			cell += " + 0e0"
		case kind == "timestamp":
			cell = "UNIX_TIMESTAMP(" + cell + ")"
		case slices.Contains([]string{"tinyint", "smallint", "mediumint", "int", "bigint", "decimal", "date", "datetime", "time"}, kind):
		case strings.HasSuffix(kind, "char"), strings.HasSuffix(kind, "binary"), slices.Contains([]string{"text", "blob", "enum", "set", "bit", "year", "uuid"}, kind):
			cell = "CAST(" + cell + " AS BINARY)"
			if !e.mariaDB { // MySQL 9 quotes only text, and any bytes are that in latin1
				cell = "CONVERT(" + cell + " USING latin1)"
			}
		default: // joined to the others, it could pass max_allowed_packet
			cell = fmt.Sprintf(digest, cell)
		}
		cells = append(cells, "QUOTE("+cell+")")
	}
	text := "CONCAT_WS(','," + strings.Join(cells, ",") + ")"
	if bits <= 16 && !secret {
		return fmt.Sprintf("CAST(CRC32(%s) %% %d AS SIGNED)", text, 1<<bits)
	}
	return fmt.Sprintf("(CAST(CONV(LEFT(%s, 15), 16, 10) AS SIGNED) %% %d)", fmt.Sprintf(digest, text), int64(1)<<bits)
}

// Fence implements core.Joiner.
func (e *engine) Fence(query string) string { return query + " LIMIT " + noLimit }

// KeepsType implements core.Joiner. The rows pass through a temporary table, which may hold other types otherwise.
func (e *engine) KeepsType(column core.SourceColumn) bool {
	plain := []string{"decimal", "float", "double", "date", "datetime", "timestamp", "time", "enum", "set", "json"}
	return slices.Contains(plain, column.Type) || column.Type != "point" && column.Type != "multipoint" &&
		slices.ContainsFunc([]string{"int", "char", "text", "binary", "blob"}, func(suffix string) bool { return strings.HasSuffix(column.Type, suffix) })
}

// Among implements core.Searcher. Under IS TRUE the server sorts the list, and makes no table of it.
func (e *engine) Among(expression string, numbers []int64) string {
	return fmt.Sprintf("(%s IN (%s)) IS TRUE", expression, core.NumberList(numbers))
}

// DropKey implements core.KeyDropper.
func (e *engine) DropKey(_ context.Context, name core.TableName) (string, error) {
	return "ALTER TABLE " + name.Quoted(e.SQL) + " DROP PRIMARY KEY", nil
}
