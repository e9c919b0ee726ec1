package bigquery

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// fit returns the columns that take some values, and the values as those columns
// store them. No names mean every column, and a value with no SQL is DEFAULT. A
// new row also gets the defaults of the columns that are not named.
func (s *scope) fit(line int, schema *arrow.Schema, names []string, values []value, newRow bool) (columns []string, list string) {
	if names == nil {
		names = engine.Names(schema)
	}
	checkCount(line, len(values), len(names))
	var stored []value
	add := func(field arrow.Field, v value) {
		if v.sql == "" {
			v = s.defaultOf(line, field)
		}
		columns, stored = append(columns, field.Name), append(stored, store(line, field.Name, v, typeOfField(field, false)))
	}
	for i, name := range names {
		at, err := engine.Find(schema, name)
		script.Must(line, err)
		add(schema.Field(at), values[i])
	}
	for _, field := range schema.Fields() {
		if _, has := field.Metadata.GetValue(defaultKey); newRow && (has || field.Type.ID() == arrow.LIST) && !slices.Contains(columns, field.Name) {
			add(field, value{})
		}
	}
	return columns, joined(stored, ", ")
}

// defaultOf translates a column's DEFAULT, which sees no columns and no variables.
func (s *scope) defaultOf(line int, field arrow.Field) (v value) {
	written, _ := field.Metadata.GetValue(defaultKey)
	err := func() (err error) {
		defer script.Recover(&err)
		node, calls := syntax.Expression(cmp.Or(written, "NULL"))
		for _, call := range calls {
			checkCall(call)
		}
		v = newScope(&interpreter{}, s.catalog).value(node)
		return nil
	}()
	if err != nil {
		script.Fail(line, "the DEFAULT of column %q: %s", field.Name, err.Error())
	}
	return v
}

func (s *scope) row(nodes []syntax.Node) []value {
	return mapped(nodes, func(node syntax.Node) value {
		if node == nil {
			return value{}
		}
		return s.value(node)
	})
}

func (s *scope) insert(node *syntax.Insert) script.Statement {
	schema, err := s.catalog.Columns(node.Name)
	script.Must(node.At(), err)
	var rows relation
	if node.Query != nil {
		rows = s.query(node.Query, false)
	} else {
		rows = s.values(node, schema)
	}
	columns, list := s.fit(node.At(), schema, node.Columns, mapped(rows.flat(), valueOf), true)
	return script.Insert{Name: node.Name, Query: rows.project(list), Into: script.Into{Columns: columns}}
}

// values translates an INSERT's rows. A column of literals is written as texts and
// converted once, since DuckDB parses thousands of casts slowly.
func (s *scope) values(node *syntax.Insert, schema *arrow.Schema) (rows relation) {
	names := node.Columns
	if names == nil {
		names = engine.Names(schema)
	}
	cells := make([][]string, len(node.Rows))
	for _, row := range node.Rows {
		checkCount(cmp.Or(row[0], syntax.Node(node)).At(), len(row), len(names))
	}
	for i, name := range names {
		at, err := engine.Find(schema, name)
		script.Must(node.At(), err)
		field := schema.Field(at)
		to, given := typeOfField(field, false), mapped(node.Rows, func(row []syntax.Node) syntax.Node { return row[i] })
		result := value{sql: fmt.Sprint("col", i), dataType: to}
		sqls := mapped(given, func(cell syntax.Node) string { return literalText(cell, to) })
		if slices.Contains(sqls, "") {
			sqls = mapped(given, func(cell syntax.Node) string {
				if cell == nil {
					return coerce(node.At(), "DEFAULT", s.defaultOf(node.At(), field), to).sql
				}
				return coerce(cell.At(), fmt.Sprintf("column %q", field.Name), s.value(cell), to).sql
			})
		} else if slices.ContainsFunc(sqls, func(sql string) bool { return sql != "NULL" }) {
			result = convert(node.At(), typed(result.sql, typeOf(syntax.String)), to, false)
		} else {
			result = typed("NULL", to)
		}
		for row, sql := range sqls {
			cells[row] = append(cells[row], sql)
		}
		rows.columns = append(rows.columns, column{value: result})
	}
	rows.sql = "VALUES " + strings.Join(mapped(cells, func(row []string) string { return "(" + strings.Join(row, ", ") + ")" }), ", ")
	return rows
}

// literalText returns SQL for text whose cast to a type is what a literal coerces to, or "".
func literalText(cell syntax.Node, to dataType) string {
	cast, isCast := cell.(*syntax.Cast)
	if isCast && !cast.Safe && sameType(cast.To, to) {
		cell = cast.Of
	}
	switch written, ok := cell.(*syntax.Literal); {
	case !ok, written.Kind == syntax.Bytes, to.Kind == syntax.Bytes:
	case written.Kind == syntax.Null:
		return "NULL"
	case isCast && written.Kind != syntax.String, strings.ContainsAny(written.Text, "xX") && written.Kind == syntax.Int:
	case isCast && conversion(syntax.String, to) != "", distance(literal(written), to) < never:
		return textSQL(written.Text)
	}
	return ""
}

func checkCount(line, values, columns int) {
	if values != columns {
		script.Fail(line, "%s cannot fill %s", units.Count(values, "value"), units.Count(columns, "column"))
	}
}
