// Package duck reads lake scripts in DuckDB's dialect. It parses the outline of
// each statement, and leaves queries and expressions to DuckDB.
package duck

import (
	"context"
	"errors"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/engine/spark"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// A step is a statement, with the tables that it reads.
type step struct {
	line      int
	statement script.Statement
	tables    []reference
}

type reference struct {
	script.Name
	line int
	// optional means that the name may be one that a WITH defines.
	optional bool
}

type steps struct {
	list []*step
	ctx  context.Context
}

type parser struct {
	*script.Cursor
	ctx    context.Context
	text   string
	engine *engine.Engine
	step   *step
}

// Parse reads a script. Its error is a *script.Error.
func Parse(ctx context.Context, text string) (_ script.Script, err error) {
	sql := engine.New(engine.Options{})
	defer func() { err = errors.Join(err, sql.Close()) }()
	defer script.Recover(&err)
	p := &parser{Cursor: script.NewCursor(text, sqltext.DuckDB), ctx: ctx, text: text, engine: sql}
	all := steps{ctx: ctx}
	for !p.Done() {
		if p.Accept(";") {
			continue
		}
		p.step = &step{line: p.Line()}
		if p.step.statement = p.statement(); p.step.statement != nil {
			all.list = append(all.list, p.step)
		}
		if p.Refuse("RETURNING", "ON CONFLICT"); !p.Done() {
			p.Expect(";")
		}
	}
	return all, nil
}

func (s steps) Run(runner script.Runner) (err error) {
	defer script.Recover(&err)
	for _, step := range s.list {
		script.Must(step.line, runner.Run(step.line, s.plan(step)))
	}
	return nil
}

func (s steps) Query() (script.Plan, bool) {
	if len(s.list) != 1 {
		return nil, false
	}
	_, ok := s.list[0].statement.(script.Select)
	return s.plan(s.list[0]), ok
}

// plan gives DuckDB a view of each table, under the name that the statement uses.
func (s steps) plan(step *step) script.Plan {
	return func(catalog script.Catalog) (_ script.Statement, err error) {
		defer script.Recover(&err)
		statement := step.statement
		if change, ok := statement.(script.Change); ok {
			target, err := catalog.Target(change.Name)
			script.Must(step.line, err)
			change.Target = target.Relation
			statement = change
		}
		for _, table := range step.tables {
			relation, err := relationOf(catalog, table.Name)
			if err != nil && table.optional {
				continue
			}
			script.Must(table.line, err)
			setup, name := "", engine.Name(table.Table)
			if schema := engine.Name(table.Dataset); table.Dataset != "" {
				setup, name = "CREATE SCHEMA IF NOT EXISTS "+schema+"; ", "memory."+schema+"."+name
			}
			_, err = catalog.Engine().Exec(s.ctx, setup+"CREATE OR REPLACE VIEW "+name+" AS SELECT * FROM "+relation)
			script.Must(table.line, err)
		}
		return statement, nil
	}
}

// listing is the view that stands for information_schema.tables, which is DuckDB's own.
const listing = "lake_tables_"

func isListing(name script.Name) bool { return name == script.Name{Table: listing} }

func relationOf(catalog script.Catalog, name script.Name) (string, error) {
	if isListing(name) {
		sql, err := catalog.Listing("")
		return "(" + sql + ")", err
	}
	table, err := catalog.Table(name)
	return table.Relation, err
}

// sql reads on up to one of the phrases, a semicolon, or the end of the brackets that it is in.
func (p *parser) sql(what string, ends ...string) string {
	var text strings.Builder
	line, depth, copied := p.Line(), 0, p.Peek(0).Offset
	for start := p.At; ; p.Next() {
		switch {
		case p.Done() || p.Sees(";") || depth == 0 && (p.Sees(")") || p.Sees(ends...) && !p.Tokens[p.At-1].Is("DISTINCT") && !p.Tokens[p.At-1].Is(".")):
			if p.At == start {
				p.Expected(what)
			}
			sql, err := spark.Rewrite(text.String() + p.text[copied:p.Tokens[p.At-1].End()])
			script.Must(line, err)
			return sql
		case p.Sees("(", "[", "{", "CASE"):
			depth++
		case p.Sees(")", "]", "}", "END"):
			depth--
		case p.Sees("information_schema . tables"):
			text.WriteString(p.text[copied:p.Peek(0).Offset] + listing)
			copied = p.Peek(2).End()
		}
	}
}

// vet checks a SELECT's syntax and that it reaches only tables, which it notes.
func (p *parser) vet(line int, query string) {
	names, mayBeCommon, err := p.engine.Tables(query)
	script.Must(line, err)
	for _, parts := range names {
		name := nameOf(line, parts)
		p.step.tables = append(p.step.tables, reference{name, line, name.Dataset == "" && mayBeCommon(name.Table)})
	}
}

// vetted reads SQL, and vets it as the end of a SELECT that has a start.
func (p *parser) vetted(what, start string, ends ...string) string {
	line := p.Line()
	sql := p.sql(what, ends...)
	p.vet(line, start+sql)
	return sql
}

func (p *parser) query(ends ...string) string { return p.vetted("a query", "", ends...) }

func (p *parser) expression(ends ...string) string {
	line := p.Line()
	sql := "(" + p.sql("an expression", ends...) + ")"
	p.vet(line, "SELECT "+sql)
	return sql
}

func nameOf(line int, parts []string) script.Name {
	if len(parts) > 2 || strings.HasPrefix(engine.Fold(parts[len(parts)-1]), "starflow_") {
		script.Fail(line, "%s is not a table's name, such as sales.orders\nfor BigQuery's project.dataset.table, set dialect: bigquery", strings.Join(parts, "."))
	}
	if len(parts) == 1 {
		return script.Name{Table: parts[0]}
	}
	return script.Name{Dataset: parts[0], Table: parts[1]}
}

func (p *parser) name() string {
	if kind := p.Peek(0).Kind; kind != sqltext.Word && kind != sqltext.QuotedName {
		p.Expected("a name")
	}
	return p.Next().Name()
}

func (p *parser) tableName() script.Name {
	line, parts := p.Line(), strings.Split(p.name(), ".")
	for p.Accept(".") {
		parts = append(parts, p.name())
	}
	return nameOf(line, parts)
}
