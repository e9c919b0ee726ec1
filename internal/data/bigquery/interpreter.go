package bigquery

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// interpreter is one run of a script.
type interpreter struct {
	runner  script.Runner
	project string
	// variables are those of the open blocks. Their values are constants.
	variables []*column
	returned  bool
}

func (in *interpreter) variable(name string) *column {
	if at := slices.IndexFunc(in.variables, func(v *column) bool { return strings.EqualFold(v.name, name) }); at >= 0 {
		return in.variables[at]
	}
	return nil
}

func (in *interpreter) plan(translate func(*scope) script.Statement) script.Plan {
	return func(catalog script.Catalog) (_ script.Statement, err error) {
		defer script.Recover(&err)
		return translate(newScope(in, catalog)), nil
	}
}

func (in *interpreter) run(line int, translate func(*scope) script.Statement) {
	script.Must(line, in.runner.Run(line, in.plan(translate)))
}

func (in *interpreter) block(statements []syntax.Node) {
	outer := len(in.variables)
	for _, statement := range statements {
		if !in.returned {
			in.statement(statement)
		}
	}
	in.variables = in.variables[:outer]
}

func (in *interpreter) statement(node syntax.Node) {
	switch line := node.At(); node := node.(type) {
	case *syntax.Block:
		in.block(node.Body)
	case *syntax.If:
		if in.holds("IF", node.Condition) {
			in.block(node.Then)
		} else {
			in.block(node.Else)
		}
	case *syntax.Assert:
		if node.Condition == nil || !in.holds("ASSERT", node.Condition) {
			message := in.evaluate(line, func(s *scope) value {
				return typed("coalesce("+coerce(line, "a message", s.value(node.Message), typeOf(syntax.String)).sql+", 'NULL')", typeOf(syntax.String))
			})
			script.Fail(line, "%s", message.literal.Text)
		}
	case *syntax.Return:
		in.returned = true
	case *syntax.Declare:
		in.declare(node)
	case *syntax.Set:
		in.set(node)
	case *syntax.CreateSchema:
		in.warnOfExpiry(node.Options)
	case *syntax.CreateTable:
		in.create(node)
	case *syntax.Ready:
		in.run(line, func(*scope) script.Statement { return node.Statement })
	case *syntax.Insert:
		in.run(line, func(s *scope) script.Statement { return s.insert(node) })
	case *syntax.Change:
		in.run(line, func(s *scope) script.Statement { return s.change(node) })
	case *syntax.Query:
		in.run(line, func(s *scope) script.Statement { return s.result(node) })
	}
}

func (in *interpreter) create(node *syntax.CreateTable) {
	if in.warnOfExpiry(node.Options); !node.External {
		in.run(node.At(), func(s *scope) script.Statement { return s.createTable(node) })
		return
	}
	files, err := script.FilesOf(externalOptions(node, in.option))
	script.Must(node.At(), err)
	if files.Format == "csv" && files.SkipRows == nil && len(node.Columns) > 0 {
		files.SkipRows = new(0) // only the detection of columns looks for a header
	}
	in.run(node.At(), func(*scope) script.Statement {
		return script.CreateExternal{
			Name: node.Name, Existing: node.Existing, Files: files,
			Columns: mapped(node.Columns, fieldOf), Partitions: mapped(node.Partitions, fieldOf), Partitioned: node.Partitioned,
		}
	})
}

// evaluate computes an expression now, and returns it as a constant. DuckDB reads
// back exactly the text that it writes for any value.
func (in *interpreter) evaluate(line int, translate func(*scope) value) value {
	var v value
	var result *string
	in.run(line, func(s *scope) script.Statement {
		v = translate(s)
		return script.Select{SQL: "SELECT CAST(" + v.sql + " AS VARCHAR) AS result", Text: &result}
	})
	if result == nil {
		return typed("NULL", v.dataType)
	}
	if v = typed(textSQL(*result), v.dataType); v.Kind == syntax.String || v.Kind == syntax.Int || v.Kind == syntax.Bool {
		v.literal = &syntax.Literal{Kind: v.Kind, Text: *result}
	}
	return v
}

func (in *interpreter) holds(what string, condition syntax.Node) bool {
	v := in.evaluate(condition.At(), func(s *scope) value { return boolean("%s", s.condition(what, condition)) })
	return v.literal != nil && v.literal.Text == "true"
}

func (in *interpreter) declare(node *syntax.Declare) {
	var initial value
	if node.Value == nil {
		initial = typed("NULL", *node.Type)
	} else {
		initial = in.evaluate(node.At(), func(s *scope) value {
			v := s.value(node.Value)
			if node.Type != nil {
				return assign(node.At(), "the variable "+node.Names[0], v, *node.Type)
			} else if v.Kind == syntax.Null {
				return typed(v.sql, typeOf(syntax.Int))
			}
			return v
		})
	}
	if node.Type != nil {
		initial.dataType = *node.Type
	}
	for _, name := range node.Names {
		if in.variable(name) != nil {
			script.Fail(node.At(), "the variable %s is declared twice", name)
		}
		in.variables = append(in.variables, &column{name: name, value: initial})
	}
}

func (in *interpreter) set(node *syntax.Set) {
	line := node.At()
	variables := mapped(node.Names, func(name string) *column {
		if in.variable(name) == nil {
			script.Fail(line, "the variable %s is not declared\nwrite DECLARE %[1]s and its type first", name)
		}
		return in.variable(name)
	})
	given := []func(*scope) value{func(s *scope) value { return s.value(node.Value) }}
	if len(variables) > 1 {
		whole := in.evaluate(line, given[0])
		if len(whole.Fields) != len(variables) {
			script.Fail(line, "SET has %d variables, and is given %s", len(variables), whole.dataType)
		}
		given = mapped(unpack(whole), func(c column) func(*scope) value { return func(*scope) value { return c.value } })
	}
	for i, variable := range variables {
		v := in.evaluate(line, func(s *scope) value {
			return assign(line, "the variable "+variable.name, given[i](s), variable.dataType)
		})
		variable.sql, variable.literal = v.sql, v.literal
	}
}
