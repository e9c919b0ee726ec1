package sqlserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Retype implements core.Catalog. SQL Server alters no column of a primary key,
// so a key that the server named (PK__…), as in Starflow's tables, is made again.
func (e *engine) Retype(ctx context.Context, table string, from, to core.Column) error {
	if wider := to.Codec.(columnType); from.Codec.(columnType).is("datetime") && wider.is("datetime2") && wider.scale > 3 {
		// A tick that reads as .003 would become .003333. Three digits first keep what it read as.
		between := columnType{name: "datetime2", scale: 3}.column(from.Name, "")
		between.NotNull = from.NotNull
		if err := e.Retype(ctx, table, from, between); err != nil {
			return err
		}
		from = between
	}
	to.Options, to.NotNull = from.Options, from.NotNull
	alter := "ALTER TABLE " + table + " "
	if strings.HasPrefix(table, "#") {
		_, err := e.Run(ctx, alter+"ALTER COLUMN "+e.Definitions([]core.Column{stagedColumn(to)}))
		return err
	}
	key, err := e.lastRows(ctx, `SELECT COL_NAME(k.object_id, k.column_id) AS column_name, k.is_descending_key, p.name, i.type_desc
FROM sys.key_constraints AS p JOIN sys.indexes AS i ON i.object_id = p.parent_object_id AND i.index_id = p.unique_index_id
JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
WHERE p.parent_object_id = OBJECT_ID(`+e.unicode(table)+`) AND p.type = 'PK' AND (p.is_system_named = 1 OR SUBSTRING(p.name, 1, 4) = 'PK__') AND k.key_ordinal > 0 ORDER BY k.key_ordinal`)
	if err != nil {
		return err
	}
	steps := []string{"ALTER COLUMN " + e.Definitions([]core.Column{to})}
	if slices.ContainsFunc(key, func(row []any) bool { return textOf(row[0]) == to.Name }) {
		columns := make([]string, len(key))
		for i, row := range key {
			columns[i] = e.SQL.QuoteName(textOf(row[0])) + [...]string{"", " DESC"}[numberOf(row[1])]
		}
		name := e.SQL.QuoteName(textOf(key[0][2]))
		steps = []string{
			"DROP CONSTRAINT " + name, steps[0],
			"ADD CONSTRAINT " + name + " PRIMARY KEY " + textOf(key[0][3]) + " (" + strings.Join(columns, ", ") + ")",
		}
	}
	for _, step := range steps {
		if _, err := e.Run(ctx, alter+step); hasNumber(err, errorColumnInUse) {
			return fmt.Errorf("%w: Starflow drops no index or named constraint, so widen the column yourself", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// sameFamily keeps a widened varchar from becoming nvarchar, which an index or a default on it would forbid.
func sameFamily(wider core.Column) core.Column {
	return sized("varchar", wider.Codec.(columnType).length, 1, false).column(wider.Name, "")
}
