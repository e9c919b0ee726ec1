package exec

import (
	"cmp"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/values"
)

// resultsFor gives nodes their first results.
func resultsFor(list []*flowfile.Node) map[string]*model.NodeResult {
	results := map[string]*model.NodeResult{}
	for _, node := range list {
		results[node.ID] = &model.NodeResult{Type: node.Type.Name, Status: model.Cancelled}
	}
	return results
}

// forNodes returns the tally of an item or of another flow. Its warnings are this one's, and its rows add to this one's as they pass.
func (t *tally) forNodes(list []*flowfile.Node) *tally {
	shown := map[string]int64{}
	return &tally{result: &model.Result{Nodes: resultsFor(list)}, masker: t.masker, outer: t, progress: func(event model.Event) {
		if event.Source == "" && event.Rows != shown[event.Node] {
			t.node(event.Node, func(node *model.NodeResult) { node.Rows += event.Rows - shown[event.Node] })
			shown[event.Node] = event.Rows
		}
	}}
}

// gravity orders the ways in which an item can leave a node or a source.
var gravity = []model.Status{model.Skipped, model.Stopped, model.Cancelled, model.Succeeded, model.Partial, model.Failed}

func graver(a, b model.Status) model.Status {
	if slices.Index(gravity, b) > slices.Index(gravity, a) {
		return b
	}
	return a
}

// absorb adds all but the rows and the statuses of an item's nodes, which have ended.
func (t *tally) absorb(item map[string]*model.NodeResult) {
	for id, own := range item {
		t.node(id, func(node *model.NodeResult) { addResult(node, own) })
	}
}

func addResult(sum, part *model.NodeResult) {
	sum.Seconds += part.Seconds
	sum.Tables = model.AddTables(sum.Tables, part.Tables...)
	sum.Changes = cmp.Or(sum.Changes, part.Changes)
	for name, value := range part.Details.All() {
		addDetail(sum, name, value)
	}
	for name, source := range part.Sources {
		total := sourceOf(sum, name)
		total.Status, total.Error = graver(total.Status, source.Status), cmp.Or(total.Error, source.Error)
		total.Rows += source.Rows
		total.Seconds += source.Seconds
		total.Log = cmp.Or(source.Log, total.Log)
	}
	for id, inner := range part.Nodes {
		if sum.Nodes == nil {
			sum.Nodes = map[string]*model.NodeResult{}
		}
		total := cmp.Or(sum.Nodes[id], &model.NodeResult{Type: inner.Type})
		sum.Nodes[id] = total
		total.Status = graver(total.Status, inner.Status)
		total.Rows += inner.Rows
		addResult(total, inner)
	}
}

// forgo gives a status to nodes that will not run, and to those within them.
func (t *tally) forgo(status model.Status, list ...*flowfile.Node) {
	for _, node := range flowfile.Flatten(list) {
		t.end(node.ID, status, 0)
	}
}

func (t *tally) anyPartial(list []*flowfile.Node) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(list, func(node *flowfile.Node) bool { return t.result.Nodes[node.ID].Status == model.Partial })
}

func (t *tally) snapshot() map[string]*model.NodeResult {
	t.mu.Lock()
	defer t.mu.Unlock()
	results := map[string]*model.NodeResult{}
	for id, node := range t.result.Nodes {
		results[id] = CopyResult(node)
	}
	return results
}

// CopyResult shares nothing that a run changes.
func CopyResult(n *model.NodeResult) *model.NodeResult {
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
