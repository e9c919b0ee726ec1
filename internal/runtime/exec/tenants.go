package exec

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// Targets remembers where each tenant's sinks write, so that the runs of all tenants work it out once.
type Targets struct {
	mu sync.Mutex
	// runs has a run for each tenant, by flow, and tenants the tenants that write to each address, by sink.
	runs    map[*bind.Flow][]*Run
	tenants map[*tree.Node]map[string][]string
}

// idleTask can resolve a node's connections, but not run it.
func (r *Run) idleTask(d *bind.Draft) *task {
	return (&pass{Run: r, vars: r.Base}).newTask(d)
}

// fixedSinks are those whose targets the project file alone decides, and that have one tenant each.
func (r *Run) fixedSinks() (sinks []*bind.Draft) {
	for _, each := range r.plan.All() {
		varies := func(mention bind.Use) bool {
			entry, _ := each.Expected.Get(mention.Name)
			_, given := r.Params[mention.Name]
			return entry.Setter != "" || given || !vars.IsVariable(mention.Name) || mention.Name == vars.RunID
		}
		for _, sink := range each.Writers(each.Certain()) {
			if sink.Traits().Writes.TenantColumn == "" && !slices.ContainsFunc(sink.Uses, varies) {
				sinks = append(sinks, sink)
			}
		}
	}
	return sinks
}

// sharedTargets refuses a target that the project file gives to another tenant too. The ledger's owner covers the rest.
func (r *Run) sharedTargets() (faults fault.Invalid) {
	if r.Tenant == "" {
		return nil
	}
	for _, sink := range r.fixedSinks() {
		address, err := r.idleTask(sink).address()
		if err != nil || address == "" {
			continue
		}
		writers := r.Targets.writers(r, sink)[address]
		if at := slices.IndexFunc(writers, func(tenant string) bool { return tenant != r.Tenant }); at >= 0 {
			faults = append(faults, sink.Fault(sharedTargetError(r.Tenant, writers[at])))
		}
	}
	return faults
}

func (t *Targets) writers(r *Run, sink *bind.Draft) map[string][]string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.runs == nil {
		t.runs, t.tenants = map[*bind.Flow][]*Run{}, map[*tree.Node]map[string][]string{}
	}
	if known := t.tenants[sink.Source]; known != nil {
		return known
	}
	if t.runs[r.Flow] == nil {
		t.runs[r.Flow] = r.everyTenant()
	}
	byAddress := map[string][]string{}
	for _, other := range t.runs[r.Flow] {
		theirs := r.Flow.Draft(sink.Node, other.Base.Lookup)
		if address, err := other.idleTask(theirs).address(); err == nil && len(theirs.Faults) == 0 {
			byAddress[address] = append(byAddress[address], other.Tenant)
		}
	}
	t.tenants[sink.Source] = byAddress
	return byAddress
}

// everyTenant returns a run, with its variables set, for each tenant that can have one.
func (r *Run) everyTenant() (runs []*Run) {
	for _, tenant := range r.Flow.Project.Tenants() {
		other := New(r.Flow, model.Options{Tenant: tenant, Params: r.Params, Environ: r.Environ, Now: r.options.Now}, Config{})
		other.Checking = true
		if other.SetVariables() == nil {
			runs = append(runs, other)
		}
	}
	return runs
}

// hintAtTenant explains a failure that may come of a forgotten --tenant.
func (r *Run) hintAtTenant(err error) error {
	tenants := r.Flow.Project.Tenants()
	_, refused := errors.AsType[fault.Invalid](err)
	if err == nil || refused || r.Tenant != "" || len(tenants) == 0 {
		return err
	}
	direct := func(mention bind.Use) bool { return mention.Name == vars.Tenant }
	named := func(c nodes.Connection) bool { return strings.Contains(r.View.Connections[c.Text].Text, "{Tenant}") }
	for _, d := range r.plan.Drafts {
		if slices.ContainsFunc(d.Uses, direct) || slices.ContainsFunc(d.Connections, named) {
			return fmt.Errorf("%w\nthis run has no tenant, so {Tenant} is empty: did you mean to pass --tenant (%s)?", err, units.Names(tenants))
		}
	}
	return err
}

func sharedTargetError(tenant, other string) error {
	return fmt.Errorf("tenants %q and %q write to the same target, where each would overwrite the other's rows and cursor\n"+
		"give each its own, with {Tenant} in its name or a connection of its own, or set tenant_column on a load",
		min(tenant, other), max(tenant, other))
}

// CheckTenants asks the servers which tables the tenants' sinks mean, and refuses two that mean the same.
// It leaves every other fault to the tenants' own runs.
func CheckTenants(ctx context.Context, flow *bind.Flow, tenants []string, options model.Options, targets *Targets) error {
	alike := map[string][]*task{}
	options.Logger, options.Progress = nil, nil
	for _, tenant := range tenants {
		options.Tenant = tenant
		r := New(flow, options, Config{Targets: targets})
		if ctx.Err() != nil || diag.Guard(r.setUp) != nil {
			continue
		}
		for _, sink := range r.fixedSinks() {
			t := r.idleTask(sink)
			if name := t.likeness(); name != "" {
				alike[name] = append(alike[name], t)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(alike)) {
		if err := refuseSameTable(ctx, alike[name]); err != nil {
			return err
		}
	}
	return nil
}

// likeness is the same for two spellings of one table in a database, and mostly differs between tables.
func (t *task) likeness() string {
	databases, _ := t.allDatabases()
	table := t.draft.Traits().Writes.Table
	if len(databases) != 1 || table == "" {
		return ""
	}
	last := strings.Trim(table[strings.LastIndex(table, ".")+1:], "\"`[]")
	return strings.ToLower(filepath.Base(databases[0].Config.Database) + "/" + last)
}

func refuseSameTable(ctx context.Context, sinks []*task) error {
	if len(sinks) < 2 {
		return nil
	}
	var asking errgroup.Group
	asking.SetLimit(sinks[0].Limits().ConnectionsPerHost)
	for _, t := range sinks {
		asking.Go(func() error {
			defer t.pass.resources.each(func(resource io.Closer) { _ = resource.Close() })
			t.draft.Limits.Retry.Count = 0
			return diag.Guard(func() error {
				return t.visit(ctx, func(target nodes.Target) error { return t.describe(ctx, target) })
			})
		})
	}
	_ = asking.Wait() // a target that cannot be reached fails its own tenant's run
	owners := map[[2]string]string{}
	for _, t := range sinks {
		if t.info == nil || t.info.Place == "" {
			continue
		}
		table := [2]string{t.info.Place, t.info.Name}
		if owner, taken := owners[table]; taken && owner != t.pass.Tenant {
			return fault.Invalid{t.node.Fault(sharedTargetError(owner, t.pass.Tenant))}
		}
		owners[table] = t.pass.Tenant
	}
	return nil
}
