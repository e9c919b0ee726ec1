package flows

import (
	"errors"

	"github.com/starflow-etl/starflow/internal/lang/template"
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
	sql, warnings, err := template.SQL(query.Text, dialect, s.table.Lookup)
	for _, warning := range warnings {
		s.task.pass.warn(s.task.node.Fault(placeIn(query, 0).Wrap(errors.New(warning))))
	}
	if fault, ok := errors.AsType[*template.Error](err); ok && query.File != "" {
		err = placeIn(query, fault.Offset).Wrap(err)
	}
	return sql, err
}

func (t *task) Variable(name string) (any, error) { return scope{t, t.pass.vars}.Variable(name) }

func (t *task) SQL(query nodes.SQL, dialect nodes.Dialect) (string, error) {
	return scope{t, t.pass.vars}.SQL(query, dialect)
}
