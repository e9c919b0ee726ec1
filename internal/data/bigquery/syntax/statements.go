package syntax

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// statements reads up to the end of the script, or of the block.
func (p *parser) statements() (list []Node) {
	defer p.descend()()
	for !p.Done() && !p.Sees("END", "ELSE", "ELSEIF", "EXCEPTION") {
		if p.Accept(";") {
			continue
		}
		list = append(list, p.statement())
		if p.Refuse("ASSERT_ROWS_MODIFIED", "THEN RETURN"); !p.Done() {
			p.Expect(";")
		}
	}
	return list
}

func (p *parser) statement() Node {
	line := p.line()
	switch {
	case p.Sees("SELECT", "WITH", "(", "FROM"):
		return p.query()
	case p.Sees("CREATE"):
		return p.create()
	case p.Sees("DROP TABLE FUNCTION", "BEGIN TRANSACTION", "BEGIN TRAN", "BEGIN ;"):
	case p.Sees("DROP TABLE", "DROP EXTERNAL TABLE", "DROP SCHEMA"):
		return &Ready{line, p.drop()}
	case p.Accept("TRUNCATE TABLE"):
		return &Ready{line, script.Truncate{Name: p.tableName()}}
	case p.Accept("INSERT INTO", "INSERT"):
		return p.insert(line)
	case p.Accept("MERGE INTO", "MERGE"):
		return p.merge(line)
	case p.Accept("UPDATE"):
		return p.update(line)
	case p.Accept("DELETE FROM", "DELETE"):
		return p.where(&Change{Line: line, Operation: "DELETE", Name: p.tableName(), Alias: p.alias()}, Clause{Line: line, Action: script.DeleteRow})
	case p.Accept("DECLARE"):
		return p.declare(line)
	case p.Accept("SET"):
		return p.set(line)
	case p.Accept("IF"):
		statement := p.branch(line)
		p.Expect("END IF")
		return statement
	case p.Accept("BEGIN"):
		block := &Block{line, p.statements()}
		p.Refuse("EXCEPTION")
		p.Expect("END")
		return block
	case p.Accept("ASSERT"):
		statement := &Assert{Line: line, Condition: p.expression(), Message: &Literal{line, String, "the assertion failed"}}
		if p.Accept("AS") {
			statement.Message = p.expression()
		}
		return statement
	case p.Accept("RAISE USING MESSAGE ="):
		return &Assert{Line: line, Message: p.expression()}
	case p.Accept("RETURN"):
		return &Return{line}
	case p.Peek(1).Is(":"):
		script.Fail(p.Line(), "a label, such as %s: before %s, is not supported", p.Peek(0).Text, p.Peek(2).Text)
	}
	p.RefuseStatement()
	return nil
}

func (p *parser) declare(line Line) Node {
	statement := &Declare{Line: line, Names: script.List(p.Cursor, p.name)}
	if !p.Sees("DEFAULT") {
		statement.Type = new(p.dataType())
	}
	if p.Accept("DEFAULT") {
		statement.Value = p.expression()
	}
	return statement
}

func (p *parser) set(line Line) Node {
	p.refuseParameter()
	statement := &Set{Line: line}
	if p.Sees("(") {
		statement.Names = script.Enclosed(p.Cursor, p.name)
	}
	if statement.Names == nil {
		statement.Names = []string{p.name()}
	}
	p.Expect("=")
	statement.Value = p.expression()
	return statement
}

func (p *parser) branch(line Line) *If {
	defer p.descend()()
	statement := &If{Line: line, Condition: p.expression()}
	p.Expect("THEN")
	statement.Then = p.statements()
	if line := p.line(); p.Accept("ELSEIF") {
		statement.Else = []Node{p.branch(line)}
	} else if p.Accept("ELSE") {
		statement.Else = p.statements()
	}
	return statement
}

func (p *parser) drop() script.Drop {
	kind := p.Expect("DROP TABLE", "DROP EXTERNAL TABLE", "DROP SCHEMA")
	statement := script.Drop{External: kind == "DROP EXTERNAL TABLE", IfExists: p.Accept("IF EXISTS"), Name: p.tableName()}
	if kind == "DROP SCHEMA" {
		statement.Name, statement.Cascade = script.Name{Dataset: statement.Name.Table}, p.Which("CASCADE", "RESTRICT") == "CASCADE"
	}
	return statement
}

func (p *parser) create() Node {
	start, line := p.At, p.line()
	replace := p.Expect("CREATE OR REPLACE", "CREATE") != "CREATE"
	if !replace && p.Accept("SCHEMA IF NOT EXISTS", "SCHEMA") {
		p.path()
		p.Refuse("DEFAULT COLLATE")
		p.script.Schemas = append(p.script.Schemas, &CreateSchema{line, p.options()})
		return p.script.Schemas[len(p.script.Schemas)-1]
	}
	statement := &CreateTable{Line: line, Temporary: p.Accept("TEMP", "TEMPORARY"), External: p.Accept("EXTERNAL")}
	if p.Sees("TABLE FUNCTION") || !p.Accept("TABLE") || statement.Temporary && statement.External {
		p.At = start
		p.RefuseStatement()
	}
	p.script.Creates = append(p.script.Creates, statement)
	statement.Existing, statement.Name = p.Existing(replace), p.tableName()
	if kind := p.Which("LIKE", "COPY", "CLONE"); kind != "" {
		script.Fail(line.At(), "CREATE TABLE … %s is not supported\nuse CREATE TABLE … AS SELECT", kind)
	}
	statement.Columns = p.columns()
	p.layout(statement)
	if !statement.External && p.Accept("AS") {
		statement.Query = p.query()
	} else if !statement.External && len(statement.Columns) == 0 {
		p.Expected("columns or AS")
	}
	return statement
}

// layout reads what stands between a table's columns and its query. PARTITION BY
// and CLUSTER BY change no result, and are dropped.
func (p *parser) layout(statement *CreateTable) {
	for calls := p.script.Calls; ; {
		switch p.Refuse("DEFAULT COLLATE"); {
		case !statement.External && p.Accept("PARTITION BY", "CLUSTER BY"):
			script.List(p.Cursor, p.expression)
			p.script.Calls = calls
		case statement.External && p.Accept("WITH PARTITION COLUMNS"):
			statement.Partitioned, statement.Partitions = true, p.columns()
		case statement.External && p.Accept("WITH CONNECTION"):
			for p.anyName(); p.Accept(".", "-"); {
				p.Next()
			}
		case p.Sees("OPTIONS"):
			statement.Options = append(statement.Options, p.options()...)
			calls = p.script.Calls
		default:
			return
		}
	}
}

func (p *parser) columns() []Field {
	if !p.Sees("(") {
		return nil
	}
	columns := script.Enclosed(p.Cursor, func() Field {
		if p.Sees("CONSTRAINT") && p.Peek(2).Is("FOREIGN") {
			p.At += 2
		}
		key := p.Which("PRIMARY KEY", "FOREIGN KEY")
		if key == "" {
			return p.column()
		}
		if script.Enclosed(p.Cursor, p.name); key == "FOREIGN KEY" {
			p.Expect("REFERENCES")
			p.path()
			script.Enclosed(p.Cursor, p.name)
		}
		p.Expect("NOT ENFORCED")
		return Field{}
	})
	return slices.DeleteFunc(columns, func(column Field) bool { return column.Name == "" })
}

func (p *parser) options() []Option {
	if !p.Accept("OPTIONS") {
		return nil
	}
	return script.Enclosed(p.Cursor, func() Option {
		name := strings.ToLower(p.anyName())
		p.Expect("=")
		if line := p.line(); p.Sees("INTERVAL") { // only max_staleness is one
			for !p.Done() && !p.Sees(",", ")") {
				p.Next()
			}
			return Option{name, &Literal{Line: line, Kind: Null}}
		}
		return Option{name, p.expression()}
	})
}
