package bigquery

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// tables is a translated FROM, or a part of one.
type tables struct {
	sql     string
	sources []source
	columns []column
	// alias is the name of a lone table in the SQL, and position numbers the rows of a lone UNNEST.
	alias    string
	position *value
}

func (s *scope) from(node syntax.Node) tables {
	switch node := node.(type) {
	case *syntax.Derived:
		return s.derived(node.Alias, fenced(s.over(tables{}).query(node.Query, false)))
	case *syntax.Unnest:
		return s.unnest(node)
	case *syntax.Join:
		return s.join(node)
	}
	table := node.(*syntax.Table)
	line, path := node.At(), table.Path
	alias := cmp.Or(table.Alias, path[len(path)-1])
	if owner := s.source(path[0]); len(path) > 1 && owner != nil && named(owner.columns, path[1]) != nil {
		var array syntax.Node = &syntax.Name{Line: table.Line, Name: path[0]}
		for _, part := range path[1:] {
			array = &syntax.Member{Line: table.Line, Of: array, Name: part}
		}
		return s.unnest(&syntax.Unnest{Line: table.Line, Array: array, Alias: alias, Offset: table.Offset})
	}
	for at := s; at != nil && len(path) == 1; at = at.parent {
		if rows, ok := at.common[strings.ToLower(path[0])]; ok {
			return s.aliased(alias, rows)
		}
	}
	if len(path) > 1 && strings.EqualFold(path[len(path)-2], "INFORMATION_SCHEMA") {
		return s.derived(alias, s.listing(line, path[:len(path)-2]))
	}
	stored, err := s.catalog.Table(syntax.NameOf(line, path))
	script.Must(line, err)
	return s.derived(alias, relationOf(stored))
}

// relationOf reads a table in BigQuery's types.
func relationOf(table script.Table) relation {
	var rows relation
	var casts []string
	for _, field := range table.Schema.Fields() {
		t, name := typeOfField(field, table.Inferred), engine.Name(field.Name)
		if t.Kind != syntax.BigNumeric {
			t.Size, t.Scale = 0, 0
		}
		rows.columns = append(rows.columns, column{name: field.Name, value: value{sql: name, dataType: t}})
		if t.Kind == syntax.Null {
			casts = append(casts, "NULL AS "+name)
		} else {
			casts = append(casts, typed(name, t).sql+" AS "+name)
		}
	}
	rows.sql = "SELECT * REPLACE (" + strings.Join(casts, ", ") + ") FROM " + table.Relation
	return rows
}

// listing is INFORMATION_SCHEMA.TABLES, after a project and a dataset or a region.
func (s *scope) listing(line int, prefix []string) relation {
	project, dataset := cmp.Or(s.project, "starflow"), ""
	if len(prefix) > 1 {
		project = prefix[0]
	}
	if len(prefix) > 0 && !strings.HasPrefix(strings.ToLower(prefix[len(prefix)-1]), "region-") {
		dataset = prefix[len(prefix)-1]
	}
	sql, err := s.catalog.Listing(dataset)
	script.Must(line, err)
	return relation{
		sql: "SELECT " + engine.Text(project) + " AS table_catalog, *, CASE WHEN table_type = 'EXTERNAL' THEN 'NO' ELSE 'YES' END AS is_insertable_into FROM (" + sql + ")",
		columns: mapped([]string{"table_catalog", "table_schema", "table_name", "table_type", "is_insertable_into"}, func(name string) column {
			return column{name: name, value: value{sql: name, dataType: typeOf(syntax.String)}}
		}),
	}
}

func (s *scope) derived(name string, rows relation) tables {
	rows.sql = "(" + rows.sql + ")"
	return s.aliased(name, rows)
}

// aliased makes a table of a relation whose SQL can stand after FROM.
func (s *scope) aliased(name string, rows relation) tables {
	alias := s.tables.fresh(name)
	table := source{name: name, columns: mapped(rows.columns, func(c column) column {
		return column{name: c.name, value: value{sql: alias + "." + c.sql, dataType: c.dataType}}
	})}
	if rows.ofValues {
		if table.whole = new(table.columns[0].value); table.whole.Kind == syntax.Struct {
			table.columns = unpack(*table.whole)
		} else {
			table.columns[0].name = name
		}
	}
	return tables{sql: rows.sql + " AS " + alias, alias: alias, sources: []source{table}, columns: table.columns}
}

func (s *scope) unnest(node *syntax.Unnest) tables {
	array := s.value(node.Array)
	if array.Kind != syntax.Array {
		script.Fail(node.At(), "UNNEST takes an array, and is given %s", array.dataType)
	}
	from := s.aliased(node.Alias, relation{
		sql: "unnest(" + array.sql + ") WITH ORDINALITY", ofValues: true,
		columns: []column{{value: value{sql: "element", dataType: *array.Item}}},
	})
	from.sql += " (element, place)"
	from.position = &value{sql: "(" + from.alias + ".place - 1)", dataType: typeOf(syntax.Int)}
	if node.Offset != "" {
		from.columns = append(slices.Clone(from.columns), column{name: node.Offset, value: *from.position})
	}
	return from
}

func beside(left, right tables) tables {
	return tables{sources: slices.Concat(left.sources, right.sources), columns: slices.Concat(left.columns, right.columns)}
}

func (s *scope) join(node *syntax.Join) tables {
	left := s.from(node.Left)
	right := s.over(left).from(node.Right)
	both := beside(left, right)
	for _, table := range right.sources {
		if table.name != "" && s.over(left).ownSource(table.name) != nil {
			script.Fail(node.At(), "two tables are called %s\ngive one another name with AS", table.name)
		}
	}
	condition := "true"
	switch {
	case node.On != nil:
		condition = s.over(both).condition("ON", node.On)
	case node.Using != nil:
		condition, both.columns = using(node, left.columns, right.columns)
	case node.Kind != "CROSS" && right.position == nil:
		script.Fail(node.At(), "a JOIN needs ON or USING")
	}
	if right.alias == "" {
		right.sql = "(" + right.sql + ")"
	}
	switch {
	case node.Kind == "CROSS":
		both.sql = left.sql + " CROSS JOIN " + right.sql
	case node.Kind == "LEFT" && right.position != nil: // for which DuckDB takes few conditions
		both.sql = fmt.Sprintf("%s LEFT JOIN (SELECT * FROM %s WHERE %s) AS %s ON true", left.sql, right.sql, condition, right.alias)
	default:
		both.sql = fmt.Sprintf("%s %s JOIN %s ON %s", left.sql, node.Kind, right.sql, condition)
	}
	return both
}

// using returns a USING's condition, and the join's columns, the shared ones first.
func using(node *syntax.Join, left, right []column) (string, []column) {
	var tests []value
	var shared []column
	for _, name := range node.Using {
		sides := unify(node.At(), "USING ("+name+")", pick(node.At(), "column", name, left), pick(node.At(), "column", name, right))
		merged := sides[0]
		switch node.Kind {
		case "RIGHT":
			merged = sides[1]
		case "FULL":
			merged = typed("coalesce("+joined(sides, ", ")+")", merged.dataType)
		}
		tests, shared = append(tests, compare(node.At(), "=", sides[0], sides[1])), append(shared, column{name: name, value: merged})
	}
	others := slices.DeleteFunc(slices.Concat(left, right), func(c column) bool { return named(shared, c.name) != nil })
	return joined(tests, " AND "), append(shared, others...)
}
