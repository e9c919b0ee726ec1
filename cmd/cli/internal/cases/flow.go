package cases

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/app/scriptcase"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// runFlow runs a flow with the case's rows in place of its sources, and returns
// the rows of each sink, and of any other node that want names.
func runFlow(ctx context.Context, dir string, subject scriptcase.Subject, request host.Request, want map[string]any, types []nodes.Type) (*values.Dict, error) {
	flow, err := flows.Load(filepath.Join(dir, subject.Flow), types...)
	if err != nil {
		return nil, err
	}
	options, err := optionsOf(subject, request)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	taken := map[string][]any{}
	take := func(name string) {
		options.Outputs[name] = func(rows array.RecordReader) error {
			list, err := listOf(rows)
			mu.Lock()
			defer mu.Unlock()
			taken[name] = append(append([]any{}, taken[name]...), list...)
			return err
		}
	}
	for name := range want {
		take(name)
	}
	if err := takeSinks(flow.Nodes(), "", options, take); err != nil {
		return nil, err
	}
	if _, err := flows.Run(ctx, flow, options); err != nil {
		return nil, err
	}
	result := &values.Dict{}
	for _, name := range slices.Sorted(maps.Keys(taken)) {
		result.Set(name, taken[name])
	}
	return result, nil
}

func optionsOf(subject scriptcase.Subject, request host.Request) (options flows.Options, err error) {
	options = flows.Options{
		Tenant: subject.Tenant, Params: subject.Parameters(), Now: request.Now, Start: subject.Start, End: subject.End,
		LastDataPoint: request.Variables["LastDataPoint"], Environ: []string{}, Outputs: map[string]func(array.RecordReader) error{},
	}
	if delete(request.Variables, "LastDataPoint"); len(request.Variables)+len(request.Inputs) > 0 {
		return options, errors.New(`a flow's case takes "params" and "sources", not "variables" and "inputs"`)
	}
	for name, value := range request.Env {
		options.Environ = append(options.Environ, name+"="+value)
	}
	options.Inputs, err = subject.Rows()
	return options, err
}

func listOf(rows array.RecordReader) (list []any, err error) {
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			list = append(list, records.Row(rows.Record(), row))
		}
	}
	return list, rows.Err()
}

// sortRows puts each node's rows in one order, since a flow promises none.
func sortRows(byNode map[string]any) {
	for _, rows := range byNode {
		if list, ok := rows.([]any); ok {
			slices.SortFunc(list, func(a, b any) int { return bytes.Compare(indented(a), indented(b)) })
		}
	}
}

// takeSinks has every sink's rows taken, also within other nodes, and refuses a node that would read a database.
func takeSinks(list []flows.NodeInfo, prefix string, options flows.Options, take func(name string)) error {
	for _, node := range list {
		name := prefix + node.ID
		switch {
		case node.ReadsDatabase && options.Inputs[name] == nil:
			return fmt.Errorf("node %q would read a database\ngive its rows under \"sources\" in %s", name, caseFile)
		case node.Role == nodes.Sink && len(node.Within)+len(node.Called) == 0:
			take(name)
		}
		if err := cmp.Or(takeSinks(node.Within, prefix, options, take), takeSinks(node.Called, name+"/", options, take)); err != nil {
			return err
		}
	}
	return nil
}
