package exec

import (
	"cmp"
	"errors"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// Check returns the faults and warnings that can be found without running a
// script or reaching a database. With no Tenant it checks for each of them.
func Check(flow *bind.Flow, options model.Options) []model.Problem {
	tenants := flow.Project.Tenants()
	if options.Tenant != "" || len(tenants) == 0 {
		tenants = []string{options.Tenant}
	}
	options.Logger, options.Progress = nil, nil
	var problems []model.Problem
	seen, targets := map[model.Problem]bool{}, &Targets{}
	for _, tenant := range tenants {
		options.Tenant = tenant
		for _, problem := range New(flow, options, Config{Targets: targets}).check() {
			if !seen[problem] {
				seen[problem] = true
				problems = append(problems, problem)
			}
		}
	}
	slices.SortStableFunc(problems, func(a, b model.Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return problems
}

func (r *Run) check() (problems []model.Problem) {
	r.Checking = true
	err := diag.Guard(func() error {
		faults, _ := errors.AsType[fault.Invalid](r.setUp())
		if r.plan == nil {
			return faults
		}
		for _, each := range r.plan.All() {
			for _, warning := range slices.Concat(each.Cautions(each.Outlook), each.NameWarnings(), each.DeadEnds(), each.WrittenPasswords()) {
				r.Warn(warning)
			}
			faults = append(faults, r.connectionFaults(each)...)
		}
		return faults.OrNil()
	})
	if failure, ok := errors.AsType[*model.Error](fault.Publish(err, r.Masker)); ok {
		problems = failure.Problems
	}
	return append(problems, r.tally.result.Warnings...)
}

// connectionFaults resolves the connections that wait for no configurator.
func (r *Run) connectionFaults(each *plan.Plan) (faults []error) {
	for _, d := range each.InOrder() {
		planner, ok := d.Impl.(builtin.Planner)
		if !ok || len(d.Faults)+len(d.Pending) > 0 || each.Open || slices.ContainsFunc(d.Uses, func(mention bind.Use) bool {
			entry, known := each.Expected.Get(mention.Name)
			return mention.Kind == bind.InConnection && (!known || entry.Setter != "" || entry.Value == nil)
		}) {
			continue
		}
		_, err := planner.Databases(r.idleTask(d))
		if unknown, ok := errors.AsType[*vars.UnknownError](err); ok {
			if _, willBeSet := each.Expected.Get(unknown.Name); willBeSet {
				continue
			} else if !unknown.Mistaken {
				r.Warn(d.Fault(err))
				continue
			}
		}
		faults = append(faults, d.Fault(err))
	}
	return faults
}
