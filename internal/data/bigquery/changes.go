package bigquery

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

func (s *scope) change(node *syntax.Change) script.Statement {
	stored, err := s.catalog.Target(node.Name)
	script.Must(node.At(), err)
	rows := relationOf(stored)
	target := s.derived(cmp.Or(node.Alias, node.Name.Table), rows)
	statement := script.Change{Operation: node.Operation, Name: node.Name, Target: "(" + rows.sql + ")", Alias: target.alias}
	var others tables
	if node.Source != nil {
		others = s.from(node.Source)
		statement.From = others.sql
	}
	if node.On != nil {
		statement.Source, statement.SourceAlias, statement.From = "SELECT * FROM "+others.sql, others.alias, ""
		statement.Join = "ON " + s.over(beside(target, others)).condition("ON", node.On)
	}
	for _, clause := range node.Clauses {
		sides := map[script.Match]tables{script.Matched: beside(target, others), script.OnlyInSource: others, script.OnlyInTarget: target}
		statement.Clauses = append(statement.Clauses, s.over(sides[clause.Match]).clause(clause, stored.Schema))
	}
	return statement
}

func (s *scope) clause(node syntax.Clause, schema *arrow.Schema) script.Clause {
	clause := script.Clause{Match: node.Match, Action: node.Action}
	if node.Condition != nil {
		clause.Condition = s.condition("the condition", node.Condition)
	}
	if values := s.row(node.Values); node.Action != script.DeleteRow {
		if node.Values == nil {
			values = mapped(s.columns, valueOf)
		}
		clause.Columns, clause.Values = s.fit(node.At(), schema, node.Columns, values, node.Action == script.InsertRow)
	}
	return clause
}

func (s *scope) createTable(node *syntax.CreateTable) script.Statement {
	statement := script.CreateTable{Name: node.Name, Existing: node.Existing, Temporary: node.Temporary, Columns: mapped(node.Columns, fieldOf)}
	for i, field := range statement.Columns {
		store(node.At(), field.Name, s.defaultOf(node.At(), field), node.Columns[i].Type) // to refuse a bad one now
	}
	if node.Query == nil {
		return statement
	}
	rows := s.query(node.Query, false)
	columns := rows.flat()
	if len(node.Columns) > 0 {
		_, list := s.fit(node.At(), arrow.NewSchema(statement.Columns, nil), nil, mapped(columns, valueOf), true)
		statement.Query = rows.project(list)
		return statement
	}
	for i, c := range columns {
		if c.name == "" {
			script.Fail(node.At(), "column %d of the query has no name\ngive it one with AS", i+1)
		}
		if c.Kind == syntax.Null {
			c.dataType = typeOf(syntax.Int)
		}
		columns[i].value = typed(store(node.At(), c.name, typed(c.sql, c.dataType), c.dataType).sql, c.dataType)
		if sqlType(c.dataType) != "" {
			statement.Columns = append(statement.Columns, fieldOf(syntax.Field{Name: c.name, Type: c.dataType}))
		}
	}
	if len(statement.Columns) < len(columns) { // some have a type that BigQuery lacks
		statement.Columns = nil
	}
	list, _ := selectList(columns)
	statement.Query = rows.project(list)
	return statement
}

// result is a SELECT whose rows are shown. A column with no name is f0_, f1_ and so on.
func (s *scope) result(node *syntax.Query) script.Statement {
	rows := s.query(node, false)
	columns, unnamed := slices.Clone(rows.flat()), 0
	for i, c := range columns {
		if columns[i].value = typed(c.sql, c.dataType); c.name == "" {
			columns[i].name = "f" + strconv.Itoa(unnamed) + "_"
			unnamed++
		}
	}
	list, _ := selectList(columns)
	return script.Select{SQL: rows.project(list)}
}
