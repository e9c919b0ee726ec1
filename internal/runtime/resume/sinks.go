// Package resume says what is left to do, given a plan and the ledger: which sinks
// run, which sources and items they lack, and where each reading starts.
// It reaches no database and reads no clock.
package resume

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/lists"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

// Attempt is one run of a job.
type Attempt struct {
	Job   ledger.Job
	Run   string
	Clock time.Time
	// Only is the run's --source.
	Only []string
	// Unproven, if set, says why the receipts may not show all that has been committed since the job began.
	Unproven string
}

// Sink is a sink, with what the ledger says of it.
type Sink struct {
	Node *flowfile.Node
	// Repeatable means that running it again puts no row there twice.
	Repeatable bool
	// Ended means that this attempt is done with it.
	Ended bool
	// Receipt is the job's own, or nil. Others are those of runs that read the same period.
	Receipt *ledger.Receipt
	Others  []ledger.Receipt
}

// Action is what an attempt does with a sink.
type Action int

// The actions.
const (
	// Run is for a sink that has not committed, or a container that has work left.
	Run Action = iota
	Skip
	// Narrow gives it only the sources that it lacks.
	Narrow
	// Again runs all of it once more, since what it reads has changed.
	Again
)

// Decision is an action, with the sources to read for Narrow and the reason for Skip.
type Decision struct {
	Action Action
	Lacks  map[string][]string
	Why    string
}

// DoneBefore is why a sink is skipped that its own job has committed.
const DoneBefore = "done before"

// Sinks decides for each sink of a list, given in the order of the flow. Its error says what could be written twice.
func Sinks(attempt Attempt, sinks []Sink) (map[*flowfile.Node]Decision, error) {
	decisions := map[*flowfile.Node]Decision{}
	for i, sink := range sinks {
		decision, err := attempt.decide(sink, sinks[:i], decisions)
		if err == nil && !sink.Repeatable && decision.Action != Skip && !HandlesFailure(sink.Node) {
			decision, err = attempt.compare(sink, decision)
		}
		if err != nil {
			return nil, sink.Node.Fault(err)
		}
		decisions[sink.Node] = decision
	}
	return decisions, nil
}

func (a Attempt) decide(sink Sink, earlier []Sink, decisions map[*flowfile.Node]Decision) (Decision, error) {
	receipt, done := sink.Receipt, Decision{Action: Skip, Why: DoneBefore}
	switch {
	case sink.Ended:
		return done, nil
	case receipt == nil, receipt.Doubt && sink.Repeatable:
		return Decision{}, nil
	case receipt.Doubt:
		return Decision{}, Refusal("run %s stopped while %q was committing, so its changes may or may not be there", receipt.Run, sink.Node.ID)
	case receipt.Run == a.Run && !receipt.Unfinished:
		return done, nil
	case HandlesFailure(sink.Node):
		return Decision{Action: Again}, nil
	}
	for _, before := range earlier {
		switch decision := decisions[before.Node]; {
		case !reads(sink.Node, before.Node):
		case before.Receipt == nil && decision.Action == Run && awaitsAnyOutcome(sink.Node, before.Node):
			return Decision{Action: Again}, nil
		case !changed(before, decision, receipt):
		case sink.Repeatable:
			return Decision{Action: Again}, nil
		default:
			return Decision{}, Refusal("%q has committed, and would have to run again to see what the retry gives %q\n"+
				"if running it twice does no harm, set `repeatable: true` on its statements", sink.Node.ID, before.Node.ID)
		}
	}
	switch {
	case receipt.Unfinished:
		return Decision{}, nil
	case len(receipt.Lacks) > 0:
		return Decision{Action: Narrow, Lacks: receipt.Lacks}, nil
	}
	return done, nil
}

// reads reports whether a sink's rows or statements can depend on what another has written.
func reads(sink, other *flowfile.Node) bool {
	for node := range flowfile.Upstream(sink) {
		if len(node.Inputs) == 0 && flowfile.Needed(node)[other] {
			return true
		}
	}
	return false
}

func awaitsAnyOutcome(sink, other *flowfile.Node) bool {
	return slices.ContainsFunc(sink.After, func(edge flowfile.Edge) bool { return edge.From == other && edge.Conditional() })
}

// changed reports whether a sink has written since a receipt, or is about to.
func changed(sink Sink, decision Decision, since *ledger.Receipt) bool {
	if sink.Receipt == nil {
		return false
	}
	return decision.Action != Skip || sink.Receipt.Run != since.Run && sink.Receipt.Time.After(since.Time)
}

// HandlesFailure reports whether a node runs only if another fails. It belongs to each attempt anew.
func HandlesFailure(node *flowfile.Node) bool {
	return slices.ContainsFunc(node.After, func(edge flowfile.Edge) bool {
		return edge.On == flowfile.Failed || edge.On&flowfile.Failed == 0 && !edge.Implied && HandlesFailure(edge.From)
	})
}

// compare looks for a later run that gave the sink the rows that this attempt would.
func (a Attempt) compare(sink Sink, decision Decision) (Decision, error) {
	if a.Unproven != "" {
		return decision, Refusal("%s, and %q cannot be repeated", a.Unproven, sink.Node.ID)
	}
	wanted := a.Only
	if decision.Action == Narrow {
		wanted = Sources(decision.Lacks)
	}
	var unsure error
	for _, other := range sink.Others {
		read := func(source string) bool {
			return (len(other.Only) == 0 || slices.Contains(other.Only, source)) && !slices.Contains(Sources(other.Lacks), source)
		}
		given := lists.Filter(wanted, read)
		all := len(given) == len(wanted) && (len(wanted) > 0 || len(other.Only)+len(other.Lacks) == 0)
		switch {
		case other.Job == a.Job.String(), other.Time.Before(a.Job.Started), len(wanted) > 0 && len(given) == 0:
		case all && other.Clock.Equal(a.Clock) && !other.Doubt:
			return Decision{Action: Skip, Why: fmt.Sprintf("run %s has since loaded the same rows", other.Run)}, nil
		default:
			unsure = Refusal("run %s has committed since, and may have given %q the same ones", other.Run, sink.Node.ID)
		}
	}
	return decision, unsure
}

// Sources lists the names in a receipt's Lacks.
func Sources(lacks map[string][]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(lacks))...))))
}

// Refusal is the error for work that cannot be resumed safely.
func Refusal(format string, args ...any) error {
	return fmt.Errorf("a retry could write rows twice: %s\n"+
		"look at the target, and load what it lacks with `starflow run` and its --now, --source, --start and --end", fmt.Sprintf(format, args...))
}
