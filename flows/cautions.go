package flows

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// cautions are the ways in which a flow that is allowed may yet miss or repeat
// rows. Both `check` and `run` give them.
func (r *run) cautions(o outlook) (warnings []error) {
	for _, d := range o.inOrder() {
		warnings = append(warnings, d.warnings...)
	}
	for _, sink := range r.writers(o) {
		warnings = append(warnings, sink.Fault(sink.At("mode").Wrap(r.repeats(o, sink))))
	}
	if target := o.drafts[r.survey.target()]; target != nil && r.graph.instead[target.Node] == nil {
		warnings = slices.Concat(warnings, r.cursorCautions(o, target), r.crashCautions(o, target))
	}
	return slices.DeleteFunc(warnings, func(err error) bool { return err == nil })
}

var stepsBack = regexp.MustCompile(`timedelta|relativedelta|Timedelta|DateOffset`)

// repeats warns of an appending sink that will be given the same rows again.
func (r *run) repeats(o outlook, sink *draft) error {
	if !effectOf(sink).Appends {
		return nil
	}
	duplicates := func(why string, args ...any) error {
		return fmt.Errorf("mode: append will duplicate rows: %s\nuse mode: %s with keys", fmt.Sprintf(why, args...), keyedMode(sink.Node))
	}
	for _, d := range o.of(flowfile.Upstream(sink.Node)) {
		for _, mention := range d.uses {
			entry, _ := o.expected.Get(mention.Name)
			fromCursor := mention.kind == inSQL && o.lineageOf(mention.Name)&vars.FromCursor != 0
			switch {
			case fromCursor && r.settings.Incremental.Lookback != "":
				return duplicates("incremental.lookback makes %q read rows that were loaded before", d.ID)
			case fromCursor && entry.Setter != "" && entry.Lineage&vars.FromCursor != 0:
				return duplicates("%q uses {%s}, which configurator %q makes from LastDataPoint, and a lookback reads rows that were loaded before",
					d.ID, mention.Name, entry.Setter)
			case fromCursor && compares(d, ">=", mention.Name):
				return duplicates("with >=, %q reads the rows at the cursor again", d.ID)
			case mention.kind == inSQL && r.stepsBack(o, entry.Setter) && compares(d, ">=?", mention.Name) && !compares(d, "<=?", `\w+`):
				return duplicates("%q reads all that is after {%s}, a lookback of configurator %q, on every run", d.ID, mention.Name, entry.Setter)
			}
		}
	}
	if window := r.settings.Window; window != nil && window.Step > 0 && window.Last > window.Step &&
		r.options.Start == "" && o.feeding(sink.Node)&vars.FromWindow != 0 {
		return duplicates("a run each step reads the window's earlier steps again")
	}
	return nil
}

// stepsBack reports whether a configurator's script does arithmetic on dates.
func (r *run) stepsBack(o outlook, configurator string) bool {
	return slices.ContainsFunc(o.inOrder(), func(d *draft) bool {
		scripted, ok := d.impl.(builtin.Scripted)
		return ok && d.ID == configurator && stepsBack.MatchString(scripted.Script(r.info.ProjectDir).Source)
	})
}

// compares reports whether a node's SQL has an operator just before a variable. Both are patterns.
func compares(d *draft, operator, name string) bool {
	comparison := regexp.MustCompile(`[^<>!-]` + operator + `\s*(?:\w+[\s(]*)?'?\{\{?` + name + `\}`)
	return slices.ContainsFunc(d.queries, func(query nodes.SQL) bool { return comparison.MatchString(query.Text) })
}

func (r *run) cursorCautions(o outlook, target *draft) (warnings []error) {
	incremental := r.settings.Incremental
	if o.feeding(target.Node) == 0 && !r.survey.open {
		warnings = append(warnings, r.flow.file.Settings.Get("incremental").Errorf(
			"nothing that feeds %q uses LastDataPoint, so every run reads every row\n"+
				"add a condition such as WHERE %s >= '{LastDataPoint}'", target.ID, incremental.Column))
	}
	set, _ := cursor.NewSet(incremental, r.settings.zone, nil) // only stored values can fail
	for _, d := range o.leaves(target.Node) {
		if reading := readingOf(d); reading.Many && reading.SourceColumn == "" && incremental.By == "" && o.lineageIn(d)&vars.FromCursor != 0 {
			warnings = append(warnings, d.Fault(fmt.Errorf("this incremental extract has no source_column, so its databases share one cursor, "+
				"and one that falls behind the others loses rows\nadd `source_column: store`, and put that column in the keys of %q", target.ID)))
		}
		if incremental.Lookback == "" && values.Kind(set.Initial()) != "number" && compares(d, ">", vars.LastDataPoint) {
			warnings = append(warnings, d.Fault(d.At("query").Errorf("a bare > misses a row that arrives later with the same %s as the cursor\n"+
				"use >= or incremental.lookback, with mode: %s", incremental.Column, keyedMode(target.Node))))
		}
	}
	return warnings
}

// crashCautions are about the other sinks of incremental rows, which do not commit with the cursor.
func (r *run) crashCautions(o outlook, target *draft) (warnings []error) {
	afterTarget := func(node *flowfile.Node) bool {
		for _, group := range flowfile.Groups(r.graph.active.Sorted()) {
			if slices.Contains(group, node) {
				return false
			} else if slices.Contains(group, target.Node) {
				return true
			}
		}
		return false
	}
	for _, sink := range r.writers(o) {
		switch {
		case sink == target || o.feeding(sink.Node)&vars.FromCursor == 0:
		case afterTarget(sink.Node):
			warnings = append(warnings, sink.Fault(fmt.Errorf("this sink commits after %q has moved the cursor, "+
				"so a crash between the two would leave it short of rows for good\nremove the `after` between them", target.ID)))
		case effectOf(sink).Appends && !r.commitTogether(sink, target):
			warnings = append(warnings, sink.Fault(fmt.Errorf("this sink appends, and commits apart from %q, which holds the cursor, "+
				"so a crash between the two would duplicate its rows\ngive it keys to merge on, or write both to one database", target.ID)))
		}
	}
	return warnings
}

// commitTogether reports whether two sinks are sure to share a transaction.
func (r *run) commitTogether(a, b *draft) bool {
	sameGroup := slices.ContainsFunc(flowfile.Groups(r.graph.active.Sorted()), func(group []*flowfile.Node) bool {
		return slices.Contains(group, a.Node) && slices.Contains(group, b.Node)
	})
	first, _, firstErr := r.destination(a)
	second, _, secondErr := r.destination(b)
	if firstErr == nil && secondErr == nil {
		return sameGroup && first == second
	}
	sameText := func(field string) bool {
		return a.Has(field) && b.Has(field) && a.Fields.Get(field).Text == b.Fields.Get(field).Text
	}
	return sameGroup && (sameText("connection") || sameText("connection_variable"))
}
