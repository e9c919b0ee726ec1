package database

import (
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

func render(task builtin.Task, source connstr.Source, query nodes.SQL, dialect sqltext.Dialect) (string, error) {
	scope, err := task.ScopeOf(source.Name)
	if err != nil {
		return "", err
	}
	return scope.SQL(query, builtin.Dialect(dialect))
}

// Statement shows a table's query without the names and types that only its database knows.
func (e *extract) Statement(task builtin.Task, source connstr.Source) (string, error) {
	if e.Table == "" {
		query, err := e.queryFor(source.Config.Engine)
		if err != nil {
			return "", err
		}
		return render(task, source, query, dialectOf(source))
	}
	sql, incremental := "SELECT * FROM "+e.Table, task.Incremental()
	from, err := task.From(source.Name)
	if incremental == nil || !incremental.FiltersTable || from.Value == nil || err != nil {
		return sql, err
	}
	operator := ">="
	if from.Exclusive {
		operator = ">"
	}
	literal, _, err := template.SQL("{{from}}", dialectOf(source), func(string) (template.Value, error) {
		return template.Value{Value: from.Value, Origin: template.System}, nil
	})
	return fmt.Sprintf("%s WHERE %s %s %s", sql, incremental.SourceCursor, operator, literal), err
}

// queryOn is the query for one connection.
func (e *extract) queryOn(ctx context.Context, task builtin.Task, source connstr.Source, conn db.Conn) (string, error) {
	if _, err := task.ScopeOf(source.Name); err != nil {
		return "", err
	}
	if e.Table == "" {
		query, err := e.queryFor(source.Config.Engine)
		if err != nil {
			return "", err
		}
		return render(task, source, query, conn.Dialect())
	}
	incremental := task.Incremental()
	if incremental == nil || !incremental.FiltersTable {
		table, err := conn.Resolve(ctx, e.Table)
		return "SELECT * FROM " + table, err
	}
	from, err := task.From(source.Name)
	if err != nil {
		return "", err
	}
	return conn.Since(ctx, e.Table, incremental.SourceCursor, from, incremental.Nulls == "load")
}
