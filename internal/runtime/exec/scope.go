package exec

import (
	"errors"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// scope is a table of variables as one node sees it. It implements nodes.Scope.
type scope struct {
	task  *task
	table *vars.Table
}

func (s scope) Variable(name string) (any, error) {
	found, err := s.table.Lookup(name)
	if s.task.node.Type.Role == nodes.Configurator && err == nil {
		s.task.derive(name)
	}
	return found.Value, err
}

func (s scope) SQL(query nodes.SQL, dialect nodes.Dialect) (string, error) {
	sql, warnings, err := template.SQL(query.Text, builtin.Syntax(dialect), s.table.Lookup)
	for _, warning := range warnings {
		s.task.pass.Warn(s.task.node.Fault(bind.PlaceIn(query, 0).Wrap(errors.New(warning))))
	}
	if failure, ok := errors.AsType[*template.Error](err); ok && query.File != "" {
		err = bind.PlaceIn(query, failure.Offset).Wrap(err)
	}
	return sql, err
}

func (t *task) Variable(name string) (any, error) { return scope{t, t.vars}.Variable(name) }

func (t *task) SQL(query nodes.SQL, dialect nodes.Dialect) (string, error) {
	return scope{t, t.vars}.SQL(query, dialect)
}

func (t *task) resolver() bind.Resolver {
	return bind.Resolver{Env: t.pass.Env, Table: t.vars, Warn: func(message string) { t.Logger().Warn(message) }}
}

func (t *task) Resolve(field nodes.Connection) (string, error) { return t.resolver().Text(field) }

func (t *task) Connection(field nodes.Connection, engine sqltext.Engine) (connstr.Source, error) {
	return t.resolver().Connection(field, engine)
}

// Connections gives the same answer each time: the first pass over the configurators fixes the list of sources.
func (t *task) Connections(variable string, engine sqltext.Engine) ([]connstr.Source, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if sources, ok := t.connections[variable]; ok {
		return sources, nil
	}
	sources, err := t.resolver().Connections(t.node, variable, engine)
	if err == nil {
		t.connections = map[string][]connstr.Source{variable: sources}
	}
	return sources, err
}
