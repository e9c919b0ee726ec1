package duck

import (
	"cmp"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func (p *parser) insert() script.Insert {
	p.Refuse("INSERT OR REPLACE", "INSERT OR IGNORE", "INSERT OVERWRITE")
	p.Expect("INSERT INTO")
	return script.Insert{Name: p.tableName(), Into: p.into(), Query: p.query("ON CONFLICT", "RETURNING")}
}

func (p *parser) into() (into script.Into) {
	if into.ByName = p.Which("BY NAME", "BY POSITION") == "BY NAME"; p.Sees("(") && !p.seesQuery() {
		into.Columns = script.Enclosed(p.Cursor, p.name)
	}
	return into
}

// alias returns a table's alias, or "".
func (p *parser) alias() string {
	kind := p.Peek(0).Kind
	if p.Accept("AS") || (kind == sqltext.Word || kind == sqltext.QuotedName) && !p.Sees("SET", "USING", "WHERE", "ON", "RETURNING") {
		return p.name()
	}
	return ""
}

func (p *parser) change(operation string) script.Change {
	name := p.tableName()
	return script.Change{Operation: operation, Name: name, Alias: engine.Name(cmp.Or(p.alias(), name.Table))}
}

func (p *parser) update() script.Change {
	change := p.change("UPDATE")
	return p.where(change, "FROM", p.assignments(change, "FROM", "WHERE"))
}

func (p *parser) where(change script.Change, from string, clause script.Clause) script.Change {
	if p.Accept(from) {
		change.From = p.vetted("a table", "SELECT 1 FROM ", "WHERE", "RETURNING")
	}
	if p.Accept("WHERE") {
		clause.Condition = p.expression("RETURNING")
	}
	change.Clauses = []script.Clause{clause}
	return change
}

func (p *parser) assignments(change script.Change, ends ...string) script.Clause {
	p.Expect("SET")
	clause := script.Clause{Action: script.UpdateRow}
	clause.Values = strings.Join(script.List(p.Cursor, func() string {
		column := p.name()
		if strings.EqualFold(engine.Name(column), change.Alias) && p.Accept(".") {
			column = p.name()
		}
		clause.Columns = append(clause.Columns, column)
		p.Expect("=")
		return p.value(append(ends, "RETURNING")...)
	}), ", ")
	return clause
}

// value reads an item of a select list. Its name is such that no later item takes it for a column.
func (p *parser) value(ends ...string) string {
	if p.Accept("DEFAULT") {
		return "NULL AS starflow_value"
	}
	return p.expression(append(ends, ",")...) + " AS starflow_value"
}

func (p *parser) merge() script.Change {
	change := p.change("MERGE")
	p.Expect("USING")
	line, start := p.Line(), p.At
	alias := "source"
	if p.Accept("(") {
		p.sql("a query")
		p.Expect(")")
	} else {
		alias = p.tableName().Table
	}
	change.SourceAlias = engine.Name(cmp.Or(p.alias(), alias))
	p.At = start
	change.Source = "SELECT * FROM " + p.sql("a table", "ON", "USING")
	if p.vet(line, change.Source); p.Expect("ON", "USING") == "ON" {
		change.Join = "ON " + p.expression("WHEN")
	} else {
		change.Join = "USING (" + strings.Join(script.Enclosed(p.Cursor, func() string { return engine.Name(p.name()) }), ", ") + ")"
	}
	for p.Sees("WHEN") || change.Clauses == nil {
		p.Expect("WHEN")
		match, condition := p.Match(), ""
		if p.Accept("AND") {
			condition = p.expression("THEN")
		}
		p.Expect("THEN")
		clause := p.action(change, match)
		clause.Match, clause.Condition = match, condition
		change.Clauses = append(change.Clauses, clause)
	}
	return change
}

func (p *parser) action(change script.Change, match script.Match) script.Clause {
	clause := script.Clause{Action: script.InsertRow, Values: change.SourceAlias + ".*"}
	switch p.Refuse("ERROR"); {
	case p.Accept("DO NOTHING"):
		return script.Clause{}
	case match == script.OnlyInSource:
		p.Expect("INSERT")
		if clause.Into = p.into(); p.Accept("VALUES") {
			clause.Values = strings.Join(script.Enclosed(p.Cursor, func() string { return p.value() }), ", ")
			return clause
		}
		p.Accept("*", "ROW")
	case p.Expect("UPDATE", "DELETE") == "DELETE":
		return script.Clause{Action: script.DeleteRow}
	case p.Accept("SET *"):
		clause.Action = script.UpdateRow
	case p.Sees("SET"):
		return p.assignments(change, "WHEN")
	default:
		clause.Action, clause.Into = script.UpdateRow, p.into()
	}
	clause.Alike = clause.Columns == nil && !p.Tokens[p.At-1].Is("POSITION")
	return clause
}
