package flows_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/examples"
	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/nodes"
)

// This runs the stores example: it makes the sample databases, and loads their orders.
func ExampleRun() {
	dir, _ := os.MkdirTemp("", "stores")
	defer os.RemoveAll(dir)
	_ = os.CopyFS(dir, examples.Stores())

	for _, name := range []string{"seed", "orders"} {
		flow, err := flows.Load(filepath.Join(dir, "flows", name+".yaml"))
		if err != nil {
			log.Print(err)
			return
		}
		result, err := flows.Run(context.Background(), flow, flows.Options{Tenant: "acme"})
		if err != nil {
			log.Print(err)
			return
		}
		if save := result.Nodes["save"]; save != nil {
			cutoff, _ := result.Variables.Get("Cutoff")
			fmt.Println(result.Status, "with", save.Rows, "rows since", cutoff)
		}
	}
	// Output: succeeded with 9 rows since 2019-12-29 00:00:00
}

// head is a node type of a program's own.
type head struct {
	Rows int64 `field:"rows" doc:"How many rows to keep."`
}

func (h *head) Run(ctx context.Context, task nodes.Task) error {
	input := task.Inputs()[0]
	output := task.Output("", input.Schema())
	for left := h.Rows; left > 0 && input.Next(); {
		kept := input.Record().NewSlice(0, min(left, input.Record().NumRows()))
		left -= kept.NumRows()
		err := output.Send(ctx, kept)
		if kept.Release(); err != nil {
			return err
		}
	}
	return input.Err()
}

// A program passes records in, runs a node type of its own, and reads records out.
func ExampleRun_records() {
	dir, _ := os.MkdirTemp("", "records")
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "flow.yaml")
	_ = os.WriteFile(path, []byte(`
input: {type: records}
transformations:
  - {id: first, type: head, rows: "{n}"}
`), 0o644)

	flow, err := flows.Load(path, nodes.Type{Name: "head", Inputs: nodes.Inputs{Min: 1, Max: 1}, New: func() nodes.Node { return &head{Rows: 10} }})
	if err != nil {
		log.Print(err)
		return
	}
	rows := numbers(5, 1) // an array.RecordReader
	defer rows.Release()
	_, err = flows.Run(context.Background(), flow, flows.Options{
		Params: map[string]any{"n": 3},
		Inputs: map[string]array.RecordReader{"input": rows},
		Outputs: map[string]func(array.RecordReader) error{"first": func(rows array.RecordReader) error {
			for rows.Next() {
				fmt.Println(rows.Record().Column(0))
			}
			return rows.Err()
		}},
	})
	fmt.Println(err)
	// Output:
	// [0 1 2]
	// <nil>
}
