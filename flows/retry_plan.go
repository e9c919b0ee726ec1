package flows

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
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
	// appended means that a top-level sink appended rows in that attempt's last step.
	appended bool
	// failedStep is the start of a step of which all that was committed is in within.
	failedStep time.Time
}

// choose picks the sinks and sources. Its error says why they cannot be run safely.
func (x *redo) choose(r *run) error {
	x.settled, x.sources = map[string]settledSink{}, map[string][]string{}
	all := slices.DeleteFunc(r.survey.inOrder(), func(d *draft) bool { return d.Type.Role != nodes.Sink || handlesFailure(d.Node) })
	if len(r.steps) > 1 || x.before.Steps > 1 {
		x.sinks = all
		return cmp.Or(x.refuseDeathWithin(), x.chooseSteps(r))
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
	return cmp.Or(x.refuseDeathWithin(), x.chooseSources(r))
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
