package flows

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/template"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

var secretName = regexp.MustCompile(`(?i)(passw(or)?d|senha|secret|segredo|token|api_?key|(^|_)(pwd|pass))$`)

// looksSecret reports whether a name suggests that its value is a secret.
func looksSecret(name string) bool { return secretName.MatchString(name) }

// setVariables fills the table that every pass starts from.
func (r *run) setVariables() (err error) {
	if r.view, err = r.flow.project.View(r.options.Tenant, r.options.Environ); err != nil {
		return invalid{err}
	}
	r.base = &vars.Table{Explain: r.explainMissing}
	var faults invalid
	for _, name := range slices.Sorted(maps.Keys(r.view.Variables)) {
		source := r.view.Variables[name]
		if vars.IsSystem(name) {
			faults = append(faults, source.Errorf("variable %s belongs to the system\ngive it another name, or set a secret in .env", name))
		}
		r.base.Put(name, vars.Entry{Value: source.Value(), Origin: template.Variable, Dir: source.Dir()})
	}
	for name, value := range r.view.Env {
		if looksSecret(name) {
			r.masker.AddPassword(value)
		}
		r.masker.Add(value)
		r.base.Put(name, vars.Entry{Value: value, Origin: template.Secret, Dir: r.flow.project.Dir})
	}
	r.base.Put(vars.RunID, vars.Entry{Value: r.info.ID, Origin: template.System})
	r.base.Put(vars.Tenant, vars.Entry{Value: r.info.Tenant, Origin: template.System})

	for _, param := range r.flow.file.Params {
		if _, given := r.options.Params[param.Name]; given {
			continue
		}
		switch {
		case !param.Required:
			faults = append(faults, param.Pos.Wrap(r.setParam(param.Name, param.Default)))
		case !r.checking:
			faults = append(faults, param.Pos.Errorf("parameter %s has no default, and was not given\npass -p %[1]s=VALUE", param.Name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.options.Params)) {
		faults = append(faults, r.setParam(name, r.options.Params[name]))
	}
	faults = append(faults, r.declareVariables()...)
	r.base.Pipeline = r.pipeline()
	return faults.orNil()
}

// hasParameter matches a name as an expression does, in any letter case.
func (r *run) hasParameter(name string) bool {
	same := func(other string) bool { return strings.EqualFold(other, name) }
	return slices.ContainsFunc(r.base.Pipeline.Parameters.Keys(), same) ||
		slices.ContainsFunc(r.flow.file.Params, func(param flowfile.Param) bool { return same(param.Name) })
}

func (r *run) setParam(name string, given any) error {
	if vars.IsSystem(name) {
		return fmt.Errorf("%s belongs to the system, and cannot be a parameter", name)
	}
	value, err := values.Of(given)
	if err != nil {
		return fmt.Errorf("parameter %s: %w", name, err)
	}
	if looksSecret(name) && values.Kind(value) != "bool" {
		r.masker.AddPassword(values.Text(value))
	}
	declared, ok := r.flow.param(name)
	if ok {
		if value, err = declared.Accept(value); err != nil {
			return err
		}
	}
	entry := vars.Entry{Value: value, Origin: template.Parameter, Dir: filepath.Dir(r.flow.file.Path)}
	if declared.Type == "sql" {
		entry.Origin = template.SQLParameter
	}
	r.base.Put(name, entry)
	return nil
}

// settingLookup resolves the flow's own fields. A check leaves for later what a run would be given.
func (r *run) settingLookup(name string) (template.Value, error) {
	value, err := r.base.Lookup(name)
	if err != nil && r.checking {
		err = decode.ErrLater
	}
	return value, err
}

// explainMissing is the hint for a name that this run lacks for a reason that can be told.
func (r *run) explainMissing(name string) string {
	switch name {
	case vars.LastDataPoint:
		return "it exists only in a flow with `incremental: {target: …, column: …}`"
	case vars.LastDataPoints:
		return "it exists only in a flow with `incremental.by`"
	case vars.StartDate, vars.EndDate:
		return "pass --start and --end, or set `window: {last: 7d}` in the flow"
	}
	tenants := r.flow.project.TenantsWith(name)
	switch {
	case len(tenants) == 0:
		return ""
	case r.info.Tenant == "":
		return fmt.Sprintf("only tenants have it (%s): pass --tenant", units.Names(tenants))
	}
	return fmt.Sprintf("other tenants have it (%s): add it to tenant %q in %s", units.Names(tenants), r.info.Tenant, project.FileName)
}
