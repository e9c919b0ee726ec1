package sqlite

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Tables implements core.Catalog.
func (e *engine) Tables(ctx context.Context, name []sqltext.NamePart) (found []core.TableName, fresh core.TableName, err error) {
	fresh.Name = name[len(name)-1].Text
	if len(name) > 2 || len(name) == 2 && !strings.EqualFold(name[0].Text, "main") {
		return nil, fresh, fmt.Errorf("SQLite has no schemas: name the table %s, or put a name with a dot in double quotes", fresh.Name)
	}
	rows, err := e.catalog(ctx, "SELECT name FROM main.sqlite_schema WHERE type IN ('table', 'view')")
	for _, row := range rows {
		found = append(found, core.TableName{Name: row[0]})
	}
	return found, fresh, err
}

// Inspect implements core.Catalog.
func (e *engine) Inspect(ctx context.Context, name core.TableName) (*core.Table, error) {
	literal, table := e.SQL.QuoteText(name.Name), &core.Table{}
	rows, err := e.catalog(ctx, fmt.Sprintf(`
SELECT name, type, "notnull", hidden, pk = 1 AND upper(type) = 'INTEGER' AND sum(pk) OVER () = 1, (SELECT type FROM main.sqlite_schema WHERE name = %s),
       dflt_value IS NOT NULL
FROM pragma_table_xinfo(%[1]s, 'main') ORDER BY cid`, literal))
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		column, isRowID := newColumn(row[0], row[1]), row[4] == "1"
		column.NotNull, column.Generated, column.Fixed = row[2] == "1" && !isRowID, row[3] != "0", isRowID
		column.Default = isRowID || row[6] == "1"
		table.Columns = append(table.Columns, column)
		if isRowID {
			table.Indexes = append(table.Indexes, core.Index{Columns: []string{column.Name}, Unique: true})
		}
		if row[5] == "view" {
			table.Unwritable = errors.New("it is a view")
		}
	}
	rows, err = e.catalog(ctx, fmt.Sprintf(`
SELECT l."unique", group_concat(coalesce(i.name, ''), char(10) ORDER BY i.seqno)
FROM pragma_index_list(%s, 'main') AS l, pragma_index_info(l.name, 'main') AS i WHERE NOT l.partial GROUP BY l.name`, literal))
	for _, row := range rows {
		table.Indexes = append(table.Indexes, core.Index{Columns: strings.Split(row[1], "\n"), Unique: row[0] == "1"})
	}
	return table, err
}

// Define implements core.Catalog.
func (e *engine) Define(_ context.Context, fields []arrow.Field, _ []string) ([]core.Column, error) {
	columns := make([]core.Column, len(fields))
	for i, field := range fields {
		columns[i] = newColumn(field.Name, typeFor(field))
	}
	return columns, nil
}

// Retype implements core.Catalog. It is never needed, since every column is elastic.
func (e *engine) Retype(context.Context, string, core.Column, core.Column) error {
	return errors.New("SQLite cannot change the type of a column")
}

// CheckName implements core.Catalog. SQLite keeps names of any length.
func (e *engine) CheckName(string) error { return nil }

// ForeignKeys implements core.Catalog. None is in force, as is SQLite's default.
func (e *engine) ForeignKeys(context.Context, []core.TableName, []core.TableName) ([]core.ForeignKey, error) {
	return nil, nil
}

// CreateSchema implements core.Catalog. SQLite has none.
func (e *engine) CreateSchema(context.Context, string) error { return nil }
