package scriptcase

import (
	"encoding/json"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow/array"
)

// Subject is what a case runs. Paths are relative to the case's folder.
type Subject struct {
	Script, Flow string
	// The rest is for a flow.
	Tenant, Start, End string
	Params             map[string]json.RawMessage
	Sources            map[string]table
}

// Parameters returns the flow's parameters as values.
func (s Subject) Parameters() map[string]any {
	params := map[string]any{}
	for name, raw := range s.Params {
		params[name] = plain(raw)
	}
	return params
}

// Rows returns the rows that stand in for nodes, by their ids.
func (s Subject) Rows() (map[string]array.RecordReader, error) {
	rows := map[string]array.RecordReader{}
	for id, source := range s.Sources {
		var err error
		if rows[id], err = source.records(); err != nil {
			return nil, fmt.Errorf("sources.%s: %w", id, err)
		}
	}
	return rows, nil
}
