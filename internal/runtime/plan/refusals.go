package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
)

// Writers returns the sinks of an outlook that are to write.
func (p *Plan) Writers(o Outlook) []*bind.Draft {
	return lists.Filter(o.InOrder(), func(d *bind.Draft) bool { return d.Writes() && p.Graph.Instead[d.Node] == nil })
}

// Refusals are the combinations of nodes that would destroy rows.
func (p *Plan) Refusals(o Outlook) (faults []error) {
	for _, sink := range p.Writers(o) {
		faults = append(faults, sink.Fault(RefuseMany(sink, o.Feeding(sink.Node))))
		faults = append(faults, sink.Fault(p.refuseKeys(o, sink)), sink.Fault(sink.At("mode").Wrap(p.refuseRemoval(o, sink))))
	}
	for _, d := range o.InOrder() {
		faults = append(faults, d.Fault(p.refuseLateContainer(o, d)))
	}
	return faults
}

// RefuseMany covers a load into several databases that would need a record, for each of them, of how far it was fed.
func RefuseMany(sink *bind.Draft, fed vars.Lineage) error {
	switch {
	case !sink.Traits().Writes.Many || len(sink.Node.Inputs) == 0:
		return nil
	case fed&vars.FromCursor != 0:
		return errors.New("a load into several databases cannot follow the cursor: one that was down, or is new, would never get the rows before it\n" +
			"read every row, with mode: upsert, which changes only those that differ")
	case fed&vars.FromWindow != 0 && sink.Appends():
		return errors.New("an append to several databases cannot tell which windows each has been given\nuse mode: replace_window or upsert")
	}
	return nil
}

// refuseKeys covers a sink that reads an extract directly. Behind other nodes,
// the sink itself refuses once it sees its columns.
func (p *Plan) refuseKeys(o Outlook, sink *bind.Draft) error {
	keys := sink.Traits().Writes.Keys
	if len(keys) == 0 || len(sink.Node.Inputs) == 0 || o.Drafts[sink.Node.Inputs[0].From] == nil {
		return nil
	}
	return sink.At("keys").Wrap(builtin.CheckKeys(keys, o.Drafts[sink.Node.Inputs[0].From].Traits().Reads.SourceColumn))
}

func (p *Plan) refuseRemoval(o Outlook, sink *bind.Draft) error {
	effect := sink.Traits().Writes
	if effect.NeedsWindow && !p.Windowed && !p.Checking {
		return fmt.Errorf("%s needs a window\n%s", effect.Removes, p.ExplainMissing(vars.StartDate))
	}
	// A sink that is named after the run or its bounds starts afresh each time.
	own := o.LineageIn(sink)
	if effect.Removes == "" || slices.ContainsFunc(sink.Uses, func(u bind.Use) bool { return u.Name == vars.RunID }) {
		return nil
	}
	for _, d := range o.Of(flowfile.Upstream(sink.Node)) {
		switch lineage := o.LineageIn(d) &^ own; {
		case lineage&vars.FromCursor != 0:
			return fmt.Errorf("%s removes the rows that its input lacks, and %q is incremental: it gives only the newest (%s)\n"+
				"%s", effect.Removes, d.ID, o.derivation(d, vars.FromCursor), keepRows(effect))
		case lineage&vars.FromWindow != 0 && !effect.NeedsWindow && (!effect.Overwrites || p.InSteps):
			return fmt.Errorf("%s removes the rows that its input lacks, and %q gives one window at a time (%s)\n"+
				"use mode: replace_window or upsert", effect.Removes, d.ID, o.derivation(d, vars.FromWindow))
		}
	}
	return nil
}

// derivation says through which variable a node follows the cursor or the window.
func (o Outlook) derivation(d *bind.Draft, from vars.Lineage) string {
	for _, mention := range d.Uses {
		if mention.Kind == bind.InConnection || mention.Kind == bind.InSkip || o.LineageOf(mention.Name)&from == 0 {
			continue
		}
		if entry, _ := o.Expected.Get(mention.Name); entry.Setter != "" {
			bound := map[vars.Lineage]string{vars.FromCursor: vars.LastDataPoint, vars.FromWindow: "the window"}[from]
			return fmt.Sprintf("it uses {%s}, whose configurator %q reads %s", mention.Name, entry.Setter, bound)
		}
		if d.Node == o.TableSource {
			return "its table is read from LastDataPoint on"
		}
		return fmt.Sprintf("it uses {%s}", mention.Name)
	}
	return ""
}

func keepRows(effect nodes.Effect) string {
	if len(effect.Keys) > 0 {
		return "remove " + effect.Removes + ", or read every row"
	}
	return "use mode: " + effect.KeyedMode + ", or read every row"
}

// refuseLateContainer covers the nodes within another, which are given the target's
// cursor. Were they to fail after it has moved, they would never see the rows in between.
func (p *Plan) refuseLateContainer(o Outlook, d *bind.Draft) error {
	target := p.Target()
	if !d.IsContainer() || target == nil || !flowfile.Needed(d.Node)[target] {
		return nil
	}
	readsRows := d.Control().RunsFlow || slices.ContainsFunc(d.Within(), func(node *flowfile.Node) bool { return len(node.Inputs) > 0 })
	for _, mention := range d.Uses {
		if readsRows && o.LineageOf(mention.Name)&vars.FromCursor != 0 {
			return fmt.Errorf("this node reads rows from {%s} on, after %q has moved the cursor, so a failure here would lose them for good\n"+
				"remove the `after`, or give those rows an incremental flow of their own", mention.Name, target.ID)
		}
	}
	return nil
}

// RefuseOuter refuses a parallel loop that sets a variable from outside it.
func RefuseOuter(d *bind.Draft, outer *vars.Table) error {
	for _, name := range d.Assigns {
		if entry, known := outer.Get(name); known && !entry.IsParameter() && d.Control().Parallel && d.Known("batch_count") {
			return fmt.Errorf("this parallel loop sets %s, a variable from outside it, so its items would overwrite each other's value\n"+
				"give the items a name of their own and read activity('%s').output.value, or set batch_count: 1", name, d.ID)
		}
	}
	return nil
}

// refuseSharedOverwrite refuses a sink within the loop by which each item would remove the rows of the others.
// A sequential loop may do that to a table which a later node of the item empties.
func (p *Plan) refuseSharedOverwrite(d *bind.Draft) (faults []error) {
	own := func(mention bind.Use) bool {
		_, outer := p.Expected.Get(mention.Name)
		return !outer || !vars.IsVariable(mention.Name) || slices.Contains(d.Assigns, mention.Name)
	}
	for _, body := range p.Bodies(d) {
		for _, sink := range body.Writers(body.Certain()) {
			bySource := func(source *bind.Draft) bool { // delete_missing keeps to the sources that were read
				return len(sink.Traits().Writes.Keys) > 0 && source.Traits().Reads.SourceColumn != ""
			}
			followed := slices.ContainsFunc(body.InOrder(), func(other *bind.Draft) bool { return other != sink && flowfile.Needed(other.Node)[sink.Node] })
			if effect := sink.Traits().Writes; effect.Removes != "" && !slices.ContainsFunc(sink.Uses, own) && (d.Control().Parallel || !followed) &&
				!slices.ContainsFunc(body.Leaves(sink.Node), bySource) {
				faults = append(faults, sink.Fault(sink.At("mode").Errorf("every item of %q writes to this one target, so with %s each would remove the rows of the others\n"+
					"name the target after item(), or use mode: upsert", d.ID, effect.Removes)))
			}
		}
	}
	return faults
}
