package bigquery

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/scalar"
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// maxSQL bounds what one expression may grow to.
const maxSQL = 8 * script.MaxScript

func (s *scope) value(node syntax.Node) (v value) {
	switch node := node.(type) {
	case *syntax.Literal:
		v = literal(node)
	case *syntax.Name:
		v = s.lookUp(node.At(), node.Name)
	case *syntax.Member:
		v = s.member(node)
	case *syntax.Call:
		v = s.call(node)
	case *syntax.Cast:
		v = convert(node.At(), s.value(node.Of), node.To, node.Safe)
		v.literal = nil
	case *syntax.Case:
		v = s.choice(node)
	case *syntax.Subquery:
		v = s.subquery(node)
	case *syntax.ArrayOf:
		v = s.array(node)
	case *syntax.StructOf:
		v = pack(mapped(node.Items, func(item syntax.Item) column { return column{name: item.Alias, value: s.value(item.Value)} }))
		if node.Type != nil {
			v = coerce(node.At(), "STRUCT", v, *node.Type)
		}
	}
	if len(v.sql) > maxSQL {
		script.Fail(node.At(), "the expression is too large")
	}
	return v
}

func (s *scope) condition(what string, node syntax.Node) string {
	return coerce(node.At(), what, s.value(node), typeOf(syntax.Bool)).sql
}

// count is the number after LIMIT or OFFSET.
func (s *scope) count(what string, node syntax.Node) string {
	n := s.value(node)
	if n.Kind != syntax.Int || n.literal == nil || strings.HasPrefix(n.literal.Text, "-") {
		script.Fail(node.At(), "%s takes a whole number that is not negative", what)
	}
	return n.sql
}

func literal(node *syntax.Literal) value {
	v := value{dataType: typeOf(node.Kind), literal: node}
	switch node.Kind {
	case syntax.Null:
		v.sql = "NULL"
	case syntax.String:
		v.sql = textSQL(node.Text)
	case syntax.Bytes:
		v.sql = bytesSQL(node.Text)
	case syntax.Int:
		n, err := scalar.ParseInt(node.Text)
		if err != nil {
			script.Fail(node.At(), "%.40s is not an INT64", node.Text)
		}
		v.sql = typed("'"+strconv.FormatInt(n, 10)+"'", v.dataType).sql
	default:
		v.sql = typed(engine.Text(node.Text), v.dataType).sql
	}
	return v
}

// sourceOf returns the table that an expression names, or nil.
func (s *scope) sourceOf(node syntax.Node) *source {
	if name, ok := node.(*syntax.Name); ok {
		return s.source(name.Name)
	}
	return nil
}

func (s *scope) member(node *syntax.Member) value {
	var of value
	if table := s.sourceOf(node.Of); table == nil {
		of = s.value(node.Of)
	} else if of = table.row(); table.whole == nil {
		return pick(node.At(), "column", node.Name, table.columns)
	}
	switch of.Kind {
	case syntax.JSON:
		return typed(callScalar("json_member", of.sql, engine.Text(node.Name)), of.dataType)
	case syntax.Struct:
	default:
		script.Fail(node.At(), "%s has no field %s", of.dataType, node.Name)
	}
	return pick(node.At(), "field", node.Name, unpack(of))
}

func (s *scope) choice(node *syntax.Case) value {
	results := unify(node.At(), "CASE", append(mapped(node.Thens, s.value), s.value(node.Else))...)
	build := func(subject string, tests []string) value {
		sql := "CASE " + subject
		for i, test := range tests {
			sql += " WHEN " + test + " THEN " + results[i].sql
		}
		return typed(sql+" ELSE "+results[len(tests)].sql+" END", results[0].dataType)
	}
	if node.Value == nil {
		return build("", mapped(node.Whens, func(test syntax.Node) string { return s.condition("WHEN", test) }))
	}
	compared := unify(node.At(), "CASE", append(mapped(node.Whens, s.value), s.value(node.Value))...)
	subject, options := compared[len(node.Whens)], compared[:len(node.Whens)]
	if !costly(subject) {
		return build(subject.sql, mapped(options, sqlOf))
	}
	// DuckDB would compute the subject again for each WHEN.
	places := make([]string, len(options))
	for i := range places {
		places[i] = strconv.Itoa(i + 1)
	}
	return build(unlessNull(subject, func(subject value) value {
		return typed("list_position(["+joined(options, ", ")+"], "+subject.sql+")", typeOf(syntax.Int))
	}).sql, places)
}

func (s *scope) array(node *syntax.ArrayOf) value {
	items := mapped(node.Items, s.value)
	item, known := typeOf(syntax.Null), &syntax.Literal{}
	for _, v := range items {
		if v.literal == nil {
			known = nil
		}
	}
	if node.Type != nil {
		item = *node.Type.Item
		items = mapped(items, func(v value) value { return coerce(node.At(), node.Type.String(), v, item) })
	} else if items = unify(node.At(), "an array", items...); len(items) > 0 {
		item = items[0].dataType
	}
	if item.Kind == syntax.Array {
		script.Fail(node.At(), "an ARRAY cannot hold arrays")
	}
	array := typed("["+joined(items, ", ")+"]", arrayOf(item))
	array.literal = known
	return array
}

func (s *scope) subquery(node *syntax.Subquery) value {
	line, rows := node.At(), s.query(node.Query, node.Kind == "ARRAY")
	if node.Kind == "EXISTS" {
		return boolean("EXISTS (%s)", rows.sql)
	}
	if len(rows.columns) != 1 {
		script.Fail(line, "a subquery in an expression must have one column, and this has %d\nwrite SELECT AS STRUCT for several", len(rows.columns))
	}
	item := rows.columns[0].value
	item.literal = nil
	switch node.Kind {
	case "ARRAY":
		return typed(fmt.Sprintf("coalesce((SELECT list(%s%s) FROM (%s)), [])", item.sql, rows.order, rows.sql), arrayOf(item.dataType))
	case "IN":
		sides := unify(line, "IN", s.value(node.Value), item)
		if item.Kind == syntax.Struct {
			fields := func(v value) string { return joined(mapped(unpack(v), valueOf), ", ") }
			return boolean("(%s) IN (%s)", fields(sides[0]), rows.project(fields(sides[1])))
		}
		return boolean("%s IN (%s)", sides[0].sql, rows.project(sides[1].sql))
	}
	return value{sql: "(" + rows.project(item.sql) + ")", dataType: item.dataType}
}
