package flows

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/values"
)

// Yield is for builtin.Task.
func (t *task) Yield(output *values.Dict) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, value := range output.All() {
		t.output.Set(name, value)
	}
}

// publishResult makes how the node ended known to activity('id').
func (t *task) publishResult() {
	if !t.node.Named {
		return
	}
	var output, failure any
	status := t.status
	if t.fault != nil {
		status, failure = Failed, object("message", problemOf(t.fault, t.pass.masker).Message)
	}
	if status == Succeeded || status == Failed {
		all := object("rows", t.rows.Load())
		for name, value := range t.output.All() {
			all.Set(name, value)
		}
		output = all
	}
	entry := vars.Entry{
		Value:  object("output", output, "status", strings.ToUpper(string(status[:1]))+string(status[1:]), "error", failure),
		Origin: template.Computed, Lineage: t.pass.lineageOfTask(t),
	}
	if t.doneBefore && !t.recalled {
		entry.Fault = fmt.Errorf("%q was committed by an earlier attempt, which kept no output\nrun the flow again in place of retrying it", t.node.ID)
	}
	t.adoptVariable(vars.Activity(t.node.ID), entry)
}

// lineageOfTask is that of the variables which shape a task's own fields and its inputs.
func (p *pass) lineageOfTask(t *task) (lineage vars.Lineage) {
	for _, source := range t.upstream() {
		lineage |= outlook{expected: p.vars}.lineageIn(source.draft)
	}
	return lineage
}

// pipeline is what pipeline() gives in this run.
func (r *run) pipeline() vars.Pipeline {
	parameters, global := &values.Dict{}, &values.Dict{}
	entries := r.base.All()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if entry := entries[name]; entry.IsParameter() {
			parameters.Set(name, entry.Value)
		} else if r.view.Variables[name] != nil {
			global.Set(name, entry.Value)
		}
	}
	return vars.Pipeline{Now: r.info.Now, Parameters: parameters, Properties: object(
		"RunId", r.info.ID, "Pipeline", r.flow.Name(), "TriggerTime", r.info.Now.UTC().Format("2006-01-02T15:04:05.0000000Z"),
		"Tenant", r.info.Tenant, "globalParameters", global,
	)}
}
