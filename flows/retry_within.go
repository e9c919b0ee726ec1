package flows

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/nodes"
)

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
			_, runsNodes := d.impl.(container)
			_, writes := d.impl.(builtin.Writer)
			// In a window of several steps, a step's loads are all run again, but not its statements.
			statement := len(r.steps) > 1 && d.Type.Role == nodes.Sink && !writes
			if before := result.Nodes[d.ID]; before != nil && effectOf(d).Appends && (before.Status == Succeeded || before.InDoubt) {
				x.appended = true
			}
			if !runsNodes && !statement || handlesFailure(d.Node) {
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
func (x *redo) refuseDeathWithin() error {
	if x.before.Within && x.last.Result == nil {
		return refusal("run %s died within a foreach, if or run_flow, so what that had committed is not known", x.last.ID)
	}
	return nil
}
