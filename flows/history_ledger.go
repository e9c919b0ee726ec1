package flows

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// ledger is what a retry needs to know of a run: what it was asked to do, and
// how much of that it and its earlier attempts have done.
type ledger struct {
	Params map[string]stored.Value `json:"params,omitempty"`
	// Withheld are the parameters that were given a secret, which a retry must be given again.
	Withheld []string `json:"withheld,omitempty"`
	Start    string   `json:"start,omitempty"`
	End      string   `json:"end,omitempty"`
	Sources  []string `json:"sources,omitempty"`
	// From and To are the readings that bound the window, and Steps how many it has.
	From  time.Time `json:"from,omitzero"`
	To    time.Time `json:"to,omitzero"`
	Steps int       `json:"steps,omitempty"`

	// Wrote means that this attempt committed something, or began to.
	Wrote bool `json:"wrote,omitempty"`
	// Settled holds the sinks that have ended well, and Unsure those whose commit
	// was not seen to end. A window of several steps has its backfill file instead.
	Settled map[string]settledSink `json:"settled,omitempty"`
	Unsure  []string               `json:"unsure,omitempty"`
	// Within means that this attempt began to commit, within another node, what cannot be repeated.
	// Only its result says how far it came.
	Within bool `json:"within,omitempty"`
	// Behind is as in [backfill].
	Behind map[string]time.Time `json:"behind,omitempty"`
}

type settledSink struct {
	// Run is the attempt in which it ended so.
	Run string `json:"run"`
	// Idle means that it was skipped, or stopped for want of rows.
	Idle bool `json:"idle,omitempty"`
	// Lacks holds, for each node above it, the sources that failed.
	Lacks map[string][]string `json:"lacks,omitempty"`
}

// carry starts a retry's ledger from what had been done before it.
func (l *ledger) carry(redo *redo) {
	l.Settled = maps.Clone(redo.settled)
}

// describe notes what the run was asked to do, and returns its parameters, masked.
func (l *ledger) describe(r *run) *values.Dict {
	l.Start, l.End, l.Sources, l.Steps = r.options.Start, r.options.End, r.maskNames(r.options.Sources), len(r.steps)
	if l.Steps > 0 {
		l.From, l.To = r.steps[0].Start, r.steps[l.Steps-1].End
	}
	params := map[string]any{}
	for _, param := range r.flow.file.Params {
		if !param.Required {
			params[param.Name] = param.Default
		}
	}
	maps.Copy(params, r.options.Params)
	shown := &values.Dict{}
	l.Params, l.Withheld = map[string]stored.Value{}, nil
	for _, name := range slices.Sorted(maps.Keys(params)) {
		value, err := values.Of(params[name])
		masked := r.masker.MaskValue(hideNamedSecrets(name, value))
		// With no variables, the run never learnt which texts are secrets.
		if err != nil || r.base == nil {
			masked = "***"
		}
		if shown.Set(name, masked); bytes.Equal(values.JSON(masked), values.JSON(value)) {
			l.Params[name] = stored.Of(value)
		} else if _, given := r.options.Params[name]; given {
			l.Withheld = append(l.Withheld, name)
		}
	}
	return r.keptDict(shown)
}

// hideNamedSecrets hides, at any depth and however short, what is named like a secret.
func hideNamedSecrets(name string, value any) any {
	if _, flag := value.(bool); looksSecret(name) && !flag && value != nil {
		return "***"
	}
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = hideNamedSecrets("", item)
		}
		return list
	case *values.Dict:
		dict := &values.Dict{}
		for key, item := range value.All() {
			dict.Set(key, hideNamedSecrets(key, item))
		}
		return dict
	}
	return value
}

func (r *run) maskNames(names []string) (masked []string) {
	for _, name := range names {
		masked = append(masked, r.masker.MaskMessage(name))
	}
	return masked
}

// repeatable reports whether running a sink again cannot put a row there twice.
func (r *run) repeatable(sink *draft) bool {
	if writer, ok := sink.impl.(builtin.Writer); ok {
		return !writer.Effect().Appends && !sink.pending["mode"]
	}
	for _, body := range r.survey.bodies(sink) {
		if slices.ContainsFunc(body.inOrder(), func(d *draft) bool { return d.Type.Role == nodes.Sink && !body.run.repeatable(d) }) {
			return false
		}
	}
	return len(sink.Bodies) > 0
}

// selfGuarding reports whether a sink holds the cursor by which its own rows are chosen.
func (r *run) selfGuarding(sink *draft) bool {
	return r.isTarget(sink.Node) && r.survey.feeding(sink.Node)&vars.FromCursor != 0
}

// doubt notes that some sinks are about to commit. It reports whether a retry
// could go wrong if the process died with that unsaved.
func (l *ledger) doubt(sinks []*task) (urgent bool) {
	for _, t := range sinks {
		switch {
		case t.pass.repeatable(t.draft):
		case t.pass.inner():
			urgent, l.Within = urgent || !l.Within, true
		case len(t.pass.steps) > 1:
			urgent = urgent || !l.Wrote
		case !t.pass.selfGuarding(t.draft):
			l.Unsure, urgent = appendNew(l.Unsure, t.node.ID), true
		}
	}
	l.Wrote = true
	return urgent
}

// settle notes how a sink ended.
func (l *ledger) settle(t *task) {
	l.Wrote = l.Wrote || t.status == Succeeded && !t.isContainer() // it may have joined no transaction
	if len(t.pass.steps) > 1 || t.status != Succeeded && t.status != Skipped && t.status != Stopped {
		return
	}
	before, wasSettled := l.Settled[t.node.ID]
	sink := settledSink{Run: t.pass.info.ID, Idle: t.status != Succeeded && (before.Idle || !wasSettled), Lacks: map[string][]string{}}
	for _, source := range t.upstream() {
		if failed := source.failedSources(); len(failed) > 0 {
			sink.Lacks[source.node.ID] = t.pass.maskNames(failed)
		}
	}
	if t.status == Skipped && wasSettled && !before.Idle { // it still lacks what it lacked
		return
	}
	if l.Settled == nil {
		l.Settled = map[string]settledSink{}
	}
	l.Settled[t.node.ID] = sink
	l.Unsure = slices.DeleteFunc(l.Unsure, func(id string) bool { return id == t.node.ID })
}

// noteBehind notes the step at which each source first failed.
func (l *ledger) noteBehind(p *pass) {
	if len(p.steps) < 2 {
		return
	}
	for _, t := range p.tasks {
		for _, source := range p.maskNames(t.failedSources()) {
			if l.Behind == nil {
				l.Behind = map[string]time.Time{}
			}
			if _, known := l.Behind[source]; !known {
				l.Behind[source] = p.step.Start
			}
		}
	}
}
