package flows

import (
	"maps"
	"slices"

	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// resultsFor gives nodes their first results. A sink keeps how an earlier
// attempt left it until it runs, so that a third attempt knows what the first did.
func resultsFor(list []*flowfile.Node, earlier *prior) map[string]*NodeResult {
	results := map[string]*NodeResult{}
	for _, node := range list {
		result := &NodeResult{Status: Cancelled}
		if before := earlier.of(node.ID); before != nil {
			result = before.copy()
			result.Rows, result.Seconds, result.Details = 0, 0, nil
			if node.Type.Role != nodes.Sink && before.Status != Partial {
				result.Status = Cancelled
				maps.DeleteFunc(result.Sources, func(_ string, source *SourceResult) bool { return source.Status != Skipped })
			}
			for _, source := range result.Sources {
				source.Rows = 0
			}
		}
		result.Type, results[node.ID] = node.Type.Name, result
	}
	return results
}

// forNodes returns the tally of an item or of another flow. Its warnings are this one's, and its rows add to this one's as they pass.
func (t *tally) forNodes(list []*flowfile.Node, earlier *prior) *tally {
	shown := map[string]int64{}
	return &tally{result: &Result{Nodes: resultsFor(list, earlier)}, masker: t.masker, outer: t, progress: func(event Event) {
		if event.Source == "" && event.Rows != shown[event.Node] {
			t.node(event.Node, func(node *NodeResult) { node.Rows += event.Rows - shown[event.Node] })
			shown[event.Node] = event.Rows
		}
	}}
}

// absorb adds the times and details of an item's tally, which has been settled.
func (t *tally) absorb(item *tally) {
	for id, own := range item.result.Nodes {
		t.node(id, func(node *NodeResult) { node.Seconds += own.Seconds })
		for name, value := range own.Details.All() {
			t.detail(id, name, value)
		}
	}
}

// forgo gives a status to nodes that will not run, and to those within them.
func (t *tally) forgo(earlier *prior, status Status, list ...*flowfile.Node) {
	for _, node := range flowfile.Flatten(list) {
		if before := earlier.of(node.ID); before == nil || before.Status != Succeeded && before.Status != Partial {
			t.end(node.ID, status, 0)
		}
	}
}

// startStep forgets what the sinks committed in the window before, which another attempt would take for this one's.
func (t *tally) startStep(list []*flowfile.Node) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, node := range flowfile.Flatten(list) {
		if result := t.result.Nodes[node.ID]; node.Type.Role == nodes.Sink {
			result.Status, result.Items, result.ItemsSucceeded, result.Nodes = Cancelled, nil, 0, nil
		}
	}
}

func (t *tally) anyPartial(list []*flowfile.Node) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(list, func(node *flowfile.Node) bool { return t.result.Nodes[node.ID].Status == Partial })
}

func (t *tally) snapshot() map[string]*NodeResult {
	t.mu.Lock()
	defer t.mu.Unlock()
	results := map[string]*NodeResult{}
	for id, node := range t.result.Nodes {
		results[id] = node.copy()
	}
	return results
}

// copy shares nothing that a tally changes.
func (n *NodeResult) copy() *NodeResult {
	copied := *n
	copied.Sources = maps.Clone(n.Sources)
	for name, source := range n.Sources {
		copied.Sources[name] = new(*source)
	}
	if n.Details != nil {
		copied.Details = &values.Dict{}
		for name, value := range n.Details.All() {
			copied.Details.Set(name, value)
		}
	}
	return &copied
}
