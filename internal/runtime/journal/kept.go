package journal

import (
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/values"
)

// keptRows is how many of a table's differences are kept.
const keptRows = 1000

// keeper bounds what is kept, and masks it again.
type keeper struct{ masker *secrets.Masker }

// KeptResult is a bounded copy of a result, masked again with all that the run has come to know.
func KeptResult(r *exec.Run) *model.Result {
	k, result := keeper{r.Masker}, *r.Result()
	result.Error, result.Tenants = units.Clip(r.Masker.MaskMessage(result.Error), longestText), nil
	result.Variables, result.Warnings, result.Nodes = k.dict(result.Variables), slices.Clone(result.Warnings), k.nodes(result.Nodes)
	for i := range result.Warnings {
		result.Warnings[i].Message = k.line(result.Warnings[i].Message)
	}
	result.Comparisons = slices.Clone(result.Comparisons)
	for i, c := range result.Comparisons {
		result.Comparisons[i].DifferentRows = c.DifferentRows[:min(len(c.DifferentRows), keptRows)]
		result.Comparisons[i].Differences = c.Differences[:min(len(c.Differences), keptRows)]
	}
	return &result
}

func (k keeper) line(text string) string { return units.Clip(k.masker.MaskMessage(text), longestLine) }

func (k keeper) nodes(results map[string]*model.NodeResult) map[string]*model.NodeResult {
	kept := maps.Clone(results)
	for id, original := range results {
		node := exec.CopyResult(original)
		node.Message, node.Details, node.Nodes, node.Items = k.line(node.Message), k.dict(node.Details), k.nodes(node.Nodes), slices.Clone(node.Items)
		for _, source := range node.Sources {
			source.Error = k.line(source.Error)
		}
		for i, item := range node.Items {
			node.Items[i].Error, node.Items[i].Nodes = k.line(item.Error), k.nodes(item.Nodes)
		}
		kept[id] = node
	}
	return kept
}

func (k keeper) dict(dict *values.Dict) *values.Dict {
	if dict == nil {
		return nil
	}
	kept := &values.Dict{}
	for name, value := range dict.All() {
		value = k.masker.MaskValue(value)
		if text := values.Text(value); len(text) > longestText {
			value = units.Clip(text, longestText)
		}
		kept.Set(name, value)
	}
	return kept
}

func (k keeper) sql(node model.PlannedNode) model.PlannedNode {
	mask := func(sql string) string { return units.Clip(k.masker.Mask(sql), longestText) }
	node.SQL, node.Databases = slices.Clone(node.SQL), slices.Clone(node.Databases)
	for i := range node.SQL {
		node.SQL[i] = mask(node.SQL[i])
	}
	for i := range node.Databases {
		node.Databases[i].SQL = mask(node.Databases[i].SQL)
	}
	return node
}
