package bind

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

// Env is what one run of a flow starts with.
type Env struct {
	Flow          *Flow
	RunID, Tenant string
	Now           time.Time
	Params        map[string]any
	Environ       []string
	Masker        *secrets.Masker
	// Checking means that no node will run, so a parameter may be missing.
	Checking bool

	// SetVariables sets View and Base, and Resolve also Settings.
	View     *project.View
	Base     *vars.Table
	Settings *Settings
}

// Resolve works out the variables and the flow's settings, and moves Now into the flow's zone.
func (e *Env) Resolve() error {
	if err := e.SetVariables(); err != nil {
		return err
	}
	settings, faults := e.Flow.decodeSettings(e.settingLookup)
	if len(faults) > 0 {
		return fault.Invalid(faults)
	}
	e.Settings = settings
	e.Now = e.Now.In(settings.Zone)
	return nil
}

// SetVariables fills the table that every pass starts from.
func (e *Env) SetVariables() (err error) {
	if e.View, err = e.Flow.Project.View(e.Tenant, e.Environ); err != nil {
		return fault.Invalid{err}
	}
	e.Base = &vars.Table{Explain: e.ExplainMissing}
	var faults fault.Invalid
	for _, name := range slices.Sorted(maps.Keys(e.View.Variables)) {
		source := e.View.Variables[name]
		if vars.IsSystem(name) {
			faults = append(faults, source.Errorf("variable %s belongs to the system\ngive it another name, or set a secret in .env", name))
		}
		MaskWithin(e.Masker, name, source.Value())
		e.Base.Put(name, vars.Entry{Value: source.Value(), Origin: template.Variable, Dir: source.Dir()})
	}
	for _, password := range e.Flow.Project.Passwords() {
		e.Masker.AddPassword(password)
	}
	for name, value := range e.View.Env {
		if LooksSecret(name) {
			e.Masker.AddPassword(value)
		}
		e.Masker.Add(value)
		e.Base.Put(name, vars.Entry{Value: value, Origin: template.Secret, Dir: e.Flow.Project.Dir})
	}
	e.Base.Put(vars.RunID, vars.Entry{Value: e.RunID, Origin: template.System})
	e.Base.Put(vars.Tenant, vars.Entry{Value: e.Tenant, Origin: template.System})

	for _, param := range e.Flow.File.Params {
		if _, given := e.Params[param.Name]; given {
			continue
		}
		switch {
		case !param.Required:
			faults = append(faults, param.Pos.Wrap(e.setParam(param.Name, param.Default)))
		case !e.Checking:
			faults = append(faults, param.Pos.Errorf("parameter %s has no default, and was not given\npass -p %[1]s=VALUE", param.Name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.Params)) {
		faults = append(faults, e.setParam(name, e.Params[name]))
	}
	faults = append(faults, e.declareVariables()...)
	e.Base.Pipeline = e.pipeline()
	return faults.OrNil()
}

// HasParameter matches a name as an expression does, in any letter case.
func (e *Env) HasParameter(name string) bool {
	same := func(other string) bool { return strings.EqualFold(other, name) }
	return slices.ContainsFunc(e.Base.Pipeline.Parameters.Keys(), same) ||
		slices.ContainsFunc(e.Flow.File.Params, func(param flowfile.Param) bool { return same(param.Name) })
}

func (e *Env) setParam(name string, given any) error {
	if vars.IsSystem(name) {
		return fmt.Errorf("%s belongs to the system, and cannot be a parameter", name)
	}
	value, err := values.Of(given)
	if err != nil {
		return fmt.Errorf("parameter %s: %w", name, err)
	}
	if LooksSecret(name) && values.Kind(value) != "bool" {
		e.Masker.AddPassword(values.Text(value))
	}
	declared, ok := e.Flow.Param(name)
	if ok {
		if value, err = declared.Accept(value); err != nil {
			return err
		}
	}
	entry := vars.Entry{Value: value, Origin: template.Parameter, Dir: filepath.Dir(e.Flow.File.Path)}
	if declared.Type == "sql" {
		entry.Origin = template.SQLParameter
	}
	e.Base.Put(name, entry)
	return nil
}

// settingLookup resolves the flow's own fields. A check leaves for later what a run would be given.
func (e *Env) settingLookup(name string) (template.Value, error) {
	value, err := e.Base.Lookup(name)
	if err != nil && e.Checking {
		err = decode.ErrLater
	}
	return value, err
}

// ExplainMissing is the hint for a name that this run lacks for a reason that can be told.
func (e *Env) ExplainMissing(name string) string {
	switch name {
	case vars.LastDataPoint:
		return "it exists only in a flow with `incremental: {target: …, column: …}`"
	case vars.LastDataPoints:
		return "it exists only in a flow with `incremental.by`"
	case vars.StartDate, vars.EndDate:
		return "pass --start and --end, or set `window: {last: 7d}` in the flow"
	}
	tenants := e.Flow.Project.TenantsWith(name)
	switch {
	case len(tenants) == 0:
		return ""
	case e.Tenant == "":
		return fmt.Sprintf("only tenants have it (%s): pass --tenant", units.Names(tenants))
	}
	return fmt.Sprintf("other tenants have it (%s): add it to tenant %q in %s", units.Names(tenants), e.Tenant, project.FileName)
}

// declareVariables gives the flow's variables their types and first values. The project's value is the stronger.
func (e *Env) declareVariables() (faults []error) {
	for _, declared := range e.Flow.File.Variables {
		entry, given := e.Base.Get(declared.Name)
		_, isParameter := e.Flow.Param(declared.Name)
		if isParameter || given && entry.Origin != template.Variable || vars.IsSystem(declared.Name) {
			faults = append(faults, declared.Pos.Errorf("%s is a parameter or belongs to the system, so it cannot be a variable too", declared.Name))
			continue
		}
		if !given {
			entry = vars.Entry{Value: declared.Default, Origin: template.Variable, Dir: filepath.Dir(e.Flow.File.Path)}
		}
		if entry.Value == nil && declared.Type == "list" {
			entry.Value = []any{}
		}
		entry.Type = declared.Type
		e.Base.Put(declared.Name, entry)
	}
	return faults
}

// pipeline is what pipeline() gives in this run.
func (e *Env) pipeline() vars.Pipeline {
	parameters, global := &values.Dict{}, &values.Dict{}
	entries := e.Base.All()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if entry := entries[name]; entry.IsParameter() {
			parameters.Set(name, entry.Value)
		} else if e.View.Variables[name] != nil {
			global.Set(name, entry.Value)
		}
	}
	return vars.Pipeline{Now: e.Now, Parameters: parameters, Properties: builtin.Object(
		"RunId", e.RunID, "Pipeline", e.Flow.Name(), "TriggerTime", e.Now.UTC().Format("2006-01-02T15:04:05.0000000Z"),
		"Tenant", e.Tenant, "globalParameters", global,
	)}
}
