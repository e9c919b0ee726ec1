package flows

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
)

// writers returns the sinks of an outlook that are to write, and can say how.
func (r *run) writers(o outlook) []*draft {
	return slices.DeleteFunc(o.inOrder(), func(d *draft) bool {
		_, ok := d.impl.(builtin.Writer)
		return !ok || r.graph.instead[d.Node] != nil
	})
}

func effectOf(d *draft) builtin.Effect {
	if writer, ok := d.impl.(builtin.Writer); ok {
		return writer.Effect()
	}
	return builtin.Effect{}
}

// refusals are the combinations of nodes that would destroy rows.
func (r *run) refusals(o outlook) (faults []error) {
	for _, sink := range r.writers(o) {
		faults = append(faults, sink.Fault(r.refuseKeys(o, sink)), sink.Fault(sink.At("mode").Wrap(r.refuseRemoval(o, sink))))
	}
	return faults
}

// refuseKeys covers a sink that reads an extract directly. Behind other nodes,
// the sink itself refuses once it sees its columns.
func (r *run) refuseKeys(o outlook, sink *draft) error {
	keys := effectOf(sink).Keys
	if len(keys) == 0 || len(sink.Node.Inputs) == 0 || o.drafts[sink.Node.Inputs[0].From] == nil {
		return nil
	}
	return sink.At("keys").Wrap(builtin.CheckKeys(keys, readingOf(o.drafts[sink.Node.Inputs[0].From]).SourceColumn))
}

func (r *run) refuseRemoval(o outlook, sink *draft) error {
	effect := effectOf(sink)
	if effect.NeedsWindow && !r.windowed() && !r.checking {
		return fmt.Errorf("%s needs a window\n%s", effect.Removes, r.explainMissing(vars.StartDate))
	}
	// A sink that is named after the run or its bounds starts afresh each time.
	own := o.lineageIn(sink)
	if effect.Removes == "" || slices.ContainsFunc(sink.uses, func(u use) bool { return u.Name == vars.RunID }) {
		return nil
	}
	for _, d := range o.of(flowfile.Upstream(sink.Node)) {
		switch lineage := o.lineageIn(d) &^ own; {
		case lineage&vars.FromCursor != 0:
			return fmt.Errorf("%s removes the rows that its input lacks, and %q is incremental: it gives only the newest (%s)\n"+
				"use mode: %s, or read every row", effect.Removes, d.ID, o.derivation(d, vars.FromCursor), keyedMode(sink.Node))
		case lineage&vars.FromWindow != 0 && !effect.NeedsWindow && (!effect.Overwrites || r.inSteps()):
			return fmt.Errorf("%s removes the rows that its input lacks, and %q gives one window at a time (%s)\n"+
				"use mode: replace_window or upsert", effect.Removes, d.ID, o.derivation(d, vars.FromWindow))
		}
	}
	return nil
}

// derivation says through which variable a node follows the cursor or the window.
func (o outlook) derivation(d *draft, from vars.Lineage) string {
	for _, mention := range d.uses {
		if mention.kind == inConnection || mention.kind == inSkip || o.lineageOf(mention.Name)&from == 0 {
			continue
		}
		if entry, _ := o.expected.Get(mention.Name); entry.Setter != "" {
			bound := map[vars.Lineage]string{vars.FromCursor: vars.LastDataPoint, vars.FromWindow: "the window"}[from]
			return fmt.Sprintf("it uses {%s}, whose configurator %q reads %s", mention.Name, entry.Setter, bound)
		}
		if d.Node == o.tableSource {
			return "its table is read from LastDataPoint on"
		}
		return fmt.Sprintf("it uses {%s}", mention.Name)
	}
	return ""
}

// refusePartial guards a sink that was fed by only some of its sources. It is
// called once they have all ended, before anything is committed.
func (p *pass) refusePartial(sink *task) error {
	sources := slices.DeleteFunc(sink.upstream(), func(t *task) bool { return !t.incomplete() })
	if len(sources) == 0 || p.graph.instead[sink.node] != nil {
		return nil
	}
	column, effect := sink.SourceColumn(), effectOf(sink.draft)
	bySource := column != "" && builtin.SourceField(sink.inputSchema(), column) != "" &&
		!slices.ContainsFunc(sources, func(t *task) bool { return readingOf(t.draft).SourceColumn != column })
	var danger string
	switch read := sink.Coverage().Sources; {
	case effect.Removes != "" && (!bySource || !effect.BySource):
		danger = effect.Removes + " would remove the rows of the others"
	case p.isTarget(sink.node) && !bySource && p.settings.Incremental.By == "":
		danger = "the one cursor would pass the rows of the others"
	case len(effect.Keys) > 0 && column != "" && !bySource:
		danger = "rows made from all of them would be replaced by rows made from some"
	default:
		for _, source := range sources {
			if failed := source.failedSources(); slices.ContainsFunc(failed, func(name string) bool { return slices.Contains(read, name) }) {
				return fmt.Errorf("%q failed to read %s, of which another extract did give rows, so nothing was committed\nrun again",
					source.node.ID, strings.Join(failed, ", "))
			}
		}
		return nil
	}
	return errors.New("only some sources were read, and " + danger + ", so nothing was committed\n" +
		"set source_column on the extract and keep that column, or read every source")
}
