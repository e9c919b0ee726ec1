package stored

import (
	"encoding/json"
	"errors"

	"github.com/starflow-etl/starflow/flows/model"
)

// Result reads a stored result: once for its structs, and once for its dicts.
func Result(text []byte) (result *model.Result, err error) {
	var dicts struct {
		Variables   Dict
		Nodes       nodeDicts
		Comparisons []struct {
			Rows []struct{ Key Dict } `json:"different_rows"`
		}
	}
	if err := errors.Join(Unmarshal(text, &result), Unmarshal(text, &dicts)); err != nil || result == nil {
		return nil, err
	}
	result.Variables = dicts.Variables.Dict
	dicts.Nodes.fill(result.Nodes)
	for i, comparison := range dicts.Comparisons {
		for j, row := range comparison.Rows {
			result.Comparisons[i].DifferentRows[j].Key = row.Key.Dict
		}
	}
	return result, nil
}

type nodeDicts map[string]struct {
	Details Dict
	Nodes   nodeDicts
	Items   []struct{ Nodes nodeDicts }
}

func (d nodeDicts) fill(results map[string]*model.NodeResult) {
	for id, node := range results {
		node.Details = d[id].Details.Dict
		d[id].Nodes.fill(node.Nodes)
		for i, item := range node.Items {
			d[id].Items[i].Nodes.fill(item.Nodes)
		}
	}
}

// Unmarshal reads JSON, and takes none to mean the zero value.
func Unmarshal(text []byte, into any) error {
	if len(text) == 0 {
		return nil
	}
	return json.Unmarshal(text, into)
}
