package plan

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
)

// Cautions are what is worth knowing of a flow that is allowed. Both `check` and `run` give them.
func (p *Plan) Cautions(o Outlook) (warnings []error) {
	for _, d := range o.InOrder() {
		warnings = append(warnings, d.Warnings...)
	}
	target := o.Drafts[p.Target()]
	if target != nil && p.Graph.Instead[target.Node] == nil && o.Feeding(target.Node) == 0 && !p.Open {
		warnings = append(warnings, p.Flow.File.Settings.Get("incremental").Errorf(
			"nothing that feeds %q uses LastDataPoint, so every run reads every row\n"+
				"add a condition such as WHERE %s >= '{LastDataPoint}'", target.ID, p.Settings.Incremental.Column))
	}
	for _, sink := range p.Writers(o) {
		if err := p.clockLookback(o, sink); err != nil {
			warnings = append(warnings, sink.Fault(sink.At("mode").Wrap(err)))
		}
	}
	return warnings
}

var timeSpan = regexp.MustCompile(`timedelta|relativedelta|Timedelta|DateOffset`)

// clockLookback warns of an append whose rows a script chooses by the clock, of which the ledger knows nothing.
func (p *Plan) clockLookback(o Outlook, sink *bind.Draft) error {
	if !sink.Appends() || o.Feeding(sink.Node) != 0 || p.Cleared(o, sink) {
		return nil
	}
	for _, d := range o.Of(flowfile.Upstream(sink.Node)) {
		for _, mention := range d.Uses {
			entry, _ := o.Expected.Get(mention.Name)
			if mention.Kind == bind.InSQL && p.stepsBack(o, entry.Setter) && compares(d, ">=?", mention.Name) && !compares(d, "<=?", `\w+`) {
				return fmt.Errorf("mode: append will duplicate rows: %q reads all that is after {%s}, a lookback of configurator %q, on every run\n"+
					"step back from LastDataPoint in place of the clock, or use mode: %s with keys", d.ID, mention.Name, entry.Setter, sink.Traits().Writes.KeyedMode)
			}
		}
	}
	return nil
}

// compares reports whether a node's SQL has an operator just before a variable. Both are patterns.
func compares(d *bind.Draft, operator, name string) bool {
	comparison := regexp.MustCompile(`[^<>!-]` + operator + `\s*(?:\w+[\s(]*)?'?\{\{?` + name + `\}`)
	return slices.ContainsFunc(d.Queries, func(query nodes.SQL) bool { return comparison.MatchString(query.Text) })
}

// stepsBack reports whether a configurator's script computes with spans of time.
func (p *Plan) stepsBack(o Outlook, configurator string) bool {
	return slices.ContainsFunc(o.InOrder(), func(d *bind.Draft) bool {
		scripted, ok := d.Impl.(builtin.Scripted)
		return ok && d.ID == configurator && timeSpan.MatchString(scripted.Script(p.Flow.Project.Dir).Source)
	})
}

// DeadEnds warns of each transform whose rows nothing reads, in a list of nodes that writes others.
func (p *Plan) DeadEnds() (warnings []error) {
	needed, writes := map[string]bool{}, false
	for _, d := range p.InOrder() {
		writes = writes || d.Writes()
		for _, edge := range d.Dependencies() {
			needed[edge.From.ID] = true
		}
	}
	for _, d := range p.InOrder() {
		_, transforms := d.Impl.(builtin.Fuser)
		_, routes := d.Impl.(nodes.Router)
		if writes && transforms && !routes && d.Type.Role == nodes.Rows && d.Inputs() > 0 && !needed[d.ID] {
			warnings = append(warnings, d.Fault(d.Pos.Errorf("nothing reads its rows, so it changes nothing that is written\n"+
				"list it under the inputs of the next node, or remove it")))
		}
	}
	return warnings
}
