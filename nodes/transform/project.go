package transform

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func selectType() nodes.Type {
	return nodes.Type{
		Name: "select", Inputs: oneInput(), New: func() nodes.Node { return &selectColumns{} },
		Traits:  nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc:     "Keeps the given columns, in the given order. An entry may be a SQL expression with `AS`, `*`, or `name.*` for the fields of a struct.",
		Example: exampleOrders + "- {id: brief, type: select, inputs: [orders], columns: [id, upper(store) AS store]}\n",
	}
}

type selectColumns struct {
	query.Fuser
	Columns []nodes.SQL `field:"columns,required" doc:"Column names or SQL expressions."`
}

func (s *selectColumns) Check(report nodes.Report) {
	needsItems(report, "columns", len(s.Columns))
}

func needsItems(report nodes.Report, field string, items int) {
	if report.Has(field) && report.Known(field) && items == 0 {
		report.Errorf(field, "%s is empty", field)
	}
}

func (s *selectColumns) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		items, err := itemsOf(q, s.Columns)
		if err != nil {
			return err
		}
		return project(ctx, task, q, items)
	})
}

func dropType() nodes.Type {
	return nodes.Type{
		Name: "drop", Inputs: oneInput(), New: func() nodes.Node { return &drop{} },
		Traits:  nodes.Traits{RowByRow: true, KeepsRows: true},
		Doc:     "Removes columns. Naming one that is not there is an error, so that a typo cannot let a column through.",
		Example: exampleOrders + "- {id: public, type: drop, inputs: [orders], columns: [amount]}\n",
	}
}

type drop struct {
	query.Fuser
	Columns []string `field:"columns,required" doc:"The columns to remove."`
}

func (d *drop) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		dropped := map[int]bool{}
		for _, name := range d.Columns {
			index, err := find(q.Schema(), name)
			if err != nil {
				return err
			}
			dropped[index] = true
		}
		return project(ctx, task, q, slices.DeleteFunc(allColumns(q.Schema()), func(it item) bool { return dropped[it.column] }))
	})
}

// project gives the items. Columns that are only chosen or renamed stay on
// Arrow, unless they come from a query, which this then joins.
func project(ctx context.Context, task nodes.Task, q *query.Query, items []item) error {
	if len(items) == 0 {
		return errors.New("no column is left")
	}
	step := selecting(items)
	if _, fused := q.Rows.(*engine.Relation); fused || len(step.Parts) > 0 {
		step.KeepsRows = len(step.Parts) == 0
		return give(q, step)
	}
	fields, taken := make([]arrow.Field, len(items)), map[string]bool{}
	for i, it := range items {
		if taken[it.name] {
			return fmt.Errorf("two columns are named %q; give one another name, or leave it out", it.name)
		}
		fields[i], taken[it.name] = q.Schema().Field(it.column), true
		fields[i].Name = it.name
	}
	schema := arrow.NewSchema(fields, nil)
	out, columns := task.Output("", schema), make([]arrow.Array, len(items))
	for q.Rows.Next() {
		for i, it := range items {
			columns[i] = q.Rows.Record().Column(it.column)
		}
		record := array.NewRecord(schema, columns, q.Rows.Record().NumRows())
		err := out.Send(ctx, record)
		if record.Release(); err != nil {
			return err
		}
	}
	return q.Rows.Err()
}

// give ends a node with one more step.
func give(q *query.Query, step engine.Step) error {
	if err := q.Then(step); err != nil {
		return err
	}
	return q.Give()
}
