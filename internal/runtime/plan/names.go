package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

// NameWarnings are about parameters, and about secrets that are not set.
func (p *Plan) NameWarnings() (warnings []error) {
	used := map[string]bool{}
	for _, mention := range p.Settings.Uses {
		used[mention.Name] = true
	}
	for _, d := range p.InOrder() {
		for _, mention := range d.Uses {
			first := !used[mention.Name]
			used[mention.Name] = true
			if first && mention.Kind != bind.InBody && vars.IsVariable(mention.Name) {
				warnings = append(warnings, d.Fault(mention.Pos.Wrap(p.nameWarning(d, mention))))
			}
		}
	}
	if p.Nested {
		return slices.DeleteFunc(warnings, func(err error) bool { return err == nil })
	}
	for name := range p.namedInValues() {
		used[name] = true
	}
	warnings = append(warnings, p.scheduleWarnings(used)...)
	for _, param := range p.Flow.File.Params {
		if !used[param.Name] {
			warnings = append(warnings, param.Pos.Errorf("parameter %s is declared but not used", param.Name))
		}
		if bind.LooksSecret(param.Name) && param.Type != "bool" {
			warnings = append(warnings, param.Pos.Wrap(secretParameter(param.Name)))
		}
	}
	return slices.DeleteFunc(warnings, func(err error) bool { return err == nil })
}

func (p *Plan) nameWarning(d *bind.Draft, mention bind.Use) error {
	name := mention.Name
	entry, known := p.Expected.Get(name)
	_, declared := p.Flow.Param(name)
	switch unknown := p.unknown(d, mention); {
	case project.IsEnv(name) && !known:
		return p.Expected.Unknown(name)
	case mention.Kind == bind.InScript && !known && !p.Open && !strings.HasPrefix(name, "input_") && !slices.Contains(d.Script.Assigns, name):
		return fmt.Errorf("the script reads %s, which nothing sets\n%s", name, cmp.Or(p.ExplainMissing(name), "declare it under `params`, or set it in "+project.FileName))
	case declared || known && !entry.IsParameter() || !known && (unknown == nil || unknown.Mistaken):
		return nil
	case bind.LooksSecret(name):
		return secretParameter(name)
	}
	return fmt.Errorf("{%s} is used but not declared, so each run must be given -p %[1]s=VALUE\ndeclare it under `params`, or put it in a configurator's `variables`", name)
}

func secretParameter(name string) error {
	return fmt.Errorf("parameter %s looks like a secret, and a command line is not private\nuse {ENV_%s} instead", name, strings.ToUpper(name))
}

// namedInValues lists the names in connections, and in text that may become SQL.
func (p *Plan) namedInValues() map[string]bool {
	var texts []string
	for _, connection := range p.View.Connections {
		texts = append(texts, connection.Text)
	}
	for _, variable := range p.View.Variables {
		texts = append(texts, values.Text(variable.Value()))
	}
	for _, d := range p.Configurators {
		if d.Script != nil {
			for _, literal := range d.Script.Literals {
				texts = append(texts, literal.Text)
			}
		}
	}
	names := map[string]bool{}
	for _, name := range template.Names(strings.Join(texts, "\n")) {
		names[name] = true
	}
	return names
}

// scheduleWarnings are about parameters that the schedule gives to no purpose.
func (p *Plan) scheduleWarnings(used map[string]bool) (warnings []error) {
	if p.Flow.Schedule == nil {
		return nil
	}
	source := p.Flow.File.Upkeep.Get("schedule").Get("params")
	for _, name := range slices.Sorted(maps.Keys(p.Flow.Schedule.Params)) {
		if _, declared := p.Flow.Param(name); !declared && !used[name] {
			warnings = append(warnings, source.Get(name).Errorf("schedule.params: the flow neither declares nor uses %s", name))
		}
	}
	return warnings
}
