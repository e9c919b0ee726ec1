package syntax

import (
	"cmp"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

func (p *parser) insert(line Line) Node {
	statement := &Insert{Line: line, Name: p.tableName()}
	if p.Sees("(") && !p.seesQuery() {
		statement.Columns = script.Enclosed(p.Cursor, p.name)
	}
	if p.Accept("VALUES") {
		statement.Rows = script.List(p.Cursor, p.row)
	} else {
		statement.Query = p.query()
	}
	return statement
}

func (p *parser) row() []Node {
	if p.Sees("( )") {
		p.Expected("values")
	}
	return script.Enclosed(p.Cursor, p.valueOrDefault)
}

func (p *parser) valueOrDefault() Node {
	if p.Accept("DEFAULT") {
		return nil
	}
	return p.expression()
}

func (p *parser) update(line Line) Node {
	statement := &Change{Line: line, Operation: "UPDATE", Name: p.tableName(), Alias: p.alias()}
	clause := Clause{Line: line}
	p.assignments(statement, &clause)
	if p.Accept("FROM") {
		statement.Source = p.from()
	}
	return p.where(statement, clause)
}

func (p *parser) where(statement *Change, clause Clause) Node {
	if p.Done() || p.Sees(";") {
		script.Fail(statement.At(), "%s must have a WHERE\nwrite WHERE TRUE for every row", statement.Operation)
	}
	p.Expect("WHERE")
	clause.Condition = p.expression()
	statement.Clauses = []Clause{clause}
	return statement
}

func (p *parser) assignments(statement *Change, clause *Clause) {
	p.Expect("SET")
	clause.Action = script.UpdateRow
	clause.Values = script.List(p.Cursor, func() Node {
		column := p.name()
		if strings.EqualFold(column, cmp.Or(statement.Alias, statement.Name.Table)) && p.Accept(".") {
			column = p.anyName()
		}
		if p.Sees(".", "[") {
			script.Fail(p.Line(), "SET of a part of %s is not supported\nset a whole column of the target", column)
		}
		clause.Columns = append(clause.Columns, column)
		p.Expect("=")
		return p.valueOrDefault()
	})
}

func (p *parser) merge(line Line) Node {
	statement := &Change{Line: line, Operation: "MERGE", Name: p.tableName(), Alias: p.alias()}
	p.Expect("USING")
	statement.Source = p.table()
	if _, joins := statement.Source.(*Join); joins || p.Sees("JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS") {
		script.Fail(p.Line(), "a JOIN after USING is not supported\nwrite USING (SELECT … FROM … JOIN …) AS source")
	}
	p.Expect("ON")
	statement.On = p.expression()
	for p.Sees("WHEN") || statement.Clauses == nil {
		statement.Clauses = append(statement.Clauses, p.clause(statement))
	}
	return statement
}

func (p *parser) clause(statement *Change) Clause {
	clause := Clause{Line: p.line()}
	p.Expect("WHEN")
	if clause.Match = p.Match(); p.Accept("AND") {
		clause.Condition = p.expression()
	}
	p.Expect("THEN")
	switch {
	case clause.Match == script.OnlyInSource:
		p.Expect("INSERT")
		if clause.Action = script.InsertRow; p.Sees("(") {
			clause.Columns = script.Enclosed(p.Cursor, p.name)
		}
		if p.Expect("VALUES", "ROW") == "VALUES" {
			clause.Values = p.row()
		}
	case p.Expect("UPDATE", "DELETE") == "UPDATE":
		p.assignments(statement, &clause)
	default:
		clause.Action = script.DeleteRow
	}
	return clause
}
