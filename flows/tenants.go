package flows

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/state"
)

// destination is where a sink writes, by the variables that the run starts with.
func (r *run) destination(sink *draft) (transaction, target string, err error) {
	return sink.impl.(builtin.Writer).Destination(r.idleTask(sink))
}

// idleTask can resolve a node's connections, but not run it.
func (r *run) idleTask(d *draft) *task {
	return &task{pass: &pass{run: r, vars: r.base}, node: d.Node, draft: d}
}

// sharedTargets refuses a target that the project file gives to another tenant
// too. One that a configurator or a parameter names is left to [pass.claim].
func (r *run) sharedTargets() (faults []error) {
	if r.info.Tenant == "" {
		return nil
	}
	var others []*run
	for _, sink := range r.writers(r.survey.certain()) {
		_, target, err := r.destination(sink)
		if err != nil || effectOf(sink).TenantColumn != "" || slices.ContainsFunc(sink.uses, r.variesByRun) {
			continue
		}
		if others == nil {
			others = r.otherTenants()
		}
		for _, other := range others {
			theirs := r.flow.draft(sink.Node, other.base.Lookup)
			if _, theirTarget, err := other.destination(theirs); err == nil && len(theirs.faults) == 0 && theirTarget == target {
				faults = append(faults, sink.Fault(sharedTargetError(r.info.Tenant, other.info.Tenant)))
				break
			}
		}
	}
	return faults
}

func (r *run) variesByRun(mention use) bool {
	entry, _ := r.survey.expected.Get(mention.Name)
	_, given := r.options.Params[mention.Name]
	return entry.Setter != "" || given
}

// otherTenants returns a run, with its variables set, for each other tenant that can have one.
func (r *run) otherTenants() []*run {
	others := []*run{}
	for _, tenant := range r.flow.Tenants() {
		other := newRun(r.flow, Options{Tenant: tenant, Params: r.options.Params, Environ: r.options.Environ, Now: r.options.Now})
		other.checking = true
		if tenant != r.info.Tenant && other.setVariables() == nil {
			others = append(others, other)
		}
	}
	return others
}

func sharedTargetError(tenant, other string) error {
	return fmt.Errorf("tenants %q and %q write to the same target, where each would overwrite the other's rows and cursor\n"+
		"give each its own, with {Tenant} in its name or a connection of its own, or set tenant_column on a load",
		min(tenant, other), max(tenant, other))
}

// claim refuses a target that another tenant has written to from this project.
// It returns the file in which to record this tenant, or "".
func (p *pass) claim(sink *task) (state.File, error) {
	writer, ok := sink.draft.impl.(builtin.Writer)
	if !ok || p.info.Tenant == "" || writer.Effect().TenantColumn != "" {
		return "", nil
	}
	_, target, err := writer.Destination(sink)
	if err != nil {
		return "", err
	}
	file, rival, err := p.ownership(target)
	if rival != "" {
		return "", invalid{sink.node.Fault(fmt.Errorf("%w\nif the target is no longer %[2]s's, delete %s", sharedTargetError(p.info.Tenant, rival), rival, file))}
	}
	return file, err
}

// ownership returns the file that records a target's tenant, or "" if that is
// this one already. The rival is another tenant of the project that holds it.
func (p *pass) ownership(target string) (file state.File, rival string, err error) {
	file, owner := p.state.File("owners", target), ""
	if err := file.Load(&owner); err != nil || owner == p.info.Tenant {
		return "", "", err
	}
	if slices.Contains(p.flow.Tenants(), owner) {
		rival = owner
	}
	return file, rival, nil
}

// ClaimTable is for builtin.Task. A script commits as it goes, so its claim is made at once.
func (t *task) ClaimTable(ctx context.Context, name string) error {
	p := t.pass
	if p.info.Tenant == "" {
		return nil
	}
	target, err := p.flow.project.Locate(name, p.vars.Lookup)
	if err != nil {
		return err
	}
	unlock, err := p.state.File("locks", "owners").Lock(ctx, time.Minute, func() {})
	if err != nil {
		return err
	}
	defer unlock()
	file, rival, err := p.ownership(target)
	if file == "" {
		return err
	}
	if rival != "" {
		return fmt.Errorf("the table %s was written by tenant %q, whose rows %q would overwrite\n"+
			"give each its own, with {Tenant} in the project's lake, or set shared: true if the script keeps their rows apart\n"+
			"if the table is no longer %[2]s's, delete %[4]s", name, rival, p.info.Tenant, file)
	}
	return file.Save(p.info.Tenant)
}
