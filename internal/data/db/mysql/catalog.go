package mysql

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const maxName = 64

// CheckName implements core.Catalog.
func (e *engine) CheckName(name string) error {
	if length := utf8.RuneCountInString(name); length > maxName {
		return fmt.Errorf("the name %q has %d characters, and MySQL allows %d: give it a shorter one", name, length, maxName)
	}
	return nil
}

// Tables implements core.Catalog.
func (e *engine) Tables(ctx context.Context, name []sqltext.NamePart) (found []core.TableName, fresh core.TableName, err error) {
	fresh = core.TableName{Schema: e.database, Name: name[len(name)-1].Text}
	if len(name) == 2 {
		rows, err := e.catalog(ctx, "SELECT schema_name FROM information_schema.schemata")
		if err != nil {
			return nil, fresh, err
		}
		fresh.Schema = name[0].Text
		if schemas := slices.Concat(rows...); !slices.Contains(schemas, fresh.Schema) {
			if i := slices.IndexFunc(schemas, func(schema string) bool { return core.PartMatches(name[0], schema) }); i >= 0 {
				fresh.Schema = schemas[i]
			}
		}
	}
	if len(name) > 2 || fresh.Schema == "" {
		return nil, fresh, errors.New("name the table as database.table, or as table with a database in the connection")
	}
	rows, err := e.catalog(ctx, "SELECT table_name FROM information_schema.tables WHERE table_schema = "+e.SQL.QuoteText(fresh.Schema))
	for _, row := range rows {
		found = append(found, core.TableName{Schema: fresh.Schema, Name: row[0]})
	}
	return found, fresh, err
}

// Inspect implements core.Catalog.
func (e *engine) Inspect(ctx context.Context, name core.TableName) (*core.Table, error) {
	quoted, table := name.Quoted(e.SQL), &core.Table{}
	rows, err := e.catalog(ctx, "SHOW FULL COLUMNS FROM "+quoted)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		column, extra := newColumn(row[0], row[1], row[2]), strings.ToUpper(row[6])
		column.NotNull = row[3] == "NO" && !strings.Contains(extra, "AUTO_INCREMENT")
		column.Generated = strings.Contains(extra, " GENERATED")
		column.Default = row[5] != "" || strings.Contains(extra, "AUTO_INCREMENT")
		column.Unordered = column.Unordered || strings.Contains(extra, "INVISIBLE") // it is not read at all
		column.OnUpdate = strings.Contains(extra, "ON UPDATE")
		table.Columns = append(table.Columns, column)
	}
	rows, err = e.catalog(ctx, fmt.Sprintf(`
SELECT t.engine, (SELECT transactions FROM information_schema.engines WHERE engine = t.engine)
FROM information_schema.tables AS t WHERE t.table_schema = %s AND t.table_name = %s`, e.SQL.QuoteText(name.Schema), e.SQL.QuoteText(name.Name)))
	if err != nil {
		return nil, err
	}
	switch {
	case len(rows) == 0 || rows[0][0] == "":
		table.Unwritable = errors.New("it is a view")
		return table, nil
	case rows[0][1] != "YES":
		table.Unwritable = fmt.Errorf("its storage engine, %s, cannot undo a failed load: ALTER TABLE %s ENGINE=InnoDB", rows[0][0], quoted)
	}
	rows, err = e.catalog(ctx, "SHOW INDEX FROM "+quoted)
	for _, row := range rows {
		if row[3] == "1" {
			table.Indexes = append(table.Indexes, core.Index{Unique: row[1] == "0", Primary: row[2] == "PRIMARY"})
		}
		index := &table.Indexes[len(table.Indexes)-1]
		index.Columns = append(index.Columns, row[4])
	}
	e.noteLongKey(quoted, table)
	return table, err
}

// noteLongKey finds a primary key that may take 1,024 bytes. Where MySQL 5.7 sets
// the changes of a joined UPDATE aside by such a key, it writes garbage to the wrong rows.
func (e *engine) noteLongKey(quoted string, table *core.Table) {
	if e.mariaDB || e.version >= 80000 || len(table.Indexes) == 0 || !table.Indexes[0].Unique {
		return
	}
	var key []string
	bytes := 0
	for _, column := range table.Columns {
		if slices.Contains(table.Indexes[0].Columns, column.Name) {
			key = append(key, e.SQL.QuoteName(column.Name))
			bytes += 16 + utf8.UTFMax*records.LengthOf(column.Field)
			if strings.HasSuffix(column.Type, "text") || strings.HasSuffix(column.Type, "blob") {
				bytes += 1024
			}
		}
	}
	if bytes >= 1024 {
		e.longKeys[quoted] = key
	}
}

// ForeignKeys implements core.Catalog. The server opens each table that may have one, so children narrow the search.
func (e *engine) ForeignKeys(ctx context.Context, children, parents []core.TableName) ([]core.ForeignKey, error) {
	among := func(prefix string, tables []core.TableName) string {
		if tables == nil {
			return prefix + "table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')"
		}
		var schemas, names []string
		for _, table := range tables {
			schemas = append(schemas, e.SQL.QuoteText(table.Schema))
			names = append(names, e.SQL.QuoteText(table.Name))
		}
		return fmt.Sprintf("%stable_schema IN (%s) AND %[1]stable_name IN (%[3]s)", prefix, strings.Join(slices.Compact(schemas), ", "), strings.Join(names, ", "))
	}
	rows, err := e.catalog(ctx, `
SELECT constraint_name, table_schema, table_name, column_name, referenced_table_schema, referenced_table_name, referenced_column_name
FROM information_schema.key_column_usage WHERE `+among("", children)+" AND "+among("referenced_", parents)+`
ORDER BY table_schema, table_name, constraint_name, ordinal_position`)
	return core.GroupKeys(rows), err
}

// CreateSchema implements core.Catalog. It looks first, since IF NOT EXISTS needs the right to create.
func (e *engine) CreateSchema(ctx context.Context, name string) error {
	if name == e.database {
		return nil
	}
	rows, err := e.catalog(ctx, "SELECT 1 FROM information_schema.schemata WHERE schema_name = "+e.SQL.QuoteText(name))
	if err == nil && len(rows) == 0 {
		_, err = e.exec(ctx, "CREATE DATABASE IF NOT EXISTS "+e.SQL.QuoteName(name)+" CHARACTER SET utf8mb4")
	}
	return err
}

// In characters of four bytes, with room to spare: what one index, one row and
// the part of a row that must stay in its page may hold. Text of up to
// inlineLength must stay there, and any other column takes up to pointerLength.
const (
	keyBudget     = 750
	rowBudget     = 14_000
	pageBudget    = 1900
	inlineLength  = 63
	pointerLength = 10
)

// Define implements core.Catalog. It keeps declared lengths as far as a row allows.
func (e *engine) Define(_ context.Context, fields []arrow.Field, keys []string) ([]core.Column, error) {
	order := make([]int, len(fields))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(records.LengthOf(fields[a]), records.LengthOf(fields[b])) })
	columns, row, page := make([]core.Column, len(fields)), 0, pointerLength*len(fields)
	for _, i := range order {
		field, collation := fields[i], "utf8mb4_general_ci"
		length, isKey := records.LengthOf(field), slices.Contains(keys, field.Name)
		switch {
		case isKey:
			length, collation = min(cmp.Or(length, 255), keyBudget/len(keys)), e.keyCollation()
		case length <= pointerLength:
		case row+length > rowBudget, length <= inlineLength && page+length > pageBudget:
			length = 0
		case length <= inlineLength:
			page += length - pointerLength
		}
		row += length
		declared := typeFor(field, length)
		if !strings.Contains(declared, "char") && !strings.Contains(declared, "text") {
			collation = ""
		}
		columns[i] = newColumn(field.Name, declared, collation)
		if isKey && records.IsInstant(field) {
			// With no default of its own, an older server would stamp the column on every update.
			columns[i].Options = "DEFAULT " + strings.Replace(declared, "timestamp", "CURRENT_TIMESTAMP", 1)
		}
	}
	return columns, nil
}

// Retype implements core.Catalog. MODIFY forgets whatever it is not told again,
// so the rest of the column's definition is taken from the server's own text.
func (e *engine) Retype(ctx context.Context, table string, _, to core.Column) error {
	rows, err := e.catalog(ctx, "SHOW CREATE TABLE "+table)
	if err != nil {
		return err
	}
	for line := range strings.Lines(rows[0][1]) {
		line = strings.TrimSuffix(strings.TrimSpace(line), ",")
		code := slices.DeleteFunc(e.SQL.Tokens(line), sqltext.Token.Blank)
		if len(code) < 2 || code[0].Kind != sqltext.QuotedName || code[0].Name() != to.Name {
			continue
		}
		end := 2
		for end < len(code) && (code[end].Kind == sqltext.Number || code[end].Kind == sqltext.Symbol || code[end].Is("unsigned") || code[end].Is("zerofill")) {
			end++
		}
		_, err := e.Run(ctx, "ALTER TABLE "+table+" MODIFY "+code[0].Text+" "+to.Type+line[code[end-1].End():])
		return err
	}
	return fmt.Errorf("SHOW CREATE TABLE has no column %q", to.Name)
}
