package flows

import (
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/values"
)

// keptResult is a bounded copy of the result, masked again with all that the run has come to know.
func (r *run) keptResult() *Result {
	mask := func(text string) string { return clip(r.masker.MaskMessage(text), longestText) }
	result := *r.tally.result
	result.Error, result.Tenants = mask(result.Error), nil
	result.Variables, result.Warnings, result.Nodes = r.keptDict(result.Variables), slices.Clone(result.Warnings), maps.Clone(result.Nodes)
	for i := range result.Warnings {
		result.Warnings[i].Message = mask(result.Warnings[i].Message)
	}
	for id, original := range result.Nodes {
		node := *original
		node.Message, node.Details, node.Sources = mask(node.Message), r.keptDict(node.Details), maps.Clone(node.Sources)
		for name, original := range node.Sources {
			source := *original
			source.Error = clip(mask(source.Error), longestLine)
			node.Sources[name] = &source
		}
		result.Nodes[id] = &node
	}
	return &result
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
