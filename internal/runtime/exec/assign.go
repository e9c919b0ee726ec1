package exec

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

func (t *task) Table() *vars.Table { return t.vars }

func (t *task) Assign() (any, error) {
	name, entry, err := t.assignment(t.vars)
	if err == nil {
		t.adoptVariable(name, entry)
	}
	return entry.Value, err
}

// assignment works out the variable of a builtin.Assigner from a table.
func (t *task) assignment(table *vars.Table) (name string, entry vars.Entry, err error) {
	assigner := t.draft.Impl.(builtin.Assigner)
	name, _ = assigner.Assigns()
	entry, err = assigner.Entry(table)
	bind.MaskWithin(t.pass.Masker, name, entry.Value)
	entry.Setter, entry.Assigned, entry.Dir = t.node.ID, true, filepath.Dir(t.pass.Flow.File.Path)
	entry.Lineage = plan.Outlook{Expected: table}.LineageIn(t.draft)
	return name, entry, err
}

// adoptVariable sets a variable that the node, or one within it, has worked out.
func (t *task) adoptVariable(name string, entry vars.Entry) {
	p := t.pass
	p.vars.Put(name, entry)
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.entries == nil {
		t.entries = map[string]vars.Entry{}
	}
	t.entries[name], p.configured = entry, lists.AppendNew(p.configured, t)
}

// unsetVariables takes back what the node has set, so that another attempt does not count or append twice.
func (t *task) unsetVariables(before map[string]vars.Entry) {
	for name := range t.entries {
		if entry, known := before[name]; known {
			t.pass.vars.Put(name, entry)
		} else {
			t.pass.vars.Delete(name)
		}
	}
	t.pass.mu.Lock()
	defer t.pass.mu.Unlock()
	clear(t.entries)
}

// replayEntries puts what a control node gave into the table of one source.
// What derives from the cursor is worked out again, or else is not to be had:
// the overall cursor would make that source lose rows.
func (t *task) replayEntries(table *vars.Table) error {
	for name, entry := range t.entries {
		var err error
		if _, assigns := t.draft.Impl.(builtin.Assigner); assigns && vars.IsVariable(name) && entry.Lineage&vars.FromCursor != 0 {
			_, entry, err = t.assignment(table)
		} else if entry.Lineage&vars.FromCursor != 0 {
			entry.Fault = fmt.Errorf("%s derives from LastDataPoint, which differs between the sources\nwork it out in a configurator, or in a set_variable outside any loop", name)
		}
		if err != nil {
			return err
		}
		table.Put(name, entry)
	}
	return nil
}

func (t *task) Yield(output *values.Dict) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, value := range output.All() {
		t.output.Set(name, value)
	}
}

// publishResult makes how the node ended known to activity('id').
func (t *task) publishResult() {
	if !t.node.Named || t.pass.tasks[t.node] != t {
		return
	}
	var output, failure any
	status := t.status
	if t.fault != nil {
		status, failure = model.Failed, builtin.Object("message", fault.Problem(t.fault, t.pass.Masker).Message)
	}
	if status == model.Succeeded || status == model.Failed {
		all := builtin.Object("rows", t.rows.Load())
		for name, value := range t.output.All() {
			all.Set(name, value)
		}
		output = all
	}
	t.adoptVariable(vars.Activity(t.node.ID), vars.Entry{
		Value:  builtin.Object("output", output, "status", strings.ToUpper(string(status[:1]))+string(status[1:]), "error", failure),
		Origin: template.Computed, Lineage: t.feeding(),
	})
}

// feeding is the lineage of the variables which shape a task's own fields and its inputs.
func (t *task) feeding() (lineage vars.Lineage) {
	for _, source := range t.upstream() {
		lineage |= t.pass.lineageIn(source.draft)
	}
	return lineage
}

// sets are the variables that the pass's own nodes have set.
func (p *pass) sets() map[string]vars.Entry {
	entries := map[string]vars.Entry{}
	if p == nil {
		return entries
	}
	for _, t := range p.configured {
		for _, name := range slices.Concat(t.sets.Keys(), slices.Collect(maps.Keys(t.entries))) {
			if vars.IsVariable(name) {
				entries[name], _ = p.vars.Get(name)
			}
		}
	}
	return entries
}
