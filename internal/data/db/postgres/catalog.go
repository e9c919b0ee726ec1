package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

const maxName = 63

// CheckName implements core.Catalog.
func (e *engine) CheckName(name string) error {
	if len(name) > maxName {
		return fmt.Errorf("the name %q has %d bytes, and PostgreSQL would cut it to %d: give it a shorter one", name, len(name), maxName)
	}
	return nil
}

// Tables implements core.Catalog. Letter case is left to the caller, since the server folds by its locale.
func (e *engine) Tables(ctx context.Context, name []sqltext.NamePart) (found []core.TableName, fresh core.TableName, err error) {
	if len(name) > 2 {
		return nil, fresh, errors.New("a PostgreSQL table is named as table or schema.table")
	}
	fresh.Name = name[len(name)-1].Text
	rows, err := e.catalog(ctx, `
SELECT n.nspname, c.relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND length(c.relname::text) = length($1::text) AND ($2::bool OR pg_table_is_visible(c.oid))
UNION ALL SELECT nspname, '' FROM pg_catalog.pg_namespace WHERE $2::bool OR nspname = current_schema()`, fresh.Name, fmt.Sprint(len(name) == 2))
	if len(name) == 2 {
		fresh.Schema = name[0].Text
	}
	for _, row := range rows {
		switch {
		case row[1] != "":
			found = append(found, core.TableName{Schema: row[0], Name: row[1]})
		case len(name) == 1, core.PartMatches(name[0], row[0]) && !slices.ContainsFunc(rows, func(other []string) bool { return other[0] == name[0].Text }):
			fresh.Schema = row[0]
		}
	}
	if len(name) == 1 && e.firstSchema != "" {
		fresh.Schema = e.firstSchema // also while it is missing, or a new tenant's tables would go to the next on the path
	}
	if err == nil && fresh.Schema == "" && len(found) == 0 {
		err = fmt.Errorf("%w: the search path has no schema for table %s: name it as schema.table", db.ErrNoTable, fresh.Name)
	}
	return found, fresh, err
}

// Inspect implements core.Catalog. It takes no lock on the table. Columns that
// older servers lack are read through to_jsonb.
func (e *engine) Inspect(ctx context.Context, name core.TableName) (*core.Table, error) {
	quoted := name.Quoted(e.SQL)
	rows, err := e.catalog(ctx, `
SELECT a.attname, a.atttypid, a.atttypmod, a.attnotnull, to_jsonb(a) ->> 'attgenerated', to_jsonb(a) ->> 'attidentity',
       CASE WHEN a.attcollation <> t.typcollation THEN format('COLLATE %s.%I', o.collnamespace::regnamespace, o.collname) END,
       to_jsonb(o) ->> 'collisdeterministic', a.atthasdef,
       (SELECT s.oid::regclass FROM pg_catalog.pg_class s
        WHERE s.oid = coalesce(substring(pg_get_expr(d.adbin, d.adrelid) FROM '^nextval\(''([^'']*)''::regclass\)$'), pg_get_serial_sequence($1::text, a.attname))::regclass
          AND a.atttypid IN (20, 21, 23) AND has_sequence_privilege(s.oid, 'UPDATE') AND has_sequence_privilege(s.oid, 'SELECT'))
FROM pg_catalog.pg_attribute a LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
JOIN pg_catalog.pg_type t ON t.oid = a.atttypid LEFT JOIN pg_catalog.pg_collation o ON o.oid = a.attcollation
WHERE a.attrelid = $1::text::regclass AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum`, quoted)
	if err != nil {
		return nil, err
	}
	refs := make([]typeRef, len(rows))
	for i, row := range rows {
		refs[i] = typeRef{uint32(number(row[1])), int32(number(row[2]))}
	}
	types, err := e.resolve(ctx, refs...)
	if err != nil {
		return nil, err
	}
	table := &core.Table{}
	for i, row := range rows {
		column := types[i].column(row[0])
		column.NotNull, column.Generated, column.Identity, column.Options = row[3] == "t", row[4] != "", row[5] == "a", row[6]
		if row[7] == "false" {
			column.Exact, column.Loose = exactText, true
		}
		if column.Field.Type.ID() == arrow.BINARY {
			column.Extreme = `decode(%f(encode(%s, 'hex') COLLATE "C"), 'hex')`
		}
		column.Default = row[8] == "t" || row[5] != ""
		if row[9] != "" {
			column.Advance = e.advance(row[9], quoted, column.Name)
		}
		table.Columns = append(table.Columns, column)
	}
	if rows, err = e.catalog(ctx, `
SELECT c.relkind, c.relhasrules OR c.relrowsecurity
       OR EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgrelid = c.oid AND tgtype & 7 = 7), -- before each inserted row, which it may skip
       (SELECT coalesce(json_agg(json_build_object('Unique', i.indisunique AND i.indisvalid AND NOT (c.relhassubclass AND c.relkind = 'r'), 'Columns',
                 (SELECT json_agg(a.attname ORDER BY k.n) FROM unnest(i.indkey::int2[]) WITH ORDINALITY AS k(attnum, n)
                  JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.attnum)) ORDER BY i.indisprimary DESC), '[]')
        FROM pg_catalog.pg_index i WHERE i.indrelid = c.oid AND i.indpred IS NULL AND i.indexprs IS NULL)
FROM pg_catalog.pg_class c WHERE c.oid = $1::regclass`, quoted); err != nil {
		return nil, err
	}
	kind := rows[0][0]
	table.Indirect = kind != "r" && kind != "p" || rows[0][1] == "t"
	if kind == "m" {
		table.Unwritable = errors.New("it is a materialized view")
	}
	return table, json.Unmarshal([]byte(rows[0][2]), &table.Indexes)
}

// advance moves a sequence, by whole steps and never back, to the last of its values that a column has reached.
func (e *engine) advance(sequence, table, column string) string {
	return fmt.Sprintf(`
SELECT pg_catalog.setval(%[1]s, (s.last_value + div(reached - s.last_value, p.increment) * p.increment)::bigint)
FROM %[2]s AS s, pg_catalog.pg_sequence_parameters(%[1]s::regclass) AS p, LATERAL (SELECT CASE WHEN p.increment > 0
  THEN (SELECT max(%[4]s) FROM %[3]s WHERE %[4]s <= p.maximum_value)
  ELSE (SELECT min(%[4]s) FROM %[3]s WHERE %[4]s >= p.minimum_value) END::numeric AS reached) AS r
WHERE (reached - s.last_value) * p.increment > 0 OR reached = s.last_value AND NOT s.is_called`,
		e.SQL.QuoteText(sequence), sequence, table, e.SQL.QuoteName(column))
}

// ForeignKeys implements core.Catalog. It leaves out the copies that partitions inherit.
func (e *engine) ForeignKeys(ctx context.Context, children, parents []core.TableName) ([]core.ForeignKey, error) {
	among := func(column string, tables []core.TableName) string {
		if tables == nil {
			return ""
		}
		ids := make([]string, len(tables))
		for i, table := range tables {
			ids[i] = e.SQL.QuoteText(table.Quoted(e.SQL)) + "::regclass"
		}
		return " AND " + column + " IN (" + strings.Join(ids, ", ") + ")"
	}
	rows, err := e.catalog(ctx, `
SELECT f.oid, cn.nspname, c.relname, ca.attname, pn.nspname, p.relname, pa.attname
FROM pg_catalog.pg_constraint f CROSS JOIN unnest(f.conkey, f.confkey) AS k(child, parent)
JOIN pg_catalog.pg_class c ON c.oid = f.conrelid JOIN pg_catalog.pg_namespace cn ON cn.oid = c.relnamespace
JOIN pg_catalog.pg_class p ON p.oid = f.confrelid JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace
JOIN pg_catalog.pg_attribute ca ON ca.attrelid = c.oid AND ca.attnum = k.child
JOIN pg_catalog.pg_attribute pa ON pa.attrelid = p.oid AND pa.attnum = k.parent
WHERE f.contype = 'f' AND NOT EXISTS (SELECT FROM pg_catalog.pg_constraint o WHERE o.oid = (to_jsonb(f) ->> 'conparentid')::oid AND o.confrelid = f.confrelid)`+
		among("f.conrelid", children)+among("f.confrelid", parents)+" ORDER BY f.oid")
	return core.GroupKeys(rows), err
}

// CreateSchema implements core.Catalog. It looks first, since IF NOT EXISTS needs the right to create.
func (e *engine) CreateSchema(ctx context.Context, name string) error {
	rows, err := e.catalog(ctx, "SELECT 1 FROM pg_catalog.pg_namespace WHERE nspname = $1::text", name)
	if err != nil || len(rows) > 0 {
		return err
	}
	if err := e.CheckName(name); err != nil {
		return err
	}
	if err := e.Lock(ctx, []string{"schema " + name}); err != nil {
		return err
	}
	_, err = e.Run(ctx, "CREATE SCHEMA IF NOT EXISTS "+e.SQL.QuoteName(name))
	return err
}

// plainTypeName matches what format_type writes. A native type comes from a
// stream's metadata, which a file can supply, so nothing else may reach a statement.
var plainTypeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\w+|"[^"]+")(\.(\w+|"[^"]+"))?( varying| precision)?(\(\w+(,-?\w+)*\))?( with(out)? time zone)?(\[\])?$`)
})

// Define implements core.Catalog.
func (e *engine) Define(ctx context.Context, fields []arrow.Field, _ []string) ([]core.Column, error) {
	casts := make([]string, len(fields))
	for i, field := range fields {
		name, err := e.nativeType(ctx, field)
		if err != nil {
			return nil, err
		}
		casts[i] = "NULL::" + name
	}
	_, types, err := e.describe(ctx, "", "SELECT "+strings.Join(casts, ", "))
	columns := make([]core.Column, len(types))
	for i, t := range types {
		columns[i] = t.column(fields[i].Name)
	}
	return columns, err
}

// nativeType returns the type that a column had in its source if this database
// has it too, and the column's values still suit it. Otherwise it returns the usual one.
func (e *engine) nativeType(ctx context.Context, field arrow.Field) (string, error) {
	native := records.NativeOf(field, engineName)
	if native == "" || !plainTypeName().MatchString(native) {
		return typeFor(field), nil
	}
	rows, err := e.catalog(ctx, "SELECT to_regtype($1) IS NOT NULL", native)
	if err != nil || rows[0][0] != "t" {
		return typeFor(field), err
	}
	_, types, err := e.describe(ctx, "", "SELECT NULL::"+native)
	if err != nil || !arrow.TypeEqual(types[0].field.Type, field.Type) && (types[0].wire != wireArray || !records.IsPlainText(field)) {
		return typeFor(field), err
	}
	return native, nil
}

// Retype implements core.Catalog.
func (e *engine) Retype(ctx context.Context, table string, from, to core.Column) error {
	_, err := e.Run(ctx, fmt.Sprintf("ALTER TABLE %s ALTER %s TYPE %s %s", table, e.SQL.QuoteName(to.Name), to.Type, from.Options))
	return err
}
