package flows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

// Check returns the faults and warnings that can be found without running a
// script or reaching a database. With no Tenant it checks for each of them.
func Check(flow *Flow, options Options) []Problem {
	tenants := flow.Tenants()
	if options.Tenant != "" || len(tenants) == 0 {
		tenants = []string{options.Tenant}
	}
	var problems []Problem
	for _, options.Tenant = range tenants {
		for _, problem := range checkTenant(flow, options) {
			problems = appendNew(problems, problem)
		}
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return problems
}

func checkTenant(flow *Flow, options Options) (problems []Problem) {
	options.Logger, options.Progress = nil, nil
	r := newRun(flow, options)
	r.checking = true
	err := diag.Guard(func() error {
		faults, _ := errors.AsType[invalid](r.setUp())
		if r.survey == nil {
			return faults
		}
		for _, s := range r.survey.all() {
			for _, warning := range slices.Concat(s.run.cautions(s.outlook), s.run.nameWarnings(), s.run.writtenPasswords()) {
				r.warn(warning)
			}
			faults = append(faults, s.run.connectionFaults()...)
		}
		return faults.orNil()
	})
	if failure, ok := errors.AsType[*Error](publish(err, r.masker)); ok {
		problems = failure.Problems
	}
	return append(problems, r.tally.result.Warnings...)
}

// connectionFaults resolves the connections that wait for no configurator.
func (r *run) connectionFaults() (faults []error) {
	for _, d := range r.survey.inOrder() {
		planner, ok := d.impl.(builtin.Planner)
		if !ok || len(d.faults)+len(d.pending) > 0 || r.survey.open || slices.ContainsFunc(d.uses, func(mention use) bool {
			entry, known := r.survey.expected.Get(mention.Name)
			return mention.kind == inConnection && (!known || entry.Setter != "" || entry.Value == nil)
		}) {
			continue
		}
		_, err := planner.Databases(r.idleTask(d))
		if unknown, ok := errors.AsType[*vars.UnknownError](err); ok {
			if _, willBeSet := r.survey.expected.Get(unknown.Name); willBeSet {
				continue
			} else if !unknown.Mistaken {
				r.warn(d.Fault(err))
				continue
			}
		}
		faults = append(faults, d.Fault(err))
	}
	return faults
}

// nameWarnings are about parameters, and about secrets that are not set.
func (r *run) nameWarnings() (warnings []error) {
	used := map[string]bool{}
	for _, mention := range r.settings.uses {
		used[mention.Name] = true
	}
	for _, d := range r.survey.inOrder() {
		for _, mention := range d.uses {
			first := !used[mention.Name]
			if used[mention.Name] = true; first && mention.kind != inBody && vars.IsVariable(mention.Name) {
				warnings = append(warnings, d.Fault(mention.Pos.Wrap(r.nameWarning(d, mention))))
			}
		}
	}
	if r.nested {
		return slices.DeleteFunc(warnings, func(err error) bool { return err == nil })
	}
	for name := range r.namedInValues() {
		used[name] = true
	}
	warnings = append(warnings, r.scheduleWarnings(used)...)
	for _, param := range r.flow.file.Params {
		if !used[param.Name] {
			warnings = append(warnings, param.Pos.Errorf("parameter %s is declared but not used", param.Name))
		}
		if looksSecret(param.Name) && param.Type != "bool" {
			warnings = append(warnings, param.Pos.Wrap(secretParameter(param.Name)))
		}
	}
	return slices.DeleteFunc(warnings, func(err error) bool { return err == nil })
}

func (r *run) nameWarning(d *draft, mention use) error {
	name := mention.Name
	entry, known := r.survey.expected.Get(name)
	_, declared := r.flow.param(name)
	switch unknown := r.survey.unknown(d, mention); {
	case project.IsEnv(name) && !known:
		return r.survey.expected.Unknown(name)
	case mention.kind == inScript && !known && !r.survey.open && !strings.HasPrefix(name, "input_") && !slices.Contains(d.script.Assigns, name):
		return fmt.Errorf("the script reads %s, which nothing sets\n%s", name, cmp.Or(r.explainMissing(name), "declare it under `params`, or set it in "+project.FileName))
	case declared || known && !entry.IsParameter() || !known && (unknown == nil || unknown.Mistaken):
		return nil
	case looksSecret(name):
		return secretParameter(name)
	}
	return fmt.Errorf("{%s} is used but not declared, so each run must be given -p %[1]s=VALUE\ndeclare it under `params`, or set it in a configurator", name)
}

func secretParameter(name string) error {
	return fmt.Errorf("parameter %s looks like a secret, and a command line is not private\nuse {ENV_%s} instead", name, strings.ToUpper(name))
}

// namedInValues lists the names in connections, and in text that may become SQL.
func (r *run) namedInValues() map[string]bool {
	var texts []string
	for _, connection := range r.view.Connections {
		texts = append(texts, connection.Text)
	}
	for _, variable := range r.view.Variables {
		texts = append(texts, values.Text(variable.Value()))
	}
	for _, d := range r.survey.configurators {
		if d.script != nil {
			for _, literal := range d.script.Literals {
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
