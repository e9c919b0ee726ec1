// Package route has the nodes that decide where rows go, and whether they go on.
package route

import (
	"context"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Types lists the package's node types.
func Types() []nodes.Type { return []nodes.Type{splitType(), branchType(), gateType(), stopType()} }

func oneInput() nodes.Inputs { return nodes.Inputs{Min: 1, Max: 1} }

// exampleOrders starts the examples.
const exampleOrders = `- id: orders
  type: sql
  query: FROM (VALUES (1, 'north', 12.50), (2, 'south', 80.00), (3, NULL, -4.00)) t(id, store, amount)
`

// outlet is an output, and the rows of the current record that are to leave by it.
type outlet struct {
	name   string
	output nodes.Output
	isRead bool
	rows   []int32
	count  int64
}

func openOutlets(task nodes.Task, schema *arrow.Schema, names ...string) (outlets []*outlet) {
	builtin.Of(task).Count(0) // a router's rows are those that it takes, wherever they go
	for _, name := range names {
		outlets = append(outlets, &outlet{name: name, output: task.Output(name, schema), isRead: task.IsRead(name)})
	}
	return outlets
}

func (o *outlet) add(row int) { o.rows = append(o.rows, int32(row)) }

// send sends the rows that were added.
func (o *outlet) send(ctx context.Context, task nodes.Task, record arrow.Record) error {
	rows := o.rows
	if o.rows, o.count = o.rows[:0], o.count+int64(len(rows)); len(rows) == 0 || !o.isRead {
		return nil
	}
	picked, err := records.Pick(task.Run().Memory, record, rows)
	if err != nil {
		return err
	}
	defer picked.Release()
	return o.output.Send(ctx, picked)
}

// distribute sends each row by the outlet that choose picks for it, without the
// columns beyond the schema's, and reports how many left by each.
func distribute(ctx context.Context, task nodes.Task, rows array.RecordReader, schema *arrow.Schema, outlets []*outlet, choose func(arrow.Record) func(row int) int) error {
	for rows.Next() {
		record := rows.Record()
		for row, outletOf := 0, choose(record); row < int(record.NumRows()); row++ {
			outlets[outletOf(row)].add(row)
		}
		if err := sendAll(ctx, task, record, schema, outlets); err != nil {
			return err
		}
	}
	counts := &values.Dict{}
	for _, o := range outlets {
		counts.Set(o.name, o.count)
	}
	task.Detail("outputs", counts)
	return rows.Err()
}

func sendAll(ctx context.Context, task nodes.Task, record arrow.Record, schema *arrow.Schema, outlets []*outlet) error {
	builtin.Of(task).Count(record.NumRows())
	record = array.NewRecord(schema, record.Columns()[:schema.NumFields()], record.NumRows())
	defer record.Release()
	for _, o := range outlets {
		if err := o.send(ctx, task, record); err != nil {
			return err
		}
	}
	return nil
}

// leading returns the first columns of a schema.
func leading(schema *arrow.Schema, columns int) *arrow.Schema {
	return arrow.NewSchema(schema.Fields()[:columns], nil)
}
