package flows

import (
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/values"
)

// writtenPasswords finds passwords that are spelled out in the flow, its scripts or the project file.
func (r *run) writtenPasswords() (warnings []error) {
	written := func(at diag.Pos) error {
		return at.Errorf("a password is written here, where version control will keep it\nput it in .env as ENV_DB_PASS, and use that name")
	}
	for _, name := range slices.Sorted(maps.Keys(r.view.Connections)) {
		if connection := r.view.Connections[name]; connstr.HasWrittenPassword(connection.Text) {
			warnings = append(warnings, written(diag.Pos{File: connection.File, Line: connection.Line}))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.view.Variables)) {
		if variable := r.view.Variables[name]; isWrittenPassword(name, values.Text(variable.Value())) {
			warnings = append(warnings, written(variable.Pos))
		}
	}
	for _, param := range r.flow.file.Params {
		if connstr.HasWrittenPassword(values.Text(param.Default)) {
			warnings = append(warnings, written(param.Pos))
		}
	}
	for _, d := range r.survey.inOrder() {
		for _, connection := range d.connections {
			if connstr.HasWrittenPassword(connection.Text) {
				warnings = append(warnings, d.Fault(written(diag.Pos{File: connection.File, Line: connection.Line})))
			}
		}
		if d.script == nil {
			continue
		}
		for _, literal := range d.script.Literals {
			if isWrittenPassword(literal.AssignedTo, literal.Text) {
				warnings = append(warnings, d.Fault(written(diag.Pos{File: d.impl.(builtin.Scripted).Script(r.info.ProjectDir).Path, Line: literal.Line})))
			}
		}
	}
	return warnings
}

func isWrittenPassword(name, text string) bool {
	return connstr.HasWrittenPassword(text) || looksSecret(name) && text != "" && !strings.Contains(text, "{") && !project.IsEnv(text)
}
