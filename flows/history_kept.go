package flows

import (
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/values"
)

// keptResult is a bounded copy of the result, masked again with all that the run has come to know.
func (r *run) keptResult() *Result {
	result := *r.tally.result
	result.Error, result.Tenants = clip(r.masker.MaskMessage(result.Error), longestText), nil
	result.Variables, result.Warnings, result.Nodes = r.keptDict(result.Variables), slices.Clone(result.Warnings), r.keptNodes(result.Nodes)
	for i := range result.Warnings {
		result.Warnings[i].Message = r.keptLine(result.Warnings[i].Message)
	}
	return &result
}

func (r *run) keptLine(text string) string { return clip(r.masker.MaskMessage(text), longestLine) }

func (r *run) keptNodes(results map[string]*NodeResult) map[string]*NodeResult {
	kept := maps.Clone(results)
	for id, original := range results {
		node := original.copy()
		node.Message, node.Details, node.Nodes, node.Items = r.keptLine(node.Message), r.keptDict(node.Details), r.keptNodes(node.Nodes), slices.Clone(node.Items)
		for _, source := range node.Sources {
			source.Error = r.keptLine(source.Error)
		}
		for i, item := range node.Items {
			node.Items[i].Error, node.Items[i].Nodes = r.keptLine(item.Error), r.keptNodes(item.Nodes)
		}
		kept[id] = node
	}
	return kept
}

func (r *run) keptDict(dict *values.Dict) *values.Dict {
	if dict == nil {
		return nil
	}
	kept := &values.Dict{}
	for name, value := range dict.All() {
		value = r.masker.MaskValue(value)
		if text := values.Text(value); len(text) > longestText {
			value = clip(text, longestText)
		}
		kept.Set(name, value)
	}
	return kept
}

func (r *run) keptSQL(node PlannedNode) PlannedNode {
	mask := func(sql string) string { return clip(r.masker.Mask(sql), longestText) }
	node.SQL, node.Databases = slices.Clone(node.SQL), slices.Clone(node.Databases)
	for i := range node.SQL {
		node.SQL[i] = mask(node.SQL[i])
	}
	for i := range node.Databases {
		node.Databases[i].SQL = mask(node.Databases[i].SQL)
	}
	return node
}
