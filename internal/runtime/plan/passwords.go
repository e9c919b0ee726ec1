package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/values"
)

// WrittenPasswords finds passwords that are spelled out in the flow, its scripts or the project file.
func (p *Plan) WrittenPasswords() (warnings []error) {
	written := func(at diag.Pos) error {
		return at.Errorf("a password is written here, where version control will keep it\nput it in .env as ENV_DB_PASS, and use that name")
	}
	for _, name := range slices.Sorted(maps.Keys(p.View.Connections)) {
		if connection := p.View.Connections[name]; connstr.HasWrittenPassword(connection.Text) {
			warnings = append(warnings, written(diag.Pos{File: connection.File, Line: connection.Line}))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.View.Variables)) {
		if variable := p.View.Variables[name]; isWrittenPassword(name, values.Text(variable.Value())) {
			warnings = append(warnings, written(variable.Pos))
		}
	}
	for _, param := range p.Flow.File.Params {
		if connstr.HasWrittenPassword(values.Text(param.Default)) {
			warnings = append(warnings, written(param.Pos))
		}
	}
	for _, d := range p.InOrder() {
		for _, connection := range d.Connections {
			if connstr.HasWrittenPassword(connection.Text) {
				warnings = append(warnings, d.Fault(written(diag.Pos{File: connection.File, Line: connection.Line})))
			}
		}
		if d.Script == nil {
			continue
		}
		for _, literal := range d.Script.Literals {
			if !isWrittenPassword(literal.AssignedTo, literal.Text) {
				continue
			}
			path := d.Impl.(builtin.Scripted).Script(p.Flow.Project.Dir).Path
			warning := written(diag.Pos{File: path, Line: literal.Line})
			if literal.Cell > 0 {
				warning = fmt.Errorf("cell %d, line %d: %w", literal.Cell, literal.Line, written(diag.Pos{File: path}))
			}
			warnings = append(warnings, d.Fault(warning))
		}
	}
	return warnings
}

func isWrittenPassword(name, text string) bool {
	return connstr.HasWrittenPassword(text) || bind.LooksSecret(name) && text != "" && !strings.Contains(text, "{") && !project.IsEnv(text)
}
