package firebird

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func (e *engine) learnDatabase(ctx context.Context) error {
	if e.pageSize > 0 {
		return nil
	}
	rows, err := e.catalog(ctx, "SELECT mon$page_size, mon$sql_dialect FROM mon$database")
	if err == nil {
		e.pageSize, e.dialect1 = number(rows[0][0]), rows[0][1] == "1"
	}
	return err
}

// CheckName implements core.Catalog.
func (e *engine) CheckName(name string) error {
	switch {
	case e.version < 4 && len(name) > 31:
		return fmt.Errorf("the name %q has %d bytes, and Firebird %d allows 31: give it a shorter one", name, len(name), e.version)
	case utf8.RuneCountInString(name) > 63:
		return fmt.Errorf("the name %q has %d characters, and Firebird allows 63: give it a shorter one", name, utf8.RuneCountInString(name))
	}
	return nil
}

// Tables implements core.Catalog.
func (e *engine) Tables(ctx context.Context, name []sqltext.NamePart) (found []core.TableName, fresh core.TableName, err error) {
	if len(name) > 1 {
		return nil, fresh, errors.New("a Firebird table has no schema: give its name alone")
	}
	fresh.Name = name[0].Text
	if !name[0].Quoted {
		fresh.Name = folded(fresh.Name)
	}
	rows, err := e.catalog(ctx, fmt.Sprintf("SELECT rdb$relation_name FROM rdb$relations WHERE CHAR_LENGTH(TRIM(rdb$relation_name)) = %d", utf8.RuneCountInString(fresh.Name)))
	for _, row := range rows {
		found = append(found, core.TableName{Name: row[0]})
	}
	return found, fresh, err
}

// CreateSchema implements core.Catalog. There are none.
func (e *engine) CreateSchema(context.Context, string) error { return nil }

// Inspect implements core.Catalog.
func (e *engine) Inspect(ctx context.Context, name core.TableName) (*core.Table, error) {
	identity := "c.rdb$generator_name, c.rdb$identity_type"
	if e.version < 3 {
		identity = "NULL, NULL"
	}
	rows, err := e.catalog(ctx, `
SELECT c.rdb$field_name, f.rdb$field_type, f.rdb$field_sub_type, COALESCE(f.rdb$character_length, f.rdb$field_length), f.rdb$field_precision, -f.rdb$field_scale,
  s.rdb$character_set_name, CASE WHEN o.rdb$collation_id > 0 THEN o.rdb$collation_name END,
  COALESCE(c.rdb$null_flag, 0) + COALESCE(f.rdb$null_flag, 0), IIF(f.rdb$computed_blr IS NULL, 0, 1),
  IIF(c.rdb$default_value IS NULL AND f.rdb$default_value IS NULL, 0, 1), c.rdb$field_source, `+identity+`
FROM rdb$relation_fields c JOIN rdb$fields f ON f.rdb$field_name = c.rdb$field_source
LEFT JOIN rdb$character_sets s ON s.rdb$character_set_id = f.rdb$character_set_id
LEFT JOIN rdb$collations o ON o.rdb$character_set_id = f.rdb$character_set_id AND o.rdb$collation_id = COALESCE(c.rdb$collation_id, f.rdb$collation_id)
WHERE c.rdb$relation_name = `+e.SQL.QuoteText(name.Name)+` ORDER BY c.rdb$field_position`)
	if err != nil {
		return nil, err
	}
	table := &core.Table{}
	for _, row := range rows {
		column := catalogType(row[1:8]).column(row[0])
		column.NotNull, column.Generated, column.Default = row[8] != "0", row[9] == "1", row[10] == "1"
		if !strings.HasPrefix(row[11], "RDB$") { // ALTER would part it from its domain
			column.Fixed = true
		}
		if sequence := row[12]; sequence != "" {
			column.Default, column.Identity = true, row[13] == "0"
			column.Advance = fmt.Sprintf("EXECUTE BLOCK AS DECLARE n BIGINT; BEGIN n = (SELECT MAX(%s) FROM %s) - GEN_ID(%s, 0); IF (n > 0) THEN n = GEN_ID(%[3]s, n); END",
				e.SQL.QuoteName(column.Name), name.Quoted(e.SQL), e.SQL.QuoteName(sequence))
		}
		table.Columns = append(table.Columns, column)
	}
	indexes, err := e.indexes(ctx, " AND i.rdb$relation_name = "+e.SQL.QuoteText(name.Name))
	for _, index := range indexes {
		table.Indexes = append(table.Indexes, index.Index)
	}
	return table, err
}

// catalogType reads a type's number, subtype, length, precision, scale, character set and collation.
func catalogType(row []string) sqlType {
	t := sqlType{name: typeNames[number(row[0])]}
	subtype, precision, scale := number(row[1]), number(row[3]), number(row[4])
	switch {
	case t.is("CHAR", "VARCHAR"):
		t.length, t.charset, t.collation = number(row[2]), cmp.Or(row[5], "NONE"), row[6]
		t.bytes = t.charset == "OCTETS"
	case t.is("BLOB") && subtype == 1:
		t.charset = cmp.Or(row[5], "NONE")
	case t.is("BLOB"):
		t.bytes = true
	case t.is("DOUBLE PRECISION"):
		t.scale = scale
	case scale > 0 || t.is("NUMERIC"): // dialect 1 notes no precision
		stored := map[string]int{"SMALLINT": 4, "INTEGER": 9, "BIGINT": 18, "NUMERIC": 38}[t.name]
		t = sqlType{name: "NUMERIC", precision: cmp.Or(precision, stored), scale: scale}
	}
	return t
}

type index struct {
	core.Index
	table string
	// constraint is the name of the primary key that it serves, or "".
	constraint string
}

// indexes lists those that meet a further condition on i, primary keys first.
func (e *engine) indexes(ctx context.Context, condition string) ([]index, error) {
	rows, err := e.catalog(ctx, `
SELECT i.rdb$index_name, i.rdb$relation_name, i.rdb$unique_flag, k.rdb$constraint_name, s.rdb$field_name
FROM rdb$indices i JOIN rdb$index_segments s ON s.rdb$index_name = i.rdb$index_name
LEFT JOIN rdb$relation_constraints k ON k.rdb$index_name = i.rdb$index_name AND k.rdb$constraint_type = 'PRIMARY KEY'
WHERE COALESCE(i.rdb$index_inactive, 0) = 0 AND COALESCE(i.rdb$system_flag, 0) = 0`+condition+`
ORDER BY k.rdb$constraint_name NULLS LAST, i.rdb$index_name, s.rdb$field_position`)
	var indexes []index
	for i, row := range rows {
		if i == 0 || row[0] != rows[i-1][0] {
			indexes = append(indexes, index{Index: core.Index{Unique: row[2] == "1"}, table: row[1], constraint: row[3]})
		}
		last := &indexes[len(indexes)-1]
		last.Columns = append(last.Columns, row[4])
	}
	return indexes, err
}

// ForeignKeys implements core.Catalog. It lists them all.
func (e *engine) ForeignKeys(ctx context.Context, _, _ []core.TableName) ([]core.ForeignKey, error) {
	rows, err := e.catalog(ctx, `
SELECT c.rdb$index_name, NULL, c.rdb$relation_name, cs.rdb$field_name, NULL, p.rdb$relation_name, ps.rdb$field_name
FROM rdb$indices c JOIN rdb$indices p ON p.rdb$index_name = c.rdb$foreign_key
JOIN rdb$index_segments cs ON cs.rdb$index_name = c.rdb$index_name
JOIN rdb$index_segments ps ON ps.rdb$index_name = p.rdb$index_name AND ps.rdb$field_position = cs.rdb$field_position
ORDER BY 1, cs.rdb$field_position`)
	return core.GroupKeys(rows), err
}

// Retype implements core.Catalog. Firebird alters no column of a primary key,
// so a key that the server named (INTEG_…), as in Starflow's tables, is made again.
func (e *engine) Retype(ctx context.Context, table string, _, to core.Column) error {
	name, err := e.SQL.ParseName(table)
	if err != nil {
		return err
	}
	indexes, err := e.indexes(ctx, " AND i.rdb$relation_name = "+e.SQL.QuoteText(name[0].Text))
	if err != nil {
		return err
	}
	alter := "ALTER TABLE " + table + " "
	steps := []string{alter + "ALTER " + e.SQL.QuoteName(to.Name) + " TYPE " + to.Type + " " + to.Options}
	if len(indexes) > 0 && strings.HasPrefix(indexes[0].constraint, "INTEG_") && slices.Contains(indexes[0].Columns, to.Name) {
		key := make([]core.Column, len(indexes[0].Columns))
		for i, column := range indexes[0].Columns {
			key[i].Name = column
		}
		steps = []string{alter + "DROP CONSTRAINT " + indexes[0].constraint, steps[0], alter + "ADD PRIMARY KEY (" + e.Names("", key) + ")"}
	}
	return e.define(ctx, steps...)
}
