package flows

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/flows/internal/flowfile"
	"github.com/starflow-etl/starflow/flows/internal/vars"
	"github.com/starflow-etl/starflow/internal/builtin"
	"github.com/starflow-etl/starflow/internal/history"
	"github.com/starflow-etl/starflow/nodes"
)

// redo is the part of a flow that a retry runs.
type redo struct {
	// last is the latest attempt, and before its ledger.
	last   *history.Run
	before ledger
	// scheduled means that the run is one period of a schedule.
	scheduled bool

	// sinks are those to run, and spared the ids of the others.
	sinks  []*draft
	spared []string
	// settled is what the ledger still holds when the retry starts.
	settled map[string]settledSink
	// sources holds, for a node that is to read only some, their names.
	sources map[string][]string
	// backfill, if set, is where a window of several steps goes on from.
	backfill *backfill
	warnings []error
	// within is what was done of the nodes that run others, as [Options.Redo] takes it.
	within *Result
}

// choose picks the sinks and sources. Its error says why they cannot be run safely.
func (x *redo) choose(r *run) error {
	x.settled, x.sources = map[string]settledSink{}, map[string][]string{}
	all := slices.DeleteFunc(r.survey.inOrder(), func(d *draft) bool { return d.Type.Role != nodes.Sink || handlesFailure(d.Node) })
	if len(r.steps) > 1 || x.before.Steps > 1 {
		x.sinks = all
		return x.chooseSteps(r)
	}
	for _, sink := range all {
		x.chooseSink(r, sink)
	}
	if len(x.sinks) == 0 && Status(x.last.Status) == Partial { // what failed was a configurator's input, say
		x.sinks, x.spared, x.within = all, nil, nil
		return x.refuseAny(r, all, "no sink lacks rows of its own, so only the whole flow can be run again")
	}
	if len(x.before.Unsure) > 0 {
		return refusal("run %s stopped while %q was committing, so its rows may or may not be there", x.last.ID, x.before.Unsure[0])
	}
	if x.before.Within && x.last.Result == nil {
		return refusal("run %s died within a foreach, if or run_flow, so what that had committed is not known", x.last.ID)
	}
	return x.chooseSources(r)
}

// handlesFailure reports whether a node runs only if another fails. It belongs to each attempt anew.
func handlesFailure(node *flowfile.Node) bool {
	return slices.ContainsFunc(node.After, func(edge flowfile.Edge) bool {
		return edge.On == flowfile.Failed || edge.On&flowfile.Failed == 0 && !edge.Implied && handlesFailure(edge.From)
	})
}

// recall finds what the latest attempt that ended by itself did within other nodes.
func (x *redo) recall(r *run, attempts []*history.Run) error {
	for _, attempt := range attempts {
		result, err := resultOf(attempt.Result)
		if err != nil {
			return err
		} else if result == nil {
			continue
		}
		x.within = &Result{Windows: result.Windows, Nodes: map[string]*NodeResult{}}
		for _, d := range r.survey.inOrder() {
			if _, runsNodes := d.impl.(container); !runsNodes || handlesFailure(d.Node) {
				continue
			}
			for _, node := range append(d.Within(), d.Node) {
				if before := result.Nodes[node.ID]; before != nil {
					x.within.Nodes[node.ID] = before
				}
			}
		}
		break
	}
	return nil
}

// forget has a node that runs others, and has done so before, run them all again.
func (x *redo) forget(node *flowfile.Node) {
	for _, node := range append(node.Within(), node) {
		if x.within != nil {
			delete(x.within.Nodes, node.ID)
		}
	}
}

func (x *redo) chooseSink(r *run, sink *draft) {
	id, needed := sink.ID, flowfile.Needed(sink.Node)
	was, settled := x.before.Settled[id]
	_, writes := sink.impl.(builtin.Writer)
	_, runsNodes := sink.impl.(container)
	follows := slices.ContainsFunc(x.sinks, func(other *draft) bool { return needed[other.Node] })
	// Were the cursor to move on without it, this sink would never see the rows in between.
	target := r.survey.target()
	if target != nil && r.survey.feeding(sink.Node)&vars.FromCursor != 0 {
		_, moved := x.before.Settled[target.ID]
		follows = follows || !moved
	}
	switch {
	case !settled, was.Idle && was.Run == x.last.ID && Status(x.last.Status) != Partial: // the failure may be why it was idle
	case len(was.Lacks) > 0:
		x.settled[id] = was
	case follows && (was.Idle || r.repeatable(sink) || !writes && !runsNodes):
		x.forget(sink.Node)
	default:
		// One that runs others may have values to give, and spares its own sinks.
		if x.settled[id] = was; !runsNodes || was.Idle || x.within == nil || x.within.Nodes[id] == nil || x.within.Nodes[id].Status != Succeeded {
			x.spared = append(x.spared, id)
		}
		if follows {
			x.warnings = append(x.warnings, sink.Fault(errors.New("this node has committed and may append, so it is not run again and sees none of the retry's rows")))
		}
		return
	}
	x.sinks = append(x.sinks, sink)
}

// chooseSources has each node read what any of its sinks lacks.
func (x *redo) chooseSources(r *run) error {
	whole := map[string]bool{}
	for _, sink := range x.sinks {
		lacks := x.settled[sink.ID].Lacks
		for node := range flowfile.Upstream(sink.Node) {
			whole[node.ID] = whole[node.ID] || len(lacks[node.ID]) == 0
			x.sources[node.ID] = slices.Compact(slices.Sorted(slices.Values(append(x.sources[node.ID], lacks[node.ID]...))))
		}
	}
	maps.DeleteFunc(x.sources, func(id string, names []string) bool { return whole[id] || slices.ContainsFunc(names, isMasked) })
	for _, sink := range x.sinks {
		was, partly := x.settled[sink.ID]
		if !partly || was.Idle || r.repeatable(sink) || r.selfGuarding(sink) {
			continue
		}
		for id, names := range was.Lacks {
			if node, err := r.graph.find(r.flow, id); err != nil || !flowfile.Upstream(sink.Node)[node] || !slices.Equal(names, x.sources[id]) {
				return refusal("%q has the rows of some sources of %q, and the retry cannot read just the others", sink.ID, id)
			}
		}
		if !r.narrowed(sink.Node, func(node *flowfile.Node) bool { return len(was.Lacks[node.ID]) > 0 }) {
			return refusal("%q has committed, and would again be given rows that do not come from the failed sources", sink.ID)
		}
	}
	return nil
}

func isMasked(name string) bool { return strings.Contains(name, "***") }

// narrowed reports whether each row that a node gives stems from one of a chosen node.
func (r *run) narrowed(node *flowfile.Node, chosen func(*flowfile.Node) bool) bool {
	if chosen(node) {
		return true
	}
	var narrow []bool
	for _, input := range node.Inputs {
		narrow = append(narrow, r.narrowed(input.From, chosen))
	}
	if !slices.Contains(narrow, true) || !slices.Contains(narrow, false) {
		return slices.Contains(narrow, true)
	}
	switch how := node.Fields.Get("how"); node.Type.Name {
	case "join":
		return how.IsNull() || how.Text == "inner" || how.Text == "cross" || narrow[0] && strings.HasPrefix(how.Text, "left")
	case "sql":
		keepsEitherSide := regexp.MustCompile(`(?i)\b(union|full|right|except)\b`)
		return narrow[0] && !slices.ContainsFunc(r.survey.drafts[node].queries, func(query nodes.SQL) bool { return keepsEitherSide.MatchString(query.Text) })
	}
	return false
}

// chooseSteps leaves a window of several steps to its backfill file, which it restores if need be.
func (x *redo) chooseSteps(r *run) error {
	was := x.before
	if was.Steps > 0 && (was.Steps != len(r.steps) || !was.From.Equal(r.steps[0].Start) || !was.To.Equal(r.steps[len(r.steps)-1].End)) {
		return x.refuseAny(r, x.sinks, "the flow's window has changed since run "+x.last.ID)
	}
	if len(was.Behind) > 0 {
		fleet := func(node *flowfile.Node) bool { return readingOf(r.survey.drafts[node]).Continues }
		beside := slices.DeleteFunc(slices.Clone(x.sinks), func(sink *draft) bool { return !effectOf(sink).Appends || r.narrowed(sink.Node, fleet) })
		if err := x.refuseAny(r, beside, "each window that a source lacks would be run again with all of its sinks"); err != nil {
			return err
		}
	}
	switch {
	case exists(string(r.backfillFile())) || !was.Wrote:
	case Status(x.last.Status) == Partial && len(was.Behind) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(was.Behind)), isMasked):
		x.backfill = &backfill{Done: was.To, Behind: was.Behind}
	default:
		return x.refuseAny(r, x.sinks, "the record of which windows run "+x.last.ID+" committed is gone")
	}
	return nil
}

// refuseAny refuses unless all of these sinks may be repeated.
func (x *redo) refuseAny(r *run, sinks []*draft, why string) error {
	for _, sink := range sinks {
		if !r.repeatable(sink) && (x.before.Wrote || x.last.RetryOf != "") {
			return refusal("%s, and %q has committed before", why, sink.ID)
		}
	}
	return nil
}

func refusal(format string, args ...any) error {
	return invalid{fmt.Errorf("a retry could write rows twice: %s\n"+
		"look at the target, and load what it lacks with `starflow run` and its --now, --source, --start and --end", fmt.Sprintf(format, args...))}
}

// narrow cuts the run down to what its retry plan chose, if it has one.
func (r *run) narrow() error {
	x := r.options.kin.redo
	if x == nil {
		return nil
	}
	wanted := maps.Clone(r.graph.active)
	for _, node := range r.graph.all {
		for _, input := range node.Inputs {
			delete(wanted, input.From)
		}
		if slices.Contains(x.spared, node.ID) {
			node.Inputs, r.graph.instead[node] = nil, func(context.Context, nodes.Task) error {
				r.tally.node(node.ID, func(node *NodeResult) { node.Message = "done before" })
				return nil
			}
		}
	}
	active := flowfile.Needed(wanted.Sorted()...)
	for node := range r.graph.active {
		if !active[node] {
			r.tally.end(node.ID, Skipped, 0)
		}
	}
	r.graph.active = active
	for _, warning := range x.warnings {
		r.warn(warning)
	}
	if x.backfill != nil {
		return r.backfillFile().Save(x.backfill)
	}
	return nil
}

// selectRetried leaves out the sources that a retry need not read, and reports whether it has any.
func (t *task) selectRetried() bool {
	x := t.pass.options.kin.redo
	if x == nil || len(x.sources[t.node.ID]) == 0 {
		return false
	}
	t.leftOut = map[string]bool{}
	for _, database := range t.databases {
		if !slices.Contains(x.sources[t.node.ID], database.Name) {
			t.leftOut[database.Name] = true
		}
	}
	return true
}
