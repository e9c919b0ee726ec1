package sqlserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const maxName = 128

// keyCollation tells apart the keys that differ in letter case or accents.
const keyCollation = "Latin1_General_100_BIN2"

func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// CheckName implements core.Catalog.
func (e *engine) CheckName(name string) error {
	if units(name) > maxName {
		return fmt.Errorf("the name %q has %d characters, and SQL Server allows %d: give it a shorter one", name, units(name), maxName)
	}
	return nil
}

// Tables implements core.Catalog. Letter case is left to the caller, since the
// database's collation may tell it apart. A name with no schema is looked for in
// the login's default schema and then in dbo, as SQL Server does.
func (e *engine) Tables(ctx context.Context, name []sqltext.NamePart) (found []core.TableName, fresh core.TableName, err error) {
	if len(name) == 3 && strings.EqualFold(name[0].Text, e.config.Database) {
		name = name[1:]
	}
	if err := e.settle(ctx); err != nil {
		return nil, fresh, err
	}
	table := name[len(name)-1]
	switch {
	case len(name) > 2:
		return nil, fresh, errors.New("a SQL Server table is named as table or schema.table: put its database in the connection")
	case strings.HasPrefix(table.Text, "#"):
		return nil, fresh, fmt.Errorf("%s is a temporary table, which would not outlast the connection", table.Text)
	}
	rows, err := e.lastRows(ctx, fmt.Sprintf(`SELECT s.name, o.name AS object_name, SCHEMA_NAME() AS home
FROM sys.schemas AS s LEFT JOIN sys.objects AS o ON o.schema_id = s.schema_id AND o.type IN ('U', 'V', 'SN') AND DATALENGTH(o.name) = %d`, 2*units(table.Text)))
	if err != nil {
		return nil, fresh, err
	}
	fresh = core.TableName{Schema: "dbo", Name: table.Text}
	var schemas []string
	for _, row := range rows {
		schemas = append(schemas, textOf(row[0]))
		if core.PartMatches(table, textOf(row[1])) {
			found = append(found, core.TableName{Schema: textOf(row[0]), Name: textOf(row[1])})
		}
		if home := textOf(row[2]); home != "" {
			fresh.Schema = home
		}
	}
	if len(name) == 2 && name[0].Text != "" {
		fresh.Schema = name[0].Text
		if i := slices.IndexFunc(schemas, func(s string) bool { return core.PartMatches(name[0], s) }); i >= 0 && !slices.Contains(schemas, name[0].Text) {
			fresh.Schema = schemas[i]
		}
		return found, fresh, nil
	}
	schema := "dbo"
	if slices.ContainsFunc(found, func(t core.TableName) bool { return t.Schema == fresh.Schema }) {
		schema = fresh.Schema
	}
	return slices.DeleteFunc(found, func(t core.TableName) bool { return t.Schema != schema }), fresh, nil
}

// Inspect implements core.Catalog.
func (e *engine) Inspect(ctx context.Context, name core.TableName) (*core.Table, error) {
	id := "OBJECT_ID(" + e.unicode(name.Quoted(e.SQL)) + ")"
	// An alias type is read as its system type. CLR types all have system type 240.
	rows, err := e.lastRows(ctx, `SELECT c.name, TYPE_NAME(CASE WHEN c.system_type_id = 240 THEN c.user_type_id ELSE c.system_type_id END) AS type_name,
c.max_length, c.[precision], c.scale, c.collation_name, c.is_nullable, c.is_identity, c.is_computed,
COLUMNPROPERTY(c.object_id, c.name, 'GeneratedAlwaysType') AS period_end, c.default_object_id
FROM sys.columns AS c WHERE c.object_id = `+id+` ORDER BY c.column_id`)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("the columns of %s cannot be seen: if it is a synonym, name the table that it stands for", name)
	}
	table := &core.Table{}
	for _, row := range rows {
		kind := catalogType(textOf(row[1]), int(numberOf(row[2])), int(numberOf(row[3])), int(numberOf(row[4])))
		column := kind.column(textOf(row[0]), textOf(row[5]))
		column.NotNull, column.Identity = numberOf(row[6]) == 0, numberOf(row[7]) != 0
		column.Generated = numberOf(row[8]) != 0 || numberOf(row[9]) != 0 || kind.is("timestamp")
		column.Default = numberOf(row[10]) != 0
		if kind.is("timestamp") {
			column.Settled = "%s < MIN_ACTIVE_ROWVERSION()"
		}
		table.Columns = append(table.Columns, column)
	}
	table.Indexes, err = e.indexes(ctx, id)
	return table, err
}

// ForeignKeys implements core.Catalog.
func (e *engine) ForeignKeys(ctx context.Context, children, parents []core.TableName) ([]core.ForeignKey, error) {
	among := func(column string, tables []core.TableName) string {
		if tables == nil {
			return ""
		}
		ids := make([]string, len(tables))
		for i, table := range tables {
			ids[i] = "OBJECT_ID(" + e.unicode(table.Quoted(e.SQL)) + ")"
		}
		return " AND " + column + " IN (" + strings.Join(ids, ", ") + ")"
	}
	rows, err := e.lastRows(ctx, `SELECT f.name,
OBJECT_SCHEMA_NAME(f.parent_object_id) AS child_schema, OBJECT_NAME(f.parent_object_id) AS child,
COL_NAME(f.parent_object_id, k.parent_column_id) AS child_column,
OBJECT_SCHEMA_NAME(f.referenced_object_id) AS parent_schema, OBJECT_NAME(f.referenced_object_id) AS parent,
COL_NAME(f.referenced_object_id, k.referenced_column_id) AS parent_column
FROM sys.foreign_keys AS f JOIN sys.foreign_key_columns AS k ON k.constraint_object_id = f.object_id
WHERE f.is_disabled = 0`+among("f.parent_object_id", children)+among("f.referenced_object_id", parents)+` ORDER BY f.object_id, k.constraint_column_id`)
	texts := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			texts[i] = append(texts[i], textOf(cell))
		}
	}
	return core.GroupKeys(texts), err
}

// CreateSchema implements core.Catalog.
func (e *engine) CreateSchema(ctx context.Context, name string) error {
	missing := func() (bool, error) {
		rows, err := e.lastRows(ctx, "SELECT s.name FROM sys.schemas AS s WHERE s.name = "+e.unicode(name))
		return len(rows) == 0, err
	}
	if absent, err := missing(); err != nil || !absent {
		return err
	}
	if err := e.Lock(ctx, []string{"schema " + strings.ToLower(name)}); err != nil {
		return err
	}
	absent, err := missing()
	if err == nil && absent {
		_, err = e.exec(ctx, "CREATE SCHEMA "+e.SQL.QuoteName(name)) // it must be alone in its batch
	}
	return err
}

func (e *engine) indexes(ctx context.Context, id string) ([]core.Index, error) {
	rows, err := e.lastRows(ctx, `SELECT i.index_id, i.is_unique, COL_NAME(k.object_id, k.column_id) AS column_name
FROM sys.indexes AS i JOIN sys.index_columns AS k ON k.object_id = i.object_id AND k.index_id = i.index_id
WHERE i.object_id = `+id+` AND i.has_filter = 0 AND i.is_disabled = 0 AND k.key_ordinal > 0 ORDER BY i.index_id, k.key_ordinal`)
	var indexes []core.Index
	for i, row := range rows {
		if i == 0 || row[0] != rows[i-1][0] {
			indexes = append(indexes, core.Index{Unique: numberOf(row[1]) != 0})
		}
		last := &indexes[len(indexes)-1]
		last.Columns = append(last.Columns, textOf(row[2]))
	}
	return indexes, err
}

// catalogType reads a row of sys.columns, whose length is in bytes, or -1 for max.
func catalogType(name string, bytes, precision, scale int) columnType {
	t := columnType{name: name, precision: precision, scale: scale}
	switch {
	case t.arrowType() == nil:
		t.name = "clr"
	case t.is("nchar", "nvarchar"):
		t.length = max(bytes, 0) / 2
	case t.hasLength():
		t.length = max(bytes, 0)
	}
	return t
}

// Expressions under which only identical values are equal. SQL Server ignores
// trailing spaces in text and trailing zeros in bytes, so a last byte is added.
const (
	exactBytes  = "(CAST(%s AS varbinary(max)) + 0x01)"
	exactText   = "(CAST(CAST(%s AS nvarchar(max)) AS varbinary(max)) + 0x01)"
	exactPadded = "(CAST(CAST(RTRIM(%s) AS nvarchar(max)) AS varbinary(max)) + 0x01)"
)

func (t columnType) column(name, collation string) core.Column {
	column := core.Column{Name: name, Type: t.String(), Field: t.field(name), Codec: t, NUL: !t.is("xml"), Fixed: t.is("sql_variant", "binary")}
	if collation != "" && t.staged().is("nvarchar") {
		column.Options = "COLLATE " + collation
	}
	switch staged := t.staged(); {
	case t.is("char", "nchar"):
		column.Exact, column.Loose = exactPadded, true
	case staged.is("nvarchar"):
		column.Exact, column.Loose = exactText, true
	case staged.is("varbinary"):
		column.Exact, column.Loose = exactBytes, true
	case t.is("datetime"):
		column.Floor = floorDateTime
	case t.is("smalldatetime"):
		column.Floor = func(at time.Time) time.Time { return at.Truncate(time.Minute) }
	}
	column.Unordered = t.hasDigits() && t.scale > 6 || t.is("sql_variant") || t.is("char", "varchar") && t.length == 0
	column.UTF16 = t.staged().is("nvarchar") && t.staged().length > 0
	if t.is("char", "varchar") {
		column.Kin, column.Unstaged = sameFamily, "CAST(%s AS "+t.String()+")"
	}
	if t.is("sql_variant") {
		column.Field = records.WithLength(column.Field, t.staged().length)
	}
	return column
}

// floorDateTime cuts down to a tick of 1/300 s, which reads as .000, .003 or .007.
func floorDateTime(at time.Time) time.Time {
	floor := at.Truncate(10 * time.Millisecond)
	for _, tick := range []time.Duration{7 * time.Millisecond, 3 * time.Millisecond} {
		if at.Sub(floor) >= tick {
			return floor.Add(tick)
		}
	}
	return floor
}

// Define implements core.Catalog. Text names its collation, or in a temporary table it would get tempdb's.
func (e *engine) Define(_ context.Context, fields []arrow.Field, keys []string) ([]core.Column, error) {
	columns := make([]core.Column, len(fields))
	for i, field := range fields {
		isKey := slices.Contains(keys, field.Name)
		kind, collation := typeFor(field, isKey), ""
		switch {
		case kind.is("nvarchar") && isKey:
			collation = keyCollation
		case kind.is("nvarchar"):
			collation = "DATABASE_DEFAULT"
		}
		columns[i] = kind.column(field.Name, collation)
	}
	return columns, nil
}

func stagedColumn(column core.Column) core.Column {
	column.Type, column.NotNull = column.Codec.(columnType).staged().String(), false
	return column
}
