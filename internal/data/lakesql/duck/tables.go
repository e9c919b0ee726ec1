package duck

import (
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// statement is nil for one that does nothing.
func (p *parser) statement() script.Statement {
	switch {
	case p.seesQuery():
		line, sql := p.Line(), p.sql("a query", "INSERT INTO", "MERGE INTO", "DELETE FROM", "UPDATE")
		if p.Sees("INSERT", "MERGE", "DELETE", "UPDATE") {
			script.Fail(p.Line(), "WITH before %s is not supported\nput the WITH in the statement's own query", strings.ToUpper(p.Peek(0).Text))
		}
		p.vet(line, sql)
		return script.Select{SQL: sql}
	case p.Accept("CREATE SCHEMA IF NOT EXISTS", "CREATE SCHEMA"):
		p.name()
		return nil
	case p.Sees("CREATE"):
		return p.create()
	case p.Sees("DROP TABLE", "DROP EXTERNAL TABLE", "DROP SCHEMA"):
		return p.drop()
	case p.Accept("TRUNCATE TABLE", "TRUNCATE"):
		return script.Truncate{Name: p.tableName()}
	case p.Sees("INSERT"):
		return p.insert()
	case p.Accept("MERGE INTO", "MERGE"):
		return p.merge()
	case p.Accept("UPDATE"):
		return p.update()
	case p.Accept("DELETE FROM"):
		return p.where(p.change("DELETE"), "USING", script.Clause{Action: script.DeleteRow})
	case p.Sees("DECLARE", "IF"):
		script.Fail(p.Line(), "%s is not supported in DuckDB's dialect\nfor a script of BigQuery's, set dialect: bigquery", strings.ToUpper(p.Peek(0).Text))
	}
	p.RefuseStatement()
	return nil
}

func (p *parser) seesQuery() bool {
	return p.Sees("SELECT", "WITH", "FROM", "VALUES", "( SELECT", "( WITH", "( FROM", "( VALUES", "( (")
}

func (p *parser) drop() script.Drop {
	kind := p.Expect("DROP TABLE", "DROP EXTERNAL TABLE", "DROP SCHEMA")
	drop := script.Drop{External: kind == "DROP EXTERNAL TABLE", IfExists: p.Accept("IF EXISTS")}
	if kind == "DROP SCHEMA" {
		drop.Name.Dataset = p.name()
	} else {
		drop.Name = p.tableName()
	}
	drop.Cascade = p.Which("CASCADE", "RESTRICT") == "CASCADE"
	return drop
}

func (p *parser) create() script.Statement {
	start, line := p.At, p.Line()
	replace := p.Expect("CREATE OR REPLACE", "CREATE") != "CREATE"
	kind := p.Which("TABLE", "TEMP TABLE", "TEMPORARY TABLE", "EXTERNAL TABLE")
	if kind == "" {
		p.At = start
		p.RefuseStatement()
	}
	table := script.CreateTable{Temporary: strings.HasPrefix(kind, "TEMP"), Existing: p.Existing(replace), Name: p.tableName(), Columns: p.columns()}
	if kind == "EXTERNAL TABLE" {
		external := script.CreateExternal{Name: table.Name, Existing: table.Existing, Columns: table.Columns, Partitioned: true}
		if p.Accept("WITH PARTITION COLUMNS") {
			external.Partitions = p.columns()
		}
		var err error
		external.Files, err = script.FilesOf(p.options())
		script.Must(line, err)
		return external
	}
	if p.Accept("USING DELTA"); p.Accept("PARTITION BY", "PARTITIONED BY") {
		table.PartitionBy = p.names()
	}
	if p.Accept("CLUSTER BY") {
		p.names()
	}
	if p.Refuse("OPTIONS", "LOCATION", "TBLPROPERTIES"); p.Accept("AS") {
		table.Query = p.query()
	} else if len(table.Columns) == 0 {
		p.Expected("columns or AS")
	}
	return table
}

// names reads a list of columns, with or without parentheses.
func (p *parser) names() []string {
	if p.Sees("(") {
		return script.Enclosed(p.Cursor, p.name)
	}
	names := script.List(p.Cursor, p.name)
	if p.Sees("(") {
		script.Fail(p.Line(), "%s(…) is not supported here: name a column", names[len(names)-1])
	}
	return names
}

func (p *parser) columns() []arrow.Field {
	if !p.Sees("(") {
		return nil
	}
	constraints := []string{"PRIMARY KEY", "FOREIGN KEY", "UNIQUE", "CHECK (", "CONSTRAINT", "DEFAULT", "REFERENCES", "GENERATED", "COLLATE"}
	return script.Enclosed(p.Cursor, func() arrow.Field {
		p.Refuse(constraints...)
		line, name := p.Line(), p.name()
		kind, err := p.engine.ParseType(p.ctx, p.sql("a type", append(constraints, ",", "NOT NULL", "NULL")...))
		script.Must(line, err)
		field := records.WithLength(kind.Field(name), 0) // DuckDB does not hold a VARCHAR to its length
		field.Nullable = p.Which("NOT NULL", "NULL") != "NOT NULL"
		p.Refuse(constraints...)
		return field
	})
}

func (p *parser) options() map[string]any {
	options := map[string]any{}
	p.Expect("OPTIONS")
	script.Enclosed(p.Cursor, func() string {
		name := strings.ToLower(p.name())
		p.Accept("=")
		options[name] = p.option()
		return name
	})
	return options
}

func (p *parser) option() any {
	if number, err := strconv.ParseInt(p.Peek(0).Text, 10, 64); err == nil {
		p.Next()
		return number
	}
	if truth := p.Which("TRUE", "FALSE"); truth != "" {
		return truth == "TRUE"
	}
	if !p.Accept("[") {
		return p.literal()
	}
	list := script.List(p.Cursor, p.literal)
	p.Expect("]")
	return list
}

func (p *parser) literal() string {
	if token := p.Peek(0); token.Kind != sqltext.String || token.Open != "'" {
		p.Expected("text in single quotes")
	}
	return p.Next().Name()
}
